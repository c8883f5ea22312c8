"""A tournament on a TV. It is the same for the GM as for a player, since the whole room can see it."""

from django.http import HttpRequest, HttpResponse

from pitfighter.tournaments.spectators import scoreboard
from pitfighter.tournaments.views.tournament import TournamentPage


def tv_page(request: HttpRequest, slug: str) -> HttpResponse:
    page = TournamentPage(request, tournaments__slug=slug)
    board = scoreboard(page.campaign.tournaments.get(slug=slug), for_tv=True)
    return page.render("tournaments/tv.html", {"board": board})
