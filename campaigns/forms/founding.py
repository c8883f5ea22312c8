"""The founding form. It carries the whole plan each time, with a field for every choice on the page."""

import re
import secrets
from collections.abc import Iterable
from dataclasses import replace

from django.http import QueryDict

from campaigns.forms import fields
from campaigns.forms.base import PageForm
from campaigns.models import Campaign, Draft
from campaigns.rules import plan_editing, ready_made_teams
from campaigns.rules.founding import Recruit, Squad, TeamPlan
from campaigns.rules.refusal import Refusal
from campaigns.rules.schema.base import DEAREST
from campaigns.rules.user_text import clean_text
from campaigns.services.teams import names_in_use

# Far past any legal team, so that an illegal one can still be written down and explained.
MOST_RECRUITS, MOST_ITEMS, LONGEST_TEXT = 60, 12, 200
TOO_MANY = f"A plan holds at most {MOST_RECRUITS} warriors."


class GangForm(PageForm):
    name = fields.NameField(label="The gang's name")
    purse = fields.WholeNumberField(what="its gold", min_value=0, max_value=DEAREST, label="Gold to bet with, in gc")
    colour = fields.CharField()
    emblem = fields.CharField()


def read_plan(campaign: Campaign, data: QueryDict) -> TeamPlan:
    def text(name: str) -> str:
        return clean_text(data.get(name, ""))[:LONGEST_TEXT]

    def slugs(name: str) -> tuple[str, ...]:
        return tuple(clean_text(slug)[:LONGEST_TEXT] for slug in data.getlist(name) if slug)[:MOST_ITEMS]

    def recruit(squad: str, key: str) -> Recruit:
        # A group that is armed alike has one set of gear fields.
        kit = key if warband.mixed_groups and squad not in data.getlist("together") else squad
        gear = text(f"style-{kit}"), slugs(f"item-{kit}"), slugs(f"gift-{kit}"), text(f"heirloom-{kit}")
        return Recruit(text(f"name-{key}"), *gear, key=key)

    keys = {squad: data.getlist(f"recruit-{squad}") for squad in data.getlist("squad")}
    if sum(map(len, keys.values())) > MOST_RECRUITS:
        raise Refusal(TOO_MANY)
    if not all(keys.values()) or text("warband") not in campaign.rules.warbands:
        raise Refusal("That form did not arrive whole. Please send it again.")
    warband = campaign.rules.warbands[text("warband")]
    squads = [
        Squad(text(f"unit-{squad}"), tuple(recruit(squad, key) for key in recruits), text(f"group-{squad}"), squad)
        for squad, recruits in keys.items()
    ]
    plan = TeamPlan(text("name"), text("colour"), text("emblem"), tuple(squads), warband.slug)
    return without_unlisted_units(campaign, plan)


def with_unique_keys(plan: TeamPlan) -> TeamPlan:
    """Gives each squad and recruit a key of its own, if it lacks one."""
    taken: set[str] = set()

    def own(key: str) -> str:
        if key in taken or not re.fullmatch("[0-9a-f]{8}", key):
            key = secrets.token_hex(4)
        taken.add(key)
        return key

    squads = [
        replace(squad, key=own(squad.key), recruits=tuple(replace(each, key=own(each.key)) for each in squad.recruits))
        for squad in plan.squads
    ]
    return replace(plan, squads=tuple(squads))


def without_unlisted_units(campaign: Campaign, plan: TeamPlan) -> TeamPlan:
    """The plan without anyone whom its warband cannot hire, as after a change to the rules."""
    units = campaign.rules.hireable_units(campaign.rules.warbands[plan.warband])
    return replace(plan, squads=tuple(squad for squad in plan.squads if squad.unit in units))


def plan_after_button(campaign: Campaign, plan: TeamPlan, edit: str, other_drafts: Iterable[Draft] = ()) -> TeamPlan:
    """The plan after a button. A button for somebody who has already gone does nothing."""
    rules = campaign.rules
    units = rules.hireable_units(rules.warbands[plan.warband])
    places = {squad.key: place for place, squad in enumerate(plan.squads)}
    recruits = {recruit.key: recruit for squad in plan.squads for recruit in squad.recruits}

    def recruiter() -> plan_editing.Recruiter:
        return plan_editing.Recruiter(rules, names_in_use(campaign, other_drafts), secrets.choice)

    match edit.split():
        case ["ready-made"]:
            plan = ready_made_teams.ready_made_plan(rules, plan, names_in_use(campaign, other_drafts), secrets.choice)
        case ["warband", slug] if slug in rules.warbands and (slug != plan.warband or not plan.squads):
            plan = recruiter().start(plan, rules.warbands[slug])
        case ["add", slug] if slug in units:
            plan = recruiter().add(plan, units[slug])
        case ["size", key, size] if key in places and re.fullmatch("[1-9][0-9]?", size):
            plan = recruiter().resize(plan, places[key], int(size), like=plan.squads[places[key]].recruits[-1])
        case ["like", key, model] if model in recruits:
            plan = plan_editing.with_gear_copied(plan, key, recruits[model])
        case ["drop", key]:
            plan = plan_editing.without_squad_or_recruit(plan, key)
    if sum(len(squad.recruits) for squad in plan.squads) > MOST_RECRUITS:
        raise Refusal(TOO_MANY)
    return plan
