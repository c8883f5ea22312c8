"""What the app chooses when it takes a team's turn: its answers to a dice script, and who fights."""

from collections.abc import Mapping, Sequence
from itertools import takewhile
from typing import Protocol, TypeVar

from campaigns.rules.advances import ROLL_AGAIN
from campaigns.rules.dice import Choice, DieRoller, Finished, NumberQuestion, Question, Roll, Script, reply_value
from campaigns.rules.injuries import OLD_BATTLE_WOUND
from campaigns.rules.rulebook import Rulebook, shipped_slug

T = TypeVar("T")

_SKILLS = """pit-fighter mighty-blow resilient strike-to-injure step-aside web-of-steel combat-master unstoppable-charge
    berserker ferocious-charge jump-up fearsome lightning-reflexes expert-swordsman strongman"""
SKILLS = [shipped_slug("skills", slug) for slug in _SKILLS.split()]
GOOD_LISTS = [shipped_slug("skill_lists", slug) for slug in ("combat", "strength", "speed")]
POOR_LISTS = [shipped_slug("skill_lists", slug) for slug in ("shooting", "academic")]
# By the question's name, the best answers first.
PREFERRED: Mapping[str, Sequence[str]] = {
    "stat": ("A", "W", "S", "T", "WS", "I", "Ld", "M", ROLL_AGAIN),
    "inherit-magic": ("roll",),
    "known-spell": ("ease",),
    "used": ("kept",),
    "upkeep": ("pay", "short", "feed"),
    "keep-die": tuple("654321"),
    "drop-die": tuple("123456"),
    "caught": ("yes",),
    "vouch": ("yes",),
    "follow-map": ("follow",),
    "knighthood": ("knight",),
}
# For any other question, the answers that risk nothing.
CAUTIOUS = ("keep", "kept", "none", "nobody", "no", "pass", "enough")
# Nobody is there to play these out or agree on them, so a die decides.
LEFT_TO_CHANCE = ("duel", "pit-winner", "monster")
# A script that has asked this much may be in a loop, so its further answers are random.
MOST_ANSWERS = 30
OWN_KEEPER = shipped_slug("tags", "own-keeper")
# The house asks as much for a captive as selling him would fetch on this roll.
BEST_SALE_ROLL = 6


def ranked_replies(
    rules: Rulebook, question: Choice | NumberQuestion, throw: DieRoller, answered: int = 0
) -> list[str]:
    """Legal replies, best first, since one may cost too much. `answered` is how far the script has got."""
    if isinstance(question, NumberQuestion):
        return ["1"]
    values = [option.value for option in question.options]
    if question.name in LEFT_TO_CHANCE or answered >= MOST_ANSWERS:
        first = throw(len(values)) - 1
        return values[first:] + values[:first]
    if question.name == "skill":
        return sorted(values, key=lambda slug: _skill_rank(rules, slug))
    if question.name == "skill-lists":
        return sorted(values, key=lambda lists: sorted(_list_rank(each) for each in lists.split()))
    if question.name == "injury-reroll" and _is_worth_rerolling(rules, question.options[0].label):
        return values[::-1]
    preferred = PREFERRED.get(question.name, CAUTIOUS)
    return sorted(values, key=lambda value: _place(value, preferred))


def _place(value: str, among: Sequence[str]) -> int:
    return among.index(value) if value in among else len(among)


def _list_rank(slug: str) -> tuple[bool, int]:
    return slug in POOR_LISTS, _place(slug, GOOD_LISTS)


def _skill_rank(rules: Rulebook, slug: str) -> tuple[int, bool, bool]:
    """After the known good ones comes whatever is not for shooting or trading, and last what could bar his gear."""
    bars_gear = any(slug in warband.bans for warband in rules.warbands.values())
    return _place(slug, SKILLS), bars_gear, slug not in rules.skills or rules.skills[slug].list in POOR_LISTS


def _is_worth_rerolling(rules: Rulebook, label: str) -> bool:
    return any(
        row.lowers or row.then or row.condition == OLD_BATTLE_WOUND or row.special not in (None, "enmity")
        for row in rules.charts.hero_injuries
        if label.endswith(row.name)
    )


def answer_automatically(rules: Rulebook, script: Script[T], throw: DieRoller) -> T:
    """Runs a script whose answers are not stored."""
    answered, question = 0, _send(script, None)
    while not isinstance(question, Finished):
        if isinstance(question, Roll):
            value = reply_value(question, question.dice.throw(throw))
        else:
            value = reply_value(question, ranked_replies(rules, question, throw, answered)[0])
        answered, question = answered + 1, _send(script, value)
    return question.outcome


def _send(script: Script[T], value: int | str | None) -> Question | Finished[T]:
    try:
        return script.send(value)
    except StopIteration as stop:
        return Finished(stop.value)


def pick_at_random(throw: DieRoller, among: Sequence[str]) -> str:
    return among[throw(len(among)) - 1]


def ransom_demanded(rules: Rulebook) -> int:
    return BEST_SALE_ROLL * rules.figures.captive_gold_per_pip


class LineUpCandidate(Protocol):
    """A warrior who could be picked."""

    @property
    def profile(self) -> Mapping[str, int]: ...
    @property
    def xp(self) -> int: ...
    @property
    def tags(self) -> Sequence[str]: ...
    @property
    def keeper(self) -> str: ...


C = TypeVar("C", bound=LineUpCandidate)


def fighting_strength(profile: Mapping[str, int]) -> int:
    return profile["WS"] + 2 * (profile["S"] + profile["T"]) + 3 * (profile["W"] + profile["A"])


def has_keeper(beast: LineUpCandidate, team: Sequence[LineUpCandidate]) -> bool:
    """Where each needs a keeper to itself, those who come first in `team` have them."""
    if not beast.keeper:
        return True
    ahead = takewhile(lambda each: each is not beast, team) if OWN_KEEPER in beast.tags else ()
    return sum(beast.keeper in each.tags for each in team) > sum(each.keeper == beast.keeper for each in ahead)


def strongest_line_up(candidates: Sequence[C], limit: int) -> list[C]:
    """The leader for his Ld, unless one fights alone, and then the strongest. A beast goes only beside its keeper."""
    waiting = sorted(
        candidates,
        key=lambda each: (limit > 1 and "leader" in each.tags, fighting_strength(each.profile), each.xp),
        reverse=True,
    )
    picked: list[C] = []
    while len(picked) < limit:
        place = next((place for place, each in enumerate(waiting) if has_keeper(each, [*picked, each])), None)
        if place is None:
            break
        picked.append(waiting.pop(place))
    return picked
