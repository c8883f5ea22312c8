"""What a team does between matches: its dice, its captives, and its own warriors who are held."""

from django.http import HttpRequest, HttpResponse

from campaigns.forms.teams import PickWarriorForm
from campaigns.models import Bargain, TaskKind, Warrior
from campaigns.rules.captivity.wording import fate_in_words
from campaigns.rules.magic import AWAKENS
from campaigns.views.teams import TeamPage
from pitfighter.matches.forms.captives import AnswerRansomForm, RansomForm
from pitfighter.matches.procedures.between_matches import BetweenMatchesSequence
from pitfighter.matches.services import captives
from pitfighter.matches.views.dice import add_dice_handlers, dice_context

OTHER_TASKS: dict[str, str] = {
    TaskKind.ROB_THE_DEAD: "A roll for all the gear that he fell with. The chance goes when your next match begins.",
    TaskKind.DRAG_OFF: "If he lives, he joins your team. The chance goes when your next match begins.",
    TaskKind.EAT: "The team then counts as fewer when it next sells wyrdstone.",
}


def between_matches_page(request: HttpRequest, slug: str) -> HttpResponse:
    page = TeamPage(request, slug=slug)
    team = page.team
    add_dice_handlers(page, team)
    page.on("release", PickWarriorForm, lambda f: captives.release_captive(f.actor, team=team, warrior=f.warrior))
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
    page.on("sacrifice", PickWarriorForm, lambda f: captives.sacrifice_captive(f.actor, team=team, warrior=f.warrior))
    page.on("raise", PickWarriorForm, lambda f: captives.raise_captive_as_zombie(f.actor, team=team, warrior=f.warrior))
    page.on("awaken", PickWarriorForm, lambda f: captives.awaken_dead_hero(f.actor, team=team, warrior=f.warrior))
    if page.submit():
        return page.redirect()
    between = BetweenMatchesSequence(team)
    held = list(Warrior.objects.captives_held_by_or_from(team))
    on_offer = Bargain.objects.filter(captive__in=held, closed_in=None).select_related("exchange")
    bargains = {each.captive_id: each for each in on_offer}
    tasks, rules = between.optional_tasks(), between.rulebook
    own_fates = () if team.is_gang else team.warband_in(rules).captivity.fates.values()
    keys = {task.key for task in tasks}
    offers = [
        (offer, fate_in_words(between.editor.roster.warband, offer.fate))
        for offer in between.fates_on_offer
        if offer.key in keys
    ]
    cases = [
        {
            "captive": captive,
            "bargain": bargains.get(captive.pk),
            "exchanges": [
                each for each in held if (each.captor_id, each.team_id) == (captive.team_id, captive.captor_id)
            ],
            "takes_terms": captive.captor and captives.will_ransom_or_exchange(captive.captor, rules),
            "tasks": [
                (task, task.kind == TaskKind.SELL_CAPTIVE)
                for task in tasks
                if captive.slug in task.key and task.kind != TaskKind.CAPTIVE_FATE
            ],
            "offers": [each for each in offers if each[0].fate.decided_by != "number" and captive in each[0].captives],
        }
        for captive in held
    ]
    casters = () if between.editor.why_locked else between.editor.roster.all_cards
    may_awaken = any(AWAKENS in card.sheet.tags for card in casters)
    context = dice_context(page, between)
    entries = team.career.in_force().filter(action__in=[each.action_id for each in context["answers"]]).exclude(text="")
    return page.render_team(
        "matches/between_matches.html",
        editor=between.editor,
        cases=cases,
        fates=between.captive_options,
        study_tasks=[task for task in tasks if task.kind == TaskKind.STUDY],
        convoys=[each for each in offers if each[0].fate.decided_by == "number"],
        other_tasks=[(task, OTHER_TASKS[task.kind]) for task in tasks if task.kind in OTHER_TASKS],
        later_fates=[fate for fate in own_fates if fate.waits],
        corpses=captives.awakenable_heroes(team) if may_awaken else [],
        terms_form=page.form(RansomForm),
        latest_entries=entries.select_related("warrior", "group", "team"),
        **context,
    )
