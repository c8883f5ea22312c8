"""Casting a spell, from its roll to the events that come of it. cast_breakdown.py gives the reasons and the chances."""

from collections.abc import Sequence
from dataclasses import dataclass

from campaigns.rules.combat.combatant import Combatant
from campaigns.rules.combat.magic.effects import SpellResolver, save_against
from campaigns.rules.combat.magic.spell_rolls import TargetScore
from campaigns.rules.combat.magic.spells import (
    CAST_TO_SHOOT,
    MANY_TARGETS,
    ONE_TARGET,
    KnownSpell,
    can_target,
    fits_effect_tags,
    why_not_cast,
)
from campaigns.rules.combat.pending_events import PendingEvents
from campaigns.rules.combat.rolls import roll_at_least
from campaigns.rules.combat.triggers.triggered_rules import play_triggered, rules_set_off
from campaigns.rules.combat.vocabulary.fighter_rules import FighterRule
from campaigns.rules.dice import Script
from campaigns.rules.fight_events import EventKind, FightEvent
from campaigns.rules.refusal import Refusal


@dataclass(frozen=True)
class Cast:
    caster: Combatant
    spell: KnownSpell
    # For each of the spell's effects, whoever was picked or is in range. `self` and `same` need nobody.
    picked: Sequence[Sequence[Combatant]] = ()
    # Whom it could go on to, from its first target.
    bystanders: Sequence[Combatant] = ()

    def _picked_for(self, number: int) -> list[Combatant]:
        return list(self.picked[number]) if number < len(self.picked) else []

    def targets_of(self, number: int) -> list[Combatant]:
        """Whom this effect is aimed at. The caster is always in range of his own."""
        effect, caster = self.spell.effects[number], self.caster
        if effect.target == "same":
            return [each for each in self.targets_of(number - 1) if fits_effect_tags(effect, each)]
        if effect.target == "self":
            return [caster] if fits_effect_tags(effect, caster) else []
        if effect.target == "next":
            return []
        shared = self.spell.alternatives(number)
        picked = self._picked_for(shared[0])
        if len(shared) > 1:
            picked = [each for each in picked if self._first_to_fit(each, shared) == number]
        if effect.target == "friends" and fits_effect_tags(effect, caster):
            picked = [caster, *picked]
        centre = {each.state.slug for each in self.targets_of(number - 1)} if effect.target == "around" else set()
        return list({each.state.slug: each for each in picked if each.state.slug not in centre}.values())

    def _first_to_fit(self, target: Combatant, numbers: range) -> int | None:
        return next((n for n in numbers if can_target(self.caster, self.spell.effects[n], target)), None)

    def check(self) -> None:
        spell = self.spell
        if reason := why_not_cast(self.caster, spell):
            raise Refusal(reason)
        for number, effect in enumerate(spell.effects):
            if effect.instead or effect.target not in (*ONE_TARGET, *MANY_TARGETS):
                continue
            picked, shared = self._picked_for(number), spell.alternatives(number)
            if effect.target in ONE_TARGET and len(picked) != 1:
                raise Refusal(f"Pick whom {spell.name} is cast on.")
            if unfit := [each for each in picked if self._first_to_fit(each, shared) is None]:
                raise Refusal(f"{spell.name} cannot be cast on {unfit[0].name}.")
        if not any(map(self.targets_of, range(len(spell.effects)))):
            raise Refusal(f"Tick everyone who is in range of {spell.name}.")

    @property
    def casting_score(self) -> TargetScore:
        return TargetScore.to_cast(self.caster, self.spell)

    @property
    def dispellers(self) -> list[tuple[Combatant, FighterRule, int]]:
        """Each target who can undo the whole spell."""
        found = {
            target.state.slug: (target, *save)
            for number, effect in enumerate(self.spell.effects)
            for target in self.targets_of(number)
            if (save := save_against(self.caster, self.spell, effect, target, "dispel"))
        }
        return list(found.values())

    def play(self) -> Script[list[FightEvent]]:
        caster, spell, slug = self.caster, self.spell, self.caster.state.slug
        targets = [self.targets_of(number) for number in range(len(spell.effects))]
        aimed_at = {each.state.slug: each for some in targets for each in some}
        pending = PendingEvents([*self.bystanders, *aimed_at.values(), caster])
        works = (yield from self._roll_to_cast(pending)) and not (yield from self._is_undone(pending))
        if spell.timing == "before-fight" or (works and any(each.once for each in spell.effects)):
            pending.add([FightEvent(EventKind.SPENDS, slug, spell.key, lasts="fight")])
        if works:
            yield from SpellResolver(caster, spell, pending, self.bystanders).play(targets)
            foes = [each for each in aimed_at.values() if each.state.side != caster.state.side]
            yield from play_triggered(rules_set_off(caster, "cast", foes), pending)
        return pending.events

    def _roll_to_cast(self, pending: PendingEvents) -> Script[bool]:
        caster, spell, score, rules = self.caster, self.spell, self.casting_score, self.caster.rules_without_foe()
        is_cast, totals = yield from score.roll("cast", f"{spell.name}, to cast", "It is cast", "It fails")
        how = f" ({', then '.join(map(str, totals))}, needing {score})" if totals else ""
        used = rules.giving("add", "cast")
        if score.reroll and len(totals) > 1:
            used.append(score.reroll)
        if not is_cast and (rescues := rules.giving("passes", "any")):
            is_cast, how = True, f"{how}, thanks to {rescues[0].name}"
            used.append(rescues[0])
        words = f"{caster.name} {'casts' if is_cast else 'fails to cast'} {spell.name}{how}."
        pending.add([FightEvent(EventKind.CASTS, caster.state.slug, spell.key, words)])
        if not spell.timing:
            pending.add([caster.done_this_turn_event(CAST_TO_SHOOT)])
        pending.add(caster.spend(each) for each in used if each.rule.once)
        return is_cast

    def _is_undone(self, pending: PendingEvents) -> Script[bool]:
        for number, (target, rule, needed) in enumerate(self.dispellers):
            prompt = f"{target.name}'s {rule.name}"
            if (yield from roll_at_least(f"dispel@{number}", prompt, needed, "The spell is undone", "It holds")):
                pending.remark(f"{prompt} undoes it.")
                return True
        return False
