import pytest
from django.urls import reverse

from campaigns.forms.house_rules import HouseRulesForm
from campaigns.models import ruleset
from campaigns.rules import edits
from campaigns.rules.refusal import Refusal
from campaigns.rules.rulebook import Rulebook, shipped_data
from campaigns.services import gear, hiring
from campaigns.services.house_rules import PRESETS, edit_rules
from tests.campaigns.warbands.lists import RULES, found
from tests.table import fresh, gold, roster, sheet, warrior


def changed(entry, **changes):
    return entry.as_data() | changes


def test_only_an_organiser_changes_the_rules(table, red):
    with pytest.raises(Refusal, match="Only an organiser"):
        edit_rules(table.by(red), edits={"house": {"fighters": 3}})


def test_the_odds_chart(table, red, blue):
    table.set_house_rules(odds=[{"from_gap": 0, "low_man": [1, 2], "high_man": [1, 2]}])
    table.settle(table.start_fight(red, blue), red)
    assert gold(red) == 345 + 10


def test_the_stake_on_top(table, red, blue):
    table.set_house_rules(stake_on_top=True)
    table.settle(table.start_fight(red, blue), red)
    assert gold(red) == 345 + 30


def test_a_fair_bookmaker_and_the_stake_on_top_exclude_each_other():
    with pytest.raises(Refusal, match="already include the stake"):
        edits.edited_rules({"house": {"fair_odds": True, "stake_on_top": True}})


def test_the_fair_bookmakers_preset_turns_the_stake_on_top_off(table):
    table.set_house_rules(stake_on_top=True)
    edit_rules(table.as_organiser(), edits={"house": PRESETS["fair"][1]})
    assert not fresh(table.campaign).rules.house.stake_on_top


def test_an_owners_minimum_and_maximum(table, red, blue):
    table.set_house_rules(owner_minimum=20, owner_maximum=50)
    match = table.open_book(red, blue)
    for stake, why in ((19, "at least 20 gc"), (51, "at most 50 gc")):
        with pytest.raises(Refusal, match=why):
            table.place_wager(match, red, stake)
    table.close_book(match)
    assert gold(red) == 330


def test_a_lower_spectator_cap_refuses_the_next_larger_wager_but_not_in_a_running_match(table, red, blue, green):
    running = table.open_book(red, blue)
    table.set_house_rules(spectator_maximum=20)
    table.place_wager(running, green, 50, on=red)
    with pytest.raises(Refusal, match="1 to 20 gc"):
        table.place_wager(
            table.open_book(table.team("Grey"), table.team("White")), green, 21, on=warrior("Grey Lad").team
        )


def test_starting_gold(table, red):
    table.set_house_rules(starting_gold=300)
    assert gold(red) == 350
    assert gold(table.team("Late")) == 150
    assert gold(found(table, "marienburg")) == 400 - 110


def test_the_number_who_may_fight_caps_even_the_odds_too(table, red, blue):
    table.set_house_rules(fighters=2)
    assert table.start_fight(red, blue, scenario=[(6, 6), 6]).line_up_limit == 2


@pytest.mark.parametrize(("setting", "xp"), [("opponent", [23, 3]), ("wound", [25, 3]), ("heroes", [24, 2])])
def test_xp_for_wounding(table, red, blue, setting, xp):
    table.set_house_rules(wound_xp=setting, fighters=9)
    wounds = [("Red King", "Blue King", 3), ("Red Lad", "Blue Lad")]
    table.play(red, blue, wounds=wounds, out={"Blue King": "Red King", "Blue Vet": "Red King", "Blue Lad": "Red Lad"})
    assert [sheet("Red King").xp, sheet("Red Lad").xp] == xp


@pytest.mark.parametrize(("on", "xp"), [(False, 21), (True, 23)])
def test_the_underdog_bonus(table, red, blue, on, xp):
    table.set_house_rules(underdog=on, fighters=9)
    table.add_to_career("Blue King", xp=76)
    table.play(blue, red)
    assert sheet("Red King").xp == xp
    assert sheet("Blue Vet").xp == 10


def test_rout_tests_and_throwing_ranges_are_what_the_table_is_told(table, red, blue, visit):
    table.set_house_rules(rout_tests=False, spear_range=12, hammer_range=4)
    assert "There are no rout tests. A spear can be thrown 12″ and a hammer 4″." in visit(red).reads(
        table.start_fight(red, blue)
    )
    assert 'Thrown 12"' in table.campaign.rules.items["gromril-spear"].note


def test_typed_dice_can_be_forbidden(table, red, blue, visit):
    table.set_house_rules(typed_dice=False)
    match = table.propose(red, blue)
    assert "I rolled" not in visit(red).reads(match)
    with pytest.raises(Refusal, match="the app rolls every die"):
        table.answer(match, 1)


def test_no_change_reaches_a_finished_or_running_match(table, red, blue, green):
    table.play(red, blue, wounds=[("Red King", "Blue King", 3)])
    running = table.start_fight(green, blue)
    table.set_house_rules(stake_on_top=True, wound_xp="wound", typed_dice=False)
    table.finish(*table.settle(running, green))
    assert gold(red) == 345 + 25 + 40
    assert gold(green) == 345 + 25 + 40
    assert sheet("Red King").xp == 23


def test_a_new_price_applies_on_every_list_but_reprices_nothing_owned(table, red):
    gear.buy(table.by(red), team=red, item="sword")
    table.edit_rules({"goods": {"sword": changed(RULES.goods["sword"], price=30, name="Blade")}})
    gear.buy(table.by(red), team=red, item="sword")
    assert [(each.name, each.resale_price) for each in roster(red).stash] == [("Sword", 5), ("Blade", 15)]
    assert gold(red) == 310


def test_changing_a_unit_leaves_those_already_hired_alone_even_past_its_new_limit(table, red):
    unit = changed(
        RULES.warbands["pit-fighters"].units["pit-fighter"], profile=[9] * 9, large=True, learns="never", most=0
    )
    table.edit_rules({"warbands": {"pit-fighters": {"units": {"pit-fighter": unit}}}})
    assert sheet("Red Lad").profile["M"] == 4
    assert sheet("Red Lad").advance_thresholds[0] == 2
    assert roster(red).rating == 43
    assert fresh(red).allowances == ["The team can have at most 0 Pit Fighters."]
    with pytest.raises(Refusal, match="at most 0"):
        hiring.reinforce(table.by(red), team=red, group=warrior("Red Lad").group)


def test_a_fix_to_the_shipped_data_reaches_a_campaign_from_its_next_match(table, red, blue, monkeypatch):
    table.set_house_rules(fighters=9)
    running = table.start_fight(red, blue)
    fixed = shipped_data()
    fixed["figures"]["gold_per_pip"] = 100
    monkeypatch.setattr(edits, "shipped_rules", lambda: Rulebook.model_validate(fixed))
    ruleset.rulebook_for_digest.cache_clear()
    try:
        table.finish(*table.settle(running, red))
        assert gold(blue) == 345 + 30
        table.play(red, blue)
        assert gold(blue) == 370 + 300
    finally:
        ruleset.rulebook_for_digest.cache_clear()


def test_the_form_the_presets_and_what_players_are_shown(table, red, visit):
    page, olga = reverse("house_rules", args=[table.campaign.slug]), visit(table.organiser)
    form = {
        name: value
        for name, value in HouseRulesForm.initial_for(RULES.house).items()
        if value not in (None, False) or value == 0
    }
    del form["odds"]
    form["shown_rules"] = ""
    assert "changes nothing" in olga.send(page, "save", **form).text
    for wrong, why in (
        ({"low1": "evens"}, "two numbers"),
        ({"gap2": 10}, ">The odds chart: the first row must be for a gap of 0"),
        ({"high3": ""}, "row 4"),
        ({"owner_maximum": 4}, ">An owner&#x27;s largest wager cannot be below their smallest."),
        ({"fair_odds": True, "stake_on_top": True}, ">A fair bookmaker&#x27;s odds already include the stake"),
    ):
        assert why in olga.send(page, "save", **form | wrong).text
    olga.send(page, "save", **form | {"fighters": 6, "low1": "2 – 13"})
    assert fresh(table.campaign).rules.house.fighters == 6
    assert fresh(table.campaign).rules.house.odds[1].low_man == (2, 13)

    asked = olga.form(page, "preset", preset="tame").send()
    assert "The most who may fight: 10 (was 6)." in olga.question(asked)
    olga.agree(asked)
    assert fresh(table.campaign).rules.house == RULES.house.model_copy(update={"owner_maximum": 50})
    shown = visit(red).reads(page)
    assert "An owner's largest wager: 50 gc House rule" in shown
    assert "OlgaThe most who may fight: 6 (was 10)." in shown
    olga.form(page, "preset", preset="book").send()
    assert fresh(table.campaign).rules.house == RULES.house
