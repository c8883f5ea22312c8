from dataclasses import asdict
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from pydantic import TypeAdapter

from campaigns.confirmation import require_agreement
from campaigns.forms.base import PageForm
from campaigns.forms.founding import (
    LONGEST_TEXT,
    GangForm,
    plan_after_button,
    read_plan,
    with_unique_keys,
    without_unlisted_units,
)
from campaigns.models import Campaign, Draft, Member
from campaigns.models.base import new_token
from campaigns.models.team import COLOURS, EMBLEMS
from campaigns.rules import founding
from campaigns.rules.descriptions import describe
from campaigns.rules.founding import TeamPlan
from campaigns.rules.refusal import ConfirmationRequired, Refusal
from campaigns.rules.user_text import clean_text
from campaigns.rules.words import counted
from campaigns.services import teams
from campaigns.stale_forms import fingerprint
from campaigns.views.hired_sword_rows import hired_sword_row
from campaigns.views.pages import Page, shown_facts
from campaigns.views.plan_cards import PlannedSquadCard, unit_choices, warband_choices

STORED_PLAN = TypeAdapter(TeamPlan)
# What the page has open while a warband is being chosen, or a hired sword. Otherwise it is a squad's or a recruit's
# key, or nothing.
WARBANDS, SWORDS = "warbands", "hired-swords"


def found_team_page(request: HttpRequest, slug: str) -> HttpResponse:
    page = Page(request, slug=slug)
    owner = owner_from_query(page)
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
    # Hidden fields: the browser tab's id, digests of the draft when it opened and of the last warriors that the app
    # chose by itself, and which part of the page is open.
    fresh = {"tab": new_token(), "opened_on": fingerprint(stored), "untouched": "", "opened": ""}
    context: dict[str, Any] = {name: clean_text(request.POST.get(name, value))[:32] for name, value in fresh.items()}
    if request.method == "POST" and not page.archived:
        edit = request.POST.get("edit", "")
        try:
            plan = with_unique_keys(read_plan(page.campaign, request.POST))
            # On a first night everybody founds at once, so the names in other plans are as good as taken.
            other_drafts = Draft.objects.filter(owner__campaign=page.campaign).exclude(owner=owner, author=page.member)
            changed = with_unique_keys(plan_after_button(page.campaign, plan, edit, other_drafts))
            losses = _losses_in_other_tab(stored, context)
            if not edit.startswith("drop"):
                losses += _losses_in_this_tab(plan, changed, context)
            if losses:
                preview = ConfirmationRequired("Replace the team that you have planned?", yes="Replace it")
                preview.warnings = losses
                require_agreement(preview, shown_facts(request.POST))
            context |= _page_after(edit, plan, changed)
            plan = changed
            saved = asdict(plan) | {"tab": context["tab"]}
            Draft.objects.update_or_create(owner=owner, author=page.member, defaults={"plan": saved})
        except ConfirmationRequired as preview:
            page.preview = preview
        except Refusal as refusal:
            page.status, context["problems"] = 422, [str(refusal)]
    search = clean_text(request.POST.get("search", ""))[:LONGEST_TEXT]
    context |= _plan_context(
        page.campaign, with_unique_keys(plan), context["opened"], search, request.POST.get("grade", "")
    )
    return page.render("campaigns/founding/found.html", context | {"owner": owner})


def _page_after(edit: str, before: TeamPlan, after: TeamPlan) -> dict[str, str]:
    """What a button changes on the page: which part is open, and where the player is taken."""
    verb, _, key = edit.partition(" ")
    is_new = [squad.key for squad in before.squads] != [squad.key for squad in after.squads]
    if verb == "open":
        return {"opened": key[:32], "focus": "heading" if key == WARBANDS else key}
    if verb == "add" and is_new:
        return dict.fromkeys(("opened", "focus"), after.squads[-1].key)
    if verb == "warband" and not is_new:
        return {"opened": "", "focus": "heading"}
    if verb in ("warband", "ready-made"):
        opened = after.squads[0].key if verb == "warband" else ""
        return {"opened": opened, "focus": "heading", "untouched": _squads_digest(after)}
    return {}


def _losses_in_other_tab(stored: dict[str, Any], tab: dict[str, Any]) -> list[str]:
    is_news = stored.get("tab") != tab["tab"] and fingerprint(stored) != tab["opened_on"]
    size = sum(len(squad["recruits"]) for squad in stored.get("squads", ()))
    loss = f"You have since planned {counted(size, 'warrior')} on another page. To go on with those, reload this one."
    return [loss] if is_news and size else []


def _losses_in_this_tab(plan: TeamPlan, changed: TeamPlan, tab: dict[str, Any]) -> list[str]:
    """Warnings of what this edit would discard. Warriors whom nobody has touched are no loss."""
    kept = {squad.key for squad in plan.squads} & {squad.key for squad in changed.squads}
    size = sum(len(squad.recruits) for squad in plan.squads)
    loss = f"The plan so far is lost: {counted(size, 'warrior')}, with their names and gear."
    return [loss] if size and not kept and _squads_digest(plan) != tab["untouched"] else []


def _squads_digest(plan: TeamPlan) -> str:
    return fingerprint([asdict(squad) for squad in plan.squads])


def add_gang_page(request: HttpRequest, slug: str) -> HttpResponse:
    page = Page(request, slug=slug)
    owner = owner_from_query(page)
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


def owner_from_query(page: Page) -> Member:
    """The visitor, or the member that `?for=` names."""
    owner = get_object_or_404(page.campaign.members.people(), slug=page.query_param("for") or page.member.slug)
    page.require_can_act_for(owner)
    return owner


def blank_plan(page: Page, owner: Member) -> TeamPlan:
    rivals = list(page.campaign.teams.filter(status__in=("active", "pending")))
    # Each seat starts its search somewhere else, because on a first night everybody founds at once.
    place = page.campaign.members.filter(pk__lt=owner.pk).count() % len(COLOURS)
    colour = min(COLOURS[place:] + COLOURS[:place], key=[team.colour for team in rivals].count)
    return TeamPlan("", colour, min(EMBLEMS[place:] + EMBLEMS[:place], key=[team.emblem for team in rivals].count))


def _plan_context(campaign: Campaign, plan: TeamPlan, opened: str, search: str, grade: str) -> dict[str, Any]:
    rules = campaign.rules
    warband, review = rules.warbands[plan.warband], founding.review_plan(rules, plan)
    cards = [PlannedSquadCard(squad, recruits, review, opened) for squad, recruits in review.squads]
    context = {"plan": plan, "warband": warband, "review": review, "cards": cards}
    if opened == WARBANDS or not cards:
        allowed = rules.house.grades
        grade = grade if grade in allowed else ""
        context |= {"search": search, "grade": grade, "grades": allowed}
        return context | {"is_choosing": True, "warbands": warband_choices(rules, search, grade)}
    swords = [unit for unit in rules.hireable_units(warband).values() if unit.hired and unit.most != 0]
    return context | {
        "units": unit_choices(rules, warband, review),
        "has_hired_swords": bool(swords),
        "swords": [
            hired_sword_row(rules, each) for each in sorted(swords, key=lambda unit: unit.name) if opened == SWORDS
        ],
        "reminders": describe.reminders_for_step(rules, warband, "founding", {squad.unit for squad in plan.squads}),
    }
