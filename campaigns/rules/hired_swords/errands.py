"""What a hired sword can do in the purchases step: visit a market, steal, pawn gear or catch a snake."""

from collections.abc import Mapping, Sequence

from campaigns.rules.career import Effect, EffectKind, Fate, WarriorSheet
from campaigns.rules.combat.hits.wounding import score_to_wound
from campaigns.rules.dice import TWO_D6, Dice, Option, Script, choose, roll, roll_at_most, roll_to_reach
from campaigns.rules.hired_swords.charts import SWORD_FIGURES, HiredSwordOutcome, roll_on_his_chart
from campaigns.rules.hired_swords.finding import for_hire_effect, highest_roll_to_find
from campaigns.rules.injuries import CasualtyCause, roll_serious_injury
from campaigns.rules.rulebook import shipped_slug
from campaigns.rules.schema import Unit
from campaigns.rules.schema.hired_sword_charts import HiredSwordChart
from campaigns.rules.trading import Offer, resale_price
from campaigns.rules.trading_dice import pick_offer
from campaigns.rules.words import gc

ARMOURER, PAWNBROKER = shipped_slug("traits", "armourer"), shipped_slug("traits", "pawnbroker")
STEALS, SNAKE_HUNTER = shipped_slug("traits", "light-fingered"), shipped_slug("traits", "snake-hunter")
NOTHING = Option("none", "Buy nothing")


def visit_market(sheet: WarriorSheet, markets: Sequence[HiredSwordChart]) -> Script[HiredSwordOutcome]:
    by_slug, items = {each.slug: each for each in markets}, sheet.rules.items
    options = [Option(each.slug, each.name, "Cheap, and perhaps fake" if each.fake_on else "") for each in markets]
    market = by_slug[(yield from choose("market", f"Where does {sheet.name} go?", options))]
    row = yield from roll_on_his_chart(sheet, market)
    most = (yield from roll("doses", "How many doses are there?", Dice(sides=3))) if row.doses else 1
    lots = {f"{slug}:{count}": (slug, count) for slug in row.sells for count in range(1, most + 1)}
    options = []
    for key, (slug, count) in lots.items():
        lot = f"{items[slug].name} ×{count}" if count > 1 else items[slug].name
        options.append(Option(key, f"{lot}: {gc(row.sells[slug] * count)}", items[slug].note))
    key = yield from choose("wares", "What do you buy?", [*options, NOTHING])
    if key == NOTHING.value:
        return HiredSwordOutcome()
    slug, count = lots[key]
    name, price = items[slug].name, row.sells[slug]
    paid = Effect(EffectKind.GOLD, f"{market.name}: {gc(price * count)}", "fee", -price * count)
    if market.fake_on and (yield from roll_at_most("fake", "Is it what it seems?", market.fake_on, "A fake", "It is")):
        return HiredSwordOutcome(for_team=(paid, Effect(EffectKind.STORY, f"{name}: a worthless fake")))
    return HiredSwordOutcome(for_team=(paid, *[Effect(EffectKind.GAINS, f"In the stash: {name}", slug, price)] * count))


def steal(sheet: WarriorSheet, offers: Mapping[str, Offer]) -> Script[HiredSwordOutcome]:
    wares = {slug: offer for slug, offer in offers.items() if not offer.item.becomes and offer.rarity < 12}
    offer = yield from pick_offer(f"What does {sheet.name} try to steal?", wares)
    dice, needs = (TWO_D6, max(offer.rarity, 2) + 1) if offer.rarity else (Dice(), SWORD_FIGURES.steals_common_on)
    prompt = f"Can {sheet.name} steal the {offer.item.name.lower()}?"
    if (yield from roll_to_reach("steal", prompt, needs, "He is seen", "He has it", dice)):
        stolen = Effect(EffectKind.GAINS, f"Stolen, and in the stash: {offer.item.name}", offer.item.slug, offer.price)
        return HiredSwordOutcome(for_team=(stolen,))
    if (
        yield from roll_at_most(
            "escape", "Does he get away?", SWORD_FIGURES.hanged_on - 1, "He escapes", "He is hanged"
        )
    ):
        return HiredSwordOutcome()
    return HiredSwordOutcome((Effect(EffectKind.GONE, "Hanged for a thief", Fate.KILLED),))


def roll_pawn_bonus(sheet: WarriorSheet, name: str, listed_price: int) -> Script[list[Effect]]:
    """What he gets on top, for an item that has been sold at the usual half price."""
    most = listed_price - resale_price(listed_price)
    prompt = f"How much more does {sheet.name} get for it, up to {gc(most)}?"
    gold = most if most <= TWO_D6.count else min(most, (yield from roll("pawn", prompt, TWO_D6)))
    return [Effect(EffectKind.GOLD, f"{sheet.name} gets {gc(gold)} more for the {name.lower()}", "loot", gold)]


def catch_snake(sheet: WarriorSheet, snake: Unit) -> Script[HiredSwordOutcome]:
    prompt = f"Does {sheet.name} catch a snake?"
    if (yield from roll_at_most("catch", prompt, max(1, highest_roll_to_find(sheet)), "He has one", "It gets away")):
        return HiredSwordOutcome(for_team=(for_hire_effect(sheet.rules, snake),))
    if not (yield from roll_at_most("bite", "Does it strike?", 1, "He is bitten", "It misses")):
        return HiredSwordOutcome()
    needs = score_to_wound(SWORD_FIGURES.snake_strength, sheet.profile["T"])
    if needs > 6 or (yield from roll_at_most("bite-wound", "Does the bite wound him?", needs - 1, "No", "Yes")):
        return HiredSwordOutcome()
    return HiredSwordOutcome(tuple((yield from roll_serious_injury(sheet, CasualtyCause([])))))
