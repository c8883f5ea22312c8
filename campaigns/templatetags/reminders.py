"""The reminders of a warband's special rules, built in to every template."""

from collections.abc import Iterable
from typing import Any

from django import template
from django.template.loader import render_to_string

from campaigns.models import Team
from campaigns.rules.descriptions import describe
from campaigns.rules.rulebook import Rulebook
from campaigns.rules.schema.base import ReminderStep

register = template.Library()
register.filter("all_reminders", describe.all_reminders)


@register.simple_tag
def reminders_at(step: ReminderStep, rules: Rulebook, team: Team, warriors: Iterable[Any] = ()) -> str:
    """The team's reminders for this step. `warriors` are its sheets, or anything else with their `tags`."""
    tags = {tag for each in warriors for tag in each.tags}
    rows = describe.reminders_for_step(rules, rules.warbands.get(team.warband), step, tags)
    return render_to_string("parts/reminders.html", {"rows": rows}) if rows else ""
