"""The combat rules that a fighter has, whether or not they count just now, and the weapons that carry their own."""

import re
from collections.abc import Iterable, Set
from dataclasses import dataclass, replace
from typing import Literal, Self

from campaigns.rules.schema.combat import ATTACKS, CONDITIONS, CombatRule, Weapon
from campaigns.rules.words import listed

FISTS, NATURAL = "fists", "natural"
# A field of a rule and one word in it, such as ("add", "hit"). A field that holds no words has "".
Term = tuple[str, str]
# A "special" attack replaces all of his attacks with one.
Held = Literal["one", "both", "pair", "shield", "thrown", "special"]
# The terms of a rule that depends on a Situation.
SITUATIONAL = frozenset(
    (field, "") for field in ("when", "unless", "having", "not_having", "against", "not_against", "wielding", "beside")
)


def terms_of(rule: CombatRule) -> frozenset[Term]:
    terms: set[Term] = set()
    for field, value in rule:
        if value:
            terms.add((field, ""))
            words = value if isinstance(value, tuple | dict) else [str(value)]
            terms.update((field, word) for word in words)
    return frozenset(terms)


def trigger_of(rule: CombatRule) -> str:
    """What sets the rule off. A roll or a test with no `on` can still mean only one thing, in two cases."""
    if rule.on or not (rule.test or rule.roll or rule.roll_up_to or rule.roll_over or rule.passing):
        return rule.on or ""
    return "hit" if rule.inflicts else "charge" if rule.to == "foe" and "charge" in rule.cannot else ""


def without_conditions(rule: CombatRule, *also: str) -> CombatRule:
    """The rule without its conditions, apart from any that are named."""
    kept = {field: value for field, value in rule if field not in CONDITIONS or field in also}
    return CombatRule.model_construct(**kept)


def lasting_effect_of(rule: CombatRule) -> CombatRule | None:
    """What a triggered rule leaves on whoever it affects."""
    if rule.hits or (rule.inflicts and not rule.lasts):
        return None
    effect = without_conditions(rule, "ends_on", "per") if rule.per == "time" else without_conditions(rule, "ends_on")
    effect = effect.model_copy(update={"inflicts": None, "moves": None, "way": None, "by_hand": ""})
    return effect if terms_of(effect) else None


@dataclass(frozen=True, slots=True)
class RuleContext:
    """All that a rule's conditions are checked against, from one fighter's side."""

    facts: Set[str] = frozenset()
    tags: Set[str] = frozenset()
    foe_tags: Set[str] = frozenset()
    wielding: Set[str] = frozenset()
    beside: Set[str] = frozenset()


@dataclass(frozen=True, slots=True)
class FighterRule:
    """One rule, with the slug and name of the item, skill or the like that it comes from."""

    slug: str
    name: str
    rule: CombatRule
    terms: frozenset[Term]
    # The attack that it gives.
    attack: "HeldItem | None" = None
    # What sets it off. Such a rule counts in no score until then.
    on: str = ""
    # Its entry's key in the CombatBook and its place there, such as "items:bolas#1".
    key: str = ""

    @classmethod
    def of(cls, slug: str, name: str, rule: CombatRule, key: str = "") -> Self:
        if "any" in rule.reroll and not rule.tick:
            # It needs a tick, or every bad die would stop the referee with a question.
            rule = rule.model_copy(update={"tick": f"{name}: re-roll one bad die"})
        if "any" in rule.passes and not rule.tick:
            rule = rule.model_copy(update={"tick": f"{name}: one failed roll succeeds"})
        if not rule.attack_name:
            return cls(slug, name, rule, terms_of(rule), on=trigger_of(rule), key=key)
        kept = (*CONDITIONS, *ATTACKS, "by_hand")
        giving = CombatRule.model_construct(**{field: value for field, value in rule if field in kept})
        effects = CombatRule.model_construct(**{field: value for field, value in rule if field not in kept})
        own = attack_key(rule.attack_name)
        held: Held = "special" if rule.single_attack else "both" if rule.natural_weapon else "one"
        attack = HeldItem(own, rule.attack_name, own, held, (cls.of(own, rule.attack_name, effects),), natural=True)
        if rule.missile:
            attack = replace(attack, held="thrown", weapon=Weapon(supply="endless"))
        return cls(slug, name, giving, terms_of(giving), attack, key=key)

    def with_bonuses_multiplied(self, count: int) -> Self:
        """With what it adds multiplied."""
        added = {figure: amount * count for figure, amount in self.rule.add.items()}
        return replace(self, rule=self.rule.model_copy(update={"add": added}))

    def conditions_are_met(self, situation: RuleContext) -> bool:
        rule, facts = self.rule, situation.facts
        return self.terms.isdisjoint(SITUATIONAL) or (
            all(each in facts for each in rule.when)
            and facts.isdisjoint(rule.unless)
            and _fits(situation.tags, rule.having, rule.not_having)
            and _fits(situation.foe_tags, rule.against, rule.not_against)
            and _fits(situation.wielding, rule.wielding)
            and _fits(situation.beside, rule.beside)
        )

    @property
    def question(self) -> str:
        """What the player ticks."""
        return self.rule.tick if isinstance(self.rule.tick, str) else f"{self.name} applies"

    @property
    def hint(self) -> str:
        """Why a tick may change nothing."""
        if "charging" in self.rule.when:
            return "Only when charging."
        if "opening" in self.rule.when or "hatred" in self.rule.has:
            return "Only in the first round."
        return "On the first weapon." if "coated" in self.rule.when else ""


def _fits(present: Set[str], any_of: tuple[str, ...], none_of: tuple[str, ...] = ()) -> bool:
    return not (any_of and present.isdisjoint(any_of)) and present.isdisjoint(none_of)


def attack_key(name: str) -> str:
    """The slug by which `wielding` names an attack: body-slam for Body Slam."""
    return re.sub("[^a-z0-9]+", "-", name.lower()).strip("-")[:50] or name.encode().hex()[:50]


def one_for_each_slug(rules: Iterable[FighterRule]) -> list[FighterRule]:
    """An entry's rules share one tick or one roll, so one of them stands for all."""
    return list({each.slug: each for each in rules}.values())


def without_repeats(rules: Iterable[FighterRule]) -> list[FighterRule]:
    """Two of an item or a skill do no more than one."""
    kept: list[FighterRule] = []
    for each in rules:
        if not any(each.slug == other.slug and each.rule == other.rule for other in kept):
            kept.append(each)
    return kept


@dataclass(frozen=True)
class HeldItem:
    """One weapon or shield, or an attack that a body makes by itself. Its key stays the same whoever picks it up."""

    key: str
    name: str
    # The base item's slug: `sword` for a gromril sword.
    slug: str
    held: Held
    rules: tuple[FighterRule, ...] = ()
    weapon: Weapon = Weapon()  # noqa: RUF009
    worth: int = 0
    natural: bool = False

    @property
    def slugs(self) -> set[str]:
        return {self.slug, self.weapon.counts_as or self.slug}

    def has(self, special_rule: str) -> bool:
        return any(special_rule in each.rule.has for each in self.rules if not each.on)

    @property
    def armour(self) -> int:
        return sum(each.rule.add.get("armour", 0) for each in self.rules if not each.on)


@dataclass(frozen=True)
class ItemsInHand:
    """The first weapon makes all of his attacks but one.

    Stored calls and events say "grip" for these, and "guard" for a defender's.
    """

    items: tuple[HeldItem, ...]

    @property
    def key(self) -> str:
        return "+".join(item.key for item in self.items)

    @property
    def is_special_attack(self) -> bool:
        """Whether this is an attack such as a Body Slam, which he does not go on holding afterwards."""
        return self.items[0].held == "special" and self.items[0].slug != FISTS

    def other_hand_tags(self, item: HeldItem) -> set[str]:
        """What the other hand holds: its slug, and unless the two are alike, its special rules."""
        others = [each for each in self.items if each.key != item.key]
        unlike = (each for each in others if each.slug != item.slug)
        special = {word for each in unlike for held in each.rules for word in held.rule.has}
        return special.union(*(each.slugs for each in others))

    def __str__(self) -> str:
        first, *rest = self.items
        return listed([first.name, *(item.name.lower() for item in rest)])
