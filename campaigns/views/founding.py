from dataclasses import asdict
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from pydantic import TypeAdapter

from campaigns.forms.founding import FoundingForm, edited, read_plan
from campaigns.models import Campaign, Draft, Member
from campaigns.models.team import COLOURS, EMBLEMS
from campaigns.rules import founding, trading
from campaigns.rules.career import newcomer
from campaigns.rules.founding import Plan
from campaigns.rules.refusal import Refusal
from campaigns.services import teams
from campaigns.views.pages import Page, Verb

STORED_PLAN = TypeAdapter(Plan)


def found(request: HttpRequest, slug: str) -> HttpResponse:
    page = Page(request, slug=slug)
    owner = get_object_or_404(page.campaign.members, slug=page.chosen("for") or page.member.slug)
    page.require_hand_in(owner)
    founding_now = "found" in request.POST
    if founding_now and (action := page.submit({"found": Verb(teams.found_team, FoundingForm)}, owner=owner)):
        return page.go(action.team)

    plan, context = _stored_plan(page, owner), {}
    if request.method == "POST":
        try:
            plan = read_plan(page.campaign, request.POST)
            plan = edited(page.campaign, plan, request.POST.get("edit", ""))
        except Refusal as refusal:
            page.status, context = 422, {"problems": [str(refusal)]}
        Draft.objects.update_or_create(owner=owner, author=page.member, defaults={"plan": asdict(plan)})
    return page.render("teams/found.html", {**context, **_sheet(page.campaign, plan), "owner": owner})


def _stored_plan(page: Page, owner: Member) -> Plan:
    if draft := Draft.objects.filter(owner=owner, author=page.member).first():
        return STORED_PLAN.validate_python(draft.plan)
    rivals = list(page.campaign.teams.active())
    # Each seat starts its search somewhere else, because on a first night everybody founds at once.
    place = page.campaign.members.filter(pk__lt=owner.pk).count() % len(COLOURS)
    colour = min(COLOURS[place:] + COLOURS[:place], key=[team.colour for team in rivals].count)
    return Plan("", colour, min(EMBLEMS[place:] + EMBLEMS[:place], key=[team.emblem for team in rivals].count))


def _sheet(campaign: Campaign, plan: Plan) -> dict[str, Any]:
    rules = campaign.rules
    warband = rules.warbands[plan.warband]
    review = founding.review(rules, plan)
    sheets = {slug: newcomer(rules, warband, unit, unit.name) for slug, unit in warband.units.items()}
    squads = [
        {
            "name": squad.name,
            "sheet": sheets[squad.unit],
            "recruits": recruits,
            "styles": trading.styles_for(sheets[squad.unit]).values(),
            "offers": trading.offers_for(sheets[squad.unit], has_fought=False).values(),
        }
        for squad, recruits in review.squads
    ]
    return {"plan": plan, "warband": warband, "review": review, "squads": squads}
