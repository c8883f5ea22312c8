"""Turns an arena into the figures that its SVG template draws."""

from collections.abc import Sequence
from typing import Any

from campaigns.models import Entrant
from campaigns.rules.arena import GATES, STARTING_DEPTH, Arena

MARGIN = 2
# How far to turn the north gate's drawing to make each of the others.
TURNS = dict(zip(GATES, (0, 90, 180, 270), strict=True))
INWARDS = dict(zip(GATES, ((0, 1), (-1, 0), (0, -1), (1, 0)), strict=True))


def plan_of(arena: Arena, entrants: Sequence[Entrant]) -> dict[str, Any]:
    return {
        "arena": arena,
        "view_box": f"{-MARGIN} {-MARGIN} {arena.length + 2 * MARGIN} {arena.width + 2 * MARGIN}",
        "outline": " ".join(f"{x:.2f},{y:.2f}" for x, y in arena.outline),
        "gates": [_gate(arena, gate, [each for each in entrants if each.gate == gate]) for gate in GATES],
    }


def _gate(arena: Arena, gate: str, entrants: Sequence[Entrant]) -> dict[str, Any]:
    (x, y), (dx, dy) = arena.gate_at(gate), INWARDS[gate]
    reach = arena.gate_width + 2 * STARTING_DEPTH
    share = reach / max(len(entrants), 1)
    teams = []
    for place, entrant in enumerate(entrants):
        left = place * share - reach / 2
        along, inward = left + share / 2, STARTING_DEPTH + 1.8
        teams.append(
            {
                "team": entrant.team,
                "left": left,
                "x": round(x + dx * inward + dy * along, 2),
                "y": round(y + dy * inward - dx * along, 2),
            }
        )
    return {
        "name": gate,
        "transform": f"translate({x} {y}) rotate({TURNS[gate]})",
        "left": -arena.gate_width / 2,
        "share": share,
        "depth": STARTING_DEPTH,
        "teams": teams,
    }
