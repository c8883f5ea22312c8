"""Servers on loopback that stand in for other services."""

from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread

HANG = "hang"


@contextmanager
def serving(server):
    server.stopping = Event()
    Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    try:
        yield server
    finally:
        server.stopping.set()
        server.shutdown()
        server.server_close()


class WebService(ThreadingHTTPServer):
    """Gives each reply in `script`, which is HANG or a status and headers, and after those whatever `accept` does."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _WebHandler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.script, self.paths, self.received = [], [], []

    def accept(self, path, headers, body):
        self.received.append(body)
        return 200, {}


class _WebHandler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        self.server.paths.append(self.path)
        reply = self.server.script.pop(0) if self.server.script else self.server.accept(self.path, self.headers, body)
        if reply == HANG:
            self.server.stopping.wait()
            return
        self.send_response(reply[0])
        for name, value in {"Content-Length": "0", **reply[1]}.items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *args):
        pass
