"""The lines of a typed list without their Markdown, BBCode or HTML, and what is left of how each was laid out."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from campaigns.rules.roster_import.typed_list.vocabulary import COLUMNS, phrase_key
from campaigns.rules.roster_import.written_roster import LONGEST_CELL
from campaigns.rules.user_text import clean_text

STRUCK = re.compile(r"(?i)~~[^~]*~~|[\[<](?:s|strike|del)[\]>][^\[<]*[\[<]/\w+[\]>]")
BBCODE = "b|i|u|h[1-6]|url|size|colou?r|font|list|ul|ol|li|quote|code|spoiler|cent(?:er|re)|left|indent|table|tr|hr"
MARKUP = re.compile(
    rf"(?i)\[img\][^\[]*\[/img\]|\[/?(?:{BBCODE})(?:=[^\[\]]*)?\]|!\[[^\[\]]*\]\([^()]*\)|"
    r"</?(?:[abiup]|br|em|strong|span|div|font|img|h[1-6]|[uo]l|li|hr|table|thead|tbody|tr|details|summary)\b[^<>]*>"
)
BREAK = re.compile(r"(?i)<br ?/?>|</(?:li|p)> *<(?:li|p)>")
LINK = re.compile(r"\[([^\[\]]*)\]\([^()]*[./#][^()]*\)")
CELL_EDGE = re.compile(r"(?i)[\[<]/?t[dh](?: [^<>]*)?[\]>]|\t| {3,}|\.{3,}|…+")
BETWEEN_CELLS = re.compile(r"\|| / ")
# As a chat program copies a message: “[21:04, 03/01/2027] Ann: ”.
SENDER = re.compile(r"^\[[\d/., -]*\d:\d\d[^\]]{0,25}\] [^:]{1,30}: ")
# A form that is copied from a page has each figure on the line below its name.
FIGURE_BELOW = re.compile(r"(?i)(?:xp|exp|experience|gold|treasury|cost|rating|wyrd ?stones?):?\n\d+(?: ?gc)?")
BULLET = re.compile(r"(?:\[\*\]|\*(?= )|[-+•·◦▪●○–—.>](?![>\d])|-(?=\d+x? )|\d{1,2}[.)](?!\d)|[a-z](?:\)|\.(?= ))) *")


class LineLayout(NamedTuple):
    indent: int
    bullet: str
    is_bold: bool
    is_heading: bool

    def is_under(self, other: "LineLayout") -> bool:
        is_lesser = self.bullet not in ("", other.bullet) and not (self.is_bold or self.is_heading)
        return self.indent > other.indent or (self.indent == other.indent and is_lesser)


@dataclass(frozen=True)
class TypedLine:
    number: int
    text: str
    layout: LineLayout
    # It is the first, or follows a blank line or a ruled one.
    starts_block: bool
    # What was crossed out, or is too long to be anything but a story.
    skipped: str


def typed_lines(text: str) -> Iterator[TypedLine]:
    starts_block = True
    columns: list[str] = []
    for number, raw in _numbered(text):
        if not any(map(str.isalnum, raw)):
            starts_block = True
            continue
        if len(raw) > LONGEST_CELL:
            kept, skipped = "", raw
        else:
            kept, skipped = STRUCK.sub("", raw), " ".join(STRUCK.findall(raw))
        layout, plain = _unmarked(kept)
        if headings := _headings(plain):
            columns, starts_block = headings, True
        elif skipped or any(map(str.isalnum, plain)):
            plain = clean_text(_with_numbers_labelled(plain, columns)).strip("| ")
            yield TypedLine(number, plain, layout, starts_block, clean_text(skipped[:LONGEST_CELL]))
            starts_block = False


def _numbered(text: str) -> Iterator[tuple[int, str]]:
    lines = enumerate(pairwise([*text.splitlines(), ""]), 1)
    for number, (raw, below) in lines:
        if FIGURE_BELOW.fullmatch(f"{raw.strip()}\n{below.strip()}"):
            next(lines)
            yield number, f"{raw.rstrip(': ')}: {below.strip()}"
        else:
            yield number, raw


def _unmarked(raw: str) -> tuple[LineLayout, str]:
    raw = SENDER.sub("", re.sub(r"^(> ?)+", "", raw))
    indent = len(raw[: len(raw) - len(raw.lstrip())].expandtabs(4)) // 2
    start = raw.lstrip("| \t")
    is_heading = bool(re.match(r"#+(?!\d)|==|\+\+|\[h\d\]|<h\d", start))
    is_bold = bool(re.match(r"(?i)([-+*] +)?(\*\S|__|\[[bu]\]|<b>|<strong>)", start))
    plain = re.sub(r"(?i)\[/td\] *\[td\]|</t[dh]> *<t[dh]\b[^<>]*>", "|", BREAK.sub("; ", raw.strip()))
    plain = MARKUP.sub("", CELL_EDGE.sub("|", plain))
    plain = html.unescape(LINK.sub(r"\1", plain)).strip().removeprefix("|").lstrip("#= " if is_heading else " ")
    bullet = BULLET.match(plain)
    plain = re.sub(r"(?<=\d) ?\* ?(?=\d)", "x", plain[bullet.end() :].lstrip("| ") if bullet else plain)
    layout = LineLayout(indent, re.sub(r"\w+", "1", bullet[0].strip()) if bullet else "", is_bold, is_heading)
    return layout, re.sub(r"[*`\\]", "", plain).replace("_", " ")


def _headings(plain: str) -> list[str]:
    """What each column holds, if this is the row above a table."""
    keys = [phrase_key(cell) for cell in BETWEEN_CELLS.split(plain, 30)]
    filled = list(filter(None, keys))
    return [COLUMNS.get(key, "") for key in keys] if len(filled) > 1 and COLUMNS.keys() >= {*filled} else []


def _with_numbers_labelled(plain: str, columns: list[str]) -> str:
    """Writes a bare 3 as x3 under Qty, and as xp 3 under XP."""
    cells = BETWEEN_CELLS.split(plain) if columns else [plain]
    for place, (cell, column) in enumerate(zip(cells, columns, strict=False)):
        if len(cells) > 1 and cell.strip().isdecimal():
            cells[place] = {"count": "x{}", "xp": "xp {}"}.get(column, "{}").format(cell.strip())
    return "|".join(cells)
