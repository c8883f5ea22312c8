"""The founding form. It carries the whole plan each time, with a field for every choice on the page."""

import re
import secrets
from dataclasses import replace
from typing import Any

from django import forms
from django.http import QueryDict

from campaigns.forms.base import GameForm
from campaigns.forms.fields import NameField, WholeNumberField
from campaigns.models import Campaign
from campaigns.rules import drafting
from campaigns.rules.founding import Plan, Recruit, Squad
from campaigns.rules.refusal import Refusal
from campaigns.rules.schema.base import DEAREST
from campaigns.rules.words import tidy

# Far past any legal team, so that an illegal one can still be written down and explained.
MOST_RECRUITS, MOST_ITEMS, LONGEST_TEXT = 60, 12, 200
TOO_MANY = f"A plan holds at most {MOST_RECRUITS} warriors."


class FoundingForm(GameForm):
    def arguments(self, **subject: Any) -> dict[str, Any]:
        plan = read_plan(self.campaign, self.data)  # type: ignore[arg-type]
        return {**subject, "plan": plan, "allow": self.data["found"] == "allow"}


class GangForm(GameForm):
    name = NameField(label="The gang's name")
    purse = WholeNumberField(what="the purse", min_value=0, max_value=DEAREST, label="Its purse, in gc")
    colour = forms.CharField()
    emblem = forms.CharField()


def read_plan(campaign: Campaign, data: QueryDict) -> Plan:
    def text(name: str) -> str:
        return tidy(data.get(name, ""))[:LONGEST_TEXT]

    def slugs(name: str) -> tuple[str, ...]:
        return tuple(tidy(slug)[:LONGEST_TEXT] for slug in data.getlist(name) if slug)[:MOST_ITEMS]

    def recruit(place: int, number: int) -> Recruit:
        # A group that is armed alike has one set of gear fields, its first member's.
        kit = f"{place}-{number if warband.mixed_groups else 0}"
        return Recruit(
            text(f"name-{place}-{number}"),
            text(f"style-{kit}"),
            slugs(f"item-{kit}"),
            slugs(f"gift-{place}-0"),
            text(f"heirloom-{kit}"),
        )

    units, rules = data.getlist("unit"), campaign.rules
    sizes = [sum(name.startswith(f"name-{place}-") for name in data) for place in range(len(units[:MOST_RECRUITS]))]
    if len(units) > MOST_RECRUITS or sum(sizes) > MOST_RECRUITS:
        raise Refusal(TOO_MANY)
    if not all(sizes) or text("warband") not in rules.warbands:
        raise Refusal("That form did not arrive whole. Please send it again.")
    warband = rules.warbands[text("warband")]
    squads = [
        Squad(unit, tuple(recruit(place, number) for number in range(size)), text(f"group-{place}"))
        for place, (unit, size) in enumerate(zip(units, sizes, strict=True))
    ]
    return on_the_list(campaign, Plan(text("name"), text("colour"), text("emblem"), tuple(squads), warband.slug))


def on_the_list(campaign: Campaign, plan: Plan) -> Plan:
    """The plan without anyone whom its warband cannot hire, as after a change to the rules."""
    units = campaign.rules.units_for(campaign.rules.warbands[plan.warband])
    return replace(plan, squads=tuple(squad for squad in plan.squads if squad.unit in units))


def edited(campaign: Campaign, plan: Plan, edit: str) -> Plan:
    """The plan after a button: `ready-made`, `warband SLUG`, `add UNIT`, `grow SQUAD` or `drop SQUAD RECRUIT`."""
    rules = campaign.rules
    units = rules.units_for(rules.warbands[plan.warband])
    verb, _, slug = edit.partition(" ")
    place, number = [*map(int, re.findall(r"[0-9]{1,2}", edit)), 0, 0][:2]
    if verb == "ready-made":
        return drafting.ready_made(rules, plan, [team.name for team in campaign.teams.all()], secrets.choice)
    if verb == "warband" and slug in rules.warbands and slug != plan.warband:
        return replace(plan, warband=slug, squads=())
    if verb in ("add", "grow") and sum(len(squad.recruits) for squad in plan.squads) >= MOST_RECRUITS:
        raise Refusal(TOO_MANY)
    if verb == "add" and slug in units:
        return drafting.with_squad(rules, plan, units[slug], secrets.choice)
    if verb == "grow" and place < len(plan.squads):
        return drafting.with_recruit(rules, plan, place, plan.squads[place].recruits[-1], secrets.choice)
    if verb == "drop" and place < len(plan.squads):
        return drafting.without_recruit(plan, place, number)
    return plan
