"""What the preview says of a typed list: what was guessed, and what was not used."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from campaigns.rules.roster_import.spelling import name_key
from campaigns.rules.roster_import.typed_list.line_parts import ITEM_OR_RULE, LinePart, Lines, Parts, typed_text
from campaigns.rules.roster_import.typed_list.typed_warrior import TypedWarrior
from campaigns.rules.roster_import.typed_list.vocabulary import PartKind
from campaigns.rules.user_text import NAME_LENGTH
from campaigns.rules.words import listed

LONGEST_QUOTE = 200


def guessed_name_notes(lines: Lines) -> Iterator[str]:
    for part in (part for _, parts in lines for part in parts if part.is_used and part.meaning):
        names = [name for unit in part.units for name in (unit.name, unit.plural)] or [part.name]
        if part.kind in (*ITEM_OR_RULE, PartKind.UNIT) and name_key(part.text) not in map(name_key, names):
            yield f"“{part.text}” was taken for {names[0]}."


def doubtful_gear_notes(lines: Lines, warriors: Sequence[TypedWarrior]) -> Iterator[str]:
    """Gear goes to the last warrior who was named, but in a sentence it may be somebody else's."""
    owners = {part: warrior for warrior in warriors for part in warrior.gear if part.kind == PartKind.ITEM}
    units = {warrior.unit_part for warrior in warriors}
    for line, parts in lines:
        if not (gear := [part for part in parts if part in owners]):
            continue
        unit_count = len(units.intersection(parts))
        if unit_count > 1:
            yield f"Line {line.number} names several warriors. Each was given only the gear that comes next after him."
        elif not unit_count and re.match(r"(?i)(all|both)\b", line.text):
            yield f"Line {line.number}: {_names(gear)} went only to {owners[gear[0]]}, just above it."
        for words, following in _after_unread_words(parts, units):
            if gear := [part for part in following if part in owners]:
                doubt = f"“{words.text[:NAME_LENGTH]}” was not understood"
                yield f"Line {line.number}: {_names(gear)} went to {owners[gear[0]]}, but {doubt}. Check that."


def _names(gear: Parts) -> str:
    return listed(dict.fromkeys(part.name for part in gear))


def _after_unread_words(parts: Parts, units: set[LinePart]) -> Iterator[tuple[LinePart, Parts]]:
    """In each clause, the first words that were not read and what follows them: “the others”, and then “bows”."""
    starts = [place for place, part in enumerate(parts) if not place or part in units or part.follows_any_of(";|")]
    for start, end in pairwise([*starts, len(parts)]):
        for place, part in enumerate(parts[start:end], start):
            if part.kind in (PartKind.TEXT, PartKind.UNIT) and not (part.is_used or part.in_brackets):
                yield part, parts[place + 1 : end]
                break


def unused_text(lines: Lines) -> Iterator[tuple[int, str]]:
    for line, parts in lines:
        runs = [list(run) for is_used, run in groupby(parts, key=lambda part: part.is_used) if not is_used]
        texts = [typed_text(run) for run in runs]
        if parts and not any(part.is_used for part in parts):
            texts = [line.text]
        if text := " … ".join(filter(None, [*texts, line.skipped])):
            yield line.number, f"{text[:LONGEST_QUOTE]}…" if len(text) > LONGEST_QUOTE else text
