"""Turns a WrittenRoster into an ImportedRoster. A name that matches nothing in the rules is kept as written."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from campaigns.rules import grades, random_names
from campaigns.rules.career import LEADS, Effect, EffectKind, WarriorSheet, starting_xp
from campaigns.rules.dice import Dice
from campaigns.rules.refusal import Refusal
from campaigns.rules.roster_import.imported_roster import (
    AS_WRITTEN,
    PLAIN_LIST,
    PLAIN_UNIT,
    ImportedGroup,
    ImportedRoster,
    ImportedWarrior,
    unlisted_slug,
    unlisted_warband,
)
from campaigns.rules.roster_import.name_matcher import NameMatcher, names_of
from campaigns.rules.roster_import.spelling import exact_match, loose_matches, normalised_words
from campaigns.rules.roster_import.warrior_reader import WarriorReader
from campaigns.rules.roster_import.written_roster import WrittenRoster, WrittenWarrior
from campaigns.rules.rulebook import Rulebook, shipped_slug
from campaigns.rules.schema import Style, Unit, Warband
from campaigns.rules.succession import may_lead
from campaigns.rules.toml_files import WORDING
from campaigns.rules.trading import BoughtItem
from campaigns.rules.words import NAME_LENGTH, counted

MOST_NAMES, MOST_KINDS_TRIED = 600, 30
DAGGER, LARGE_RACE = shipped_slug("goods", "dagger"), shipped_slug("maximums", "ogre")
UNNAMED, LEFT_OUT = "An unnamed list", "left-out"


def read(rules: Rulebook, written: WrittenRoster, answers: Mapping[str, str] | None = None) -> ImportedRoster:
    if not written.entries:
        raise Refusal("There is no warrior in that file.")
    things = {name for each in written.entries for name in each.listed_names}
    if len(things.union(written.stash)) > MOST_NAMES:
        raise Refusal(f"That file names more than {MOST_NAMES} different items and rules.")
    roster = ImportedRoster(rules, written.name, rules.warbands[PLAIN_LIST])
    matcher = NameMatcher(roster, answers or {})
    roster.warband = _warband(matcher, written)
    units = [_unit(matcher, f"unit-{roster.warband.slug}-{place}", each) for place, each in enumerate(written.entries)]
    reader, taken = WarriorReader(matcher), [entry.name for entry in written.entries]
    for place, (entry, unit) in enumerate(zip(written.entries, units, strict=True)):
        if unit:
            name, members = _names(roster, entry, unit, taken)
            taken += [name, *members]
            roster.groups += _groups(reader, place, entry.model_copy(update={"name": name}), unit, members)
    _appoint_leader(roster)
    roster.stash = [BoughtItem(item, item.price, 0) for item in reader.items(written.stash)]
    if written.shards:
        text = f"Brought {counted(written.shards, 'shard')}"
        roster.career = [Effect(EffectKind.SHARDS, text, amount=written.shards)]
    roster.ledger = [("purse", written.gold or 0, "Gold that the team came with")]
    if written.gold is None:
        roster.note("The file gives no gold.")
    if written.rating not in (None, roster.rating):
        roster.note(f"The file gives a rating of {written.rating}, and what was read comes to {roster.rating}.")
    roster.notes += written.notes
    roster.unused = written.unused
    return roster


def _warband(matcher: NameMatcher, written: WrittenRoster) -> Warband:
    rules, name, kinds = matcher.roster.rules, written.warband, {entry.kind for entry in written.entries}
    # Loose matching is slow, and is tried on every list.
    sample = sorted(kinds)[:MOST_KINDS_TRIED]

    def fit(slug: str) -> tuple[int, int]:
        known = names_of(rules.warbands[slug].units.values())
        exact = sum(bool(exact_match(each, known)) for each in kinds)
        return exact, sum(bool(loose_matches(each, known)) for each in sample)

    def best_of(slugs: Iterable[str]) -> str:
        likeliest_first = sorted(slugs, key=lambda slug: grades.unlikeliness(rules, rules.warbands[slug]))
        return max(likeliest_first, key=fit, default=AS_WRITTEN)

    def is_described(slug: str) -> bool:
        """As “Orcs & Goblins” is, by words from its own name and its units'. Most of the warriors must fit too."""
        warband = rules.warbands[slug]
        unit_names = [unit.name for unit in warband.units.values()]
        words = normalised_words(" ".join([warband.name, "warband team", *unit_names]))
        return {*normalised_words(name)} <= {*words} and 2 * max(fit(slug)) > len(kinds)

    # Names come before slugs, since a campaign's own list can be called what a shipped one's slug is.
    known = [(each.name, slug) for slug, each in rules.warbands.items()] + [(slug, slug) for slug in rules.warbands]
    if written.likeliest:
        guess = written.likeliest
    elif name:
        near = loose_matches(name, known) or filter(is_described, rules.warbands)
        guess = exact_match(name, known) or best_of(near)
    else:
        guess = best if any(fit(best := best_of(rules.warbands))) else AS_WRITTEN
    others = {AS_WRITTEN: "None of these: keep it as written"}
    answer = matcher.ask("warband", f"The warband{name and ': '}{name}", guess, rules.warbands, others)
    found = rules.warbands.get(answer)
    if name:
        matcher.report(name, found)
    else:
        matcher.roster.note(f"The file names no warband. It was taken for {found.name if found else 'one of its own'}.")
    return found or unlisted_warband(rules, name or UNNAMED)


def _unit(matcher: NameMatcher, key: str, entry: WrittenWarrior) -> Unit | None:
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
    matcher.report(entry.kind, unit := among.get(answer))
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
    exact = (exact_match(entry.kind, names_of(units)) for units in unit_lists)
    loose = (found[0] for units in unit_lists if len(found := loose_matches(entry.kind, names_of(units))) == 1)
    return next(filter(None, exact), None) or next(loose, None) or exact_match(entry.kind, names_of(for_hire))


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
        "skill_lists": _skill_lists(roster, entry) if role != "henchmen" else (),
        "equipment": None if role == "hired" else leader.equipment,
    }
    return Unit.model_validate(fields)


def _average(dice: str) -> int:
    count, _, sides = dice.partition("D")
    totals = Dice(int(count or 1), int(sides)).totals or [0]
    return (totals[0] + totals[-1]) // 2


def _skill_lists(roster: ImportedRoster, entry: WrittenWarrior) -> tuple[str, ...]:
    leaders, common = roster.warband.leader.skill_lists, roster.rules.warbands[PLAIN_LIST].leader.skill_lists
    known = [(name, slug) for slug, name in roster.rules.skill_lists.items()]
    known += [("Special", slug) for slug in leaders if slug not in common]
    return tuple(dict.fromkeys(filter(None, (exact_match(name, known) for name in entry.skill_lists)))) or leaders


def _names(roster: ImportedRoster, entry: WrittenWarrior, unit: Unit, taken: Sequence[str]) -> tuple[str, list[str]]:
    """The entry's name and each member's. Missing ones are made up the same way each time, to match the preview."""
    if entry.name:
        numbered = [f"{entry.name[: NAME_LENGTH - 4]} {number + 1}" for number in range(entry.count)]
        return entry.name, numbered if entry.count > 1 else [entry.name]
    roster.note("Where the file gives no name, one was made up. You can change them once the team is in.")
    rules, warband = roster.rules, roster.warband
    members: list[str] = []

    def pick(names: Sequence[str]) -> str:
        return names[(len(taken) + len(members)) % len(names)]

    for _ in range(entry.count):
        members.append(random_names.warrior_name(rules, warband, unit, [*taken, *members], pick))
    alone = unit.is_individual or entry.role == "hero"
    return members[0] if alone else random_names.group_name(rules, warband, taken, pick), members


def _groups(
    reader: WarriorReader, place: int, entry: WrittenWarrior, unit: Unit, names: Sequence[str]
) -> list[ImportedGroup]:
    roster, xp = reader.roster, unit.starting_xp if entry.xp is None else entry.xp
    career, promoted = [starting_xp(xp)] * bool(xp), entry.role == "hero" and not unit.is_individual
    if promoted:
        skill_lists = " ".join(_skill_lists(roster, entry))
        career.append(Effect(EffectKind.PROMOTED, "A henchman who became a hero", skill_lists))
        roster.note(f"{entry.name} is among the heroes, so was taken for a {unit.name} who became one.")
    unit, effects = reader.special_rules(place, entry, unit)
    career += [*reader.stat_changes(entry, unit), *effects]
    gear = reader.gear(entry, WarriorSheet(roster.rules, roster.warband, unit, entry.name, career))
    if unit.is_individual or promoted:
        if entry.count > 1:
            roster.note(f"The {entry.count} {unit.plural} came in one by one, and not as a group.")
        return [ImportedGroup(name, unit, [ImportedWarrior(name, career, gear)]) for name in names]
    # Missed matches and lasting injuries are each man's own.
    own = [each for each in career if each.kind in (EffectKind.MISS, EffectKind.CONDITION, EffectKind.SCAR)]
    shared = [each for each in career if each not in (*own, LEADS)]
    return [ImportedGroup(entry.name, unit, [ImportedWarrior(name, own, gear) for name in names], shared)]


def _appoint_leader(roster: ImportedRoster) -> None:
    """Makes a hero leader: the one that the file names, or else the list's own, or on an unknown list, the first."""
    heroes = [(group, sheet) for group, sheet in roster.living_groups if sheet.is_hero]
    claims = []
    for group, sheet in heroes:
        # Nothing is known against a hero whose type is on no list.
        if sheet.is_leader and (may_lead(sheet) or group.unit.slug not in roster.warband.units):
            claims.append(group)
        elif sheet.is_leader:
            roster.note(f"The file has {group.name} as the leader, which no {group.unit.name} can be.")
    claims += [group for group, _ in heroes if group.unit.leader]
    claims += [group for group, _ in heroes if roster.warband.slug == AS_WRITTEN]
    for place, group in enumerate(roster.groups):
        if group.shared is None:
            (warrior,) = group.members
            career = [each for each in warrior.career if each != LEADS] + [LEADS] * bool(claims and group is claims[0])
            roster.groups[place] = replace(group, members=[replace(warrior, career=career)])
