"""What a list's own rules say about whom its team can hire today, and for how much."""

from collections.abc import Sequence
from dataclasses import replace

from campaigns.roster import Roster
from campaigns.rules import succession
from campaigns.rules.career import Effect, EffectKind, Fate, WarriorSheet
from campaigns.rules.founding import EquippedRecruit
from campaigns.rules.schema import Unit
from campaigns.rules.special_limits import has_tag_or_ability
from campaigns.services.roster_editor import RosterEditor

REMOUNT = Effect(EffectKind.STORY, "Takes over a dead warrior's mount", "remount")


def list_rule_problems(editor: RosterEditor, sheet: WarriorSheet, count: int = 1) -> list[str]:
    roster, unit = editor.roster, sheet.unit
    first = succession.compulsory_hire(roster.warband, roster.sheets)
    found = [first[1]] if first and first[0].slug != unit.slug else []
    for tag in sheet.tags.intersection(roster.warband.hiring.once):
        if any(tag in card.sheet.tags for card in roster.departed):
            found.append(f"The team has had its {unit.name}, and never hires another.")
    if has_tag_or_ability(sheet, roster.warband.hiring.replacements_only) and count > _losses_to_replace(editor, count):
        found.append(f"After the first match, a {unit.name} is hired only in place of one that has died.")
    return found


def _losses_to_replace(editor: RosterEditor, otherwise: int) -> int:
    if not (first := editor.team.entries.played().values_list("match__ended_in", flat=True).first()):
        return otherwise
    tags = editor.roster.warband.hiring.replacements_only
    warriors = [card.warrior for card in editor.roster.all_cards if has_tag_or_ability(card.sheet, tags)]
    replacements = sum(each.hired_in_id > first and each.fate != Fate.UNHIRED for each in warriors)
    return sum(each.is_dead for each in warriors) - replacements


def fee_cuts_for_spare_mounts(roster: Roster, unit: Unit, count: int) -> list[int]:
    """What comes off the fee of each of these recruits who finds a mount waiting."""
    if unit.hired or not (price := roster.warband.hiring.mount):
        return []
    riders = [card for card in (*roster.cards, *roster.departed) if card.sheet.unit.slug in roster.warband.units]
    spare = sum(card.warrior.is_dead for card in riders) - sum(REMOUNT in card.sheet.effects for card in riders)
    return [min(price, unit.cost)] * min(spare, count)


def with_spare_mounts(roster: Roster, recruits: Sequence[EquippedRecruit]) -> list[EquippedRecruit]:
    """The recruits, with any spare mounts given to those who cost a fee."""
    savings = fee_cuts_for_spare_mounts(roster, recruits[0].sheet.unit, len(recruits))
    return [
        replace(each, fee=each.fee - savings.pop(), sheet=each.sheet.with_effects([REMOUNT]))
        if savings and each.fee
        else each
        for each in recruits
    ]
