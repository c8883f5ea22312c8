"""The referee's two pages: choosing an attack or test, and rolling its dice."""

from collections import defaultdict
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from campaigns.forms.base import PageForm
from campaigns.models import Action, ActionKind, Match, Phase, RefereeCall
from campaigns.rules.combat import throwing
from campaigns.rules.combat.melee.attack import DIVING
from campaigns.rules.combat.psychology.leadership import LeadershipTest
from campaigns.rules.combat.score_breakdown import RefereeRuling, chance_text
from campaigns.rules.combat.triggers.special_rule_use import IN_CLOSE_COMBAT, usable_special_rules
from campaigns.rules.combat.triggers.triggered_rules import affects_foe
from campaigns.rules.fight_events import EventKind, Stance
from campaigns.rules.fight_sides import FighterState
from campaigns.rules.refusal import Refusal
from campaigns.views.pages import Page
from pitfighter.accounts.dice import save_dice_choice
from pitfighter.matches.forms.referee import SITUATIONS, RefereeCallForm, obstacle_choice_key
from pitfighter.matches.ringside import referee
from pitfighter.matches.ringside.call_details import KINDS, CallDetails
from pitfighter.matches.ringside.ruling_builder import RulingBuilder
from pitfighter.matches.services import dice
from pitfighter.matches.views.dice import add_dice_handlers, dice_context
from pitfighter.matches.views.pit_fight_page import PitFightPage


def referee_page(request: HttpRequest, slug: str) -> HttpResponse:
    page = PitFightPage(request, slug)
    page.require_may_run_match("use the referee")
    match, details = page.match, page.details
    add_referee_call_handler(page, match)
    # Every change posts the form to have its numbers worked out again. Only the dice make the call.
    if not {"roll", "die1"}.isdisjoint(request.POST) and (action := page.submit()):
        return page.redirect(match.calls.get(action=action))
    if match.phase != Phase.FIGHT:
        return page.redirect(match)
    form = RefereeCallForm(request.POST or request.GET, campaign=page.campaign)
    # The address keeps the form's entries. Going back to it after the call was made starts afresh.
    calls_made = str(match.calls.filter(action__actor=page.member).count())
    if request.method == "GET" and request.GET.get("calls_made", calls_made) != calls_made:
        form.keep_only_entries()
    builder = RulingBuilder(details.fight_log, form.call_details)
    context = {"match": match, "details": details, "form": form, "calls_made": calls_made, **_choices_context(builder)}
    try:
        ruling = builder.ruling()
    except Refusal as refusal:
        return page.render("matches/ringside/referee.html", context | {"problem": str(refusal)})
    first_die = {"question": ruling.first_roll, "dice_so_far": [(1, "", "")]}
    return page.render("matches/ringside/referee.html", context | _ruling_context(ruling) | first_die)


def add_referee_call_handler(page: Page, match: Match) -> None:
    """The `call` form. With `roll=app` the app rolls it at once, and `die1` is a first die from the table."""

    def call(form: RefereeCallForm) -> Action:
        actor, details = form.actor, form.call_details
        if form.die1 is not None:
            action = dice.make_call_with_typed_die(
                actor, match=match, details=details, question=form.question, face=form.die1
            )
            return save_dice_choice(page.request, action, own=True)
        if page.request.POST.get("roll") == "app":
            return save_dice_choice(
                page.request, dice.make_call_and_roll(actor, match=match, details=details), own=False
            )
        return referee.make_call(actor, match=match, details=details)

    page.on_quietly("call", RefereeCallForm, call)


def referee_call_page(request: HttpRequest, slug: str) -> HttpResponse:
    page = Page(request, matches__calls__slug=slug)
    call = RefereeCall.objects.select_related("match__campaign").get(slug=slug)
    tracker = reverse("tracker", args=[call.match.slug])
    add_dice_handlers(page, call)
    page.on("drop", PageForm, lambda f: referee.drop_call(f.actor, call=call))
    if action := page.submit():
        return page.redirect(tracker if action.verb == ActionKind.DROP_CALL else None)
    sequence = referee.RefereeSequence(call)
    # Only an open call shows its numbers, since today's may not be those that a finished one was rolled by.
    numbers = {"ruling": sequence.ruling} if call.is_open else {}
    outcome = next((words for incident, words in sequence.fight_log.commentary if incident.call_id == call.pk), "")
    context = {"call": call, "match": call.match, "tracker": tracker, "outcome": outcome}
    if outcome and _may_call(page, sequence):
        context |= {"return_blows": _return_blows(sequence), "charger": _charger(sequence)}
    return page.render("matches/ringside/call.html", dice_context(page, sequence) | numbers | context)


def _may_call(page: Page, sequence: referee.RefereeSequence) -> bool:
    is_party = page.member.is_organiser or page.member in sequence.owners
    return is_party and sequence.match.phase == Phase.FIGHT and not page.archived


def _return_blows(sequence: referee.RefereeSequence) -> list[FighterState]:
    """Those whom the latest entry's attack left able to strike back."""
    details, log = CallDetails.from_stored(sequence.call.terms), sequence.fight_log
    if details.kind != "attack" or log.commentary[-1][0].call_id != sequence.call.pk:
        return []
    foes = (log.fight.fighters.get(slug) for slug in details.foes)
    return [each for each in foes if each and each.stance == Stance.STANDING]


def _charger(sequence: referee.RefereeSequence) -> FighterState | None:
    """Whoever has just reached his foe by these dice."""
    incident = sequence.fight_log.commentary[-1][0]
    is_a_charge = incident.call_id == sequence.call.pk and sequence.call.terms.get("kind") == "charge"
    arrivals = (event["who"] for event in incident.events if is_a_charge and event["kind"] == EventKind.CHARGES)
    return sequence.fight_log.fight.fighters.get(next(arrivals, ""))


def _ruling_context(ruling: RefereeRuling) -> dict[str, Any]:
    return {"ruling": ruling, "chances": [(name, chance_text(chance)) for name, chance in ruling.chances().items()]}


def _fear_questions(test: LeadershipTest) -> dict[str, str]:
    """Less those that the form asks anyway."""
    asked = {each.slug for each in test.who.optional_rules}
    return test.near_leader_question | {
        slug: question for slug, question in test.questions.items() if slug not in asked
    }


def _reaches_all(builder: RulingBuilder) -> bool:
    """Whether the special rule, or a rule of either fighter in an attack, is for everyone in contact."""
    if builder.details.kind == "special":
        return bool(builder.special_rule and affects_foe(builder.special_rule))
    fighters = (builder.who, builder.foe) if builder.details.kind == "attack" else ()
    return any(affects_foe(held) for each in fighters if each for held in each.triggered_rules(*IN_CLOSE_COMBAT))


def _choices_context(builder: RulingBuilder) -> dict[str, Any]:
    call_details, who, fight = builder.details, builder.who, builder.fight_log.fight
    sides = [(side, [e for e in side.fighters if e.slug in builder.combatants]) for side in fight.sides.values()]
    foes = [(side, [e for e in fighters if not who or e.slug in builder.opponents]) for side, fighters in sides]
    rules, places = usable_special_rules(who) if who else [], defaultdict(list)
    for obstacle in sorted(builder.fight_log.match.arena.obstacles, key=lambda each: (each.kind, each.inches)):
        places[obstacle_choice_key(obstacle)].append(obstacle)
    return {
        "call_details": call_details,
        "kinds": {
            kind: name for kind, name in KINDS.items() if kind != "special" or rules or kind == call_details.kind
        },
        "special_rules": rules,
        "special_rule": builder.special_rule,
        "asks_for_others": _reaches_all(builder),
        "fear_questions": {test.who.state.slug: _fear_questions(test) for test in builder.fear_tests},
        "is_a_charge": call_details.kind == "charge" or not {"charging", DIVING}.isdisjoint(call_details.moments),
        "throw_counts": range(builder.most_throws, 0, -1) if call_details.kind == "throw" else (),
        "who": who,
        "foe": builder.foe,
        "sides": sides,
        "foes": [(side, fighters) for side, fighters in foes if fighters],
        "grip": who and who.items_in_hand(call_details.grip),
        "aims": builder.weapons_and_targets if len(builder.opponents) > 1 else [],
        "defenders": builder.defenders,
        "situations": SITUATIONS,
        "throwables": throwing.throwables(who) if who else [],
        "places": dict(places),
        "dropped": fight.dropped,
        "thing": builder.dropped_weapon_key,
    }
