"""Combatants for the referee's tests, made from the shipped lists."""

from dataclasses import replace
from fractions import Fraction

from campaigns.rules.arena import Arena
from campaigns.rules.career import Effect, EffectKind
from campaigns.rules.combat.climbs_and_falls import ClimbOrFall
from campaigns.rules.combat.combatant_builders import monster_combatant, warrior_combatant
from campaigns.rules.combat.melee.attack import MeleeAttack, available_parries
from campaigns.rules.combat.melee.attack_breakdown import attack_ruling
from campaigns.rules.combat.melee.split_attack import SplitAttack
from campaigns.rules.combat.modifiers import ManualModifiers
from campaigns.rules.combat.throwing import ThrownAttack, throwables
from campaigns.rules.combat.vocabulary.combat_book import CombatBook
from campaigns.rules.dice import Finished, replay
from campaigns.rules.fight import FightState
from campaigns.rules.fight_events import FightEvent, Stance
from campaigns.rules.fight_sides import MONSTERS, FighterState, FightSide
from tests.campaigns.rules.scripts import RULES, outcome, sheet

# WS3 S3 T3 W1 I3 A1, with no special rules.
PLAIN = "reikland:warrior"
BOOK = CombatBook(RULES)
YARD = Arena("rectangle", 30, 20, 2)


def man(*gear, unit=PLAIN, skills=(), gifts=(), scars=(), stance=Stance.STANDING, name="Udo", **stats):
    kinds = ((EffectKind.SKILL, skills), (EffectKind.GIFT, gifts), (EffectKind.CONDITION, scars))
    his = sheet(unit, *(Effect(kind, slug=slug) for kind, slugs in kinds for slug in slugs), **stats)
    figure = FighterState(name, name, name, his.profile["W"], his.profile["Ld"], his.tags, stance)
    return warrior_combatant(
        figure, his, {f"{slug}{place}": RULES.items[slug] for place, slug in enumerate(gear)}, BOOK
    )


def foe(*gear, **more):
    return man(*gear, name="Foe", **more)


def beast(slug):
    kind = RULES.monsters[slug]
    state = FighterState(slug, kind.name, MONSTERS, kind.profile["W"], kind.profile["Ld"], frozenset(kind.traits))
    return monster_combatant(state, kind, BOOK)


def fight_of(*fighters):
    """Each on a side of his own, whose slug is his own and "'s" unless he is a monster."""
    for each in fighters:
        each.state.side = MONSTERS if each.state.side == MONSTERS else f"{each.state.slug}'s"
    return FightState([FightSide(each.state.side, each.name, [each.state]) for each in fighters])


def told(ruling, fighters, *dice):
    """The commentary on just these dice, once the fighters have been told of it."""
    fight = fighters if isinstance(fighters, FightState) else fight_of(*fighters)
    return " ".join(filter(None, map(fight.play, outcome(ruling.script(), *dice))))


def begin_turn(fight, who):
    fight.play(FightEvent("turn", who.state.side))


def as_now(who):
    """With the effects that have been put on him, as the tracker would build him again."""
    lasting = [rule for key in who.state.effects for rule in BOOK.lasting_rules_of(key).applied]
    return replace(who, combat_rules=[*who.combat_rules, *lasting])


def attack(*args, **options):
    return attack_ruling(attack_on(*args, **options))


def split(attacker, *defenders):
    """One attack on each."""
    parts = [attack_on(attacker, each) for each in defenders]
    return SplitAttack([replace(part, share=[part.attacks[n]]) for n, part in enumerate(parts)]).ruling()


def attack_on(attacker, defender, *moments, grip="", parry=False, ticked=(), **tweaks):
    held = (
        next((each for each in attacker.ways_to_fill_hands if str(each) == grip), None)
        if grip
        else attacker.items_in_hand()
    )
    parries = available_parries(defender, defender.items_in_hand()) if parry else ()
    return MeleeAttack(
        attacker.with_ticks(ticked),
        defender.with_ticks(ticked),
        held,
        defender.items_in_hand(),
        parries,
        moments,
        ManualModifiers(**tweaks),
    )


def throw(thrower, target, inches, **more):
    return ThrownAttack(thrower, target, throwables(thrower)[0], inches, YARD, **more).ruling()


def feat(kind, obstacle, inches, warrior=None):
    return ClimbOrFall(warrior or man("gromril-armour"), kind, obstacle, inches).ruling()


def figures(brief):
    """The first figure that the brief gives under each label."""
    return {line.label: line.value for _, lines in reversed(brief.sections) for line in lines}


def blow(events):
    return next(((event.wounds, event.stance) for event in events if event.kind == "blow"), (0, Stance.STANDING))


def by_brute_force(brief, faces=(), chance=Fraction(1)):
    """The chances of a wound and of out of action, from rolling every face of every die."""
    step = replay(brief.script(), faces)
    if isinstance(step, Finished):
        wounds, stance = blow(step.outcome)
        return chance * (wounds > 0), chance * (stance == Stance.OUT)
    ends = [by_brute_force(brief, [*faces, [face]], chance / step.dice.sides) for face in step.dice.faces]
    return sum(end[0] for end in ends), sum(end[1] for end in ends)
