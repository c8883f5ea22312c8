"""Notices, how each player gets them, and group chats. A campaign's file holds none of this."""

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from campaigns.models import Campaign, Member


class NoticeKind(models.TextChoices):
    CHALLENGE = "challenge", "Challenges and proposed matches"
    FIXTURE = "fixture", "Tomorrow's fixture"
    BOOK = "book", "A book opens"
    FIGHT = "fight", "The app starts a fight"
    RESULT = "result", "A result to confirm"
    WAGER = "wager", "A wager is settled"
    CAPTIVE = "captive", "Captives"
    APPROVAL = "approval", "Approving a team"
    CORRECTION = "correction", "Corrections"
    TOURNAMENT = "tournament", "A tournament opens, or your bout is ready"
    ANNOUNCEMENT = "announcement", "Announcements"
    CHAT = "chat", "A group chat that you organise fails"


class NoticeChannel(models.TextChoices):
    PUSH = "push"
    EMAIL = "email"


class Awaited(models.TextChoices):
    """What would make a notice out of date. recipients.py says whom each is still waiting for."""

    CHALLENGE = "challenge"
    FIXTURE = "fixture"
    ACCEPTANCE = "acceptance"
    START = "start"
    WAGER = "wager"
    CONFIRMATION = "confirmation"
    RULING = "ruling"
    CAPTIVE = "captive"
    TERMS = "terms"
    APPROVAL = "approval"
    ENTRY = "entry"
    BOUT = "bout"


OPEN = Q(is_done=False) & ~Q(awaits="")
UNREAD = Q(is_read=False, is_done=False)


class Notice(models.Model):
    """One thing that one player is told."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="notices")
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="notices")
    kind = models.CharField(max_length=16, choices=NoticeKind)
    text = models.TextField()
    # The path of the page that it leads to.
    leads_to = models.TextField()
    at = models.DateTimeField(db_index=True)
    # Blank for plain news. `subject` is the slug of the match, team or whatever else is waiting.
    awaits = models.CharField(max_length=16, choices=Awaited, blank=True)
    subject = models.CharField(max_length=12, blank=True)
    # The time of a challenge or a fixture, after which there is nothing to do about it.
    until = models.DateTimeField(null=True)
    is_read = models.BooleanField(default=False)
    # It has been dealt with, by anyone, or overtaken.
    is_done = models.BooleanField(default=False)
    # It has yet to be gathered into a message on that channel.
    to_push = models.BooleanField(default=False)
    to_email = models.BooleanField(default=False)

    class Meta:
        ordering = ("-pk",)
        constraints = [models.UniqueConstraint(fields=("subject", "awaits", "user"), condition=OPEN, name="asked_once")]
        indexes = [
            models.Index(fields=("campaign",), condition=OPEN, name="open_notices"),
            models.Index(fields=("at",), condition=Q(to_push=True), name="notices_to_push"),
            models.Index(fields=("at",), condition=Q(to_email=True), name="notices_to_email"),
        ]

    def __str__(self) -> str:
        return self.text

    def get_absolute_url(self) -> str:
        return reverse("notice", args=[self.pk])

    @property
    def is_unread(self) -> bool:
        return not (self.is_read or self.is_done)


class NoticeSettings(models.Model):
    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="notice_settings")
    # What is turned off: a whole channel, as "email", or one kind on it, as "email:book".
    muted = models.JSONField(default=list)
    # Notices are emailed only while this is the account's address.
    confirmed_email = models.EmailField(blank=True)
    # Why the last email could not be sent.
    email_problem = models.TextField(blank=True)
    last_push = models.DateTimeField(null=True)
    last_email = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"Notice settings of {self.user}"

    def wants(self, channel: str, kind: str) -> bool:
        return channel not in self.muted and f"{channel}:{kind}" not in self.muted

    @property
    def email_is_confirmed(self) -> bool:
        return bool(self.confirmed_email) and self.confirmed_email == self.user.email


class PushSubscription(models.Model):
    """A browser that takes pushes, for as long as the login that asked for them lasts."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="push_subscriptions")
    session = models.OneToOneField(Session, models.CASCADE, related_name="+")
    # A new password or secret key ends a login without deleting its session.
    session_auth_hash = models.CharField(max_length=64)
    endpoint = models.TextField()
    p256dh = models.CharField(max_length=88)
    auth = models.CharField(max_length=24)

    def __str__(self) -> str:
        return f"A browser of {self.user}"


class ConfirmationEmail(models.Model):
    """That an address was asked to confirm itself. It outlives the account, or a new one could ask again at once."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    address_digest = models.CharField(max_length=64, unique=True)
    at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Confirmation email of {self.at}"


class ChatTopic(models.TextChoices):
    FIXTURES = "fixtures", "Fixtures, as they are set, moved or dropped"
    ODDS = "odds", "The odds, when a book opens"
    RESULTS = "results", "Results, and corrections to them"
    DIGEST = "digest", "The night's digest, the morning after"


class ChatStatus(models.TextChoices):
    UNTESTED = "untested", "Not tested yet"
    TESTING = "testing", "A test is on its way"
    WORKING = "working", "The last message arrived"
    RETRYING = "retrying", "A message is held up, and will be tried again"
    FAILED = "failed", "A message did not arrive"
    STOPPED = "stopped", "Nothing is being posted"


class GroupChat(models.Model):
    """Where a campaign's news is posted. Connecting another chat makes a new row, so nothing queued can reach it."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="group_chat")
    connected_by = models.ForeignKey(Member, models.CASCADE, related_name="+")
    # A key of chats.providers.PROVIDERS.
    provider = models.CharField(max_length=16)
    # The part of a webhook's address that lets anyone post, or a bot's token. Blank once it has been withdrawn.
    secret = models.CharField(max_length=200)
    # A Telegram chat, or a Discord thread.
    chat_id = models.CharField(max_length=40, blank=True)
    topics = models.JSONField(default=list)
    status = models.CharField(max_length=16, choices=ChatStatus, default=ChatStatus.UNTESTED)
    # Why, if the status is bad.
    failure = models.TextField(blank=True)
    next_message_at = models.DateTimeField(default=timezone.now)
    # The last night whose digest has been queued or passed over.
    last_digest = models.DateField()

    def __str__(self) -> str:
        return self.provider.title()

    def get_absolute_url(self) -> str:
        return reverse("group_chat", args=[self.campaign.slug])

    def wants(self, topic: ChatTopic) -> bool:
        return topic in self.topics and self.status != ChatStatus.STOPPED
