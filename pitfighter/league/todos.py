"""What is waiting for a player to do it, across any number of campaigns."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Self

from django.db.models import Exists, OuterRef
from django.db.models.lookups import GreaterThan
from django.urls import reverse

from campaigns.models import Bargain, Campaign, Entrant, Fighter, Game, Match, Member, Phase, Role, Step, Team, Warrior
from campaigns.models.base import oldest_first
from campaigns.models.match import owes_injury
from campaigns.models.team import gold_subquery
from campaigns.roster import load_rosters
from pitfighter.tournaments.models import Tournament
from pitfighter.tournaments.state import TournamentState
from pitfighter.tournaments.todos import todos_in
from wagers.book import Book, CompulsoryWager
from wagers.models import Wager


@dataclass(frozen=True)
class Todo:
    text: str
    about: str
    url: str
    campaign: Campaign


@dataclass(frozen=True)
class TodoSources:
    """Everything in some campaigns that could be waiting on somebody."""

    matches: dict[Match, list[Entrant]]
    # Pairs of a match and a bettor.
    staked: set[tuple[int, int]]
    # The compulsory wagers that have yet to be staked in an open book.
    owed: dict[Entrant, CompulsoryWager]
    teams: list[Team]
    captives: list[Warrior]
    bargains: list[Bargain]

    @classmethod
    def for_campaigns(cls, campaigns: Sequence[int]) -> Self:
        unfinished = Entrant.objects.filter(team__campaign__in=campaigns).with_dice_to_come()
        lined_up = Exists(Fighter.objects.filter(entrant=OuterRef("pk"), role=Role.PICKED))
        matches: dict[Match, list[Entrant]] = defaultdict(list)
        entrants = Entrant.objects.filter(match__in=unfinished.values("match")).select_related("match", "team__owner")
        for entrant in oldest_first(entrants.with_gold().annotate(lined_up=lined_up, is_late=owes_injury())):
            matches[entrant.match].append(entrant)
        staked = set(Wager.objects.in_force().filter(match__in=list(matches)).values_list("match", "bettor"))
        owed = {
            entrant: book.compulsory_wager_if_unstaked(entrant)
            for book in map(Book, (match for match in matches if match.phase == Phase.BOOK))
            for entrant in matches[book.match]
            if (book.match.pk, entrant.team.owner_id) not in staked
        }
        teams = Team.objects.filter(campaign__in=campaigns).only(
            "slug", "campaign", "owner", "name", "warband", "status"
        )
        if any(match.phase == Phase.BOOK for match in matches):
            teams = teams.annotate(has_gold=GreaterThan(gold_subquery("pk"), 0))
        captives = oldest_first(Warrior.objects.in_captivity().filter(captor__campaign__in=campaigns))
        bargains = Bargain.objects.filter(captive__in=captives, closed_in=None)
        bargains = bargains.select_related("offered_to__owner", "captive")
        return cls(dict(matches), staked, owed, list(teams), captives, list(bargains))

    def todos_for(self, seat: Member) -> list[Todo]:
        if seat.campaign.state == Campaign.State.ARCHIVED:
            return []
        todos = []
        for match, entrants in self.matches.items():
            if match.campaign_id == seat.campaign_id:
                about = f"{match}: {' v '.join(map(str, entrants))}"
                found = {match.get_absolute_url(): "The book is open"} if self._may_bet(seat, match) else {}
                found |= _match_todos(seat, match, entrants, self.owed)
                todos += [Todo(text, about, url, seat.campaign) for url, text in found.items()]
        return [*todos, *_team_todos(seat, self.teams), *_captive_todos(seat, self.captives, self.bargains)]

    def _may_bet(self, seat: Member, match: Match) -> bool:
        """Whether the seat can bet on the match as a spectator, and has not yet done so."""
        if match.phase != Phase.BOOK or (match.pk, seat.pk) in self.staked:
            return False
        own = [team for team in self.teams if team.owner_id == seat.pk and team.is_active]
        is_owner = any(entrant.team in own for entrant in self.matches[match])
        return not is_owner and any(match.is_exhibition or team.has_gold for team in own)  # type: ignore[attr-defined]


def todos_for(seats: Sequence[Member]) -> list[Todo]:
    unfinished = TodoSources.for_campaigns([seat.campaign_id for seat in seats])
    return [todo for seat in seats for todo in unfinished.todos_for(seat)]


def dice_todos(seats: Sequence[Member]) -> Iterator[Todo]:
    """Todos for rolls due between matches. Kept apart because these read whole rosters, a few queries a campaign."""
    for seat in seats:
        locked = Entrant.objects.exclude(step__in=(Step.PURCHASES, Step.DONE)).exclude(match__phase=Phase.ARENA)
        free = seat.campaign.teams.active().exclude(pk__in=locked.values("team")).select_related("owner")
        for roster in load_rosters([team for team in free if seat.plays_for(team.owner)], seat.campaign.rules).values():
            if roster.has_dice_due:
                url = reverse("between_matches", args=[roster.team.slug])
                yield Todo(f"Roll for {roster.team}", "Spells, advances or a new leader", url, seat.campaign)
            elif roster.can_sit_out:
                url = roster.team.get_absolute_url()
                yield Todo(f"Sit one out with {roster.team}", "Nobody is fit to fight", url, seat.campaign)


def tournament_todos(seats: Sequence[Member]) -> Iterator[Todo]:
    for seat in (seat for seat in seats if seat.campaign.game == Game.FIFTH):
        for tournament in seat.campaign.tournaments.exclude(stage=Tournament.Stage.OVER):
            for text, url in todos_in(TournamentState(tournament), seat):
                yield Todo(text, tournament.name, url, seat.campaign)


def _match_todos(
    seat: Member, match: Match, entrants: list[Entrant], owed: Mapping[Entrant, CompulsoryWager]
) -> Iterator[tuple[str, str]]:
    """Pairs of a URL and what to do there. Where a page is named twice, the later todo is the more pressing."""
    url = match.get_absolute_url()
    mine = [entrant for entrant in entrants if seat.plays_for(entrant.team.owner)]
    is_owner = any(entrant.team.owner_id == seat.pk for entrant in entrants)
    if match.phase == Phase.RESULT and seat.is_organiser:
        yield url, "A result awaits its owners"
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
            yield entrant.get_absolute_url(), f"Vouch for {entrant}"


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
        case Phase.ARENA if not entrant.accepted:
            return "Accept a challenge"
        case Phase.ARENA if all(each.accepted for each in entrants):
            return "Take to the streets" if match.is_street else "Post the odds" if entrant.gate else "Draw for gates"
        case Phase.BOOK if {CompulsoryWager.CAN_PAY, CompulsoryWager.MUST_SELL}.isdisjoint(map(owed.get, entrants)):
            return "Close the book"
        case Phase.WOUNDS:
            return "Roll for old wounds"
        case Phase.SCENARIO:
            return "Roll the scenario"
        case Phase.FIGHT:
            return "Record the result"
        case Phase.RESULT if not (entrant.confirmed or entrant.dispute):
            return "Confirm the result"
    return ""


def _captive_todos(seat: Member, captives: list[Warrior], bargains: list[Bargain]) -> Iterator[Todo]:
    def todo(text: str, about: str, team: Team) -> Todo:
        return Todo(text, about, reverse("between_matches", args=[team.slug]), seat.campaign)

    for bargain in bargains:
        if bargain.offered_to.campaign_id == seat.campaign_id and seat.plays_for(bargain.offered_to.owner):
            yield todo("Answer terms for a captive", bargain.captive.name, bargain.offered_to)
    bargained = {bargain.captive_id for bargain in bargains}
    for captive in captives:
        captor = captive.captor
        if captor is None or captor.campaign_id != seat.campaign_id:
            continue
        if captor.witness_id == captive.team.owner_id and seat.may_act_for(captor.witness_id):
            yield todo("Vouch for a fight In the Pit", f"{captor} hold {captive}", captor)
        elif seat.plays_for(captor.owner) and captive.pk not in bargained:
            yield todo("Decide a captive's fate", f"{captor} hold {captive}", captor)


def _team_todos(seat: Member, teams: list[Team]) -> Iterator[Todo]:
    campaign = seat.campaign
    for team in teams:
        if team.campaign_id == campaign.pk and team.status == Team.Status.PENDING and seat.is_organiser:
            yield Todo("Approve a new team", team.name, team.get_absolute_url(), campaign)
    own = [team for team in teams if team.owner_id == seat.pk]
    if not seat.is_organiser and all(team.status == Team.Status.DECLINED for team in own):
        why = f"{own[-1]} was turned down" if own else "You need one to fight or bet"
        yield Todo("Found your team", why, reverse("found", args=[campaign.slug]), campaign)
