"""Rolls that were made because of who fell, and who won. Each stands for as long as the result bears it out."""

from collections.abc import Sequence

from django.db.models import Q

from campaigns.models import Action, ActionKind, CareerEntry, Fighter, Match, Outcome, TaskKind
from campaigns.models.kinds import task_key_pattern
from campaigns.rules.career import EffectKind
from campaigns.rules.schema.post_match import GodsEyeRule
from campaigns.services import careers

# The key of each names a fighter first.
DEPENDENT_ROLLS = (
    *(TaskKind.ROB_THE_DEAD, TaskKind.DRAG_OFF, TaskKind.CORRUPT),
    *(TaskKind.BURST, TaskKind.HELD, TaskKind.VOW),
)


def void_or_reinstate_dependent_rolls(action: Action, match: Match) -> None:
    """Voids those that the amended result rules out, and reinstates those that it allows again."""
    fallen = list(match.fighters.filter(out=True))
    winners = {each.slug for each in match.entrants.all() if each.won}
    unless_undone = Q(voided_in=None) | Q(voided_in__verb=ActionKind.AMEND_MATCH)
    entries = list(match.career_entries.filter(unless_undone, task__regex=task_key_pattern(*DEPENDENT_ROLLS)))
    stands = {entry: _is_borne_out(entry, fallen, winners) for entry in entries}
    stands |= _gods_verdicts(match, unless_undone)
    careers.void(action, [entry for entry in stands if not (stands[entry] or entry.voided_in_id)])
    careers.reinstate(action, [entry for entry in stands if stands[entry] and entry.voided_in_id])


def _gods_verdicts(match: Match, unless_undone: Q) -> dict[CareerEntry, bool]:
    """Whether each entry of the Eye of the Gods stands: a Mark on a win, and anything else on a loss."""
    eyes = {slug for slug, rule in match.rulebook.post_match_rules.items() if isinstance(rule, GodsEyeRule)}
    rolled = match.career_entries.filter(unless_undone, task__regex=task_key_pattern(TaskKind.SPECIAL_RULE))
    entries = [entry for entry in rolled if entry.task.rpartition(":")[2] in eyes]
    marked = {entry.task for entry in entries if entry.kind == EffectKind.GIFT}
    outcomes = dict(match.entrants.values_list("team", "outcome"))
    return {e: outcomes[e.team_id] == (Outcome.WON if e.task in marked else Outcome.LOST) for e in entries}


def _is_borne_out(entry: CareerEntry, fallen: Sequence[Fighter], winners: set[str]) -> bool:
    kind, *named = entry.task.split(":")
    fell = any(each.slug in named for each in fallen)
    match kind:
        case TaskKind.BURST:
            return any(each.warrior_id == entry.warrior_id for each in fallen)
        case TaskKind.VOW:
            return not fell
        case TaskKind.DRAG_OFF:
            return fell and not winners.isdisjoint(named)
    return fell
