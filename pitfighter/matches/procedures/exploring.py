"""The tasks of exploring after a street battle: reading maps, the dice, and the location that they lead to."""

from functools import partial
from typing import Any

from django.db.models import Q

from campaigns.models import ActionKind, CareerEntry, Gear, TaskKind, Team
from campaigns.rules.career import EffectKind
from campaigns.rules.dice import script_returning
from campaigns.rules.exploration import locations
from campaigns.rules.exploration.chart import CHART, MAP
from campaigns.rules.exploration.discoveries import discoveries_held, use_up_discoveries
from campaigns.rules.exploration.exploration_dice import ExploringParty, explore
from campaigns.rules.exploration.locations import TEAM
from campaigns.rules.post_match.lookup import rules_matching
from campaigns.rules.post_match.ventures import follow_treasure_map
from campaigns.rules.schema.exploration import Discovery
from campaigns.rules.schema.post_match import TreasureMapRule
from pitfighter.matches.procedures.captivity.special_fates import with_capture_option
from pitfighter.matches.procedures.dice_sequence import DiceTask
from pitfighter.matches.procedures.post_match_base import BasePostMatchTasks
from pitfighter.matches.procedures.recording import career_recorder

TREASURE = TaskKind.MAP.key("treasure")


class ExploringTasks(BasePostMatchTasks):
    @property
    def search_party(self) -> ExploringParty:
        roster, cards = self.roster, self.roster.uncaptured
        warriors = {card.warrior.slug: card.sheet for card in cards}
        standing = [card.warrior.slug for fighter, card in self.cards_of_those_who_fought.items() if not fighter.out]
        return ExploringParty(
            roster.rules,
            roster.warband,
            warriors,
            [key for key in standing if key in warriors],
            {card.warrior.slug: card.current_items for card in cards},
            roster.discoveries,
        )

    def map_tasks(self) -> list[DiceTask[Any]]:
        tasks = []
        for gear in self.roster.tradable_gear:
            if gear.item == MAP:
                script = partial(locations.roll_for_mordheim_map, self.search_party, self._carrier_of(gear))
                tasks.append(DiceTask(TaskKind.MAP.key(gear.slug), gear.name, script, self.record_effects))
        return tasks

    def treasure_map_tasks(self) -> list[DiceTask[Any]]:
        """The choice of following a treasure map in place of exploring."""
        roster = self.roster
        maps = {gear.item: self._carrier_of(gear) for gear in roster.tradable_gear}
        return [
            DiceTask(
                TREASURE,
                rule.name,
                partial(follow_treasure_map, self.search_party, rule, maps[rule.of[0]]),
                self.record_effects,
            )
            for rule in rules_matching(roster.rules, TreasureMapRule, maps.keys())[:1]
        ]

    def exploration_roll_tasks(self) -> list[DiceTask[Any]]:
        party = self.search_party
        if self.has_entry_from(TREASURE) or not (
            self.entrant.won or party.searchers or party.abilities_of_kind("extra")
        ):
            return []
        script = partial(explore, party, won=self.entrant.won)
        return [DiceTask(TaskKind.EXPLORATION, "Exploration", script, career_recorder(self.roster.team))]

    def location_tasks(self) -> list[DiceTask[Any]]:
        """The location that the dice led to, until it has been searched."""
        marks = [each for each in self.team_career_entries if each.kind == EffectKind.LOCATION]
        if sum(each.amount for each in marks) <= 0 or not (location := CHART.locations.get(marks[0].slug)):
            return []
        script = partial(
            locations.search_location, self.search_party, location, partial(artefacts_found, self.roster.team)
        )
        return [
            with_capture_option(
                DiceTask(TaskKind.LOCATION, location.name, script, self.record_effects), self.roster, location
            )
        ]

    def discovery_expiry_tasks(self) -> list[DiceTask[Any]]:
        """Ends whatever the team had discovered for this match alone. It asks nothing."""
        earlier = (each.effect for each in self.roster.career_entries if each.match_id != self.entrant.match_id)
        lapsed = use_up_discoveries(discoveries_held(earlier), self._has_lapsed)
        script = partial(script_returning, lapsed)
        return [DiceTask(TaskKind.LAPSE, "Discoveries", script, career_recorder(self.roster.team))] if lapsed else []

    def _has_lapsed(self, discovery: Discovery) -> bool:
        match = self.entrant.match
        if discovery.until == "meeting":
            others = Team.objects.with_a_roster().filter(entries__match=match).exclude(pk=self.entrant.team_id)
            lists = [team.warband_in(self.roster.rules) for team in others]
            return any({each.slug, *each.tags}.intersection(discovery.meeting) for each in lists)
        return discovery.until == "street-battle" and match.is_street

    def _carrier_of(self, gear: Gear) -> str:
        return self.roster.card(gear.warrior_id).warrior.slug if gear.warrior_id else TEAM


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
