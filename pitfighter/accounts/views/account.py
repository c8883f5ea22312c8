"""Making an account and looking after it. Logging in and resetting a password are Django's own views."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth import views as auth_views
from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.crypto import constant_time_compare

from campaigns.services import people
from campaigns.views.pages import post_data, shareable_url
from pitfighter.accounts import links
from pitfighter.accounts.forms import DeleteAccountForm, EmailForm, ResetLinkForm, SignUpForm
from pitfighter.accounts.models import User
from pitfighter.accounts.views.joining import dead_link_page, try_sign_up


@login_not_required
def owner_setup_page(request: HttpRequest, token: str) -> HttpResponse:
    if links.site_has_owner() or not constant_time_compare(token, links.setup_token()):
        return dead_link_page(request, "This site already has its owner, or the link was not copied whole.")
    form = SignUpForm(post_data(request), instance=User(is_superuser=True))
    if try_sign_up(request, form, then=lambda user: None):
        return redirect("home")
    return render(request, "accounts/setup.html", {"form": form})


def account_page(request: HttpRequest) -> HttpResponse:
    form = EmailForm(post_data(request), instance=request.user)
    if form.is_valid():
        form.save()
        messages.success(request, "Your email address is saved.")
        return redirect("account")
    return render(request, "accounts/account.html", {"form": form})


def delete_account(request: HttpRequest) -> HttpResponse:
    user, form = request.user, DeleteAccountForm(post_data(request))
    assert isinstance(user, User)
    if user.is_superuser and not User.objects.filter(is_superuser=True).exclude(pk=user.pk).exists():
        return render(request, "accounts/delete.html", {"only_owner": True})
    if form.is_valid():
        if user.check_password(form.cleaned_data["password"]):
            people.delete_account(user)
            logout(request)
            messages.success(request, "Your account is deleted.")
            return redirect("login")
        form.add_error("password", "That is not your password.")
    return render(request, "accounts/delete.html", {"form": form, "seats": user.seats.seats_of(user.pk)})


def reset_links_page(request: HttpRequest) -> HttpResponse:
    if not request.user.is_superuser:
        raise PermissionDenied("Only the site's owner can make a password reset link.")
    form = ResetLinkForm(post_data(request))
    link = shareable_url(request, links.password_reset_path(form.cleaned_data["account"])) if form.is_valid() else ""
    return render(request, "accounts/reset_links.html", {"form": form, "link": link})


@login_not_required
def forgotten_password(request: HttpRequest) -> HttpResponseBase:
    if not settings.SENDS_MAIL:
        return render(request, "accounts/ask_the_owner.html")
    return auth_views.PasswordResetView.as_view()(request)
