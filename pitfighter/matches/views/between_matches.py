"""What a team does between matches: its dice, its captives, and its own warriors who are held."""

from django.http import HttpRequest, HttpResponse

from campaigns.forms.teams import WarriorForm
from campaigns.models import Bargain, TaskKind, Warrior
from campaigns.views.teams import TeamPage
from pitfighter.matches.forms.captives import AnswerRansomForm, RansomForm
from pitfighter.matches.procedures.between_matches import BetweenMatchesSequence
from pitfighter.matches.services import captives
from pitfighter.matches.views.dice import add_dice_handlers, dice_context


def between_matches_page(request: HttpRequest, slug: str) -> HttpResponse:
    page = TeamPage(request, slug=slug)
    team = page.team
    add_dice_handlers(page, team)
    page.on("release", WarriorForm, lambda f: captives.release(f.actor, team=team, warrior=f.warrior))
    page.on(
        "offer_terms",
        RansomForm,
        lambda f: captives.offer_terms(f.actor, team=team, warrior=f.warrior, gold=f.gold, exchange=f.exchange),
    )
    page.on(
        "answer_terms",
        AnswerRansomForm,
        lambda f: captives.answer_terms(f.actor, team=team, bargain=f.bargain, on=f.on),
    )
    page.on("sacrifice", WarriorForm, lambda f: captives.sacrifice(f.actor, team=team, warrior=f.warrior))
    page.on("raise", WarriorForm, lambda f: captives.raise_captive(f.actor, team=team, warrior=f.warrior))
    page.on("awaken", WarriorForm, lambda f: captives.awaken(f.actor, team=team, warrior=f.warrior))
    if page.submit():
        return page.redirect()
    between = BetweenMatchesSequence(team)
    held = list(Warrior.objects.held_by_or_from(team))
    on_offer = Bargain.objects.filter(captive__in=held, closed_in=None).select_related("exchange")
    bargains = {each.captive_id: each for each in on_offer}
    tasks = between.optional_tasks()
    cases = [
        {
            "captive": captive,
            "bargain": bargains.get(captive.pk),
            "exchanges": [
                each for each in held if (each.captor_id, each.team_id) == (captive.team_id, captive.captor_id)
            ],
            "tasks": [(task, task.kind == TaskKind.SELL_CAPTIVE) for task in tasks if captive.slug in task.key],
        }
        for captive in held
    ]
    context = dice_context(page, between)
    entries = team.career.in_force().filter(action__in=[each.action_id for each in context["answers"]]).exclude(text="")
    return page.render_team(
        "matches/between_matches.html",
        editor=between.editor,
        cases=cases,
        fates=between.captive_options,
        study_tasks=[task for task in tasks if task.kind == TaskKind.STUDY],
        corpses=[] if between.editor.why_locked else captives.awakenable_heroes(team),
        terms_form=page.form(RansomForm),
        latest_entries=entries.select_related("warrior", "group", "team"),
        **context,
    )
