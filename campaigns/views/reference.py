"""The rules reference: the shipped rules for anyone, and under a campaign's address, the rules in force there."""

from collections.abc import Iterable
from itertools import pairwise
from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from campaigns.rules import grades, trading
from campaigns.rules.career import new_sheet
from campaigns.rules.combat.vocabulary.unapplied import unapplied_rules
from campaigns.rules.descriptions import describe
from campaigns.rules.exploration.chart import CHART
from campaigns.rules.exploration.wording import location_lines, matching_dice_in_words, reward_table_rows
from campaigns.rules.hired_swords import terms
from campaigns.rules.hired_swords.charts import charts_of
from campaigns.rules.how_to_play import CHAPTERS, topics_in_force
from campaigns.rules.reference_search import search
from campaigns.rules.rulebook import Rulebook, shipped_rules, shipped_slug
from campaigns.rules.rulings import rulings_in_force
from campaigns.rules.schema import EquipmentList, Item, Unit, Warband
from campaigns.rules.schema.base import CATEGORIES
from campaigns.rules.schema.content import USUAL_DIES_ON
from campaigns.rules.user_text import clean_text
from campaigns.rules.warband_content import entries_offered, entries_special_to, slugs_named_by_units
from campaigns.rules.words import faces_up_to_text, listed, tag_name
from campaigns.views.hired_sword_rows import DRAMATIS_PERSONAE, HiredSwordRow, hired_sword_row
from campaigns.views.pages import Page

COMMON_LISTS = {shipped_slug("skill_lists", slug) for slug in ("combat", "shooting", "academic", "strength", "speed")}
SECTIONS = {
    "charts": "Charts",
    "exploration": "Exploration",
    "prices": "Price list",
    "skills": "Skills and magic",
    "hired-swords": "Hired swords",
    "rulings": "This app's rulings",
    "unapplied": "What the referee leaves to you",
}
MOST_RESULTS = 60
Context = dict[str, Any]


@login_not_required
def standard_rules_page(request: HttpRequest, section: str = "", warband: str = "") -> HttpResponse:
    template, context = _template_and_context(request, shipped_rules(), section, warband)
    return render(request, template, context | {"base": reverse("rules")})


def campaign_rules_page(request: HttpRequest, slug: str, section: str = "", warband: str = "") -> HttpResponse:
    page = Page(request, slug=slug)
    template, context = _template_and_context(request, page.campaign.rules, section, warband)
    return page.render(template, context | {"base": reverse("campaign_rules", args=[slug])})


def _template_and_context(request: HttpRequest, rules: Rulebook, section: str, warband: str) -> tuple[str, Context]:
    context: Context = {"rules": rules, "sections": SECTIONS, "chapters": CHAPTERS}
    if warband and (found := _warband_at(rules, warband)):
        return "campaigns/rules/warband.html", context | _warband_context(rules, found)
    if section in CHAPTERS:
        return "campaigns/rules/chapter.html", context | _chapter_context(rules, section)
    if section == "exploration":
        return "campaigns/rules/exploration.html", context | _exploration_context(rules)
    if section == "hired-swords" and (sword := rules.hired_swords.get(request.GET.get("sword", ""))):
        followers = [
            each for each in rules.hired_swords.values() if each.is_follower and each.leaves_with == sword.slug
        ]
        swords = [_hired_sword(rules, each) for each in (sword, *followers)]
        return "campaigns/rules/hired-sword.html", context | {
            "title": terms.name_with_partner(rules, sword),
            "swords": swords,
        }
    if warband or section not in ("", *SECTIONS):
        raise Http404
    if not section:
        query = clean_text(request.GET.get("q", ""))[:100]
        context |= {"query": query, "found": search(rules, query)[:MOST_RESULTS]}
        return "campaigns/rules/index.html", context | {"groups": [] if query else _warband_groups(rules)}
    return f"campaigns/rules/{section}.html", context | {"title": SECTIONS[section]} | _section_context(rules, section)


def _warband_at(rules: Rulebook, address: str) -> Warband | None:
    by_address = {rules.warband_url_slug(each): each for each in rules.warbands.values()}
    return by_address.get(address) or rules.warbands.get(address)


def _warband_groups(rules: Rulebook) -> list[grades.GradeGroup]:
    """Lists that are not allowed come last, since a team that already has one plays on."""
    barred = [each for each in rules.warbands.values() if not grades.is_allowed(rules, each)]
    groups = grades.group_by_grade(each for each in rules.warbands.values() if grades.is_allowed(rules, each))
    if barred:
        groups.append(grades.GradeGroup("Not allowed for a new team", grades.group_variants_by_list(barred)))
    return groups


def _section_context(rules: Rulebook, section: str) -> Context:
    """What belongs to one list is on that list's page instead."""
    match section:
        case "rulings":
            return {"rulings": rulings_in_force(rules)}
        case "unapplied":
            return {"unapplied": unapplied_rules(rules)}
        case "prices":
            return {
                "offers": _offers(rules, entries_offered(rules, "goods")),
                "materials": entries_offered(rules, "materials"),
            }
        case "hired-swords":
            return _sword_lists(rules)
        case "skills":
            skills, tables = entries_offered(rules, "skills").values(), entries_offered(rules, "gift_tables")
            return {
                "skills": [(name, [e for e in skills if e.list == slug]) for slug, name in rules.skill_lists.items()],
                "gifts": _gifts(rules, tables),
                "lores": entries_offered(rules, "lores").values(),
                "traits": entries_offered(rules, "traits").values(),
            }
    return {
        "maximums": entries_offered(rules, "maximums"),
        "dies_on": faces_up_to_text(USUAL_DIES_ON),
        "young_beasts": [rules.monsters[slug] for slug in rules.charts.monsters],
    }


def _offers(rules: Rulebook, goods: Iterable[str]) -> list[trading.Offer]:
    items = [rules.items[slug] for slug in goods]
    return [
        trading.price_list_offer(item)
        for kind in CATEGORIES
        for item in items
        if item.category == kind and item.for_sale
    ]


def _gifts(rules: Rulebook, tables: dict[str, str]) -> list[tuple[str, object, bool]]:
    """Each table, and whether it is bought from. A Mark of Chaos is won instead."""
    gifts = {slug: trading.gifts_in_table(rules, slug).values() for slug in tables}
    return [(name, gifts[slug], any(each.price for each in gifts[slug])) for slug, name in tables.items()]


def _sword_lists(rules: Rulebook) -> Context:
    headings: dict[str | None, str] = dict([(None, grades.OWN_LISTS), *grades.GRADES.items()])
    lists: dict[str, list[HiredSwordRow]] = {heading: [] for heading in (*headings.values(), DRAMATIS_PERSONAE)}
    for unit in sorted(rules.hired_swords.values(), key=lambda each: each.name):
        if not unit.is_follower:
            row = hired_sword_row(rules, unit, "" if rules.house.allows(unit.grade) else "Not allowed here")
            lists[DRAMATIS_PERSONAE if unit.dramatis_persona else headings[unit.grade]].append(row)
    heroes: dict[str, str] = {}
    for warband in rules.warbands.values():
        for unit in warband.units.values():
            if unit.replaces and unit.grade:
                heroes.setdefault(unit.name, rules.warband_url_slug(warband))
    return {"swords": {heading: rows for heading, rows in lists.items() if rows}, "heroes": heroes}


def _hired_sword(rules: Rulebook, unit: Unit) -> Context:
    def special(table: str) -> list[Any]:
        slugs = slugs_named_by_units(rules, table, [unit]).difference(unit.skills)
        return [getattr(rules, table)[slug] for slug in rules.owners.get(table, ()) if slug in slugs]

    sheet = new_sheet(rules, rules.warbands[grades.PIT_FIGHTERS], unit, unit.name)
    charts = [each for each in charts_of(sheet) if len(each.rows) > 1]
    wares = [rules.items[slug] for chart in charts for row in chart.rows for slug in row.sells]
    return {
        "sheet": sheet,
        "fee": terms.fee_text(unit),
        "charts": charts,
        "market": [item for item in wares if not item.for_sale],
        "works_for": describe.employers_in_words(rules, unit),
        "is_allowed": rules.house.allows(unit.grade),
        "gear": [(item.name, item.note) for item in special("goods")],
        "skills": [each for each in special("skills") if not each.only or sheet.tags.intersection(each.only)],
        "lores": special("lores"),
    }


def _chapter_context(rules: Rulebook, slug: str) -> Context:
    following = dict(pairwise(CHAPTERS)).get(slug)
    return {
        "title": CHAPTERS[slug].name,
        "topics": topics_in_force(rules, slug),
        "next_chapter": following and (following, CHAPTERS[following]),
    }


def _exploration_context(rules: Rulebook) -> Context:
    return {
        "title": SECTIONS["exploration"],
        "locations": [
            (each, matching_dice_in_words(each), list(location_lines(rules, each))) for each in CHART.locations.values()
        ],
        "artefacts": [rules.items[slug] for slug in CHART.artefacts],
        "treasure": [item for item in rules.goods.values() if item.treasure and item.slug not in CHART.artefacts],
        "map_rows": reward_table_rows(rules, CHART.map),
    }


def _warband_context(rules: Rulebook, warband: Warband) -> Context:
    special = {slug for unit in warband.units.values() for slug in unit.skill_lists} - COMMON_LISTS
    own_skills = entries_special_to(rules, "skills", warband)
    sheets = [new_sheet(rules, warband, unit, unit.name) for unit in warband.units.values()]
    tags = {tag for sheet in sheets for tag in sheet.tags}
    return {
        "warband": warband,
        "is_allowed": grades.is_allowed(rules, warband),
        "variants": [each for each in rules.warbands.values() if each.variant and each.variant.of == warband.list_slug],
        "own_items": [
            trading.price_list_offer(rules.items[slug]) for slug in entries_special_to(rules, "goods", warband)
        ],
        "gifts": _gifts(rules, entries_special_to(rules, "gift_tables", warband)),
        "materials": entries_special_to(rules, "materials", warband),
        "lores": entries_special_to(rules, "lores", warband).values(),
        "maximums": entries_special_to(rules, "maximums", warband),
        "purse": rules.starting_gold_for(warband),
        "sheets": sheets,
        "how_it_plays": describe.warband_notes(warband),
        "swords": sorted(
            (each for each in rules.hired_swords_for(warband).values() if not each.is_follower),
            key=lambda each: each.name,
        ),
        "lists": [
            (each, _listed_items(rules, each), trading.styles_on_sale(rules, each))
            for each in warband.equipment.values()
        ],
        "special_skills": [
            skill
            for slug, skill in rules.skills.items()
            if skill.list in special or (slug in own_skills and (not skill.only or tags.intersection(skill.only)))
        ],
    }


def _listed_items(rules: Rulebook, equipment: EquipmentList) -> list[tuple[Item, int, str]]:
    """Each with its price, and whom it is kept for."""
    return [
        (rules.items[slug], price, listed(map(tag_name, equipment.only.get(slug, ())), "or"))
        for slug, price in trading.equipment_list_prices(rules, equipment).items()
    ]
