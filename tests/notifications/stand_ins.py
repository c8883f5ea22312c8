"""Servers on loopback that stand in for other services."""

import json
import os
import time
from contextlib import contextmanager
from email import message_from_bytes, policy
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from socketserver import StreamRequestHandler, ThreadingTCPServer
from threading import Event, Thread

import http_ece
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from py_vapid import Vapid
from py_vapid.utils import b64urldecode, b64urlencode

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
    """Gives each reply in `script`, which is HANG or a status, headers and any body, then whatever `accept` does."""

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
        content = b"".join(reply[2:])
        self.send_response(reply[0])
        for name, value in {"Content-Length": len(content), **reply[1]}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *args):
        pass


class PushService(WebService):
    """Keeps to RFC 8030, 8291 and 8292, and decrypts each push as the browser would."""

    LARGEST = 4096

    def __init__(self):
        super().__init__()
        self.browsers = {}

    def subscribe(self, server_key):
        """What a browser's PushManager gives."""
        key, auth = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        self.browsers[path := f"/push/{len(self.browsers)}"] = key, auth, server_key
        point = key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        return {"endpoint": self.url + path, "p256dh": b64urlencode(point), "auth": b64urlencode(auth)}

    def accept(self, path, headers, body):
        key, auth, server_key = self.browsers[path]
        if len(body) > self.LARGEST:
            return 413, {}
        if not headers["TTL"].isdecimal() or headers["Content-Encoding"] != "aes128gcm":
            return 400, {}
        token, signer = headers["Authorization"].removeprefix("vapid t=").split(",k=")
        claims = json.loads(b64urldecode(token.split(".")[1].encode()))
        is_current = 0 < claims["exp"] - time.time() <= 24 * 60 * 60
        is_ours = signer == server_key and Vapid.verify(headers["Authorization"])
        if not (is_current and is_ours and claims["aud"] == self.url and claims["sub"].startswith("https://")):
            return 403, {}
        self.received.append(json.loads(http_ece.decrypt(body, private_key=key, auth_secret=auth)))
        return 201, {}


class MailServer(ThreadingTCPServer):
    """Answers each recipient with the next code in `script`, or hangs, and after those accepts them."""

    daemon_threads = True

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _MailHandler)
        self.script, self.recipients, self.received = [], [], []


class _MailHandler(StreamRequestHandler):
    # RFC 5321, with the line's ending.
    LONGEST_LINE = 1000

    def handle(self):
        self.reply(220)
        for line in self.rfile:
            command, code = line[:4].upper(), 250
            if command == b"RCPT":
                self.server.recipients.append(line.decode().partition("<")[2].partition(">")[0])
                code = self.server.script.pop(0) if self.server.script else 250
            elif command == b"DATA":
                code = self.take_message()
            if code == HANG:
                self.server.stopping.wait()
                return
            self.reply(221 if command == b"QUIT" else code)

    def take_message(self):
        self.reply(354)
        lines = list(iter(self.rfile.readline, b".\r\n"))
        if max(map(len, lines)) > self.LONGEST_LINE:
            return 500
        self.server.received.append(message_from_bytes(b"".join(lines), policy=policy.default))
        return 250

    def reply(self, code):
        self.wfile.write(b"%d stand-in\r\n" % code)
