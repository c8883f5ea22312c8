"""Casting, in the shooting phase: which spell, and what it does to its targets."""

from campaigns.rules.combat.magic.spell_rolls import SpellHits
from campaigns.rules.fight_events import EventKind, FightEvent
from campaigns.rules.simulation.chance import random_face
from campaigns.rules.simulation.magic import spells_in_play
from campaigns.rules.simulation.magic.spell_effects import (
    apply_lasting_effect_and_move,
    deal_hits,
    inflict_without_roll,
)
from campaigns.rules.simulation.magic.spell_targets import Targets, effect_tables, next_in_reach, worthwhile_targets
from campaigns.rules.simulation.state import OUT, SimulatedFight, SimulatedFighter


def try_to_cast(fight: SimulatedFight, caster: SimulatedFighter) -> bool:
    """He tries the first of his spells that would do more good than harm. Returns whether there was one."""
    profile = caster.profile
    if not profile.can_cast:
        return False
    for place, spell in enumerate(profile.spells):
        if spell.key in profile.key.spent or (caster.foes and any(each.unengaged for each in spell.effects)):
            continue
        if targets := worthwhile_targets(fight, caster, place):
            _cast(fight, caster, place, targets)
            return True
    return False


def _cast(fight: SimulatedFight, caster: SimulatedFighter, place: int, targets: Targets) -> None:
    profile, spell = caster.profile, caster.profile.spells[place]
    is_cast, spent = profile.casting(place).draw(fight.chance)
    if fight.recorder:
        fight.recorder.casts(caster, spell, next(each for some in targets for each in some), passed=is_cast)
    spells_in_play.end_spells_cast_by(fight, caster, "next-cast")
    is_cast = is_cast and not _is_dispelled(fight, caster, place, targets)
    if is_cast and any(each.once for each in spell.effects):
        spent = [*spent, FightEvent(EventKind.SPENDS, thing=spell.key, lasts="fight")]
    if spent:
        fight.spend(caster, spent)
    if is_cast:
        _apply_effects(fight, caster, place, targets)


def _is_dispelled(fight: SimulatedFight, caster: SimulatedFighter, place: int, targets: Targets) -> bool:
    """Each target has one try."""
    aimed_at = ((each, effect_tables(caster, place, n, each)) for n, some in enumerate(targets) for each in some)
    saves = {each: tables.dispel for each, tables in aimed_at if tables.dispel}
    dispeller = next((each for each, save in saves.items() if save.draw(fight.chance)), None)
    if dispeller and fight.recorder:
        fight.recorder.undoes_spell(dispeller, caster.profile.spells[place])
    return bool(dispeller)


def _apply_effects(fight: SimulatedFight, caster: SimulatedFighter, place: int, targets: Targets) -> None:
    spell, face, has_wounded = caster.profile.spells[place], random_face(fight.chance), False
    escaped, touched, reached = list[SimulatedFighter](), list[SimulatedFighter](), list[SimulatedFighter]()
    for number, effect in enumerate(spell.effects):
        last, touched, aimed_at = touched, [], targets[number]
        escaped = escaped if effect.target == "same" else []
        if (effect.faces and not effect.faces[0] <= face <= effect.faces[1]) or (effect.if_wounded and not has_wounded):
            continue
        if effect.target == "next" and last:
            aimed_at = next_in_reach(fight, last[0], effect.range, reached)
        if SpellHits.is_rolled_as_hits(effect):
            has_wounded = False
        for target in aimed_at:
            if target in escaped or (target.stance is OUT) != (effect.target == "fallen") or fight.is_over:
                continue
            reached.append(target)
            tables = effect_tables(caster, place, number, target)
            if tables.escape.draw(fight.chance):
                escaped.append(target)
                if fight.recorder:
                    fight.recorder.resists(target, spell)
                continue
            touched.append(target)
            has_wounded |= deal_hits(fight, caster, target, tables)
            if not fight.is_over and (target.stance is not OUT or effect.target == "fallen"):
                inflict_without_roll(fight, caster, spell, target, tables)
            if not fight.is_over and target.stance is not OUT:
                apply_lasting_effect_and_move(fight, caster, spell, number, target, tables)
