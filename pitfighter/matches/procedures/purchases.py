"""The optional tasks of the purchases step: loot, veterans, rare items, haggling, ventures and errands."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

from campaigns.models import Action, Entrant, TaskKind
from campaigns.roster import Roster, WarriorCard
from campaigns.rules import carrying, rare_items, trading, trading_dice
from campaigns.rules.career import EffectKind
from campaigns.rules.exploration.loot import claim_loot
from campaigns.rules.rare_items import RareItemSearch
from campaigns.rules.trading import Offer
from campaigns.services import ledger
from pitfighter.matches.procedures.captivity.corpses import corruption_tasks
from pitfighter.matches.procedures.dice_sequence import DiceSequence, DiceTask
from pitfighter.matches.procedures.hired_swords import HiredSwordTasks
from pitfighter.matches.procedures.post_match_base import BasePostMatchTasks
from pitfighter.matches.procedures.recording import career_recorder
from pitfighter.matches.procedures.ventures import VentureTasks


class PurchaseTasks(BasePostMatchTasks):
    def tasks(self, sequence: DiceSequence) -> Iterator[DiceTask[Any]]:
        entrant, roster = self.entrant, self.roster
        rules, for_team = roster.rules, career_recorder(roster.team)
        if entrant.match.is_street:
            loot = partial(claim_loot, rules, roster.warband, roster.team.name)
            yield DiceTask(sequence.next_task_key(TaskKind.LOOT), "Other loot", loot, for_team)
        if any(cards[0].sheet.xp for cards in roster.groups.values()):
            yield DiceTask(TaskKind.VETERANS, "Veterans for hire", trading_dice.roll_veterans_xp, self._save_veteran_xp)

        ventures = VentureTasks(entrant, roster, self.fighters, sequence.answers_not_taken_back)
        yield from ventures.tasks()

        offers = trading.offers_for_team(rules, roster.warband, roster.sheets, has_fought=True)
        rolled = {each.slug for each in self.team_career_entries if each.kind in (EffectKind.FOUND, EffectKind.PRICED)}
        on_sale = {slug: offer for slug, offer in offers.items() if not offer.needs_dice or slug in rolled}
        heroes = list(filter(self.is_unhurt, roster.heroes))
        for card in heroes:
            if key := ventures.rare_item_search_key(card):
                yield from self._search_tasks(card, key, offers)
            yield from self._haggles_and_hunts(card, on_sale)
        if unpriced := {slug: offer for slug, offer in offers.items() if slug not in on_sale and not offer.rarity}:
            price = partial(trading_dice.pick_item_and_roll_price, unpriced)
            yield DiceTask(sequence.next_task_key(TaskKind.PRICE), "Roll for an item's price", price, for_team)
        yield from corruption_tasks(entrant, roster, [card for card in heroes if ventures.rare_item_search_key(card)])

        swords = HiredSwordTasks(entrant, roster, self.fighters)
        yield from swords.errand_tasks(offers, on_sale)
        yield from swords.character_search_tasks(
            [card for card in heroes if not ventures.has_ventured(card)], sequence.answers_not_taken_back
        )

    def _save_veteran_xp(self, action: Action, xp: int) -> None:
        self.entrant.veteran_xp = xp
        self.entrant.save()

    def _search_tasks(self, hero: WarriorCard, key: str, offers: Mapping[str, Offer]) -> Iterator[DiceTask[Any]]:
        roster, sheet = self.roster, hero.sheet
        if rare := rare_offers_for_hero(self.entrant, roster, hero, offers):
            treasury = partial(ledger.balance, roster.team)
            search = partial(rare_items.search_for_rare_item, sheet, rare, treasury, roster.sheets, hero.current_items)
            yield DiceTask(key, f"Rare item: {sheet.name}", search, career_recorder(roster.team))

    def _haggles_and_hunts(self, hero: WarriorCard, on_sale: Mapping[str, Offer]) -> Iterator[DiceTask[Any]]:
        sheet, slug = hero.sheet, hero.warrior.slug
        if any(skill.haggles for skill in sheet.skills) or any(item.haggles for item in hero.current_items):
            haggle, for_team = partial(trading_dice.haggle, sheet, on_sale), career_recorder(self.roster.team)
            yield DiceTask(TaskKind.HAGGLE.key(slug), f"Haggle: {sheet.name}", haggle, for_team)
        for item in self.roster.rules.goods.values():
            if item.hunted and carrying.may_use(sheet, item) and not hero.copies_of(item.slug):
                key, hunt = TaskKind.HUNT.key(slug, item.slug), partial(trading_dice.hunt_for_item, sheet, item)
                yield DiceTask(key, f"{item.name}: {sheet.name}", hunt, career_recorder(hero.warrior))


def rare_offers_for_hero(
    entrant: Entrant, roster: Roster, hero: WarriorCard, market: Mapping[str, Offer]
) -> dict[str, Offer]:
    counts_deeds = any(offer.item.sought == "by-deeds" for offer in market.values())
    felled = entrant.foes_felled_by_warrior_id[hero.warrior.pk] if counts_deeds else 0
    offers = RareItemSearch(hero.sheet, roster.sheets, roster.stashed_items, felled).offers(market)
    return {slug: offers[slug] for slug in offers if slug not in roster.sold_out_slugs}
