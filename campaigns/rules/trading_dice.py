"""The dice of the purchases step: veterans, asking prices, haggling and hunting."""

from collections.abc import Mapping, Sequence

from campaigns.rules.career import Effect, EffectKind, WarriorSheet
from campaigns.rules.carrying import may_use
from campaigns.rules.dice import TWO_D6, Dice, Option, Script, choose, highest_passing_roll, roll, roll_at_most
from campaigns.rules.schema import Item
from campaigns.rules.trading import Offer
from campaigns.rules.words import gc


def roll_veterans_xp() -> Script[int]:
    return roll("veterans", "How much XP do the veterans for hire have between them?", TWO_D6)


def pick_offer(prompt: str, offers: Mapping[str, Offer], team: Sequence[WarriorSheet] = ()) -> Script[Offer]:
    def heading(item: Item) -> str:
        if team and not (item.becomes or any(may_use(each, item) for each in team)):
            return "Nobody on the team can carry these yet"
        return "Of a special metal" if item.base and item.category == "melee" else "For sale"

    options = []
    for slug, offer in offers.items():
        label = f"{offer.item.name}: {offer.price_text}" + (" (not in the pit)" if offer.item.not_in_pit else "")
        options.append(Option(slug, label, heading=heading(offer.item)))
    options.sort(key=lambda each: (each.heading != "For sale", each.heading.startswith("Nobody"), each.label))
    return offers[(yield from choose("item", prompt, options, compact=True))]


def roll_price(offer: Offer) -> Script[int]:
    if not offer.variable:
        return offer.price
    total = yield from roll("price", f"{offer.item.name}: what is the asking price?", Dice(offer.item.price_dice))
    return offer.price + total * offer.item.price_times


def pick_item_and_roll_price(offers: Mapping[str, Offer]) -> Script[list[Effect]]:
    offer = yield from pick_offer("The price of what?", offers)
    price = yield from roll_price(offer)
    return [Effect(EffectKind.PRICED, f"For sale: {offer.item.name}, {gc(price)} each", offer.item.slug, price)]


def haggle(hero: WarriorSheet, offers: Mapping[str, Offer]) -> Script[list[Effect]]:
    item = (yield from pick_offer(f"What does {hero.name} haggle over?", offers)).item
    off = yield from roll("discount", "How much comes off?", TWO_D6)
    return [Effect(EffectKind.HAGGLED, f"Haggled {gc(off)} off one {item.name.lower()}", item.slug, off)]


def hunt_for_item(hero: WarriorSheet, item: Item) -> Script[list[Effect]]:
    prompt = f"{hero.name} pays {gc(item.price)} and hunts for the {item.name.lower()}"
    most = max(1, highest_passing_roll(hero.profile["S"]))
    caught = yield from roll_at_most("hunt", prompt, most, "It is his", "It gets away")
    fee = Effect(EffectKind.GOLD, f"A hunt for the {item.name.lower()}: {gc(item.price)}", "fee", -item.price)
    prize = Effect(EffectKind.GAINS, f"Wins the {item.name.lower()}", item.slug, item.price)
    return [fee, prize] if caught else [fee]
