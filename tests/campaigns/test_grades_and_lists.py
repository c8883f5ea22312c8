"""Allowed grades, variants, reminders and a list's own entries, on the pages that show them."""

import pytest
from bs4 import BeautifulSoup
from django.urls import reverse

from campaigns.models import campaign
from campaigns.rules.edits import edited_rules
from campaigns.rules.refusal import Refusal
from campaigns.rules.roster_import import matching
from campaigns.rules.roster_import.written_roster import WrittenRoster, WrittenWarrior
from campaigns.services import hiring
from campaigns.views import reference
from tests.campaigns.editors import editor
from tests.campaigns.rules.data_folders import FILES, rules_with
from tests.campaigns.warbands import lists
from tests.campaigns.warbands.lists import RULES, found, lose
from tests.factories import hero
from tests.table import roster


@pytest.fixture(scope="module")
def more_rules(tmp_path_factory):
    return rules_with(tmp_path_factory.mktemp("lists"), FILES)


@pytest.fixture
def bog(monkeypatch, more_rules):
    for module in (campaign, reference):
        monkeypatch.setattr(module, "shipped_rules", lambda: more_rules)
    monkeypatch.setattr(lists, "RULES", more_rules)


def offered_at_founding(table, visitor, **typed):
    page = visitor.form(reverse("found", args=[table.campaign.slug]), "found").send(edit="", **typed)
    return [each["value"].split()[1] for each in BeautifulSoup(page.text, "html.parser").select("#warbands button")]


def read_roster(rules, warband, kind, **written):
    entries = [WrittenWarrior(name="Boss", kind=kind, role="hero", **written)]
    return matching.match_roster(rules, WrittenRoster(name="Ours", warband=warband, entries=entries))


def test_with_no_grade_ticked_only_pit_fighters_are_offered(table, visit):
    olga = visit(table.organiser)
    olga.form(reverse("house_rules", args=[table.campaign.slug]), "save").send(grades=[])
    assert table.last_action.sentence == "Grades of warband and hired sword: none (was core, 1a, 1b and 1c)."
    assert offered_at_founding(table, olga) == ["pit-fighters"]


def test_the_founding_page_filters_by_grade(table, visit):
    assert offered_at_founding(table, visit(table.organiser), grade="core") == [
        *("cult-of-the-possessed", "marienburg", "middenheim", "reikland"),
        *("sisters-of-sigmar", "skaven-eshin", "undead", "witch-hunters"),
    ]


def test_a_list_of_another_grade_is_not_founded(table):
    table.set_house_rules(grades=["core"])
    with pytest.raises(Refusal, match="Orc Mob: this campaign's house rules do not allow warbands of grade 1a"):
        found(table, "orc-mob")


def test_nor_is_it_imported():
    assert read_roster(edited_rules({"house": {"grades": ["core"]}}), "Orc Mob", "Orc Boss").problems == [
        "Orc Mob: this campaign's house rules do not allow warbands of grade 1a."
    ]


def test_a_team_plays_on_and_keeps_its_hired_sword_but_takes_no_more(table, blue):
    team = found(table, "orc-mob", hero("Big", "ogre-bodyguard"))
    table.set_house_rules(grades=[])
    hiring.hire(table.by(team), team=team, unit="orc-boy")
    with pytest.raises(Refusal, match="do not allow hired swords from the rulebook"):
        hiring.hire(table.by(team), team=team, unit="warlock")
    table.play(team, blue)
    assert roster(team).breaches == []


def test_a_campaigns_own_list_and_a_shipped_one_of_that_name_are_told_apart():
    rules = edited_rules({"warbands": {"orcs_own": RULES.warbands["orc-mob"].as_data()}})
    imported = read_roster(rules, "Orc Mob", "Orc Boss")
    choices = dict(imported.questions["warband"].choices)
    assert (choices["orcs_own"], choices["orc-mob"]) == ("Orc Mob", "Orc Mob (printed)")
    assert imported.warband.slug == "orcs_own"


def test_a_rosters_item_is_the_campaigns_own_before_a_shipped_one_of_that_name():
    rules = edited_rules({"goods": {"flail_own": {"name": "Flail", "category": "melee", "price": 1}}})
    (group,) = read_roster(rules, "Orc Mob", "Orc Boss", gear=["Flail"]).groups
    assert group.members[0].gear[0].item.slug == "flail_own"


def test_variants_are_one_list_with_a_choice(bog, table, visit):
    olga = visit(table.organiser)
    assert offered_at_founding(table, olga, search="damp") == ["bog-folk-hill", "bog-folk-fen"]
    assert olga.reads("/rules/").count("Bog Folk") == 1
    assert "Bog Folk (Fen) Hill" in olga.reads("/rules/warbands/bog-folk-fen/")


def test_a_lists_own_entries_are_on_its_page_of_the_reference_alone(bog, table, visit):
    olga, own = visit(table.organiser), ["Peat spade", "Bog oak", "Wader", "Toad"]
    elsewhere = " ".join(olga.reads(f"/rules/{section}/") for section in ("prices", "skills", "charts"))
    page = olga.reads("/rules/warbands/bog-folk-fen/")
    assert [name for name in [*own, "They know the drains.", "Grade 1c. The Peat Papers."] if name not in page] == []
    assert [name for name in own if name in elsewhere] == []


def test_an_editor_lists_another_lists_items_only_when_asked(bog, table, visit):
    olga, address = visit(table.organiser), {"warband": "reikland", "entry": "mercenary"}
    assert "Peat spade" not in olga.reads(editor(table, "list", **address))
    assert "Peat spade (Bog Folk)" in olga.reads(editor(table, "list", **address, all="yes"))


def test_each_reminder_is_shown_at_its_step(bog, table, visit, blue):
    team = found(table, "bog-folk-fen", hero("Champ", "champion"))
    anna = visit(team.owner)
    planning = anna.form(reverse("found", args=[table.campaign.slug]), "found").send(edit="warband bog-folk-fen")
    assert "Pick a marsh." in planning.text
    assert "Eels are money." in anna.reads(reverse("armoury", args=[team.slug]))
    assert "Recruits come by punt." in anna.reads(reverse("hire", args=[team.slug]))
    assert "He brings his own boots." in anna.reads(reverse("hire", args=[team.slug]))
    match = table.start_fight(team, blue)
    for page in (match.get_absolute_url(), reverse("tracker", args=[match.slug])):
        assert "Mud slows nobody. Champion: He fights on in water." in anna.reads(page)


def test_the_reminders_before_and_after_a_match(bog, table, visit, blue):
    team = found(table, "bog-folk-fen")
    anna, entrant = visit(team.owner), lose(table, team, blue, "Boss")
    assert "Wounds fester." in anna.reads(entrant.get_absolute_url())
    table.finish(entrant)
    assert "Wet the sand." in anna.reads(table.propose(team, blue).get_absolute_url())


def test_the_reminders_of_exploring_and_of_advances(bog, table, visit, blue):
    team = found(table, "bog-folk-fen")
    table.add_to_career("Boss", xp=3)
    anna, (entrant, _) = visit(team.owner), table.settle(table.street_battle(team, blue), blue)
    assert "They know the drains." in anna.reads(entrant.get_absolute_url())
    table.answer(entrant, 1)
    assert "Nobody learns to read." in anna.reads(entrant.get_absolute_url())
