"""Proposing a match, and accepting one."""

from collections.abc import Sequence
from dataclasses import asdict
from datetime import datetime, timedelta

from django.db.models import Max

from campaigns.gateway import require_can_act_for, service
from campaigns.models import Action, ActionKind, Entrant, Fixture, Match, MatchKind, Phase, Ruleset, Team
from campaigns.roster import Roster, load_rosters
from campaigns.rules.arena import Arena
from campaigns.rules.refusal import Refusal
from campaigns.rules.words import listed
from campaigns.services import fixtures
from campaigns.stale_forms import require_unchanged
from pitfighter.matches.services.phases import require_participant, require_phase
from pitfighter.matches.usual_arena import usual_arena

LONGEST_BOOK = timedelta(days=90)


@service(ActionKind.PROPOSE_MATCH)
def propose_match(
    action: Action,
    *,
    teams: Sequence[Team],
    arena: Arena | None,
    kind: str = MatchKind.PIT,
    gang_rating: int | None = None,
    fixture: Fixture | None = None,
    by_app: bool = False,
    closes_at: datetime | None = None,
) -> None:
    _propose(action, teams, arena, kind, gang_rating, fixture)
    if by_app:
        if closes_at:
            fixtures.require_time_zone_unchanged(action)
        _leave_to_the_app(action, closes_at)


@service(ActionKind.PROPOSE_MATCH)
def propose_fixture(action: Action, *, fixture: Fixture) -> None:
    """A fixture's pit fight, in the campaign's usual arena."""
    fixtures.require_fixture_unplayed(action, fixture)
    arena = usual_arena(action.campaign)
    _propose(action, fixture.teams, arena, MatchKind.PIT, None, fixture)
    require_unchanged(action, "The usual arena has changed. Look at it, and propose again.", arena=asdict(arena))
    if fixture.by_app:
        require_unchanged(
            action, f"It has been moved to {fixtures.format_day_and_time(action, fixture.at)}.", at=fixture.at
        )
        _leave_to_the_app(action, fixture.at if fixture.at > action.at else None)


def _leave_to_the_app(action: Action, closes_at: datetime | None) -> None:
    """Neither of these changes afterwards, so every owner accepts the same match."""
    match = action.match
    assert match
    if match.is_street:
        raise Refusal("The app fights only in the pit. Play a street battle at the table.", field="kind")
    if closes_at and not action.at < closes_at <= action.at + LONGEST_BOOK:
        raise Refusal(f"The book must close at a time to come, within {LONGEST_BOOK.days} days.", field="closes_at")
    match.by_app, match.closes_at = True, closes_at
    match.save()
    when = f"on {fixtures.format_day_and_time(action, closes_at)}" if closes_at else "when the book closes"
    action.say(f"The app will fight it {when}.")


def _propose(
    action: Action,
    teams: Sequence[Team],
    arena: Arena | None,
    kind: str,
    gang_rating: int | None,
    fixture: Fixture | None,
) -> None:
    match = create_match(action, teams, arena, kind, gang_rating, fixture)
    action.say(f"{action.actor.name} proposed {match}: {listed(team.name for team in teams)}.")


def create_match(
    action: Action,
    teams: Sequence[Team],
    arena: Arena | None,
    kind: str,
    gang_rating: int | None,
    fixture: Fixture | None,
) -> Match:
    campaign, proposer = action.campaign, action.actor
    _check_teams(action, teams, kind, gang_rating)
    match = action.match = campaign.matches.create(
        number=(campaign.matches.aggregate(last=Max("number"))["last"] or 0) + 1,
        season=campaign.season,
        kind=kind,
        pinned=Ruleset.for_data(campaign.rules.core.as_data()),
        proposed_at=action.at,
        layout=asdict(arena) if arena else {},
    )
    entrants = []
    for team in teams:
        accepted, rating = proposer.accepts_for(team.owner), gang_rating if team.is_gang else None
        entrants.append(match.entrants.create(team=team, player=team.owner, accepted=accepted, rating=rating))
    require_participant(action, entrants)
    if kind == MatchKind.PIT:
        fixtures.link_fixture_to_match(match, teams, fixture)
    return match


@service(ActionKind.ACCEPT)
def accept_match(action: Action, *, entrant: Entrant) -> None:
    require_can_act_for(action, entrant.team.owner)
    require_phase(action, entrant.match, Phase.ARENA)
    require_unchanged(action, "The arena has been changed. Look at it before you accept.", arena=entrant.match.layout)
    entrant.accepted = True
    entrant.save()
    action.say(f"{entrant} accepted the match.")


def _check_teams(action: Action, teams: Sequence[Team], kind: str, gang_rating: int | None) -> None:
    fewest, most = action.campaign.rules.limits.fewest_teams, action.campaign.rules.limits.most_teams
    if not fewest <= len(teams) <= most:
        raise Refusal(f"A match has {fewest} to {most} teams, not {len(teams)}.", field="teams")
    owners: dict[int, Team] = {}
    for team in teams:
        if team.campaign_id != action.campaign_id or not team.is_active:
            raise Refusal(f"{team.name} is not an active team in this campaign.", field="teams")
        if other := owners.get(team.owner_id):
            raise Refusal(f"{other.name} and {team.name} have the same owner, {team.owner.name}.", field="teams")
        if team.is_gang and (kind != MatchKind.STREET or all(each.is_gang for each in teams)):
            raise Refusal(f"{team} is an outside gang, and fights only street battles against a team.", field="teams")
        if team.is_gang and gang_rating is None:
            raise Refusal(f"Enter the rating of {team.name}, for the underdog bonus.", field="gang_rating")
        owners[team.owner_id] = team
    if busy := Entrant.objects.filter(team__in=teams).unfinished().first():
        raise Refusal(f"{busy} have not finished {busy.match} yet.", field="teams")
    require_able_to_fight(action, teams)


def require_able_to_fight(action: Action, teams: Sequence[Team]) -> dict[int, Roster]:
    rosters = load_rosters([team for team in teams if not team.is_gang], action.campaign.rules)
    for roster in rosters.values():
        if not roster.fit_cards:
            way_out = " They can sit a match out, on their roster page." if roster.can_sit_out else ""
            raise Refusal(f"{roster.team.name} have nobody fit to fight.{way_out}", field="teams")
        if roster.is_dissolving:
            raise Refusal(f"{roster.team.name} have nobody left who can lead them.", field="teams")
    return rosters
