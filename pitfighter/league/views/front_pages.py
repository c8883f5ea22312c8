"""The front pages: a visitor's, a player's, and a campaign's."""

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.middleware import stop_if_unchanged
from campaigns.models import Campaign, Game, Member
from campaigns.stale_forms import fingerprint
from campaigns.views.pages import EitherGamePage
from pitfighter.jobs.models import Job, JobState
from pitfighter.league.front_pages.agenda import agendas_for
from pitfighter.league.front_pages.first_steps import first_steps
from pitfighter.league.front_pages.news_cookie import NewsCookie
from pitfighter.league.front_pages.overview import CampaignOverview
from pitfighter.league.front_pages.todo_data import todo_data_by_campaign
from pitfighter.league.front_pages.todos import dice_todos, todos_for, tournament_todos
from pitfighter.tournaments.views import tournament


@login_not_required
def home_page(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        # A poll from a page whose login has ended gets what it would on any other.
        return HttpResponse(status=401) if "HX-Request" in request.headers else render(request, "league/welcome.html")
    seats = list(Member.objects.seats_of(request.user.pk).order_by("-pk"))
    jobs = list(Job.objects.filter(user=request.user.pk).exclude(state=JobState.DONE))
    changing = [(seat.slug, seat.campaign.revision) for seat in seats], [(job.state, job.percent) for job in jobs]
    revision = fingerprint(changing)
    stop_if_unchanged(request, revision)
    has_sample = any(seat.campaign.is_sample and seat.campaign.game == Game.MORDHEIM for seat in seats)
    archived = [seat for seat in seats if seat.campaign.state == Campaign.State.ARCHIVED]
    seats = [seat for seat in seats if seat not in archived]
    leagues = [seat for seat in seats if seat.campaign.game == Game.MORDHEIM]
    campaigns, news_cookie = [seat.campaign for seat in leagues], NewsCookie(request)
    todo_data = todo_data_by_campaign(campaigns)
    todos = [todo for seat in leagues for todo in todos_for(seat, todo_data[seat.campaign_id], with_open_books=True)]
    agendas = list(filter(None, agendas_for(leagues, todo_data, news_cookie)))
    context = {
        "seats": seats,
        "agendas": agendas,
        "quiet_seats": [seat for seat in seats if all(agenda.seat != seat for agenda in agendas)],
        "archived": archived,
        "todos": [*todos, *dice_todos(leagues, todo_data), *tournament_todos(seats)],
        "jobs": jobs,
        "has_sample": has_sample,
        "revision": revision,
    }
    return news_cookie.set_on(render(request, "league/home.html", context))


def campaign_page(request: HttpRequest, slug: str) -> HttpResponse:
    page = EitherGamePage(request, slug=slug)
    if page.campaign.game == Game.FIFTH:
        return tournament.front_page(page)
    campaign, seat, news_cookie = page.campaign, page.member, NewsCookie(request)
    by_campaign = todo_data_by_campaign([campaign])
    todo_data = by_campaign[campaign.pk]
    overview = CampaignOverview(campaign, seat, todo_data)
    # Each open book has a card of its own, just below the to-dos.
    context: dict[str, object] = {"overview": overview, "todos": todos_for(seat, todo_data, with_open_books=False)}
    if not page.archived:
        context["agenda"] = agendas_for([seat], by_campaign, news_cookie)[0]
    if seat.is_organiser and not (page.archived or overview.has_a_result):
        match = next(iter(todo_data.matches), None)
        steps = first_steps(campaign, has_players=overview.has_other_members, teams=todo_data.teams, match=match)
        context |= {"steps": steps, "next_step": next(step for step in steps if not step.is_done)}
    return news_cookie.set_on(page.render("league/campaign.html", context))
