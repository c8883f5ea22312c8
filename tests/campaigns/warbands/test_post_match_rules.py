"""The lists' rules on what is rolled or chosen after a fight, as pure scripts."""

from dataclasses import replace

import pytest

from campaigns.rules import advances, carrying, injuries, magic, roster_limits
from campaigns.rules.career import Effect, EffectKind, Fate, gift_effects
from campaigns.rules.descriptions import describe
from campaigns.rules.dice import roll
from campaigns.rules.exploration.exploration_dice import ExploringParty, explore
from campaigns.rules.exploration.loot import total_for_shards
from campaigns.rules.injuries import CasualtyCause, EnemyTeam
from campaigns.rules.post_match import assembly, blessing, chaos, income
from campaigns.rules.post_match.checks import check_post_match_rules
from campaigns.rules.post_match.ventures import GO_AHEAD, TeamAssets, Venturer, follow_treasure_map
from tests.campaigns.rules.scripts import RULES, asks, offered, outcome, sheet
from tests.campaigns.warbands.lists import skill

RULE = RULES.post_match_rules
FOE = EnemyTeam("blue", "Blue", "Pit Fighters", "Blue King")
FELLED, FELL = CasualtyCause([FOE], FOE), CasualtyCause([FOE])
KURGAN, NORSE = "marauders-of-chaos-kurgan", "marauders-of-chaos-norse"
LICHE, MERCHANT = "restless-dead:liche", "merchant-caravans:caravan-merchant"
DEAD, LEG_WOUND, HAND_INJURY, RECOVERY = (1, 1), (2, 2), (3, 4), (4, 4)


def spell(key):
    return Effect(EffectKind.SPELL, slug=key)


def changes(effects):
    return [(each.kind, each.slug, each.amount) for each in effects if each.kind != EffectKind.STORY]


def injury(who, *replies, cause=FELLED, carries=()):
    return outcome(injuries.roll_serious_injury(who, cause, [RULES.items[slug] for slug in carries]), *replies)


def party_of(hero):
    return ExploringParty(RULES, hero.warband, {"udo": hero}, ["udo"])


def venturer(hero, *, shards=0, gold=0, wares=()):
    listed = [(RULES.items[slug], price) for slug, price in wares]
    return Venturer(
        party_of(hero), "udo", TeamAssets(shards, [item for item, _ in listed], lambda: gold, lambda: listed, set)
    )


def attempt(hero, rule, *replies, **means):
    finds = outcome(venturer(hero, **means).attempt(RULE[rule]), GO_AHEAD, *replies)
    return changes(effect for effects in finds.values() for effect in effects)


def test_a_rule_that_names_something_unknown_is_refused():
    broken = RULES.model_copy(update={"post_match_rules": {"x": RULE["eternal"].model_copy(update={"of": ("lich",)})}})
    with pytest.raises(ValueError, match=r"post_match_rules\.eternal\.of: .* 'lich'"):
        check_post_match_rules(broken)


def test_a_rule_is_on_the_card_of_whoever_has_it_and_a_teams_on_its_page():
    assert "Eternal" in dict(describe.ability_descriptions(sheet(LICHE)))
    assert "Apprentice" not in dict(describe.ability_descriptions(sheet("undead:necromancer")))
    assert "Foragers" not in dict(describe.ability_descriptions(sheet("hochland-bandits:thug")))
    assert any(
        "Foragers" in line for line in describe.warband_rules_in_words(RULES, RULES.warbands["hochland-bandits"])
    )


class TestVentures:
    BANDIT = sheet("hochland-bandits:footpad", skill("banditry"))

    def test_banditry_brings_a_d6_and_one(self):
        assert attempt(self.BANDIT, "banditry", 2, 6) == [("gold", "loot", 7)]

    @pytest.mark.parametrize(
        ("d66", "expected"),
        [(LEG_WOUND, [("stat", "M", -1)]), (DEAD, [("gone", Fate.KILLED, 0)]), ((5, 6), []), ((6, 1), [])],
    )
    def test_banditry_that_goes_wrong_is_a_serious_injury_from_nobody(self, d66, expected):
        assert attempt(self.BANDIT, "banditry", 1, d66) == expected

    @pytest.mark.parametrize(("dice", "expected"), [([2, (3, 4)], ("gold", "loot", 7)), ([1], ("miss", "", 1))])
    def test_a_con(self, dice, expected):
        assert attempt(sheet("hochland-bandits:huckster"), "slick-operator", *dice) == [expected]

    @pytest.mark.parametrize(("face", "doses"), [(2, 0), (3, 1), (6, 2)])
    def test_a_master_of_poisons_brews_d3_less_one(self, face, doses):
        brewed = attempt(sheet("dark-elves:high-born"), "master-of-poisons", face)
        assert brewed == [("gains", "fresh-venom", 0)] * doses

    def test_shornaals_ale_is_worth_nothing(self):
        assert attempt(sheet(f"{KURGAN}:seer-of-shornaal"), "shornaals-brew") == [("gains", "bugmans-ale", 0)]

    @pytest.mark.parametrize(
        ("face", "expected"), [(4, [("shards", "", -2), ("stat", "W", 1)]), (5, [("shards", "", -2)])]
    )
    def test_a_liche_with_two_shards_feeds(self, face, expected):
        assert attempt(sheet(LICHE), "feed-upon-magic", face, shards=2) == expected

    @pytest.mark.parametrize(("wounds", "shards"), [(8, 3), (4, 0)])
    def test_a_liche_cannot_feed_past_his_maximum_or_on_nothing(self, wounds, shards):
        assert not venturer(sheet(LICHE, W=wounds), shards=shards).can_try(RULE["feed-upon-magic"])

    @pytest.mark.parametrize(
        ("skills", "face", "gold"), [([], 2, 12), ([], 3, 25), ([], 5, 37), (["deal-breaker"], 4, 37)]
    )
    def test_a_merchant_trades(self, skills, face, gold):
        sold = attempt(sheet(MERCHANT, *map(skill, skills)), "merchants-trade", face, "sell", wares=[("net", 25)])
        assert sold == [("used", "net", 0), ("gold", "loot", gold)]

    def test_a_merchant_can_refuse_a_bid(self):
        assert attempt(sheet(MERCHANT), "merchants-trade", 1, "keep", wares=[("net", 25)]) == []

    def test_the_black_market_is_out_of_reach_without_help(self):
        assert not venturer(sheet(MERCHANT, skill("streetwise"))).can_try(RULE["connected"])

    def test_the_black_market_sells_an_artefact_to_a_merchant_of_great_repute(self):
        rare = [(slug, 0) for slug, item in RULES.goods.items() if item.rarity][:20]
        hero = sheet(MERCHANT, skill("streetwise"))
        bought = attempt(hero, "connected", (6, 6), 1, 2, "buy", gold=400, wares=rare)
        assert [(kind, amount) for kind, _, amount in bought] == [("gold", -400), ("gains", 0)]


@pytest.mark.parametrize(
    ("dice", "expected"),
    [
        ([1, 4], [("gold", "loot", 20)]),
        ([2, (1, 2)], [("shards", "", 1), ("gold", "loot", 30)]),
        ([3, (1, 2)], [("gains", "bugmans-ale", 50), ("gold", "loot", 30)]),
        (
            [4, "lucky-charm", (1, 2)],
            [("found", "lucky-charm", 10), ("gold", "loot", 30), ("discovery", "fine-manners", 1)],
        ),
        ([5, (1, 2, 3), 1], [("gold", "loot", 60), ("gains", "lucky-charm", 10)]),
        ([5, (1, 2, 3), 6], [("gold", "loot", 60), ("miss", "", 1)]),
        ([6, 6], [("shards", "", 5), ("gains", "mordheim-map", 20)]),
    ],
)
def test_a_treasure_map(dice, expected):
    captain = sheet(f"pirates:{RULES.warbands['pirates'].leader.slug}")
    finds = outcome(follow_treasure_map(party_of(captain), RULE["treasure-map"]), "follow", *dice)
    assert changes(e for each in finds.values() for e in each) == [("used", "treasure-map", 0), *expected]


def test_tomb_guardians_have_an_extra_die_with_nobody_standing():
    party = ExploringParty(RULES, RULES.warbands["tomb-guardians"], {}, [])
    assert changes(outcome(explore(party, won=False), 6)) == [("shards", "", 2)]


class TestIncome:
    @pytest.mark.parametrize(
        ("warband", "units", "gold"),
        [
            ("reikland", {"warrior": 7}, 35),
            ("hochland-bandits", {"thug": 7}, 40),
            ("hochland-bandits", {"thug": 3}, 45),
            ("maneaters", {"half-grown": 3, "sabretusk": 1}, 35),
            ("night-goblins", {"night-goblin": 2, "snotling": 5}, 45),
            ("night-goblins", {"night-goblin": 3, "snotling": 5}, 40),
        ],
    )
    def test_the_price_of_one_shard(self, warband, units, gold):
        team = [sheet(f"{warband}:{unit}") for unit, count in units.items() for _ in range(count)]
        assert total_for_shards(RULES, 1, income.size_for_income(RULES, team)) == gold

    @pytest.mark.parametrize(("eaten", "size"), [(0, 6), (2, 4), (5, 3)])
    def test_a_meal_lowers_the_count_but_never_below_one_an_ogre(self, eaten, size):
        assert income.size_for_income(RULES, [sheet("maneaters:half-grown")] * 3, eaten) == size

    @pytest.mark.parametrize(("dice", "treasury", "gold"), [((4, 4), 0, 20), ((4, 5), 90, -20), ((4, 5), 7, -7)])
    def test_dubious_income_stakes_his_xp(self, dice, treasury, gold):
        (effect,) = outcome(income.gamble(sheet(MERCHANT), RULE["dubious-income"], treasury), "yes", dice)
        assert effect.amount == gold

    def test_bribes_are_five_each(self):
        (effect,) = outcome(income.pay_bribes(sheet(MERCHANT), RULE["bribery"], 50), "yes", "4")
        assert effect.amount == -20

    def test_no_common_item_can_be_resold_at_a_profit_on_average(self):
        for item in (each for each in RULES.goods.values() if each.price_dice and not each.rarity):
            least = item.price + item.price_dice * item.price_times
            assert item.price // 2 + 1.75 * item.price_dice * item.price_times <= least, item.slug


class TestBlessing:
    CASTER = sheet("pit-veteran", spell("elemental-magic:blessing-of-the-elements"))

    @pytest.mark.parametrize(("replies", "face"), [(["keep"], 3), (["4"], 4), (["2"], 2), (["again:1", 6], 6)])
    def test_a_die_is_kept_moved_or_rolled_again(self, replies, face):
        assert outcome(blessing.with_blessing_offered(roll("winnings", "How much?")), 3, *replies) == face

    def test_a_six_cannot_go_up(self):
        assert offered(asks(blessing.with_blessing_offered(roll("winnings", "How much?")), 6)) == [
            "keep",
            "5",
            "again:1",
        ]

    def test_it_changes_one_die_of_a_d66_and_no_more(self):
        script = blessing.with_blessing_offered(injuries.roll_serious_injury(sheet(), FELLED))
        assert changes(outcome(script, (1, 3), "again:10", 2, 4)) == [("miss", "", 1)]

    def test_armour_stops_it(self):
        assert blessing.castable_blessing(self.CASTER, [RULES.items["helmet"]]) is None

    @pytest.mark.parametrize(("skills", "works"), [([], False), (["sorcery"], True)])
    def test_a_five_casts_it_only_with_sorcery(self, skills, works):
        caster = self.CASTER.with_effects([*map(skill, skills)])
        assert bool(outcome(blessing.cast_blessing(caster, blessing.castable_blessing(caster, [])), (2, 3))) == works


class TestInjuries:
    def test_a_mark_of_onogal_rolls_again(self):
        marked = sheet(f"{KURGAN}:champion", *gift_effects(RULES.gifts["mark-of-onogal"]))
        assert changes(injury(marked, DEAD, "again", RECOVERY)) == []

    def test_a_silver_death_mask_rolls_again(self):
        assert changes(injury(sheet(), DEAD, "again", RECOVERY, carries=["silver-death-mask"])) == []

    @pytest.mark.parametrize(
        ("item", "replies", "expected"),
        [
            ("hook-hand", [HAND_INJURY, 4], []),
            ("hook-hand", [HAND_INJURY, 3], [("stat", "WS", -1)]),
            ("hook-hand", [(2, 3), 4], []),
            ("hook-hand", [LEG_WOUND], [("stat", "M", -1)]),
            ("peg-leg", [LEG_WOUND, 4], []),
            ("peg-leg", [(2, 5), 6], []),
        ],
    )
    def test_a_hook_or_a_peg_ignores_its_own_injuries_on_a_four(self, item, replies, expected):
        assert changes(injury(sheet(), *replies, carries=[item])) == expected

    @pytest.mark.parametrize(
        ("wounds", "replies", "expected"),
        [
            (4, [LEG_WOUND, "wound"], [("stat", "W", -1)]),
            (4, [LEG_WOUND, "keep"], [("stat", "M", -1)]),
            (1, [LEG_WOUND], [("stat", "M", -1)]),
            (4, [RECOVERY], []),
            (4, [DEAD, 6], [("stat", "W", -3)]),
            (3, [DEAD, 6], [("gone", Fate.DEAD, 0)]),
        ],
    )
    def test_a_liche_pays_in_wounds(self, wounds, replies, expected):
        assert changes(injury(sheet(LICHE, W=wounds), *replies)) == expected

    def test_a_conqueror_cheats_death_once(self):
        conqueror = sheet("lustrian-reavers-conqueror:conqueror")
        first = injury(conqueror, DEAD, 1, LEG_WOUND)
        assert changes(first) == [("stat", "M", -1)]
        assert changes(injury(conqueror.with_effects(first), DEAD)) == [("gone", Fate.DEAD, 0)]

    @pytest.mark.parametrize(("replies", "dies"), [(["no"], False), (["yes", 2], True), (["yes", 3], False)])
    def test_only_fire_kills_the_black_orcs_troll(self, replies, dies):
        assert bool(changes(injury(sheet("black-orcs:troll"), *replies))) == dies

    def test_a_rotten_body_shrugs_off_its_own_censer_but_not_a_foe(self):
        monk = sheet("pit-veteran", skill("rotten-body"))
        assert changes(injury(monk, "yes", cause=FELL, carries=["censer"])) == []
        assert changes(injury(monk, DEAD, carries=["censer"])) == [("gone", Fate.DEAD, 0)]

    @pytest.mark.parametrize(("wounds", "expected"), [(4, [("stat", "W", -3)]), (2, [("stat", "W", -1)]), (1, [])])
    def test_a_goliath_never_takes_the_liches_last_wound(self, wounds, expected):
        assert (
            changes([outcome(assembly.roll_builders_lost_wounds(sheet(LICHE, W=wounds), RULE["goliath-assembly"]), 6)])
            == expected
        )


class TestAdvances:
    CONDEMNED = sheet(f"{KURGAN}:condemned")

    def test_a_liche_takes_a_skill_for_a_wound(self):
        assert outcome(advances.hero_advance(sheet(LICHE)), (4, 5), 1, "skill", "sorcery").slug == "sorcery"

    def test_maneater_brings_a_shooting_or_academic_skill(self):
        gains = outcome(
            advances.hero_advance_with_extras(sheet("maneaters:maneater-captain")), (1, 1), "maneater", "streetwise"
        )
        assert [each.slug for each in gains] == ["maneater", "streetwise"]

    def test_the_condemned_fixes_a_figure_past_his_maximum(self):
        after = self.CONDEMNED.with_effects(
            outcome(advances.hero_advance_with_extras(self.CONDEMNED), (3, 3), 1, 6, "fix")
        )
        assert (after.profile["S"], set(after.unit.written)) == (6, {"WS", "T", "A"})

    def test_the_condemned_can_lose_the_advance_instead(self):
        assert changes(outcome(advances.hero_advance_with_extras(self.CONDEMNED), (3, 3), 1, 1, "roll")) == []

    def test_the_condemned_carries_gear_once_all_four_are_fixed(self):
        nearly = self.CONDEMNED.with_effects([Effect(EffectKind.FIXED, "", stat, 4) for stat in ("WS", "S", "T")])
        settled = nearly.with_effects(outcome(advances.hero_advance_with_extras(nearly), (3, 3), 6, "fix"))
        assert [carrying.may_use(each, RULES.items["sword"]) for each in (nearly, settled)] == [False, True]
        assert settled.profile["A"] == 3

    @pytest.mark.parametrize(("xp", "doomed"), [(81, False), (82, True)])
    def test_the_condemned_is_doomed_at_ninety(self, xp, doomed):
        assert bool(chaos.overdue_profile_rule(sheet(f"{KURGAN}:condemned", xp=xp))) == doomed

    def test_a_knighted_squire_has_a_knights_rules_and_no_advance(self):
        squire = sheet("bretonnian-chapel-guard:squire")
        advance = outcome(
            advances.group_advance(squire, {"udo": "Udo"}, 4), (6, 6), "knight", "combat speed chapel-guard"
        )
        knight = squire.with_effects(advance.promoted_effects)
        assert (knight.unit.name, knight.unit.equipment) == ("Knight Errant", "knight")
        assert knight.profile == squire.profile
        errants = [sheet("bretonnian-chapel-guard:knight-errant")] * 3
        assert roster_limits.unit_problems(RULES, [*errants, knight], errants[0].unit) == []

    def test_a_wretch_is_hurt_by_a_second_talent(self):
        wretch = sheet(f"{next(s for s in RULES.warbands if s.startswith('court-of'))}:wretch")
        advance = outcome(advances.group_advance(wretch, {"udo": "Udo"}, 1), (6, 6), (5, 5), LEG_WOUND)
        assert changes(advance.promoted_effects) == [("stat", "M", -1)]


class TestSpells:
    MASTER = sheet(LICHE, spell("liche-necromancy:lifestealer"), spell("liche-necromancy:living-horror"))
    APPRENTICE = sheet("restless-dead:necromancer")

    def test_an_apprentice_draws_from_his_masters_spells(self):
        learnt = outcome(
            magic.learn_first_spell(replace(self.APPRENTICE, team_mates=[self.MASTER]), self.APPRENTICE.lore), 2
        )
        assert learnt.slug == "apprentice-necromancy:deathly-visage"

    @pytest.mark.parametrize(("team", "can_learn"), [([MASTER], False), ([], True)])
    def test_he_learns_no_more_than_a_living_master_knows(self, team, can_learn):
        known = [spell(f"apprentice-necromancy:{slug}") for slug in ("lifestealer", "deathly-visage")]
        apprentice = replace(self.APPRENTICE.with_effects(known), team_mates=team)
        assert (advances.A_SPELL in offered(asks(advances.hero_advance(apprentice), (1, 1)))) == can_learn
        assert bool(magic.learnable_lores(RULES.items["tome-of-magic"], apprentice)) == can_learn

    def test_a_seer_of_tchar_picks_one_spell_and_rolls_the_other(self):
        seer = sheet(f"{KURGAN}:seer-of-tchar")
        picked = outcome(magic.learn_first_spell(seer, seer.lore), "tchar-rituals:foresight")
        assert (
            outcome(magic.learn_first_spell(seer.with_effects([picked]), seer.lore), 2).slug
            == "tchar-rituals:dispel-magic"
        )

    def test_a_knight_studies_no_spells(self):
        knight = sheet("bretonnian-chapel-guard:questing-knight", skill("arcane-lore"))
        assert magic.learnable_lores(RULES.items["tome-of-magic"], knight) == []


class TestEyeOfTheGods:
    CHIEF = sheet(f"{KURGAN}:marauder-chieftain")

    def eye(self, leader, *mates, won=True, bonus=0):
        return chaos.roll_eye_of_the_gods(
            leader, chaos.eye_of_the_gods_rule(leader), [leader, *mates], won=won, bonus=bonus
        )

    @pytest.mark.parametrize(
        ("tribe", "skills", "bonus", "least"),
        [
            (KURGAN, [], 0, 12),
            (KURGAN, [], 3, 9),
            (NORSE, [], 1, 12),
            (KURGAN, ["tattooed-body"], 0, 10),
            (NORSE, ["tattooed-body"], 0, 11),
        ],
    )
    def test_the_score(self, tribe, skills, bonus, least):
        leader = sheet(f"{tribe}:marauder-chieftain", *map(skill, skills))
        assert asks(self.eye(leader, bonus=bonus)).chart[-1].rolls == (least, 12)

    def test_a_norse_leader_who_felled_nobody_is_never_noticed(self):
        assert outcome(self.eye(sheet(f"{NORSE}:marauder-chieftain")), (6, 6)) == chaos.ChaosOutcome()

    def test_the_mark_of_tchar_teaches_a_spell_and_ends_the_rolls(self):
        marked = self.CHIEF.with_effects(outcome(self.eye(self.CHIEF), (6, 6), "mark-of-tchar", 3).his)
        assert (list(marked.spells), chaos.eye_of_the_gods_rule(marked)) == (["tchar-rituals:foresight"], None)

    def test_a_team_has_one_god(self):
        seer = sheet(f"{KURGAN}:seer-of-onogal")
        assert offered(asks(self.eye(self.CHIEF, seer), (6, 6))) == ["mark-undivided", "mark-of-onogal"]
        assert chaos.mixed_marks_problems([self.CHIEF.with_effects(gift_effects(RULES.gifts["mark-of-arkhar"])), seer])

    def test_a_seer_who_leads_takes_his_own_gods_mark(self):
        seer = sheet(f"{KURGAN}:bloodfather", Effect(EffectKind.LEADER))
        assert changes(outcome(self.eye(seer), (6, 6)).his) == [("gift", "mark-of-arkhar", 0)]

    @pytest.mark.parametrize(("mates", "joins"), [([], True), ([sheet(f"{KURGAN}:spawn-of-chaos")], False)])
    def test_a_loser_becomes_the_teams_only_spawn(self, mates, joins):
        verdict = outcome(self.eye(self.CHIEF, *mates, won=False), (6, 6))
        assert (changes(verdict.his), bool(verdict.turns_into)) == ([("gone", Fate.LEFT, 0)], joins)
