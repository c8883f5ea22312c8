"""Modifiers to a score: adding them up, and saying where each comes from."""

from collections.abc import Iterable
from dataclasses import dataclass

from campaigns.rules.words import signed

# An amount, and the name of its source.
ScoreModifier = tuple[int, str]
BY_HAND = "added by you"


def total_of_modifiers(pairs: Iterable[ScoreModifier]) -> int:
    return sum(amount for amount, _ in pairs)


def modifiers_text(start: str, pairs: Iterable[ScoreModifier], *more: str) -> str:
    changes = [f"{signed(amount)} {source}" for amount, source in pairs if amount]
    return ", ".join(filter(None, [start, *changes, *more]))


@dataclass(frozen=True)
class ManualModifiers:
    """Modifiers entered by hand, for rules that the referee does not apply. A positive one favours the attacker."""

    attacks: int = 0
    to_hit: int = 0
    strength: int = 0
    to_wound: int = 0
    pierce: int = 0
    injury: int = 0
    initiative: int = 0


NO_MODIFIERS = ManualModifiers()
