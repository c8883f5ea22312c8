"""Adding notices, reading them and ending them.

Every page shows the count of unread ones, so it is kept on the account, which each request has loaded already.
"""

from collections.abc import Iterable, Sequence
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, connections, transaction
from django.db.models import Count, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.utils import timezone

from campaigns.models import Campaign
from pitfighter.accounts.models import User
from pitfighter.notifications.models import OPEN, UNREAD, Notice
from pitfighter.notifications.waiting import waiting_for

KEPT_FOR = timedelta(days=60)
# Notices deleted at a time.
BATCH = 500


def new_notices(campaign: Campaign, users: Iterable[int], **fields: Any) -> list[Notice]:
    """One for each account, unsaved. A sample league's stay in the inbox."""
    is_real = not campaign.is_sample
    fields |= {"to_push": is_real and settings.HTTPS, "to_email": is_real and settings.SENDS_MAIL}
    return [Notice(user_id=user, campaign_id=campaign.pk, at=timezone.now(), **fields) for user in users]


def overtaken(campaign: Campaign, awaited: Sequence[str], by: Sequence[Notice]) -> list[Notice]:
    """The open notices of these sorts that wait for their reader no longer, or that a new one replaces."""
    still_open = list(campaign.notices.filter(OPEN, awaits__in=awaited)) if awaited else []
    subjects = {(notice.awaits, notice.subject) for notice in still_open} - {(new.awaits, new.subject) for new in by}
    waiting = {each: waiting_for(campaign, *each) for each in subjects}
    return [notice for notice in still_open if notice.user_id not in waiting.get((notice.awaits, notice.subject), ())]


def update(*, new: Sequence[Notice] = (), done: Sequence[Notice] = (), alias: str = DEFAULT_DB_ALIAS) -> None:
    """Call this in a transaction."""
    notices = Notice.objects.using(alias)
    if done:
        notices.filter(pk__in=[notice.pk for notice in done]).update(is_done=True)
    # Two workers may both find a reminder due.
    notices.bulk_create(new, ignore_conflicts=True)
    recount({notice.user_id for notice in (*new, *done)}, alias)


@transaction.atomic
def mark_read(user: User, notices: Iterable[Notice]) -> None:
    user.notices.filter(pk__in=[notice.pk for notice in notices]).update(is_read=True)
    recount({user.pk})
    user.refresh_from_db(fields=["unread_notices"])


def delete(notices: QuerySet[Notice]) -> None:
    """Call this in a transaction."""
    users = set(notices.filter(UNREAD).values_list("user", flat=True))
    notices.delete()
    recount(users)


def recount(user_ids: set[int], alias: str = DEFAULT_DB_ALIAS) -> None:
    if not user_ids:
        return
    users = User.objects.using(alias).filter(pk__in=user_ids)
    if connections[alias].vendor == "postgresql":
        # Wait for any other campaign's action that tells them something, so that its notices are counted too.
        list(users.select_for_update(no_key=True).order_by("pk").values_list("pk"))
    unread = Notice.objects.filter(UNREAD, user=OuterRef("pk")).order_by().values("user").annotate(count=Count("pk"))
    users.update(unread_notices=Coalesce(Subquery(unread.values("count")), 0))


def expire_notices() -> None:
    """Ends the notices whose day has passed, and deletes old ones."""
    now = timezone.now()
    if past := list(Notice.objects.filter(OPEN, until__lte=now)[:BATCH]):
        with transaction.atomic():
            update(done=past)
    if old := list(Notice.objects.filter(at__lt=now - KEPT_FOR).order_by("at").values_list("pk", flat=True)[:BATCH]):
        with transaction.atomic():
            delete(Notice.objects.filter(pk__in=old))
