"""Posting one queued message. Only the worker imports this."""

from contextlib import suppress
from dataclasses import dataclass

from django.conf import settings

from campaigns.gateway import locked
from campaigns.revisions import Scope
from campaigns.rules.refusal import Refusal
from pitfighter.notifications.chats.outbox import set_status
from pitfighter.notifications.chats.providers import PROVIDERS
from pitfighter.notifications.delivery import BaseDelivery, DeliveryFailure, PermanentFailure, TemporaryFailure
from pitfighter.notifications.http_post import post, require_success
from pitfighter.notifications.models import ChatStatus, GroupChat

# The secret or the chat is gone. Discord bans a server that goes on using one.
FOR_GOOD = (401, 403, 404, 410)


@dataclass
class ChatDelivery(BaseDelivery):
    chat: int
    message: str

    def send(self) -> None:
        if (chat := self._chat()) is None:
            return
        provider = PROVIDERS[chat.provider]
        path, content = provider.path_and_json(chat.secret, chat.chat_id, self.message)
        response = post(settings.CHAT_HOSTS[chat.provider] + path, json=content)
        try:
            require_success(response)
        except TemporaryFailure as failure:
            # A proxy in front of the service answers in HTML.
            with suppress(ValueError, LookupError, TypeError):
                failure.retry_after = max(failure.retry_after, provider.retry_after(response.json()))
            raise
        except PermanentFailure as failure:
            why = provider.refusals.get(response.status_code, str(failure))
            raise PermanentFailure(why, status=response.status_code) from None

    def on_success(self) -> None:
        self._record(ChatStatus.WORKING)

    def on_failure(self, failure: DeliveryFailure, *, final: bool) -> None:
        lost = ChatStatus.STOPPED if failure.status in FOR_GOOD else ChatStatus.FAILED
        self._record(lost if final else ChatStatus.RETRYING, str(failure))

    def _chat(self) -> GroupChat | None:
        return GroupChat.objects.filter(pk=self.chat).exclude(status=ChatStatus.STOPPED).first()

    def _record(self, status: ChatStatus, failure: str = "") -> None:
        chat = self._chat()
        if chat and (chat.status, chat.failure) != (status, failure):
            # Taking the lock also redraws the organiser's page. It is refused if the campaign has been deleted.
            with suppress(Refusal), locked(chat.campaign_id, Scope.FIGHT, even_if_archived=True):
                if chat := self._chat():
                    set_status(chat, status, failure)
