"""The list of fixtures, where organisers schedule them and owners send and answer challenges."""

from datetime import datetime, timedelta

from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from campaigns.forms.base import PageForm
from campaigns.models import Action
from campaigns.services import challenges, fixtures
from campaigns.views.pages import Page, paged
from pitfighter.league import forms
from pitfighter.matches.services import house_teams

CLUB_NIGHT = {"hour": 19, "minute": 0}


def fixtures_page(request: HttpRequest, slug: str) -> HttpResponse:
    page = Page(request, slug=slug)
    page.on(
        "schedule",
        forms.ScheduleForm,
        lambda f: fixtures.schedule_match(f.actor, teams=list(f.teams), at=f.at, by_app=f.by_app),
    )
    page.on("round_robin", forms.RoundRobinForm, _draw_round_robin)
    page.on("move", forms.MoveFixtureForm, lambda f: fixtures.move_fixture(f.actor, fixture=f.fixture, at=f.at))
    page.on("drop", forms.PickFixtureForm, lambda f: fixtures.drop_fixture(f.actor, fixture=f.fixture))
    page.on("clear", PageForm, lambda f: fixtures.clear_fixtures(f.actor))
    _add_challenge_handlers(page)
    if page.submit():
        # That query would open the form for a challenge again.
        return page.redirect(request.path if page.query_param("challenge") else None)
    campaign, now = page.campaign, timezone.now()
    context: dict[str, object] = {"fixtures": paged(request, campaign.fixtures.unplayed().with_teams()), "now": now}
    unplayed_times_by_slug = fixtures.unplayed_times_by_slug(campaign)
    coming = next((at for at in unplayed_times_by_slug.values() if at >= now), None)
    at = coming or (now.astimezone(campaign.zone) + timedelta(7)).replace(**CLUB_NIGHT)  # type: ignore[arg-type]
    context |= _challenges_context(page, at)
    if page.member.is_organiser:
        teams = list(campaign.teams.active().exclude(warband="").order_by("name").values_list("slug", "name"))
        context |= {
            "teams": teams,
            "unplayed_times_by_slug": unplayed_times_by_slug,
            "moving": page.form(forms.MoveFixtureForm),
            "schedule": page.form(forms.ScheduleForm, at=at),
            "round_robin": page.form(forms.RoundRobinForm, at=at, teams=[slug for slug, _ in teams]),
        }
    return page.render("league/fixtures.html", context)


def _draw_round_robin(f: forms.RoundRobinForm) -> Action:
    draw = house_teams.draw_round_robin_without_byes if f.fill else fixtures.draw_round_robin
    return draw(f.actor, teams=list(f.teams), at=f.at, days=f.days, by_app=f.by_app)


def _add_challenge_handlers(page: Page) -> None:
    page.on(
        "challenge",
        forms.SendChallengeForm,
        lambda f: challenges.send_challenge(
            f.actor, challenger=f.challenger, challenged=f.challenged, at=f.at, by_app=f.by_app
        ),
    )
    page.on("accept", forms.PickChallengeForm, lambda f: challenges.accept_challenge(f.actor, challenge=f.challenge))
    page.on("decline", forms.PickChallengeForm, lambda f: challenges.decline_challenge(f.actor, challenge=f.challenge))
    page.on(
        "withdraw", forms.PickChallengeForm, lambda f: challenges.withdraw_challenge(f.actor, challenge=f.challenge)
    )


def _challenges_context(page: Page, suggested_time: datetime) -> dict[str, object]:
    seat = page.member
    teams = list(page.campaign.teams.active().with_a_roster().select_related("owner").order_by("name"))
    own = sorted((team for team in teams if seat.plays_for(team.owner)), key=lambda team: team.owner != seat)
    rivals = [team for team in teams if any(ours.owner != team.owner for ours in own)]
    # Whoever came from a rival's page has already chosen.
    chosen = page.query_param("challenge")
    form = page.form(forms.SendChallengeForm, challenged=chosen, at=suggested_time)
    form.with_choices("challenger", [(team.slug, team.name) for team in own])
    form.with_choices("challenged", [("", "Pick a team"), *((team.slug, f"{team} ({team.owner})") for team in rivals)])
    unanswered = page.campaign.challenges.unanswered().with_teams()
    return {
        "challenges": [
            (each, seat.plays_for(each.challenger.owner), seat.accepts_for(each.challenged.owner))
            for each in unanswered
        ],
        "challengers": own,
        "has_rivals": bool(rivals),
        "challenging": form,
        "is_challenging": form.is_bound or bool(chosen),
    }
