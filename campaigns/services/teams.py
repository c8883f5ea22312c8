"""A team from its founding to its retirement."""

from django.db.models import Q

from campaigns.gateway import act_for, require_organiser, service
from campaigns.models import Action, Draft, Member, Reason, Team, Warrior
from campaigns.models.match import UNDECIDED
from campaigns.models.team import COLOURS, EMBLEMS
from campaigns.roster import Roster
from campaigns.rules import founding
from campaigns.rules.founding import Plan
from campaigns.rules.refusal import Refusal, refuse_any
from campaigns.rules.words import gc, signed
from campaigns.services import hiring, ledger
from campaigns.services.people import require_unused
from campaigns.services.workshop import Workshop


@service
def found_team(action: Action, *, owner: Member, plan: Plan) -> None:
    act_for(action, owner)
    rules = action.campaign.rules
    review = founding.review(rules, plan)
    refuse_any(review.problems)
    _require_identity(action, None, plan.name, plan.colour, plan.emblem)
    # Every team arrives with a full purse, so founding one after another must not be a way to mint gold.
    needs_approval = owner.teams.exists() and not action.actor.is_organiser
    team = action.team = action.campaign.teams.create(
        owner=owner,
        name=plan.name,
        warband=plan.warband,
        colour=plan.colour,
        emblem=plan.emblem,
        status=Team.Status.PENDING if needs_approval else Team.Status.ACTIVE,
        starting_gold=rules.warbands[plan.warband].starting_gold,
    )
    ledger.post(action, team, Reason.PURSE, team.starting_gold, "Starting gold")
    roster = Roster(team, rules, everyone=[], stash=[])
    for squad, recruits in review.squads:
        group = None if recruits[0].sheet.is_hero else team.groups.create(name=squad.name, unit=squad.unit)
        hiring.enlist(action, roster, recruits, group)
    Draft.objects.filter(owner=owner, author=action.actor).delete()
    action.say(f"{owner.name} founded {team.name}, rated {review.rating}, with {gc(review.gold_left)} to spare.")
    if needs_approval:
        action.say("As it is not their first team, an organiser must approve it.")


@service
def approve_team(action: Action, *, team: Team, on: bool) -> None:
    require_organiser(action, "approve a team")
    if team.status != Team.Status.PENDING:
        raise Refusal(f"{team.name} is not waiting for approval.")
    _set_status(action, team, Team.Status.ACTIVE if on else Team.Status.DECLINED)
    action.say(f"{action.actor.name} {'approved' if on else 'turned down'} {team.name}.")


@service
def edit_team(action: Action, *, team: Team, name: str, colour: str, emblem: str) -> None:
    act_for(action, team.owner)
    _require_identity(action, team, name, colour, emblem)
    action.team = team
    action.say(f"{team.name} will fight {'' if name == team.name else f'as {name} '}under the {colour} {emblem}.")
    team.name, team.colour, team.emblem = name, colour, emblem
    team.save()


@service
def retire_team(action: Action, *, team: Team) -> None:
    act_for(action, team.owner)
    if team.status not in (Team.Status.ACTIVE, Team.Status.PENDING):
        raise Refusal(f"{team.name} has already left the campaign.")
    if entrant := Workshop(team, action.campaign.rules).entrant:
        raise Refusal(f"{team.name} cannot retire before finishing {entrant.match}.")
    if any(ledger.totals(team.ledger.filter(reason=Reason.STAKE, match__phase__in=UNDECIDED)).values()):
        raise Refusal(f"{team.name} cannot retire with a wager still riding on a match.")
    if captive := Warrior.objects.filter(Q(captor=team) | Q(team=team, captor__isnull=False)).first():
        raise Refusal(f"{team.name} cannot retire while {captive.name} is held captive by {captive.captor}.")
    _set_status(action, team, Team.Status.RETIRED if team.is_active else Team.Status.DECLINED)
    action.say(f"{team.name} retired from the pits.")


@service
def adjust_gold(action: Action, *, team: Team, amount: int, reason: str) -> None:
    require_organiser(action, "give or take gold")
    if not amount:
        raise Refusal("Enter an amount to give, or a negative one to take.", field="amount")
    action.team = team
    ledger.post(action, team, Reason.ADJUSTMENT, amount, f"From {action.actor.name}: {reason}")
    change = f"by {signed(amount)} gc, to {gc(ledger.balance(team))}"
    action.say(f"{action.actor.name} adjusted the gold of {team.name} {change}: {reason}")


def _set_status(action: Action, team: Team, status: Team.Status) -> None:
    team.status = status
    team.save()
    action.team = team


def _require_identity(action: Action, team: Team | None, name: str, colour: str, emblem: str) -> None:
    require_unused(
        name, (other for other in action.campaign.teams.all() if other != team and other.status != "declined")
    )
    if colour not in COLOURS or emblem not in EMBLEMS:
        raise Refusal("Pick a colour and an emblem from those shown.")
