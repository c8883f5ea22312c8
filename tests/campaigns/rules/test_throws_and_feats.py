from fractions import Fraction as F

import pytest

from campaigns.rules.combat.modifiers import NO_MODIFIERS
from campaigns.rules.combat.picking_up import pick_up_ruling
from campaigns.rules.fight_events import Stance
from campaigns.rules.refusal import Refusal
from tests.campaigns.rules.combatants import blow, feat, figures, foe, man, throw
from tests.campaigns.rules.scripts import outcome

UNHURT = (0, Stance.STANDING)


def lies(events):
    return [event.square for event in events if event.kind == "throws"]


@pytest.mark.parametrize(
    ("brief", "reach", "needed"),
    [
        (throw(man("spear"), foe(), 4), "8″", "4+"),
        (throw(man("spear"), foe(), 5), "8″", "5+"),
        (throw(man("hammer"), foe(), 6, moved=True), "6″", "6"),
        (throw(man("hammer"), foe(), 7), "6″", "No"),
        (throw(man("javelins"), foe(), 10, moved=True), "10″", "4+"),
        (throw(man("javelins"), foe(unit="ogre"), 3), "10″", "3+"),
        (throw(man("throwing-knives", skills=["eagle-eyes"]), foe("elven-cloak"), 12), "12″", "5+"),
    ],
)
def test_range_and_the_score_to_hit(brief, reach, needed):
    assert figures(brief)["Range"] == reach
    assert figures(brief)["To hit"] == needed


def test_a_throw_cannot_be_parried_but_any_shield_counts_and_the_fallen_get_their_injury_roll():
    brief = throw(man("javelins"), foe("flail", "shield", T=5, stance=Stance.KNOCKED_DOWN), 5)
    assert brief.chances() == {"A wound": F(1, 12) * F(5, 6), "Out of action": F(1, 36) * F(5, 6)}


def test_a_weapon_that_hits_lies_in_its_targets_square():
    events = outcome(throw(man("spear"), foe(), 3, square=(5, 5)).script(), 4, 4, 5)
    assert blow(events) == (1, Stance.OUT)
    assert lies(events) == ["F6"]


@pytest.mark.parametrize(("distance", "way", "square"), [(3, 3, "F3"), (2, 6, "A5"), (6, 1, "C1"), (6, 8, "A1")])
def test_a_miss_scatters_and_stops_at_the_outer_wall(distance, way, square):
    assert lies(outcome(throw(man("spear"), foe(), 3, square=(2, 2)).script(), 1, distance, way)) == [square]


def test_a_miss_strikes_whoever_stands_there():
    brief = throw(man("spear"), foe(), 3, bystanders=[man("light-armour", name="Bob")])
    events = outcome(brief.script(), 1, 2, 3, "Bob", 4, 5, 3)
    assert [(each.who, each.by, each.stance) for each in events if each.kind == "blow"] == [("Bob", "Udo", "stunned")]


@pytest.mark.parametrize(("die", "kinds"), [(3, {"spends"}), (4, {"spends", "hampered"})])
def test_a_net_holds_on_a_roll_over_strength_and_is_thrown_once(die, kinds):
    events = outcome(throw(man("net"), foe(), 8, moved=True).script(), 4, die)
    assert {each.kind for each in events} - {"remark"} == kinds


def test_blessed_water_wounds_only_the_unholy_and_cannot_be_saved():
    assert throw(man("blessed-water"), foe(), 6).chances()["A wound"] == 0
    assert throw(man("blessed-water"), foe("heavy-armour", unit="undead:vampire"), 6).chances()["A wound"] == F(1, 2)


@pytest.mark.parametrize(
    ("obstacle", "inches", "hits", "wound", "save"),
    [
        ("plain", 3, "1", "4+", "4+"),
        ("spiked", 2, "1", "3+", "5+"),
        ("fire", 1, "1", "3+", "No"),
        ("snakes", 5, "D6", "4+", "4+"),
        ("wall", 2, "D3", "5+", "No"),
    ],
)
def test_each_fall(obstacle, inches, hits, wound, save):
    found = figures(feat("fall", obstacle, inches))
    assert found["Hits"] == hits
    assert found["To wound"] == wound
    assert found["Armour save"] == save
    assert found.get("Critical") is None


def test_spikes_are_never_more_than_strength_ten():
    assert figures(feat("fall", "spiked", 8, man(T=10)))["To wound"] == "4+"


def test_a_snakes_six_wounds_outright_and_a_six_to_wound_is_no_critical():
    assert blow(outcome(feat("fall", "snakes", 2, man(W=3)).script(), 3, 6, 1, 1, 6, 3)) == (2, Stance.STANDING)


def test_a_troll_does_not_regenerate_from_fire():
    troll = man(unit="orc-mob:troll")
    assert blow(outcome(feat("fall", "fire", 2, troll).script(), 4)) == (1, Stance.STANDING)
    assert blow(outcome(feat("fall", "plain", 4, troll).script(), 4, 4)) == UNHURT


@pytest.mark.parametrize(
    ("kind", "obstacle", "inches", "dice", "result"),
    [
        ("up", "wall", 3, (6,), UNHURT),
        ("down", "wall", 3, (3,), UNHURT),
        ("down", "wall", 3, (4, 1, 4, 1), (1, Stance.KNOCKED_DOWN)),
        ("over", "plain", 3, (4, 4, 6), (1, Stance.OUT)),
        ("drop", "wall", 5, (3, 3), UNHURT),
        ("drop", "wall", 5, (3, 4, 1, 1), UNHURT),
        ("drop", "wall", 1, (), UNHURT),
    ],
)
def test_climbing_and_jumping(kind, obstacle, inches, dice, result):
    assert blow(outcome(feat(kind, obstacle, inches, man()).script(), *dice)) == result


def test_a_jump_says_how_wide_a_gap_can_be():
    (_, lines), _ = feat("over", "plain", 5).sections
    assert lines[-1].label == "Widest gap"
    assert lines[-1].value == "3″"


def test_a_six_fails_an_initiative_test_and_a_rope_gives_a_second_try():
    assert "cannot get a grip" in outcome(feat("up", "wall", 3, man(I=7)).script(), 6)[0].words
    assert "climbs up" in outcome(feat("up", "wall", 3, man("rope-hook")).script(), 6, 3)[0].words


@pytest.mark.parametrize(
    ("kind", "inches", "warrior", "cause"),
    [
        ("up", 5, man(), "4″ at most"),
        ("drop", 7, man(), "more than 6″"),
        ("up", 2, man(unit="witch-hunters:warhound"), "animal"),
        ("up", 2, man(stance=Stance.STUNNED), "is stunned"),
    ],
)
def test_an_impossible_feat_is_refused(kind, inches, warrior, cause):
    with pytest.raises(Refusal, match=cause):
        feat(kind, "wall", inches, warrior)


@pytest.mark.parametrize(("die", "kind"), [(3, "picks-up"), (4, "remark")])
def test_picking_a_weapon_up_is_an_initiative_test(die, kind):
    assert outcome(pick_up_ruling(man(), "spear0", "The spear", NO_MODIFIERS).script(), die)[0].kind == kind


def test_a_javelin_carries_poison():
    def wounds(poison, target):
        return throw(man("javelins", poison).with_ticks([poison]), target, 5).chances()["A wound"]

    assert wounds("dark-venom", foe()) == F(1, 2) * F(2, 3)
    assert wounds("black-lotus", foe()) == F(1, 6) + F(1, 3) * F(1, 2)
    assert wounds("black-lotus", foe(unit="undead:zombie")) == F(1, 4)


def test_one_arm_holds_no_shield_against_a_throw():
    assert figures(throw(man("javelins"), foe("shield", scars=["one-arm"]), 5))["Armour save"] == "No"


@pytest.mark.parametrize(("inches", "dice"), [(1, ()), (10, (3,))])
def test_an_acrobat_jumps_down_on_one_test_at_most(inches, dice):
    assert "lands well" in outcome(feat("drop", "wall", inches, man(skills=["acrobat"])).script(), *dice)[0].words
