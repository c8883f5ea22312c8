"""What happened to each fighter who was hurt, as one sentence. For the result to confirm, the report and its text."""

from collections.abc import Mapping, Sequence

from campaigns.models import Blow, CareerEntry, Fighter, TaskKind
from campaigns.rules.career import EffectKind, Fate
from campaigns.rules.words import listed, tag_name

FULL_RECOVERY = "Full Recovery"


def injury_entries_of(fighter: Fighter, entries: Sequence[CareerEntry]) -> list[CareerEntry]:
    """What came of the injury roll for a fighter who was taken out."""
    key = TaskKind.INJURY.key(fighter.slug)
    his = [each for each in entries if fighter.out and each.task == key and each.warrior_id == fighter.warrior_id]
    return [each for each in his if each.kind not in (EffectKind.MATCH_XP, EffectKind.LEADER)]


def broken_weapons_in_words(fighter: Fighter) -> str:
    return listed(f"one {tag_name(item).lower()}" for item in fighter.broken)


def casualty_sentence_and_injuries(
    victim: Fighter, blows: Sequence[Blow], names: Mapping[int, str], injuries: Sequence[CareerEntry]
) -> tuple[str, list[str]]:
    """The sentence that follows the victim's name, and the injuries that it leaves to be listed."""
    strikers = {
        each.striker_id: f"{names[each.striker_id]} (×{each.wounds})" if each.wounds > 1 else names[each.striker_id]
        for each in blows
    }
    if victim.is_gang:
        return f"lost warriors to {listed(strikers.values())}.", []
    last = strikers.pop(victim.out_by_id, names[victim.out_by_id]) if victim.out_by_id else ""
    clauses = [f"was wounded by {listed(strikers.values())}"] if strikers else []
    if victim.infected:
        clauses.append("caught Nurgle's Rot")
    if victim.broken:
        clauses.append(f"had {broken_weapons_in_words(victim)} broken")
    if victim.out:
        clauses.append(f"fell to {last}" if last else "went out of action")
    texts = [each.text for each in injuries]
    if [each.slug for each in injuries] == [Fate.DEAD]:
        clauses, texts = [*clauses, "died"], []
    elif texts == [FULL_RECOVERY]:
        clauses, texts = [*clauses, "made a full recovery"], []
    *first, final = clauses
    return f"{', '.join(first)}, and {final}." if first else f"{final}.", texts
