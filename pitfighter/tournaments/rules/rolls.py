"""Asking for dice and choices. A Size up d4 can be put on a d20 or damage roll before it takes effect."""

from collections.abc import Callable, Generator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from campaigns.rules.dice import Choice, Dice, Option, Roll
from campaigns.rules.words import listed, signed
from pitfighter.tournaments.rules.bout_state import BoutFighter, BoutState

T = TypeVar("T")
# Questions go out by side, both at once where neither should wait, and the faces or choices come back the same way.
QuestionsBySide = Mapping[int, Roll | Choice]
BoutScript = Generator[QuestionsBySide, Mapping[int, Any] | None, T]
KEEP = "keep"


@dataclass(frozen=True)
class BonusRollQuestion(Roll):
    """The question that a BonusRoll asks. Only such a roll has a bonus, which the GM can change."""

    what: str = ""
    is_damage: bool = False


@dataclass
class BonusRoll:
    """A d20 or damage roll, with the bonus that is added to it."""

    fighter: BoutFighter
    # The name of the roll's question, and what the story calls the roll.
    name: str
    what: str
    bonus: int
    # Whether the roll has advantage, and whether disadvantage. The GM can change either until it is rolled.
    advantages: Callable[[], tuple[bool, bool]] = lambda: (False, False)
    # The dice of a damage roll. None for a d20.
    damage: Dice | None = None
    faces: Sequence[int] = ()
    natural: int = 0

    @property
    def advantage_text(self) -> str:
        advantage, disadvantage = self.advantages()
        if advantage == disadvantage:
            return ""
        return "advantage" if advantage else "disadvantage"

    @property
    def question(self) -> BonusRollQuestion:
        prompt = f"{self.title} ({signed(self.bonus + self.fighter.next_roll)})"
        dice = self.damage or Dice(2 if self.advantage_text else 1, 20)
        return BonusRollQuestion(self.name, prompt, dice, what=self.what, is_damage=bool(self.damage))

    def record_faces(self, faces: Sequence[int]) -> None:
        self.faces = faces
        self.bonus += self.fighter.next_roll
        self.fighter.next_roll = 0
        if self.damage:
            self.natural = sum(faces)
        else:
            self.natural = min(faces) if self.advantage_text == "disadvantage" else max(faces)

    @property
    def total(self) -> int:
        return self.natural + self.bonus

    @property
    def title(self) -> str:
        return f"{self.what}, with {self.advantage_text}" if self.advantage_text else self.what


def ask_all(questions: Callable[[], QuestionsBySide]) -> BoutScript[Mapping[int, Any]]:
    """Asks until there are replies. None in their place means that the GM has changed something, so it asks afresh."""
    while asked := questions():
        if (replies := (yield asked)) is not None:
            return replies
    return {}


def ask(side: int, question: Roll | Choice) -> BoutScript[Any]:
    return (yield from ask_all(lambda: {side: question}))[side]


def ask_choice(side: int, name: str, prompt: str, options: Sequence[Option]) -> BoutScript[str]:
    choice: str = options[0].value if len(options) == 1 else (yield from ask(side, Choice(name, prompt, options)))
    return choice


def ask_die(fighter: BoutFighter, name: str, prompt: str, sides: int) -> BoutScript[int]:
    faces: list[int] = yield from ask(fighter.side, Roll(name, prompt, Dice(sides=sides)))
    return faces[0]


def roll_together(state: BoutState, *bonus_rolls: BonusRoll) -> BoutScript[None]:
    faces = yield from ask_all(lambda: {each.fighter.side: each.question for each in bonus_rolls})
    for each in bonus_rolls:
        fighter = each.fighter
        each.record_faces(faces[fighter.side])
        sum_ = f" {'−' if each.bonus < 0 else '+'} {abs(each.bonus)} = {each.total}"
        state.say_about(fighter, f"{fighter}, {each.title}: {listed(map(str, each.faces))}", sum_, each.faces)
    first, second = state.fighters
    used = yield from _offer_d4(state, first, bonus_rolls)
    # Whoever kept theirs may answer the other's.
    if (yield from _offer_d4(state, second, bonus_rolls)) and not used:
        yield from _offer_d4(state, first, bonus_rolls)


def _offer_d4(state: BoutState, holder: BoutFighter, bonus_rolls: Sequence[BonusRoll]) -> BoutScript[bool]:
    if not holder.d4s:
        return False
    uses = {
        f"{value}:{each.fighter.side}": (each, sign, f"{verb} it {way} {each.fighter}'s {each.what}")
        for each in bonus_rolls
        for value, verb, way, sign in (("add", "Add", "to", 1), ("subtract", "Subtract", "from", -1))
    }
    options = [Option(KEEP, "Keep it for later"), *(Option(value, label) for value, (_, _, label) in uses.items())]
    choice = yield from ask_choice(holder.side, "use-d4", "Use the d4 from sizing up?", options)
    if choice != KEEP:
        chosen, sign, _ = uses[choice]
        by = sign * (yield from ask_die(holder, "d4", "Size up", state.constants.size_up_die))
        holder.d4s, chosen.bonus = max(0, holder.d4s - 1), chosen.bonus + by
        words = f"{holder} uses the d4: {signed(by)} on {chosen.fighter}'s {chosen.what}"
        state.say_about(chosen.fighter, words, f", which makes {chosen.total}", [abs(by)])
    return choice != KEEP
