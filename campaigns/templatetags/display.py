"""Template tags and filters, built in to every template."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any

import segno
from django import template
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe

from campaigns.models import Team
from campaigns.models.team import COLOURS, EMBLEMS, HOUSE_EMBLEM
from campaigns.rules import words
from campaigns.rules.descriptions import describe
from campaigns.rules.dice import roll_range_text
from campaigns.rules.fight_sides import FighterState
from campaigns.rules.rulebook import Rulebook
from campaigns.rules.schema.base import CATEGORIES
from campaigns.rules.words import tag_name

MOST_PIPS = 8

register = template.Library()
register.filter("signed", words.signed)
register.filter("figure", words.figure)
register.filter("roll_range", roll_range_text)
register.filter("unit_rules", describe.unit_rules_in_words)
register.filter("warband_rules", describe.warband_rules_in_words)
register.filter("restrictions", describe.restrictions_in_words)
register.filter("injury_effect", describe.injury_in_words)
register.filter("tag_name", tag_name)
register.filter("warband_url_slug", Rulebook.warband_url_slug)
register.filter("category", lambda kind: CATEGORIES[kind])


@register.simple_tag
@lru_cache
def stylesheets(names: str) -> SafeString:
    links = ((static(f"css/{name}.css"),) for name in names.split())
    return format_html_join("", '<link rel="stylesheet" href="{}">', links)


@register.simple_tag
@lru_cache
def scripts(names: str) -> SafeString:
    sources = ((static(f"{name}.js"),) for name in names.split())
    return format_html_join("", '<script src="{}" defer></script>', sources)


@register.simple_tag
@lru_cache
def icon(name: str, css: str = "icon") -> SafeString:
    return format_html('<svg class="{}" aria-hidden="true"><use href="{}#{}"/></svg>', css, static("sprite.svg"), name)


@register.simple_tag
def crest(team: Team) -> SafeString:
    return _crest(team.colour, team.emblem)


@lru_cache(len(COLOURS) * (len(EMBLEMS) + 1))
def _crest(colour: str, emblem: str) -> SafeString:
    return format_html('<span class="crest {}">{}</span>', colour, icon(emblem))


@register.simple_tag
def die(face: int) -> SafeString:
    return icon(f"die-{face}", "die") if face <= MOST_PIPS else format_html('<span class="die">{}</span>', face)


@register.simple_tag
def dice(faces: Sequence[int]) -> SafeString:
    pips = format_html_join("", "{}", ((die(face),) for face in faces))
    label = words.listed(map(str, faces))
    return format_html('<span class="dice" role="img" aria-label="Dice: {}">{}</span>', label, pips)


@register.simple_tag
def wound_pips(fighter: FighterState) -> str:
    if fighter.most_wounds > MOST_PIPS:
        return f"● {fighter.wounds} of {fighter.most_wounds}"
    return "●" * fighter.wounds + "○" * (fighter.most_wounds - fighter.wounds)


@register.simple_tag
def qr(url: str) -> SafeString:
    code = segno.make(url, micro=False)
    drawing = code.svg_inline(omitsize=True, border=2, light="#fff", svgclass="qr", title="QR code")
    return mark_safe(drawing)


@register.filter
def gc(amount: int) -> SafeString:
    return format_html('<span class="gold{}">{}</span>', " debt" if amount < 0 else "", words.gc(amount))


@register.filter
def gold_shortfall(team: Team, cost: int) -> int:
    """How much more gold the team needs to pay this cost."""
    return max(0, cost - team.gold) if cost else 0


@register.filter
def listed(things: Iterable[object]) -> str:
    return words.listed(map(str, things))


@register.inclusion_tag("parts/crest_picker.html")
def crest_picker(colour: str, emblem: str, is_house: bool = False) -> dict[str, Any]:
    return {"colour": colour, "emblem": emblem, "colours": COLOURS, "emblems": [HOUSE_EMBLEM] if is_house else EMBLEMS}
