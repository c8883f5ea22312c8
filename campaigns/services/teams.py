"""A team from its founding to its retirement."""

from collections.abc import Iterable

from campaigns.confirmation import ask_to_confirm
from campaigns.gateway import require_can_act_for, require_organiser, service
from campaigns.models import Action, ActionKind, Campaign, Draft, Group, LedgerReason, Member, Team, Warrior
from campaigns.models.match import UNDECIDED
from campaigns.models.team import COLOURS, EMBLEMS, HOUSE_EMBLEM
from campaigns.roster import load_roster
from campaigns.rules import founding
from campaigns.rules.career import SAT_OUT
from campaigns.rules.founding import TeamPlan
from campaigns.rules.refusal import Refusal, refuse_if_problems
from campaigns.rules.words import gc
from campaigns.services import careers, fixtures, hiring, ledger
from campaigns.services.people import require_unused_name
from campaigns.services.roster_editor import RosterEditor, allow_breaches, require_within_limits, start_roster_change
from campaigns.stale_forms import require_unchanged


@service(ActionKind.FOUND_TEAM)
def found_team(action: Action, *, owner: Member, plan: TeamPlan, allow: bool = False) -> None:
    """Founds a team from a plan. With `allow`, one that breaks limits is founded, and waits for an organiser."""
    require_can_act_for(action, owner)
    rules = action.campaign.rules
    review = founding.review_plan(rules, plan)
    news = f"The team now comes to {gc(review.cost)}, of {gc(review.purse)}. Check it, and found it again."
    require_unchanged(action, news, price=review.cost, purse=review.purse)
    refuse_if_problems(review.problems + ([] if allow else review.breaches))
    # Every team arrives with a full purse, so founding one after another must not be a way to mint gold.
    needs_approval = bool(review.breaches) or owner.teams.exclude(warband="").exists()
    team = create_team(action, owner, plan, review.purse, needs_approval=needs_approval)
    ledger.post(action, team, LedgerReason.PURSE, review.purse, "Starting gold")
    allow_breaches(team, review.breaches)
    for squad, recruits in review.squads:
        group = hiring.create_group_if_henchmen(action, team, recruits[0].sheet.unit, squad.name)
        hiring.create_warriors(action, team, recruits, group)
    Draft.objects.filter(owner=owner, author=action.actor).delete()
    action.say(f"{owner.name} founded {team.name}, rated {review.rating}, with {gc(review.gold_left)} to spare.")
    if not team.is_active:
        action.say("An organiser must approve it.")


def names_in_use(campaign: Campaign, drafts: Iterable[Draft] = ()) -> set[str]:
    """Of its players, teams, groups and warriors, living or dead, and of those who are planned in these drafts."""
    names = {*campaign.members.values_list("name", flat=True), *campaign.teams.values_list("name", flat=True)}
    names.update(Group.objects.filter(team__campaign=campaign).values_list("name", flat=True))
    names.update(Warrior.objects.filter(team__campaign=campaign).values_list("name", flat=True))
    for plan in (draft.plan for draft in drafts):
        recruits = [recruit for squad in plan["squads"] for recruit in squad["recruits"]]
        names.update(each["name"] for each in (plan, *plan["squads"], *recruits))
    return names


@service(ActionKind.ADD_GANG)
def add_gang(action: Action, *, owner: Member, name: str, purse: int, colour: str, emblem: str) -> None:
    require_can_act_for(action, owner)
    gang = create_team(action, owner, TeamPlan(name, colour, emblem, warband=""), purse, needs_approval=True)
    ledger.post(action, gang, LedgerReason.PURSE, purse, "Starting gold")
    action.say(f"{owner.name} brought an outside gang, {name}, with {gc(purse)} to bet.")
    if not gang.is_active:
        action.say("An organiser must approve it.")


def create_team(action: Action, owner: Member, plan: TeamPlan, purse: int, *, needs_approval: bool) -> Team:
    if owner.is_house and owner.teams.exists():
        raise Refusal("That seat is a house team's. Make another under House teams.")
    _check_name_and_crest(action, owner, None, plan.name, plan.colour, plan.emblem)
    team = action.team = action.campaign.teams.create(
        owner=owner,
        name=plan.name,
        warband=plan.warband,
        colour=plan.colour,
        emblem=plan.emblem,
        status=Team.Status.PENDING if needs_approval and not action.actor.is_organiser else Team.Status.ACTIVE,
        starting_gold=purse,
    )
    return team


@service(ActionKind.APPROVE_TEAM)
def approve_team(action: Action, *, team: Team, on: bool) -> None:
    require_organiser(action, "approve a team")
    if team.status != Team.Status.PENDING:
        raise Refusal(f"{team.name} is not waiting for approval.")
    if not on:
        warning = f"It can never be approved after that, and {team.owner} would have to found it again."
        ask_to_confirm(action, f"Turn down {team.name}?", warning, yes="Turn it down")
    _set_status(action, team, Team.Status.ACTIVE if on else Team.Status.DECLINED)
    action.say(f"{action.actor.name} {'approved' if on else 'turned down'} {team.name}.")


@service(ActionKind.ALLOW_ROSTER)
def allow_roster(action: Action, *, team: Team) -> None:
    breaches = [] if team.is_gang else load_roster(team, action.campaign.rules).breaches
    if not breaches:
        raise Refusal(f"The roster of {team.name} is within the rules already.")
    news = "The roster has changed while this page was open. Read its limits again."
    require_unchanged(action, news, breaches=breaches)
    action.team = team
    require_within_limits(action, team, breaches, allow=True)


@service(ActionKind.EDIT_TEAM)
def edit_team(action: Action, *, team: Team, name: str, colour: str, emblem: str) -> None:
    require_can_act_for(action, team.owner)
    news = f"While this page was open, the team became {team.name}, under the {team.colour} {team.emblem}."
    news += " Save again to replace that."
    require_unchanged(action, news, name=team.name, colour=team.colour, emblem=team.emblem)
    _check_name_and_crest(action, team.owner, team, name, colour, emblem)
    action.team = team
    action.say(f"{team.name} will fight {'' if name == team.name else f'as {name} '}under the {colour} {emblem}.")
    team.name, team.colour, team.emblem = name, colour, emblem
    team.save()


@service(ActionKind.SIT_OUT)
def sit_out(action: Action, *, team: Team) -> None:
    """A team with nobody fit lets one match go by."""
    editor = start_roster_change(action, team)
    if editor.unfinished_entrant:
        raise Refusal(f"{team.name} must finish {editor.unfinished_entrant.match} first.")
    if not editor.roster.can_sit_out:
        raise Refusal("Only a team whose injuries leave it with nobody fit to fight can sit a match out.")
    to_miss = editor.roster.matches_to_miss
    require_unchanged(action, "The injuries have changed while this page was open. Look again.", to_miss=to_miss)
    for card in editor.roster.cards:
        if card.sheet.matches_to_miss:
            careers.record(action, card.warrior, [SAT_OUT])
    action.say(f"{team.name} sat a match out, to let their wounds heal.")


@service(ActionKind.RETIRE_TEAM)
def retire_team(action: Action, *, team: Team) -> None:
    require_can_act_for(action, team.owner)
    if team.status not in (Team.Status.ACTIVE, Team.Status.PENDING):
        raise Refusal(f"{team.name} has already left the campaign.")
    if entrant := RosterEditor(team, action.campaign.rules).unfinished_entrant:
        raise Refusal(f"{team.name} cannot retire before finishing {entrant.match}.")
    if any(
        ledger.totals_by_team_and_reason(
            team.ledger.filter(reason=LedgerReason.STAKE, match__phase__in=UNDECIDED)
        ).values()
    ):
        raise Refusal(f"{team.name} cannot retire with a wager still riding on a match.")
    if captive := Warrior.objects.captives_held_by_or_from(team).first():
        raise Refusal(f"{team.name} cannot retire while {captive.name} is held captive by {captive.captor}.")
    fixtures.warn_of_dropped_fixtures(action, team)
    _set_status(action, team, Team.Status.RETIRED if team.is_active else Team.Status.DECLINED)
    action.say(f"{team.name} retired from the pits.")


def _set_status(action: Action, team: Team, status: Team.Status) -> None:
    team.status = status
    team.save()
    action.team = team


def _check_name_and_crest(
    action: Action, owner: Member, team: Team | None, name: str, colour: str, emblem: str
) -> None:
    require_unused_name(
        name, (each for each in action.campaign.teams.exclude(status=Team.Status.DECLINED) if each != team)
    )
    if colour not in COLOURS or emblem not in ((HOUSE_EMBLEM,) if owner.is_house else EMBLEMS):
        raise Refusal("Pick a colour and an emblem from those shown.")
