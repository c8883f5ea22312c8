"""Playing a match's one fight, and working out what its fighters take away from it."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass

from campaigns.rules.career import WarriorSheet
from campaigns.rules.carrying import with_errata
from campaigns.rules.combat.combatant import Combatant
from campaigns.rules.fight_events import EventKind, FightEvent
from campaigns.rules.schema import Item
from campaigns.rules.simulation.matchup import Matchup
from campaigns.rules.simulation.played_rules import is_played
from campaigns.rules.simulation.single_fight import record_fight, tracker_events
from campaigns.rules.stored_fight import StoredFight


@dataclass(frozen=True)
class ArmedWarrior:
    sheet: WarriorSheet
    # By the keys that his combatant has for them.
    gear: Mapping[str, Item]


def play_match_fight(matchup: Matchup, warriors: Mapping[str, ArmedWarrior], seed: str) -> StoredFight:
    """The same seed gives the same fight. `warriors` are by their slugs."""
    record = record_fight(matchup, seed)
    events, combatants = tracker_events(record), [each.combatant for team in matchup.teams for each in team.warriors]
    ticked = {each["slug"]: each["ticked"] for side in record["sides"] for each in side["fighters"]}
    used = [
        (slug, item)
        for who in combatants
        if (slug := who.state.slug) in ticked
        for item in _used(who, warriors[slug], ticked[slug], events)
    ]
    return StoredFight(**record, infected=infected_slugs(events), used=list(dict.fromkeys(used)))


def infected_slugs(events: Sequence[FightEvent]) -> list[str]:
    return list(dict.fromkeys(each.who for each in events if each.kind == EventKind.INFECTED))


def _used(
    who: Combatant, warrior: ArmedWarrior, ticked: Collection[str], events: Sequence[FightEvent]
) -> Iterator[str]:
    """What lasts the whole fight, such as a drug, is used if it was in play. Anything else is only if it was spent."""
    his = [each for each in events if each.who == who.state.slug]
    spent = {each.thing for each in his if each.kind in (EventKind.SPENDS, EventKind.THROWS)}
    lasting = [each for each in who.combat_rules if not each.rule.once]
    taken = {each.slug for each in lasting if (each.slug in ticked if each.rule.tick else is_played(each))}
    for key, item in warrior.gear.items():
        if with_errata(warrior.sheet.rules, item).one_use and (item.slug in taken or spent & {key, item.slug}):
            yield item.slug
