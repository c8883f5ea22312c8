"""Rules that something sets off, such as a hit or the start of a turn: their tests, their dice and what they do."""

from collections.abc import Iterable, Sequence, Set
from dataclasses import dataclass, replace
from itertools import groupby

from campaigns.rules.combat.characteristic_test import CharacteristicTest
from campaigns.rules.combat.combatant import NOTHING, Combatant
from campaigns.rules.combat.hits.sequence import AttackProgress, Hit, HitSequence, LandedOrParriedHit
from campaigns.rules.combat.hits.wounding import (
    HEALING,
    HitSource,
    IncomingHit,
    blow_scores,
    harm_events,
    target_defences,
    triggered_hit,
)
from campaigns.rules.combat.magic.spells import split_effect_key
from campaigns.rules.combat.pending_events import PendingEvents
from campaigns.rules.combat.rolls import NEVER, parse_dice, roll_die, score_text, titled_script
from campaigns.rules.combat.scatter import roll_for_direction
from campaigns.rules.combat.vocabulary.combat_book import effect_left_by
from campaigns.rules.combat.vocabulary.coverage import AFTER_A_HIT
from campaigns.rules.combat.vocabulary.fighter_rules import FighterRule, HeldItem, without_conditions
from campaigns.rules.combat.vocabulary.rule_text import WORDS, rule_in_words
from campaigns.rules.dice import TWO_D6, Option, Script, choose, roll
from campaigns.rules.fight_events import EventKind, FightEvent, Stance
from campaigns.rules.schema.combat import CombatRule
from campaigns.rules.words import counted, lower_first

# Each of these reaches a fighter once in a turn, however many calls he is in.
ONCE_A_TURN = ("round", "attack", "turn-end")
# With no `to`, the hits of these fall on himself, and those of any other trigger on his foe.
HARMS_HIMSELF = ("turn-start", "turn-end", "fumble", "cast")
# With no `to`, what these inflict is his foe's too.
HARMS_HIS_FOE = ("hit", "harmless-hit", "six", "parry", "shooting")


def affects_foe(held: FighterRule) -> bool:
    rule = held.rule
    if rule.to or rule.inflicts in HEALING:
        return bool(rule.to)
    return bool(held.on not in HARMS_HIMSELF if rule.hits else rule.inflicts and held.on in HARMS_HIS_FOE)


def hit_source_of(held: FighterRule) -> HitSource:
    """What its hits count as. Harm that is nobody's blow is as from a fall, and so is never critical."""
    if not (held.rule.hits and affects_foe(held)):
        return "fall"
    return "throw" if held.on in ("shooting", "declared") or "throw" in held.rule.when else "blow"


@dataclass(frozen=True)
class TriggeredRules:
    """The rules of one entry that are set off together, on one fighter. They share the D6 of their `roll`."""

    owner: Combatant
    victim: Combatant
    rules: Sequence[FighterRule]
    # The foe's weapon, after a parry.
    weapon: HeldItem | None = None

    @property
    def name(self) -> str:
        return self.rules[0].name

    @property
    def key(self) -> str:
        first = self.rules[0]
        return f"{first.on}:{first.slug}:{self.victim.state.slug}"

    def hit(self, held: FighterRule) -> IncomingHit:
        return triggered_hit(held, self.owner, self.victim, hit_source_of(held))

    def play(self, pending: PendingEvents) -> Script[None]:
        if self.victim.state.slug != self.owner.state.slug:
            title = f"{self.name}, on {self.victim.name}"
        else:
            title = f"{self.owner.name}'s {self.name}"
        yield from titled_script(title, self.key, self._play(pending, title))

    def _play(self, pending: PendingEvents, title: str) -> Script[None]:
        if not pending.updated(self.victim).state.is_in_play:
            return
        first = self.rules[0].rule
        is_one_score = first.roll and not (first.roll_up_to or self.rules[1:])
        face = yield from roll_die(
            "trigger", f"{title}: {score_text(first.roll or 1)}" if is_one_score else title, self._meaning
        )
        has_worked = False
        for held in (yield from self._picked(self._rules_on(face), pending)):
            now = replace(self, owner=pending.updated(self.owner), victim=pending.updated(self.victim))
            if now.victim.state.is_in_play and (yield from now._gets_through(held, pending, title)):
                has_worked = True
                yield from now._take_effect(held, pending, title)
        if not has_worked:
            pending.remark(f"{title}: no effect.")
        pending.add(dict.fromkeys(self.owner.spend(each) for each in self.rules if each.rule.once))
        if self.rules[0].on in ONCE_A_TURN:
            pending.add([self.owner.done_this_turn_event(self.key)])

    def _picked(self, rules: list[FighterRule], pending: PendingEvents) -> Script[list[FighterRule]]:
        on_him = pending.updated(self.victim).state.effects
        left = {str(n): each for n, each in enumerate(rules) if each.rule.one_of and each.key not in on_him}
        options = [Option(n, effect_in_words(each.rule).removesuffix(".")) for n, each in left.items()]
        picked = [left[(yield from choose("one-of", "Which is it to be?", options))]] if options else []
        return [each for each in rules if not each.rule.one_of] + picked

    def _rules_on(self, face: int) -> list[FighterRule]:
        return [each for each in self.rules if (each.rule.roll or 1) <= face <= (each.rule.roll_up_to or 6)]

    def _meaning(self, face: int) -> str:
        return " ".join(effect_in_words(each.rule) for each in self._rules_on(face)).removesuffix(".") or "No effect"

    def _gets_through(self, held: FighterRule, pending: PendingEvents, title: str) -> Script[bool]:
        rule, key = held.rule, f"{self.owner.state.slug}:{held.key}"
        if rule.roll_over:
            if key not in pending.shared_dice:
                prompt = f"{title}, and on any other whose {rule.roll_over} is below the die"
                pending.shared_dice[key] = yield from roll("roll-over", prompt)
            if pending.shared_dice[key] <= self.victim.stat(rule.roll_over):
                return False
        if rule.passing and not (yield from CharacteristicTest(self.owner, rule.passing).roll(pending)):
            return False
        return not (rule.test and (yield from CharacteristicTest(self.victim, rule.test).roll(pending)))

    def _take_effect(self, held: FighterRule, pending: PendingEvents, title: str) -> Script[None]:
        rule, victim = held.rule, self.victim
        if rule.inflicts == "broken":
            if self.weapon and not self.weapon.natural:
                words = f"{self.name} snaps {victim.name}'s {self.weapon.name.lower()}."
                pending.add([FightEvent(EventKind.BREAKS, victim.state.slug, self.weapon.key, words)])
        elif rule.inflicts == "dispelled":
            spell = split_effect_key(held.slug)[0]
            pending.add([FightEvent(EventKind.RELEASES, self.owner.state.slug, spell, f"{self.name} ends.")])
        elif rule.inflicts == "extra-wound" and rule.up_to and victim.state.wounds >= rule.up_to:
            pending.remark(f"{title}: no effect.")
        elif rule.hits or rule.inflicts:
            yield from self._harm(held, pending, title)
        if (held.on, rule.inflicts) == ("taken-out", "out"):
            words = f"{self.owner.name} is only stunned."
            pending.add([FightEvent(EventKind.SPARED, self.owner.state.slug, words=words)])
        if rule.moves:
            pending.add([(yield from _roll_to_move(rule, victim))])
        if effect := effect_left_by(held):
            pending.start_effect(effect, victim, self.owner, rule.lasts or "turn")
            pending.remark(f"{title}: {lower_first(effect_in_words(effect.rule))}")

    def _harm(self, held: FighterRule, pending: PendingEvents, title: str) -> Script[None]:
        hit, count = self.hit(held), (yield from _roll_for_hits(held.rule.hits))
        blow, target = blow_scores(hit), target_defences(hit)
        if not held.rule.hits:
            # There is no hit to dodge or for armour to turn.
            blow, target = replace(blow, dodge=NEVER, save=NEVER), replace(target, charm=NEVER)
        mark = f"critical:{hit.source}"
        start = AttackProgress(hits=(Hit(),) * count, critical_used=self.owner.has_done_this_turn(mark))
        tally = yield from HitSequence((blow,), target, start).play()
        pending.remark(f"{title}: {counted(count, 'hit')}." if held.rule.hits else f"{title}.")
        if tally.critical_used:
            pending.add([self.owner.done_this_turn_event(mark)])
        pending.add(
            harm_events(tally, hit, self.owner.credited_slug_for(self.victim), f"{self.victim.name} is unhurt.")
        )


def _roll_for_hits(hits: int | str | None) -> Script[int]:
    if not isinstance(hits, str):
        return hits or 1
    return (yield from roll("hit-count", "How many hits?", parse_dice(hits)[0]))


def effect_in_words(rule: CombatRule) -> str:
    if rule.hits:
        return "A hit." if rule.hits == 1 else f"{rule.hits} hits."
    return rule_in_words(without_conditions(rule)).replace(" instead of wounding", "")


def rules_set_off(
    owner: Combatant,
    on: str,
    foes: Sequence[Combatant] = (),
    using: Sequence[HeldItem] | None = None,
    facts: Set[str] = NOTHING,
) -> list[TriggeredRules]:
    """What this trigger sets off, on each foe and then on himself. `using` is all his weapons unless it is given."""
    if on not in owner.triggers:
        return []
    found = []
    for victim in (*foes, owner):
        is_foe = victim is not owner
        foe_tags = victim.tags if is_foe else NOTHING.union(*(each.tags for each in foes))
        held = owner.rules_that_hold(owner.items if using is None else using, facts, foe_tags, on=on)
        for _, rules in groupby((each for each in held if affects_foe(each) == is_foe), lambda each: each.slug):
            found.append(TriggeredRules(owner, victim, list(rules)))
    return [each for each in found if not owner.has_done_this_turn(each.key)]


def play_triggered(triggered: Iterable[TriggeredRules], pending: PendingEvents) -> Script[None]:
    for each in triggered:
        is_used_up = all(held.rule.once for held in each.rules) and each.owner.spend(each.rules[0]) in pending.events
        # One use reaches several foes, but not one foe several times.
        if not (is_used_up and each.rules[0].on in AFTER_A_HIT):
            yield from each.play(pending)


def can_still_aim(shooter: Combatant, target: Combatant, pending: PendingEvents) -> Script[bool]:
    """Whether he can still throw, after whatever aiming at this foe sets off."""
    triggered = rules_set_off(target, "targeted", [shooter])
    yield from play_triggered(triggered, pending)
    return not (triggered and pending.updated(shooter).rules_without_foe().any("cannot", "throw"))


def _in_reach(attacker: Combatant, hit: IncomingHit) -> list[Combatant]:
    """A victim's rules reach his attacker only in close combat."""
    return [attacker] if hit.source == "blow" else []


def rules_set_off_by_hit(
    contact: LandedOrParriedHit, attacker: Combatant, weapon: HeldItem, hit: IncomingHit, guard: Sequence[HeldItem]
) -> list[TriggeredRules]:
    """What one hit or parry sets off."""
    victim, near = hit.victim, _in_reach(attacker, hit)
    if contact.parried_by:
        parrying = [item for item in guard if item.key == contact.parried_by]
        return [
            replace(each, weapon=weapon) for each in rules_set_off(victim, "parry", near, parrying, hit.victims_facts)
        ]
    triggers = ["hit"] if contact.wounded else ["hit", "harmless-hit"]
    if contact.six:
        triggers.append("six")
    his = [each for on in triggers for each in rules_set_off(attacker, on, [victim], [weapon], hit.facts)]
    return his + rules_set_off(victim, "struck", near, guard, hit.victims_facts)


def rules_set_off_by_harm(
    tally: AttackProgress, attacker: Combatant, using: Sequence[HeldItem], hit: IncomingHit, guard: Sequence[HeldItem]
) -> list[TriggeredRules]:
    """What the wounds that he has dealt set off, and taking his foe out."""
    victim = hit.victim
    found = rules_set_off(attacker, "wounding", [victim], using, hit.facts) * tally.wounds
    if tally.stance == Stance.OUT:
        found += rules_set_off(victim, "taken-out", _in_reach(attacker, hit), guard, hit.victims_facts)
        found += rules_set_off(attacker, "takes-out", [victim], using, hit.facts)
    return found


def _roll_to_move(rule: CombatRule, who: Combatant) -> Script[FightEvent]:
    """The referee says how far and which way, and the players move the miniature."""
    if rule.moves == "2D6":
        inches = yield from roll("move", "How many inches?", TWO_D6)
    else:
        inches = rule.moves if isinstance(rule.moves, int) else who.stat("M")
    if rule.way == "random":
        way = " " + (yield from roll_for_direction("way", "Which way?"))
    else:
        way = f", {WORDS['way'][rule.way]}" if rule.way else ""
    kind = EventKind.PARTS if rule.way == "away" else EventKind.REMARK
    return FightEvent(kind, who.state.slug, words=f"{who.name} moves {inches}″{way}.")
