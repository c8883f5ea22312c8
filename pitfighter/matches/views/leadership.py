"""One fighter's Leadership test: which test, and on whose Ld."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from campaigns.models import Action, Match, Phase
from campaigns.rules.combat.psychology.leadership import FIGHTER_TESTS
from campaigns.rules.fight_events import Stance
from campaigns.rules.refusal import Refusal
from campaigns.views.pages import Page
from pitfighter.accounts.dice import save_dice_choice
from pitfighter.matches.forms.leadership import LeadershipTestForm, TurnDiceForm
from pitfighter.matches.ringside import referee
from pitfighter.matches.ringside.fight_log import FightLog
from pitfighter.matches.ringside.fighter_cards import load_fighter_cards
from pitfighter.matches.ringside.leadership import leadership_test
from pitfighter.matches.services import dice
from pitfighter.matches.views.pit_fight_page import PitFightPage


def leadership_page(request: HttpRequest, slug: str) -> HttpResponse:
    page = PitFightPage(request, slug)
    page.require_may_run_match("roll its tests")
    match, details = page.match, page.details
    tracker = reverse("tracker", args=[slug])
    add_leadership_handler(page, match)
    if action := page.submit():
        return page.redirect(match.calls.filter(action=action, is_open=True).first() or tracker)
    if match.phase != Phase.FIGHT:
        return page.redirect(match)
    try:
        context = _test_context(details.fight_log, page.query_param("who"))
    except Refusal as refusal:
        if not page.problems:
            messages.error(request, str(refusal))
        return page.redirect(tracker)
    sent = request.POST
    entries = {
        "ticked": sent.getlist("ticked"),
        "picked": sent.get("test") or page.query_param("test"),
        "others": sent.getlist("others") if sent else context["card"].state.opponents,
    }
    return page.render("matches/ringside/leadership.html", context | entries | {"match": match})


def add_leadership_handler(page: Page, match: Match, *, with_turn_dice: bool = False) -> None:
    def take_test(form: LeadershipTestForm | TurnDiceForm) -> Action:
        call = referee.make_call if form.own_dice else dice.make_call_and_roll
        return save_dice_choice(
            page.request, call(form.actor, match=match, details=form.call_details), own=form.own_dice
        )

    page.on_quietly("test", LeadershipTestForm, take_test)
    if with_turn_dice:
        page.on_quietly("turn_dice", TurnDiceForm, take_test)


def _test_context(fight_log: FightLog, who: str) -> dict[str, Any]:
    cards = load_fighter_cards(fight_log)
    tests = [leadership_test(fight_log, cards, slug, who) for slug in FIGHTER_TESTS]
    # Whose Ld he may use is the same for all of them.
    own, card = tests[0], cards[who]
    questions = own.near_leader_question
    for test in tests:
        questions |= test.questions
    return {
        "card": card,
        "needed": own.needed,
        "tests": [(test, FIGHTER_TESTS[test.slug]) for test in tests],
        "questions": questions,
        "foes": [
            e.state for e in cards.values() if e.state.side != card.state.side and e.state.stance == Stance.STANDING
        ],
    }
