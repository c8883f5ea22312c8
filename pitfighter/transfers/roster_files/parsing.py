"""Telling what kind a roster file or pasted text is, and parsing it."""

import re
from collections.abc import Mapping

from campaigns.rules.json_size import count_values
from campaigns.rules.refusal import Refusal
from campaigns.rules.roster_import import matching, team_file
from campaigns.rules.roster_import.imported_roster import ImportedRoster
from campaigns.rules.roster_import.team_file import TeamFile
from campaigns.rules.roster_import.typed_list.reader import TypedList, read_typed_list
from campaigns.rules.roster_import.written_roster import RosterText, WrittenRoster
from campaigns.rules.rulebook import Rulebook
from pitfighter.transfers import json_files
from pitfighter.transfers.roster_files import spreadsheets, toolheim, unreadable_files

LARGEST_FILE, MOST_LINES, MOST_VALUES = 2_000_000, 100_000, 30_000
TOO_LARGE = "A roster file is at most 2 MB."
ParsedRoster = TeamFile | WrittenRoster | TypedList


def parse_file(content: bytes) -> ParsedRoster:
    if len(content) > LARGEST_FILE:
        raise Refusal(TOO_LARGE)
    unreadable_files.refuse_unsupported_file(content)
    if content.startswith(b"PK\x03\x04"):
        return spreadsheets.parse_workbook(content)
    # Imported here, so that a server does not hold the library in memory until somebody sends a roster.
    import chardet  # noqa: PLC0415

    # The ISO, Mac and DOS code pages are left out, since a short Windows file is too often taken for one of them.
    encoding = chardet.detect(
        content, encoding_era=chardet.EncodingEra.MODERN_WEB, max_bytes=LARGEST_FILE, no_match_encoding=None
    )["encoding"]
    if encoding is None:
        raise Refusal(unreadable_files.UNKNOWN)
    try:
        text = content.decode(encoding)
    except UnicodeDecodeError:
        raise Refusal("That file is cut short or damaged. Save it again, or paste its text.") from None
    parsed = parse_text(text)
    if isinstance(parsed, RosterText) and not encoding.casefold().startswith(("ascii", "utf")):
        parsed.guessed_encoding = encoding
    return parsed


def parse_text(text: str) -> ParsedRoster:
    if len(text) > LARGEST_FILE:
        raise Refusal(TOO_LARGE)
    if not text.strip():
        raise Refusal("That file is empty.")
    # Text copied from a chat or a web page may have a code fence round it, and spaces that do not break.
    text = re.sub(r"(?m)^```\w* *(?=\r?$)", "", text.removeprefix("\ufeff").replace("\xa0", " "))
    unreadable_files.refuse_unsupported_text(text)
    # With a line added above it, one of this app's files is broken JSON, and still no typed list.
    if text.lstrip().startswith("{") or re.search(r'"format": ?"pitfighter-', text):
        # Refuse a file with too many values, since checking keeps a report of every fault, at over 1 kB each.
        if count_values(text) > MOST_VALUES:
            raise Refusal(f"That file holds more than {MOST_VALUES:,} values, which no team does.")
        data = json_files.load_checked(text.encode(), team_file.FORMAT, team_file.VERSION)
        return json_files.validated(TeamFile, data)
    if max(text.count("\n"), text.count("\r")) > MOST_LINES:
        raise Refusal(f"That file has more than {MOST_LINES:,} lines, which no roster does.")
    if toolheim.is_toolheim(text):
        return toolheim.parse_toolheim(text)
    return spreadsheets.parse_table_or_list(text)


def match_to_rules(rules: Rulebook, parsed: ParsedRoster, answers: Mapping[str, str] | None = None) -> ImportedRoster:
    if isinstance(parsed, TypedList):
        parsed = read_typed_list(rules, parsed, answers or {})
    reading = (
        team_file.read_team_file(rules, parsed)
        if isinstance(parsed, TeamFile)
        else matching.match_roster(rules, parsed, answers)
    )
    reading.finish()
    return reading
