"""The real command, in a real process, on an empty data folder."""

import os
import re
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.error import HTTPError, URLError
from urllib.request import ProxyHandler, build_opener

import pytest

COMMAND = Path(sys.executable).with_name("pitfighter")


def fetch(url):
    try:
        with build_opener(ProxyHandler({})).open(url, timeout=10) as response:
            return response.status, response.read()
    except HTTPError as error:
        return error.code, error.read()


@pytest.fixture
def environment(tmp_path):
    return os.environ | {"PITFIGHTER_DATA_DIR": str(tmp_path / "data"), "DATABASE_URL": ""}


@contextmanager
def serving(environment, log, *options):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with log.open("w") as out:
        server = subprocess.Popen(
            [COMMAND, "serve", "--port", str(port), *options], env=environment, stdout=out, stderr=out
        )
    try:
        for _ in range(300):
            try:
                fetch(f"http://127.0.0.1:{port}/healthz")
                break
            except URLError:
                assert server.poll() is None, log.read_text()
                time.sleep(0.1)
        yield port
    finally:
        server.terminate()
        server.wait(20)


def test_a_first_start_needs_no_configuration(environment, tmp_path):
    log = tmp_path / "log"
    with serving(environment | {"PITFIGHTER_DEBUG": "true"}, log) as port:
        site = f"http://127.0.0.1:{port}"
        assert fetch(f"{site}/healthz") == (200, b"ok\n")
        assert b"Open the pits" in fetch(re.search(r"http\S+/setup/\S+", log.read_text())[0])[1]
        assert fetch(f"{site}/static/css/base.css")[0] == 200
        assert b"Nothing here" in fetch(f"{site}/nowhere/")[1]

        second = subprocess.run(
            [COMMAND, "serve", "--port", str(port)], env=environment, capture_output=True, text=True
        )
        assert (second.returncode, second.stderr.count("\n")) == (1, 1)
        assert f"Port {port} is already in use" in second.stderr
    assert (tmp_path / "data" / "secret-key").stat().st_mode & 0o077 == 0


def test_lan_prints_the_address_and_a_qr_code(environment, tmp_path):
    log = tmp_path / "log"
    with serving(environment | {"PITFIGHTER_URL": "http://pits.example"}, log, "--lan"):
        assert "Phones at the table: http://pits.example/" in log.read_text()
        assert "█" in log.read_text()
