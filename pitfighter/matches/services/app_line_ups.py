"""Who fights in a match that the app plays: those whom the owner has ticked, or else the strongest."""

from collections.abc import Sequence

from campaigns.gateway import require_can_act_for, service
from campaigns.models import Action, ActionKind, Entrant, Fighter, Match, Warrior
from campaigns.models.match import BEFORE_THE_BOOK_CLOSES
from campaigns.rules.auto_play import decisions
from campaigns.rules.career import Fate
from campaigns.rules.refusal import Refusal
from campaigns.stale_forms import require_unchanged
from pitfighter.matches.services import line_ups
from pitfighter.matches.services.phases import require_phase


@service(ActionKind.CHOOSE_APP_LINE_UP)
def choose_line_up(action: Action, *, entrant: Entrant, warriors: Sequence[Warrior]) -> None:
    """With no warriors, the app picks."""
    require_can_act_for(action, entrant.team.owner)
    require_phase(action, entrant.match, *BEFORE_THE_BOOK_CLOSES)
    if not entrant.match.by_app:
        raise Refusal("At the table, line-ups are picked once the scenario is known.")
    if not entrant.match.owners_choose_line_ups:
        raise Refusal("A fair bookmaker's odds are for the line-ups that the app picks, so they cannot be changed.")
    if stranger := next((each for each in warriors if each.team_id != entrant.team_id or each.fate), None):
        raise Refusal(f"{stranger} is not with {entrant}.", field="warriors")
    require_unchanged(action, "The line-up was changed while this page was open.", wanted=entrant.wanted_warriors)
    entrant.wanted_warriors = [each.slug for each in warriors]
    entrant.save()
    action.team = entrant.team
    action.say(f"{entrant} {'have told the app who is to fight' if warriors else 'leave their line-up to the app'}.")


def app_picked_line_up(match: Match, entrant: Entrant, fighters: Sequence[Fighter]) -> list[Fighter]:
    """The strongest of those whom the owner wants, or of them all if none of those may fight."""
    choices = line_ups.eligible_fighters(match, entrant, fighters)
    wanted = [each for each in choices if each.warrior and _is_wanted(each.warrior, entrant)]
    limit = match.line_up_limit or len(choices)
    return decisions.strongest_line_up(wanted, limit) or decisions.strongest_line_up(choices, limit)


def _is_wanted(warrior: Warrior, entrant: Entrant) -> bool:
    """One who has come for this fight only was not there to be ticked."""
    return warrior.slug in entrant.wanted_warriors or (bool(entrant.wanted_warriors) and warrior.fate == Fate.TEMPORARY)
