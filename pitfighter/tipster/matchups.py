"""Reading a campaign's teams into a simulation's matchup."""

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Self

from campaigns.models import Campaign, Entrant, Match
from campaigns.roster import Roster, WarriorCard
from campaigns.rules.arena import Arena
from campaigns.rules.combat.vocabulary.combat_book import CombatBook
from campaigns.rules.schema import Item
from campaigns.rules.simulation.matchup import MatchupTeam, MatchupWarrior


@dataclass(frozen=True)
class ArenaAndGates:
    """Where a tip's fights are. By default a bare oval, with the gates drawn afresh for each."""

    arena: Arena = field(default_factory=Arena)
    # By the team's slug.
    gates: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def of_match(cls, match: Match, entrants: Iterable[Entrant]) -> Self:
        return cls(match.arena, {each.team.slug: each.gate for each in entrants if each.gate})


BARE_OVAL = ArenaAndGates()


def carried_items_by_slug(roster: Roster, card: WarriorCard) -> dict[str, Item]:
    return {piece.slug: piece.as_item for piece in roster.gear_in_a_fight(card)}


def matchup_warrior(roster: Roster, card: WarriorCard, gear: dict[str, Item], book: CombatBook) -> MatchupWarrior:
    slug, lost = card.warrior.slug, bool(card.lost_heirloom)
    return MatchupWarrior.from_sheet(slug, card.sheet, gear, book, lost_heirloom=lost, team=roster.team.name)


def matchup_team(roster: Roster, book: CombatBook) -> MatchupTeam:
    """Everyone who is fit to fight."""
    warriors = [matchup_warrior(roster, card, carried_items_by_slug(roster, card), book) for card in roster.fit_cards]
    return MatchupTeam(roster.team.slug, roster.team.name, warriors)


def in_founding_order(rosters: Iterable[Roster]) -> Sequence[Roster]:
    """The order in which a match names its teams must not change its tip."""
    return sorted(rosters, key=lambda roster: roster.team.pk)


def tip_inputs_digest(campaign: Campaign, rosters: Iterable[Roster], setting: ArenaAndGates = BARE_OVAL) -> str:
    """Changes with anything that a tip could depend on. Gold, the stash and those who cannot fight are not in it."""
    state: list[object] = [campaign.edits_id, setting.arena, sorted(setting.gates.items())]
    for roster in in_founding_order(rosters):
        state += [roster.team.slug, roster.team.name, roster.rules.house.model_dump_json()]
        for card in roster.fit_cards:
            effects = [(str(each.kind), each.slug, each.amount) for each in card.sheet.effects]
            gear = [piece.slug for piece in roster.gear_in_a_fight(card)]
            state.append((card.warrior.slug, card.warrior.name, effects, gear))
    return hashlib.sha256(repr(state).encode()).hexdigest()
