from collections.abc import Callable
from typing import Any

from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect
from django.utils.cache import add_never_cache_headers


class HtmxLoginRequiredMiddleware(LoginRequiredMiddleware):
    """Every page needs a login unless it says otherwise."""

    def handle_no_permission(
        self, request: HttpRequest, view_func: Callable[..., HttpResponseBase]
    ) -> HttpResponseRedirect | Any:
        # Tell htmx to load the login page whole, or it would swap it in over whatever the player had typed.
        if "HX-Request" in request.headers:
            return HttpResponse(status=401)
        return super().handle_no_permission(request, view_func)

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        # Forbid caching: after Back, a cached page shows old gold, and its forms' one-time keys are used up.
        if "Cache-Control" not in response:
            add_never_cache_headers(response)
        return response
