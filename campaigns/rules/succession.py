"""Who takes over from a lost leader, and whom a team must hire before anyone else."""

from collections.abc import Mapping, Sequence

from campaigns.rules import special_limits
from campaigns.rules.career import WarriorSheet
from campaigns.rules.dice import Script, roll
from campaigns.rules.rulebook import shipped_slug
from campaigns.rules.schema import Unit, Warband
from campaigns.rules.words import counted

TAKES_OVER, GOBLIN = shipped_slug("traits", "takes-over"), shipped_slug("maximums", "goblin")


def is_first_in_line(sheet: WarriorSheet) -> bool:
    return special_limits.has_tag_or_ability(sheet, sheet.warband.succession.first)


def lacks_rehirable_leader(warband: Warband, sheets: Sequence[WarriorSheet]) -> bool:
    """Whether it has lost a leader of a kind that can be hired again."""
    can_rehire = bool(warband.heir) or warband.succession.new_leader != "never"
    return can_rehire and not any(sheet.unit.leader for sheet in sheets)


def why_no_purchases(warband: Warband, sheets: Sequence[WarriorSheet]) -> str:
    must_wait = warband.succession.new_leader == "at-once" and lacks_rehirable_leader(warband, sheets)
    return f"Nothing else is hired or bought until the team has a new {warband.leader.name}." if must_wait else ""


def compulsory_hire(warband: Warband, sheets: Sequence[WarriorSheet]) -> tuple[Unit, str] | None:
    """The only unit that the team can hire just now, and why."""
    if why := why_no_purchases(warband, sheets):
        return warband.leader, why
    stand_in = warband.units.get(warband.succession.stand_in or "")
    if stand_in and stand_in.most != 0 and not any(sheet.is_leader or may_lead(sheet) for sheet in sheets):
        return stand_in, f"With nobody to lead it, the team must first hire one {stand_in.name}."
    for unit, needed in special_limits.units_below_minimum(warband, sheets, founding=False):
        return unit, f"The team hires nothing else until it has {counted(needed, unit.name, unit.plural)}."
    return None


def may_lead(sheet: WarriorSheet) -> bool:
    heir = sheet.warband.heir
    return sheet.is_hero and not sheet.unit.never_leads and (not heir or sheet.unit.slug == heir or sheet.unit.leader)


def roll_for_successor(heroes: Mapping[str, WarriorSheet]) -> Script[str]:
    """The key of the hero with the best Ld, then the most XP, then the best of a roll-off."""
    ranks = {key: (sheet.profile["Ld"], sheet.xp) for key, sheet in heroes.items()}
    tied = [key for key in ranks if ranks[key] == max(ranks.values())]
    while len(tied) > 1:
        rolls = {}
        for key in tied:
            rolls[key] = yield from roll("roll-off", f"Roll off for the lead: {heroes[key].name}")
        tied = [key for key in rolls if rolls[key] == max(rolls.values())]
    return tied[0]
