"""A rules file says what it would replace before it does."""

import json
from urllib.parse import urlencode

import pytest
from django.urls import reverse

from campaigns.models.base import new_token
from tests.campaigns.editors import as_rules_file, upload
from tests.campaigns.warbands.lists import RULES
from tests.table import fresh

HOOK = {"name": "Hook", "category": "melee", "price": 4}
FILE = as_rules_file(goods={"hook": HOOK, "flail": RULES.goods["flail"].as_data() | {"price": 18}})


@pytest.fixture
def olga(visit, table):
    return visit(table.organiser)


def price(table, slug):
    return fresh(table.campaign).rules.goods[slug].price


def test_nothing_changes_until_the_organiser_has_read_what_will(olga, table):
    asked = upload(olga, table, FILE)
    assert "cannot be undone" in olga.question(asked)
    assert "Changed Flail. Price: 18 gc (was 15 gc). Added Hook." in olga.question(asked)
    assert fresh(table.campaign).edits is None
    olga.agree(asked)
    assert price(table, "flail") == 18
    assert price(table, "hook_own") == 4


def test_a_file_that_only_adds_goes_straight_through(olga, table):
    upload(olga, table, as_rules_file(goods={"hook": HOOK}))
    assert price(table, "hook_own") == 4


def test_it_asks_again_if_it_would_by_then_replace_something_else(olga, table):
    asked = upload(olga, table, FILE)
    table.edit_rules({"goods": {"hook_own": HOOK | {"price": 9}}})
    assert "Changed Hook. Price: 4 gc (was 9 gc)." in olga.question(olga.agree(asked))
    assert price(table, "hook_own") == 9


def test_the_largest_file_can_be_agreed_to_as_a_browser_sends_it(olga, table, monkeypatch):
    asked = upload(olga, table, json.dumps(FILE).encode().ljust(1_000_000, b"\n"))
    post = olga.post
    kind = "application/x-www-form-urlencoded"
    monkeypatch.setattr(olga, "post", lambda url, entries: post(url, urlencode(entries, doseq=True), kind))
    olga.agree(asked)
    assert price(table, "flail") == 18


def test_a_form_sent_again_with_another_file_is_not_taken_for_a_double_tap(olga, table):
    key = new_token()
    upload(olga, table, as_rules_file(goods={"hook": HOOK}), key=key)
    assert "already sent once" in upload(olga, table, as_rules_file(goods={"crook": HOOK}), key=key).text


def test_a_campaign_can_add_500_items_besides_the_shipped_ones_and_no_more(olga, table):
    upload(olga, table, as_rules_file(goods={f"hook-{number}": HOOK for number in range(500)}))
    olga.agree(upload(olga, table, as_rules_file(goods={"flail": FILE["rules"]["goods"]["flail"]})))
    assert len(fresh(table.campaign).rules.goods) == len(RULES.goods) + 500
    assert price(table, "flail") == 18
    refused = upload(olga, table, as_rules_file(goods={"crook": HOOK}))
    assert "can add at most 500 of its own (goods in the file)." in refused.text


def test_a_shipped_warbands_own_units_do_not_count_either(table):
    lad = RULES.warbands["pit-fighters"].units["pursuer"].as_data()
    table.edit_rules({"warbands": {"pit-fighters": {"units": {f"lad-{number}_own": lad for number in range(500)}}}})
    assert len(table.campaign.rules.warbands["pit-fighters"].units) == len(RULES.warbands["pit-fighters"].units) + 500


@pytest.mark.parametrize(("content", "why"), [("", "Choose a rules file."), ("é!", "That is not a rules file")])
def test_with_no_file_or_a_damaged_one_it_says_so(olga, table, content, why):
    assert why in olga.send(reverse("own_content", args=[table.campaign.slug]), "upload", content=content).text
