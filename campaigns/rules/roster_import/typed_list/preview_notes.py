"""What the preview says of a typed list: what was guessed, and what was not used."""

from collections.abc import Iterator
from itertools import groupby

from campaigns.rules.roster_import.spelling import name_key
from campaigns.rules.roster_import.typed_list.line_parts import ITEM_OR_RULE, Lines, span
from campaigns.rules.roster_import.typed_list.vocabulary import PartKind

LONGEST_QUOTE = 200


def guessed_names(lines: Lines) -> Iterator[str]:
    for part in (part for _, parts in lines for part in parts if part.is_used and part.meaning):
        names = [name for unit in part.units for name in (unit.name, unit.plural)] or [part.name]
        if part.kind in (*ITEM_OR_RULE, PartKind.UNIT) and name_key(part.text) not in map(name_key, names):
            yield f"“{part.text}” was taken for {names[0]}."


def unused_text(lines: Lines) -> Iterator[tuple[int, str]]:
    for line, parts in lines:
        runs = [list(run) for is_used, run in groupby(parts, key=lambda part: part.is_used) if not is_used]
        texts = [span(run) for run in runs]
        if parts and not any(part.is_used for part in parts):
            texts = [line.text]
        if text := " … ".join(filter(None, [*texts, line.skipped])):
            yield line.number, f"{text[:LONGEST_QUOTE]}…" if len(text) > LONGEST_QUOTE else text
