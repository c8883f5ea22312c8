"""The spells that are on fighters now, and the ways to end one before its time is up."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from campaigns.rules.combat.characteristic_test import CharacteristicTest
from campaigns.rules.combat.combatant import Combatant
from campaigns.rules.combat.magic.spell_rolls import TargetScore
from campaigns.rules.combat.magic.spells import KnownSpell, effect_at, split_effect_key
from campaigns.rules.combat.pending_events import PendingEvents
from campaigns.rules.combat.score_breakdown import RefereeRuling, ScoreLine
from campaigns.rules.combat.vocabulary.rule_text import duration_in_words
from campaigns.rules.dice import Script, script_returning
from campaigns.rules.fight_events import EventKind, FightEvent
from campaigns.rules.refusal import Refusal
from campaigns.rules.schema import SpellEffect
from campaigns.rules.words import listed


@dataclass
class LastingSpell:
    """One caster's spell, on everyone who bears it."""

    caster: Combatant
    spell: KnownSpell
    effect: SpellEffect
    bearers: list[Combatant] = field(default_factory=list)

    @property
    def duration_text(self) -> str:
        return duration_in_words(self.effect)

    @property
    def has_test(self) -> bool:
        return bool(self.effect.kept_on or self.effect.broken_by)

    @property
    def _title_of_ending(self) -> str:
        return f"{self.spell.name} ends for {listed(each.name for each in self.bearers)}"

    def ending_events(self) -> list[FightEvent]:
        events = [
            FightEvent(EventKind.EFFECT_ENDS, each.state.slug, key)
            for each in self.bearers
            for key in each.state.effects
            if split_effect_key(key)[0] == self.spell.key
        ]
        if any(each.one_at_a_time for each in self.spell.effects):
            events.append(FightEvent(EventKind.RELEASES, self.caster.state.slug, self.spell.key))
        return [*events, FightEvent(EventKind.REMARK, words=f"{self._title_of_ending}.")]

    def ruling_to_end(self) -> RefereeRuling:
        return RefereeRuling(self._title_of_ending, lambda: script_returning(self.ending_events()))

    @property
    def _test(self) -> CharacteristicTest | TargetScore:
        effect = self.effect
        if effect.broken_by:
            return CharacteristicTest(self.bearers[0], effect.broken_by, effect.d6_plus)
        if effect.kept_on == "Ld":
            return CharacteristicTest(self.caster, "Ld")
        if effect.kept_on == "difficulty":
            return replace(TargetScore.to_cast(self.caster, self.spell), reroll=None)
        if effect.kept_on:
            return TargetScore(effect.kept_on)
        raise Refusal(f"{self.spell.name} needs no roll to go on.")

    def ruling_to_test(self) -> RefereeRuling:
        """The bearer's test to throw it off, or the caster's to keep it up."""
        test, name, throws_off = self._test, self.spell.name, bool(self.effect.broken_by)
        title = f"{self.bearers[0].name} tries to throw off" if throws_off else f"{self.caster.name} tries to keep up"
        title += f" {name}"

        def script() -> Script[list[FightEvent]]:
            pending = PendingEvents([self.caster, *self.bearers])
            if isinstance(test, TargetScore):
                passed, totals = yield from test.roll("keep-spell", title, "Passed", "Failed")
                pending.remark(f"{title}{f': {totals[-1]}, needing {test}' if totals else ''}.")
            else:
                pending.remark(f"{title}.")
                passed = yield from test.roll(pending)
            pending.add(
                self.ending_events() if passed == throws_off else [FightEvent(EventKind.REMARK, words="It holds.")]
            )
            return pending.events

        if isinstance(test, TargetScore):
            line = ScoreLine("To pass", str(test), f"On {test.dice}")
        else:
            line = test.score_line("To pass")
        return RefereeRuling(title, script, [(name, [line])], chances=lambda: {"Passes": test.chance})


def lasting_spells(fighters: Iterable[Combatant]) -> list[LastingSpell]:
    """One for each caster and spell, or if its bearers test to throw it off, for each of them."""
    by_slug = {each.state.slug: each for each in fighters}
    found: dict[tuple[str, str, str], LastingSpell] = {}
    for bearer in (each for each in by_slug.values() if each.state.is_in_play):
        for key, lasting in bearer.state.effects.items():
            caster, spell_key = by_slug.get(lasting.by), split_effect_key(key)[0]
            spell = next((each for each in caster.spells if each.key == spell_key), None) if caster else None
            if caster and spell and (effect := effect_at(spell.effects, key)):
                group = (lasting.by, spell_key, bearer.state.slug if effect.broken_by else "")
                bearers = found.setdefault(group, LastingSpell(caster, spell, effect)).bearers
                if all(each is not bearer for each in bearers):
                    bearers.append(bearer)
    return list(found.values())
