"""Confirming an email address. Anybody can type anybody's, so an unconfirmed one gets no email but this."""

import re
from datetime import timedelta

from django.conf import settings
from django.core.signing import BadSignature, TimestampSigner
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac

from campaigns.rules.refusal import Refusal
from pitfighter.accounts.models import User
from pitfighter.notifications import preferences
from pitfighter.notifications.delivery import enqueue
from pitfighter.notifications.models import ConfirmationEmail, NoticeChannel

# How long a link works. Until then its address is sent no other, and its account can try this many addresses.
LASTS, MOST_ADDRESSES = timedelta(days=3), 3


def mailbox_digest(address: str) -> str:
    # Most providers deliver name+anything to name.
    mailbox = re.sub(r"\+[^@]*@", "@", address.lower())
    return salted_hmac("pitfighter.email_address", mailbox, algorithm="sha256").hexdigest()


def send_confirmation_link(user: User) -> None:
    if not user.email:
        raise Refusal("Your account has no email address. Add one first.")
    with preferences.editing_settings(user) as chosen:
        forget_old_requests()
        if ConfirmationEmail.objects.filter(user=user).count() >= MOST_ADDRESSES:
            raise Refusal(f"An account can try {MOST_ADDRESSES} addresses in {LASTS.days} days. Try again later.")
        digest, fields = mailbox_digest(user.email), {"user": user, "at": timezone.now()}
        asked, is_new = ConfirmationEmail.objects.get_or_create(address_digest=digest, defaults=fields)
        if not is_new:
            raise Refusal(f"That address was sent a link in the last {LASTS.days} days. Look in its spam folder too.")
        chosen.email_problem = ""
        enqueue("confirm_email", service="email", asked=asked.pk)


def forget_old_requests() -> None:
    old = ConfirmationEmail.objects.filter(at__lt=timezone.now() - LASTS)
    if old.exists():
        old.delete()


def _signer(user: User) -> TimestampSigner:
    return TimestampSigner(salt=f"pitfighter.confirm_email:{user.pk}:{user.email}")


def confirmation_link(user: User) -> str:
    path = reverse("confirm_email", args=[_signer(user).sign("ok")])
    return f"{settings.SITE_URL}{path}"


def is_valid_token(user: User, token: str) -> bool:
    """Whether the link was sent for this account, to the address that it has now."""
    try:
        return bool(_signer(user).unsign(token, max_age=LASTS))
    except BadSignature:
        return False


def confirm_address(user: User) -> None:
    with preferences.editing_settings(user) as chosen:
        chosen.confirmed_email, chosen.email_problem = user.email, ""
    preferences.unmute_channel(user, NoticeChannel.EMAIL)
