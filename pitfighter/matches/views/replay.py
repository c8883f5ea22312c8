"""The replay of a fight that the app played. Until its end, the page says nothing of how the match stands."""

import re
import sys
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from campaigns.models import AppFight, Entrant, Match, Phase, Step
from campaigns.rules.words import gc
from campaigns.views.pages import Page, query_param
from pitfighter.matches.details import MatchDetails
from pitfighter.matches.forms.matches import EntrantForm
from pitfighter.matches.replay import Replay
from pitfighter.matches.services import app_fights
from wagers.book import Book
from wagers.models import Wager


def replay_page(request: HttpRequest, slug: str) -> HttpResponse:
    page = Page(request, matches__slug=slug)
    match = get_object_or_404(page.campaign.matches, slug=slug)
    page.on_quietly("ask_for_result", EntrantForm, lambda f: app_fights.ask_for_result(f.actor, entrant=f.entrant))
    # The showing may have ended by itself since the button was drawn.
    if (request.method == "POST" and match.phase == Phase.SETTLED) or page.submit():
        own = match.entrants.filter(match__phase=Phase.SETTLED, team__owner=page.member).first()
        return page.redirect(own or match)
    if request.method == "GET" and app_fights.advance_if_overdue(match):
        return replay_page(request, slug)
    if not (fight := AppFight.objects.fought().filter(match=match).first()):
        return page.redirect(match)
    details = MatchDetails(match)
    book = details.book
    context = replay_context(request, book, fight)
    if "result" in context and (wager := book.wager_of(page.member.pk)):
        context["result"]["wager"] = _wager_in_words(wager, match, context["result"]["winner"])
    if "result" in context and not page.archived:
        context["result"] |= _next_step(details, book.entrant_of(page.member.pk))
    return page.render("matches/replay/page.html", context)


def _next_step(details: MatchDetails, own: Entrant | None) -> dict[str, Any]:
    """An owner goes straight to their winnings, if those are due or nobody else is holding them up."""
    if details.match.phase == Phase.SETTLED:
        return {"own_steps": own if own and own.step != Step.DONE else None}
    is_last = details.match.is_in_progress and details.entrants_still_watching == [own]
    return {"last_to_watch": own if is_last else None}


def replay_context(request: HttpRequest, book: Book, fight: AppFight) -> dict[str, Any]:
    """With a `turn`, which is a number or "end", the page is read. Without one, a script can play it."""
    match, turn, replay = book.match, query_param(request, "turn"), Replay(fight, book.entrants)
    if turn == "end" or re.fullmatch("[0-9]{1,6}", turn):
        shown = replay.turn_context(sys.maxsize if turn == "end" else int(turn))
    else:
        shown = replay.opening_context(is_live=match.is_in_progress)
    context = {"match": match, "replay": shown}
    if shown["is_over"]:
        winner = next((each for each in book.entrants if each.slug == fight.record["winner"]), None)
        is_overturned = match.phase == Phase.SETTLED and not (winner.won if winner else match.drawn)
        context["result"] = {"winner": winner, "is_overturned": is_overturned}
    return context


def _wager_in_words(wager: Wager, match: Match, winner: Entrant | None) -> str:
    """Whoever skips ahead of the showing sees the end before any gold has moved."""
    if not match.is_in_progress:
        outcome = {"won": f"paid {gc(wager.pays)}", "lost": "is lost", "refunded": "was refunded"}[wager.state]
    elif winner is None:
        outcome = "will be refunded"
    else:
        outcome = f"will pay {gc(wager.pays)}" if wager.backs == winner else "is lost"
    return f"Your {gc(wager.stake)} on {wager.backs} {outcome}."
