"""The lists' own fates for captives, as pure rules."""

from dataclasses import replace

import pytest

from campaigns.rules import roster_limits
from campaigns.rules.captivity import corpses, special_fates, taking_alive
from campaigns.rules.captivity.captor_team import CaptorTeam, GroupWithRoom, cage_capacity, count_prisoners
from campaigns.rules.captivity.special_fates import Captive
from campaigns.rules.captivity.wording import captivity_in_words
from campaigns.rules.career import SAT_OUT, Effect, EffectKind, new_sheet
from campaigns.rules.dice import replay
from campaigns.rules.founding import squad_problems
from campaigns.rules.injuries import CasualtyCause, EnemyTeam, roll_serious_injury
from campaigns.rules.rulebook import shipped_rules

RULES = shipped_rules()
COURT = "court-of-the-profane-pleasures-whipmaster"
SWORD = Effect(EffectKind.GAINS, "Sword", "sword", 10)


def sheet(warband, unit, name="Otto"):
    return new_sheet(RULES, RULES.warbands[warband], RULES.warbands[warband].units[unit], name)


def team(warband, *units):
    sheets = [sheet(warband, unit, unit) for unit in (RULES.warbands[warband].leader.slug, *units)]

    def has_room_for(newcomers):
        return not roster_limits.unit_problems(RULES, [*sheets, *newcomers], newcomers[0].unit)

    warriors = {f"{each.name}{place or ''}": each for place, each in enumerate(sheets)}
    return CaptorTeam(RULES, RULES.warbands[warband], "Us", warriors, has_room_for)


def fate(captor, slug):
    return captor.warband.captivity.fates[slug]


def champion(edge=0):
    """WS 4 and Ld 7."""
    skills = [Effect(EffectKind.SKILL, slug=slug) for slug in ("mighty-blow", "weapons-training")]
    return Captive(sheet("reikland", "champion").with_effects(skills), [SWORD], edge)


def played(script, *replies):
    return replay(script, [[reply] if isinstance(reply, int) else reply for reply in replies]).outcome


def dealt(captor, slug, captive, *replies):
    return played(special_fates.impose_fate(captor, fate(captor, slug), captive), *replies)


def total(effects, kind):
    return sum(each.amount for each in effects if each.kind == kind)


def xp_gained(outcome):
    return {key: xp for key, effects in outcome.warriors.items() if (xp := total(effects, EffectKind.BONUS_XP))}


@pytest.mark.parametrize(
    ("edge", "resistance", "unit"),
    [(0, (3, 4), "crew"), (0, (4, 4), "swabbie"), (1, (4, 4), "crew"), (-1, (3, 4), "swabbie")],
)
def test_the_captain_must_beat_the_captives_score_and_the_winner_adds_one(edge, resistance, unit):
    (recruit,) = dealt(team("pirates", "crew"), "press", champion(edge), (3, 4), resistance).recruits
    assert recruit.unit.slug == unit


def test_a_swabbie_keeps_his_profile_and_skills_and_gives_up_his_gear():
    outcome = dealt(team("pirates", "crew"), "press", champion(), (1, 1), (6, 6))
    assert outcome.recruits[0].unit.profile["WS"] == 4
    assert outcome.recruits[0].unit.skills == ("mighty-blow",)
    assert outcome.captor == [SWORD]


def test_a_new_crewman_swaps_his_gear_for_his_groups():
    axe = Effect(EffectKind.GAINS, slug="axe", amount=5)
    pirates = replace(team("pirates", "crew"), groups={"watch": GroupWithRoom("The Watch", "crew", [axe])})
    outcome = dealt(pirates, "press", champion(), (6, 6), (1, 1), "watch")
    assert outcome.recruits[0].unit.profile["WS"] == 3
    assert outcome.recruits[0].effects == [axe]
    assert outcome.captor == []


@pytest.mark.parametrize("crew", [[], ["crew"] * 6 + ["swabbie"] * 5], ids=["no crew", "five already"])
def test_there_is_no_swabbie_without_room_for_one(crew):
    assert dealt(team("pirates", *crew), "press", champion(), (1, 1), (6, 6)).recruits == []


def test_only_humans_are_pressed():
    pirates = team("pirates")
    assert not pirates.can_impose(fate(pirates, "press"), "dwarf")


def test_pressed_prisoners_are_crew_on_a_passed_test_and_otherwise_swabbies():
    pirates = team("pirates", "crew")
    outcome = played(
        special_fates.capture_people_found(pirates, fate(pirates, "press-prisoners"), 3, 0), (4, 4), (4, 5), (4, 5)
    )
    assert [each.slug for each in outcome.captor if each.kind == EffectKind.FREE_HIRE] == ["crew"]
    # One crewman makes room for one Swabbie.
    assert [each.unit.slug for each in outcome.recruits] == ["swabbie"]


@pytest.mark.parametrize(("dice", "swabbies"), [((4, 4), 1), ((4, 5), 0)])
def test_a_straggler_is_pressed_on_the_captains_leadership(dice, swabbies):
    pirates = team("pirates", "crew")
    assert (
        len(played(special_fates.capture_people_found(pirates, fate(pirates, "press-straggler"), 1, 0), dice).recruits)
        == swabbies
    )


@pytest.mark.parametrize(("dice", "recruits"), [([3], 0), ([4, (6, 6), (1, 1)], 1)])
def test_a_dead_henchman_is_dragged_off_on_a_four(dice, recruits):
    pirates = team("pirates")
    assert (
        len(played(corpses.drag_off_corpse(pirates, fate(pirates, "press"), champion(1)), *dice).recruits) == recruits
    )


@pytest.mark.parametrize(("warband", "unit"), [("pirates", "swabbie"), ("cursed-cavalcade", "captured-thrall")])
def test_a_pressed_unit_is_never_hired(warband, unit):
    assert "never hired" in squad_problems(RULES, RULES.warbands[warband].units[unit], "Lads", 1)[0]


@pytest.mark.parametrize(("face", "thralls", "xp"), [(2, 0, 0), (3, 1, 0), (5, 1, 0), (6, 0, 1)])
def test_the_throne_of_worms(face, thralls, xp):
    outcome = dealt(team("cursed-cavalcade"), "throne-of-worms", champion(), face)
    assert [each.kind for each in outcome.captive] == [EffectKind.GONE]
    assert len(outcome.recruits) == thralls
    assert sum(xp_gained(outcome).values()) == xp


def test_a_slave_digs_up_a_shard_and_dies_or_escapes():
    slavers = team("sons-of-hashut")
    died, escaped = dealt(slavers, "work", champion(), 2), dealt(slavers, "work", champion(), 1, 6)
    assert [total(each.captor, EffectKind.SHARDS) for each in (died, escaped)] == [1, 1]
    assert [SWORD in each.captor for each in (died, escaped)] == [True, False]
    assert [each.kind for each in escaped.captive] == [EffectKind.FREED, EffectKind.BONUS_XP]
    assert total(escaped.captive, EffectKind.BONUS_XP) == 3


def test_cruel_fate_needs_a_flesh_merchant():
    without, court = team(COURT), team(COURT, "flesh-merchant")
    assert not without.can_impose(fate(court, "cruel-fate"))
    assert dealt(court, "cruel-fate", champion(), "yes").recruits[0].unit.slug == "wretch"


@pytest.mark.parametrize(("captive", "fewer"), [(champion(), 1), (Captive(sheet("maneaters", "maneater-captain")), 2)])
def test_a_meal_is_an_xp_and_one_fewer_or_two_if_large(captive, fewer):
    outcome = dealt(team("maneaters"), "eat", captive, "yes")
    assert total(outcome.captor, EffectKind.MEAL) == fewer
    assert xp_gained(outcome) == {"maneater-captain": 1}


@pytest.mark.parametrize(
    ("prisoners", "replies", "xp", "gold"),
    [
        (2, [], {"black-dwarf-sorcerer": 1}, 0),
        (3, [3, "gaoler1", "gaoler1"], {"gaoler1": 2}, 0),
        (5, [1, 1, 4, "gaoler1", "black-dwarf-sorcerer"], {"gaoler1": 1, "black-dwarf-sorcerer": 1}, 20),
    ],
)
def test_hashuts_reward_goes_by_the_number_sent(prisoners, replies, xp, gold):
    dwarfs = team("black-dwarfs", "gaoler")
    script = special_fates.send_captives_away(dwarfs, fate(dwarfs, "hashuts-reward"), [champion()], prisoners)
    outcome = played(script, "gaoler1", *replies)
    assert xp_gained(outcome) == xp
    assert total(outcome.captor, EffectKind.GOLD) == gold
    assert total(outcome.captor, EffectKind.PRISONERS) == -prisoners


def test_the_engine_is_away_while_its_escort_is():
    dwarfs, engine = team("black-dwarfs"), [RULES.items["engine-of-chaos"]]
    outcome = played(
        special_fates.send_captives_away(dwarfs, fate(dwarfs, "hashuts-reward"), [], 1), "black-dwarf-sorcerer"
    )
    away = dwarfs.warriors["black-dwarf-sorcerer"].with_effects(outcome.warriors["black-dwarf-sorcerer"])
    assert cage_capacity(dwarfs.warband, engine, [away]) == 0
    assert cage_capacity(dwarfs.warband, engine, [away.with_effects([SAT_OUT])]) == 6


def test_prisoners_are_locked_up_while_there_is_room():
    dwarfs = team("black-dwarfs")
    assert (
        count_prisoners(played(special_fates.capture_people_found(dwarfs, fate(dwarfs, "lock-up"), 3, 2)).captor) == 2
    )


@pytest.mark.parametrize(
    ("captor", "warband", "unit", "caught"),
    [
        ("black-dwarfs", "reikland", "warrior", True),
        ("black-dwarfs", "maneaters", "maneater-captain", False),
        ("black-dwarfs", "skaven-pestilens", "giant-rat", False),
        (COURT, "skaven-pestilens", "giant-rat", True),
        (COURT, "maneaters", "maneater-captain", False),
        ("cursed-cavalcade", "reikland", "warrior", True),
        ("cursed-cavalcade", "reikland", "champion", False),
        ("cursed-cavalcade", "dwarf-rangers", "beardling", False),
    ],
)
def test_whom_each_weapon_catches(captor, warband, unit, caught):
    assert taking_alive.can_be_caught(RULES.warbands[captor].captivity.capture, sheet(warband, unit)) == caught


@pytest.mark.parametrize(
    ("replies", "caught"),
    [(["yes", 4], False), (["yes", 5], True), (["no", "yes"], False), (["no", "no", "yes", 5], True)],
)
def test_a_misericordia_catches_on_a_five_and_a_denial_needs_a_witness(replies, caught):
    rule = RULES.warbands["cursed-cavalcade"].captivity.capture
    assert played(taking_alive.ask_if_caught(rule, sheet("reikland", "warrior"), "Count"), *replies) == caught


def test_captured_is_rolled_again_when_the_captor_is_full():
    full = EnemyTeam("them", "Them", "Cursed Cavalcade", "Count", is_full=True)
    effects = played(roll_serious_injury(champion().sheet, CasualtyCause([full], full)), (6, 1), (6, 1), (2, 2))
    assert [(each.slug, each.amount) for each in effects] == [("M", -1)]


@pytest.mark.parametrize(("dice", "gear"), [([3, 3], []), ([3, 4], [SWORD]), ([4], [SWORD])])
def test_each_looter_has_a_four_and_a_body_is_looted_once(dice, gear):
    outcome = played(corpses.loot_corpse("Us", ["Kurt", "Lutz"], 4, champion()), *dice)
    assert [each for each in outcome.captor if each.kind == EffectKind.GAINS] == gear


def test_the_reference_words_a_fate_from_its_chart():
    assert (
        "The Throne of Worms, for a captive. D6. 1–2: Gone for good. 3–5: Joins the Captured Thralls. "
        "6: Gone for good. 1 XP for a random hero."
    ) in captivity_in_words(RULES, RULES.warbands["cursed-cavalcade"])
