"""A stored fight as its templates draw it: at one moment, and with the cues from which a script plays the rest."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Any

from django.utils import timezone

from campaigns.models import AppFight, Entrant
from campaigns.rules.arena import Arena
from campaigns.rules.fight_events import Stance
from campaigns.rules.fight_sides import MONSTERS
from campaigns.rules.replay.cues import animation_cues
from campaigns.rules.replay.moments import ReplayMoment, moments_of
from campaigns.rules.replay.tokens import ReplaySide, monster_emblem, sides_of
from pitfighter.matches.arena_plan import arena_plan_context

# In squares: the room round the fighters in a still plan, and the least that it shows each way.
MARGIN, SMALLEST_VIEW = 2, 11
# Of the commentary, on a TV before its script takes over.
LATEST_LINES = 6


class Replay:
    """Each method returns a template's context, which holds no row, so that a page with no login can have it."""

    def __init__(self, fight: AppFight, entrants: Iterable[Entrant]) -> None:
        self.fight, self.arena = fight, fight.arena
        self.sides = sides_of(fight.record, {each.slug: each.team.colour for each in entrants})
        self.moments = list(moments_of(fight.record))

    def opening_context(self, *, is_live: bool) -> dict[str, Any]:
        return self.turn_context(0) | {"script": self._script(self._elapsed(timezone.now()) if is_live else None)}

    def turn_context(self, page: int) -> dict[str, Any]:
        """The plan as one turn leaves it. Turns are counted over all sides from 1, and 0 is the opening."""
        last = self.moments[-1].page
        page = min(page, last)
        shown = [each for each in self.moments if each.page == page]
        paging = {"earlier": page - 1 if page else None, "later": page + 1 if page < last else None}
        return self._still(shown[-1], shown) | paging | {"is_over": page == last}

    def live_context(self, now: datetime) -> dict[str, Any]:
        """The showing as it stands, with its latest line first."""
        elapsed = self._elapsed(now)
        so_far = [each for each in self.moments if each.starts <= elapsed]
        return self._still(so_far[-1], so_far[::-1][:LATEST_LINES]) | {"script": self._script(elapsed)}

    def _elapsed(self, now: datetime) -> float:
        assert self.fight.began_at
        return max(0, (now - self.fight.began_at).total_seconds())

    def _script(self, elapsed: float | None) -> dict[str, Any]:
        size = [self.arena.length, self.arena.width]
        return {"size": size, "elapsed": elapsed, "cues": list(animation_cues(self.moments, self.sides))}

    def _still(self, moment: ReplayMoment, told: Sequence[ReplayMoment]) -> dict[str, Any]:
        """The plan at this moment, with the commentary and the tracks of those that are `told`."""
        paths = [path for each in told for path in each.paths.values()]
        return {
            "tokens": _tokens(self.sides, moment),
            "stains": [each.square for each in moment.tokens.values() if each.square and each.stance == Stance.OUT],
            "plan": arena_plan_context(self.arena, ()),
            "view_box": _view_box(self.arena, moment),
            "turn": moment.turn,
            "sides": [_side(side, moment) for side in self.sides],
            "weapons": list(moment.weapons.values()),
            "tracks": "".join("M" + "L".join(f"{x} {y}" for x, y in path) for path in paths),
            "lines": [{"kind": each.kind, "words": each.words} for each in told],
        }


def _side(side: ReplaySide, moment: ReplayMoment) -> dict[str, Any]:
    standing = sum(moment.tokens[each["slug"]].stance == Stance.STANDING for each in side.fighters)
    return {"look": side, "standing": standing, "has_the_turn": side.slug == moment.side}


def _tokens(sides: Sequence[ReplaySide], moment: ReplayMoment) -> list[dict[str, Any]]:
    """Monsters and leaders come last, since their spikes and crowns overlap their neighbours."""
    tokens: list[dict[str, Any]] = []
    for number, side in enumerate(sides):
        for fighter, initials in zip(side.fighters, side.initials, strict=True):
            emblem = monster_emblem(fighter["monster"]) if side.slug == MONSTERS else ""
            drawn = {"look": side, "side": number, "place": len(tokens), "initials": initials, "emblem": emblem}
            tokens.append(drawn | {"fighter": fighter} | moment.tokens[fighter["slug"]]._asdict())
    return sorted(tokens, key=lambda each: (each["fighter"].get("leader", False), bool(each["emblem"])))


def _view_box(arena: Arena, moment: ReplayMoment) -> str:
    squares = [each.square for each in moment.tokens.values() if each.square and each.is_in_arena]
    if not (squares and moment.page):
        squares = [[0, 0], [arena.length - 1, arena.width - 1]]
    spans = [(min(axis), max(axis) + 1) for axis in zip(*squares, strict=True)]
    sizes = [max(SMALLEST_VIEW, high - low + 2 * MARGIN) for low, high in spans]
    corner = [(low + high - size) / 2 for (low, high), size in zip(spans, sizes, strict=True)]
    return " ".join(map(str, [*corner, *sizes]))
