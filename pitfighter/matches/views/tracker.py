"""The tracker: the owners record the fight on it, and anyone in the campaign can watch."""

import gzip
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.template.loader import render_to_string
from django.urls import reverse

from campaigns.cache import cached
from campaigns.forms.base import PageForm
from campaigns.models import Match, Phase
from campaigns.models.fight import last_change_id
from campaigns.views.pages import Page
from pitfighter.matches.details import MatchDetails
from pitfighter.matches.forms import ringside
from pitfighter.matches.ringside import referee, tracker
from pitfighter.matches.ringside.rulings import DOORS, CallDetails
from pitfighter.matches.services import results

LATEST = 8


@dataclass(frozen=True)
class SpectatorView:
    """The tracker without its forms. Every spectator reloads it after every blow, so it is rendered only once."""

    match: str
    owners: set[int]
    html: str
    # The whole reply to a poll, which has nothing of the visitor's in it.
    gzipped_poll: bytes


def tracker_page(request: HttpRequest, slug: str) -> HttpResponse:
    page = Page(request, matches__slug=slug)
    if request.method == "GET" and not page.member.is_organiser and not page.query_param("all"):
        # By the campaign's revision, which is written into the page for its next poll.
        view = cached(page.campaign, f"tracker:{slug}", page.campaign.revision, lambda: _spectator_view(page, slug))
        if view and page.member.pk not in view.owners:
            return _show_to_spectator(page, view)
    match = _match(page, slug)
    sent = request.POST
    if "referee" in sent:
        pair = urlencode({"who": sent.get("striker", ""), "foe": sent.get("victim", "")})
        return page.redirect(f"{reverse('referee', args=[slug])}?{pair}")
    _add_handlers(page, match)
    if action := page.submit():
        return page.redirect(match.calls.filter(action=action).first() or (match if sent["do"] == "record" else None))
    if match.phase != Phase.FIGHT:
        return page.redirect(match)
    details = MatchDetails(match)
    is_party = details.may_run_match(page.member) and not page.archived
    return page.render("matches/ringside/tracker.html", _fight_context(page, details) | {"is_party": is_party})


def _add_handlers(page: Page, match: Match) -> None:
    # The same ticks serve for a blow and for mending, so the button decides.
    if "how" in page.request.POST:
        page.on(
            "strike", ringside.RecoverForm, lambda f: tracker.recover(f.actor, match=match, victim=f.victim, how=f.how)
        )
        return
    page.on(
        "strike",
        ringside.StrikeForm,
        lambda f: tracker.strike(
            f.actor, match=match, victim=f.victim, striker=f.striker, stance=f.stance, unwounded=f.unwounded
        ),
    )
    page.on("turn", ringside.SideForm, lambda f: tracker.start_turn(f.actor, match=match, side=f.side))
    page.on(
        "nerve", ringside.RoutTestForm, lambda f: tracker.take_rout_test(f.actor, match=match, side=f.side, on=f.on)
    )
    page.on_quietly(
        "doors",
        ringside.SideForm,
        lambda f: referee.make_call(f.actor, match=match, details=CallDetails(DOORS, f.side)),
    )
    page.on(
        "take_back", ringside.TakeBackIncidentForm, lambda f: tracker.take_back_incident(f.actor, incident=f.incident)
    )
    page.on_quietly("record", PageForm, lambda f: tracker.record_as_tracked(f.actor, match=match))


def _match(page: Page, slug: str) -> Match:
    return get_object_or_404(page.campaign.matches.in_the_arena(), slug=slug)


def _spectator_view(page: Page, slug: str) -> SpectatorView | None:
    if (match := _match(page, slug)).phase != Phase.FIGHT:
        return None
    details = MatchDetails(match)
    context = _fight_context(page, details) | {"campaign": page.campaign, "member": page.member}
    owners = {entrant.team.owner_id for entrant in details.book.entrants}
    html = render_to_string("matches/ringside/tracker.html#fight", context)
    poll = render_to_string("matches/ringside/tracker.html", {"match": match, "cached_html": html, "is_poll": True})
    return SpectatorView(str(match), owners, html, gzip.compress(poll.encode()))


def _show_to_spectator(page: Page, view: SpectatorView) -> HttpResponse:
    headers = page.request.headers
    if "Seen-Revision" in headers and "gzip" in headers.get("Accept-Encoding", "") and not page.archived:
        return HttpResponse(view.gzipped_poll, headers={"Content-Encoding": "gzip"})
    return page.render("matches/ringside/tracker.html", {"match": view.match, "cached_html": view.html})


def _fight_context(page: Page, details: MatchDetails) -> dict[str, Any]:
    log = details.fight_log
    shown, words = log.incidents[::-1][: None if page.query_param("all") else LATEST], dict(log.commentary)
    return {
        "match": details.match,
        "details": details,
        "fight_log": log,
        "fight": log.fight,
        "entries": [(each, words.get(each)) for each in shown],
        "last_change_id": last_change_id(log.incidents),
        "turns_taken": tracker.turn_count(log),
        "blows": ringside.BLOWS,
        "open_calls": details.match.calls.filter(is_open=True),
        "may_infect": any(results.can_infect(each, log.fighters) for each in log.fighters),
    }
