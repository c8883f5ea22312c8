"""A warrior or a monster as the referee sees him: his profile, what he can hold, and his combat rules."""

from collections.abc import Collection, Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import permutations
from typing import Self

from campaigns.rules.combat.magic.spells import KnownSpell
from campaigns.rules.combat.slugs import ANY_WEAPON, LARGE, NET, PROOFS, SHIELD, WILD
from campaigns.rules.combat.vocabulary.combat_book import RuleNote
from campaigns.rules.combat.vocabulary.coverage import (
    AFTER_A_HIT,
    CASTING_EFFECTS,
    CHARGE_EFFECTS,
    LEADERSHIP_EFFECTS,
    NO_ANIMOSITY,
)
from campaigns.rules.combat.vocabulary.fighter_rules import (
    FISTS,
    NATURAL,
    FighterRule,
    HeldItem,
    ItemsInHand,
    RuleContext,
    one_for_each_slug,
    without_repeats,
)
from campaigns.rules.combat.vocabulary.rules_in_force import RulesInForce
from campaigns.rules.fight_events import EventKind, FightEvent, Nerves, Stance
from campaigns.rules.fight_sides import FighterState
from campaigns.rules.refusal import Refusal
from campaigns.rules.schema.combat import EFFECTS, CombatFigures
from campaigns.rules.schema.content import USUAL_LEADER_RANGE

NOTHING: frozenset[str] = frozenset()
# With a rule's slug, the key of an effect that does nothing but keep that rule ticked.
STAYS_TICKED = "ticked:"
# The triggers that can be set off in an attack or a throw.
IN_AN_ATTACK = ("round", "attack", "fumble", "targeted", *AFTER_A_HIT)
# Ticked beside the rules' slugs, as a turn begins.
IN_COMBAT = "in-combat"
# What each state of nerves keeps him from doing, and the reason to give.
BARRED_BY_NERVES = {
    Nerves.STUPID: (
        ("attack", "charge", "throw", "cast"),
        "failed a test for stupidity, and makes no attacks until the next one",
    ),
    Nerves.FLEEING: (("charge", "throw"), "is fleeing"),
    Nerves.DAUNTED: (("charge", "throw", "move"), "failed a test for fear, and stays put this turn"),
    Nerves.SQUABBLING: (("charge", "throw", "move"), "is squabbling, and can only defend himself this turn"),
}


@dataclass(frozen=True)
class Combatant:
    state: FighterState
    profile: Mapping[str, int]
    figures: CombatFigures
    unarmed: HeldItem
    items: Sequence[HeldItem] = ()
    # These leave out a weapon's or a shield's rules, which are in its HeldItem.
    combat_rules: Sequence[FighterRule] = ()
    unapplied: Sequence[RuleNote] = ()
    # The slugs of his skills, traits, armour and the like, which count as tags.
    labels: frozenset[str] = NOTHING
    spells: Sequence[KnownSpell] = ()
    # The slugs of the rules that his player says apply.
    ticked: frozenset[str] = NOTHING
    # Everyone on his side, himself included, and how near he must be to use the leader's Ld.
    team: Sequence["Combatant"] = field(default=(), compare=False, repr=False)
    leader_range: int = USUAL_LEADER_RANGE
    # The characteristics that an advance has fixed, and that are no longer rolled.
    fixed: frozenset[str] = NOTHING
    xp: int = 0

    @property
    def name(self) -> str:
        return self.state.name

    @property
    def is_beast(self) -> bool:
        """A beast fights with no weapon, at no penalty."""
        return self.unarmed.slug == NATURAL

    @property
    def is_large(self) -> bool:
        return LARGE in self.tags

    @property
    def is_netted(self) -> bool:
        return NET in self.state.hampered

    @property
    def controlling_side(self) -> str:
        """His side, unless a spell has put him under another's control."""
        spells = (self.state.effects.get(each.slug) for each in self._constant.giving("has", "controlled"))
        return next((each.side for each in spells if each), self.state.side)

    def with_ticks(self, ticked: Collection[str]) -> Self:
        return replace(self, ticked=frozenset(ticked)) if ticked or self.ticked else self

    def with_team(self, team: Iterable["Combatant"], foes: Iterable["Combatant"] = ()) -> Self:
        """A copy that also has the rules that his team-mates share, and those that his foes put on all who are near."""
        team = list(team)
        shared = [
            each
            for mate in team
            for each in mate._all_rules
            if each.rule.to == "team-always" or (each.rule.to == "team" and mate.state.is_in_play)
        ]
        shared += [each for foe in foes if foe.state.is_in_play for each in foe._rules_for_foes]
        rules = without_repeats([*self.combat_rules, *shared]) if shared else self.combat_rules
        return replace(self, combat_rules=rules, team=team)

    @cached_property
    def _all_rules(self) -> list[FighterRule]:
        return [*self.combat_rules, *without_repeats(each for item in self.items for each in item.rules)]

    @cached_property
    def _rules_for_foes(self) -> list[FighterRule]:
        """The rules that he puts on every foe, rewritten as a foe's own."""
        his = (each for each in self._all_rules if each.rule.to == "foes")
        return [FighterRule.of(each.slug, each.name, each.rule.model_copy(update={"to": None})) for each in his]

    @cached_property
    def _constant(self) -> RulesInForce:
        """The rules that settle what he is, and what he can hold."""
        situation = RuleContext(tags=self.state.tags | self.labels)
        held = [
            each
            for each in self._all_rules
            if not each.on and self._is_live(each) and each.conditions_are_met(situation)
        ]
        return RulesInForce(held, self.profile)

    @cached_property
    def tags(self) -> frozenset[str]:
        rules = self._constant
        tags = {tag for each in rules.held for tag in each.rule.tags}
        tags.update(tag for word, tag in PROOFS.items() if rules.any("immune", word))
        if any(each.armour for each in self.shields):
            tags.add(SHIELD)
        if rules.any("has", WILD):
            tags.add(WILD)
        return self.state.tags.union(self.labels, tags)

    @property
    def facts(self) -> set[str]:
        """The conditions that are about his own state."""
        facts = {"wounded": self.state.wounds_lost, "down": self.state.stance in (Stance.KNOCKED_DOWN, Stance.STUNNED)}
        facts |= {"first-turn": self.state.turns <= 1, "engaged": IN_COMBAT in self.ticked}
        return {word for word, is_so in facts.items() if is_so}

    def _is_left(self, held: FighterRule) -> bool:
        """Whether the rule has neither run out nor been used up."""
        rule, state = held.rule, self.state
        if rule.to == "foes":
            return False
        if rule.once and (held.slug in state.spent or held.slug in state.spent_this_turn):
            return not held.on and self._stays_ticked(held)
        if rule.per:
            return bool(self._count(held))
        if held.on and not rule.hits:
            # `lasts` is how long its effect does.
            return True
        if rule.lasts == "until-down":
            return not state.has_been_down
        return not (rule.lasts == "until-wounded" and state.wounds_lost)

    def _is_live(self, held: FighterRule) -> bool:
        """Whether he has it left, and it has any tick that it needs."""
        return (not held.rule.tick or held.slug in self.ticked or self._stays_ticked(held)) and self._is_left(held)

    def _stays_ticked(self, held: FighterRule) -> bool:
        return STAYS_TICKED + held.slug in self.state.effects

    def _count(self, held: FighterRule) -> int:
        """How many times a rule with `per` counts."""
        lost, effect = self.state.wounds_lost, self.state.effects.get(held.key)
        counts = {"wound": lost, "two-wounds": lost // 2, "knock-down": self.state.knock_downs}
        return counts.get(held.rule.per or "", effect.times if effect else 1)

    def rules_that_hold(
        self,
        using: Sequence[HeldItem] = (),
        facts: Set[str] = NOTHING,
        foe_tags: Set[str] = NOTHING,
        beside: Set[str] = NOTHING,
        *,
        on: str = "",
    ) -> list[FighterRule]:
        """Those of his rules, and of the weapons that he is using, whose conditions are met. `on` is a trigger."""
        wielding = NOTHING.union(*(item.slugs for item in using))
        situation = RuleContext(self.facts | facts, self.tags, foe_tags, wielding, beside)
        weapons = without_repeats(each for item in using for each in item.rules)
        return [
            each.with_bonuses_multiplied(self._count(each)) if each.rule.per else each
            for each in (*weapons, *self.combat_rules)
            if each.on == on and self._is_live(each) and each.conditions_are_met(situation)
        ]

    @cached_property
    def triggers(self) -> frozenset[str]:
        """Whatever could set off a rule of his."""
        return frozenset(each.on for each in self._all_rules if each.on)

    def triggered_rules(self, *triggers: str) -> list[FighterRule]:
        """Those that he has left, ticked or not."""
        return [e for e in self._all_rules if e.on in triggers and self._is_left(e) and self._can_affect_him(e)]

    def rules_without_foe(self) -> RulesInForce:
        """His rules when he has no foe to reckon with, as in a test."""
        return RulesInForce([each for each in self.rules_that_hold(self.items) if each.rule.to != "foe"], self.profile)

    def stat(self, stat: str) -> int:
        return self.rules_without_foe().stat(stat)

    @property
    def tickable_rules(self) -> list[FighterRule]:
        """The rules that count only when his player ticks them, less any that cannot affect him."""
        asked = (each for each in self._all_rules if each.rule.tick and not self._stays_ticked(each))
        return [each for each in asked if self._is_left(each) and self._can_affect_him(each)]

    def _can_affect_him(self, held: FighterRule) -> bool:
        rule = held.rule
        is_only_psychology = rule.has and _effects(held) <= {("has", "frenzy"), ("has", "hatred")}
        has_tag = not rule.having or not self.tags.isdisjoint(rule.having)
        is_immune = is_only_psychology and rule.to != "foe" and PROOFS["psychology"] in self.tags
        return has_tag and self.tags.isdisjoint(rule.not_having) and not is_immune

    @property
    def optional_rules(self) -> list[FighterRule]:
        """What the referee asks about, one rule for each tick. A Leadership test or a spell asks about its own."""
        in_an_attack = (each for each in self.tickable_rules if each.on in ("", *IN_AN_ATTACK))
        return one_for_each_slug(each for each in in_an_attack if not (_is_for_a_test(each) or _stops_a_charge(each)))

    @property
    def casting_options(self) -> list[FighterRule]:
        return [each for each in self.tickable_rules if each.terms & (CASTING_EFFECTS | {("passes", "any")})]

    @property
    def ticks_against_a_charge(self) -> list[FighterRule]:
        """Less any that the referee asks about anyway."""
        asked = {each.slug for each in self.optional_rules}
        return one_for_each_slug(e for e in self.tickable_rules if _stops_a_charge(e) and e.slug not in asked)

    @property
    def _ticked_rules(self) -> list[FighterRule]:
        return [each for each in self.tickable_rules if each.slug in self.ticked] if self.ticked else []

    def events_spending_ticks(self) -> list[FightEvent]:
        """Uses up whatever he has ticked that works only once, unless it is used up only by being rolled."""
        once = (each for each in self._ticked_rules if each.rule.once and not each.on)
        used = (each for each in once if not (_is_for_a_test(each) or "any" in (*each.rule.reroll, *each.rule.passes)))
        return list(dict.fromkeys(map(self.spend, used)))

    def events_settling_ticks(self) -> list[FightEvent]:
        """The same, and keeps ticked whatever lasts, or must be paid for as the turn ends."""
        kept = {}
        for each in self._ticked_rules:
            if each.on == "turn-end":
                lasts = "turn"
            elif each.rule.lasts and not each.on:
                lasts = each.rule.lasts
            else:
                continue
            key = STAYS_TICKED + each.slug
            kept[key] = FightEvent(EventKind.EFFECT_STARTS, self.state.slug, key, each.name, lasts=lasts)
        return [*self.events_spending_ticks(), *kept.values()]

    def has_done_this_turn(self, thing: str) -> bool:
        """Whether he has had something in this turn that comes only once in it, such as a test."""
        return thing in self.state.spent_this_turn

    def done_this_turn_event(self, thing: str) -> FightEvent:
        return FightEvent(EventKind.SPENDS, self.state.slug, thing, lasts="turn")

    def credited_slug_for(self, victim: "Combatant") -> str:
        """The `by` of an event in which he hurts this fighter. Nobody has the credit for hurting himself."""
        return "" if victim.state.slug == self.state.slug else self.state.slug

    def spend(self, held: FighterRule) -> FightEvent:
        return FightEvent(EventKind.SPENDS, self.state.slug, held.slug, lasts=held.rule.once or "")

    def require_standing(self, to: str) -> None:
        if self.state.stance != Stance.STANDING:
            raise Refusal(f"{self.name} is {self.state.stance}, and cannot {to}.")

    def require_nerves_allow(self, to: str) -> None:
        """`to` is a word of `cannot`."""
        for nerves, (barred, why) in BARRED_BY_NERVES.items():
            if nerves in self.state.nerves and to in barred:
                raise Refusal(f"{self.name} {why}.")

    @property
    def missiles(self) -> list[HeldItem]:
        """What his body can send at a foe, such as a stream of bile."""
        return [each.attack for each in self.combat_rules if each.attack and each.rule.missile]

    @property
    def rolled_stats(self) -> dict[str, str]:
        """The dice of each characteristic that is rolled afresh in every turn."""
        rolls = (each.rule.rolls for each in self._constant.giving("rolls"))
        return {stat: dice for each in rolls for stat, dice in each.items() if stat not in self.fixed}

    @property
    def notes(self) -> list[RuleNote]:
        """Every rule of his that is left to the players."""
        partly = [
            (each.name, each.rule.by_hand) for each in self._all_rules if each.rule.by_hand and self._is_live(each)
        ]
        return [(f"{self.name}: {name}", note) for name, note in (*self.unapplied, *partly)]

    @cached_property
    def shields(self) -> list[HeldItem]:
        one_armed = self._constant.any("cannot", "hold-shield")
        return [item for item in self.items if item.held == "shield" and not one_armed]

    @property
    def default_defensive_items(self) -> list[HeldItem]:
        """What he meets a throw or a fall with: his weapons, and his best shield even when both hands are full."""
        weapons = [item for item in self.items_in_hand().items if item.held != "shield"]
        return weapons + sorted(self.shields, key=lambda item: -item.armour)[:1]

    def without_unusable_shields(self, items: Sequence[HeldItem]) -> Sequence[HeldItem]:
        if self._constant.any("cannot", "add-shield"):
            return [item for item in items if item.held != "shield"]
        return items

    @cached_property
    def ways_to_fill_hands(self) -> list[ItemsInHand]:
        """Every way to fill his hands, the best first."""
        single = self._constant.any("cannot", "use-both-hands")
        weapons = [item for item in self.items if item.held in (("one",) if single else ("one", "both", "pair"))]
        is_disarmed = self._constant.any("cannot", "use-weapons")
        weapons = weapons if weapons and not is_disarmed else [self.unarmed]
        pairs = [] if single else [pair for pair in permutations(weapons + self.shields, 2) if self._can_pair(*pair)]
        held: list[tuple[HeldItem, ...]] = [*pairs, *((item,) for item in weapons)]
        for each in self._constant.giving("spare_hand"):
            spare = [e for e in weapons + self.shields if _fits_a_spare_hand(e, each.rule.spare_hand)]
            held += [(*items, item) for items in held for item in spare if item not in items]
        held.sort(key=lambda items: (-sum(each.worth for each in items), items[0].has("buckler"), -items[0].worth))
        moves = [(e.attack,) for e in self._all_rules if e.attack and (e.rule.single_attack or e.rule.natural_weapon)]
        ways = [*moves, *held] if is_disarmed else [*held, *moves]
        return list({str(grip): grip for grip in map(ItemsInHand, ways)}.values())

    def _can_pair(self, first: HeldItem, second: HeldItem) -> bool:
        def allows(one: HeldItem, other: HeldItem) -> bool:
            if not one.weapon.beside:
                return True
            freed = (word for each in self.rules_that_hold([one]) for word in each.rule.pairs_with)
            return not {*one.weapon.beside, *freed}.isdisjoint({*other.slugs, ANY_WEAPON})

        if first.slug == FISTS:
            return second.held == "shield"
        one_each = first.held == "one" and second.held in ("one", "shield")
        return one_each and allows(first, second) and allows(second, first)

    def items_in_hand(self, key: str = "") -> ItemsInHand:
        """The grip with this key, or else the one that he last fought with, or else his best."""
        grips = {grip.key: grip for grip in self.ways_to_fill_hands}
        return grips.get(key) or grips.get(self.state.grip) or self.ways_to_fill_hands[0]


def _effects(held: FighterRule) -> set[tuple[str, str]]:
    return {(name, word) for name, word in held.terms if word and name in EFFECTS}


def _is_for_a_test(held: FighterRule) -> bool:
    return _effects(held) <= LEADERSHIP_EFFECTS | CASTING_EFFECTS | NO_ANIMOSITY


def _stops_a_charge(held: FighterRule) -> bool:
    return held.on == "charge" or (held.rule.to == "foe" and _effects(held) <= CHARGE_EFFECTS)


def _fits_a_spare_hand(item: HeldItem, allowed: Sequence[str]) -> bool:
    return item.held in ("one", "shield") and not {*item.slugs, ANY_WEAPON}.isdisjoint(allowed)
