"""The order of blows in a combat. The page only works it out, and keeps its entries in the address."""

from django.http import HttpRequest, HttpResponse, QueryDict

from campaigns.models import Phase
from campaigns.rules.combat.combatant import Combatant
from campaigns.rules.combat.melee.strike_order import EngagedFighter, order_of_blows
from pitfighter.matches.ringside.fight_log import FightLog
from pitfighter.matches.ringside.fighter_cards import load_fighter_cards
from pitfighter.matches.views.pit_fight_page import PitFightPage


def strike_order_page(request: HttpRequest, slug: str) -> HttpResponse:
    page = PitFightPage(request, slug)
    match = page.match
    if match.phase != Phase.FIGHT:
        return page.redirect(match)
    fight_log, chosen = FightLog.for_match(match), request.GET.getlist("in")
    cards = load_fighter_cards(fight_log)
    sides = [
        (side, [cards[each.slug] for each in side.remaining_fighters if each.is_in_play])
        for side in fight_log.fight.sides.values()
    ]
    present = [card for _, side_cards in sides for card in side_cards if card.state.slug in chosen]
    teams = {slug: [cards[e.slug].combatant for e in side.fighters] for slug, side in fight_log.fight.sides.items()}
    combat = [_engaged(card.combatant.with_team(teams[card.state.side]), request.GET) for card in present]
    context = {
        "match": match,
        "sides": [(side, side_cards) for side, side_cards in sides if side_cards],
        "chosen": chosen,
        "combat": combat,
        "has_two_sides": len({card.state.side for card in present}) > 1,
        "has_charge": any(each.charging for each in combat),
        "order": order_of_blows(combat),
    }
    return page.render("matches/ringside/strike_order.html", context)


def _engaged(combatant: Combatant, entries: QueryDict) -> EngagedFighter:
    slug = combatant.state.slug
    return EngagedFighter(
        combatant.with_ticks(entries.getlist(f"ticked-{slug}")),
        combatant.items_in_hand(entries.get(f"grip-{slug}", "")),
        charging=slug in entries.getlist("charging"),
        already_fighting=slug in entries.getlist("already"),
        not_charged=slug in entries.getlist("not_charged"),
    )
