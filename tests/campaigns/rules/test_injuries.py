from dataclasses import replace

import pytest

from campaigns.rules.career import Effect, EffectKind
from campaigns.rules.injuries import CasualtyCause, EnemyTeam, roll_for_old_wounds, roll_serious_injury
from campaigns.rules.rulebook import shipped_rules
from tests.campaigns.rules.scripts import PAIRS, after, asks, offered, outcome, sheet

RATS = EnemyTeam("rats", "Sump Rats", "Pit Fighters", "Hagen")
CROWS = EnemyTeam("crows", "Gallows Crows", "Pit Fighters", "Lutz", won=True)
BY_A_HERO = CasualtyCause([RATS, CROWS], RATS, "Falk")
BY_A_PIT = CasualtyCause([RATS, CROWS])

DEAD = [("gone", "dead", 0)]


def suffers(*replies, who=None, downfall=BY_A_HERO):
    effects = outcome(roll_serious_injury(who or sheet(), downfall), *replies)
    return [(effect.kind, effect.slug, effect.amount) for effect in effects if effect.kind != EffectKind.STORY]


# The results that need no second roll.
PLAIN = {
    **dict.fromkeys([11, 12, 13, 14, 15], DEAD),
    22: [("stat", "M", -1)],
    26: [("stat", "T", -1)],
    32: [("condition", "old-battle-wound", 0)],
    33: [("stat", "I", -1)],
    34: [("stat", "WS", -1)],
    36: [("stripped", "all", 0)],
    **{roll: [] for roll in (41, 42, 43, 44, 45, 46, 51, 52, 53, 54, 55)},
    61: [("captured", "rats", 0)],
    62: [("condition", "hardened", 0)],
    63: [("condition", "hardened", 0)],
    64: [("condition", "scars", 0)],
    66: [("bonus-xp", "", 1)],
}
# For these, the result of each face of the D6 that follows.
MISSES_ONE = [("miss", "", 1)]
WITH_A_DIE = {
    23: [[("condition", "one-arm", 0)]] + [MISSES_ONE] * 5,
    24: [[("condition", "stupidity", 0)]] * 3 + [[("condition", "frenzy", 0)]] * 3,
    25: [[("condition", "lame", 0)]] + [MISSES_ONE] * 5,
    31: [[("condition", "one-eye", 0), ("stat", "BS", -1)]] * 6,
    35: [[("miss", "", matches)] for matches in (1, 1, 2, 2, 3, 3)],
    56: [[("condition", "hatred", 0)]] * 6,
}


def test_the_tables_in_this_file_cover_the_whole_chart():
    assert {*PLAIN, *WITH_A_DIE, 16, 21, 65} == {10 * tens + units for tens, units in PAIRS}


@pytest.mark.parametrize("roll", PLAIN)
def test_each_plain_result(roll):
    assert suffers(divmod(roll, 10)) == PLAIN[roll]


@pytest.mark.parametrize("roll", WITH_A_DIE)
def test_each_face_of_each_second_roll(roll):
    assert [suffers(divmod(roll, 10), face) for face in range(1, 7)] == WITH_A_DIE[roll]


def test_a_henchman_dies_on_a_one_or_a_two():
    assert [suffers(face, who=sheet("pursuer")) for face in range(1, 7)] == [DEAD, DEAD, [], [], [], []]


def test_a_leg_wound_shows_in_the_profile_with_its_reason():
    effects = outcome(roll_serious_injury(sheet(), BY_A_HERO), (2, 2))
    assert after(sheet(), effects).profile["M"] == 3
    assert effects[0].text == "Leg Wound: −1 M"


@pytest.mark.parametrize("roll", [(1, 6), (2, 1)])
@pytest.mark.parametrize("count", range(1, 7))
def test_multiple_injuries_applies_a_d6_of_further_results(roll, count):
    assert suffers(roll, count, *[(6, 6)] * count) == [("bonus-xp", "", 1)] * count


def test_multiple_injuries_rolls_again_for_dead_captured_and_itself():
    assert suffers((1, 6), 2, (1, 1), (6, 1), (2, 1), (2, 2), (1, 5), (3, 6)) == [
        ("stat", "M", -1),
        ("stripped", "all", 0),
    ]


def test_injuries_stop_at_one_even_within_one_roll():
    assert suffers((1, 6), 3, (2, 6), (2, 6), (2, 6)) == [("stat", "T", -1)] * 2


def test_a_second_eye_retires_him():
    one_eyed = sheet("pit-veteran", Effect(EffectKind.CONDITION, slug="one-eye"))
    assert suffers((3, 1), who=one_eyed) == [("gone", "retired", 0)]


def test_losing_both_eyes_in_one_match_ends_his_rolls():
    assert suffers((1, 6), 6, (3, 1), 2, (3, 1))[-1] == ("gone", "retired", 0)


def test_missed_matches_add_up():
    effects = outcome(roll_serious_injury(sheet(), BY_A_HERO), (1, 6), 2, (3, 5), 6, (2, 3), 4)
    assert after(sheet(), effects).matches_to_miss == 4


@pytest.mark.parametrize(
    ("downfall", "captor"),
    [
        (BY_A_HERO, "rats"),
        (BY_A_PIT, "crows"),
        (CasualtyCause([RATS]), None),
        (CasualtyCause([CROWS], replace(RATS, holds_captives=False)), "crows"),
    ],
)
def test_who_gets_the_captive(downfall, captor):
    assert suffers((6, 1), downfall=downfall) == ([("captured", captor, 0)] if captor else [])


def hates(downfall, *replies):
    return outcome(roll_serious_injury(sheet(), downfall), (5, 6), *replies)[0].text


def test_bitter_enmity_names_whom_he_hates():
    assert [hates(BY_A_HERO, face) for face in range(1, 7)] == [
        *["Hates Falk"] * 3,
        "Hates Hagen",
        "Hates all of Sump Rats",
        "Hates every team of Pit Fighters",
    ]


def test_he_hates_the_leader_of_a_henchman_who_downed_him():
    assert hates(CasualtyCause([RATS], RATS), 1) == "Hates Hagen"


def test_with_nobody_to_blame_the_owner_picks_a_team():
    assert offered(asks(roll_serious_injury(sheet(), BY_A_PIT), (5, 6))) == ["rats", "crows"]
    assert hates(BY_A_PIT, "crows", 5) == "Hates all of Gallows Crows"


def test_a_won_duel_pays_fifty_gold_and_two_xp():
    assert suffers((6, 5), "won", "yes") == [("gold", "prize", 50), ("bonus-xp", "", 2)]


def test_a_lost_duel_strips_him_and_rolls_until_eleven_to_thirty_five():
    assert suffers((6, 5), "lost", "yes", (3, 6), (6, 6), (3, 4)) == [("stripped", "arms", 0), ("stat", "WS", -1)]
    assert suffers((6, 5), "lost", "yes", (1, 1))[-1:] == DEAD


def test_a_duel_needs_a_witness_and_is_asked_again_if_they_deny_it():
    assert asks(roll_serious_injury(sheet(), BY_A_HERO), (6, 5), "won").for_witness
    assert offered(asks(roll_serious_injury(sheet(), BY_A_HERO), (6, 5), "won", "no")) == ["won", "lost"]


def test_an_old_wound_benches_him_on_a_one_and_each_wound_rolls():
    assert [outcome(roll_for_old_wounds(shipped_rules(), "Udo", 1), face) for face in range(1, 7)] == [True] + [
        False
    ] * 5
    assert outcome(roll_for_old_wounds(shipped_rules(), "Udo", 2), 6, 1)
    assert not outcome(roll_for_old_wounds(shipped_rules(), "Udo", 2), 6, 2)
