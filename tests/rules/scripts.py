"""Helpers for running dice procedures with fixed answers."""

from dataclasses import replace
from itertools import product

from campaigns.rules.career import Effect, Kind, newcomer
from campaigns.rules.dice import Finished, replay
from campaigns.rules.rulebook import shipped_rules

RULES = shipped_rules()
WARBAND = RULES.warbands["pit-fighters"]
PAIRS = list(product(range(1, 7), repeat=2))


def sheet(unit="pit-veteran", *effects, xp=0, **stats):
    """A new warrior of this unit, with `stats` in place of his own."""
    new = newcomer(RULES, WARBAND, WARBAND.units[unit], "Udo")
    earned = Effect(Kind.MATCH_XP, amount=xp)
    return replace(new, hired_with={**new.hired_with, **stats}, effects=[*new.effects, *effects, earned])


def after(before, effects):
    return replace(before, effects=[*before.effects, *effects])


def asks(script, *replies):
    return replay(script, [[reply] if isinstance(reply, int) else reply for reply in replies])


def outcome(script, *replies):
    """What the script returns, given that it uses every reply and wants no more."""
    unused = iter([reply] if isinstance(reply, int) else reply for reply in replies)
    result = replay(script, unused)
    assert isinstance(result, Finished), result
    assert list(unused) == []
    return result.outcome


def offered(question):
    return [option.value for option in question.options]
