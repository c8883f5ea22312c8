"""What a campaign's front page shows everyone alike."""

from dataclasses import dataclass
from typing import Self

from django.db.models import Q

from campaigns.cache import cached
from campaigns.models import Campaign, Member, Phase, Team
from campaigns.models.match import UNDECIDED
from campaigns.standings import Standings, StandingsRow
from pitfighter.league.front_pages.todos import TodoSources
from pitfighter.league.match_cards import MatchCard, match_cards

RECENT = 2
TOP_OF_THE_TABLE = 8
IN_PLAY = (Team.Status.ACTIVE, Team.Status.PENDING)


@dataclass(frozen=True)
class Overview:
    lines: list[StandingsRow]
    gangs: list[Team]
    can_match: bool
    # Open books are in the agenda instead.
    running: list[MatchCard]
    finished: list[MatchCard]
    unfinished: TodoSources

    @classmethod
    def for_campaign(cls, campaign: Campaign) -> Self:
        standings, unfinished = Standings(campaign), TodoSources.for_campaigns([campaign])[campaign.pk]
        gang_ids = [team.pk for team in unfinished.teams if team.is_gang and team.status in IN_PLAY]
        lines, gangs = standings.rows_and_teams(slice(TOP_OF_THE_TABLE), beside=gang_ids)
        matches = cached(campaign, "latest-matches", campaign.matches_revision, lambda: _latest_matches(campaign))
        unranked = [team for team in unfinished.teams if team.is_active and not team.is_ranked]
        return cls(
            lines,
            gangs,
            can_match=len(standings) + len(gangs) + len(unranked) > 1,
            running=[match for match in matches if match.is_in_progress and match.phase != Phase.BOOK],
            finished=[match for match in matches if not match.is_in_progress],
            unfinished=unfinished,
        )

    def teams_of(self, seat: Member) -> list[Team]:
        """The seat's teams with rating and gold. Only those that the page does not already show are queried."""
        ever = [team for team in self.unfinished.teams if team.owner_id == seat.pk]
        # A team that was turned down stays until its owner founds another, so that they learn of it.
        own = [each.pk for each in ever if each.status in IN_PLAY]
        own += [each.pk for each in ever[-1:] if each.status == Team.Status.DECLINED]
        known = {team.pk: team for team in (*(line.team for line in self.lines), *self.gangs)}
        if others := [pk for pk in own if pk not in known]:
            known |= Team.objects.with_gold().with_rating().in_bulk(others)
        return [known[pk] for pk in own]


def _latest_matches(campaign: Campaign) -> list[MatchCard]:
    newest_finished = campaign.matches.exclude(phase__in=UNDECIDED).values("pk")[:RECENT]
    return match_cards(campaign, campaign.matches.filter(Q(phase__in=UNDECIDED) | Q(pk__in=newest_finished)))
