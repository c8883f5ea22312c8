"""Adding notices, reading them and ending them.

Every page shows the count of unread ones, so it is kept on the account, which each request has loaded already.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, transaction
from django.db.models import Count, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.utils import timezone

from campaigns.gateway import lock_rows
from campaigns.models import Campaign
from pitfighter.accounts.models import User
from pitfighter.notifications.models import OPEN, UNREAD, Notice
from pitfighter.notifications.recipients import awaited_user_ids

KEPT_FOR = timedelta(days=60)
# Notices deleted at a time.
BATCH = 500


def unsaved_notices(campaign: Campaign, users: Iterable[int], **fields: Any) -> list[Notice]:
    """One for each account, unsaved. A sample league's stay in the inbox."""
    is_real = not campaign.is_sample
    fields |= {"to_push": is_real and settings.HTTPS, "to_email": is_real and settings.SENDS_MAIL}
    return [Notice(user_id=user, campaign_id=campaign.pk, at=timezone.now(), **fields) for user in users]


def outdated_notices(campaign: Campaign, awaited: Sequence[str], by: Sequence[Notice]) -> list[Notice]:
    """The open notices of these sorts whose reader no longer has to act, or that a new one replaces."""
    still_open = list(campaign.notices.filter(OPEN, awaits__in=awaited)) if awaited else []
    subjects = {(notice.awaits, notice.subject) for notice in still_open} - {(new.awaits, new.subject) for new in by}
    waiting = {each: awaited_user_ids(campaign, *each) for each in subjects}
    return [notice for notice in still_open if notice.user_id not in waiting.get((notice.awaits, notice.subject), ())]


def update(*, new: Sequence[Notice] = (), done: Sequence[Notice] = (), alias: str = DEFAULT_DB_ALIAS) -> None:
    with _changing_inboxes({notice.user_id for notice in (*new, *done)}, alias):
        notices = Notice.objects.using(alias)
        if done:
            notices.filter(pk__in=[notice.pk for notice in done]).update(is_done=True)
        # Nobody is asked twice about one subject.
        notices.bulk_create(new, ignore_conflicts=True)


def mark_read(user: User, notices: Iterable[Notice]) -> None:
    with _changing_inboxes({user.pk}):
        user.notices.filter(pk__in=[notice.pk for notice in notices]).update(is_read=True)
    user.refresh_from_db(fields=["unread_notices"])


def delete(notices: QuerySet[Notice]) -> None:
    with _changing_inboxes(set(notices.values_list("user", flat=True))):
        notices.delete()


@contextmanager
def _changing_inboxes(user_ids: set[int], alias: str = DEFAULT_DB_ALIAS) -> Iterator[None]:
    """Locks these accounts before any of their notices is touched, and afterwards counts the unread ones again."""
    if not user_ids:
        yield
        return
    users = User.objects.using(alias).filter(pk__in=user_ids)
    unread = Notice.objects.filter(UNREAD, user=OuterRef("pk")).order_by().values("user").annotate(count=Count("pk"))
    with transaction.atomic(alias, savepoint=False):
        lock_rows(users)
        yield
        users.update(unread_notices=Coalesce(Subquery(unread.values("count")), 0))


def expire_notices() -> None:
    """Ends the notices whose day has passed, and deletes old ones."""
    now = timezone.now()
    update(done=list(Notice.objects.filter(OPEN, until__lte=now)[:BATCH]))
    if old := list(Notice.objects.filter(at__lt=now - KEPT_FOR).order_by("at").values_list("pk", flat=True)[:BATCH]):
        delete(Notice.objects.filter(pk__in=old))
