"""A match that the app plays: closing its book on time, fighting it, and settling it when its showing ends.

Nothing is queued. The next step is read from how things stand, and the worker or any visitor can take it.
"""

import hashlib
import logging
from datetime import datetime, timedelta
from threading import Lock

from django.db.models import Q, QuerySet
from django.utils import timezone

from campaigns.gateway import Actor, require_can_act_for, require_organiser, service, snapshot
from campaigns.models import Action, ActionKind, AppFight, Campaign, Entrant, Match, Phase
from campaigns.rules.dice import DieRoller
from campaigns.rules.refusal import Refusal
from campaigns.rules.replay.pacing import showing_seconds
from campaigns.rules.simulation.match_fight import play_match_fight
from campaigns.rules.stored_fight import StoredFight, record_as_json
from campaigns.rules.words import listed
from campaigns.services.dice import fair_die
from pitfighter.matches.ringside.matchup_and_result import matchup_of, result_of
from pitfighter.matches.services import results, starting
from pitfighter.matches.services.phases import entrants_of, require_phase
from wagers.services import collect_compulsory_wagers, sell_gear_for_absent_owners

logger = logging.getLogger(__name__)
# Every phone asks for the page as the book closes, and only one of them need fight the match.
_advancing_in_a_request = Lock()


def advance_due_fights() -> None:
    """One of settings.PERIODIC_TASKS."""
    for match in _matches_due(timezone.now()):
        _try_to_advance(match)


def advance_if_overdue(match: Match) -> bool:
    """Does whatever is overdue, in case the worker is late or down. Says whether it did, and so the page is stale."""
    now = timezone.now()
    # The first test saves most pages the query.
    could_be_due = match.phase == Phase.APP_FIGHT or match.is_book_past_closing_time(now)
    is_due = could_be_due and _matches_due(now).contains(match)
    if not (is_due and _advancing_in_a_request.acquire(blocking=False)):
        return False
    try:
        return _try_to_advance(match)
    finally:
        _advancing_in_a_request.release()


def take_due_steps(match: Match, at: datetime | None = None, throw: DieRoller = fair_die) -> None:
    """Takes each step that is due. Whoever builds a campaign must call this, with its own time and dice."""
    matches = Match.objects.filter(pk=match.pk)
    if matches.get().is_book_past_closing_time(at or timezone.now()):
        close_book_on_time(_app_actor(match, "close", at), match=match, throw=throw)
    being_fought = matches.filter(phase=Phase.APP_FIGHT)
    if being_fought.filter(app_fight__began_at=None).exists():
        record = simulate_app_fight(match)
        begin_showing(_app_actor(match, "begin", at), match=match, record=record)
    if being_fought.filter(app_fight__ends_at__lte=at or timezone.now()).exists():
        end_showing(_app_actor(match, "end", at), match=match)


def simulate_app_fight(match: Match) -> StoredFight:
    """Holds no lock. The seed is stored before it is used, so a second try plays the same fight."""
    # A match that came in a campaign's file, before it was fought, has no seed yet.
    fight, _ = AppFight.objects.get_or_create(match_id=match.pk)
    with snapshot():
        matchup, warriors = matchup_of(Match.objects.get(pk=match.pk))
    return play_match_fight(matchup, warriors, fight.seed)


@service(ActionKind.CLOSE_BOOK_ON_TIME)
def close_book_on_time(action: Action, *, match: Match, throw: DieRoller) -> None:
    if not match.is_book_past_closing_time(action.at):
        raise Refusal("That book is not due to close.")
    action.match = match
    sell_gear_for_absent_owners(action, match)
    collect_compulsory_wagers(action, match, cover=True)
    action.say("The book closed at its set time.")
    starting.start_pre_match(action, match, entrants_of(match), throw)


@service(ActionKind.BEGIN_SHOWING)
def begin_showing(action: Action, *, match: Match, record: StoredFight) -> None:
    require_phase(action, match, Phase.APP_FIGHT)
    ends_at = action.at + timedelta(seconds=showing_seconds(record))
    unfought = AppFight.objects.filter(match=match, began_at=None)
    if not unfought.update(text=record_as_json(record), layout=match.layout, began_at=action.at, ends_at=ends_at):
        raise Refusal("That match has already been fought.")
    match.entrants.update(wants_result=False)
    action.say(f"The app is fighting {' v '.join(map(str, entrants_of(match)))} now.")


@service(ActionKind.END_SHOWING)
def end_showing(action: Action, *, match: Match) -> None:
    fight = _require_showing(action, match)
    if fight.ends_at and action.at < fight.ends_at:
        raise Refusal("The fight is still being shown.")
    _settle(action, match, fight)


@service(ActionKind.ASK_FOR_RESULT)
def ask_for_result(action: Action, *, entrant: Entrant) -> None:
    """The match settles once every owner but the house has asked."""
    require_can_act_for(action, entrant.team.owner)
    match = entrant.match
    fight = _require_showing(action, match)
    if entrant.wants_result:
        raise Refusal(f"{entrant} have already asked for the result.")
    entrant.wants_result = True
    entrant.save()
    action.say(f"{entrant} asked for the result.")
    if watching := list(match.entrants.filter(wants_result=False, team__owner__is_house=False)):
        action.say(f"It comes when the fight ends, or when {listed(map(str, watching))} ask too.")
    else:
        _settle(action, match, fight)


@service(ActionKind.CUT_SHOWING_SHORT)
def cut_showing_short(action: Action, *, match: Match) -> None:
    require_organiser(action, "give the result before the fight has been shown")
    fight = _require_showing(action, match)
    action.say(f"{action.actor.name} asked for the result, as an organiser.")
    _settle(action, match, fight)


def _require_showing(action: Action, match: Match) -> AppFight:
    if not match.by_app:
        raise Refusal("This match is fought at the table, so its owners record the result.")
    require_phase(action, match, Phase.APP_FIGHT)
    if fight := AppFight.objects.fought().filter(match=match).first():
        return fight
    raise Refusal("The fight has not begun yet. Try again in a moment.")


def _settle(action: Action, match: Match, fight: AppFight) -> None:
    outcome = results.store_result(match, entrants_of(match), result_of(match, fight.record))
    match.recorded_in = action
    action.say(f"The fight is over, and it is {outcome}.")
    results.make_result_final(action, match)


def _matches_due(now: datetime) -> QuerySet[Match]:
    unfought_or_over = Q(app_fight__ends_at=None) | Q(app_fight__ends_at__lte=now)
    due = Q(phase=Phase.BOOK, closes_at__lte=now) | Q(unfought_or_over, phase=Phase.APP_FIGHT)
    return Match.objects.filter(due, campaign__state=Campaign.State.OPEN)


def _try_to_advance(match: Match) -> bool:
    """One match's fault must hold up neither the others nor its own page."""
    try:
        take_due_steps(match)
    except Exception:
        logger.exception("The app could not move a match on, and will try again")
        return False
    return True


def _app_actor(match: Match, step: str, at: datetime | None) -> Actor:
    """Every action needs a seat, so it borrows the first owner's. The key lets only one process take each step."""
    key = hashlib.sha256(f"{match.slug}:{step}".encode()).hexdigest()[:32]
    return Actor(entrants_of(match)[0].player, key, at=at or timezone.now())
