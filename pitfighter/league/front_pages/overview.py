"""The matches and the table on a campaign's front page. Each part is read only if the page asks for it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.db.models import Q

from campaigns.cache import cached
from campaigns.models import Campaign, Member, Phase, Team
from campaigns.models.match import UNDECIDED
from campaigns.standings import Standings, StandingsRow
from pitfighter.league.front_pages.todo_data import TodoData
from pitfighter.league.match_cards import MatchCard, match_cards

LATEST_RESULTS = 2
TOP_OF_THE_TABLE = 8
IN_PLAY = (Team.Status.ACTIVE, Team.Status.PENDING)


class TopOfStandings(NamedTuple):
    lines: list[StandingsRow]
    # By id, with rating and gold: the lines' teams, the gangs, and those of whoever asked first.
    teams: dict[int, Team]


@dataclass(frozen=True)
class CampaignOverview:
    campaign: Campaign
    seat: Member
    todo_data: TodoData

    @property
    def has_teams_for_a_match(self) -> bool:
        return sum(team.is_active for team in self.todo_data.teams) > 1

    @property
    def matches_in_progress(self) -> list[MatchCard]:
        """Open books are in the agenda instead."""
        return [match for match in self._matches if match.is_in_progress and match.phase != Phase.BOOK]

    @property
    def latest_finished_matches(self) -> list[MatchCard]:
        return [match for match in self._matches if not match.is_in_progress]

    @property
    def has_a_result(self) -> bool:
        if any(match.phase == Phase.SETTLED for match in self.latest_finished_matches):
            return True
        may_have_earlier = len(self.latest_finished_matches) == LATEST_RESULTS
        return may_have_earlier and self.campaign.matches.filter(phase=Phase.SETTLED).exists()

    @property
    def has_other_members(self) -> bool:
        """Whether anybody else has a seat."""
        if any(team.owner_id != self.seat.pk for team in self.todo_data.teams):
            return True
        return self.campaign.members.exclude(pk=self.seat.pk).exists()

    @cached_property
    def own_team_ids(self) -> list[int]:
        ever = self.todo_data.teams_of(self.seat)
        # A team that was turned down stays until its owner founds another, so that they learn of it.
        declined = [team.pk for team in ever[-1:] if team.status == Team.Status.DECLINED]
        return [team.pk for team in ever if team.status in IN_PLAY] + declined

    @cached_property
    def own_teams(self) -> list[Team]:
        teams = self._table.teams
        if others := [pk for pk in self.own_team_ids if pk not in teams]:
            teams = teams | Team.objects.with_gold().with_rating().in_bulk(others)
        return [teams[pk] for pk in self.own_team_ids]

    @property
    def standings_rows(self) -> list[StandingsRow]:
        return self._table.lines

    @property
    def gangs(self) -> list[Team]:
        return sorted(filter(_is_a_gang_in_play, self._table.teams.values()), key=lambda team: team.pk)

    @cached_property
    def _table(self) -> TopOfStandings:
        beside = [team.pk for team in self.todo_data.teams if _is_a_gang_in_play(team)] + self.own_team_ids
        return cached(self.campaign, "table", self.campaign.teams_revision, lambda: _read_table(self.campaign, beside))

    @cached_property
    def _matches(self) -> list[MatchCard]:
        campaign = self.campaign
        return cached(campaign, "latest-matches", campaign.matches_revision, lambda: _read_matches(campaign))


def _is_a_gang_in_play(team: Team) -> bool:
    return team.is_gang and team.status in IN_PLAY


def _read_table(campaign: Campaign, beside: Sequence[int]) -> TopOfStandings:
    standings = Standings(campaign)
    standings.unplaced_rows = cached(campaign, "records", campaign.matches_revision, lambda: standings.unplaced_rows)
    return TopOfStandings(*standings.rows_and_teams(slice(TOP_OF_THE_TABLE), beside))


def _read_matches(campaign: Campaign) -> list[MatchCard]:
    newest_finished = campaign.matches.exclude(phase__in=UNDECIDED).values("pk")[:LATEST_RESULTS]
    return match_cards(campaign, campaign.matches.filter(Q(phase__in=UNDECIDED) | Q(pk__in=newest_finished)))
