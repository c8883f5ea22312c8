from django.db.models import Exists, OuterRef
from django.http import Http404, HttpRequest, HttpResponse

from campaigns.forms.base import PageForm
from campaigns.models import Entrant, Fighter, Phase, Step, TaskKind
from campaigns.services.dice import opponents_awaiting_witness
from campaigns.views.pages import Page
from pitfighter.matches.details import steps_with_status
from pitfighter.matches.post_match_sections import career_entries_by_section
from pitfighter.matches.procedures.dice_sequence import PendingQuestion
from pitfighter.matches.procedures.post_match import PostMatchSequence
from pitfighter.matches.read_only_post_match import ReadOnlyPostMatchSequence
from pitfighter.matches.services import finishing, settlement
from pitfighter.matches.views.dice import add_dice_handlers, dice_context
from pitfighter.matches.views.shop import shop_sections_available
from wagers.models import Wager

STEPS = (Step.WINNINGS, Step.INJURIES, Step.ADVANCES, Step.PURCHASES, Step.DONE)


def post_match_page(request: HttpRequest, slug: str) -> HttpResponse:
    page = Page(request, matches__entrants__slug=slug)
    entrants = Entrant.objects.select_related("match", "team__owner").with_gold()
    entrant = entrants.annotate(
        anyone_fell=Exists(Fighter.objects.filter(match=OuterRef("match"), out=True)),
        has_claims=Exists(Entrant.objects.filter(awaits_witness=True, match__entrants__team=OuterRef("team"))),
    ).get(slug=slug)
    entrant.match.campaign = page.campaign
    if entrant.match.phase != Phase.SETTLED or entrant.team.is_gang:
        raise Http404
    page.on_quietly("finish", PageForm, lambda f: finishing.finish_post_match(f.actor, entrant=entrant))
    add_dice_handlers(page, entrant)
    if page.submit():
        return page.redirect()
    member, steps = page.member, ReadOnlyPostMatchSequence(entrant)
    mine = member.may_act_for(entrant.team.owner_id) and not page.archived
    tray = dice_context(page, steps)
    first_step = "Exploring" if entrant.match.is_street else "Winnings"
    context = {
        "entrant": entrant,
        "match": entrant.match,
        "team": entrant.team,
        "sequence": steps,
        "mine": mine,
        "claims": opponents_awaiting_witness(entrant.team) if mine and entrant.has_claims else (),  # type: ignore[attr-defined]
        "steps": steps_with_status(
            [first_step, "Injuries", "Advances", "Purchases", "Rating"], STEPS.index(entrant.step)
        ),
        "wager": Wager.objects.filter(match=entrant.match, purse=entrant.team).in_force_with_related().first(),
        "winnings": settlement.winnings_of(entrant, entrant.earnings.all()),
        "winnings_in_the_tray": any(answer.task == TaskKind.WINNINGS for answer in tray["answers"]),
        "typed_winnings": any(answer.typed for answer in steps.answers if answer.task == TaskKind.WINNINGS),
        "may_write_epitaphs": member.plays_for(entrant.team.owner) and not page.archived,
        "closing": finishing.chances_lost_by_finishing(steps) if mine and steps.is_trading else [],
        "on_offer": shop_sections_available(steps, entrant.gold) if mine and steps.is_trading else {},
        "ventures": _ventures(steps) if mine and not tray["tasks_left"] else [],
        **career_entries_by_section(steps, tray["answers"]),
        **tray,
    }
    return page.render("matches/post_match.html", context)


def _ventures(steps: PostMatchSequence) -> list[PendingQuestion]:
    """For each venture on offer, the question that starts it."""
    tasks = [task for task in steps.optional_tasks() if task.kind == TaskKind.VENTURE]
    return [pending for task in tasks if (pending := steps.next_question_in(task))]
