"""The formulas that no list or house rule varies, against the whole of the printed charts. A 7 is no chance."""

from campaigns.rules.combat.hits.wounding import save_modifier, score_to_wound
from campaigns.rules.combat.melee.attack import score_to_hit
from campaigns.rules.combat.throwing import score_to_throw
from campaigns.rules.dice import highest_passing_roll

FIGURES = range(1, 11)


def chart(score):
    """A row for each of the attacker's figures, and in it a digit for each of the defender's."""
    return ["".join(str(score(row, column)) for column in FIGURES) for row in FIGURES]


def test_to_hit():
    assert chart(score_to_hit) == [
        "4455555555",
        "3444555555",
        "3344445555",
        "3334444455",
        "3333444444",
        "3333344444",
        "3333334444",
        "3333333444",
        "3333333344",
        "3333333334",
    ]


def test_to_wound():
    assert chart(score_to_wound) == [
        "4566777777",
        "3456677777",
        "2345667777",
        "2234566777",
        "2223456677",
        "2222345667",
        "2222234566",
        "2222223456",
        "2222222345",
        "2222222234",
    ]


def test_the_save_modifier():
    assert [save_modifier(strength) for strength in FIGURES] == [0, 0, 0, -1, -2, -3, -4, -5, -6, -6]


def test_to_throw():
    assert [score_to_throw(skill) for skill in FIGURES] == [6, 5, 4, 3, 2, 1, 0, -1, -2, -3]


def test_a_six_fails_any_test_of_a_characteristic():
    assert [highest_passing_roll(figure) for figure in FIGURES] == [1, 2, 3, 4, 5, 5, 5, 5, 5, 5]
