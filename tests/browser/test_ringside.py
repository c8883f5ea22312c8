import re
from pathlib import Path

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from campaigns.models import Phase
from campaigns.services import teams
from tests.browser.page_checks import FOLDER, check_page, check_tv
from tests.browser.phone import on_either_connection
from tests.factories import group, hero, king
from tests.table import fresh, sheet

SHAPES = {
    "oval": "bloody",
    "rectangle": "deadly",
    "circle": "tame",
    "square": "bloody",
    "hexagon": "deadly",
    "octagon": "deadly",
}


def on_tv(tv, name, text):
    tv.sees(text)
    check_tv(tv, name)


def television(phone, member, match):
    tv = phone(member, width=1920, height=1080, color_scheme="dark")
    tv.open(reverse("tv", args=[match.slug]))
    return tv


def tap_square(phone, x, y):
    spot = phone.page.locator("svg.ground")
    spot.scroll_into_view_if_needed()
    where = "(svg, [x, y]) => (({x, y}) => [x, y])(new DOMPoint(x, y).matrixTransform(svg.getScreenCTM()))"
    phone.page.touchscreen.tap(*spot.evaluate(where, [x, y]))


def strike(phone, striker, victim, outcome):
    phone.tick(f"{striker} strikes")
    phone.tick(f"{victim} is hit")
    phone.tap(outcome)


def test_an_arena_is_built_by_touch_and_keyboard_saved_used_again_and_printed(phone, table, red, blue):
    match = table.propose(red, blue)
    table.roll(match, by=red)
    builder = phone(red.owner, has_touch=True)
    builder.open(match)
    builder.tap("Change the arena")
    tap_square(builder, 10, 10)
    builder.page.get_by_label("Kind").select_option("fire")
    builder.tap("Add it")
    builder.sees("Fire pit, 3″ deep J10 to K11", "#obstacles")
    tap_square(builder, 10, 10)
    builder.sees("Remove it")
    check_page(builder, "arena-selected")
    tap_square(builder, 20, 8)
    builder.sees("T8 to U9", "#obstacles")
    builder.page.keyboard.press("ArrowDown")
    builder.sees("T9 to U10", "#obstacles")
    tap_square(builder, 15, 1.6)
    builder.sees("starting squares of the north gate")

    builder.tap("Save it as a venue")
    builder.fill("Its name", "The Kiln")
    builder.tap("Save the venue")
    builder.tap("Remove it")
    builder.sees("nothing but sand")
    builder.tap("Generate another arena")
    builder.tap("Generate it")
    builder.tap("Replace it")
    for shape, danger in SHAPES.items() if FOLDER else [("hexagon", "deadly")]:
        builder.page.get_by_label("Shape").select_option(shape)
        builder.page.get_by_label("Danger").select_option(danger)
        builder.fill("Width", "20")
        builder.tap("Generate it")
        check_page(builder, f"arena-{shape}")
        if FOLDER:
            on_tv(television(phone, red.owner, match), shape, shape)
    paper = builder.page.pdf(format="A4", path=FOLDER and Path(FOLDER, "arena.pdf"))
    assert len(re.findall(rb"/Type /Page\b", paper)) == 1
    builder.tap("The campaign's venues")
    builder.tap("Use The Kiln")
    assert [each.location_text for each in fresh(match).arena.obstacles] == ["T9 to U10"]


@on_either_connection
def test_two_phones_track_a_fight_through_to_the_new_rating_while_a_tv_watches(phone, table, green):
    kennels = {"Hound": "pit-fighter", "Cur": "pursuer"}
    lads = [group(name, *(f"{name} {n}" for n in range(1, 5)), unit=unit) for name, unit in kennels.items()]
    red = table.team("Ash Dogs", king("Osric", "undead"), hero("Wenzel", style="orc"), *lads)
    blue = table.team("Sump Rats", king("Hagen", "orc"), hero("Falk", style="empire"), group("Netters", "Jost"))
    teams.edit_team(table.by(blue), team=blue, name=blue.name, colour="azure", emblem="trident")
    match = table.open_book(red, blue)
    table.place_wager(match, green, 25, on=red)
    tv = television(phone, green.owner, match)
    on_tv(tv, "book", "Place your bets")
    table.pick_line_ups(table.close_book(match))
    ash, rat = phone(red.owner), phone(blue.owner)
    for each in (ash, rat):
        each.open(match)
        each.tap("Track the fight")

    ash.tap("Start the turn for Sump Rats")
    # What one phone has ticked survives the other's entry arriving.
    rat.tick("Hagen strikes")
    strike(ash, "Falk", "Cur 1", "Take out")
    rat.sees("Falk takes Cur 1 out.")
    rat.tick("Cur 2 is hit")
    rat.tap("Take out")
    strike(rat, "Hagen", "Wenzel", "Stun")
    check_page(rat, "tracker")
    on_tv(tv, "fight", "Hagen stuns Wenzel.")
    rat.tap("Take back : Hagen stuns Wenzel.")

    strike(ash, "Osric", "Hagen", "Referee")
    ash.tick("Parries with the axe")
    ash.sees("Axe parries", "#numbers")
    check_page(ash, "referee")
    # Three with the sword and one with the gauntlet. The axe fails to parry, then a wound and an injury roll.
    for face in (5, 1, 1, 1, 2, 4, 3):
        ash.type_dice(face)
    check_page(ash, "call")
    ash.type_dice(2)
    ash.sees("Osric stuns Hagen.", "#outcome")
    ash.tap("Back to the tracker")
    ash.sees("Axe out of position next turn")
    strike(ash, "Wenzel", "Falk", "Take out")
    ash.tap("Start the turn for Ash Dogs")
    ash.tap("Start the turn for Sump Rats")
    rat.sees("They need 7 or less on 2D6, on the Leadership of Jost")
    check_page(rat, "rout")
    rat.tap("They passed")
    strike(ash, "Hound 1", "Jost", "Take out")
    strike(ash, "Hound 2", "Hagen", "Take out")

    ash.taps = rat.taps = 0
    ash.tap("Record their win")
    rat.tap("Confirm the result")
    on_tv(tv, "payouts", "Ash Dogs win")
    ash.sees("winnings", ".stepper")
    with pytest.MonkeyPatch.context() as patch:
        # Every die shows 4, so the casualties live and each advance needs a choice at most.
        patch.setattr("pitfighter.matches.services.dice.fair_die", lambda sides: min(4, sides))
        while not ash.page.get_by_role("button", name="Finish").count():
            choices = [ash.page.get_by_role("button", name=name) for name in ("Roll for all", "Roll for both", "Roll")]
            ash.press(next((each for each in choices if each.count()), ash.page.locator("button.option")).first)
    ash.tap("Finish")
    expect(ash.page.locator(".rating-change")).to_be_visible()
    assert ash.taps + rat.taps <= 10
    assert sheet("Osric").xp == 23
    assert sheet("Wenzel").xp == 11
    assert sheet("Hound 1").xp == 3


@pytest.mark.parametrize(
    "dice", [[(1, 1)], [(1, 2), "troll"], [(5, 6)], [(6, 6), 1]], ids=["champions", "monsters", "doors", "even"]
)
def test_each_special_scenario_is_tracked_to_its_result(phone, table, red, blue, dice):
    match = table.start_fight(red, blue, scenario=dice)
    owner = phone(red.owner)
    owner.open(reverse("tracker", args=[match.slug]))
    for team in ("Red", "Blue") * bool(match.scenario.enter_on):
        owner.tap(f"Start the turn for {team}")
        owner.tap("Roll for the doors")
        for face in (3, 1, 1):
            owner.type_dice(face)
        owner.tap("Back to the tracker")
    if match.scenario.teams_per_monster:
        strike(owner, "Red Vet", "Troll", "Wound")
        strike(owner, "Red King", "Troll", "Take out")
    strike(owner, "Red King", "Blue King", "Take out")
    if not match.scenario.champions_only:
        owner.tap("Start the turn for Red")
        owner.tap("Start the turn for Blue")
        if match.scenario.enter_on:
            owner.tap("Skip it")
        owner.tap("They failed")
    owner.tap("Record their win")
    owner.sees("A win for Red")
    table.confirm(match, blue)
    table.finish(table.entrant(match, red))
    # A monster's wounds are 1 each, and 2 more for the hero who fells it.
    assert fresh(match).phase == Phase.SETTLED
    assert sheet("Red King").xp == (27 if "troll" in dice else 23)


@on_either_connection
def test_a_throw_is_typed_and_aimed_on_the_plan_with_nothing_lost_between_taps(phone, table, blue):
    red = table.team("Red", king("Osric"), hero("Udo"), group("Lads", "Jav", unit="pursuer", items=["javelins"]))
    match = table.start_fight(red, blue)
    owner = phone(red.owner, has_touch=True)
    owner.open(reverse("tracker", args=[match.slug]))
    strike(owner, "Jav", "Blue Vet", "Referee")
    owner.tick("Throw")
    owner.fill("Inches, rounded up", "7")
    tap_square(owner, 12.5, 8.5)
    owner.sees("Jav throws at Blue Vet", "h1")
    check_page(owner, "throw")
    for face in (1, 2, 3):
        owner.type_dice(face)
    owner.tap("Nobody")
    owner.sees("The javelin lies at O9.", "#outcome")
    owner.tap("Back to the tracker")
    expect(owner.page.locator(".counter")).to_be_visible()
