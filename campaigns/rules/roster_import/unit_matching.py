"""Which unit a written warrior is. If the rules lack it, one is made from what the file says."""

from collections.abc import Mapping

from campaigns.rules.dice import Dice
from campaigns.rules.roster_import.imported_roster import (
    AS_WRITTEN,
    PLAIN_LIST,
    PLAIN_UNIT,
    ImportedRoster,
    unlisted_slug,
)
from campaigns.rules.roster_import.name_matcher import NameMatcher, name_entry_pairs
from campaigns.rules.roster_import.spelling import exact_match, loose_matches
from campaigns.rules.roster_import.written_roster import WrittenWarrior
from campaigns.rules.rulebook import shipped_slug
from campaigns.rules.schema import Style, Unit
from campaigns.rules.toml_files import WORDING

DAGGER, LARGE_RACE = shipped_slug("goods", "dagger"), shipped_slug("maximums", "ogre")
LEFT_OUT = "left-out"


def match_unit(matcher: NameMatcher, key: str, entry: WrittenWarrior) -> Unit | None:
    """The unit that an entry is taken for. `key` names the warband, so answers under another do not carry over."""
    roster = matcher.roster
    own = {slug: unit for slug, unit in roster.warband.units.items() if slug != AS_WRITTEN}
    among = own | roster.rules.hired_swords
    guess = _likeliest_unit(roster, entry, own)
    role = entry.role or ("hero" if entry.count == 1 else "henchmen")
    otherwise = LEFT_OUT if entry.may_be_a_remark and own else f"as-{role}"
    label = f"{entry.name}: {entry.kind}" if entry.name else entry.kind
    answer = matcher.ask(key, label, guess.slug if guess else otherwise, among, WORDING["unlisted_unit_choices"])
    if answer == LEFT_OUT:
        roster.note(f"“{entry}” was left out.")
        return None
    unit = among.get(answer)
    matcher.note_match(entry.kind, unit)
    if unit and unit.hired and entry.role != "hired":
        roster.note(f"{entry} was taken for a hired sword.")
    return unit or _written_unit(roster, entry, answer.removeprefix("as-"))


def _likeliest_unit(roster: ImportedRoster, entry: WrittenWarrior, own: Mapping[str, Unit]) -> Unit | None:
    heroes, henchmen = ([unit for unit in own.values() if unit.hero == hero] for hero in (True, False))
    hired = list(roster.rules.hired_swords.values())
    # A henchman's type among the heroes is one who was promoted.
    by_role = {"hero": [heroes, henchmen], "henchmen": [henchmen], "hired": [hired], "": [heroes + henchmen]}
    unit_lists = by_role[entry.role]
    # Unless the file says that he is hired, it takes the exact name of a hired sword that this warband can hire,
    # which is not short for one of its own units.
    for_hire = [unit for unit in hired if own and roster.warband.may_hire(unit) and entry.role != "henchmen"]
    for units in unit_lists:
        if exact := exact_match(entry.kind, name_entry_pairs(units)):
            return exact
    for units in unit_lists:
        if len(loose := loose_matches(entry.kind, name_entry_pairs(units))) == 1:
            return loose[0]
    return exact_match(entry.kind, name_entry_pairs(for_hire))


def _written_unit(roster: ImportedRoster, entry: WrittenWarrior, role: str) -> Unit:
    plain, leader = roster.rules.warbands[PLAIN_LIST].units[PLAIN_UNIT], roster.warband.leader
    if len(entry.profile) < len(plain.profile):
        roster.note(f"{entry} lacks a full profile, and has an ordinary man's where it is missing.")
    dice = {stat: figure for stat, figure in entry.profile.items() if isinstance(figure, str)}
    fields = {
        "slug": unlisted_slug(entry.kind),
        "name": entry.kind,
        "plural": entry.kind,
        "note": "As written in its file. It has no price, so recruits need an organiser.",
        "hero": role == "hero",
        "hired": role == "hired",
        "kits": {"own": Style(slug="own", name="Own", items=(DAGGER,))} if role == "hired" else {},
        "cost": 0,
        "most": 0,
        "profile": plain.profile | entry.profile | {stat: _average(each) for stat, each in dice.items()},
        "written": dice,
        "race": LARGE_RACE if entry.large else leader.race or plain.race,
        "large": entry.large,
        "learns": "slowly" if entry.slow else "normally",
        "skill_lists": match_skill_lists(roster, entry) if role != "henchmen" else (),
        "equipment": None if role == "hired" else leader.equipment,
    }
    return Unit.model_validate(fields)


def _average(dice: str) -> int:
    count, _, sides = dice.partition("D")
    totals = Dice(int(count or 1), int(sides)).totals or [0]
    return (totals[0] + totals[-1]) // 2


def match_skill_lists(roster: ImportedRoster, entry: WrittenWarrior) -> tuple[str, ...]:
    leaders, common = roster.warband.leader.skill_lists, roster.rules.warbands[PLAIN_LIST].leader.skill_lists
    known = [(name, slug) for slug, name in roster.rules.skill_lists.items()]
    known += [("Special", slug) for slug in leaders if slug not in common]
    return tuple(dict.fromkeys(filter(None, (exact_match(name, known) for name in entry.skill_lists)))) or leaders
