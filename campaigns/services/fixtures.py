"""Fixtures: the matches that are scheduled for a date."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime, timedelta
from itertools import combinations

from django.db.models import Q

from campaigns.confirmation import ask_to_confirm
from campaigns.gateway import require_can_act_for, require_organiser, service
from campaigns.models import Action, ActionKind, Campaign, Entrant, Fixture, FixtureTeam, Match, MatchKind, Team
from campaigns.models.match import WITHOUT_A_RESULT
from campaigns.rules import round_robin
from campaigns.rules.refusal import Refusal
from campaigns.rules.words import counted, listed
from campaigns.services.posts import warn_of_lost_comments
from campaigns.stale_forms import require_unchanged

MOST_IN_A_ROUND_ROBIN = 64


@service(ActionKind.SCHEDULE_MATCH)
def schedule_match(action: Action, *, teams: Sequence[Team], at: datetime, by_app: bool = False) -> None:
    _require_eligible(action, teams, action.campaign.rules.limits.most_teams)
    if len({team.owner_id for team in teams}) < len(teams):
        raise Refusal("Each team in a match has a different owner.", field="teams")
    require_time_zone_unchanged(action)
    require_no_duplicate_fixture(action, teams, at)
    add_fixtures(action, [(at, teams)], by_app=by_app)
    action.say(f"{listed(map(str, teams))} are to meet on {format_day_and_time(action, at)}.")
    if by_app:
        action.say("The app will fight it.")


@service(ActionKind.DRAW_ROUND_ROBIN)
def draw_round_robin(action: Action, *, teams: Sequence[Team], at: datetime, days: int, by_app: bool = False) -> None:
    """Adds only the meetings that this season still lacks, so it can be run again when a team joins late."""
    _require_eligible(action, teams, MOST_IN_A_ROUND_ROBIN)
    require_time_zone_unchanged(action)
    campaign, first = action.campaign, at.astimezone(action.campaign.zone)
    skip = {frozenset(pair) for pair in combinations(teams, 2) if pair[0].owner_id == pair[1].owner_id}
    skip |= _met_this_season(campaign)
    busy: dict[int, list[Team]] = defaultdict(list)
    this_season = Q(pk__in=campaign.fixtures.unplayed()) | Q(match__season=campaign.season)
    for fixture in campaign.fixtures.filter(this_season).with_teams():
        skip.add(frozenset(fixture.teams))
        night, days_off = divmod((fixture.at.astimezone(campaign.zone).date() - first.date()).days, days)
        busy[night] += [] if days_off else fixture.teams
    # Adding days to a local time keeps the hour when the clocks change.
    meetings = [(first + timedelta(days * night), pair) for night, *pair in round_robin.schedule(teams, skip, busy)]
    if not meetings:
        raise Refusal("Every pair of those teams with different owners has met this season, or already has a fixture.")
    add_fixtures(action, meetings, by_app=by_app)
    last = max(when for when, _ in meetings)
    action.say(
        f"The round robin adds {counted(len(meetings), 'fixture')}, and ends on {format_day_and_time(action, last)}."
    )
    if by_app:
        action.say("The app will fight them.")


@service(ActionKind.MOVE_FIXTURE)
def move_fixture(action: Action, *, fixture: Fixture, at: datetime) -> None:
    _require_changeable(action, fixture)
    require_time_zone_unchanged(action)
    fixture.at = at
    fixture.save()
    action.say(f"{fixture} moves to {format_day_and_time(action, at)}.")


@service(ActionKind.ACCEPT_FIXTURE)
def accept_fixture(action: Action, *, fixture: Fixture, team: Team, on: bool) -> None:
    """Agrees to the app's fighting it, or takes that back."""
    require_can_act_for(action, team.owner)
    require_fixture_unplayed(action, fixture)
    if not fixture.by_app:
        raise Refusal(f"{fixture} is fought at the table, so it is accepted once its match is proposed.")
    require_time_as_shown(action, fixture)
    if not fixture.fixture_teams.filter(team=team).update(accepted=on):
        raise Refusal(f"{team} are not in that fixture.")
    action.team = team
    action.say(
        f"{team} {'accepted' if on else 'no longer accept'} {fixture}, on {format_day_and_time(action, fixture.at)}."
    )


@service(ActionKind.DROP_FIXTURE)
def drop_fixture(action: Action, *, fixture: Fixture) -> None:
    _require_changeable(action, fixture)
    action.say(f"{fixture}, on {format_day_and_time(action, fixture.at)}, is off.")
    warn_of_lost_comments(action, [fixture])
    fixture.delete()


@service(ActionKind.CLEAR_FIXTURES)
def clear_fixtures(action: Action) -> None:
    require_organiser(action, "change the fixtures")
    times = unplayed_times_by_slug(action.campaign)
    if not times:
        raise Refusal("The list is already empty.")
    require_unchanged(action, "The list has changed since this page was opened. Look it over first.", diary=times)
    goes = counted(len(times), "fixture goes", "fixtures go")
    ask_to_confirm(action, "Clear the list?", f"{goes}, and the dates cannot be brought back.", yes="Clear it")
    action.say(f"{counted(len(times), 'unplayed fixture is', 'unplayed fixtures are')} off.")
    warn_of_lost_comments(action, action.campaign.fixtures.unplayed())
    action.campaign.fixtures.unplayed().delete()


def unplayed_times_by_slug(campaign: Campaign) -> dict[str, datetime]:
    """The time of each unplayed fixture, by its slug, earliest first."""
    return dict(campaign.fixtures.unplayed().values_list("slug", "at"))


def warn_of_dropped_fixtures(action: Action, team: Team) -> None:
    """Warns of the fixtures that will be dropped when this team leaves the campaign."""
    if count := action.campaign.fixtures.unplayed().filter(fixture_teams__team=team).count():
        warning = f"{counted(count, 'fixture')} of theirs will be off."
        ask_to_confirm(action, f"Take {team.name} out of the campaign?", warning, yes="Go on")


def link_fixture_to_match(match: Match, teams: Sequence[Team], meant: Fixture | None) -> None:
    """Marks a fixture between exactly these teams as played by this match: the one `meant`, or else the earliest."""
    if fixtures := list(match.campaign.fixtures.unplayed().between(teams).order_by("at", "pk")):
        fixture = meant if meant and meant in fixtures else fixtures[0]
        Fixture.objects.filter(pk=fixture.pk).update(match=match)
        # Or else the app would start it again as soon as it was called off or voided.
        fixture.fixture_teams.update(accepted=False)


def _met_this_season(campaign: Campaign) -> set[frozenset[Team]]:
    """The teams of each pit fight that counts or still may, whether or not it had a fixture."""
    matches = campaign.matches.filter(season=campaign.season, kind=MatchKind.PIT).exclude(phase__in=WITHOUT_A_RESULT)
    sides = defaultdict(list)
    for entrant in Entrant.objects.filter(match__in=matches).select_related("team"):
        sides[entrant.match_id].append(entrant.team)
    return set(map(frozenset, sides.values()))


def _require_eligible(action: Action, teams: Sequence[Team], most: int) -> None:
    require_organiser(action, "change the fixtures")
    fewest = action.campaign.rules.limits.fewest_teams
    if not fewest <= len(teams) <= most:
        raise Refusal(f"Pick {fewest} to {most} teams, not {len(teams)}.", field="teams")
    if unable := [team.name for team in teams if team.is_gang or not team.is_active]:
        raise Refusal(f"{listed(unable)} cannot fight in the pit.", field="teams")


def _require_changeable(action: Action, fixture: Fixture) -> None:
    require_organiser(action, "change the fixtures")
    require_fixture_unplayed(action, fixture)
    require_time_as_shown(action, fixture)


def require_time_as_shown(action: Action, fixture: Fixture) -> None:
    require_unchanged(
        action, f"{fixture} has just been moved to {format_day_and_time(action, fixture.at)}.", at=fixture.at
    )


def require_fixture_unplayed(action: Action, fixture: Fixture) -> None:
    if not action.campaign.fixtures.unplayed().contains(fixture):
        raise Refusal(f"{fixture} is no longer on the list: its match has begun, or its teams cannot meet.")


def require_no_duplicate_fixture(action: Action, teams: Sequence[Team], at: datetime) -> None:
    if same := action.campaign.fixtures.unplayed().between(teams).filter(at=at).first():
        raise Refusal(f"{same} is already on the list for {format_day_and_time(action, at)}.")


def require_time_zone_unchanged(action: Action) -> None:
    """Refuses a typed time if the campaign's time zone has changed since the form was drawn."""
    zone = action.campaign.time_zone
    require_unchanged(action, f"The campaign now keeps {zone} time. Check the time, and send it again.", time_zone=zone)


def add_fixtures(action: Action, meetings: Sequence[tuple[datetime, Sequence[Team]]], *, by_app: bool = False) -> None:
    """Scheduling a fight by the app counts as accepting it, as proposing a match does."""
    fixtures = Fixture.objects.bulk_create(
        Fixture(campaign=action.campaign, at=at, by_app=by_app) for at, _ in meetings
    )
    FixtureTeam.objects.bulk_create(
        FixtureTeam(fixture=fixture, team=team, accepted=by_app and action.actor.accepts_for(team.owner))
        for fixture, (_, teams) in zip(fixtures, meetings, strict=True)
        for team in teams
    )


def format_day_and_time(action: Action, at: datetime) -> str:
    return action.campaign.format_day_and_time(at)
