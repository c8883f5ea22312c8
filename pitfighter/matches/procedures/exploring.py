"""The tasks of exploring after a street battle: reading maps, the dice, and the location that they lead to."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from django.db.models import Q

from campaigns.models import Action, ActionKind, CareerEntry, Entrant, Fighter, Gear, TaskKind, Team
from campaigns.roster import Roster
from campaigns.rules.career import EffectKind
from campaigns.rules.dice import without_dice
from campaigns.rules.exploration import locations
from campaigns.rules.exploration.chart import CHART, MAP
from campaigns.rules.exploration.discoveries import discoveries_held, used_up
from campaigns.rules.exploration.exploration_dice import SearchParty, explore
from campaigns.rules.exploration.locations import TEAM, Finds
from campaigns.rules.post_match.lookup import rules_matching
from campaigns.rules.post_match.ventures import follow_map
from campaigns.rules.schema.exploration import Discovery
from campaigns.rules.schema.post_match import TreasureMapRule
from campaigns.services import careers
from pitfighter.matches.procedures.captivity.special_fates import with_strays
from pitfighter.matches.procedures.dice_sequence import DiceTask
from pitfighter.matches.procedures.recording import career_recorder

TREASURE = TaskKind.MAP.key("treasure")


@dataclass(frozen=True)
class Exploring:
    """One team's search of the city."""

    entrant: Entrant
    roster: Roster
    fighters: Sequence[Fighter]

    @property
    def party(self) -> SearchParty:
        roster, cards = self.roster, self.roster.uncaptured
        keys: dict[int | None, str] = {card.warrior.pk: card.warrior.slug for card in cards}
        standing = [each.warrior_id for each in self.fighters if each.competed and not each.out]
        return SearchParty(
            roster.rules,
            roster.warband,
            {card.warrior.slug: card.sheet for card in cards},
            [keys[each] for each in standing if each in keys],
            {card.warrior.slug: card.current_items for card in cards},
            roster.discoveries,
        )

    def map_tasks(self) -> list[DiceTask[Any]]:
        carriers: dict[int | None, str] = {card.warrior.pk: card.warrior.slug for card in self.roster.cards}
        return [
            DiceTask(
                TaskKind.MAP.key(gear.slug),
                gear.name,
                partial(locations.read_map, self.party, carriers.get(gear.warrior_id, TEAM)),
                self.record,
            )
            for gear in self.roster.tradable_gear
            if gear.item == MAP
        ]

    def treasure_tasks(self) -> list[DiceTask[Any]]:
        """The choice of following a treasure map in place of exploring."""
        roster = self.roster
        carriers: dict[int | None, str] = {card.warrior.pk: card.warrior.slug for card in roster.cards}
        maps = {gear.item: carriers.get(gear.warrior_id, TEAM) for gear in roster.tradable_gear}
        return [
            DiceTask(TREASURE, rule.name, partial(follow_map, self.party, rule, maps[rule.of[0]]), self.record)
            for rule in rules_matching(roster.rules, TreasureMapRule, maps.keys())[:1]
        ]

    def dice_tasks(self) -> list[DiceTask[Any]]:
        party = self.party
        followed_a_map = any((e.match_id, e.task) == (self.entrant.match_id, TREASURE) for e in self.roster.entries)
        if followed_a_map or not (self.entrant.won or party.searchers or party.uses_of("extra")):
            return []
        script = partial(explore, party, won=self.entrant.won)
        return [DiceTask(TaskKind.EXPLORATION, "Exploration", script, career_recorder(self.roster.team))]

    def location_tasks(self) -> list[DiceTask[Any]]:
        """The location that the dice led to, until it has been searched."""
        marks = [e for e in self.roster.entries if (e.match_id, e.kind) == (self.entrant.match_id, EffectKind.LOCATION)]
        if sum(each.amount for each in marks) <= 0 or not (location := CHART.locations.get(marks[0].slug)):
            return []
        script = partial(locations.visit, self.party, location, partial(artefacts_found, self.roster.team))
        return [with_strays(DiceTask(TaskKind.LOCATION, location.name, script, self.record), self.roster, location)]

    def record(self, action: Action, finds: Finds) -> None:
        warriors = {card.warrior.slug: card.warrior for card in self.roster.cards}
        for key, effects in finds.items():
            careers.record(action, self.roster.team if key == TEAM else warriors[key], effects)


def artefacts_found(team: Team) -> set[str]:
    """Those that the team's campaign has seen, whatever has become of them, unless the finding was taken back."""
    # A void match can be made to count again, so it keeps its artefact.
    gained = CareerEntry.objects.filter(
        Q(voided_in=None) | Q(voided_in__verb=ActionKind.VOID_MATCH),
        team__campaign=team.campaign_id,
        kind=EffectKind.GAINS,
        slug__in=CHART.artefacts,
    )
    brought = Gear.objects.filter(
        team__campaign=team.campaign_id, bought_in__verb=ActionKind.IMPORT_TEAM, item__in=CHART.artefacts
    ).exclude(team__status=Team.Status.DECLINED)
    return set(gained.order_by().values_list("slug", flat=True).union(brought.order_by().values_list("item")))


def lapse_tasks(entrant: Entrant, roster: Roster) -> list[DiceTask[Any]]:
    """Ends whatever the team had discovered for this match alone. It asks nothing."""
    match = entrant.match

    def has_ended(discovery: Discovery) -> bool:
        if discovery.until == "meeting":
            others = Team.objects.rostered().filter(entries__match=match).exclude(pk=entrant.team_id)
            lists = [team.warband_in(roster.rules) for team in others]
            return any({each.slug, *each.tags}.intersection(discovery.meeting) for each in lists)
        return discovery.until == "street-battle" and match.is_street

    if any((each.match_id, each.task) == (match.pk, TaskKind.LAPSE) for each in roster.entries):
        return []
    lapsed = used_up(discoveries_held(each.effect for each in roster.entries if each.match_id != match.pk), has_ended)
    script = partial(without_dice, lapsed)
    return [DiceTask(TaskKind.LAPSE, "Discoveries", script, career_recorder(roster.team))] if lapsed else []
