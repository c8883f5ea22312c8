"""The notice of tomorrow's fixture."""

from contextlib import suppress
from datetime import timedelta
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from campaigns.gateway import locked
from campaigns.models import Campaign, Fixture, FixtureTeam
from campaigns.revisions import Scope
from campaigns.rules.refusal import Refusal
from pitfighter.notifications import inbox
from pitfighter.notifications.models import OPEN, Awaited, Notice, NoticeKind

# On the campaign's clock. Midnight would wake people.
FROM_HOUR = 10


def is_reminder_due(fixture: Fixture) -> bool:
    zone = fixture.campaign.zone
    now = timezone.now().astimezone(zone)
    return now.hour >= FROM_HOUR and fixture.at.astimezone(zone).date() == now.date() + timedelta(days=1)


def reminder_fields(fixture: Fixture) -> dict[str, Any]:
    """What makes a notice count as this fixture's reminder."""
    return {"awaits": Awaited.FIXTURE, "subject": fixture.slug, "until": fixture.at}


def outdated_reminders(campaign: Campaign) -> list[Notice]:
    """The reminders of fixtures that have since been moved or dropped."""
    as_told = campaign.fixtures.filter(slug=OuterRef("subject"), at=OuterRef("until"))
    return list(campaign.notices.filter(OPEN, ~Exists(as_told), awaits=Awaited.FIXTURE))


def due_reminders(campaigns: QuerySet[Campaign]) -> list[Notice]:
    now, still_open = timezone.now(), campaigns.filter(state=Campaign.State.OPEN)
    soon = Fixture.objects.using(campaigns.db).filter(at__range=(now, now + timedelta(days=2)), campaign__in=still_open)
    told = Notice.objects.filter(
        OPEN, awaits=Awaited.FIXTURE, subject=OuterRef("fixture__slug"), user=OuterRef("team__owner__user")
    )
    untold = FixtureTeam.objects.using(campaigns.db).filter(
        ~Exists(told), fixture__in=soon.unplayed_or_proposed(), team__owner__user__isnull=False
    )
    return [
        notice
        for each in untold.select_related("fixture__campaign", "team__owner")
        if is_reminder_due(each.fixture)
        for notice in _reminder(each.fixture, each.team.owner.user_id or 0)
    ]


def _reminder(fixture: Fixture, user: int) -> list[Notice]:
    campaign = fixture.campaign
    at = fixture.at.astimezone(campaign.zone)
    # It names the day, since it may be read on it.
    text = f"Tomorrow, {at:%A}, at {at:%H:%M}: {fixture}."
    if fixture.by_app:
        text += " The app fights it, if every owner has accepted it and finished their last match."
    url = fixture.get_absolute_url()
    return inbox.unsaved_notices(
        campaign, [user], kind=NoticeKind.FIXTURE, text=text, leads_to=url, **reminder_fields(fixture)
    )


def remind_of_fixtures() -> None:
    for campaign_id in {notice.campaign_id for notice in due_reminders(Campaign.objects.all())}:
        # Read again under the lock, since a fixture may have moved, a player left or the campaign been archived.
        with suppress(Refusal), locked(campaign_id, Scope.POSTS):
            inbox.update(new=due_reminders(Campaign.objects.filter(pk=campaign_id)))
