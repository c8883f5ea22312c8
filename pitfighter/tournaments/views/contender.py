"""Entering a fighter, and a fighter's own page."""

from contextlib import suppress
from typing import Any

from django.http import HttpRequest, HttpResponse

from campaigns.forms.base import PageForm
from campaigns.models import ActionKind
from campaigns.rules.refusal import Refusal
from campaigns.views.pages import wants_fragment
from pitfighter.tournaments import forms
from pitfighter.tournaments.models import Contender
from pitfighter.tournaments.services import adjustments, entries
from pitfighter.tournaments.state import TournamentState
from pitfighter.tournaments.views.tournament import TournamentPage, add_between_rounds_handlers


def entry_page(request: HttpRequest, slug: str) -> HttpResponse:
    page = TournamentPage(request, tournaments__slug=slug)
    tournament, is_npc = page.campaign.tournaments.get(slug=slug), "npc" in request.GET
    if is_npc:
        page.require_organiser("add an NPC")
        page.on(
            "save",
            forms.NpcForm,
            lambda f: entries.add_npc(
                f.actor, tournament=tournament, name=f.name, about=f.about, build=f.character_stats()
            ),
        )
    else:
        page.on(
            "save",
            forms.PlayerCharacterForm,
            lambda f: entries.enter_character(
                f.actor, tournament=tournament, name=f.name, build=f.character_stats(), player=f.player, guest=f.guest
            ),
        )
    if page.submit():
        return page.redirect(None if "another" in request.POST else tournament)
    form = page.form(forms.NpcForm if is_npc else forms.PlayerCharacterForm, level=1, player=page.member.slug)
    return _render_build_form(page, form, tournament=tournament, is_npc=is_npc)


def edit_contender_page(request: HttpRequest, slug: str) -> HttpResponse:
    page = TournamentPage(request, tournaments__contenders__slug=slug)
    contender = Contender.objects.select_related("tournament", "player").get(slug=slug)
    if contender.player:
        page.require_can_act_for(contender.player)
    else:
        page.require_organiser("see an NPC's stats")
    page.on(
        "save",
        forms.EditContenderForm,
        lambda f: adjustments.edit_contender(
            f.actor, contender=contender, name=f.name, about=f.about, build=f.character_stats(), note=f.note
        ),
    )
    if page.submit():
        return page.redirect(contender)
    form = page.form(forms.EditContenderForm, **forms.EditContenderForm.initial_for(contender))
    return _render_build_form(page, form, tournament=contender.tournament, contender=contender, is_npc=contender.is_npc)


def _render_build_form(page: TournamentPage, form: Any, **context: Any) -> HttpResponse:
    if not wants_fragment(page.request, "derived"):
        contender = context.get("contender")
        return page.render("tournaments/build.html", {"form": form, "build": contender and contender.build, **context})
    typed, build = forms.CharacterStatsForm(page.request.GET, campaign=page.campaign), None
    with suppress(Refusal):
        build = typed.character_stats() if typed.errors.keys() <= {"name"} else None
    return page.render("tournaments/build.html#derived", {"build": build})


def contender_page(request: HttpRequest, slug: str) -> HttpResponse:
    page = TournamentPage(request, tournaments__contenders__slug=slug)
    contender = Contender.objects.select_related("tournament", "player").get(slug=slug)
    tournament = contender.tournament
    add_between_rounds_handlers(page)
    page.on(
        "adjust",
        forms.AdjustContenderForm,
        lambda f: adjustments.adjust_contender(f.actor, contender=contender, what=f.what, amount=f.amount, note=f.note),
    )
    page.on("withdraw", PageForm, lambda f: entries.withdraw(f.actor, contender=contender))
    if action := page.submit():
        return page.redirect(tournament if action.verb == ActionKind.WITHDRAW_CONTENDER else None)
    context = {
        "tournament": tournament,
        "contender": contender,
        "contender_state": TournamentState(tournament).contender_state(contender),
        "mine": page.member.may_act_for(contender.player_id or 0),
        "form": page.form(forms.AdjustContenderForm),
    }
    return page.render("tournaments/contender.html", context)
