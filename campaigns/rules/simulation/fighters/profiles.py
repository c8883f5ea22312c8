"""A Combatant under one ProfileKey, with every answer from the referee kept for the next fight.

Warriors who are alike share one. A fighter whose rules change, as when his frenzy ends, moves on to another.
"""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from functools import cache, cached_property, partial

from campaigns.rules.arena import Arena
from campaigns.rules.combat.climbs_and_falls import ClimbOrFall
from campaigns.rules.combat.combatant import Combatant
from campaigns.rules.combat.initiative import InitiativeTest
from campaigns.rules.combat.melee.attack import CRITICAL_BLOW, MeleeAttack, available_parries
from campaigns.rules.combat.melee.strike_order import ORDER_TERMS, EngagedFighter, order_of_blows
from campaigns.rules.combat.modifiers import NO_MODIFIERS
from campaigns.rules.combat.psychology.leadership import BORROWS, LeadershipTest
from campaigns.rules.combat.rolls import NEVER
from campaigns.rules.combat.throwing import ThrownAttack, throwables
from campaigns.rules.combat.triggers.triggered_rules import rules_set_off
from campaigns.rules.combat.vocabulary.combat_book import CombatBook
from campaigns.rules.combat.vocabulary.fighter_rules import ItemsInHand
from campaigns.rules.fight_events import EventKind, FightEvent, Stance
from campaigns.rules.fight_sides import GREAT_BEAST, MONSTERS, FightSide
from campaigns.rules.refusal import Refusal
from campaigns.rules.simulation.fighters.loadout import best_items_in_hand
from campaigns.rules.simulation.fighters.profile_keys import ProfileKey
from campaigns.rules.simulation.fighters.rule_dependencies import (
    ABOUT_WOUNDS,
    ROUND_DICE,
    TURN_DICE,
    changes_his_opening_blows,
    changes_opening_blows_at_him,
    depends_on_the_charge,
)
from campaigns.rules.simulation.fighters.ticks import tick_answerer
from campaigns.rules.simulation.fighters.turn_flags import (
    AFRAID,
    CHARGED,
    CHARGED_AGAIN,
    CHARGING,
    HAD_CRITICAL,
    OUT_OF_POSITION,
    OUTNUMBERED,
    STOOD_UP,
    condition_words,
)
from campaigns.rules.simulation.movement.ground import INCH
from campaigns.rules.simulation.tables.dice_tables import DiceTable
from campaigns.rules.simulation.tables.pairings import (
    BlowTables,
    ChargeTables,
    ClimbOrFallTables,
    LeadershipResult,
    ThrowTables,
    leadership_table,
)
from campaigns.rules.simulation.tables.spell_tables import (
    EffectTables,
    casting_table,
    harmful_range,
    is_hostile,
    is_playable,
)
from campaigns.rules.simulation.tables.trigger_tables import TriggerTables, trigger_tables_of, turn_dice_tables

# No Initiative is so high that it lifts him out of his band.
BAND = 100
# A Squig's profile has no M, since it rolls 2D6.
AVERAGE_MOVE = 7


class CombatProfile:
    """Distances are in the ground's half inches."""

    @classmethod
    def fresh(cls, combatant: Combatant, book: CombatBook) -> "CombatProfile":
        profile_for: Callable[[ProfileKey], CombatProfile]
        profile_for = cache(lambda profile_key: cls(combatant, book, profile_key, profile_for))
        return profile_for(ProfileKey())

    def __init__(
        self,
        fresh: Combatant,
        book: CombatBook,
        profile_key: ProfileKey,
        profile_for: Callable[[ProfileKey], "CombatProfile"],
    ) -> None:
        self.key, self.profile_for = profile_key, profile_for
        self.combatant = combatant = profile_key.applied_to(fresh, book)
        self.tags, self.triggers, self.grip = combatant.tags, combatant.triggers, fresh.items_in_hand()
        self.all_rules = [*combatant.combat_rules, *(each for item in combatant.items for each in item.rules)]
        is_rearmed = any(
            e.rule.single_attack or e.rule.natural_weapon
            for e in combatant.combat_rules
            if e.slug in profile_key.effects
        )
        if is_rearmed or len(combatant.items) < len(fresh.items):
            self.grip = best_items_in_hand(combatant)
        self._note_what_his_rules_depend_on()
        self._note_what_he_can_do()

        # Only a second weapon gives up its attack to parry, and nothing that he fights with is thrown.
        second = [item.key for item in self.grip.items[1:2]]
        self.parries = [e for e in available_parries(combatant, self.grip) if not e.awkward or e.key in second]
        self.free_parries = sum(not parry.awkward for parry in self.parries)
        self.missiles = [item for item in throwables(combatant) if item not in fresh.items_in_hand().items]
        # The harmful first, and then the easiest.
        playable = (each for each in fresh.spells if is_playable(each, book) and not each.stopped_by)
        self.spells = sorted(playable, key=lambda each: (not is_hostile(each.effects[0]), each.difficulty))
        self.spell_ranges = {each.key: inches for each in self.spells if (inches := harmful_range(each))}

        # Each of these asks the referee once for the same arguments.
        self.posed, self._rank = cache(self._posed), cache(self._rank_against)
        self.rank, self.blows, self.throws = cache(self._rank_for), cache(self._blows), cache(self._throws)
        self.climb_or_fall, self.leadership = cache(self._climb_or_fall), cache(self._leadership)
        self.casting = cache(lambda place: casting_table(combatant, self.spells[place]))
        self.spell_effect, self.triggered = cache(self._spell_effect), cache(self._triggered)
        self.turn_dice = cache(partial(turn_dice_tables, self))
        self.charge_at = cache(lambda foe: ChargeTables(combatant, foe.combatant))
        self.with_ticks = cache(lambda ticks: profile_for(profile_key._replace(ticks=ticks)))

    def _note_what_his_rules_depend_on(self) -> None:
        combatant = self.combatant
        terms = {term for each in self.all_rules for term in each.terms}
        self.changes_when_wounded = not terms.isdisjoint(ABOUT_WOUNDS)
        self.changes_when_down = ("lasts", "until-down") in terms
        self.shares_rules = not terms.isdisjoint({("to", "team"), ("to", "team-always")})
        # The bits of his situation that can change his blows.
        self.bears_on_blows = CHARGING | CHARGED | AFRAID | OUT_OF_POSITION | HAD_CRITICAL
        if not terms.isdisjoint({("when", "outnumbered"), ("unless", "outnumbered")}):
            self.bears_on_blows |= OUTNUMBERED
        timing = [each.rule for each in self.all_rules if each.terms & ORDER_TERMS]
        self._timing_depends_on_foe = any(rule.to == "foe" or rule.against or rule.not_against for rule in timing)
        self._has_timing_rules = bool(timing)
        self._opens_differently = changes_his_opening_blows(self.all_rules)
        self._is_met_differently = changes_opening_blows_at_him(self.all_rules)
        self.has_charge_rules = any(depends_on_the_charge(each) for each in self.all_rules)
        self.has_turn_dice = not terms.isdisjoint(TURN_DICE)
        self.has_round_dice = not terms.isdisjoint(ROUND_DICE)
        asked = [(each, answer) for each in combatant.tickable_rules if (answer := tick_answerer(each))]
        self.tick_answers = {each.slug: answer for each, answer in asked}
        self.has_ticks_for_blows = any(each in combatant.optional_rules and not each.on for each, _ in asked)

    def _note_what_he_can_do(self) -> None:
        combatant, rules = self.combatant, self.combatant.rules_without_foe()
        self.causes_fear, self.fights_on = rules.any("has", "fear"), rules.any("has", "fights-on")
        self.must_charge = bool(rules.psychology_rules("frenzy")) or rules.any("has", "must-charge")
        self.is_stupid = rules.any("has", "stupidity")
        self.has_animosity = rules.any("has", "animosity") and not rules.any("immune", "animosity")
        self.lender_tag = next((each.rule.borrows_ld for each in rules.giving("borrows_ld")), "leader")
        self.leader_range = combatant.leader_range + rules.total("leader-range")
        inches = rules.stat("M") if combatant.profile["M"] else AVERAGE_MOVE
        self.walk = 0 if rules.any("cannot", "move") else INCH * inches
        self.run = self.walk if rules.any("cannot", "run") else 2 * self.walk
        self.usual_charge = ChargeTables(combatant, None)
        self.charge = self.usual_charge.reach
        self.is_monster, self.never_lies_down = combatant.state.side == MONSTERS, GREAT_BEAST in self.tags
        self.regrows = rules.save("regrowth") < NEVER
        self.can_climb, self.can_cast = not rules.any("cannot", "climb"), not rules.any("cannot", "cast")
        self.spent_by_rerolling = [combatant.spend(each) for each in rules.giving("reroll", "any")[:1]]
        self.spent_by_attacking = [each for each in combatant.events_spending_ticks() if each.kind == EventKind.SPENDS]

    def after_spending(self, events: Iterable[FightEvent]) -> "CombatProfile":
        profile_key = self.key
        for event in events:
            if event.lasts == "turn":
                profile_key = profile_key._replace(spent_this_turn=profile_key.spent_this_turn | {event.thing})
            else:
                profile_key = profile_key._replace(spent=profile_key.spent | {event.thing})
        return self.profile_for(profile_key)

    @cached_property
    def initiative_test(self) -> DiceTable[bool]:
        return DiceTable(InitiativeTest.for_warrior(self.combatant, NO_MODIFIERS).roll)

    def _posed(self, stance: Stance, situation: int) -> Combatant:
        idle = {item.key: "" for item in self.grip.items[1:2]} if situation & OUT_OF_POSITION else {}
        state = replace(self.combatant.state, stance=stance, hampered=idle, just_stood_up=bool(situation & STOOD_UP))
        if situation & HAD_CRITICAL:
            state.spent_this_turn = {*state.spent_this_turn, CRITICAL_BLOW}
        return replace(self.combatant, state=state)

    def _rank_for(self, foe: "CombatProfile", situation: int) -> int:
        """When he strikes: the lowest goes first."""
        if self._timing_depends_on_foe or foe._timing_depends_on_foe:
            return self._rank(foe, situation)
        if self._has_timing_rules and situation & (CHARGED | CHARGED_AGAIN):
            # Any charger will do.
            return self._rank(self, situation)
        return self._rank(None, situation & (CHARGING | STOOD_UP))

    def _rank_against(self, foe: "CombatProfile | None", situation: int) -> int:
        """An extra attack is made with his others, whatever its own timing."""
        who = self.posed(Stance.STANDING, situation & STOOD_UP)
        if any(each.rule.extra_attack for each in who.combat_rules):
            who = replace(who, combat_rules=[each for each in who.combat_rules if not each.rule.extra_attack])
        combat = [EngagedFighter(who, self.grip, bool(situation & CHARGING), bool(situation & CHARGED_AGAIN))]
        if foe:
            other = replace(foe.combatant, state=replace(foe.combatant.state, name="foe", side="foe"))
            combat.append(EngagedFighter(other, foe.grip, charging=bool(situation & (CHARGED | CHARGED_AGAIN))))
        turns = (turn for tied in order_of_blows(combat) for turn in tied if turn.name == who.name)
        return max(BAND * turn.band - turn.initiative for turn in turns)

    def _blows(self, foe: "CombatProfile", situation: int, is_foe_down: bool) -> BlowTables | None:
        """None if he cannot attack this foe."""
        if situation & (CHARGING | CHARGED) and not (self._opens_differently or foe._is_met_differently):
            return self.blows(foe, situation & ~(CHARGING | CHARGED), is_foe_down)
        if not (attack := self.attack_on(foe, situation, is_foe_down=is_foe_down)):
            return None
        return BlowTables(attack, () if is_foe_down else foe.parries, has_reroll=bool(self.spent_by_rerolling))

    def attack_on(self, foe: "CombatProfile", situation: int = 0, *, is_foe_down: bool = False) -> MeleeAttack | None:
        """He falls back on his weapons against a foe whom his special attack cannot touch."""
        attacker = self.posed(Stance.STANDING, situation & (OUT_OF_POSITION | HAD_CRITICAL))
        defender = foe.posed(Stance.KNOCKED_DOWN if is_foe_down else Stance.STANDING, 0)
        # Two who are alike must still be told apart.
        defender = replace(defender) if defender is attacker else defender
        for grip in self._grips:
            attack = MeleeAttack(attacker, defender, grip, foe.grip, moments=condition_words(situation))
            with suppress(Refusal):
                attack.check()
                return attack
        return None

    @cached_property
    def _grips(self) -> list[ItemsInHand]:
        if self.grip.is_special_attack:
            return [self.grip, best_items_in_hand(self.combatant, special_attacks=False)]
        return [self.grip]

    def _throws(self, missile: int, foe: "CombatProfile", stance: Stance) -> ThrowTables:
        return ThrowTables(ThrownAttack(self.combatant, foe.posed(stance, 0), self.missiles[missile], 0, Arena()))

    def _spell_effect(
        self, place: int, number: int, target: "CombatProfile", is_friend: bool, is_himself: bool
    ) -> EffectTables:
        own, other = self.combatant.state, target.combatant
        state = replace(other.state, slug=own.slug if is_himself else "other", side=own.side if is_friend else "foe")
        return EffectTables(self.combatant, self.spells[place], number, replace(other, state=state))

    def _triggered(self, on: str, foe: "CombatProfile | None", facts: frozenset[str]) -> list[TriggerTables]:
        foes, using = [foe.posed(Stance.STANDING, 0)] if foe else [], self.grip.items if "blow" in facts else None
        return trigger_tables_of(rules_set_off(self.combatant, on, foes, using, facts))

    def _climb_or_fall(self, kind: str, obstacle: str, inches: int, stance: Stance) -> ClimbOrFallTables:
        return ClimbOrFallTables(ClimbOrFall(self.posed(stance, 0), kind, obstacle, inches))

    def _leadership(
        self, test: str, lender: "CombatProfile | None", foe: "CombatProfile | None"
    ) -> DiceTable[LeadershipResult] | None:
        who, team, feared = self.combatant, [lender.combatant] if lender else [], foe.combatant if foe else None
        return leadership_table(LeadershipTest(test, who, FightSide("", "", []), team, {*who.ticked, BORROWS}, feared))
