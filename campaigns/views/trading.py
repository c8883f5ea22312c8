"""Hiring, and the armoury."""

from collections.abc import Sequence
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse

from campaigns.forms import teams as forms
from campaigns.models import Gear, Team
from campaigns.roster import WarriorCard
from campaigns.rules import founding, limits, trading
from campaigns.rules.career import new_sheet
from campaigns.rules.founding import Recruit
from campaigns.rules.schema import Item, Unit
from campaigns.rules.words import tidy
from campaigns.services import gear, hiring
from campaigns.services.roster_editor import RosterEditor
from campaigns.views.pages import Page
from campaigns.views.teams import TeamPage

LARGEST_HIRE = 10


def _owners_page(request: HttpRequest, slug: str) -> TeamPage:
    page = TeamPage(request, slug=slug)
    page.require_can_act_for(page.team.owner)
    if page.team.is_gang:
        raise Http404
    return page


def hire(request: HttpRequest, slug: str) -> HttpResponse:
    page = _owners_page(request, slug)
    team, editor = page.team, page.editor
    page.on(
        "hire",
        forms.HireForm,
        lambda f: hiring.hire(
            f.actor, team=team, unit=f.unit, name=f.name, count=f.count, style=f.style, gifts=f.gifts, allow=f.allow
        ),
    )
    page.on(
        "reinforce",
        forms.ReinforceForm,
        lambda f: hiring.reinforce(f.actor, team=team, group=f.group, name=f.name, style=f.style, allow=f.allow),
    )
    if page.submit():
        return page.redirect()
    roster, rules = editor.roster, editor.rules
    units = [
        _hire_option(request, editor, unit, unit.slug)
        for unit in rules.units_for(roster.warband).values()
        if unit.most != 0 and not (unit.leader and hiring.why_no_new_leader(editor))
    ]
    groups = [
        _hire_option(request, editor, cards[0].sheet.unit, group.slug, cards) | {"group": group}
        for group, cards in roster.groups.items()
        if len(cards) < limits.group_limit(rules, cards[0].sheet.unit) and cards[0].sheet.unit.most != 1
    ]
    sections = {
        "New blood": [each for each in units if not each["sheet"].unit.hired],
        "Add to a group": groups,
        "Hired swords": [each for each in units if each["sheet"].unit.hired],
    }
    return page.render_team("campaigns/teams/hire.html", sections=sections)


def _hire_option(
    request: HttpRequest, editor: RosterEditor, unit: Unit, key: str, members: Sequence[WarriorCard] = ()
) -> dict[str, Any]:
    """A unit to hire, or a group of `members` to add to, priced for whatever its form last sent."""
    roster, rules, data = editor.roster, editor.rules, request.POST or request.GET
    is_sent = key in (data.get("unit"), data.get("group"))
    sent = data.dict() | {"gifts": data.getlist("gifts")} if is_sent else {}
    wanted = Recruit("Anyone", str(sent.get("style", "")), gifts=tuple(data.getlist("gifts") if is_sent else ()))
    recruit = founding.equip_recruit(rules, roster.warband, unit, wanted)
    sizes = range(1, 2 if members else min(limits.group_limit(rules, unit), unit.most or 99, LARGEST_HIRE) + 1)
    sheet, fee, total, kit = recruit.sheet, unit.cost, recruit.cost, None
    if members:
        sheet, kit = members[0].group_sheet, editor.kit_to_match(members)
        fee = hiring.recruit_fee(roster, unit, sheet.xp)
        total += fee - recruit.fee + kit.cost
    return {
        "key": key,
        "unit": None if members else unit,
        "sent": sent,
        "sheet": sheet,
        "fee": fee,
        "least": fee + (kit.cost if kit else 0),
        "total": total * next((size for size in sizes if sent.get("count") == str(size)), 1),
        "sizes": sizes,
        "kit": kit,
        "styles": trading.styles_for(sheet).values() if not members or roster.warband.mixed_groups else (),
        "gifts": trading.gifts_in_table(rules, unit.gifts).values(),
        "no_room": roster.hiring_problems([recruit.sheet]),
        "walks_out": [card.warrior for card in roster.warriors_who_shun(sheet)],
    }


def armoury(request: HttpRequest, slug: str) -> HttpResponse:
    page = _owners_page(request, slug)
    _add_gear_handlers(page, page.team)
    if page.submit():
        return page.redirect()
    editor, roster = page.editor, page.editor.roster
    armable = [card for card in roster.uncaptured if card.sheet.unit.equipment or card.sheet.is_hero]
    card = next((card for card in armable if card.warrior.slug == page.query_param("for")), None)
    card = card and roster.cards_armed_alike(card)[0]
    allow = page.member.is_organiser and "allow" in request.GET
    query = tidy(request.GET.get("q", ""))[:100]
    quotes = [
        editor.quote_for(offer, card)
        for offer in editor.offers_for(None if allow else card).values()
        if (card is None or allow or limits.may_use(card.sheet, offer.item))
        and all(word in f"{offer.item.name} {offer.item.note}".casefold() for word in query.casefold().split())
    ]
    on_sale = sorted((quote for quote in quotes if not quote.why_not), key=lambda quote: not quote.trading_rolls)
    carriers = [(each, roster.cards_armed_alike(each)) for each in armable if roster.cards_armed_alike(each)[0] is each]
    others = [each for each in carriers if each[0] is not card]
    alike = roster.cards_armed_alike(card) if card else ()

    def places_for(piece: Gear) -> list[tuple[WarriorCard, Sequence[WarriorCard]]]:
        return [each for each in others if not gear.move_problems(editor, piece, each[0], allow=allow)]

    held = card.bought_gear if card else roster.stash
    return page.render_team(
        "campaigns/teams/armoury.html",
        card=card,
        carriers=carriers,
        alike=alike,
        held=[(each, gear.with_group_copies(roster, each), places_for(each)) for each in held],
        spares=[(each, gear.move_problems(editor, each, card, allow=allow)) for each in roster.stash] if card else (),
        swaps=[each for each, _ in others if card and not gear.swap_problems(roster, card, each)],
        styles=[(each, each.price * len(alike)) for each in trading.styles_for(card.sheet).values()] if card else (),
        gifts=gear.gifts_on_offer(card).values() if card else (),
        quotes=[(quote, [] if allow else _breaches(editor, quote.offer.item, card)) for quote in on_sale],
        out_of_reach=[quote.offer for quote in quotes if quote.why_not],
        query=query,
        allow=allow,
    )


def _breaches(editor: RosterEditor, item: Item, card: WarriorCard | None) -> list[str]:
    """The limits that buying the item would break."""
    if not item.becomes:
        return gear.new_breaches(editor.recipients(card, item), item)
    roster, unit = editor.roster, editor.rules.companions[item.becomes]
    return roster.hiring_problems([new_sheet(roster.rules, roster.warband, unit, unit.name)])


def _add_gear_handlers(page: Page, team: Team) -> None:
    page.on("buy", forms.BuyForm, lambda f: gear.buy(f.actor, team=team, item=f.item, warrior=f.warrior, allow=f.allow))
    page.on("style", forms.BuyStyleForm, lambda f: gear.buy_style(f.actor, team=team, warrior=f.warrior, style=f.style))
    page.on("gift", forms.BuyGiftForm, lambda f: gear.buy_gift(f.actor, team=team, warrior=f.warrior, gift=f.gift))
    page.on("sell", forms.GearForm, lambda f: gear.sell(f.actor, team=team, gear=f.gear))
    page.on(
        "move",
        forms.MoveGearForm,
        lambda f: gear.move_gear(f.actor, team=team, gear=f.gear, warrior=f.warrior, allow=f.allow),
    )
    page.on("swap", forms.SwapGearForm, lambda f: gear.swap_gear(f.actor, team=team, warrior=f.warrior, other=f.other))
