"""Rolling a die against a target score, and the exact chances of a dice script."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping
from dataclasses import replace
from enum import Enum, auto
from fractions import Fraction
from functools import cache
from itertools import groupby, product
from typing import TypeVar

from campaigns.rules.dice import Dice, Finished, PlainChartRow, Roll, Script, replay

T = TypeVar("T", bound=Hashable)
R = TypeVar("R")
ALWAYS, NEVER = 1, 7


class Reroll(Enum):
    """Which roll is made again. The second one stands."""

    NOTHING = auto()
    FAILURE = auto()
    SUCCESS = auto()


def score_text(needed: int) -> str:
    return "No" if needed >= NEVER else "Always" if needed <= ALWAYS else "6" if needed == 6 else f"{needed}+"


def roll_number_suffix(number: int, count: int) -> str:
    """The end of a prompt, such as " (2 of 3)". A lone roll has none."""
    return f" ({number} of {count})" if count > 1 else ""


def parse_dice(written: str) -> tuple[Dice, int]:
    """The dice of such as "2D6+1", and what is added to them."""
    count, _, rest = written.partition("D")
    sides, _, added = rest.partition("+")
    return Dice(int(count or 1), int(sides)), int(added or 0)


def roll_die(
    name: str, prompt: str, meaning: Callable[[int], str], sides: int = 6, *, has_reroll: bool = False
) -> Script[int]:
    """A die whose faces matter only through what they mean. If they all mean the same, it is not rolled."""
    dice = Dice(sides=sides)
    runs = [(words, list(faces)) for words, faces in groupby(dice.faces, meaning)]
    if len(runs) == 1:
        return sides
    chart = [PlainChartRow((faces[0], faces[-1]), words) for words, faces in runs]
    face: int = yield Roll(name, prompt, dice, chart, has_reroll)
    return face


def roll_and_reroll_prompts(name: str, prompt: str, *, reroll: bool) -> list[tuple[str, str]]:
    """The question's name and prompt for a roll, and for its re-roll: `parry:Sword`, then `parry-again:Sword`."""
    kind, colon, subject = name.partition(":")
    again = (f"{kind}-again{colon}{subject}", f"{prompt}, re-roll")
    return [(name, prompt), again] if reroll else [(name, prompt)]


def roll_for_score(
    name: str, prompt: str, needed: int, meaning: Callable[[int], str], reroll: Reroll = Reroll.NOTHING
) -> Script[int]:
    """The face that stands."""
    (name, prompt), (second_name, second_prompt) = roll_and_reroll_prompts(name, prompt, reroll=True)
    score = score_text(needed)
    face = yield from roll_die(name, f"{prompt}: {score}", meaning, has_reroll=reroll != Reroll.NOTHING)
    if reroll == (Reroll.SUCCESS if face >= needed else Reroll.FAILURE):
        face = yield from roll_die(second_name, f"{second_prompt}: {score}", meaning, has_reroll=True)
    return face


def roll_at_least(
    name: str, prompt: str, needed: int, yes: str, no: str, reroll: Reroll = Reroll.NOTHING
) -> Script[bool]:
    face = yield from roll_for_score(name, prompt, needed, lambda face: yes if face >= needed else no, reroll)
    return face >= needed


def script_against_foe(foe: str, number: int, script: Script[R]) -> Script[R]:
    """The same script against one of several foes. His number is in each question's name, so no die can change foes."""
    return _renamed(script, str(number), lambda prompt: prompt if foe in prompt else f"On {foe} · {prompt}")


def titled_script(title: str, key: str, script: Script[R]) -> Script[R]:
    """The same script as one part of a longer one, with the key in each question's name."""
    return _renamed(script, key, lambda prompt: prompt if prompt.startswith(title) else f"{title} · {prompt}")


def _renamed(script: Script[R], key: str, reword: Callable[[str], str]) -> Script[R]:
    try:
        question = next(script)
        while True:
            reply = yield replace(question, name=f"{question.name}@{key}", prompt=reword(question.prompt))
            question = script.send(reply)
    except StopIteration as stop:
        outcome: R = stop.value
        return outcome


@cache
def total_chances(dice: Dice) -> Mapping[int, Fraction]:
    ways = Counter(map(dice.total, product(dice.faces, repeat=dice.count)))
    return {total: Fraction(count, ways.total()) for total, count in ways.items()}


def outcome_chances(script: Callable[[], Script[T]]) -> dict[T, Fraction]:
    """Every way that a script made of `roll_die` can end, with its chance."""

    def endings(faces: list[list[int]], chance: Fraction) -> Iterator[tuple[T, Fraction]]:
        step = replay(script(), faces)
        if isinstance(step, Finished):
            yield step.outcome, chance
            return
        assert isinstance(step, Roll)
        for low, high in (row.rolls for row in step.chart):
            yield from endings([*faces, [low]], chance * Fraction(high - low + 1, step.dice.sides))

    found: dict[T, Fraction] = defaultdict(Fraction)
    for outcome, chance in endings([], Fraction(1)):
        found[outcome] += chance
    return found
