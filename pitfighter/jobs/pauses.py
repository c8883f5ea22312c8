"""Letting forms through while background work writes."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from django.conf import settings
from django.db import connection

# In seconds. A waiting form tries again every 0.1, so a pause of half this long cannot be missed.
LONGEST_STRETCH = 0.2


@contextmanager
def pausing_between_writes() -> Iterator[None]:
    """Pauses between transactions. SQLite keeps no queue for its lock, so a waiting form gets in only by a gap."""
    resumed = time.monotonic()

    def pause_if_due(execute: Callable[..., Any], sql: str, *args: Any) -> Any:
        nonlocal resumed
        if sql.startswith("BEGIN") and (worked := time.monotonic() - resumed) > LONGEST_STRETCH:
            # No transaction lasts over a second. Any more time than that went on reading, which holds up nobody.
            time.sleep(settings.PAUSE_BETWEEN_STEPS * min(worked, 1))
            resumed = time.monotonic()
        return execute(sql, *args)

    with connection.execute_wrapper(pause_if_due):
        yield
