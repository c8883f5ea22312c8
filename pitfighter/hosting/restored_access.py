"""Who can get into a restored site, and whom it writes to. A backup cannot know what has been ended since."""

import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Self

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.db import DatabaseError
from django.db.models import QuerySet
from django.utils import timezone

from campaigns.models import Campaign, Member
from campaigns.models.base import new_token
from campaigns.rules.words import counted, listed
from pitfighter.accounts.models import User
from pitfighter.notifications.chats.services import erase_secret
from pitfighter.notifications.models import GroupChat, NoticeSettings, PushSubscription

LINKS: dict[str, QuerySet[Any]] = {
    "invite_token": Campaign.objects.all(),
    "public_token": Campaign.objects.all(),
    "tv_token": Campaign.objects.all(),
    "claim_token": Member.objects.all(),
}
# A password reset link works until one of these changes.
CREDENTIALS = ("password", "last_login", "email")
CHAT_SETTINGS = ("last_digest", "topics")


@dataclass
class LinksAndLogins:
    """A database's links and logins, as far as they can be read."""

    revisions: dict[str, int] = field(default_factory=dict)
    # By field, and the slug of the campaign or seat.
    tokens: dict[tuple[str, str], str] = field(default_factory=dict)
    credentials: dict[int, tuple[Any, ...]] = field(default_factory=dict)
    sessions: set[str] = field(default_factory=set)
    # The last digest and the topics of each group chat, by its campaign's slug, its secret and its ID.
    chats: dict[tuple[str, ...], tuple[Any, ...]] = field(default_factory=dict)
    # What each account has muted, its confirmed address and its present one, by its id and username.
    notice_settings: dict[tuple[Any, ...], tuple[Any, ...]] = field(default_factory=dict)
    push_endpoints: set[str] = field(default_factory=set)

    @classmethod
    def from_database(cls, alias: str) -> Self:
        access = cls()
        revisions = _readable(Campaign.objects.using(alias), "slug", "revision")
        access.revisions = {slug: revision for slug, revision in revisions if isinstance(revision, int)}
        for name, rows in LINKS.items():
            access.tokens |= {(name, slug): token for slug, token in _readable(rows.using(alias), "slug", name)}
        access.credentials = {row[0]: row[1:] for row in _readable(User.objects.using(alias), "pk", *CREDENTIALS)}
        # Select the data too, so that the table is read and not an index that may be damaged.
        access.sessions = {key for key, _ in _readable(Session.objects.using(alias), "pk", "session_data")}
        chats = _readable(GroupChat.objects.using(alias), "campaign__slug", "secret", "chat_id", *CHAT_SETTINGS)
        access.chats = {row[:3]: row[3:] for row in chats}
        chosen = NoticeSettings.objects.using(alias)
        choices = _readable(chosen, "user", "user__username", "muted", "confirmed_email", "user__email")
        access.notice_settings = {row[:2]: row[2:] for row in choices}
        access.push_endpoints = {row[0] for row in _readable(PushSubscription.objects.using(alias), "endpoint")}
        return access

    def is_older_than(self, other: "LinksAndLogins") -> bool:
        return any(revision < other.revisions.get(slug, 0) for slug, revision in self.revisions.items())

    def shares_a_campaign_with(self, other: "LinksAndLogins") -> bool:
        return bool(self.revisions.keys() & other.revisions.keys())


def _readable(rows: QuerySet[Any], *fields: str) -> list[tuple[Any, ...]]:
    """The rows' values, or none if the table is damaged or missing."""
    try:
        return list(rows.order_by().values_list(*fields))
    except (DatabaseError, ValueError):
        return []


def raise_revisions_past_used(alias: str, *known: LinksAndLogins) -> None:
    """Raises every revision past any that was used. The clock in milliseconds is ahead of even a lost database's."""
    highest = max([time.time_ns() // 10**6, *(each for access in known for each in access.revisions.values())])
    Campaign.objects.using(alias).update(revision=highest + 1)


def reconcile_links(alias: str, latest: LinksAndLogins, *, trusted: bool) -> Iterator[str]:
    """Gives each link its token in `latest`, or a new one. An untrusted `latest` can only confirm or withdraw one."""
    counts: Counter[str] = Counter()
    for name, every in LINKS.items():
        # Only a guest's seat can have a claim link.
        rows = every.using(alias).filter(user=None) if every.model is Member else every.using(alias)
        for slug, saved in list(rows.values_list("slug", name)):
            token = latest.tokens.get((name, slug))
            if token is None or not (trusted or token in (saved, "")):
                token, outcome = saved and new_token(), "replaced"
            else:
                outcome = "kept" if token else "withdrawn"
            counts[outcome] += bool(saved or token)
            if token != saved:
                rows.filter(slug=slug).update(**{name: token})
    if counts["kept"]:
        yield f"Kept {counted(counts['kept'], 'invite, seat, public or TV link')} that the site still had."
    if counts["withdrawn"]:
        yield f"Left out {counted(counts['withdrawn'], 'link')} that had been withdrawn or used since the backup."
    if counts["replaced"]:
        yield (
            f"Replaced {counted(counts['replaced'], 'invite, seat, public or TV link')} that may have been withdrawn"
            " since the backup. Organisers will find the new ones under People and Settings. If the site has not been"
            " used since the backup, restore it again with --overwrite --moving to keep the old ones."
        )


def reconcile_chats(alias: str, latest: LinksAndLogins) -> Iterator[str]:
    """Keeps only the group chats that `latest` still posts to. Any other may have been disconnected for a reason."""
    stopped = 0
    for chat in list(GroupChat.objects.using(alias).exclude(secret="").select_related("campaign")):
        if now := latest.chats.get((chat.campaign.slug, chat.secret, chat.chat_id)):
            chat.last_digest, chat.topics = now
            chat.save(update_fields=CHAT_SETTINGS)
        else:
            erase_secret(chat, "The site was restored from a backup.")
            stopped += 1
    if stopped:
        yield f"Disconnected {counted(stopped, 'group chat')} that may have been changed since the backup."


def reconcile_notice_settings(alias: str, latest: LinksAndLogins) -> Iterator[str]:
    """Sends a player only what `latest` still would. If it does not know them, they may have said stop."""
    unconfirmed = []
    for chosen in list(NoticeSettings.objects.using(alias).select_related("user")):
        unknown = (chosen.muted, "", "")
        chosen.muted, confirmed, address = latest.notice_settings.get((chosen.user_id, chosen.user.username), unknown)
        if not chosen.confirmed_email == confirmed == address:
            if chosen.email_is_confirmed:
                unconfirmed.append(chosen.user.username)
            chosen.confirmed_email = ""
        chosen.save()
    for browser in list(PushSubscription.objects.using(alias)):
        if browser.endpoint not in latest.push_endpoints:
            browser.delete()
    if unconfirmed:
        yield (
            f"Stopped the emails of {listed(sorted(unconfirmed))}, who may have stopped them since the backup."
            " They can confirm their address again under Notices, Push and email."
        )


def reconcile_logins(alias: str, latest: LinksAndLogins) -> Iterator[str]:
    same_password, old_password = set(), []
    users = User.objects.using(alias)
    for pk, username, *saved in list(users.values_list("pk", "username", *CREDENTIALS)):
        now = latest.credentials.get(pk)
        if now != tuple(saved):
            # A new last_login ends the user's password reset links, which the restored credentials would revive.
            users.filter(pk=pk).update(last_login=timezone.now())
        if now and now[0] == saved[0]:
            same_password.add(str(pk))
        elif now:
            old_password.append(username)
    ended = 0
    for session in Session.objects.using(alias).all():
        # Changing a password ends its sessions without deleting them.
        if session.pk not in latest.sessions or session.get_decoded().get(SESSION_KEY) not in same_password:
            session.delete()
            ended += 1
    if ended:
        yield f"Ended {counted(ended, 'login')} that may have been ended since the backup."
    if old_password:
        yield f"Passwords are as they were in the backup, which is a change for {listed(sorted(old_password))}."
