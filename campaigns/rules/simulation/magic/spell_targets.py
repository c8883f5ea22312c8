"""Whom a spell would be aimed at, and whether it would be worth casting."""

import math

from campaigns.rules.combat.magic.spells import ONE_TARGET
from campaigns.rules.simulation.fighters.turn_flags import STOOD_UP
from campaigns.rules.simulation.magic import spells_in_play
from campaigns.rules.simulation.movement import charges
from campaigns.rules.simulation.movement.ground import INCH
from campaigns.rules.simulation.movement.walking import nearest_enemy
from campaigns.rules.simulation.state import STANDING, SimulatedFight, SimulatedFighter
from campaigns.rules.simulation.tables.spell_tables import EffectTables, is_hostile, lasting_effect_key

# For each of a spell's effects, those whom it is aimed at.
Targets = list[list[SimulatedFighter]]


def worthwhile_targets(fight: SimulatedFight, caster: SimulatedFighter, place: int) -> Targets | None:
    """None unless the spell would do more good than harm."""
    spell, targets = caster.profile.spells[place], Targets()
    is_in_play = (each.caster is caster and each.name == spell.name for each in fight.spells)
    if spell.effects[0].one_at_a_time and any(is_in_play):
        return None
    for number, effect in enumerate(spell.effects):
        last = targets[-1] if targets else []
        is_settled_later = effect.target == "next" or (effect.instead and last)
        targets.append([] if is_settled_later else _aimed_at(fight, caster, place, number, last))
    worth = sum(_worth(fight, caster, place, number, each) for number, some in enumerate(targets) for each in some)
    return targets if worth > 0 else None


def effect_tables(caster: SimulatedFighter, place: int, number: int, target: SimulatedFighter) -> EffectTables:
    return caster.profile.spell_effect(place, number, target.profile, target.side is caster.side, target is caster)


def next_in_reach(
    fight: SimulatedFight, last: SimulatedFighter, inches: int, reached: list[SimulatedFighter]
) -> list[SimulatedFighter]:
    """Whoever is nearest to the last one, of those whom the spell has not reached."""
    others = {e: fight.ground.inches_between(last.square, e.square) for e in fight.in_arena if e not in reached}
    return sorted((each for each in others if others[each] <= max(1, inches)), key=others.__getitem__)[:1]


def can_be_moved(fighter: SimulatedFighter) -> bool:
    return fighter.stance is STANDING and not (fighter.foes or fighter.pit or fighter.is_fleeing)


def _worth(fight: SimulatedFight, caster: SimulatedFighter, place: int, number: int, target: SimulatedFighter) -> int:
    """1 if the effect on him is welcome, -1 if it is not, and 0 if it changes nothing."""
    spell = caster.profile.spells[place]
    effect = spell.effects[number]
    if effect.if_wounded:
        return 0
    if effect.inflicts == "dispelled":
        return sum(-1 if each.caster.side is caster.side else 1 for each in fight.spells if each.is_magic)
    if effect.move:
        matters = can_be_moved(target) and _gains_by_moving(
            fight, caster, target, effect_tables(caster, place, number, target)
        )
    elif effect.inflicts in ("healed", "mended"):
        matters = target.wounds < target.most_wounds
    elif effect.inflicts == "stood-up":
        matters = target.stance is not STANDING
    elif effect.lasts:
        matters = not spells_in_play.has_effect(target, lasting_effect_key(spell, number))
    else:
        matters = not effect.is_only_by_hand
    if not matters:
        return 0
    return 1 if is_hostile(effect) != (target.side is caster.side) else -1


def _gains_by_moving(
    fight: SimulatedFight, caster: SimulatedFighter, target: SimulatedFighter, tables: EffectTables
) -> bool:
    """A friend is moved into a charge once his team has met the enemy, or nearer if he cannot charge."""
    most = INCH * tables.least_move
    if target.side is not caster.side:
        return True
    if most > target.side.pace:
        return False
    if tables.effect.no_charge:
        return nearest_enemy(fight, target)[1] > most + target.profile.charge
    can_charge = target.profile.charge and not (target.is_stupid or target.situation & STOOD_UP)
    return bool(can_charge and charges.pick_charge(fight, target, most, by_magic=True))


def _aimed_at(
    fight: SimulatedFight, caster: SimulatedFighter, place: int, number: int, last: list[SimulatedFighter]
) -> list[SimulatedFighter]:
    effect, ground = caster.profile.spells[place].effects[number], fight.ground
    centre, pool = caster, caster.side.enemies if is_hostile(effect) else caster.side.fighters
    match effect.target:
        case "self" | "same" | "fallen":
            pool = {"self": [caster], "same": last, "fallen": caster.side.fallen}[effect.target]
            touched = [each for each in pool if effect_tables(caster, place, number, each).can_touch]
            return touched[:1] if effect.target == "fallen" else touched
        case "everyone":
            pool = [each for each in fight.in_arena if each is not caster]
        case "line":
            pool = _in_line(fight, caster)
        case "around":
            centre, pool = (last[0], [each for each in fight.in_arena if each not in last]) if last else (caster, [])
        case "friend" | "friends":
            pool = caster.side.fighters
    reach = max(1, effect.range)
    near = [each for each in pool if ground.inches_between(centre.square, each.square) <= reach]
    near = [each for each in near if effect_tables(caster, place, number, each).can_touch]
    if effect.target not in ONE_TARGET:
        return near
    near.sort(key=lambda each: ground.inches_between(centre.square, each.square))
    useful = (each for each in near if effect.target == "nearest" or _worth(fight, caster, place, number, each))
    target = next((each for each in useful if ground.is_in_sight(centre.square, each.square)), None)
    return [target] if target else []


def _in_line(fight: SimulatedFight, caster: SimulatedFighter) -> list[SimulatedFighter]:
    """Everyone in sight within half a square of the line from him through the nearest enemy."""
    ground, (enemy, _) = fight.ground, nearest_enemy(fight, caster)
    if enemy is None:
        return []
    x, y = ground.squares[caster.square]
    east, south = ground.squares[enemy.square][0] - x, ground.squares[enemy.square][1] - y

    def is_on_it(square: int) -> bool:
        across, down = ground.squares[square][0] - x, ground.squares[square][1] - y
        return across * east + down * south > 0 and 2 * abs(across * south - down * east) <= math.hypot(east, south)

    return [each for each in fight.in_arena if is_on_it(each.square) and ground.is_in_sight(caster.square, each.square)]
