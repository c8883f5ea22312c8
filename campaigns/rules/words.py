"""The small pieces of English that the game's sentences share."""

import re
from collections.abc import Iterable, Mapping

from campaigns.rules.slugs import OWN_SUFFIX


def tag_name(tag: str) -> str:
    return tag.removesuffix(OWN_SUFFIX).replace("-", " ").title().replace(" Of ", " of ").replace(" The ", " the ")


def a_or_an(name: str) -> str:
    return f"{'an' if re.match('(?i)[aeiou]', name) else 'a'} {name}"


def lower_first(text: str) -> str:
    return text[0].lower() + text[1:]


def profile_text(profile: Mapping[str, int]) -> str:
    return " ".join(f"{stat}{value}" for stat, value in profile.items())


def listed(names: Iterable[str], last: str = "and") -> str:
    *most, final = list(names) or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number} {one if number == 1 else many or one + 's'}"


def with_count(name: str, count: int) -> str:
    return f"{name} ×{count}" if count > 1 else name


def signed(number: int) -> str:
    return f"{number:+,}".replace("-", "−")


def figure(number: int) -> str:
    return f"{number:,}".replace("-", "−")


def gc(amount: int) -> str:
    return f"{figure(amount)} gc"


def faces_up_to_text(most: int) -> str:
    """Such as "1, 2 or 3"."""
    return listed(map(str, range(1, most + 1)), "or")
