"""Rows of cells, from delimited text or Markdown."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from markdown_it import MarkdownIt

from campaigns.rules.refusal import Refusal
from campaigns.rules.roster_import.written_roster import MOST_CHARACTERS, TOO_LONG

MOST_COLUMNS, MOST_CELLS, MOST_LINKS = 200, 20_000, 2000


@dataclass(frozen=True)
class TableRow:
    number: int
    cells: Sequence[str]
    in_a_workbook: bool = False
    # The columns that hold a formula with no saved result, which must not be taken for a blank.
    uncalculated: Sequence[int] = ()

    @cached_property
    def filled_cells(self) -> list[str]:
        """The cells that hold text. A ruled line, such as the one under a Markdown table's headings, has none."""
        cells = [cell for cell in self.cells if cell.strip()]
        return cells if any(cell.strip(" -–—=+:|_*`~") for cell in cells) else []

    def cell(self, column: int) -> str:
        """Its text, which is blank past the end of a short row."""
        return self.cells[column].strip() if column < len(self.cells) else ""

    def require_formula_results(self, columns: Iterable[int]) -> None:
        if places := [self.address(column) for column in columns if column in self.uncalculated]:
            raise Refusal(f"{places[0]}: its formula was saved with no result. Open it in a spreadsheet, and save it.")

    def address(self, column: int | None = None) -> str:
        if column is None:
            return f"{'Row' if self.in_a_workbook else 'Line'} {self.number}"
        letter = _column_letters(column)
        return f"Cell {letter}{self.number}" if self.in_a_workbook else f"Line {self.number}, column {letter}"


def _column_letters(column: int) -> str:
    """A for column 0, and AA for column 26."""
    before, letter = divmod(column, 26)
    return (_column_letters(before - 1) if before else "") + chr(ord("A") + letter)


def filled_rows_within_limits(rows: Iterable[TableRow]) -> Iterator[TableRow]:
    """The rows that are not blank. They are counted lazily, so rows that the caller never reads do not count."""
    cells = characters = 0
    for row in rows:
        texts = list(filter(str.strip, row.cells))
        cells, characters = cells + len(texts) + len(row.uncalculated), characters + sum(map(len, texts))
        if cells > MOST_CELLS:
            raise Refusal(f"That table fills more than {MOST_CELLS:,} cells, which no roster does.")
        if characters > MOST_CHARACTERS:
            raise Refusal(TOO_LONG)
        if row.filled_cells or row.uncalculated:
            yield row


def delimited_rows(text: str, separator: str, *, strict: bool) -> Iterator[TableRow]:
    """The rows of delimited text. Unless `strict`, an unclosed quote would quietly swallow the rows below it."""
    text = _requoted(text, separator)
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=strict)
    line = 1
    try:
        for cells in reader:
            if "".join(cells).strip():
                yield TableRow(line, cells)
            line = reader.line_num + 1
    except csv.Error:
        if strict:
            raise Refusal(
                f"Line {line}: a quotation mark is out of place or never closed, or a cell is huge."
            ) from None


def _requoted(text: str, separator: str) -> str:
    """Mends quotes, since the strict reader stops at anything after a closing one, as in `"Lucky" Pete`."""
    inside = rf"[^{separator}\r\n]"
    quoted, typed = rf'("(?:[^"]|"")*+") *(?!{inside})', rf'("[^"{separator}\r\n]*"{inside}+)'
    return re.sub(
        rf"(?<!{inside}) *+(?:{quoted}|{typed})", lambda cell: cell[1] or '"' + cell[2].replace('"', '""') + '"', text
    )


def is_markdown(text: str) -> bool:
    """Whether the table has a left edge, or a rule under its headings."""
    lines = [line.strip() for line in text.splitlines() if "|" in line]
    is_ruled = any("--" in line and not line.strip("|:-> ") for line in lines)
    return is_ruled or {line[0] for line in lines} == {"|"}


def markdown_rows(text: str) -> Iterator[TableRow]:
    """Reads a Markdown table by line. A Markdown parser drops cells with no heading, and needs a rule under them."""
    if len(text) > MOST_CHARACTERS:
        raise Refusal(TOO_LONG)
    if text.count("[") > MOST_LINKS:
        raise Refusal(f"A Markdown roster has at most {MOST_LINKS:,} links or square brackets.")
    markdown = MarkdownIt()
    for number, line in enumerate(io.StringIO(text, newline=None), 1):
        # The marks of a heading, a list or a quotation, and the table's left edge.
        line = re.sub(r"^\s*(>\s*)?((#+|[-*+])\s+(?![\s|]))?\|?", "", line)
        yield TableRow(number, [cell.strip() and _plain_text(markdown, cell) for cell in re.split(r"(?<!\\)\|", line)])


def _plain_text(markdown: MarkdownIt, cell: str) -> str:
    tokens = markdown.parseInline(cell.strip())[0].children or ()
    return "".join("\n" if re.fullmatch(r"(?i)<br\s*/?>", each.content) else each.content for each in tokens)
