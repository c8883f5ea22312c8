"""One team's steps once the result stands: winnings, injuries, advances, purchases and its new rating."""

from dataclasses import replace
from functools import cached_property
from typing import Any

from django.db.models import Q

from campaigns.models import Action, Answer, CareerEntry, Entrant, Fighter, Match, Member, Phase, Step, TaskKind, Team
from campaigns.models.base import oldest_first
from campaigns.roster import Roster, load_roster
from campaigns.rules.career import Effect, EffectKind
from campaigns.rules.dice import roll
from campaigns.rules.refusal import Refusal
from campaigns.rules.words import gc
from campaigns.services import careers
from pitfighter.matches.procedures.advancement import advance_tasks, tasks_due_for_roster
from pitfighter.matches.procedures.captivity.taking_alive import CaptureAttempts
from pitfighter.matches.procedures.casualties import CasualtyTasks
from pitfighter.matches.procedures.dice_sequence import DiceSequence, DiceTask, PendingQuestion
from pitfighter.matches.procedures.exploring import ExploringTasks
from pitfighter.matches.procedures.hired_swords import HiredSwordTasks
from pitfighter.matches.procedures.purchases import PurchaseTasks
from pitfighter.matches.procedures.special_rules_after_match import SpecialRuleTasks
from pitfighter.matches.procedures.upkeep_and_sales import UpkeepAndSaleTasks
from pitfighter.matches.services import settlement
from pitfighter.matches.services.phases import entrants_of

NEXT_STEP: dict[str, Step] = {Step.WINNINGS: Step.INJURIES, Step.INJURIES: Step.ADVANCES, Step.ADVANCES: Step.PURCHASES}


class PostMatchSequence(DiceSequence):
    match: Match
    team: Team
    cached_properties_to_clear = ("roster", "captures")

    def __init__(self, entrant: Entrant, roster: Roster | None = None) -> None:
        """A page that has already read the `roster` can pass it."""
        self.subject = self.entrant = entrant
        self.match, self.team, self.core_rules = entrant.match, entrant.team, entrant.match.core_rules
        if roster:
            self.roster = replace(roster, rules=self.match.rulebook)

    @cached_property
    def roster(self) -> Roster:
        return load_roster(self.team, self.match.rulebook, self.match if self.match.is_exhibition else None)

    def reuse_roster_of(self, earlier: "PostMatchSequence") -> None:
        """For a service, if nothing has happened since `earlier` read it. A refusal may spoil it, so it goes once."""
        roster = vars(earlier).pop("roster", None)
        # A late injury goes on to change the roster outside its own sequence.
        is_ours = roster and earlier.entrant == self.entrant and not earlier.entrant.reopened
        if is_ours and earlier.match.campaign.revision + 1 == self.match.campaign.revision:
            self.roster = replace(roster, team=self.team)

    @cached_property
    def opponents(self) -> list[Entrant]:
        return [entrant for entrant in entrants_of(self.match) if entrant != self.entrant]

    @cached_property
    def fighters(self) -> list[Fighter]:
        return oldest_first(self.entrant.fighters.select_related("out_by"))

    @cached_property
    def captures(self) -> CaptureAttempts:
        return CaptureAttempts(self.roster.rules)

    @property
    def casualty_tasks(self) -> CasualtyTasks:
        return CasualtyTasks(self.entrant, self.roster, self.fighters, self.opponents, self.captures)

    @property
    def exploring_tasks(self) -> ExploringTasks:
        return ExploringTasks(self.entrant, self.roster, self.fighters)

    @property
    def hired_sword_tasks(self) -> HiredSwordTasks:
        return HiredSwordTasks(self.entrant, self.roster, self.fighters)

    @property
    def special_rule_tasks(self) -> SpecialRuleTasks:
        return SpecialRuleTasks(self.entrant, self.roster, self.fighters)

    @property
    def step(self) -> str:
        return self.entrant.step

    @property
    def is_trading(self) -> bool:
        return self.step == Step.PURCHASES and not self.match.is_exhibition

    @property
    def owners(self) -> list[Member]:
        return [self.team.owner]

    def witnesses(self, pending: PendingQuestion) -> list[Member]:
        return [each.team.owner for each in self.opponents]

    def tasks(self) -> list[DiceTask[Any]]:
        if late := self._late_injuries():
            return late
        # At any step, since one that is undone is rolled again.
        if self.match.is_street and self.step != Step.DONE and (location := self.exploring_tasks.location_tasks()):
            return location
        if self.step in (Step.WINNINGS, Step.INJURIES):
            rolls = self._income_tasks() if self.step == Step.WINNINGS else self.casualty_tasks.tasks()
            return self.unfinished_tasks(self.special_rule_tasks.with_blessing(rolls, self.answers_not_taken_back))
        if self.step == Step.ADVANCES and self.match.is_exhibition:
            return advance_tasks(self.roster)
        if self.step == Step.ADVANCES:
            first = [
                *self.exploring_tasks.discovery_expiry_tasks(),
                *self.hired_sword_tasks.bounty_tasks(),
                *self.special_rule_tasks.tasks_before_advances(),
            ]
            last = self.special_rule_tasks.tasks_after_advances()
            return self.unfinished_tasks(first) + tasks_due_for_roster(self.roster) + self.unfinished_tasks(last)
        due = UpkeepAndSaleTasks(self.entrant, self.roster, self.fighters).tasks() if self.is_trading else []
        maps = self.exploring_tasks.map_tasks() if self.is_trading and self.match.is_street else []
        return self.committed_tasks() + self.unfinished_tasks(due + maps)

    def optional_tasks(self) -> list[DiceTask[Any]]:
        if not self.is_trading:
            return []
        return self.unfinished_tasks(list(PurchaseTasks(self.entrant, self.roster, self.fighters).tasks(self)))

    def unfinished_tasks(self, tasks: list[DiceTask[Any]]) -> list[DiceTask[Any]]:
        """A task that asks nothing has no answer to end it, so what it recorded shows that it is done."""
        if not tasks:
            return []
        histories = (self.roster.career_entries, *(card.career_entries for card in self.roster.all_cards))
        recorded = {entry.task for each in histories for entry in each if entry.match_id == self.match.pk}
        done_unasked = recorded - {answer.task for answer in self.all_answers}
        return [task for task in super().unfinished_tasks(tasks) if task.key not in done_unasked]

    def leave_step(self, action: Action) -> bool:
        if self.step not in NEXT_STEP:
            return False
        self.entrant.step = NEXT_STEP[self.step]
        self.entrant.save(update_fields=["step"])
        if self.step == Step.ADVANCES:
            settlement.settle_experience(action, self.entrant)
            self.clear_cache()
        return True

    def proceed(self, action: Action) -> None:
        super().proceed(action)
        # Stored so that the opponents' home pages can list it without replaying anyone's dice.
        waits = bool(self.witness_questions)
        if waits != self.entrant.awaits_witness:
            self.entrant.awaits_witness = waits
            self.entrant.save()

    def undo_answers(self, action: Action, answers: list[Answer]) -> None:
        entrant = self.entrant
        caused = CareerEntry.objects.in_force().filter(action=answers[0].action)
        if entrant.reopened and caused.filter(Q(kind=EffectKind.GONE) | ~Q(match=self.match)).exists():
            raise Refusal("Too much has followed from that roll to take it back. An organiser can undo it.")
        careers.void_entries_of_action(action, answers[0].action)
        entrant.step = answers[0].step
        if answers[0].task == TaskKind.WINNINGS:
            entrant.winnings_die = None
        if answers[0].task == TaskKind.VETERANS:
            entrant.veteran_xp = None
        entrant.save()
        settlement.settle_winnings(action, entrant)
        if entrant.reopened:
            late = {answer.task for answer in answers if answer.step != Step.INJURIES}
            for fighter in self.fighters:
                if TaskKind.INJURY.key(fighter.slug) in late:
                    self._mark_injury_owed(fighter, owes=True)
            settlement.settle_experience(action, entrant)

    def _late_injuries(self) -> list[DiceTask[Any]]:
        """What a correction has left to roll. It comes before anything else, wherever the team has got to."""
        if not (self.entrant.reopened and self.match.phase == Phase.SETTLED):
            return []
        owing = [each for each in self.fighters if each.owes_injury]
        return [self._late_injury(each) for each in owing if not self.roster.card(each.warrior_id).warrior.fate]

    def _late_injury(self, fighter: Fighter) -> DiceTask[Any]:
        task = self.casualty_tasks.injury_task(fighter)

        def apply(action: Action, effects: list[Effect]) -> None:
            task.apply(action, effects)
            self._mark_injury_owed(fighter, owes=False)
            settlement.settle_experience(action, self.entrant)

        return replace(task, apply=apply)

    def _mark_injury_owed(self, fighter: Fighter, *, owes: bool) -> None:
        fighter.owes_injury = owes
        fighter.save(update_fields=["owes_injury"])

    def _income_tasks(self) -> list[DiceTask[Any]]:
        if not self.entrant.earns_winnings:
            return []
        return self._exploration_tasks() if self.match.is_street else [self._winnings_task()]

    def _winnings_task(self) -> DiceTask[int]:
        def apply(action: Action, die: int) -> None:
            self.entrant.winnings_die = die
            self.entrant.save(update_fields=["winnings_die"])
            winnings = settlement.settle_winnings(action, self.entrant)
            assert winnings
            action.say(f"{self.entrant} take {gc(winnings.amount)}.")

        return DiceTask(
            TaskKind.WINNINGS, "Match winnings", lambda: roll("winnings", "How much does the crowd pay?"), apply
        )

    def _exploration_tasks(self) -> list[DiceTask[Any]]:
        # A map that the location holds waits for the purchases step.
        has_begun = any(answer.task == TaskKind.EXPLORATION for answer in self.answers_not_taken_back)
        maps = [] if has_begun else self.exploring_tasks.treasure_map_tasks() + self.exploring_tasks.map_tasks()
        if not (dice := self.exploring_tasks.exploration_roll_tasks()):
            return maps
        return (
            maps
            + self.hired_sword_tasks.finds_tasks("before-exploring")
            + dice
            + self.hired_sword_tasks.finds_tasks("after-exploring")
        )
