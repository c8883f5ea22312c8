"""A match's own page: its current phase while it runs, and the report once it is over."""

from typing import Any

from django.db.models import F, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils import timezone

from campaigns.cache import cached
from campaigns.forms.base import PageForm
from campaigns.forms.people import PickSeatForm
from campaigns.forms.teams import PickGearForm
from campaigns.models import Action, ActionKind, Entrant, Match, Member, Phase, Role, Step
from campaigns.roster import load_rosters
from campaigns.views.pages import Page, wants_fragment
from campaigns.views.posts import add_comment_handler, comments_and_accounts_context
from pitfighter.matches.details import MatchDetails
from pitfighter.matches.forms import matches
from pitfighter.matches.services import (
    app_fights,
    app_line_ups,
    endings,
    joined_steps,
    line_ups,
    proposals,
    results,
    starting,
    tips,
)
from pitfighter.matches.views.dice import add_dice_handlers, dice_context
from wagers import services as wagers
from wagers.forms import WagerForm
from wagers.views.bet_slip import bet_slip_context


class MatchPage(Page):
    def find_seat(self, seats: QuerySet[Member]) -> Member:
        """The match's revision comes in the same query."""
        seat = get_object_or_404(seats.annotate(match_revision=F("campaign__matches__revision")))
        self.match_revision: int = seat.match_revision  # type: ignore[attr-defined]
        return seat


def match_page(request: HttpRequest, slug: str) -> HttpResponse:
    page = MatchPage(request, matches__slug=slug)
    if request.method == "POST" and (response := _submit(page, page.campaign.matches.get(slug=slug))):
        return response
    campaign = page.campaign
    details = cached(campaign, f"match:{slug}", page.match_revision, lambda: MatchDetails.load(campaign, slug))
    match = details.match
    match.campaign = page.campaign
    if request.method == "GET" and app_fights.advance_if_overdue(match):
        return match_page(request, slug)
    # Whoever was watching for the last confirmation goes straight on to their winnings.
    if request.headers.get("Seen-Phase") == Phase.RESULT and (own := _own_unfinished_entrant(page, match)):
        return page.redirect(own)
    # Whoever asked for the tracker as they sent their line-up goes to it when the last one is in.
    if request.headers.get("Seen-Phase") == Phase.LINE_UPS and "track" in request.GET and match.phase == Phase.FIGHT:
        return page.redirect(reverse("tracker", args=[slug]))
    if not match.is_in_progress:
        own_steps = _entrants_with_steps_left(page, details)
        written = comments_and_accounts_context(page, match, [each.player for each in details.book.entrants])
        context = {"match": match, "details": details, "own_steps": own_steps}
        return page.render("matches/report.html", context | written)
    if wants_fragment(request, "payout") and match.phase == Phase.BOOK:
        slip = bet_slip_context(page, details.book, _acting_seat(page, details), details.tip)
        return page.render("wagers/bet_slip.html#payout", slip)
    # The arena is fixed once it has been set up.
    arena_revision = match.revision if match.phase == Phase.ARENA else 0
    context = {"match": match, "details": details, "arena_revision": arena_revision}
    return page.render("matches/match.html", context | _visitor_context(page, details))


def _add_handlers(page: Page, match: Match) -> None:
    add_dice_handlers(page, match)
    add_comment_handler(page, match)
    page.on_quietly("accept", matches.AcceptMatchForm, _accept)
    page.on_quietly("post_odds", PageForm, lambda f: joined_steps.draw_gates_and_post_odds(f.actor, match=match))
    page.on_quietly("price_now", PageForm, lambda f: tips.post_odds_without_the_worker(f.actor, match=match))
    page.on_quietly("begin", PageForm, lambda f: starting.start_street_battle(f.actor, match=match))
    page.on(
        "wager",
        WagerForm,
        lambda f: wagers.place_wager(f.actor, match=match, purse=f.purse, backs=f.backs, stake=f.stake),
    )
    page.on("withdraw", PickSeatForm, lambda f: wagers.withdraw_wager(f.actor, match=match, seat=f.seat))
    page.on("forced_sale", PickGearForm, lambda f: wagers.sell_gear_to_raise_wager(f.actor, match=match, gear=f.gear))
    page.on("close_book", matches.CloseBookForm, lambda f: _close_book(f, match))
    page.on_quietly(
        "line_up",
        matches.LineUpForm,
        lambda f: line_ups.pick_line_up(f.actor, entrant=f.entrant, fighters=list(f.fighters)),
    )
    page.on("confirm", matches.EntrantForm, lambda f: results.confirm_result(f.actor, entrant=f.entrant))
    page.on(
        "dispute", matches.DisputeForm, lambda f: results.dispute_result(f.actor, entrant=f.entrant, reason=f.reason)
    )
    page.on("rule", PageForm, lambda f: results.rule_on_result(f.actor, match=match))
    page.on(
        "app_line_up",
        matches.AppLineUpForm,
        lambda f: app_line_ups.choose_line_up(f.actor, entrant=f.entrant, warriors=list(f.warriors)),
    )
    page.on_quietly(
        "ask_for_result", matches.EntrantForm, lambda f: app_fights.ask_for_result(f.actor, entrant=f.entrant)
    )
    page.on_quietly("cut_short", PageForm, lambda f: app_fights.cut_showing_short(f.actor, match=match))
    page.on("call_off", PageForm, lambda f: endings.call_off(f.actor, match=match))
    page.on(
        "offer_to_abandon",
        matches.OfferToAbandonForm,
        lambda f: endings.offer_to_abandon(f.actor, entrant=f.entrant, on=f.on),
    )
    page.on("abandon", PageForm, lambda f: endings.abandon(f.actor, match=match))


def _accept(f: matches.AcceptMatchForm) -> Action:
    return (joined_steps.accept_and_begin if f.begin else proposals.accept_match)(f.actor, entrant=f.entrant)


def _close_book(f: matches.CloseBookForm, match: Match) -> Action:
    return (joined_steps.close_book_and_roll if f.roll else starting.close_book)(f.actor, match=match, cover=f.cover)


def _submit(page: Page, match: Match) -> HttpResponse | None:
    """Handles the posted form. Returns a redirect, or None if nothing was posted or the form was refused."""
    _add_handlers(page, match)
    if not (action := page.submit()):
        return None
    if action.verb in (ActionKind.CONFIRM_RESULT, ActionKind.RULE_ON_RESULT):
        return page.redirect(_own_unfinished_entrant(page, match) or match)
    if action.verb == ActionKind.PICK_LINE_UP and "track" in page.request.POST and not match.is_street:
        match.refresh_from_db(fields=["phase"])
        is_ready = match.phase == Phase.FIGHT
        return page.redirect(reverse("tracker", args=[match.slug]) if is_ready else f"{match.get_absolute_url()}?track")
    # An organiser who has done somebody's turn for them goes back to their own view.
    return page.redirect(None if action.verb == ActionKind.FORCED_SALE else match)


def _own_unfinished_entrant(page: Page, match: Match) -> Entrant | None:
    return match.entrants.unfinished().filter(match__phase=Phase.SETTLED, team__owner=page.member).first()


def _entrants_with_steps_left(page: Page, details: MatchDetails) -> list[Entrant]:
    mine = [each for each in details.entrants if page.member.plays_for(each.entrant.team.owner) and not page.archived]
    return [e.entrant for e in mine if e.entrant.step != Step.DONE or (e.entrant.reopened and e.owes_injury)]


def _visitor_context(page: Page, details: MatchDetails) -> dict[str, Any]:
    """What this visitor can do now, for their own seat or, as an organiser, for the one that they have picked."""
    if page.archived:
        return {"seat": page.member}
    seat = _acting_seat(page, details)
    match, own = details.match, details.book.entrant_of(seat.pk)
    context: dict[str, Any] = {"seat": seat, "own": own, "is_party": details.may_run_match(page.member)}
    if match.owners_choose_line_ups and own and not match.is_under_way:
        context |= _app_line_up_context(page, own)
    context["is_stalled"] = page.member.is_organiser and endings.is_app_fight_stalled(match, timezone.now())
    if match.phase == Phase.APP_FIGHT:
        return context
    if match.phase == Phase.BOOK:
        context |= bet_slip_context(page, details.book, seat, details.tip)
    elif match.phase == Phase.RESULT:
        context["dispute"] = page.form(matches.DisputeForm)
        context |= _line_up_context(page, details, own) if own else {}
    else:
        context |= dice_context(page, details.pre_match_sequence)
        if match.phase == Phase.ARENA:
            teams = [each.team for each in details.book.entrants]
            context["rosters"] = rosters = load_rosters(teams, page.campaign.rules).values()
            waiting = [each for each in details.book.entrants if not each.accepted]
            if not any(roster.rolls_due_in_words for roster in rosters):
                context |= {"may_begin": not waiting, "may_accept_and_begin": waiting == [own]}
        else:
            # One tap can roll these and the scenario, and the tray shows only the last.
            rolled = [each for each in details.pre_match_sequence.answers if each.step == Phase.WOUNDS]
            context["old_wounds"] = [each for each in rolled if each not in context["answers"]]
            context["will_track"] = "track" in page.request.GET
            if match.phase in (Phase.LINE_UPS, Phase.FIGHT) and own:
                context |= _line_up_context(page, details, own)
    return context


def _acting_seat(page: Page, details: MatchDetails) -> Member:
    if not page.query_param("for"):
        return _guest_to_line_up(page.member, details) or page.member
    seat = get_object_or_404(page.campaign.members, slug=page.query_param("for"))
    page.require_can_act_for(seat)
    return seat


def _guest_to_line_up(member: Member, details: MatchDetails) -> Member | None:
    """An organiser who has picked their own fighters is taken through each guest's in turn."""
    if details.match.phase != Phase.LINE_UPS:
        return None
    waiting = [e.entrant.team.owner for e in details.entrants if not (e.picked_fighters or e.entrant.has_nobody)]
    return None if member in waiting else next(filter(member.plays_for, waiting), None)


def _line_up_context(page: Page, details: MatchDetails, own: Entrant) -> dict[str, Any]:
    choices = line_ups.eligible_fighters(details.match, own, details.fighters)
    form = page.form(
        matches.LineUpForm, fighters=[each.slug for each in line_ups.preselected_fighters(details.match, own, choices)]
    )
    lined_up = [each for each in choices if each.role == Role.PICKED]
    return {"choices": choices, "line_up": form, "ticked": form["fighters"].value() or (), "lined_up": lined_up}


def _app_line_up_context(page: Page, own: Entrant) -> dict[str, Any]:
    form = page.form(matches.AppLineUpForm, warriors=own.wanted_warriors)
    warriors = own.team.warriors.filter(fate="").order_by(F("group").asc(nulls_first=True), "pk")
    return {"app_line_up": form, "wanted": form["warriors"].value() or (), "warriors": warriors}
