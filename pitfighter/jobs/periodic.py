"""Running settings.PERIODIC_TASKS in the worker, every few seconds, and settings.PROMPT_TASKS more often."""

import logging
import time
from threading import Thread

from django.conf import settings
from django.db import connection
from django.utils.module_loading import import_string

PERIODIC_SECONDS, PROMPT_SECONDS = 5, 0.4


def start_periodic_tasks() -> None:
    """Starts each periodic task in a thread of its own, so that a long one holds up no other."""
    for names, pause in ((settings.PERIODIC_TASKS, PERIODIC_SECONDS), (settings.PROMPT_TASKS, PROMPT_SECONDS)):
        for name in names:
            Thread(target=_repeat, args=[name, pause], name=name, daemon=True).start()


def _repeat(name: str, pause: float) -> None:
    task = import_string(name)
    while True:
        try:
            task()
        except Exception:
            logging.getLogger(__name__).exception("%s failed, and will be tried again", name)
            time.sleep(PERIODIC_SECONDS - pause)
        finally:
            connection.close()
        time.sleep(pause)
