"""A rule that a player sets off, such as a breath of fire, on whoever he says that it reaches."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from campaigns.rules.combat.combatant import Combatant
from campaigns.rules.combat.pending_events import PendingEvents
from campaigns.rules.combat.score_breakdown import RefereeRuling
from campaigns.rules.combat.triggers.score_lines import trigger_lines_in_full
from campaigns.rules.combat.triggers.triggered_rules import TriggeredRules, affects_foe, play_triggered, rules_set_off
from campaigns.rules.combat.vocabulary.fighter_rules import FighterRule
from campaigns.rules.dice import Script
from campaigns.rules.fight_events import FightEvent
from campaigns.rules.refusal import Refusal

DELIBERATE = ("shooting", "declared")
# An attack through the referee sets these off by itself. They are here for a blow that is entered by hand.
IN_CLOSE_COMBAT = ("round", "attack", "wounded")
AFTER_HIS_BLOW = ("wounding", "takes-out")


def usable_special_rules(who: Combatant) -> list[FighterRule]:
    """The first rule of each entry that he can set off. The tracker asks for his other turn dice by itself."""
    if not who.triggers:
        return []
    by_the_turn = [
        each for each in who.triggered_rules("turn-start", "turn-end") if each.rule.tick or affects_foe(each)
    ]
    found: dict[str, FighterRule] = {}
    weapons = {slug for item in who.items for slug in item.slugs}
    in_combat = [
        each
        for each in who.triggered_rules(*IN_CLOSE_COMBAT, *AFTER_HIS_BLOW)
        if not each.rule.wielding or not weapons.isdisjoint(each.rule.wielding)
    ]
    for each in (*who.triggered_rules(*DELIBERATE), *by_the_turn, *in_combat):
        found.setdefault(each.slug, each)
    return list(found.values())


@dataclass(frozen=True)
class SpecialRuleUse:
    who: Combatant
    rule: FighterRule
    victims: Sequence[Combatant] = ()

    @cached_property
    def _user(self) -> Combatant:
        """To pick the rule is to tick it."""
        return self.who.with_ticks({*self.who.ticked, self.rule.slug})

    @property
    def _reached(self) -> Sequence[Combatant]:
        """What is for a friend is his own, if he names none."""
        if self.rule.rule.to == "friend" and not self.victims:
            # A copy, since `rules_set_off` tells the owner from a victim by identity.
            return [replace(self._user)]
        return self.victims

    @cached_property
    def triggered(self) -> list[TriggeredRules]:
        facts = {"blow"} if self.rule.on in (*IN_CLOSE_COMBAT, *AFTER_HIS_BLOW) else set()
        found = rules_set_off(self._user, self.rule.on, self._reached, facts=facts)
        return [each for each in found if each.rules[0].slug == self.rule.slug]

    def play(self) -> Script[list[FightEvent]]:
        pending = PendingEvents([self._user, *self.victims])
        pending.add(self._user.events_settling_ticks())
        yield from play_triggered(self.triggered, pending)
        return pending.events

    def ruling(self) -> RefereeRuling:
        who, name = self.who, self.rule.name
        if self.rule.on == "shooting":
            who.require_standing(f"use {name}")
            who.require_nerves_allow("throw")
        if affects_foe(self.rule) and not self._reached:
            raise Refusal(f"Tick everyone whom {name} reaches.")
        if self.rule.rule.to == "friend" and self.victims[1:]:
            raise Refusal(f"{name} is for one fighter at a time.")
        if self.rule.rule.inflicts in ("healed", "mended") and not (self.victims or who.state.wounds_lost):
            raise Refusal(f"{who.name} has lost no wounds.")
        if not self.triggered:
            raise Refusal(f"{name} has no effect there, or has been rolled for already in this turn.")
        sections = [(each.victim.name, trigger_lines_in_full(each)) for each in self.triggered]
        notes = [note for each in (who, *self.victims) for note in each.notes]
        return RefereeRuling(f"{who.name}: {name}", self.play, sections, notes)
