"""The bout's rules, with fixed dice. Ada's and Bo's figures are in characters.py."""

import pytest

from campaigns.rules.refusal import Refusal
from pitfighter.tournaments.rules.bout import BoutReplay
from pitfighter.tournaments.rules.bout_state import GM, BoutEntry
from pitfighter.tournaments.rules.characters import parse_hit_dice, shipped_npcs
from pitfighter.tournaments.rules.constants import CONSTANTS
from pitfighter.tournaments.rules.npc_bouts import npc_bout_steps
from pitfighter.tournaments.rules.steps import Adjustment, BoutReply, Loss
from tests.tournaments.characters import ADA, BO

A, B = 0, 1


class Fight(BoutReplay):
    def __init__(self, number=1, ada=(), bo=()):
        entries = [{"name": "Ada", "build": ADA, "hp": 28} | dict(ada), {"name": "Bo", "build": BO, "hp": 8} | dict(bo)]
        super().__init__(number, [BoutEntry(**each) for each in entries], CONSTANTS)
        self.ada, self.bo = self.state.fighters

    def by(self, side, *replies):
        for reply in replies:
            self.apply_step(BoutReply(side=side, value=reply if isinstance(reply, str | list) else [reply]))
        return self

    def both(self, ada, bo):
        return self.by(A, ada).by(B, bo)

    def lull(self, ada, bo, first=A):
        return self.both(ada, bo).initiative(first)

    def initiative(self, first=A):
        return self.both(15, 5) if first == A else self.both(5, 15)

    def adjust(self, side, what, amount=1):
        self.apply_step(Adjustment(side=side, what=what, amount=amount, note="A class feature"))
        return self

    def asks(self, side):
        question = self.questions[side]
        return (
            f"{question.prompt}: {question.dice}" if hasattr(question, "dice") else [e.value for e in question.options]
        )


def test_figures_follow_from_class_level_and_scores_and_can_be_overridden():
    assert ADA.full_hp == 28
    assert ADA.armour_class == 11
    assert ADA.to_hit_bonus == 5
    assert ADA.damage_text == "d5+3"
    assert ADA.check_bonus("athletics") == 5
    assert BO.full_hp == 8
    assert BO.to_hit_bonus == 1
    assert BO.damage_text == "d3−1"
    assert BO.check_bonus("insight") == 3
    assert BO.check_bonus("charisma") == 2
    assert [ADA.model_copy(update={"hit_dice": (10,) * n}).proficiency_bonus for n in (4, 5, 9, 17)] == [2, 3, 4, 6]
    assert ADA.model_copy(update={"calling": "barbarian"}).armour_class == 13
    own = ADA.model_copy(update={"max_hp": 40, "ac": 15, "proficiency": 4, "bonuses": {"insight": 7}})
    assert own.full_hp == 40
    assert own.armour_class == 15
    assert own.to_hit_bonus == 7
    assert own.check_bonus("insight") == 7


@pytest.mark.parametrize(
    ("dice", "sides"), [("d4", 2), ("d6", 3), ("d8", 4), ("d10", 5), ("3d6 + 1d12", 6), ("d20", 10)]
)
def test_the_damage_die_is_half_the_largest_hit_die(dice, sides):
    assert BO.model_copy(update={"hit_dice": parse_hit_dice(dice)}).damage_die.sides == sides


def test_a_dozen_npcs_run_from_weak_to_fearsome():
    hp = [each.build.full_hp for each in shipped_npcs()]
    assert len(hp) == 12
    assert hp == sorted(hp)
    assert all(each.about for each in shipped_npcs())


def test_initiative_is_rolled_every_round_and_ties_again():
    fight = Fight().both("rush", "rush").both(11, 10)
    assert fight.questions.keys() == {A, B}
    fight.both(10, 10).by(B, "strike", 15, 3).by(A, "strike", 2)
    assert fight.state.round == 2
    assert fight.asks(A) == "initiative (+1): D20"
    assert fight.asks(B) == "initiative (+2): D20"


@pytest.mark.parametrize(("rolls", "hp"), [((6,), 8), ((7, 2), 3), ((20, [1, 2]), 2)])
def test_a_strike_hits_on_the_ac_and_a_natural_twenty_rolls_the_die_twice(rolls, hp):
    assert Fight().lull("rush", "pass").by(A, "strike", *rolls).bo.hp == hp


def test_a_natural_one_misses_and_a_natural_twenty_hits_whatever_the_ac():
    assert Fight(bo={"build": BO.model_copy(update={"ac": 2})}).lull("rush", "pass").by(A, "strike", 1).state.round == 2
    armoured = Fight(bo={"build": BO.model_copy(update={"ac": 40})})
    assert armoured.lull("rush", "pass").by(A, "strike", 20).asks(A) == "damage (+3): 2D5"


def test_a_hit_for_no_damage_is_followed_by_a_lull_and_any_damage_is_not():
    feeble = BO.model_copy(update={"scores": (3, 14, 8, 16, 12, 14)})
    fight = Fight(bo={"build": feeble}).lull("pass", "rush").by(B, "strike", 19, 1)
    assert fight.ada.hp == 28
    assert fight.is_choosing_in_secret
    fight = Fight().lull("pass", "rush").by(B, "strike", 19, 2)
    assert fight.ada.hp == 27
    assert not fight.is_choosing_in_secret
    with pytest.raises(Refusal, match="only as a lull begins, and somebody took damage"):
        fight.by(A, "circle")
    assert fight.initiative().by(A, "strike", 2).by(B, "pass").is_choosing_in_secret


def test_a_fighter_loses_at_nought_hp_by_submitting_or_by_leaving():
    fight = Fight().lull("rush", "rush").by(A, "strike", 10, 5)
    assert fight.state.winner == fight.ada
    assert fight.state.ending == "is knocked out"
    assert fight.questions == {}
    for how in ("submits", "leaves"):
        (fight := Fight()).apply_step(Loss(side=A, how=how))
        assert fight.state.winner == fight.bo


@pytest.mark.parametrize(("defence", "held"), [(12, True), (13, False), (14, False)])
def test_a_grapple_is_athletics_against_the_better_defence_and_a_tie_changes_nothing(defence, held):
    assert Fight().lull("rush", "pass").by(A, "grapple").both(10, defence).bo.grappled == held


@pytest.mark.parametrize(("hold", "free"), [(6, True), (7, False)])
def test_escaping_is_the_same_contest_in_reverse(hold, free):
    fight = Fight().lull("rush", "rush").by(A, "grapple").both(20, 1).by(B, "escape").both(hold, 10)
    assert fight.bo.grappled != free


def test_a_prone_fighter_is_struck_with_advantage_and_stands_for_free_on_their_turn():
    fight = Fight().lull("rush", "pass", first=B).by(A, "shove").both(20, 1).by(A, "prone")
    assert fight.lull("rush", "rush").by(A, "strike").asks(A) == "strike, with advantage (+5): 2D20"
    fight.by(A, [2, 7], 1)
    assert fight.bo.hp == 4
    assert fight.bo.prone is False
    assert fight.by(B, "strike").asks(B) == "strike (+1): D20"


def test_a_grappled_fighter_cannot_stand_or_circle_and_strikes_from_the_ground_with_disadvantage():
    fight = Fight().adjust(B, "prone").lull("rush", "rush").by(A, "grapple").both(20, 1).by(B, "strike", [19, 2])
    assert fight.ada.hp == 28
    assert fight.bo.prone is True
    with pytest.raises(Refusal, match="grappled, and cannot Circle"):
        fight.by(B, "circle")
    fight.lull("pass", "rush", first=B).by(B, "escape").both(1, 20)
    assert not fight.bo.prone


@pytest.mark.parametrize(("verdict", "ending"), [("in", ""), ("out", "is shoved out of the ring")])
def test_the_gm_says_whether_a_push_leaves_the_ring(verdict, ending):
    fight = Fight().lull("rush", "pass").by(A, "shove").both(20, 1).by(A, "push")
    assert fight.by(GM, verdict).state.ending == ending


def test_a_grappled_fighter_can_be_dragged_out():
    fight = Fight().lull("rush", "pass").by(A, "grapple").both(20, 1).lull("crowd", "pass").by(A, "drag")
    assert fight.by(GM, "out").state.ending == "is dragged out of the ring"


def test_advantage_and_disadvantage_cancel_and_do_not_stack():
    fight = Fight().adjust(A, "advantage").adjust(B, "prone")
    assert fight.lull("rush", "pass").by(A, "strike").asks(A) == "strike, with advantage (+5): 2D20"
    fight = Fight().adjust(A, "advantage").adjust(B, "prone").adjust(A, "disadvantage")
    assert fight.lull("rush", "pass").by(A, "strike").asks(A) == "strike (+5): D20"


@pytest.mark.parametrize(("number", "face", "gains"), [(1, 13, 0), (1, 14, 4), (3, 11, 0), (3, 12, 4)])
def test_calling_to_the_crowd_gets_easier_with_the_bout_number(number, face, gains):
    fight = Fight(number).lull("crowd", "pass").by(A, face, *[gains] * bool(gains))
    assert fight.ada.temporary_hp == gains
    assert fight.state.round == 2


def test_both_can_win_the_crowd_and_temporary_hp_go_first_and_count_as_damage():
    fight = Fight().lull("crowd", "crowd").by(A, 20, 3).by(B, 20, 6).lull("rush", "pass").by(A, "strike", 10, 1)
    assert fight.ada.temporary_hp == 3
    assert fight.bo.temporary_hp == 2
    assert fight.bo.hp == 8
    assert not fight.state.is_lull
    assert fight.initiative().by(A, "strike", 10, 1).bo.hp == 6


@pytest.mark.parametrize(("crowd", "kept"), [(2, 4), (5, 5)])
def test_a_drunk_has_disadvantage_on_every_initiative_and_keeps_the_higher_temporary_hp(crowd, kept):
    fight = Fight(ada={"drunk": True}).by(A, 4).both("crowd", "pass").both([20, 1], 5).by(A, 20, crowd)
    assert "Bo goes first." in [line.public for line in fight.state.lines]
    assert fight.ada.temporary_hp == kept
    assert fight.both("pass", "pass").asks(A) == "initiative, with disadvantage (+1): 2D20"


def test_circling_is_against_ten_plus_all_the_opponents_hit_dice_and_gives_a_choice_of_edges():
    assert Fight(bo={"spent": (6, 6)}).lull("circle", "pass").by(A, 10).state.round == 2
    fight = Fight().lull("circle", "rush").by(A, [11, 15], "theirs").by(B, "strike")
    assert fight.asks(B) == "strike, with disadvantage (+1): 2D20"
    fight = Fight().lull("circle", "pass").by(A, 11, "mine").lull("rush", "pass").by(A, "shove").both(1, 20)
    assert fight.lull("rush", "pass").by(A, "strike", [1, 2]).ada.advantage is False


def test_if_both_succeed_at_circling_neither_gains_and_if_one_does_that_one_gains():
    fight = Fight().lull("circle", "circle").by(A, 11).by(B, 11)
    assert fight.state.round == 2
    assert fight.ada.condition_labels == []
    assert fight.bo.condition_labels == []
    assert Fight().lull("circle", "circle").by(A, 11).by(B, 10).by(A, "mine").ada.advantage


@pytest.mark.parametrize("first", [A, B])
@pytest.mark.parametrize(
    ("action", "asked"),
    [
        ("crowd", "Call to the crowd, with disadvantage (+2): 2D20"),
        ("circle", "Circle, with disadvantage (+2): 2D20"),
        ("size-up", "Size up, with disadvantage (+3): 2D20"),
        ("rally", "Rally: D6"),
    ],
)
def test_a_rush_spoils_the_others_check_whoever_goes_first_but_rally_is_no_check(action, asked, first):
    fight = Fight().lull("rush", action, first)
    assert (fight.by(A, "strike", 2) if first == A else fight).asks(B) == asked


def test_two_rushes_are_plain_strikes_and_a_circle_is_lost_to_a_quicker_grapple():
    assert Fight().lull("rush", "rush").by(A, "strike").asks(A) == "strike (+5): D20"
    assert Fight().lull("rush", "circle").by(A, "grapple").both(20, 1).state.round == 2


def test_nothing_is_rolled_until_both_have_chosen():
    fight = Fight().by(A, "rush")
    assert list(fight.questions) == [B]
    assert fight.is_choosing_in_secret
    assert fight.state.lines == []


def test_rally_heals_the_roll_plus_con_within_nought_and_the_maximum_and_needs_a_die():
    fight = Fight(ada={"hp": 20}, bo={"hp": 3, "spent": (6,)}).lull("rally", "rally").by(A, 3).by(B, 1)
    assert fight.ada.hp == 25
    assert fight.bo.hp == 3
    with pytest.raises(Refusal, match="no hit die left"):
        fight.by(B, "rally")
    assert fight.lull("rally", "pass").by(A, 10).ada.hp == 28
    assert fight.ada.unspent_hit_dice == [10]


def sized_up():
    return Fight().lull("pass", "size-up").by(B, 10)


def test_sizing_up_is_against_ten_plus_hit_dice():
    assert sized_up().bo.d4s == 1
    assert Fight().lull("pass", "size-up").by(B, 9).bo.d4s == 0


def test_the_d4_is_offered_after_a_roll_is_seen_and_before_it_takes_effect():
    fight = sized_up().lull("rush", "pass")
    assert fight.asks(B) == ["keep", "add:0", "subtract:0", "add:1", "subtract:1"]
    fight.by(B, "keep").by(A, "strike", 8)
    assert fight.state.lines[-1].public == "Ada, strike: 8 + 5 = 13."
    assert fight.by(B, "subtract:0", 2).bo.hp == 8
    assert fight.bo.d4s == 0
    assert fight.state.round == 3


def test_the_d4_can_change_initiative_or_damage_but_not_a_natural_twenty():
    assert list(sized_up().both("rush", "rush").both(10, 8).by(B, "add:1", 2).questions) == [B]
    fight = sized_up().lull("rush", "pass").by(B, "keep").by(A, "strike", 8).by(B, "keep").by(A, 5)
    assert fight.by(B, "subtract:0", 4).bo.hp == 4
    fight = sized_up().lull("rush", "pass").by(B, "keep").by(A, "strike", 20).by(B, "subtract:0", 4)
    assert fight.asks(A) == "damage (+3): 2D5"


@pytest.mark.parametrize(("number", "left"), [(1, 3), (2, 2), (3, 1)])
def test_an_npcs_hit_die_is_spent_only_below_the_bout_number(number, left):
    assert len(Fight(number, ada={"is_npc": True, "fatigue": ((10, 1), (10, 2), (10, 3))}).ada.unspent_hit_dice) == left


def test_the_gm_grants_a_second_strike_at_once_and_its_damage_ends_the_lull():
    fight = Fight().lull("rush", "pass").by(A, "strike", 2).by(B, "rally").adjust(A, "strike_again")
    assert fight.adjust(A, "next_roll", 2).by(A, 5, 1).bo.hp == 4
    assert fight.state.round == 2
    assert not fight.state.is_lull
    assert fight.asks(B) == "initiative (+2): D20"
    assert fight.adjust(A, "always_twice").initiative().by(A, "strike", 2).asks(A) == "strike (+5): D20"


def test_the_gm_corrects_hp_or_deals_damage():
    fight = Fight().lull("pass", "crowd").by(B, 20, 3).adjust(B, "hp", -2)
    assert fight.bo.hp == 6
    assert fight.bo.temporary_hp == 3
    assert fight.state.is_lull
    assert fight.adjust(B, "damage", 4).bo.hp == 5
    assert not fight.state.is_lull
    assert fight.adjust(B, "hp", 99).bo.hp == 8
    assert fight.adjust(B, "hp", -8).state.winner == fight.ada


def test_an_adjustment_reaches_the_roll_that_is_being_asked_for():
    fight = Fight().both("rush", "pass").by(B, 1).adjust(A, "drunk")
    assert list(fight.questions) == [A]
    assert fight.asks(A) == "initiative, with disadvantage (+1): 2D20"
    assert fight.by(A, [9, 9], "strike").adjust(A, "advantage").asks(A) == "strike, with advantage (+5): 2D20"


def test_a_hold_can_be_let_go_and_a_d4_can_be_answered_with_one():
    fight = Fight().lull("rush", "pass").by(A, "grapple").both(20, 1).lull("pass", "pass").by(A, "release")
    assert not fight.bo.grappled
    fight = Fight().adjust(A, "d4s").adjust(B, "d4s").both("pass", "pass").both(10, 8).by(A, "keep")
    assert "add:0" in fight.by(B, "add:1", 2).asks(A)


@pytest.mark.parametrize(("reply", "message"), [([21], "cannot have rolled 21"), ([0], "rolled 0"), ([3, 4], "1 die")])
def test_an_impossible_die_is_refused(reply, message):
    with pytest.raises(Refusal, match=message):
        Fight().both("pass", "pass").by(A, reply)


@pytest.mark.parametrize(
    ("hp", "winner", "ending"), [(13, "Bo", "smaller share"), (15, "Ada", "smaller share"), (14, "Bo", "roll-off")]
)
def test_after_fifty_rounds_of_the_apps_fighting_the_higher_share_of_hp_wins_and_then_a_roll_off(hp, winner, ending):
    fight, roll_off = Fight(ada={"hp": hp}, bo={"hp": 4}), iter([7, 7, 3, 9])
    for step in npc_bout_steps(fight, lambda sides: next(roll_off) if fight.state.round > 50 else 1):
        fight.apply_step(step)
    assert fight.state.winner.name == winner
    assert ending in fight.state.ending
    assert sum(", strike: " in line.public for line in fight.state.lines) == 100
