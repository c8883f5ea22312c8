"""Notices by email from a real server's worker, through a kill and a restore."""

from datetime import timedelta
from time import sleep

import pytest
from django.db.models import F
from django_tasks_db.models import DBTaskResult

from pitfighter.notifications import confirmation
from pitfighter.notifications.models import Notice
from tests.hosting.site import Server, env_with_test_database, run
from tests.notifications.players import account, correct
from tests.notifications.stand_ins import HANG

pytestmark = [pytest.mark.server, pytest.mark.django_db(transaction=True)]


def wait_for(messages):
    for _ in range(1200):
        if messages:
            return
        sleep(0.1)
    raise TimeoutError


def test_an_email_survives_a_kill_in_mid_send_and_is_not_sent_again_after_a_restore(table, red, mail_server, tmp_path):
    user = account(red)
    user.email = "red@club.test"
    user.save()
    confirmation.confirm_address(user)
    correct(table, red)
    Notice.objects.update(at=F("at") - timedelta(hours=1))
    site = env_with_test_database() | {"EMAIL_URL": f"smtp://127.0.0.1:{mail_server.server_address[1]}"}
    site["PITFIGHTER_URL"] = "http://pits.test"
    assert run(site, "backup", tmp_path / "backup").returncode == 0

    mail_server.script = [HANG]
    with Server(site, tmp_path / "log"):
        wait_for(mail_server.recipients)
    DBTaskResult.objects.update(started_at=F("started_at") - timedelta(minutes=3))
    with Server(site, tmp_path / "log"):
        wait_for(mail_server.received)
    assert "http://pits.test/notices/" in mail_server.received[0].get_content()

    assert run(site, "restore", tmp_path / "backup", "--overwrite").returncode == 0
    assert list(Notice.objects.values_list("is_read", "to_email")) == [(False, False)]
