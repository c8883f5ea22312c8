"""The special rules that bear on injuries, experience, promotion, magic and succession."""

import pytest

from campaigns.models import Phase, Team
from campaigns.rules import advances, carrying, magic, succession
from campaigns.rules.career import Effect, EffectKind
from campaigns.rules.injuries import CasualtyCause, roll_serious_injury
from campaigns.rules.refusal import Refusal
from campaigns.services import careers, hiring
from pitfighter.matches.services import finishing, starting
from tests.campaigns.rules import scripts
from tests.campaigns.rules.scripts import asks, offered, outcome
from tests.campaigns.warbands.lists import RULES, found, lose, skill, task
from tests.factories import group, hero
from tests.snapshots import snapshotted
from tests.table import carried, fresh, gold, roster, sequence, sheet, warrior

ROT = Effect(EffectKind.CONDITION, "Nurgle's Rot", "rot")


@snapshotted
def gift(name, item):
    careers.record(warrior(name).hired_in, warrior(name), [Effect(EffectKind.GAINS, slug=item)])


def promotion(unit, *replies, heroes=3):
    return asks(advances.group_advance(scripts.sheet(unit), {"a": "A"}, heroes), (6, 6), *replies)


def test_the_mindless_gain_no_xp_and_the_large_are_rated_twenty(table, blue):
    team = found(table, "skaven-eshin", group("Rats", "Rat", unit="giant-rat"), group("Big", "Brute", unit="rat-ogre"))
    table.play(team, blue, wounds=[("Rat", "Blue King"), ("Brute", "Blue King")])
    assert sheet("Rat").xp == 0
    assert sheet("Brute").xp == 0
    assert roster(team).rating == 27 + 2 * 21 + 5 + 20


def test_a_promoted_goblin_is_killed_but_his_group_keeps_the_xp_that_he_earned(table, blue):
    team = found(table, "orc-mob", group("Gits", "Snik", "Grot", unit="goblin-warrior"))
    ours, _ = table.settle(table.start_fight(team, blue), team, wounds=[("Snik", "Blue Lad")])
    table.answer(ours, 1, (6, 6), warrior("Snik").slug, (4, 4))
    assert warrior("Snik").fate == "killed"
    assert sheet("Grot").xp == 3
    assert sheet("Grot").profile["A"] == 2


@pytest.mark.parametrize("unit", ["beastmen-raiders:ungor", "beastmen-raiders:minotaur"])
def test_ungors_and_minotaurs_roll_again_instead_of_being_promoted(unit):
    assert "becomes a hero. Roll again" in promotion(unit).prompt


def test_promotion_lists():
    assert not any("strength" in pair for pair in offered(promotion("averlanders:halfling-scout")))
    assert not any("slayer" in pair for pair in offered(promotion("dwarf-treasure-hunters:clansman")))
    assert promotion("ostlanders:ogre", (3, 4), "WS").outcome.promoted_effects[0].slug == "combat strength"
    assert scripts.sheet("ostlanders:ogre").advance_thresholds == [4, 10, 18, 28]
    assert scripts.sheet("beastmen-raiders:minotaur").advance_thresholds == [2, 5, 9, 14]


@pytest.mark.parametrize(
    ("unit", "slug", "can"),
    [
        ("reikland:mercenary-captain", "battle-tongue", True),
        ("witch-hunters:witch-hunter", "battle-tongue", False),
        ("undead:vampire", "battle-tongue", False),
        ("undead:necromancer", "sorcery", True),
        ("undead:vampire", "sorcery", False),
        ("witch-hunters:warrior-priest", "sorcery", False),
        ("witch-hunters:witch-hunter", "arcane-lore", False),
        ("orc-mob:orc-boss", "da-cunnin-plan", True),
        ("orc-mob:orc-big-un", "da-cunnin-plan", False),
    ],
)
def test_skills_with_conditions(unit, slug, can):
    assert (slug in [each.slug for each in advances.learnable_skills(scripts.sheet(unit))]) == can


def test_a_dwarf_slayer_may_stack_what_a_pit_slayer_may_not():
    berserk = scripts.sheet("dwarf-treasure-hunters:troll-slayer", skill("slayer-berserker"))
    assert "Ferocious Charge" in [each.name for each in advances.learnable_skills(berserk)]


@pytest.mark.parametrize(("steadied", "deaths"), [(False, 3), (True, 2)])
def test_daemons_are_unstable(steadied, deaths):
    rolls = [
        outcome(
            roll_serious_injury(scripts.sheet("carnival-of-chaos:nurgling"), CasualtyCause([], steadied=steadied)), face
        )
        for face in range(1, 7)
    ]
    assert [effects[0].kind == EffectKind.GONE for effects in rolls] == [True] * deaths + [False] * (6 - deaths)


def test_the_cart_is_what_steadies_them(table, blue):
    team = found(table, "carnival-of-chaos", group("C", "Cart", unit="plague-cart"))
    table.answer(lose(table, team, blue, "Extra 1"), 3)
    assert warrior("Extra 1").fate == ""


def test_extra_tough_rolls_again_and_the_second_roll_stands():
    dwarf = scripts.sheet("dwarf-treasure-hunters:dwarf-noble", skill("extra-tough"))
    assert outcome(roll_serious_injury(dwarf, CasualtyCause([])), (1, 1), "again", (2, 2))[0].slug == "M"
    assert outcome(roll_serious_injury(dwarf, CasualtyCause([])), (2, 6), "keep")[0].slug == "T"


@pytest.mark.parametrize(("also_out", "robbed"), [((), False), (("Bear",), True)])
def test_a_standing_bear_guards_its_tamer(table, blue, also_out, robbed):
    team = found(table, "kislevites", hero("Tamer", "bear-tamer"), group("Den", "Bear", unit="trained-bear"))
    table.answer(lose(table, team, blue, "Tamer", *also_out), (3, 6))
    assert (carried("Tamer") == []) == robbed


def test_a_troll_never_rolls_for_injury_and_is_paid_after_every_match(table, blue):
    team = found(table, "orc-mob", group("Big", "Troll", unit="troll"), gold=100)
    ours = lose(table, team, blue, "Troll")
    with pytest.raises(Refusal, match="Upkeep: Troll"):
        finishing.finish_post_match(table.by(team), entrant=ours)
    assert offered(sequence(ours).next_question().question) == ["pay", "leave"]
    table.answer(ours, "pay")
    assert gold(team) == 100 - 5 + 10 - 15


@pytest.mark.parametrize(("replies", "gone"), [(["leave"], ["Troll"]), (["feed", "Snik"], ["Snik", "Squig"])])
def test_a_troll_that_cannot_be_paid_eats_two_or_leaves(table, blue, replies, gone):
    squads = (
        group("Big", "Troll", unit="troll"),
        group("G", "Snik", unit="goblin-warrior"),
        group("S", "Squig", unit="cave-squig"),
    )
    team = found(table, "orc-mob", *squads, gold=5)
    ours = lose(table, team, blue)
    with pytest.raises(Refusal, match="5 gc short"):
        table.answer(ours, "pay")
    table.answer(ours, *(warrior(reply).slug if reply == "Snik" else reply for reply in replies))
    assert [card.warrior.name for card in roster(team).departed] == gone
    assert gold(team) == 10


def test_a_ball_and_chain_always_rolls_for_injury_and_mushrooms_can_do_lasting_harm(table, blue):
    team = found(
        table, "orc-mob", group("G", "Loon", unit="goblin-warrior", items=["mad-cap-mushrooms", "ball-and-chain"])
    )
    ours = lose(table, team, blue)
    table.answer(ours, 1)
    assert carried("Loon") == ["ball-and-chain", "dagger"]
    assert sheet("Loon").injury_count("stupidity") == 1
    table.answer(ours, 2)
    assert warrior("Loon").fate == "dead"


@pytest.mark.parametrize(("felled_by", "fate"), [(None, "dead"), ("Blue King", "")])
def test_a_fanatic_who_fells_himself_dies_on_a_three(table, blue, felled_by, fate):
    loon = group("G", "Loon", unit="goblin-warrior", items=["mad-cap-mushrooms", "ball-and-chain"])
    ours, _ = table.settle(table.start_fight(found(table, "orc-mob", loon), blue), blue, out={"Loon": felled_by})
    table.answer(ours, 1, 6, 3)
    assert warrior("Loon").fate == fate


def test_a_ghoul_carries_nothing_even_as_a_hero():
    assert not carrying.may_use(scripts.sheet("undead:ghoul", Effect(EffectKind.PROMOTED)), RULES.items["lucky-charm"])


@pytest.mark.parametrize(
    ("item", "replies", "left", "changes"),
    [
        ("garlic", ["kept"], True, {}),
        ("garlic", ["used"], False, {}),
        ("mandrake-root", ["used", (1, 2)], False, {"T": 2}),
        ("mandrake-root", ["used", (2, 2)], False, {}),
        ("crimson-shade", ["used", (6, 6)], False, {"I": 5}),
    ],
)
def test_one_use_items(table, blue, item, replies, left, changes):
    team = found(table, "reikland")
    gift("Boss", item)
    before = sheet("Boss").profile
    table.answer(ours := lose(table, team, blue), *replies)
    assert (item in carried("Boss")) == left
    assert sheet("Boss").profile == before | changes
    assert fresh(ours).step == "purchases"


def test_an_addict_takes_a_dose_every_fight_or_leaves(table, blue):
    team = found(table, "reikland", hero("Jitters", "champion"))
    for replies in (["used", (1, 1)], [(3, 3)]):
        gift("Jitters", "crimson-shade")
        table.answer(ours := lose(table, team, blue), *replies)
        table.finish(ours)
        assert warrior("Jitters").fate == ""
        assert carried("Jitters") == ["dagger"]
    lose(table, team, blue)
    assert warrior("Jitters").fate == "left"


@pytest.mark.parametrize(("face", "kept"), [(3, False), (4, True)])
def test_silk_can_be_ruined(table, blue, face, kept):
    team = found(table, "marienburg")
    gift("Boss", "cathayan-silk-clothes")
    table.answer(lose(table, team, blue, "Boss"), face)
    assert ("cathayan-silk-clothes" in carried("Boss")) == kept


def test_the_rot_is_caught_only_from_a_carrier_and_only_by_the_living(table, red, blue):
    carnival = found(table, "carnival-of-chaos", hero("Sick", "tainted-one", gifts=("nurgles-rot",)))
    match = table.start_fight(carnival, red)
    with pytest.raises(Refusal, match="cannot have caught"):
        table.record(match, red, infected=["Boss"])
    table.settle(match, red, infected=["Red Vet"])
    assert sheet("Red Vet").injury_count("rot")


def test_the_rot_tests_toughness_before_each_match_spreads_on_a_six_and_kills_at_nought(table, red, blue):
    table.add_to_career("Red Vet", ROT)
    for replies, toughness in (([3], 3), ([4], 2), ([6, 2], 1)):
        match = table.close_book(table.open_book(red, blue))
        table.answer(match, *replies)
        table.finish(*table.settle(table.pick_line_ups(match), blue))
        assert sheet("Red Vet").profile["T"] == toughness
    assert sheet("Red Lad").injury_count("rot") == 1
    assert sheet("Red King").injury_count("rot") == 0
    match = table.close_book(table.open_book(red, blue))
    table.answer(match, 2)
    assert warrior("Red Vet").fate == "dead"
    table.take_back(match)
    assert warrior("Red Vet").fate == ""
    assert fresh(match).phase == Phase.WOUNDS
    table.answer(match, 2, 1)
    assert not table.pick_line_ups(match).fighters.get(name="Red Vet").competed


def test_a_caster_rolls_a_first_spell_before_the_team_can_fight(table, blue, visit):
    team = table.team(
        "Ours", hero("Boss", "magister"), group("B", "A", "B", unit="brethren"), warband="cult-of-the-possessed"
    )
    match = table.propose(team, blue)
    table.roll(match)
    with pytest.raises(Refusal, match="dice to roll first"):
        starting.post_odds(table.by(team), match=match)
    assert "Roll for Ours" in visit(team).reads("/")
    table.answer(team, 3)
    assert [(spell.name, spell.difficulty) for spell in sheet("Boss").spells.values()] == [("Dark Blood", 8)]
    starting.post_odds(table.by(team), match=match)
    with pytest.raises(Refusal, match="finished"):
        table.take_back(team)


def test_a_caster_may_take_a_spell_for_a_skill_and_a_duplicate_is_eased_or_rolled_again():
    wizard = scripts.sheet(
        "undead:necromancer",
        Effect(EffectKind.SPELL, slug="necromancy:lifestealer"),
        Effect(EffectKind.SPELL, slug="necromancy:spell-of-awakening"),
    )
    eased = wizard.with_effects([outcome(advances.hero_advance(wizard), (1, 1), "a spell", 1, "ease")])
    assert eased.spells["necromancy:lifestealer"].difficulty == 9
    assert outcome(advances.hero_advance(wizard), (1, 1), "a spell", 1, "again", 6, 2).slug == "necromancy:re-animation"
    assert "a spell" not in offered(asks(advances.hero_advance(scripts.sheet("undead:vampire")), (1, 1)))


def test_a_tome_teaches_a_hero_with_arcane_lore_once(table):
    team = found(table, "reikland")
    gift("Boss", "tome-of-magic")
    assert sequence(team).optional_tasks() == []
    table.add_to_career("Boss", skill("arcane-lore"))
    table.answer(team, 5, task=task(team, "Boss studies"))
    assert sheet("Boss").lore.name == "Lesser Magic"
    assert carried("Boss") == ["dagger"]


@pytest.mark.parametrize(
    ("unit", "lore"),
    [
        ("sisters-of-sigmar:sister-superior", "sigmar"),
        ("cult-of-the-possessed:mutant", "chaos-rituals"),
        ("carnival-of-chaos:brute", "nurgle"),
        ("orc-mob:orc-big-un", None),
    ],
)
def test_some_heirs_may_swap_their_next_advance_for_the_leaders_magic(unit, lore):
    heir = scripts.sheet(unit, Effect(EffectKind.LEADER))
    assert getattr(magic.inherited_lore(heir), "slug", None) == lore
    assert magic.inherited_lore(heir.with_effects([Effect(EffectKind.ADVANCE, amount=11)])) is None
    if lore:
        assert outcome(advances.hero_advance(heir), "magic", 2).slug == f"{lore}:{RULES.lores[lore].spells[1].slug}"


@pytest.mark.parametrize("unit", ["witch-hunters:flagellant", "ostlanders:ruffian"])
def test_fanatics_and_drunks_never_lead(unit):
    assert not succession.may_lead(scripts.sheet(unit, Effect(EffectKind.PROMOTED, slug="combat")))


def test_the_necromancer_succeeds_and_a_new_vampire_takes_back_the_lead_a_match_later(table, blue):
    team = found(table, "undead", hero("Dreg", "dreg"), hero("Necro", "necromancer"))
    table.add_to_career("Dreg", Effect(EffectKind.STAT, slug="Ld", amount=2))
    table.answer(ours := lose(table, team, blue, "Boss"), (1, 1))
    assert roster(team).leader.warrior.name == "Necro"
    with pytest.raises(Refusal, match="only after the team's next match"):
        hiring.hire(table.by(team), team=team, unit="vampire")
    table.finish(ours)
    table.play(blue, team)
    hiring.hire(table.by(team), team=team, unit="vampire", name="Count")
    assert [card.warrior.name for card in roster(team).cards if card.sheet.is_leader] == ["Count"]


def test_undead_with_neither_vampire_nor_necromancer_dissolve(table, blue):
    team = found(table, "undead", hero("Dreg", "dreg"))
    table.answer(ours := lose(table, team, blue, "Boss"), (1, 1))
    with pytest.raises(Refusal, match="dissolves"):
        hiring.hire(table.by(team), team=team, unit="necromancer")
    table.finish(ours)
    assert fresh(team).status == Team.Status.RETIRED
