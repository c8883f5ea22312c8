"""The tasks of the purchases step: upkeep and wyrdstone, which are due, and the trading post's dice, which are not."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from campaigns.models import Action, Entrant, Fighter, TaskKind
from campaigns.models.kinds import task_key_pattern, task_kind
from campaigns.roster import Roster, WarriorCard
from campaigns.rules import carrying, rare_items, trading, trading_dice, upkeep
from campaigns.rules.career import Effect, EffectKind, Fate
from campaigns.rules.exploration.loot import claim_loot, sell_shards
from campaigns.rules.post_match import income
from campaigns.rules.post_match.lookup import team_rules
from campaigns.rules.rare_items import RareItemSearch
from campaigns.rules.schema.post_match import PlainRule
from campaigns.rules.words import gc
from campaigns.services import careers, ledger
from pitfighter.matches.procedures.captivity.corpses import corruption_tasks
from pitfighter.matches.procedures.dice_sequence import DiceSequence, DiceTask
from pitfighter.matches.procedures.hired_swords import HiredSwordTasks
from pitfighter.matches.procedures.recording import career_recorder
from pitfighter.matches.procedures.ventures import HeroVentures


def required_tasks(entrant: Entrant, roster: Roster, fighters: Sequence[Fighter]) -> list[DiceTask[Any]]:
    swords = HiredSwordTasks(entrant, roster, fighters)
    # Whoever is paid in shards comes before their sale, which may be needed to pay the rest.
    tasks = swords.upkeep(in_shards=True)
    if entrant.match.is_street:
        tasks += _wyrdstone_tasks(entrant, roster)
        if any(
            each.match_id == entrant.match_id and task_kind(each.task) == TaskKind.SHARDS for each in roster.entries
        ):
            tasks += swords.finds("selling")
    for card in roster.cards:
        # A beast must be fed whether it fought or not.
        unit = card.sheet.unit
        if unit.upkeep and not unit.hired and card.warrior.hired_in_id < (entrant.match.ended_in_id or 0):
            tasks.append(_upkeep_task(roster, card))
    return (
        tasks
        + swords.upkeep(in_shards=False)
        + _feud_tasks(entrant, roster)
        + (swords.pawning() or _resale_tasks(entrant, roster))
    )


def _resale_tasks(entrant: Entrant, roster: Roster) -> list[DiceTask[Any]]:
    """For a list that knows who to sell to. The keys are a pawnbroker's, so that no sale has both."""
    if not any(rule.kind == "resale-dice" for rule in team_rules(roster.rules, roster.warband, PlainRule)):
        return []
    return [
        DiceTask(
            TaskKind.PAWN.key(gear.slug),
            f"A better price: {gear.name}",
            partial(income.roll_resale_dice, gear.as_item),
            career_recorder(roster.team),
        )
        for gear in entrant.gear_sold
        if gear.as_item.price_dice and all(each.task != TaskKind.PAWN.key(gear.slug) for each in roster.entries)
    ]


def _wyrdstone_tasks(entrant: Entrant, roster: Roster) -> list[DiceTask[Any]]:
    """The sale of wyrdstone: once after each street battle, and again whenever shards are claimed as loot."""
    entries = [each for each in roster.entries if (each.match_id, each.kind) == (entrant.match_id, EffectKind.SHARDS)]
    sold = -sum(each.amount for each in entries if task_kind(each.task) == TaskKind.SHARDS)
    if not roster.shard_count or sold >= len(roster.rules.wyrdstone.prices):
        return []
    # Those that have been undone count too, so that no key is used twice.
    loot = roster.team.career.filter(
        match=entrant.match_id, kind=EffectKind.SHARDS, task__regex=task_key_pattern(TaskKind.LOOT, TaskKind.LOCATION)
    )
    earlier = [e.pk for e in roster.entries if task_kind(e.task) == TaskKind.SHARDS and e.match_id != entrant.match_id]
    eaten = sum(e.amount for e in roster.entries if e.kind == EffectKind.MEAL and e.pk > max(earlier, default=0))
    size = income.size_for_income(roster.rules, roster.sheets, eaten)
    script = partial(sell_shards, roster.rules, roster.shard_count, size, sold)
    key = TaskKind.SHARDS.key(claims) if (claims := loot.count()) else TaskKind.SHARDS
    return [DiceTask(key, "Selling wyrdstone", script, career_recorder(roster.team))]


def _upkeep_task(roster: Roster, card: WarriorCard) -> DiceTask[dict[str, list[Effect]]]:
    warriors = {each.warrior.slug: each.warrior for each in roster.cards}
    gold, unit = upkeep.upkeep_due(card.sheet.unit, roster.sheets), card.sheet.unit
    food = {each.warrior.slug: each.warrior.name for each in roster.cards if each.sheet.tags.intersection(unit.eats)}

    def script() -> Any:
        short = bool(food or unit.short_upkeep) and ledger.balance(roster.team) < gold
        return upkeep.upkeep(card.sheet, card.warrior.slug, gold, food if short else {}, is_short=short)

    def apply(action: Action, effects: dict[str, list[Effect]]) -> None:
        for slug, his in effects.items():
            careers.record(action, warriors[slug], his)

    return DiceTask(TaskKind.UPKEEP.key(card.warrior.slug), f"Upkeep: {card.warrior.name}", script, apply)


def _feud_tasks(entrant: Entrant, roster: Roster) -> list[DiceTask[Any]]:
    if not (feud := roster.warband.hiring.feud):
        return []
    cards = {
        each.warrior.slug: each for each in roster.cards if each.warrior.hired_in_id < (entrant.match.ended_in_id or 0)
    }
    sides = {tag: [slug for slug, card in cards.items() if tag in card.sheet.tags] for tag in feud.between}

    def apply(action: Action, leaving: list[str]) -> None:
        paid = Effect(EffectKind.GOLD, f"Keeping the peace: {gc(feud.upkeep)}", "upkeep", -feud.upkeep)
        careers.record(action, roster.team, [] if leaving else [paid])
        for slug in leaving:
            careers.record(action, cards[slug].warrior, [Effect(EffectKind.GONE, "Leaves unpaid", Fate.LEFT)])

    script = partial(upkeep.settle_feud, feud.upkeep, sides)
    return [DiceTask(TaskKind.UPKEEP.key("feud"), "Upkeep: keeping the peace", script, apply)] * all(sides.values())


def optional_tasks(
    sequence: DiceSequence, entrant: Entrant, roster: Roster, fighters: Sequence[Fighter]
) -> Iterator[DiceTask[Any]]:
    rules, for_team = roster.rules, career_recorder(roster.team)
    if entrant.match.is_street:
        loot = partial(claim_loot, rules, roster.warband, roster.team.name)
        yield DiceTask(sequence.next_key(TaskKind.LOOT), "Other loot", loot, for_team)
    if any(cards[0].sheet.xp for cards in roster.groups.values()):
        yield _veterans_task(entrant)

    offers = trading.market(rules, roster.warband, roster.sheets, has_fought=True)
    entries = [each for each in roster.entries if each.match_id == entrant.match_id]
    rolled = {each.slug for each in entries if each.kind in (EffectKind.FOUND, EffectKind.PRICED)}
    unhurt = {fighter.warrior_id for fighter in fighters if not fighter.out}
    heroes = [card for card in roster.heroes if card.is_fit and card.warrior.pk in unhurt]
    on_sale = {item: offer for item, offer in offers.items() if not offer.needs_dice or item in rolled}
    treasury = partial(ledger.balance, roster.team)
    ventures = HeroVentures(entrant, roster, fighters, sequence.kept_answers)
    yield from ventures.tasks()
    for card in heroes:
        sheet, slug = card.sheet, card.warrior.slug
        if (key := ventures.search_key(card)) and (rare := rare_offers(entrant, roster, card, offers)):
            search = partial(rare_items.search_for_rare_item, sheet, rare, treasury, roster.sheets, card.current_items)
            yield DiceTask(key, f"Rare item: {sheet.name}", search, for_team)
        if any(skill.haggles for skill in sheet.skills) or any(item.haggles for item in card.current_items):
            haggle = partial(trading_dice.haggle, sheet, on_sale)
            yield DiceTask(TaskKind.HAGGLE.key(slug), f"Haggle: {sheet.name}", haggle, for_team)
        for item in rules.goods.values():
            if item.hunted and carrying.may_use(sheet, item) and not card.copies_of(item.slug):
                key, hunt = TaskKind.HUNT.key(slug, item.slug), partial(trading_dice.hunt, sheet, item)
                yield DiceTask(key, f"{item.name}: {sheet.name}", hunt, career_recorder(card.warrior))
    if unpriced := {s: each for s, each in offers.items() if each.variable and not each.rarity and s not in rolled}:
        price = partial(trading_dice.ask_price, unpriced)
        yield DiceTask(sequence.next_key(TaskKind.PRICE), "Roll for an item's price", price, for_team)
    yield from corruption_tasks(entrant, roster, [card for card in heroes if ventures.search_key(card)])
    swords = HiredSwordTasks(entrant, roster, fighters)
    yield from swords.errand_tasks(offers, on_sale)
    yield from swords.searches([card for card in heroes if not ventures.has_ventured(card)], sequence.kept_answers)


def rare_offers(
    entrant: Entrant, roster: Roster, hero: WarriorCard, market: Mapping[str, trading.Offer]
) -> dict[str, trading.Offer]:
    counts_deeds = any(offer.item.sought == "by-deeds" for offer in market.values())
    felled = entrant.foes_felled[hero.warrior.pk] if counts_deeds else 0
    offers = RareItemSearch(hero.sheet, roster.sheets, roster.stashed_items, felled).offers(market)
    return {slug: offers[slug] for slug in offers if slug not in roster.sold_out}


def _veterans_task(entrant: Entrant) -> DiceTask[int]:
    def apply(action: Action, xp: int) -> None:
        entrant.veteran_xp = xp
        entrant.save()

    return DiceTask(TaskKind.VETERANS, "Veterans for hire", trading_dice.veterans_roll, apply)
