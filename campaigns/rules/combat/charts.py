"""The charts of a fight, for the reference. Each is drawn from what the referee rolls against."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import groupby

from campaigns.rules.combat.data import COMBAT
from campaigns.rules.combat.melee import score_to_hit
from campaigns.rules.combat.rolls import NEVER, score_text
from campaigns.rules.combat.throwing import score_to_throw
from campaigns.rules.combat.wounding import score_to_wound
from campaigns.rules.dice import D6
from campaigns.rules.rulebook import Rulebook

FIGURES = range(1, 11)
# What is rolled or looked up, and what it gives.
Rows = list[tuple[str, str]]


@dataclass(frozen=True)
class Grid:
    down: str
    across: str
    # The score that is needed, or None where none will do.
    scores: dict[int, dict[int, int | None]]


def combat_charts(rules: Rulebook) -> dict[str, Grid | Rows]:
    armour = [(slug, rule) for slug, rule in COMBAT.combat_rules.items() if rule.save and slug in rules.goods]
    return {
        "to_hit": _grid("attacker's WS", "defender's WS", score_to_hit),
        "to_wound": _grid("Strength", "Toughness", score_to_wound),
        "to_throw": [(f"BS {skill}", score_text(score_to_throw(skill))) for skill in range(1, 6)],
        "criticals": _by_face(lambda face: next(row.name for row in COMBAT.criticals if face <= row.up_to)),
        "saves": [(score_text(rule.save), rules.goods[slug].name) for slug, rule in armour],
        "injury": _by_face(_injury),
        "ranges": _ranges(rules),
    }


def _grid(down: str, across: str, score: Callable[[int, int], int]) -> Grid:
    def needed(row: int, column: int) -> int | None:
        return None if score(row, column) == NEVER else score(row, column)

    return Grid(down, across, {row: {column: needed(row, column) for column in FIGURES} for row in FIGURES})


def _by_face(meaning: Callable[[int], str]) -> Rows:
    runs = [(list(faces), words) for words, faces in groupby(D6.faces, meaning)]
    return [(f"{faces[0]}-{faces[-1]}" if faces[1:] else str(faces[0]), words) for faces, words in runs]


def _injury(face: int) -> str:
    return "Out of action" if face >= COMBAT.out_on else "Stunned" if face >= COMBAT.stunned_on else "Knocked down"


def _ranges(rules: Rulebook) -> Rows:
    rows = []
    for slug, item in rules.goods.items():
        weapon = COMBAT.weapons.get(slug)
        if item.thrown:
            rows.append((f"{rules.thrown_ranges[item.thrown]}″", item.name))
        elif weapon and weapon.range:
            rows.append((f"{weapon.range}″", item.name))
        elif weapon and weapon.range_by_strength:
            rows.append((f"{weapon.range_by_strength}×S″", item.name))
    return rows
