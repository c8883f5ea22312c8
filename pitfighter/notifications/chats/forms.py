import re
from typing import Any

from django import forms

from campaigns.forms.base import PageForm
from campaigns.forms.fields import CharField, ChoiceField, CleansTo
from pitfighter.notifications.chats.providers import PROVIDERS
from pitfighter.notifications.models import ChatTopic

TELEGRAM_CHAT = re.compile(r"-?\d{1,20}|@\w{4,32}", re.ASCII)


class ConnectChatForm(PageForm):
    """Keeps only the secret out of what was pasted. No error quotes it."""

    provider = ChoiceField(
        choices=[(key, each.name) for key, each in PROVIDERS.items()],
        error_messages={"invalid_choice": "Pick Discord, Slack or Telegram."},
    )
    secret = CharField(required=False)
    chat_id = CharField(required=False)

    def clean(self) -> dict[str, Any] | None:
        if self.errors:
            return None
        provider = PROVIDERS[self.provider]
        if not (pasted := re.fullmatch(provider.pattern, self.secret, re.ASCII)):
            problem = f"That is not a {provider.name} {provider.asks_for}. Copy the whole of it, and paste it again."
            raise forms.ValidationError({"secret": problem})
        if self.provider != "telegram":
            return {"provider": self.provider, "chat_id": "", **pasted.groupdict("")}
        if not self.valid_chat_id:
            raise forms.ValidationError({"chat_id": "A chat's ID is a number, or a public channel's @name."})
        return None

    @property
    def valid_chat_id(self) -> str:
        """All that a refused form shows again, since the token may have been pasted into the wrong box."""
        typed = self.data.get("chat_id", "").strip()
        return typed if TELEGRAM_CHAT.fullmatch(typed) else ""


class TopicsField(CleansTo[list[str]], forms.MultipleChoiceField): ...


class ChatTopicsForm(PageForm):
    topics = TopicsField(choices=ChatTopic.choices, required=False, widget=forms.CheckboxSelectMultiple)
