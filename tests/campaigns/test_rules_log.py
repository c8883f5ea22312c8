"""The log gives the old and the new value of whatever an organiser changes."""

import pytest
from django.urls import reverse

from campaigns.forms.content import EDITORS
from campaigns.rules.descriptions.changes import rule_changes
from campaigns.rules.edits import edited_rules
from tests.campaigns.editors import editor
from tests.campaigns.warbands.lists import RULES

PIT = RULES.warbands["pit-fighters"]
# For each editor: an entry, its title in the log, and for each field what is typed and what is then logged.
EDITS = {
    "item": (
        {"entry": "flail"},
        "Thresher",
        {
            "name": ("Thresher", "Name: “Thresher” (was “Flail”)."),
            "note": ("", "Description: none (was “Both hands. +2 S in the opening round.”)."),
            "price": (18, "Price: 18 gc (was 15 gc)."),
            "price_dice": (2, "D6 added to the price: 2 (was 0)."),
            "rarity": (7, "Rarity: 7 (was common)."),
            "for_sale": ([], "For sale: no (was yes)."),
            "not_in_pit": ("on", "Barred from the pit: yes (was no)."),
            "one_use": ("on", "Good for one fight: yes (was no)."),
        },
    ),
    "skill": (
        {"entry": "sorcery"},
        "Sorcery",
        {
            "list": ("speed", "Skill list: Speed (was Academic)."),
            "needs": ("", "Only for: anyone (was A wizard or priest)."),
        },
    ),
    "monster": (
        {"entry": "bear"},
        "Bear",
        {"WS": (4, "WS: 4 (was 3)."), "Ld": (9, "Ld: 9 (was 6)."), "traits": (["evade"], "Table rules: Evade (was ")},
    ),
    "warband": (
        {"entry": "pit-fighters"},
        "Pit Fighters",
        {
            "starting_gold": (450, "Starting gold: 450 gc (was as the house rule gives)."),
            "fewest": (2, "Smallest team: 2 (was 3)."),
            "most": (12, "Largest team: 12 (was 15)."),
            "mixed_groups": ([], "Henchmen in one group can carry different gear: no (was yes)."),
            "captives": (["sell", "sacrifice"], "with a captive: Sacrifice and Sell (was A fight In the Pit)."),
            "hires": (["warlock"], "Hired swords: Warlock (was "),
        },
    ),
    "unit": (
        {"warband": "pit-fighters", "entry": "pursuer"},
        "Pit Fighters, Pursuer",
        {
            "plural": ("Chasers", "Plural: “Chasers” (was “Pursuers”)."),
            "cost": (30, "Cost: 30 gc (was 25 gc)."),
            "most": ("", "Most in a team: no limit (was 7)."),
            "starting_xp": (2, "Starting XP: 2 (was 0)."),
            "upkeep": (5, "Upkeep: 5 gc (was 0 gc)."),
            "race": ("dwarf", "Race: Dwarf (was Human)."),
            "learns": ("slowly", "Gains XP: At half speed (was Normally)."),
            "equipment": ("ogre", "Equipment list: Ogre (was Pursuer)."),
            "lore": ("necromancy", "Magic: Necromancy (was none)."),
            "hero": ("on", "A hero: yes (was no)."),
            "large": ("on", "Large: yes (was no)."),
            "skill_lists": (["combat", "speed"], "Skill lists: Combat and Speed (was none)."),
            "skills": ([], "Starting skills: none (was Pit Fighter)."),
            "traits": (["evade", "fear"], " (was Evade)."),
            "S": (4, "S: 4 (was 3)."),
        },
    ),
    "list": (
        {"warband": "pit-fighters", "entry": "ogre"},
        "Pit Fighters, Ogre list",
        {
            "free": ("mace", "Free item: Mace (was Dagger)."),
            "item-on-axe": ([], "Axe on the list: no (was yes)."),
            "item-on-halberd": ("on", "Halberd on the list: yes (was no)."),
            "item-at-sword": (8, "Sword price: 8 gc (was the market's)."),
        },
    ),
    "hired-sword": (
        {"entry": "warlock"},
        "Warlock",
        {
            "cost": (35, "Cost: 35 gc (was 30 gc)."),
            "rating": (18, "Rating: 18 (was 16)."),
            "hired_by": (["evil"], "Works for: Evil (was Anyone)."),
            "not_hired_by": ([], "Never works for: none (was Sisters of Sigmar and Witch Hunters)."),
            "part2": ("dagger", "Parts: Dagger and Staff (was Staff)."),
        },
    ),
    "lore": (
        {"entry": "necromancy"},
        "Necromancy",
        {
            "prayers": ("on", "Prayers: yes (was no)."),
            "spell-1-difficulty": (9, "Spell 1: “Lifestealer”, difficulty 9 (was “Lifestealer”, difficulty 10)."),
        },
    ),
    "race": ({"entry": "ghoul"}, "the Ghoul maximums", {"WS": (6, "WS: 6 (was 5).")}),
    "style": (
        {"warband": "pit-fighters", "list": "fighter", "entry": "orc"},
        "Pit Fighters, Orc style (sword, shield, helmet)",
        {
            "part1": ("sword", "Parts: Helmet, Shield and Sword (was Axe, Helmet and Shield)."),
            "price": (22, "Price: 22 gc (was 20 gc)."),
            "for_sale": ([], "For sale: no (was yes)."),
        },
    ),
}


def told(edits):
    return [change.sentence for change in rule_changes(RULES, edited_rules(edits))]


def test_unticking_for_sale(visit, table):
    visit(table.organiser).form(editor(table, "item", entry="flail"), "save").send(for_sale=[])
    assert table.last_action.sentence == "Changed Flail. For sale: no (was yes)."


@pytest.mark.parametrize("kind", EDITORS)
def test_each_field_of_each_editor_and_no_other(visit, table, kind):
    address, title, fields = EDITS[kind]
    form = visit(table.organiser).form(editor(table, kind, **address), "save")
    form.send(**{name: typed for name, (typed, _) in fields.items()})
    logged = table.last_action.sentence
    assert [words for _, words in fields.values() if words not in logged] == []
    assert logged.startswith(f"Changed {title}. ")
    assert logged.count("(was ") == len(fields)


def test_ticks_in_a_pages_own_order_are_no_change(visit, table):
    form = visit(table.organiser).form(editor(table, "warband", entry="pit-fighters"), "save")
    assert "changes nothing" in form.send(hires=form.entries["hires"][::-1]).text


def test_the_odds_chart(visit, table):
    visit(table.organiser).form(reverse("house_rules", args=[table.campaign.slug]), "save").send(low0="1-2")
    new, _, old = table.last_action.sentence.partition(" (was ")
    assert new[:36] == "The odds chart: from 0, 1-2 and 1-5;"
    assert old[:20] == "from 0, 1-5 and 1-5;"


def test_fields_that_only_a_file_can_set():
    pursuer = PIT.units["pursuer"].as_data() | {"ratio": {"most": 2, "per": "pit-king"}, "upkeep_beside": {"dwarf": 9}}
    lore = RULES.lores["necromancy"].as_data()
    first, lore["spells"][0] = lore["spells"][0], {"name": "Rattle", "difficulty": 4}
    assert told({"warbands": {"pit-fighters": {"units": {"pursuer": pursuer}}}, "lores": {"necromancy": lore}}) == [
        "Changed Necromancy. Spell 1: “Rattle”, difficulty 4 (was “{name}”, difficulty {difficulty}).".format(**first),
        "Changed Pit Fighters, Pursuer. Ratio: 2 for each Pit King (was none). "
        "Upkeep beside for Dwarf: 9 gc (was none).",
    ]


def test_headings_and_races():
    assert told({"skill_lists": {"speed": "Haste", "dirty": "Dirty"}, "maximums": {"toad": [3] * 9}}) == [
        "Changed the Haste skill list. Name: “Haste” (was “Speed”).",
        "Added the Dirty skill list.",
        "Added the Toad maximums.",
    ]


def test_a_style_that_a_file_leaves_out_is_named():
    fighter = PIT.equipment["fighter"].as_data()
    del fighter["styles"]["orc"]
    assert told({"warbands": {"pit-fighters": {"equipment": {"fighter": fighter}}}}) == [
        "Removed Pit Fighters, Orc style (axe, shield, helmet)."
    ]


def test_a_new_warband_is_one_line():
    assert told({"warbands": {"copy": PIT.as_data() | {"name": "Copy"}}}) == ["Added Copy."]
