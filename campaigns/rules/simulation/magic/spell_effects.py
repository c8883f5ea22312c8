"""What one effect of a spell does to one whom it touches."""

from dataclasses import replace

from campaigns.rules.combat.magic.spells import KnownSpell
from campaigns.rules.simulation.magic import spells_in_play
from campaigns.rules.simulation.magic.spell_targets import can_be_moved
from campaigns.rules.simulation.magic.spells_in_play import SpellInPlay
from campaigns.rules.simulation.movement import charges
from campaigns.rules.simulation.movement.ground import APART, INCH
from campaigns.rules.simulation.movement.walking import nearest_enemy, path_away, path_towards, walk
from campaigns.rules.simulation.play import psychology
from campaigns.rules.simulation.play.deployment import free_squares
from campaigns.rules.simulation.play.harm import apply_harm, bring_back, heal
from campaigns.rules.simulation.state import OUT, STANDING, SimulatedFight, SimulatedFighter
from campaigns.rules.simulation.tables.exchanges import FINISHED_OFF, Harm, harm_of
from campaigns.rules.simulation.tables.spell_tables import EffectTables, lasting_effect_key


def deal_hits(fight: SimulatedFight, caster: SimulatedFighter, target: SimulatedFighter, tables: EffectTables) -> bool:
    """Returns whether any hits cost him a Wound."""
    if (harm := tables.draw_harm(fight.chance, target.wounds)) is None:
        return False
    _hurt(fight, caster, target, harm, tables)
    if tables.effect.inflicts == "drained" and harm.wounds and not fight.is_over:
        _gain_wound(fight, caster)
    return bool(harm.wounds)


def inflict_without_roll(
    fight: SimulatedFight, caster: SimulatedFighter, spell: KnownSpell, target: SimulatedFighter, tables: EffectTables
) -> None:
    """What it does with no roll."""
    inflicts, recorder = tables.effect.inflicts, fight.recorder
    match inflicts:
        case "out":
            _hurt(fight, caster, target, harm_of(replace(FINISHED_OFF.tally, wounds=target.wounds)), tables)
        case "fleeing":
            psychology.panic(fight, target)
        case "healed" | "mended":
            heal(fight, target, target.most_wounds if inflicts == "healed" else 1)
        case "extra-wound":
            _gain_wound(fight, target)
        case "raised" if target.stance is OUT and not caster.pit:
            if (square := next(free_squares(fight, (caster.square,)), None)) is not None:
                bring_back(fight, target, square)
        case "stood-up" if target.stance is not STANDING:
            target.stance = STANDING
            if recorder:
                recorder.heals(target, 0)
        case "dispelled":
            spells_in_play.end_all(fight, [each for each in fight.spells if each.is_magic])
            if recorder:
                recorder.dispels(caster, spell)


def apply_lasting_effect_and_move(
    fight: SimulatedFight,
    caster: SimulatedFighter,
    spell: KnownSpell,
    number: int,
    target: SimulatedFighter,
    tables: EffectTables,
) -> None:
    effect = tables.effect
    if effect.lasts:
        tested_by = target if effect.broken_by else caster
        key, chance = lasting_effect_key(spell, number), tables.chance_to_last
        in_play = SpellInPlay(key, spell.name, effect.lasts, caster, target, chance, tested_by, effect.until)
        spells_in_play.start(fight, in_play)
    if effect.move and can_be_moved(target):
        _move(fight, caster, target, tables)


def _gain_wound(fight: SimulatedFight, fighter: SimulatedFighter) -> None:
    fighter.most_wounds += 1
    fighter.wounds += 1
    if fight.recorder:
        fight.recorder.gains_wound(fighter)


def _move(fight: SimulatedFight, caster: SimulatedFighter, target: SimulatedFighter, tables: EffectTables) -> None:
    """Even flight goes round walls and pits."""
    most = INCH * tables.move.draw(fight.chance)
    if target.side is not caster.side:
        walk(fight, target, path_away(fight, target, caster.square, most))
    elif not tables.effect.no_charge:
        if picked := charges.pick_charge(fight, target, most, by_magic=True):
            charges.charge(fight, target, *picked, by_magic=True)
    elif enemy := nearest_enemy(fight, target)[0]:
        walk(fight, target, path_towards(fight, target, enemy.square, most, APART))


def _hurt(
    fight: SimulatedFight, caster: SimulatedFighter, target: SimulatedFighter, harm: Harm, tables: EffectTables
) -> None:
    if fight.recorder:
        fight.recorder.hits(caster, target, harm)
    apply_harm(fight, target, harm, caster, tables.charm_spent)
