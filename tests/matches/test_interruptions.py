"""Procedures that somebody else's move, or a change to the rules, cuts across."""

import pytest

from campaigns.models import Team
from campaigns.rules.career import Effect, EffectKind
from campaigns.rules.refusal import Refusal
from campaigns.services import gear, hiring
from pitfighter.matches.services import captives, dice, endings, starting
from tests.campaigns.warbands.lists import RULES, found, lose, task
from tests.factories import group, hero
from tests.table import fresh, gold, roster, sheet, warrior


def capture(table, victim, captor, name):
    table.answer(ours := lose(table, victim, captor, name), (6, 1))
    table.finish(ours)


def carry_on(table, of):
    dice.resume_stalled_sequence(table.as_organiser(), subject=of)


@pytest.fixture
def slavers(table):
    champions = hero("A", "champion"), hero("B", "champion")
    return table.team("Slavers", hero("Cap", "mercenary-captain"), *champions, warband="reikland")


def test_a_leader_sold_during_an_exhibition_is_succeeded_after_it(table, red, blue, slavers):
    capture(table, red, slavers, "Red King")
    match = table.start_fight(red, blue, kind="exhibition")
    table.answer(slavers, 1, task=task(slavers, "Sell"))
    table.finish(*table.settle(match, blue))
    with pytest.raises(Refusal, match="Only Red or an organiser"):
        dice.resume_stalled_sequence(table.by(blue), subject=red)
    carry_on(table, red)
    assert roster(red).leader.warrior.name == "Red Vet"
    with pytest.raises(Refusal, match="nothing is waiting"):
        carry_on(table, red)


def test_a_captor_cannot_walk_away_from_a_fight_in_the_pit_that_has_been_vouched_for(table, red, blue, green):
    capture(table, red, blue, "Red Vet")
    match = table.propose(blue, green)
    table.roll(match)
    table.answer(blue, warrior("Blue King").slug, "enough", "captive", task=task(blue, "Red Vet"))
    table.answer(blue, "yes", by=red)
    table.answer(blue, (1, 1))
    for dodge in (
        lambda: captives.release_captive(table.by(blue), team=blue, warrior=warrior("Red Vet")),
        lambda: hiring.dismiss(table.by(blue), warrior=warrior("Blue Vet")),
        lambda: starting.post_odds(table.by(blue), match=match),
    ):
        with pytest.raises(Refusal, match="first"):
            dodge()
    table.answer(blue, 1)
    assert warrior("Blue King").fate == "dead"
    assert gold(red) == 355 + 50
    assert fresh(blue).is_mid_roll is False


def test_a_task_whose_last_question_lapses_takes_effect_once(table, red, blue):
    table.add_to_career("Red King", Effect(EffectKind.CONDITION, slug="rot"))
    match = table.close_book(table.open_book(red, blue))
    table.answer(match, 6)
    table.add_to_career("Red Vet", Effect(EffectKind.CONDITION, slug="rot"))
    carry_on(table, match)
    assert sheet("Red King").profile["T"] == 3
    assert sheet("Red Lad").injury_count("rot") == 1
    assert fresh(match).phase == "scenario"
    with pytest.raises(Refusal, match="finished"):
        table.take_back(match)


def test_undead_who_lose_their_last_leader_dissolve_when_their_match_is_called_off(table, blue, slavers):
    undead = found(table, "undead")
    capture(table, undead, slavers, "Boss")
    match = table.propose(undead, blue)
    table.answer(slavers, 1, task=task(slavers, "Sell"))
    endings.call_off(table.by(blue), match=match)
    assert fresh(undead).status == Team.Status.RETIRED


def test_an_edit_does_not_change_the_gear_in_a_running_match(table, red, blue):
    gear.buy(table.by(red), team=red, item="sword", warrior=warrior("Red Vet"))
    match = table.start_fight(red, blue)
    table.edit_rules({"goods": {"sword": RULES.goods["sword"].as_data() | {"one_use": True}}})
    ours, _ = table.settle(match, blue)
    table.answer(ours, 1)
    assert fresh(ours).step == "purchases"


@pytest.mark.parametrize(
    ("table_name", "slug", "change", "named"),
    [
        ("goods", "pistol", {"brace": False}, "goods.pistol.brace"),
        ("skills", "extra-tough", {"rerolls_injury": False}, "skills.extra-tough.rerolls_injury"),
        ("hired_swords", "hired-pit-fighter", {"kits": {}}, "hired_swords.hired-pit-fighter"),
    ],
)
def test_an_edit_that_would_pull_the_rules_from_under_a_roster_is_refused(table, table_name, slug, change, named):
    with pytest.raises(Refusal, match=named):
        table.edit_rules({table_name: {slug: getattr(RULES, table_name)[slug].as_data() | change}})


def test_dismissal_cannot_break_a_ratio(table):
    team = found(table, "orc-mob", group("G", *"ABCDE", unit="goblin-warrior"))
    with pytest.raises(Refusal, match="Dismiss one of those first"):
        hiring.dismiss(table.by(team), warrior=warrior("Extra 1"))
