"""Tags for navigation and for long lists, built in to every template."""

from functools import lru_cache

from django import template
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from campaigns.forms.fields import option_tags
from campaigns.models import Team
from campaigns.models.base import SluggedModel

register = template.Library()
register.simple_tag(option_tags)


@register.simple_tag(takes_context=True)
def tab(
    context: template.RequestContext, route: str, row: SluggedModel | str, label: str, also: str = ""
) -> SafeString:
    """A navigation tab's link. `also` names the other routes that are under this tab."""
    here = context.request.resolver_match.url_name if context.request.resolver_match else ""
    current = "page" if here == route else "true" if here in also.split() else "false"
    return _tab_link(route, getattr(row, "slug", row), label, current)


@lru_cache(2048)
def _tab_link(route: str, slug: str, label: str, current: str) -> SafeString:
    return format_html('<a href="{}" aria-current="{}">{}</a>', reverse(route, args=[slug]), current, label)


@register.simple_tag(takes_context=True)
def team_url(context: template.RequestContext, team: Team) -> str:
    """The team's URL, or its public URL for somebody who came by the public link."""
    if token := context.get("public"):
        return reverse("public_team", args=[token, team.slug])
    return team.get_absolute_url()


@register.simple_tag(takes_context=True)
def sort_heading(context: template.RequestContext, sort: str, label: str, title: str = "") -> SafeString:
    """A table's heading. Where the page has a `sort`, it is a link that sorts by it."""
    words = format_html('<abbr title="{}">{}</abbr>', title, label) if title else label
    if not context.get("sort"):
        return format_html('<th scope="col">{}</th>', words)
    query = context.request.GET.copy()
    query["sort"] = sort
    query.pop("page", None)
    order = "none" if sort != context["sort"] else "ascending" if sort == "team" else "descending"
    return format_html('<th scope="col" aria-sort="{}"><a href="?{}">{}</a></th>', order, query.urlencode(), words)
