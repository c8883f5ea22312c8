import re

import pytest
from django.utils import timezone

from tests.notifications.players import SITE, Clock
from tests.notifications.stand_ins import MailServer, PushService, serving


@pytest.fixture
def clock(monkeypatch):
    clock = Clock(timezone.now())
    monkeypatch.setattr(timezone, "now", lambda: clock.now)
    return clock


@pytest.fixture
def push_service(settings):
    with serving(PushService()) as service:
        settings.HTTPS, settings.SITE_URL, settings.PUSH_SERVICES = True, SITE, {"stand-in": re.escape(service.url)}
        yield service


@pytest.fixture
def mail_server(settings):
    with serving(MailServer()) as server:
        settings.SENDS_MAIL, settings.SITE_URL, settings.EMAIL_TIMEOUT = True, SITE, 10
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = server.server_address
        yield server
