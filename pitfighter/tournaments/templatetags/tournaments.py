"""The tournament's template filters, built in to every template."""

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from campaigns.rules.dice import Dice
from pitfighter.tournaments.rules import constants

register = template.Library()


@register.filter
def gp(amount: int) -> SafeString:
    return format_html('<span class="gold pot">{}</span>', constants.format_gp(amount))


@register.filter
def gp_text(amount: int) -> str:
    """Not in gold, for a button."""
    return constants.format_gp(amount)


@register.filter
def die_faces(sides: int) -> range:
    return Dice(sides=sides).faces


@register.filter
def without_bonus(prompt: str) -> str:
    """A roll's prompt ends with its bonus, in brackets."""
    return prompt.partition(" (")[0]
