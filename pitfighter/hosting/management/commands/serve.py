import errno
import os
import resource
import socket
import subprocess
import sys
from argparse import ArgumentParser
from typing import Any

import segno
from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import connections

from pitfighter.accounts import links
from pitfighter.hosting.locks import block_restores

# The most connections to each process. A phone keeps two or three open.
MOST_CONNECTIONS = 4000


class Command(BaseCommand):
    help = "Brings the database up to date and serves the site."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--lan", action="store_true", help="let phones on the same network in")
        parser.add_argument("--host", default="127.0.0.1", help="the address to listen on, behind a proxy")
        parser.add_argument("--workers", type=int, default=1, choices=range(1, 17), metavar="N", help="processes")

    def handle(self, *args: Any, port: int, lan: bool, host: str, workers: int, **options: Any) -> None:
        host = "0.0.0.0" if lan else host
        require_free_port(host, port)
        # Inside a container, or with cookies that need HTTPS, this machine's own address is no use to anyone.
        local = settings.SITE_URL if settings.SITE_URL and (settings.HTTPS or not lan) else f"http://127.0.0.1:{port}"
        shared = settings.SITE_URL or (f"http://{lan_address()}:{port}" if lan else "")
        block_restores()
        call_command("migrate", verbosity=0)
        call_command("clearsessions")

        self.stdout.write(f"Pit Fighter is at {local}/ (Ctrl+C stops it). Its data folder is {settings.DATA_DIR}")
        if lan:
            self.stdout.write(f"\nPhones at the table: {shared}/")
            segno.make(f"{shared}/", micro=False).terminal(out=sys.stdout, compact=True, border=2)
        if not links.site_has_owner():
            self.stdout.write(f"\nOpen this link once to become the site's owner:\n{local}{links.setup_path()}\n")
        sys.stdout.flush()
        connections.close_all()

        # The worker needs it too, for the links in its messages.
        os.environ["PITFIGHTER_URL"] = shared
        start_worker()
        raise_open_file_limit()
        # This process becomes the server, so that a signal sent to it reaches the server.
        os.execve(
            sys.executable,
            [
                *(sys.executable, "-m", "granian", "pitfighter.asgi:application", "--interface", "asginl"),
                *("--host", host, "--port", str(port), "--backpressure", str(MOST_CONNECTIONS)),
                *("--workers", str(workers), "--respawn-failed-workers"),
                *("--http", "1", "--no-ws", "--log-level", "error", "--workers-kill-timeout", "2"),
            ],
            os.environ | {"PITFIGHTER_DEBUG": "false"},
        )


def start_worker() -> None:
    """Starts the worker, which runs until its pipe closes. The server inherits this process's end of the pipe."""
    worker = [sys.executable, "-m", "django", "work"]
    reading, writing = os.pipe()
    subprocess.Popen([sys.executable, "-m", "pitfighter.hosting.keep_running", *worker], stdin=reading)
    os.close(reading)
    os.set_inheritable(writing, True)


def raise_open_file_limit() -> None:
    """Each connection is an open file, and may have a temporary one too. The usual limit is 1,024, or on a Mac 256."""
    usual, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = 2 * MOST_CONNECTIONS if most == resource.RLIM_INFINITY else min(most, 2 * MOST_CONNECTIONS)
    if 0 <= usual < wanted:
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))


def require_free_port(host: str, port: int) -> None:
    """Refuses a port in use. granian binds with SO_REUSEPORT, so it would quietly share one with another copy."""
    if not 1 <= port <= 65535:
        raise CommandError(f"A port is a number from 1 to 65535, not {port}.")
    try:
        socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
    except OSError as error:
        cause = "is already in use" if error.errno == errno.EADDRINUSE else f"cannot be used ({error.strerror})"
        raise CommandError(f"Port {port} {cause}. Pick another with --port.") from None


def lan_address() -> str:
    with socket.socket(type=socket.SOCK_DGRAM) as probe:
        try:
            # Connecting a UDP socket sends nothing: it only asks which of our addresses faces the network.
            probe.connect(("192.0.2.1", 9))
        except OSError:
            raise CommandError("This machine is not on a network. Join one, or set PITFIGHTER_URL.") from None
        return str(probe.getsockname()[0])
