"""Turns a WrittenRoster into an ImportedRoster. A name that matches nothing in the rules is kept as written."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from campaigns.rules import random_names
from campaigns.rules.career import LEADS, Effect, EffectKind, WarriorSheet, starting_xp_effect
from campaigns.rules.refusal import Refusal
from campaigns.rules.roster_import.imported_roster import (
    AS_WRITTEN,
    PLAIN_LIST,
    ImportedGroup,
    ImportedRoster,
    ImportedWarrior,
)
from campaigns.rules.roster_import.name_matcher import NameMatcher
from campaigns.rules.roster_import.unit_matching import (
    match_skill_lists,
    match_unit,
)
from campaigns.rules.roster_import.warband_matching import match_warband
from campaigns.rules.roster_import.warrior_matching import WarriorMatcher
from campaigns.rules.roster_import.written_roster import WrittenRoster, WrittenWarrior
from campaigns.rules.rulebook import Rulebook
from campaigns.rules.schema import Unit
from campaigns.rules.succession import may_lead
from campaigns.rules.trading import BoughtItem
from campaigns.rules.user_text import NAME_LENGTH
from campaigns.rules.words import counted

MOST_NAMES = 600


def match_roster(rules: Rulebook, written: WrittenRoster, answers: Mapping[str, str] | None = None) -> ImportedRoster:
    if not written.entries:
        raise Refusal("There is no warrior in that file.")
    things = {name for each in written.entries for name in each.listed_names}
    if len(things.union(written.stash)) > MOST_NAMES:
        raise Refusal(f"That file names more than {MOST_NAMES} different items and rules.")
    roster = ImportedRoster(rules, written.name, rules.warbands[PLAIN_LIST])
    matcher = NameMatcher(roster, answers or {})
    roster.warband = match_warband(matcher, written)
    units = [
        match_unit(matcher, f"unit-{roster.warband.slug}-{place}", each) for place, each in enumerate(written.entries)
    ]
    warriors = WarriorMatcher(matcher)
    taken = [entry.name for entry in written.entries]
    for place, (entry, unit) in enumerate(zip(written.entries, units, strict=True)):
        if unit:
            name, members = _names(roster, entry, unit, taken)
            taken += [name, *members]
            roster.groups += _groups(warriors, place, entry.model_copy(update={"name": name}), unit, members)
    _appoint_leader(roster)
    roster.stash = [BoughtItem(item, item.price, 0) for item in warriors.items(written.stash)]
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
    warriors: WarriorMatcher, place: int, entry: WrittenWarrior, unit: Unit, names: Sequence[str]
) -> list[ImportedGroup]:
    roster = warriors.roster
    xp = unit.starting_xp if entry.xp is None else entry.xp
    career = [starting_xp_effect(xp)] if xp else []
    promoted = entry.role == "hero" and not unit.is_individual
    if promoted:
        skill_lists = " ".join(match_skill_lists(roster, entry))
        career.append(Effect(EffectKind.PROMOTED, "A henchman who became a hero", skill_lists))
        roster.note(f"{entry.name} is among the heroes, so was taken for a {unit.name} who became one.")
    unit, effects = warriors.special_rules(place, entry, unit)
    career += [*warriors.stat_changes(entry, unit), *effects]
    gear = warriors.gear(entry, WarriorSheet(roster.rules, roster.warband, unit, entry.name, career))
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
            career = [each for each in warrior.career if each != LEADS]
            if claims and group is claims[0]:
                career.append(LEADS)
            roster.groups[place] = replace(group, members=[replace(warrior, career=career)])
