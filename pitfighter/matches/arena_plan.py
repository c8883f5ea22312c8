"""Turns an arena into the coordinates that its SVG template draws."""

from collections.abc import Sequence
from statistics import fmean
from typing import Any

from campaigns.models import Entrant, Team
from campaigns.rules.arena import COLUMNS, OBSTACLES, WALL, Arena, Gate
from campaigns.rules.rulebook import shipped_rules

MARGIN = 2.8
# Past this many squares a side, only every other coordinate is written, and larger.
CROWDED = 36


def arena_plan_context(arena: Arena, entrants: Sequence[Entrant]) -> dict[str, Any]:
    step = 2 if max(arena.length, arena.width) > CROWDED else 1
    kinds = {obstacle.kind for obstacle in arena.obstacles}
    return {
        "arena": arena,
        "view_box": f"{-MARGIN} {-MARGIN} {arena.length + MARGIN + 1.4} {arena.width + MARGIN + 1.4}",
        "outline": " ".join(f"{x:.2f},{y:.2f}" for x, y in arena.outline),
        "columns": list(enumerate(COLUMNS[: arena.length]))[::step],
        "rows": range(0, arena.width, step),
        "lettering": 0.7 * step,
        "gates": [_gate(gate, [each for each in entrants if each.gate == gate.name]) for gate in arena.gates],
        "legend": [(kind, name, _fall_in_brief(kind)) for kind, name in OBSTACLES.items() if kind in kinds],
    }


def _fall_in_brief(kind: str) -> str:
    fall = shipped_rules().combat.falls[kind]
    number, hits = (f"D{fall.hits_die}", "hits") if fall.hits_die > 1 else ("One", "hit")
    if fall.strength_per_inch:
        parts = [f"{number} {hits}", f"S equal to {fall.why}" if fall.strength_per_inch == 1 else f"S {fall.why}"]
    else:
        parts = [f"{number} S{fall.strength} {hits}"]
    if fall.most_strength:
        parts.append(f"{fall.most_strength} at most")
    if fall.ignores_armour:
        parts.append("with no save")
    start = "A fall is " if kind == WALL else ""
    sixes = " Each wounds outright on a 6." if any("sixes-wound" in rule.has for rule in fall.combat or ()) else ""
    return f"{start}{', '.join(parts)}.{sixes}"


def _gate(gate: Gate, entrants: Sequence[Entrant]) -> dict[str, Any]:
    """What the plan draws for a gate. An unused one still shows its starting squares, where nothing may be built."""
    teams: Sequence[Team | None] = [entrant.team for entrant in entrants]
    squares, teams, starts = gate.starting_squares, teams or [None], []
    for place, team in enumerate(teams):
        share = squares[place * len(squares) // len(teams) : (place + 1) * len(squares) // len(teams)]
        x, y = (fmean(axis) + 0.5 for axis in zip(*share, strict=True))
        outline = "".join(f"M{a} {b}h1v1h-1z" for a, b in share)
        starts.append({"team": team, "path": outline, "middle": f"{x:.2f} {y:.2f}"})
    return {"name": gate.name, "passage": gate.passage, "starts": starts}
