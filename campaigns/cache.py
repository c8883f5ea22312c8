"""What many visitors see alike is read or drawn once, and kept in this process until its revision changes."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import lru_cache
from threading import Lock
from typing import TypeVar, cast

from django.core.cache import caches

from campaigns.models import Campaign

T = TypeVar("T")


def cached(
    campaign: Campaign,
    name: str,
    revision: Hashable,
    read: Callable[[], T],
    keep_if: Callable[[T], bool] = lambda _: True,
) -> T:
    """Keeps what `read` returns until its subject's `revision` changes, or the campaign's `general_revision` does.

    Both must have been read before any row that `read` uses, or old data could be kept as new.
    """
    cache, key, revisions = caches["pages"], f"{campaign.slug}:{name}", (campaign.general_revision, revision)
    # One change sends every phone back for the same page. The other threads wait for the first, and do not repeat it.
    with _lock_for(key):
        kept_at, value = cache.get(key, (None, None))
        if kept_at != revisions and keep_if(value := read()):
            cache.set(key, (revisions, value))
    return cast(T, value)


def cached_for_each(
    campaigns: Sequence[Campaign],
    name: str,
    revision: Callable[[Campaign], Hashable],
    read: Callable[[Sequence[Campaign]], Mapping[int, T]],
    keep_if: Callable[[T], bool] = lambda _: True,
) -> dict[int, T]:
    """`cached`, by campaign id. `read` takes them all at once, so that the queries do not grow with the campaigns."""
    read_once = lru_cache(lambda: read(campaigns))

    def for_one(campaign: Campaign) -> T:
        return cached(campaign, name, revision(campaign), lambda: read_once()[campaign.pk], keep_if)

    return {campaign.pk: for_one(campaign) for campaign in campaigns}


@lru_cache(1024)
def _lock_for(key: str) -> Lock:
    return Lock()
