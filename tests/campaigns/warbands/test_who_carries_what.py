"""What the errata and the FAQ settle about gear, whether it is bought today or was bought under 0.1.0."""

import pytest

from campaigns.models import Gear
from campaigns.rules import carrying, trading
from campaigns.rules.career import Effect, EffectKind
from campaigns.rules.refusal import Refusal
from campaigns.services import careers, gear
from tests.campaigns.rules import scripts
from tests.campaigns.warbands.lists import RULES, found, lose, skill
from tests.factories import hero
from tests.table import carried, warrior

PROMOTED = Effect(EffectKind.PROMOTED)
TRAINED = skill("weapons-training")
# The fields of each as 0.1.0 copied them. None for one that it left out.
AS_RELEASED = {
    "blessed-water": {"barred": ["undead"]},
    "caltrops": {"one_use": None},
    "toughened-leathers": {"any_hero": None},
}


def may_use(item, unit, *effects):
    return carrying.may_use(scripts.sheet(unit, *effects), RULES.items[item])


def old_gear(name, item, holder=None):
    careers.record(warrior(name).hired_in, holder or warrior(name), [Effect(EffectKind.GAINS, slug=item, amount=5)])
    piece = Gear.objects.get(item=item)
    piece.bought_as = {key: value for key, value in (piece.bought_as | AS_RELEASED[item]).items() if value is not None}
    piece.save()
    return piece


@pytest.mark.parametrize("item", ["dwarf-axe", "gromril-dwarf-axe", "weeping-blades", "sigmarite-warhammer"])
def test_weapons_training_opens_other_races_weapons(item):
    assert may_use(item, "pit-king") is False
    assert may_use(item, "pit-king", TRAINED) is True


@pytest.mark.parametrize(("effects", "terms"), [([], None), ([TRAINED], "15 gc, rare 8")])
def test_a_pit_king_with_weapons_training_can_look_for_a_dwarf_axe(effects, terms):
    offers = trading.offers_for_team(RULES, scripts.WARBAND, [scripts.sheet("pit-king", *effects)], has_fought=True)
    assert getattr(offers.get("dwarf-axe"), "price_text", None) == terms


def test_weapons_training_gives_no_weapon_to_one_who_never_carries_any():
    assert not may_use("dwarf-axe", "cult-of-the-possessed:possessed", TRAINED)


@pytest.mark.parametrize(
    ("unit", "effects", "allowed"),
    [
        ("pursuer", [PROMOTED], True),
        ("kislevites:youth", [], True),
        ("pursuer", [], False),
        ("troll-slayer", [], False),
        ("orc-mob:orc-shaman", [], False),
    ],
)
def test_any_hero_wears_toughened_leathers_unless_he_is_barred_from_armour(unit, effects, allowed):
    assert may_use("toughened-leathers", unit, *effects) == allowed


@pytest.mark.parametrize(("unit", "allowed"), [("possessed", False), ("magister", True)])
def test_a_possessed_cannot_carry_blessed_water(unit, allowed):
    assert may_use("blessed-water", f"cult-of-the-possessed:{unit}") == allowed


def test_caltrops_last_one_use(table, blue):
    team = found(table, "reikland")
    careers.record(warrior("Boss").hired_in, warrior("Boss"), [Effect(EffectKind.GAINS, slug="caltrops", amount=15)])
    table.answer(lose(table, team, blue), "used")
    assert carried("Boss") == ["dagger"]


def test_old_leathers_go_to_a_hero_whose_list_has_no_armour(table):
    team = found(table, "kislevites", hero("Pup", "youth"))
    leathers = old_gear("Pup", "toughened-leathers", team)
    gear.move_gear(table.by(team), team=team, gear=leathers, warrior=warrior("Pup"))
    assert carried("Pup") == ["dagger", "toughened-leathers"]


def test_old_blessed_water_cannot_be_handed_to_a_possessed(table):
    team = found(table, "cult-of-the-possessed", hero("Thing", "possessed"))
    water = old_gear("Thing", "blessed-water", team)
    with pytest.raises(Refusal, match="Thing cannot use the blessed water"):
        gear.move_gear(table.by(team), team=team, gear=water, warrior=warrior("Thing"))


def test_old_caltrops_last_one_use(table, blue):
    team = found(table, "reikland")
    old_gear("Boss", "caltrops")
    table.answer(lose(table, team, blue), "used")
    assert carried("Boss") == ["dagger"]
