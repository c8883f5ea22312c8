"""Bringing a fight that has a set time as far as its open book, once every owner has accepted it.

Bets are taken on the fixture until then, so the rosters are locked only for the last few minutes.
"""

import logging
from collections.abc import Callable
from datetime import datetime, timedelta
from functools import partial

from django.db.models import QuerySet
from django.utils import timezone

from campaigns.gateway import Actor, service
from campaigns.models import Action, ActionKind, Campaign, Entrant, Fixture, Match, MatchKind, Phase
from campaigns.models.match import OPENS_BEFORE, WAITS_AFTER
from campaigns.rules.refusal import Refusal
from campaigns.services.dice import fair_die
from pitfighter.matches.procedures.pre_match import PreMatchSequence
from pitfighter.matches.services import starting
from pitfighter.matches.services.app_pre_match import answer_all_pre_match_questions
from pitfighter.matches.services.phases import entrants_of, move_to_phase, require_phase
from pitfighter.matches.services.proposals import create_match
from pitfighter.matches.usual_arena import usual_arena
from wagers.tips import Tip

logger = logging.getLogger(__name__)
# A book that opens late stays open this long, so that people can see the odds.
SHORTEST_BOOK = timedelta(minutes=5)


def start_due_matches() -> None:
    """One of settings.PERIODIC_TASKS. Every action needs a seat, so each borrows an owner's."""
    for fixture in _fixtures_due(timezone.now()):
        _attempt(partial(propose_on_time, Actor(fixture.teams[0].owner), fixture=fixture))
    for match in _matches_due(timezone.now()):
        # The app asks once. If the tipster failed, the match's page offers to post the odds.
        if match.actions.values_list("verb", flat=True).last() != ActionKind.OPEN_BOOK_ON_TIME:
            _attempt(partial(open_book_on_time, Actor(entrants_of(match)[0].team.owner), match=match))


@service(ActionKind.PROPOSE_ON_TIME)
def propose_on_time(action: Action, *, fixture: Fixture) -> None:
    if not _fixtures_due(action.at).contains(fixture):
        raise Refusal("That fixture is not due to begin.")
    match = create_match(action, fixture.teams, usual_arena(action.campaign), MatchKind.PIT, None, fixture)
    match.entrants.update(accepted=True)
    match.by_app, match.closes_at = True, fixture.at
    match.save()
    action.say(f"{fixture} is {match}, which every owner has accepted.")


@service(ActionKind.OPEN_BOOK_ON_TIME)
def open_book_on_time(action: Action, *, match: Match, tip: Tip | None = None) -> None:
    """Under a fair bookmaker it is called twice: to ask for the tip, and then with it."""
    require_phase(action, match, Phase.ARENA)
    if not (tip or _matches_due(action.at).contains(match)):
        raise Refusal("That book is not due to open.")
    answer_all_pre_match_questions(action, PreMatchSequence(match), fair_die)
    match.closes_at = max(match.closes_at or action.at, action.at + SHORTEST_BOOK)
    if tip or not match.core_rules.house.fair_odds:
        starting.open_book(action, match, tip)
        return
    starting.require_ready_to_begin(action, match, entrants_of(match))
    match.tip_asked_in = action
    move_to_phase(action, match, Phase.ARENA)
    action.say("The gates are drawn, and the bookmaker is working out the odds.")


def _fixtures_due(now: datetime) -> QuerySet[Fixture]:
    soon = Fixture.objects.filter(by_app=True, at__range=_set_times_due(now), campaign__state=Campaign.State.OPEN)
    accepted = soon.unplayed().exclude(fixture_teams__accepted=False)
    return accepted.exclude(fixture_teams__team__in=Entrant.objects.unfinished().values("team"))


def _matches_due(now: datetime) -> QuerySet[Match]:
    soon = Match.objects.filter(phase=Phase.ARENA, closes_at__range=_set_times_due(now), tip_asked_in=None)
    return soon.filter(campaign__state=Campaign.State.OPEN).exclude(entrants__accepted=False)


def _set_times_due(now: datetime) -> tuple[datetime, datetime]:
    return now - WAITS_AFTER, now + OPENS_BEFORE


def _attempt(step: Callable[[], Action]) -> None:
    try:
        step()
    except Refusal:
        # Such as a team with dice to roll. Its page says so, and the step is still due.
        return
    except Exception:
        logger.exception("The app could not start a match, and will try again")
