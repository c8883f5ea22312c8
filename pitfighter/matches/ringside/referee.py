"""Asking the referee for a ruling, and rolling its dice, which ends in an entry in the tracker."""

from dataclasses import asdict
from functools import cached_property
from typing import Any

from django.db.models import Q

from campaigns.confirmation import ask_to_confirm
from campaigns.gateway import service
from campaigns.models import Action, ActionKind, Answer, Match, Member, Phase, RefereeCall, TaskKind
from campaigns.rules.combat.score_breakdown import RefereeRuling
from campaigns.rules.fight_events import EventKind, FightEvent
from campaigns.rules.refusal import Refusal
from pitfighter.matches.procedures.dice_sequence import DiceSequence, DiceTask
from pitfighter.matches.ringside.call_details import DOORS, CallDetails
from pitfighter.matches.ringside.fight_log import FightLog
from pitfighter.matches.ringside.magic import CAST
from pitfighter.matches.ringside.ruling_builder import RulingBuilder
from pitfighter.matches.ringside.tracker import require_turn_as_shown
from pitfighter.matches.ringside.turn_dice import TURN_DICE


@service(ActionKind.MAKE_CALL)
def make_call(action: Action, *, match: Match, details: CallDetails) -> None:
    sequence = open_call(action, match, details)
    if sequence.call.is_open:
        action.say(f"{sequence.call}.")


def open_call(action: Action, match: Match, details: CallDetails) -> "RefereeSequence":
    fight_log = FightLog.for_writing(action, match)
    ruling = RulingBuilder(fight_log, details).ruling()
    being_rolled = match.calls.filter(is_open=True, terms__kind=details.kind)
    if details.kind == DOORS and being_rolled.filter(terms__who=details.who).exists():
        raise Refusal("Somebody is already rolling for the doors.")
    if details.kind == CAST and being_rolled.filter(terms__who=details.who).exists():
        raise Refusal("Somebody is already rolling for his spell. Finish or cancel those dice first.")
    if details.kind == TURN_DICE:
        require_turn_as_shown(action, fight_log)
        if being_rolled.filter(terms__thing=details.thing).exists():
            raise Refusal("Somebody is already rolling those dice. Finish or cancel them first.")
    else:
        _ask_if_made_already(action, fight_log, details, ruling.title)
    call = match.calls.create(action=action, title=ruling.title, terms=asdict(details))
    sequence = RefereeSequence(call)
    sequence.proceed(action)
    return sequence


def _ask_if_made_already(action: Action, fight_log: FightLog, details: CallDetails, title: str) -> None:
    """Asks for confirmation of a repeated call now, because nothing can be asked once the app has rolled."""
    finished = [each.call_id for each in fight_log.incidents_this_turn if each.action.actor_id != action.actor_id]
    calls = fight_log.match.calls.filter(Q(is_open=True) | Q(pk__in=finished), title=title)
    earlier = [f"{call.action.actor} has already put this to the referee: {call}." for call in calls]
    blows = [FightEvent(EventKind.BLOW, foe, by=details.who) for foe in details.foes]
    entered = dict.fromkeys(words for blow in blows for words in fight_log.duplicate_warnings(action, blow, action.pk))
    if earlier := earlier or list(entered):
        ask_to_confirm(action, "Roll this a second time?", *earlier, yes="Yes, it happens twice")


@service(ActionKind.DROP_CALL)
def drop_call(action: Action, *, call: RefereeCall) -> None:
    FightLog.for_writing(action, call.match)
    if not call.is_open:
        raise Refusal("Those dice are finished. What came of them can be taken back in the tracker.")
    answers = list(call.answers.filter(taken_back_in=None))
    if answers:
        so_far = "; ".join(answer.reading for answer in answers)
        ask_to_confirm(action, "Cancel this roll?", f"Its dice so far are lost: {so_far}.", yes="Yes, cancel it")
    if any(answer.rolled_by_app for answer in answers):
        if not action.actor.is_organiser:
            raise Refusal("The app has rolled for this, so only an organiser can cancel it.", forbidden=True)
        action.as_organiser = True
    call.is_open, call.sealed_by = False, action
    call.save()
    action.say(f"{action.actor.name} cancelled: {call}.")


class RefereeSequence(DiceSequence):
    match: Match
    call: RefereeCall
    step = Phase.FIGHT

    def __init__(self, call: RefereeCall) -> None:
        self.subject = self.call = call
        self.match, self.core_rules = call.match, call.match.core_rules
        self.fight_log = FightLog.for_match(call.match)

    @cached_property
    def ruling(self) -> RefereeRuling | None:
        """The ruling for the fight as it stood when the call was made, or None if the line-ups no longer fit it."""
        try:
            details = CallDetails.from_stored(self.call.terms)
            return RulingBuilder(self.fight_log.before_action(self.call.action_id), details).ruling()
        except Refusal:
            return None

    @property
    def is_sealed(self) -> bool:
        return super().is_sealed or self.match.phase != Phase.FIGHT

    @property
    def owners(self) -> list[Member]:
        return [entrant.team.owner for entrant in self.fight_log.entrants]

    def tasks(self) -> list[DiceTask[Any]]:
        if self.call.is_open and self.match.phase == Phase.FIGHT and self.ruling:
            return [DiceTask(TaskKind.CALL, self.call.title, self.ruling.script, self._add_to_tracker)]
        return []

    def _add_to_tracker(self, action: Action, events: list[FightEvent]) -> None:
        by_app = any(answer.rolled_by_app for answer in self.answers_not_taken_back)
        for blow in (event for event in events if event.kind == EventKind.BLOW):
            self.fight_log.confirm_if_out_of_action(action, blow.who)
        self.fight_log.add(action, events, self.call, by_app=by_app)
        self.call.is_open = False
        self.call.save()

    def undo_answers(self, action: Action, answers: list[Answer]) -> None:
        for incident in self.call.incidents.filter(taken_back_in=None):
            self.fight_log.take_back(action, incident)
        self.call.is_open = True
        self.call.save()
