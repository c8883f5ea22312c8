"""One warrior's close-combat attacks against one foe."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from campaigns.rules.combat.attack_sequence import AttackChances, AttackSequence, BlowScores, Parry, Target, WoundTally
from campaigns.rules.combat.combatant import Combatant, Grip, HeldItem, natural_weapon
from campaigns.rules.combat.data import COMBAT, DIVING_CHARGE, POISON_PROOF
from campaigns.rules.combat.modifiers import BY_HAND, NO_MODIFIERS, ManualModifiers, ScoreModifier, explain, total
from campaigns.rules.combat.rolls import RefereeRuling, ScoreLine, score_text
from campaigns.rules.combat.wounding import IncomingHit, build_target, harm_events, scores_against
from campaigns.rules.dice import Script
from campaigns.rules.fight import EventKind, FightEvent, Stance
from campaigns.rules.refusal import Refusal
from campaigns.rules.schema.combat import CombatRule

MOST_ATTACKS = 20
AFRAID, DIVING = "afraid", "diving"


def score_to_hit(skill: int, foe_skill: int) -> int:
    return 3 if skill > foe_skill else 5 if foe_skill > 2 * skill else 4


def available_parries(defender: Combatant, guard: Grip) -> list[Parry]:
    """The defender's parries, one a turn for each weapon. A buckler gives a sword a second try instead of its own."""
    if defender.state.stance != Stance.STANDING:
        return []
    usable = [each for each in guard.items if each.weapon.held != "shield" or each.weapon.parries]
    items = [each for each in usable if not each.weapon.name]
    has_buckler = any(each.weapon.buckler for each in items)
    backed = has_buckler and any(each.weapon.parries_twice == "buckler" for each in items)
    master = any(rule.masters_parries for rule in defender.combat_rules)
    blades = [item.weapon.slug for item in items if item.weapon.parries]
    partnered = len(blades if master else set(blades)) > 1
    twice = {"always": True, "buckler": backed, "partner": partnered, None: False}
    return [
        Parry(
            item.key,
            item.name,
            twice=twice[item.weapon.parries_twice],
            ties=master and item.weapon.parries,
            awkward=not item.weapon.parries,
        )
        for item in sorted(items, key=lambda item: not item.weapon.parries)
        if item.key not in defender.state.parried and not (backed and item.weapon.buckler)
    ]


@dataclass(frozen=True)
class Attack:
    attacker: Combatant
    defender: Combatant
    grip: Grip
    # The defender's grip.
    guard: Grip
    parries: Sequence[Parry] = ()
    moments: Collection[str] = ()
    manual: ManualModifiers = NO_MODIFIERS
    # Those of his attacks that go on this foe, if he splits them.
    share: Sequence[HeldItem] | None = None

    def ruling(self) -> RefereeRuling:
        self.check()
        attacker, defender = self.attacker, self.defender
        count = [] if defender.state.stance == Stance.STUNNED else [(attacker.name, [self.all_attacks()[1]])]

        def script() -> Script[list[FightEvent]]:
            return self.events((yield from self.play()))

        title, notes = f"{attacker.name} attacks {defender.name}", attacker.notes + defender.notes
        return RefereeRuling(title, script, [*count, *self.sections], notes, lambda: self.chances().by_label)

    def check(self) -> None:
        attacker, defender = self.attacker, self.defender
        attacker.require_standing("attack")
        if friendship := next((each for each in defender.combat_rules if each.never_attacked), None):
            raise Refusal(f"{attacker.name} will not attack {defender.name}, who has {friendship.name}.")
        self.all_attacks()

    @cached_property
    def attacks(self) -> Sequence[HeldItem]:
        return self.all_attacks()[0] if self.share is None else self.share

    @property
    def denials(self) -> list[ScoreModifier]:
        """The attacks that this foe's rules take away."""
        return [(-each.denies_attacks, each.name) for each in self.defender.combat_rules]

    @cached_property
    def _blows(self) -> list[tuple[HeldItem, BlowScores, list[ScoreLine]]]:
        return [(item, *self._scores(item)) for item in {item.key: item for item in self.attacks}.values()]

    @cached_property
    def _target(self) -> tuple[Target, list[ScoreLine]]:
        return build_target(self.defender, "blow", bowled_over=self.grip.items[0].weapon.bowls_over)

    @property
    def sections(self) -> list[tuple[str, Sequence[ScoreLine]]]:
        name = self.defender.name
        if self.defender.state.stance == Stance.STUNNED:
            return [(name, [ScoreLine("Out of action", "Always", "A stunned warrior is finished off with no roll")])]
        against = "" if self.share is None else f", on {name}"
        blows = [(f"{item.name} ×{self.attacks.count(item)}{against}", lines) for item, _, lines in self._blows]
        return [*blows, (name, [*map(_parry_line, self.parries), *self._target[1]])]

    def _sequence(self, *, critical_used: bool) -> AttackSequence:
        items = [item for item, *_ in self._blows]
        to_roll = tuple(map(items.index, self.attacks))
        start = WoundTally(to_roll, parries=tuple(self.parries), critical_used=critical_used)
        if self.defender.state.stance == Stance.STUNNED:
            start = WoundTally(critical_used=critical_used, stance=Stance.OUT, done=True)
        return AttackSequence([blow for _, blow, _ in self._blows], self._target[0], start)

    def play(self, *, critical_used: bool = False) -> Script[WoundTally]:
        return self._sequence(critical_used=critical_used).play()

    def chances(self, *, critical_used: bool = False) -> AttackChances:
        return self._sequence(critical_used=critical_used).chances()

    def events(self, tally: WoundTally) -> list[FightEvent]:
        attacker, defender = self.attacker, self.defender
        events = [
            FightEvent(EventKind.GRIPS, who.state.slug, grip.key)
            for who, grip in ((attacker, self.grip), (defender, self.guard))
            if not grip.is_special_attack
        ]
        for parry in tally.parried_with:
            events.append(FightEvent(EventKind.PARRIES, defender.state.slug, parry.key))
            if parry.awkward:
                words = f"{parry.name} out of position"
                events.append(FightEvent(EventKind.HAMPERED, defender.state.slug, parry.key, words))
        unharmed = f"{defender.name} weathers {attacker.name}'s attack."
        return events + harm_events(tally, defender, attacker.state.slug, unharmed)

    def _rules_for(self, item: HeldItem) -> list[CombatRule]:
        coated = item == self.grip.items[0] and not (item.weapon.name or item.weapon.lotus)
        diving = [COMBAT.combat_rules[DIVING_CHARGE]] * (DIVING in self.moments)
        return [
            each
            for each in (*self.attacker.combat_rules, *diving)
            if (coated or not each.coats) and (not each.weapons or item.weapon.slug in each.weapons)
            if self.attacker.is_affected_by(each)
        ]

    def all_attacks(self) -> tuple[list[HeldItem], ScoreLine]:
        """The weapon of each attack that he has, and how their number comes about."""
        attacker = self.attacker
        held = [item for item in self.grip.items if item.weapon.held != "shield"]
        ready = [item for item in held if item.key not in attacker.state.this_turn]
        natural = [natural_weapon(each.extra_attack) for each in attacker.combat_rules if each.extra_attack]
        extras = [] if self.grip.is_special_attack else natural
        if extras and not ready:
            return extras, ScoreLine("Attacks", str(len(extras)), f"{held[0].name} out of position")
        if not ready:
            raise Refusal(f"{attacker.name}'s {held[0].name.lower()} is out of position this turn, after parrying.")
        first, *second = ready
        if first.weapon.when not in (None, *self.moments):
            raise Refusal(f"{first.name} is only for a charge. Tick Charging, or pick another weapon.")

        # The first weapon makes these, and each of the others makes one.
        modifiers: list[ScoreModifier] = [(self.manual.attacks, BY_HAND)]
        others = list(second)
        if first.weapon.held == "special":
            start, count = f"One with {first.name.lower()}", 1
        else:
            start, count = self._base_attacks()
            modifiers.append((first.weapon.attacks, "for the pair"))
            modifiers += [(each.attacks, each.name) for each in self._rules_for(first)]
            if "charging" in self.moments or "charged" in self.moments:
                others += [item for item in ready if item.weapon.charge_attack][:1]
        others += extras
        modifiers += self.denials
        count += total(modifiers)
        attacks = ([first] * count + others)[max(0, -count) :] or [first]
        if len(attacks) > MOST_ATTACKS:
            raise Refusal(f"That is {len(attacks)} attacks, and the referee takes {MOST_ATTACKS} at a time.")
        idle = [f"{item.name.lower()} out of position" for item in held if item not in ready]
        why = explain(start, [*((1, item.name.lower()) for item in others), *modifiers], *idle)
        return attacks, ScoreLine("Attacks", str(len(attacks)), why)

    def _base_attacks(self) -> tuple[str, int]:
        attacker, rules = self.attacker, self.attacker.combat_rules
        frenzies = [each for each in rules if each.frenzy and (each.flares or not attacker.state.has_been_down)]
        doubling = [*filter(attacker.is_affected_by, frenzies[:1]), *(each for each in rules if each.doubles)]
        words = [attacker.stat_text("A"), *(f"doubled by {each.name}" for each in doubling)]
        words += [f"no frenzy with {attacker.psychology_immunity}"] * bool(frenzies and attacker.psychology_immunity)
        return ", ".join(words), attacker.stat("A") << len(doubling)

    def _scores(self, item: HeldItem) -> tuple[BlowScores, list[ScoreLine]]:
        combat_rules, defender = self._rules_for(item), self.defender
        incoming = self._incoming_hit(item, combat_rules)
        blow, lines = scores_against(item.name, incoming, defender, self.guard.items)
        too_strong = incoming.strength >= 2 * defender.profile["S"]
        if self.parries and (too_strong or item.weapon.unparryable):
            why = f"S{incoming.strength} is twice his S or more" if too_strong else "Nothing parries it"
            lines.insert(0, ScoreLine("Can be parried", "No", why))
        needed, why = self._to_hit(item, combat_rules)
        rerolls = [f"misses re-rolled for {each.name}" for each in combat_rules if each.rerolls_misses][:1]
        if needed is not None:
            why = ", ".join([why, *rerolls, *["a 6 wounds automatically"] * blow.lotus])
        blow = replace(blow, hit=needed, rerolls=bool(rerolls), parryable=not (too_strong or item.weapon.unparryable))
        return blow, [ScoreLine("To hit", score_text(needed or 0), why), *lines]

    def _to_hit(self, item: HeldItem, combat_rules: Sequence[CombatRule]) -> tuple[int | None, str]:
        attacker, defender = self.attacker, self.defender
        if item.weapon.never_misses:
            return None, "It cannot miss"
        if defender.state.stance == Stance.KNOCKED_DOWN or not defender.stat("WS"):
            return None, "Knocked down" if defender.stat("WS") else "WS0"
        modifiers = [
            (item.weapon.to_hit, item.name),
            *((each.to_hit, each.name) for each in combat_rules),
            *((each.to_be_hit, each.name) for each in defender.combat_rules),
            *((each.weapon.to_be_hit, each.name.lower()) for each in self.guard.items),
            (self.manual.to_hit, BY_HAND),
        ]
        needed = score_to_hit(attacker.stat("WS"), defender.stat("WS")) - total(modifiers)
        afraid = AFRAID in self.moments and not attacker.psychology_immunity
        start = f"{attacker.stat_text('WS')} against {defender.stat_text('WS')}"
        return max(needed, 6) if afraid else needed, explain(start, modifiers, "only 6s while afraid" * afraid)

    def _incoming_hit(self, item: HeldItem, combat_rules: Sequence[CombatRule]) -> IncomingHit:
        weapon, bonuses = item.weapon, [(self.manual.strength, BY_HAND)]
        if weapon.own_strength:
            immune = weapon.strength_without_poison and POISON_PROOF in self.defender.tags
            strength = weapon.strength_without_poison if immune else weapon.own_strength
            start = "no poison" if immune else item.name.lower()
        else:
            fresh = not weapon.tires or "opening" in self.moments or any(each.tireless for each in combat_rules)
            bonuses += [(weapon.strength * fresh, item.name.lower()), *((e.strength, e.name) for e in combat_rules)]
            strength, start = self.attacker.stat("S"), f"own {self.attacker.stat_text('S')}"
        why = explain(start, bonuses)
        return IncomingHit("blow", weapon, strength + total(bonuses), why, combat_rules, self.manual)


def _parry_line(parry: Parry) -> ScoreLine:
    parts = [f"Must {'equal or beat' if parry.ties else 'beat'} the best roll to hit", "with a re-roll" * parry.twice]
    parts += ["and then cannot attack next turn" * parry.awkward]
    return ScoreLine(f"{parry.name} parries", "D6", ", ".join(filter(None, parts)))
