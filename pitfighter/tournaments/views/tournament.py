"""A 5th edition campaign's front page, a tournament's own, and the rules."""

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.forms.base import PageForm
from campaigns.models import Action, Game
from campaigns.views.pages import Page, paged
from pitfighter.accounts.dice import save_dice_choice
from pitfighter.tournaments import forms
from pitfighter.tournaments.bracket import build_bracket
from pitfighter.tournaments.rules.characters import shipped_npcs
from pitfighter.tournaments.rules.constants import CONSTANTS
from pitfighter.tournaments.services import bouts, entries, rounds
from pitfighter.tournaments.spectators import current_tournament
from pitfighter.tournaments.state import TournamentState
from pitfighter.tournaments.todos import todos_in

USUAL_PLACES = 8


def add_between_rounds_handlers(page: Page) -> None:
    def rest(form: forms.RestForm) -> Action:
        action = rounds.rest(form.actor, contender=form.contender, sides=form.sides, face=form.face)
        return save_dice_choice(page.request, action, own=form.face is not None)

    page.on_quietly(
        "decide", forms.StayOrQuitForm, lambda f: rounds.stay_or_quit(f.actor, contender=f.contender, stay=f.stay)
    )
    page.on_quietly("drink", forms.BetweenRoundsForm, lambda f: rounds.drink(f.actor, contender=f.contender))
    page.on_quietly("rest", forms.RestForm, rest)
    page.on_quietly(
        "take_back", forms.BetweenRoundsForm, lambda f: rounds.take_back_rest_or_drink(f.actor, contender=f.contender)
    )


class TournamentPage(Page):
    games = (Game.FIFTH,)


def front_page(page: Page) -> HttpResponse:
    tournaments = page.campaign.tournaments.all()
    page.on_quietly(
        "open",
        forms.TournamentForm,
        lambda f: entries.open_tournament(f.actor, name=f.name, places=f.places, stake=f.stake),
    )
    if page.submit():
        return page.redirect(tournaments.first())
    rows = paged(page.request, tournaments)
    stake = (rows[0].constants if rows else CONSTANTS).stake
    form = page.form(
        forms.TournamentForm, name=f"Tournament {rows.paginator.count + 1}", places=USUAL_PLACES, stake=stake
    )
    return page.render("tournaments/campaign.html", {"tournaments": rows, "form": form})


def tournament_page(request: HttpRequest, slug: str) -> HttpResponse:
    page = TournamentPage(request, tournaments__slug=slug)
    tournament, member = page.campaign.tournaments.get(slug=slug), page.member
    add_between_rounds_handlers(page)
    page.on(
        "places", forms.PlacesForm, lambda f: entries.set_place_count(f.actor, tournament=tournament, places=f.places)
    )
    page.on_quietly(
        "npcs", forms.ShippedNpcForm, lambda f: entries.add_shipped_npcs(f.actor, tournament=tournament, npc=f.npc)
    )
    page.on("close", PageForm, lambda f: entries.close_entries(f.actor, tournament=tournament))
    page.on("reopen", PageForm, lambda f: entries.reopen_entries(f.actor, tournament=tournament))
    page.on_quietly("draw", PageForm, lambda f: rounds.draw_round(f.actor, tournament=tournament))
    page.on_quietly("fight_all", PageForm, lambda f: bouts.fight_all_npc_bouts(f.actor, tournament=tournament))
    if page.submit():
        return page.redirect()
    state = TournamentState(tournament)
    context = {
        "tournament": tournament,
        "state": state,
        "todos": [todo for todo in todos_in(state, member) if todo[1] != request.path and not page.archived],
        "between_rounds": [
            e
            for e in state.contender_states
            if e.is_between_bouts and e.contender.player and member.plays_for(e.contender.player) and not page.archived
        ],
        "npc_bouts": state.unfinished_npc_bouts,
        "bouts": [bout for bout in state.bouts if bout.round == tournament.round],
        "bracket": build_bracket(state),
        "contenders_by_pot": sorted(state.contender_states, key=lambda each: (-each.pot, -each.win_count)),
        "npcs": shipped_npcs(),
        "places": page.form(forms.PlacesForm, places=tournament.places),
    }
    return page.render("tournaments/tournament.html", context)


@login_not_required
def fifth_edition_rules_page(request: HttpRequest) -> HttpResponse:
    return render(request, "tournaments/rules.html", {"figures": CONSTANTS, "game": Game.FIFTH})


def campaign_rules_page(request: HttpRequest, slug: str) -> HttpResponse:
    """With the stake and DCs of the tournament that is asked for, or else of the current one."""
    page = TournamentPage(request, slug=slug)
    asked = page.campaign.tournaments.filter(slug=page.query_param("tournament")).first()
    tournament = asked or current_tournament(page.campaign)
    figures = CONSTANTS.model_copy(update=dict(tournament.constants)) if tournament else CONSTANTS
    return page.render("tournaments/rules.html", {"figures": figures, "tournament": tournament})
