"""The league table. It counts pit fights alone, and is worked out afresh from their results."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property

from django.db.models import Count, F, Q, QuerySet, Value, Window
from django.db.models.functions import RowNumber

from campaigns.models import Campaign, Entrant, Outcome, Season, Team

RECENT_MATCHES = 5


@dataclass
class StandingsRow:
    team_id: int
    won: int
    drew: int
    lost: int
    points: int
    place: int = 0
    # With its rating and gold.
    team: Team = field(init=False, repr=False)
    recent_results: Sequence[str] = ()
    # Wins, draws and losses against the team that the table is being compared with.
    head_to_head: Sequence[int] = ()

    @property
    def played(self) -> int:
        return self.won + self.drew + self.lost

    @property
    def sort_key(self) -> tuple[int, int, int]:
        """Sorts the best record first. Between equal records the higher rating goes first."""
        return -self.points, -self.won, self.lost


SORTS: dict[str, Callable[[StandingsRow], int | str]] = {
    "points": lambda row: row.place,
    "team": lambda row: row.team.name.casefold(),
    "won": lambda row: -row.won,
    "drew": lambda row: -row.drew,
    "lost": lambda row: -row.lost,
    "rating": lambda row: -row.team.rating,
    "gold": lambda row: -row.team.gold,
}


class Standings:
    """A league table that slices like a list. Ratings and gold are slow to add up, so only the slice gets them."""

    def __init__(
        self, campaign: Campaign, season: Season | None = None, sort: str = "points", *, until: datetime | None = None
    ) -> None:
        """With `until`, only the matches that had begun by then count."""
        self.campaign, self.season, self.sort, self.until = campaign, season, sort, until
        self.number = season.number if season else campaign.season

    @property
    def counted_entrants(self) -> QuerySet[Entrant]:
        results = Entrant.objects.in_the_standings().filter(match__campaign=self.campaign, match__season=self.number)
        if self.until:
            return results.filter(match__in=self.campaign.matches.filter(Q(fought_at__lt=self.until)).values("pk"))
        return results

    @cached_property
    def unplaced_rows(self) -> list[StandingsRow]:
        """Every row, best first, as yet without its team or its place."""
        times = {outcome.value: Count("pk", filter=Q(outcome=outcome)) for outcome in Outcome}
        ranked = Q(team__in=self.season.placings.values("team")) if self.season else Q(team__is_ranked=True)
        played = self.counted_entrants.filter(ranked).order_by().values_list("team").annotate(**times)
        if self.season:
            listed = self.campaign.teams.filter(placings__season=self.season)
        else:
            listed = self.campaign.teams.active().filter(is_ranked=True).exclude(warband="")
        unplayed = listed.exclude(pk__in=self.counted_entrants.values("team")).order_by().values_list("pk")
        records = played.union(unplayed.annotate(**dict.fromkeys(times, Value(0))), all=True)
        scoring = self.season or self.campaign
        rows = [
            StandingsRow(team, won, drew, lost, scoring.points(won, drew, lost)) for team, won, drew, lost in records
        ]
        return sorted(rows, key=lambda row: row.sort_key)

    def __len__(self) -> int:
        return len(self.unplaced_rows)

    def __iter__(self) -> Iterator[StandingsRow]:
        return iter(self[:])

    def __getitem__(self, window: slice) -> list[StandingsRow]:
        return self.rows_and_teams(window)[0]

    def rows_and_teams(self, window: slice, beside: Sequence[int] = ()) -> tuple[list[StandingsRow], dict[int, Team]]:
        """A slice of the rows, and by id their teams and those `beside` them, which are read in the same query."""
        # Any row with one of these records could fall in the window, once its rating is known.
        wanted = {row.sort_key for row in (self.unplaced_rows[window] if self.sort == "points" else self.unplaced_rows)}
        rows = [row for row in self.unplaced_rows if row.sort_key in wanted]
        above = sum(row.sort_key < rows[0].sort_key for row in self.unplaced_rows) if rows else 0
        teams = self._teams([*beside, *(row.team_id for row in rows)])
        for row in rows:
            row.team = teams[row.team_id]
        rows.sort(key=lambda row: (row.sort_key, -row.team.rating, row.team_id))
        for place, row in enumerate(rows, above + 1):
            row.place = place
        start, stop, _ = window.indices(len(self))
        return sorted(rows, key=SORTS[self.sort])[start - above : stop - above], teams

    def _teams(self, ids: list[int]) -> dict[int, Team]:
        if not self.season:
            return Team.objects.select_related("owner").with_gold().with_rating().order_by().in_bulk(ids)
        teams = {}
        for placing in self.season.placings.filter(team__in=ids).select_related("team", "player"):
            team = teams[placing.team_id] = placing.team
            team.owner, team.rating, team.gold = placing.player, placing.rating, placing.gold
        return teams

    @property
    def leader(self) -> Team | None:
        return next((row.team for row in self if row.played), None)

    def add_recent_results(self, rows: Sequence[StandingsRow]) -> None:
        ago = Window(RowNumber(), partition_by=F("team"), order_by=F("pk").desc())
        latest = self.counted_entrants.filter(team__in=[row.team_id for row in rows]).annotate(ago=ago)
        outcomes = defaultdict(list)
        for team, outcome in latest.filter(ago__lte=RECENT_MATCHES).values_list("team", "outcome"):
            outcomes[team].append(outcome)
        for row in rows:
            row.recent_results = outcomes[row.team_id]

    def add_head_to_head(self, rows: Sequence[StandingsRow], rival: Team) -> None:
        """Gives each row its record against `rival`. A match that a third team won is neither's win or loss."""
        against_rival = self.counted_entrants.filter(match__entrants__team=rival)
        shared = against_rival.values_list("team", "outcome", "match__entrants__outcome")
        tally: Counter[tuple[int, str]] = Counter()
        for team, ours, theirs in shared:
            if team != rival.pk and (Outcome.WON in (ours, theirs) or ours == theirs == Outcome.DREW):
                tally[team, ours] += 1
        for row in rows:
            record = [tally[row.team_id, outcome] for outcome in Outcome]
            row.head_to_head = record if any(record) else ()


def update_champion(campaign: Campaign, number: int) -> list[str]:
    """Works out a closed season's champion again after a correction. Returns a sentence if that has changed."""
    season = campaign.seasons.filter(number=number).select_related("champion").first()
    if season is None or (champion := Standings(campaign, season).leader) == season.champion:
        return []
    campaign.seasons.filter(pk=season.pk).update(champion=champion)
    return [f"The champion of {season}: {season.champion or 'nobody'} → {champion or 'nobody'}."]
