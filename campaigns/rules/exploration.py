"""After a battle in the city: exploring, selling wyrdstone and other loot."""

from collections import Counter
from collections.abc import Sequence

from campaigns.rules.career import Effect, EffectKind, WarriorSheet
from campaigns.rules.dice import Option, Script, ask_for_number, ask_to_vouch, choose, roll
from campaigns.rules.rulebook import Rulebook
from campaigns.rules.schema import CoreRules, Warband
from campaigns.rules.schema.base import DEAREST
from campaigns.rules.words import counted, gc, listed

MOST_SHARDS = 20
KEEP = Option("keep", "Leave them as they are")

OF_A_KIND = dict(enumerate(("two", "three", "four", "five", "six"), 2))


def explore(rules: CoreRules, warband: Warband, standing: Sequence[WarriorSheet], *, won: bool) -> Script[Effect]:
    """Rolls exploration for wyrdstone. `standing` is everyone who fought and was not taken out."""
    dice = []
    for hero in (sheet for sheet in standing if sheet.is_hero):
        faces = [(yield from roll("explore", f"What does {hero.name} turn up?"))]
        if hero.unit.explores == "twice":
            faces.append((yield from roll("explore-twice", f"{hero.name} rolls a second die")))
        options = [Option(str(face), str(face)) for face in sorted(set(faces))]
        dice.append(int((yield from choose("keep-die", "Keep which?", options))))
    if won:
        dice.append((yield from roll("winners-die", "The winner's extra die")))
    for sheet in standing if dice else ():
        for ability in (sheet.unit.explores, *(skill.explores for skill in sheet.skills)):
            if ability in ("reroll", "shift"):
                yield from _change_a_die(sheet.name, ability, dice)

    kept = sorted(dice, reverse=True)[: rules.wyrdstone.dice_kept]
    shards = sum(sum(kept) >= total for total in rules.wyrdstone.totals) + warband.extra_shards
    matching = [f"{OF_A_KIND.get(times, times)} {face}s" for face, times in Counter(kept).items() if times > 1]
    text = f"{counted(shards, 'shard')}, from dice totalling {sum(kept)}"
    if matching:
        text += f". Look up {listed(matching)} in the rulebook, and claim any find as loot"
    return Effect(EffectKind.SHARDS, text, amount=shards)


def _change_a_die(name: str, ability: str, dice: list[int]) -> Script[None]:
    faces = sorted(set(dice))
    if ability == "reroll":
        options = [Option(f"{face}:0", f"Roll the {face} again") for face in faces]
    else:
        shifts = [(face, to) for face in faces for to in (face + 1, face - 1) if 0 < to < 7]
        options = [Option(f"{face}:{to}", f"Turn the {face} into a {to}") for face, to in shifts]
    change = yield from choose("change-die", f"{name} can change one die", [*options, KEEP])
    if change != KEEP.value:
        old, new = map(int, change.split(":"))
        dice[dice.index(old)] = new or (yield from roll("new-die", "The new die"))


def shard_price(rules: CoreRules, shards: int, warriors: int) -> int:
    table = rules.wyrdstone
    column = max(0, sum(warriors >= size for size in table.team_sizes) - 1)
    return table.prices[min(shards, len(table.prices)) - 1][column]


def sell_shards(rules: CoreRules, held: int, warriors: int, already: int = 0) -> Script[list[Effect]]:
    """Asks how many shards to sell. They count as one sale with those sold `already`, and fetch the difference."""
    paid = shard_price(rules, already, warriors) if already else 0
    counts = range(min(held, len(rules.wyrdstone.prices) - already), 0, -1)
    prices = {count: shard_price(rules, already + count, warriors) - paid for count in counts}
    options = [Option(str(n), f"Sell {n}{' more' * bool(already)} for {gc(price)}") for n, price in prices.items()]
    options.append(Option("0", "Sell none"))
    sold = int((yield from choose("shards-sold", f"You hold {counted(held, 'shard')}", options)))
    if not sold:
        return []
    gold = prices[sold]
    return [
        Effect(EffectKind.SHARDS, amount=-sold),
        Effect(EffectKind.GOLD, f"Sold {counted(sold, 'shard')} for {gc(gold)}", "wyrdstone", gold),
    ]


def claim_loot(rules: Rulebook, team: str) -> Script[list[Effect]]:
    kinds = [Option("gold", "Gold"), Option("shards", "Wyrdstone"), Option("item", "An item")]
    kind = yield from choose("loot", "What was found?", kinds)
    if kind == "gold":
        gold = yield from ask_for_number("loot-gold", "How much gold?", DEAREST)
        loot = Effect(EffectKind.GOLD, f"Loot: {gc(gold)}", "loot", gold)
    elif kind == "shards":
        shards = yield from ask_for_number("loot-shards", "How many shards?", MOST_SHARDS)
        loot = Effect(EffectKind.SHARDS, f"Loot: {counted(shards, 'shard')}", amount=shards)
    else:
        options = [Option(slug, item.name) for slug, item in rules.items.items() if not item.becomes]
        options.sort(key=lambda each: each.label)
        item = rules.items[(yield from choose("loot-item", "Which?", options, compact=True))]
        loot = Effect(EffectKind.GAINS, f"Loot: {item.name}", item.slug, item.price)
    return [loot] if (yield from ask_to_vouch(f"{team} claim this. {loot.text}. Is that right?")) else []
