"""The organiser's pages for corrections. Each form is sent twice: for its preview, and then to confirm."""

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse

from campaigns.forms.base import PageForm
from campaigns.models import Action, Gear, Phase, Team, Warrior
from campaigns.views.pages import EitherGamePage, Page, paged
from campaigns.views.teams import TeamPage
from pitfighter.corrections import forms
from pitfighter.corrections.services import adjust, amend, seats, undo
from pitfighter.matches.details import MatchDetails
from pitfighter.matches.views.result import render_result_form

TitledForm = tuple[str, str, PageForm]  # a verb, its title and its form
TO_CORRECT = "make a correction"


def amend_page(request: HttpRequest, slug: str) -> HttpResponse:
    page = Page(request, matches__slug=slug)
    page.require_organiser(TO_CORRECT)
    match = get_object_or_404(page.campaign.matches, slug=slug, phase__in=(Phase.SETTLED, Phase.VOID))
    page.on(
        "amend",
        forms.AmendForm,
        lambda f: amend.amend_match(f.actor, match=match, dice=f.winnings_dice(), result=f.result(), reason=f.reason),
    )
    if "open" not in request.POST and page.submit():
        return page.redirect(match)
    details = MatchDetails(match)
    typed = request.POST or request.GET
    dice = [(e, typed.get(f"die-{e.slug}", str(e.winnings_die))) for e in details.book.entrants if e.winnings_die]
    form = page.form(forms.AmendForm, reason=typed.get("reason"))
    return render_result_form(page, details, "corrections/amend.html", form, dice=dice)


def void_page(request: HttpRequest, slug: str) -> HttpResponse:
    page = Page(request, matches__slug=slug)
    page.require_organiser(TO_CORRECT)
    match = page.campaign.matches.get(slug=slug)
    page.on("void", forms.CorrectionForm, lambda f: amend.void_match(f.actor, match=match, reason=f.reason))
    if page.submit():
        return page.redirect(match)
    return page.render("corrections/void.html", {"match": match, "form": page.form(forms.CorrectionForm)})


def undo_page(request: HttpRequest, slug: str, key: str) -> HttpResponse:
    page = Page(request, slug=slug)
    page.require_organiser(TO_CORRECT)
    earlier = get_object_or_404(page.campaign.actions.select_related("actor", "team"), key=key)
    page.on("undo", forms.UndoForm, lambda f: undo.undo(f.actor, earlier=earlier, task=f.task, reason=f.reason))
    if page.submit():
        return page.redirect(earlier.team or page.campaign)
    undoables = undo.undoables_in(earlier)
    undoables = [each for each in undoables if page.query_param("for") in each.warrior_slugs] or undoables
    only = undoables[0] if len(undoables) == 1 else None
    chosen = next((each for each in undoables if each.task == page.query_param("task")), only)
    context = {"earlier": earlier, "undoables": undoables, "undoable": chosen, "form": page.form(forms.UndoForm)}
    return page.render("corrections/undo.html", context)


def correct_team_page(request: HttpRequest, slug: str) -> HttpResponse:
    page = TeamPage(request, slug=slug)
    page.require_organiser(TO_CORRECT)
    team = page.team
    _add_gear_handlers(page, team, None)
    page.on(
        "gold", forms.AdjustGoldForm, lambda f: adjust.adjust_gold(f.actor, team=team, amount=f.amount, reason=f.reason)
    )
    page.on(
        "hand_over",
        forms.HandOverForm,
        lambda f: seats.hand_over_team(f.actor, team=team, seat=f.seat, reason=f.reason),
    )
    if page.submit():
        return page.redirect()
    tools: list[TitledForm] = [("gold", "Give or take gold", page.form(forms.AdjustGoldForm))]
    if not team.is_gang:
        tools += _gear_tools(page, "the stash", list(page.editor.roster.stash))
    if not team.owner.is_house:
        tools.append(("hand_over", "Hand the team to another player", page.form(forms.HandOverForm)))
    actions = _undoable_latest_first(team.actions.all())
    return page.render_team("corrections/team.html", tools=tools, actions=paged(request, actions))


def correct_warrior_page(request: HttpRequest, slug: str) -> HttpResponse:
    page = TeamPage(request, warriors__slug=slug)
    page.require_organiser(TO_CORRECT)
    card = next(card for card in page.editor.roster.all_cards if card.warrior.slug == slug)
    warrior = card.warrior
    _add_gear_handlers(page, page.team, warrior)
    page.on(
        "xp", forms.AdjustXPForm, lambda f: adjust.adjust_xp(f.actor, warrior=warrior, amount=f.amount, reason=f.reason)
    )
    page.on(
        "characteristic",
        forms.AdjustCharacteristicForm,
        lambda f: adjust.adjust_characteristic(f.actor, warrior=warrior, stat=f.stat, amount=f.amount, reason=f.reason),
    )
    page.on(
        "skill",
        forms.TeachSkillForm,
        lambda f: adjust.teach_skill(f.actor, warrior=warrior, skill=f.skill, reason=f.reason),
    )
    page.on(
        "mark",
        forms.RemoveSkillOrInjuryForm,
        lambda f: adjust.remove_skill_or_injury(f.actor, warrior=warrior, mark=f.mark, reason=f.reason),
    )
    if page.submit():
        return page.redirect()
    tools: list[TitledForm] = [
        ("xp", "Give or take XP", page.form(forms.AdjustXPForm)),
        ("characteristic", "Change a characteristic", page.form(forms.AdjustCharacteristicForm)),
        ("skill", "Teach a skill", page.form(forms.TeachSkillForm).with_skills_for(card.sheet)),
    ]
    if marks := adjust.removable_skills_and_injuries(card):
        form = page.form(forms.RemoveSkillOrInjuryForm).with_choices("mark", marks)
        tools.append(("mark", "Take away a skill, spell or injury", form))
    tools += _gear_tools(page, warrior.name, list(card.gear))
    his = {*(entry.action_id for entry in card.career_entries), *(gear.bought_in_id for gear in card.gear)}
    actions = _undoable_latest_first(page.campaign.actions.filter(pk__in=his))
    tools = [] if warrior.fate else tools
    return page.render_team("corrections/team.html", card=card, tools=tools, actions=paged(request, actions))


def _undoable_latest_first(actions: QuerySet[Action]) -> QuerySet[Action]:
    return undo.annotate_undoable(actions).filter(undoable=True).reverse()  # type: ignore[misc]


def _add_gear_handlers(page: Page, team: Team, warrior: Warrior | None) -> None:
    page.on(
        "give",
        forms.GiveItemForm,
        lambda f: adjust.give_item(f.actor, team=team, warrior=warrior, item=f.item, reason=f.reason),
    )
    page.on("take", forms.TakeItemForm, lambda f: adjust.take_item(f.actor, gear=f.gear, reason=f.reason))


def _gear_tools(page: TeamPage, holder: str, gear: list[Gear]) -> list[TitledForm]:
    giving = page.form(forms.GiveItemForm).with_items_for(page.editor.roster.warband)
    tools: list[TitledForm] = [("give", f"Give an item to {holder}", giving)]
    if gear:
        taking = page.form(forms.TakeItemForm).with_choices("gear", {each.slug: each.name for each in gear})
        tools.append(("take", f"Take an item from {holder}", taking))
    return tools


def remove_member_page(request: HttpRequest, slug: str) -> HttpResponse:
    page = EitherGamePage(request, members__slug=slug)
    page.require_organiser("remove a member")
    seat = page.campaign.members.get(slug=slug)
    page.on("remove", forms.CorrectionForm, lambda f: seats.remove_member(f.actor, seat=seat, reason=f.reason))
    if page.submit():
        return page.redirect(reverse("people", args=[page.campaign.slug]))
    return page.render("corrections/remove.html", {"seat": seat, "form": page.form(forms.CorrectionForm)})
