"""Campaigns and their members. A seat is a Member, which may or may not have an account."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime
from typing import Any

from django.contrib.auth import get_user_model
from django.db import transaction
from django.db.models import F
from django.utils import timezone

from campaigns.confirmation import ask_to_confirm
from campaigns.gateway import (
    Actor,
    even_if_archived,
    lock_rows,
    locked,
    require_can_act_for,
    require_organiser,
    service,
)
from campaigns.models import Action, ActionKind, Campaign, Draft, Game, Member, PostKind
from campaigns.models.base import new_token
from campaigns.rules.refusal import Refusal
from campaigns.rules.words import listed
from campaigns.services.house_rules import PRESETS, edit_rules
from campaigns.stale_forms import require_unchanged

# This layer does not know the site's account model.
AnyUser = Any
HOUSE_NAME = "The House"


@transaction.atomic
def start_campaign(
    *,
    user: AnyUser,
    name: str,
    your_name: str,
    game: str = Game.MORDHEIM,
    time_zone: str = "UTC",
    preset: str = "",
    key: str = "",
    is_sample: bool = False,
    at: datetime | None = None,
) -> Member:
    lock_account(user)
    # A double tap finds the campaign that its first tap made.
    earlier = Member.objects.filter(user=user, campaign__in=Action.objects.filter(key=key).values("campaign")).last()
    if earlier and earlier.campaign.name == name:
        return earlier
    campaign = Campaign.objects.create(
        name=name, game=game, time_zone=time_zone, is_sample=is_sample, invite_token=new_token()
    )
    member = campaign.members.create(user=user, name=your_name, is_organiser=True)
    _log(member, ActionKind.START_CAMPAIGN, f"{your_name} started {name}.", key=key, at=at)
    if game == Game.MORDHEIM and preset and (house := PRESETS[preset][1]):
        edit_rules(Actor(member), edits={"house": house})
    return member


def lock_account(user: AnyUser) -> None:
    """Locks the user's row, so that a double tap queues even where there is no one campaign to lock."""
    get_user_model().objects.filter(pk=user.pk).update(is_active=F("is_active"))


def join(*, campaign: Campaign, token: str, user: AnyUser, name: str, at: datetime | None = None) -> Member:
    with locked(campaign.pk) as campaign:
        if seat := campaign.members.filter(user=user).first():
            return seat
        if not token or campaign.invite_token != token:
            raise Refusal("This invitation has been withdrawn. Ask an organiser for a new one.")
        require_name_free_for_new_player(campaign, name)
        member = campaign.members.create(user=user, name=name)
        _log(member, ActionKind.JOIN, f"{name} joined.", at=at)
        return member


def require_name_free_for_new_player(campaign: Campaign, name: str) -> None:
    """Refuses a name that a member has. It may be the same person, so the refusal says how to get to that seat."""
    if name.casefold() == HOUSE_NAME.casefold():
        raise Refusal("That name is kept for house teams. Pick another.", field="name")
    for seat in campaign.members.all():
        if seat.name.casefold() == name.casefold():
            way_in = f"ask {campaign.organiser_title} for the link to your seat" if seat.is_guest else "log in"
            advice = f"If that is you, {way_in}. If not, add a surname or a nickname."
            raise Refusal(f"{seat.name} is already in this campaign. {advice}", field="name")


def claim_seat(*, seat: Member, token: str, user: AnyUser) -> Member:
    with locked(seat.campaign_id) as campaign:
        seat = campaign.members.get(pk=seat.pk)
        if seat.user_id == user.pk:
            return seat
        if not token or seat.claim_token != token:
            raise Refusal("This seat has been taken, or its link withdrawn. Ask an organiser.")
        if own := campaign.members.filter(user=user).first():
            raise Refusal(f"You already sit in this campaign as {own.name}. This link is for {seat.name} to open.")
        seat.user, seat.claim_token = user, ""
        seat.save()
        _log(seat, ActionKind.CLAIM_SEAT, f"{seat.name} took over their seat.")
        return seat


def _log(member: Member, verb: ActionKind, sentence: str, *, key: str = "", at: datetime | None = None) -> None:
    """Logs a change that makes a member, and so has no Actor to take through the gateway."""
    key, at = key or new_token(), at or timezone.now()
    member.campaign.actions.create(actor=member, verb=verb, sentence=sentence, key=key, at=at)


def require_unused_name(name: str, others: Iterable[object], field: str = "name") -> None:
    if any(str(other).casefold() == name.casefold() for other in others):
        raise Refusal(f"There is already a {name} here. Pick a name that tells them apart.", field=field)


def require_not_house_seat(seat: Member) -> None:
    if seat.is_house:
        raise Refusal("That seat is a house team's, and stays as it is. Pick a player.", field="seat")


@service(ActionKind.EDIT_CAMPAIGN)
def edit_campaign(action: Action, *, name: str, time_zone: str) -> None:
    require_organiser(action, "change the campaign's settings")
    campaign = action.campaign
    news = f"Since this page was opened, the campaign has been set to {campaign.name}, on {campaign.time_zone} time."
    require_unchanged(action, f"{news} Save again to replace that.", name=campaign.name, time_zone=campaign.time_zone)
    Campaign.objects.filter(pk=campaign.pk).update(name=name, time_zone=time_zone)
    action.say(f"The campaign is called {name}, and keeps {time_zone} time.")
    if time_zone != campaign.time_zone and campaign.fixtures.unplayed().exists():
        action.say("The fixtures have not moved, so check their times on the new clock.")


def next_link_token(action: Action, link: str, token: str, *, on: bool) -> str:
    """The token that replaces this one when its link is made or withdrawn. Ending a link always asks first."""
    news = "has been made since this page was opened, and is shown now" if token else "has already been withdrawn"
    require_unchanged(action, f"{'A new' if token else 'The'} {link} {news}.", link=token)
    if token:
        lost = "It stops working for everyone who has it, and cannot be brought back. A new one will be different."
        ask_to_confirm(action, f"End the {link}?", lost, yes="End the link")
    return new_token() if on else ""


@service(ActionKind.SET_INVITE)
def set_invite(action: Action, *, on: bool) -> None:
    require_organiser(action, "change the invite link")
    token = next_link_token(action, "invite link", action.campaign.invite_token, on=on)
    Campaign.objects.filter(pk=action.campaign_id).update(invite_token=token)
    action.say("There is a new invite link, and no other works." if on else "The invite link is withdrawn.")


@service(ActionKind.ADD_GUEST)
def add_guest(action: Action, *, name: str) -> None:
    require_organiser(action, "add a guest")
    require_unused_name(name, action.campaign.members.all())
    action.campaign.members.create(name=name)
    action.say(f"{name} has a guest seat.")


@service(ActionKind.OFFER_SEAT)
def offer_seat(action: Action, *, seat: Member, on: bool) -> None:
    require_organiser(action, "hand over a seat")
    require_not_house_seat(seat)
    if not seat.is_guest:
        raise Refusal(f"{seat.name} already has an account.")
    seat.claim_token = next_link_token(action, f"link to {seat}'s seat", seat.claim_token, on=on)
    seat.save()
    action.say(f"The link that hands over {seat.name}'s seat is {'ready' if on else 'withdrawn'}.")


@service(ActionKind.SET_ORGANISER)
def set_organiser(action: Action, *, seat: Member, on: bool) -> None:
    require_organiser(action, "change who organises")
    require_not_house_seat(seat)
    if seat.user is None:
        raise Refusal(f"{seat.name} is a guest. An organiser needs an account.")
    title, account = action.campaign.organiser_title, seat.user.get_username()
    require_unchanged(action, f"{seat}'s seat has changed hands, and they now log in as {account}.", account=account)
    if seat.is_organiser == on:
        raise Refusal(f"{seat} is already {title if on else 'a player'}.")
    if not on and not action.campaign.members.filter(is_organiser=True).exclude(pk=seat.pk).exists():
        raise Refusal("A campaign needs an organiser. Appoint another one first.")
    action.say(f"{seat.name} is {'now' if on else 'no longer'} {title}.")
    if not on:
        if seat == action.actor:
            ask_to_confirm(action, "Step down?", f"Only {title} can appoint you again.", yes="Step down")
        if news := replace_secret_links(action.campaign, seen_by=seat):
            ask_to_confirm(action, f"Make {seat} a player?", news, yes="Make a player")
            action.say(news)
    seat.is_organiser = on
    seat.save()


def replace_secret_links(campaign: Campaign, *, seen_by: Member) -> str:
    """Replaces the invite, seat and TV links that this member could have seen. Returns a sentence that lists them.

    Anybody may have been sent the invite link. Only organisers see the TV link and the links to guests' seats, so those
    are replaced as soon as one stops organising, and not when a player goes.
    """
    links = []
    if campaign.invite_token:
        Campaign.objects.filter(pk=campaign.pk).update(invite_token=new_token())
        links.append("the invite link")
    for guest in campaign.members.exclude(claim_token="") if seen_by.is_organiser else ():
        guest.claim_token = new_token()
        guest.save()
        links.append(f"the link to {guest}'s seat")
    to_join = " Anyone still to join needs a new link." if links else ""
    if campaign.tv_token and seen_by.is_organiser:
        Campaign.objects.filter(pk=campaign.pk).update(tv_token=new_token())
        links.append("the TV link")
    return f"That replaces {listed(links)}, which {seen_by} could have seen.{to_join}" if links else ""


def vacate_seat(seat: Member) -> None:
    """The seat becomes a guest's, with everything that it has done."""
    # Nobody would be left who could make them private again.
    seat.photos.update(is_public=False)
    seat.posts.update(is_public=False)
    Member.objects.filter(pk=seat.pk).update(user=None, is_organiser=False)


@even_if_archived
@service(ActionKind.LEAVE_CAMPAIGN)
def leave_campaign(action: Action) -> None:
    campaign, seat, successor = action.campaign, action.actor, _successor(action)
    if successor is None:
        raise Refusal("Nobody else here has an account. The campaign can be archived or deleted under Settings.")
    if seat.is_organiser and not successor.is_organiser and campaign.state != Campaign.State.ARCHIVED:
        title = campaign.organiser_title
        raise Refusal(f"A campaign needs {title}. Appoint another one first, or archive or delete it under Settings.")
    news = _give_up_seat(action, successor, new_links=True)
    ask_to_confirm(
        action,
        f"Leave {campaign}?",
        "You will no longer be able to see it. Your seat becomes a guest's, and keeps its history under your name.",
        f"Only {campaign.organiser_title} can take its turns, or hand it back to you.",
        *news,
        yes="Leave",
    )
    action.say(" ".join([f"{seat} left {campaign}, and their seat is a guest's.", *news]))


@transaction.atomic
def delete_account(user: AnyUser) -> None:
    # Campaigns first, as in an action that tells this account something, or each could wait for the other.
    lock_rows(Campaign.objects.filter(pk__in=Member.objects.filter(user=user).values("campaign")))
    lock_account(user)
    for seat in Member.objects.filter(user=user).order_by("campaign"):
        # A deleted campaign takes no action, and its seats are there until the worker reaches them.
        with suppress(Refusal):
            _close_account_in_campaign(Actor(seat))
    Member.objects.filter(user=user).update(user=None, is_organiser=False)
    user.delete()


@even_if_archived
@service(ActionKind.CLOSE_ACCOUNT)
def _close_account_in_campaign(action: Action) -> None:
    action.actor.photos.all().delete()
    action.actor.posts.exclude(kind=PostKind.HOUSE_RULES).delete()
    news = _give_up_seat(action, _successor(action), new_links=action.actor.is_organiser)
    action.say(" ".join([f"{action.actor} closed their account, and their seat is a guest's.", *news]))


def _successor(action: Action) -> Member | None:
    """Who would be in charge without the actor: an organiser, or else the longest-standing player."""
    others = action.campaign.members.exclude(user=None).exclude(pk=action.actor_id)
    return others.order_by("-is_organiser", "pk").first()


def _give_up_seat(action: Action, successor: Member | None, *, new_links: bool) -> list[str]:
    """Gives up the actor's seat, and returns the side effects in sentences."""
    campaign, seat = action.campaign, action.actor
    vacate_seat(seat)
    action.vacated_seat = seat
    Draft.objects.filter(author=seat).delete()
    if successor is None:
        # Nobody is left who could ever withdraw these.
        Campaign.objects.filter(pk=campaign.pk).update(invite_token="", public_token="", tv_token="")
        campaign.members.update(claim_token="")
        return []
    news = [replace_secret_links(campaign, seen_by=seat)] if new_links else []
    if not successor.is_organiser:
        Member.objects.filter(pk=successor.pk).update(is_organiser=True)
        news.append(f"{successor} takes over as {campaign.organiser_title}.")
    return list(filter(None, news))


@service(ActionKind.RENAME_SEAT)
def rename_seat(action: Action, *, seat: Member, name: str) -> None:
    require_can_act_for(action, seat)
    require_not_house_seat(seat)
    require_unchanged(action, f"That seat has just been renamed {seat}. Send it again to replace that.", name=seat.name)
    require_unused_name(name, action.campaign.members.exclude(pk=seat.pk))
    action.say(f"{seat.name} now goes by {name}.")
    seat.name = name
    seat.save()
