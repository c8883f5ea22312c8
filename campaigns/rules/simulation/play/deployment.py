"""Putting fighters into the arena: by their gates, in the middle, or one at a time through the revolving doors."""

from collections.abc import Iterator, Sequence
from functools import cache

from campaigns.rules.arena import Square
from campaigns.rules.dice import Script
from campaigns.rules.fight_events import EventKind, FightEvent
from campaigns.rules.fight_sides import FighterState, FightSide
from campaigns.rules.scenarios import roll_revolving_doors
from campaigns.rules.schema import Scenario
from campaigns.rules.simulation.chance import shuffled
from campaigns.rules.simulation.movement.distances import UNREACHABLE
from campaigns.rules.simulation.movement.rivals import assign_rivals
from campaigns.rules.simulation.state import WAITING, SimulatedFight, SimulatedSide
from campaigns.rules.simulation.tables.dice_tables import DiceTable


def deploy(fight: SimulatedFight) -> None:
    """The order in which they come in is the order in which they move, and settles ties, so it is random."""
    squares = {side: free_squares(fight, fight.ground.middle) for side in fight.sides if not side.is_team}
    if not fight.scenario.enter_on:
        squares |= _squares_by_the_gates(fight)
    for fighter in shuffled(fight.chance, [each for side in squares for each in side.line_up]):
        if (square := next(squares[fighter.side], None)) is not None:
            fight.bring_in_waiting(fighter, square)
    for side in fight.sides:
        if not side.is_team or fight.scenario.enter_on:
            side.pace = UNREACHABLE
        if side.sharers:
            side.share_rules()
    if not fight.scenario.enter_on and all(side.is_team for side in fight.sides):
        assign_rivals(fight)


def _squares_by_the_gates(fight: SimulatedFight) -> dict[SimulatedSide, Iterator[int]]:
    """Teams that share a gate each take a run of its squares."""
    squares = {}
    for gate in fight.ground.arena.gates:
        sharing = shuffled(fight.chance, [side for side in fight.sides if side.gate == gate.name])
        for place, side in enumerate(sharing):
            count = len(gate.starting_squares) // len(sharing)
            run = gate.starting_squares[place * count : (place + 1) * count]
            squares[side] = free_squares(fight, _numbers(fight, run))
    return squares


def roll_for_doors(fight: SimulatedFight, side: SimulatedSide) -> None:
    """In any other scenario, only those for whom there was no room are waiting."""
    entrance = _doors(fight.scenario.enter_on or 1, len(side.waiting)).draw(fight.chance)
    fighter, gate = None, ""
    if entrance:
        gate = entrance.thing
        starts = next(each.starting_squares for each in fight.ground.arena.gates if each.name == gate)
        if (square := next(free_squares(fight, _numbers(fight, starts)), None)) is not None:
            fighter = side.waiting[int(entrance.who)]
            fight.bring_in_waiting(fighter, square)
    if fighter in side.sharers:
        side.share_rules()
    if fight.recorder:
        fight.recorder.opens_doors(side, fighter, gate)


@cache
def _doors(enter_on: int, waiting: int) -> DiceTable[FightEvent | None]:
    """The event of somebody entering, whose slug is his place among those who wait."""
    side = FightSide("", "", [FighterState(str(place), "", "", 1, 0, stance=WAITING) for place in range(waiting)])

    def script() -> Script[FightEvent | None]:
        events = yield from roll_revolving_doors(Scenario.model_construct(enter_on=enter_on), side)
        return next((each for each in events if each.kind == EventKind.ENTERS), None)

    return DiceTable(script)


def _numbers(fight: SimulatedFight, squares: Sequence[Square]) -> tuple[int, ...]:
    return tuple(map(fight.ground.square_number, squares))


def free_squares(fight: SimulatedFight, starts: tuple[int, ...]) -> Iterator[int]:
    """These squares in a random order, and then the nearest others."""
    for ring in fight.ground.squares_around(starts):
        for square in shuffled(fight.chance, ring):
            if fight.occupants[square] is None:
                yield square
