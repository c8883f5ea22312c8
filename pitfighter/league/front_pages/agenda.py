"""What Home and Campaign lead with: a player's next fixture, the open books, their wagers and their news."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import groupby
from typing import NamedTuple

from django.urls import reverse
from django.utils import timezone

from campaigns.cache import cached_for_each
from campaigns.models import Campaign, Fixture, FixtureTeam, Match, Member, Team
from pitfighter.league.front_pages.news import NewsItem, NewsKind, news_by_campaign
from pitfighter.league.front_pages.news_cookie import NewsCookie
from pitfighter.league.front_pages.open_wagers import OpenWager
from pitfighter.league.front_pages.todo_data import TodoData
from wagers.models import price_on
from wagers.payouts import Price

# A fixture stays the next one for this long after its time, since few begin on the dot.
CLUB_NIGHT_LASTS = timedelta(hours=12)
NEWS_IN_VIEW = 3


class NextFixtureTeam(NamedTuple):
    name: str
    colour: str
    emblem: str
    owner_id: int


class NextFixture(NamedTuple):
    slug: str
    at: datetime
    teams: list[NextFixtureTeam]

    @property
    def url(self) -> str:
        return reverse("fixture", args=[self.slug])

    @property
    def is_overdue(self) -> bool:
        return self.at < timezone.now() - CLUB_NIGHT_LASTS


@dataclass(frozen=True)
class Agenda:
    seat: Member
    # The seat's own next fixture, or if it has none, the campaign's.
    fixture: NextFixture | None
    books: list[tuple[Match, dict[Team, Price]]]
    wagers: list[OpenWager]
    news: list[NewsItem]

    def __bool__(self) -> bool:
        return bool(self.fixture or self.books or self.wagers or self.news)

    @property
    def is_own_fixture(self) -> bool:
        return self.fixture is not None and any(team.owner_id == self.seat.pk for team in self.fixture.teams)

    @property
    def latest_news(self) -> list[NewsItem]:
        return self.news[:NEWS_IN_VIEW]

    @property
    def earlier_news(self) -> list[NewsItem]:
        return self.news[NEWS_IN_VIEW:]

    @property
    def has_result_in_latest_news(self) -> bool:
        return any(item.kind == NewsKind.RESULT for item in self.latest_news)


def agendas_for(seats: Sequence[Member], todo_data: Mapping[int, TodoData], news_cookie: NewsCookie) -> list[Agenda]:
    campaigns = [seat.campaign for seat in seats]
    # Time alone makes a fixture overdue, and another one the next.
    hour = timezone.now().replace(minute=0, second=0, microsecond=0)
    fixtures = cached_for_each(campaigns, "next-fixtures", lambda each: (each.matches_revision, hour), _next_fixtures)
    news = cached_for_each(campaigns, "news", lambda each: each.matches_revision, news_by_campaign)

    def agenda(seat: Member) -> Agenda:
        since, unfinished, by_owner = (
            news_cookie.record_visit(seat),
            todo_data[seat.campaign_id],
            fixtures[seat.campaign_id],
        )
        return Agenda(
            seat,
            fixture=by_owner.get(seat.pk) or by_owner.get(None),
            books=[
                (match, {entrant.team: price_on(entrant, match) for entrant in unfinished.matches[match]})
                for match in unfinished.open_books
            ],
            wagers=[wager for wager in unfinished.wagers if wager.bettor_id == seat.pk],
            news=[item for item in news[seat.campaign_id] if item.at > since],
        )

    return [agenda(seat) for seat in seats]


def _next_fixtures(campaigns: Sequence[Campaign]) -> dict[int, dict[int | None, NextFixture]]:
    """By campaign, each owner's next fixture, and under None anyone's. An overdue one counts if none is to come."""
    rows = FixtureTeam.objects.filter(fixture__in=Fixture.objects.filter(campaign__in=campaigns).unplayed_or_proposed())
    of_fixture = ("fixture__campaign", "fixture__slug", "fixture__at")
    columns = (*of_fixture, "team__name", "team__colour", "team__emblem", "team__owner")
    in_order = rows.order_by("fixture__at", "fixture_id", "pk").values_list(*columns)
    fixtures = [
        (campaign, NextFixture(slug, at, [NextFixtureTeam(*row[len(of_fixture) :]) for row in teams]))
        for (campaign, slug, at), teams in groupby(in_order, lambda row: row[: len(of_fixture)])
    ]
    found: dict[int, dict[int | None, NextFixture]] = {campaign.pk: {} for campaign in campaigns}
    for campaign, fixture in sorted(fixtures, key=lambda each: each[1].is_overdue):
        for owner in (None, *(team.owner_id for team in fixture.teams)):
            found[campaign].setdefault(owner, fixture)
    return found
