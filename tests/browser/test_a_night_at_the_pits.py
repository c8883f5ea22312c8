import pytest
from django.urls import reverse
from playwright.sync_api import expect

from campaigns.models import Match, Team
from pitfighter.matches.services import dice
from tests.browser.phone import on_either_connection
from tests.factories import PASSWORD, group, hero, king
from tests.table import gold, roster, sheet, warrior


def join_and_found(phone, invite, name):
    """A King in the Orc style (100 gc) and two Pit Fighters with only their daggers (70 gc): 330 gc left, rated 35."""
    phone.open(invite)
    phone.fill("Your name", name)
    phone.fill("Choose a password", PASSWORD)
    phone.tap("Join")
    phone.tap("Found your team")
    phone.tap("Pit Fighters")
    phone.tick("Orc")
    phone.sees("400 gc", "#left")
    phone.fill("Name", f"{name} King")
    phone.tap("Pit Fighter Henchman")
    phone.tap("Group of 2")
    phone.fill("Team name", f"{name} Dogs")
    phone.fill("Name 1", f"{name} One")
    phone.fill("Name 2", f"{name} Two")
    phone.sees("Ready for the pit", "#verdict")
    return phone


def stake(phone, amount, pays):
    phone.fill("Stake, in gc", str(amount))
    phone.sees(f"A win pays {pays} gc", "#payout")
    phone.tap("Place the wager")


@on_either_connection
def test_three_teams_and_a_spectator_from_invite_to_new_ratings(phone, table):
    olga = phone(table.organiser)
    olga.open(reverse("people", args=[table.campaign.slug]))
    invite = olga.page.get_by_label("Invite link").input_value()
    ann, bob, cat, dan = everyone = [join_and_found(phone(), invite, name) for name in ("Ann", "Bob", "Cat", "Dan")]
    # Cat adds two Veterans (13 each), a Slayer (13) and an Ogre (20): 35 + 59 = 94, and 330 - 285 = 45 gc.
    for unit in ("Pit Veteran Hero", "Pit Veteran Hero", "Dwarf Troll Slayer Hero", "Ogre Pit Fighter Henchman"):
        cat.tap(unit)
    for each in everyone:
        each.tap("Found the team")
        each.sees("Heroes")
    olga.sees("Dan Dogs")
    assert len({team.colour for team in Team.objects.all()}) == 4

    ann.open(table.campaign)
    ann.tap("Propose a match")
    ann.tick("Bob Dogs")
    ann.tick("Cat Dogs")
    ann.tap("Propose it")
    for each in (bob, cat):
        each.open("/")
        each.tap("Accept a proposed match")
        each.tap("Accept")

    # The gap is 94 - 35 = 59: the Low Men are at 1-6, and Cat, the High Man, at 1-4.
    dan.open("/")
    dan.tap("The book is open")
    expect(dan.page.locator(".odds")).to_have_text(["1-6 pays ×6", "1-6 pays ×6", "1-4 pays ×4"])
    dan.tick("Ann Dogs")
    dan.fill("Stake, in gc", "2")
    stake(ann, 20, pays=120)
    stake(bob, 5, pays=30)
    stake(cat, 40, pays=160)
    # Dan's board has kept up, and his half-typed slip has been left alone.
    dan.sees("Cat 40 gc", "#board")
    expect(dan.page.get_by_label("Stake, in gc")).to_have_value("2")
    stake(dan, 25, pays=150)
    bob.tap("Close it, and roll our own dice")
    bob.type_dice(3, 4)
    for each in (ann, bob, cat):
        each.tap("Send them in")

    ann.tap("Record the result")
    ann.tick("Ann Dogs")
    ann.report("Bob King", out_to="Ann King")
    ann.report("Cat One", out_to="Ann King")
    ann.report("Ann Two", wounded_by="Bob One")
    ann.tap("Record the result")
    ann.sees("Waiting for Bob")
    for each in (bob, cat):
        each.tap("Confirm the result")
    dan.sees("Ann Dogs win at 1-6")

    # Ann: 330 - 20 + 120 + (4 + 1) x 10 = 480 gc. Her King gains 1 + 1 + 2 and reaches 24, and the group 2:
    # an advance each. Rating (5 + 24) + 2 x (5 + 2) = 43.
    ann.type_dice(4)
    ann.type_dice(3, 4)
    ann.tap("+1 WS")
    ann.type_dice(4, 4)
    # Bob: 330 - 5 + 2 x 10 = 345 gc. His King takes a Leg Wound and gains 1. The group gains Bob One's 1 + 1,
    # and an advance. Rating (5 + 21) + 2 x (5 + 2) = 40.
    bob.type_dice(2)
    bob.type_dice(2, 2)
    bob.type_dice(1, 1)
    # Cat: 45 - 40 + 6 x 10 = 65 gc. Cat One dies, and the six who are left gain 1 each: 94 - 5 + 6 = 95.
    cat.type_dice(6)
    cat.type_dice(2)
    for each, old, new, purse in ((ann, 35, 43, 480), (bob, 35, 40, 345), (cat, 94, 95, 65)):
        each.tap("Finish")
        each.sees(str(old), "#old-rating")
        each.sees(str(new), "#new-rating")
        each.sees(f"{purse} gc", "#gold")

    # Dan: 330 - 25 + 150 = 455 gc, and no XP.
    assert [gold(team) for team in Team.objects.all()] == [480, 345, 65, 455]
    assert [[card.sheet.xp for card in roster(team).cards] for team in Team.objects.all()] == [
        [24, 2, 2],
        [21, 2, 2],
        [21, 9, 9, 9, 1, 1],
        [20, 0, 0],
    ]
    assert sheet("Ann King").profile["WS"] == 5
    assert sheet("Bob King").profile["M"] == 3
    assert warrior("Cat One").fate == "dead"


def test_from_an_empty_result_form_to_the_new_rating_is_at_most_eighteen_taps(phone, table, blue, monkeypatch):
    heroes = king("King"), hero("Wenzel"), hero("Falk")
    ten = table.team(
        "Ten", *heroes, group("X", "Udo", "Veit", "Jost"), group("Y", "Lutz", "Odo", "Sepp", "Ulf", unit="pursuer")
    )
    # From 5 XP neither group reaches 9, so the only advance is Wenzel's, at 11.
    table.add_to_career("Udo", xp=5)
    table.add_to_career("Lutz", xp=5)
    match = table.start_fight(ten, blue)
    # Winnings 3. Falk: Arm Wound, then a 4. Veit: dead. Wenzel's advance: 7, a choice.
    faces = iter([3, 2, 3, 4, 1, 3, 4])
    monkeypatch.setattr(dice, "fair_die", lambda sides: next(faces))
    owner, opponent = phone(ten.owner), phone(blue.owner)
    owner.open(reverse("result", args=[match.slug]))
    opponent.open(match)

    # The slowest way round: three different warriors wound, and both casualties say to whom they fell.
    owner.tick("Ten")
    for victim, striker in (("Blue King", "King"), ("Blue Vet", "Wenzel"), ("Blue Lad", "Udo")):
        owner.report(victim, wounded_by=striker)
    owner.report("Falk", out_to="Blue King")
    owner.report("Veit", out_to="Blue Vet")
    owner.tap("Record the result")
    owner.sees("Waiting for Blue")
    opponent.tap("Confirm the result")
    owner.tap("Roll D6")
    owner.tap("Roll for both")
    owner.tap("Roll 2D6")
    owner.tap("+1 WS")
    owner.tap("Finish")

    # King 23, Wenzel 11, Falk 10, two of X on 8 and four of Y on 7, with 5 each for the nine of them.
    owner.sees(str(23 + 11 + 10 + 16 + 28 + 45), "#new-rating")
    assert sheet("Falk").matches_to_miss == 1
    assert warrior("Veit").fate == "dead"
    assert sheet("Wenzel").profile["WS"] == 5
    assert owner.taps == 17
    assert opponent.taps == 1


@pytest.mark.parametrize("scripts", [True, False])
def test_one_laptop_runs_a_table_of_guests_with_or_without_javascript(phone, table, scripts):
    olga = phone(table.organiser, width=1280, java_script_enabled=scripts)
    for name in ("Ann", "Bob"):
        olga.open(reverse("people", args=[table.campaign.slug]))
        olga.fill("Guest's name", name)
        olga.tap("Add the guest")
        olga.tap(name)
        olga.tap("Found a team")
        olga.tap("Pit Fighters")
        olga.tap("ready-made team")
        olga.tap("Pit King")
        olga.fill("Team name", f"{name} Dogs")
        olga.page.get_by_label("Name", exact=True).first.fill(f"{name} King")
        olga.tap("Found the team")
        olga.sees("Heroes")
    before = gold(Team.objects.get(name="Bob Dogs"))
    olga.open(reverse("propose", args=[table.campaign.slug]))
    olga.tick("Ann Dogs")
    olga.tick("Bob Dogs")
    for words in ("Propose it", "Post the odds", "Close it, and roll our own dice"):
        olga.tap(words)
    olga.type_dice(2, 2)
    for name in ("Ann", "Bob"):
        olga.sees(f"Who fights for {name} Dogs")
        olga.tap("Send them in")
    olga.tap("Record the result")
    olga.tick("Bob Dogs")
    olga.report("Ann King", wounded_by="Bob King")
    olga.tap("Record and settle it")
    olga.tap("On to winnings for Bob Dogs")
    olga.type_dice(1)
    olga.sees(f"{before - 5 + 25 + 20} gc", "#gold")
    assert Match.objects.get().phase == "settled"
    assert sheet("Bob King").xp == 23
