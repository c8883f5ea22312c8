"""The lists' own combat rules. A plain man has Ld 7, hits another on 4+, and wounds him on 4+."""

from dataclasses import replace
from fractions import Fraction as F

import pytest

from campaigns.rules.career import Effect, EffectKind, new_sheet
from campaigns.rules.combat.combatant_builders import line_up_profile_and_tags, warrior_combatant
from campaigns.rules.combat.magic.casting import Cast
from campaigns.rules.combat.magic.spell_rolls import TargetScore
from campaigns.rules.combat.magic.spells import KnownSpell
from campaigns.rules.combat.melee.charge import Charge, movement_in_words
from campaigns.rules.combat.psychology.fear import fear_test
from campaigns.rules.combat.psychology.leadership import LeadershipTest
from campaigns.rules.combat.triggers.special_rule_use import SpecialRuleUse, usable_special_rules
from campaigns.rules.combat.turn_dice import END, START, TurnDice
from campaigns.rules.fight import FightState
from campaigns.rules.fight_events import FightEvent, Stance
from campaigns.rules.fight_sides import FighterState, FightSide
from campaigns.rules.refusal import Refusal
from tests.campaigns.rules.combatants import (
    BOOK,
    as_now,
    attack,
    begin_turn,
    feat,
    fight_of,
    figures,
    foe,
    man,
    throw,
    told,
)
from tests.campaigns.rules.scripts import RULES, outcome, sheet

SPELL = KnownSpell("spells:any", "Spark", "", 7, False, (), "")


def having(trait, *gear, **more):
    """A plain man with this trait."""
    who = man(*gear, **more)
    rules = [*who.combat_rules, *BOOK.rules_of(f"traits:{trait}").applied]
    return replace(who, combat_rules=rules, labels=who.labels | {trait})


def use(who, *victims, rule=0):
    return SpecialRuleUse(who, usable_special_rules(who)[rule], victims).ruling()


def turn_dice(who, *ticked, side=None):
    return TurnDice(START, side or who.state.side, [as_now(who).with_ticks(ticked)])


def in_his_turn(who, *others, turns=1):
    fight = fight_of(who, *others)
    for _ in range(turns):
        begin_turn(fight, who)
    return fight


def chance(test, who, *ticked):
    return LeadershipTest.of(test, who.with_ticks(ticked)).chance


class TestLeadership:
    @pytest.mark.parametrize(
        ("test", "passes"), [("rout", F(174, 216)), ("stupidity", F(174, 216)), ("other", F(7, 12))]
    )
    def test_cold_blood_is_for_psychology_and_routs(self, test, passes):
        assert chance(test, having("cold-blooded")) == passes

    def test_the_highest_of_three_dice_is_dropped(self):
        assert outcome(LeadershipTest.of("all-alone", having("cold-blooded")).roll(), [3, 6, 4])[0]

    def test_a_song_adds_one_to_the_second_try(self):
        assert chance("rout", having("songster"), "songster") == 1 - F(15, 36) * F(10, 36)

    def test_each_peasant_nearby_adds_one(self):
        peasant = having("peasant-mob")
        ticks = list(LeadershipTest.of("other", peasant).questions)
        assert [LeadershipTest.of("other", peasant.with_ticks(ticks[:n])).needed for n in (0, 2, 4)] == [7, 9, 11]

    def test_cymbals_trouble_only_foes(self):
        ape = foe(gifts=["cymbals"]).with_ticks(["cymbals"])
        udo = man().with_team([], [ape]).with_ticks(["cymbals"])
        assert [(each.stat("BS"), LeadershipTest.of("other", each).needed) for each in (udo, ape)] == [(2, 6), (3, 7)]

    def test_an_impetuous_knight_who_fails_must_charge_and_fears_nothing(self):
        told(use(knight := having("impetuous-knight")), [knight], [4, 4])
        assert movement_in_words(as_now(knight)) == "Must charge 8″"
        assert fear_test("fear-charging", as_now(knight), foe(unit="undead:vampire")) is None


@pytest.mark.parametrize("mark", ["skink-mark-of-the-old-ones", "saurus-mark-of-the-old-ones"])
class TestTheMarkOfTheOldOnes:
    def test_it_turns_one_miss_into_a_hit(self, mark):
        udo, other = man("sword", gifts=[mark]), foe()
        assert told(attack(udo, other, ticked=[mark]), [udo, other], 1, "succeed", 4, 1) == "Udo knocks Foe down."
        assert udo.optional_rules == []

    def test_it_passes_a_failed_rout_test(self, mark):
        passed, events = outcome(LeadershipTest.of("rout", man(gifts=[mark]).with_ticks([mark])).roll(), [6, 6])
        assert passed
        assert mark in [event.thing for event in events]

    def test_it_casts_a_failed_spell(self, mark):
        events = outcome(Cast(man(gifts=[mark]).with_ticks([mark]), SPELL, []).play(), [1, 1])
        assert events[0].words.startswith("Udo casts")


class TestRouting:
    @staticmethod
    def fight(*sheets):
        states = [
            FighterState(
                str(n), "", "us", 1, each.profile["Ld"], each.tags | line_up_profile_and_tags(each, [], BOOK)[1]
            )
            for n, each in enumerate(sheets)
        ]
        return FightState([FightSide("us", "Us", states)])

    def routing_after(self, *sheets):
        """The first of them is out as the turn begins."""
        fight = self.fight(*sheets)
        fight.play(FightEvent("blow", "0", stance=Stance.OUT))
        fight.play(FightEvent("turn", "us"))
        return fight.side_owing_rout_test

    @pytest.mark.parametrize("unit", ["pirates:swabbie", "battle-monks-of-cathay:raging-peasant"])
    def test_some_are_no_casualty(self, unit):
        assert self.routing_after(sheet(unit), sheet()) is None

    def test_a_gnoblar_does_not_swell_the_team(self):
        gnoblar = new_sheet(RULES, RULES.warbands["maneaters"], RULES.companions["gnoblar-fighter"], "Snik")
        assert self.routing_after(*[sheet()] * 4, gnoblar)

    def test_a_kroxigors_ld_is_passed_over(self):
        side = self.routing_after(sheet(), sheet("lizardmen:kroxigor"), sheet(Ld=2))
        assert side.rout_test_on.leadership == 2

    def test_the_fall_of_a_tyrant_brings_a_test_at_once(self):
        fight = self.fight(sheet("pit-king", Effect(EffectKind.SKILL, slug="tyrant")), *[sheet()] * 8)
        fight.play(FightEvent("blow", "0", stance=Stance.OUT))
        assert fight.side_owing_rout_test.rout_test_on.slug == "1"


class TestAnimosity:
    GOBLIN = "orc-mob:goblin-warrior"

    @pytest.mark.parametrize("who", [man("boss-pole", unit=GOBLIN), man(unit=GOBLIN, skills=["even-temper"])])
    def test_some_never_roll(self, who):
        assert turn_dice(who).due == []

    @pytest.mark.parametrize(("mate", "tick"), [(man("boss-pole"), "boss-pole"), (having("overseer"), "overseer")])
    def test_others_are_kept_in_line_by_someone_near(self, mate, tick):
        goblin = man(unit=self.GOBLIN).with_team([mate])
        assert tick in turn_dice(goblin).due[0].questions
        assert told(turn_dice(goblin, tick).ruling(), [goblin]).endswith("all is well.")

    def test_a_berserker_skips_it_with_a_foe_in_reach(self):
        goblin = having("red-toof", unit=self.GOBLIN)
        assert told(turn_dice(goblin, "red-toof").ruling(), [goblin]).endswith("all is well.")


class TestAsTheTurnBegins:
    @pytest.mark.parametrize(
        ("turns", "dice", "words"),
        [
            (1, [[3, 4]], "Udo moves 7″."),
            (2, [1], "Udo is out of action."),
            (2, [5, [1, 2]], "Udo moves 3″."),
            (2, [6, [6, 6], 3], "Udo moves 12″ east."),
        ],
    )
    def test_a_ball_and_chain(self, turns, dice, words):
        fight = in_his_turn(udo := man("ball-and-chain"), turns=turns)
        assert told(turn_dice(udo).ruling(), fight, *dice).endswith(words)

    def test_a_stray_squig_goes_wild_for_good(self):
        fight = in_his_turn(squig := having("squig"))
        assert turn_dice(squig).due == []
        told(use(squig), fight, [1, 1], 1)
        begin_turn(fight, squig)
        assert told(turn_dice(squig).ruling(), fight, [2, 3], 5) == "Udo moves 5″ south."

    def test_a_feral_beast_that_fails_is_the_opponents_to_move(self):
        fight = in_his_turn(beast := having("feral-instinct"))
        assert "moves 4″, wherever the opponent chooses" in told(turn_dice(beast).ruling(), fight, [4, 4])
        assert "wild" in as_now(beast).tags

    def test_the_condemned_is_rolled_in_either_sides_turn_but_for_what_is_fixed(self):
        his = sheet("marauders-of-chaos-norse:condemned", Effect(EffectKind.FIXED, slug="S", amount=5))
        state = man().state
        udo = warrior_combatant(state, his, {}, BOOK)
        told(turn_dice(udo, side="theirs").ruling(), [udo], 6, 1, 3)
        assert [warrior_combatant(state, his, {}, BOOK).stat(e) for e in ("WS", "S", "T", "A")] == [6, 5, 1, 3]

    @pytest.mark.parametrize(("ticked", "dice"), [(["in-combat"], [6]), ([], [6, [2, 2]])])
    def test_a_spawn_rolls_its_attacks_and_lurches_unless_it_is_fighting(self, ticked, dice):
        fight = in_his_turn(spawn := having("chaos-spawn"))
        words = told(turn_dice(spawn, *ticked).ruling(), fight, *dice)
        assert (spawn.state.rolled, "moves 4″" in words) == ({"A": 7}, not ticked)

    @pytest.mark.parametrize("trait", ["squabbling", "sharp-stuff"])
    def test_a_one_wastes_the_turn(self, trait):
        fight = in_his_turn(udo := having(trait))
        told(use(udo) if usable_special_rules(udo) else turn_dice(udo).ruling(), fight, 1)
        assert movement_in_words(as_now(udo)) == "Cannot move"


class TestWhatABlowSetsOff:
    @pytest.mark.parametrize(("dice", "lost"), [([5, 1], 0), ([6, 1, 3], 0), ([6, 1, 4], 1)])
    def test_a_disease_dagger_infects_on_a_six(self, dice, lost):
        udo, other = man("disease-dagger"), foe(W=2)
        told(attack(udo, other), [udo, other], *dice)
        assert other.state.wounds_lost == lost

    def test_a_censer_chokes_its_victim_and_its_wielder(self):
        udo, other = man("censer", W=2), foe(W=2)
        told(attack(udo, other), [udo, other], 6, 4, 1, 4)
        assert (udo.state.wounds, other.state.wounds) == (1, 1)

    @pytest.mark.parametrize(("weapon", "grip", "dice"), [("ladle", "", [6, 1]), ("skinners-whip", "Disarm", [4])])
    def test_a_disarmed_foe_drops_his_weapon(self, weapon, grip, dice):
        fight = fight_of(udo := man(weapon), other := foe("axe"))
        told(attack(udo, other, grip=grip), fight, *dice)
        assert list(fight.dropped) == ["axe0"]

    def test_whoever_takes_the_contagious_out_tests_his_toughness(self):
        udo, other = man("sword", W=2), foe(skills=["contagious"])
        told(attack(udo, other), [udo, other], 4, 4, 5, 4)
        assert udo.state.wounds == 1

    @pytest.mark.parametrize(("face", "ends"), [(3, [Stance.STANDING, Stance.OUT]), (4, [Stance.OUT, Stance.STUNNED])])
    def test_a_vial_of_pestilens(self, face, ends):
        udo, other = man("sword"), foe("vial-of-pestilens")
        told(attack(udo, other), [udo, other], 4, 4, 5, face)
        assert [udo.state.stance, other.state.stance] == ends

    @pytest.mark.parametrize(("most", "lost", "then"), [(1, 0, 2), (3, 1, 3), (5, 0, 5)])
    def test_a_fish_head_mask_feeds_on_the_fallen(self, most, lost, then):
        udo, other = man("sword", "fish-head-mask", W=most), foe()
        udo.state.wounds_lost = lost
        told(attack(udo, other), [udo, other], 4, 4, 5)
        assert udo.state.wounds == then

    def test_each_of_a_torturers_wounds_costs_one_strength_down_to_one(self):
        fight, strengths = fight_of(udo := man("sword", skills=["torturer"]), other := foe(W=5)), []
        for _ in range(3):
            told(attack(udo, as_now(other)), fight, 4, 4)
            strengths.append(as_now(other).stat("S"))
        assert strengths == [2, 1, 1]

    def test_blood_visions_give_each_bonus_once(self):
        seer, other = having("blood-visions", "sword"), foe()
        told(attack(seer, other), [seer, other], 4, 4, 5, "2", [3, 4])
        assert as_now(seer).stat("T") == 4
        assert [each.label for each in use(seer).script().send(None).options] == ["+1 WS", "+1 S", "+1 I"]

    def test_the_fury_of_khaine_carries_him_four_inches(self):
        udo, other = man("sword", skills=["fury-of-khaine"]), foe()
        assert "Udo moves 4″" in told(attack(udo, other, ticked=["fury-of-khaine"]), [udo, other], 4, 4, 5)

    def test_a_liches_touch_restores_a_wound(self):
        liche, other = man(unit="restless-dead:liche", skills=["wraith-touch"], WS=3), foe(W=3, T=9)
        liche.state.wounds_lost = 2
        told(attack(liche, other, grip="Wraith Touch"), [liche, other], 4, 1, 1)
        assert liche.state.wounds_lost == 1

    def test_a_staff_that_bites_does_not_parry(self):
        udo, other = man("serpent-staff"), foe("sword")
        told(attack(udo, other, grip="Serpent's bite"), [udo, other], 1)
        assert figures(attack(other, as_now(udo), parry=True))["Can be parried"] == "No"

    def test_a_pike_strikes_without_joining_the_combat(self):
        udo, other = man("tilean-pike"), foe(gifts=["spines"])
        told(attack(udo, other, ticked=["tilean-pike"]), [udo, other], 1)
        assert udo.state.opponents == set()

    def test_a_foe_who_fails_against_a_mesmerising_dance_does_not_attack(self):
        udo, other = man("sword"), foe(skills=["mesmerising-dance"])
        assert "cannot attack" in told(attack(udo, other), [udo, other], [4, 4])


class TestSaves:
    @pytest.mark.parametrize(("dice", "lost"), [([5], 1), ([4, 1], 2)])
    def test_a_hardy_constitution_resists_a_critical_hit_on_a_five(self, dice, lost):
        udo, other = man("sword"), foe(skills=["hardy-constitution"], W=3)
        told(attack(udo, other), [udo, other], 4, 6, *dice)
        assert other.state.wounds_lost == lost

    @pytest.mark.parametrize(
        ("trait", "dice", "stance"),
        [
            ("bone-construct", [6, 4], Stance.STANDING),
            ("bone-construct", [6, 3], Stance.OUT),
            ("inured-to-pain", [1], Stance.STANDING),
            ("inured-to-pain", [2], Stance.KNOCKED_DOWN),
            ("straw-body", [6, 1], Stance.KNOCKED_DOWN),
        ],
    )
    def test_an_injury_roll(self, trait, dice, stance):
        udo, other = having(trait), foe("sword")
        told(attack(other, udo), [udo, other], 4, 4, *dice)
        assert udo.state.stance == stance

    def test_the_untiring_save_against_what_allows_none(self):
        knight, other = man("heavy-armour", skills=["untiring"]), foe("sword")
        assert figures(attack(foe("ball-and-chain"), knight))["Armour save"] == "5+"
        assert "weathers" in told(attack(other, knight), [knight, other], 4, 6, 6, 5)

    def test_attlas_mail_adds_a_wound(self):
        assert line_up_profile_and_tags(sheet(W=2), [RULES.items["attlas-plate-mail"]], BOOK)[0]["W"] == 3


class TestSpecialRules:
    @pytest.mark.parametrize(("skill", "dice", "inches"), [("swashbuckler", [[3, 4]], 4), ("jump-back", [3], 1)])
    def test_leaving_a_combat(self, skill, dice, inches):
        fight = fight_of(udo := man("sword", skills=[skill]), other := foe())
        told(attack(udo, other), fight, 1)
        assert f"moves {inches}″" in told(use(udo), fight, *dice)
        assert other.state.opponents == set()

    def test_a_duellist_pushes_his_foe_into_someone(self):
        fight = fight_of(udo := man(skills=["cavalcade-duellist"]), other := foe())
        assert told(use(udo, other), fight, 4) == "Foe moves 2″, out of the combat."
        assert figures(use(udo, other))["To wound"] == "5+"

    def test_a_dancer_is_moved_and_cannot_attack(self):
        udo, other = having("danse-macabre"), foe()
        assert "Foe moves 4″" in told(use(udo, other), [udo, other], [4, 4])
        assert as_now(other).rules_without_foe().any("cannot", "attack")

    def test_a_human_shield_turns_a_foe_on_his_friend(self):
        udo, other = man(skills=["human-shield"]), foe()
        told(use(udo, other), [udo, other], 3)
        assert "wild" in as_now(other).tags
        assert as_now(udo).rules_without_foe().any("cannot", "attack")

    def test_a_shanty_costs_an_attack(self):
        udo, other = man(skills=["sea-shanty-singer"]), foe("sword", A=2)
        told(use(udo, other), [udo, other], [4, 4])
        assert figures(attack(as_now(other), udo))["Attacks"] == "1"

    @pytest.mark.parametrize("is_her_own", [True, False])
    def test_herb_lore_mends_one_wound_on_a_four(self, is_her_own):
        ranger, friend = man(skills=["herb-lore"], W=3), foe(W=3)
        patient = ranger if is_her_own else friend
        patient.state.wounds_lost = 2
        told(use(ranger, *[friend] * (not is_her_own)), [ranger, friend], 4)
        assert (patient.state.wounds, movement_in_words(as_now(ranger))) == (2, "Cannot move")

    @pytest.mark.parametrize(
        ("who", "score"),
        [(having("jungle-traps"), "2+"), (man("jungle-trap"), "2+"), (man(skills=["corpse-bomb"]), "3+")],
    )
    def test_d3_hits_on_whoever_is_near(self, who, score):
        ruling = use(who, foe())
        assert (str(ruling.first_roll.dice), figures(ruling)["To wound"]) == ("D3", score)

    def test_black_hunger_is_paid_for_in_clan_pestilens_too(self):
        udo, other = man("sword", skills=["pestilens-black-hunger"]), foe()
        told(attack(udo, other, ticked=["pestilens-black-hunger"]), [udo, other], 1, 1)
        assert str(TurnDice(END, udo.state.side, [udo]).ruling().first_roll.dice) == "D3"


class TestChargesAndThrows:
    def test_a_convincing_manner_guards_its_owner_and_his_friends(self):
        owner = having("convincing-manner")
        for target in (owner, man().with_team([owner]).with_ticks(["convincing-manner"])):
            assert told(Charge(other := foe(), target).ruling(), [target, other], [4, 4]).endswith("charge fails.")

    def test_an_assassin_in_the_shadows_is_reached_only_after_a_test(self):
        udo, other = man(skills=["assassins-shadows"]).with_ticks(["assassins-shadows"]), foe("throwing-knives")
        assert "annot throw" in told(throw(other, udo, 3), [udo, other], 4)
        assert told(Charge(other := foe(), udo).ruling(), [udo, other], 4).endswith("charge fails.")

    @pytest.mark.parametrize(("face", "words"), [(4, "The charge goes home."), (3, "Udo's charge fails.")])
    def test_a_netters_charge(self, face, words):
        udo, other = man("net", skills=["night-goblin-netter"]).with_ticks(["night-goblin-netter"]), foe()
        assert told(throw(udo, other, 3), [udo, other], 4, face).endswith(words)
        assert (other.state.stance == Stance.KNOCKED_DOWN) == (face == 4)

    def test_a_gnoblar_throws_two_scraps(self):
        ruling = throw(having("sharp-stuff"), foe(), 4)
        assert (figures(ruling)["Range"], ruling.chances()["A wound"]) == ("8″", 1 - F(5, 6) ** 2)

    @pytest.mark.parametrize(
        ("who", "throws"),
        [
            (man("throwing-knives"), 1),
            (man("throwing-knives", skills=["knife-fighter"]), 3),
            (having("hail-of-stones", "throwing-knives"), 3),
        ],
    )
    def test_a_turns_throws_are_counted_across_calls(self, who, throws):
        fight = in_his_turn(who, other := foe())
        for _ in range(throws):
            told(throw(who, other, 3, share=1), fight, 4, 1)
        with pytest.raises(Refusal, match="no throw left"):
            throw(who, other, 3)
        begin_turn(fight, who)
        assert throw(who, other, 3).first_roll

    def test_an_ape_dives_from_ten_inches(self):
        assert feat("dive", "wall", 10, having("agile-ape")).first_roll
        with pytest.raises(Refusal, match="10″ at most"):
            feat("dive", "wall", 11, having("agile-ape", skills=["acrobat"]))

    def test_a_nutta_must_charge(self):
        assert movement_in_words(having("savage-nutta")) == "Must charge 8″"

    @pytest.mark.parametrize("item", ["beastlash", "torch"])
    @pytest.mark.parametrize(("unit", "tests"), [("witch-hunters:warhound", True), ("reikland:warrior", False)])
    def test_only_animals_fear_a_lash_or_a_torch(self, item, unit, tests):
        assert bool(fear_test("fear-charging", foe(unit=unit), man(item))) == tests


def test_a_monk_gives_up_attacks_for_strength():
    monk = having("martial-arts", skills=["energy-focus"], A=3)
    plain, focused = (
        figures(attack(monk, foe(), grip="Open hands", ticked=ticks))
        for ticks in ([], ["energy-focus", "energy-focus-2"])
    )
    assert (int(plain["Attacks"]) - int(focused["Attacks"]), focused["To wound"]) == (2, "2+")


@pytest.mark.parametrize(
    ("item", "again"), [("familiar", 1), ("magic-gubbinz", F(1, 2)), ("scroll-of-the-rat-familiar", 1)]
)
def test_a_second_try_at_a_spell(item, again):
    assert TargetScore.to_cast(man(item).with_ticks([item]), SPELL).chance == F(7, 12) * (1 + F(5, 12) * again)


def test_a_warpstone_amulet_is_one_reroll():
    assert chance("other", man("warpstone-amulet"), "warpstone-amulet") == 1 - F(15, 36) ** 2
