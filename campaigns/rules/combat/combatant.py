"""A warrior or a monster as the referee sees him: his profile, what he can hold, and his combat rules."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import permutations
from typing import Self

from campaigns.rules.aftereffects import DRUG_PROOF
from campaigns.rules.combat.data import COMBAT, FISTS, NATURAL
from campaigns.rules.fight import FighterState, Stance
from campaigns.rules.refusal import Refusal
from campaigns.rules.schema import Item, NamedRuleData
from campaigns.rules.schema.combat import CombatRule, Weapon
from campaigns.rules.words import listed

# The name and text of a rule that is left to the players.
RuleNote = tuple[str, str]


@dataclass(frozen=True)
class HeldItem:
    """One weapon or shield. Its key stays the same whoever picks it up."""

    key: str
    name: str
    weapon: Weapon
    worth: int = 0


@dataclass(frozen=True)
class Grip:
    """What he has in his hands. The first weapon makes all of his attacks but one."""

    items: tuple[HeldItem, ...]

    @property
    def key(self) -> str:
        return "+".join(item.key for item in self.items)

    @property
    def is_special_attack(self) -> bool:
        """Whether this is an attack such as a Body Slam, which he does not go on holding afterwards."""
        return self.items[0].weapon.held == "special" and self.items[0].weapon.slug != FISTS

    def __str__(self) -> str:
        first, *rest = self.items
        return listed([first.name, *(item.name.lower() for item in rest)])


def natural_weapon(slug: str) -> HeldItem:
    weapon = COMBAT.weapons[slug]
    return HeldItem(slug, weapon.name, weapon)


def held_item(key: str, item: Item, ranges: Mapping[str, int]) -> HeldItem | None:
    """The item as a weapon or shield, or None. An unknown weapon is a plain one, and `unapplied_rules` says so."""
    weapon = _weapon(item) or (Weapon(slug="unknown") if item.category == "melee" else None)
    if weapon is None or item.not_in_pit:
        return None
    if item.thrown:
        weapon = weapon.model_copy(update={"range": ranges[item.thrown]})
    return HeldItem(key, item.name, weapon, item.price)


def _weapon(item: Item) -> Weapon | None:
    weapons = COMBAT.weapons
    for material, pierce in COMBAT.materials.items():
        if item.slug == f"{material}-{item.base}" and (plain := weapons.get(item.base or "")):
            initiative = COMBAT.material_initiative.get(material, 0)
            return plain.model_copy(update={"pierce": plain.pierce + pierce, "initiative": initiative})
    return weapons.get(item.slug)


def combat_rules_of(rules: Iterable[NamedRuleData]) -> tuple[CombatRule, ...]:
    known = COMBAT.combat_rules
    found = {each.slug: known[each.slug].model_copy(update={"name": each.name}) for each in rules if each.slug in known}
    return tuple(found.values())


def unapplied_rules(rules: Iterable[NamedRuleData]) -> tuple[RuleNote, ...]:
    known = {*COMBAT.combat_rules, *COMBAT.no_effect}
    unknown = [each for each in rules if each.slug not in known]
    unknown = [each for each in unknown if not (isinstance(each, Item) and (each.not_in_pit or _weapon(each)))]
    return tuple(dict.fromkeys((each.name, each.note) for each in unknown))


@dataclass(frozen=True)
class Combatant:
    state: FighterState
    profile: Mapping[str, int]
    items: Sequence[HeldItem] = ()
    combat_rules: Sequence[CombatRule] = ()
    unapplied: Sequence[RuleNote] = ()
    # A beast fights with no weapon, at no penalty.
    beast: bool = False
    large: bool = False

    @property
    def name(self) -> str:
        return self.state.name

    @property
    def tags(self) -> frozenset[str]:
        return self.state.tags.union(*(rule.tags for rule in self.combat_rules))

    @property
    def optional_rules(self) -> list[CombatRule]:
        """The rules that count only when his player ticks them."""
        optional = [each for each in self.combat_rules if each.optional and self.is_affected_by(each)]
        return [each for each in optional if not (each.drug and DRUG_PROOF in self.tags)]

    @property
    def psychology_immunity(self) -> str:
        """The name of whatever makes him immune to psychology."""
        return next((each.name for each in self.combat_rules if each.ignores_psychology), "")

    def is_affected_by(self, rule: CombatRule) -> bool:
        return not (rule.psychology and self.psychology_immunity)

    def with_active_rules(self, ticked: Collection[str] = (), moments: Collection[str] = ()) -> Self:
        """A copy with only the rules that apply at these moments, less the optional ones that are not ticked."""
        allowed = [rule for rule in self.optional_rules if rule.slug in ticked]
        chosen = [rule for rule in self.combat_rules if not rule.optional or rule in allowed]
        return replace(self, combat_rules=[each for each in chosen if each.when in (None, *moments)])

    def with_rules_against(self, foe: "Combatant") -> Self:
        """A copy with only the rules that apply against this foe."""

        def counts(rule: CombatRule) -> bool:
            return foe.tags.isdisjoint(rule.spares) and not (rule.against and foe.tags.isdisjoint(rule.against))

        # He keeps the tags of the rules that are dropped.
        state = replace(self.state, tags=self.tags)
        return replace(self, state=state, combat_rules=list(filter(counts, self.combat_rules)))

    def require_standing(self, to: str) -> None:
        if self.state.stance != Stance.STANDING:
            raise Refusal(f"{self.name} is {self.state.stance}, and cannot {to}.")

    def stat(self, stat: str) -> int:
        return self.profile[stat] + sum(rule.stats.get(stat, 0) for rule in self.combat_rules)

    @property
    def movement(self) -> int:
        slowed = any(item.weapon.armour for item in self.shields) and not any(e.never_slowed for e in self.combat_rules)
        return self.stat("M") - slowed * sum(rule.slows_with_shield for rule in self.combat_rules)

    def stat_text(self, stat: str) -> str:
        """A characteristic with what modifies it, such as "WS5 (Pit Fighter)"."""
        sources = listed(rule.name for rule in self.combat_rules if stat in rule.stats)
        return f"{stat}{self.stat(stat)}{f' ({sources})' if sources else ''}"

    @property
    def notes(self) -> list[RuleNote]:
        """Every rule of his that is left to the players."""
        partly = [(rule.name, rule.by_hand) for rule in self.combat_rules if rule.by_hand]
        partly += [(item.name, item.weapon.by_hand) for item in self.items if item.weapon.by_hand]
        return [(f"{self.name}: {name}", note) for name, note in (*self.unapplied, *partly)]

    @property
    def shields(self) -> list[HeldItem]:
        """The shields that he can use against a throw or a fall, even when both hands are full."""
        one_armed = any(rule.cannot_hold_shield for rule in self.combat_rules)
        return [item for item in self.items if item.weapon.held == "shield" and not one_armed]

    @property
    def grips(self) -> list[Grip]:
        """Every way to fill his hands, the best first."""
        single = any(rule.one_handed for rule in self.combat_rules)
        weapons = [item for item in self.items if item.weapon.held in (("one",) if single else ("one", "both", "pair"))]
        weapons = weapons or [natural_weapon(NATURAL if self.beast else FISTS)]
        pairs = [] if single else [pair for pair in permutations(weapons + self.shields, 2) if self._can_pair(*pair)]
        held = [*pairs, *((item,) for item in weapons)]
        held.sort(key=lambda items: (-sum(each.worth for each in items), items[0].weapon.buckler, -items[0].worth))
        moves = [(natural_weapon(rule.special_attack),) for rule in self.combat_rules if rule.special_attack]
        return list({str(grip): grip for grip in map(Grip, [*held, *moves])}.values())

    def _can_pair(self, first: HeldItem, second: HeldItem) -> bool:
        freed = {slug for rule in self.combat_rules for slug in rule.frees}

        def allows(one: Weapon, other: Weapon) -> bool:
            return not one.beside or one.slug in freed or other.slug in one.beside

        if first.weapon.slug == FISTS:
            return second.weapon.held == "shield"
        one_each = first.weapon.held == "one" and second.weapon.held in ("one", "shield")
        paired = any({first.weapon.slug, second.weapon.slug} == set(rule.pairs) for rule in self.combat_rules)
        return paired or (one_each and allows(first.weapon, second.weapon) and allows(second.weapon, first.weapon))

    def grip(self, key: str = "") -> Grip:
        """The grip with this key, or else the one that he last fought with, or else his best."""
        grips = {grip.key: grip for grip in self.grips}
        return grips.get(key) or grips.get(self.state.grip) or self.grips[0]
