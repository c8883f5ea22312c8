"""The founding form. It carries the whole plan each time, with a field for every choice on the page."""

import re
import secrets
from typing import Any

from django.http import QueryDict

from campaigns.forms.base import GameForm
from campaigns.models import Campaign
from campaigns.rules import founding
from campaigns.rules.founding import Plan, Recruit, Squad
from campaigns.rules.refusal import Refusal
from campaigns.rules.words import tidy

# Far past any legal team, so that an illegal one can still be written down and explained.
MOST_RECRUITS, MOST_ITEMS, LONGEST_TEXT = 40, 12, 200


class FoundingForm(GameForm):
    def arguments(self, **subject: Any) -> dict[str, Any]:
        return {**subject, "plan": read_plan(self.campaign, self.data)}  # type: ignore[arg-type]


def read_plan(campaign: Campaign, data: QueryDict) -> Plan:
    def text(name: str) -> str:
        return tidy(data.get(name, ""))[:LONGEST_TEXT]

    def recruit(at: str) -> Recruit:
        items = tuple(tidy(item)[:LONGEST_TEXT] for item in data.getlist(f"item-{at}") if item)
        return Recruit(text(f"name-{at}"), text(f"style-{at}"), items[:MOST_ITEMS])

    units = data.getlist("unit")
    sizes = [sum(name.startswith(f"name-{place}-") for name in data) for place in range(len(units[:MOST_RECRUITS]))]
    if len(units) > MOST_RECRUITS or sum(sizes) > MOST_RECRUITS:
        raise Refusal(f"A plan holds at most {MOST_RECRUITS} warriors.")
    plan = Plan(text("name"), text("colour"), text("emblem"))
    if not all(sizes) or not campaign.rules.warbands[plan.warband].units.keys() >= set(units):
        raise Refusal("That form did not arrive whole. Please send it again.")
    squads = [
        Squad(unit, tuple(recruit(f"{place}-{number}") for number in range(size)), text(f"group-{place}"))
        for place, (unit, size) in enumerate(zip(units, sizes, strict=True))
    ]
    return Plan(plan.name, plan.colour, plan.emblem, tuple(squads))


def edited(campaign: Campaign, plan: Plan, edit: str) -> Plan:
    """The plan after one of the page's buttons: `ready-made`, `add UNIT`, `grow SQUAD` or `drop SQUAD RECRUIT`."""
    warband = campaign.rules.warbands[plan.warband]
    verb, _, unit = edit.partition(" ")
    place, number = [*map(int, re.findall(r"[0-9]{1,2}", edit)), 0, 0][:2]
    if verb == "ready-made":
        return founding.ready_made(warband, plan, [team.name for team in campaign.teams.all()], secrets.choice)
    if verb in ("add", "grow") and sum(len(squad.recruits) for squad in plan.squads) >= MOST_RECRUITS:
        raise Refusal(f"A plan holds at most {MOST_RECRUITS} warriors.")
    if verb == "add" and unit in warband.units:
        return founding.with_squad(warband, plan, unit, [""], secrets.choice)
    if verb == "grow" and place < len(plan.squads):
        return founding.with_recruit(warband, plan, place, plan.squads[place].recruits[-1].style, secrets.choice)
    if verb == "drop" and place < len(plan.squads):
        return founding.without_recruit(plan, place, number)
    return plan
