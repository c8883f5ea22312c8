"""What differs between Discord, Slack and Telegram. Their hosts come from settings.CHAT_HOSTS, never from a form."""

import html
import re
from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import Any

# What would become a mention, a channel, a bot's command or a link, and the invisible character that prevents it.
SPECIAL_WORD, WORD_JOINER = re.compile(r"[@#/](?=\w)|\.(?=[^\W\d])"), "\u2060"
# A line, or as much of one as fits in any message however it is escaped.
PIECE = re.compile(r".{1,300}\n?|\n")


class ChatProvider(ABC):
    name: str
    # What an organiser pastes, and a pattern whose groups are its `secret` and perhaps a `chat_id`.
    asks_for: str
    pattern: str
    # The longest message, in UTF-16 code units, which is the strictest way that any of them counts.
    longest: int
    # What each HTTP status of a refusal means. The reply's own words are not shown: they might quote the secret.
    refusals: dict[int, str]

    @abstractmethod
    def path_and_json(self, secret: str, chat_id: str, message: str) -> tuple[str, dict[str, Any]]:
        """The path and the JSON that post one of `split_into_messages`."""

    def escape(self, text: str) -> str:
        return text

    def retry_after(self, reply: Any) -> float:
        """The seconds that a rate limit's JSON asks for, or 0 if only its header says."""
        return 0

    def split_into_messages(self, text: str, link: str = "") -> Iterator[str]:
        """Plain text, escaped, in as few messages as will hold it."""
        plain = SPECIAL_WORD.sub(rf"\g<0>{WORD_JOINER}", text)
        message = ""
        for piece in [*map(self.escape, PIECE.findall(plain)), link and f"\n{link}"]:
            if len((message + piece).encode("utf-16-le")) > 2 * self.longest:
                yield message.strip()
                message = ""
            message += piece
        yield message.strip()


class Discord(ChatProvider):
    name, asks_for, longest = "Discord", "webhook URL", 2000
    pattern = (
        r"https://(?:ptb\.|canary\.)?discord(?:app)?\.com/api/(?:v\d+/)?webhooks/(?P<secret>\d{1,20}/[\w-]{20,150})/?"
        r"(?:\?thread_id=(?P<chat_id>\d{1,20}))?"
    )
    refusals = dict.fromkeys((401, 404), "Discord no longer has that webhook. Make a new one, and connect it.")
    SUPPRESS_EMBEDS = 1 << 2
    # The colon in a time of day can stay, and a dash or a number makes a list only at the start of a line.
    MARKUP = re.compile(r"[\\*_~`|<>#\[\]]|:(?!\s|\d\d\b)|^-|(?<=\d)\.(?= )")

    def escape(self, text: str) -> str:
        return self.MARKUP.sub(r"\\\g<0>", text)

    def path_and_json(self, secret: str, chat_id: str, message: str) -> tuple[str, dict[str, Any]]:
        # Without `wait`, Discord reports success even for a message that it does not save.
        path = f"/api/v10/webhooks/{secret}?wait=true" + (chat_id and f"&thread_id={chat_id}")
        return path, {"content": message, "allowed_mentions": {"parse": []}, "flags": self.SUPPRESS_EMBEDS}

    def retry_after(self, reply: Any) -> float:
        return float(reply["retry_after"])


class Slack(ChatProvider):
    # Slack cuts a message off at 40,000 characters, but may break up one of more than 4,000.
    name, asks_for, longest = "Slack", "webhook URL", 4000
    pattern = r"https://hooks\.slack\.com/services/(?P<secret>\w{1,30}/\w{1,30}/\w{20,100})/?"
    refusals = {
        403: "Slack does not let that webhook post in its channel.",
        404: "Slack no longer has that webhook or its channel. Make a new one, and connect it.",
        410: "That Slack channel is archived.",
    }

    def escape(self, text: str) -> str:
        return html.escape(text, quote=False)

    def path_and_json(self, secret: str, chat_id: str, message: str) -> tuple[str, dict[str, Any]]:
        return f"/services/{secret}", {"text": message, "mrkdwn": False, "unfurl_links": False}


class Telegram(ChatProvider):
    name, asks_for, longest = "Telegram", "bot token", 4096
    pattern = r"(?P<secret>\d{1,20}:[\w-]{20,150})"
    refusals = {
        400: "Telegram cannot post to that chat. Check that the bot is in it, and its ID, which can change.",
        403: "The bot has been removed from that Telegram chat, or may not post in it.",
        **dict.fromkeys((401, 404), "Telegram does not know that bot token. Get a new one, and connect it."),
    }

    def path_and_json(self, secret: str, chat_id: str, message: str) -> tuple[str, dict[str, Any]]:
        # With no `parse_mode`, nothing is markup.
        content = {"chat_id": chat_id, "text": message, "link_preview_options": {"is_disabled": True}}
        return f"/bot{secret}/sendMessage", content

    def retry_after(self, reply: Any) -> float:
        return float(reply["parameters"]["retry_after"])


# By GroupChat.provider.
PROVIDERS = {"discord": Discord(), "slack": Slack(), "telegram": Telegram()}
