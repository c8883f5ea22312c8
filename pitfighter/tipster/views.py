"""The tipster's record, the rules that a tip leaves out, and a team's sparring."""

from collections.abc import Sequence
from typing import Any

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from campaigns.models import Team
from campaigns.roster import Roster, load_roster, load_rosters
from campaigns.rules.combat.vocabulary.combat_book import CombatBook
from campaigns.rules.refusal import Refusal
from campaigns.views.pages import Page, add_refusal_to_form, post_data
from pitfighter.tipster.forms import SparForm
from pitfighter.tipster.match_tips import tipster_record_in
from pitfighter.tipster.matchups import matchup_team
from pitfighter.tipster.models import Spar
from pitfighter.tipster.spar_plans import trial_team
from pitfighter.tipster.sparring import SparResult, ask_for_spar
from pitfighter.tipster.tipping import rules_not_applied


def tipster_record_page(request: HttpRequest, slug: str) -> HttpResponse:
    page = Page(request, slug=slug)
    context = {
        "house": page.campaign.rules.house,
        "fights": settings.TIP_FIGHTS,
        "record": tipster_record_in(page.campaign),
    }
    return page.render("tipster/record.html", context | {"own_teams": page.member.teams.active().with_a_roster()})


def rules_not_applied_page(request: HttpRequest, slug: str) -> HttpResponse:
    """For today's rosters of the teams in the address."""
    page = Page(request, slug=slug)
    rules = page.campaign.rules
    book = CombatBook(rules)
    asked_for = page.campaign.teams.with_a_roster().filter(slug__in=page.query_param("teams").split(":"))
    rosters = load_rosters(list(asked_for.order_by("name")[: rules.limits.most_teams]), rules).values()
    if not rosters:
        raise Http404
    teams = [(roster.team, rules_not_applied([matchup_team(roster, book)], book)) for roster in rosters]
    return page.render("tipster/not_applied.html", {"teams": teams})


def spar_page(request: HttpRequest, slug: str) -> HttpResponse:
    page = Page(request, teams__slug=slug)
    teams = page.campaign.teams.with_a_roster()
    team = get_object_or_404(teams.select_related("owner"), slug=slug)
    page.require_can_act_for(team.owner)
    roster = load_roster(team, page.campaign.rules)
    opponents = list(teams.active().exclude(pk=team.pk).order_by("name"))
    spars = list(Spar.objects.filter(member=page.member, team=team).select_related("opponent"))
    context: dict[str, Any] = {
        "team": team,
        "why_not": _why_no_sparring(page, roster, opponents),
        "spars": [(spar, SparResult(**spar.result)) for spar in spars],
        "limit": roster.rules.house.fighters,
    }
    if context["why_not"]:
        page.status = 403 if request.method == "POST" else 200
        return page.render("tipster/spar.html", context)
    initial = spars[0].plan | {"opponent": spars[0].opponent.slug} if spars else {}
    if page.query_param("against"):
        initial["opponent"] = page.query_param("against")
    form = SparForm(post_data(request), campaign=page.campaign, roster=roster, opponents=opponents, initial=initial)
    if form.is_valid():
        try:
            trial_team(roster, form.plan, CombatBook(roster.rules))
        except Refusal as refusal:
            add_refusal_to_form(form, refusal)
        else:
            ask_for_spar(page.member, team, next(each for each in opponents if each.slug == form.opponent), form.plan)
            return page.redirect(request.path)
    if form.is_bound:
        page.posted_form, page.status = form, 422
    return page.render("tipster/spar.html", context | {"form": form})


def _why_no_sparring(page: Page, roster: Roster, opponents: Sequence[Team]) -> str:
    if page.archived:
        return f"{page.campaign} is archived, so there is no more sparring."
    if not roster.rules.house.tipster:
        return "The tipster is turned off in this campaign's house rules, and sparring with it."
    if not roster.team.is_active:
        return f"{roster.team} are not an active team."
    if not roster.fit_cards:
        return f"{roster.team} have nobody fit to fight."
    return "" if opponents else "There is no other team to spar against yet. An organiser can make a house team."
