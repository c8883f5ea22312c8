"""An ASGI adapter round Django that buffers requests and responses, so that a slow phone never holds a thread.

A request that is cut off or stalls is dropped before Django sees any of it.
"""

import asyncio
import io
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from tempfile import SpooledTemporaryFile
from typing import IO, Any
from urllib.parse import quote

from a2wsgi.wsgi import build_environ
from django.conf import settings

from pitfighter.hosting import events, limits
from pitfighter.hosting.events import Receive, Send

AsgiScope = dict[str, Any]
WSGIApp = Callable[..., Iterable[bytes]]
# The most bytes of a body that are held in memory. Anything larger goes to a temporary file.
IN_MEMORY = 256 * 1024
LONGEST_SILENCE, LONGEST_UPLOAD = 30, 15 * 60


class RequestCutOff(Exception):
    pass


@dataclass
class BufferedResponse:
    status: int = 500
    headers: list[tuple[bytes, bytes]] = field(default_factory=list)
    body: IO[bytes] = field(default_factory=lambda: SpooledTemporaryFile(IN_MEMORY))  # noqa: SIM115

    def start(self, status: str, headers: list[tuple[str, str]], exc_info: object = None) -> None:
        self.status = int(status[:3])
        self.headers = [(name.lower().encode("latin-1"), value.strip().encode("latin-1")) for name, value in headers]


class BufferingAdapter:
    def __init__(self, site: WSGIApp) -> None:
        self.site, self.watcher = site, events.RevisionWatcher()
        # Separate pools, so that pages can still be read while every form is waiting for the database's lock.
        self.get_threads, self.post_threads = (ThreadPoolExecutor(settings.SERVER_THREADS) for _ in range(2))
        # And a third, so that no wager waits behind photos.
        self.upload_threads = ThreadPoolExecutor(settings.UPLOAD_THREADS)

    async def __call__(self, scope: AsgiScope, receive: Receive, send: Send) -> None:
        try:
            response = await (self._post(scope, receive) if scope["method"] == "POST" else self._call_django(scope))
        except (RequestCutOff, TimeoutError):
            response = BufferedResponse(408, [(b"connection", b"close")])
        with response.body:
            if subscription := dict(response.headers).get(events.HEADER.lower().encode()):
                await self.watcher.stream(subscription.decode(), receive, send)
            else:
                await _send(response, send)

    async def _post(self, scope: AsgiScope, receive: Receive) -> BufferedResponse:
        declared, most = int(dict(scope["headers"]).get(b"content-length", 0)), limits.LARGEST_FORM
        if declared > most:
            # Before the body is received, Django says whether this visitor may send so much to this address.
            verdict = await self._call_django(scope, size=declared, size_only=True)
            if verdict.status != limits.GO_AHEAD:
                return verdict
            most = declared
        with SpooledTemporaryFile(IN_MEMORY) as body:
            await _receive_body(receive, body, most)
            if (size := body.tell()) > most:
                return await self._call_django(scope, size=limits.LARGEST_UPLOAD + 1, size_only=True)
            if size < declared:
                raise RequestCutOff
            body.seek(0)
            return await self._call_django(scope, body, size)

    async def _call_django(
        self, scope: AsgiScope, body: IO[bytes] | None = None, size: int = 0, *, size_only: bool = False
    ) -> BufferedResponse:
        # Drop names with an underscore: WSGI writes a dash as one, so X_Forwarded_For could pass for a proxy's.
        headers = [(name, value) for name, value in scope["headers"] if b"_" not in name]
        query = quote(scope["query_string"], safe=bytes(range(128))).encode()
        environ: Any = build_environ(scope | {"headers": headers, "query_string": query}, body or io.BytesIO())  # type: ignore[arg-type]
        environ |= {"CONTENT_LENGTH": str(size), limits.SIZE_CHECK_ONLY: size_only}
        threads = self.post_threads if scope["method"] == "POST" else self.get_threads
        if body and environ.get("CONTENT_TYPE", "").lower().lstrip().startswith("multipart/"):
            threads = self.upload_threads
        return await asyncio.get_running_loop().run_in_executor(threads, self._run, environ)

    def _run(self, environ: dict[str, Any]) -> BufferedResponse:
        response = BufferedResponse()
        chunks: Any = self.site(environ, response.start)
        try:
            for chunk in chunks:
                response.body.write(chunk)
        finally:
            getattr(chunks, "close", lambda: None)()
        return response


async def _receive_body(receive: Receive, body: IO[bytes], most: int) -> None:
    """Writes the request to `body` until it ends, or has gone past `most` bytes."""
    async with asyncio.timeout(LONGEST_UPLOAD):
        while body.tell() <= most:
            async with asyncio.timeout(LONGEST_SILENCE):
                message = await receive()
            if message["type"] != "http.request":
                raise RequestCutOff
            body.write(message.get("body", b""))
            if not message.get("more_body"):
                return


async def _send(response: BufferedResponse, send: Send) -> None:
    await send({"type": "http.response.start", "status": response.status, "headers": response.headers})
    size = response.body.tell()
    response.body.seek(0)
    more = True
    while more:
        chunk = response.body.read(IN_MEMORY)
        more = response.body.tell() < size
        await send({"type": "http.response.body", "body": chunk, "more_body": more})
