import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.campaigns.rules.scripts import RULES
from wagers.odds import Odds, odds_from_chart
from wagers.payouts import payout
from wagers.winnings import match_winnings


def odds(*ratings):
    return [str(price.odds) for price in odds_from_chart(RULES.house.odds, ratings)]


def test_the_articles_three_teams():
    assert odds(500, 650, 1000) == ["1-20", "1-15", "3-4"]


def test_the_articles_two_wagers():
    assert payout(10, Odds(1, 4)) == 40
    assert payout(25, Odds(3, 4)) == 33


@pytest.mark.parametrize(
    ("edges", "low_man", "high_man"),
    [
        ((0, 50), "1-5", "1-5"),
        ((51, 100), "1-6", "1-4"),
        ((101, 150), "1-8", "1-3"),
        ((151, 200), "1-10", "1-2"),
        ((201, 300), "1-12", "2-3"),
        ((301, 400), "1-15", "3-4"),
        ((401, 600), "1-20", "5-6"),
        ((601, 100_000), "1-25", "7-8"),
    ],
)
def test_both_edges_of_each_band(edges, low_man, high_man):
    for gap in edges:
        assert odds(100, 100 + gap) == [low_man, high_man]


def test_a_shared_top_rating_makes_several_high_men():
    prices = odds_from_chart(RULES.house.odds, [400, 100, 400])
    assert [(str(price.odds), price.high_man) for price in prices] == [("1-5", True), ("1-12", False), ("1-5", True)]


def test_one_point_of_rating_moves_the_favourites_payout():
    assert [payout(50, odds_from_chart(RULES.house.odds, [top, 100])[0].odds) for top in (150, 151)] == [250, 200]


@given(st.lists(st.integers(0, 2000), min_size=2, max_size=8), st.integers(1, 10**15))
def test_a_weaker_team_never_pays_less_and_a_win_never_loses_gold(ratings, stake):
    payouts = [payout(stake, price.odds) for price in odds_from_chart(RULES.house.odds, sorted(ratings))]
    assert payouts == sorted(payouts, reverse=True)
    assert payouts[-1] >= stake


@pytest.mark.parametrize(
    ("scenario", "won", "gold"),
    [
        ("one-on-one", False, [10, 20, 30, 40, 50, 60]),
        ("one-on-one", True, [20, 30, 40, 50, 60, 70]),
        ("champions", False, [20, 30, 40, 50, 60, 70]),
        ("champions", True, [30, 40, 50, 60, 70, 80]),
    ],
)
def test_match_winnings_for_each_face(scenario, won, gold):
    terms = RULES.scenario(scenario)
    assert [match_winnings(RULES.figures, terms, die=die, won=won).gold for die in range(1, 7)] == gold
