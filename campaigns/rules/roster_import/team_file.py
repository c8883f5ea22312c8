"""This app's own file for one team. docs/files.md describes it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Annotated, Any, Final, Literal

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    PlainSerializer,
    SerializationInfo,
    StringConstraints,
    ValidationError,
)

from campaigns.rules.career import Effect, EffectKind, Fate
from campaigns.rules.edits import CONTENT
from campaigns.rules.refusal import Refusal
from campaigns.rules.roster_import.imported_roster import (
    ImportedGroup,
    ImportedRoster,
    ImportedWarrior,
    require_within_limits,
    unlisted_warband,
)
from campaigns.rules.roster_import.written_roster import MOST_WARRIORS, MOST_XP, TOO_MANY_WARRIORS
from campaigns.rules.rulebook import Rulebook
from campaigns.rules.schema import STATS, Item, Slug, Text, Unit
from campaigns.rules.schema.base import RuleData
from campaigns.rules.schema.stored import STORED
from campaigns.rules.trading import BoughtItem
from campaigns.rules.user_text import clean_text
from campaigns.upgrades.from_0_1 import team_files

FORMAT: Final = "pitfighter-team"
# Version 2 marks the slugs of a campaign's own entries, and gives a spell by its slug. Version 3 only adds.
VERSION: Final = 3
MOST_WITH_DEPARTED = 500
TidyText = Annotated[str, StringConstraints(max_length=2000), AfterValidator(clean_text)]

# What these did to gold, gear or another team is already in the ledger and the gear lists, so only their words travel.
ONLY_A_STORY = (
    EffectKind.GOLD,
    EffectKind.GAINS,
    EffectKind.KIT,
    EffectKind.SEARCHES,
    EffectKind.USED,
    EffectKind.STRIPPED,
    EffectKind.CAPTURED,
    EffectKind.FREED,
    EffectKind.LOCATION,
    EffectKind.JOINED,
    EffectKind.PRISONERS,
    EffectKind.MEAL,
)
# Offers at the other campaign's trading post.
STAYS_BEHIND = (EffectKind.FOUND, EffectKind.PRICED, EffectKind.HAGGLED, EffectKind.FREE_HIRE, EffectKind.FOR_HIRE)
TEAM_EFFECTS = (EffectKind.STORY, EffectKind.SHARDS, EffectKind.DISCOVERY, EffectKind.RESULT)


def _without_defaults(copy: Item | Unit, info: SerializationInfo) -> dict[str, Any]:
    """Omits fields that STORED would fill in the same, to keep a file within its limit on values."""
    omitted = STORED.omitted[type(copy)] if info.exclude_defaults else {}
    return {name: value for name, value in copy.as_stored_copy().items() if (name, value) not in omitted.items()}


class SavedEffect(RuleData):
    kind: EffectKind
    text: TidyText = ""
    slug: TidyText = ""
    amount: Annotated[int, Field(ge=-(10**6), le=10**6)] = 0


class SavedGear(RuleData):
    item: Annotated[Item, BeforeValidator(partial(STORED.fill_in, Item)), PlainSerializer(_without_defaults)]
    listed: Annotated[int, Field(ge=0, le=10**7)] = 0
    free: bool = False
    heirloom: bool = False


class SavedWarrior(RuleData):
    name: Text
    career: list[SavedEffect] = []
    gear: Annotated[list[SavedGear], Field(max_length=200)] = []


class SavedGroup(RuleData):
    name: Text
    unit: Annotated[Unit, BeforeValidator(partial(STORED.fill_in, Unit)), PlainSerializer(_without_defaults)]
    # A group's career. One warrior by himself has none.
    shared: list[SavedEffect] | None = None
    members: Annotated[list[SavedWarrior], Field(min_length=1)]


class SavedLedgerEntry(RuleData):
    reason: Slug
    amount: Annotated[int, Field(ge=-(10**17), le=10**17)]
    text: TidyText


class TeamFile(RuleData):
    format: Literal["pitfighter-team"]
    version: Literal[1, 2, 3]
    name: Text
    colour: Slug
    emblem: Slug
    warband: Slug
    warband_name: Text
    squads: Annotated[list[SavedGroup], Field(max_length=MOST_WITH_DEPARTED)]
    stash: list[SavedGear] = []
    career: list[SavedEffect] = []
    ledger: list[SavedLedgerEntry] = []


def read_team_file(rules: Rulebook, file: TeamFile) -> ImportedRoster:
    """Reads an exported team. Anything from the other campaign's own rules that these lack is kept as written."""
    _require_within_limits(file)
    file = _upgraded(rules, file) if file.version == 1 else file
    warband = rules.warbands.get(file.warband) or unlisted_warband(rules, file.warband_name)
    roster = ImportedRoster(rules, file.name, warband, colours=(file.colour, file.emblem))
    if file.warband not in rules.warbands:
        roster.note_unknown(file.warband_name)
    for squad in file.squads:
        members = [ImportedWarrior(e.name, _career(roster, e.career), _gear(roster, e.gear)) for e in squad.members]
        shared = None if squad.shared is None else _career(roster, squad.shared)
        roster.groups.append(ImportedGroup(squad.name, _unit(roster, squad.unit), members, shared))
        _require_valid_group(roster, roster.groups[-1])
    if roster.size > MOST_WARRIORS:
        raise Refusal(TOO_MANY_WARRIORS)
    if not roster.size:
        raise Refusal("That team has no warrior left, so there is nobody to bring in.")
    if sum(sheet.is_leader for _, sheet in roster.living_groups) > 1:
        raise Refusal("That file gives the team more than one leader.")
    roster.stash = [replace(piece, free=False) for piece in _gear(roster, file.stash)]
    roster.career = [each for each in _career(roster, file.career) if each.kind in TEAM_EFFECTS]
    roster.ledger = [(line.reason, line.amount, line.text) for line in file.ledger]
    return roster


def _require_within_limits(file: TeamFile) -> None:
    everyone = [warrior for squad in file.squads for warrior in squad.members]
    if len(everyone) > MOST_WITH_DEPARTED:
        raise Refusal(f"A team file holds at most {MOST_WITH_DEPARTED} warriors, counting those who have died or left.")
    careers = [file.career, *(squad.shared or () for squad in file.squads), *(warrior.career for warrior in everyone)]
    gear = len(file.stash) + sum(len(warrior.gear) for warrior in everyone)
    require_within_limits(gear, sum(map(len, careers)) + len(file.ledger))


def _upgraded(rules: Rulebook, file: TeamFile) -> TeamFile:
    try:
        return TeamFile.model_validate(team_files.upgraded(file.as_data(), rules.model_dump(include=set(CONTENT))))
    except ValidationError:
        raise Refusal("That file has a list of tags or skill lists that is too long.") from None


def _unit(roster: ImportedRoster, unit: Unit) -> Unit:
    rules, warband = roster.rules, roster.warband
    known = {
        "skills": tuple(each for each in unit.skills if each in rules.skills),
        "also_learns": tuple(each for each in unit.also_learns if each in rules.skills),
        "brings": tuple(each for each in unit.brings if each in rules.hired_swords),
        "fee_item": unit.fee_item if unit.fee_item in rules.goods else None,
        "traits": tuple(each for each in unit.traits if each in rules.traits),
        "skill_lists": tuple(each for each in unit.skill_lists if each in rules.skill_lists),
        "race": unit.race if unit.race in (None, *rules.maximums) else warband.leader.race,
        "lore": unit.lore if unit.lore in rules.lores else None,
        "gifts": unit.gifts if unit.gifts in rules.gift_tables else None,
        "equipment": unit.equipment if unit.equipment in (None, *warband.equipment) else warband.leader.equipment,
    }
    for name, kept in known.items():
        if kept != getattr(unit, name):
            roster.note(f"The {unit.name} loses what these rules do not have of its {name.replace('_', ' ')}.")
    return unit.model_copy(update=known)


def _career(roster: ImportedRoster, events: Sequence[SavedEffect]) -> list[Effect]:
    rules = roster.rules
    slugs = {
        EffectKind.STAT: STATS,
        EffectKind.GROWTH: STATS,
        EffectKind.MAXIMUM: STATS,
        EffectKind.SKILL_LIST: rules.skill_lists,
        EffectKind.GONE: tuple(Fate),
        EffectKind.SKILL: rules.skills,
        EffectKind.GIFT: rules.gifts,
        EffectKind.CONDITION: rules.conditions,
        EffectKind.HEIRLOOM: rules.items,
        EffectKind.SPELL: [key for lore in rules.lores.values() for key in lore.spells_by_key],
    }
    effects = []
    for event in events:
        effect = Effect(event.kind, event.text, event.slug, event.amount)
        if event.kind in (*ONLY_A_STORY, *STAYS_BEHIND):
            effect = Effect(EffectKind.STORY, event.text)
        elif event.kind == EffectKind.PROMOTED:
            effect = replace(effect, slug=" ".join(each for each in event.slug.split() if each in rules.skill_lists))
        elif event.slug not in slugs.get(event.kind, [event.slug]):
            effect = Effect(EffectKind.TRAIT, event.text)
            roster.note_unknown(event.text)
        effects.append(effect)
    return effects


def _gear(roster: ImportedRoster, gear: Sequence[SavedGear]) -> list[BoughtItem]:
    pieces = []
    for each in gear:
        item, goods = each.item, roster.rules.goods
        if item.slug not in roster.rules.items:
            roster.note_unknown(item.name)
        links = {"needs": item.needs in goods, "teaches": item.teaches in roster.rules.lores}
        item = item.model_copy(update={name: None for name, holds in links.items() if not holds})
        pieces.append(BoughtItem(item, each.listed, 0, each.free, each.heirloom))
    return pieces


def _require_valid_group(roster: ImportedRoster, group: ImportedGroup) -> None:
    for member in group.members:
        sheet = roster.sheet(group, member)
        alone = sheet.unit.is_individual or sheet.is_hero or bool(sheet.effects_of(EffectKind.GONE))
        if alone != (group.shared is None) or (alone and len(group.members) > 1):
            raise Refusal(f"{group.name}: henchmen are in a group with a shared career, and anyone else is alone.")
        if not (0 <= sheet.xp <= 10 * MOST_XP and all(0 <= figure <= 99 for figure in sheet.profile.values())):
            raise Refusal(f"{member.name} has an impossible profile or XP.")
