from django.http import Http404, HttpRequest, HttpResponse

from campaigns.forms.base import PageForm
from campaigns.models import Entrant, Phase, Step, TaskKind
from campaigns.rules.career import EffectKind
from campaigns.services.roster_editor import opponents_awaiting_witness
from campaigns.views.pages import Page
from pitfighter.matches.details import label_steps
from pitfighter.matches.procedures.post_match import PostMatchSequence
from pitfighter.matches.services import finishing, settlement
from pitfighter.matches.views.dice import add_dice_handlers, dice_context
from wagers.models import Wager

# These follow by themselves from the last injury roll, and are no part of the injury.
AWARDS = (EffectKind.MATCH_XP, EffectKind.LEADER)
STEPS = (Step.WINNINGS, Step.INJURIES, Step.ADVANCES, Step.PURCHASES, Step.DONE)


def post_match_page(request: HttpRequest, slug: str) -> HttpResponse:
    page = Page(request, matches__entrants__slug=slug)
    entrant = Entrant.objects.select_related("match", "team__owner").with_gold().get(slug=slug)
    entrant.match.campaign = page.campaign
    if entrant.match.phase != Phase.SETTLED or entrant.team.is_gang:
        raise Http404
    page.on_quietly("finish", PageForm, lambda f: finishing.finish(f.actor, entrant=entrant))
    add_dice_handlers(page, entrant)
    if page.submit():
        return page.redirect()
    member, steps = page.member, PostMatchSequence(entrant)
    mine = member.may_act_for(entrant.team.owner_id) and not page.archived
    entries = list(settlement.career_entries(entrant).exclude(text="").select_related("warrior", "group", "team"))
    answered_in = {answer.action_id: answer.step for answer in steps.answers}
    injuries = [e for e in entries if answered_in.get(e.action_id) == Step.INJURIES and e.kind not in AWARDS]
    others = [entry for entry in entries if entry.kind != EffectKind.MATCH_XP]
    latest = {answer.action_id for answer in steps.latest_answers}
    first_step = "Exploring" if entrant.match.is_street else "Winnings"
    context = {
        "entrant": entrant,
        "match": entrant.match,
        "team": entrant.team,
        "sequence": steps,
        "mine": mine,
        "claims": opponents_awaiting_witness(entrant.team) if mine else (),
        "steps": label_steps([first_step, "Injuries", "Advances", "Purchases", "Rating"], STEPS.index(entrant.step)),
        "wager": Wager.objects.filter(match=entrant.match, purse=entrant.team).with_related().first(),
        "winnings": settlement.winnings_of(entrant, entrant.earnings.all()),
        "typed_winnings": any(answer.typed for answer in steps.answers if answer.task == TaskKind.WINNINGS),
        "injuries": injuries,
        "experience": [entry for entry in entries if entry.kind == EffectKind.MATCH_XP],
        "changes": [entry for entry in others if entry not in injuries],
        "latest_entries": [entry for entry in others if entry.action_id in latest],
        **dice_context(page, steps),
    }
    return page.render("matches/post_match.html", context)
