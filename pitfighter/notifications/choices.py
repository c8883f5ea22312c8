"""What each player has chosen to get on each channel, and the link in every message that stops it."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager

from django.conf import settings
from django.core.signing import Signer
from django.db import transaction
from django.urls import reverse

from campaigns.services.people import lock_account
from pitfighter.accounts.models import User
from pitfighter.notifications.models import NoticeChannel, NoticeKind, NoticeSettings

_SALT = "pitfighter.stop_notices"


def site_channels() -> list[NoticeChannel]:
    # An email's links need the site's address.
    has = {NoticeChannel.PUSH: settings.HTTPS, NoticeChannel.EMAIL: settings.SENDS_MAIL and settings.SITE_URL}
    return [channel for channel in NoticeChannel if has[channel]]


def settings_of(user: User) -> NoticeSettings:
    return NoticeSettings.objects.filter(user=user).first() or NoticeSettings(user=user)


@contextmanager
def editing(user: User) -> Iterator[NoticeSettings]:
    with transaction.atomic():
        lock_account(user)
        yield (chosen := settings_of(user))
        chosen.save()


def choose(user: User, wanted: Mapping[str, Collection[str]]) -> None:
    """`wanted` holds the kinds for each channel. A channel that it leaves out is left alone."""
    with editing(user) as chosen:
        chosen.muted = [each for each in chosen.muted if each.partition(":")[0] not in wanted]
        for channel, kinds in wanted.items():
            # Muting the whole channel covers any kind that is added later.
            chosen.muted += [f"{channel}:{kind}" for kind in NoticeKind if kind not in kinds] if kinds else [channel]


def resume(user: User, channel: NoticeChannel) -> None:
    with editing(user) as chosen:
        chosen.muted = [each for each in chosen.muted if each != channel]


def stop_url(user_id: int, channel: NoticeChannel) -> str:
    path = reverse("stop_notices", args=[Signer(salt=_SALT).sign(f"{channel}-{user_id}")])
    return f"{settings.SITE_URL}{path}"


def read_stop_token(token: str) -> tuple[User, NoticeChannel]:
    """Raises BadSignature, or DoesNotExist if the account has gone."""
    channel, user_id = Signer(salt=_SALT).unsign(token).split("-")
    return User.objects.get(pk=user_id), NoticeChannel(channel)
