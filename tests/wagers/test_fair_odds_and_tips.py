"""Every figure here was worked out by hand."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wagers.odds import Odds, fair_odds_from_wins
from wagers.payouts import Price
from wagers.tips import (
    FavouritesRecord,
    Tip,
    TippedEntrant,
    percents_adding_to_100,
    tipster_record,
    wins_differ_only_by_chance,
)


@pytest.mark.parametrize(
    ("wins", "expected"),
    [
        # 0.9 ÷ 0.5 is 1.8 exactly.
        ([1000, 1000], "5-9 5-9"),
        # 1.798 is rounded down to 1.75, and 1.802 to 1.8.
        ([1001, 999], "4-7 5-9"),
        ([1200, 800], "2-3 4-9"),
        ([1500, 500], "5-6 2-7"),
        # 1.125 and 4.5.
        ([1600, 400], "8-9 2-9"),
        # 0.947 is raised to evens.
        ([1900, 100], "1-1 1-18"),
        # 45 is cut to 25.
        ([1960, 40], "1-1 1-25"),
        ([2000, 0], "1-1 1-25"),
        # Half were draws, which refund.
        ([600, 400], "2-3 4-9"),
        ([0, 0], "5-9 5-9"),
        ([1000, 600, 400], "5-9 1-3 2-9"),
        ([250] * 8, " ".join(["1-7"] * 8)),
    ],
)
def test_a_fair_bookmakers_odds(wins, expected):
    assert " ".join(map(str, fair_odds_from_wins(wins))) == expected


@given(st.lists(st.integers(1, 2000), min_size=2, max_size=8))
def test_a_fair_price_returns_only_the_stake_or_at_most_nine_tenths_on_average(wins):
    for won, odds in zip(wins, fair_odds_from_wins(wins), strict=True):
        payout = Price(odds).payout(1000)
        assert payout == 1000 or payout * won <= 900 * sum(wins)


@pytest.mark.parametrize(
    ("price", "worth"),
    # 30% of 50, 60 or 13 gc, and 10% of the stake.
    [(Price(Odds(1, 5)), 16), (Price(Odds(1, 5), stake_on_top=True), 19), (Price(Odds(3, 4)), 5)],
)
def test_what_ten_crowns_are_worth(price, worth):
    assert Tip(2000, {"a": 600, "b": 1200}, {"a": "Ann", "b": "Bob"}).for_team("a", price).worth == worth


@pytest.mark.parametrize(
    ("counts", "percents"),
    [([1990, 10, 0], [100, 0, 0]), ([667, 666, 667], [34, 33, 33]), ([1234, 752, 14], [62, 37, 1])],
)
def test_chances_are_whole_and_add_up(counts, percents):
    assert percents_adding_to_100(counts) == percents


@pytest.mark.parametrize(("after", "is_noise"), [(1000, True), (1063, True), (1064, False), (936, False)])
def test_noise_is_63_wins_in_2000_even_fights(after, is_noise):
    assert wins_differ_only_by_chance(1000, after, 2000) is is_noise


def test_the_record_leaves_out_draws_and_joint_favourites():
    matches = [
        [(60, False, True), (40, True, False)],
        [(70, True, True), (20, True, False), (10, False, False)],
        [(70, True, False), (30, False, True)],
        [(50, True, True), (50, False, False)],
        [(90, True, False), (10, False, False)],
    ]
    record = tipster_record([TippedEntrant(*each) for each in match] for match in matches)
    assert record.tipster == FavouritesRecord(won=2, lost=1, level=1)
    assert record.high_man == FavouritesRecord(won=1, lost=2, level=1)
    assert (record.matches, record.draws, record.tipster.percent) == (5, 1, 67)
