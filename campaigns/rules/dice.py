"""Dice procedures.

A procedure is a generator, a Script, that yields the rolls and choices it needs and returns what came of them.
Nothing is kept between requests but the answers: `resume` feeds them back in to find the next question.

Each question has a name, which is stored with its answer. So a prompt can be reworded, but a name never changes, and
two questions in one script share a name only if a die rolled for either would do for the other.
"""

from collections.abc import Callable, Generator, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Protocol, TypeVar

from campaigns.rules.refusal import Refusal
from campaigns.rules.words import counted


class ChartRow(Protocol):
    @property
    def rolls(self) -> tuple[int, int]: ...
    @property
    def name(self) -> str: ...


@dataclass(frozen=True)
class PlainChartRow:
    rolls: tuple[int, int]
    name: str


# Rolls one die with the given number of sides.
DieRoller = Callable[[int], int]

T = TypeVar("T")
R = TypeVar("R", bound=ChartRow)


def row_for(chart: Sequence[R], total: int) -> R:
    return next(row for row in chart if row.rolls[0] <= total <= row.rolls[1])


def roll_range_text(row: ChartRow) -> str:
    low, high = row.rolls
    return str(low) if low == high else f"{low}–{high}"


@dataclass(frozen=True)
class Dice:
    count: int = 1
    sides: int = 6
    tens_and_units: bool = False
    # So many of the highest do not count.
    dropped: int = 0

    def __str__(self) -> str:
        if self.tens_and_units:
            return "D66"
        return f"{self.count if self.count > 1 else ''}D{self.sides}"

    @property
    def faces(self) -> range:
        return range(1, self.sides + 1)

    @property
    def labels(self) -> list[str]:
        if self.tens_and_units:
            return ["The tens die", "The units die"]
        return [f"Die {place} of {self.count}" for place in range(1, self.count + 1)]

    @property
    def totals(self) -> list[int]:
        if self.tens_and_units:
            return [10 * tens + units for tens in self.faces for units in self.faces]
        kept = self.count - self.dropped
        return list(range(kept, kept * self.sides + 1))

    def throw(self, roll_die: DieRoller) -> list[int]:
        return [roll_die(self.sides) for _ in range(self.count)]

    def total(self, faces: Sequence[int]) -> int:
        if len(faces) != self.count:
            order = " Tap them in order, from the top." if len(faces) < self.count else ""
            raise Refusal(f"This roll is {self}: enter {counted(self.count, 'die', 'dice')}, not {len(faces)}.{order}")
        for face in faces:
            if face not in self.faces:
                raise Refusal(f"A D{self.sides} shows 1 to {self.sides}, so it cannot have rolled {face}.")
        return 10 * faces[0] + faces[1] if self.tens_and_units else sum(sorted(faces)[: self.count - self.dropped])


D6 = Dice()
TWO_D6 = Dice(2)
D66 = Dice(2, tens_and_units=True)


@dataclass(frozen=True)
class Roll:
    name: str
    prompt: str
    dice: Dice
    chart: Sequence[ChartRow] = ()
    # It is a re-roll or may get one, so nothing else can give it another.
    has_reroll: bool = False

    @property
    def chart_lines(self) -> list[tuple[str, str]]:
        return [(roll_range_text(row), row.name) for row in self.chart]

    def chart_line_index(self, total: int) -> int | None:
        return self.chart.index(row_for(self.chart, total)) if self.chart else None


@dataclass(frozen=True)
class Option:
    value: str
    label: str
    note: str = ""
    heading: str = ""


@dataclass(frozen=True)
class Choice:
    name: str
    prompt: str
    options: Sequence[Option]
    # Answered by an opponent or an organiser, not by the team's owner.
    for_witness: bool = False
    # Too many options for a button each.
    compact: bool = False

    def option(self, value: str) -> Option:
        for option in self.options:
            if option.value == value:
                return option
        raise Refusal("That is not one of the choices on offer.")


@dataclass(frozen=True)
class NumberQuestion:
    name: str
    prompt: str
    most: int

    def value(self, typed: str) -> int:
        if not (typed.isascii() and typed.isdigit() and len(typed) < 10 and 1 <= int(typed) <= self.most):
            raise Refusal(f"Enter a whole number from 1 to {self.most:,}.")
        return int(typed)


@dataclass(frozen=True)
class Finished(Generic[T]):
    outcome: T


Question = Roll | Choice | NumberQuestion
Reply = Sequence[int] | str
Script = Generator[Question, Any, T]


def roll(name: str, prompt: str, dice: Dice = D6, chart: Sequence[ChartRow] = ()) -> Script[int]:
    total: int = yield Roll(name, prompt, dice, chart)
    return total


def roll_on_chart(name: str, prompt: str, dice: Dice, chart: Sequence[R]) -> Script[R]:
    return row_for(chart, (yield from roll(name, prompt, dice, chart)))


def roll_at_most(name: str, prompt: str, most: int, low: str, high: str) -> Script[bool]:
    """Whether a D6 shows `most` or less. `low` and `high` say what each half of its chart means."""
    chart = [PlainChartRow((1, most), low), PlainChartRow((most + 1, 6), high)]
    return (yield from roll(name, prompt, D6, chart)) <= most


def roll_to_reach(name: str, prompt: str, score: int, short: str, reached: str, dice: Dice = TWO_D6) -> Script[bool]:
    """Whether the dice total `score` or more. `short` and `reached` say what each part of the chart means."""
    low, high = dice.totals[0], dice.totals[-1]
    rows = [PlainChartRow((low, min(score - 1, high)), short), PlainChartRow((max(score, low), high), reached)]
    return (yield from roll(name, prompt, dice, [row for row in rows if row.rolls[0] <= row.rolls[1]])) >= score


def roll_d3(name: str, prompt: str, meaning: Callable[[int], str]) -> Script[int]:
    """Halves a D6. `meaning` words each of the three results for its chart."""
    chart = [PlainChartRow((2 * d3 - 1, 2 * d3), meaning(d3)) for d3 in (1, 2, 3)]
    return ((yield from roll(name, prompt, D6, chart)) + 1) // 2


def choose(name: str, prompt: str, options: Sequence[Option], *, compact: bool = False) -> Script[str]:
    """Asks for one of the options and returns its value. A lone option is taken without asking."""
    if len(options) == 1:
        return options[0].value
    value: str = yield Choice(name, prompt, options, compact=compact)
    return value


def ask_yes_or_no(name: str, question: str) -> Script[bool]:
    return (yield from choose(name, question, [Option("yes", "Yes"), Option("no", "No")])) == "yes"


def ask_to_vouch(claim: str) -> Script[bool]:
    """Asks an opponent or an organiser whether the claim is true."""
    verdicts = [Option("yes", "That is what happened"), Option("no", "That is not what happened")]
    verdict: str = yield Choice("vouch", claim, verdicts, for_witness=True)
    return verdict == "yes"


def ask_for_number(name: str, prompt: str, most: int) -> Script[int]:
    value: int = yield NumberQuestion(name, prompt, most)
    return value


def draw_lots(name: str, prompt: str, lots: Sequence[str]) -> Script[int]:
    """The index in `lots` of one drawn at random, by a die with a side for each."""
    if len(set(lots)) == 1:
        return 0
    chart = [PlainChartRow((face, face), lot) for face, lot in enumerate(lots, 1)]
    return (yield from roll(name, prompt, Dice(sides=len(lots)), chart)) - 1


def reply_value(question: Question, reply: Reply) -> int | str:
    if isinstance(question, Roll):
        if isinstance(reply, str):
            raise Refusal(f"This calls for a roll of {question.dice}, not a choice.")
        return question.dice.total(reply)
    if not isinstance(reply, str):
        raise Refusal("This calls for a choice, not a roll.")
    return question.value(reply) if isinstance(question, NumberQuestion) else question.option(reply).value


def reply_fits(question: Question, name: str, reply: Reply) -> bool:
    """Whether a stored reply was given to this question, and is still a valid answer.

    A change to the rules or a roster can make a reply invalid. Both games then set that reply aside, with every
    later one, and ask the question afresh.
    """
    try:
        reply_value(question, reply)
    except Refusal:
        return False
    return name == question.name


def resume(script: Script[T], stored: Sequence[tuple[str, Reply]]) -> tuple[Question | Finished[T], int]:
    """Runs the script on (question name, reply) pairs. Returns the next question or the result, and how many fit."""
    used = 0
    try:
        question = next(script)
        while used < len(stored) and reply_fits(question, *stored[used]):
            used += 1
            question = script.send(reply_value(question, stored[used - 1][1]))
    except StopIteration as stop:
        return Finished(stop.value), used
    return question, used


def replay(script: Script[T], replies: Iterable[Reply]) -> Question | Finished[T]:
    """Runs the script on replies that were never stored, and so are known to be in the order of its questions."""
    try:
        question = next(script)
        for reply in replies:
            question = script.send(reply_value(question, reply))
    except StopIteration as stop:
        return Finished(stop.value)
    return question


def script_returning(outcome: T) -> Script[T]:
    """A script that has nothing to ask."""
    yield from ()
    return outcome


def highest_passing_roll(figure: int) -> int:
    """The most that a D6 can show and pass a test on this figure. A 6 always fails."""
    return min(figure, 5)
