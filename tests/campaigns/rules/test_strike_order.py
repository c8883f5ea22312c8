import pytest

from campaigns.rules.combat.melee.strike_order import EngagedFighter, order_of_blows
from campaigns.rules.fight import FightState
from campaigns.rules.fight_events import FightEvent, Stance
from campaigns.rules.fight_sides import FightSide
from tests.campaigns.rules.combatants import foe, man


def engaged(combatant, **situation):
    return EngagedFighter(combatant, combatant.items_in_hand(), **situation)


def order(*combat):
    """Names in order, with "=" between those who roll off."""
    return " ".join("=".join(turn.name for turn in place) for place in order_of_blows(combat))


def after(combatant, *events):
    state, other = combatant.state, FightSide("other", "other", [])
    fight = FightState([FightSide("his", "his", [state]), other])
    for event in events:
        fight.play(event)
    return combatant


def knocked_down(name="Udo"):
    return FightEvent("blow", name, stance=Stance.KNOCKED_DOWN)


@pytest.mark.parametrize(("initiative", "expected"), [(4, "Udo Foe"), (3, "Udo=Foe"), (2, "Foe Udo")])
def test_the_higher_initiative_strikes_first_and_equals_roll_off(initiative, expected):
    assert order(engaged(man(I=initiative)), engaged(foe())) == expected


def test_a_charger_strikes_before_a_quicker_foe():
    assert order(engaged(man(I=1), charging=True), engaged(foe(I=6))) == "Udo Foe"


@pytest.mark.parametrize(("initiative", "expected"), [(4, "Foe Udo"), (3, "Udo=Foe"), (2, "Udo Foe")])
@pytest.mark.parametrize(
    ("gear", "skills"),
    [(["spear"], []), (["squig-prodder"], []), (["trident"], []), ([], ["lightning-reflexes"])],
)
def test_all_who_strike_first_rank_equally_with_the_charger(gear, skills, initiative, expected):
    assert order(engaged(man(), charging=True), engaged(foe(*gear, skills=skills, I=initiative))) == expected


@pytest.mark.parametrize("gear", ["spear", "trident"])
def test_neither_strikes_first_in_a_round_with_no_charge(gear):
    assert order(engaged(man(I=4)), engaged(foe(gear))) == "Udo Foe"


@pytest.mark.parametrize(("gear", "expected"), [("spear", "Udo Foe"), ("trident", "Foe Udo")])
def test_a_second_charger_does_not_renew_the_first_round(gear, expected):
    assert order(engaged(man(), charging=True), engaged(foe(gear, I=5), already_fighting=True)) == expected


@pytest.mark.parametrize(
    ("gear", "skills"), [(["spear"], []), (["trident"], []), (["steel-whip"], []), ([], ["lightning-reflexes"])]
)
def test_a_charge_at_somebody_else_gives_no_early_blow(gear, skills):
    bystander = engaged(foe(*gear, skills=skills, I=5), not_charged=True)
    assert bystander.strikes_sooner_if_charged
    assert order(engaged(man(), charging=True), bystander) == "Udo Foe"


def test_a_team_mates_charge_does_nothing_for_a_spear():
    spearman = man("spear", name="Mate", I=2)
    spearman.state.side = "Udo"
    assert order(engaged(man(), charging=True), engaged(spearman), engaged(foe())) == "Udo Foe Mate"


@pytest.mark.parametrize(("skills", "expected"), [([], "Foe Udo"), (["strongman"], "Udo Foe")])
def test_a_double_handed_weapon_strikes_last_even_charging_but_for_a_strongman(skills, expected):
    assert order(engaged(man("double-handed-weapon", skills=skills, I=6), charging=True), engaged(foe())) == expected


@pytest.mark.parametrize("gear", ["flail", "halberd"])
def test_other_weapons_in_both_hands_do_not_strike_last(gear):
    assert order(engaged(man(gear, I=4)), engaged(foe())) == "Udo Foe"


def test_ithilmar_adds_one_to_initiative():
    assert order(engaged(man("ithilmar-sword")), engaged(foe(I=4))) == "Udo=Foe"


def test_a_whips_extra_attack_strikes_first_when_she_is_charged_and_the_rest_do_not():
    assert order(engaged(man(), charging=True), engaged(foe("steel-whip", I=4))) == "Foe Udo Foe"


def test_one_who_has_just_stood_up_strikes_after_even_a_double_handed_weapon():
    risen = after(man("spear", I=6), knocked_down(), FightEvent("turn", "his"))
    assert order(engaged(risen), engaged(foe("double-handed-weapon", I=1), charging=True)) == "Foe Udo"


def test_he_strikes_as_usual_in_the_turn_after_he_stood_up():
    risen = after(man(I=6), knocked_down(), FightEvent("turn", "his"), FightEvent("turn", "other"))
    assert order(engaged(risen), engaged(foe())) == "Udo Foe"


@pytest.mark.parametrize(
    "event",
    [knocked_down(), FightEvent("blow", "Udo", stance=Stance.STUNNED), FightEvent("fails-test", "Udo", "stupid")],
)
def test_the_fallen_and_the_stupid_do_not_strike(event):
    assert order(engaged(after(man(), event)), engaged(foe())) == "Foe"
