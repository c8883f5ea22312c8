"""Nurgle's Rot: whether it gains on a warrior before a match, and who catches it."""

from collections.abc import Mapping

from campaigns.rules.career import Effect, EffectKind, Fate, WarriorSheet
from campaigns.rules.dice import D6, PlainChartRow, Script, draw_lots, highest_passing_roll, roll
from campaigns.rules.rulebook import shipped_slug

ROT_PROOF = shipped_slug("tags", "rot-proof")


ROT, SPREADS_ROT = shipped_slug("conditions", "rot"), shipped_slug("tags", "spreads-rot")
CATCHES_ROT = Effect(EffectKind.CONDITION, "Nurgle's Rot", ROT)


def roll_for_rot(sheet: WarriorSheet, healthy: Mapping[str, str]) -> Script[tuple[list[Effect], str | None]]:
    """What the Rot does to him, and the key of the team-mate, from those still `healthy`, who catches it."""
    toughness = sheet.profile["T"]
    holds = highest_passing_roll(toughness)
    worse = "−1 T" if toughness > 1 else "Dead of the Rot"
    chart = [PlainChartRow((1, holds), "It gets no worse"), PlainChartRow((6, 6), f"{worse}, and it spreads")]
    if holds < 5:
        chart.insert(1, PlainChartRow((holds + 1, 5), worse))
    face = yield from roll("rot", f"Does the Rot gain on {sheet.name}?", D6, chart)
    if face <= holds:
        return [], None
    effects = [Effect(EffectKind.STAT, "Nurgle's Rot: −1 T", "T", -1)]
    if toughness <= 1:
        effects.append(Effect(EffectKind.GONE, "Dead of the Rot", Fate.DEAD))
    if face < 6 or not healthy:
        return effects, None
    return effects, list(healthy)[(yield from draw_lots("rot-spreads", "Who catches it?", list(healthy.values())))]
