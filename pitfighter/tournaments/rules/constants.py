"""The fixed numbers of the 5th edition game, from constants.toml."""

from pathlib import Path
from typing import Literal

from campaigns.rules.schema.base import Count, Gold, Positive, RuleData
from campaigns.rules.toml_files import read_toml
from campaigns.rules.words import figure

Ability = Literal["str", "dex", "con", "int", "wis", "cha"]


class CharacterClass(RuleData):
    hit_die: int
    guard: Ability | None = None


class PinnedConstants(RuleData):
    """The constants that a tournament keeps a copy of when it opens."""

    stake: Gold
    crowd_dc: Count
    opponent_dc: Count
    temporary_hp_die: Positive
    size_up_die: Positive


class TournamentConstants(PinnedConstants):
    fewest_entrants: int
    most_entrants: int
    longest_npc_bout: int
    hit_dice: tuple[int, ...]
    classes: dict[str, CharacterClass]
    rulings: dict[str, tuple[str, ...]]

    @property
    def pinned(self) -> PinnedConstants:
        return PinnedConstants(**{name: getattr(self, name) for name in PinnedConstants.model_fields})


FOLDER = Path(__file__).parent
CONSTANTS = TournamentConstants.model_validate(read_toml(FOLDER / "constants.toml"))


def format_gp(amount: int) -> str:
    return f"{figure(amount)} GP"
