"""A week in a club, on three phones: from a challenge to the digest of the night that it was fought."""

from datetime import timedelta

from django.urls import reverse
from django.utils import timezone

from campaigns.services import hiring
from tests.browser.page_checks import check_page
from tests.table import fresh, gold


def open_inbox(phone):
    phone.press(phone.page.locator(".masthead").get_by_role("link", name="Notices"))


def stake(phone, amount):
    phone.fill("Stake, in gc", str(amount))
    phone.tap("Place the wager")


def test_early_wagers_on_a_challenge_are_paid_at_the_starting_price(phone, table, red, blue, green):
    # Red are rated 43, and Blue 43 + 48 = 91. A gap of 0-50 is 1-5 on both.
    table.add_to_career("Blue King", xp=48)
    ours, theirs, bettor = phone(red.owner), phone(blue.owner), phone(green.owner)

    theirs.open("/")
    ours.open(blue)
    ours.tap("Challenge them")
    ours.page.locator("main [name=at]").fill(f"{timezone.now() + timedelta(days=6):%Y-%m-%d}T19:00")
    ours.tap("Send the challenge")
    theirs.sees("1", "#unread")
    open_inbox(theirs)
    theirs.tap("Red challenged Blue")
    theirs.tap("Accept")
    open_inbox(ours)
    ours.sees("Blue accepted a challenge from Red.")

    ours.open("/")
    ours.tap("Your next fixture")
    stake(ours, 10)
    ours.sees("Red 10 gc would pay 50", "#board")
    bettor.open(table.campaign)
    bettor.tap("Next fixture")
    bettor.press(bettor.page.get_by_role("radio", name="Red"))
    stake(bettor, 20)
    bettor.sees("Green 20 gc would pay 100", "#board")
    assert (gold(red), gold(green)) == (340, 330)

    # One more henchman makes it 96. A gap of 51-100 is 1-6 on the Low Man, and 1-4 on the High Man.
    hiring.hire(table.by(blue), team=blue, unit="pit-fighter")
    bettor.sees("rated 96 1-4", "#board")
    bettor.sees("rated 43 1-6", "#board")
    bettor.sees("Green 20 gc would pay 120", "#board")

    match = table.open_book(red, blue)
    assert fresh(match).fixture == table.campaign.fixtures.get()
    theirs.open("/")
    open_inbox(theirs)
    theirs.tap("1-6")
    assert theirs.page.url.endswith(match.get_absolute_url())
    table.place_wager(match, blue, 15)
    blues_gold = gold(blue)
    table.pick_line_ups(table.close_book(match))
    table.record(match, red, wounds=[("Red King", "Blue Lad")])
    theirs.open("/")
    open_inbox(theirs)
    theirs.sees("Confirm the result of Red v Blue.")
    table.confirm(match, blue)

    # The payout includes the stake: 10 x 6 and 20 x 6. Match winnings have yet to be rolled.
    assert (gold(red), gold(green), gold(blue)) == (340 + 60, 330 + 120, blues_gold)
    for each, outcome in (
        (ours, "your 10 gc on Red won, and pays 60 gc."),
        (bettor, "your 20 gc on Red won, and pays 120 gc."),
    ):
        each.open("/")
        open_inbox(each)
        each.sees(f"Red v Blue: {outcome}")
    bettor.tap("pays 120 gc")
    assert bettor.page.url.endswith(match.get_absolute_url())

    bettor.open(reverse("history", args=[table.campaign.slug]))
    bettor.tap("Digest")
    bettor.sees("Red upset Blue at 1-6 (pays ×6). Green turned 20 gc into 120 gc.")
    bettor.sees("The crowd staked 45 gc in 3 wagers, and took home 180 gc.")
    check_page(bettor, "digest-of-a-week")
