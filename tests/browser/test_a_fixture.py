from django.utils import timezone

from campaigns.services import fixtures
from tests.browser.page_checks import check_page
from tests.table import gold


def test_a_spectator_bets_on_a_fixture_and_sees_it_go_into_the_book(phone, table, red, blue, green):
    fixtures.schedule_match(table.as_organiser(), teams=[red, blue], at=timezone.now())
    bettor = phone(green.owner)
    bettor.open(table.campaign.fixtures.get())
    bettor.press(bettor.page.get_by_role("radio", name="Blue"))
    bettor.fill("Stake, in gc", "20")
    bettor.sees("It breaks even if they win 20% of the time.", "#payout")
    bettor.tap("Place the wager")
    bettor.sees("would pay 100", "#board")
    check_page(bettor, "fixture")

    table.open_book(red, blue)
    bettor.sees("Book open")
    bettor.sees("20 gc is on Blue", "#slip")
    assert gold(green) == 330


def test_a_half_written_comment_outlasts_its_fixture(phone, table, red, blue):
    fixtures.schedule_match(table.as_organiser(), teams=[red, blue], at=timezone.now())
    writer = phone(red.owner)
    writer.open(fixture := table.campaign.fixtures.get())
    writer.fill("Your comment", "Bring a cart")
    fixtures.drop_fixture(table.as_organiser(), fixture=fixture)
    writer.sees("That fixture is off")
    assert writer.page.get_by_label("This was not saved").input_value() == "Bring a cart"
    check_page(writer, "fixture-dropped")


def test_a_phone_is_not_moved_to_the_match_from_under_a_half_written_comment(phone, table, red, blue):
    fixtures.schedule_match(table.as_organiser(), teams=[red, blue], at=timezone.now())
    writer = phone(blue.owner)
    writer.open(table.campaign.fixtures.get())
    writer.fill("Your comment", "Bring a cart")
    table.open_book(red, blue)
    writer.sees("Go to Match 1")
    writer.tap("Post the comment")
    writer.sees("Bring a cart", "#thread")
