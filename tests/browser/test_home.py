"""The front page, a new campaign, and a challenge between two phones."""

from tests.browser.page_checks import check_page


def test_a_visitor_and_a_new_organiser_are_shown_the_way(phone, table):
    stranger = phone()
    check_page(stranger, "front", "/")
    stranger.tap("Log in")
    stranger.sees("Forgotten your password?")
    olga = phone(table.organiser)
    check_page(olga, "first-steps", table.campaign)
    tops = olga.page.locator(".masthead .tabs a").evaluate_all("tabs => tabs.map(tab => tab.offsetTop)")
    assert len(set(tops)) == 1
    olga.tap("Invite players")
    olga.sees("Add the guest")


def test_a_challenge_reaches_the_other_phone_and_becomes_both_players_next_fixture(phone, table, red, blue):
    ours, theirs = phone(red.owner), phone(blue.owner)
    theirs.open("/")
    ours.open(blue)
    ours.tap("Challenge them")
    check_page(ours, "challenging")
    ours.tap("Send the challenge")
    ours.sees("Waiting for Blue")
    theirs.tap("Answer a challenge")
    check_page(theirs, "challenged")
    theirs.tap("Accept")
    theirs.sees("Blue accepted a challenge from Red.")
    check_page(ours, "home-with-a-fixture", "/")
    check_page(ours, "campaign-with-a-fixture", table.campaign)
    ours.tap("Your next fixture")
    assert ours.page.url.endswith(table.campaign.fixtures.get().get_absolute_url())
