"""Each warrior and monster of a matchup, made ready once for all of its fights."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, replace

from campaigns.rules.combat.combatant import Combatant
from campaigns.rules.combat.vocabulary.combat_book import CombatBook
from campaigns.rules.fight_sides import LEFT_OUT, NO_CASUALTY, NOT_ON_HIS_LD, RUNT, FighterState
from campaigns.rules.simulation.fighters.loadout import likeness_key, with_ticks_and_weapons_chosen
from campaigns.rules.simulation.fighters.profiles import CombatProfile
from campaigns.rules.simulation.matchup import MatchupWarrior


@dataclass(slots=True)
class FighterTally:
    """What he did, over all of the fights."""

    fights: int = 0
    wounds_dealt: int = 0
    takedowns: int = 0
    taken_out: int = 0


class Participant:
    """A warrior or monster, across all of the fights. He is also a Candidate for a line-up."""

    def __init__(self, warrior: MatchupWarrior, fresh: CombatProfile) -> None:
        self.combatant, self.fresh, self.tally = warrior.combatant, fresh, FighterTally()
        self.xp, self.keeper, self.old_wounds = warrior.xp, warrior.keeper, warrior.old_wounds
        state = warrior.combatant.state
        self.slug, self.name, self.wounds = state.slug, state.name, state.most_wounds
        self.profile, self.tags = warrior.combatant.profile, sorted(state.tags)
        rout = {word for each in warrior.combatant.combat_rules for word in each.rule.rout}
        # What he counts as in the team's size and as a casualty, in halves.
        self.size = 0 if LEFT_OUT in rout else 2
        self.casualty = 0 if rout & {LEFT_OUT, NO_CASUALTY} else 1 if RUNT in state.tags else 2
        # His claim to take a rout test. A hired sword has none.
        self.is_heeded = NOT_ON_HIS_LD not in rout
        self.authority = None if state.hired else ("leader" in state.tags, state.leadership)

    def own_item_key(self, key: str) -> str:
        """The key of his own item, for the one that it has in the profile that he shares."""
        return {str(place): item.key for place, item in enumerate(self.combatant.items)}.get(key, key)


class ParticipantMaker:
    """Those of its participants who are alike share a profile."""

    def __init__(self, book: CombatBook, side: str = "") -> None:
        self._book, self._side = book, side
        self._profiles: dict[Hashable, CombatProfile] = {}

    def make(self, warrior: MatchupWarrior) -> Participant:
        kind = likeness_key(warrior.combatant)
        if kind not in self._profiles:
            chosen = with_ticks_and_weapons_chosen(_nameless(warrior.combatant, self._side), self._book)
            self._profiles[kind] = CombatProfile.fresh(chosen, self._book)
        return Participant(warrior, self._profiles[kind])


def participants_for(warriors: Iterable[MatchupWarrior], book: CombatBook) -> list[Participant]:
    return list(map(ParticipantMaker(book).make, warriors))


def _nameless(who: Combatant, side: str) -> Combatant:
    state = FighterState("", "", side, who.state.most_wounds, who.state.leadership, who.state.tags)
    return replace(who, state=state, items=[replace(item, key=str(place)) for place, item in enumerate(who.items)])
