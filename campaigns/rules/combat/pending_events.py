"""The events of one dice script, and the fighters as those leave them, so that each step can follow from the last."""

from collections.abc import Iterable
from copy import deepcopy
from dataclasses import replace

from campaigns.rules.combat.combatant import Combatant
from campaigns.rules.combat.vocabulary.fighter_rules import FighterRule
from campaigns.rules.fight import FightState
from campaigns.rules.fight_events import EventKind, FightEvent
from campaigns.rules.fight_sides import FightSide


class PendingEvents:
    """Events that are not in the tracker yet. They are played on copies of the fighters, so the fight is unchanged."""

    def __init__(self, fighters: Iterable[Combatant]) -> None:
        self.events: list[FightEvent] = []
        # A die that one rule rolls for everyone whom it reaches, by that rule's key.
        self.shared_dice: dict[str, int] = {}
        self._fighters = {each.state.slug: each for each in fighters}
        self._fight: FightState | None = None
        self._played = 0

    def add(self, events: Iterable[FightEvent]) -> None:
        self.events += events

    def remark(self, words: str) -> None:
        self.events.append(FightEvent(EventKind.REMARK, words=words))

    def start_effect(self, effect: FighterRule, on: Combatant, by: Combatant, lasts: str) -> None:
        slug = on.state.slug
        if effect.key not in self.updated(on).state.effects:
            before = self._fighters[slug]
            self._fighters[slug] = replace(before, combat_rules=[*before.combat_rules, effect])
        self.add([FightEvent(EventKind.EFFECT_STARTS, slug, effect.key, effect.name, by.state.slug, lasts=lasts)])

    def end_effect(self, key: str, on: Combatant, words: str) -> None:
        before = self._fighters[on.state.slug]
        kept = [each for each in before.combat_rules if key not in (each.key, each.key.partition("#")[0])]
        self._fighters[on.state.slug] = replace(before, combat_rules=kept)
        self.add([FightEvent(EventKind.EFFECT_ENDS, on.state.slug, key, words)])

    def updated(self, who: Combatant) -> Combatant:
        """The fighter as the events so far leave him. It is a copy, which later events do not change."""
        if not self.events:
            return who
        if not self._fight:
            states = [deepcopy(each.state) for each in self._fighters.values()]
            self._fight = FightState([FightSide("pending", "", states)])
        for event in self.events[self._played :]:
            self._fight.play(event)
        self._played = len(self.events)
        return replace(self._fighters[who.state.slug], state=deepcopy(self._fight.fighters[who.state.slug]))
