"""When somebody last looked at each campaign's news.

This is kept in a cookie, so that reading a page never writes to the database, where it would queue behind every form.
"""

from contextlib import suppress
from datetime import UTC, datetime, timedelta

from django.conf import settings
from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from campaigns.models import Member
from pitfighter.league.front_pages.news import NEWS_FOR

COOKIE = "last_looked"
# Pages that are opened within this long of each other are one visit, and all show the same news.
BETWEEN_VISITS = timedelta(hours=1)
# How far back the news goes on a device that has never shown it.
FIRST_LOOK = timedelta(days=14)
# A cookie holds 4 kB.
MOST_SEATS = 40


class NewsCookie:
    def __init__(self, request: HttpRequest) -> None:
        # By seat, least recent first: when the visit before this one ended, and when this one last showed the news.
        self.visits: dict[str, list[int]] = {}
        with suppress(signing.BadSignature):
            self.visits = signing.loads(request.COOKIES.get(COOKIE, ""), salt=COOKIE)
        self.is_redraw = "HX-Request" in request.headers or "Seen-Revision" in request.headers

    def record_visit(self, seat: Member) -> datetime:
        """Notes that the seat's news is being shown, and returns the time that it should go back to."""
        now = timezone.now()
        first = _milliseconds(now - FIRST_LOOK)
        since, latest = self.visits.pop(seat.slug, (first, first))
        # A redraw never begins a visit, or the news would vanish from under its reader.
        if not self.is_redraw and latest < _milliseconds(now - BETWEEN_VISITS):
            since = latest
        self.visits[seat.slug] = [since, _milliseconds(now)]
        return datetime.fromtimestamp(since / 1000, UTC)

    def set_on(self, response: HttpResponse) -> HttpResponse:
        kept = signing.dumps(dict(list(self.visits.items())[-MOST_SEATS:]), salt=COOKIE)
        secure = settings.SESSION_COOKIE_SECURE
        response.set_cookie(COOKIE, kept, max_age=NEWS_FOR, secure=secure, httponly=True, samesite="Lax")
        return response


def _milliseconds(at: datetime) -> int:
    return int(at.timestamp() * 1000)
