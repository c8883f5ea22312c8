"""The test for being all alone, and what it costs to break from combat."""

from collections.abc import Sequence
from dataclasses import replace

from campaigns.rules.combat.combatant import Combatant
from campaigns.rules.combat.hits.sequence import AttackProgress, Hit, HitSequence
from campaigns.rules.combat.hits.wounding import blow_scores, harm_events, target_defences, weapon_hit
from campaigns.rules.combat.melee.attack import CRITICAL_BLOW
from campaigns.rules.combat.pending_events import PendingEvents
from campaigns.rules.combat.psychology.leadership import LeadershipTest
from campaigns.rules.combat.rolls import titled_script
from campaigns.rules.dice import TWO_D6, Script, roll
from campaigns.rules.fight import FightState
from campaigns.rules.fight_events import FightEvent, Stance

ALL_ALONE = "all-alone"


def roll_for_all_alone(test: LeadershipTest, foes: Sequence[Combatant]) -> Script[list[FightEvent]]:
    """If he fails, each of these foes hits him once with no roll, and he runs if he still can."""
    passed, events = yield from test.roll()
    if passed or not foes:
        return events
    pending = PendingEvents([test.who, *foes])
    pending.add(events)
    for foe in foes:
        if (who := pending.updated(test.who)).state.is_in_play:
            pending.add((yield from titled_script(f"{foe.name}'s free hit", foe.state.slug, _free_hit(foe, who))))
    if pending.updated(test.who).state.stance == Stance.STANDING:
        inches = yield from roll("flee", f"How far does {test.who.name} run?", TWO_D6)
        pending.remark(f"{test.who.name} runs {inches}″.")
    return pending.events


def _free_hit(foe: Combatant, victim: Combatant) -> Script[list[FightEvent]]:
    hit = weapon_hit(foe, victim, foe.items_in_hand().items[:1], victim.items_in_hand().items, "blow")
    start = AttackProgress(hits=(Hit(),), critical_used=foe.has_done_this_turn(CRITICAL_BLOW))
    tally = yield from HitSequence((replace(blow_scores(hit), barrage=False),), target_defences(hit), start).play()
    return harm_events(tally, hit, foe.state.slug, f"{foe.name}'s hit does no harm.")


def may_be_all_alone(who: Combatant, fight: FightState) -> bool:
    """Whether he owes the test as this turn ends, unless a friend is near."""
    if fight.current_side is not fight.sides[who.state.side] or who.state.stance != Stance.STANDING:
        return False
    return len(fight.standing_opponents(who.state)) > 1 and LeadershipTest.of(ALL_ALONE, who).is_owed
