"""The one way that a page draws odds, built in to every template."""

from collections.abc import Sequence
from functools import lru_cache

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from campaigns.rules.schema import HouseRules
from wagers.odds import Odds
from wagers.payouts import Price

register = template.Library()


@register.simple_tag
@lru_cache
def odds(price: Price, css: str = "gold") -> SafeString:
    return format_html(
        '<span class="{} priced">{} <small>pays {}</small></span>', css, price.odds, price.multiplier_text
    )


@register.filter
def chart_price(cell: Sequence[int], house: HouseRules) -> Price:
    return Price(Odds(*cell), house.stake_on_top)
