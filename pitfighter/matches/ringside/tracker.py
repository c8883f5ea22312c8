"""Tracking a fight by hand. Each entry is added to whatever has come in meanwhile, so two phones lose nothing."""

import re
from collections.abc import Iterator, Mapping

from campaigns.confirmation import ask_to_confirm
from campaigns.gateway import require_organiser, service
from campaigns.models import Action, ActionKind, Incident, Match, RefereeCall
from campaigns.rules.combat.turn_dice import END, FALLEN
from campaigns.rules.fight_events import EventKind, FightEvent, Stance
from campaigns.rules.fight_sides import FightSide
from campaigns.rules.refusal import Refusal
from campaigns.stale_forms import require_unchanged
from pitfighter.matches.ringside.call_details import CallDetails
from pitfighter.matches.ringside.fight_log import FightLog
from pitfighter.matches.ringside.fighter_cards import combatants_in_teams, load_fighter_cards
from pitfighter.matches.ringside.leadership import LEADERSHIP
from pitfighter.matches.ringside.turn_dice import turn_dice
from pitfighter.matches.services import results

NOBODY = "nobody"


@service(ActionKind.STRIKE)
def record_blow(
    action: Action, *, match: Match, victim: str, striker: str, stance: str, unwounded: bool = False
) -> None:
    """`stance` is how the blow leaves the victim: still standing, for a plain wound."""
    fight_log = FightLog.for_writing(action, match)
    struck = fight_log.fighter_state(victim)
    if not striker:
        raise Refusal(f"Tap who strikes {struck.name}, too.")
    if striker != NOBODY and fight_log.fighter_state(striker).side == struck.side:
        raise Refusal("Those two are on the same side. If it was an accident, start from “Hurt by a fall”.")
    if stance == Stance.OUT and struck.stance == Stance.OUT:
        raise Refusal(f"{struck.name} is already out of action. If that entry is wrong, take it back.")
    if unwounded and stance == Stance.STANDING:
        raise Refusal("“Without a wound” goes with Knock down, Stun or Take out.")
    by = "" if striker == NOBODY else striker
    blow = FightEvent(EventKind.BLOW, victim, by=by, stance=stance, wounds=0 if unwounded else None)
    fight_log.confirm_if_out_of_action(action, victim, by)
    open_calls = match.calls.filter(is_open=True, terms__who=by)
    for call in (each for each in open_calls if victim in CallDetails.from_stored(each.terms).foes):
        rolling = f"{call.action.actor} is rolling for this with the referee: {call}."
        ask_to_confirm(action, "Is this a second blow?", rolling, yes="Yes, count both")
    _ask_if_entered_already(action, fight_log, blow, "Is this a second blow?")
    fight_log.add(action, [blow])


def _ask_if_entered_already(action: Action, fight_log: FightLog, event: FightEvent, question: str) -> None:
    """Asks for confirmation of a likely duplicate, since two owners often enter the same blow."""
    if earlier := fight_log.duplicate_warnings(action, event, last_seen_action_id(action.shown)):
        ask_to_confirm(action, question, *earlier, yes="Yes, count both")


def last_seen_action_id(shown: Mapping[str, str] | None) -> int:
    """The tracker's last change as a form knew it. Its `tracker` fact is that action's id, as a plain figure."""
    mark = (shown or {}).get("tracker", "")
    return int(mark) if re.fullmatch("[0-9]{1,18}", mark) else 0


@service(ActionKind.MEND)
def record_recovery(action: Action, *, match: Match, victim: str, how: str) -> None:
    fight_log = FightLog.for_writing(action, match)
    state = fight_log.fighter_state(victim)
    if state.stance == Stance.OUT:
        raise Refusal(f"{state.name} is out of action. If that entry is wrong, take it back.")
    if how == EventKind.HEALS and not state.wounds_lost:
        raise Refusal(f"{state.name} has lost no wounds.")
    if how == EventKind.STANDS and state.stance == Stance.STANDING:
        raise Refusal(f"{state.name} is already standing.")
    if how == EventKind.HEALS:
        _ask_if_entered_already(action, fight_log, FightEvent(how, victim), "Is this a second wound recovered?")
    fight_log.add(action, [FightEvent(how, victim)])


@service(ActionKind.START_TURN)
def start_turn(action: Action, *, match: Match, side: str) -> None:
    fight_log = FightLog.for_writing(action, match)
    playing = fight_log.side(side)
    if playing is fight_log.fight.current_side and fight_log.fight.sides_up_next != [playing]:
        raise Refusal(f"The turn for {playing.name} has already begun.")
    require_turn_as_shown(action, fight_log)
    if (now := fight_log.fight.current_side) and now.remaining_fighters and not fight_log.fight.is_over:
        for warning in _skipped_by_next_turn(action, fight_log, now):
            ask_to_confirm(action, "Start the next turn?", warning, yes="Skip it")
    fight_log.add(action, [FightEvent(EventKind.TURN, side)])


def _skipped_by_next_turn(action: Action, fight_log: FightLog, now: FightSide) -> Iterator[str]:
    if now.doors_due:
        yield f"{now.name} have not rolled for the doors, and will skip it."
    if routing := fight_log.fight.side_owing_rout_test:
        yield f"{routing.name} have not taken their rout test, and will skip it."
    # With no page there is nobody to ask, which saves reading the rosters.
    if action.shown is not None:
        everyone = combatants_in_teams(load_fighter_cards(fight_log))
        for moment in (FALLEN, END):
            for each in turn_dice(fight_log.fight, everyone, moment).due:
                yield f"{each.who.name} has dice still to roll, and will skip them: {each.reasons}."


@service(ActionKind.TEST_NERVE)
def record_rout_test(action: Action, *, match: Match, side: str, on: bool) -> None:
    """`on` is whether they fight on. Failing the rout test and choosing to rout come to the same."""
    fight_log = FightLog.for_writing(action, match)
    fight_log.rout_tester(side)
    if any(is_rout_test(call, side) for call in match.calls.filter(is_open=True)):
        raise Refusal("Somebody has begun to roll this test. Finish or cancel those dice first.")
    require_turn_as_shown(action, fight_log)
    fight_log.add(action, [FightEvent(EventKind.HOLDS if on else EventKind.YIELDS, side)])


def is_rout_test(call: RefereeCall, side: str) -> bool:
    return (call.terms.get("kind"), call.terms.get("who")) == (LEADERSHIP, side)


def turn_count(fight_log: FightLog) -> int:
    return sum(side.turns for side in fight_log.fight.sides.values())


def require_turn_as_shown(action: Action, fight_log: FightLog) -> None:
    now = fight_log.fight.current_side
    news = f"It is now turn {now.turns} for {now.name}." if now else "No turn has begun yet."
    require_unchanged(action, f"That page was out of date. {news}", turn=turn_count(fight_log))


@service(ActionKind.TAKE_BACK_INCIDENT)
def take_back_incident(action: Action, *, incident: Incident) -> None:
    fight_log = FightLog.for_writing(action, incident.match)
    if incident.taken_back_in_id:
        raise Refusal("That entry has already been taken back.")
    if incident.rolled_by_app:
        require_organiser(action, "take back what the app rolled")
    fight_log.take_back(action, incident)
    if incident.call:
        incident.call.sealed_by = action
        incident.call.save()
    action.say(f"{action.actor.name} took back: {incident.words}")


@service(ActionKind.RECORD_AS_TRACKED)
def submit_tracked_result(action: Action, *, match: Match) -> None:
    fight_log = FightLog.for_writing(action, match)
    results.require_fight_as_shown(action, match)
    if not fight_log.fight.is_over:
        raise Refusal("More than one team is still in the fight. To end it now, enter the result by hand.")
    results.submit_for_confirmation(action, match, fight_log.result)
