"""What a spell does once it is cast, one effect after another."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from campaigns.rules.combat.characteristic_test import CharacteristicTest
from campaigns.rules.combat.combatant import Combatant
from campaigns.rules.combat.hits.sequence import ROT
from campaigns.rules.combat.hits.wounding import harm_events, infliction_events
from campaigns.rules.combat.magic.spell_rolls import STANCES_INFLICTED, SpellHits
from campaigns.rules.combat.magic.spells import KnownSpell, can_target, dice_and_bonus, does_harm, effect_key
from campaigns.rules.combat.pending_events import PendingEvents
from campaigns.rules.combat.rolls import roll_at_least, roll_die, script_against_foe
from campaigns.rules.combat.triggers.triggered_rules import can_still_aim
from campaigns.rules.combat.vocabulary.fighter_rules import FighterRule
from campaigns.rules.combat.vocabulary.rule_text import rule_in_words
from campaigns.rules.combat.vocabulary.rules_in_force import RulesInForce
from campaigns.rules.dice import Option, Script, ask_yes_or_no, choose, roll
from campaigns.rules.fight_events import EventKind, FightEvent, Nerves, Stance, worst_stance
from campaigns.rules.schema import SpellEffect
from campaigns.rules.words import counted, listed, tag_name


def save_against(
    caster: Combatant, spell: KnownSpell, effect: SpellEffect, target: Combatant, kind: str = ""
) -> tuple[FighterRule, int] | None:
    """His save against this magic, and its score. Nobody resists his own, or a friend's that does no harm."""
    is_welcome = target.state.side == caster.state.side and not does_harm(effect)
    if is_welcome or target.state.slug == caster.state.slug or (kind and spell.is_prayer):
        return None
    kind = kind or ("prayer" if spell.is_prayer else "spell")
    rules = RulesInForce(target.rules_that_hold(target.items, foe_tags=caster.tags), target.profile)
    best = rules.best_save(kind)
    return (best, rules.save(kind)) if best else None


class SpellResolver:
    """Plays a spell's effects in order. Each meets its victims as the last one left them."""

    def __init__(
        self, caster: Combatant, spell: KnownSpell, pending: PendingEvents, bystanders: Sequence[Combatant] = ()
    ) -> None:
        self.caster, self.spell, self.pending, self.bystanders = caster, spell, pending, bystanders
        # A save is rolled once for the whole spell.
        self.saved: dict[str, bool] = {}
        # Whether the last effect that could wound did.
        self.has_wounded = False
        self.reached: set[str] = set()

    def play(self, targets: Sequence[Sequence[Combatant]]) -> Script[None]:
        """`targets` has those of each effect."""
        face, escaped, touched = 0, set[str](), list[Combatant]()
        if any(each.one_at_a_time for each in self.spell.effects):
            self.pending.add([FightEvent(EventKind.RELEASES, self.caster.state.slug, self.spell.key)])
        for number, effect in enumerate(self.spell.effects):
            last, touched = touched, []
            if effect.target != "same":
                escaped.clear()
            if effect.faces and not face:
                face = yield from roll("spell-die", f"{self.spell.name}: what happens?")
            if effect.faces and not effect.faces[0] <= face <= effect.faces[1]:
                continue
            if effect.if_wounded and not self.has_wounded:
                continue
            aimed_at = (yield from self._next_from(last, number)) if effect.target == "next" else targets[number]
            if SpellHits.is_rolled_as_hits(effect):
                self.has_wounded = False
            for place, each in enumerate(aimed_at):
                target, slug = self.pending.updated(each), each.state.slug
                if slug in escaped or (target.state.stance == Stance.OUT and effect.target != "fallen"):
                    continue
                self.reached.add(slug)
                if (yield from script_against_foe(target.name, 100 * number + place, self._touch(effect, target))):
                    touched.append(target)
                else:
                    escaped.add(slug)
            if touched and effect.lasts:
                yield from self._start_lasting(number, effect, touched)
            if touched and effect.by_hand:
                self.pending.remark(effect.by_hand)
            if effect.one_at_a_time and not touched:
                return

    def _next_from(self, last: Sequence[Combatant], number: int) -> Script[list[Combatant]]:
        """Whom it goes on to, of those whom it has not reached."""
        if not last:
            return []
        effect = self.spell.effects[number]
        fitting = (each for each in self.bystanders if can_target(self.caster, effect, each))
        others = {each.state.slug: each for each in fitting if each.state.slug not in self.reached}
        options = [Option("nobody", "Nobody"), *(Option(slug, each.name) for slug, each in others.items())]
        reach = f"within {effect.range}″" if effect.range else "in contact"
        slug = yield from choose(f"spell-next@{number}", f"Who is nearest to {last[0].name}, {reach}?", options)
        return [others[slug]] if slug in others else []

    def _touch(self, effect: SpellEffect, target: Combatant) -> Script[bool]:
        """Does what the effect does at once. False if he escapes it."""
        pending, is_asked = self.pending, effect.where and effect.target in ("self", "same")
        if is_asked and not (yield from ask_yes_or_no("spell-where", f"Is {target.name} {effect.where}?")):
            return False
        if effect.aimed == "BS" and not (yield from can_still_aim(self.caster, target, pending)):
            return False
        if (yield from self.escapes(effect, target)):
            return False
        if SpellHits.is_rolled_as_hits(effect):
            yield from self._strike(effect, target)
        if effect.target == "fallen" or pending.updated(target).state.stance != Stance.OUT:
            pending.add(self._outcome(effect, target))
        if effect.move:
            inches = yield from self._roll_quantity("spell-move", "How many inches?", effect.move, target)
            verb = "moves up to" if target.state.side == self.caster.state.side else "is driven back"
            pending.remark(f"{target.name} {verb} {inches}″.")
        if effect.summons:
            count = yield from self._roll_quantity("spell-summons", "How many come?", effect.number or 1, target)
            pending.remark(f"It summons {counted(count, tag_name(effect.summons))}.")
        return True

    def escapes(self, effect: SpellEffect, target: Combatant) -> Script[bool]:
        if how := (yield from self._way_out(effect, target)):
            self.pending.remark(how)
        return bool(how)

    def _way_out(self, effect: SpellEffect, target: Combatant) -> Script[str]:
        name, slug = target.name, target.state.slug
        if effect.roll and not (yield from roll_at_least("spell-roll", f"Is {name} caught?", effect.roll, "Yes", "No")):
            return f"It passes {name} by."
        if save := save_against(self.caster, self.spell, effect, target):
            prompt = f"{name}'s {save[0].name}"
            if slug not in self.saved:
                self.saved[slug] = yield from roll_at_least("spell-save", prompt, save[1], "Saved", "Not saved")
            if self.saved[slug]:
                return f"{prompt} turns it aside."
        if effect.test == "contest":
            lead = self.caster.stat("Ld") - target.stat("Ld")
            lead += yield from roll("contest", f"{self.caster.name}, to add to his Ld")
            prompt = f"{name}, to match it"
            face = yield from roll_die("contest-back", prompt, lambda face: "Resists" if face >= lead else "Overcome")
            return f"{name} resists." if face >= lead else ""
        if effect.test and (yield from CharacteristicTest(target, effect.test, effect.d6_plus).roll(self.pending)):
            return f"{name} resists."
        return ""

    def _strike(self, effect: SpellEffect, target: Combatant) -> Script[None]:
        hits = SpellHits(self.caster, self.spell, effect, target)
        tally, victim = (yield from hits.play()), hits.victim
        if effect.hits and effect.inflicts in STANCES_INFLICTED:
            tally = replace(tally, stance=worst_stance(tally.stance, STANCES_INFLICTED[effect.inflicts]))
        self.pending.add(
            harm_events(tally, hits.hit, self.caster.credited_slug_for(victim), f"{victim.name} is unhurt.")
        )
        self.has_wounded |= bool(tally.wounds)
        if effect.inflicts == "drained" and tally.wounds:
            self.pending.add([FightEvent(EventKind.GAINS_WOUND, self.caster.state.slug)])

    def _outcome(self, effect: SpellEffect, target: Combatant) -> Iterator[FightEvent]:
        """What it inflicts with no roll."""
        state, slug = target.state, target.state.slug
        match effect.inflicts:
            case "out":
                by = self.caster.credited_slug_for(target)
                yield FightEvent(EventKind.BLOW, slug, by=by, stance=Stance.OUT, wounds=state.wounds)
            case "fleeing":
                yield FightEvent(EventKind.FAILS_TEST, slug, Nerves.FLEEING, f"{target.name} flees.")
            case "healed" | "mended" if state.wounds_lost:
                yield FightEvent(EventKind.HEALS, slug, wounds=state.wounds_lost if effect.inflicts == "healed" else 1)
            case "stood-up" if state.stance != Stance.STANDING:
                yield FightEvent(EventKind.REVIVES, slug)
            case "raised":
                yield FightEvent(EventKind.RETURNS, slug)
            case "extra-wound":
                yield FightEvent(EventKind.GAINS_WOUND, slug)
            case "infected":
                yield from infliction_events(ROT, target)
            case "dispelled":
                yield FightEvent(EventKind.DISPELS, slug)

    def _start_lasting(self, number: int, effect: SpellEffect, targets: Sequence[Combatant]) -> Script[None]:
        by, lasts = self.caster.state.slug, " ".join([effect.lasts or "", *effect.until])
        names: dict[int | None, str] = {None: self.spell.name}
        if effect.one_of:
            names = {n: f"{self.spell.name} ({label})" for n, label in (yield from self._pick_rules(number)).items()}
        for chosen, name in names.items():
            key = effect_key(self.spell.key, number, chosen)
            self.pending.add(
                FightEvent(EventKind.EFFECT_STARTS, e.state.slug, key, name, by, lasts=lasts) for e in targets
            )
            if effect.target != "self":
                self.pending.remark(f"{name} is on {listed(each.name for each in targets)}.")

    def _pick_rules(self, number: int) -> Script[dict[int, str]]:
        """The lasting rules that he picks, in words, by their places."""
        effect, picked = self.spell.effects[number], dict[int, str]()
        left = {n: rule_in_words(rule).removesuffix(".") for n, rule in enumerate(effect.combat)}
        for turn in range(min(len(left), self.caster.xp // effect.per_xp if effect.per_xp else 1)):
            options = [Option(str(n), label) for n, label in left.items()]
            prompt = f"{self.spell.name}: which will it be?"
            chosen = int((yield from choose(f"spell-choice@{number}@{turn}", prompt, options)))
            picked[chosen] = left.pop(chosen)
        if not picked:
            self.pending.remark(f"{self.caster.name} has less than {effect.per_xp} XP, and gains nothing.")
        return picked

    def _roll_quantity(self, name: str, prompt: str, written: int | str, whose: Combatant) -> Script[int]:
        dice, amount = dice_and_bonus(written, whose)
        return amount + (yield from roll(name, prompt, dice)) if dice else amount
