"""Buying, selling and moving gear."""

from collections.abc import Iterable, Sequence

from campaigns.gateway import service
from campaigns.models import Action, CareerEntry, Gear, Reason, Team, Warrior
from campaigns.roster import Card, Roster
from campaigns.rules import trading
from campaigns.rules.refusal import Refusal, refuse_any
from campaigns.rules.trading import Piece
from campaigns.rules.words import gc
from campaigns.services import ledger
from campaigns.services.workshop import open_workshop


@service
def buy(action: Action, *, team: Team, item: str, warrior: Warrior | None = None) -> None:
    workshop = open_workshop(action, team)
    roster = workshop.roster
    offers = trading.market(roster.rules, roster.warband, has_fought=workshop.has_fought)
    if item not in offers:
        raise Refusal("That is not for sale to this team.")
    offer = offers[item]
    if warrior:
        card = roster.at_hand(warrior)
        refuse_any(trading.carrying_problems(card.sheet, [*roster.items(card.bought_gear), offer.item]))
    find = workshop.finds.get(item)
    if offer.rarity and not find:
        raise Refusal(f"The {offer.item.name.lower()} is rare. A hero must find one in the purchases step of a match.")
    what = f"{offer.item.name} for {warrior.name if warrior else 'the stash'}"
    ledger.spend(action, team, [(Reason.PURCHASE, offer.price, what)])
    hand_out(action, team, warrior, [Piece(offer.item, offer.price, offer.price)], find=find)
    action.say(f"{team.name} bought: {what}, {gc(offer.price)}.")


@service
def buy_style(action: Action, *, team: Team, warrior: Warrior, style: str) -> None:
    roster = open_workshop(action, team).roster
    card = roster.at_hand(warrior)
    bundle = trading.styles_for(card.sheet).get(style)
    if bundle is None:
        raise Refusal(f"{warrior.name} cannot fight in that style.")
    ledger.spend(action, team, [(Reason.PURCHASE, bundle.price, f"{bundle.name} style for {warrior.name}")])
    _give(card.bought_gear, None)
    hand_out(action, team, warrior, trading.unbundle(card.sheet, bundle))
    if not any(gear.is_free for gear in card.gear):
        give_free_item(action, roster, warrior)
    action.say(f"{warrior.name} took up the {bundle.name} style for {gc(bundle.price)}.")
    if card.bought_gear:
        action.say("His old gear is in the stash.")


@service
def sell(action: Action, *, team: Team, gear: Gear) -> None:
    sell_off(action, open_workshop(action, team).roster, gear)


@service
def move_gear(action: Action, *, team: Team, gear: Gear, warrior: Warrior | None = None) -> None:
    roster = open_workshop(action, team).roster
    _require_in_hand(roster, gear)
    if warrior:
        card = roster.at_hand(warrior)
        _require_room(roster, card, list({*card.bought_gear, gear}))
    _give([gear], warrior)
    action.say(f"{gear.name} moved to {warrior.name if warrior else 'the stash'}.")


@service
def swap_gear(action: Action, *, team: Team, warrior: Warrior, other: Warrior) -> None:
    roster = open_workshop(action, team).roster
    if warrior == other:
        raise Refusal("Pick a team-mate for him to swap with.")
    first, second = roster.at_hand(warrior), roster.at_hand(other)
    for giver, taker in ((first, second), (second, first)):
        _require_room(roster, taker, giver.bought_gear)
        _give(giver.bought_gear, taker.warrior)
    action.say(f"{warrior.name} and {other.name} swapped gear.")


def sell_off(action: Action, roster: Roster, gear: Gear) -> None:
    _require_in_hand(roster, gear)
    Gear.objects.filter(pk=gear.pk).update(lost_in=action, sold=True)
    ledger.post(action, roster.team, Reason.SALE, gear.resale, f"Sold: {gear.name}")
    action.say(f"{roster.team.name} sold: {gear.name}, {gc(gear.resale)}.")


def hand_out(
    action: Action, team: Team, warrior: Warrior | None, pieces: Iterable[Piece], *, find: CareerEntry | None = None
) -> None:
    Gear.objects.bulk_create(
        Gear(
            team=team,
            warrior=warrior,
            item=piece.item.slug,
            name=piece.item.name,
            listed_price=piece.listed,
            paid=piece.paid,
            find=find,
            bought_in=action,
        )
        for piece in pieces
    )


def give_free_item(action: Action, roster: Roster, warrior: Warrior) -> None:
    item = roster.rules.items[roster.warband.free_item]
    warrior.gear.create(
        team=roster.team, item=item.slug, name=item.name, listed_price=0, paid=0, is_free=True, bought_in=action
    )


def _require_in_hand(roster: Roster, gear: Gear) -> None:
    if gear.is_free:
        raise Refusal(f"The free {gear.name.lower()} is never sold or handed over.")
    if gear.warrior:
        roster.at_hand(gear.warrior)
    if gear not in roster.for_sale:
        raise Refusal(f"The team no longer has that {gear.name.lower()}.")


def _require_room(roster: Roster, card: Card, gear: Sequence[Gear]) -> None:
    refuse_any(trading.carrying_problems(card.sheet, roster.items(gear)))


def _give(gear: Sequence[Gear], warrior: Warrior | None) -> None:
    Gear.objects.filter(pk__in=[each.pk for each in gear]).update(warrior=warrior)
