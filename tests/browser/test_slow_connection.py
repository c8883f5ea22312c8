"""A player who does not wait for the page loses nothing that they tapped or typed."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from campaigns.models import Team
from pitfighter.matches.services import arenas
from tests.browser.phone import SLOW
from tests.table import carried, fresh, gold, roster, sheet


@pytest.fixture
def delay():
    return SLOW


@pytest.fixture
def founder(phone, table):
    founder = phone(table.organiser)
    founder.open(reverse("found", args=[table.campaign.slug]))
    return founder


def hurry(phone, *names):
    """Taps each button 0.4 s after the last, whatever the page is doing."""
    for name in names:
        phone.page.get_by_role("button", name=name).first.click()
        phone.page.wait_for_timeout(400)


def blow(phone, striker, victim, outcome):
    phone.page.get_by_label(f"{striker} strikes").click()
    phone.page.get_by_label(f"{victim} is hit").click()
    hurry(phone, outcome)


def test_every_warrior_who_is_tapped_is_added_and_the_team_can_be_founded_at_once(founder):
    founder.tap("Pit Fighters")
    founder.fill("Team name", "Hasty")
    hurry(founder, "Pit Veteran Hero", "Pursuer Henchman", "Found the team")
    founder.sees("Heroes")
    assert [card.sheet.unit.name for card in roster(Team.objects.get()).cards] == ["Pit King", "Pit Veteran", "Pursuer"]


def test_every_item_that_is_ticked_is_kept_though_the_next_warrior_is_added_at_once(founder):
    founder.tap("Reikland")
    for item in ("Axe", "Shield", "Helmet"):
        founder.page.get_by_text(item, exact=True).click()
        founder.page.wait_for_timeout(400)
    founder.tap("Champion Hero")
    founder.sees("Mercenary Captain: axe, shield, helmet, dagger", "#squads")


def test_a_name_that_is_typed_through_redraws_comes_out_as_typed(founder):
    founder.tap("Pit Fighters")
    founder.tap("Pit Veteran Hero")
    name = founder.page.get_by_label("Name", exact=True)
    founder.page.get_by_label("Orc").click()
    name.select_text()
    # Slowly enough for each pause to ask for a redraw, even the one after a space.
    founder.page.keyboard.type("Brun de Wald", delay=450)
    founder.settle()
    expect(name).to_have_value("Brun de Wald")


def test_a_double_tap_adds_one_warrior(founder):
    founder.tap("Pit Fighters")
    founder.page.get_by_role("button", name="Pit Veteran Hero").dblclick(delay=100)
    founder.settle()
    expect(founder.page.locator(".squad")).to_have_count(2)


def test_a_ticked_mutation_redraws_its_card(founder):
    founder.tap("Cult of the Possessed")
    founder.tap("Mutant Hero")
    for gift in ("Great claw", "Tentacle"):
        founder.page.get_by_label(gift).click()
    founder.sees("Mutant: dagger, tentacle, great claw")


def test_every_key_press_nudges_the_obstacle(phone, table, red, blue):
    terms = {"number": None, "kind": "fire", "square": (10, 8), "across": 2, "down": 2, "inches": 3}
    arenas.place_obstacle(table.by(red), match=(match := table.propose(red, blue)), **terms)
    builder = phone(red.owner)
    builder.open(reverse("arena", args=[match.slug]) + "?edit=1")
    for key in ("Right", "Right", "Down", "Right"):
        builder.page.keyboard.press(f"Arrow{key}")
    builder.settle()
    assert fresh(match).arena.obstacles[0].location_text == "N10 to O11"


def test_two_purchases_in_a_hurry_are_both_made_and_a_double_tap_is_one(phone, red):
    owner = phone(red.owner)
    owner.open(reverse("armoury", args=[red.slug]) + f"?for={red.warriors.first().slug}")
    hurry(owner, "Buy Sword", "Buy Sword", "Buy Helmet")
    owner.sees("340 gc", "#gold")
    # The helmet is still on its way, and so must the ledger wait for it.
    owner.page.get_by_role("button", name="Buy Helmet").click()
    owner.page.get_by_role("link", name="Ledger").click()
    owner.sees("Helmet for Red King")
    assert carried("Red King") == ["dagger", "helmet", "sword"]
    assert gold(red) == 330


def test_a_match_from_two_slow_phones_with_everything_at_the_wrong_moment(phone, table, red, blue):
    match = table.open_book(red, blue)
    ann, bob = phone(red.owner), phone(blue.owner)
    for each, stake in ((ann, "20"), (bob, "10")):
        each.open(match)
        each.fill("Stake, in gc", stake)
    for each in (ann, bob):
        hurry(each, "Place the wager")
    for each in (ann, bob):
        each.sees("give the spectators a moment first. Close the book and roll")
    for each in (ann, bob):
        each.page.get_by_role("button", name="Close it, and roll our own dice").click()
    ann.type_dice(3, 4)
    for each in (ann, bob):
        hurry(each, "Send them in")
    for each in (ann, bob):
        each.tap("Track the fight")

    # Both enter the first blow. Ann goes straight on to the next, and Bob is asked.
    blow(ann, "Red Vet", "Blue King", "Wound")
    blow(bob, "Red Vet", "Blue King", "Wound")
    blow(ann, "Blue Lad", "Red Lad", "Take out")
    bob.sees("Is this a second blow?", "dialog")
    bob.tap("No, go back")
    ann.sees("Blue Lad takes Red Lad out.", "#commentary")

    # Ann is filling in the result when Bob tracks one more blow, and then records a result of his own.
    ann.tap("Enter the result by hand")
    ann.report("Blue Vet", wounded_by="Red King")
    blow(bob, "Red King", "Blue Lad", "Take out")
    bob.tap("Enter the result by hand")
    bob.press(bob.page.get_by_role("radio", name="Blue", exact=True))
    bob.tap("Record the result")
    bob.sees("A win for Blue")
    ann.tap("Record the result")
    ann.sees("Say who won")
    ann.page.reload()
    ann.press(ann.page.get_by_role("radio", name="Red", exact=True))
    ann.tap("Record the result")
    ann.sees("Red King takes Blue Lad out.", "#unseen")
    ann.sees("A win for Blue", "#recorded")
    ann.page.reload()
    ann.tap("Record the result")
    bob.sees("A win for Red")
    bob.tap("Change the line-up")
    hurry(bob, "Send them in", "Confirm the result")
    bob.sees("Match winnings")

    assert sorted(map(str, match.blows.all())) == [
        "Blue Lad wounded Red Lad",
        "Red King wounded Blue Lad",
        "Red King wounded Blue Vet",
        "Red Vet wounded Blue King",
    ]
    assert {blow.wounds for blow in match.blows.all()} == {1}
    assert sorted(each.name for each in match.fighters.filter(out=True)) == ["Blue Lad", "Red Lad"]
    assert gold(red) == 350 - 20 + 100
    assert gold(blue) == 350 - 10
    table.finish(*match.entrants.all())
    assert sheet("Red King").xp == 20 + 2 + 2
    assert sheet("Red Vet").xp == 8 + 2 + 1
