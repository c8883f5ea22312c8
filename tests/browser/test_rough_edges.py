import pytest
from django.contrib.sessions.models import Session
from django.urls import reverse
from playwright.sync_api import expect

from campaigns.models import Incident
from campaigns.services import people
from tests.table import gold


def test_a_double_tap_buys_one_even_when_the_page_has_already_been_redrawn(phone, red):
    owner = phone(red.owner)
    owner.open(reverse("armoury", args=[red.slug]))
    owner.page.get_by_role("button", name="Buy Sword").dblclick(delay=250)
    owner.sees("340 gc", "#gold")
    assert gold(red) == 340


def test_the_button_stays_under_the_thumb_as_the_stash_grows_above_it(phone, red):
    owner = phone(red.owner)
    owner.open(reverse("armoury", args=[red.slug]))
    button = owner.page.get_by_role("button", name="Buy Sword")
    button.scroll_into_view_if_needed()
    before = button.bounding_box()["y"]
    for left in (340, 330, 320):
        owner.tap("Buy Sword")
        owner.sees(f"{left} gc", "#gold")
    assert abs(button.bounding_box()["y"] - before) < 3


def test_a_half_filled_result_survives_a_reload(phone, table, red, blue):
    owner = phone(red.owner)
    owner.open(reverse("result", args=[table.start_fight(red, blue).slug]))
    owner.tick("Red")
    owner.report("Blue Lad", out_to="Red King")
    owner.page.reload()
    owner.tap("Record the result")
    owner.sees("A win for Red")
    owner.sees("Blue Lad fell to Red King")


def test_a_tap_whose_reply_is_lost_acts_once_and_the_next_tap_acts_again(phone, red):
    owner = phone(red.owner)
    owner.open(reverse("armoury", args=[red.slug]))
    owner.page.route("**/armoury/", lambda route: (route.fetch(), route.abort()), times=1)
    owner.page.get_by_role("button", name="Buy Sword").click()
    owner.sees("No connection", "#notices")
    owner.tap("Buy Sword")
    owner.sees("340 gc", "#gold")
    owner.tap("Buy Sword")
    owner.sees("330 gc", "#gold")


def test_an_expired_login_is_shown_and_the_slip_is_kept(phone, table, red, blue):
    owner = phone(red.owner)
    owner.open(table.open_book(red, blue))
    owner.fill("Stake, in gc", "42")
    Session.objects.all().delete()
    owner.tap("Place the wager")
    owner.sees("You have been logged out", "#notices")
    owner.log_in(red.owner.user)
    owner.tap("Place the wager")
    owner.sees("308 gc", "#purse")


def test_a_refusal_sits_beside_its_field_which_keeps_its_text_and_the_focus(phone, table, red, blue):
    owner = phone(red.owner)
    owner.open(table.open_book(red, blue))
    owner.fill("Stake, in gc", "400")
    owner.tap("Place the wager")
    owner.sees("50 gc short", "#slip .errorlist")
    expect(owner.page.get_by_label("Stake, in gc")).to_have_value("400")
    expect(owner.page.get_by_label("Stake, in gc")).to_be_focused()


def test_the_price_of_a_hire_follows_the_form(phone, red):
    owner = phone(red.owner)
    owner.open(reverse("hire", args=[red.slug]))
    owner.tap("Hire a new group: Pit Fighter")
    form = owner.page.locator("form", has=owner.page.locator("[name=unit][value=pit-fighter]"))
    form.get_by_label("Fighting style").select_option("orc")
    form.get_by_label("How many").select_option("3")
    owner.tap("Hire for 165 gc")
    owner.sees("185 gc", "#gold")


def test_what_is_entered_for_one_hire_outlives_another_hire(phone, red):
    owner = phone(red.owner)
    owner.open(reverse("hire", args=[red.slug]))
    veteran, pursuers = (owner.page.locator(f"details:has([value={unit}])") for unit in ("pit-veteran", "pursuer"))
    for card, name in ((veteran, "Wenzel"), (pursuers, "The Eels")):
        owner.tap("Hire", card)
        card.locator("[name=name]").fill(name)
    veteran.get_by_label("Fighting style").select_option("orc")
    owner.press(pursuers.get_by_role("button"))
    owner.sees("for 25 gc", "#notices")
    expect(veteran.locator("[name=name]")).to_have_value("Wenzel")
    expect(veteran.get_by_label("Fighting style")).to_have_value("orc")
    expect(veteran.get_by_role("button")).to_have_text("Hire for 55 gc")
    expect(pursuers.locator("[name=name]")).to_have_value("")


def test_a_bettor_is_told_when_the_book_closes_on_a_half_filled_slip(phone, table, red, blue, green):
    bettor = phone(green.owner)
    bettor.open(match := table.open_book(red, blue))
    bettor.fill("Stake, in gc", "20")
    table.close_book(match)
    bettor.sees("what you had typed was not sent", "#notices")


def test_a_previewed_correction_outlives_another_and_is_gone_once_it_is_made(phone, table, red):
    olga = phone(table.organiser)
    olga.open(reverse("correct_team", args=[red.slug]))
    purse, gift = (olga.page.locator(f"details:has([name=do][value={verb}])") for verb in ("gold", "give"))
    for form, entries in ((purse, {"amount": "10", "reason": "Owed"}), (gift, {"reason": "Prize"})):
        olga.page.evaluate("document.querySelectorAll('details').forEach(each => { each.open = true; })")
        for name, text in entries.items():
            form.locator(f"[name={name}]").fill(text)
        olga.tap("Preview it", form)
        if form is purse:
            olga.tap("No, go back")
    expect(purse.locator("[name=amount]")).to_have_value("10")
    olga.tap("Make this correction")
    olga.sees("Dagger", "#notices")
    expect(gift.locator("[name=reason]")).to_have_value("")


def test_a_list_keeps_up_while_it_is_typed_in(phone, table, red):
    owner = phone(red.owner)
    owner.open(reverse("people", args=[table.campaign.slug]))
    owner.tap("Red")
    owner.fill("Name", "Rufus")
    people.add_guest(table.as_organiser(), name="Gus")
    owner.sees("Gus", "#seats")
    expect(owner.page.get_by_label("Name")).to_be_focused()
    expect(owner.page.get_by_label("Name")).to_have_value("Rufus")


def test_the_calculator_updates_as_you_type_and_keeps_its_address_current(phone):
    visitor = phone()
    visitor.open("/calculator/?rating=500&rating=650&stake=25")
    visitor.fill("Team C", "1000")
    expect(visitor.page.locator("#board .gold")).to_have_text(["500", "375", "33"])
    visitor.page.reload()
    visitor.tap("Roll for the scenario")
    expect(visitor.page.locator(".highlighted")).to_have_count(1)
    expect(visitor.page.locator(".odds")).to_have_text(["1-20 pays ×20", "1-15 pays ×15", "3-4 pays ×1.33"])


def test_blows_entered_with_no_connection_are_sent_in_order_when_it_is_back(phone, table, red, blue):
    owner = phone(red.owner)
    owner.open(reverse("tracker", args=[table.start_fight(red, blue).slug]))
    owner.context.set_offline(True)
    for victim in ("Blue King", "Blue Lad"):
        owner.page.get_by_label("Red Vet strikes").click()
        owner.page.get_by_label(f"{victim} is hit").click()
        owner.page.get_by_role("button", name="Take out").click()
        owner.sees("No connection", "#notices")
    owner.context.set_offline(False)
    owner.settle()
    assert list(map(str, Incident.objects.all())) == ["Red Vet takes Blue King out.", "Red Vet takes Blue Lad out."]


def test_a_wound_that_was_already_there_stays_when_taken_out_moves_on(phone, table, red, blue):
    match, owner = table.start_fight(red, blue), phone(red.owner)
    table.record(match, red, wounds=[("Red King", "Blue Lad")])
    owner.open(reverse("result", args=[match.slug]))
    for striker in ("Red King", "Red Vet"):
        owner.tick(f"Taken out by {striker}")
    expect(owner.page.get_by_label("Wounded by Red King")).to_be_checked()


@pytest.mark.parametrize("recorded", [False, True], ids=["just ticked", "on record"])
def test_the_automatic_wound_follows_taken_out_to_another_striker(phone, table, red, blue, recorded):
    match, owner = table.start_fight(red, blue), phone(red.owner)
    if recorded:
        table.record(match, red, wounds=[("Red King", "Blue Lad")], out={"Blue Lad": "Red King"})
    owner.open(reverse("result", args=[match.slug]))
    if not recorded:
        owner.tick("Red")
        owner.report("Blue Lad", out_to="Red King")
    owner.tick("Wounded by Red Lad")
    for striker in ("Red Lad", "Red Vet"):
        owner.tick(f"Taken out by {striker}")
    owner.tap("Record the result")
    owner.sees("A win for Red")
    assert sorted(blow.striker.name for blow in match.blows.all()) == ["Red Lad", "Red Vet"]


def test_half_typed_dice_are_not_carried_to_the_next_question(phone, table, red, blue):
    _, theirs = table.settle(table.start_fight(red, blue), red, out={"Blue Vet": "Red King"})
    # Multiple Injuries, two of them, so that one D66 follows another.
    table.answer(theirs, 3, (1, 6), 2)
    owner = phone(blue.owner)
    owner.open(theirs)
    owner.press(owner.page.locator("[name=die1][value='4']"))
    table.answer(theirs, (2, 2), by=table.organiser)
    owner.sees("Leg Wound", ".latest")
    expect(owner.page.locator("[name=die1]:checked")).to_have_count(0)


def test_the_home_page_keeps_up(phone, table, red, blue):
    owner = phone(blue.owner)
    owner.open("/")
    table.open_book(red, blue)
    owner.sees("Place the wager for Blue")


def test_a_closing_date_with_no_time_is_not_sent_as_a_blank(phone, table, red, blue):
    owner = phone(red.owner)
    owner.open(reverse("propose", args=[table.campaign.slug]))
    owner.tick("Blue")
    owner.tick("By the app")
    closes_at = owner.page.get_by_label("The book closes at")
    closes_at.press_sequentially("0105")
    owner.tap("Propose it")
    expect(closes_at).to_be_focused()
    assert not table.campaign.matches.exists()
    owner.tick("At the table")
    owner.tap("Propose it")
    owner.sees("The proposed match")
