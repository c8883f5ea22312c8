"""Placing, refunding and settling wagers."""

from django.db.models import QuerySet

from campaigns.gateway import require_can_act_for, service
from campaigns.models import Action, ActionKind, Entrant, Gear, LedgerEntry, LedgerReason, Match, Member, Phase, Team
from campaigns.rules.refusal import Refusal
from campaigns.rules.words import gc, listed
from campaigns.services import ledger
from campaigns.services.gear import sell_gear_pieces
from campaigns.services.ledger import AmountDue
from campaigns.stale_forms import require_unchanged
from wagers.book import Book, CompulsoryWagerStatus, unstaked_entrants
from wagers.limits import require_allowed_wager
from wagers.models import FixtureWager, Wager, price_on


@service(ActionKind.PLACE_WAGER)
def place_wager(action: Action, *, match: Match, purse: Team, backs: Entrant, stake: int) -> None:
    """Stakes gold from the `purse` team's treasury in its owner's name, in place of any wager that they had."""
    require_can_act_for(action, purse.owner)
    book = _require_open_book(action, match)
    if backs.match_id != match.pk:
        raise Refusal(f"{backs} is not in this match.", field="backs")
    teams = [entrant.team for entrant in book.entrants]
    require_allowed_wager(match.core_rules.house, teams, purse=purse, backs=backs.team, stake=stake)
    if earlier := _wager_as_shown(action, book, purse.owner):
        return_stake(action, earlier)
    _stake(action, match, purse, backs, stake)
    if not (purse in teams or match.is_exhibition):
        require_gold_for_own_wager(purse)


@service(ActionKind.WITHDRAW_WAGER)
def withdraw_wager(action: Action, *, match: Match, seat: Member) -> None:
    require_can_act_for(action, seat)
    book = _require_open_book(action, match)
    wager = _wager_as_shown(action, book, seat)
    if book.entrant_of(seat.pk):
        raise Refusal("An owner's wager is compulsory. It can be changed, but not withdrawn.")
    if wager is None:
        raise Refusal(f"{seat.name} has no wager on this match.")
    return_stake(action, wager)
    action.say(f"{seat.name} withdrew a wager of {gc(wager.stake)}.")


@service(ActionKind.FORCED_SALE)
def sell_gear_to_raise_wager(action: Action, *, match: Match, gear: Gear) -> None:
    require_can_act_for(action, gear.team.owner)
    book = _require_open_book(action, match)
    entrant = book.entrant_of(gear.team.owner_id)
    if entrant is None or entrant.team_id != gear.team_id:
        raise Refusal(f"{gear.team.name} is not in this match.")
    if book.compulsory_wager_status(entrant) == CompulsoryWagerStatus.FORFEITS:
        raise Refusal(f"Selling everything would not raise {gc(book.minimum_stake)}, so nothing is sold.")
    if book.compulsory_wager_status(entrant) != CompulsoryWagerStatus.MUST_SELL:
        raise Refusal("The roster is locked: gear is sold now only to reach the minimum wager, and no further.")
    if gear not in book.saleable_gear(entrant):
        raise Refusal(f"That {gear.name.lower()} cannot be sold.")
    action.team = gear.team
    sell_gear_pieces(action, book.rosters_short_of_gold[gear.team_id], [gear])


def sell_gear_for_absent_owners(action: Action, match: Match) -> None:
    """Makes the forced sales that a book with a set time cannot wait for."""
    while selling := (book := Book(match)).entrants_with_status(CompulsoryWagerStatus.MUST_SELL):
        entrant = selling[0]
        sell_gear_pieces(
            action, book.rosters_short_of_gold[entrant.team_id], book.gear_in_forced_sale_order(entrant)[:1]
        )


def collect_compulsory_wagers(action: Action, match: Match, *, cover: bool) -> None:
    """Leaves every owner staked, excused or forfeiting. With `cover`, absent owners who can pay stake the minimum."""
    book = Book(match)
    if selling := book.entrants_with_status(CompulsoryWagerStatus.MUST_SELL):
        raise Refusal(f"{listed(map(str, selling))} must first sell gear to raise the {gc(book.minimum_stake)} wager.")
    absent = book.entrants_with_status(CompulsoryWagerStatus.CAN_PAY)
    if absent and not cover:
        raise Refusal(f"The book is still waiting for a stake from {listed(each.team.owner.name for each in absent)}.")
    if absent:
        news = f"Closing the book now stakes {gc(book.minimum_stake)} for {listed(map(str, absent))}."
        require_unchanged(action, news, absent=absent)
    for entrant in absent:
        _stake(action, match, entrant.team, entrant, book.minimum_stake)
    for entrant in book.entrants_with_status(CompulsoryWagerStatus.FORFEITS):
        Entrant.objects.filter(pk=entrant.pk).update(forfeits=True)
        action.say(f"{entrant} cannot raise the wager, and will forfeit their match winnings.")


def amounts_due_for_wagers(match: Match) -> list[AmountDue]:
    if match.is_exhibition:
        return []
    dues = []
    for wager in match.wagers.in_force().select_related("backs__team"):
        on = f"{gc(wager.stake)} on {wager.backs} at {wager.price}"
        if wager.state == "refunded":
            dues.append(AmountDue(wager.purse_id, LedgerReason.STAKE, 0, f"Stake refunded: {on}"))
        else:
            dues.append(AmountDue(wager.purse_id, LedgerReason.STAKE, -wager.stake, f"Staked {on}"))
        if wager.state == "won":
            dues.append(AmountDue(wager.purse_id, LedgerReason.PAYOUT, wager.pays, f"Won the wager of {on}"))
    return dues


def wager_ledger_entries(match: Match) -> QuerySet[LedgerEntry]:
    return match.ledger.filter(reason__in=(LedgerReason.STAKE, LedgerReason.PAYOUT))


def settle_wagers(action: Action, match: Match) -> None:
    ledger.post_difference(action, match, amounts_due_for_wagers(match), wager_ledger_entries(match))


def _require_open_book(action: Action, match: Match) -> Book:
    if match.phase == Phase.ARENA:
        raise Refusal("The book is not open yet: the odds have not been posted.")
    if match.phase != Phase.BOOK or match.is_book_past_closing_time(action.at):
        raise Refusal("The book has closed on this match.")
    action.match = match
    return Book(match)


def _wager_as_shown(action: Action, book: Book, seat: Member) -> Wager | None:
    wager = book.wager_of(seat.pk)
    require_wager_as_shown(action, seat, wager)
    return wager


def require_wager_as_shown(action: Action, seat: Member, wager: Wager | FixtureWager | None) -> None:
    news = f"The wager for {seat} was changed while this page was open, to {wager or 'nothing'}."
    require_unchanged(action, news, stake=wager and wager.stake, backed=wager and wager.backs)


def require_gold_for_own_wager(purse: Team) -> None:
    """Refuses to leave a team short of its next compulsory wager, or an owner could forfeit on purpose."""
    for entrant in unstaked_entrants([purse]):
        if ledger.balance(purse) < (minimum := entrant.match.core_rules.house.owner_minimum):
            why = f"{purse.name} must keep {gc(minimum)} for their own wager in {entrant.match}."
            raise Refusal(why, field="stake")


def _stake(action: Action, match: Match, purse: Team, backs: Entrant, stake: int) -> None:
    if not match.is_exhibition:
        ledger.require_funds(purse, stake, field="stake")
    price = price_on(backs, match)
    pays = price.payout(stake)
    match.wagers.create(bettor=purse.owner, purse=purse, backs=backs, stake=stake, pays=pays, placed_in=action)
    settle_wagers(action, match)
    action.say(f"{purse.owner.name} has {gc(stake)} on {backs} at {price}.")


def return_stake(action: Action, wager: Wager) -> None:
    Wager.objects.filter(pk=wager.pk).update(withdrawn_in=action)
    settle_wagers(action, wager.match)
