import pytest

from campaigns.rules.fight import FightState
from campaigns.rules.fight_events import FightEvent, Stance
from campaigns.rules.fight_sides import MONSTERS, FighterState, FightSide

DOWN, STUNNED, OUT, UP = Stance.KNOCKED_DOWN, Stance.STUNNED, Stance.OUT, Stance.STANDING


def side(name, size, *, tags=(), stance=UP):
    """The first is the leader, with Ld 8. The second has Ld 9, and the rest 6."""
    figures = [FighterState(f"{name}{n}", f"{name}{n}", name, 1, 6, frozenset(tags), stance) for n in range(size)]
    figures[0].leadership, figures[0].tags, figures[1].leadership = 8, frozenset({"leader"}), 9
    return FightSide(name, name, figures)


def fight(*events, sides=None, **rules):
    troll = FightSide(MONSTERS, "the monsters", [FighterState("troll", "Troll", MONSTERS, 3, 4)])
    played = FightState(sides or [side("a", 8), side("b", 4), troll], **rules)
    for event in events:
        played.play(event)
    return played


def hit(victim, stance=UP, by="b0"):
    return FightEvent("blow", victim, by=by, stance=stance)


def turn(name):
    return FightEvent("turn", name)


def test_recovery_is_one_step_at_the_start_of_his_own_turn():
    events = [hit("a1", STUNNED), hit("a2", DOWN), turn("b"), turn("a"), turn("b"), turn("a")]
    stances = [[fight(*events[:n]).fighters[each].stance for each in ("a1", "a2")] for n in (3, 4, 6)]
    assert stances == [[STUNNED, DOWN], [DOWN, UP], [UP, UP]]


def test_a_rout_test_is_owed_from_a_quarter_out():
    assert fight(hit("a7", OUT), turn("a")).current_side.rout_test_on is None
    assert fight(hit("a7", OUT), hit("a6", OUT), turn("a")).current_side.rout_test_on.name == "a0"
    assert fight(hit("a7", OUT), hit("a6", OUT), turn("a"), rout_tests=False).current_side.rout_test_on is None


@pytest.mark.parametrize(("stance", "tester"), [(DOWN, "a0"), (STUNNED, "a1"), (OUT, "a1")])
def test_the_best_leadership_stands_in_for_a_leader_who_is_stunned_or_out(stance, tester):
    assert fight(hit("a7", OUT), hit("a6", OUT), hit("a0", stance), turn("a")).current_side.rout_test_on.name == tester


@pytest.mark.parametrize(("fallen", "owed"), [(3, False), (4, True)])
def test_a_goblin_is_half_a_casualty(fallen, owed):
    events = [*(hit(f"a{7 - n}", OUT) for n in range(fallen)), turn("a")]
    assert bool(fight(*events, sides=[side("a", 8, tags=["runt"]), side("b", 2)]).current_side.rout_test_on) == owed


def test_those_waiting_at_the_doors_count_as_standing():
    played = fight(hit("a4", OUT), turn("a"), sides=[side("a", 5, stance=Stance.WAITING), side("b", 2)])
    assert played.current_side.rout_test_on is None
    assert played.current_side.doors_due is True
    assert not played.is_over


def test_the_last_team_wins_whatever_the_monsters_are_doing():
    played = fight(FightEvent("yields", "a"))
    assert played.is_over
    assert [each.name for each in played.teams_left] == ["b"]


def test_turns_come_round_in_the_order_of_the_first_round():
    assert [each.slug for each in fight(turn("b")).sides_up_next] == ["a", MONSTERS]
    assert [each.slug for each in fight(turn("b"), turn(MONSTERS), turn("a")).sides_up_next] == ["b"]


def test_finishing_off_the_stunned_is_no_wound_but_felling_the_knocked_down_is():
    played = fight(hit("a1", STUNNED), hit("a1", OUT, "b1"), hit("a2", DOWN), hit("a2", OUT, "b1"))
    assert played.wounds == {("b0", "a1"): 1, ("b0", "a2"): 1, ("b1", "a2"): 1}
    assert played.fighters["a1"].out_by == "b1"


@pytest.mark.parametrize("order", [1, -1])
def test_a_trolls_three_wounds_are_shared_alike_whichever_phone_reports_first(order):
    assert fight(*[hit("troll", UP, "a0"), hit("troll", OUT)][::order]).wounds == {
        ("a0", "troll"): 1,
        ("b0", "troll"): 2,
    }


def test_an_injury_roll_entered_after_its_wound_is_not_a_second_wound():
    assert fight(hit("a1"), hit("a1", DOWN)).wounds == {("b0", "a1"): 1}


def test_a_stray_throw_at_a_team_mate_earns_nothing():
    played = fight(hit("b1", OUT))
    assert played.wounds == {}
    assert played.fighters["b1"].out_by == ""


def test_a_weapon_is_out_of_position_for_its_bearers_next_turn_alone():
    events = [turn("b"), FightEvent("hampered", "a0", "axe", "Axe"), turn(MONSTERS), turn("a"), turn("b")]
    assert [bool(fight(*events[:n]).fighters["a0"].hampered) for n in (2, 3, 4, 5)] == [False, False, True, False]


def test_only_the_same_strikers_injury_roll_in_the_same_turn_comes_free():
    assert fight(hit("a1"), hit("a1", OUT, "b1")).wounds == {("b0", "a1"): 1, ("b1", "a1"): 1}
    assert fight(hit("a1"), turn("b"), hit("a1", OUT)).wounds == {("b0", "a1"): 2}


def test_a_wound_in_a_later_turn_takes_nothing_from_whoever_felled_the_troll():
    played = fight(hit("troll", DOWN), turn(MONSTERS), hit("troll", UP, "a0"))
    assert played.wounds == {("b0", "troll"): 3, ("a0", "troll"): 1}


def test_one_wound_finishes_a_troll_that_was_bowled_over():
    assert fight(FightEvent("blow", "troll", by="a0", stance=DOWN, wounds=0), hit("troll", OUT)).wounds == {
        ("b0", "troll"): 1
    }


@pytest.mark.parametrize("recovery", [FightEvent("stands", "troll"), turn(MONSTERS)])
def test_a_wound_after_the_troll_gets_up_takes_nothing_from_whoever_felled_it(recovery):
    played = fight(hit("troll", DOWN, "a0"), recovery, hit("troll", UP))
    assert played.wounds == {("a0", "troll"): 3, ("b0", "troll"): 1}


@pytest.mark.parametrize(("victim", "wounds"), [("troll", 3), ("a1", 1)])
def test_finishing_the_knocked_down_is_one_wound_in_two_taps_as_in_one(victim, wounds):
    played = fight(hit(victim, DOWN), hit(victim, UP, "b1"), hit(victim, OUT, "b1"))
    assert played.wounds == {("b0", victim): wounds, ("b1", victim): 1}


def test_another_phones_entry_between_a_wound_and_its_injury_roll_adds_no_wound():
    played = fight(hit("a1"), hit("a1", UP, "b1"), hit("a1", DOWN), hit("a1", STUNNED, "b1"))
    assert played.wounds == {("b0", "a1"): 1, ("b1", "a1"): 1}


@pytest.mark.parametrize("order", [1, -1])
def test_the_referees_wounds_on_a_troll_are_counted_once_whenever_its_dice_finish(order):
    events = [FightEvent("blow", "troll", by="a0", wounds=2), hit("troll", DOWN)]
    assert fight(*events[::order]).wounds == {("a0", "troll"): 2, ("b0", "troll"): 1}


def test_late_reports_never_take_the_last_wound_from_whoever_felled_the_troll():
    played = fight(hit("troll", OUT), *(hit("troll", UP, f"a{n}") for n in range(3)))
    assert played.wounds["b0", "troll"] == 1


def test_an_injury_roll_is_owed_from_the_last_wound_until_it_is_entered():
    events = [hit("troll"), hit("troll"), hit("troll"), hit("troll", DOWN)]
    assert [fight(*events[:n]).fighters["troll"].owes_injury for n in (2, 3, 4)] == [False, True, False]
