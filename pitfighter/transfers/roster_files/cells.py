"""Reading a cell of a table, or a value in YAML, as a name, a number or a list. `where` is its place in the file."""

import re
from collections.abc import Iterator

from campaigns.rules.refusal import Refusal
from campaigns.rules.roster_import.written_roster import (
    LONGEST_CELL,
    MOST_THINGS,
)
from campaigns.rules.user_text import NAME_LENGTH, clean_text

NOTHING = ("", "-", "–", "—", "none", "n/a", "na", "nil", "null", "~")
NUMBERS = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "pair of": 2}
COUNT_BEFORE = re.compile(rf"(?i)(\d{{1,3}}|(?:{'|'.join(NUMBERS)})(?= ))\s*(?:[x×]\s*)?(?!hand)([^\W\d_]{{2}}.*)")
COUNT_AFTER = re.compile(r"(?i)(.+?)\s*(?:\((?:[x×]\s*)?(\d{1,3})\)|(?:\sx|×)\s*(\d{1,3}))")


def parse_name(text: str, where: str) -> str:
    if len(name := clean_text(text)) > NAME_LENGTH:
        raise Refusal(f"{where}: “{name[:20]}…” is longer than {NAME_LENGTH} characters.")
    return name


def parse_number(text: str, where: str, what: str, most: int, least: int = 0) -> int | None:
    """Reads a whole number, which a spreadsheet may write as 5,0 or 5.00. Only for gold is 1,000 a thousand."""
    text = clean_text(text)
    if text.casefold() in NOTHING:
        return None
    digits = re.sub(r"(?i)^['x×]|\s*(xp|gc|x|×|gold|crowns)$", "", text).replace("−", "-").strip()
    if what == "gold":
        digits = re.sub(r"(?<=\d)[ ,.'’](?=\d{3}(?!\d))", "", digits)
    whole = re.fullmatch(r"([+-]?\d{1,18})([.,]0*)?", digits)
    if not whole or not least <= int(whole[1]) <= most:
        raise Refusal(f"{where}: the {what} should be a whole number from {least:,} to {most:,}, not “{text[:20]}”.")
    return int(whole[1])


def parse_characteristic(text: str, where: str, stat: str) -> int | str | None:
    """Reads one characteristic. Of 4(5) it takes the 4, since the 5 is with a weapon or a skill."""
    text = re.sub(r"\s*(\(.*\)|\*+|\+\s*\d?|[\"”″])$", "", clean_text(text[:LONGEST_CELL]))
    if re.fullmatch(r"(?i)\d?D\d", text):
        return text.upper()
    return parse_number(text, where, stat, 99)


def parse_list(text: str, where: str) -> list[str]:
    """Splits a list at commas or the like outside brackets. “2x Sword” is two swords."""
    if len(text) > LONGEST_CELL:
        raise Refusal(f"{where}: that list is longer than {LONGEST_CELL:,} characters.")
    things: list[str] = []
    for part in map(clean_text, _parts(text)):
        if part.casefold() in NOTHING:
            continue
        count, name = split_quantity(parse_name(part, where))
        things += [name] * (1 if count is None else count)
        if len(things) > MOST_THINGS:
            raise Refusal(f"{where}: that list holds more than {MOST_THINGS} things.")
    return things


def split_quantity(text: str) -> tuple[int | None, str]:
    """The count and name in “2x Sword”, “3 Pursuers”, “Two axes”, “Net x2” or “Net (2)”. “Two-handed” is no count."""
    if before := COUNT_BEFORE.fullmatch(text):
        return NUMBERS.get(before[1].casefold()) or int(before[1]), before[2]
    if after := COUNT_AFTER.fullmatch(text):
        return int(after[2] or after[3]), after[1]
    return None, text


def _parts(text: str) -> Iterator[str]:
    depth, start = 0, 0
    for place, letter in enumerate(text):
        depth = max(0, depth + (letter in "([") - (letter in ")]"))
        if letter in ",;|\n" and not depth:
            yield text[start:place]
            start = place + 1
    yield text[start:]
