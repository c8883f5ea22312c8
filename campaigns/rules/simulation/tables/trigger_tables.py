"""The referee's scripts for triggered rules and turn dice, as tables of the events that come of them."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache, partial
from typing import TYPE_CHECKING, NamedTuple

from campaigns.rules.combat.combatant import Combatant
from campaigns.rules.combat.melee.attack import CRITICAL_BLOW
from campaigns.rules.combat.pending_events import PendingEvents
from campaigns.rules.combat.triggers.triggered_rules import TriggeredRules
from campaigns.rules.combat.turn_dice import START, DueRoll, TurnDice, rolls_before_psychology
from campaigns.rules.dice import Script
from campaigns.rules.fight_events import EventKind, FightEvent
from campaigns.rules.simulation.fighters.profile_keys import TriggerSnapshot
from campaigns.rules.simulation.played_rules import is_played
from campaigns.rules.simulation.tables.dice_tables import DiceTable

if TYPE_CHECKING:
    from campaigns.rules.simulation.fighters.profiles import CombatProfile

# The slugs that the two have in the events.
OWNER, VICTIM = "owner", "victim"
SharedDice = tuple[tuple[str, int], ...]


class TriggerOutcomes(NamedTuple):
    events: Sequence[FightEvent]
    # The dice that the rule's next victim shares.
    shared_dice: SharedDice = ()


class TriggerTables:
    """One entry's rules that have been set off."""

    def __init__(self, triggered: TriggeredRules) -> None:
        self._triggered, self.first, self.owner = triggered, triggered.rules[0], triggered.owner
        self.is_on_foe = triggered.victim is not triggered.owner
        self.table = cache(self._table)

    def _table(
        self,
        owner: "CombatProfile",
        his: TriggerSnapshot,
        victim: "CombatProfile",
        theirs: TriggerSnapshot,
        dice: SharedDice,
    ) -> DiceTable[TriggerOutcomes]:
        who = his.applied_to(owner.combatant, OWNER)
        whom = theirs.applied_to(victim.combatant, VICTIM) if self.is_on_foe else who
        triggered = replace(self._triggered, owner=who, victim=whom)

        def script() -> Script[TriggerOutcomes]:
            pending = PendingEvents([who, whom])
            pending.shared_dice.update(dice)
            yield from triggered.play(pending)
            return TriggerOutcomes(_that_count(pending.events, who, whom), tuple(pending.shared_dice.items()))

        return DiceTable(script)


def trigger_tables_of(found: Iterable[TriggeredRules]) -> list[TriggerTables]:
    return [TriggerTables(each) for each in found if all(map(is_played, each.rules))]


def turn_dice_tables(
    profile: "CombatProfile", moment: str, pose: TriggerSnapshot
) -> dict[str, DiceTable[TriggerOutcomes]]:
    """By the name of each roll that is due, in order. Those for his nerves are left to psychology.py."""
    who = pose.applied_to(profile.combatant, OWNER)
    who = replace(who, combat_rules=[each for each in who.combat_rules if not each.on or is_played(each)])
    if moment == START:
        rolls = list(rolls_before_psychology(who))
    else:
        # In nobody's turn, so that only regrowth and fighting on are due.
        rolls = [roll for each in TurnDice(moment, "nobody", [who]).due for roll in each.rolls]
    by_name: dict[str, list[DueRoll]] = {}
    for roll in rolls:
        by_name.setdefault(roll.name, []).append(roll)
    return {name: DiceTable(partial(_play, who, same)) for name, same in by_name.items()}


def _play(who: Combatant, rolls: Sequence[DueRoll]) -> Script[TriggerOutcomes]:
    """Those of one name go together, since a fire that is put out does not burn."""
    pending = PendingEvents([who])
    for roll in rolls:
        yield from roll.play(pending.updated(who), pending)
    return TriggerOutcomes(_that_count(pending.events, who))


def _that_count(events: Sequence[FightEvent], *fighters: Combatant) -> list[FightEvent]:
    """Without the referee's remarks, or its notes of what has been rolled in this turn."""
    spendable = {CRITICAL_BLOW, *(each.slug for who in fighters for each in who.combat_rules if each.rule.once)}
    return [
        each
        for each in events
        if each.kind not in (EventKind.REMARK, EventKind.ROLLED_TO_REGROW)
        and (each.kind != EventKind.SPENDS or each.lasts != "turn" or each.thing in spendable)
    ]
