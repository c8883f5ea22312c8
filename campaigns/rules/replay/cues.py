"""The moments as static/replay.js takes them. Sides and fighters go by their places in the record."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from campaigns.rules.fight_events import Stance
from campaigns.rules.replay.moments import ReplayMoment, TokenState
from campaigns.rules.replay.tokens import ReplaySide
from campaigns.rules.simulation.record_format import RecordedStep, StepKind

# What is shouted over a fighter who is left like this.
FELLED: dict[str, str] = {Stance.KNOCKED_DOWN: "Down!", Stance.STUNNED: "Stunned!", Stance.OUT: "Out!"}
# And over one who fails each test.
FAILED = {
    "rout": "Rout!",
    "fear-charged": "Afraid",
    "fear-charging": "Afraid",
    "all-alone": "Flees!",
    "stupidity": "Stupid",
    "animosity": "Squabbles",
}


def animation_cues(moments: Sequence[ReplayMoment], sides: Sequence[ReplaySide]) -> Iterator[dict[str, Any]]:
    places = {each["slug"]: place for place, each in enumerate(e for side in sides for e in side.fighters)}
    side_places = {side.slug: place for place, side in enumerate(sides)}
    before: Mapping[str, TokenState] = {}
    for moment in moments:
        cue = {
            "kind": moment.kind,
            "starts": moment.starts,
            "seconds": moment.seconds,
            "words": moment.words,
            "side": side_places.get(moment.side),
            "turn": moment.turn,
            "page": moment.page,
            "changes": {places[slug]: now for slug, now in moment.tokens.items() if now != before.get(slug)},
            "paths": {places[slug]: path for slug, path in moment.paths.items()},
            "weapons": list(moment.weapons.values()),
        }
        if len(moment.steps) == 1:
            step = moment.steps[0]
            effect, shout = effect_and_shout(step)
            cue |= {"who": places.get(step["who"]), "target": places.get(step.get("target", ""))}
            cue |= {"square": step.get("square"), "effect": effect, "shout": shout}
        before = moment.tokens
        yield cue


def effect_and_shout(step: RecordedStep) -> tuple[str, str]:
    """A step of any other kind has only its words."""
    passed = step.get("passed")
    match step["kind"]:
        case StepKind.STRIKE | StepKind.HIT | StepKind.FALL:
            return _outcome(step)
        case StepKind.CHARGE:
            return "charge", "Charge!"
        case StepKind.THROW:
            return "throw", "" if passed else "Wide"
        case StepKind.NET:
            return ("net", "Netted!") if passed else ("", "Dodged")
        case StepKind.CAST:
            return ("spell", step.get("thing", "")) if passed else ("fizzle", "Fizzles")
        case StepKind.SPELL_STARTS | StepKind.HEAL:
            return "spell", ""
        case StepKind.SPECIAL:
            return "special", step.get("thing", "")
        case StepKind.RESIST:
            return "parry", "Resisted"
        case StepKind.PANIC:
            return "", "Panic!"
        case StepKind.TEST if not passed:
            return "", FAILED.get(step.get("thing", ""), "")
    return "", ""


def _outcome(step: RecordedStep) -> tuple[str, str]:
    stance, wounds = step.get("stance", ""), step.get("wounds")
    if wounds or stance == Stance.OUT:
        return "wound", FELLED.get(stance, "Wounded!")
    if step["kind"] == StepKind.FALL:
        return "", "Falls!"
    if step["kind"] == StepKind.HIT or step.get("hits"):
        return "parry", "No harm"
    return ("parry", "Parried") if step.get("parried") else ("", "Miss")
