"""The tests for fear in a charge."""

from fractions import Fraction

from campaigns.rules.combat.combatant import Combatant
from campaigns.rules.combat.psychology.leadership import FIGHTER_TESTS, LeadershipTest, rules_in_a_charge
from campaigns.rules.combat.score_breakdown import ScoreLine
from campaigns.rules.fight_events import Stance


def fear_test(slug: str, who: Combatant, foe: Combatant) -> LeadershipTest | None:
    """The test that he owes for charging this foe or for being charged by him, if any."""
    is_fearsome = rules_in_a_charge(foe, who, charging=slug == "fear-charged").any("has", "fear")
    test = LeadershipTest.of(slug, who, foe)
    return test if is_fearsome and who.state.stance == Stance.STANDING and test.is_owed else None


def fear_line(test: LeadershipTest) -> ScoreLine:
    why = f"On {test.dice_in_words}. If it is failed, {test.who.name} {FIGHTER_TESTS[test.slug].failed}"
    return ScoreLine(f"{test.who.name}'s test for fear", f"{test.needed} or less", why)


def fear_chances(tests: list[LeadershipTest]) -> dict[str, Fraction]:
    return {f"{each.who.name} passes fear": each.chance for each in tests}
