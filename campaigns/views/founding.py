from dataclasses import asdict
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from pydantic import TypeAdapter

from campaigns.forms.base import PageForm
from campaigns.forms.founding import GangForm, apply_edit, read_plan, with_keys, without_unlisted_units
from campaigns.models import Campaign, Draft, Member
from campaigns.models.base import new_token
from campaigns.models.team import COLOURS, EMBLEMS
from campaigns.rules import founding, limits, trading
from campaigns.rules.founding import TeamPlan
from campaigns.rules.refusal import Preview, Refusal
from campaigns.rules.words import counted, tidy
from campaigns.services import teams
from campaigns.shown import fingerprint, require_agreement
from campaigns.views.pages import Page, shown_facts

STORED_PLAN = TypeAdapter(TeamPlan)


def found_team_page(request: HttpRequest, slug: str) -> HttpResponse:
    page = Page(request, slug=slug)
    owner = requested_owner(page)
    allow = request.POST.get("found") == "allow"
    page.on(
        "found",
        PageForm,
        lambda f: teams.found_team(f.actor, owner=owner, plan=read_plan(f.campaign, f.data), allow=allow),
    )
    if "found" in request.POST and (action := page.submit()):
        return page.redirect(action.team)

    draft = Draft.objects.filter(owner=owner, author=page.member).first()
    stored = draft.plan if draft else {}
    if stored:
        plan = without_unlisted_units(page.campaign, STORED_PLAN.validate_python(stored))
    else:
        plan = blank_plan(page, owner)
    # Hidden fields: the browser tab's id, and digests of the draft when it opened and of its ready-made team, if any.
    fresh = {"tab": new_token(), "opened_on": fingerprint(stored), "ready_made": ""}
    context: dict[str, Any] = {name: tidy(request.POST.get(name, value))[:32] for name, value in fresh.items()}
    if request.method == "POST" and not page.archived:
        edit = request.POST.get("edit", "")
        try:
            plan = with_keys(read_plan(page.campaign, request.POST))
            changed = with_keys(apply_edit(page.campaign, plan, edit))
            losses = _losses_in_other_tab(stored, context)
            if not edit.startswith("drop"):
                losses += _losses_in_this_tab(plan, changed, context)
            if losses:
                preview = Preview("Replace the plan?", yes="Replace it")
                preview.warnings = losses
                require_agreement(preview, shown_facts(request.POST))
            plan = changed
            context |= {"ready_made": _squads_digest(plan)} if edit == "ready-made" else {}
            saved = asdict(plan) | {"tab": context["tab"]}
            Draft.objects.update_or_create(owner=owner, author=page.member, defaults={"plan": saved})
        except Preview as preview:
            page.preview = preview
        except Refusal as refusal:
            page.status, context["problems"] = 422, [str(refusal)]
    context = {**context, **_plan_context(page.campaign, with_keys(plan)), "owner": owner}
    return page.render("campaigns/teams/found.html", context)


def _losses_in_other_tab(stored: dict[str, Any], tab: dict[str, Any]) -> list[str]:
    is_news = stored.get("tab") != tab["tab"] and fingerprint(stored) != tab["opened_on"]
    size = sum(len(squad["recruits"]) for squad in stored.get("squads", ()))
    loss = f"You have since planned {counted(size, 'warrior')} on another page. To go on with those, reload this one."
    return [loss] * bool(is_news and size)


def _losses_in_this_tab(plan: TeamPlan, changed: TeamPlan, tab: dict[str, Any]) -> list[str]:
    """Warnings of what this edit would discard. A ready-made team that nobody has touched is no loss."""
    kept = {squad.key for squad in plan.squads} & {squad.key for squad in changed.squads}
    size = sum(len(squad.recruits) for squad in plan.squads)
    loss = f"The plan so far is lost: {counted(size, 'warrior')}, with their names and gear."
    return [loss] * bool(size and not kept and _squads_digest(plan) != tab["ready_made"])


def _squads_digest(plan: TeamPlan) -> str:
    return fingerprint([asdict(squad) for squad in plan.squads])


def add_gang_page(request: HttpRequest, slug: str) -> HttpResponse:
    page = Page(request, slug=slug)
    owner = requested_owner(page)
    page.on(
        "add",
        GangForm,
        lambda f: teams.add_gang(f.actor, owner=owner, name=f.name, purse=f.purse, colour=f.colour, emblem=f.emblem),
    )
    if action := page.submit():
        return page.redirect(action.team)
    plan = blank_plan(page, owner)
    form = page.form(GangForm, colour=plan.colour, emblem=plan.emblem)
    return page.render("campaigns/teams/gang.html", {"form": form, "owner": owner})


def requested_owner(page: Page) -> Member:
    """The visitor, or the member that `?for=` names."""
    owner = get_object_or_404(page.campaign.members, slug=page.query_param("for") or page.member.slug)
    page.require_can_act_for(owner)
    return owner


def blank_plan(page: Page, owner: Member) -> TeamPlan:
    rivals = list(page.campaign.teams.filter(status__in=("active", "pending")))
    # Each seat starts its search somewhere else, because on a first night everybody founds at once.
    place = page.campaign.members.filter(pk__lt=owner.pk).count() % len(COLOURS)
    colour = min(COLOURS[place:] + COLOURS[:place], key=[team.colour for team in rivals].count)
    return TeamPlan("", colour, min(EMBLEMS[place:] + EMBLEMS[:place], key=[team.emblem for team in rivals].count))


def _plan_context(campaign: Campaign, plan: TeamPlan) -> dict[str, Any]:
    rules = campaign.rules
    warband = rules.warbands[plan.warband]
    review = founding.review(rules, plan)
    squads = [
        {
            "key": squad.key,
            "name": squad.name,
            "sheet": (sheet := recruits[0].sheet),
            "recruits": recruits,
            "styles": trading.styles_for(sheet).values(),
            "offers": trading.market(rules, warband, [sheet], has_fought=False).values(),
            "gifts": trading.gifts_in_table(rules, sheet.unit.gifts).values(),
            "has_room": len(recruits) < min(limits.group_limit(rules, sheet.unit), sheet.unit.most or 99),
        }
        for squad, recruits in review.squads
    ]
    units = [unit for unit in rules.units_for(warband).values() if unit.most != 0]
    return {"plan": plan, "warband": warband, "review": review, "squads": squads, "units": units}
