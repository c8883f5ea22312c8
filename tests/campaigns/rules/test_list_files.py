"""What a list's file can say: extending, variants, its own entries, and whom it hires."""

import pytest

from campaigns.rules import grades, trading
from campaigns.rules.career import Effect, EffectKind, new_sheet
from campaigns.rules.data_loader import DataFileError
from campaigns.rules.descriptions import describe
from campaigns.rules.edits import edited_rules
from campaigns.rules.reference_search import search
from campaigns.rules.rulebook import shipped_rules
from campaigns.rules.warband_content import entries_offered, items_offered
from tests.campaigns.rules.data_folders import FILES, rules_with

RULES = shipped_rules()


@pytest.fixture(scope="module")
def rules(tmp_path_factory):
    return rules_with(tmp_path_factory.mktemp("lists"), FILES)


def on_sale(rules, warband, *skills):
    ours = rules.warbands[warband]
    sheet = new_sheet(rules, ours, ours.leader, "").with_effects([Effect(EffectKind.SKILL, slug=s) for s in skills])
    return trading.offers_for_team(rules, ours, [sheet], has_fought=True)


def test_a_list_keeps_what_it_does_not_change_of_the_one_that_it_extends(rules):
    hill = rules.warbands["bog-folk-hill"]
    assert [each.slug for each in hill.original_units] == [
        "mercenary-captain",
        "champion",
        "youngblood",
        "warrior",
        "swordsman",
    ]
    assert hill.leader.profile["S"] == 4
    assert hill.leader.cost == 65
    assert hill.equipment["mercenary"].items[-2:] == ("wolfcloak", "peat-spade")
    assert "bow" not in hill.equipment["mercenary"].items


def test_variants_are_warbands_of_one_list(rules):
    (variants,) = (
        each for each in grades.group_variants_by_list(rules.warbands.values()) if each[0].list_slug == "bog-folk"
    )
    assert [(each.name, each.starting_gold) for each in variants] == [("Bog Folk (Hill)", 500), ("Bog Folk (Fen)", 550)]
    assert "bog-folk" not in rules.warbands
    assert variants[1].tags == ("bog-folk",)


def test_a_list_with_names_of_its_own_uses_them(rules):
    assert rules.warbands["bog-folk-fen"].names == "bog"


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("[goods.sword]", "goods.sword is defined in both goods.toml and warbands/new.toml"),
        ('extends = "reikand"', "warbands/new.toml: there is no file called 'reikand' to extend"),
        ('extends = "new"', "it extends 'new', which extends it"),
        ('extends = "reikland"\nunits.without = ["troll"]', "units: it cannot be without 'troll'"),
        ('extends = "reikland"\nhires_as.drop = ["elf"]', "hires_as: it cannot drop 'elf'"),
        ("name = ", "warbands/new.toml: Invalid value"),
    ],
)
def test_a_mistake_names_its_file(tmp_path, text, fault):
    with pytest.raises(DataFileError, match=fault):
        rules_with(tmp_path, {"warbands/new.toml": text})


def test_a_lists_own_item_is_sold_to_it_and_to_those_that_name_it(rules):
    assert "gromril-peat-spade" in on_sale(rules, "bog-folk-fen")
    assert "peat-spade" in on_sale(rules, "ditchers")
    assert "eel-trap" in on_sale(rules, "dwarf-treasure-hunters")


def test_nobody_elses_shop_or_menus_grow(rules):
    assert on_sale(rules, "reikland", "weapons-training") == on_sale(RULES, "reikland", "weapons-training")
    assert items_offered(rules, rules.warbands["undead"]) == items_offered(RULES, RULES.warbands["undead"])
    for table in ("goods", "materials", "skills", "skill_lists", "traits", "maximums"):
        assert entries_offered(rules, table) == entries_offered(RULES, table)


def test_a_search_leads_to_the_page_of_the_list_that_owns_the_entry(rules):
    assert search(rules, "peat spade")[0].path == "warbands/bog-folk-hill/#peat-spade"
    assert search(rules, "lamp lore")[0].path == "hired-swords/?sword=lampman"


@pytest.mark.parametrize(
    ("warband", "hires"),
    [("reikland", True), ("witch-hunters", False), ("undead", False), ("ostlanders", False), ("ditchers", False)],
    ids=["his kind", "barred", "another kind", "a closed list", "refuses his race"],
)
def test_a_hired_sword_says_whom_he_works_for(rules, warband, hires):
    assert ("lampman" in rules.hireable_units(rules.warbands[warband])) == hires


def test_a_warbands_kinds_are_not_its_warriors_tags():
    ostland = RULES.warbands["ostlanders"]
    ogre = next(unit for unit in ostland.units.values() if unit.large)
    assert "human" not in new_sheet(RULES, ostland, ogre, "").tags


def test_a_campaigns_stored_hires_are_still_the_whole_list():
    rules = edited_rules({"warbands": {"reikland": {"hires": ["warlock"]}}})
    assert list(rules.hired_swords_for(rules.warbands["reikland"])) == ["warlock"]


def test_older_edits_change_nobodys_employers_and_no_priests_armour():
    newer = {"grade", "source", "hired_by", "not_hired_by", "reminders"}
    warlock = RULES.hired_swords["warlock"].model_dump(mode="json", exclude=newer)
    prayers = RULES.lores["sigmar"].model_dump(mode="json", exclude={"prayers"})
    rules = edited_rules({"hired_swords": {"warlock": warlock, "hedge_own": warlock}, "lores": {"sigmar": prayers}})
    assert rules.hired_swords_for(rules.warbands["undead"]).keys() & {"warlock", "hedge_own"} == {"warlock"}
    assert rules.lores["sigmar"].prayers


def test_a_units_reminder_is_given_only_to_a_team_that_has_one(rules):
    fen = rules.warbands["bog-folk-fen"]
    assert describe.reminders_for_step(rules, fen, "fight", {"warrior"}) == [("Bog Folk (Fen)", "Mud slows nobody.")]
    assert describe.reminders_for_step(rules, fen, "fight", {"champion"})[1:] == [
        ("Champion", "He fights on in water.")
    ]


def test_campaigns_share_whatever_they_have_not_edited():
    rules = edited_rules({"house": {"fighters": 6}, "warbands": {"undead": {"most": 9}}})
    assert rules.warbands["reikland"] is RULES.warbands["reikland"]
    assert rules.warbands["undead"].units["zombie"] is RULES.warbands["undead"].units["zombie"]
    assert rules.items["gromril-sword"] is RULES.items["gromril-sword"]
