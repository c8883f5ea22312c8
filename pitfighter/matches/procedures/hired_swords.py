"""The tasks that a team's hired swords bring after a match, and the search for those who must be found."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Any

from campaigns.models import Action, Answer, Fighter, TaskKind
from campaigns.models.kinds import task_kind
from campaigns.roster import WarriorCard
from campaigns.rules import trading_dice, upkeep
from campaigns.rules.career import EffectKind
from campaigns.rules.dice import Script
from campaigns.rules.hired_swords import bounties, charts, errands, finding
from campaigns.rules.hired_swords.charts import HiredSwordOutcome, MatchParticipation
from campaigns.rules.hired_swords.employment import Employment, OpponentTags
from campaigns.rules.hired_swords.terms import name_with_partner
from campaigns.rules.schema.hired_sword_charts import Occasion
from campaigns.rules.trading import Offer
from campaigns.services import careers
from campaigns.services.hired_swords import why_cannot_be_rehired
from pitfighter.matches.procedures.commitments import MARKET
from pitfighter.matches.procedures.dice_sequence import DiceTask
from pitfighter.matches.procedures.post_match_base import BasePostMatchTasks
from pitfighter.matches.procedures.recording import career_recorder


def bounty_target_slug(hunter: Fighter) -> str | None:
    """The slug of the fighter whom he named before the fight."""
    if bounties.TAKES_BOUNTIES not in hunter.tags:
        return None
    answers = Answer.objects.filter(match=hunter.match_id, task=TaskKind.MARK.key(hunter.slug), taken_back_in=None)
    return answers.values_list("choice", flat=True).last()


def heroes_seeking_characters(answers: Iterable[Answer], *, apart_from: str = "") -> set[str]:
    """The slugs of the heroes who have gone looking for a character, apart from in the task with this key."""
    return {each.choice for each in answers if each.question == finding.SEARCHER and each.task != apart_from}


class HiredSwordTasks(BasePostMatchTasks):
    @property
    def cards(self) -> list[WarriorCard]:
        return [card for card in self.roster.hired_swords if self.was_with_the_team(card)]

    def finds_tasks(self, when: Occasion) -> list[DiceTask[Any]]:
        tasks = []
        for card in self.cards:
            for chart in charts.charts_of(card.sheet, when):
                if self._part(card, felled=chart.needs == "felled").qualifies_for(chart):
                    key = TaskKind.FINDS.key(card.warrior.slug, chart.slug)
                    tasks.append(self._task(card, key, chart.name, partial(charts.roll_for_finds, card.sheet, chart)))
        return self._outstanding(tasks)

    def bounty_tasks(self) -> list[DiceTask[Any]]:
        tasks = []
        for card in self.cards:
            if (hunter := self.fighter_of(card)) and (slug := bounty_target_slug(hunter)):
                mark = hunter.felled.filter(slug=slug).select_related("warrior").first()
                if mark and mark.warrior:
                    value, key = mark.warrior.hired_as["cost"], TaskKind.BOUNTY.key(hunter.slug)
                    script = partial(bounties.collect_bounty, mark.name, value, won=self.entrant.won)
                    tasks.append(DiceTask(key, f"Bounty: {card.warrior}", script, career_recorder(card.warrior)))
        return self._outstanding(tasks)

    def upkeep_tasks(self, *, in_shards: bool) -> list[DiceTask[Any]]:
        cards = [card for card in self.cards if bool(card.sheet.unit.upkeep_shards) == in_shards]
        return self._outstanding(
            self._task(card, TaskKind.UPKEEP.key(card.warrior.slug), "Upkeep", partial(self._settle, employment))
            for card in cards
            if (employment := self._employment(card)).must_be_settled
        )

    def pawn_tasks(self) -> list[DiceTask[Any]]:
        """One for each item that has been sold in this purchases step."""
        unhurt = filter(self.is_unhurt, self.cards)
        broker = next((card for card in unhurt if errands.PAWNBROKER in card.sheet.unit.traits), None)
        if broker is None:
            return []
        return self._outstanding(
            DiceTask(
                TaskKind.PAWN.key(gear.slug),
                f"A better price: {gear.name}",
                partial(errands.roll_pawn_bonus, broker.sheet, gear.name, gear.listed_price),
                career_recorder(self.roster.team),
            )
            for gear in self.entrant.gear_sold_after_match
        )

    def errand_tasks(self, offers: dict[str, Offer], on_sale: dict[str, Offer]) -> Iterator[DiceTask[Any]]:
        """The optional tasks of each. `on_sale` are the `offers` that need no more dice."""
        roster = self.roster
        for card in filter(self.is_unhurt, self.cards):
            sheet, traits = card.sheet, card.sheet.unit.traits
            key = partial(TaskKind.ERRAND.key, card.warrior.slug)
            haggles = any(skill.haggles for skill in sheet.skills)
            wares = {slug: each for slug, each in on_sale.items() if haggles or slug in charts.SWORD_FIGURES.armourer}
            if wares and (haggles or errands.ARMOURER in traits):
                script, apply = partial(trading_dice.haggle, sheet, wares), career_recorder(roster.team)
                yield DiceTask(TaskKind.HAGGLE.key(card.warrior.slug), f"Haggle: {sheet.name}", script, apply)
            if markets := charts.charts_of(sheet, "market"):
                yield self._task(card, key(MARKET), "Market", partial(errands.visit_market, sheet, markets))
            if errands.STEALS in traits:
                yield self._task(card, key("steal"), "Steal", partial(errands.steal, sheet, offers))
            if errands.SNAKE_HUNTER in traits and sheet.unit.brings:
                snake = roster.rules.hired_swords[sheet.unit.brings[0]]
                if sum(each.unit.slug == snake.slug for each in roster.sheets) < (snake.most or 0):
                    yield self._task(card, key("snake"), "Catch a snake", partial(errands.catch_snake, sheet, snake))

    def character_search_tasks(
        self, heroes: Sequence[WarriorCard], answers: Sequence[Answer]
    ) -> Iterator[DiceTask[Any]]:
        """One for each who could be found. `heroes` are those who were not taken out."""
        roster, rules = self.roster, self.roster.rules
        present = {card.sheet.unit.slug for card in roster.hired_swords}
        at_the_market = {each.task.partition(":")[2] for each in answers if task_kind(each.task) == TaskKind.SEARCH}
        for slug, unit in rules.hired_swords.items():
            if not (unit.must_be_found and roster.warband.may_hire(unit) and rules.house.allows(unit.grade)):
                continue
            if slug in present or why_cannot_be_rehired(roster, unit, lambda: self.entrant.match_id):
                continue
            key = TaskKind.SEEK.key(slug)
            busy = at_the_market | heroes_seeking_characters(answers, apart_from=key)
            free = {each.warrior.slug: each.sheet for each in heroes if each.warrior.slug not in busy}
            able = {hero: sheet for hero, sheet in free.items() if finding.highest_roll_to_find(sheet) > 0}
            if not unit.dramatis_persona:
                script = partial(finding.ask_to_join, rules, unit)
            elif able:
                script = partial(finding.search_for_dramatis_persona, rules, unit, able)
            else:
                continue
            yield DiceTask(key, f"Looking for {name_with_partner(rules, unit)}", script, career_recorder(roster.team))

    def _part(self, card: WarriorCard, *, felled: bool = False) -> MatchParticipation:
        """Whether he `felled` anyone takes a query, and so is looked up only on request."""
        if (fighter := self.fighter_of(card)) is None:
            return MatchParticipation(fought=False)
        return MatchParticipation(fighter.competed, fighter.out, felled and fighter.felled.exists())

    def _employment(self, card: WarriorCard) -> Employment:
        paid = [each for each in card.career_entries if task_kind(each.task) == TaskKind.UPKEEP]
        in_arrears = bool(paid) and (paid[-1].kind, paid[-1].slug) == (EffectKind.MISS, upkeep.UNPAID)
        roster, part = self.roster, self._part(card)
        return Employment(card.sheet, roster.sheets, part, roster.shard_count, roster.stashed_items, in_arrears)

    def _settle(self, employment: Employment) -> Script[HiredSwordOutcome]:
        unit = employment.sheet.unit
        return employment.settle(
            self._opposition() if unit.upkeep_against or unit.upkeep_for_leader else OpponentTags()
        )

    def _opposition(self) -> OpponentTags:
        tags: set[str] = set()
        felled: set[str] = set()
        ours = {each.pk for each in self.fighters}
        foes = self.entrant.match.fighters.exclude(entrant=self.entrant).select_related("entrant__team")
        for foe in foes:
            if foe.competed and foe.entrant and not foe.is_gang:
                kinds = foe.entrant.team.warband_in(self.roster.rules).hiring_tags
                tags.update(kinds, foe.tags)
                if "leader" in foe.tags and foe.out_by_id in ours:
                    felled.update(kinds)
        return OpponentTags(tags, felled)

    def _task(
        self, card: WarriorCard, key: str, title: str, script: Callable[[], Script[HiredSwordOutcome]]
    ) -> DiceTask[HiredSwordOutcome]:
        def apply(action: Action, outcome: HiredSwordOutcome) -> None:
            careers.record(action, card.warrior, outcome.for_him)
            careers.record(action, self.roster.team, outcome.for_team)

        return DiceTask(key, f"{title}: {card.warrior.name}", script, apply)

    def _outstanding(self, tasks: Iterable[DiceTask[Any]]) -> list[DiceTask[Any]]:
        """A task that had nothing to ask leaves no answer, so its career entries are what show that it is done."""
        own = [entry for card in self.cards for entry in card.career_entries if entry.match_id == self.entrant.match_id]
        done = {each.task for each in self.team_career_entries + own}
        return [task for task in tasks if task.key not in done]
