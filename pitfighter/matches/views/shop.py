"""The shop's pages that roll dice in the purchases step: hiring, with its veterans, and rare items."""

from collections.abc import Collection
from functools import cached_property
from typing import Any, NamedTuple, NoReturn

from django.http import HttpRequest, HttpResponse
from django.utils.text import slugify

from campaigns.forms.base import PageForm
from campaigns.forms.teams import HireForm, ReinforceForm
from campaigns.models import TaskKind
from campaigns.models.kinds import task_kind
from campaigns.roster import WarriorCard
from campaigns.rules.career import EffectKind
from campaigns.rules.refusal import Refusal
from campaigns.rules.schema import Unit
from campaigns.services import hired_swords, hiring
from campaigns.services.roster_editor import PriceQuote
from campaigns.views.hire_options import (
    hired_sword_lists,
    hired_sword_option,
    reinforcement_options,
    unit_options_by_heading,
)
from campaigns.views.item_sections import item_sections, matches_search
from campaigns.views.pages import query_param
from campaigns.views.shop import Carrier, ShopPage
from pitfighter.matches.procedures import purchases
from pitfighter.matches.procedures.dice_sequence import PendingQuestion
from pitfighter.matches.procedures.post_match import PostMatchSequence
from pitfighter.matches.read_only_post_match import ReadOnlyPostMatchSequence
from pitfighter.matches.views.dice import add_dice_handlers, dice_context

ITEM_TASKS = (TaskKind.SEARCH, TaskKind.PRICE, TaskKind.HAGGLE, TaskKind.HUNT, TaskKind.ERRAND)


class ShopDicePage(ShopPage):
    """It rolls for the optional tasks of these `kinds`, and leaves all others to the post-match's page."""

    def __init__(self, request: HttpRequest, slug: str, kinds: Collection[TaskKind]) -> None:
        super().__init__(request, slug)
        self.kinds = kinds
        if entrant := self.editor.entrant_at_purchases:
            add_dice_handlers(self, entrant)
            # A stalled task is carried on from the post-match's page.
            del self.handlers["carry_on"]
        else:
            for verb in ("roll", "answer", "take_back"):
                self.on(verb, PageForm, _refuse_dice)

    @cached_property
    def sequence(self) -> PostMatchSequence | None:
        if not (entrant := self.editor.entrant_at_purchases):
            return None
        entrant.match.campaign = self.campaign
        return ReadOnlyPostMatchSequence(entrant, self.editor.roster)

    @property
    def open_questions(self) -> list[PendingQuestion]:
        """The next question of each task that could be rolled for here."""
        if not self.sequence or self.sequence.tasks():
            return []
        tasks = [task for task in self.sequence.optional_tasks() if task.kind in self.kinds]
        return [pending for task in tasks if (pending := self.sequence.next_question_in(task))]

    def tray_context(self, task: str = "") -> dict[str, Any]:
        if not self.sequence:
            return {}
        context = dice_context(self, self.sequence, task)
        if context["pending"] and context["pending"].task.kind not in self.kinds:
            context["pending"] = None
        context.update(stalled=False, due_first=[] if context["pending"] else self.sequence.tasks()[:1])
        if any(task_kind(answer.task) not in self.kinds for answer in context["answers"]):
            context["answers"] = []
        return context


def shop_sections_available(steps: PostMatchSequence, gold: int) -> dict[str, bool]:
    """By route, whether each part of the shop that can be empty has something for a team at its purchases."""
    roster = steps.roster
    rolled = {each.kind for each in roster.career_entries if each.match_id == steps.match.pk}
    kinds = {task.kind for task in steps.optional_tasks()}
    may_seek = kinds >= {TaskKind.SEEK, TaskKind.SEARCH}
    can_pay = any(unit.most != 0 and unit.cost <= gold for unit in roster.rules.hireable_units(roster.warband).values())
    return {
        "rare_items": not kinds.isdisjoint(ITEM_TASKS) or EffectKind.FOUND in rolled or EffectKind.PRICED in rolled,
        "hire": can_pay or may_seek or EffectKind.FREE_HIRE in rolled or EffectKind.FOR_HIRE in rolled,
        "errands": TaskKind.ERRAND in kinds,
        "free_hire": EffectKind.FREE_HIRE in rolled,
        "sell": any(not item.unsellable for item in roster.tradable_items),
    }


def _refuse_dice(form: PageForm) -> NoReturn:
    raise Refusal("Too late: these dice are rolled after a match, before the team finishes with it.")


def hire_page(request: HttpRequest, slug: str) -> HttpResponse:
    """With `?sword=`, the page is that hired sword's alone, and with `?list=` it lists them."""
    wanted = query_param(request, "sword")
    page = ShopDicePage(request, slug, [TaskKind.SEEK if wanted else TaskKind.VETERANS])
    team = page.team
    page.on(
        "hire",
        HireForm,
        lambda f: hiring.hire(
            f.actor,
            team=team,
            unit=f.unit,
            name=f.name,
            count=f.count,
            style=f.style,
            gifts=f.gifts,
            in_kind=f.in_kind,
            boon=f.boon,
            allow=f.allow,
        ),
    )
    page.on(
        "reinforce",
        ReinforceForm,
        lambda f: hiring.reinforce(f.actor, team=team, group=f.group, name=f.name, style=f.style, allow=f.allow),
    )
    if page.submit():
        return page.redirect(request.path if wanted and request.POST["do"] == "hire" else None)
    if sword := hired_swords.available_to_hire(page.editor).get(wanted) if wanted else None:
        return _sword_page(page, sword)
    swords = hired_sword_lists(page.editor)
    for heading, listed in swords.items():
        if slugify(heading) == page.query_param("list"):
            return page.render_team("campaigns/teams/shop/hired_swords.html", heading=heading, rows=listed.rows)
    groups = reinforcement_options(request, page.editor)
    experienced = [option["key"] for option in groups if option["needs_veteran"]]
    return page.render_team(
        "campaigns/teams/shop/hire.html",
        groups=groups,
        sections=unit_options_by_heading(request, page.editor),
        swords=swords,
        # The group whose card holds the dice.
        rolling_for=page.query_param("for") if page.query_param("for") in experienced else next(iter(experienced), ""),
        **page.tray_context(),
    )


def _sword_page(page: ShopDicePage, sword: Unit) -> HttpResponse:
    key = TaskKind.SEEK.key(sword.slug)
    tray = page.tray_context(key)
    if tray.get("pending") and tray["pending"].task.key != key:
        tray["pending"] = None
    tray["answers"] = [each for each in tray.get("answers", ()) if each.task == key]
    return page.render_team(
        "campaigns/teams/shop/hired_sword.html",
        option=hired_sword_option(page.request, page.editor, sword),
        has_looked=page.sequence and any(each.task == key for each in page.sequence.answers),
        **tray,
    )


class RareItemSearcher(NamedTuple):
    card: WarriorCard
    question: PendingQuestion


class FoundItem(NamedTuple):
    quote: PriceQuote
    breaches: list[str]
    # Who could be given it at that price.
    carriers: list[Carrier]


def rare_items_page(request: HttpRequest, slug: str) -> HttpResponse:
    page = ShopDicePage(request, slug, ITEM_TASKS)
    page.add_buy_handler()
    if page.submit():
        # A task that stayed in the address would hide the next one's dice.
        return page.redirect(request.path if "task" in request.GET else None)
    editor, questions = page.editor, {pending.task.key: pending for pending in page.open_questions}
    searchers = [
        RareItemSearcher(card, questions.pop(key))
        for card in editor.roster.heroes
        for key in list(questions)
        if key.startswith(TaskKind.SEARCH.key(card.warrior.slug)) and not questions[key].is_roll
    ]
    searcher = min(searchers, key=lambda each: each.card.warrior.slug != page.query_param("for"), default=None)
    quotes = [editor.quote(offer) for offer in editor.market.values()]
    # A second hero can look for another of what the first has found.
    offers = [quote.offer for quote in quotes if quote.offer.rarity or quote.why_not]
    if searcher and (entrant := editor.entrant_at_purchases):
        his = purchases.rare_offers_for_hero(entrant, editor.roster, searcher.card, editor.market)
        offers = [offer for offer in offers if not offer.rarity] + list(his.values())
    wanted = [PriceQuote(offer) for offer in offers if matches_search(offer.item, page.search)]
    return page.render_team(
        "campaigns/teams/shop/rare_items.html",
        finds=[_find(page, quote) for quote in quotes if quote.is_today_only],
        searchers=searchers,
        searcher=searcher,
        sections=item_sections(editor.roster, (quote for quote in wanted if quote.offer.rarity)),
        unpriced=[quote.offer for quote in wanted if not quote.offer.rarity],
        price_question=next((each for each in questions.values() if each.task.kind == TaskKind.PRICE), None),
        other_questions=[each for each in questions.values() if each.task.kind != TaskKind.PRICE],
        query=page.search,
        **page.tray_context(),
    )


def _find(page: ShopPage, quote: PriceQuote) -> FoundItem:
    def suits(card: WarriorCard) -> bool:
        his = page.editor.quote_for(quote.offer, card)
        return not (his.why_not or his.cost != quote.cost or page.breaches(item, card))

    item = quote.offer.item
    carriers = [] if item.becomes else [each for each in page.carriers if suits(each[0])]
    return FoundItem(quote, page.breaches(item, None), carriers)
