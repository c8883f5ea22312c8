"""How hard a rare item is for one hero to find, under his list's rules and the item's own."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from campaigns.rules.career import WarriorSheet
from campaigns.rules.carrying import may_use
from campaigns.rules.schema import Item, SearchBonus
from campaigns.rules.special_limits import has_any, is_any
from campaigns.rules.trading import Offer


@dataclass(frozen=True)
class RareItemSearch:
    sheet: WarriorSheet
    team: Sequence[WarriorSheet] = ()
    stash: Sequence[Item] = ()
    # How many foes he took out in the fight.
    felled: int = 0

    def offers(self, market: Mapping[str, Offer]) -> dict[str, Offer]:
        """The rare items that he can look for, each at the rarity and price that it has for him."""
        if has_any(self.sheet, self.sheet.warband.trading.never_search):
            return {}
        rare = {slug: offer for slug, offer in market.items() if offer.rarity}
        return {
            slug: self._terms(offer)
            for slug, offer in rare.items()
            if offer.item.sought != "by-ritual" or may_use(self.sheet, offer.item)
        }

    def _terms(self, offer: Offer) -> Offer:
        bonus = sum(self._worth(each, offer.item) for each in self.sheet.warband.search_bonuses.values())
        price = offer.price
        if offer.item.sought == "by-deeds":
            bonus, price = bonus + self.felled, max(0, price - self.sheet.xp)
        return replace(offer, rarity=max(2, offer.rarity - bonus), price=price)

    def _worth(self, bonus: SearchBonus, item: Item) -> int:
        sheet, rules = self.sheet, self.sheet.rules
        applies = (
            (not bonus.having or has_any(sheet, [bonus.having]))
            and (not bonus.beside or any(has_any(mate, [bonus.beside]) for mate in self.team))
            and (not bonus.items or is_any(rules, item, bonus.items))
            and not is_any(rules, item, bonus.but)
            and not (bonus.but_exclusive and item.only and sheet.tags.issuperset(item.only))
        )
        times = len({each.slug for each in self.stash if each.rarity}) // bonus.per_stashed if bonus.per_stashed else 1
        return bonus.add * times * applies
