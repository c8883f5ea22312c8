"""The browsers that take pushes, and the site's key for them."""

import re
from base64 import urlsafe_b64encode
from typing import TYPE_CHECKING

from django.conf import settings
from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.crypto import salted_hmac

from campaigns.services.people import lock_account
from pitfighter.accounts.models import User
from pitfighter.notifications import preferences
from pitfighter.notifications.models import NoticeChannel, PushSubscription

if TYPE_CHECKING:
    from cryptography.hazmat.primitives.asymmetric.ec import EllipticCurvePrivateKey

MOST_BROWSERS = 10


def push_service_name(endpoint: str) -> str | None:
    """The push service that this address belongs to. A browser can send any address, and no other is posted to."""
    known = settings.PUSH_SERVICES.items()
    return next((name for name, origin in known if re.fullmatch(f"(?:{origin})/[!-~]+", endpoint)), None)


def active_subscriptions(user: User) -> list[PushSubscription]:
    logged_in = Q(session_auth_hash=user.get_session_auth_hash(), session__expire_date__gt=timezone.now())
    return list(user.push_subscriptions.filter(logged_in))


@transaction.atomic
def subscribe(user: User, session_key: str, *, endpoint: str, p256dh: str, auth: str) -> None:
    lock_account(user)
    PushSubscription.objects.filter(Q(session=session_key) | Q(endpoint=endpoint)).delete()
    user.push_subscriptions.create(
        session_id=session_key,
        session_auth_hash=user.get_session_auth_hash(),
        endpoint=endpoint,
        p256dh=p256dh,
        auth=auth,
    )
    for oldest in user.push_subscriptions.order_by("-pk")[MOST_BROWSERS:]:
        oldest.delete()
    preferences.unmute_channel(user, NoticeChannel.PUSH)


def private_key() -> "EllipticCurvePrivateKey":
    """The VAPID key. It is derived from the secret key, so there is nothing more to keep."""
    # Imported here, so that a server where nobody sets up pushes does not hold the library in memory.
    from cryptography.hazmat.primitives.asymmetric import ec  # noqa: PLC0415

    # 31 bytes are always within the curve's order.
    secret = salted_hmac("pitfighter.vapid", "", algorithm="sha256").digest()[:31]
    return ec.derive_private_key(int.from_bytes(secret), ec.SECP256R1())


def public_key() -> str:
    """As a browser's `applicationServerKey`."""
    point = private_key().public_key().public_numbers()
    return urlsafe_b64encode(b"\x04" + point.x.to_bytes(32) + point.y.to_bytes(32)).decode().rstrip("=")
