"""One HTTP POST to another service, for a delivery. The caller has checked that the address is that service's."""

from contextlib import suppress
from email.utils import parsedate_to_datetime
from typing import Any

import requests
from django.conf import settings
from django.utils import timezone

from pitfighter.notifications.delivery import PermanentFailure, TemporaryFailure


def post(url: str, **content: Any) -> requests.Response:
    """Follows no redirect, which could lead to any host."""
    try:
        return requests.post(url, timeout=settings.DELIVERY_TIMEOUT, allow_redirects=False, **content)
    except requests.RequestException:
        # The error's own words quote the address.
        raise TemporaryFailure("The service did not answer.") from None


def require_success(response: requests.Response) -> None:
    status = response.status_code
    if status in (408, 429) or status >= 500:
        raise TemporaryFailure(f"The service is busy or down ({status}).", status=status, retry_after=_wait(response))
    if status >= 300:
        raise PermanentFailure(f"The service refused it ({status}).", status=status)


def _wait(response: requests.Response) -> float:
    """Retry-After in seconds. The header is either a number of them or a date."""
    header = response.headers.get("Retry-After", "")
    if header.replace(".", "", 1).isdecimal():
        return float(header)
    with suppress(ValueError, TypeError):
        return max(0, (parsedate_to_datetime(header) - timezone.now()).total_seconds())
    return 0
