"""Archiving a campaign, reopening it, and deleting it. The gateway is what keeps it from being changed."""

from campaigns.confirmation import ask_to_confirm
from campaigns.gateway import even_if_archived, require_organiser, service
from campaigns.models import Action, ActionKind, Campaign, Game
from campaigns.rules.refusal import Refusal
from campaigns.rules.words import counted, listed

MOST_NAMED = 12


@even_if_archived
@service(ActionKind.ARCHIVE_CAMPAIGN)
def archive_campaign(action: Action) -> None:
    require_organiser(action, "archive the campaign")
    _set_state(action.campaign, Campaign.State.ARCHIVED)
    action.say(f"{action.actor} archived {action.campaign}.")


@even_if_archived
@service(ActionKind.REOPEN_CAMPAIGN)
def reopen_campaign(action: Action) -> None:
    require_organiser(action, "reopen the campaign")
    _set_state(action.campaign, Campaign.State.OPEN)
    action.say(f"{action.actor} reopened {action.campaign}.")


@even_if_archived
@service(ActionKind.DELETE_CAMPAIGN)
def delete_campaign(action: Action, *, name: str) -> None:
    """Only hides the campaign. The worker removes the rows, a few at a time."""
    require_organiser(action, "delete the campaign")
    campaign = action.campaign
    if name.casefold() != campaign.name.casefold():
        raise Refusal(f"To delete it, type its name: {campaign}.", field="name")
    ask_to_confirm(action, f"Delete {campaign}?", *_deletion_warnings(action), yes="Delete it for good")
    _set_state(campaign, Campaign.State.DISCARDED)
    action.say(f"{campaign} is deleted.")


def _set_state(campaign: Campaign, state: Campaign.State) -> None:
    if campaign.state == state:
        raise Refusal(f"{campaign} is {state} already.")
    Campaign.objects.filter(pk=campaign.pk).update(state=state)


def _deletion_warnings(action: Action) -> list[str]:
    campaign = action.campaign
    if campaign.game == Game.FIFTH:
        held = [counted(campaign.tournaments.count(), "tournament"), "every character and bout"]
    else:
        held = [counted(campaign.teams.count(), "team"), counted(campaign.matches.count(), "match", "matches")]
        held.append("the campaign's own rules")
    others = [seat.name for seat in campaign.members.exclude(user=None).exclude(pk=action.actor_id)]
    if len(others) > MOST_NAMED:
        others[MOST_NAMED:] = [counted(len(others) - MOST_NAMED, "other")]
    lost_for = f"They are lost for {listed(['you', *others])}."
    return [
        f"{listed([*held, 'the log'])} are lost, and every link to it stops working.",
        f"{lost_for} Nobody else is asked or told." if others else lost_for,
        "It cannot be undone. To keep a copy, go back and export it first.",
    ]
