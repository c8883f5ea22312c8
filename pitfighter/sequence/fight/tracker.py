"""Keeping the score by hand. Each entry is added to whatever has come in meanwhile, so two phones lose nothing."""

from dataclasses import asdict

from campaigns.gateway import require_organiser, service
from campaigns.models import Action, Incident, Match
from campaigns.rules.fight import Event, Happening, Stance
from campaigns.rules.refusal import Refusal
from pitfighter.sequence import result
from pitfighter.sequence.fight.score import Score

NOBODY = "nobody"


@service
def strike(action: Action, *, match: Match, victim: str, striker: str, stance: str, unwounded: bool = False) -> None:
    """`stance` is how the blow leaves the victim: still standing, for a plain wound."""
    score = Score.to_add_to(action, match)
    struck = score.figure(victim)
    if not striker:
        raise Refusal(f"Tick who strikes {struck.name}, or that nobody does.")
    if striker != NOBODY and score.figure(striker).side == struck.side:
        raise Refusal("Those two are on the same side. For a stray throw, tick that nobody strikes.")
    if stance == Stance.OUT == struck.stance:
        raise Refusal(f"{struck.name} is already out of action. If that entry is wrong, take it back.")
    if unwounded and stance == Stance.STANDING:
        raise Refusal("You ticked that no wound was dealt, and then tapped Wound.")
    by = "" if striker == NOBODY else striker
    blow = Event(Happening.BLOW, victim, by=by, stance=stance, wounds=0 if unwounded else None)
    doubt = _doubt(action, score, blow)
    score.add(action, [blow])
    if doubt:
        action.say(f"{doubt}: take this back if it was a slip.")


def _doubt(action: Action, score: Score, blow: Event) -> str:
    """A late or a repeated report may be right, so it is kept, and queried."""
    figures = [score.fight.figures.get(slug) for slug in (blow.who, blow.by)]
    if gone := next((each for each in figures if each and each.stance == Stance.OUT), None):
        return f"{gone.name} was already out"
    last = score.commentary[-1][0] if score.commentary else None
    if last and last.events == [asdict(blow)] and last.action.actor_id != action.actor_id:
        return f"{last.action.actor.name} has just entered the same"
    return ""


@service
def mend(action: Action, *, match: Match, victim: str, how: str) -> None:
    score = Score.to_add_to(action, match)
    figure = score.figure(victim)
    if figure.stance == Stance.OUT:
        raise Refusal(f"{figure.name} is out of action. If that entry is wrong, take it back.")
    if how == Happening.HEALS and not figure.lost:
        raise Refusal(f"{figure.name} has lost no wounds.")
    if how == Happening.STANDS and figure.stance == Stance.STANDING:
        raise Refusal(f"{figure.name} is already standing.")
    score.add(action, [Event(how, victim)])


@service
def start_turn(action: Action, *, match: Match, side: str) -> None:
    score = Score.to_add_to(action, match)
    playing = score.side(side)
    if playing is score.fight.now and score.fight.up_next != [playing]:
        raise Refusal(f"The turn for {playing.name} has already begun.")
    score.add(action, [Event(Happening.TURN, side)])


@service
def test_nerve(action: Action, *, match: Match, side: str, on: bool) -> None:
    """Failing the rout test and choosing to rout come to the same."""
    score = Score.to_add_to(action, match)
    if not score.side(side).tests_on:
        raise Refusal(f"{score.side(side).name} owe no rout test just now.")
    score.add(action, [Event(Happening.HOLDS if on else Happening.YIELDS, side)])


@service
def take_back_incident(action: Action, *, incident: Incident) -> None:
    score = Score.to_add_to(action, incident.match)
    if incident.taken_back_in_id:
        raise Refusal("That entry has already been taken back.")
    if incident.rolled_by_app:
        require_organiser(action, "take back what the app rolled")
    incident.taken_back_in = action
    incident.save()
    if incident.call:
        incident.call.sealed_by = action
        incident.call.save()
    action.say(f"{action.actor.name} took back: {dict(score.commentary)[incident]}")


@service
def record_as_tracked(action: Action, *, match: Match, progress: str) -> None:
    score = Score.to_add_to(action, match)
    if progress != score.progress:
        raise Refusal("The tracker changed after you saw it. Look it over, and record it again.")
    if not score.fight.is_over:
        raise Refusal("More than one team is still in the fight. Use the result form to say who won.")
    result.put_on_record(action, match, score.account)
