"""Selling wyrdstone, and claiming what a scenario gave as loot."""

from campaigns.rules.career import Effect, EffectKind
from campaigns.rules.dice import Option, Script, ask_for_number, ask_to_vouch, choose
from campaigns.rules.exploration.chart import CHART
from campaigns.rules.rulebook import Rulebook
from campaigns.rules.schema import CoreRules, Warband
from campaigns.rules.schema.base import DEAREST
from campaigns.rules.warband_content import items_offered
from campaigns.rules.words import counted, gc

MOST_SHARDS = 20


def total_for_shards(rules: CoreRules, shards: int, warriors: int) -> int:
    table = rules.wyrdstone
    column = max(0, sum(warriors >= size for size in table.team_sizes) - 1)
    return table.prices[min(shards, len(table.prices)) - 1][column]


def sell_shards(rules: CoreRules, held: int, warriors: int, already: int = 0) -> Script[list[Effect]]:
    """Asks how many shards to sell. They count as one sale with those sold `already`, and fetch the difference."""
    paid = total_for_shards(rules, already, warriors) if already else 0
    counts = range(min(held, len(rules.wyrdstone.prices) - already), 0, -1)
    prices = {count: total_for_shards(rules, already + count, warriors) - paid for count in counts}
    more = " more" if already else ""
    options = [Option(str(n), f"Sell {n}{more} for {gc(price)}") for n, price in prices.items()]
    options.append(Option("0", "Sell none"))
    sold = int((yield from choose("shards-sold", f"You hold {counted(held, 'shard')}", options)))
    if not sold:
        return []
    gold = prices[sold]
    return [
        Effect(EffectKind.SHARDS, amount=-sold),
        Effect(EffectKind.GOLD, f"Sold {counted(sold, 'shard')} for {gc(gold)}", "wyrdstone", gold),
    ]


def claim_loot(rules: Rulebook, warband: Warband, team: str) -> Script[list[Effect]]:
    kinds = [Option("gold", "Gold"), Option("shards", "Wyrdstone"), Option("item", "An item")]
    kind = yield from choose("loot", "What was found?", kinds)
    if kind == "gold":
        gold = yield from ask_for_number("loot-gold", "How much gold?", DEAREST)
        loot = Effect(EffectKind.GOLD, f"Loot: {gc(gold)}", "loot", gold)
    elif kind == "shards":
        shards = yield from ask_for_number("loot-shards", "How many shards?", MOST_SHARDS)
        loot = Effect(EffectKind.SHARDS, f"Loot: {counted(shards, 'shard')}", amount=shards)
    else:
        items = [item for item in items_offered(rules, warband).values() if not item.becomes]
        options = [Option(item.slug, item.name) for item in items if item.slug not in CHART.artefacts]
        options.sort(key=lambda each: each.label)
        item = rules.items[(yield from choose("loot-item", "Which?", options, compact=True))]
        loot = Effect(EffectKind.GAINS, f"Loot: {item.name}", item.slug, item.price)
    return [loot] if (yield from ask_to_vouch(f"{team} claim this. {loot.text}. Is that right?")) else []
