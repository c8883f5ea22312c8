"""Who may move a match on, and when."""

from collections.abc import Sequence

from campaigns.models import Action, Entrant, Match, Member, Phase
from campaigns.models.base import oldest_first
from campaigns.rules.refusal import Refusal

_PHASE_IN_WORDS = {
    Phase.ARENA: "the match is still being set up",
    Phase.BOOK: "the book is open",
    Phase.WOUNDS: "old wounds are being rolled",
    Phase.SCENARIO: "the book has closed and the scenario is being settled",
    Phase.LINE_UPS: "the teams are picking who fights",
    Phase.FIGHT: "the fight is on and has no result yet",
    Phase.RESULT: "a result is waiting to be confirmed",
    Phase.APP_FIGHT: "the book has closed, and the app is fighting the match",
    Phase.SETTLED: "the result already stands",
    Phase.CALLED_OFF: "the match was called off",
    Phase.ABANDONED: "the match was abandoned",
    Phase.VOID: "the match was voided",
}


def entrants_of(match: Match) -> list[Entrant]:
    return oldest_first(match.entrants.select_related("team__owner"))


def phase_in_words(match: Match) -> str:
    return _PHASE_IN_WORDS[Phase(match.phase)]


def require_phase(action: Action, match: Match, *phases: Phase) -> None:
    if match.phase not in phases:
        raise Refusal(f"That cannot be done now: {phase_in_words(match)}.")
    if match.is_book_past_closing_time(action.at):
        raise Refusal("That cannot be done now: the book has closed at its set time.")
    action.match = match


def why_not_run_match(member: Member, entrants: Sequence[Entrant], to: str = "do that") -> str:
    """Empty for an organiser or the owner of one of these teams, who may move their match on."""
    if member.is_organiser or any(entrant.team.owner_id == member.pk for entrant in entrants):
        return ""
    return f"Only an owner with a team in this match, or an organiser, can {to}."


def require_participant(action: Action, entrants: Sequence[Entrant]) -> Entrant | None:
    """Refuses anyone but an organiser or the owner of one of these teams. Returns the actor's own entrant."""
    if why_not := why_not_run_match(action.actor, entrants):
        raise Refusal(why_not, forbidden=True)
    own = next((entrant for entrant in entrants if entrant.team.owner_id == action.actor_id), None)
    if own is None:
        action.as_organiser = True
    return own


def move_to_phase(action: Action, match: Match, phase: Phase) -> None:
    """Sets the match's phase, and makes the dice rolled so far final. For a deliberate step forward."""
    match.phase = phase
    match.sealed_by = action
    match.save()


def unfinished_entrants(entrants: Sequence[Entrant]) -> list[Entrant]:
    """Those who never reached their new rating. A match that is voided with any of them stays void."""
    return [each for each in entrants if each.new_rating is None and not each.team.is_gang]
