"""A bout's state: its two fighters, its round and its commentary."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import Field

from campaigns.rules.schema.base import RuleData
from pitfighter.tournaments.rules.characters import CharacterStats, HitDie
from pitfighter.tournaments.rules.constants import PinnedConstants

# The two fighters are sides 0 and 1. Some questions are for neither.
GM = 2
Side = Literal[0, 1]
KNOCKED_OUT = "is knocked out"


class BoutEntry(RuleData):
    """A fighter as he steps into the ring."""

    name: str
    build: CharacterStats
    hp: Annotated[int, Field(ge=1)]
    spent: tuple[HitDie, ...] = ()
    is_npc: bool = False
    drunk: bool = False
    # An NPC's hit dice as they were rolled for this bout: the size and the face of each.
    fatigue: tuple[tuple[HitDie, int], ...] = ()


@dataclass
class BoutFighter:
    side: int
    name: str
    build: CharacterStats
    hp: int
    spent: list[int]
    is_npc: bool
    drunk: bool
    temporary_hp: int = 0
    prone: bool = False
    grappled: bool = False
    # What circling has done to his next strike.
    advantage: bool = False
    disadvantage: bool = False
    d4s: int = 0
    # Set by the GM: a bonus to his next roll, and a second strike every turn.
    next_roll: int = 0
    always_twice: bool = False

    def __str__(self) -> str:
        return self.name

    @property
    def unspent_hit_dice(self) -> list[int]:
        return self.build.unspent_hit_dice(self.spent)

    @property
    def is_below_half_hp(self) -> bool:
        return 2 * self.hp < self.build.full_hp

    @property
    def condition_labels(self) -> list[str]:
        states = {
            "Drunk": self.drunk,
            "Prone": self.prone,
            "Grappled": self.grappled,
            "Advantage on the next strike": self.advantage,
            "Disadvantage on the next strike": self.disadvantage,
            f"Holds {self.d4s if self.d4s > 1 else 'a'} d4": self.d4s,
            "Strikes twice": self.always_twice,
        }
        return [state for state, holds in states.items() if holds]


@dataclass(frozen=True)
class StoryLine:
    round: int
    public: str
    # The same, with an NPC's secret numbers in it.
    for_the_gm: str
    faces: Sequence[int] = ()


@dataclass
class BoutState:
    number: int
    fighters: Sequence[BoutFighter]
    constants: PinnedConstants
    round: int = 0
    is_lull: bool = True
    # Until a round is under way, a second strike or a blow from the GM still belongs to the one before.
    under_way: bool = True
    damage_dealt: bool = False
    lines: list[StoryLine] = field(default_factory=list)
    winner: BoutFighter | None = None
    # How the other lost, to follow his name.
    ending: str = ""

    @classmethod
    def at_start(cls, number: int, entries: Sequence[BoutEntry], constants: PinnedConstants) -> "BoutState":
        fighters = [
            BoutFighter(side, each.name, each.build, each.hp, list(each.spent), each.is_npc, each.drunk)
            for side, each in enumerate(entries)
        ]
        state = cls(number, fighters, constants)
        for fighter, entry in zip(fighters, entries, strict=True):
            if entry.fatigue:
                tired = [sides for sides, face in entry.fatigue if face < number]
                fighter.spent += tired
                faces = ", ".join(str(face) for _, face in entry.fatigue)
                spent = len(tired) or "None"
                state.say(f"{fighter} rolls hit dice, to see what the evening has cost: {faces}. {spent} spent.")
        return state

    def foe_of(self, fighter: BoutFighter) -> BoutFighter:
        return self.fighters[1 - fighter.side]

    def lull_check_dc(self, fighter: BoutFighter, action: str) -> int:
        if action == "crowd":
            return self.constants.crowd_dc - self.number
        return self.constants.opponent_dc + len(self.foe_of(fighter).build.hit_dice)

    def say(self, public: str, for_the_gm: str = "", faces: Sequence[int] = ()) -> None:
        self.lines.append(StoryLine(self.round, public, for_the_gm or public, faces))

    def say_about(self, fighter: BoutFighter, words: str, numbers: str, faces: Sequence[int] = ()) -> None:
        """An NPC's `numbers` are for the GM alone."""
        self.say(f"{words}{'' if fighter.is_npc else numbers}.", f"{words}{numbers}.", faces)

    def deal_damage(self, fighter: BoutFighter, damage: int) -> None:
        absorbed = min(fighter.temporary_hp, damage)
        fighter.temporary_hp -= absorbed
        fighter.hp = max(0, fighter.hp - damage + absorbed)
        if damage and self.under_way:
            self.damage_dealt = True
        elif damage:
            self.is_lull = False

    def declare_loser(self, loser: BoutFighter, ending: str) -> None:
        self.winner, self.ending = self.foe_of(loser), ending
        # While a knockout is reopened, even the fighter who is down can win.
        self.winner.hp = max(1, self.winner.hp)
        self.say(f"{loser} {ending}. {self.winner} wins.")
