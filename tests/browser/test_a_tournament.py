from pitfighter.tournaments.models import Contender, Tournament
from pitfighter.tournaments.services import bouts
from tests.browser.page_checks import check_page
from tests.factories import UserFactory
from tests.tournaments.evening import Evening


def enter(phone, name, calling, *scores):
    phone.fill("Name", name)
    phone.page.get_by_label("Class", exact=True).select_option(calling)
    for label, figure in zip(("Level", "Str", "Dex", "Con", "Int", "Wis", "Cha"), scores, strict=True):
        phone.fill(label, str(figure))


def type_die(phone, face):
    phone.sees("I rolled…", "#turn")
    if not phone.page.locator("#turn details[open]").count():
        phone.tap("I rolled…")
    phone.press(phone.page.get_by_role("button", name=f"I rolled {face}", exact=True))


def test_six_entrants_from_two_phones_and_the_gms_screen(phone, monkeypatch):
    monkeypatch.setattr("pitfighter.tournaments.rules.draw.shuffled", lambda things, throw: list(things))
    gm, ada, bo = phone(width=1280), phone(), phone()
    for each, name in ((gm, "gwen"), (ada, "ann"), (bo, "ben")):
        each.log_in(UserFactory(username=name))
    gm.open("/campaigns/new/")
    gm.fill("Campaign name", "The Cellar")
    gm.tick("5th edition")
    check_page(gm, "new-campaign")
    gm.tap("Start it")
    gm.fill("Places", "6")
    check_page(gm, "ring-front")
    gm.tap("Open it for entries")
    gm.sees("Fill the places")
    tournament = Tournament.objects.get()

    for each, character in (
        (ada, ("Ada", "fighter", 3, 16, 12, 14, 10, 10, 10)),
        (bo, ("Bo", "wizard", 2, 8, 14, 8, 16, 12, 14)),
    ):
        each.open(f"/join/{tournament.campaign.invite_token}/")
        each.tap("Join")
        each.tap("Tournament 1")
        each.tap("Enter your character")
        enter(each, *character)
        each.sees("To hit", "#derived")
        check_page(each, "ring-enter")
        each.tap("Pay the 50 GP stake")
    gm.sees("Fill the 4 empty places")
    check_page(gm, "ring-entries")
    gm.tap("Fill the 4 empty places")
    gm.tap("Close the entries")
    for each in (ada, bo):
        each.tap("Stay in")
    gm.tap("Draw round 1")
    gm.tap("Have the app fight")

    for each, choice in ((bo, "Size up"), (ada, "Call to the crowd")):
        each.tap("Into the ring")
        check_page(each, "ring-lull")
        each.tap(choice)
    type_die(ada, 5)
    type_die(bo, 15)
    bo.sees("Size up (+1)", "#turn")
    type_die(bo, 12)
    ada.sees("Call to the crowd (+0)", "#turn")
    type_die(ada, 14)
    bo.tap("Keep it for later")
    ada.sees("temporary HP", "#turn h2")
    type_die(ada, 4)
    ada.tap("Rush")
    bo.tap("Pass")
    type_die(bo, 1)
    type_die(ada, 20)
    bo.tap("Keep it for later")
    ada.tap("Strike")
    check_page(ada, "ring-roll")
    type_die(ada, 19)
    bo.sees("Ada, strike: 19 + 5 = 24")
    check_page(bo, "ring-d4")
    bo.tap("Keep it for later")
    ada.sees("damage (+3)", "#turn")
    type_die(ada, 5)
    bo.tap("Subtract it from Ada's damage")
    type_die(bo, 2)
    bo.sees("2 of 8 HP", "#corners")
    gm.tap("Ada v Bo")
    check_page(gm, "ring-gm")
    bo.tap("Bo gives up")
    bo.tap("Submit")
    ada.tap("Back to the tournament")

    ada.sees("200 GP")
    check_page(ada, "ring-break")
    ada.tap("Get drunk")
    ada.tap("Stay in")
    gm.open(tournament)
    gm.tap("Draw round 2")
    gm.tap("Have the app fight")
    ada.sees("Ada has a bye")
    check_page(ada, "ring-bracket")
    ada.tap("Stay in")
    gm.tap("Draw round 3")
    ada.tap("Into the ring")
    check_page(ada, "ring-npc")
    gm.tap("Ada v")
    gm.tap("It was fought without the app")
    gm.tick("Ada", gm.page.locator("#paper"))
    gm.fill("The winner's HP left", "3")
    gm.tap("Enter the result")
    ada.tap("Back to the tournament")
    ada.sees("takes home 200 GP")
    check_page(ada, "ring-champion")
    check_page(gm, "ring-fighter", Contender.objects.last())
    check_page(ada, "ring-rules", "/rules/fifth-edition/")


def test_a_half_typed_roll_gives_way_when_the_gm_rolls_for_him(phone):
    evening = Evening()
    ada, bo = evening.character("Ada"), evening.character("Bo")
    evening.begin()
    evening.draw()
    for contender, reply in ((ada, "circle"), (bo, "rush"), (ada, 20), (bo, 1)):
        evening.answer(contender, reply)
    player = phone(ada.player)
    player.open(bout := evening.bout_of(ada))
    player.press(player.page.locator("[name=die1][value='17']"))
    side = bout.contenders.index(ada)
    bouts.roll(evening.as_gm(), bout=bout, side=side, throw=lambda sides: 2)
    player.sees("Waiting for Bo", "#turn")
