"""Reading a campaign's file a row at a time, since as Python objects the whole of it takes many times its size."""

import codecs
import io
import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import IO, Any

import ijson

from campaigns.rules.json_size import count_values
from campaigns.rules.refusal import Refusal
from pitfighter.transfers import json_files
from pitfighter.transfers.campaign_file.tables import FORMAT, TABLES, VERSION

# Room for 80 MB of photos, which is the most that a campaign holds once they are in Base64, and 50 MB of all else.
LARGEST_FILE, MOST_VALUES = 130_000_000, 8_000_000
TOO_LARGE = f"A campaign file is at most {LARGEST_FILE // 10**6} MB."
# The largest real row is a campaign's own rules, which are one text.
LONGEST_TEXT, MOST_IN_A_ROW, DEEPEST = 5_000_000, 100_000, 20
CHUNK = 100_000
NESTING = {"start_map": 1, "start_array": 1, "end_map": -1, "end_array": -1}
ParserEvent = tuple[str, Any]


@dataclass
class FileOutline:
    """All of the file but its rows."""

    heading: dict[str, Any] = field(default_factory=dict)
    columns: dict[str, Any] = field(default_factory=dict)

    def has_heading_and_columns(self, title: str) -> bool:
        return title in self.columns and self.heading.keys() >= {"format", "version"}


class CampaignFile:
    def __init__(self, content: IO[bytes]) -> None:
        self.content, self.outline, self.fraction_read = content, FileOutline(), 0.0
        self.size = content.seek(0, io.SEEK_END)
        if self.size > LARGEST_FILE:
            raise Refusal(TOO_LARGE)
        if sum(count_values(self._read(start, CHUNK)) for start in range(0, self.size, CHUNK)) > MOST_VALUES:
            raise Refusal(f"That file holds more than {MOST_VALUES:,} values.")

    @property
    def version(self) -> int:
        return json_files.checked_version(self.outline.heading, FORMAT, VERSION)

    def rows(self) -> Iterator[tuple[str, Any]]:
        """Each row, with its table's title. By then `outline` has the version, and that table's columns."""
        for title, row in self._walk(self.outline):
            # An editor may have sorted the keys, and put these after the rows.
            if not self.outline.has_heading_and_columns(title):
                whole = FileOutline()
                for _ in self._walk(whole):
                    pass
                self.outline = whole
                json_files.checked_version(whole.heading, FORMAT, VERSION)
                if title not in whole.columns:
                    raise Refusal(f"{title}: it has no columns.")
            yield title, row

    def _walk(self, outline: FileOutline) -> Iterator[tuple[str, Any]]:
        events = self._events()
        for key in _keys(events, "The file", ("format", "version", "your_seat", "tables"), outline):
            if key != "tables":
                outline.heading[key] = _value(next(events), events, key)
                continue
            for title in _keys(events, key, tuple(TABLES), outline):
                for part in _keys(events, title, ("columns", "rows"), outline):
                    if part == "columns":
                        outline.columns[title] = _value(next(events), events, title)
                    elif next(events)[0] != "start_array":
                        raise Refusal(f"{title}: its rows should be a list.")
                    else:
                        while (first := next(events))[0] != "end_array":
                            yield title, _value(first, events, title)
        # Read once more, so that the parser refuses anything that follows the last bracket.
        next(events, None)

    def _read(self, start: int, length: int) -> bytes:
        """Each reader keeps its own place, since one walk through the file can begin in the middle of another."""
        self.content.seek(start)
        return self.content.read(length)

    def _events(self) -> Iterator[ParserEvent]:
        decoder = codecs.getincrementaldecoder(json.detect_encoding(self._read(0, 4)))()
        events = ijson.sendable_list()
        parser, unfinished, place, line = ijson.basic_parse_coro(events, use_float=True), 0, 0, 1
        try:
            # The parser starts a long text again at each chunk, so the chunks grow with it.
            while chunk := self._read(place, CHUNK + unfinished // 4):
                place, line = place + len(chunk), line + chunk.count(b"\n")
                text = decoder.decode(chunk, final=place == self.size)
                # An empty text, as a byte order mark alone gives, would close the parser.
                parser.send(text.encode() or b" ")
                unfinished = 0 if events else unfinished + len(text)
                if unfinished > LONGEST_TEXT:
                    raise Refusal(f"A text in that file is longer than {LONGEST_TEXT:,} characters.")
                self.fraction_read = place / self.size
                yield from events
                events.clear()
            parser.close()
        except (ijson.JSONError, UnicodeError):
            raise Refusal(f"The file is cut short, or its JSON is broken, at or before line {line:,}.") from None
        yield from events


def _keys(events: Iterator[ParserEvent], where: str, known: tuple[str, ...], outline: FileOutline) -> Iterator[str]:
    """The keys of the object that comes next. The caller reads each one's value."""
    if next(events)[0] != "start_map":
        raise Refusal(f"{where} should be a JSON object.")
    seen = set()
    while (event := next(events))[0] != "end_map":
        if (key := event[1]) in seen or key not in known:
            # Check the format and version first: another kind of file, or a newer one, is the likelier cause.
            json_files.checked_version({"version": VERSION} | outline.heading, FORMAT, VERSION)
            raise Refusal(f"{where} has {key[:40]!r}, which is unknown or given twice.")
        seen.add(key)
        yield key


def _value(event: ParserEvent, events: Iterator[ParserEvent], where: str) -> Any:
    """The JSON value that this event begins."""
    builder, depth = ijson.ObjectBuilder(), 0
    for _ in range(MOST_IN_A_ROW):
        builder.event(*event)
        depth += NESTING.get(event[0], 0)
        if not depth:
            return builder.value
        if depth > DEEPEST:
            raise Refusal(f"{where}: it is nested more than {DEEPEST} deep.")
        event = next(events)
    raise Refusal(f"{where}: one row holds more than {MOST_IN_A_ROW:,} values.")
