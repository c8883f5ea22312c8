"""Who has yet to act on a notice's subject. They are sent the notice, and it ends for each once they have acted."""

from collections.abc import Callable
from typing import Any

from django.db.models import Exists, F, Q, QuerySet

from campaigns.models import Bargain, Campaign, Entrant, FixtureTeam, Member, Phase, Team, Warrior
from campaigns.models.season import FixtureQuerySet
from pitfighter.notifications.models import Awaited
from pitfighter.tournaments.models import Bout, Contender, Move, Tournament
from wagers.models import Wager


def awaited_user_ids(campaign: Campaign, awaits: str, subject: str) -> set[int]:
    """The accounts that the subject is still waiting for."""
    return user_ids(campaign, _SEATS[awaits](campaign, subject))


def user_ids(campaign: Campaign, seats: Q) -> set[int]:
    return set(campaign.members.filter(seats).exclude(user=None).values_list("user", flat=True))


def owner_seats(rows: QuerySet[Any], path: str = "team__owner") -> Q:
    return Q(pk__in=rows.values(path))


def playing_seats(rows: QuerySet[Any], path: str = "team__owner") -> Q:
    """Those who take these owners' turns: themselves, and for a guest the organisers."""
    guests = Member.objects.people().filter(owner_seats(rows, path), user=None)
    return owner_seats(rows, path) | Q(Exists(guests), is_organiser=True)


def accepting_seats(rows: QuerySet[Any], path: str = "team__owner") -> Q:
    """Those who accept these owners' matches: themselves, and for a guest or the house the organisers."""
    without_accounts = Member.objects.filter(owner_seats(rows, path), user=None)
    return owner_seats(rows, path) | Q(Exists(without_accounts), is_organiser=True)


def _entrants(match: str, phase: Phase) -> QuerySet[Entrant]:
    return Entrant.objects.filter(match__slug=match, match__phase=phase)


def unaccepted_fixture_teams(fixtures: FixtureQuerySet) -> QuerySet[FixtureTeam]:
    return FixtureTeam.objects.filter(fixture__in=fixtures.filter(by_app=True).unplayed(), accepted=False)


def _yet_to_accept(campaign: Campaign, slug: str) -> Q:
    """The subject is a match, or a fixture that the app is to fight."""
    entrants = _entrants(slug, Phase.ARENA).filter(accepted=False)
    return accepting_seats(entrants) | accepting_seats(unaccepted_fixture_teams(campaign.fixtures.filter(slug=slug)))


def _yet_to_bet(campaign: Campaign, match: str) -> Q:
    placed = Wager.objects.in_force().filter(match__slug=match, placed_in__gt=F("match__rated_in"))
    entrants = _entrants(match, Phase.BOOK)
    can_bet = owner_seats(campaign.teams.active(), "owner") | playing_seats(entrants)
    return Q(Exists(entrants)) & can_bet & ~owner_seats(placed, "bettor")


def _yet_to_confirm(campaign: Campaign, match: str) -> Q:
    """A player whose only opponents are house teams needs an organiser to confirm what they have recorded."""
    entrants = _entrants(match, Phase.RESULT)
    rivals = entrants.filter(team__owner__is_house=False).exclude(team__owner=F("match__recorded_in__actor"))
    is_a_claim = Exists(entrants.filter(match__recorded_in__actor__is_organiser=False))
    unconfirmed = entrants.filter(confirmed=False, dispute="")
    return playing_seats(unconfirmed) | Q(is_a_claim, ~Exists(rivals), is_organiser=True)


def _in_dispute(campaign: Campaign, match: str) -> Q:
    entrants = _entrants(match, Phase.RESULT)
    return Q(Exists(entrants.exclude(dispute=""))) & (Q(is_organiser=True) | owner_seats(entrants.filter(dispute="")))


def _over_a_captive(campaign: Campaign, warrior: str) -> Q:
    held = Warrior.objects.in_captivity().filter(slug=warrior)
    return owner_seats(held) | playing_seats(held, "captor__owner")


def _yet_to_enter(campaign: Campaign, tournament: str) -> Q:
    taking_entries = campaign.tournaments.filter(slug=tournament, stage=Tournament.Stage.ENTRIES)
    entered = Contender.objects.filter(tournament__slug=tournament).exclude(player=None)
    return Q(Exists(taking_entries)) & ~owner_seats(entered, "player")


def _yet_to_move(campaign: Campaign, bout: str) -> Q:
    unfinished = Bout.objects.filter(slug=bout, winner=None)
    fighters = playing_seats(unfinished, "first__player") | playing_seats(unfinished, "second__player")
    return fighters & ~owner_seats(Move.objects.filter(bout__slug=bout), "action__actor")


_SEATS: dict[str, Callable[[Campaign, str], Q]] = {
    Awaited.CHALLENGE: lambda campaign, slug: accepting_seats(
        campaign.challenges.unanswered().filter(slug=slug), "challenged__owner"
    ),
    Awaited.FIXTURE: lambda campaign, slug: owner_seats(
        FixtureTeam.objects.filter(fixture__in=campaign.fixtures.unplayed_or_proposed().filter(slug=slug))
    ),
    Awaited.ACCEPTANCE: _yet_to_accept,
    Awaited.START: lambda _, slug: owner_seats(_entrants(slug, Phase.ARENA).filter(accepted=True)),
    Awaited.WAGER: _yet_to_bet,
    Awaited.CONFIRMATION: _yet_to_confirm,
    Awaited.RULING: _in_dispute,
    Awaited.CAPTIVE: _over_a_captive,
    Awaited.TERMS: lambda _, slug: playing_seats(
        Bargain.objects.filter(slug=slug, closed_in=None), "offered_to__owner"
    ),
    Awaited.APPROVAL: lambda _, slug: Q(
        Exists(Team.objects.filter(slug=slug, status=Team.Status.PENDING)), is_organiser=True
    ),
    Awaited.ENTRY: _yet_to_enter,
    Awaited.BOUT: _yet_to_move,
}
