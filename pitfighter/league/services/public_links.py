"""Making and revoking a campaign's public link and TV link."""

from campaigns.gateway import require_organiser, service
from campaigns.models import Action, ActionKind, Campaign, Game
from campaigns.services.people import next_link_token


@service(ActionKind.PUBLISH)
def set_public_link(action: Action, *, on: bool) -> None:
    require_organiser(action, "change the public link")
    token = next_link_token(action, "public link", action.campaign.public_token, on=on)
    Campaign.objects.filter(pk=action.campaign_id).update(public_token=token)
    is_league = action.campaign.game == Game.MORDHEIM
    shown = "standings, rosters, fixtures, reports and reviews" if is_league else "tournaments' brackets"
    action.say(f"Anyone with its link can read the {shown}." if on else "The public link is revoked.")


@service(ActionKind.SET_TV_LINK)
def set_tv_link(action: Action, *, on: bool) -> None:
    require_organiser(action, "change the TV link")
    token = next_link_token(action, "TV link", action.campaign.tv_token, on=on)
    Campaign.objects.filter(pk=action.campaign_id).update(tv_token=token)
    action.say("There is a new TV link, and no other works." if on else "The TV link is withdrawn.")
