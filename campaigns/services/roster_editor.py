"""What every change to a roster needs to know: whether it is allowed now, and what things cost today."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from campaigns.gateway import require_can_act_for, require_organiser
from campaigns.models import Action, CareerEntry, Entrant, Gear, Step, Team
from campaigns.roster import Roster, WarriorCard, load_roster
from campaigns.rules import trading
from campaigns.rules.career import EffectKind
from campaigns.rules.refusal import Refusal, refuse_if_problems
from campaigns.rules.rulebook import Rulebook
from campaigns.rules.schema import Item, Unit
from campaigns.rules.trading import BoughtItem, Offer
from campaigns.rules.words import gc
from campaigns.services.dice import FINISH_ROLL_FIRST, seal_dice
from campaigns.stale_forms import require_unchanged


@dataclass(frozen=True)
class PriceQuote:
    """Some number of one item at today's price. The page and the purchase both use it, so they agree."""

    offer: Offer
    pieces: Sequence[BoughtItem] = ()
    # The finds and the haggle that the purchase would use up.
    trading_rolls: Sequence[CareerEntry] = ()
    why_not: str = ""

    @property
    def cost(self) -> int:
        return sum(piece.paid for piece in self.pieces)

    @property
    def is_today_only(self) -> bool:
        """Whether this purchases step's dice made the offer, which ends with the step."""
        return bool(self.trading_rolls) or (self.offer.variable and bool(self.pieces))

    def use_up_rolls(self, action: Action) -> None:
        use_up_trading_rolls(action, self.trading_rolls)


@dataclass(frozen=True)
class RecruitKit:
    """What a recruit needs in order to match his group."""

    from_stash: Sequence[Gear] = ()
    quotes: Sequence[PriceQuote] = ()

    @property
    def cost(self) -> int:
        return sum(quote.cost for quote in self.quotes)

    @property
    def items(self) -> list[Item]:
        bought = [piece.item for quote in self.quotes for piece in quote.pieces]
        return [*(gear.as_item for gear in self.from_stash), *bought]

    @property
    def problems(self) -> list[str]:
        return [f"The group's gear must be matched. {quote.why_not}" for quote in self.quotes if quote.why_not][:1]


@dataclass(frozen=True)
class RosterEditor:
    team: Team
    rules: Rulebook

    @cached_property
    def roster(self) -> Roster:
        return load_roster(self.team, self.rules)

    @cached_property
    def unfinished_entrant(self) -> Entrant | None:
        """The team's part in the match that it has not finished with, if any."""
        return self.team.entries.unfinished().select_related("match").first()

    @property
    def entrant_at_purchases(self) -> Entrant | None:
        entrant = self.unfinished_entrant
        return entrant if entrant and entrant.step == Step.PURCHASES and not entrant.match.is_exhibition else None

    @cached_property
    def has_fought(self) -> bool:
        return self.team.entries.played().exists()

    @cached_property
    def last_match_id(self) -> int | None:
        return self.team.entries.played().values_list("match", flat=True).last()

    @property
    def why_locked(self) -> str:
        """Why the roster cannot be changed, or "" if it can."""
        if self.team.is_gang:
            return "An outside gang keeps its roster elsewhere."
        if not self.team.is_active:
            return f"This team is {self.team.get_status_display().lower()}, so its roster cannot change."
        if self.unfinished_entrant and self.unfinished_entrant.locks_roster:
            return f"The roster is locked for {self.unfinished_entrant.match} until the team reaches its purchases."
        if self.roster.is_dissolving:
            return "With nobody left who can lead it, this team dissolves."
        return ""

    @property
    def why_cannot_trade(self) -> str:
        """Why nothing can be bought, sold or moved just now, or "" if the team can trade."""
        return self.why_locked or (FINISH_ROLL_FIRST.format(self.team) if self.team.is_mid_roll else "")

    @cached_property
    def market(self) -> dict[str, Offer]:
        offers = trading.offers_for_team(
            self.rules, self.roster.warband, self.roster.sheets, has_fought=self.has_fought
        )
        offers = self._still_on_sale(offers)
        # A team can keep a beast that it found when exploring, even one that it could not buy.
        beasts = [item for item in self.rules.goods.values() if item.becomes and item.slug not in offers]
        found = [item for item in beasts if self.trading_rolls_for(EffectKind.FOUND, item.slug)]
        return offers | {item.slug: trading.price_list_offer(item) for item in found}

    def offers_for(self, card: WarriorCard | None) -> dict[str, Offer]:
        """The offers open to this warrior. A list's opening prices are only for that list's own warriors."""
        if card is None or self.has_fought:
            return self.market
        return self._still_on_sale(
            trading.offers_for_team(self.rules, self.roster.warband, [card.sheet], has_fought=False)
        )

    def _still_on_sale(self, offers: dict[str, Offer]) -> dict[str, Offer]:
        roster, gone = self.roster, set(self.roster.sold_out_slugs)
        if (free := roster.warband.trading.free_companion) and not self.has_fought:
            had = {card.sheet.unit.slug for card in (*roster.cards, *roster.departed)}
            gone |= {free} if self.rules.items[free].becomes in had else set()
        return {slug: offer for slug, offer in offers.items() if slug not in gone}

    def trading_rolls_for(self, kind: EffectKind, item: str) -> list[CareerEntry]:
        """The finds, rolled prices or haggles that this purchases step has given for the item."""
        return [each for each in self.trading_rolls_of_kind(kind) if each.slug == item]

    def trading_rolls_of_kind(self, kind: EffectKind) -> list[CareerEntry]:
        match_id = self.entrant_at_purchases.match_id if self.entrant_at_purchases else 0
        return [each for each in self.roster.career_entries if each.match_id == match_id and each.kind == kind]

    def free_hire_rolls(self, unit: Unit, *, joins_a_group: bool = False) -> list[CareerEntry]:
        """The rolls from exploring that would each waive the fee for one of this unit."""
        if unit.dramatis_persona or unit.is_follower:
            return []
        slugs = (trading.ANY_HIRED_SWORD if unit.hired else unit.slug, unit.race if joins_a_group else None)
        return [offer for slug in slugs if slug for offer in self.trading_rolls_for(EffectKind.FREE_HIRE, slug)]

    def recipient_cards(self, card: WarriorCard | None, item: Item) -> list[WarriorCard]:
        """Who gets the item when it is bought for him: those of his group who have the fewest of it."""
        alike = self.roster.cards_armed_alike(card) if card and not item.becomes else []
        fewest = min((len(each.copies_of(item.slug)) for each in alike), default=0)
        return [each for each in alike if len(each.copies_of(item.slug)) == fewest]

    def quote_for(self, offer: Offer, card: WarriorCard | None) -> PriceQuote:
        """A quote for him and any group-mates who must carry the same, or with no `card`, for the stash."""
        return self.quote(offer, len(self.recipient_cards(card, offer.item)) or 1, card)

    def quote(self, offer: Offer, count: int = 1, card: WarriorCard | None = None) -> PriceQuote:
        item, name = offer.item, offer.item.name.lower()
        if card and (lost := card.lost_heirloom) and lost.slug == item.slug:
            price = trading.heirloom_price(lost.amount, replacement=True)
            return PriceQuote(offer, [BoughtItem(item, lost.amount, price, heirloom=True)])
        finds = self.trading_rolls_for(EffectKind.FOUND, item.slug)[:count] if offer.rarity else []
        if offer.rarity:
            prices = [find.amount for find in finds]
            why_not = f"The {name} is rare. After a match, your heroes must first find {count} under Rare items."
        elif offer.variable:
            prices = [rolled.amount for rolled in self.trading_rolls_for(EffectKind.PRICED, item.slug)[:1]] * count
            why_not = f"The price of the {name} is rolled after a match, under Rare items."
        else:
            prices, why_not = [offer.price] * count, ""
        if len(prices) < count:
            return PriceQuote(offer, why_not=why_not)
        # The item may have gone up since its price was rolled, and must not sell at a profit.
        pieces = [BoughtItem(item, min(offer.price, price), price) for price in prices]
        haggles = self.trading_rolls_for(EffectKind.HAGGLED, item.slug)[:count]
        for place, haggle in enumerate(haggles):
            pieces[place] = replace(pieces[place], paid=max(min(1, prices[place]), prices[place] - haggle.amount))
        return PriceQuote(offer, pieces, [*finds, *haggles])

    def kit_for_recruit(self, members: Sequence[WarriorCard]) -> RecruitKit:
        if self.roster.warband.mixed_groups:
            return RecruitKit()
        best_armed = max(members, key=lambda card: len(card.bought_gear))
        from_stash, quotes = [], []
        for slug in dict.fromkeys(gear.item for gear in best_armed.bought_gear):
            wanted, item = len(held := best_armed.copies_of(slug)), held[0].as_item
            spare = [gear for gear in self.roster.stash if gear.item == slug][:wanted]
            from_stash += spare
            if wanted > len(spare):
                offer = self.offers_for(best_armed).get(slug)
                unsold = PriceQuote(Offer(item, 0), why_not=f"The {item.name.lower()} is not for sale.")
                quotes.append(self.quote(offer, wanted - len(spare)) if offer else unsold)
        return RecruitKit(from_stash, quotes)


def use_up_trading_rolls(action: Action, entries: Sequence[CareerEntry]) -> None:
    CareerEntry.objects.filter(pk__in=[entry.pk for entry in entries]).update(voided_in=action)


def start_roster_change(action: Action, team: Team) -> RosterEditor:
    """Refuses unless the actor can change this roster now. Makes the team's dice final, and returns its editor."""
    require_can_act_for(action, team.owner)
    editor = RosterEditor(team, action.campaign.rules)
    if editor.why_cannot_trade:
        raise Refusal(editor.why_cannot_trade)
    action.team = team
    action.match = editor.entrant_at_purchases.match if editor.entrant_at_purchases else None
    seal_dice(action, team)
    return editor


def require_price_unchanged(action: Action, price: int) -> None:
    require_unchanged(action, f"That now comes to {gc(price)}. Nothing was done: tap again if you agree.", price=price)


def require_within_limits(action: Action, team: Team, breaches: list[str], *, allow: bool) -> None:
    """Refuses a change that breaks a limit, unless an organiser allows it."""
    if not (allow and breaches):
        return refuse_if_problems(breaches)
    require_organiser(action, "allow a roster past its limits")
    allow_breaches(team, breaches)
    return action.say(f"{action.actor.name} allowed this: {' '.join(breaches)}")


def allow_breaches(team: Team, breaches: list[str]) -> None:
    team.allowances = list(dict.fromkeys([*team.allowances, *breaches]))
    team.save(update_fields=["allowances"])
