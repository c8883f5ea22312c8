"""A warrior as the lines of a typed list build him up."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from campaigns.rules.roster_import.typed_list.line_parts import ITEM_OR_RULE, LinePart
from campaigns.rules.roster_import.typed_list.plain_lines import TypedLine
from campaigns.rules.roster_import.typed_list.vocabulary import PartKind, Vocabulary
from campaigns.rules.roster_import.written_roster import MOST_THINGS, WrittenRole, WrittenWarrior
from campaigns.rules.schema import STATS, Unit
from campaigns.rules.user_text import NAME_LENGTH


@dataclass(eq=False)
class TypedWarrior:
    line: TypedLine
    # The words that name his unit.
    unit_part: LinePart
    unit: Unit | None = None
    # The heading that he is under.
    section: str = ""
    # The heading of his group, such as “Group 1 (3 XP)”, where each member has a line below it.
    group: "TypedWarrior | None" = None
    # The group that he was split from, as in “3 Warriors, 2 with swords”.
    split_from: "TypedWarrior | None" = None
    name: str = ""
    # The line above his, if his name came from it.
    name_above: LinePart | None = None
    # His name and his unit as one phrase, if they were written so: “Captain Hans”.
    phrase: str = ""
    count: int | None = None
    # How many men are named, as in “Outlaws: Tom, Dick, Harry”.
    name_count: int = 1
    xp: int | None = None
    is_priced: bool = False
    is_gone: bool = False
    # Each member of the group has a line, so the gear on it is one man's.
    has_own_lines: bool = False
    profile: dict[str, int | str] = field(default_factory=dict)
    advances: dict[str, int] = field(default_factory=dict)
    gear: list[LinePart] = field(default_factory=list)
    rules: list[str] = field(default_factory=list)
    injuries: list[str] = field(default_factory=list)
    # Everything that was read as his.
    parts: list[LinePart] = field(default_factory=list)

    def __str__(self) -> str:
        return self.name or self.kind

    @property
    def kind(self) -> str:
        return self.unit.name if self.unit else self.unit_part.text[:NAME_LENGTH]

    @property
    def size(self) -> int:
        return self.name_count if self.count is None else self.count

    @property
    def gear_and_rule_names(self) -> set[str]:
        return {*(part.name for part in self.gear[:MOST_THINGS]), *self.rules[:MOST_THINGS]}

    @property
    def has_nothing_listed(self) -> bool:
        """Whether nothing has been listed for him yet."""
        return not (self.gear or self.rules or self.injuries or self.profile)

    @property
    def lacks_count(self) -> bool:
        """Whether his unit is written as a plural with no number, as in “Zealots”."""
        is_plural = bool(self.unit) and self.unit_part.is_plural and self.unit_part.text != self.kind
        return is_plural and self.count is None and self.name_count == 1

    @property
    def gear_for_several(self) -> LinePart | None:
        """The spears of “Zealot with spear x3”, which are too many for one henchman."""
        if self.count is not None or self.name_count > 1 or not self.unit or self.unit.is_individual:
            return None
        items = [part for part in self.gear if part.kind == PartKind.ITEM and not part.name.endswith("s")]
        return next((part for part in items if 2 < (part.count or 1) <= 5), None)

    @property
    def may_be_two(self) -> bool:
        """Whether his line may mean two men, as “Zealot with sword x2” may."""
        is_one = self.count is None and self.unit and not (self.unit.is_individual or self.has_own_lines)
        return bool(is_one and self.size == 1 and re.search(r"(?i)[x×] ?2$", self.line.text))

    @property
    def is_equipped(self) -> bool:
        """Whether he has something that the rules know, which a line of notes seldom does."""
        return (
            any(part.kind == PartKind.ITEM for part in self.gear)
            or len(self.profile) == len(STATS)
            or self.xp is not None
        )

    @property
    def is_clearly_listed(self) -> bool:
        return self.is_equipped or bool(self.unit and not (self.phrase or self.lacks_count))

    @property
    def may_be_another_unit(self) -> bool:
        """A Totem Warrior may be a Warrior called Totem, or a unit that the rules lack."""
        return bool(self.unit) and self.phrase.casefold() == f"{self.name} {self.unit_part.text}".casefold()

    def mark_used(self, *parts: LinePart) -> None:
        for part in parts:
            part.is_used = True
        self.parts += parts

    def leave_out(self) -> None:
        for part in self.parts:
            part.is_used = False

    def set_name(self, name: str) -> None:
        name = re.sub(r"(?i)\s+(the|an?)$", "", name.strip())
        self.name = (name[1:-1] if re.fullmatch(r"[\"“„][^\"“”]*[\"”“]", name) else name)[:NAME_LENGTH].strip()

    def take_figure(self, part: LinePart, before: LinePart | None) -> None:
        """Reads his XP, profile, advances or price. `before` is what it follows on its line."""
        # In “Flail (+2 S)”, it is what the flail does.
        explains = before is not None and before.kind in ITEM_OR_RULE
        if len(part.stats) == 1 and explains and "," not in part.gap:
            return
        if part.kind == PartKind.XP and self.xp in (None, part.number):
            self.xp = part.number
        elif part.kind == PartKind.PROFILE and self.profile.keys().isdisjoint(part.stats):
            self.profile |= part.stats
            self.count = self.count or (part.count if part.line == self.line.text else None)
        elif part.kind == PartKind.ADVANCE:
            for stat, by in part.stats.items():
                self.advances[stat] = self.advances.get(stat, 0) + int(by)
        elif part.kind == PartKind.TIMES and self.count is None:
            self.count = part.number
        elif part.kind not in (PartKind.NUMBER, PartKind.PRICE) or not self._take_number(part, before):
            return
        self.mark_used(part)

    def _take_number(self, part: LinePart, before: LinePart | None) -> bool:
        """Whether the number was read. A small one straight after his unit is a count, and most others are prices."""
        follows_unit = before is self.unit_part and self.count is None
        if part.kind == PartKind.PRICE or part.number >= 10:
            if follows_unit and re.match(r"\d+ ?[x×]", part.text):
                self.count = part.number
            # Less than he costs, it may be his XP.
            elif (
                before is self.unit_part and part.kind == PartKind.NUMBER and self.unit and part.number < self.unit.cost
            ):
                return False
            self.is_priced = True
            return before is not None
        # Brethren may be one or several.
        may_be_several = part.in_brackets or bool(self.unit and self.unit.plural == self.unit.name)
        if follows_unit and (self.unit_part.is_plural or (may_be_several and not (self.unit and self.unit.hero))):
            self.count = part.number
        elif before and self.unit_part.is_plural and self.count == before.number == 1 and part.gap in ("", "–"):
            # “Dregs 1-3” are three.
            self.count = part.number
        elif before and before in self.gear[-1:] and part.in_brackets and before.is_plural and part.number == 2:
            before.count = before.count or 2
        else:
            # “Dreg 2” is the second dreg.
            if before is self.unit_part:
                return not part.gap
            return before is not None and before.is_used and before.kind != PartKind.XP
        return True

    def as_written_warrior(self, role: WrittenRole, vocabulary: Vocabulary, notes: list[str]) -> WrittenWarrior:
        return WrittenWarrior(
            name=self.name,
            kind=self.kind,
            role=role,
            count=self.size,
            xp=self.xp,
            profile=self.profile,
            advances=self.advances,
            gear=list(self.gear_of_each(vocabulary, notes)),
            rules=self.rules,
            injuries=self.injuries,
        )

    def gear_of_each(self, vocabulary: Vocabulary, notes: list[str]) -> Iterator[str]:
        """Three spears among three men is one each, but two daggers is two each."""
        size = 1 if self.has_own_lines else max(self.size, 1)
        for part in self.gear:
            count = 1 if part.count is None else part.count
            if count == 2 and part.name in vocabulary.sold_in_pairs:
                count = 1
            is_a_pair = count == 2 and part.name in vocabulary.one_handed
            if count == size == 2:
                count = 2 if is_a_pair and part.line == self.line.text and part.gap != "+" else 1
                notes.append(f"{self}: “2 {part.text}” was taken for {'two' if count == 2 else 'one'} each.")
            elif count == 2 and self.may_be_two and part is self.gear[-1]:
                read = f"one {self.kind} with two of {part.name}"
                notes.append(f"Line {self.line.number} was read as {read}, and not as two men.")
            elif count % size == 0:
                count //= size
            elif count > 1 and not is_a_pair:
                notes.append(f"{self}: “{count} {part.text}” cannot be shared among {size}, and was left out.")
                continue
            elif count == part.count:
                notes.append(f"{self}: “{count} {part.text}” was taken for {'two' if count == 2 else 'one'} each.")
            yield from [part.name] * min(count, MOST_THINGS)
