"""What a player is told when their form has waited too long for the database's lock."""

from django.db import OperationalError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

BUSY = "The site is too busy, so nothing has been done yet. What you entered is kept."
# A lock timeout, as SQLite names it and as PostgreSQL numbers it, and a deadlock that PostgreSQL has broken.
TIMED_OUT = ("SQLITE_BUSY", "55P03", "40P01")


class BusyDatabaseMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        cause = getattr(error.__cause__, "sqlite_errorname", None) or getattr(error.__cause__, "sqlstate", None)
        if not (isinstance(error, OperationalError) and cause in TIMED_OUT):
            return None
        response = render(request, "503.html", {"why": BUSY}, status=503)
        # The page's script shows this, and sends the form again by itself.
        response["Refusal"] = f"{BUSY} It is being sent again."
        return response
