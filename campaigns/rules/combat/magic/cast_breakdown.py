"""A spell as the referee shows it: each score with its reason, and the chances."""

from collections.abc import Iterator
from fractions import Fraction
from math import prod

from campaigns.rules.combat.characteristic_test import CharacteristicTest
from campaigns.rules.combat.combatant import Combatant
from campaigns.rules.combat.hits import explanations
from campaigns.rules.combat.hits.sequence import AttackChances
from campaigns.rules.combat.magic.casting import Cast
from campaigns.rules.combat.magic.effects import save_against
from campaigns.rules.combat.magic.spell_rolls import SpellHits, TargetScore
from campaigns.rules.combat.magic.spells import ONE_TARGET
from campaigns.rules.combat.modifiers import modifiers_text
from campaigns.rules.combat.rolls import score_text, total_chances
from campaigns.rules.combat.score_breakdown import RefereeRuling, ScoreLine
from campaigns.rules.schema import SpellEffect


def cast_ruling(cast: Cast) -> RefereeRuling:
    cast.check()
    caster, spell, score = cast.caster, cast.spell, cast.casting_score
    again = f"a failure re-rolled for {score.reroll.name}" if score.reroll else ""
    if score.reroll and score.reroll.rule.roll:
        again += f", on a {score.reroll.rule.roll}+"
    why = modifiers_text(
        f"Difficulty {spell.difficulty or 'none'}", caster.rules_without_foe().modifiers_to("cast"), again
    )
    first = [ScoreLine("To cast, on 2D6", str(score), why)]
    for target, rule, needed in cast.dispellers:
        first.append(ScoreLine(f"{target.name}'s {rule.name}", score_text(needed), "It undoes the whole spell"))
    sections = [(spell.name, first)]
    for number, effect in enumerate(spell.effects):
        sections += [(e.name, lines) for e in cast.targets_of(number) if (lines := list(_lines(cast, effect, e)))]
    notes = [(spell.name, each.by_hand) for each in spell.effects if each.by_hand]
    involved = [caster, *(each for number in range(len(spell.effects)) for each in cast.targets_of(number))]
    notes += dict.fromkeys(note for each in involved for note in each.notes)
    return RefereeRuling(f"{caster.name} casts {spell.name}", cast.play, sections, notes, lambda: _chances(cast))


def _lines(cast: Cast, effect: SpellEffect, target: Combatant) -> Iterator[ScoreLine]:
    if effect.roll:
        yield ScoreLine("Caught by it", score_text(effect.roll), "On a D6")
    if save := save_against(cast.caster, cast.spell, effect, target):
        yield ScoreLine(save[0].name, score_text(save[1]), "The magic does not touch him")
    if effect.test == "contest":
        why = f"Ld{cast.caster.stat('Ld')} against Ld{target.stat('Ld')}. The caster must score more"
        yield ScoreLine("Contest", "D6 each", why)
    elif effect.test:
        yield CharacteristicTest(target, effect.test, effect.d6_plus).score_line("Resists")
    if not SpellHits.is_rolled_as_hits(effect):
        return
    hits = SpellHits(cast.caster, cast.spell, effect, target)
    hit, blow = hits.hit, hits.blow
    if effect.strength == "XP":
        why = f"{cast.caster.xp} XP against {target.xp}. The gap is its Strength"
        yield ScoreLine("It falls on", hits.victim.name if hits.strength else "Nobody", why)
    if effect.hits:
        yield ScoreLine("Hits", str(effect.hits if hits.count[0] else hits.count[1]), "Magical, and never critical")
    if effect.aimed and blow.hit is not None:
        yield ScoreLine(
            "To hit", score_text(blow.hit), explanations.stat_text(cast.caster.rules_without_foe(), effect.aimed)
        )
    if effect.hits:
        yield from explanations.dodge_lines(blow)
        why = "" if hit.strength == hits.strength else f"S{hits.strength}"
        yield from (each for each in explanations.wound_lines(hit, blow, why) if each.label != "Critical")
        yield from explanations.target_lines(hit)
    elif blow.instead:
        yield ScoreLine(blow.instead.capitalize(), "Always", "With no roll to wound")
    else:
        if hits.can_wound:
            yield ScoreLine("A wound", "Always", "With no armour save")
        yield from (ScoreLine(name, score_text(needed), "Against the wound") for name, needed in blow.wards)
        yield ScoreLine("Out of action", score_text(blow.out_on - blow.injury_bonus), "On the injury roll")


def _chances(cast: Cast) -> dict[str, Fraction]:
    """That it is cast, and if it is one effect on one victim, what that does to him."""
    chances = {"Casts it": cast.casting_score.chance}
    effect, *later = cast.spell.effects
    if (
        not (effect.target in ONE_TARGET and SpellHits.is_rolled_as_hits(effect))
        or effect.faces
        or effect.test == "contest"
    ):
        return chances
    if not cast.targets_of(0):
        return chances
    [target] = cast.targets_of(0)
    if any(target is each for number in range(len(later)) for each in cast.targets_of(number + 1)):
        return chances
    save = save_against(cast.caster, cast.spell, effect, target)
    escapes = [TargetScore(needed).chance for _, _, needed in cast.dispellers]
    if save:
        escapes.append(TargetScore(save[1]).chance)
    if effect.test:
        escapes.append(CharacteristicTest(target, effect.test, effect.d6_plus).chance)
    if effect.roll:
        escapes.append(1 - TargetScore(effect.roll).chance)
    lands = prod((1 - each for each in escapes), start=cast.casting_score.chance)
    hits = SpellHits(cast.caster, cast.spell, effect, target)
    if hits.blow.instead or hits.victim is not target:
        return chances
    dice, added = hits.count
    counts = total_chances(dice) if dice else {0: Fraction(1)}
    harm = AttackChances.weighted((lands * each, hits.sequence(n + added).chances()) for n, each in counts.items())
    return chances | (harm.by_label if hits.can_wound else {"Out of action": harm.out})
