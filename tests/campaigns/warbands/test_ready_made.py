import random

import pytest

from campaigns.rules import founding, ready_made_teams, trading
from campaigns.rules.edits import edited_rules
from tests.campaigns.warbands.lists import FIGURES, FIRST_LISTS, RULES
from tests.factories import plan

PRIESTS = [(slug, unit) for slug in FIRST_LISTS for unit in FIGURES[slug].get("priests", ())]


def kinds_of_gear(warband, unit, rules=RULES):
    team = founding.review_plan(rules, ready_made_teams.ready_made_plan(rules, plan("", warband=warband), [], min))
    him = next(recruits[0] for squad, recruits in team.squads if squad.unit == unit)
    return {piece.item.category for piece in him.pieces}


@pytest.mark.parametrize("warband", RULES.warbands)
def test_every_caster_is_a_wizard_or_a_priest(warband):
    wizards, priests = (FIGURES[warband].get(kind, ()) for kind in ("wizards", "priests"))
    prays = {unit.slug: RULES.lores[unit.lore].prayers for unit in RULES.warbands[warband].original_units if unit.lore}
    assert prays == dict.fromkeys(wizards, False) | dict.fromkeys(priests, True)


@pytest.mark.parametrize("warband", [slug for slug, figures in FIGURES.items() if "wizards" in figures])
def test_a_ready_made_wizard_has_nothing_that_stops_him_casting(warband):
    wizards = [recruits[0] for squad, recruits in reviewed(warband).squads if squad.unit in FIGURES[warband]["wizards"]]
    hindered = [each for each in wizards if "warrior-wizard" not in each.sheet.unit.skills]
    assert {piece.item.category for each in hindered for piece in each.pieces} <= {"melee", "missile"}


@pytest.mark.parametrize(("warband", "unit"), PRIESTS)
def test_a_ready_made_priest_prays_in_a_helmet(warband, unit):
    assert "helmet" in kinds_of_gear(warband, unit)


@pytest.mark.parametrize(("skills", "helmeted"), [([], False), (["warrior-wizard"], True)])
def test_a_campaigns_own_wizard_takes_a_style_with_a_helmet_only_if_he_can_cast_in_it(skills, helmeted):
    king = RULES.warbands["pit-fighters"].leader.as_data() | {"lore": "lesser-magic", "skills": skills}
    rules = edited_rules({"warbands": {"pit-fighters": {"units": {"pit-king": king}}}})
    assert ("helmet" in kinds_of_gear("pit-fighters", "pit-king", rules)) == helmeted


def lists_a_weapon(sheet):
    return any(RULES.items[slug].category == "melee" for slug in trading.prices_on_his_lists(sheet))


def reviewed(warband, rules=RULES):
    return founding.review_plan(rules, ready_made_teams.ready_made_plan(rules, plan("", warband=warband), [], min))


@pytest.mark.parametrize("warband", RULES.warbands)
def test_it_spends_all_but_a_few_wagers_on_armed_warriors_and_gear_for_the_pit(warband):
    team = reviewed(warband)
    everyone = [each for _, recruits in team.squads for each in recruits]
    bought = {each.recruit.name: [piece.item for piece in each.pieces if not piece.free] for each in everyone}
    armed = {name for name, items in bought.items() if any(item.category == "melee" for item in items)}
    armed |= {each.recruit.name for each in everyone if each.sheet.unit.kits}
    assert 5 <= team.gold_left <= FIGURES[warband].get("most_gold_left", 30)
    assert team.size >= FIGURES[warband].get("least_size", 7)
    assert armed == {each.recruit.name for each in everyone if lists_a_weapon(each.sheet)}
    assert [item.name for items in bought.values() for item in items if item.not_in_pit] == []


@pytest.mark.parametrize("warband", RULES.warbands)
@pytest.mark.parametrize(("purse", "wager"), [(500, 50), (250, 50), (250, 5), (500, 5), (2000, 5)])
def test_it_is_legal_for_any_purse_and_keeps_its_first_wager(warband, purse, wager):
    purse = max(purse, FIGURES[warband].get("least_purse", 0))
    team = reviewed(warband, edited_rules({"house": {"starting_gold": purse, "owner_minimum": wager}}))
    assert team.problems + team.breaches == []
    assert team.gold_left >= wager


@pytest.mark.parametrize("warband", RULES.warbands)
def test_six_teams_of_one_list_share_no_name(warband):
    names, pick = [], random.Random(1).choice
    for _ in range(6):
        team = ready_made_teams.ready_made_plan(
            RULES, plan("", warband=warband), [name.upper() for name in names], pick
        )
        names += [team.name, *(recruit.name for squad in team.squads for recruit in squad.recruits)]
    assert len(set(names)) == len(names)
