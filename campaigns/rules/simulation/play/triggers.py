"""Setting rules off, and making the referee's events happen in the fight."""

from collections.abc import Sequence

from campaigns.rules.combat.combatant import NOTHING
from campaigns.rules.combat.hits.sequence import AttackProgress
from campaigns.rules.combat.melee.attack import CRITICAL_BLOW
from campaigns.rules.combat.vocabulary.coverage import AFTER_A_HIT
from campaigns.rules.fight_events import EventKind, FightEvent, Nerves, Stance
from campaigns.rules.simulation.fighters.ticks import profile_with_ticks
from campaigns.rules.simulation.fighters.turn_flags import HAD_CRITICAL
from campaigns.rules.simulation.magic import spells_in_play
from campaigns.rules.simulation.magic.spells_in_play import SpellInPlay
from campaigns.rules.simulation.play import psychology
from campaigns.rules.simulation.play.harm import apply_harm, heal
from campaigns.rules.simulation.state import OUT, SimulatedFight, SimulatedFighter
from campaigns.rules.simulation.tables.dice_tables import DiceTable
from campaigns.rules.simulation.tables.exchanges import harm_of
from campaigns.rules.simulation.tables.pairings import SetOff
from campaigns.rules.simulation.tables.trigger_tables import VICTIM, SharedDice, TriggerOutcomes, TriggerTables

# These are told of even when nothing comes of them.
DELIBERATE = ("shooting", "attack")


def set_off(
    fight: SimulatedFight,
    owner: SimulatedFighter,
    on: str,
    foes: Sequence[SimulatedFighter] = (),
    facts: frozenset[str] = NOTHING,
) -> None:
    """On each of these foes, and then on himself."""
    if on not in owner.profile.triggers:
        return
    profile, dice = profile_with_ticks(fight, owner), SharedDice()
    due = [(each, foe) for foe in foes for each in profile.triggered(on, foe.profile, facts) if each.is_on_foe]
    due += [(e, owner) for e in profile.triggered(on, foes[0].profile if foes else None, facts) if not e.is_on_foe]
    for trigger, victim in due:
        dice = play_trigger(fight, trigger, owner, victim, dice)


def play_hit_triggers(
    fight: SimulatedFight, found: SetOff, attacker: SimulatedFighter, defender: SimulatedFighter
) -> None:
    for trigger, is_attackers in found:
        owner, foe = (attacker, defender) if is_attackers else (defender, attacker)
        play_trigger(fight, trigger, owner, foe)


def play_trigger(
    fight: SimulatedFight, trigger: TriggerTables, owner: SimulatedFighter, foe: SimulatedFighter, dice: SharedDice = ()
) -> SharedDice:
    victim, held, profile_key = foe if trigger.is_on_foe else owner, trigger.first, owner.profile.key
    is_used_up = held.on in AFTER_A_HIT and (held.slug in profile_key.spent or held.slug in profile_key.spent_this_turn)
    if fight.is_over or victim.stance is OUT or (held.rule.once and is_used_up):
        return dice
    events, dice = trigger.table(
        owner.profile, owner.trigger_snapshot, victim.profile, victim.trigger_snapshot, dice
    ).draw(fight.chance)
    if fight.recorder and (events or held.on in DELIBERATE):
        fight.recorder.uses_rule(owner, held.name, victim, events)
    _apply(fight, held.name, events, owner, victim)
    return dice


def roll_turn_dice(fight: SimulatedFight, fighter: SimulatedFighter, moment: str, fresh_wounds: int = 0) -> None:
    def tables() -> dict[str, DiceTable[TriggerOutcomes]]:
        return profile_with_ticks(fight, fighter).turn_dice(
            moment, fighter.trigger_snapshot._replace(fresh_wounds=fresh_wounds)
        )

    # Each roll meets him as the last one left him.
    for name in tables():
        if not fight.is_over and fighter.stance is not OUT and (table := tables().get(name)):
            events, _ = table.draw(fight.chance)
            if fight.recorder and any(each.kind == EventKind.BLOW and each.wounds for each in events):
                fight.recorder.uses_rule(fighter, name, fighter, events)
            _apply(fight, name, events, fighter, fighter)


def _apply(
    fight: SimulatedFight, name: str, events: Sequence[FightEvent], owner: SimulatedFighter, victim: SimulatedFighter
) -> None:
    recorder = fight.recorder
    for event in events:
        who = victim if event.who == VICTIM else owner
        if fight.is_over or who.stance is OUT:
            continue
        match event.kind:
            case EventKind.SPENDS if event.thing == CRITICAL_BLOW:
                who.situation |= HAD_CRITICAL
            case EventKind.SPENDS | EventKind.BREAKS:
                fight.spend(who, [event])
            case EventKind.BLOW | EventKind.REGROWS:
                _hurt(fight, event, owner, who)
            case EventKind.EFFECT_STARTS:
                by = owner if event.by else who
                spells_in_play.start(fight, SpellInPlay(event.thing, event.words, event.lasts, by, who, None, who))
            case EventKind.EFFECT_ENDS:
                spells_in_play.shake_off(fight, who, event.thing)
            case EventKind.FAILS_TEST if event.thing == Nerves.FLEEING:
                psychology.panic(fight, who)
            case EventKind.HEALS:
                heal(fight, who, event.wounds or 1)
            case EventKind.FIGHTS_ON:
                who.tests_to_fight_on += 1
                if recorder:
                    recorder.fights_on(who, name)
            case EventKind.INFECTED if recorder:
                recorder.catches_rot(who)


def _hurt(fight: SimulatedFight, event: FightEvent, owner: SimulatedFighter, victim: SimulatedFighter) -> None:
    wounds = event.wounds or 0
    is_blow = event.kind == EventKind.BLOW
    harm = harm_of(
        AttackProgress(wounds=wounds, stance=Stance(event.stance)) if is_blow else AttackProgress(regrown=wounds)
    )
    if fight.recorder:
        fight.recorder.hits(owner, victim, harm)
    apply_harm(fight, victim, harm, owner, ())
