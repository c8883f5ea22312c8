"""What the referee shows before the dice are rolled: each score with its reason, and the chances."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction

from campaigns.rules.dice import Roll, Script, replay
from campaigns.rules.fight_events import FightEvent


@dataclass(frozen=True)
class ScoreLine:
    label: str
    value: str
    why: str


@dataclass(frozen=True)
class RefereeRuling:
    """What the referee says before the dice are rolled, and the rolling itself."""

    title: str
    script: Callable[[], Script[list[FightEvent]]]
    sections: Sequence[tuple[str, Sequence[ScoreLine]]] = ()
    # The rules that the referee has not applied.
    notes: Sequence[tuple[str, str]] = ()
    chances: Callable[[], dict[str, Fraction]] = dict

    @property
    def first_roll(self) -> Roll | None:
        first = replay(self.script(), [])
        return first if isinstance(first, Roll) else None


def chance_text(chance: Fraction) -> str:
    """A whole percentage, which is 0 or 100 only for a certainty."""
    percent = round(100 * chance)
    if 0 < chance < 1 and percent in (0, 100):
        return "Over 99%" if percent else "Under 1%"
    return f"{percent}%"
