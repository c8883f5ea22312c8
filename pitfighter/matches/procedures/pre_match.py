"""The dice that all the teams share before a fight: gates, the Rot, old wounds, the lists' own, the scenario."""

from functools import cached_property, partial
from typing import Any

from django.db.models import Q

from campaigns.confirmation import ask_to_confirm
from campaigns.models import Action, Answer, Entrant, Fighter, Match, Member, Phase, Role, TaskKind
from campaigns.models.base import oldest_first
from campaigns.roster import load_roster
from campaigns.rules import arena, injuries, scenarios
from campaigns.rules.career import Effect, EffectKind
from campaigns.rules.hired_swords.bounties import TAKES_BOUNTIES, choose_bounty_target
from campaigns.rules.hired_swords.high_matriarch import AIDS_THE_WEAK, roll_for_aid
from campaigns.rules.nurgles_rot import CATCHES_ROT, ROT, ROT_PROOF, roll_for_rot
from campaigns.rules.scenarios import RolledScenario
from campaigns.rules.schema import Monster
from campaigns.services import careers
from pitfighter.matches.procedures.dice_sequence import DiceSequence, DiceTask
from pitfighter.matches.procedures.special_rules_before_fight import pre_fight_roll_tasks
from pitfighter.matches.services import endings, line_ups
from pitfighter.matches.services.phases import entrants_of


class PreMatchSequence(DiceSequence):
    match: Match
    cached_properties_to_clear = ("fighters",)

    def __init__(self, match: Match, entrants: list[Entrant] | None = None) -> None:
        self.subject = self.match = match
        self.core_rules = match.core_rules
        self.entrants = entrants or entrants_of(match)

    @cached_property
    def fighters(self) -> list[Fighter]:
        return oldest_first(self.match.fighters.select_related("warrior"))

    @property
    def step(self) -> str:
        return self.match.phase

    @property
    def is_sealed(self) -> bool:
        # The roll that benches the last warrior also ends the match, and refunds its stakes.
        return super().is_sealed or not self.match.is_in_progress or self.match.phase == Phase.APP_FIGHT

    @property
    def owners(self) -> list[Member]:
        return [entrant.team.owner for entrant in self.entrants]

    def tasks(self) -> list[DiceTask[Any]]:
        tasks: list[DiceTask[Any]] = []
        if self.step == Phase.ARENA and not self.match.is_street:
            tasks = [self._gates_task()]
        elif self.step == Phase.WOUNDS:
            tasks = self._fighter_tasks([fighter for fighter in self.fighters if fighter.role != Role.BENCHED])
        elif self.step == Phase.SCENARIO and not self.match.is_street:
            tasks = [self._scenario_task(), *self._monster_tasks()]
        return self.unfinished_tasks(tasks)

    def leave_step(self, action: Action) -> bool:
        if self.step == Phase.WOUNDS:
            self._check_who_can_field(action)
        elif self.step == Phase.SCENARIO:
            final = self.match.is_street or self.answers[-1].rolled_by_app
            line_ups.begin_line_ups(self.match, self.entrants, self.fighters, final=final)
        else:
            return False
        self.clear_cache()
        return True

    def undo_answers(self, action: Action, answers: list[Answer]) -> None:
        match, step = self.match, answers[0].step
        if step == Phase.ARENA:
            match.entrants.update(gate="")
        elif step == Phase.WOUNDS:
            slugs = [answer.task.partition(":")[2] for answer in answers]
            careers.void_entries_of_action(action, answers[0].action)
            match.fighters.filter(warrior__hired_in=answers[0].action).delete()
            match.fighters.filter(Q(slug__in=slugs) | Q(role=Role.PICKED)).update(role=Role.RESERVE)
            match.entrants.update(has_nobody=False)
        else:
            match.fighters.filter(entrant=None).delete()
            match.fighters.filter(role=Role.PICKED).update(role=Role.RESERVE)
            match.result_version += 1
            if answers[0].task == TaskKind.SCENARIO:
                match.scenario_slug, match.line_up_limit = "", None
        match.phase = step
        match.save()

    def _gates_task(self) -> DiceTask[list[str]]:
        def apply(action: Action, gates: list[str]) -> None:
            for entrant, gate in zip(self.entrants, gates, strict=True):
                entrant.gate = gate
            Entrant.objects.bulk_update(self.entrants, ["gate"])

        names = [str(entrant) for entrant in self.entrants]
        return DiceTask(TaskKind.GATES, "The draw for gates", lambda: arena.draw_gates(names), apply)

    def _fighter_tasks(self, able: list[Fighter]) -> list[DiceTask[Any]]:
        tasks: list[DiceTask[Any]] = []
        tasks += [self._rot_task(each) for each in able if ROT in each.tags and not self.match.is_exhibition]
        tasks += [self._old_wounds_task(fighter) for fighter in able if fighter.old_wounds]
        sides = {entrant.pk: entrant for entrant in self.entrants}
        tasks += [
            task for each in able if each.entrant_id for task in pre_fight_roll_tasks(each, sides[each.entrant_id])
        ]
        tasks += [self._aid_task(fighter) for fighter in able if AIDS_THE_WEAK in fighter.tags]
        tasks += [task for each in able if TAKES_BOUNTIES in each.tags for task in self._mark_tasks(each, able)]
        return tasks

    def _rot_task(self, fighter: Fighter) -> DiceTask[tuple[list[Effect], str | None]]:
        assert fighter.warrior
        warrior = fighter.warrior

        def script() -> Any:
            roster = load_roster(warrior.team, self.match.rulebook)
            healthy = [card.warrior for card in roster.uncaptured if card.sheet.tags.isdisjoint((ROT, ROT_PROOF))]
            return roll_for_rot(roster.card(warrior.pk).sheet, {each.slug: each.name for each in healthy})

        def apply(action: Action, outcome: tuple[list[Effect], str | None]) -> None:
            effects, infected = outcome
            careers.record(action, warrior, effects)
            if any(effect.kind == EffectKind.GONE for effect in effects):
                _bench(fighter)
            if infected:
                careers.record(action, warrior.team.warriors.get(slug=infected), [CATCHES_ROT])

        return DiceTask(TaskKind.ROT.key(fighter.slug), f"Nurgle's Rot: {fighter.name}", script, apply)

    def _old_wounds_task(self, fighter: Fighter) -> DiceTask[bool]:
        def apply(action: Action, flares_up: bool) -> None:
            if flares_up:
                _bench(fighter)

        script = partial(injuries.roll_for_old_wounds, self.match.core_rules, fighter.name, fighter.old_wounds)
        return DiceTask(TaskKind.OLD_WOUNDS.key(fighter.slug), f"Old wound: {fighter.name}", script, apply)

    def _aid_task(self, fighter: Fighter) -> DiceTask[bool]:
        def apply(action: Action, comes: bool) -> None:
            if not comes:
                _bench(fighter)
                action.say(f"{fighter} stays away.")

        assert fighter.warrior
        ratings = {each.pk: each.rating or 0 for each in self.entrants}
        without_her = ratings.pop(fighter.entrant_id or 0) - fighter.warrior.base_rating
        script = partial(roll_for_aid, fighter.name, max(ratings.values()) - without_her)
        return DiceTask(TaskKind.AID.key(fighter.slug), f"A plea to {fighter.name}", script, apply)

    def _mark_tasks(self, hunter: Fighter, able: list[Fighter]) -> list[DiceTask[str]]:
        """The answer itself is the record of whom he named."""
        heroes = {each.slug: each.name for each in able if each.is_hero and each.entrant_id != hunter.entrant_id}
        key, script = TaskKind.MARK.key(hunter.slug), partial(choose_bounty_target, hunter.name, heroes)
        return [DiceTask(key, f"The mark: {hunter.name}", script, lambda action, mark: None)] if heroes else []

    def _scenario_task(self) -> DiceTask[RolledScenario]:
        def apply(action: Action, rolled: RolledScenario) -> None:
            self.match.scenario_slug, self.match.line_up_limit = rolled.scenario.slug, rolled.limit
            self.match.save()

        return DiceTask(
            TaskKind.SCENARIO, "The scenario", lambda: scenarios.roll_scenario(self.match.core_rules), apply
        )

    def _monster_tasks(self) -> list[DiceTask[list[Monster]]]:
        def apply(action: Action, monsters: list[Monster]) -> None:
            for number, monster in enumerate(monsters, 1):
                name = f"{monster.name} {number}" if monsters.count(monster) > 1 else monster.name
                self.match.fighters.create(
                    monster=monster.slug, name=name, title="Monster", profile=monster.profile, role=Role.PICKED
                )

        scenario = self.match.scenario
        count = scenarios.monster_count(scenario, len(self.entrants)) if scenario else 0
        script = partial(scenarios.pick_monsters, self.core_rules, count)
        return [DiceTask(TaskKind.MONSTERS, "The monsters", script, apply)] if count else []

    def _check_who_can_field(self, action: Action) -> None:
        manned = {fighter.entrant_id for fighter in line_ups.available_fighters(self.fighters)}
        for entrant in self.entrants:
            entrant.has_nobody = entrant.pk not in manned
        Entrant.objects.bulk_update(self.entrants, ["has_nobody"])
        if manned:
            self.match.phase = Phase.SCENARIO
            self.match.save()
        else:
            warning = "That leaves no team with anyone to field, so the match ends for good. Check the die."
            ask_to_confirm(action, "Abandon the match?", warning, yes="The die is right")
            endings.end_without_result(action, self.match, Phase.ABANDONED, "No team has anyone left to field.")


def _bench(fighter: Fighter) -> None:
    Fighter.objects.filter(pk=fighter.pk).update(role=Role.BENCHED)
