"""Reading a roster file that a command was given."""

from collections.abc import Callable
from pathlib import Path

from django.core.management import CommandError

from campaigns.rules.roster_import.imported_roster import ImportedRoster
from campaigns.rules.roster_import.written_roster import RosterText
from campaigns.rules.rulebook import shipped_rules
from pitfighter.transfers.roster_files import parsing


def read_roster_file(file: Path, warn: Callable[[str], object]) -> ImportedRoster:
    try:
        with file.open("rb") as opened:
            parsed = parsing.parse_file(opened.read(parsing.LARGEST_FILE + 1))
    except OSError as error:
        raise CommandError(f"{file} cannot be opened: {error.strerror}.") from None
    roster = parsing.match_to_rules(shipped_rules(), parsed)
    if isinstance(parsed, RosterText) and parsed.encoding_warning:
        warn(parsed.encoding_warning)
    return roster
