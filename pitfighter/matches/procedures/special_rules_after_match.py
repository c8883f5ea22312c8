"""The tasks that a list's own rules call for after a match, before the team can spend anything."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from campaigns.models import Action, Answer, Fighter, Gear, Outcome, TaskKind
from campaigns.roster import WarriorCard
from campaigns.rules.captivity.special_fates import FreeRecruit
from campaigns.rules.career import Effect, EffectKind
from campaigns.rules.dice import Script, script_returning
from campaigns.rules.post_match import blessing, chaos, income
from campaigns.rules.post_match.chaos import ChaosOutcome
from campaigns.rules.post_match.lookup import post_match_rule_of, rules_matching
from campaigns.rules.schema.post_match import BribeRule, GambleRule, GodsEyeRule, PlainRule, PostMatchRule
from campaigns.rules.user_text import NAME_LENGTH
from campaigns.services import careers, hiring, ledger
from pitfighter.matches.procedures.dice_sequence import DiceTask
from pitfighter.matches.procedures.post_match_base import BasePostMatchTasks
from pitfighter.matches.procedures.recording import add_free_recruit, career_recorder


class SpecialRuleTasks(BasePostMatchTasks):
    @property
    def _heroes_who_fought(self) -> Iterator[tuple[WarriorCard, Fighter]]:
        for card in self.roster.heroes:
            fighter = self.fighter_of(card)
            if fighter and fighter.competed and not card.warrior.captor_id:
                yield card, fighter

    def with_blessing(self, tasks: Sequence[DiceTask[Any]], answers: Sequence[Answer]) -> list[DiceTask[Any]]:
        """The tasks, with the casting of a blessing first. If it works, each task offers it until one has used it."""
        if self.has_entry_from(TaskKind.BLESSING):
            used_in = {e.task for e in answers if e.question == blessing.CHANGE_DIE and e.choice != blessing.KEEP}
            return [task if used_in - {task.key} else _blessed(task) for task in tasks]
        if not tasks or self.entrant.match.is_exhibition:
            return list(tasks)
        for card, fighter in self._heroes_who_fought:
            if not fighter.out and (spell := blessing.castable_blessing(card.sheet, card.current_items)):
                cast = partial(blessing.cast_blessing, card.sheet, spell)
                return [DiceTask(TaskKind.BLESSING, spell.name, cast, career_recorder(self.roster.team)), *tasks]
        return list(tasks)

    def tasks_before_advances(self) -> list[DiceTask[Any]]:
        tasks = []
        for card, fighter in self._heroes_who_fought:
            rule = chaos.eye_of_the_gods_rule(card.sheet)
            if rule and "leader" in fighter.tags and self.entrant.outcome != Outcome.DREW:
                tasks.append(self._verdict_task(card, rule, partial(self._eye_of_the_gods, card, fighter, rule)))
        return tasks

    def tasks_after_advances(self) -> list[DiceTask[Any]]:
        roster, tasks = self.roster, self._perishing_tasks()
        for card in roster.heroes:
            if (doom := chaos.overdue_profile_rule(card.sheet)) and not card.warrior.captor_id:
                verdict = chaos.turn_into_unit(card.sheet, doom.turns_into, roster.sheets)
                tasks.append(self._verdict_task(card, doom, partial(script_returning, verdict)))
        for card, fighter in self._heroes_who_fought:
            if (bribe := post_match_rule_of(card.sheet, BribeRule)) and any(each.out for each in self.fighters):
                tasks.append(self._gold_task(card, bribe, partial(income.pay_bribes, card.sheet, bribe)))
            if (gamble := post_match_rule_of(card.sheet, GambleRule)) and not fighter.out:
                tasks.append(self._gold_task(card, gamble, partial(income.gamble, card.sheet, gamble)))
        return tasks

    def _eye_of_the_gods(self, card: WarriorCard, fighter: Fighter, rule: GodsEyeRule) -> Script[ChaosOutcome]:
        won = self.entrant.won
        if won:
            # An outside gang is one fighter, and a blow against it says how many of them were taken out.
            of_a_gang = fighter.blows_dealt.filter(victim__warrior=None, victim__monster="")
            bonus = self.entrant.foes_felled_by_warrior_id[card.warrior.pk] + sum(blow.wounds for blow in of_a_gang)
        else:
            bonus = sum(each.is_hero and each.out for each in self.fighters)
        return chaos.roll_eye_of_the_gods(card.sheet, rule, self.roster.sheets, won=won, bonus=bonus)

    def _perishing_tasks(self) -> list[DiceTask[Any]]:
        """Removes the gear that lasts only until the team's next match. It asks nothing."""
        roster = self.roster
        rules = rules_matching(roster.rules, PlainRule, {gear.item for gear in roster.tradable_gear})
        slugs = {rule.of[0] for rule in rules if rule.kind == "perishes"}
        perished = [gear for gear in roster.tradable_gear if gear.item in slugs]

        def apply(action: Action, outcome: list[Gear]) -> None:
            for gear in outcome:
                holder = roster.card(gear.warrior_id).warrior if gear.warrior_id else roster.team
                careers.record(action, holder, [Effect(EffectKind.USED, f"{gear.name}: gone", gear.item)])

        script = partial(script_returning, perished)
        return [DiceTask(TaskKind.USE.key("perished"), "Used up", script, apply)] if perished else []

    def _verdict_task(
        self, card: WarriorCard, rule: PostMatchRule, script: Callable[[], Script[ChaosOutcome]]
    ) -> DiceTask[ChaosOutcome]:
        def apply(action: Action, verdict: ChaosOutcome) -> None:
            careers.record(action, card.warrior, verdict.his)
            if unit := verdict.turns_into:
                group = hiring.create_group_if_henchmen(action, self.roster.team, unit, unit.plural)
                add_free_recruit(
                    action, self.roster, FreeRecruit(unit, f"{card.warrior} the Changed"[:NAME_LENGTH]), group
                )

        return DiceTask(TaskKind.SPECIAL_RULE.key(card.warrior.slug, rule.slug), rule.name, script, apply)

    def _gold_task(
        self, card: WarriorCard, rule: PostMatchRule, script: Callable[[int], Script[list[Effect]]]
    ) -> DiceTask[Any]:
        """`script` is given what is in the treasury."""
        key, team = TaskKind.SPECIAL_RULE.key(card.warrior.slug, rule.slug), self.roster.team
        return DiceTask(key, rule.name, lambda: script(ledger.balance(team)), career_recorder(team))


def _blessed(task: DiceTask[Any]) -> DiceTask[Any]:
    return replace(task, script=lambda: blessing.with_blessing_offered(task.script()))
