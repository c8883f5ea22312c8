"""Filters and tags for what members write, built in to every template."""

from datetime import timedelta
from typing import Any

from django import template
from django.utils import timezone

from campaigns.cache import cached
from campaigns.markdown import inline_markdown, markdown
from campaigns.models import Campaign, Post, PostKind

MOST_RECENT, RECENT_FOR = 3, timedelta(days=14)

register = template.Library()
register.filter("markdown", markdown)
register.filter("inline_markdown", inline_markdown)


@register.inclusion_tag("campaigns/posts/parts.html#recent_announcements", takes_context=True)
def recent_announcements(context: template.Context, most: int = MOST_RECENT) -> dict[str, Any]:
    """For a campaign's front page, which must link the `posts` stylesheet."""
    campaign = context["campaign"]
    latest = cached(campaign, "announcements", campaign.revision, lambda: _latest_announcements(campaign))
    recent = [each for each in latest[:most] if each.written_at > timezone.now() - RECENT_FOR]
    return {name: context[name] for name in ("campaign", "member", "organising", "archived")} | {
        "recent": recent,
        "has_any": bool(latest),
    }


def _latest_announcements(campaign: Campaign) -> list[Post]:
    return list(Post.objects.about(campaign, PostKind.ANNOUNCEMENT).reverse()[:MOST_RECENT])
