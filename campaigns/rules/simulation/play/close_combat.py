"""The close-combat phase: everyone strikes in order, and then whoever is all alone tests."""

from functools import cache

from campaigns.rules.combat.melee.attack import IMPLIED_MOMENTS
from campaigns.rules.combat.turn_dice import END
from campaigns.rules.simulation.fighters.ticks import profile_with_ticks
from campaigns.rules.simulation.fighters.turn_flags import (
    BEARS_ON_ORDER,
    CHARGED,
    CHARGING,
    HAD_CRITICAL,
    OUT_OF_POSITION,
    OUTNUMBERED,
    condition_words,
)
from campaigns.rules.simulation.play import psychology, triggers
from campaigns.rules.simulation.play.harm import apply_harm
from campaigns.rules.simulation.state import STANDING, STUNNED, SimulatedFight, SimulatedFighter, SimulatedSide
from campaigns.rules.simulation.tables.exchanges import FINISHED_OFF, UNHARMED, LandedHits

NO_DICE = LandedHits(())


def fight_round(fight: SimulatedFight, side: SimulatedSide) -> None:
    """Only the combats that this side is in are fought."""
    engaged = {each for fighter in side.fighters for foe in fighter.foes for each in (fighter, foe)}
    if not engaged:
        return
    fighting = [each for each in fight.in_arena if each in engaged]
    with_round_dice = [(each, each.wounds) for each in fighting if each.profile.has_round_dice]
    for fighter, _ in with_round_dice:
        _set_off(fight, fighter, "round")
    for fighter in _in_strike_order(fight, fighting):
        if with_round_dice and fighter.stance is STANDING:
            _set_off(fight, fighter, "attack")
        if fight.is_over:
            return
        if fighter.foes and fighter.stance is STANDING:
            _strike(fight, fighter)
    for beast, wounds_before in with_round_dice:
        # Its last wound was rolled for as it was dealt.
        if beast.profile.regrows and (lost := wounds_before - max(1, beast.wounds)) > 0:
            triggers.roll_turn_dice(fight, beast, END, lost)
    for fighter in fighting:
        if len(fighter.foes) > 1 and fighter.side is side:
            _test_if_all_alone(fight, fighter)


def _in_strike_order(fight: SimulatedFight, fighting: list[SimulatedFighter]) -> list[SimulatedFighter]:
    # The fraction is the roll-off between those who tie.
    chance = fight.chance
    able = [e for e in fighting if e.stance is STANDING and e.foes and not (e.is_stupid or e.is_fleeing)]
    able.sort(key=lambda each: each.profile.rank(each.foes[0].profile, each.situation & BEARS_ON_ORDER) + chance())
    return able


def _set_off(fight: SimulatedFight, fighter: SimulatedFighter, on: str) -> None:
    if fighter.foes:
        triggers.set_off(fight, fighter, on, fighter.foes.copy(), _facts(fighter.situation & (CHARGING | CHARGED)))


@cache
def _facts(situation: int) -> frozenset[str]:
    moments = condition_words(situation)
    return frozenset(["blow", *moments, *(also for each in moments for also in IMPLIED_MOMENTS[each])])


def _target(fighter: SimulatedFighter) -> SimulatedFighter:
    """The standing foe whom he has fought longest. With none, he finishes off the fallen, the stunned first."""
    fallen = fighter.foes[0]
    for foe in fighter.foes:
        if foe.stance is STANDING:
            return foe
        if foe.stance is STUNNED:
            fallen = foe
    return fallen


def _strike(fight: SimulatedFight, fighter: SimulatedFighter) -> None:
    profile, situation = fighter.profile, fighter.situation
    if profile.has_ticks_for_blows:
        profile = profile_with_ticks(fight, fighter)
    if len(fighter.foes) == 1:
        foe = fighter.foes[0]
    else:
        foe, situation = _target(fighter), situation | OUTNUMBERED
    is_stunned = foe.stance is STUNNED
    # No score counts against the stunned, so any situation will do.
    situation = 0 if is_stunned else situation & profile.bears_on_blows
    blows = profile.blows(foe.profile, situation, foe.stance is not STANDING)
    if blows is None:
        return
    if is_stunned:
        landed, harm = NO_DICE, FINISHED_OFF
    else:
        landed, harm = blows.exchange(foe.wounds, foe.parries_used).draw(fight.chance)
    if fight.recorder:
        fight.recorder.strikes(fighter, foe, landed, harm)
    if landed.parries_tried:
        foe.parries_used += landed.parries_tried
        if foe.parries_used > foe.profile.free_parries:
            foe.next_situation = OUT_OF_POSITION
    if profile.spent_by_attacking:
        fight.spend(fighter, profile.spent_by_attacking)
    if foe.profile.spent_by_attacking:
        fight.spend(foe, foe.profile.spent_by_attacking)
    if landed.is_reroll_used:
        fight.spend(fighter, profile.spent_by_rerolling)
    # Those whom his wounds would splash, before he falls.
    touching = foe.foes.copy() if "wounded" in foe.profile.triggers else None
    if harm is not UNHARMED:
        if harm.tally.critical_used:
            fighter.situation |= HAD_CRITICAL
        apply_harm(fight, foe, harm, fighter, blows.charm_spent)
    for contact in landed.contacts:
        triggers.play_hit_triggers(fight, blows.rules_set_off_by(contact), fighter, foe)
    if touching:
        for _ in range(harm.wounds):
            triggers.set_off(fight, foe, "wounded", touching, _facts(0))


def _test_if_all_alone(fight: SimulatedFight, fighter: SimulatedFighter) -> None:
    is_steady = fighter.stance is STANDING and not (fighter.is_fleeing or fight.is_over)
    if (
        is_steady
        and psychology.is_all_alone(fight, fighter)
        and not psychology.take_leadership_test(fight, fighter, "all-alone")
    ):
        _break_off(fight, fighter)


def _break_off(fight: SimulatedFight, fighter: SimulatedFighter) -> None:
    """Each foe hits him once as he turns, and he runs if he is still on his feet."""
    fighter.is_fleeing = True
    for foe in fighter.foes.copy():
        is_able = foe.stance is STANDING and not (foe.is_stupid or foe.is_fleeing)
        blows = foe.profile.blows(fighter.profile, foe.situation & HAD_CRITICAL, False)
        if blows and is_able and fighter.foes:
            _, harm = blows.free_hit(fighter.wounds).draw(fight.chance)
            if fight.recorder:
                fight.recorder.hits(foe, fighter, harm)
            apply_harm(fight, fighter, harm, foe, blows.charm_spent)
    if fighter.stance is STANDING and not fight.is_over:
        psychology.flee(fight, fighter)
