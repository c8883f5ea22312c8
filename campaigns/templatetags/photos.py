"""The `photo` tag, built in to every template."""

from collections import defaultdict
from typing import Any, cast

from django import template
from django.urls import reverse
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from campaigns.cache import cached
from campaigns.models import Photo

register = template.Library()
# By `photo_key`, the slug of each photo and whether it is public.
PhotoIndex = dict[str, list[tuple[str, bool]]]
IMAGE = '<img class="photo {size}" src="{src}" alt="{alt}" loading="lazy">'
LINKED_IMAGE = f'<a class="photo-link" href="{{href}}">{IMAGE}</a>'


@register.simple_tag(takes_context=True)
def photo(context: template.Context, subject: Any, size: str = "small", *, linked: bool = False) -> SafeString:
    """The photo of a warrior, a fighter or a team, or each of a match's. Nothing if there is none.

    A `linked` one opens at full size. A page that needs no login is given only those that are public.
    """
    route, token = ("tv_photo", context["tv_link"]) if "tv_link" in context else ("public_photo", context.get("public"))
    photos = _index(context).get(subject.photo_key, [])

    def address(slug: str, size: str) -> str:
        return reverse(route, args=[token, slug, size]) if token else reverse("photo", args=[slug, size])

    alt = f"Photo of {getattr(subject, 'name', subject)}" if linked else ""
    shown = (
        {"size": size, "src": address(slug, size), "href": linked and address(slug, "large"), "alt": alt}
        for slug, is_public in photos
        if is_public or not token
    )
    return format_html_join("", LINKED_IMAGE if linked else IMAGE, shown)


def _index(context: template.Context) -> PhotoIndex:
    """All of the campaign's photos are listed by one query, which is kept until its general revision changes."""
    # The outermost of these lasts for the whole page, whatever it includes.
    kept = cast(dict[str, PhotoIndex], context.render_context.dicts[0])
    if __name__ not in kept:
        campaign = context["campaign"]
        kept[__name__] = cached(campaign, "photos", 0, lambda: _read_index(campaign.slug))
    return kept[__name__]


def _read_index(campaign_slug: str) -> PhotoIndex:
    index = defaultdict(list)
    rows = Photo.objects.filter(campaign__slug=campaign_slug)
    for slug, is_public, warrior, team, match in rows.values_list("slug", "is_public", "warrior", "team", "match"):
        index[f"warrior:{warrior}" if warrior else f"team:{team}" if team else f"match:{match}"].append(
            (slug, is_public)
        )
    return dict(index)
