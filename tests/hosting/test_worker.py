"""The worker that `serve` starts, as real processes."""

import os
import signal
import subprocess
import time

import pytest
from django.urls import reverse

from campaigns.models import Campaign
from pitfighter.jobs.models import Job
from tests.hosting.site import HttpClient, Server, env_with_own_database, env_with_test_database, session_of
from tests.table import gold

pytestmark = pytest.mark.server


def processes_of(server):
    listing = subprocess.run(["ps", "-A", "-o", "pid=,pgid=,stat=,args="], capture_output=True, text=True).stdout
    rows = (line.split(maxsplit=3) for line in listing.splitlines())
    return {int(pid): args for pid, group, state, args in rows if int(group) == server.process.pid and state[0] != "Z"}


def eventually(condition):
    for _ in range(3000):
        if found := condition():
            return found
        time.sleep(0.1)
    raise TimeoutError


@pytest.mark.django_db(transaction=True)
def test_the_sample_is_played_out_while_others_play_and_survives_its_worker_being_killed(table, red, tmp_path):
    table.set_gold(red, 10**6)
    with Server(env_with_test_database(), tmp_path / "log") as server:
        phone = HttpClient(server.port, session_of(red.owner.user))
        page = phone.post(reverse("sample")).headers["Location"]
        eventually(Job.objects.filter(percent__gt=0).exists)
        (worker,) = (pid for pid, args in processes_of(server).items() if "work" in args.split() and "keep" not in args)
        os.kill(worker, signal.SIGKILL)
        statuses = []

        def is_ready():
            statuses.append(phone.send(reverse("armoury", args=[red.slug]), "buy", item="axe", shown_price=5).status)
            time.sleep(1)
            return phone.get(page).headers["Location"]

        assert "The book is open" in phone.get(eventually(is_ready)).text
    assert set(statuses) == {302}
    assert gold(red) == 10**6 - 5 * len(statuses)
    league, evening = Campaign.objects.filter(is_sample=True).exclude(state="discarded").order_by("pk")
    assert Job.objects.get().attempts == 2
    assert league.matches.count() == 21
    assert evening.tournaments.count() == 2


def test_stopping_the_server_stops_the_worker(tmp_path):
    with Server(env_with_own_database(tmp_path), tmp_path / "log") as server:
        assert any("work" in args.split() for args in processes_of(server).values())
        server.process.terminate()
        eventually(lambda: not processes_of(server))
