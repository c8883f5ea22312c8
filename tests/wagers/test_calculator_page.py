import pytest
from bs4 import BeautifulSoup

from campaigns.services import dice


def rows(response):
    return [[cell.text for cell in row("td")] for row in BeautifulSoup(response.text, "html.parser").tbody("tr")]


def test_the_articles_example_needs_no_login_and_no_database(client):
    response = client.get("/calculator/?rating=500&rating=650&rating=1000&stake=25")
    assert rows(response) == [
        ["500", "1-20 pays ×20", "500"],
        ["650", "1-15 pays ×15", "375"],
        ["1000", "3-4 pays ×1.33", "33"],
    ]


def test_teams_stay_in_the_order_given_and_blanks_are_skipped(client):
    assert rows(client.get("/calculator/?rating=151&rating=&rating=100")) == [
        ["151", "1-4 pays ×4", "–"],
        ["100", "1-6 pays ×6", "–"],
    ]


@pytest.mark.parametrize(
    ("query", "why"),
    [
        ("rating=-1&rating=5", "The rating for team A cannot be negative"),
        ("rating=1&rating=many", "Write the rating for team B as a whole number"),
        ("rating=1&rating=2&stake=2.5", "Write the stake as a whole number"),
        ("rating=1&rating=2&stake=" + "9" * 40, "The stake can be at most"),
        ("rating=1&" * 9, "at most 8 teams"),
        ("rating=1", "at least two ratings"),
    ],
)
def test_bad_figures_are_named(client, query, why):
    assert why in client.get(f"/calculator/?{query}").text


def test_a_roll_lands_in_the_address_so_that_reloading_keeps_it(client, monkeypatch):
    monkeypatch.setattr(dice, "fair_die", lambda sides: 6)
    url = client.post("/calculator/", {"rating": [1, 2], "stake": 5}).url
    assert url == "/calculator/?rating=1&rating=2&stake=5&dice=66&dice=6#scenario"
    assert "Up to 8 a side" in client.get(url).text


@pytest.mark.parametrize("thrown", ["77", "x", "6", "66", ""])
def test_impossible_dice_show_no_scenario(client, thrown):
    assert "a side</small>" not in client.get("/calculator/", {"dice": thrown}).text
