"""A team that has been read and is ready to import. The preview, `read_roster` and the import all use the same one."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from pydantic_core import to_jsonable_python

from campaigns.rules import carrying, grades, roster_limits
from campaigns.rules.career import Effect, EffectKind, WarriorSheet, base_rating
from campaigns.rules.refusal import Refusal
from campaigns.rules.rulebook import Rulebook, shipped_slug
from campaigns.rules.schema import EquipmentList, Item, Unit, Warband
from campaigns.rules.succession import may_lead
from campaigns.rules.trading import BoughtItem
from campaigns.rules.warband_content import entries_offered

AS_WRITTEN = "as-written"
# A list that the app does not have takes its sizes, and its warriors their missing figures, from plain mercenaries.
PLAIN_LIST = shipped_slug("warbands", "reikland")
PLAIN_UNIT = shipped_slug("units", "warrior", warband=PLAIN_LIST)
# A team is stored in one transaction, which these keep short.
MOST_GEAR, MOST_ENTRIES = 1000, 5000


@dataclass(frozen=True)
class ImportedWarrior:
    name: str
    career: Sequence[Effect] = ()
    gear: Sequence[BoughtItem] = ()


@dataclass(frozen=True)
class ImportedGroup:
    """A henchman group with the career that it shares, or one warrior by himself."""

    name: str
    unit: Unit
    members: Sequence[ImportedWarrior]
    shared: Sequence[Effect] | None = None


@dataclass(frozen=True)
class NameQuestion:
    """A name in the file, what it was taken for, and the form field that says otherwise."""

    key: str
    written: str
    taken_for: str
    choices: Sequence[tuple[str, Any]]
    # The question asks how an injury turned out, which the file does not say.
    is_sub_roll: bool = False


def require_within_limits(gear: int, entries: int) -> None:
    if gear > MOST_GEAR:
        raise Refusal(f"That team has more than {MOST_GEAR:,} items.")
    if entries > MOST_ENTRIES:
        raise Refusal(f"That team's careers, ledger and notes come to more than {MOST_ENTRIES:,} entries.")


@dataclass
class ImportedRoster:
    rules: Rulebook
    name: str
    warband: Warband
    groups: list[ImportedGroup] = field(default_factory=list)
    stash: list[BoughtItem] = field(default_factory=list)
    # The team's own: its shards, and the matches that it has fought.
    career: list[Effect] = field(default_factory=list)
    # A reason, an amount and its words.
    ledger: list[tuple[str, int, str]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    # The number and words of each line of a typed list that was not all used.
    unused: list[tuple[int, str]] = field(default_factory=list)
    questions: dict[str, NameQuestion] = field(default_factory=dict)
    colours: tuple[str, str] | None = None
    # All that an import would store, to tell whether it is still what was previewed.
    content: list[Any] = field(default_factory=list)

    def note(self, note: str) -> None:
        if note not in self.notes:
            self.notes.append(note)

    def note_unknown(self, name: str) -> None:
        self.note(f"“{name}” is not in these rules, and comes in as written.")

    def finish(self) -> None:
        """Runs the slow checks once nothing more will be added, so that none runs under the lock."""
        everyone = [member for group in self.groups for member in group.members]
        careers = [self.career, *(group.shared or () for group in self.groups), *(each.career for each in everyone)]
        gear = len(self.stash) + sum(len(each.gear) for each in everyone)
        require_within_limits(gear, entries=sum(map(len, (*careers, self.ledger, self.notes))))
        stored = [self.warband.slug, self.warband.name, self.groups, self.stash, self.career, self.ledger, self.notes]
        self.content = [to_jsonable_python(stored), self.rating, self.breaches]

    def sheet(self, group: ImportedGroup, member: ImportedWarrior) -> WarriorSheet:
        return WarriorSheet(self.rules, self.warband, group.unit, member.name, [*(group.shared or ()), *member.career])

    @property
    def living_groups(self) -> list[tuple[ImportedGroup, WarriorSheet]]:
        """Each group that is still with the team, and its first member's sheet."""
        sheets = [(group, self.sheet(group, group.members[0])) for group in self.groups]
        return [(group, sheet) for group, sheet in sheets if not sheet.effects_of(EffectKind.GONE)]

    @property
    def gold(self) -> int:
        return sum(amount for _, amount, _ in self.ledger)

    @property
    def size(self) -> int:
        return sum(len(group.members) for group, _ in self.living_groups)

    @cached_property
    def rating(self) -> int:
        everyone = [self.sheet(group, member) for group, _ in self.living_groups for member in group.members]
        return sum(base_rating(self.rules, sheet.unit) + sheet.xp for sheet in everyone)

    @cached_property
    def breaches(self) -> list[str]:
        armed = [
            (self.sheet(group, member), [piece.item for piece in member.gear if not piece.free])
            for group, _ in self.living_groups
            for member in group.members
        ]
        gear, stash = [item for _, items in armed for item in items], [piece.item for piece in self.stash]
        carried = [problem for sheet, items in armed for problem in carrying.carrying_problems(sheet, items)]
        return (
            roster_limits.roster_problems(self.rules, self.warband, [sheet for sheet, _ in armed], gear, stash)
            + carried
        )

    @property
    def problems(self) -> list[str]:
        """Why the team could never play. It is still previewed, since correcting the matching may fix that."""
        sheets, warband = [sheet for _, sheet in self.living_groups], self.warband
        if barred := grades.grade_problems(self.rules, warband):
            return barred
        if not sheets:
            return ["Every warrior has been left out, and a team needs at least one."]
        if warband.heir and not any(sheet.is_leader or may_lead(sheet) for sheet in sheets):
            leaders = f"{warband.leader.name} or {warband.units[warband.heir].name}"
            return [f"With no {leaders} to lead it, this team would dissolve before it could fight or hire."]
        return []

    @property
    def warnings(self) -> list[str]:
        """Surprises in store for a team that can be imported."""
        if self.problems:
            return []
        sheets, warnings = [sheet for _, sheet in self.living_groups], []
        if not any(sheet.is_leader for sheet in sheets):
            warnings.append(
                "The team has no leader. A hero must take over, from its roster page, before its first match."
                if any(map(may_lead, sheets))
                else "The team has no hero who can lead it. The first that it hires or promotes will be its leader."
            )
        swords = filter(None, (self.rules.hired_swords.get(sheet.unit.slug) for sheet in sheets if sheet.unit.hired))
        barred = [sword for sword in swords if not self.rules.house.allows(sword.grade)]
        warnings += [f"{grades.why_not_allowed(sword)} This one stays if an organiser agrees." for sword in barred]
        able = [sheet for sheet in sheets if not sheet.matches_to_miss]
        tags = {None}.union(*(sheet.tags for sheet in able))
        if not any(sheet.unit.keeper in tags for sheet in able):
            warnings.append("Nobody in the team is fit to fight, so it cannot enter a match until somebody is.")
        return warnings

    def summary(self) -> dict[str, Any]:
        unused = [f"Not used, on line {number}: “{text}”" for number, text in self.unused]
        return {
            "name": self.name,
            "warband": self.warband.name,
            "gold": self.gold,
            "rating": self.rating,
            "notes": [*self.problems, *self.warnings, *self.notes, *unused],
            "warriors": [
                {"name": group.name, "unit": group.unit.name, "count": len(group.members), "xp": sheet.xp}
                for group, sheet in self.living_groups
            ],
        }


def unlisted_slug(name: str) -> str:
    """A slug for something that is on no list, which can never clash with a listed slug."""
    return f"written-{hashlib.sha256(name.casefold().encode()).hexdigest()[:12]}"


def unlisted_item(name: str, *, weapon: bool) -> Item:
    note = "As written in the file that the team came from."
    return Item(
        slug=unlisted_slug(name), name=name, note=note, category="melee" if weapon else "misc", price=0, any_hero=True
    )


def unlisted_warband(rules: Rulebook, name: str) -> Warband:
    """A stand-in for an unknown warband, which hires only hired swords and carries any common weapon or armour."""
    plain = rules.warbands[PLAIN_LIST]
    common = [
        slug
        for slug, item in entries_offered(rules, "goods").items()
        if not (item.rarity or item.only or item.category == "misc")
    ]
    leader = plain.leader.model_copy(update={"slug": AS_WRITTEN, "name": "Leader", "equipment": AS_WRITTEN})
    return Warband(
        slug=AS_WRITTEN,
        name=name,
        starting_gold=plain.starting_gold,
        fewest=plain.fewest,
        most=plain.most,
        hires=tuple(rules.hired_swords),
        units={AS_WRITTEN: leader},
        equipment={AS_WRITTEN: EquipmentList(slug=AS_WRITTEN, name="Common gear", items=tuple(common))},
    )
