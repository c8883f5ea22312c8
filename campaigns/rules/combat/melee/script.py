"""The dice script of one fighter's attacks: his charge, any test for fear, the blows, and the rules they set off."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from campaigns.rules.combat.combatant import Combatant
from campaigns.rules.combat.hits.sequence import AttackProgress, LandedOrParriedHit
from campaigns.rules.combat.melee.attack import AFRAID, TESTED, MeleeAttack
from campaigns.rules.combat.melee.charge import Charge
from campaigns.rules.combat.pending_events import PendingEvents
from campaigns.rules.combat.psychology.fear import fear_line, fear_test
from campaigns.rules.combat.psychology.leadership import LeadershipTest, take_test
from campaigns.rules.combat.rolls import script_against_foe
from campaigns.rules.combat.score_breakdown import ScoreLine
from campaigns.rules.combat.spare_reroll import SAVING, STRIKING, with_spare_reroll
from campaigns.rules.combat.triggers.score_lines import trigger_lines
from campaigns.rules.combat.triggers.triggered_rules import (
    TriggeredRules,
    play_triggered,
    rules_set_off,
    rules_set_off_by_harm,
    rules_set_off_by_hit,
)
from campaigns.rules.dice import Script
from campaigns.rules.fight_events import EventKind, FightEvent, Stance
from campaigns.rules.refusal import Refusal


@dataclass(frozen=True)
class MeleeScript:
    """`parts` has one MeleeAttack for each foe. They are rolled in order, with one critical hit between them."""

    parts: Sequence[MeleeAttack]

    @property
    def _first(self) -> MeleeAttack:
        return self.parts[0]

    @cached_property
    def _fighters(self) -> list[Combatant]:
        everyone = (*self._first.touching, self._first.attacker, *(part.defender for part in self.parts))
        return list({each.state.slug: each for each in everyone}.values())

    def _foes_of(self, who: Combatant) -> list[Combatant]:
        """In a brawl, the one whom he fights is on his own side."""
        attacker = self._first.attacker.state.slug
        if self._first.reach and who.state.slug != attacker:
            return [e for e in self._fighters if e.state.side != who.state.side and e.state.slug != attacker]
        met = [part.defender.state.slug for part in self.parts] if who.state.slug == attacker else [attacker]
        return [each for each in self._fighters if each.state.side != who.state.side or each.state.slug in met]

    @property
    def _is_settled(self) -> bool:
        """Whether the players have dealt with the charge and its tests by themselves."""
        return not self._first.facts.isdisjoint((TESTED, AFRAID))

    @cached_property
    def charge(self) -> Charge | None:
        """His charge, if it has not been through the referee already."""
        first = self._first
        is_new = "charging" in first.facts and not first.attacker.state.charging and not self._is_settled
        return Charge(first.attacker, first.defender) if is_new else None

    @cached_property
    def _test_when_charged(self) -> LeadershipTest | None:
        first = self._first
        is_due = "charged" in first.facts and not self._is_settled
        return fear_test("fear-charged", first.attacker, first.defender) if is_due else None

    @property
    def fear_tests(self) -> list[LeadershipTest]:
        tests = self.charge.fear_tests if self.charge else []
        return [*tests, self._test_when_charged] if self._test_when_charged else tests

    @cached_property
    def _before_the_blows(self) -> list[TriggeredRules]:
        first = self._first
        his, foes = first.first_hit.facts, self._foes_of(first.attacker)
        found = rules_set_off(first.attacker, "round", foes, first.grip.items, his)
        for part in self.parts:
            foe, seen = part.defender, part.first_hit.victims_facts
            found += rules_set_off(foe, "round", self._foes_of(foe), part.guard.items, seen)
        # A weapon's rules hold for an attack that it gives him, too.
        givers = (item for item in first.attacker.items if any(each.attack in first.grip.items for each in item.rules))
        return found + rules_set_off(first.attacker, "attack", foes, [*first.grip.items, *givers], his)

    def rules_set_off_by(self, attack: MeleeAttack, tally: AttackProgress) -> Iterator[TriggeredRules]:
        hits, weapons = list(attack.hits.items()), {item.key: item for item in attack.attacks}
        for contact in tally.contacts:
            key, hit = hits[contact.blow]
            yield from rules_set_off_by_hit(contact, attack.attacker, weapons[key], hit, attack.guard.items)
        victim, seen = attack.defender, attack.first_hit.victims_facts
        yield from rules_set_off(victim, "wounded", self._foes_of(victim), attack.guard.items, seen) * tally.wounds
        yield from rules_set_off_by_harm(
            tally, attack.attacker, attack.grip.items, attack.first_hit, attack.guard.items
        )

    def check(self) -> None:
        for part in self.parts:
            part.check()
        if self.charge:
            self.charge.check()

    @property
    def sections(self) -> list[tuple[str, Sequence[ScoreLine]]]:
        """Whatever there is to roll besides the blows."""
        before = self.charge.test_and_rule_lines if self.charge else []
        if self._test_when_charged:
            before.append(fear_line(self._test_when_charged))
        before += [line for each in self._before_the_blows for line in trigger_lines(each)]
        after = []
        # Whatever could follow is found by supposing that every kind of hit, parry and harm happens.
        for part in self.parts:
            parries = ("", *(each.key for each in part.parries))
            contacts = tuple(
                LandedOrParriedHit(blow, parried_by=key, six=True) for blow in range(len(part.hits)) for key in parries
            )
            triggered = self.rules_set_off_by(part, AttackProgress(contacts=contacts, wounds=1, stance=Stance.OUT))
            after += [line for each in triggered for line in trigger_lines(each)]
        sections = {"Before the blows": before, "After the blows": after}
        return [(heading, list(dict.fromkeys(lines))) for heading, lines in sections.items() if lines]

    def play(self) -> Script[list[FightEvent]]:
        pending, first = PendingEvents(self._fighters), self._first
        attacks = yield from self._come_to_blows(pending)
        if not attacks:
            return [*pending.events, *first.attacker.events_settling_ticks(), *first.defender.events_settling_ticks()]
        tallies: list[AttackProgress] = []
        attacker = first.attacker
        for number, attack in enumerate(attacks, 1):
            dice = attack.sequence(critical_used=any(each.critical_used for each in tallies)).play()
            with_rerolls = with_spare_reroll(attack.defender, SAVING, with_spare_reroll(attacker, STRIKING, dice))
            if attack.share:
                with_rerolls = script_against_foe(attack.defender.name, number, with_rerolls)
            (tally, attacker_spends), defender_spends = yield from with_rerolls
            if attacker_spends:
                # He has no re-roll left for the next foe.
                attacker = attacker.with_ticks(())
            tallies.append(tally)
            pending.add([*attack.events(tally), *attacker_spends, *defender_spends])
        for attack, tally in zip(attacks, tallies, strict=True):
            yield from play_triggered(self.rules_set_off_by(attack, tally), pending)
        return pending.events

    def _come_to_blows(self, pending: PendingEvents) -> Script[Sequence[MeleeAttack]]:
        """The attacks that he still gets to make."""
        if self.charge and not (yield from self.charge.play(pending, is_measured=False)):
            return []
        if self._test_when_charged:
            yield from take_test(self._test_when_charged, pending)
        yield from play_triggered(self._before_the_blows, pending)
        if all(event.kind == EventKind.CHARGES for event in pending.events):
            return self.parts
        attacks = []
        for part in self.parts:
            foe = pending.updated(part.defender)
            if foe.state.stance == Stance.OUT:
                continue
            parries = part.parries if foe.state.stance == Stance.STANDING else ()
            # Nobody both downs a foe and finishes him in one phase.
            foe.state.stance = part.defender.state.stance
            attack = replace(part, attacker=pending.updated(part.attacker), defender=foe, parries=parries)
            try:
                attack.check()
            except Refusal as refusal:
                pending.remark(str(refusal))
            else:
                attacks.append(attack)
        return attacks
