"""How large a request can be, and how often it can come. docs/hosting.md states each limit."""

import re
import time
from contextlib import suppress
from ipaddress import ip_address
from typing import Any

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseNotAllowed
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin

from campaigns.models import Member
from campaigns.photos.limits import LARGEST_PHOTO, PHOTO_TOO_LARGE
from campaigns.stale_forms import fingerprint
from campaigns.views.photos import PHOTO_ROUTES
from pitfighter.transfers.campaign_file import reading

METHODS = ("GET", "HEAD", "POST")
# The entry of settings.RATES for each route that lets somebody in. They are counted apart from other anonymous forms.
RATE_FOR = {"login": "log_in", "password_reset_confirm": "log_in", "setup": "log_in", "invite": "join", "claim": "join"}
WITH_A_PORT = r"^([\d.]+):\d+$|^\[(.+)\](?::\d+)?$"
LARGEST_FORM, FORM_TOO_LARGE = 2_500_000, "That form is too large. A file in one is at most 2 MB."
# Room for the rest of the form around the file.
REST_OF_THE_FORM = 100_000
LARGEST_UPLOAD = reading.LARGEST_FILE + REST_OF_THE_FORM
# BufferingAdapter sets this on a request whose large body it has not received yet, and gets a refusal or GO_AHEAD.
SIZE_CHECK_ONLY, GO_AHEAD = "pitfighter.only_asking", 202


class ClientAddressMiddleware(MiddlewareMixin):
    """Each proxy appends the address that it saw. Anything further left is whatever the client chose to send."""

    def process_request(self, request: HttpRequest) -> None:
        hops = request.headers.get("X-Forwarded-For", "").replace(",", " ").split()
        if 0 < settings.PROXIES <= len(hops):
            # Some proxies add the port, and some write "unknown".
            with suppress(ValueError):
                request.META["REMOTE_ADDR"] = str(ip_address(re.sub(WITH_A_PORT, r"\1\2", hops[-settings.PROXIES])))


class LimitsMiddleware(MiddlewareMixin):
    """Limits request sizes and rates, in each process. Comes before the CSRF check, which would read the body."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        return None if request.method in METHODS else HttpResponseNotAllowed(METHODS)

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        if (key := getattr(request, "counted_as_a_guess", None)) and request.user.is_authenticated:
            with suppress(ValueError):
                cache.decr(key)
        return response

    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponse | None:
        route = request.resolver_match.url_name if request.resolver_match else ""
        if request.method != "POST" and route != "export_campaign":
            return None
        length = request.headers.get("Content-Length", "").lstrip("0")
        if length.isdecimal() and (size := int(length[:20])) > LARGEST_FORM:
            most, why = _largest_body(request, route or "")
            if size > most:
                return _refused(413, why)
        if request.META.get(SIZE_CHECK_ONLY):
            return HttpResponse(status=GO_AHEAD)
        return _rate_limited(request, route or "")


def _largest_body(request: HttpRequest, route: str) -> tuple[int, str]:
    """How much this visitor may send to this route, and what they are told if they send more."""
    if route == "import_campaign" and request.user.is_authenticated:
        return LARGEST_UPLOAD, reading.TOO_LARGE
    if route in PHOTO_ROUTES and request.resolver_match:
        lookup = {f"campaign__{PHOTO_ROUTES[route]}": request.resolver_match.kwargs["slug"]}
        if request.user.is_authenticated and Member.objects.seats_of(request.user.pk).filter(**lookup).exists():
            return LARGEST_PHOTO + REST_OF_THE_FORM, PHOTO_TOO_LARGE
        return LARGEST_FORM, "Only a member of the campaign can send a photo. Log in, and try again."
    return LARGEST_FORM, FORM_TOO_LARGE


def _rate_limited(request: HttpRequest, route: str) -> HttpResponse | None:
    address = request.META["REMOTE_ADDR"]
    if request.user.is_authenticated:
        counters = [_counter(route if route in settings.RATES else "member", request.user.pk)]
    elif route in RATE_FOR:
        # Count each browser too: a club shares one address, and no one phone should use up everyone's allowance.
        browser = fingerprint([address, request.COOKIES.get(settings.CSRF_COOKIE_NAME)])
        counters = [_counter(RATE_FOR[route], address), _counter("browser", browser)]
    else:
        counters = [_counter(route if route in settings.RATES else "stranger", address)]
    for key, most, seconds in counters:
        if cache.get(key, 0) >= most:
            response = _refused(429, f"That can be done {most} times in {seconds // 60} min. Wait, and try again.")
            response["Retry-After"] = seconds
            return response
    for key, _, seconds in counters:
        cache.add(key, 0, 2 * seconds)
        cache.incr(key)
    if route == "login" and not request.user.is_authenticated:
        # Remember the counter, so that the attempt can be taken off it if the password is right.
        request.counted_as_a_guess = counters[0][0]  # type: ignore[attr-defined]
    return None


def _counter(kind: str, whose: object) -> tuple[str, int, int]:
    """A counter's cache key, and how many requests are allowed in how many seconds."""
    most, seconds = settings.RATES[kind]
    return f"{kind}:{whose}:{int(time.time() // seconds)}", most, seconds


def _refused(status: int, why: str) -> HttpResponse:
    return HttpResponse(render_to_string("400.html", {"why": why}), status=status, headers={"Refusal": why})
