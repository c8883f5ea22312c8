"""The grades of the printed lists, and which of them a campaign allows."""

from collections.abc import Iterable
from typing import NamedTuple

from campaigns.rules.rulebook import Rulebook, shipped_slug
from campaigns.rules.schema import Unit, Warband
from campaigns.rules.toml_files import WORDING

GRADES: dict[str, str] = WORDING["grades"]
PIT_FIGHTERS = shipped_slug("warbands", "pit-fighters")
OWN_LISTS = "This campaign's own"


class GradeGroup(NamedTuple):
    heading: str
    # Each list is its one warband, or its variants.
    lists: list[list[Warband]]


def is_allowed(rules: Rulebook, warband: Warband) -> bool:
    """The game was written for Pit Fighters, so they are allowed whatever their grade."""
    return warband.slug == PIT_FIGHTERS or rules.house.allows(warband.grade)


def likelihood_sort_key(rules: Rulebook, warband: Warband) -> tuple[bool, int]:
    """Sorts lists that fit a roster equally: the allowed first, then the campaign's own, then the lower grade."""
    return not is_allowed(rules, warband), [None, *GRADES].index(warband.grade)


def why_not_allowed(entry: Warband | Unit) -> str:
    grade = "from the rulebook" if entry.grade == "core" else f"of grade {entry.grade}"
    kind = "warbands" if isinstance(entry, Warband) else "hired swords" if entry.hired else "warriors"
    return f"{entry.name}: this campaign's house rules do not allow {kind} {grade}."


def grade_problems(rules: Rulebook, warband: Warband) -> list[str]:
    return [] if is_allowed(rules, warband) else [why_not_allowed(warband)]


def group_variants_by_list(warbands: Iterable[Warband]) -> list[list[Warband]]:
    """By name, with the variants of a list together."""
    lists: dict[str, list[Warband]] = {}
    for warband in sorted(warbands, key=lambda each: each.list_name.casefold()):
        lists.setdefault(warband.list_slug, []).append(warband)
    return list(lists.values())


def group_by_grade(warbands: Iterable[Warband]) -> list[GradeGroup]:
    lists, headings = group_variants_by_list(warbands), [(None, OWN_LISTS), *GRADES.items()]
    groups = [GradeGroup(name, [each for each in lists if each[0].grade == grade]) for grade, name in headings]
    return [group for group in groups if group.lists]
