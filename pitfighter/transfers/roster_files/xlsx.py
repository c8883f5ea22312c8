"""The text of an xlsx workbook's cells.

A small file can unpack to a large one, and can name one part or one string many times over. So only the sheets and
their strings are read, and all that is read is counted. openpyxl's reader loads every part, and cannot be held to that.
"""

import io
import posixpath
import re
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import reduce
from itertools import islice
from xml.parsers import expat

from campaigns.rules.refusal import Refusal
from pitfighter.transfers.roster_files.text_tables import MOST_COLUMNS, TableRow

MOST_SHEETS, MOST_BYTES, MOST_MARKUP, MOST_CHARACTERS = 50, 10_000_000, 500_000, 1_000_000
PARSE_ERRORS = (
    zipfile.BadZipFile,
    zlib.error,
    expat.ExpatError,
    EOFError,
    LookupError,
    OverflowError,
    RuntimeError,
    ValueError,
)
DAMAGED = "That workbook is damaged, or is not xlsx. Save it again as xlsx or CSV."
ADVICE = "Copy the roster into a new workbook, or save it as CSV."


def read_sheets(content: bytes, most_rows: int) -> Iterator[tuple[str, list[TableRow]]]:
    """Each sheet's title, and its rows that are not blank."""
    try:
        book = _Workbook(content)
        for title, part in book.sheets:
            yield title, list(islice(book.rows(part), most_rows))
    except PARSE_ERRORS:
        raise Refusal(DAMAGED) from None


@dataclass(slots=True)
class _Element:
    attributes: dict[str, str]
    # The values and runs of text inside it.
    pieces: list[str] = field(default_factory=list)
    has_formula: bool = False


class _Workbook:
    def __init__(self, content: bytes) -> None:
        self.archive = zipfile.ZipFile(io.BytesIO(content))
        self.bytes = self.markup = self.characters = 0
        book = next(iter(self._linked("", "officeDocument").values()), "xl/workbook.xml")
        listed, parts = self._elements(book, "sheet"), self._linked(book, "worksheet")
        if len(listed) > MOST_SHEETS:
            raise Refusal(f"That workbook has more than {MOST_SHEETS} sheets. {ADVICE}")
        # Hidden sheets go last, being likelier to be an old copy or a price list.
        listed.sort(key=lambda each: each[1].attributes.get("state", "visible") != "visible")
        self.sheets = [
            (sheet.attributes["name"][:60], parts[value])
            for _, sheet in listed
            for name, value in sheet.attributes.items()
            if name.endswith(":id") and value in parts
        ][:MOST_SHEETS]
        strings = self._linked(book, "sharedStrings").values()
        self.strings = ["".join(each.pieces) for part in strings for _, each in self._elements(part, "si")]

    def rows(self, part: str) -> Iterator[TableRow]:
        filled: dict[int, dict[int, str]] = defaultdict(dict)
        uncalculated: dict[int, list[int]] = defaultdict(list)
        row = column = 0
        for tag, element in self._elements(part, "row", "c"):
            place = element.attributes.get("r")
            if tag == "row":
                row, column = int(float(place or row + 1)), 0
                continue
            column = _column_of(place) if place else column + 1
            if column > MOST_COLUMNS:
                continue
            # A result that is empty text is marked as text.
            if element.pieces or (element.has_formula and element.attributes.get("t") != "str"):
                filled[row][column - 1] = self._text(element)
                if not element.pieces:
                    uncalculated[row].append(column - 1)
        width = max(map(max, filled.values()), default=0) + 1
        for row, texts in filled.items():
            if uncalculated[row] or "".join(texts.values()).strip():
                cells = [""] * width
                for column, text in texts.items():
                    cells[column] = text
                yield TableRow(row, cells, in_a_workbook=True, uncalculated=uncalculated[row])

    def _text(self, cell: _Element) -> str:
        text, kind = "".join(cell.pieces), cell.attributes.get("t", "n")
        if text and kind == "s":
            text = self.strings[int(text)]
        elif text and kind == "n":
            # Excel keeps 15 figures, and may write 3 as 2.9999999999999996.
            text = text if text.isdigit() else f"{float(text):.15g}"
        elif text and kind == "b":
            text = str(text == "1")
        self.characters += len(text)
        if self.characters > MOST_CHARACTERS:
            raise Refusal(f"That workbook's cells hold more than {MOST_CHARACTERS:,} characters. {ADVICE}")
        # Excel's escape for the first half of a Windows line break.
        return text.replace("_x000D_", "")

    def _linked(self, part: str, kind: str) -> dict[str, str]:
        """The parts of one kind that this part refers to, by the ids that it uses for them."""
        folder, name = posixpath.split(part[:255])
        return {
            link.attributes["Id"]: posixpath.normpath(posixpath.join("/", folder, link.attributes["Target"]))[1:]
            for _, link in self._elements(posixpath.join(folder, "_rels", f"{name}.rels"), "Relationship")
            if link.attributes["Type"].endswith(f"/{kind}")
        }

    def _elements(self, part: str, *wanted: str) -> list[tuple[str, _Element]]:
        found: list[tuple[str, _Element]] = []
        # Namespaces are not expanded, since that would copy a long one into every tag.
        parser, inside = expat.ParserCreate(), [""]

        def start(name: str, attributes: dict[str, str]) -> None:
            inside.append(tag := name.rpartition(":")[2])
            if tag in wanted:
                found.append((tag, _Element(attributes)))
            elif tag == "f" and found and inside[-2] == "c":
                found[-1][1].has_formula = True

        def text(piece: str) -> None:
            # Text under rPh is a guide to pronunciation.
            if found and inside[-1] in ("v", "t") and inside[-2] in ("c", "is", "si", "r"):
                found[-1][1].pieces.append(piece)

        def refuse(*doctype: object) -> None:
            raise Refusal(DAMAGED)

        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = start, lambda name: inside.pop()
        parser.CharacterDataHandler, parser.StartDoctypeDeclHandler = text, refuse
        parser.Parse(self._unpacked(part), True)
        return found

    def _unpacked(self, part: str) -> bytes:
        # Allow only these two kinds of compression: the others unpack everything, however little is asked for.
        if self.archive.getinfo(part).compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise Refusal(DAMAGED)
        with self.archive.open(part) as packed:
            xml = packed.read(MOST_BYTES + 1)
        self.bytes += len(xml)
        self.markup += xml.count(b"<") + xml.count(b"=")
        if self.bytes > MOST_BYTES:
            raise Refusal(f"That workbook unpacks to more than 10 MB, which no roster does. {ADVICE}")
        if self.markup > MOST_MARKUP:
            raise Refusal(f"That workbook has too many cells, counting empty ones that are formatted. {ADVICE}")
        return xml


def _column_of(cell: str) -> int:
    """1 for A7, and 27 for AA7."""
    if not (found := re.fullmatch("([A-Z]{1,3})[0-9]+", cell.upper())):
        raise Refusal(DAMAGED)
    return reduce(lambda column, letter: 26 * column + ord(letter) - ord("A") + 1, found[1], 0)
