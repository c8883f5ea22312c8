"""One word, phrase or figure of a typed line, and simple questions about a row of them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from campaigns.rules.roster_import.typed_list.plain_lines import TypedLine
from campaigns.rules.roster_import.typed_list.vocabulary import Meaning, PartKind
from campaigns.rules.schema import Unit

# Any greater number is not a count of warriors, or not one warrior's price.
LARGEST_COUNT, DEAREST_WARRIOR = 20, 300
ITEM_OR_RULE = (PartKind.ITEM, PartKind.RULE, PartKind.INJURY)
UNKNOWN_WORDS = (PartKind.TEXT, PartKind.QUOTED)


@dataclass(slots=True, eq=False)
class LinePart:
    kind: PartKind
    line: str
    start: int
    end: int
    # The punctuation before it, or “with”. It is blank within a phrase, and a bar at the start of the line.
    gap: str
    in_brackets: bool
    number: int = 0
    # How many, if the line says.
    count: int | None = None
    meaning: Meaning | None = None
    # Of a profile or an advance.
    stats: dict[str, int | str] = field(default_factory=dict)
    is_used: bool = False

    @property
    def text(self) -> str:
        return self.line[self.start : self.end]

    @property
    def name(self) -> str:
        return (self.meaning and self.meaning.name) or self.text

    @property
    def units(self) -> tuple[Unit, ...]:
        return self.meaning.units if self.meaning else ()

    @property
    def is_plural(self) -> bool:
        return bool(re.search(r"(?i)([^s]s|men|z)($| of | superior)", self.text))

    @property
    def follows_separator(self) -> bool:
        return self.follows_any_of(",;+&/.")

    def follows_any_of(self, marks: str) -> bool:
        return any(mark in self.gap for mark in marks)


Parts = Sequence[LinePart]
Lines = Sequence[tuple[TypedLine, Parts]]


def is_surely_a_unit(part: LinePart) -> bool:
    return bool(part.units and part.meaning and not part.meaning.other_meaning)


def typed_text(parts: Parts) -> str:
    """The text from the first part to the last, as it was typed."""
    return parts[0].line[parts[0].start : parts[-1].end]


def label_of(parts: Parts) -> str:
    return parts[0].name if parts and parts[0].kind == PartKind.LABEL else ""


def has_warrior_price(parts: Parts) -> bool:
    """Whether it holds what could be a warrior's price. “Wins: 12” does not, and nor does “500 gc”."""
    numbers = [part for part in parts if part.kind == PartKind.NUMBER and (part.in_brackets or ":" not in part.gap)]
    bare = any(10 <= part.number < DEAREST_WARRIOR for part in numbers)
    return bare or any(part.kind == PartKind.PRICE and part.number < DEAREST_WARRIOR for part in parts)


def has_gear_xp_or_profile(parts: Parts) -> bool:
    return any(part.kind in (PartKind.ITEM, PartKind.XP, PartKind.PROFILE) for part in parts)


def opens_list_of_rules(parts: Parts) -> bool:
    """As in “Sapper (Tunnel Rat, Tinker)”, where neither is his name or his unit."""
    is_a_list = len(parts) > 1 and parts[0].gap.endswith("(") and parts[1].gap == "," and parts[1].in_brackets
    return is_a_list and all(part.kind in (PartKind.TEXT, PartKind.RULE) or _is_also_a_rule(part) for part in parts[:2])


def _is_also_a_rule(part: LinePart) -> bool:
    return bool(part.meaning and part.meaning.other_meaning and not part.units)
