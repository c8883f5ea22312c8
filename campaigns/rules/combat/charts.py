"""The charts of a fight, for the reference. Each is drawn from what the referee rolls against."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import groupby

from campaigns.rules.combat.hits.wounding import score_to_wound
from campaigns.rules.combat.melee.attack import score_to_hit
from campaigns.rules.combat.rolls import NEVER, score_text
from campaigns.rules.combat.throwing import score_to_throw
from campaigns.rules.dice import D6
from campaigns.rules.rulebook import Rulebook
from campaigns.rules.schema import CombatFigures

FIGURES = range(1, 11)
# What is rolled or looked up, and what it gives.
Rows = list[tuple[str, str]]


@dataclass(frozen=True)
class ScoreGrid:
    down: str
    across: str
    # The score that is needed, or None where none will do.
    scores: dict[int, dict[int, int | None]]


def combat_charts(rules: Rulebook) -> dict[str, ScoreGrid | Rows]:
    suits = (item for item in rules.goods.values() if item.category == "armour")
    armour = [(item, rule) for item in suits for rule in item.combat or () if "armour" in rule.save]
    return {
        "to_hit": _grid("attacker's WS", "defender's WS", score_to_hit),
        "to_wound": _grid("Strength", "Toughness", score_to_wound),
        "to_throw": [(f"BS {skill}", score_text(score_to_throw(skill))) for skill in range(1, 6)],
        "criticals": _by_face(lambda face: rules.combat.critical(face).name),
        "saves": [(score_text(rule.save["armour"]), item.name) for item, rule in armour],
        "injury": _by_face(lambda face: _injury(rules.combat, face)),
        "ranges": _ranges(rules),
    }


def _grid(down: str, across: str, score: Callable[[int, int], int]) -> ScoreGrid:
    def needed(row: int, column: int) -> int | None:
        return None if score(row, column) == NEVER else score(row, column)

    return ScoreGrid(down, across, {row: {column: needed(row, column) for column in FIGURES} for row in FIGURES})


def _by_face(meaning: Callable[[int], str]) -> Rows:
    runs = [(list(faces), words) for words, faces in groupby(D6.faces, meaning)]
    return [(f"{faces[0]}-{faces[-1]}" if faces[1:] else str(faces[0]), words) for faces, words in runs]


def _injury(figures: CombatFigures, face: int) -> str:
    return "Out of action" if face >= figures.out_on else "Stunned" if face >= figures.stunned_on else "Knocked down"


def _ranges(rules: Rulebook) -> Rows:
    rows = []
    for item in rules.goods.values():
        weapon = None if item.not_in_pit else item.weapon
        if item.thrown:
            rows.append((f"{rules.thrown_ranges[item.thrown]}″", item.name))
        elif weapon and weapon.range:
            rows.append((f"{weapon.range}″", item.name))
        elif weapon and weapon.range_by_strength:
            rows.append((f"{weapon.range_by_strength}×S″", item.name))
    return rows
