import pytest

from campaigns.rules.experience import ExperienceFacts, best_award_in_group, experience_award
from tests.campaigns.rules.scripts import RULES


@pytest.mark.parametrize(
    ("deeds", "xp"),
    [
        (ExperienceFacts(hero=True, won=False), 1),
        (ExperienceFacts(hero=False, won=True), 2),
        (ExperienceFacts(hero=True, won=True, opponents_wounded=2), 4),
        (ExperienceFacts(hero=False, won=False, opponents_wounded=3), 4),
        (ExperienceFacts(hero=True, won=False, monster_wounds=3, monsters_slain=1), 6),
        (ExperienceFacts(hero=False, won=False, monster_wounds=3, monsters_slain=1), 4),
        (ExperienceFacts(hero=True, won=True, opponents_wounded=5, survived=False), 0),
    ],
)
def test_what_one_fighter_earns(deeds, xp):
    assert experience_award(RULES, deeds).xp == xp


def test_a_group_gains_what_its_best_survivor_earned():
    members = [
        ExperienceFacts(hero=False, won=True, opponents_wounded=3, survived=False),
        ExperienceFacts(hero=False, won=True, opponents_wounded=1),
        ExperienceFacts(hero=False, won=True),
    ]
    earned = best_award_in_group(RULES, members)
    assert (earned.xp, earned.reasons) == (3, "competed, won, wounded 1 opponent")
