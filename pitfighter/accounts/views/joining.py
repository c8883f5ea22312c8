"""The two ways into a campaign: its invite link, and the link that hands over a guest's seat."""

from collections.abc import Callable

from django import forms
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.debug import sensitive_post_parameters

from campaigns.models import Campaign, Member
from campaigns.models.campaign import VISIBLE
from campaigns.rules.refusal import Refusal
from campaigns.services import people
from campaigns.views.pages import add_refusal_to_form, post_data
from pitfighter.accounts.forms import JoinForm, NewAccountForm, SeatNameForm, SignUpForm, unused_username
from pitfighter.accounts.models import User

ARCHIVED = "This campaign is archived, so nobody can join it. The link will work again if it is reopened."


@login_not_required
@sensitive_post_parameters("password")
def join_by_invitation(request: HttpRequest, token: str) -> HttpResponse:
    campaign = Campaign.objects.visible().filter(invite_token=token).first()
    if campaign is None:
        return dead_link_page(
            request, "This invitation has been withdrawn, or its link is mistyped. Ask an organiser for a new one."
        )
    if request.user.is_authenticated and campaign.members.filter(user=request.user).exists():
        return redirect(campaign)
    if campaign.state == Campaign.State.ARCHIVED:
        return dead_link_page(request, ARCHIVED)
    if request.user.is_authenticated:
        name = Member.objects.filter(user=request.user).order_by("pk").last() or request.user.username
        form = SeatNameForm(post_data(request), campaign=campaign, initial={"name": str(name)})
    else:
        form = JoinForm(post_data(request), campaign=campaign)

    def join(user: User) -> None:
        people.join(campaign=campaign, token=token, user=user, name=form.cleaned_data["name"])

    if try_sign_up(request, form, then=join):
        return redirect(campaign)
    return render(request, "accounts/join.html", {"form": form, "invited_to": campaign})


@login_not_required
@sensitive_post_parameters("password")
def claim_guest_seat(request: HttpRequest, token: str) -> HttpResponse:
    seat = Member.objects.select_related("campaign").filter(claim_token=token, campaign__state__in=VISIBLE).first()
    if seat is None:
        return dead_link_page(request, "This seat has been taken, or its link withdrawn. Ask an organiser.")
    if seat.campaign.state == Campaign.State.ARCHIVED:
        return dead_link_page(request, ARCHIVED)
    if request.user.is_authenticated:
        form = forms.Form(post_data(request))
    else:
        form = NewAccountForm(post_data(request), initial={"username": unused_username(seat.name)})
    if try_sign_up(request, form, then=lambda user: people.claim_seat(seat=seat, token=token, user=user)):
        return redirect(seat.campaign)
    return render(request, "accounts/join.html", {"form": form, "invited_to": seat.campaign, "seat": seat})


def try_sign_up(request: HttpRequest, form: forms.BaseForm, *, then: Callable[[User], object]) -> bool:
    """Makes the account, if the form is for one, and does `then` with it: both, or neither."""
    if not form.is_valid():
        return False
    try:
        with transaction.atomic():
            user = form.save() if isinstance(form, SignUpForm | NewAccountForm) else request.user
            assert isinstance(user, User)
            then(user)
    except Refusal as refusal:
        add_refusal_to_form(form, refusal)
        return False
    except IntegrityError:
        # A double tap: the other request took the username after this one had checked it.
        form.add_error(None, "That name has just been taken. If it was by you, log in.")
        return False
    if user != request.user:
        login(request, user, backend="django.contrib.auth.backends.ModelBackend")
        messages.success(request, f"Welcome. Next time, log in as “{user.username}”.")
    return True


def dead_link_page(request: HttpRequest, why: str) -> HttpResponse:
    return render(request, "404.html", {"why": why}, status=404)
