"""Setting up a Leadership test from the fight as it stands. Its dice are rolled as a call to the referee."""

from collections.abc import Collection, Mapping

from campaigns.rules.combat.psychology.leadership import BORROWS, ROUT, LeadershipTest
from campaigns.rules.refusal import Refusal
from pitfighter.matches.ringside.fight_log import FightLog
from pitfighter.matches.ringside.fighter_cards import FighterCard

# The kind of call. Its `thing` says which test, and its `who` is a fighter, or for a rout test, a side.
LEADERSHIP = "leadership"


def leadership_test(
    fight_log: FightLog, cards: Mapping[str, FighterCard], test: str, who: str, ticked: Collection[str] = ()
) -> LeadershipTest:
    state = fight_log.rout_tester(who) if test == ROUT else fight_log.fighter_state(who)
    side = fight_log.side(state.side)
    if test != ROUT and not state.is_in_play:
        raise Refusal(f"{state.name} is out of action, and takes no test.")
    team = [cards[each.slug].combatant for each in side.fighters]
    foes = (each.combatant for each in cards.values() if each.state.side != side.slug)
    found = LeadershipTest(test, cards[state.slug].combatant.with_team(team, foes), side, team, ticked)
    if BORROWS in ticked and not found.leadership_lender:
        raise Refusal(f"Nobody can lend {state.name} a better Leadership just now.")
    return found
