"""Sending a message to another service, through the task queue.

A delivery is queued in the transaction that causes it, so one that is rolled back sends nothing. Each service has a
queue and a thread of its own, so one that hangs holds up neither the others nor a job.
"""

import logging
from abc import ABC, abstractmethod
from datetime import timedelta
from threading import Thread
from typing import Any

from django.conf import settings
from django.db import connection
from django.utils import timezone
from django.utils.module_loading import import_string
from django_tasks import DEFAULT_TASK_BACKEND_ALIAS, DEFAULT_TASK_QUEUE_NAME, TaskResultStatus, task
from django_tasks_db.management.commands.db_worker import Worker
from django_tasks_db.models import DBTaskResult

from campaigns.models.base import new_token

# The wait before each attempt after the first.
RETRY_WAITS = [timedelta(minutes=minutes) for minutes in (1, 5, 30, 120, 360)]
LONGEST_WAIT = timedelta(days=1)
# Far longer than any attempt takes, so its worker must have been stopped.
LOST_AFTER = timedelta(minutes=2)
# This process's threads, by service.
_senders: dict[str, Thread] = {}


class DeliveryFailure(Exception):
    """Its message is shown and logged, so it must not hold an address."""

    def __init__(self, why: str, *, status: int | None = None, retry_after: float = 0) -> None:
        super().__init__(why)
        # The service's HTTP status, and how many seconds it asked to be left alone.
        self.status, self.retry_after = status, retry_after


class TemporaryFailure(DeliveryFailure):
    pass


class PermanentFailure(DeliveryFailure):
    pass


class BaseDelivery(ABC):
    """One message to one place. settings.DELIVERIES lists the kinds, and only the worker imports them."""

    @abstractmethod
    def send(self) -> None:
        """Raises a DeliveryFailure if the message did not arrive. It runs outside any transaction."""

    def on_success(self) -> None:  # noqa: B027
        """Called after `send` has returned. Whatever goes wrong here, the message is not sent again."""

    @abstractmethod
    def on_failure(self, failure: DeliveryFailure, *, final: bool) -> None:
        """Called after each failed attempt. `final` is whether it was the last."""


def enqueue(kind: str, /, *, service: str, delay: timedelta = timedelta(), **arguments: Any) -> None:
    """Queues `settings.DELIVERIES[kind](**arguments).send()`. The arguments are stored as JSON: pass no secret."""
    _enqueue(delay, kind=kind, service=service, arguments=arguments, attempt=0)


def _enqueue(delay: timedelta, **call: Any) -> None:
    deliver.using(queue_name=call["service"], run_after=timezone.now() + delay).enqueue(**call)


@task
def deliver(*, kind: str, service: str, arguments: dict[str, Any], attempt: int) -> None:
    delivery: BaseDelivery = import_string(settings.DELIVERIES[kind])(**arguments)
    try:
        delivery.send()
    except Exception as error:
        failure = error if isinstance(error, DeliveryFailure) else _unexpected(kind, error)
        final = isinstance(failure, PermanentFailure) or attempt >= len(RETRY_WAITS)
        if not final:
            asked = timedelta(seconds=min(failure.retry_after, LONGEST_WAIT.total_seconds()))
            wait = asked if asked > timedelta() else RETRY_WAITS[attempt]
            _enqueue(wait, kind=kind, service=service, arguments=arguments, attempt=attempt + 1)
        delivery.on_failure(failure, final=final)
    else:
        delivery.on_success()


def _unexpected(kind: str, error: Exception) -> TemporaryFailure:
    # Only its type is logged, since a library's message may quote a secret address.
    logging.getLogger(__name__).error("A delivery by %s broke with %s", kind, type(error).__name__)
    return TemporaryFailure("Something broke on this server.")


def start_senders() -> None:
    """Starts a thread for each service that has something due, and queues again what a stopped worker was sending."""
    deliveries = DBTaskResult.objects.exclude(queue_name=DEFAULT_TASK_QUEUE_NAME)
    lost = deliveries.running().filter(started_at__lt=timezone.now() - LOST_AFTER)
    if lost.exists():
        lost.update(status=TaskResultStatus.READY)
    for service in set(deliveries.ready().values_list("queue_name", flat=True)):
        if service not in _senders or not _senders[service].is_alive():
            _senders[service] = Thread(target=_send_all, args=[service], name=f"send to {service}", daemon=True)
            _senders[service].start()


def _send_all(service: str) -> None:
    try:
        Worker(
            queue_names=[service],
            excluded_queue_names=[],
            backend_name=DEFAULT_TASK_BACKEND_ALIAS,
            worker_id=new_token(),
            batch=True,
            interval=1,
            startup_delay=False,
            max_tasks=None,
        ).run()
    finally:
        connection.close()
