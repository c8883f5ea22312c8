import pytest
from django.urls import reverse

from campaigns.models import Campaign
from wagers.odds import Odds
from wagers.payouts import Price, break_even_percent


@pytest.mark.parametrize(
    ("first", "second", "on_top", "words"),
    [
        (1, 5, False, "1-5 (pays ×5)"),
        (1, 5, True, "1-5 (pays ×6)"),
        (2, 3, False, "2-3 (pays ×1.5)"),
        (3, 4, False, "3-4 (pays ×1.33)"),
        (7, 8, False, "7-8 (pays ×1.14)"),
    ],
)
def test_odds_come_with_what_they_pay(first, second, on_top, words):
    assert str(Price(Odds(first, second), on_top)) == words


@pytest.mark.parametrize(("stake", "pays", "percent"), [(5, 25, 20), (25, 33, 76), (10, 250, 4)])
def test_a_wager_breaks_even_at_its_stake_over_its_payout(stake, pays, percent):
    assert break_even_percent(stake, pays) == percent


def test_a_match_is_listed_with_what_its_own_rules_pay(table, red, blue, visit):
    table.open_book(red, blue)
    table.set_house_rules(stake_on_top=True)
    assert "Red 1-5 pays ×5" in visit(red).reads(reverse("history", args=[table.campaign.slug]))


def test_an_owner_is_offered_to_close_the_book_only_after_staking(table, red, blue, visit):
    match = table.open_book(red, blue)
    assert "close_book" not in [form["do"] for form in visit(red).forms(match) if "do" in form.entries]
    table.place_wager(match, red, 5)
    assert "Close the book without waiting" in visit(red).reads(match)


@pytest.mark.parametrize(("choice", "most"), [({}, None), ({"bookmaker": "tame"}, 50)])
def test_starting_a_campaign_picks_its_bookmaker(red, visit, choice, most):
    form = next(each for each in visit(red).forms(reverse("new_campaign")) if "bookmaker" in each.entries)
    for _ in range(2):
        form.send(name="New", **choice)
    assert Campaign.objects.get(name="New").rules.house.owner_maximum == most
