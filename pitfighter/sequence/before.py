"""The dice that all the teams share before a fight: gates, old battle wounds and the scenario."""

from functools import cached_property
from typing import Any

from campaigns.models import Action, Answer, Entrant, Fighter, Match, Phase, Role
from campaigns.rules import arena, injuries, scenarios
from campaigns.rules.scenarios import Terms
from campaigns.rules.schema import Monster
from pitfighter.sequence import endings, line_ups
from pitfighter.sequence.parties import entrants_of, require_party
from pitfighter.sequence.procedures import Procession, Task, Turn


class BeforeTheFight(Procession):
    def __init__(self, match: Match, entrants: list[Entrant] | None = None) -> None:
        self.match = match
        self.entrants = entrants or entrants_of(match)

    @cached_property
    def fighters(self) -> list[Fighter]:
        return list(self.match.fighters.all())

    def forget(self) -> None:
        vars(self).pop("fighters", None)

    @property
    def step(self) -> str:
        return self.match.phase

    @property
    def is_sealed(self) -> bool:
        # The roll that benches the last warrior also ends the match, and refunds its stakes.
        return super().is_sealed or not self.match.is_undecided

    def authorise(self, action: Action, turn: Turn) -> None:
        require_party(action, self.entrants)

    def tasks(self) -> list[Task[Any]]:
        tasks: list[Task[Any]] = []
        if self.step == Phase.ARENA:
            tasks = [self._gates()]
        elif self.step == Phase.WOUNDS:
            tasks = [self._old_wounds(fighter) for fighter in self.fighters if fighter.old_wounds]
        elif self.step == Phase.SCENARIO:
            tasks = [self._scenario(), *self._monsters()]
        return [task for task in tasks if not self.is_done(task.key)]

    def leave_step(self, action: Action) -> bool:
        if self.step == Phase.WOUNDS:
            self._count_heads(action)
        elif self.step == Phase.SCENARIO:
            line_ups.begin(self.match, self.entrants, self.fighters, final=self.answers[-1].rolled_by_app)
        else:
            return False
        return True

    def rewind(self, action: Action, answers: list[Answer]) -> None:
        match, step = self.match, answers[0].step
        if step == Phase.ARENA:
            match.entrants.update(gate="")
        elif step == Phase.WOUNDS:
            slugs = [answer.task.removeprefix("wounds:") for answer in answers]
            match.fighters.filter(slug__in=slugs).update(role=Role.RESERVE)
            match.entrants.update(has_nobody=False)
        else:
            match.fighters.filter(entrant=None).delete()
            match.fighters.filter(role=Role.PICKED).update(role=Role.RESERVE)
            match.result_version += 1
            if answers[0].task == "scenario":
                match.scenario_slug, match.line_up_limit = "", None
        match.phase = step
        match.save()

    def _gates(self) -> Task[list[str]]:
        def apply(action: Action, gates: list[str]) -> None:
            for entrant, gate in zip(self.entrants, gates, strict=True):
                entrant.gate = gate
            Entrant.objects.bulk_update(self.entrants, ["gate"])

        return Task("gates", "The draw for gates", lambda: arena.gate_draw([str(e) for e in self.entrants]), apply)

    def _old_wounds(self, fighter: Fighter) -> Task[bool]:
        def apply(action: Action, benched: bool) -> None:
            if benched:
                Fighter.objects.filter(pk=fighter.pk).update(role=Role.BENCHED)

        title = f"Old wound: {fighter.name}"
        return Task(
            f"wounds:{fighter.slug}", title, lambda: injuries.old_wounds_bench(fighter.name, fighter.old_wounds), apply
        )

    def _scenario(self) -> Task[Terms]:
        def apply(action: Action, terms: Terms) -> None:
            self.match.scenario_slug, self.match.line_up_limit = terms.scenario.slug, terms.limit
            self.match.save()

        return Task("scenario", "The scenario", lambda: scenarios.scenario_roll(self.match.rules), apply)

    def _monsters(self) -> list[Task[list[Monster]]]:
        def apply(action: Action, monsters: list[Monster]) -> None:
            for number, monster in enumerate(monsters, 1):
                name = f"{monster.name} {number}" if monsters.count(monster) > 1 else monster.name
                self.match.fighters.create(monster=monster.slug, name=name, title="Monster", role=Role.PICKED)

        scenario = self.match.scenario
        count = scenarios.monster_count(scenario, len(self.entrants)) if scenario else 0
        task = Task("monsters", "The monsters", lambda: scenarios.pick_monsters(self.match.rules, count), apply)
        return [task] if count else []

    def _count_heads(self, action: Action) -> None:
        manned = {fighter.entrant_id for fighter in self.fighters if fighter.role != Role.BENCHED}
        for entrant in self.entrants:
            entrant.has_nobody = entrant.pk not in manned
        Entrant.objects.bulk_update(self.entrants, ["has_nobody"])
        if manned:
            self.match.phase = Phase.SCENARIO
            self.match.save()
        else:
            endings.cancel(action, self.match, Phase.ABANDONED, "No team has anyone left to field.")
