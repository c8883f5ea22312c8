from dataclasses import dataclass
from datetime import timedelta
from email.utils import format_datetime

import pytest
from django.utils import timezone
from django_tasks_db.models import DBTaskResult

from pitfighter.jobs.services import maintain_jobs
from pitfighter.notifications import delivery
from pitfighter.notifications.delivery import BaseDelivery, enqueue, start_senders
from pitfighter.notifications.http_post import post, require_success
from tests.background import work, work_ahead
from tests.notifications.stand_ins import HANG, WebService, serving

pytestmark = pytest.mark.django_db
failures = []


@dataclass
class Greeting(BaseDelivery):
    url: str

    def send(self):
        require_success(post(self.url, data=b"hello"))

    def on_failure(self, failure, *, final):
        failures.append((str(failure), final))


@pytest.fixture
def service(settings):
    settings.DELIVERIES = {"greeting": f"{__name__}.Greeting"}
    failures.clear()
    with serving(WebService()) as server:
        enqueue("greeting", service="first", url=f"{server.url}/secret")
        yield server


def next_wait():
    queued = DBTaskResult.objects.get(status="READY")
    return round((queued.run_after - queued.enqueued_at).total_seconds())


def test_a_delivery_is_sent_once(service):
    work_ahead()
    assert service.received == [b"hello"]


def test_a_service_that_hangs_is_tried_again(service, settings):
    settings.DELIVERY_TIMEOUT, service.script = 0.05, [HANG]
    work()
    assert failures == [("The service did not answer.", False)]
    settings.DELIVERY_TIMEOUT = 10
    work_ahead()
    assert service.received == [b"hello"]


def test_a_service_that_stays_down_is_given_up_after_six_attempts(service):
    service.script = [(503, {})] * 10
    work_ahead()
    assert [final for _, final in failures] == [False] * 5 + [True]


@pytest.mark.parametrize(("header", "wait"), [("7", 7), ("1" * 400, 86400), ("soon", 60), ("nan", 60), ("-5", 60)])
def test_retry_after_is_obeyed_within_reason(service, header, wait):
    service.script = [(429, {"Retry-After": header})]
    work()
    assert next_wait() == wait


def test_retry_after_can_be_a_date(service):
    service.script = [(503, {"Retry-After": format_datetime(timezone.now() + timedelta(hours=3), usegmt=True)})]
    work()
    assert round(next_wait() / 3600) == 3


@pytest.mark.parametrize("status", [307, 400, 404])
def test_a_refusal_or_a_redirect_is_final(service, status):
    service.script = [(status, {"Location": f"{service.url}/elsewhere"})]
    work_ahead()
    assert service.paths == ["/secret"]
    assert failures == [(f"The service refused it ({status}).", True)]


def test_finished_deliveries_are_pruned(service):
    work()
    DBTaskResult.objects.update(started_at=timezone.now() - timedelta(days=3))
    maintain_jobs()
    assert not DBTaskResult.objects.exists()


@pytest.mark.django_db(transaction=True)
def test_a_delivery_whose_worker_was_stopped_in_mid_send_is_sent_by_the_next(service):
    DBTaskResult.objects.get().claim("stopped")
    DBTaskResult.objects.update(started_at=timezone.now() - timedelta(minutes=3))
    start_senders()
    delivery._senders["first"].join()
    assert service.received == [b"hello"]


@pytest.mark.django_db(transaction=True)
def test_a_service_that_hangs_holds_up_no_other(service, settings):
    settings.DELIVERY_TIMEOUT, service.script = 300, [HANG]
    with serving(WebService()) as other:
        enqueue("greeting", service="second", url=other.url)
        start_senders()
        delivery._senders["second"].join()
    try:
        assert other.received == [b"hello"]
        assert delivery._senders["first"].is_alive()
    finally:
        service.stopping.set()
        delivery._senders["first"].join()
