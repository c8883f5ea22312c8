import pytest
from django.urls import reverse
from playwright.sync_api import expect

from campaigns.models import Incident
from pitfighter.matches.services import arenas, starting
from tests.browser.page_checks import check_page

SCREEN = {"width": 390, "height": 844}


@pytest.fixture
def match(table, red, blue):
    match = table.propose(red, blue)
    pit = {"number": None, "kind": "spiked", "square": (10, 8), "across": 2, "down": 2, "inches": 2}
    arenas.place_obstacle(table.by(red), match=match, **pit)
    table.roll(match, by=red)
    starting.post_odds(table.by(red), match=match)
    return table.pick_line_ups(table.close_book(match))


@pytest.fixture
def owner(phone, match, red):
    """At the tracker, with Red Vet and Blue King tapped. The Vet has two attacks, which hit and wound on 4+."""
    owner = phone(red.owner, **SCREEN)
    owner.open(reverse("tracker", args=[match.slug]))
    owner.tick("Red Vet strikes")
    owner.tick("Blue King is hit")
    return owner


def test_an_attack_with_the_apps_dice_is_three_taps(owner, monkeypatch):
    monkeypatch.setattr("pitfighter.matches.services.dice.fair_die", lambda sides: 5)
    owner.tap("Roll it for me")
    owner.sees("Red Vet takes Blue King out.", "#latest")
    assert owner.taps == 3


def test_own_dice_are_one_tap_each_and_stay_under_the_thumb(owner):
    owner.tap("Ask the referee")
    dice = {"to hit (1 of 2)": 4, "to hit (2 of 2)": 1, "to wound": 4, "How badly is Blue King hurt?": 3}
    heights = set()
    for prompt, face in dice.items():
        owner.sees(prompt, ".next-roll h2")
        owner.settle()
        box = owner.page.get_by_label(f"I rolled {face}").bounding_box()
        heights.add(round(box["y"] + box["height"]))
        # Not Playwright's click, which would scroll to it.
        owner.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        owner.taps += 1
    owner.sees("Red Vet stuns Blue King.", "#outcome")
    assert owner.taps == 3 + len(dice)
    assert len(heights) == 1
    assert Incident.objects.get().words == "Red Vet stuns Blue King."


def test_a_split_diving_charge_leaves_nothing_ticked_for_the_next_call(owner):
    owner.tap("Ask the referee")
    owner.tick("Diving charge")
    owner.tap("Split the 2 attacks")
    owner.page.get_by_label("Attack 2").select_option(label="Blue Lad")
    owner.sees("Red Vet attacks Blue King and Blue Lad", "h1")
    check_page(owner, "referee-split")
    owner.type_dice(2)
    owner.sees("On Blue Lad · Dagger, to hit: 3+", ".next-roll")
    check_page(owner, "call-under-way")
    owner.type_dice(2)
    owner.tap("Chart")
    check_page(owner, "call-finished")
    owner.page.go_back()
    owner.sees("Red Vet attacks Blue King", "h1")
    expect(owner.page.get_by_label("Diving charge")).not_to_be_checked()


def test_a_fall_takes_its_pit_from_a_tap_on_the_plan(owner):
    owner.tap("Ask the referee")
    owner.tick("Fall or climb")
    owner.press(owner.page.locator(".obstacle"))
    owner.sees("Red Vet falls: 2″ spiked pit", "h1")
    owner.sees("67%", ".chances")
    check_page(owner, "referee-fall")
