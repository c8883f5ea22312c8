"""A thrown weapon, from the hand to wherever it comes to rest."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import product
from math import prod

from campaigns.rules.arena import Arena, Square, square_name
from campaigns.rules.combat.combatant import Combatant
from campaigns.rules.combat.hits import explanations
from campaigns.rules.combat.hits.explanations import stat_text
from campaigns.rules.combat.hits.sequence import (
    AttackChances,
    AttackProgress,
    Hit,
    HitSequence,
    LandedOrParriedHit,
    roll_to_hit,
)
from campaigns.rules.combat.hits.wounding import IncomingHit, blow_scores, harm_events, target_defences, weapon_hit
from campaigns.rules.combat.magic.spells import CAST_TO_SHOOT
from campaigns.rules.combat.modifiers import (
    BY_HAND,
    NO_MODIFIERS,
    ManualModifiers,
    ScoreModifier,
    modifiers_text,
    total_of_modifiers,
)
from campaigns.rules.combat.pending_events import PendingEvents
from campaigns.rules.combat.rolls import (
    NEVER,
    outcome_chances,
    roll_at_least,
    roll_for_score,
    roll_number_suffix,
    score_text,
)
from campaigns.rules.combat.scatter import roll_to_scatter, scatter_square
from campaigns.rules.combat.score_breakdown import RefereeRuling, ScoreLine
from campaigns.rules.combat.slugs import NET
from campaigns.rules.combat.spare_reroll import SAVING, STRIKING, with_spare_reroll
from campaigns.rules.combat.triggers.score_lines import trigger_lines
from campaigns.rules.combat.triggers.triggered_rules import (
    TriggeredRules,
    can_still_aim,
    play_triggered,
    rules_set_off,
    rules_set_off_by_harm,
    rules_set_off_by_hit,
)
from campaigns.rules.combat.vocabulary.fighter_rules import HeldItem
from campaigns.rules.dice import Option, Script, choose
from campaigns.rules.fight_events import THROWN, EventKind, FightEvent, Stance
from campaigns.rules.refusal import Refusal
from campaigns.rules.words import counted, listed

PLAIN_HIT = Hit()
MOST_THROWS = 6
# He has had his critical hit of this turn's throws.
CRITICAL_THROW = "critical:throw"


def score_to_throw(skill: int) -> int:
    return 7 - skill


def throwables(thrower: Combatant) -> list[HeldItem]:
    return [item for item in thrower.items if item.weapon.range or item.weapon.range_by_strength] + thrower.missiles


@dataclass(frozen=True)
class ThrownAttack:
    thrower: Combatant
    target: Combatant
    item: HeldItem
    inches: int
    arena: Arena
    # Where the target stands, if the players have said.
    square: Square | None = None
    moved: bool = False
    bystanders: Sequence[Combatant] = ()
    manual: ManualModifiers = NO_MODIFIERS
    # How many of his throws go at this target, if not all.
    share: int | None = None

    def hit_on(self, victim: Combatant) -> IncomingHit:
        facts = set() if self.item.has("poison") or self.item.natural else {"coated"}
        return weapon_hit(
            self.thrower, victim, [self.item], victim.default_defensive_items, "throw", facts=facts, manual=self.manual
        )

    @cached_property
    def _aimed(self) -> IncomingHit:
        return self.hit_on(self.target)

    @property
    def entangles(self) -> bool:
        return self._aimed.attack.any("inflicts", "netted")

    @property
    def _charges_behind_it(self) -> bool:
        """A net that also knocks down is thrown in a charge, which fails unless it catches."""
        return self.entangles and self._aimed.attack.any("inflicts", "knocked-down")

    @property
    def most_throws(self) -> int:
        """What is left of this turn's. He has more than one only of a weapon that never runs out."""
        helps = self._aimed.attack.giving("add", "throws") if self.item.weapon.supply == "endless" else []
        extra = sum(each.rule.add["throws"] for each in helps if not self.item.natural or each in self.item.rules)
        return max(0, max(1, min(MOST_THROWS, 1 + extra)) - self._thrown)

    @property
    def _thrown(self) -> int:
        """So far in this turn. Where nobody starts the turns, they are not counted."""
        made = sum(self.thrower.has_done_this_turn(f"throws:{number}") for number in range(MOST_THROWS))
        return made if self.thrower.state.has_begun else 0

    @property
    def count(self) -> int:
        return min(self.share or MOST_THROWS, self.most_throws)

    @property
    def max_range(self) -> int:
        weapon, rules = self.item.weapon, self._aimed.attack
        return weapon.range + weapon.range_by_strength * rules.stat("S") + rules.total("range")

    @property
    def _modifiers(self) -> list[ScoreModifier]:
        rules = self._aimed.attack
        is_long = 2 * self.inches > self.max_range and not rules.any("ignores", "long-range")
        return [
            (-1 if is_long else 0, "beyond half range"),
            (-1 if self.moved and not rules.any("ignores", "moving") else 0, "for moving"),
            (int(self.target.is_large), "for a large target"),
            *rules.modifiers_to("hit"),
            (self.manual.to_hit, BY_HAND),
        ]

    @property
    def to_hit(self) -> int:
        if self.inches > self.max_range:
            return NEVER
        rules = self._aimed.attack
        return rules.score_needed("hit", score_to_throw(rules.stat("BS")) - total_of_modifiers(self._modifiers))

    def roll_to_hit(self, which: str = "") -> Script[Hit | None]:
        reroll, lotus = self._aimed.attack.reroll("hit"), blow_scores(self._aimed).lotus
        prompt, sixes = f"{self.item.name}, to hit{which}", self._aimed.notes_sixes
        return roll_to_hit("throw", prompt, self.to_hit, reroll=reroll, lotus=lotus, sixes=sixes)

    def sequence(self, victim: Combatant, hit: Hit = PLAIN_HIT, *more: Hit) -> HitSequence:
        """Every score that follows a hit."""
        incoming = self.hit_on(victim)
        start = AttackProgress(hits=(hit, *more), critical_used=self.thrower.has_done_this_turn(CRITICAL_THROW))
        return HitSequence((blow_scores(incoming),), target_defences(incoming), start)

    @cached_property
    def fumble_rules(self) -> list[TriggeredRules]:
        return rules_set_off(self.thrower, "fumble", [self.target], [self.item], self._aimed.facts)

    def rules_set_off_by(self, victim: Combatant, tally: AttackProgress) -> list[TriggeredRules]:
        hit, guard = self.hit_on(victim), victim.default_defensive_items
        found = [e for each in tally.contacts for e in rules_set_off_by_hit(each, self.thrower, self.item, hit, guard)]
        found += rules_set_off(victim, "wounded", (), guard, hit.victims_facts) * tally.wounds
        return found + rules_set_off_by_harm(tally, self.thrower, [self.item], hit, guard)

    def _check(self) -> None:
        thrower, target = self.thrower, self.target
        thrower.require_standing("throw")
        thrower.require_nerves_allow("throw")
        if thrower.has_done_this_turn(CAST_TO_SHOOT):
            raise Refusal(f"{thrower.name} has tried to cast this turn, and cannot throw as well.")
        if thrower.is_netted:
            raise Refusal(f"{thrower.name} is netted, and cannot throw.")
        if self.item.key in thrower.state.hampered:
            raise Refusal(f"{thrower.name}'s {self.item.name.lower()} is out of position this turn, after parrying.")
        if not self.most_throws:
            raise Refusal(f"{thrower.name} has no throw left in this turn. Start his next in the tracker first.")
        if self.square and self.square not in self.arena.floor:
            raise Refusal(f"{square_name(self.square)} is outside the arena.", field="square")
        if bans := self._aimed.attack.giving("cannot", "throw"):
            raise Refusal(f"{thrower.name} cannot throw at {target.name} ({bans[0].name}).")

    def ruling(self) -> RefereeRuling:
        self._check()
        thrower, target = self.thrower, self.target
        title = f"{thrower.name} throws at {target.name}"
        notes = thrower.notes + target.notes
        if others := [e.name for e in self.bystanders if e.notes and e.name not in (thrower.name, target.name)]:
            notes.append(("A bystander", f"If a miss lands on {listed(others, 'or')}, check their rules too."))
        triggered = [
            *self.fumble_rules,
            *self.rules_set_off_by(target, AttackProgress(contacts=(LandedOrParriedHit(0),), wounds=1)),
        ]
        triggered += rules_set_off(target, "targeted", [thrower])
        lines = [*self._lines(), *(line for each in triggered for line in trigger_lines(each))]
        heading = f"{self.item.name} ×{self.count}" if self.count > 1 else self.item.name
        return RefereeRuling(title, self._script, [(heading, lines)], notes, self._chances)

    def _lines(self) -> list[ScoreLine]:
        hit, rules, blow = self._aimed, self._aimed.attack, blow_scores(self._aimed)
        why = modifiers_text(
            stat_text(rules, "BS"),
            self._modifiers,
            *explanations.score_cap_texts(rules, "hit"),
            explanations.reroll_text(rules, "hit", "a miss", "a hit"),
            "a 6 wounds automatically" if blow.lotus else "",
        )
        why = f"{self.inches}″ is out of range" if self.inches > self.max_range else why
        lines = [
            ScoreLine("Range", f"{self.max_range}″", modifiers_text("", rules.modifiers_to("range"))),
            ScoreLine("To hit", score_text(self.to_hit), why),
            *explanations.dodge_lines(blow),
        ]
        if not self.entangles:
            return [*lines, *explanations.wound_lines(hit, blow), *explanations.target_lines(hit)]
        netted = ScoreLine("Netted", score_text(hit.defence.stat("S") + 1), f"A D6 over {stat_text(hit.defence, 'S')}")
        return [*lines, *explanations.charm_lines(hit), netted]

    def roll_to_net(self, victim: Combatant) -> Script[tuple[bool, AttackProgress]]:
        hit = self.hit_on(victim)
        escaped, tally = yield from target_defences(hit).roll_to_escape(AttackProgress(), blow_scores(hit).dodge)
        if escaped:
            return False, tally
        needed = hit.defence.stat("S") + 1
        return (yield from roll_at_least("net", f"To net {victim.name}", needed, "Netted", "Torn free")), tally

    def _chances(self) -> dict[str, Fraction]:
        throws = outcome_chances(self.roll_to_hit)
        if self.entangles:
            endings = outcome_chances(lambda: self.roll_to_net(self.target))
            return {"Netted": throws[PLAIN_HIT] * sum(chance for (netted, _), chance in endings.items() if netted)}
        if self._aimed.attack.any("cannot", "wound") and self._aimed.may_trigger:
            return {"A hit": 1 - throws[None] ** self.count}
        landed: dict[tuple[Hit, ...], Fraction] = defaultdict(Fraction)
        for each in product(throws, repeat=self.count):
            landed[tuple(sorted(filter(None, each)))] += prod(throws[hit] for hit in each)
        cases = ((chance, self.sequence(self.target, *hits).chances()) for hits, chance in landed.items() if hits)
        return AttackChances.weighted(cases).by_label

    def _script(self) -> Script[list[FightEvent]]:
        thrower, item = self.thrower, self.item
        pending = PendingEvents([*self.bystanders, thrower, self.target])
        if not (yield from can_still_aim(thrower, self.target, pending)):
            return pending.events
        square, spent = yield from with_spare_reroll(thrower, STRIKING, self._throw_all(pending))
        if self._charges_behind_it and not any(event.kind == EventKind.CHARGES for event in pending.events):
            pending.remark(f"{thrower.name}'s charge fails.")
        pending.add(spent)
        if thrower.spells:
            pending.add([thrower.done_this_turn_event(THROWN)])
        pending.add([*thrower.events_settling_ticks(), *self.target.events_settling_ticks()])
        if thrower.state.has_begun:
            pending.add(thrower.done_this_turn_event(f"throws:{self._thrown + number}") for number in range(self.count))
        slug, place = thrower.state.slug, square_name(square) if square else ""
        if item.weapon.supply == "once":
            pending.add([FightEvent(EventKind.SPENDS, slug, item.key)])
        elif item.weapon.supply == "fetched":
            pending.add([FightEvent(EventKind.THROWS, slug, item.key, f"The {self._thing}", square=place)])
        return pending.events

    @property
    def _thing(self) -> str:
        return self.item.weapon.singular or self.item.name.lower()

    def _throw_all(self, pending: PendingEvents) -> Script[Square | None]:
        """Returns where the weapon lies, if that is known."""
        story, square = f"{self.thrower.name}'s {self._thing}", self.square
        if self.inches > self.max_range:
            pending.remark(f"{story} falls short.")
            return None
        struck: dict[str, tuple[Combatant, list[Hit]]] = {}
        for number in range(1, self.count + 1):
            hit, is_fumbled = yield from self.roll_to_hit_or_fumble(roll_number_suffix(number, self.count))
            victim = self.target if hit else None
            if is_fumbled:
                yield from play_triggered(self.fumble_rules, pending)
            elif hit or self.item.natural:
                pending.remark(f"{story} {'finds' if hit else 'misses'} {self.target.name}.")
            else:
                square, where = yield from self._scatter()
                victim = yield from self._bystander(where)
                pending.remark(f"{story} goes wide, and comes down {where}{f', on {victim.name}' if victim else ''}.")
            if victim:
                struck.setdefault(victim.state.slug, (victim, []))[1].append(hit or PLAIN_HIT)
        for place, (victim, hits) in enumerate(struck.values()):
            throw = replace(self, thrower=pending.updated(self.thrower)) if place else self
            _, spent = yield from with_spare_reroll(victim, SAVING, throw._strike(victim, hits, pending))
            pending.add(spent)
        return square

    def roll_to_hit_or_fumble(self, which: str = "") -> Script[tuple[Hit | None, bool]]:
        """The hit, if it is one, and whether the die was a 1 that sets a rule off."""
        if not self.fumble_rules:
            return (yield from self.roll_to_hit(which)), False
        needed = max(2, self.to_hit)

        def meaning(face: int) -> str:
            return "A hit" if face >= needed else "A miss" if face > 1 else "A fumble"

        prompt = f"{self.item.name}, to hit{which}"
        face = yield from roll_for_score("throw", prompt, needed, meaning, self._aimed.attack.reroll("hit"))
        return PLAIN_HIT if face >= needed else None, face == 1

    def _scatter(self) -> Script[tuple[Square | None, str]]:
        """Where a miss comes down: the square if it is known, and in words."""
        way, distance = yield from roll_to_scatter()
        if not self.square:
            return None, f"{counted(distance, 'square')} {way} of the target"
        square = scatter_square(self.arena, self.square, way, distance)
        return square, f"at {square_name(square)}"

    def _bystander(self, where: str) -> Script[Combatant | None]:
        by_slug = {each.state.slug: each for each in self.bystanders}
        options = [Option("nobody", "Nobody"), *(Option(slug, each.name) for slug, each in by_slug.items())]
        return by_slug.get((yield from choose("bystander", f"Who stands {where}?", options)))

    def _strike(self, victim: Combatant, hits: Sequence[Hit], pending: PendingEvents) -> Script[None]:
        incoming, by, slug = self.hit_on(victim), self.thrower.state.slug, victim.state.slug
        if self.entangles:
            netted, tally = yield from self.roll_to_net(victim)
            if netted:
                pending.add([FightEvent(EventKind.HAMPERED, slug, NET, "Netted")])
            fate = "cannot move, throw or cast next turn" if netted else "gets clear of it"
            pending.add(harm_events(tally, incoming, by, f"{victim.name} {fate}."))
            if netted and self._charges_behind_it and slug == self.target.state.slug:
                down = FightEvent(EventKind.BLOW, slug, "throw", by=by, stance=Stance.KNOCKED_DOWN, wounds=0)
                pending.add([down, FightEvent(EventKind.CHARGES, by, slug, "The charge goes home.")])
            return
        tally = yield from self.sequence(victim, *hits).play()
        if tally.critical_used:
            pending.add([self.thrower.done_this_turn_event(CRITICAL_THROW)])
        pending.add(harm_events(tally, incoming, by, f"{victim.name} is unhurt."))
        yield from play_triggered(self.rules_set_off_by(victim, tally), pending)
