"""A fair bookmaker's odds, a tip and a spar, each arriving by itself."""

from datetime import UTC, datetime

from django.urls import reverse
from playwright.sync_api import expect

from campaigns.services import fixtures
from pitfighter.matches.services.tips import work_out_tips_and_spars
from tests.browser.page_checks import check_page


def test_an_owner_reads_the_tip_spars_and_gets_fair_odds(phone, table):
    table.set_house_rules(fair_odds=True)
    red, blue = table.team("Red"), table.team("Blue")
    fixtures.schedule_match(table.as_organiser(), teams=[red, blue], at=datetime(2027, 1, 6, 19, tzinfo=UTC))
    owner = phone(red.owner)
    owner.open(table.campaign.fixtures.get())
    owner.sees("Odds to come")
    work_out_tips_and_spars()
    owner.sees("10 gc is worth about")
    check_page(owner, "fixture-tipped")

    owner.tap("What does it leave out?")
    check_page(owner, "not-applied")

    owner.open(table.campaign.fixtures.get())
    owner.tap("Spar, and see what would move your chances")
    owner.page.get_by_label("Try an item").select_option("helmet")
    owner.tap("Spar")
    owner.sees("The fights are being played")
    expect(owner.page.get_by_text("Look again")).to_be_hidden()
    work_out_tips_and_spars()
    owner.sees("With the change")
    check_page(owner, "spar")
    check_page(owner, "tipster", reverse("tipster", args=[table.campaign.slug]))

    owner.open(table.propose(red, blue))
    owner.tap("Post the odds")
    owner.sees("The bookmaker is working out the odds")
    work_out_tips_and_spars()
    owner.sees("Your wager")
