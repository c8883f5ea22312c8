"""The match for the whole room, on a TV."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from campaigns.views.pages import Page, public_url
from pitfighter.sequence.views.bill import Bill


def screen(request: HttpRequest, slug: str) -> HttpResponse:
    page = Page(request, matches__slug=slug)
    if page.unchanged:
        return page.no_content()
    match = get_object_or_404(page.campaign.matches.in_the_arena(), slug=slug)
    later = page.campaign.matches.in_the_arena().filter(number__gt=match.number)
    context = {
        "match": match,
        "bill": Bill(match),
        "slip": public_url(request, f"{match.get_absolute_url()}#slip"),
        "next_match": None if match.is_undecided else later.last(),
    }
    return page.render("fight/screen.html", context)
