"""As much of a fighter's state as the referee is told, and the Combatant that it makes of him."""

from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from campaigns.rules.combat.combatant import IN_COMBAT, NOTHING, Combatant
from campaigns.rules.combat.melee.attack import CRITICAL_BLOW
from campaigns.rules.combat.vocabulary.combat_book import CombatBook
from campaigns.rules.fight_events import Stance
from campaigns.rules.fight_sides import LastingEffect

if TYPE_CHECKING:
    from campaigns.rules.simulation.fighters.profiles import CombatProfile


class ProfileKey(NamedTuple):
    """All that his rules can depend on. He has one CombatProfile for each."""

    wounds_lost: int = 0
    has_been_down: bool = False
    knock_downs: int = 0
    # His rules' slugs, and the keys of his broken weapons.
    spent: frozenset[str] = NOTHING
    spent_this_turn: frozenset[str] = NOTHING
    # The CombatBook's keys for the spells and other effects that are on him.
    effects: frozenset[str] = NOTHING
    # The team-mates who share rules, each with his stance.
    sharers: tuple[tuple["CombatProfile", Stance], ...] = ()
    # The slugs of the rules whose ticks are answered with a yes just now.
    ticks: frozenset[str] = NOTHING

    def applied_to(self, fresh: Combatant, book: CombatBook) -> Combatant:
        state = replace(
            fresh.state,
            wounds_lost=self.wounds_lost,
            knock_downs=self.knock_downs,
            has_been_down=self.has_been_down,
            spent=set(self.spent),
            spent_this_turn=set(self.spent_this_turn),
            effects=dict.fromkeys(self.effects, LastingEffect("", "", "")),
        )
        sharers = [profile.posed(stance, 0) for profile, stance in self.sharers]
        shared = {e.slug for mate in sharers for e in mate.tickable_rules if e.rule.to and e.slug in mate.ticked}
        effects = [each for key in sorted(self.effects) for each in book.lasting_rules_of(key).applied]
        rerolls = {each.slug for each in effects if "any" in each.rule.reroll}
        return replace(
            fresh,
            state=state,
            items=[item for item in fresh.items if item.key not in self.spent],
            combat_rules=[*fresh.combat_rules, *effects],
            ticked=fresh.ticked | shared | rerolls | self.ticks,
        ).with_team(sharers)


class TriggerSnapshot(NamedTuple):
    """What a triggered rule or a turn's dice must know of him, besides his ProfileKey."""

    stance: Stance
    wounds: int
    most_wounds: int
    has_had_critical: bool = False
    tests_to_fight_on: int = 0
    is_engaged: bool = False
    fresh_wounds: int = 0

    def applied_to(self, who: Combatant, slug: str) -> Combatant:
        state = replace(
            who.state,
            slug=slug,
            stance=self.stance,
            most_wounds=self.most_wounds,
            wounds_lost=self.most_wounds - self.wounds,
            spent_this_turn=who.state.spent_this_turn | ({CRITICAL_BLOW} if self.has_had_critical else set()),
            tests_to_fight_on=self.tests_to_fight_on,
            fresh_wounds=self.fresh_wounds,
            fell_this_turn=self.stance is Stance.OUT,
        )
        return replace(who, state=state, ticked=who.ticked | {IN_COMBAT} if self.is_engaged else who.ticked)
