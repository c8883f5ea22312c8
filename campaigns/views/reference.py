"""The rules reference: the shipped rules for anyone, and under a campaign's address, the rules in force there."""

from itertools import pairwise
from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from campaigns.rules import trading
from campaigns.rules.career import new_sheet
from campaigns.rules.how_to_play import CHAPTERS, topics_in_force
from campaigns.rules.rulebook import Rulebook, shipped_rules, shipped_slug
from campaigns.rules.rulings import rulings_in_force
from campaigns.rules.schema import Warband
from campaigns.rules.schema.base import CATEGORIES
from campaigns.rules.search import search
from campaigns.rules.words import tidy
from campaigns.views.pages import Page

COMMON_LISTS = {shipped_slug("skill_lists", slug) for slug in ("combat", "shooting", "academic", "strength", "speed")}
SECTIONS = {
    "charts": "Charts",
    "prices": "Price list",
    "skills": "Skills and magic",
    "hired-swords": "Hired swords",
    "rulings": "This app's rulings",
}
MOST_RESULTS = 60
Context = dict[str, Any]


@login_not_required
def standard_rules(request: HttpRequest, section: str = "", warband: str = "") -> HttpResponse:
    template, context = _template_and_context(request, shipped_rules(), section, warband)
    return render(request, template, context | {"base": reverse("rules")})


def rules_in_force(request: HttpRequest, slug: str, section: str = "", warband: str = "") -> HttpResponse:
    page = Page(request, slug=slug)
    template, context = _template_and_context(request, page.campaign.rules, section, warband)
    return page.render(template, context | {"base": reverse("campaign_rules", args=[slug])})


def _template_and_context(request: HttpRequest, rules: Rulebook, section: str, warband: str) -> tuple[str, Context]:
    context: Context = {"rules": rules, "sections": SECTIONS, "chapters": CHAPTERS}
    by_address = rules.warbands | {rules.warband_url_slug(each): each for each in rules.warbands.values()}
    if warband in by_address:
        return "campaigns/rules/warband.html", context | _warband_context(rules, by_address[warband])
    if section in CHAPTERS:
        return "campaigns/rules/chapter.html", context | _chapter_context(rules, section)
    if warband or section not in ("", *SECTIONS):
        raise Http404
    if not section:
        query = tidy(request.GET.get("q", ""))[:100]
        return "campaigns/rules/index.html", context | {"query": query, "found": search(rules, query)[:MOST_RESULTS]}
    any_warband = next(iter(rules.warbands.values()))
    context |= {
        "title": SECTIONS[section],
        "rulings": rulings_in_force(rules),
        "offers": [
            trading.market_offer(rules.items[item.slug])
            for kind in CATEGORIES
            for item in rules.goods.values()
            if item.category == kind and item.for_sale
        ],
        "swords": [
            (
                new_sheet(rules, any_warband, unit, unit.name),
                [each.name for each in rules.warbands.values() if slug in each.hires],
            )
            for slug, unit in rules.hired_swords.items()
        ],
        "skills": [
            (name, [each for each in rules.skills.values() if each.list == slug])
            for slug, name in rules.skill_lists.items()
        ],
        "gifts": [(name, trading.gifts_in_table(rules, slug).values()) for slug, name in rules.gift_tables.items()],
    }
    return f"campaigns/rules/{section}.html", context


def _chapter_context(rules: Rulebook, slug: str) -> Context:
    following = dict(pairwise(CHAPTERS)).get(slug)
    return {
        "title": CHAPTERS[slug].name,
        "topics": topics_in_force(rules, slug),
        "next_chapter": following and (following, CHAPTERS[following]),
    }


def _warband_context(rules: Rulebook, warband: Warband) -> Context:
    special = {slug for unit in warband.units.values() for slug in unit.skill_lists}
    return {
        "warband": warband,
        "purse": rules.starting_gold_for(warband),
        "sheets": [new_sheet(rules, warband, unit, unit.name) for unit in warband.units.values()],
        "lists": [
            (
                each,
                [(rules.items[slug], price) for slug, price in trading.equipment_list_prices(rules, each).items()],
                trading.styles_on_sale(rules, each),
            )
            for each in warband.equipment.values()
        ],
        "special_skills": [skill for skill in rules.skills.values() if skill.list in special - COMMON_LISTS],
    }
