"""A thrown weapon, from the hand to wherever it comes to rest."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from campaigns.rules.arena import Arena, Square, square_name
from campaigns.rules.combat.attack_sequence import AttackSequence, Hit, WoundTally, roll_to_hit
from campaigns.rules.combat.combatant import Combatant, HeldItem
from campaigns.rules.combat.data import COMBAT
from campaigns.rules.combat.modifiers import BY_HAND, NO_MODIFIERS, ManualModifiers, explain, total
from campaigns.rules.combat.rolls import (
    ALWAYS,
    NEVER,
    RefereeRuling,
    ScoreLine,
    outcome_chances,
    roll_at_least,
    roll_die,
    score_text,
)
from campaigns.rules.combat.wounding import IncomingHit, build_target, escape_lines, harm_events, scores_against
from campaigns.rules.dice import Option, Script, choose
from campaigns.rules.fight import EventKind, FightEvent
from campaigns.rules.refusal import Refusal
from campaigns.rules.schema.combat import CombatRule
from campaigns.rules.words import counted, listed

# The `thing` of the event that hampers a netted warrior.
NET = "net"
PLAIN_HIT = Hit()


def score_to_throw(skill: int) -> int:
    return 7 - skill


def throwables(thrower: Combatant) -> list[HeldItem]:
    return [item for item in thrower.items if item.weapon.range or item.weapon.range_by_strength]


def scatter_square(arena: Arena, start: Square, direction: str, distance: int) -> Square:
    """The square that a missed throw scatters to, stopping at the outer wall."""
    (x, y), (east, south) = start, COMBAT.scatter[direction]
    for _ in range(distance):
        if (x + east, y + south) not in arena.floor:
            break
        x, y = x + east, y + south
    return x, y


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

    @property
    def combat_rules(self) -> list[CombatRule]:
        return [each for each in self.thrower.combat_rules if each.throws]

    @property
    def max_range(self) -> int:
        weapon, extra = self.item.weapon, sum(each.range for each in self.combat_rules)
        return weapon.range + weapon.range_by_strength * self.thrower.stat("S") + extra

    def ruling(self) -> RefereeRuling:
        thrower, target = self.thrower, self.target
        thrower.require_standing("throw")
        if NET in thrower.state.this_turn:
            raise Refusal(f"{thrower.name} is netted, and cannot throw.")
        if self.item.key in thrower.state.this_turn:
            raise Refusal(f"{thrower.name}'s {self.item.name.lower()} is out of position this turn, after parrying.")
        if self.square and self.square not in self.arena.floor:
            raise Refusal(f"{square_name(self.square)} is outside the arena.", field="square")
        needed, why = self._to_hit()
        reach = ScoreLine("Range", f"{self.max_range}″", explain("", [(e.range, e.name) for e in self.combat_rules]))
        lines = [
            reach,
            ScoreLine("To hit", score_text(needed), why + ", a 6 wounds automatically" * self.has_black_lotus),
        ]
        if self.item.weapon.entangles:
            lines += escape_lines(build_target(target, "throw")[0])
            lines.append(ScoreLine("Netted", score_text(target.stat("S") + 1), f"A D6 over {target.stat_text('S')}"))
        else:
            lines += self._sequence(target)[1]
        title = f"{thrower.name} throws at {target.name}"
        notes = thrower.notes + target.notes
        if others := [e.name for e in self.bystanders if e.notes and e.name not in (thrower.name, target.name)]:
            notes.append(("A bystander", f"If a miss lands on {listed(others, 'or')}, check their rules too."))
        return RefereeRuling(title, self._script, [(self.item.name, lines)], notes, self._chances)

    def _to_hit(self) -> tuple[int, str]:
        weapon = self.item.weapon
        if self.inches > self.max_range:
            return NEVER, f"{self.inches}″ is out of range"
        modifiers = [
            (-(2 * self.inches > self.max_range and not weapon.ignores_range), "beyond half range"),
            (-(self.moved and not weapon.ignores_moving), "for moving"),
            (int(self.target.large), "for a large target"),
            *((each.to_hit, each.name) for each in self.combat_rules),
            *((each.to_be_shot, each.name) for each in self.target.combat_rules),
            (self.manual.to_hit, BY_HAND),
        ]
        rerolls = [f"a miss rolled again for {each.name}" for each in self.combat_rules if each.rerolls_misses]
        why = explain(self.thrower.stat_text("BS"), modifiers, *rerolls)
        return score_to_throw(self.thrower.stat("BS")) - total(modifiers), why

    def _sequence(self, victim: Combatant, hit: Hit = PLAIN_HIT) -> tuple[AttackSequence, list[ScoreLine]]:
        weapon = self.item.weapon
        combat_rules = [each for each in self.thrower.with_rules_against(victim).combat_rules if each.throws]
        bonuses = [(weapon.strength, self.item.name.lower()), (self.manual.strength, BY_HAND)]
        bonuses += [(each.strength, each.name) for each in combat_rules]
        why = explain(f"own {self.thrower.stat_text('S')}", bonuses)
        incoming = IncomingHit("throw", weapon, self.thrower.stat("S") + total(bonuses), why, combat_rules, self.manual)
        blow, lines = scores_against(self.item.name, incoming, victim, victim.shields)
        if weapon.only_wounds:
            wound = NEVER if victim.tags.isdisjoint(weapon.only_wounds) else ALWAYS
            blow = replace(blow, wound=wound, save=NEVER, critical_on=NEVER)
            why = "Only Undead, Daemons and those who count as Possessed, with no save"
            lines = [ScoreLine("To wound", score_text(wound), why), lines[-1]]
        target, defences = build_target(victim, "throw")
        return AttackSequence([blow], target, WoundTally(hits=(hit,))), lines + defences

    @property
    def has_black_lotus(self) -> bool:
        coated = any(each.lotus for each in self.thrower.with_rules_against(self.target).combat_rules)
        return coated and not (self.item.weapon.entangles or self.item.weapon.only_wounds)

    def _roll_to_hit(self) -> Script[Hit | None]:
        reroll = any(each.rerolls_misses for each in self.combat_rules)
        return roll_to_hit(
            "throw", f"{self.item.name}, to hit", self._to_hit()[0], reroll=reroll, lotus=self.has_black_lotus
        )

    def _entangle(self, victim: Combatant) -> Script[tuple[bool, WoundTally]]:
        escaped, tally = yield from build_target(victim, "throw")[0].roll_to_escape(WoundTally())
        if escaped:
            return False, tally
        netted = yield from roll_at_least("net", f"To net {victim.name}", victim.stat("S") + 1, "Netted", "Torn free")
        return netted, tally

    def _chances(self) -> dict[str, Fraction]:
        landed = {hit: chance for hit, chance in outcome_chances(self._roll_to_hit).items() if hit}
        hits = landed or {PLAIN_HIT: Fraction(0)}
        if self.item.weapon.entangles:
            endings = outcome_chances(lambda: self._entangle(self.target))
            return {"Netted": hits[PLAIN_HIT] * sum(chance for (netted, _), chance in endings.items() if netted)}
        chances: dict[str, Fraction] = defaultdict(Fraction)
        for hit, chance in hits.items():
            for name, then in self._sequence(self.target, hit)[0].chances().by_label.items():
                chances[name] += chance * then
        return dict(chances)

    def _script(self) -> Script[list[FightEvent]]:
        thrower, item, square = self.thrower, self.item, self.square
        thing = item.weapon.singular or item.name.lower()
        story = f"{thrower.name}'s {thing}"
        victim: Combatant | None = self.target
        hit = None
        if self.inches > self.max_range:
            story, victim, square = f"{story} falls short.", None, None
        elif hit := (yield from self._roll_to_hit()):
            story += f" finds {self.target.name}."
        else:
            distance = yield from roll_die(
                "scatter", "How far does the miss scatter?", lambda face: counted(face, "square")
            )
            ways = dict(enumerate(COMBAT.scatter, 1))
            face = yield from roll_die(
                "scatter-way", "Which way does it scatter?", lambda face: ways[face].capitalize(), len(ways)
            )
            way = ways[face]
            square = square and scatter_square(self.arena, square, way, distance)
            where = f"at {square_name(square)}" if square else f"{counted(distance, 'square')} {way} of the target"
            victim = yield from self._bystander(where)
            story += f" goes wide, and comes down {where}{f', on {victim.name}' if victim else ''}."

        events = [FightEvent(EventKind.REMARK, words=story)]
        if victim:
            events += yield from self._strike(victim, hit or PLAIN_HIT)
        slug, place = thrower.state.slug, square_name(square) if square else ""
        if item.weapon.supply == "once":
            events.append(FightEvent(EventKind.SPENDS, slug, item.key))
        elif item.weapon.supply == "fetched":
            events.append(FightEvent(EventKind.THROWS, slug, item.key, f"The {thing}", square=place))
        return events

    def _bystander(self, where: str) -> Script[Combatant | None]:
        by_slug = {each.state.slug: each for each in self.bystanders}
        options = [Option("nobody", "Nobody"), *(Option(slug, each.name) for slug, each in by_slug.items())]
        return by_slug.get((yield from choose("bystander", f"Who stands {where}?", options)))

    def _strike(self, victim: Combatant, hit: Hit) -> Script[list[FightEvent]]:
        if not self.item.weapon.entangles:
            tally = yield from self._sequence(victim, hit)[0].play()
            return harm_events(tally, victim, self.thrower.state.slug, f"{victim.name} is unhurt.")
        netted, tally = yield from self._entangle(victim)
        caught = [FightEvent(EventKind.HAMPERED, victim.state.slug, NET, "Netted")] * netted
        fate = "cannot move, throw or cast next turn" if netted else "gets clear of it"
        return caught + harm_events(tally, victim, self.thrower.state.slug, f"{victim.name} {fate}.")
