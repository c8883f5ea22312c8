"""Nobody can choose to forfeit, so an owner who is short of the compulsory wager gets back their other stakes.

Otherwise they could stake it all before their match was proposed, and withdraw it once they had been let off.
"""

from datetime import datetime

from campaigns.models import Action, Campaign, Entrant, Game, Match, MatchKind, Phase, Team
from campaigns.rules.words import gc
from campaigns.services import ledger
from wagers.book import unstaked_entrants
from wagers.fixture_services import Ending, return_early_stakes
from wagers.models import FixtureWager, Wager
from wagers.services import return_stake


def refund_stakes_of_owners_short_of_gold(action: Action) -> None:
    """Returns a short team's stakes, latest first, until it can pay. The gateway calls this after each service."""
    campaign = action.campaign
    if campaign.state == Campaign.State.ARCHIVED or campaign.game != Game.MORDHEIM:
        return
    # Not before the book opens, or anyone could undo a rival's wagers by proposing a match.
    open_books = list(
        Match._base_manager.filter(campaign=campaign, phase=Phase.BOOK).order_by().values_list("pk", flat=True)
    )
    if not open_books:
        return
    in_open_books = Entrant.objects.filter(match__in=open_books)
    entrants = in_open_books.select_related("match", "team").defer("match__layout").with_gold()
    for entrant in unstaked_entrants([each.team for each in entrants if each.gold < _minimum(each)]):
        for wager in _changeable_wagers(team := entrant.team, action.at):
            if ledger.balance(team) >= _minimum(entrant):
                break
            if isinstance(wager, Wager):
                return_stake(action, wager)
            else:
                return_early_stakes(action, [wager], Ending.REFUNDED)
            action.say(
                f"{team} get back the {gc(wager.stake)} on {wager.backs}, to make their own wager in {entrant.match}."
            )


def _minimum(entrant: Entrant) -> int:
    return entrant.match.core_rules.house.owner_minimum


def _changeable_wagers(purse: Team, at: datetime) -> list[Wager | FixtureWager]:
    booked = Wager.objects.in_force_with_related().filter(
        purse=purse, match__phase=Phase.BOOK, match__kind=MatchKind.PIT
    )
    booked = booked.exclude(match__closes_at__lte=at)
    wagers: list[Wager | FixtureWager] = [*booked, *FixtureWager.objects.in_force_with_related().filter(purse=purse)]
    return sorted(wagers, key=lambda wager: -wager.placed_in_id)
