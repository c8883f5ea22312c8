import random
from dataclasses import replace

import pytest

from campaigns.models import Team
from campaigns.rules import drafting
from campaigns.rules.refusal import Refusal
from campaigns.services import teams
from tests.campaigns.warbands.lists import RULES
from tests.factories import plan
from tests.table import fresh, roster, sequence, sheet

# Starting gold, largest size, the leader's cost, and every unit's cost added up.
LISTS = {
    "reikland": (500, 15, 60, 195),
    "middenheim": (500, 15, 60, 195),
    "marienburg": (600, 15, 60, 195),
    "cult-of-the-possessed": (500, 15, 70, 290),
    "witch-hunters": (500, 12, 60, 200),
    "sisters-of-sigmar": (500, 15, 70, 170),
    "undead": (500, 15, 110, 270),
    "skaven-eshin": (500, 20, 60, 410),
    "averlanders": (500, 15, 60, 220),
    "beastmen-raiders": (500, 15, 65, 510),
    "carnival-of-chaos": (500, 15, 70, 365),
    "dwarf-treasure-hunters": (500, 12, 85, 290),
    "kislevites": (500, 15, 60, 350),
    "orc-mob": (500, 20, 80, 415),
    "ostlanders": (500, 15, 60, 375),
    "pit-fighters": (500, 15, 80, 390),
}


def test_the_sixteen_lists():
    assert {
        slug: (each.starting_gold, each.most, each.leader.cost, sum(unit.cost for unit in each.units.values()))
        for slug, each in RULES.warbands.items()
    } == LISTS


@pytest.mark.parametrize("warband", LISTS)
def test_each_list_is_founded_and_played_through_injuries_and_advances(table, blue, warband):
    owner = table.player("Anna")
    legal = drafting.ready_made(RULES, plan("Ours", warband=warband), [], random.Random(3).choice)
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
    assert sequence(ours).pending().task.title == f"Advance at 24 XP: {boss}"
    table.answer(ours, (3, 4), "WS")
    table.finish(ours, theirs)
    assert sheet(boss).profile == before | {"M": before["M"] - 1, "WS": before["WS"] + 1}
    assert [card.warrior.name for card in roster(team).departed] == [henchman]
    assert fresh(ours).new_rating == roster(team).rating == Team.objects.with_rating().get(pk=team.pk).rating
