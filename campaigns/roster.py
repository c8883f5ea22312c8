"""A team's warriors with their careers and gear, read in three queries however many teams and warriors there are."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from django.db.models import Q

from campaigns.models import CareerEntry, Gear, Group, Team, Warrior
from campaigns.rules.career import Sheet
from campaigns.rules.refusal import Refusal
from campaigns.rules.rulebook import Rulebook
from campaigns.rules.schema import Item, Unit, Warband
from campaigns.rules.trading import size_problems


@dataclass(frozen=True)
class Card:
    """Everything about one warrior."""

    warrior: Warrior
    sheet: Sheet
    gear: Sequence[Gear]
    entries: Sequence[CareerEntry]

    @property
    def rating(self) -> int:
        return self.warrior.base_rating + self.sheet.xp

    @property
    def is_fit(self) -> bool:
        return not (self.warrior.fate or self.warrior.captor_id or self.sheet.matches_to_miss)

    @property
    def bought_gear(self) -> list[Gear]:
        return [gear for gear in self.gear if not gear.is_free]


@dataclass(frozen=True)
class Roster:
    team: Team
    rules: Rulebook
    everyone: Sequence[Card]
    stash: Sequence[Gear]

    @property
    def warband(self) -> Warband:
        return self.rules.warbands[self.team.warband]

    @cached_property
    def cards(self) -> list[Card]:
        """Those still on the roster: the leader, the other heroes, then group by group."""
        cards = [card for card in self.everyone if not card.warrior.fate]
        return sorted(cards, key=lambda card: (card.warrior.group_id or 0, not card.sheet.leads))

    @property
    def gone(self) -> list[Card]:
        return [card for card in self.everyone if card.warrior.fate]

    @property
    def heroes(self) -> list[Card]:
        return [card for card in self.cards if card.sheet.is_hero]

    @cached_property
    def groups(self) -> dict[Group, list[Card]]:
        groups = defaultdict(list)
        for card in self.cards:
            if card.warrior.group:
                groups[card.warrior.group].append(card)
        return dict(groups)

    @property
    def fit(self) -> list[Card]:
        return [card for card in self.cards if card.is_fit]

    @property
    def leader(self) -> Card | None:
        return next((card for card in self.cards if card.sheet.leads), None)

    @property
    def rating(self) -> int:
        return sum(card.rating for card in self.cards)

    @property
    def for_sale(self) -> list[Gear]:
        """What the team could part with. A captive's gear is with his captor."""
        return [*self.stash, *(gear for card in self.cards if not card.warrior.captor_id for gear in card.bought_gear)]

    def card(self, warrior_id: int | None) -> Card:
        return next(card for card in self.everyone if card.warrior.pk == warrior_id)

    def at_hand(self, warrior: Warrior) -> Card:
        """The warrior's card, provided that he is with the team."""
        if warrior.team_id != self.team.pk or warrior.fate:
            raise Refusal(f"{warrior.name} is not on the roster of {self.team.name}.")
        if warrior.captor:
            raise Refusal(f"{warrior.name} is held captive by {warrior.captor.name}.")
        return self.card(warrior.pk)

    def room_problems(self, unit: Unit, count: int) -> list[str]:
        """Why the team cannot take on this many more of the unit."""
        units = [card.sheet.unit for card in self.cards] + [unit] * count
        return size_problems(self.rules, self.warband, units, heroes=len(self.heroes) + count * unit.hero)

    def items(self, gear: Sequence[Gear]) -> list[Item]:
        return [self.rules.items[each.item] for each in gear]


def load_rosters(teams: Sequence[Team], rules: Rulebook) -> dict[int, Roster]:
    warriors = list(Warrior.objects.filter(team__in=teams).select_related("group", "captor"))
    groups = {warrior.group_id for warrior in warriors if warrior.group_id}
    careers: dict[tuple[int | None, int | None], list[CareerEntry]] = defaultdict(list)
    for entry in CareerEntry.objects.standing().filter(Q(warrior__in=warriors) | Q(group__in=groups)):
        careers[entry.warrior_id, entry.group_id].append(entry)
    owned: dict[tuple[int, int | None], list[Gear]] = defaultdict(list)
    for gear in Gear.objects.filter(team__in=teams, lost_in=None):
        owned[gear.team_id, gear.warrior_id].append(gear)

    def card(team: Team, warrior: Warrior) -> Card:
        # What his group earns after he has gone is nothing to do with him.
        shared = [
            e for e in careers[None, warrior.group_id] if not warrior.left_in_id or e.action_id < warrior.left_in_id
        ]
        entries = [*shared, *careers[warrior.pk, None]]
        warband = rules.warbands[team.warband]
        effects = [entry.effect for entry in entries]
        sheet = Sheet(rules, warband, warband.units[warrior.unit], warrior.name, warrior.profile, effects)
        return Card(warrior, sheet, owned[team.pk, warrior.pk], entries)

    return {
        team.pk: Roster(team, rules, [card(team, w) for w in warriors if w.team_id == team.pk], owned[team.pk, None])
        for team in teams
    }


def load_roster(team: Team, rules: Rulebook) -> Roster:
    return load_rosters([team], rules)[team.pk]
