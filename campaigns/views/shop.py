"""The shop's pages for buying and selling gear. Those that roll dice are in pitfighter/matches/views/shop.py."""

from collections.abc import Sequence
from functools import cached_property

from django.http import Http404, HttpRequest, HttpResponse

from campaigns.forms import teams as forms
from campaigns.models import Gear
from campaigns.roster import Roster, WarriorCard
from campaigns.rules import carrying, succession, trading
from campaigns.rules.career import new_sheet
from campaigns.rules.schema import Item
from campaigns.rules.user_text import clean_text
from campaigns.services import gear
from campaigns.views.item_sections import item_sections, matches_search
from campaigns.views.teams import TeamPage

# A warrior, and all who are armed when he is.
Carrier = tuple[WarriorCard, Sequence[WarriorCard]]


class ShopPage(TeamPage):
    def __init__(self, request: HttpRequest, slug: str) -> None:
        super().__init__(request, slug=slug)
        self.require_can_act_for(self.team.owner)
        if self.team.is_gang:
            raise Http404
        self.search = clean_text(request.GET.get("q", ""))[:100]

    @cached_property
    def carriers(self) -> list[Carrier]:
        """Whom gear can be bought for. A group that is armed alike counts once."""
        roster = self.editor.roster
        armable = [card for card in roster.uncaptured if card.can_be_armed]
        return [(card, alike) for card in armable if (alike := roster.cards_armed_alike(card))[0] is card]

    def breaches(self, item: Item, card: WarriorCard | None) -> list[str]:
        """The limits that buying the item would break."""
        roster = self.editor.roster
        if why_not := succession.why_no_purchases(roster.warband, roster.sheets):
            return [why_not]
        if not item.becomes:
            return gear.new_breaches(roster, self.editor.recipient_cards(card, item), item)
        unit = roster.rules.companions[item.becomes]
        return roster.hiring_problems([new_sheet(roster.rules, roster.warband, unit, unit.name)])

    def add_buy_handler(self) -> None:
        self.on(
            "buy",
            forms.BuyForm,
            lambda f: gear.buy(f.actor, team=self.team, item=f.item, warrior=f.warrior, allow=f.allow),
        )

    def add_sell_handler(self) -> None:
        self.on("sell", forms.PickGearForm, lambda f: gear.sell(f.actor, team=self.team, gear=f.gear))


def gear_page(request: HttpRequest, slug: str) -> HttpResponse:
    page = ShopPage(request, slug)
    _add_gear_handlers(page)
    if page.submit():
        return page.redirect()
    editor, roster, wanted = page.editor, page.editor.roster, page.query_param("for")
    chosen = [(card, alike) for card, alike in page.carriers if any(each.warrior.slug == wanted for each in alike)]
    card, alike = chosen[0] if chosen else (None, ())
    # A hired sword can at most be bought a weapon.
    trader = card if card and not card.sheet.unit.hired else None
    spares = roster.stash if trader else ()
    styles = trading.styles_for(trader.sheet).values() if trader and not trader.sheet.unit.kits else ()
    others = [each for each in page.carriers if each[0] is not card and not each[0].sheet.unit.hired]
    allow = page.member.is_organiser and "allow" in request.GET
    quotes = [
        editor.quote_for(offer, card)
        for offer in editor.offers_for(None if allow else card).values()
        if (card is None or allow or carrying.may_use(card.sheet, offer.item))
        and matches_search(offer.item, page.search)
    ]

    def places_for(piece: Gear) -> list[Carrier]:
        return [each for each in others if not gear.move_problems(editor, piece, each[0], allow=allow)]

    held = card.bought_gear if card else roster.stash
    return page.render_team(
        "campaigns/teams/shop/gear.html",
        card=card,
        carriers=page.carriers,
        alike=alike,
        held=[
            (each, gear.with_group_copies(roster, each), places_for(each), gear.why_cannot_be_moved(each))
            for each in held
        ],
        spares=[(each, gear.move_problems(editor, each, trader, allow=allow)) for each in spares if trader],
        swaps=[each for each, _ in others if trader and not gear.swap_problems(roster, trader, each)],
        styles=[(each, each.price * len(alike)) for each in styles],
        gifts=trading.gifts_he_may_pick(card.sheet).values() if card else (),
        sections=[
            (section, [(quote, [] if allow else page.breaches(quote.offer.item, card)) for quote in section.quotes])
            for section in item_sections(roster, (quote for quote in quotes if not quote.why_not))
        ],
        rare_count=sum(bool(quote.why_not) for quote in quotes),
        query=page.search,
        allow=allow,
    )


def sell_page(request: HttpRequest, slug: str) -> HttpResponse:
    page = ShopPage(request, slug)
    page.add_sell_handler()
    if page.submit():
        return page.redirect()
    return page.render_team("campaigns/teams/shop/sell.html", holders=_sales_by_holder(page.editor.roster))


def _sales_by_holder(roster: Roster) -> list[tuple[object, list[list[Gear]]]]:
    """For the stash, each warrior and each group that is armed alike: the pieces that each sale would take."""
    sales: dict[object, dict[str, list[Gear]]] = {}
    for piece in roster.tradable_gear:
        holder: object = "In the stash"
        if piece.warrior_id:
            card = roster.card(piece.warrior_id)
            piece.warrior = card.warrior
            holder = card.warrior.group if len(roster.cards_armed_alike(card)) > 1 else card.warrior
        sales.setdefault(holder, {}).setdefault(piece.item, gear.with_group_copies(roster, piece))
    return [(holder, list(by_item.values())) for holder, by_item in sales.items()]


def _add_gear_handlers(page: ShopPage) -> None:
    team = page.team
    page.add_buy_handler()
    page.add_sell_handler()
    page.on("style", forms.BuyStyleForm, lambda f: gear.buy_style(f.actor, team=team, warrior=f.warrior, style=f.style))
    page.on("gift", forms.BuyGiftForm, lambda f: gear.buy_gift(f.actor, team=team, warrior=f.warrior, gift=f.gift))
    page.on(
        "move",
        forms.MoveGearForm,
        lambda f: gear.move_gear(f.actor, team=team, gear=f.gear, warrior=f.warrior, allow=f.allow),
    )
    page.on("swap", forms.SwapGearForm, lambda f: gear.swap_gear(f.actor, team=team, warrior=f.warrior, other=f.other))
