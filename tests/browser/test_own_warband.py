import json
import re

import pytest
from django.urls import reverse

from campaigns.models import Match, Team
from campaigns.rules.career import Effect, EffectKind
from tests.browser.page_checks import FOLDER, check_page
from tests.campaigns.editors import as_rules_file, editor
from tests.factories import group, hero
from tests.table import gold, sheet


def test_an_organiser_writes_a_warband_founds_a_team_from_it_and_fights(phone, table, blue):
    olga = phone(table.organiser)
    olga.open(table.campaign)
    olga.page.get_by_role("link", name="Rules", exact=True).click()
    olga.tap("Add your own")
    olga.tap("New warband")
    olga.fill("Name", "Bog Folk")
    olga.tap("Save the warband")
    olga.tap("New unit")
    olga.fill("Name", "Mire Brute")
    olga.fill("Plural", "Mire Brutes")
    olga.fill("Cost, in gc", "lots")
    olga.fill("S", "5")
    olga.tick("Large")
    olga.tap("Save the unit")
    olga.sees("whole number", ".errorlist")
    olga.fill("Cost, in gc", "90")
    olga.tap("Save the unit")
    olga.sees("Equipment lists")

    olga.open(reverse("found", args=[table.campaign.slug]))
    for words in ("Bog Folk", "Mire Brute", "Group of 2"):
        olga.tap(words)
    olga.press(olga.page.get_by_text("Axe", exact=True))
    # 500 - 60 - 2 x (90 + 5).
    olga.sees("250 gc", "#left")
    olga.fill("Team name", "Bog Dogs")
    olga.fill("Name 2", "Squelch")
    olga.tap("Found the team")
    olga.sees(str(25 + 2 * 20), "#rating")

    team = Team.objects.get(name="Bog Dogs")
    olga.open(table.close_book(table.open_book(team, blue)))
    olga.type_dice(3, 4)
    olga.tap("Send them in")
    olga.tap("Pick for Blue")
    olga.sees("Who fights for Blue")
    olga.tap("Send them in")
    olga.tap("Record the result")
    olga.tick("Bog Dogs")
    olga.report("Blue Lad", wounded_by="Squelch")
    olga.tap("Record and settle it")
    olga.tap("On to winnings for Bog Dogs")
    olga.type_dice(2)
    olga.type_dice(4, 4)
    olga.tap("Finish")
    olga.sees(str(27 + 2 * 23), "#new-rating")
    assert gold(team) == 250 - 5 + 25 + 30
    assert sheet("Squelch").profile["S"] == 5
    assert sheet("Squelch").profile["A"] == 2
    assert Match.objects.get().phase == "settled"


def test_a_rules_file_is_uploaded_from_the_page_and_asks_before_it_replaces_anything(phone, table):
    olga = phone(table.organiser)
    olga.open(reverse("own_content", args=[table.campaign.slug]))

    def upload(name):
        rules = json.dumps(as_rules_file(traits={"damp": {"name": name}})).encode()
        olga.page.get_by_label("A rules file").set_input_files(
            {"name": "r.json", "mimeType": "application/json", "buffer": rules}
        )
        olga.tap("Add its rules")

    upload("Damp")
    olga.sees("Added Damp", "#notices")
    upload("Sodden")
    olga.sees("Name: “Sodden” (was “Damp”).", "dialog")
    check_page(olga, "rules-file-preview")
    olga.tap("Replace them")
    olga.sees("Changed Sodden", "#notices")


def test_an_organiser_adds_a_style(phone, table):
    olga = phone(table.organiser)
    olga.open(editor(table, "warband", entry="pit-fighters"))
    olga.page.get_by_label("Add one to the list").select_option("pursuer")
    olga.tap("New style")
    olga.fill("Name", "Fisherman")
    olga.page.get_by_label("Part 1").select_option("spear")
    olga.page.get_by_label("Part 2").select_option("net")
    olga.fill("Price, in gc", "6")
    olga.tap("Save the style")
    olga.sees("Its parts sell for 7 gc", ".errorlist")
    check_page(olga, "edit-style")
    olga.fill("Price, in gc", "12")
    olga.tap("Save the style")
    olga.sees("12 gc", "a:has-text('Fisherman')")
    check_page(olga, "edit-warband-styles")


@pytest.mark.parametrize("paper", ["A4", "Letter"])
@pytest.mark.parametrize(("henchmen", "pages"), [(4, 1), (9, 2)])
def test_ten_well_armed_and_scarred_warriors_print_on_one_page(phone, table, paper, henchmen, pages):
    table.set_house_rules(starting_gold=5000)
    arms = ["sword", "morning-star", "duelling-pistol-brace", "crossbow", "heavy-armour", "shield", "helmet"]
    units = ["mercenary-captain", "champion", "champion", "youngblood", "youngblood"]
    heroes = [hero(f"Waldemar the Unhanged {n}", unit, items=arms) for n, unit in enumerate(units)]
    # A group each, since the members of one share a card.
    groups = [group(f"Straws {n}", f"Henchman {n}", unit="warrior", items=arms) for n in range(henchmen)]
    team = table.team("The Tallow Street Butchers", *heroes, *groups, hero("Zauberer", "warlock"), warband="reikland")
    table.roll_harmlessly(team)
    past = [
        Effect(EffectKind.SKILL, slug=slug) for slug in ("strike-to-injure", "lightning-reflexes", "unstoppable-charge")
    ]
    past += [
        Effect(EffectKind.CONDITION, "Old Battle Wound", "old-battle-wound"),
        Effect(EffectKind.STAT, "Leg Wound: −1 M", "M", -1),
    ]
    for squad in heroes:
        table.add_to_career(squad.recruits[0].name, *past, xp=9)
    owner = phone(team.owner)
    owner.open(team)
    owner.tap("Print the roster")
    owner.sees("Rating")
    owner.page.evaluate("document.fonts.ready")
    pdf = owner.page.pdf(format=paper, path=f"{FOLDER}/roster-{paper}-{pages}.pdf" if FOLDER else None)
    assert len(re.findall(rb"/Type\s*/Page\b", pdf)) == pages
