"""The ways that a match ends without a result, and that a team ends without retiring."""

from datetime import datetime, timedelta

from campaigns.confirmation import ask_to_confirm
from campaigns.gateway import require_can_act_for, require_organiser, service
from campaigns.models import Action, ActionKind, AppFight, Entrant, Match, Phase, Step, Team
from campaigns.models.match import AT_THE_TABLE, BEFORE_THE_BOOK_CLOSES
from campaigns.roster import load_rosters
from campaigns.rules.career import Effect, EffectKind
from campaigns.services import careers, fixtures
from campaigns.stale_forms import require_unchanged
from pitfighter.matches.services.phases import (
    entrants_of,
    move_to_phase,
    phase_in_words,
    require_participant,
    require_phase,
)
from wagers.services import settle_wagers

STALLED_AFTER = timedelta(minutes=10)


@service(ActionKind.CALL_OFF)
def call_off(action: Action, *, match: Match) -> None:
    require_participant(action, entrants_of(match))
    require_phase(action, match, *BEFORE_THE_BOOK_CLOSES)
    _require_phase_as_shown(action, match)
    end_without_result(action, match, Phase.CALLED_OFF, f"{action.actor.name} called off {match}.")


@service(ActionKind.OFFER_TO_ABANDON)
def offer_to_abandon(action: Action, *, entrant: Entrant, on: bool) -> None:
    require_can_act_for(action, entrant.team.owner)
    match = entrant.match
    require_phase(action, match, *AT_THE_TABLE)
    if on:
        _require_phase_as_shown(action, match)
    entrant.would_abandon = on
    entrant.save()
    if match.entrants.filter(would_abandon=False).exists():
        action.say(f"{entrant} {'offer' if on else 'no longer offer'} to abandon the match.")
    else:
        end_without_result(action, match, Phase.ABANDONED, f"Every owner agreed to abandon {match}.")


@service(ActionKind.ABANDON)
def abandon(action: Action, *, match: Match) -> None:
    require_organiser(action, "abandon a match without every owner's agreement")
    if is_app_fight_stalled(match, action.at):
        action.match = match
    else:
        require_phase(action, match, *AT_THE_TABLE)
    _require_phase_as_shown(action, match)
    end_without_result(action, match, Phase.ABANDONED, f"{action.actor.name} abandoned {match}, as an organiser.")


def is_app_fight_stalled(match: Match, at: datetime) -> bool:
    """Whether the app has long failed to close the book or to fight. With no fight yet, there is no loss to dodge."""
    if match.is_book_past_closing_time(at - STALLED_AFTER):
        return True
    is_late = match.phase == Phase.APP_FIGHT and match.fought_at + STALLED_AFTER < at
    return is_late and not AppFight.objects.fought().filter(match=match).exists()


def _require_phase_as_shown(action: Action, match: Match) -> None:
    news = f"The match has moved on while this page was open: {phase_in_words(match)}."
    require_unchanged(action, news, phase=match.phase)


def dissolve_team(action: Action, team: Team) -> None:
    warning = f"Nobody is left who can lead {team.name}, so they leave the campaign for good, gold and all."
    ask_to_confirm(action, f"Let {team.name} dissolve?", warning, yes="Go on")
    fixtures.warn_of_dropped_fixtures(action, team)
    for captive in team.captives.in_captivity():
        careers.record(action, captive, [Effect(EffectKind.FREED, f"Walks free as {team.name} fall apart")])
    Team.objects.filter(pk=team.pk).update(status=Team.Status.RETIRED)
    action.say(f"With nobody left who can lead them, {team.name} dissolve.")


def end_without_result(action: Action, match: Match, phase: Phase, why: str) -> None:
    action.say(f"{why} Every stake is refunded." if match.phase != Phase.ARENA and not match.is_street else why)
    match.ended_in = action
    move_to_phase(action, match, phase)
    match.entrants.update(step=Step.DONE, outcome="")
    settle_wagers(action, match)
    teams = [entrant.team for entrant in entrants_of(match)]
    for roster in load_rosters(teams, action.campaign.rules).values():
        if roster.is_dissolving:
            dissolve_team(action, roster.team)
