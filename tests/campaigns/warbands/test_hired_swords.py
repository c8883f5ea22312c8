import pytest

from campaigns.rules.refusal import Refusal
from campaigns.services import gear, hiring
from pitfighter.matches.services import line_ups
from tests.campaigns.warbands.lists import FIRST_LISTS, RULES, found, lose
from tests.factories import group, hero, king
from tests.snapshots import snapshotted
from tests.table import card, carried, fresh, gold, roster, sequence, sheet, warrior

PIT, OGRE, HALFLING, WARLOCK, KNIGHT, ELF, SLAYER = SWORDS = [
    "hired-pit-fighter",
    "ogre-bodyguard",
    "hired-halfling",
    "warlock",
    "freelancer",
    "elf-ranger",
    "hired-slayer",
]


@snapshotted
def hire(table, team, unit, **order):
    hiring.hire(table.by(team), team=team, unit=unit, name="Sword", **order)


def test_who_may_hire_whom():
    usual = (PIT, OGRE, HALFLING, WARLOCK)
    hires = {slug: RULES.hired_swords_for(RULES.warbands[slug]) for slug in FIRST_LISTS}
    assert {slug: tuple(each for each in swords if each in SWORDS) for slug, swords in hires.items()} == {
        **dict.fromkeys(["reikland", "middenheim", "marienburg", "kislevites"], tuple(SWORDS)),
        **dict.fromkeys(["averlanders", "dwarf-treasure-hunters"], usual),
        **dict.fromkeys(["cult-of-the-possessed", "orc-mob"], (PIT, OGRE, WARLOCK)),
        **dict.fromkeys(["beastmen-raiders", "carnival-of-chaos"], ()),
        "witch-hunters": (PIT, OGRE, HALFLING, KNIGHT, ELF, SLAYER),
        "sisters-of-sigmar": (PIT, OGRE, HALFLING),
        "undead": (OGRE, WARLOCK),
        "skaven-eshin": (WARLOCK,),
        "ostlanders": (OGRE,),
        "pit-fighters": (*usual, KNIGHT, SLAYER),
    }


@pytest.mark.parametrize(
    ("unit", "fee", "upkeep", "rating"),
    [
        (PIT, 30, 15, 22),
        (OGRE, 80, 30, 25),
        (HALFLING, 15, 5, 5),
        (WARLOCK, 30, 15, 16),
        (KNIGHT, 50, 20, 21),
        (ELF, 40, 20, 12),
        (SLAYER, 25, 10, 12),
    ],
)
def test_each_ones_fee_rating_and_upkeep(table, blue, unit, fee, upkeep, rating):
    team = found(table, "reikland", gold=200)
    before = roster(team).rating
    hire(table, team, unit)
    assert gold(team) == 200 - fee
    assert roster(team).rating == before + rating
    assert roster(team).size == 3
    table.roll_harmlessly(team)
    table.answer(lose(table, team, blue), "pay")
    assert gold(team) == 200 - fee - 5 + 10 - upkeep
    assert card("Sword").rating == rating + 1


def test_the_pit_fighter_hired_sword_is_rated_twenty_two(table, red):
    table.add_to_career("Red King", xp=94 - 43)
    hire(table, red, PIT)
    assert roster(red).rating == 116


def test_one_of_each_only_where_allowed_and_his_gear_is_fixed(table, red):
    hire(table, red, OGRE, style="great")
    assert carried("Sword") == ["double-handed-weapon", "light-armour"]
    for refused, why in (
        (lambda: hire(table, red, OGRE), "at most 1 Ogre Bodyguard"),
        (lambda: hire(table, red, ELF), "cannot hire that"),
        (lambda: gear.buy(table.by(red), team=red, item="helmet", warrior=warrior("Sword")), "never changes"),
        (lambda: gear.sell(table.by(red), team=red, gear=card("Sword").gear[0]), "never sold"),
    ):
        with pytest.raises(Refusal, match=why):
            refused()


def test_he_can_join_at_founding_but_does_not_make_up_the_numbers(table):
    with pytest.raises(Refusal, match="at least 3 warriors, and has 2"):
        table.team("Thin", king("K"), hero("V"), hero("Sword", PIT))
    team = table.team("Ours", king("K"), group("L", "A", "B"), hero("Sword", HALFLING))
    assert gold(team) == 500 - 150 - 15
    assert roster(team).size_limit == 16


def test_a_warlock_starts_with_two_spells(table, red):
    hire(table, red, WARLOCK)
    table.answer(red, 1, 1, "again", 6)
    assert [spell.name for spell in sheet("Sword").spells.values()] == ["Fires of U'Zhul", "Sword of Rezhebel"]


def test_he_earns_as_a_henchman_advances_as_a_hero_and_leaves_unpaid(table, red, blue):
    hire(table, red, PIT)
    table.add_to_career("Red Lad", xp=14)
    ours, _ = table.settle(table.start_fight(red, blue), red)
    table.answer(ours, 1, (1, 1), "step-aside")
    assert sheet("Sword").advance_thresholds == [2, 5, 9, 14]
    assert sheet("Sword").skills[0].name == "Step Aside"
    table.answer(ours, "leave")
    assert warrior("Sword").fate == "left"
    assert roster(red).rating == 43 + 14 + 6


def test_he_dies_on_a_two_and_is_owed_nothing_then_or_for_sitting_out(table, red, blue):
    hire(table, red, PIT)
    match = table.start_fight(red, blue)
    line_ups.pick_line_up(
        table.by(red), entrant=table.entrant(match, red), fighters=[match.fighters.get(name="Red King")]
    )
    ours, theirs = table.settle(match, blue)
    table.answer(ours, 1)
    assert sequence(ours).next_question() is None
    table.finish(ours, theirs)
    table.answer(ours := lose(table, red, blue, "Sword"), 2)
    assert warrior("Sword").fate == "dead"
    assert fresh(ours).step == "purchases"
    assert sequence(ours).next_question() is None


def test_an_elf_and_a_dwarf_each_charge_more_to_put_up_with_the_other(table, blue):
    team = found(table, "reikland", hero("Elf", ELF), hero("Dwarf", SLAYER), gold=100)
    table.answer(lose(table, team, blue), "pay", "pay")
    assert gold(team) == 100 - 5 + 10 - 40 - 20


def test_a_pit_slayer_walks_out_on_an_elf(table):
    team = table.team("Ours", king("K"), hero("Grim", "troll-slayer"), group("L", "A"))
    table.edit_rules({"warbands": {"pit-fighters": {"hires": [ELF]}}})
    hire(table, team, ELF)
    assert warrior("Grim").fate == "left"
