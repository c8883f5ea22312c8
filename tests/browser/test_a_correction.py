from tests.browser.page_checks import check_page
from tests.browser.phone import on_either_connection


@on_either_connection
def test_a_wrong_winner_is_corrected_two_matches_later_and_every_bettor_follows(phone, table, red, blue, green):
    grey = table.team("Grey")
    wrong = table.open_book(red, blue)
    table.place_wager(wrong, green, 20, on=red)
    table.place_wager(wrong, grey, 30, on=blue)
    table.finish(*table.settle(table.pick_line_ups(table.close_book(wrong)), red))
    table.play(red, green)
    table.play(blue, grey)

    olga = phone(table.organiser)
    olga.open(table.campaign)
    olga.tap("Red beat Blue")
    olga.tap("Amend the result")
    olga.press(olga.page.get_by_role("radio", name="Blue", exact=True))
    olga.report("Red Lad", wounded_by="Blue King")
    olga.fill("Why?", "Entered the wrong way round")
    olga.tap("Preview it")
    olga.sees("Grey, 30 gc on Blue: lost → won 150 gc.", "dialog")
    check_page(olga, "amend")
    olga.tap("Make this correction")
    olga.sees("Blue win at 1-5", "h1")

    # Every owner's own stake is 5 gc at 1-5. A win then brings 60 gc in all, and a loss 25.
    for team, gold in ((red, 350 + 25 + 60), (blue, 350 + 60 + 60), (green, 350 - 20 + 25), (grey, 350 + 120 + 25)):
        bettor = phone(team.owner)
        bettor.open(team)
        bettor.sees(f"{gold} gc", "#gold")
    bettor.open(wrong)
    bettor.tap("Why: Entered the wrong way round")
    bettor.sees("Now: Blue King wounded Red Lad.")
    check_page(bettor, "corrected-report")
