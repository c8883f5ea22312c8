"""Sending notices as a web push. Only the worker imports this, since pywebpush is large."""

import json
import logging
import time
from dataclasses import dataclass
from urllib.parse import urlsplit

from django.conf import settings
from django.urls import reverse
from django.utils.text import Truncator
from py_vapid import Vapid
from pywebpush import WebPusher

from pitfighter.notifications import preferences, subscriptions
from pitfighter.notifications.batching import notices_still_to_send
from pitfighter.notifications.delivery import BaseDelivery, DeliveryFailure, PermanentFailure
from pitfighter.notifications.http_post import post, require_success
from pitfighter.notifications.models import Notice, NoticeChannel, PushSubscription

# A service takes 4,096 bytes. This leaves room for the title, the two links and the encryption.
LONGEST_BODY = 2000
# In seconds: how long the service keeps it for a phone that is off, and how long our signature is good for.
TIME_TO_LIVE = 12 * 60 * 60
GONE = (404, 410)


@dataclass
class PushDelivery(BaseDelivery):
    subscription: int
    notices: list[int]

    def send(self) -> None:
        browser = PushSubscription.objects.filter(pk=self.subscription).first()
        if browser is None or browser not in subscriptions.active_subscriptions(browser.user):
            return
        if notices := notices_still_to_send(browser.user_id, NoticeChannel.PUSH, self.notices):
            _push(browser, json.dumps(_payload(notices), ensure_ascii=False).encode())

    def on_failure(self, failure: DeliveryFailure, *, final: bool) -> None:
        if failure.status in GONE:
            PushSubscription.objects.filter(pk=self.subscription).delete()
        elif final:
            logging.getLogger(__name__).error("A push was given up. %s", failure)


def _payload(notices: list[Notice]) -> dict[str, str]:
    newest, campaigns = notices[0], {notice.campaign.name for notice in notices}
    name = campaigns.pop() if len(campaigns) == 1 else "Pit Fighter"
    body = "\n".join(Truncator(notice.text).chars(300) for notice in notices)
    # Measured as JSON, in which a quotation mark takes two bytes.
    while len(json.dumps(body, ensure_ascii=False).encode()) > LONGEST_BODY:
        body = f"{body[: len(body) * 3 // 4]}…"
    return {
        "title": name if len(notices) == 1 else f"{name}: {len(notices)} notices",
        "body": body,
        "url": settings.SITE_URL + (newest.get_absolute_url() if len(notices) == 1 else reverse("inbox")),
        # A push that is sent twice shows once.
        "tag": f"notice-{newest.pk}",
        "stop_url": preferences.stop_url(newest.user_id, NoticeChannel.PUSH),
    }


def _push(browser: PushSubscription, payload: bytes) -> None:
    if not subscriptions.push_service_name(browser.endpoint):
        raise PermanentFailure("Its address is not a known push service's.", status=GONE[0])
    try:
        keys = {"p256dh": browser.p256dh, "auth": browser.auth}
        body = WebPusher({"endpoint": browser.endpoint, "keys": keys}).encode(payload)["body"]
    except ValueError:
        raise PermanentFailure("The browser's key is no good.", status=GONE[0]) from None
    service = urlsplit(browser.endpoint)
    claims = {"aud": f"{service.scheme}://{service.netloc}", "sub": settings.SITE_URL}
    # The strict check would refuse a site whose address has a port.
    vapid = Vapid(subscriptions.private_key(), conf={"no-strict": True})
    headers = vapid.sign(claims | {"exp": int(time.time()) + TIME_TO_LIVE})
    headers |= {"TTL": str(TIME_TO_LIVE), "Content-Encoding": "aes128gcm", "Content-Type": "application/octet-stream"}
    require_success(post(browser.endpoint, data=body, headers=headers))
