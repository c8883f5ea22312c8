"""A roster in its file's own words, whatever kind of file that was."""

from typing import Literal

from pydantic import BaseModel

from campaigns.rules.refusal import Refusal

MOST_WARRIORS, MOST_THINGS, MOST_XP, LONGEST_CELL = 200, 60, 9999, 2000
MOST_CHARACTERS, MOST_LISTED, MOST_UNREAD = 100_000, 1500, 1000
TOO_MANY_WARRIORS = f"A team file holds at most {MOST_WARRIORS} warriors."
TOO_LONG = f"A roster's text is at most {MOST_CHARACTERS:,} characters."


WrittenRole = Literal["", "hero", "henchmen", "hired"]


class WrittenWarrior(BaseModel):
    """A hero, a hired sword or a henchman group."""

    # Blank if the file gives none.
    name: str
    kind: str
    role: WrittenRole = ""
    count: int = 1
    xp: int | None = None
    # A figure, or dice such as 2D6.
    profile: dict[str, int | str] = {}
    # Such as +1 WS. They count only where the profile lacks that figure.
    advances: dict[str, int] = {}
    weapons: list[str] = []
    gear: list[str] = []
    rules: list[str] = []
    injuries: list[str] = []
    skill_lists: list[str] = []
    large: bool = False
    slow: bool = False
    # Its row holds nothing but a type, which a footnote under the table would look like too.
    may_be_a_remark: bool = False

    def __str__(self) -> str:
        return self.name or self.kind

    @property
    def listed_names(self) -> list[str]:
        return [*self.weapons, *self.gear, *self.rules, *self.injuries]


class RosterText(BaseModel):
    # Of a file that was not Unicode. A few accented letters are little to go on.
    guessed_encoding: str = ""

    @property
    def encoding_warning(self) -> str:
        if not self.guessed_encoding:
            return ""
        return (
            f"The file is not UTF-8, and was read as {self.guessed_encoding}. "
            "If a name has the wrong letters, save it again as UTF-8, or paste its text."
        )


class WrittenRoster(RosterText):
    name: str = ""
    # Whatever stood above a table, which may do for a name.
    title: str = ""
    warband: str = ""
    gold: int | None = None
    shards: int = 0
    rating: int | None = None
    stash: list[str] = []
    entries: list[WrittenWarrior] = []
    # What the file holds that has no place on a roster.
    notes: list[str] = []
    # Of a typed list: the number and words of each line that was not all used, and the warband that it was read as.
    unused: list[tuple[int, str]] = []
    warband_slug: str = ""

    def add(self, entry: WrittenWarrior) -> None:
        if entry.count:
            self.entries.append(entry)
        else:
            self.notes.append(f"{entry} has nobody in it, and was left out.")
        self.require_within_limits()

    def require_within_limits(self) -> None:
        if sum(each.count for each in self.entries) > MOST_WARRIORS:
            raise Refusal(TOO_MANY_WARRIORS)
        if len(self.stash) + sum(each.count * len(each.listed_names) for each in self.entries) > MOST_LISTED:
            raise Refusal(f"That file lists more than {MOST_LISTED:,} items, skills and injuries in all.")
        if len(self.notes) > MOST_UNREAD:
            raise Refusal(f"That file holds more than {MOST_UNREAD:,} things that have no place on a roster.")
