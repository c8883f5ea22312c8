"""What must hold of the code today, so that what it stores can be read after the code has changed."""

import json

import pytest

from campaigns.gateway import service
from campaigns.models import ActionKind, TaskKind
from campaigns.revisions import CAMPAIGN_COLUMNS
from campaigns.rules.edits import CONTENT
from campaigns.rules.rulebook import shipped_rules
from campaigns.rules.schema import CoreRules
from campaigns.rules.schema.combat import PinnedCombat
from campaigns.rules.schema.stored import STORED, nested_fields
from campaigns.upgrades.from_0_1 import shipped, spells
from pitfighter.tournaments.rules import stored as ring
from pitfighter.tournaments.rules.bout_state import BoutEntry
from pitfighter.tournaments.rules.constants import PinnedConstants
from pitfighter.tournaments.rules.record import BoutRecord
from pitfighter.tournaments.rules.steps import AdjustmentKind
from pitfighter.transfers.campaign_file.tables import TABLES, VERSION
from pitfighter.transfers.campaign_file.upgrades import STEPS
from tests.hosting.release_files import RELEASES, unpacked
from tests.table import card, warrior

# As 0.1.0 stored them.
VERBS = """_leave abandon accept add_gang add_guest add_house_npcs add_npc adjust adjust_characteristic adjust_gold
    adjust_xp allow_roster amend_match answer answer_terms approve_team awaken buy buy_gift buy_style
    call_off carry_on change_arena claim_seat clear_fixtures close_book close_entries close_season concede
    confirm_result decide dismiss dispute_result draw_round draw_round_robin drink drop_call drop_fixture
    edit edit_campaign edit_rules edit_team enter fight_all_out fight_it_out finish forced_sale found_team
    give_item hand_over hire import_team join make_call mend move_fixture move_gear nudge_obstacle
    offer_seat offer_terms offer_to_abandon open_tournament pick_line_up place_obstacle place_wager
    post_odds propose_match publish raise_captive record_as_tracked record_on_paper record_result reinforce
    release remove_mark remove_member remove_obstacle remove_venue rename_seat rename_warrior reopen_entries
    rest retire_team roll rule_on_result sacrifice save_venue schedule_match sell set_invite set_organiser
    set_places set_points start_campaign start_turn strike swap_gear take_back take_back_incident
    take_back_pastime take_item take_to_the_streets teach_skill test_nerve undo void_match withdraw
    withdraw_wager"""
TASKS = """advance as-a-henchman call exploration gates haggle hunt infected injury loot monsters pit price rot ruin
    sat-out scenario search sell shards spell study succession upkeep use veterans winnings wounds"""
CHANGES = """advantage always_twice d4s damage disadvantage drunk grappled hit_dice hp next_roll prone strike_again
    temporary_hp"""
STAYS_ON_THE_SITE = {
    "rulesets": {"digest"},
    "campaign": {"invite_token", "public_token", "tv_token", "is_sample", "state", *CAMPAIGN_COLUMNS},
    "teams": {"revision"},
    "matches": {"revision"},
    "fixtures": {"tip", "tip_asked_at"},
    "app_fights": {"seed"},
    "members": {"user", "is_organiser", "claim_token"},
    "actions": {"key", "digest"},
}


@pytest.mark.parametrize(
    ("kinds", "stored"),
    [(ActionKind, VERBS), (TaskKind, TASKS), (AdjustmentKind, CHANGES)],
    ids=["verbs", "tasks", "changes"],
)
def test_every_kind_that_has_been_stored_is_still_one(kinds, stored):
    assert set(stored.split()) - set(kinds) == set()
    assert len(kinds.__members__) == len(kinds), "Two kinds have one value"


def test_an_action_is_stored_under_its_kind_whatever_its_function_is_called(table):
    @service(ActionKind.SELL)
    def part_with(action):
        action.say("Sold.")

    part_with(table.as_organiser())
    assert table.last_action.verb == "sell"


def with_their_parts(*shapes):
    found, waiting = set(), list(shapes)
    while waiting:
        found.add(shape := waiting.pop())
        waiting += [part for part, _ in nested_fields(shape).values() if part not in found]
    return found


@pytest.mark.parametrize(
    ("stored", "shapes"),
    [
        (STORED, [CoreRules, PinnedCombat, *filter(None, CONTENT.values())]),
        (ring.STORED, [BoutEntry, BoutRecord, PinnedConstants, *ring.STEP_KINDS.values()]),
    ],
    ids=["mordheim", "fifth"],
)
def test_every_field_that_can_be_left_out_has_a_meaning_that_does_not_follow_its_default(stored, shapes):
    for shape in with_their_parts(*shapes):
        optional = {name for name, field in shape.model_fields.items() if not field.is_required()}
        assert optional - {"kind"} == set(stored.omitted.get(shape, ())), shape


def test_a_warrior_and_his_gear_are_stored_with_their_defaults(red):
    assert warrior("Red Lad").hired_as["dies_on"] == 2
    assert card("Red Lad").gear[0].bought_as["one_use"] is False


def test_nothing_shipped_has_the_slug_of_a_campaigns_own_and_no_slug_has_gone():
    rules = shipped_rules()
    assert '_own"' not in rules.model_dump_json()
    assert [slug for table, slugs in shipped.SLUGS.items() for slug in slugs if slug not in getattr(rules, table)] == []
    keys = [(lore, f"{lore}:{slug}") for lore, slugs in spells.SHIPPED.items() for slug in slugs]
    assert [key for lore, key in keys if key not in rules.lores[lore].spells_by_key] == []


@pytest.mark.parametrize("title", TABLES)
def test_each_field_is_either_in_the_file_or_known_to_stay_on_the_site(title):
    fields = {field.name for field in TABLES[title].model._meta.concrete_fields} - {"id", "campaign"}
    assert fields - TABLES[title].fields.keys() == STAYS_ON_THE_SITE.get(title, set())


def test_the_files_columns_change_only_with_its_version_and_each_version_has_a_step():
    files = [json.loads(unpacked(file.parent, "league.json")) for file in RELEASES.glob("*/league.json.gz")]
    latest = next(file for file in files if file["version"] == VERSION)
    assert {title: each.columns.split() for title, each in TABLES.items()} == {
        title: each["columns"] for title, each in latest["tables"].items()
    }
    assert STEPS.keys() == {file["version"] for file in files} - {VERSION} == set(range(1, VERSION))
