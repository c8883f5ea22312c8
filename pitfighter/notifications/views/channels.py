"""Choosing which notices come by push and by email, and stopping them."""

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.core.signing import BadSignature
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.csrf import csrf_exempt

from campaigns.rules.refusal import Refusal
from pitfighter.accounts.models import User
from pitfighter.notifications import confirmation, preferences, subscriptions
from pitfighter.notifications.forms import NoticeChoicesForm, PushSubscriptionForm
from pitfighter.notifications.models import NoticeChannel


def notice_settings_page(request: HttpRequest) -> HttpResponse:
    user, channels, problems = request.user, preferences.available_channels(), []
    assert isinstance(user, User)
    if request.method == "POST":
        try:
            messages.success(request, _change_settings(request, user, channels))
            return redirect("notice_settings")
        except Refusal as refusal:
            problems.append(str(refusal))
    chosen = preferences.settings_of(user)
    kinds = [
        (kind, [(channel, chosen.wants(channel, kind)) for channel in channels])
        for kind in preferences.receivable_kinds(user)
    ]
    context = {"channels": channels, "chosen": chosen, "kinds": kinds, "problems": problems}
    if NoticeChannel.PUSH in channels:
        browsers = subscriptions.active_subscriptions(user)
        here = next((each for each in browsers if each.session_id == request.session.session_key), None)
        context |= {"push_key": subscriptions.public_key(), "here": here, "elsewhere": len(browsers) - bool(here)}
    return render(request, "notifications/settings.html", context, status=422 if problems else 200)


def _change_settings(request: HttpRequest, user: User, channels: list[NoticeChannel]) -> str:
    """Does what the form asks, and says what was done."""
    match request.POST.get("change"):
        case "kinds" if (form := NoticeChoicesForm(request.POST)).is_valid():
            preferences.save_wanted_kinds(user, form.wanted_kinds_by_channel(), among=form.cleaned_data["kinds"])
            return "Your choices are saved."
        case "subscribe" if NoticeChannel.PUSH in channels:
            browser = PushSubscriptionForm(request.POST)
            if not browser.is_valid():
                problem = "Its keys did not arrive whole." if "endpoint" in browser.cleaned_data else ""
                raise Refusal(f"Pushes cannot be turned on here. {problem or browser.errors['endpoint'][0]}")
            subscriptions.subscribe(user, request.session.session_key or "", **browser.cleaned_data)
            return "This device will get pushes."
        case "unsubscribe":
            user.push_subscriptions.filter(session=request.session.session_key).delete()
            return "This device will get no more pushes."
        case "ask" if NoticeChannel.EMAIL in channels:
            if request.POST.get("shown_address") != user.email:
                raise Refusal("Your address was changed while this page was open. Check it, and ask again.")
            confirmation.send_confirmation_link(user)
            return f"A link is on its way to {user.email}."
    raise Refusal("That form did not arrive whole. Please send it again.")


def confirm_email(request: HttpRequest, token: str) -> HttpResponse:
    """Needs the account's login as well as the link, so a stranger who opens it signs up for nothing."""
    user = request.user
    assert isinstance(user, User)
    is_valid = confirmation.is_valid_token(user, token)
    if is_valid and request.method == "POST":
        confirmation.confirm_address(user)
        messages.success(request, f"Notices will be emailed to {user.email}.")
        return redirect("notice_settings")
    return render(request, "notifications/confirm_email.html", {"is_valid": is_valid}, status=200 if is_valid else 422)


@csrf_exempt
@login_not_required
def stop_notices(request: HttpRequest, token: str) -> HttpResponse:
    """A mail program's Unsubscribe button posts here with no cookie, and must not be redirected (RFC 8058)."""
    try:
        user, channel = preferences.read_stop_token(token)
    except (BadSignature, User.DoesNotExist):
        return render(request, "notifications/stop.html", status=422)
    if request.method == "POST":
        preferences.mute_channel(user, channel)
    context = {"messages_of": {"push": "pushes", "email": "emails"}[channel]}
    is_muted = channel in preferences.settings_of(user).muted
    return render(request, "notifications/stop.html", context | {"stopped": is_muted})
