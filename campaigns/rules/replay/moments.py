"""A record as a run of moments, each with its words and with the arena as it leaves it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from campaigns.rules.fight_events import EventKind, Stance
from campaigns.rules.fight_sides import MONSTERS
from campaigns.rules.replay.pacing import timed_steps
from campaigns.rules.simulation.record_format import XY, FightRecord, RecordedStep, StepKind
from campaigns.rules.words import listed

# The stance of a fighter whose side has yielded.
GONE = "gone"
PUT_HIM_ON_A_SQUARE = (StepKind.ENTER, StepKind.FALL, StepKind.CLIMB)
ADVANCES = ("advance", "press forward", "move up", "come on")
MOST_NAMED = 3


class TokenState(NamedTuple):
    square: XY | None
    stance: str
    wounds: int
    in_pit: bool = False

    @property
    def is_in_arena(self) -> bool:
        return self.square is not None and self.stance not in (Stance.WAITING, Stance.OUT, GONE)


@dataclass(frozen=True)
class ReplayMoment:
    steps: Sequence[RecordedStep]
    starts: float
    seconds: float
    words: str
    # The side whose turn it is, which of its own turns that is, and which of the whole fight's.
    side: str
    turn: int
    page: int
    # By the fighter's slug. A path begins at the square that he leaves.
    tokens: Mapping[str, TokenState]
    paths: Mapping[str, list[XY]]
    # Where thrown weapons lie, by their owner and key.
    weapons: Mapping[tuple[str, str], XY]

    @property
    def kind(self) -> str:
        return self.steps[0]["kind"] if self.steps else "opening"


def moments_of(record: FightRecord) -> Iterator[ReplayMoment]:
    fighters = [each for side in record["sides"] for each in side["fighters"]]
    names = {each["slug"]: each["name"] for each in fighters}
    tokens = {
        each["slug"]: TokenState(each["square"], Stance.STANDING if each["square"] else Stance.WAITING, each["wounds"])
        for each in fighters
    }
    opening, *rest = timed_steps(record)
    last = ReplayMoment([], 0, opening.seconds, _opening_words(record), "", 0, 0, tokens, {}, {})
    yield last
    for steps, seconds in rest:
        tokens, weapons, paths = dict(last.tokens), dict(last.weapons), dict[str, list[XY]]()
        for step in steps:
            _move(step, tokens, paths)
            _change_stances(step, tokens, record)
            _leave_weapons(step, weapons)
        if steps[0]["kind"] == StepKind.TURN:
            last = replace(last, side=steps[0]["who"], turn=steps[0].get("number", 0), page=last.page + 1)
        starts, words = round(last.starts + last.seconds, 2), _words(steps, names, last.page)
        last = ReplayMoment(steps, starts, seconds, words, last.side, last.turn, last.page, tokens, paths, weapons)
        yield last


def _move(step: RecordedStep, tokens: dict[str, TokenState], paths: dict[str, list[XY]]) -> None:
    who, kind = step["who"], step["kind"]
    path = [step["square"]] if kind in PUT_HIM_ON_A_SQUARE and "square" in step else step.get("path")
    if path and (token := tokens.get(who)):
        paths[who] = [*paths.get(who, [token.square] if token.square else []), *path]
        in_pit = kind == StepKind.FALL or (kind == StepKind.CLIMB and not step.get("passed"))
        tokens[who] = token._replace(square=path[-1], in_pit=in_pit)


def _change_stances(step: RecordedStep, tokens: dict[str, TokenState], record: FightRecord) -> None:
    if step["kind"] == StepKind.YIELD:
        for slug in (e["slug"] for side in record["sides"] if side["slug"] == step["who"] for e in side["fighters"]):
            if tokens[slug].stance != Stance.OUT:
                tokens[slug] = tokens[slug]._replace(stance=GONE)
    elif token := tokens.get(slug := step.get("target", step["who"])):
        stance = Stance.STANDING if step["kind"] == StepKind.ENTER else step.get("stance", token.stance)
        tokens[slug] = token._replace(stance=stance, wounds=step.get("wounds_left", token.wounds))


def _leave_weapons(step: RecordedStep, weapons: dict[tuple[str, str], XY]) -> None:
    for event in step["events"]:
        key = step["who"], str(event.get("thing"))
        if event.get("kind") == EventKind.THROWS and "square" in step:
            weapons[key] = step["square"]
        elif event.get("kind") == EventKind.PICKS_UP:
            weapons.pop(key, None)


def _opening_words(record: FightRecord) -> str:
    teams = [side["name"] for side in record["sides"] if side["slug"] != MONSTERS]
    who = listed(teams) if len(teams) <= MOST_NAMED else f"{len(teams)} teams"
    opening = f"The gates open on {who}."
    return f"{opening} They are not alone." if len(teams) < len(record["sides"]) else opening


def _words(steps: Sequence[RecordedStep], names: Mapping[str, str], page: int) -> str:
    if len(steps) == 1 or steps[0]["kind"] != StepKind.MOVE:
        return " ".join(step["words"] for step in steps)
    movers = [names.get(step["who"], "") for step in steps]
    if len(movers) > MOST_NAMED:
        movers[2:] = [f"{len(movers) - 2} others"]
    return f"{listed(movers)} {ADVANCES[page % len(ADVANCES)]}."
