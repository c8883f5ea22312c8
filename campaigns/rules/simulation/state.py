"""One fight as it stands: who is where, and who is fighting whom. The other modules play the phases on it."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from campaigns.rules.arena import Obstacle
from campaigns.rules.fight_events import FightEvent, Stance
from campaigns.rules.schema import CoreRules, Scenario
from campaigns.rules.simulation.chance import Chance
from campaigns.rules.simulation.fighters.participants import FighterTally, Participant
from campaigns.rules.simulation.fighters.profile_keys import TriggerSnapshot
from campaigns.rules.simulation.fighters.turn_flags import HAD_CRITICAL
from campaigns.rules.simulation.movement.distances import UNREACHABLE
from campaigns.rules.simulation.movement.ground import Ground

if TYPE_CHECKING:
    from campaigns.rules.simulation.magic.spells_in_play import SpellInPlay
    from campaigns.rules.simulation.play.recorder import FightRecorder

# A module's names are quicker to look up than an enum's.
WAITING, STANDING, OUT = Stance.WAITING, Stance.STANDING, Stance.OUT
KNOCKED_DOWN, STUNNED = Stance.KNOCKED_DOWN, Stance.STUNNED


class SimulatedFighter:
    __slots__ = (
        "felled_by", "foes", "is_fleeing", "is_netted", "is_stupid", "most_wounds", "next_situation", "parries_used",
        "participant", "pit", "profile", "side", "situation", "square", "stance", "tests_to_fight_on", "thrown",
        "wounds",
    )  # fmt: skip

    def __init__(self, participant: Participant, side: "SimulatedSide") -> None:
        self.participant, self.side, self.profile, self.wounds = (
            participant,
            side,
            participant.fresh,
            participant.wounds,
        )
        self.stance, self.square, self.most_wounds = WAITING, 0, participant.wounds
        # Those whom he is in combat with.
        self.foes: list[SimulatedFighter] = []
        # The bits of turn_flags.py that are so in this turn, and that will be in his own next one.
        self.situation = self.next_situation = 0
        self.parries_used = self.tests_to_fight_on = 0
        self.is_fleeing = self.is_netted = self.is_stupid = False
        self.pit: Obstacle | None = None
        # The square of each missile that has left his hand, or None if it is used up.
        self.thrown: dict[int, int | None] = {}
        # The tally of whoever is credited with taking him out.
        self.felled_by: FighterTally | None = None

    @property
    def slug(self) -> str:
        return self.participant.slug

    @property
    def name(self) -> str:
        return self.participant.name

    def switch_profile(self, **changes: Any) -> None:
        """Moves him on to the profile whose ProfileKey differs in these fields."""
        self.profile = self.profile.profile_for(self.profile.key._replace(**changes))

    @property
    def trigger_snapshot(self) -> TriggerSnapshot:
        has_had_critical, is_engaged = bool(self.situation & HAD_CRITICAL), bool(self.foes)
        return TriggerSnapshot(
            self.stance, self.wounds, self.most_wounds, has_had_critical, self.tests_to_fight_on, is_engaged
        )


class SimulatedSide:
    __slots__ = (
        "casters", "casualties", "enemies", "fallen", "fighters", "gate", "has_waited", "is_team", "line_up", "name",
        "pace", "rivals", "sharers", "size", "slug", "waiting",
    )  # fmt: skip

    def __init__(self, slug: str, name: str, participants: Sequence[Participant], gate: str) -> None:
        self.slug, self.name, self.gate = slug, name, gate
        # Monsters have no gate.
        self.is_team = bool(gate)
        self.line_up = [SimulatedFighter(participant, self) for participant in participants]
        self.waiting, self.casualties = self.line_up.copy(), 0
        self.size = sum([participant.size for participant in participants])
        # Those who have a rule that their team-mates share.
        self.sharers = [each for each in self.line_up if each.profile.shares_rules]
        self.casters = [each for each in self.line_up if each.profile.spells]
        # Those in the arena, of its own and of all other sides.
        self.fighters: list[SimulatedFighter] = []
        self.enemies: list[SimulatedFighter] = []
        # The teams still in the fight that it makes for before any other.
        self.rivals: list[SimulatedSide] = []
        # Those taken out since its last shooting phase.
        self.fallen: list[SimulatedFighter] = []
        # The farthest that any of it goes in a turn: as far as half of it can charge, until it meets the enemy.
        self.pace = sorted([each.profile.charge for each in self.line_up])[len(participants) // 2] or UNREACHABLE
        # Whether it has put off its first charge.
        self.has_waited = False

    @property
    def has_met_the_enemy(self) -> bool:
        return self.pace == UNREACHABLE

    def share_rules(self) -> None:
        sharers = tuple(
            (each.participant.fresh, OUT if each.stance in (WAITING, OUT) else STANDING) for each in self.sharers
        )
        for each in self.line_up:
            each.switch_profile(sharers=sharers)


class SimulatedFight:
    def __init__(
        self, rules: CoreRules, scenario: Scenario, ground: Ground, sides: list[SimulatedSide], chance: Chance
    ) -> None:
        self.rules, self.scenario, self.ground, self.chance = rules, scenario, ground, chance
        # In the order of their turns.
        self.sides, self.teams_left = sides, [side for side in sides if side.is_team]
        self.is_over = len(self.teams_left) < 2
        self.in_arena: list[SimulatedFighter] = []
        self.occupants: list[SimulatedFighter | None] = [None] * ground.size
        # Those who have used up something that they have back in the next turn.
        self.spenders: list[SimulatedFighter] = []
        # Those who have turned on a team-mate in this turn.
        self.brawlers: list[SimulatedFighter] = []
        self.spells: list[SpellInPlay] = []
        self.recorder: FightRecorder | None = None

    @property
    def winner(self) -> str | None:
        return self.teams_left[0].slug if len(self.teams_left) == 1 else None

    def bring_in_waiting(self, fighter: SimulatedFighter, square: int) -> None:
        fighter.participant.tally.fights += 1
        fighter.side.waiting.remove(fighter)
        self.put_in_arena(fighter, square)

    def put_in_arena(self, fighter: SimulatedFighter, square: int) -> None:
        own = fighter.side
        fighter.stance, fighter.square, self.occupants[square] = STANDING, square, fighter
        self.in_arena.append(fighter)
        for side in self.sides:
            (side.fighters if side is own else side.enemies).append(fighter)

    def move(self, fighter: SimulatedFighter, square: int) -> None:
        self.occupants[fighter.square], self.occupants[square], fighter.square = None, fighter, square

    def disengage(self, fighter: SimulatedFighter) -> None:
        for foe in fighter.foes:
            foe.foes.remove(fighter)
        fighter.foes = []

    def remove_from_arena(self, fighter: SimulatedFighter) -> None:
        own = fighter.side
        self.disengage(fighter)
        self.occupants[fighter.square] = None
        self.in_arena.remove(fighter)
        for side in self.sides:
            (side.fighters if side is own else side.enemies).remove(fighter)
        if own.is_team and not (own.fighters or own.waiting):
            self._drop(own)

    def withdraw(self, side: SimulatedSide) -> None:
        side.waiting = []
        if not side.fighters:
            self._drop(side)
        for fighter in side.fighters.copy():
            self.remove_from_arena(fighter)

    def _drop(self, side: SimulatedSide) -> None:
        self.teams_left.remove(side)
        for rival in side.rivals:
            rival.rivals.remove(side)
        self.is_over = len(self.teams_left) < 2

    def spend(self, fighter: SimulatedFighter, events: Sequence[FightEvent]) -> None:
        """Uses up rules that work only once."""
        fighter.profile = fighter.profile.after_spending(events)
        if fighter.profile.key.spent_this_turn:
            self.spenders.append(fighter)
        if self.recorder:
            self.recorder.spends(fighter, events)
