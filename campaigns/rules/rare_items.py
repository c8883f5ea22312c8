"""A hero's search for a rare item: how hard it is under his list's rules and the item's own, and its dice."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from campaigns.rules.career import Effect, EffectKind, WarriorSheet
from campaigns.rules.carrying import may_use
from campaigns.rules.dice import Script, roll, roll_to_reach
from campaigns.rules.schema import Item, SearchBonus
from campaigns.rules.special_limits import has_tag_or_ability, item_matches
from campaigns.rules.trading import Offer
from campaigns.rules.trading_dice import pick_offer, roll_price
from campaigns.rules.words import gc


@dataclass(frozen=True)
class RareItemSearch:
    sheet: WarriorSheet
    team: Sequence[WarriorSheet] = ()
    stash: Sequence[Item] = ()
    # How many foes he took out in the fight.
    felled: int = 0

    def offers(self, market: Mapping[str, Offer]) -> dict[str, Offer]:
        """The rare items that he can look for, each at the rarity and price that it has for him."""
        if has_tag_or_ability(self.sheet, self.sheet.warband.trading.never_search):
            return {}
        rare = {slug: offer for slug, offer in market.items() if offer.rarity}
        return {
            slug: self._terms(offer)
            for slug, offer in rare.items()
            if offer.item.sought != "by-ritual" or may_use(self.sheet, offer.item)
        }

    def _terms(self, offer: Offer) -> Offer:
        bonus = sum(self._bonus_for(each, offer.item) for each in self.sheet.warband.search_bonuses.values())
        price = offer.price
        if offer.item.sought == "by-deeds":
            bonus, price = bonus + self.felled, max(0, price - self.sheet.xp)
        return replace(offer, rarity=max(2, offer.rarity - bonus), price=price)

    def _bonus_for(self, bonus: SearchBonus, item: Item) -> int:
        sheet, rules = self.sheet, self.sheet.rules
        applies = (
            (not bonus.having or has_tag_or_ability(sheet, [bonus.having]))
            and (not bonus.beside or any(has_tag_or_ability(mate, [bonus.beside]) for mate in self.team))
            and (not bonus.items or item_matches(rules, item, bonus.items))
            and not item_matches(rules, item, bonus.but)
            and not (bonus.but_exclusive and item.only and sheet.tags.issuperset(item.only))
        )
        if not applies:
            return 0
        if bonus.per_stashed:
            return bonus.add * (len({each.slug for each in self.stash if each.rarity}) // bonus.per_stashed)
        return bonus.add


def score_to_find(hero: WarriorSheet, offer: Offer, carried: Iterable[Item] = ()) -> int:
    """The least that he must roll on 2D6. A second jewel impresses nobody."""
    jewels = max((item.rarity_bonus for item in carried), default=0)
    return max(2, offer.rarity - hero.warband.rarity_bonus - sum(skill.rarity_bonus for skill in hero.skills) - jewels)


def search_for_rare_item(
    hero: WarriorSheet,
    offers: Mapping[str, Offer],
    treasury: Callable[[], int],
    team: Sequence[WarriorSheet] = (),
    carried: Sequence[Item] = (),
) -> Script[list[Effect]]:
    rare = {slug: offer for slug, offer in offers.items() if offer.rarity}
    offer = yield from pick_offer(f"What does {hero.name} look for?", rare, team)
    needs = score_to_find(hero, offer, carried)
    if offer.item.sought == "by-ritual":
        return (yield from _ritual(hero, offer, needs, treasury()))
    if not (yield from _finds(hero, offer.item, needs)):
        return []
    price = yield from roll_price(offer)
    return [Effect(EffectKind.FOUND, f"Found for sale: {offer.item.name}, {gc(price)}", offer.item.slug, price)]


def _finds(hero: WarriorSheet, item: Item, needs: int) -> Script[bool]:
    prompt = f"Can {hero.name} find the {item.name.lower()}?"
    if has_tag_or_ability(hero, hero.warband.trading.search_on_three):
        faces = []
        for place in ("First", "Second", "Third"):
            faces.append((yield from roll("rarity-die", f"{prompt} The best two dice need {needs}. {place} die")))
        return sum(faces) - min(faces) >= needs
    return (yield from roll_to_reach("rarity", prompt, needs, "None to be had", "One is for sale"))


def _ritual(hero: WarriorSheet, offer: Offer, needs: int, treasury: int) -> Script[list[Effect]]:
    price = yield from roll_price(offer)
    name = offer.item.name.lower()
    if price > treasury:
        return [Effect(EffectKind.STORY, f"No ritual for a {name}: the team cannot pay {gc(price)}")]
    effects = [Effect(EffectKind.GOLD, f"{hero.name}'s ritual for a {name}: {gc(price)}", "fee", -price)]
    if (yield from _finds(hero, offer.item, needs)):
        effects.append(Effect(EffectKind.GAINS, f"A {name} answers, and is in the stash", offer.item.slug, offer.price))
    return effects
