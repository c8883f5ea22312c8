"""What each player has chosen to get on each channel, and the link in every message that stops it."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager

from django.conf import settings
from django.core.signing import Signer
from django.db import transaction
from django.urls import reverse

from campaigns.models import Game, Member
from campaigns.services.people import lock_account
from pitfighter.accounts.models import User
from pitfighter.notifications.models import NoticeChannel, NoticeKind, NoticeSettings

_SALT = "pitfighter.stop_notices"


def available_channels() -> list[NoticeChannel]:
    # An email's links need the site's address.
    has = {NoticeChannel.PUSH: settings.HTTPS, NoticeChannel.EMAIL: settings.SENDS_MAIL and settings.SITE_URL}
    return [channel for channel in NoticeChannel if has[channel]]


def settings_of(user: User) -> NoticeSettings:
    return NoticeSettings.objects.filter(user=user).first() or NoticeSettings(user=user)


@contextmanager
def editing_settings(user: User) -> Iterator[NoticeSettings]:
    with transaction.atomic():
        lock_account(user)
        yield (chosen := settings_of(user))
        chosen.save()


def receivable_kinds(user: User) -> list[NoticeKind]:
    """The kinds that this account's campaigns can send it."""
    seats = list(Member.objects.seats_of(user.pk))
    mordheim = [seat for seat in seats if seat.campaign.game == Game.MORDHEIM]
    can_get = {
        NoticeKind.ANNOUNCEMENT: True,
        NoticeKind.TOURNAMENT: any(seat.campaign.game == Game.FIFTH for seat in seats),
        NoticeKind.CHAT: any(seat.is_organiser for seat in mordheim),
    }
    return [kind for kind in NoticeKind if can_get.get(kind, bool(mordheim))]


def save_wanted_kinds(user: User, wanted: Mapping[str, Collection[str]], *, among: Collection[str]) -> None:
    """`wanted` holds the kinds for each channel. Any other channel, or kind not `among` those shown, is left alone."""
    with editing_settings(user) as chosen:
        muted = set(chosen.muted)
        for channel, kinds in wanted.items():
            muted -= {channel, *(f"{channel}:{kind}" for kind in among)}
            # Muting the whole channel covers any kind that is added later.
            muted |= {f"{channel}:{kind}" for kind in among if kind not in kinds} if kinds else {channel}
        chosen.muted = sorted(muted)


def mute_channel(user: User, channel: NoticeChannel) -> None:
    with editing_settings(user) as chosen:
        chosen.muted = sorted({*chosen.muted, channel})


def unmute_channel(user: User, channel: NoticeChannel) -> None:
    with editing_settings(user) as chosen:
        chosen.muted = [each for each in chosen.muted if each != channel]


def stop_url(user_id: int, channel: NoticeChannel) -> str:
    path = reverse("stop_notices", args=[Signer(salt=_SALT).sign(f"{channel}-{user_id}")])
    return f"{settings.SITE_URL}{path}"


def read_stop_token(token: str) -> tuple[User, NoticeChannel]:
    """Raises BadSignature, or DoesNotExist if the account has gone."""
    channel, user_id = Signer(salt=_SALT).unsign(token).split("-")
    return User.objects.get(pk=user_id), NoticeChannel(channel)
