"""A finished bout as it is stored, so that no later change to the rules reaches it."""

from typing import Annotated, Self

from pydantic import Field

from campaigns.rules.schema.base import RuleData
from pitfighter.tournaments.rules.bout_state import BoutFighter, BoutState, StoryLine
from pitfighter.tournaments.rules.characters import CharacterStats, HitDie


class FighterAtEnd(RuleData):
    # With its AC and its maximum HP written in.
    build: CharacterStats
    hp: Annotated[int, Field(ge=0)]
    spent: tuple[HitDie, ...]


class BoutRecord(RuleData):
    round: int
    fighters: tuple[FighterAtEnd, FighterAtEnd]
    # The round, the words, the GM's if they differ, and the dice.
    lines: list[tuple[int, str, str, list[int]]]

    @classmethod
    def from_state(cls, state: BoutState) -> Self:
        def final_state(fighter: BoutFighter) -> FighterAtEnd:
            build = fighter.build.model_copy(update={"ac": fighter.build.armour_class, "max_hp": fighter.build.full_hp})
            return FighterAtEnd(build=build, hp=fighter.hp, spent=tuple(fighter.spent))

        first, second = map(final_state, state.fighters)
        lines = [
            (line.round, line.public, "" if line.for_the_gm == line.public else line.for_the_gm, list(line.faces))
            for line in state.lines
        ]
        return cls(round=state.round, fighters=(first, second), lines=lines)

    @property
    def story_lines(self) -> list[StoryLine]:
        return [StoryLine(round, public, secret or public, faces) for round, public, secret, faces in self.lines]
