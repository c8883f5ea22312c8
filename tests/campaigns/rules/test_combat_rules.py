"""The words of a combat rule that no shipped entry uses yet, and what becomes of those that are not applied."""

import re
import tomllib
from fractions import Fraction as F
from pathlib import Path
from typing import Literal, get_args, get_origin

import pytest

from campaigns.rules.career import Effect, EffectKind
from campaigns.rules.combat.combatant_builders import warrior_combatant
from campaigns.rules.combat.melee.strike_order import EngagedFighter, order_of_blows
from campaigns.rules.combat.vocabulary.combat_book import CombatBook
from campaigns.rules.combat.vocabulary.coverage import Coverage, combat_entries, coverage_of
from campaigns.rules.combat.vocabulary.rule_text import WORDS, rule_in_words
from campaigns.rules.edits import edited_rules
from campaigns.rules.fight import FightState
from campaigns.rules.fight_events import FightEvent, Stance
from campaigns.rules.fight_sides import FighterState, FightSide
from campaigns.rules.inherited_combat_rules import without_shipped_combat
from campaigns.rules.refusal import Refusal
from campaigns.rules.schema import CombatEntry, CombatRule
from tests.campaigns.rules.combatants import PLAIN, attack, attack_on, figures, foe, man, told
from tests.campaigns.rules.scripts import RULES, outcome, sheet

MANUAL = (Path(__file__).parents[3] / "docs" / "combat-rules.md").read_text(encoding="utf-8")


def parsed(text):
    return tuple(CombatRule(**each) for each in tomllib.loads(f"rules = [{text}]")["rules"])


def book_with(text):
    """The shipped rules, but with these for the skill Leap."""
    skill = RULES.skills["leap"].model_copy(update={"combat": parsed(text)})
    return CombatBook(RULES.model_copy(update={"skills": RULES.skills | {"leap": skill}}))


def built(book, *gear, name="Udo", state=None, skills=("leap",), unit=PLAIN):
    his = sheet(unit, *(Effect(EffectKind.SKILL, slug=slug) for slug in skills))
    state = state or FighterState(name, name, name, 1, 7, his.tags)
    return warrior_combatant(state, his, {slug: RULES.items[slug] for slug in gear}, book)


def with_rules(text, *gear, **more):
    return built(book_with(text), *gear, **more)


# Against T5 a 6 wounds, so there is no critical: a plain attack wounds 1 time in 12.
@pytest.mark.parametrize(
    ("rules", "chance"),
    [
        ('{ reroll = "wound" }', F(1, 2) * F(11, 36)),
        ('{ reroll_successes = "hit" }', F(1, 4) * F(1, 6)),
        ('{ reroll = "hit", reroll_successes = "hit" }', F(1, 12)),
        ("{ needs = { hit = 2 } }", F(5, 6) * F(1, 6)),
        ('{ when = "throw", needs = { hit = 2 } }', F(1, 12)),
        ('{ against = "human", needs = { hit = 1 } }', F(1, 6)),
        ('{ against = "orc", needs = { hit = 1 } }', F(1, 12)),
        ('{ to = "foe", set = { T = 7 } }', 0),
        ('{ to = "foe", save = { armour = 4 }, reroll = "armour" }', F(1, 12) * F(1, 4)),
    ],
)
def test_the_chance_of_a_wound(rules, chance):
    assert attack(with_rules(rules, "sword"), foe(T=5)).chances()["A wound"] == chance


@pytest.mark.parametrize(
    ("his", "hers", "label", "figure"),
    [
        ("{ add = { strength = 3, pierce = 2 } }", "{ save = { unmodified = 5 } }", "Armour save", "5+"),
        ('{ ignores = "armour" }', "{ save = { unmodified = 5 } }", "Armour save", "No"),
        ('{ has = "fire" }', '{ unless = "fire", save = { ward = 4 } }', "Leap", None),
        ('{ has = "magic" }', '{ unless = "fire", save = { ward = 4 } }', "Leap", "4+"),
        ('{ has = "fire" }', '{ when = "fire", to = "foe", add = { strength = 1 } }', "To wound", "3+"),
        ("{ times = { strength = 2 } }", "{ add = { T = 2 } }", "To wound", "3+"),
        ('{ has = "magic" }', '{ immune = "criticals" }', "Critical", "No"),
        ('{ has = "magic" }', "{ injury_chart = { stunned = 2, out = 4 } }", "Out of action", "4+"),
        ('{ extra_attack = "Bite" }', '{ to = "foe", add = { hit = -2 } }', "Attacks", "2"),
    ],
)
def test_the_score_between_two_rules(his, hers, label, figure):
    assert figures(attack(with_rules(his, "sword"), with_rules(hers, name="Foe"))).get(label) == figure


def test_an_extra_attack_can_strike_after_the_rest():
    biter = with_rules('{ extra_attack = "Bite", has = "strike-last" }', "sword")
    combat = [EngagedFighter(each, each.items_in_hand()) for each in (biter, foe(I=2))]
    assert [turn.name for place in order_of_blows(combat) for turn in place] == ["Udo", "Foe", "Udo"]


def test_a_team_mates_rule_counts_when_it_is_ticked():
    cook = with_rules('{ tick = "Near the cook", to = "team", add = { hit = 1 } }', name="Cook")
    helped = man("sword").with_team([cook])
    assert [figures(attack(helped, foe(), ticked=each))["To hit"] for each in ([], ["leap"])] == ["4+", "3+"]


@pytest.mark.parametrize(("once", "is_back"), [("turn", True), ("fight", False)])
def test_a_ticked_rule_is_used_up(once, is_back):
    udo = with_rules(f'{{ tick = true, once = "{once}", add = {{ hit = 1 }} }}', "sword")
    fight = FightState([FightSide("Udo's", "Udo's", [udo.state])])
    for event in outcome(attack(udo, foe(), ticked=["leap"]).script(), 1):
        fight.play(event)
    assert udo.optional_rules == []
    fight.play(FightEvent("turn", "Udo's"))
    assert bool(udo.optional_rules) == is_back


TURNS = [FightEvent("turn", "blues"), FightEvent("turn", "reds")]
WOUND, BOWLED_OVER = (
    FightEvent("blow", "Udo", wounds=1),
    FightEvent("blow", "Udo", stance=Stance.KNOCKED_DOWN, wounds=0),
)


@pytest.mark.parametrize(
    ("lasts", "events", "strength"),
    [
        ("turn", [], 5),
        ("turn", TURNS[:1], 3),
        ("next-turn", TURNS[:1], 5),
        ("next-turn", TURNS, 3),
        ("until-down", [WOUND], 5),
        ("until-down", [BOWLED_OVER], 3),
        ("until-wounded", [BOWLED_OVER], 5),
        ("until-wounded", [WOUND], 3),
        ("fight", [*TURNS, WOUND, BOWLED_OVER], 5),
        ("fight", [FightEvent("effect-ends", "Udo", "skills:leap")], 3),
    ],
)
def test_a_lasting_effect_counts_until_it_ends(lasts, events, strength):
    book, state = book_with(f'{{ lasts = "{lasts}", add = {{ S = 2 }} }}'), FighterState("Udo", "Udo", "reds", 3, 7)
    fight = FightState([FightSide("reds", "Reds", [state]), FightSide("blues", "Blues", [])])
    for event in (*book.start_effect("skills:leap", "Udo"), *events):
        fight.play(event)
    assert built(book, state=state, skills=()).stat("S") == strength


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        ('{ against = "orc", reroll = "rout" }', "Against Orc: re-rolls a failed rout test."),
        ('{ once = "fight", add = { hit = 1 } }', "Once a fight: +1 to hit."),
        (
            "{ roll = 4, hits = 1, set = { strength = 3 } }",
            "On a 4+: automatic hits (1), Strength is 3.",
        ),
    ],
)
def test_a_rule_that_is_not_applied_is_shown_in_words(rule, words):
    assert attack(with_rules(rule, "sword"), foe()).notes == [("Udo: Leap", words)]


@pytest.mark.parametrize(
    ("rules", "coverage"),
    [
        (None, Coverage.UNAPPLIED),
        ("", Coverage.NO_BEARING),
        ('{ has = "fear" }', Coverage.APPLIED),
        ('{ has = "fear" }, { by_hand = "He flies." }', Coverage.PARTLY),
        ('{ by_hand = "He flies." }', Coverage.UNAPPLIED),
    ],
)
def test_how_much_of_an_entry_is_applied(rules, coverage):
    assert coverage_of(CombatEntry(slug="x", name="X", combat=None if rules is None else parsed(rules))) == coverage


def literal_words(annotation):
    if get_origin(annotation) is Literal:
        return [each for each in get_args(annotation) if isinstance(each, str)]
    return [word for each in get_args(annotation) for word in literal_words(each)]


@pytest.mark.parametrize("field", CombatRule.model_fields)
def test_every_word_has_its_english_and_is_in_the_manual(field):
    words = literal_words(CombatRule.model_fields[field].annotation)
    table = WORDS.get(WORDS["tables"].get(field, field), words)
    assert field in WORDS["fields"]
    assert [word for word in words if word not in table] == []
    assert [word for word in (field, *words) if not re.search(f'[`" ]{word}[`" ]', MANUAL)] == []


def test_every_shipped_rule_can_be_put_into_words():
    assert all(rule_in_words(rule) for _, entry in combat_entries(RULES) for rule in entry.combat or ())


def test_the_manuals_example_loads():
    book = CombatBook(edited_rules(tomllib.loads(re.search("```toml\n(.*?)```", MANUAL, re.S)[1])))
    assert book.rules_of("skills:bellow").unapplied == ()


def test_equal_attacks_give_one_key_for_a_table():
    assert len({attack_on(man("sword", "axe"), foe("sword"), parry=True).sequence() for _ in range(2)}) == 1


def test_more_attacks_than_anyone_could_roll_are_refused_before_they_are_listed():
    with pytest.raises(Refusal, match="the referee takes 20"):
        attack(
            with_rules(", ".join(f"{{ times = {{ A = 3 }}, add = {{ hit = {n} }} }}" for n in range(1, 13)), "axe"),
            foe(),
        )


def as_first_released(entry, **changes):
    return {name: value for name, value in entry.as_data().items() if name not in ("combat", "weapon")} | changes


def test_an_old_edit_of_a_weapons_price_leaves_it_its_rules():
    book = CombatBook(edited_rules({"goods": {"halberd": as_first_released(RULES.goods["halberd"], price=12)}}))
    udo = built(book, "halberd", "shield", skills=())
    assert str(udo.items_in_hand()) == "Halberd"
    assert figures(attack(udo, foe()))["To wound"] == "3+"


def test_an_old_copy_of_a_warband_has_its_units_rules():
    cult = RULES.warbands["cult-of-the-possessed"]
    units = {slug: as_first_released(unit) for slug, unit in cult.units.items()}
    rules = edited_rules({"warbands": {"ours_own": cult.as_data() | {"units": units, "tags": [cult.slug]}}})
    assert rules.warbands["ours_own"].units["magister"].combat == parsed('{ tags = "unholy" }')


def test_an_edit_that_repeats_the_shipped_rules_goes_on_following_them():
    edits = without_shipped_combat({"goods": {"axe": RULES.goods["axe"].as_data() | {"price": 6}}})
    assert edits["goods"]["axe"]["combat"] is None


@pytest.mark.parametrize(
    ("rules", "dice", "words"),
    [
        ('{ inflicts = "wound" }', [4, 5], "Udo takes Foe out."),
        ('{ inflicts = "injury" }', [4, 3], "Udo stuns Foe."),
        ('{ inflicts = "fleeing" }', [4], "Foe flees 2D6″."),
        ('{ reroll = "injury" }', [4, 4, 1, 5], "Udo takes Foe out."),
        ('{ test = "T", inflicts = "wound" }', [4, 1, 4, 1], "Udo knocks Foe down."),
        ('{ on = "round", to = "foe", hits = "2D3", set = { strength = 5 } }', [[1, 1], 2, 5], "Udo takes Foe out."),
        ('{ on = "round", test = "Ld", cannot = "attack" }', [[4, 4]], "Udo cannot attack (Leap)."),
    ],
)
def test_what_the_dice_of_a_rule_come_to(rules, dice, words):
    udo, other = with_rules(rules, "sword"), foe()
    assert told(attack(udo, other), [udo, other], *dice).endswith(words)


def test_a_victim_can_have_being_taken_out_rolled_again():
    tough = with_rules('{ to = "foe", reroll = "injury" }', name="Foe")
    assert attack(man("sword", S=1), tough).chances()["Out of action"] == F(1, 2) * F(1, 6) * F(1, 9)
