"""Server-sent events that say only "this campaign has changed". The page then fetches itself, as a poll does.

Django decides who may listen, and answers with HEADER. BufferingAdapter turns that into the stream. Under any other
server it is a 204, which tells the browser to stop trying, and the page goes on polling.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Any

from django.db import Error, connection
from django.http import HttpRequest, HttpResponse

from campaigns.models import Campaign
from campaigns.views.pages import EitherGamePage

Receive = Callable[[], Awaitable[dict[str, Any]]]
Send = Callable[[dict[str, Any]], Awaitable[None]]

HEADER = "Stream-Changes"
# In seconds. A stream ends so that the browser comes back, and its right to listen is checked again.
POLL_EVERY, HEARTBEAT, LONGEST_STREAM = 0.04, 10, 10 * 60
# Each page that is notified fetches itself, so those that are not following a fight are notified this far apart.
BETWEEN_PAGES = 0.03
STREAM_HEADERS = [
    (b"content-type", b"text/event-stream"),
    (b"cache-control", b"no-store"),
    (b"x-accel-buffering", b"no"),
]


def event_stream(request: HttpRequest, slug: str) -> HttpResponse:
    campaign = EitherGamePage(request, slug=slug).campaign
    in_fight = int("fight" in request.GET)
    return HttpResponse(status=204, headers={HEADER: f"{campaign.pk} {campaign.revision} {in_fight}"})


@dataclass(eq=False)
class StreamListener:
    campaign_id: int
    revision: int | None
    follows_a_fight: bool
    is_behind: asyncio.Event = field(default_factory=asyncio.Event)


class RevisionWatcher:
    """One process's listeners. Polls their campaigns' revisions, and so hears of what any process has done."""

    def __init__(self) -> None:
        self.listeners: set[StreamListener] = set()
        self.watching: asyncio.Task[None] | None = None
        self.one_at_a_time, self.thread = asyncio.Lock(), ThreadPoolExecutor(1)

    async def stream(self, subscription: str, receive: Receive, send: Send) -> None:
        campaign_id, revision, in_fight = map(int, subscription.split())
        listener = StreamListener(campaign_id, revision, bool(in_fight))
        self.listeners.add(listener)
        if self.watching is None or self.watching.done():
            self.watching = asyncio.create_task(self._watch())
        await send({"type": "http.response.start", "status": 200, "headers": STREAM_HEADERS})
        tasks = [asyncio.create_task(each) for each in (self._notify(listener, send), _until_disconnected(receive))]
        try:
            await asyncio.wait(tasks, timeout=LONGEST_STREAM, return_when=asyncio.FIRST_COMPLETED)
        finally:
            self.listeners.remove(listener)
            for task in tasks:
                task.cancel()
        await send({"type": "http.response.body", "body": b""})

    async def _notify(self, listener: StreamListener, send: Send) -> None:
        news = b"alive"
        while True:
            await send({"type": "http.response.body", "body": b"data: %s\n\n" % news, "more_body": True})
            try:
                await asyncio.wait_for(listener.is_behind.wait(), HEARTBEAT)
            except TimeoutError:
                news = b"alive"
                continue
            if not listener.follows_a_fight:
                async with self.one_at_a_time:
                    await asyncio.sleep(BETWEEN_PAGES)
            listener.is_behind.clear()
            news = b"changed"

    async def _watch(self) -> None:
        while self.listeners:
            listeners = list(self.listeners)
            watched = {each.campaign_id for each in listeners}
            try:
                revisions = await asyncio.get_running_loop().run_in_executor(self.thread, _revisions, watched)
            except Error as error:
                logging.getLogger(__name__).warning("Changes cannot be read just now: %s", error)
                await asyncio.sleep(1)
                continue
            for each in listeners:
                if each.revision != revisions.get(each.campaign_id):
                    each.revision = revisions.get(each.campaign_id)
                    each.is_behind.set()
            await asyncio.sleep(POLL_EVERY)


def _revisions(campaigns: set[int]) -> dict[int, int]:
    try:
        return dict(Campaign.objects.filter(pk__in=campaigns).values_list("pk", "revision"))
    except Error:
        # The next poll makes a new connection, as after the database has been restarted.
        connection.close()
        raise


async def _until_disconnected(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
