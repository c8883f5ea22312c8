import random
import re
from dataclasses import replace

import pytest
from django.urls import reverse

from campaigns.models import Team
from campaigns.rules import founding, ready_made_teams
from campaigns.rules.career import new_sheet
from campaigns.rules.refusal import Refusal
from campaigns.services import teams
from tests.campaigns.warbands.lists import FIGURES, FIRST_LISTS, RULES
from tests.factories import plan
from tests.table import fresh, roster, sequence, sheet

every_list = pytest.mark.parametrize("warband", RULES.warbands)


def ready_made(warband):
    return ready_made_teams.ready_made_plan(RULES, plan("Ours", warband=warband), [], random.Random(3).choice)


def test_there_are_figures_for_each_list_and_no_other():
    assert FIGURES.keys() == RULES.warbands.keys()


def test_no_two_lists_have_one_name():
    assert len({each.name for each in RULES.warbands.values()}) == len(RULES.warbands)


@every_list
def test_it_has_its_printed_figures(warband):
    ours, printed = RULES.warbands[warband], FIGURES[warband]
    assert ours.starting_gold == printed["starting_gold"]
    assert ours.most == printed["most"]
    assert ours.leader.cost == printed["leader_cost"]
    assert sum(unit.cost for unit in ours.original_units) == printed["unit_costs"]


@every_list
def test_it_has_a_grade_a_source_a_line_on_how_it_plays_and_a_kind(warband):
    ours = RULES.warbands[warband]
    assert [field for field in ("grade", "source", "note", "hires_as") if not getattr(ours, field)] == []


@every_list
def test_its_limits_and_equipment_lists_name_tags_that_its_warriors_have(warband):
    ours = RULES.warbands[warband]
    tags = {"hero", "leader"}.union(*(new_sheet(RULES, ours, unit, "").tags for unit in ours.units.values()))
    named = {tag for each in ours.equipment.values() for tags in each.only.values() for tag in tags}
    for unit in ours.units.values():
        named |= {unit.ratio and unit.ratio.per, unit.keeper, unit.steadied_by, *unit.eats}
    assert named - tags - {None} == set()


@every_list
def test_a_team_with_no_leader_or_too_many_warriors_is_illegal(warband):
    legal, ours = ready_made(warband), RULES.warbands[warband]
    leaderless = founding.review_plan(RULES, replace(legal, squads=legal.squads[1:]))
    crowd = founding.review_plan(RULES, replace(legal, squads=legal.squads + legal.squads[-1:] * 40))
    assert f"The team needs one {ours.leader.name} to lead it." in leaderless.problems
    assert any(re.fullmatch(r"The team can have at most \d+ warriors.", each) for each in crowd.breaches)


@pytest.mark.parametrize("warband", ["pit-fighters", *(slug for slug in RULES.warbands if slug not in FIRST_LISTS)])
def test_it_is_founded_and_fights_and_its_pages_open(table, visit, blue, warband):
    owner, legal = table.player("Anna"), ready_made(warband)
    with pytest.raises(Refusal, match="to lead it"):
        teams.found_team(table.by(owner), owner=owner, plan=replace(legal, squads=legal.squads[1:]))
    team = teams.found_team(table.by(owner), owner=owner, plan=legal).team
    table.roll_harmlessly(team)
    table.play(team, blue)
    pages = [f"/rules/warbands/{warband}/", team.get_absolute_url(), reverse("armoury", args=[team.slug])]
    anna = visit(owner)
    assert [anna.get(page).status_code for page in pages] == [200] * 3


@pytest.mark.parametrize("warband", FIRST_LISTS)
def test_each_list_is_founded_and_played_through_injuries_and_advances(table, blue, warband):
    owner = table.player("Anna")
    legal = ready_made(warband)
    leader = RULES.warbands[warband].leader.name
    with pytest.raises(Refusal, match=f"needs one {leader} to lead it"):
        teams.found_team(table.by(owner), owner=owner, plan=replace(legal, squads=legal.squads[1:]))
    team = teams.found_team(table.by(owner), owner=owner, plan=legal).team
    table.roll_harmlessly(team)
    boss = legal.squads[0].recruits[0].name
    henchman = next(squad.recruits[0].name for squad in legal.squads if squad.name)
    before = sheet(boss).profile

    wounds = [(boss, "Blue King"), (boss, "Blue Vet")]
    ours, theirs = table.settle(
        table.start_fight(team, blue), team, wounds=wounds, out={boss: "Blue King", henchman: None}
    )
    # A Leg Wound and a dead henchman. Then the leader, on 20 + 4 XP, takes +1 WS.
    table.answer(ours, 3, (2, 2), 1)
    assert sequence(ours).next_question().task.title == f"Advance at 24 XP: {boss}"
    table.answer(ours, (3, 4), "WS")
    table.finish(ours, theirs)
    assert sheet(boss).profile == before | {"M": before["M"] - 1, "WS": before["WS"] + 1}
    assert [card.warrior.name for card in roster(team).departed] == [henchman]
    assert fresh(ours).new_rating == roster(team).rating == Team.objects.with_rating().get(pk=team.pk).rating
