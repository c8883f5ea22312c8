"""The state of a match's book: who has staked, and where each owner stands with the compulsory wager."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from django.db.models import Exists, OuterRef

from campaigns.models import Entrant, Gear, Match, MatchKind, Team
from campaigns.models.base import oldest_first
from campaigns.models.match import BEFORE_THE_BOOK_CLOSES
from campaigns.roster import Roster, load_rosters
from wagers.models import FixtureWager, Wager


class CompulsoryWagerStatus(StrEnum):
    """Where an owner stands with the wager that they must place on their own team."""

    STAKED = "staked"
    CAN_PAY = "can-pay"
    MUST_SELL = "must-sell"
    FORFEITS = "forfeits"
    EXCUSED = "excused"


def unstaked_entrants(teams: Sequence[Team]) -> list[Entrant]:
    """These teams' entrants that have a compulsory wager still to make."""
    coming = Entrant.objects.filter(team__in=teams, match__phase__in=BEFORE_THE_BOOK_CLOSES, match__kind=MatchKind.PIT)
    # Most bettors have no match coming, and this is much the quicker query.
    if not coming.exists():
        return []
    staked = Wager.objects.in_force().filter(match=OuterRef("match"), purse=OuterRef("team"))
    staked_early = FixtureWager.objects.in_force().filter(fixture__match=OuterRef("match"), purse=OuterRef("team"))
    return oldest_first(coming.filter(~Exists(staked), ~Exists(staked_early)).select_related("match"))


@dataclass(frozen=True)
class Book:
    match: Match

    @cached_property
    def entrants(self) -> list[Entrant]:
        return oldest_first(self.match.entrants.select_related("team__owner", "player").with_gold())

    @cached_property
    def wagers(self) -> list[Wager]:
        wagers = oldest_first(self.match.wagers.in_force().select_related("bettor"))
        return [self._with_its_entrant(wager) for wager in wagers]

    @cached_property
    def bettor_ids(self) -> set[int]:
        return {wager.bettor_id for wager in self.wagers}

    def __getstate__(self) -> dict[str, object]:
        """Leaves the wagers out of the cache: on a busy night, every visitor would unpickle dozens of them."""
        return {name: value for name, value in vars(self).items() if name != "wagers"}

    @property
    def minimum_stake(self) -> int:
        return self.match.core_rules.house.owner_minimum

    def wager_of(self, member_id: int) -> Wager | None:
        """The member's wager, if any. It has its own query, since a spectator's slip needs nobody else's."""
        wager = self.match.wagers.in_force().filter(bettor=member_id).first()
        return wager and self._with_its_entrant(wager)

    def _with_its_entrant(self, wager: Wager) -> Wager:
        wager.backs = next(entrant for entrant in self.entrants if entrant.pk == wager.backs_id)
        return wager

    def entrant_of(self, member_id: int) -> Entrant | None:
        return next((entrant for entrant in self.entrants if entrant.team.owner_id == member_id), None)

    @cached_property
    def rosters_short_of_gold(self) -> dict[int, Roster]:
        """The rosters, by team id, of the teams that cannot afford the minimum stake."""
        short = [each.team for each in self.entrants if each.gold < self.minimum_stake]
        return load_rosters(short, self.match.rulebook)

    def saleable_gear(self, entrant: Entrant) -> list[Gear]:
        """The weapons and armour that a team that cannot afford the minimum stake can sell."""
        tradable_gear = self.rosters_short_of_gold[entrant.team_id].tradable_gear
        arms = [gear for gear in tradable_gear if gear.as_item.category != "misc"]
        return [gear for gear in arms if gear.resale_price and not gear.as_item.unsellable]

    def gear_in_forced_sale_order(self, entrant: Entrant) -> list[Gear]:
        """The order in which the app sells that gear: the stash, and then the cheapest."""
        return sorted(self.saleable_gear(entrant), key=lambda each: (bool(each.warrior_id), each.resale_price))

    def compulsory_wager_status(self, entrant: Entrant) -> CompulsoryWagerStatus:
        staked = entrant.team.owner_id in self.bettor_ids
        return CompulsoryWagerStatus.STAKED if staked else self.compulsory_wager_status_if_unstaked(entrant)

    def compulsory_wager_status_if_unstaked(self, entrant: Entrant) -> CompulsoryWagerStatus:
        if self.match.is_exhibition or entrant.gold >= self.minimum_stake:
            return CompulsoryWagerStatus.CAN_PAY
        if entrant.gold < 0:
            return CompulsoryWagerStatus.EXCUSED
        within_reach = (
            entrant.gold + sum(gear.resale_price for gear in self.saleable_gear(entrant)) >= self.minimum_stake
        )
        return CompulsoryWagerStatus.MUST_SELL if within_reach else CompulsoryWagerStatus.FORFEITS

    def entrants_with_status(self, status: CompulsoryWagerStatus) -> list[Entrant]:
        return [entrant for entrant in self.entrants if self.compulsory_wager_status(entrant) == status]
