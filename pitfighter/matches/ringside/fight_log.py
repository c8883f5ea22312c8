"""A match's tracker entries, and the state of the fight that replaying them gives."""

from collections.abc import Sequence
from dataclasses import asdict
from functools import cached_property
from typing import Self

from campaigns.confirmation import ask_to_confirm
from campaigns.models import Action, Entrant, Fighter, Incident, Match, Phase, RefereeCall, Role
from campaigns.rules.fight import FightState
from campaigns.rules.fight_events import EventKind, FightEvent, Stance
from campaigns.rules.fight_sides import MONSTERS, FighterState, FightSide
from campaigns.rules.refusal import Refusal
from pitfighter.matches.reported_result import ReportedResult
from pitfighter.matches.services.broken_weapons import items_by_owner
from pitfighter.matches.services.phases import entrants_of, move_to_phase, require_participant, require_phase
from pitfighter.matches.services.results import MOST_WOUNDS, can_catch_rot

MOST_INCIDENTS = 2000


class FightLog:
    def __init__(
        self,
        match: Match,
        entrants: Sequence[Entrant],
        fighters: Sequence[Fighter],
        incidents: Sequence[Incident] | None = None,
        before: int | None = None,
    ) -> None:
        """With `before`, an action's id, it is the log as it stood just before that action."""
        self.match, self.entrants = match, entrants
        self.fighters = [fighter for fighter in fighters if fighter.role == Role.PICKED]
        self.incidents = list(match.incidents.select_related("call", "action")) if incidents is None else incidents
        self.commentary = [(each, each.words) for each in self.incidents if _is_in_force(each, before)]

    @cached_property
    def fight(self) -> FightState:
        fight = self._opening_state()
        for incident, _ in self.commentary:
            _apply_incident(fight, incident)
        return fight

    @classmethod
    def for_match(cls, match: Match) -> Self:
        return cls(match, entrants_of(match), list(match.fighters.all()))

    def before_action(self, action_id: int) -> "FightLog":
        return FightLog(self.match, self.entrants, self.fighters, self.incidents, action_id)

    @classmethod
    def for_writing(cls, action: Action, match: Match) -> Self:
        fight_log = cls.for_match(match)
        require_participant(action, fight_log.entrants)
        require_phase(action, match, Phase.FIGHT)
        if match.is_street:
            raise Refusal("The tracker is for fights in the arena.")
        if len(fight_log.incidents) >= MOST_INCIDENTS:
            raise Refusal(f"The tracker holds {MOST_INCIDENTS:,} entries a match. Enter the result by hand.")
        # Once blows are struck, the scenario is final.
        move_to_phase(action, match, Phase.FIGHT)
        return fight_log

    def add(
        self, action: Action, events: Sequence[FightEvent], call: RefereeCall | None = None, *, by_app: bool = False
    ) -> None:
        incident = Incident(match=self.match, action=action, call=call, rolled_by_app=by_app)
        incident.events = [asdict(event) for event in events]
        incident.words = _apply_incident(self.fight, incident)
        incident.save()
        action.say(incident.words)

    def take_back(self, action: Action, incident: Incident) -> None:
        """Takes an incident back and rewrites the later commentary, since a later blow may now mean something else."""
        Incident.objects.filter(pk=incident.pk).update(taken_back_in=action)
        fight = self._opening_state()
        for each, told in self.commentary:
            if each != incident and (words := _apply_incident(fight, each)) != told and each.pk > incident.pk:
                Incident.objects.filter(pk=each.pk).update(words=words)

    def _opening_state(self) -> FightState:
        rules = self.match.core_rules
        return FightState(self._sides(), rout_tests=rules.house.rout_tests, rout_share=rules.figures.rout_share)

    def _sides(self) -> list[FightSide]:
        scenario = self.match.scenario
        stance = Stance.WAITING if scenario and scenario.enter_on else Stance.STANDING
        names: dict[int | None, tuple[str, str]] = {each.pk: (each.slug, str(each)) for each in self.entrants}
        sides = []
        for key, (slug, name) in (names | {None: (MONSTERS, "the monsters")}).items():
            states = [self._fighter_state(each, slug, stance) for each in self.fighters if each.entrant_id == key]
            if states:
                sides.append(FightSide(slug, name, states))
        return sides

    def _fighter_state(self, fighter: Fighter, side: str, stance: Stance) -> FighterState:
        traits = self.match.core_rules.monsters[fighter.monster].traits if fighter.monster else ()
        profile, tags = fighter.profile, frozenset((*fighter.tags, *traits))
        # A hired sword is the only warrior who is neither a hero nor in a group. One who leads counts as a hero.
        hired = bool(fighter.warrior_id) and not (fighter.is_hero or fighter.group_id or "leader" in fighter.tags)
        wounds = max(1, profile["W"])
        return FighterState(
            fighter.slug, fighter.name, side, wounds, profile["Ld"], tags, stance, hired, fighter.photo_key
        )

    def fighter_state(self, slug: str) -> FighterState:
        state = self.fight.fighters.get(slug)
        if state is None:
            raise Refusal("That fighter is not in the line-ups.")
        if state.stance == Stance.WAITING:
            raise Refusal(f"{state.name} has not entered the arena yet.")
        return state

    def side(self, slug: str) -> FightSide:
        side = self.fight.sides.get(slug)
        if not (side and side.remaining_fighters):
            raise Refusal("That side is not in the fight.")
        return side

    def rout_tester(self, slug: str) -> FighterState:
        side = self.side(slug)
        if not side.rout_test_on:
            raise Refusal(f"{side.name} have no rout test to take just now.")
        return side.rout_test_on

    @cached_property
    def sides_with_entrants(self) -> list[tuple[FightSide, Entrant | None]]:
        entrants = {entrant.slug: entrant for entrant in self.entrants}
        return [(side, entrants.get(slug)) for slug, side in self.fight.sides.items()]

    @property
    def incidents_this_turn(self) -> list[Incident]:
        """The entries that stand, from the one that began the current turn."""
        entries = [incident for incident, _ in self.commentary]
        starts = (place for place, each in enumerate(entries) for e in each.events if e["kind"] == EventKind.TURN)
        return entries[max(starts, default=0) :]

    def confirm_if_out_of_action(self, action: Action, *slugs: str) -> None:
        """Asks for confirmation if any of these fighters is out of action. A late report may be right."""
        for state in (self.fight.fighters.get(slug) for slug in slugs):
            if state and state.stance == Stance.OUT:
                ask_to_confirm(action, "Count this blow?", f"{state.name} is already out of action.", yes="Count it")

    def duplicate_warnings(self, action: Action, event: FightEvent, seen: int) -> list[str]:
        """Entries like this one, from another phone: by somebody else this turn, or by anyone since action `seen`."""
        this_turn, like = set(self.incidents_this_turn), (event.kind, event.who, event.by)
        return [
            f"{incident.action.actor} has already entered: {words}"
            for incident, words in self.commentary
            if any((each["kind"], each["who"], each["by"]) == like for each in incident.events)
            if incident.action_id > seen or (incident in this_turn and incident.action.actor_id != action.actor_id)
        ]

    @property
    def result(self) -> ReportedResult:
        fight, states = self.fight, self.fight.fighters.values()
        last = fight.teams_left[0].slug if fight.teams_left else None
        infected = (each for each in self.fighters if fight.fighters[each.slug].infected)
        return ReportedResult(
            winner=last if fight.is_over else "",
            wounds={pair: min(wounds, MOST_WOUNDS) for pair, wounds in fight.wounds.items()},
            out={each.slug: each.out_by or None for each in states if each.stance == Stance.OUT},
            stayed_outside=[each.slug for each in states if each.stance == Stance.WAITING],
            infected=[each.slug for each in infected if can_catch_rot(each, self.fighters)],
            broken=items_by_owner(self.match, [piece for each in states for piece in each.broken], self.fighters),
        )


def _apply_incident(fight: FightState, incident: Incident) -> str:
    return " ".join(filter(None, [fight.play(FightEvent(**event)) for event in incident.events]))


def _is_in_force(incident: Incident, before: int | None) -> bool:
    if before is None:
        return not incident.taken_back_in_id
    return incident.action_id < before <= (incident.taken_back_in_id or before)
