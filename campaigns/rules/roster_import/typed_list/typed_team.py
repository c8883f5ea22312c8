"""What has been read of a typed list so far, and where the reading stands."""

from collections import defaultdict
from dataclasses import dataclass, field

from campaigns.rules.refusal import Refusal
from campaigns.rules.roster_import.typed_list.line_parts import LinePart, Parts
from campaigns.rules.roster_import.typed_list.plain_lines import LineLayout, TypedLine
from campaigns.rules.roster_import.typed_list.typed_warrior import TypedWarrior
from campaigns.rules.roster_import.typed_list.vocabulary import PartKind, Vocabulary
from campaigns.rules.roster_import.written_roster import MOST_WARRIORS, TOO_MANY_WARRIORS
from campaigns.rules.schema import Unit


@dataclass
class TypedTeam:
    vocabulary: Vocabulary
    # How this player lays out warriors and gear, which tells a unit that the rules lack from an item that they lack.
    unit_layouts: set[LineLayout]
    gear_layouts: set[LineLayout]

    title: str = ""
    # The list names the warband that it is being read as, or else this one, which the rules lack.
    names_its_warband: bool = False
    written_warband: str = ""
    warriors: list[TypedWarrior] = field(default_factory=list)
    stash: list[LinePart] = field(default_factory=list)
    figures: dict[PartKind, list[LinePart]] = field(default_factory=lambda: defaultdict(list))
    # A bare “Gold: 60” may be what a warrior cost, so it counts only if nothing says “Treasury”.
    loose_figures: dict[PartKind, list[LinePart]] = field(default_factory=lambda: defaultdict(list))
    notes: list[str] = field(default_factory=list)

    # The heading in force, such as Heroes, and a lesser one, such as Skills.
    section: str = ""
    label: str = ""
    current: TypedWarrior | None = None
    group: TypedWarrior | None = None
    # Whoever a paragraph broke off from. A heading such as Equipment goes back to him.
    interrupted: TypedWarrior | None = None
    # The treasury or the rating has been given below the warriors.
    is_past_warriors: bool = False
    # The line before, if it may be the name of whoever comes next. Functions are given it as `above`.
    possible_name: LinePart | None = None
    # The line after, and whether a blank one comes before it.
    next_line: Parts = ()
    ends_block: bool = False

    @property
    def layout(self) -> LineLayout:
        """That of the current warrior's own line."""
        return self.current.line.layout if self.current else LineLayout(0, "", False, False)

    @property
    def is_current_line_a_heading(self) -> bool:
        return self.layout.is_heading or self.layout.is_bold

    @property
    def names_come_above(self) -> bool:
        return any(warrior.name_above for warrior in self.warriors[-2:])

    def offer_as_title(self, part: LinePart | None) -> None:
        if part and not (self.title or self.warriors or self.section):
            self.title, part.is_used = part.text.strip('"“”'), True

    def _is_likely(self, unit: Unit, part: LinePart) -> bool:
        """Beyond the rulebook's, hired swords have names such as Thief, which a list may use for its own units."""
        warband = self.vocabulary.warband
        return not unit.hired or unit.grade == "core" or bool(warband and warband.may_hire(unit) and not part.is_plural)

    def add_warrior(self, line: TypedLine, part: LinePart) -> TypedWarrior:
        if len(self.warriors) >= MOST_WARRIORS:
            raise Refusal(TOO_MANY_WARRIORS)
        units = sorted(part.units, key=lambda unit: unit.hired != (self.section == "hired"))
        unit = next((each for each in units if self.section == "hired" or self._is_likely(each, part)), None)
        if part.kind == PartKind.RULE:
            part.kind, part.meaning = PartKind.TEXT, None
        if self.section == "stash":
            self.section = ""
        self.label, self.interrupted = "", None
        warrior = self.current = TypedWarrior(line, part, unit, self.section, count=part.count)
        if self.group and not (unit and unit.is_individual):
            warrior.group, warrior.xp, warrior.advances = self.group, self.group.xp, dict(self.group.advances)
            warrior.name, warrior.gear, warrior.profile = self.group.name, [*self.group.gear], dict(self.group.profile)
            warrior.count = warrior.count or self.group.count
            if unit and not unit.equipment:
                warrior.gear = []
        warrior.mark_used(part)
        self.warriors.append(warrior)
        return warrior
