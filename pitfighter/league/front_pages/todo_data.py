"""Everything in a campaign that could be waiting on somebody, as all of its members share it."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from django.db.models import Exists, OuterRef, Q, Subquery

from campaigns.cache import cached_for_each
from campaigns.models import (
    Bargain,
    Campaign,
    Challenge,
    Entrant,
    Fighter,
    Match,
    Member,
    Phase,
    Role,
    Team,
    Warrior,
)
from campaigns.models.base import oldest_first
from campaigns.models.match import owes_injury_filter
from campaigns.models.ruleset import load_pinned_core_rules
from pitfighter.league.front_pages.open_wagers import OpenWager, open_wagers
from wagers.book import Book, CompulsoryWagerStatus


@dataclass(frozen=True)
class TodoData:
    # Each entrant with `lined_up`, and `is_late` if a correction has left it an injury to roll.
    matches: dict[Match, list[Entrant]] = field(default_factory=dict)
    # Each with `terms_offered_to`, the id of the team that has an offer for him to answer.
    captives: list[Warrior] = field(default_factory=list)
    challenges: list[Challenge] = field(default_factory=list)
    # Each with `is_a_guests`, and while a book is open, with its gold.
    teams: list[Team] = field(default_factory=list)
    wagers: list[OpenWager] = field(default_factory=list)
    # The compulsory wagers that have yet to be staked in an open book.
    owed: dict[Entrant, CompulsoryWagerStatus] = field(default_factory=dict)

    @property
    def open_books(self) -> list[Match]:
        return [match for match in self.matches if match.phase == Phase.BOOK]

    def has_staked(self, seat_id: int, match: Match) -> bool:
        return any((wager.bettor_id, wager.slug) == (seat_id, match.slug) for wager in self.wagers)

    def teams_of(self, seat: Member) -> list[Team]:
        return [team for team in self.teams if team.owner_id == seat.pk]


def todo_data_by_campaign(campaigns: Sequence[Campaign]) -> dict[int, TodoData]:
    """By campaign id, in as many queries for several as for one."""
    return cached_for_each(campaigns, "todo-data", lambda each: each.teams_revision, _read_all)


def _read_all(campaigns: Sequence[Campaign]) -> dict[int, TodoData]:
    found = cached_for_each(
        campaigns, "open-matches", lambda each: each.matches_revision, _read_matches, keep_if=_owes_no_injury
    )
    books = [Book(match) for todo_data in found.values() for match in todo_data.open_books]
    teams = Team.objects.filter(campaign__in=campaigns).defer("allowances")
    teams = teams.annotate(is_a_guests=Q(owner__user=None, owner__is_house=False))
    by_id = {team.pk: team for team in oldest_first(teams.with_gold() if books else teams)}
    for team in by_id.values():
        found[team.campaign_id].teams.append(team)
    for wager in open_wagers(campaigns):
        found[wager.campaign_id].wagers.append(wager)
    load_pinned_core_rules(book.match.pinned_id for book in books)
    for book in books:
        todo_data = found[book.match.campaign_id]
        for entrant in todo_data.matches[book.match]:
            if not todo_data.has_staked(entrant.team.owner_id, book.match):
                entrant.gold = by_id[entrant.team_id].gold
                todo_data.owed[entrant] = book.compulsory_wager_status_if_unstaked(entrant)
    return found


def _read_matches(campaigns: Sequence[Campaign]) -> dict[int, TodoData]:
    """Only the matches, captives and challenges, which no bet or purchase changes."""
    found = {campaign.pk: TodoData() for campaign in campaigns}
    unfinished = Entrant.objects.filter(team__campaign__in=campaigns).with_dice_to_come()
    lined_up = Exists(Fighter.objects.filter(entrant=OuterRef("pk"), role=Role.PICKED))
    entrants = Entrant.objects.filter(match__in=unfinished.values("match")).select_related("match", "team__owner")
    for entrant in oldest_first(entrants.annotate(lined_up=lined_up, is_late=owes_injury_filter())):
        found[entrant.match.campaign_id].matches.setdefault(entrant.match, []).append(entrant)
    terms = Bargain.objects.filter(captive=OuterRef("pk"), closed_in=None).values("offered_to")
    captives = Warrior.objects.in_captivity().filter(captor__campaign__in=campaigns)
    for captive in oldest_first(captives.annotate(terms_offered_to=Subquery(terms))):
        found[captive.team.campaign_id].captives.append(captive)
    for challenge in Challenge.objects.filter(campaign__in=campaigns).unanswered().with_teams():
        found[challenge.campaign_id].challenges.append(challenge)
    return found


def _owes_no_injury(todo_data: TodoData) -> bool:
    """Dismissing a warrior ends the injury roll that he owes, and is no change to a match."""
    return not any(each.is_late for entrants in todo_data.matches.values() for each in entrants)  # type: ignore[attr-defined]
