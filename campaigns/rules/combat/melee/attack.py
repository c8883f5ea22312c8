"""One warrior's close-combat attacks against one foe, as scores. attack_breakdown.py puts them into words."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from campaigns.rules.combat.combatant import Combatant
from campaigns.rules.combat.hits.sequence import AttackProgress, BlowScores, HitSequence, Parry
from campaigns.rules.combat.hits.wounding import IncomingHit, blow_scores, harm_events, target_defences, weapon_hit
from campaigns.rules.combat.modifiers import BY_HAND, NO_MODIFIERS, ManualModifiers, ScoreModifier, total_of_modifiers
from campaigns.rules.combat.rolls import ALWAYS
from campaigns.rules.combat.slugs import DIVING_CHARGE
from campaigns.rules.combat.vocabulary.combat_book import EntryRules
from campaigns.rules.combat.vocabulary.fighter_rules import FISTS, FighterRule, HeldItem, ItemsInHand
from campaigns.rules.combat.vocabulary.rules_in_force import RulesInForce
from campaigns.rules.fight_events import EventKind, FightEvent, Nerves, Stance
from campaigns.rules.refusal import Refusal

MOST_ATTACKS, MOST_WEAPONS = 20, 8
AFRAID, DIVING = "afraid", "diving"
# The players have settled the charge, and any tests for fear, by themselves.
TESTED = "tested"
# He has had his critical hit of this turn's close combat.
CRITICAL_BLOW = "critical:blow"
IMPLIED_MOMENTS = {"charging": ["opening"], "charged": ["opening"], DIVING: ["charging", "opening"]}


def score_to_hit(skill: int, foe_skill: int) -> int:
    return 3 if skill > foe_skill else 5 if foe_skill > 2 * skill else 4


def available_parries(defender: Combatant, guard: ItemsInHand) -> list[Parry]:
    """The defender's parries, one a turn for each weapon. A buckler gives a sword a second try instead of its own."""
    if defender.state.stance != Stance.STANDING:
        return []
    hands = [
        (
            item,
            RulesInForce(
                defender.rules_that_hold([item], {"blow"}, beside=guard.other_hand_tags(item)), defender.profile
            ),
        )
        for item in guard.items
    ]
    backed = [item for item, rules in hands if any("buckler" in e.rule.beside for e in rules.giving("reroll", "parry"))]
    parries = []
    for item, rules in hands:
        is_made_to = rules.any("has", "parry")
        can_parry = is_made_to or not (item.natural or item.held == "shield")
        is_backing = item.has("buckler") and any(each is not item for each in backed)
        if can_parry and not is_backing and item.key not in defender.state.parried:
            bonus, twice = rules.total("parry") if is_made_to else 0, rules.any("reroll", "parry")
            parries.append(Parry(item.key, item.name, twice=twice, bonus=bonus, awkward=not is_made_to))
    return sorted(parries, key=lambda parry: parry.awkward)


class AttackCount(NamedTuple):
    # The weapon of each attack.
    attacks: list[HeldItem]
    # The first weapon makes as many as his A, with these changes, unless it is out of position.
    first: HeldItem | None
    modifiers: list[ScoreModifier]
    others: list[HeldItem]


@dataclass(frozen=True)
class MeleeAttack:
    attacker: Combatant
    defender: Combatant
    grip: ItemsInHand
    # The defender's grip.
    guard: ItemsInHand
    parries: Sequence[Parry] = ()
    moments: Collection[str] = ()
    manual: ManualModifiers = NO_MODIFIERS
    # Those of his attacks that go on this foe, if he splits them.
    share: Sequence[HeldItem] | None = None
    # Whoever else is in contact, for a rule that reaches them all.
    touching: Sequence[Combatant] = ()

    def sequence(self, *, critical_used: bool = False) -> HitSequence:
        """Every score that the dice need. It is hashable, and equal attacks give equal ones."""
        keys, critical_used = list(self.hits), critical_used or self.attacker.has_done_this_turn(CRITICAL_BLOW)
        to_roll = tuple(keys.index(item.key) for item in self.attacks)
        start = AttackProgress(
            to_roll, parries=tuple(self.parries), critical_used=critical_used, hug=self.bear_hug_strength_lead
        )
        if self.finishes_off:
            start = AttackProgress(critical_used=critical_used, stance=Stance.OUT, done=True)
        return HitSequence(self.blows, target_defences(self.first_hit), start)

    @property
    def finishes_off(self) -> bool:
        """Whether the foe is taken out with no roll."""
        return self.defender.state.stance == Stance.STUNNED or self.first_hit.defence.any("has", "helpless")

    def check(self) -> None:
        attacker, defender = self.attacker, self.defender
        attacker.require_standing("attack")
        attacker.require_nerves_allow("attack")
        if bans := self.rules_with_both_hands.giving("cannot", "attack"):
            if bans[0].rule.to == "foe":
                raise Refusal(f"{attacker.name} will not attack {defender.name}, who has {bans[0].name}.")
            raise Refusal(f"{attacker.name} cannot attack ({bans[0].name}).")
        # Counting his attacks refuses a weapon that he cannot use just now.
        _ = self.count

    @property
    def bear_hug_strength_lead(self) -> int | None:
        """His lead in Strength, if he means to hug."""
        hit = self.first_hit
        return hit.attack.stat("S") - hit.defence.stat("S") if hit.attack.any("has", "bear-hug") else None

    @property
    def reach(self) -> int:
        """The inches that he strikes from, if he stays out of the combat."""
        return self.rules_with_both_hands.total("reach")

    @cached_property
    def facts(self) -> set[str]:
        return {*self.moments, *(also for each in self.moments for also in IMPLIED_MOMENTS.get(each, ()))}

    @cached_property
    def attacks(self) -> Sequence[HeldItem]:
        return self.count.attacks if self.share is None else self.share

    @cached_property
    def hits(self) -> dict[str, IncomingHit]:
        """By the key of each weapon that he attacks with."""
        weapons = {item.key: item for item in self.attacks}
        return {key: self._hit_with([item]) for key, item in weapons.items()}

    @property
    def first_hit(self) -> IncomingHit:
        return next(iter(self.hits.values()))

    @cached_property
    def blows(self) -> tuple[BlowScores, ...]:
        return tuple(map(self._scores, self.hits.values()))

    def _hit_with(self, using: Sequence[HeldItem]) -> IncomingHit:
        item = using[0]
        coated = item.key == self.grip.items[0].key and not (item.natural or item.has("poison"))
        diving = EntryRules.of(self.attacker.figures.general[DIVING_CHARGE]).applied if DIVING in self.facts else ()
        return weapon_hit(
            self.attacker,
            self.defender,
            using,
            self.guard.items,
            "blow",
            facts=self.facts | {"coated"} if coated else self.facts,
            beside=self.grip.other_hand_tags(item),
            also=diving,
            manual=self.manual,
        )

    @cached_property
    def _ready(self) -> list[HeldItem]:
        return [item for item in self.grip.items if item.key not in self.attacker.state.hampered]

    @cached_property
    def rules_with_both_hands(self) -> RulesInForce:
        """His rules with both hands at once, which decide how many attacks he has."""
        return self._hit_with(self._ready or [self.attacker.unarmed]).attack

    @property
    def attacks_denied_by_foe(self) -> list[ScoreModifier]:
        """The attacks that this foe's rules take away."""
        given = self.rules_with_both_hands.giving("add", "attacks")
        return [(min(0, each.rule.add["attacks"]), each.name) for each in given if each.rule.to == "foe"]

    @cached_property
    def count(self) -> AttackCount:
        attacker, rules, in_hand = self.attacker, self.rules_with_both_hands, self.grip.items[0]
        ready = [item for item in self._ready if item.held != "shield"]
        natural = [each.attack for each in rules.giving("extra_attack") if each.attack]
        extras = [] if self.grip.is_special_attack else natural
        if extras and not ready:
            return AttackCount(extras, None, [], [])
        if not ready:
            raise Refusal(f"{attacker.name}'s {in_hand.name.lower()} is out of position this turn, after parrying.")
        first, *others = ready
        self._require_offered(first)

        modifiers: list[ScoreModifier] = [(self.manual.attacks, BY_HAND)]
        if first.held == "special":
            number = 1
            modifiers += self.attacks_denied_by_foe
        else:
            number = rules.stat("A") * (2 if rules.psychology_rules("frenzy") else 1)
            modifiers.append((int(first.held == "pair"), "for the pair"))
            for each in rules.giving("add", "attacks"):
                amount = each.rule.add["attacks"]
                # Extra attacks that the second weapon gives are made with it.
                if amount > 0 and others and each in others[0].rules and each not in first.rules:
                    others += others[:1] * amount
                else:
                    modifiers.append((amount, each.name))
            if not self.facts.isdisjoint(("charging", "charged")) and rules.any("has", "whipcrack"):
                others.append(next((item for item in ready if item.has("whipcrack")), first))
        others += extras
        number += total_of_modifiers(modifiers)
        if number + len(others) > MOST_ATTACKS:
            raise Refusal(f"That is {number + len(others)} attacks, and the referee takes {MOST_ATTACKS} at a time.")
        if len({item.key for item in (first, *others)}) > MOST_WEAPONS:
            raise Refusal(f"The referee takes {MOST_WEAPONS} kinds of attack at a time.")
        if number + len(others) <= 0 and any(each.rule.per for each in rules.giving("add", "A")):
            raise Refusal(f"{attacker.name} has no attacks left.")
        named = [each.attack for each in rules.giving("one_attack") if each.attack and first.held != "special"]
        own = [*named, *[first] * number][: max(0, number)]
        # A loss that is more than the first weapon's attacks comes off the others. He always keeps one.
        return AttackCount((own + others)[max(0, -number) :] or [first], first, modifiers, others)

    def _require_offered(self, item: HeldItem) -> None:
        """An attack such as a Body Slam is among his grips even when its conditions are not met."""

        def offers(each: FighterRule) -> bool:
            return each.attack is not None and each.attack.key == item.key

        if not item.natural or item is self.attacker.unarmed or item.slug == FISTS:
            return
        if any(map(offers, self._hit_with([item, *self.attacker.items]).attack.held)):
            return
        needs_a_charge = any(offers(each) and "charging" in each.rule.when for each in self.attacker.combat_rules)
        if needs_a_charge and "charging" not in self.facts:
            raise Refusal(f"{item.name} is only for a charge. Tick Charging, or pick another weapon.")
        raise Refusal(f"{self.attacker.name} cannot use {item.name} just now. Pick another weapon.")

    def _scores(self, hit: IncomingHit) -> BlowScores:
        reroll = hit.attack.reroll("hit", also_failures=bool(self.hatred_rules(hit)))
        parryable = not (
            self.is_too_strong_to_parry(hit) or hit.attack.any("ignores", "parry") or hit.defence.any("cannot", "parry")
        )
        return replace(blow_scores(hit), hit=self._to_hit(hit), hit_reroll=reroll, parryable=parryable)

    def hatred_rules(self, hit: IncomingHit) -> list[FighterRule]:
        return hit.attack.psychology_rules("hatred") if "opening" in self.facts else []

    def is_too_strong_to_parry(self, hit: IncomingHit) -> bool:
        return hit.strength >= 2 * self.defender.profile["S"]

    @property
    def is_afraid(self) -> bool:
        if AFRAID not in self.facts and Nerves.AFRAID not in self.attacker.state.nerves:
            return False
        return not (
            self.rules_with_both_hands.any("immune", "psychology") or self.rules_with_both_hands.any("has", "frenzy")
        )

    def _to_hit(self, hit: IncomingHit) -> int | None:
        """None when there is no roll."""
        skill = hit.defence.stat("WS")
        if hit.attack.score_needed("hit") == ALWAYS or self.defender.state.stance == Stance.KNOCKED_DOWN or not skill:
            return None
        needed = score_to_hit(hit.attack.stat("WS"), skill) - hit.attack.total("hit") - self.manual.to_hit
        needed = hit.attack.score_needed("hit", needed)
        return max(needed, 6) if self.is_afraid else needed

    def events(self, tally: AttackProgress) -> list[FightEvent]:
        attacker, defender = self.attacker, self.defender
        events = [
            FightEvent(EventKind.GRIPS, who.state.slug, grip.key, by="" if self.reach else foe.state.slug)
            for who, grip, foe in ((attacker, self.grip, defender), (defender, self.guard, attacker))
            if not grip.is_special_attack
        ]
        events += attacker.events_settling_ticks() + defender.events_settling_ticks()
        if tally.critical_used:
            events.append(attacker.done_this_turn_event(CRITICAL_BLOW))
        for parry in tally.parried_with:
            events.append(FightEvent(EventKind.PARRIES, defender.state.slug, parry.key))
            if parry.awkward:
                words = f"{parry.name} out of position"
                events.append(FightEvent(EventKind.HAMPERED, defender.state.slug, parry.key, words))
        unharmed = f"{defender.name} weathers {attacker.name}'s attack."
        return events + harm_events(tally, self.first_hit, attacker.state.slug, unharmed)
