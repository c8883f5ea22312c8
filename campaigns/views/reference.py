"""The rules reference: the shipped rules for anyone, and under a campaign's address, the rules in force there."""

from collections.abc import Iterator
from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from campaigns.rules import trading
from campaigns.rules.career import new_sheet
from campaigns.rules.describe import injury_effect
from campaigns.rules.dice import roll_range_text
from campaigns.rules.rulebook import Rulebook, shipped_rules, shipped_slug
from campaigns.rules.schema import Unit, Warband
from campaigns.rules.schema.base import CATEGORIES
from campaigns.rules.trading import Offer
from campaigns.rules.words import gc, tidy
from campaigns.views.pages import Page

COMMON_LISTS = {shipped_slug("skill_lists", slug) for slug in ("combat", "shooting", "academic", "strength", "speed")}
SECTIONS = {
    "charts": "Charts",
    "prices": "Price list",
    "skills": "Skills and magic",
    "hired-swords": "Hired swords",
    "rulings": "This app's rulings",
}
# By anchor, with the words that somebody might look for each by.
CHARTS = {
    "odds": ("Odds chart", "High Man, Low Man, wagers and payouts."),
    "experience": ("Winnings and experience", "Rating, XP thresholds and the underdog bonus."),
    "advances": ("Advance tables", "For heroes and for henchmen, with The Lad's Got Talent."),
    "maximums": ("Racial maximums", "How high each characteristic can go."),
    "wyrdstone": ("Wyrdstone", "Exploration dice, the shards that they find, and what shards sell for."),
}
MOST_RESULTS = 60
Context = dict[str, Any]


@login_not_required
def printed_rules(request: HttpRequest, section: str = "", warband: str = "") -> HttpResponse:
    template, context = _template_and_context(request, shipped_rules(), section, warband)
    return render(request, template, context | {"base": reverse("rules")})


def rules_in_force(request: HttpRequest, slug: str, section: str = "", warband: str = "") -> HttpResponse:
    page = Page(request, slug=slug)
    template, context = _template_and_context(request, page.campaign.rules, section, warband)
    return page.render(template, context | {"base": reverse("campaign_rules", args=[slug])})


def _template_and_context(request: HttpRequest, rules: Rulebook, section: str, warband: str) -> tuple[str, Context]:
    context: Context = {"rules": rules, "sections": SECTIONS}
    by_address = rules.warbands | {rules.warband_url_slug(each): each for each in rules.warbands.values()}
    if warband in by_address:
        return "campaigns/rules/warband.html", context | _warband_context(rules, by_address[warband])
    if warband or section not in ("", *SECTIONS):
        raise Http404
    if not section:
        query = tidy(request.GET.get("q", ""))[:100]
        words = query.casefold().split()
        index = _search_index(rules) if words else ()
        found = [each for each in index if all(word in " ".join(each[:2]).casefold() for word in words)]
        found.sort(key=lambda each: query.casefold() not in each[0].casefold())
        return "campaigns/rules/index.html", context | {"query": query, "found": found[:MOST_RESULTS]}
    any_warband = next(iter(rules.warbands.values()))
    context |= {
        "title": SECTIONS[section],
        "offers": [
            _offer(rules, item.slug)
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


def _offer(rules: Rulebook, slug: str) -> Offer:
    item = rules.items[slug]
    return Offer(item, item.price, item.rarity, bool(item.price_dice))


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


def _search_index(rules: Rulebook) -> Iterator[tuple[str, str, str]]:
    """A title, a line of text and a page for everything that can be searched for."""

    def about(unit: Unit) -> str:
        return f"{unit.cost} gc. {' '.join(f'{stat}{figure}' for stat, figure in unit.profile.items())}. {unit.note}"

    for warband in rules.warbands.values():
        page = f"warbands/{rules.warband_url_slug(warband)}/"
        yield warband.name, f"Warband. {warband.note}", page
        yield from ((unit.name, f"{warband.name}. {about(unit)}", page) for unit in warband.units.values())
        for each in warband.equipment.values():
            for style in trading.styles_on_sale(rules, each):
                text = f"{warband.name}. {gc(style.price)}: {trading.style_parts(rules, style)}."
                yield f"{style.name} style", text, page
    yield from ((unit.name, f"Hired sword. {about(unit)}", "hired-swords/") for unit in rules.hired_swords.values())
    for slug, item in rules.items.items():
        terms = _offer(rules, slug).price_text if item.for_sale else "Not for sale"
        yield item.name, f"{terms}. {item.note}", f"prices/#{slug if slug in rules.goods else item.base}"
    yield from ((each.name, each.note, "prices/#materials") for each in rules.materials.values())
    yield from (
        (each.name, f"{rules.skill_lists[each.list]} skill. {each.note}", "skills/") for each in rules.skills.values()
    )
    yield from ((each.name, each.note, "skills/") for each in (*rules.gifts.values(), *rules.traits.values()))
    for lore in rules.lores.values():
        yield from (
            (each.name, f"{lore.name}. Difficulty {each.difficulty or 'none'}.", "skills/") for each in lore.spells
        )
    yield from ((title, words, f"charts/#{anchor}") for anchor, (title, words) in CHARTS.items())
    yield from ((each.name, f"Scenario. {each.note}", "charts/#scenario") for each in rules.charts.scenarios)
    for injury in rules.charts.hero_injuries:
        text = f"Serious injury, on {roll_range_text(injury)}. {injury_effect(rules, injury)}"
        yield injury.name, text, "charts/#injuries"
    yield from ((each.name, each.note, "charts/#conditions") for each in rules.conditions.values())
    yield from ((each.name, f"Monster. {each.note}", "charts/#monsters") for each in rules.monsters.values())
    for topic, rulings in rules.rulings.items():
        yield from ((f"Ruling: {topic}", ruling, "rulings/") for ruling in rulings)
