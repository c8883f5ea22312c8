"""Wagers on fixtures: placing them, refunding those that can no longer stand, and taking the rest into the book.

Until the book opens, their stakes are the ledger's only stakes with no match, and are settled by difference like any.
"""

from collections import defaultdict
from collections.abc import Sequence

from django.db.models import QuerySet, Sum

from campaigns.confirmation import ask_to_confirm
from campaigns.gateway import require_can_act_for, service
from campaigns.models import Action, ActionKind, Campaign, Fixture, Game, LedgerEntry, LedgerReason, Match, Member, Team
from campaigns.revisions import SCOPES
from campaigns.rules.refusal import Refusal
from campaigns.rules.words import counted, gc, listed
from campaigns.services import ledger
from campaigns.services.ledger import AmountDue
from wagers.fixture_book import FixtureBook
from wagers.models import FixtureWager, price_on
from wagers.services import require_gold_for_own_wager, require_wager_as_shown, settle_wagers

Ending = FixtureWager.Ending


@service(ActionKind.PLACE_FIXTURE_WAGER)
def place_fixture_wager(action: Action, *, fixture: Fixture, purse: Team, backs: Team, stake: int) -> None:
    """Stakes gold from the `purse` team's treasury in its owner's name, in place of any wager that they had."""
    require_can_act_for(action, purse.owner)
    book = FixtureBook(action.campaign, fixture, fixture.teams)
    book.require_allowed_wager(purse=purse, backs=backs, stake=stake)
    require_wager_as_shown(action, purse.owner, earlier := book.wager_of(purse.owner_id))
    if earlier:
        return_early_stakes(action, [earlier], Ending.WITHDRAWN)
    ledger.require_funds(purse, stake, field="stake")
    fixture.wagers.create(bettor=purse.owner, purse=purse, backs=backs, stake=stake, placed_in=action)
    _settle(action, purse.pk, f"Staked {gc(stake)} on {backs}, ahead of {fixture}")
    require_gold_for_own_wager(purse)
    action.team = purse
    action.say(f"{purse.owner.name} has {gc(stake)} on {backs} in {fixture}, at whatever odds the book opens with.")


@service(ActionKind.WITHDRAW_FIXTURE_WAGER)
def withdraw_fixture_wager(action: Action, *, fixture: Fixture, seat: Member) -> None:
    require_can_act_for(action, seat)
    book = FixtureBook(action.campaign, fixture, fixture.teams)
    if book.why_closed:
        raise Refusal(book.why_closed)
    require_wager_as_shown(action, seat, wager := book.wager_of(seat.pk))
    if wager is None:
        raise Refusal(f"{seat.name} has no wager on this fixture.")
    if book.team_of(seat.pk):
        raise Refusal("An owner's wager is compulsory. It can be changed, but not withdrawn.")
    return_early_stakes(action, [wager], Ending.WITHDRAWN)
    action.team = wager.purse
    action.say(f"{seat.name} withdrew a wager of {gc(wager.stake)} on {fixture}.")


def move_early_wagers_into_book(action: Action, match: Match) -> None:
    """Makes ordinary wagers of those on the match's fixture. Its odds must have been set, and its book not yet open."""
    refund_lapsed_wagers(action)
    wagers = FixtureWager.objects.in_force().filter(fixture__match=match)
    if not (early := list(wagers)):
        return
    entrants = {entrant.team_id: entrant for entrant in match.entrants.all()}
    for wager in early:
        backs = entrants[wager.backs_id]
        match.wagers.create(
            bettor_id=wager.bettor_id,
            purse_id=wager.purse_id,
            backs=backs,
            stake=wager.stake,
            pays=price_on(backs, match).payout(wager.stake),
            placed_in_id=wager.placed_in_id,
        )
        # The stake has been paid, so no gold moves: its entry now counts towards the match.
        paid = fixture_stake_entries().filter(team=wager.purse_id, action=wager.placed_in_id, amount=-wager.stake)
        paid.update(match=match)
    wagers.update(ended_in=action, ending=Ending.IN_THE_BOOK)
    settle_wagers(action, match)
    action.say(f"{counted(len(early), 'early wager stands', 'early wagers stand')} at those odds.")


def refund_lapsed_wagers(action: Action) -> None:
    """Refunds every wager that could not be placed as things now stand. The gateway calls this after each service."""
    lapsed = lapsed_wagers(action.campaign, leaving=action.vacated_seat)
    if not lapsed:
        return
    if action.verb == ActionKind.RETIRE_TEAM:
        _require_no_wager_outstanding(action, list(lapsed))
    return_early_stakes(action, list(lapsed), Ending.REFUNDED)
    bettors = listed(dict.fromkeys(wager.bettor.name for wager in lapsed))
    action.say(f"{counted(len(lapsed), 'early wager goes', 'early wagers go')} back to {bettors}.")
    # A step of a match may have rolled dice, and must not be given a question that it did not already have.
    if action.preview or action.verb not in SCOPES:
        by_reason = defaultdict(list)
        for wager, why in lapsed.items():
            by_reason[why].append(f"{wager.bettor} gets back the {gc(wager.stake)} staked on {wager.backs}.")
        warnings = [line for why, refunds in by_reason.items() for line in (why, *refunds)]
        ask_to_confirm(action, "Go on, and return these stakes?", *warnings, yes="Go on")


def lapsed_wagers(campaign: Campaign, leaving: Member | None = None) -> dict[FixtureWager, str]:
    """The wagers in force that can no longer stand, each with the reason."""
    rows = FixtureWager.objects.in_force().filter(purse__campaign=campaign)
    # Usually there are none, and this is much the quicker query.
    if campaign.game != Game.MORDHEIM or not rows.exists():
        return {}
    # Somebody can leave an archived campaign, but no gold moves there.
    rows = rows.exclude(purse__campaign__state=Campaign.State.ARCHIVED)
    if not (wagers := list(rows.select_related("bettor", "purse", "backs"))):
        return {}
    fixtures = Fixture.objects.filter(pk__in=rows.values("fixture")).select_related("match").with_teams()
    books: dict[int | None, FixtureBook] = {each.pk: FixtureBook(campaign, each, each.teams) for each in fixtures}
    reasons = {wager: _why_lapsed(wager, books.get(wager.fixture_id), leaving) for wager in wagers}
    return {wager: why for wager, why in reasons.items() if why}


def fixture_stake_entries() -> QuerySet[LedgerEntry]:
    # A team that came in a file brought its old stakes, which have no match here either.
    return LedgerEntry.objects.filter(reason=LedgerReason.STAKE, match=None).exclude(
        action__verb=ActionKind.IMPORT_TEAM
    )


def unposted_early_stakes(team_id: int, text: str = "") -> list[AmountDue]:
    """What the team's ledger lacks for its wagers on fixtures."""
    staked = FixtureWager.objects.in_force().filter(purse=team_id).aggregate(gold=Sum("stake", default=0))["gold"]
    paid = ledger.totals_by_team_and_reason(fixture_stake_entries().filter(team=team_id))
    return ledger.unpaid_dues([AmountDue(team_id, LedgerReason.STAKE, -staked, text)], paid)


def _why_lapsed(wager: FixtureWager, book: FixtureBook | None, leaving: Member | None) -> str:
    if book is None:
        return "The fixture is off."
    if wager.purse.owner_id != wager.bettor_id:
        return f"{wager.bettor} no longer runs {wager.purse}."
    if wager.bettor == leaving:
        return f"{wager.bettor} is leaving the campaign."
    try:
        book.require_allowed_wager(purse=wager.purse, backs=wager.backs, stake=wager.stake)
    except Refusal as refusal:
        return str(refusal)
    return ""


def _require_no_wager_outstanding(action: Action, lapsed: Sequence[FixtureWager]) -> None:
    """A team's own fixtures go when it retires, but a wager on anyone else's holds it back, as one on a match does."""
    for wager in lapsed:
        if wager.purse == action.team and wager.backs != action.team:
            raise Refusal(f"{wager.purse} cannot retire with a wager on {wager.fixture}. Withdraw it first.")


def return_early_stakes(action: Action, wagers: Sequence[FixtureWager], ending: Ending) -> None:
    FixtureWager.objects.filter(pk__in=[wager.pk for wager in wagers]).update(ended_in=action, ending=ending)
    action.refunded_early_wagers |= ending == Ending.REFUNDED
    stakes = defaultdict(list)
    for wager in wagers:
        stakes[wager.purse_id].append(f"{gc(wager.stake)} on {wager.backs}")
    for purse_id, each in stakes.items():
        _settle(action, purse_id, f"Early wager {ending}: {listed(each)}")


def _settle(action: Action, team_id: int, text: str) -> None:
    ledger.post_dues(action, None, unposted_early_stakes(team_id, text))
