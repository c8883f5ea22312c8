"""What is waiting for a player to do it, across any number of campaigns."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.text import capfirst

from campaigns.cache import cached_for_each
from campaigns.models import (
    Campaign,
    Challenge,
    Entrant,
    Game,
    Match,
    Member,
    Phase,
    Step,
    Team,
    Warrior,
)
from campaigns.roster import load_rosters_without_gear
from campaigns.rules.words import listed
from pitfighter.league.front_pages.todo_data import TodoData
from pitfighter.tournaments.todos import todos_in, unfinished_tournaments
from wagers.book import CompulsoryWagerStatus


@dataclass(frozen=True)
class Todo:
    text: str
    about: str
    url: str
    campaign: Campaign


def todos_for(seat: Member, todo_data: TodoData, *, with_open_books: bool) -> list[Todo]:
    """`with_open_books` adds one for each match that the seat could bet on as a spectator."""
    if seat.campaign.state == Campaign.State.ARCHIVED:
        return []
    todos = []
    for match, entrants in todo_data.matches.items():
        about, by_url = f"{match}: {' v '.join(map(str, entrants))}", {}
        if with_open_books and _may_bet(seat, match, todo_data):
            by_url[match.get_absolute_url()] = "The book is open"
        by_url.update(_match_todos(seat, match, entrants, todo_data.owed))
        todos += [Todo(text, about, url, seat.campaign) for url, text in by_url.items()]
    todos += _challenge_todos(seat, todo_data.challenges)
    return [*todos, *_team_todos(seat, todo_data), *_captive_todos(seat, todo_data.captives)]


def _may_bet(seat: Member, match: Match, todo_data: TodoData) -> bool:
    """Whether the seat can bet on the match as a spectator, and has not yet done so."""
    if match.phase != Phase.BOOK or todo_data.has_staked(seat.pk, match):
        return False
    own = [team for team in todo_data.teams_of(seat) if team.is_active]
    is_owner = any(entrant.team in own for entrant in todo_data.matches[match])
    return not is_owner and any(match.is_exhibition or team.gold > 0 for team in own)


def _teams_free_to_roll(seat: Member, todo_data: TodoData) -> list[Team]:
    """The teams that the seat plays for, and whose rosters no match has locked."""
    locked = [entrant.team for entrants in todo_data.matches.values() for entrant in entrants if entrant.locks_roster]
    free = [team for team in todo_data.teams if team.is_active and team not in locked]
    return [team for team in free if team.owner_id == seat.pk or (seat.is_organiser and team.is_a_guests)]  # type: ignore[attr-defined]


def dice_todos(seats: Sequence[Member], todo_data: Mapping[int, TodoData]) -> Iterator[Todo]:
    """Todos for rolls due between matches. Kept apart because these read the seats' own rosters."""
    campaigns = {seat.campaign_id: seat.campaign for seat in seats}
    teams = [team for seat in seats for team in _teams_free_to_roll(seat, todo_data[seat.campaign_id])]
    for roster in load_rosters_without_gear(teams, campaigns):
        team, campaign = roster.team, campaigns[roster.team.campaign_id]
        if due := roster.rolls_due_in_words:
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
    seat: Member, match: Match, entrants: list[Entrant], owed: Mapping[Entrant, CompulsoryWagerStatus]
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


def _team_owner_todo(match: Match, entrant: Entrant, owed: Mapping[Entrant, CompulsoryWagerStatus]) -> str:
    """What only this team's owner can do, or an organiser acting for them."""
    if owed.get(entrant) == CompulsoryWagerStatus.CAN_PAY:
        return f"Place the wager for {entrant}"
    if owed.get(entrant) == CompulsoryWagerStatus.MUST_SELL:
        return f"Sell gear to make the wager for {entrant}"
    if match.phase == Phase.LINE_UPS and not (entrant.has_nobody or entrant.lined_up):  # type: ignore[attr-defined]
        return f"Pick who fights for {entrant}"
    return ""


def _any_owner_todo(
    match: Match, entrant: Entrant, entrants: list[Entrant], owed: Mapping[Entrant, CompulsoryWagerStatus]
) -> str:
    match match.phase:
        case Phase.ARENA if match.opens_at:
            return ""
        case Phase.ARENA if all(each.accepted for each in entrants):
            return "Start the battle" if match.is_street else "Post the odds"
        case Phase.BOOK if match.closes_at:
            return ""
        case Phase.BOOK if {CompulsoryWagerStatus.CAN_PAY, CompulsoryWagerStatus.MUST_SELL}.isdisjoint(
            map(owed.get, entrants)
        ):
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
        captor, offered_to = captive.captor, captive.terms_offered_to  # type: ignore[attr-defined]
        assert captor
        for team in (captor, captive.team):
            if team.pk == offered_to and seat.plays_for(team.owner):
                yield todo("Answer terms for a captive", captive.name, team)
        if captor.witness_id == captive.team.owner_id and seat.may_act_for(captor.witness_id):
            yield todo("Confirm a fight In the Pit", f"{captor} hold {captive}", captor)
        elif seat.plays_for(captor.owner) and not offered_to:
            yield todo("Decide a captive's fate", f"{captor} hold {captive}", captor)


def _team_todos(seat: Member, todo_data: TodoData) -> Iterator[Todo]:
    campaign = seat.campaign
    for team in todo_data.teams:
        if team.status == Team.Status.PENDING and seat.is_organiser:
            yield Todo("Approve a new team", team.name, team.get_absolute_url(), campaign)
    own = todo_data.teams_of(seat)
    if not seat.is_organiser and all(team.status == Team.Status.DECLINED for team in own):
        why = f"{own[-1]} was turned down" if own else "You need one to fight or bet"
        yield Todo("Found your team", why, reverse("found", args=[campaign.slug]), campaign)
