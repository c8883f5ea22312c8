"""The league that is measured: 12 teams, kept at 12 warriors each, that have really played 60 matches."""

import random

from django.db import transaction

from campaigns.models import Campaign, MatchKind, Team
from campaigns.roster import load_roster
from campaigns.services import hiring
from pitfighter.accounts.models import User
from pitfighter.corrections.services import adjust
from pitfighter.sample.league import SampleLeague

TEAMS, WARRIORS, MATCHES, SEED = 12, 12, 60, 1


class FullLeague(SampleLeague):
    def prepare_team(self, team: Team) -> None:
        roster = load_roster(team, self.campaign.rules)
        henchmen = [each for each in roster.warband.units.values() if each.cost and not each.is_individual]
        unit = min(henchmen, key=lambda each: each.cost)
        for _ in range(WARRIORS - len(roster.cards)):
            adjust.adjust_gold(self.actor(self.organiser), team=team, amount=unit.cost, reason="For a recruit")
            hiring.hire(self.actor(self.organiser), team=team, unit=unit.slug, allow=True, pick=self.rng.choice)
        super().prepare_team(team)


@transaction.atomic
def build() -> Campaign:
    league = FullLeague(User.objects.create_superuser("organiser"), MATCHES, random.Random(SEED))
    for number in range(TEAMS):
        league.found_team(league.seat_player(number, User.objects.create(username=f"player{number + 1}")), number)
    for _ in range(MATCHES):
        league.play_match(MatchKind.PIT)
    for team in league.teams:
        league.prepare_team(team)
    return league.campaign
