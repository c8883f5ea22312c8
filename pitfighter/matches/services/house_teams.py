"""Making a house team, and what an organiser decides for one."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from statistics import median

from django.db import transaction

from campaigns.gateway import Actor, require_organiser, service
from campaigns.models import Action, ActionKind, Campaign, LedgerReason, Team
from campaigns.models.team import COLOURS, HOUSE_EMBLEM
from campaigns.rules import founding, grades
from campaigns.rules.auto_play.experienced_teams import (
    HIGHEST_RATING,
    ExperiencedTeamPlan,
    plan_experienced_team,
    plan_from_random_list,
)
from campaigns.rules.dice import DieRoller
from campaigns.rules.founding import TeamPlan
from campaigns.rules.refusal import Refusal, refuse_if_problems
from campaigns.services import careers, fixtures, hiring, ledger
from campaigns.services.dice import fair_die
from campaigns.services.people import HOUSE_NAME
from campaigns.services.teams import create_team, names_in_use
from pitfighter.matches.services.joined_steps import actor_for_step

MOST_HOUSE_TEAMS = 32


def median_rating(campaign: Campaign) -> int | None:
    """Of the players' teams, or of the house's if they have none."""
    rows = list(campaign.teams.active().with_a_roster().with_rating().values_list("rating", "owner__is_house"))  # type: ignore[misc]
    ratings = [rating for rating, is_house in rows if not is_house] or [rating for rating, _ in rows]
    return min(int(median(ratings)), HIGHEST_RATING) if ratings else None


def plan_house_team(
    campaign: Campaign, warband: str = "", rating: int | None = None, throw: DieRoller = fair_die
) -> ExperiencedTeamPlan:
    """By default, of a random list and at the median rating. This is the slow part, and takes no lock."""
    rules = campaign.rules
    if warband and warband not in rules.warbands:
        raise Refusal("This campaign has no such list. Pick another.", field="warband")
    taken = list(campaign.teams.active().values_list("colour", flat=True))
    least_used = min(reversed(COLOURS), key=taken.count)
    blank = TeamPlan("", least_used, HOUSE_EMBLEM)
    rating, rivals = rating or median_rating(campaign), names_in_use(campaign)
    if warband:
        return plan_experienced_team(rules, replace(blank, warband=warband), rating, rivals, throw)
    allowed = [slug for slug, each in rules.warbands.items() if grades.is_allowed(rules, each)]
    return plan_from_random_list(rules, blank, allowed, rating, rivals, throw)


@service(ActionKind.MAKE_HOUSE_TEAM)
def make_house_team(action: Action, *, veterans: ExperiencedTeamPlan, is_ranked: bool = True) -> None:
    require_organiser(action, "make a house team")
    campaign, plan = action.campaign, veterans.plan
    if campaign.teams.run_by_the_house().active().count() >= MOST_HOUSE_TEAMS:
        raise Refusal(f"A campaign has at most {MOST_HOUSE_TEAMS} house teams. Retire one first.")
    refuse_if_problems(grades.grade_problems(campaign.rules, campaign.rules.warbands[plan.warband]), field="warband")
    review = founding.review_plan(campaign.rules, plan)
    if review.breaches:
        raise Refusal(f"That list makes no legal team under this campaign's rules. {review.breaches[0]}")
    # It pays for its warriors like any other team, so its books are checked in the same way.
    purse = review.cost + veterans.treasury
    team = create_team(
        action, campaign.members.create(name=HOUSE_NAME, is_house=True), plan, purse, needs_approval=False
    )
    Team.objects.filter(pk=team.pk).update(is_ranked=is_ranked)
    ledger.post(action, team, LedgerReason.PURSE, purse, "Starting gold")
    for (squad, recruits), career in zip(review.squads, veterans.careers, strict=True):
        group = hiring.create_group_if_henchmen(action, team, recruits[0].sheet.unit, squad.name)
        first, *_ = hiring.create_warriors(action, team, recruits, group)
        careers.record(action, group or first, career)
    rating = Team.objects.with_rating().get(pk=team.pk).rating
    action.say(f"{team} fight for the house: {campaign.rules.warbands[plan.warband].name}, rated {rating}.")


@service(ActionKind.RANK_HOUSE_TEAM)
def set_house_team_ranked(action: Action, *, team: Team, on: bool) -> None:
    require_organiser(action, "choose who is in the standings")
    if not team.owner.is_house:
        raise Refusal("Only a house team can be left out of the standings.")
    if team.is_ranked == on:
        raise Refusal(f"{team} are already {'in' if on else 'out of'} the standings.")
    Team.objects.filter(pk=team.pk).update(is_ranked=on)
    action.team = team
    action.say(f"{team} are {'now' if on else 'no longer'} in the standings.")


def draw_round_robin_without_byes(
    actor: Actor, *, teams: Sequence[Team], at: datetime, days: int, by_app: bool = False
) -> Action:
    """Makes an odd number up with a new house team, which stays out of the standings."""
    veterans = plan_house_team(actor.member.campaign) if len(teams) % 2 else None
    with transaction.atomic():
        if veterans:
            made = make_house_team(actor_for_step(actor, "house"), veterans=veterans, is_ranked=False)
            assert made.team
            teams = [*teams, made.team]
        return fixtures.draw_round_robin(actor, teams=teams, at=at, days=days, by_app=by_app)
