"""The tasks that are due in the purchases step: upkeep, selling wyrdstone, and better prices for what is sold."""

from functools import partial
from typing import Any

from campaigns.models import Action, TaskKind
from campaigns.models.kinds import task_key_pattern, task_kind
from campaigns.roster import WarriorCard
from campaigns.rules import upkeep
from campaigns.rules.career import Effect, EffectKind
from campaigns.rules.dice import Script
from campaigns.rules.exploration.locations import TEAM
from campaigns.rules.exploration.loot import sell_shards
from campaigns.rules.post_match import income
from campaigns.rules.post_match.lookup import warband_post_match_rules
from campaigns.rules.schema.post_match import PlainRule
from campaigns.rules.words import gc
from campaigns.services import ledger
from pitfighter.matches.procedures.dice_sequence import DiceTask
from pitfighter.matches.procedures.hired_swords import HiredSwordTasks
from pitfighter.matches.procedures.post_match_base import BasePostMatchTasks
from pitfighter.matches.procedures.recording import career_recorder


class UpkeepAndSaleTasks(BasePostMatchTasks):
    def tasks(self) -> list[DiceTask[Any]]:
        swords = HiredSwordTasks(self.entrant, self.roster, self.fighters)
        # Whoever is paid in shards comes before their sale, which may be needed to pay the rest.
        tasks = swords.upkeep_tasks(in_shards=True)
        if self.entrant.match.is_street:
            tasks += self._wyrdstone_tasks()
            if any(task_kind(each.task) == TaskKind.SHARDS for each in self.team_career_entries):
                tasks += swords.finds_tasks("selling")
        for card in self.roster.cards:
            # A beast must be fed whether it fought or not.
            if card.sheet.unit.upkeep and not card.sheet.unit.hired and self.was_with_the_team(card):
                tasks.append(self._beast_upkeep_task(card))
        tasks += swords.upkeep_tasks(in_shards=False) + self._feud_tasks()
        return tasks + (swords.pawn_tasks() or self._resale_tasks())

    def _wyrdstone_tasks(self) -> list[DiceTask[Any]]:
        """The sale of wyrdstone: once after each street battle, and again whenever shards are claimed as loot."""
        roster, match_id = self.roster, self.entrant.match_id
        sales = [each for each in roster.career_entries if task_kind(each.task) == TaskKind.SHARDS]
        sold = -sum(each.amount for each in sales if each.match_id == match_id and each.kind == EffectKind.SHARDS)
        if not roster.shard_count or sold >= len(roster.rules.wyrdstone.prices):
            return []
        last_sale = max((each.pk for each in sales if each.match_id != match_id), default=0)
        eaten = sum(
            each.amount for each in roster.career_entries if each.kind == EffectKind.MEAL and each.pk > last_sale
        )
        size = income.size_for_income(roster.rules, roster.sheets, eaten)
        script = partial(sell_shards, roster.rules, roster.shard_count, size, sold)
        # Claims that have been undone count too, so that no key is used twice.
        claimed = task_key_pattern(TaskKind.LOOT, TaskKind.LOCATION)
        claims = roster.team.career.filter(match=match_id, kind=EffectKind.SHARDS, task__regex=claimed).count()
        key = TaskKind.SHARDS.key(claims) if claims else TaskKind.SHARDS
        return [DiceTask(key, "Selling wyrdstone", script, career_recorder(roster.team))]

    def _beast_upkeep_task(self, beast: WarriorCard) -> DiceTask[Any]:
        roster, unit, slug = self.roster, beast.sheet.unit, beast.warrior.slug
        gold = upkeep.upkeep_due(unit, roster.sheets)
        food = {card.warrior.slug: card.warrior.name for card in roster.cards if card.sheet.tags & set(unit.eats)}

        def script() -> Script[dict[str, list[Effect]]]:
            short = bool(food or unit.short_upkeep) and ledger.balance(roster.team) < gold
            return upkeep.settle_upkeep(beast.sheet, slug, gold, food if short else {}, is_short=short)

        return DiceTask(TaskKind.UPKEEP.key(slug), f"Upkeep: {beast.warrior.name}", script, self.record_effects)

    def _feud_tasks(self) -> list[DiceTask[Any]]:
        if not (feud := self.roster.warband.hiring.feud):
            return []
        cards = list(filter(self.was_with_the_team, self.roster.cards))
        sides = {tag: [card.warrior.slug for card in cards if tag in card.sheet.tags] for tag in feud.between}
        if not all(sides.values()):
            return []

        def apply(action: Action, leaving: list[str]) -> None:
            paid = Effect(EffectKind.GOLD, f"Keeping the peace: {gc(feud.upkeep)}", "upkeep", -feud.upkeep)
            self.record_effects(action, {slug: [upkeep.LEAVES_UNPAID] for slug in leaving} or {TEAM: [paid]})

        script = partial(upkeep.settle_feud, feud.upkeep, sides)
        return [DiceTask(TaskKind.UPKEEP.key("feud"), "Upkeep: keeping the peace", script, apply)]

    def _resale_tasks(self) -> list[DiceTask[Any]]:
        """For a list that knows who to sell to. The keys are a pawnbroker's, so that no sale has both."""
        roster, tasks = self.roster, []
        if any(
            rule.kind == "resale-dice" for rule in warband_post_match_rules(roster.rules, roster.warband, PlainRule)
        ):
            for gear in self.entrant.gear_sold_after_match:
                key, script = TaskKind.PAWN.key(gear.slug), partial(income.roll_resale_dice, gear.as_item)
                if gear.as_item.price_dice and all(each.task != key for each in roster.career_entries):
                    tasks.append(DiceTask(key, f"A better price: {gear.name}", script, career_recorder(roster.team)))
        return tasks
