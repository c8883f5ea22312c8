"""Discord, Slack and Telegram on loopback. Each keeps its documented limits, and notes whom a message would ping."""

import html
import json
import re

from tests.notifications.stand_ins import WebService

TOKEN = "s3cretS3cretS3cretS3cretS3cret00"


def reply(status, content, **headers):
    return status, headers, (content if isinstance(content, str) else json.dumps(content)).encode()


def length(text):
    return len(text.encode("utf-16-le")) // 2


class ChatStandIn(WebService):
    """`read` holds each message as a person would see it, and `acted_on` each ping, link or piece of markup."""

    def __init__(self):
        super().__init__()
        self.read, self.acted_on = [], []

    def accept(self, path, headers, body):
        if path != self.path:
            return self.unknown
        return self.take(json.loads(body))

    def show(self, text):
        self.acted_on += re.findall(r"\b\w+\.(?:com|example)\b(?<!pits\.example)", text)
        self.read.append(text.replace("\u2060", ""))


class DiscordStandIn(ChatStandIn):
    key, entries = "discord", {"secret": f"https://discordapp.com/api/webhooks/123456789012345678/{TOKEN}"}
    path = f"/api/v10/webhooks/123456789012345678/{TOKEN}?wait=true"
    unknown = reply(404, {"message": "Unknown Webhook", "code": 10015})
    rate_limit = reply(429, {"message": "You are being rate limited.", "retry_after": 41.9, "global": False})

    def take(self, message):
        text = message["content"]
        if not 0 < length(text) <= 2000:
            return reply(400, {"message": "Invalid Form Body", "code": 50035})
        if message.get("allowed_mentions") != {"parse": []}:
            self.acted_on.append("any mention")
        self.acted_on += re.findall(r"[*_~`|<\[]|^[#>-]", re.sub(r"\\\W|\\_", "", text), re.MULTILINE)
        self.show(re.sub(r"\\(\W|_)", r"\1", text))
        return reply(200, {"id": "1"})


class SlackStandIn(ChatStandIn):
    key, entries = "slack", {"secret": f"https://hooks.slack.com/services/T0001/B0001/{TOKEN}"}
    path = f"/services/T0001/B0001/{TOKEN}"
    unknown = reply(404, "no_service")
    rate_limit = reply(429, "rate_limited", **{"Retry-After": "42"})

    def take(self, message):
        if not (text := message["text"]):
            return reply(400, "no_text")
        self.acted_on += re.findall(r"<.*?>" + r"|[*_~`]" * message.get("mrkdwn", True), text)
        self.show(html.unescape(text[:40_000]))
        return reply(200, "ok")


class TelegramStandIn(ChatStandIn):
    key, entries = "telegram", {"secret": f"123456:{TOKEN}", "chat_id": "-1001234"}
    path = f"/bot123456:{TOKEN}/sendMessage"
    unknown = reply(401, {"ok": False, "error_code": 401, "description": "Unauthorized"})
    rate_limit = reply(429, {"ok": False, "error_code": 429, "parameters": {"retry_after": 42}})

    def take(self, message):
        text = message["text"]
        if message["chat_id"] != "-1001234" or not 0 < length(text) <= 4096:
            return reply(400, {"ok": False, "error_code": 400, "description": "Bad Request"})
        self.acted_on += re.findall(r"(?<![\w/])[@/]\w+" + r"|[*_~`<\[]" * ("parse_mode" in message), text)
        self.show(text)
        return reply(200, {"ok": True})
