"""What is waiting for a player to do it, across any number of campaigns."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Self

from django.db.models import Exists, OuterRef, Q, Subquery
from django.db.models.lookups import GreaterThan
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.text import capfirst

from campaigns.cache import cached_for_each
from campaigns.models import (
    Bargain,
    Campaign,
    Challenge,
    Entrant,
    Fighter,
    Game,
    Match,
    Member,
    Phase,
    Role,
    Step,
    Team,
    Warrior,
)
from campaigns.models.base import oldest_first
from campaigns.models.match import owes_injury
from campaigns.models.ruleset import load_pinned
from campaigns.models.team import gold_subquery
from campaigns.roster import load_unarmed_rosters
from campaigns.rules.words import listed
from pitfighter.league.front_pages.open_wagers import OpenWager, open_wagers
from pitfighter.tournaments.todos import todos_in, unfinished_tournaments
from wagers.book import Book, CompulsoryWager

BOOK_IS_OPEN = "The book is open"


@dataclass(frozen=True)
class Todo:
    text: str
    about: str
    url: str
    campaign: Campaign


@dataclass(frozen=True)
class TodoSources:
    """Everything in a campaign that could be waiting on somebody."""

    matches: dict[Match, list[Entrant]] = field(default_factory=dict)
    wagers: list[OpenWager] = field(default_factory=list)
    # The compulsory wagers that have yet to be staked in an open book.
    owed: dict[Entrant, CompulsoryWager] = field(default_factory=dict)
    teams: list[Team] = field(default_factory=list)
    # Each with `terms_offered_to`, the id of the team that has an offer for him to answer.
    captives: list[Warrior] = field(default_factory=list)
    challenges: list[Challenge] = field(default_factory=list)

    @classmethod
    def for_campaigns(cls, campaigns: Sequence[Campaign]) -> dict[int, Self]:
        """By campaign id, in as many queries for several as for one."""
        found = {campaign.pk: cls() for campaign in campaigns}
        unfinished = Entrant.objects.filter(team__campaign__in=campaigns).with_dice_to_come()
        lined_up = Exists(Fighter.objects.filter(entrant=OuterRef("pk"), role=Role.PICKED))
        entrants = Entrant.objects.filter(match__in=unfinished.values("match")).select_related("match", "team__owner")
        for entrant in oldest_first(entrants.with_gold().annotate(lined_up=lined_up, is_late=owes_injury())):
            found[entrant.match.campaign_id].matches.setdefault(entrant.match, []).append(entrant)
        for wager in open_wagers(campaigns):
            found[wager.campaign_id].wagers.append(wager)
        books = [Book(match) for each in found.values() for match in each.matches if match.phase == Phase.BOOK]
        load_pinned(book.match.pinned_id for book in books)
        for book in books:
            sources = found[book.match.campaign_id]
            for entrant in sources.matches[book.match]:
                if not sources._has_staked(entrant.team.owner_id, book.match):
                    sources.owed[entrant] = book.compulsory_wager_if_unstaked(entrant)
        teams = Team.objects.filter(campaign__in=campaigns).defer("allowances")
        teams = teams.annotate(is_a_guests=Q(owner__user=None, owner__is_house=False))
        for team in teams.annotate(has_gold=GreaterThan(gold_subquery("pk"), 0)) if books else teams:
            found[team.campaign_id].teams.append(team)
        terms = Bargain.objects.filter(captive=OuterRef("pk"), closed_in=None).values("offered_to")
        captives = Warrior.objects.in_captivity().filter(captor__campaign__in=campaigns)
        for captive in oldest_first(captives.annotate(terms_offered_to=Subquery(terms))):
            found[captive.team.campaign_id].captives.append(captive)
        for challenge in Challenge.objects.filter(campaign__in=campaigns).unanswered().with_teams():
            found[challenge.campaign_id].challenges.append(challenge)
        return found

    def todos_for(self, seat: Member) -> list[Todo]:
        if seat.campaign.state == Campaign.State.ARCHIVED:
            return []
        todos = []
        for match, entrants in self.matches.items():
            about = f"{match}: {' v '.join(map(str, entrants))}"
            found = {match.get_absolute_url(): BOOK_IS_OPEN} if self._may_bet(seat, match) else {}
            found |= _match_todos(seat, match, entrants, self.owed)
            todos += [Todo(text, about, url, seat.campaign) for url, text in found.items()]
        todos += _challenge_todos(seat, self.challenges)
        return [*todos, *_team_todos(seat, self.teams), *_captive_todos(seat, self.captives)]

    def teams_free_to_roll(self, seat: Member) -> list[Team]:
        """The teams that the seat plays for, and whose rosters no match has locked."""
        locked = [entrant.team for entrants in self.matches.values() for entrant in entrants if entrant.locks_roster]
        free = [team for team in self.teams if team.is_active and team not in locked]
        return [team for team in free if team.owner_id == seat.pk or (seat.is_organiser and vars(team)["is_a_guests"])]

    def _has_staked(self, seat_id: int, match: Match) -> bool:
        return any((wager.bettor_id, wager.slug) == (seat_id, match.slug) for wager in self.wagers)

    def _may_bet(self, seat: Member, match: Match) -> bool:
        """Whether the seat can bet on the match as a spectator, and has not yet done so."""
        if match.phase != Phase.BOOK or self._has_staked(seat.pk, match):
            return False
        own = [team for team in self.teams if team.owner_id == seat.pk and team.is_active]
        is_owner = any(entrant.team in own for entrant in self.matches[match])
        return not is_owner and any(match.is_exhibition or team.has_gold for team in own)  # type: ignore[attr-defined]


def dice_todos(seats: Sequence[Member], sources: Mapping[int, TodoSources]) -> Iterator[Todo]:
    """Todos for rolls due between matches. Kept apart because these read the seats' own rosters."""
    campaigns = {seat.campaign_id: seat.campaign for seat in seats}
    teams = [team for seat in seats for team in sources[seat.campaign_id].teams_free_to_roll(seat)]
    for roster in load_unarmed_rosters(teams, campaigns):
        team, campaign = roster.team, campaigns[roster.team.campaign_id]
        if due := roster.dice_due:
            yield Todo(
                f"Roll for {team}", capfirst(listed(due)), reverse("between_matches", args=[team.slug]), campaign
            )
        elif roster.can_sit_out:
            yield Todo(f"Sit one out with {team}", "Nobody is fit to fight", team.get_absolute_url(), campaign)


def tournament_todos(seats: Sequence[Member]) -> Iterator[Todo]:
    seats = [seat for seat in seats if seat.campaign.game == Game.FIFTH]
    campaigns = [seat.campaign for seat in seats]
    running = cached_for_each(campaigns, "tournaments", lambda each: each.revision, unfinished_tournaments)
    for seat in seats:
        for state, bouts in running[seat.campaign_id]:
            for text, url in todos_in(state, seat, bouts):
                yield Todo(text, state.tournament.name, url, seat.campaign)


def _match_todos(
    seat: Member, match: Match, entrants: list[Entrant], owed: Mapping[Entrant, CompulsoryWager]
) -> Iterator[tuple[str, str]]:
    """Pairs of a URL and what to do there. Where a page is named twice, the later todo is the more pressing."""
    url = match.get_absolute_url()
    mine = [entrant for entrant in entrants if seat.plays_for(entrant.team.owner)]
    is_owner = any(entrant.team.owner_id == seat.pk for entrant in entrants)
    if match.phase == Phase.RESULT and seat.is_organiser:
        yield url, "A result awaits its owners"
    if match.phase == Phase.ARENA and any(not each.accepted and seat.accepts_for(each.team.owner) for each in entrants):
        yield url, "Accept a proposed match"
    for entrant in mine:
        if match.phase == Phase.SETTLED:
            if entrant.is_late and not entrant.awaits_witness:  # type: ignore[attr-defined]
                yield entrant.get_absolute_url(), f"Roll an injury for {entrant}"
            elif entrant.step != Step.DONE and not entrant.awaits_witness:
                verb = "Finish" if entrant.step == Step.PURCHASES else "Roll"
                yield entrant.get_absolute_url(), f"{verb} {entrant.step_name} for {entrant}"
        elif text := _team_owner_todo(match, entrant, owed):
            owner = entrant.team.owner
            yield url if owner == seat else f"{url}?for={owner.slug}", text
        elif text := _any_owner_todo(match, entrant, entrants, owed):
            yield url, text
    if match.phase == Phase.RESULT and seat.is_organiser and any(each.dispute for each in entrants):
        yield url, "Rule on a dispute"
    for entrant in entrants:
        if entrant.awaits_witness and (seat.is_organiser or (is_owner and entrant not in mine)):
            yield entrant.get_absolute_url(), f"Confirm what {entrant} claim"


def _team_owner_todo(match: Match, entrant: Entrant, owed: Mapping[Entrant, CompulsoryWager]) -> str:
    """What only this team's owner can do, or an organiser acting for them."""
    if owed.get(entrant) == CompulsoryWager.CAN_PAY:
        return f"Place the wager for {entrant}"
    if owed.get(entrant) == CompulsoryWager.MUST_SELL:
        return f"Sell gear to make the wager for {entrant}"
    if match.phase == Phase.LINE_UPS and not (entrant.has_nobody or entrant.lined_up):  # type: ignore[attr-defined]
        return f"Pick who fights for {entrant}"
    return ""


def _any_owner_todo(
    match: Match, entrant: Entrant, entrants: list[Entrant], owed: Mapping[Entrant, CompulsoryWager]
) -> str:
    match match.phase:
        case Phase.ARENA if match.opens_at:
            return ""
        case Phase.ARENA if all(each.accepted for each in entrants):
            return "Start the battle" if match.is_street else "Post the odds"
        case Phase.BOOK if match.closes_at:
            return ""
        case Phase.BOOK if {CompulsoryWager.CAN_PAY, CompulsoryWager.MUST_SELL}.isdisjoint(map(owed.get, entrants)):
            return "Close the book"
        case Phase.WOUNDS:
            return "Roll for old wounds"
        case Phase.SCENARIO:
            return "Roll the scenario"
        case Phase.FIGHT:
            return "Record the result"
        case Phase.APP_FIGHT:
            return "Watch the fight"
        case Phase.RESULT if not (entrant.confirmed or entrant.dispute):
            return "Confirm the result"
    return ""


def _challenge_todos(seat: Member, challenges: list[Challenge]) -> Iterator[Todo]:
    for challenge in challenges:
        # One may have lapsed since they were cached.
        if seat.accepts_for(challenge.challenged.owner) and challenge.at > timezone.now():
            challenge.campaign = campaign = seat.campaign
            when = date_format(challenge.at.astimezone(campaign.zone), "D j M, H:i")
            yield Todo("Answer a challenge", f"{challenge}, {when}", challenge.get_absolute_url(), campaign)


def _captive_todos(seat: Member, captives: list[Warrior]) -> Iterator[Todo]:
    def todo(text: str, about: str, team: Team) -> Todo:
        return Todo(text, about, reverse("between_matches", args=[team.slug]), seat.campaign)

    for captive in captives:
        captor, offered_to = captive.captor, vars(captive)["terms_offered_to"]
        assert captor
        for team in (captor, captive.team):
            if team.pk == offered_to and seat.plays_for(team.owner):
                yield todo("Answer terms for a captive", captive.name, team)
        if captor.witness_id == captive.team.owner_id and seat.may_act_for(captor.witness_id):
            yield todo("Confirm a fight In the Pit", f"{captor} hold {captive}", captor)
        elif seat.plays_for(captor.owner) and not offered_to:
            yield todo("Decide a captive's fate", f"{captor} hold {captive}", captor)


def _team_todos(seat: Member, teams: list[Team]) -> Iterator[Todo]:
    campaign = seat.campaign
    for team in teams:
        if team.status == Team.Status.PENDING and seat.is_organiser:
            yield Todo("Approve a new team", team.name, team.get_absolute_url(), campaign)
    own = [team for team in teams if team.owner_id == seat.pk]
    if not seat.is_organiser and all(team.status == Team.Status.DECLINED for team in own):
        why = f"{own[-1]} was turned down" if own else "You need one to fight or bet"
        yield Todo("Found your team", why, reverse("found", args=[campaign.slug]), campaign)
