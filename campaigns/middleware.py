"""An open page polls with the revision that it last saw. If that is still the latest, the reply is an empty 204."""

from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin


class PageUnchanged(Exception):
    pass


def stop_if_unchanged(request: HttpRequest, revision: object) -> None:
    if request.headers.get("Seen-Revision") == str(revision) and not _unread_count_changed(request):
        raise PageUnchanged


def _unread_count_changed(request: HttpRequest) -> bool:
    """As it does when another campaign has a notice for them, or they read one in another tab."""
    seen = request.headers.get("Seen-Unread")
    return seen is not None and seen != str(getattr(request.user, "unread_notices", seen))


class PageUnchangedMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return HttpResponse(status=204) if isinstance(error, PageUnchanged) else None
