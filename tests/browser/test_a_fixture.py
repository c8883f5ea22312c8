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
