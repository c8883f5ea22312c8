"""Hiring, and the armoury."""

from django.http import HttpRequest, HttpResponse

from campaigns.forms import teams as forms
from campaigns.roster import Roster
from campaigns.rules import trading
from campaigns.rules.career import Sheet, newcomer
from campaigns.services import gear, hiring
from campaigns.views.pages import Verb
from campaigns.views.teams import TeamPage

HIRE_VERBS = {"hire": Verb(hiring.hire, forms.HireForm), "reinforce": Verb(hiring.reinforce, forms.ReinforceForm)}
GEAR_VERBS = {
    "buy": Verb(gear.buy, forms.BuyForm),
    "style": Verb(gear.buy_style, forms.StyleForm),
    "sell": Verb(gear.sell, forms.GearForm),
    "move": Verb(gear.move_gear, forms.MoveGearForm),
    "swap": Verb(gear.swap_gear, forms.SwapGearForm),
}


def hire(request: HttpRequest, slug: str) -> HttpResponse:
    page = TeamPage(request, teams__slug=slug)
    workshop = page.workshop(slug=slug)
    page.require_hand_in(workshop.team.owner)
    if page.submit(HIRE_VERBS, team=workshop.team):
        return page.go()
    roster = workshop.roster
    rules, warband = roster.rules, roster.warband
    units = [
        _opening(request, roster, newcomer(rules, warband, unit, ""), unit.slug)
        for unit in warband.units.values()
        if not unit.leader
    ]
    groups = [
        _opening(request, roster, cards[0].sheet, group.slug, cards[0].sheet.xp) | {"group": group, "size": len(cards)}
        for group, cards in roster.groups.items()
        if len(cards) < rules.limits.group_size
    ]
    sizes = range(1, rules.limits.group_size + 1)
    return page.draw("teams/hire.html", workshop, units=units, groups=groups, sizes=sizes)


def _opening(request: HttpRequest, roster: Roster, sheet: Sheet, key: str, group_xp: int = 0) -> dict[str, object]:
    """One place to hire into, priced for whatever its form last sent."""
    data = request.POST or request.GET
    sent = data.dict() if key in (data.get("unit"), data.get("group")) else {}
    fee, styles = trading.hiring_fee(roster.rules, sheet.unit, group_xp), trading.styles_for(sheet)
    style = styles.get(str(sent.get("style")))
    count = next((size for size in range(1, roster.rules.limits.group_size + 1) if sent.get("count") == str(size)), 1)
    return {
        "key": key,
        "sent": sent,
        "sheet": sheet,
        "fee": fee,
        "total": count * (fee + (style.price if style else 0)),
        "styles": styles.values(),
        "no_room": roster.room_problems(sheet.unit, 1),
    }


def armoury(request: HttpRequest, slug: str) -> HttpResponse:
    page = TeamPage(request, teams__slug=slug)
    workshop = page.workshop(slug=slug)
    page.require_hand_in(workshop.team.owner)
    if page.submit(GEAR_VERBS, team=workshop.team):
        return page.go()
    roster = workshop.roster
    at_hand = [card for card in roster.cards if not card.warrior.captor_id]
    card = next((card for card in at_hand if card.warrior.slug == page.chosen("for")), None)
    if card:
        offers = trading.offers_for(card.sheet, has_fought=workshop.has_fought)
    else:
        offers = trading.market(roster.rules, roster.warband, has_fought=workshop.has_fought)
    return page.draw(
        "teams/armoury.html",
        workshop,
        card=card,
        at_hand=at_hand,
        held=card.gear if card else roster.stash,
        styles=trading.styles_for(card.sheet).values() if card else (),
        offers=[offer for slug, offer in offers.items() if not offer.rarity or slug in workshop.finds],
        rare=any(offer.rarity for offer in offers.values()),
    )
