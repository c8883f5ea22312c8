"""The list of a campaign's house teams, where an organiser makes them."""

from itertools import chain

from django.http import HttpRequest, HttpResponse

from campaigns.models import Action
from campaigns.rules import grades
from campaigns.views.pages import Page, paged
from pitfighter.matches.forms.house_teams import MakeHouseTeamForm, RankHouseTeamForm
from pitfighter.matches.services import house_teams


def house_teams_page(request: HttpRequest, slug: str) -> HttpResponse:
    page = Page(request, slug=slug)
    page.on("make", MakeHouseTeamForm, _make)
    page.on("rank", RankHouseTeamForm, lambda f: house_teams.set_house_team_ranked(f.actor, team=f.team, on=f.on))
    if page.submit():
        return page.redirect()
    campaign, rules = page.campaign, page.campaign.rules
    rows = paged(request, campaign.teams.run_by_the_house().with_rating().order_by("status", "-pk"))
    context: dict[str, object] = {"rows": rows, "teams": [(team, team.warband_in(rules)) for team in rows]}
    if page.member.is_organiser:
        groups = grades.group_by_grade(each for each in rules.warbands.values() if grades.is_allowed(rules, each))
        lists = [(group.heading, [(each.slug, each.name) for each in chain(*group.lists)]) for group in groups]
        form = page.form(MakeHouseTeamForm, rating=house_teams.median_rating(campaign))
        context["form"] = form.with_choices("warband", [("", "Any, at random"), *lists])
    return page.render("matches/house_teams.html", context)


def _make(f: MakeHouseTeamForm) -> Action:
    veterans = house_teams.plan_house_team(f.campaign, f.warband, f.rating)
    return house_teams.make_house_team(f.actor, veterans=veterans, is_ranked=f.is_ranked)
