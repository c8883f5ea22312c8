"""The match on a TV. Nobody can scroll one, so its content is cut to fit."""

from functools import partial
from itertools import accumulate
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.text import Truncator

from campaigns.models import AppFight, Match, Phase
from campaigns.views.pages import Page, shareable_url
from pitfighter.matches.details import MatchDetails
from pitfighter.matches.replay import Replay
from pitfighter.matches.services import app_fights

# The lines of stakes under each team on the odds board, by the number of teams.
MOST_STAKES = {2: 7, 3: 5, 4: 5, 5: 4, 6: 4, 7: 2, 8: 2}
# The same, where a tip takes some of the room.
MOST_STAKES_BESIDE_A_TIP = {2: 4, 3: 3, 4: 3, 5: 2, 6: 2, 7: 1, 8: 1}
# In characters.
LONG_NAME, MOST_COMMENTARY = 24, 160


def tv_page(request: HttpRequest, slug: str) -> HttpResponse:
    page = Page(request, matches__slug=slug)
    match = get_object_or_404(page.campaign.matches.excluding_street_battles(), slug=slug)
    if app_fights.advance_if_overdue(match):
        return tv_page(request, slug)
    later = page.campaign.matches.excluding_street_battles().filter(number__gt=match.number)
    next_match = None if match.is_in_progress else later.last()
    return page.render("matches/tv.html", tv_context(request, match, with_the_log=True) | {"next_match": next_match})


def tv_context(request: HttpRequest, match: Match, *, with_the_log: bool) -> dict[str, Any]:
    """The log's sentences are for members, since they can hold the reason for a dispute or a correction."""
    details = MatchDetails(match)
    fight = AppFight.objects.fought().filter(match=match).first() if match.phase == Phase.APP_FIGHT else None
    teams = len(details.book.entrants)
    names = [*map(str, details.book.entrants), *(fighter.name for fighter in details.fighters)]
    most_stakes = MOST_STAKES_BESIDE_A_TIP if details.tip or details.tip_is_coming else MOST_STAKES
    return {
        "match": match,
        "details": details,
        "replay": Replay(fight, details.book.entrants).live_context(timezone.now()) if fight else None,
        "slip_url": shareable_url(request, f"{match.get_absolute_url()}#slip"),
        "commentary": partial(_commentary, details, with_the_log=with_the_log),
        "most_stakes": most_stakes.get(teams, 1),
        "is_many": teams > 2,
        "is_crowded": teams > 4,
        "has_long_names": max(map(len, names)) > LONG_NAME,
    }


def _commentary(details: MatchDetails, *, with_the_log: bool) -> list[str]:
    """The latest entries that fit, newest first."""
    latest = [words for _, words in reversed(details.fight_log.commentary[-4:])]
    latest = latest or [details.latest_log_sentence if with_the_log else _stage_in_words(details.match)]
    lines = [Truncator(words).chars(MOST_COMMENTARY) for words in latest]
    return [line for line, total in zip(lines, accumulate(map(len, lines)), strict=True) if total <= MOST_COMMENTARY]


def _stage_in_words(match: Match) -> str:
    if match.phase == Phase.RESULT:
        return "The fight is over."
    return f"{match.scenario.name}. {match.scenario.note}" if match.scenario else "The book is closed."
