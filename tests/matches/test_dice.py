"""Typed dice and app dice, stale tabs, and taking back."""

import pytest

from campaigns.models import Phase
from campaigns.rules.career import Effect, EffectKind
from campaigns.rules.refusal import Refusal
from campaigns.services import gear
from pitfighter.matches.services import captives, dice, starting
from tests.snapshots import snapshotted
from tests.table import carried, fresh, gold, roster, sequence, sheet, warrior


@pytest.fixture
@snapshotted
def ours(table, red, blue):
    """Red have won, on 350 gc, with two casualties."""
    gear.buy_style(table.by(red), team=red, warrior=warrior("Red King"), style="orc")
    return table.settle(table.start_fight(red, blue), red, out={"Red King": "Blue King", "Red Lad": None})[0]


def loaded(*faces):
    rest = iter(faces)
    return lambda sides: next(rest)


def state(team):
    cards = [
        (c.warrior.fate, c.warrior.captor, c.warrior.group, c.sheet.effects, c.gear) for c in roster(team).all_cards
    ]
    return gold(team), cards


def test_the_apps_die_shows_every_face_and_no_other():
    assert {dice.fair_die(6) for _ in range(500)} == {1, 2, 3, 4, 5, 6}


def test_an_app_roll_goes_on_through_its_sub_rolls_and_stops_at_the_next_warrior(table, ours):
    table.answer(ours, 1)
    table.roll(ours, throw=loaded(3, 5, 6))
    assert sheet("Red King").matches_to_miss == 3
    assert sequence(ours).next_question().task.title == "Injury: Red Lad"
    assert [(answer.faces, answer.typed) for answer in ours.team.answers.all()] == [
        ([1], True),
        ([3, 5], False),
        ([6], False),
    ]


def test_rolling_for_everyone_stops_at_the_end_of_the_step(table, ours):
    table.answer(ours, 1)
    table.roll(ours, everyone=True, throw=loaded(4, 4, 5))
    assert fresh(ours).step == "advances"
    assert ours.team.answers.count() == 3


def test_a_stale_tab_cannot_answer_a_later_question_even_after_a_take_back(table, ours, red):
    stale, tab = table.pending_task(ours), table.by(red, dice=sequence(ours).answers_version)
    table.answer(ours, 6)
    table.take_back(ours)
    with pytest.raises(Refusal, match="out of date"):
        dice.answer(tab, reply=[1], **stale)


@pytest.mark.parametrize(
    ("reply", "why"),
    [(3, "enter 2 dice, not 1"), ((0, 3), "cannot have rolled 0"), ((1, 2, 3), "not 3"), ("dead", "not a choice")],
)
def test_an_impossible_answer_changes_nothing(table, ours, reply, why):
    table.answer(ours, 1)
    with pytest.raises(Refusal, match=why):
        table.answer(ours, reply)
    assert ours.team.answers.count() == 1


def test_a_mistyped_die_is_taken_back_and_logged(table, ours, red):
    table.answer(ours, 6)
    action = table.take_back(ours)
    assert gold(red) == 350
    assert fresh(ours).step == "winnings"
    assert action.sentence == "Red took back: Match winnings, 6."
    table.answer(ours, 2)
    assert gold(red) == 380


@pytest.mark.parametrize("roll", [(1, 1), (2, 2), (3, 2), (3, 6), (6, 1), (6, 6)])
def test_taking_back_an_injury_undoes_all_of_it(table, ours, red, roll):
    table.answer(ours, 1)
    before = state(red)
    table.answer(ours, roll)
    assert state(red) != before
    table.take_back(ours)
    assert state(red) == before


def test_taking_back_through_a_step_undoes_the_xp_and_the_succession_that_followed(table, ours, red):
    table.answer(ours, 1)
    before = state(red)
    table.answer(ours, (1, 1), 1)
    assert roster(red).leader.warrior.name == "Red Vet"
    assert sheet("Red Vet").xp == 10
    table.take_back(ours)
    table.take_back(ours)
    assert state(red) == before
    assert carried("Red King") == ["axe", "dagger", "helmet", "shield"]


def test_taking_back_a_promotion_returns_him_to_his_group(table, ours, red):
    table.answer(ours, 1, (4, 4), 6)
    before = state(red)
    table.answer(ours, (6, 6), "combat speed", (3, 4), "WS")
    for _ in range(4):
        table.take_back(ours)
    assert state(red) == before


def test_taking_back_a_duel_returns_the_prize(table, ours, red, blue):
    table.answer(ours, 1, (6, 5), "won")
    table.answer(ours, "yes", by=blue)
    with pytest.raises(Refusal, match="Only Blue or an organiser"):
        table.take_back(ours)
    table.take_back(ours, by=blue)
    assert gold(red) == 370


def test_only_an_organiser_takes_back_an_app_roll(table, ours, red):
    table.roll(ours)
    with pytest.raises(Refusal, match="Only an organiser"):
        table.take_back(ours)
    assert table.take_back(ours, by=table.organiser).as_organiser
    assert gold(red) == 350


def test_a_step_is_finished_once_the_next_has_begun(table, ours):
    table.answer(ours, 1, (4, 4))
    table.take_back(ours)
    with pytest.raises(Refusal, match="that step is finished"):
        table.take_back(ours, by=table.organiser)


def test_a_purchase_finishes_the_dice_before_it(table, ours, red):
    table.roll_to_purchases(ours)
    gear.buy(table.by(red), team=red, item="axe")
    with pytest.raises(Refusal, match="that step is finished"):
        table.take_back(ours)


def test_winnings_already_staked_elsewhere_cannot_be_taken_back(table, ours, red, green):
    other = table.open_book(green, table.team("Grey"))
    table.set_gold(red, 0)
    table.answer(ours, 6)
    table.place_wager(other, red, 50, on=green)
    with pytest.raises(Refusal, match="already staked"):
        table.take_back(ours)


def test_the_shared_dice_can_be_taken_back_but_the_book_never_reopens(table, red, blue):
    table.add_to_career("Red Vet", Effect(EffectKind.CONDITION, slug="old-battle-wound"))
    match = table.propose(red, blue)
    table.answer(match, 1, 1)
    table.take_back(match)
    table.answer(match, 3)
    assert [entrant.gate for entrant in match.entrants.all()] == ["north", "west"]
    starting.post_odds(table.by(red), match=match)
    table.answer(table.close_book(match), 1)
    table.take_back(match)
    with pytest.raises(Refusal, match="that step is finished"):
        table.take_back(match)
    assert fresh(match).phase == Phase.WOUNDS
    assert match.fighters.filter(role="benched").count() == 0

    table.answer(match, 2, (1, 2), "bear")
    table.take_back(match)
    table.take_back(match)
    table.answer(match, (1, 1))
    table.take_back(match)
    assert fresh(match).scenario is None
    assert match.fighters.filter(role="picked").count() == 0


def test_a_typed_scenario_is_final_before_the_fight_begins(table, red, blue):
    match = table.start_fight(red, blue, scenario=[(1, 1)])
    with pytest.raises(Refusal, match="that step is finished"):
        table.take_back(match)


def test_a_capture_is_final_once_he_has_been_released(table, ours, blue):
    table.answer(ours, 1, (6, 1))
    captives.release_captive(table.by(blue), team=blue, warrior=warrior("Red King"))
    with pytest.raises(Refusal, match="that step is finished"):
        table.take_back(ours)
