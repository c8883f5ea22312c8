"""Casting, against the figures of the printed spells. A plain man is WS3 BS3 S3 T3 W1 Ld7."""

from fractions import Fraction

import pytest

from campaigns.rules.career import EffectKind
from campaigns.rules.combat.magic.cast_breakdown import cast_ruling
from campaigns.rules.combat.magic.casting import Cast
from campaigns.rules.combat.magic.lasting_spells import lasting_spells
from campaigns.rules.combat.magic.spells import ONE_TARGET, can_target
from campaigns.rules.combat.vocabulary.combat_book import CombatBook
from campaigns.rules.combat.vocabulary.rule_text import spell_effect_in_words
from campaigns.rules.dice import Choice, Finished, replay
from campaigns.rules.edits import edited_rules
from campaigns.rules.fight_events import EventKind, FightEvent, Stance
from campaigns.rules.inherited_combat_rules import without_shipped_combat
from campaigns.rules.refusal import Refusal
from tests.campaigns.rules.bouts import CAST, Bout
from tests.campaigns.rules.combatants import BOOK, PLAIN, attack, figures
from tests.campaigns.rules.scripts import RULES

SPELLS = {key: spell for lore in RULES.lores.values() for key, spell in lore.spells_by_key.items()}
FIRES, HAMMER, HEARTS = "lesser-magic:fires-of-uzhul", "sigmar:hammer-of-sigmar", "sigmar:hearts-of-steel"


def test_every_shipped_spell_has_its_line_and_its_effects():
    assert [key for key, spell in SPELLS.items() if not spell.note or spell.effects is None] == []


def test_at_most_one_spell_in_twenty_is_left_wholly_to_the_players():
    by_hand = [key for key, each in SPELLS.items() if each.effects and all(e.is_only_by_hand for e in each.effects)]
    assert 20 * len(by_hand) <= len(SPELLS), by_hand


@pytest.mark.parametrize("face", [1, 3, 6])
def test_every_shipped_spell_is_cast_to_its_end(face):
    for key, spell in ((key, spell) for key, spell in SPELLS.items() if spell.effects):
        bout = Bout(key, pal="undead:zombie")
        bout["Mage"].state.has_begun = False
        if spell.effects[0].target == "fallen":
            bout.fell("Pal", Stance.OUT)
        everyone = {name: bout[name] for name in ("Foe", "Pal", "Mage", "Other")}
        fitting = [[e for e in everyone.values() if can_target(everyone["Mage"], each, e)] for each in spell.effects]
        picks = [who[:1] if e.target in ONE_TARGET else who for e, who in zip(spell.effects, fitting, strict=True)]
        if not picks[0]:
            continue
        ruling, replies = cast_ruling(Cast(everyone["Mage"], everyone["Mage"].spells[0], picks)), []
        while not isinstance(step := replay(ruling.script(), replies), Finished):
            die = 6 if step.name == "cast" else face
            replies.append(
                step.options[0].value if isinstance(step, Choice) else [min(die, step.dice.sides)] * step.dice.count
            )
        assert f"Mage casts {spell.name}" in bout.roll(ruling, *replies)


def test_every_shipped_effect_can_be_put_in_words():
    assert all(spell_effect_in_words(effect) for spell in SPELLS.values() for effect in spell.effects)


@pytest.mark.parametrize(
    ("spells", "more", "needed"),
    [
        ([FIRES], {}, "7+"),
        ([FIRES, FIRES], {}, "6+"),
        ([FIRES], {"skills": ["sorcery"]}, "6+"),
        ([FIRES], {"skills": ["warrior-wizard"], "gear": ["light-armour"]}, "7+"),
        (["sigmar:soulfire"], {"gear": ["holy-tome", "heavy-armour"]}, "8+"),
    ],
)
def test_the_score_to_cast(spells, more, needed):
    assert figures(Bout(*spells, **more).ruling("Foe"))["To cast, on 2D6"] == needed


def test_the_chances_of_a_fireball():
    """7+ is 21 in 36, S4 wounds T3 on 3+, heavy armour saves on a 6, and an injury roll is out on 5+."""
    cast = Fraction(21, 36)
    wound = cast * Fraction(4, 6) * Fraction(5, 6)
    expected = {"Casts it": cast, "A wound": wound, "Out of action": wound / 3}
    assert Bout(FIRES, foe_gear=["heavy-armour"]).ruling("Foe").chances() == expected


@pytest.mark.parametrize(("item", "second_try"), [("familiar", 1), ("magic-gubbinz", Fraction(1, 2))])
def test_the_chance_to_cast_with_a_second_try(item, second_try):
    once = Fraction(21, 36)
    assert Bout(FIRES, gear=[item]).ruling("Foe").chances()["Casts it"] == once + (1 - once) * second_try * once


def test_gubbinz_give_no_second_try_on_a_three():
    bout = Bout(FIRES, gear=["magic-gubbinz"])
    assert bout.roll(bout.ruling("Foe"), (1, 1), 3).startswith("Mage fails")


def test_a_rat_familiar_is_ticked_and_helps_once_a_fight():
    scroll = "scroll-of-the-rat-familiar"
    bout = Bout(HAMMER, gear=[scroll])
    mage = bout["Mage"].with_ticks([scroll])
    assert "(2, then 12, needing 7+)" in bout.roll(cast_ruling(Cast(mage, mage.spells[0])), (1, 1), CAST)
    assert bout["Mage"].casting_options == []


def test_a_spell_that_works_once_ends_when_it_is_used():
    bout = Bout("ladys-prayers:ladys-favours", pal="reikland:champion")
    bout.roll(bout.ruling("Pal"))
    assert bout.spells_on("Pal") == ["Lady's Favours"]
    bout.roll(attack(bout["Foe"], bout["Pal"]), 6, 4)
    assert bout.spells_on("Pal") == []


def test_a_stone_statue_cannot_attack():
    bout = Bout("chaos-dwarf-magic:stone-statue")
    bout.cast("Foe")
    with pytest.raises(Refusal):
        attack(bout["Foe"], bout["Mage"])


def test_a_spell_to_the_end_of_her_next_turn():
    bout = Bout("amazon-rituals:serpents-strength")
    bout.cast("Pal")
    bout.turn("them", "us")
    assert bout["Pal"].stat("S") == 4
    bout.turn("them")
    assert bout["Pal"].stat("S") == 3


def test_the_chance_that_a_swarm_wounds():
    """Each of 2D6 S1 hits wounds T3 on a 6."""
    unhurt = sum(Fraction(5, 6) ** (a + b) for a in range(1, 7) for b in range(1, 7)) / 36
    assert Bout("horned-rat:gnawdoom").ruling("Foe").chances()["A wound"] == Fraction(21, 36) * (1 - unhurt)


@pytest.mark.parametrize("item", ["light-armour", "helmet", "shield", "buckler"])
def test_armour_stops_a_spell(item):
    with pytest.raises(Refusal, match="cannot cast spells with his"):
        Bout(FIRES, gear=[item]).ruling("Foe")


@pytest.mark.parametrize(
    ("event", "why"),
    [
        (FightEvent(EventKind.BLOW, "Mage", stance=Stance.KNOCKED_DOWN), "knocked down"),
        (FightEvent(EventKind.FAILS_TEST, "Mage", "stupid"), "stupidity"),
        (FightEvent(EventKind.CASTS, "Mage"), "this turn"),
    ],
)
def test_he_cannot_cast(event, why):
    bout = Bout(FIRES)
    bout.fight.play(event)
    with pytest.raises(Refusal, match=why):
        bout.ruling("Foe")


def test_a_failure_uses_up_his_try_until_his_next_turn():
    bout = Bout(FIRES)
    assert bout.roll(bout.ruling("Foe"), (3, 3)) == "Mage fails to cast Fires of U'Zhul (6, needing 7+)."
    with pytest.raises(Refusal, match="this turn"):
        bout.ruling("Foe")
    bout.turn("them", "us")
    assert bout.ruling("Foe").first_roll.name == "cast"


def test_a_six_to_wound_is_no_critical_and_the_wound_is_the_casters():
    bout = Bout(FIRES)
    assert bout.cast("Foe", dice=[6, 5]).endswith("Mage takes Foe out.")
    assert bout.fight.wounds == {("Mage", "Foe"): 1}


@pytest.mark.parametrize(("foe", "needed"), [(PLAIN, "4+"), ("undead:zombie", "2+")])
def test_soulfire_is_stronger_against_the_undead(foe, needed):
    assert figures(Bout("sigmar:soulfire", foe=foe).ruling("Foe"))["To wound"] == needed


def test_pestilence_hits_each_foe_through_his_armour():
    bout = Bout("nurgle:pestilence", foe_gear=["gromril-armour"])
    assert bout.cast("Foe Other", dice=[4, 3, 3]).endswith("Mage stuns Foe. Other is unhurt.")


def test_a_second_bolt_meets_its_victim_as_the_first_left_him():
    bout = Bout("waaagh:fire-of-gork", wounds=2)
    assert bout.cast("Foe", "Foe", dice=[1, 4, 1, 4, 5]).endswith("Mage wounds Foe. Mage takes Foe out.")


@pytest.mark.parametrize(
    ("spell", "has", "last_words"),
    [
        (FIRES, (EffectKind.SKILL, "fey"), "Foe's Fey turns it aside."),
        ("sigmar:soulfire", (EffectKind.GIFT, "daemon-soul"), "Foe's Daemon Soul turns it aside."),
        (FIRES, (EffectKind.SKILL, "protection-of-sigmar"), "Foe's Protection of Sigmar undoes it."),
    ],
)
def test_a_save_against_magic_on_a_four(spell, has, last_words):
    assert Bout(spell, foe_has=[has]).cast("Foe", dice=[4]).endswith(last_words)


def test_a_prayer_is_not_a_spell_to_be_saved():
    assert "Fey" not in figures(Bout("sigmar:soulfire", foe_has=[(EffectKind.SKILL, "fey")]).ruling("Foe"))


def test_lifestealer_gives_the_caster_the_wound():
    bout = Bout("necromancy:lifestealer", wounds=2, foe_gear=["gromril-armour", "lucky-charm"])
    bout.cast("Foe")
    assert (bout["Foe"].state.wounds, bout["Mage"].state.wounds) == (1, 2)


def test_lifestealer_cannot_touch_the_undead():
    with pytest.raises(Refusal, match="cannot be cast on Foe"):
        Bout("necromancy:lifestealer", foe="undead:zombie").ruling("Foe")


@pytest.mark.parametrize(("dice", "stance"), [([3], Stance.STANDING), ([4, 3], Stance.STUNNED)])
def test_the_spell_of_doom_is_a_strength_test_and_then_an_injury_roll(dice, stance):
    bout = Bout("necromancy:spell-of-doom", wounds=3)
    bout.cast("Foe", dice=dice)
    assert (bout["Foe"].state.stance, bout["Foe"].state.wounds) == (stance, 3)


def test_dark_blood_stuns_its_caster_at_worst():
    bout = Bout("chaos-rituals:dark-blood")
    assert bout.cast("Foe", dice=[1, 1, 6]).endswith("Foe is unhurt. Mage is stunned.")


def test_one_who_cannot_be_stunned_is_knocked_down():
    assert Bout("chaos-rituals:vision-of-torment", foe="undead:zombie").cast("Foe").endswith("Mage knocks Foe down.")


def test_the_healing_hand_heals_and_stands_up():
    bout = Bout("sigmar:healing-hand", wounds=3)
    bout.fell("Pal", Stance.STUNNED, 3)
    bout.cast("Pal", "Pal")
    assert (bout["Pal"].state.stance, bout["Pal"].state.wounds) == (Stance.STANDING, 3)


def test_a_zombie_rises_again():
    bout = Bout("necromancy:re-animation", pal="undead:zombie")
    bout.fell("Pal", Stance.OUT)
    bout.cast("Pal")
    assert bout["Pal"].state.stance == Stance.STANDING


def test_the_eye_of_god_raises_the_chosen_characteristic_once_a_fight():
    bout = Bout("chaos-rituals:eye-of-god")
    bout.cast("Pal", dice=[3, "1"])
    assert (bout["Pal"].stat("S"), bout["Pal"].stat("T")) == (4, 3)
    bout.turn("them", "us")
    with pytest.raises(Refusal, match="once a fight"):
        bout.ruling("Pal")


def test_the_hammer_of_sigmar_counts_in_his_blows_until_his_next_turn():
    bout = Bout(HAMMER, gear=["sword"])
    bout.cast()
    bout.turn("them")
    assert figures(attack(bout["Mage"], bout["Foe"]))["To wound"] == "2+"
    bout.turn("us")
    assert figures(attack(bout["Mage"], bout["Foe"]))["To wound"] == "4+"


@pytest.mark.parametrize(("felled", "left"), [("Pal", ["Hearts of Steel"]), ("Mage", [])])
def test_hearts_of_steel_ends_when_the_priest_is_down(felled, left):
    bout = Bout(HEARTS)
    bout.cast("Pal")
    bout.fell(felled, Stance.KNOCKED_DOWN)
    assert bout.spells_on("Pal") == left


@pytest.mark.parametrize(("dice", "left"), [((3, 4), ["Sword of Rezhebel"]), ((4, 4), [])])
def test_the_sword_of_rezhebel_is_kept_on_a_leadership_test(dice, left):
    bout = Bout("lesser-magic:sword-of-rezhebel")
    bout.cast()
    bout.roll(lasting_spells([bout["Mage"]])[0].ruling_to_test(), dice)
    assert bout.spells_on("Mage") == left


def old_edit():
    """As it was stored before spells had effects."""
    spells = [{"slug": each.slug, "name": each.name, "difficulty": 3} for each in RULES.lores["sigmar"].spells]
    return {"lores": {"sigmar": {"name": "Hymns", "spells": spells}}}


def test_an_old_edit_of_a_lore_has_the_shipped_lines_and_effects():
    edited = edited_rules(old_edit()).lores["sigmar"].spells[0]
    assert (edited.note, edited.effects) == (SPELLS[HAMMER].note, SPELLS[HAMMER].effects)


def test_an_edit_that_only_repeats_them_follows_later_fixes():
    stored = without_shipped_combat({"lores": {"sigmar": RULES.lores["sigmar"].as_data()}})
    assert {(each["note"], each["effects"]) for each in stored["lores"]["sigmar"]["spells"]} == {("", None)}


def test_a_match_keeps_the_effects_that_it_pinned():
    pinned = BOOK.pin([f"spells:{HAMMER}"])
    edits = old_edit()
    edits["lores"]["sigmar"]["spells"][0]["effects"] = [{"move": 3}]
    book = CombatBook(edited_rules(edits), type(pinned).model_validate(pinned.as_data()))
    assert book.entry(f"spells:{HAMMER}").effects == SPELLS[HAMMER].effects
