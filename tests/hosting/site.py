"""The real command in real processes, and a phone that talks to them over HTTP."""

import http.client
import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote, urlencode

from django.conf import settings
from django.db import connection
from django.test import Client

from campaigns.models.base import new_token

COMMAND = Path(sys.executable).with_name("pitfighter")
CSRF = "c" * 32


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def env_with_test_database():
    """The environment of a site that shares this process's database and secret key."""
    known = connection.settings_dict
    server = os.environ["DATABASE_URL"].rpartition("/")[0]
    url = f"{server}/{known['NAME']}" if server else f"sqlite:///{quote(str(known['NAME']))}"
    return os.environ | {"DATABASE_URL": url}


def env_with_own_database(folder, **more):
    return os.environ | {"PITFIGHTER_DATA_DIR": str(folder), "DATABASE_URL": "", **more}


def run(environment, *words):
    return subprocess.run([COMMAND, *map(str, words)], env=environment, capture_output=True, text=True)


def wait_until_answered(port, process):
    for _ in range(1200):
        try:
            return HttpClient(port).get("/healthz")
        except OSError:
            if process.poll() is not None:
                break
            time.sleep(0.05)
    return None


class Server:
    def __init__(self, environment, log, *options, command=(COMMAND, "serve"), port=None):
        self.environment, self.log, self.port = environment, log, port or free_port()
        self.command = [*command, *options, "--port", str(self.port)]

    def __enter__(self):
        with self.log.open("a") as out:
            self.process = subprocess.Popen(
                self.command, env=self.environment, cwd=self.log.parent, stdout=out, stderr=out, start_new_session=True
            )
        assert wait_until_answered(self.port, self.process), self.log.read_text()
        return self

    def __exit__(self, *failure):
        """SIGKILL, for the server and its workers."""
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        for _ in range(200):
            try:
                socket.create_server(("127.0.0.1", self.port)).close()
                return
            except OSError:
                time.sleep(0.02)


def server_with_idle_worker(log, *options, port=None):
    environment = env_with_test_database() | {"PYTHONPATH": str(Path(__file__).parents[2])}
    return Server(environment, log, "--settings", "tests.hosting.idle_settings", *options, port=port)


def session_of(user):
    client = Client()
    client.force_login(user, backend="django.contrib.auth.backends.ModelBackend")
    return client.cookies[settings.SESSION_COOKIE_NAME].value


class HttpClient:
    def __init__(self, port, session="", **headers):
        self.port = port
        self.headers = {"Cookie": f"csrftoken={CSRF}; sessionid={session}", **headers}

    def request(self, method, where, body=None, **headers):
        link = http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)
        try:
            link.request(
                method, where if isinstance(where, str) else where.get_absolute_url(), body, self.headers | headers
            )
            response = link.getresponse()
            response.text = response.read().decode(errors="replace")
        finally:
            link.close()
        return response

    def get(self, where, **headers):
        return self.request("GET", where, **headers)

    def post(self, where, **fields):
        body = urlencode(
            {"csrfmiddlewaretoken": CSRF} | {n: getattr(v, "slug", v) for n, v in fields.items()}, doseq=True
        )
        return self.request("POST", where, body, **{"Content-Type": "application/x-www-form-urlencoded"})

    def send(self, where, verb, **fields):
        return self.post(where, **{"do": verb, "key": new_token(), **fields})
