"""Early wagers are made and upset at random. No match is fought, so no gold may appear or go missing."""

from collections import Counter
from contextlib import suppress
from datetime import UTC, datetime
from random import Random

import pytest

from campaigns.gateway import Actor
from campaigns.models.match import UNDECIDED
from campaigns.rules.arena import Arena
from campaigns.rules.refusal import Refusal
from campaigns.services import fixtures, house_rules, teams
from pitfighter.corrections.services import seats
from pitfighter.matches.services import endings, proposals, starting
from wagers import fixture_services, services
from wagers.models import FixtureWager, Wager


class Week:
    """Each step raises Refusal if the game does not allow it, or IndexError if there is nothing to do it to."""

    def __init__(self, table, seed):
        self.table, self.campaign, self.chance = table, table.campaign, Random(seed)

    @property
    def organiser(self):
        return Actor(self.table.organiser)

    def any(self, rows):
        return self.chance.choice(list(rows.all()))

    def any_match(self):
        return self.any(self.campaign.matches.filter(phase__in=UNDECIDED))

    def schedule(self):
        at = datetime(2027, 1, self.chance.randint(1, 28), tzinfo=UTC)
        fixtures.schedule_match(self.organiser, teams=self.chance.sample(list(self.campaign.teams.all()), 2), at=at)

    def bet_early(self):
        fixture, purse = self.any(self.campaign.fixtures.unplayed_or_proposed()), self.any(self.campaign.teams)
        backs = purse if purse in fixture.teams else self.chance.choice(fixture.teams)
        stake = self.chance.choice([5, 20, 45, 300])
        fixture_services.place_fixture_wager(self.organiser, fixture=fixture, purse=purse, backs=backs, stake=stake)

    def withdraw_early(self):
        wager = self.any(FixtureWager.objects.in_force())
        fixture_services.withdraw_fixture_wager(self.organiser, fixture=wager.fixture, seat=wager.bettor)

    def drop(self):
        fixtures.drop_fixture(self.organiser, fixture=self.any(self.campaign.fixtures))

    def propose(self):
        sides, kind = (
            self.any(self.campaign.fixtures.unplayed()).teams,
            self.chance.choice(["pit"] * 4 + ["exhibition"]),
        )
        match = proposals.propose_match(self.organiser, teams=sides, arena=Arena(), kind=kind).match
        for entrant in match.entrants.all():
            proposals.accept_match(self.organiser, entrant=entrant)
        self.table.roll(match, by=self.table.organiser, throw=lambda sides: 1)

    def post_odds(self):
        starting.post_odds(self.organiser, match=self.any_match())

    def bet_in_the_book(self):
        match, purse = self.any_match(), self.any(self.campaign.teams)
        services.place_wager(self.organiser, match=match, purse=purse, backs=self.any(match.entrants), stake=10)

    def call_off(self):
        endings.call_off(self.organiser, match=self.any_match())

    def hand_over(self):
        team, seat = self.any(self.campaign.teams), self.any(self.campaign.members)
        seats.hand_over_team(self.organiser, team=team, seat=seat, reason="At random")

    def change_the_limits(self):
        house = {"spectator_maximum": self.chance.choice([10, 50]), "owner_maximum": self.chance.choice([30, 400])}
        house_rules.edit_rules(self.organiser, edits={"house": house})

    def retire(self):
        if self.campaign.teams.active().count() > 4:
            teams.retire_team(self.organiser, team=self.any(self.campaign.teams))

    def step(self):
        often = [self.bet_early] * 8 + [self.schedule, self.propose, self.post_odds, self.withdraw_early] * 2
        seldom = [self.drop, self.bet_in_the_book, self.call_off, self.hand_over, self.retire]
        with suppress(Refusal, IndexError):
            self.chance.choice([*often, *seldom, self.change_the_limits])()


@pytest.mark.parametrize(("seed", "steps"), [(1, 90), *(pytest.param(n, 300, marks=pytest.mark.long) for n in (2, 3))])
def test_every_coin_is_in_a_treasury_or_staked_once(table, seed, steps):
    for name in ("Red", "Blue", "Green", "Grey", "Gold"):
        table.team(name)
    week = Week(table, seed)
    for _ in range(3):
        week.schedule()
    for _ in range(steps):
        week.step()
        early = list(FixtureWager.objects.in_force().values_list("fixture__match", "bettor", "purse", "stake"))
        in_a_book = Wager.objects.in_force().filter(match__phase="book", match__kind="pit")
        booked = list(in_a_book.values_list("match", "bettor", "purse", "stake"))
        staked = Counter()
        for *_, purse, stake in early + booked:
            staked[purse] += stake
        treasuries = dict(table.campaign.teams.with_gold().values_list("pk", "gold"))
        assert {gold + staked[team] for team, gold in treasuries.items()} == {350}
        assert min(treasuries.values()) >= 0
        assert {each[:2] for each in early}.isdisjoint(each[:2] for each in booked)
    assert set(FixtureWager.objects.values_list("ending", flat=True)) >= {"withdrawn", "refunded", "in-the-book"}
