"""The tracker: the owners record the fight on it, and anyone in the campaign can watch."""

import gzip
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.template.loader import render_to_string
from django.urls import reverse

from campaigns.cache import cached
from campaigns.forms.base import PageForm
from campaigns.models import Action, Match, Phase, RefereeCall
from campaigns.models.fight import last_tracker_action_id
from campaigns.rules.combat.magic.lasting_spells import lasting_spells
from campaigns.rules.combat.psychology.all_alone import may_be_all_alone
from campaigns.rules.combat.psychology.figures import PSYCHOLOGY
from campaigns.rules.combat.psychology.leadership import ROUT
from campaigns.rules.combat.turn_dice import FALLEN
from campaigns.views.pages import Page
from pitfighter.accounts.dice import save_dice_choice
from pitfighter.matches.details import MatchDetails
from pitfighter.matches.forms import ringside
from pitfighter.matches.ringside import referee, tracker
from pitfighter.matches.ringside.call_details import DOORS, CallDetails
from pitfighter.matches.ringside.fight_log import FightLog
from pitfighter.matches.ringside.fighter_cards import FighterCard, combatants_in_teams, load_fighter_cards
from pitfighter.matches.ringside.leadership import leadership_test
from pitfighter.matches.ringside.turn_dice import TURN_DICE, dice_due
from pitfighter.matches.services import dice, results
from pitfighter.matches.views.leadership import add_leadership_handler
from pitfighter.matches.views.magic import add_lasting_spell_handler
from pitfighter.matches.views.pit_fight_page import PitFightPage

LATEST = 8


@dataclass(frozen=True)
class RenderedSpectatorTracker:
    """The tracker without its forms. Every spectator reloads it after every blow, so it is rendered only once."""

    match: str
    owners: set[int]
    html: str
    # The whole reply to a poll, which has nothing of the visitor's in it.
    gzipped_poll: bytes


class TrackerPage(PitFightPage):
    """Reads the fight only when asked and only once, since an owner's visit may draw the spectators' view too."""

    @cached_property
    def fight_context(self) -> dict[str, Any]:
        return _fight_context(self, self.details)


def tracker_page(request: HttpRequest, slug: str) -> HttpResponse:
    page = TrackerPage(request, slug)
    if request.method == "GET" and not page.member.is_organiser and not page.query_param("all"):
        # By the campaign's revision, which is written into the page for its next poll.
        view = cached(page.campaign, f"tracker:{slug}", page.campaign.revision, lambda: _spectator_view(page))
        if view and page.member.pk not in view.owners:
            return _show_to_spectator(page, view)
    match, sent = page.match, request.POST
    if "go" in sent:
        return page.redirect(_page_for_ticks(match, sent))
    _add_handlers(page, match)
    if action := page.submit():
        unfinished = match.calls.filter(action=action, is_open=True).first()
        return page.redirect(match if sent["do"] == "record" else unfinished)
    if match.phase != Phase.FIGHT:
        return page.redirect(match)
    is_party = page.details.may_run_match(page.member) and not page.archived
    return page.render("matches/ringside/tracker.html", page.fight_context | {"is_party": is_party})


def _add_handlers(page: Page, match: Match) -> None:
    _add_board_handler(page, match)
    add_leadership_handler(page, match, with_turn_dice=True)
    add_lasting_spell_handler(page, match)
    page.on_quietly("turn", ringside.PickSideForm, lambda f: tracker.start_turn(f.actor, match=match, side=f.side))
    page.on_quietly(
        "nerve", ringside.RoutTestForm, lambda f: tracker.record_rout_test(f.actor, match=match, side=f.side, on=f.on)
    )
    page.on_quietly(
        "doors",
        ringside.PickSideForm,
        lambda f: referee.make_call(f.actor, match=match, details=CallDetails(DOORS, f.side)),
    )
    page.on(
        "take_back", ringside.TakeBackIncidentForm, lambda f: tracker.take_back_incident(f.actor, incident=f.incident)
    )
    page.on_quietly("record", PageForm, lambda f: tracker.submit_tracked_result(f.actor, match=match))


def _add_board_handler(page: Page, match: Match) -> None:
    """The same ticks serve for a blow, a rolled attack and a recovery, so the button decides."""
    if "how" in page.request.POST:
        page.on_quietly(
            "strike",
            ringside.StandOrHealForm,
            lambda f: tracker.record_recovery(f.actor, match=match, victim=f.fighter_slug, how=f.how),
        )
    elif "roll" in page.request.POST:
        page.on_quietly("strike", ringside.StrikerAndVictimForm, lambda f: _roll_attack(page, f, match))
    else:
        page.on_quietly(
            "strike",
            ringside.StrikeForm,
            lambda f: tracker.record_blow(
                f.actor, match=match, victim=f.victim, striker=f.striker, stance=f.stance, unwounded=f.unwounded
            ),
        )


def _roll_attack(page: Page, form: ringside.StrikerAndVictimForm, match: Match) -> Action:
    action = dice.roll_attack(form.actor, match=match, striker=form.striker, victim=form.victim)
    return save_dice_choice(page.request, action, own=False)


def _page_for_ticks(match: Match, sent: QueryDict) -> str:
    """Where a button under the board leads, with the fighters who were ticked."""
    slug, striker, victim = match.slug, sent.get("striker", "")[:64], sent.get("victim", "")[:64]
    if sent["go"] == "order":
        return reverse("strike_order", args=[slug], query={"in": [striker, victim]})
    if sent["go"] == "leadership":
        return reverse("leadership", args=[slug], query={"who": victim or striker})
    if sent["go"] == "cast":
        return reverse("cast", args=[slug], query={"who": striker or victim, "foe": victim if striker else ""})
    if sent["go"] == "fall":
        return reverse("referee", args=[slug], query={"kind": "feat", "who": victim or striker})
    if sent["go"] == "special":
        return reverse("referee", args=[slug], query={"kind": "special", "who": striker or victim})
    state = FightLog.for_match(match).fight.fighters.get(striker)
    moments = state.attack_circumstances if state else []
    return reverse("referee", args=[slug], query={"who": striker, "foe": victim, "moments": moments})


def _spectator_view(page: TrackerPage) -> RenderedSpectatorTracker | None:
    if (match := page.match).phase != Phase.FIGHT:
        return None
    context = page.fight_context | {"campaign": page.campaign, "member": page.member}
    owners = {entrant.team.owner_id for entrant in page.details.book.entrants}
    html = render_to_string("matches/ringside/tracker.html#fight", context)
    poll = render_to_string("matches/ringside/tracker.html", {"match": match, "cached_html": html, "is_poll": True})
    return RenderedSpectatorTracker(str(match), owners, html, gzip.compress(poll.encode()))


def _show_to_spectator(page: Page, view: RenderedSpectatorTracker) -> HttpResponse:
    headers = page.request.headers
    if "Seen-Revision" in headers and "gzip" in headers.get("Accept-Encoding", "") and not page.archived:
        return HttpResponse(view.gzipped_poll, headers={"Content-Encoding": "gzip"})
    return page.render("matches/ringside/tracker.html", {"match": view.match, "cached_html": view.html})


def _fight_context(page: Page, details: MatchDetails) -> dict[str, Any]:
    log = details.fight_log
    shown, words = log.incidents[::-1][: None if page.query_param("all") else LATEST], dict(log.commentary)
    cards, routing = (
        load_fighter_cards(log),
        log.fight.side_owing_rout_test.slug if log.fight.side_owing_rout_test else "",
    )
    open_calls = list(details.match.calls.filter(is_open=True))
    return {
        "match": details.match,
        "details": details,
        "fight_log": log,
        "fight": log.fight,
        "entries": [(each, words.get(each)) for each in shown],
        "last_tracker_action_id": last_tracker_action_id(log.incidents),
        "turns_taken": tracker.turn_count(log),
        "blows": ringside.BLOWS,
        "sides": [(each, team, [cards[e.slug] for e in each.fighters]) for each, team in log.sides_with_entrants],
        "open_calls": open_calls,
        "lasting_spells": lasting_spells(each.combatant for each in cards.values()),
        # Only an owner's page asks for these.
        "prompts": lambda: _prompts(log, cards, open_calls),
        "rout_test": routing and leadership_test(log, cards, ROUT, routing),
        "is_rolling_for_rout": any(tracker.is_rout_test(call, routing) for call in open_calls),
        "may_infect": any(results.can_catch_rot(each, log.fighters) for each in log.fighters),
    }


def _prompts(log: FightLog, cards: dict[str, FighterCard], open_calls: list[RefereeCall]) -> dict[str, Any]:
    fight, everyone = log.fight, combatants_in_teams(cards)
    begun = [call.terms.get("thing") for call in open_calls if call.terms.get("kind") == TURN_DICE]
    return {
        "dice": [
            e for e in dice_due(fight, everyone) if e.moment not in begun and (e.moment == FALLEN or not fight.is_over)
        ],
        "engaged": [slug for slug, each in fight.fighters.items() if each.opponents and fight.standing_opponents(each)],
        "outnumbered": [] if fight.is_over else [e for e in everyone.values() if may_be_all_alone(e, fight)],
        "company_within": PSYCHOLOGY.company_within,
    }
