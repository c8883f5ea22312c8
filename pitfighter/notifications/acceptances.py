"""Asking owners to accept the coming week's fixtures that the app is to fight."""

from contextlib import suppress
from datetime import timedelta

from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from campaigns.gateway import locked
from campaigns.models import Campaign, Fixture
from campaigns.revisions import Scope
from campaigns.rules.refusal import Refusal
from pitfighter.notifications import inbox
from pitfighter.notifications.models import OPEN, Awaited, Notice, NoticeKind
from pitfighter.notifications.recipients import awaited_user_ids, unaccepted_fixture_teams

ASKED_BEFORE = timedelta(days=7)


def ask_for_acceptances() -> None:
    for fixture in _to_ask_about():
        with suppress(Refusal), locked(fixture.campaign_id, Scope.POSTS):
            for still_due in _to_ask_about().filter(pk=fixture.pk):
                _ask(still_due)


def _to_ask_about() -> QuerySet[Fixture]:
    """Owners are asked once for each time that a fixture is given."""
    now = timezone.now()
    soon = Fixture.objects.filter(at__range=(now, now + ASKED_BEFORE), campaign__state=Campaign.State.OPEN)
    asked = Notice.objects.filter(
        campaign=OuterRef("campaign"), awaits=Awaited.ACCEPTANCE, subject=OuterRef("slug"), until=OuterRef("at")
    )
    return soon.filter(~Exists(asked), pk__in=unaccepted_fixture_teams(soon).values("fixture"))


def _ask(fixture: Fixture) -> None:
    campaign = fixture.campaign
    new = inbox.unsaved_notices(
        campaign,
        awaited_user_ids(campaign, Awaited.ACCEPTANCE, fixture.slug),
        kind=NoticeKind.CHALLENGE,
        text=f"Accept {fixture}, and the app will fight it on {campaign.format_day_and_time(fixture.at)}.",
        leads_to=fixture.get_absolute_url(),
        awaits=Awaited.ACCEPTANCE,
        subject=fixture.slug,
        until=fixture.at,
    )
    inbox.update(new=new, done=list(campaign.notices.filter(OPEN, awaits=Awaited.ACCEPTANCE, subject=fixture.slug)))
