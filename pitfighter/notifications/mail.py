"""Sending notices by email, and the link that confirms an address."""

import logging
from dataclasses import dataclass, field
from smtplib import SMTPRecipientsRefused, SMTPResponseException

from django.conf import settings
from django.core.mail import EmailMessage
from django.template.loader import render_to_string
from django.utils.text import Truncator

from campaigns.rules.user_text import clean_text
from pitfighter.notifications import confirmation, preferences
from pitfighter.notifications.batching import notices_still_to_send
from pitfighter.notifications.delivery import BaseDelivery, DeliveryFailure, PermanentFailure, TemporaryFailure
from pitfighter.notifications.models import ConfirmationEmail, NoticeChannel, NoticeSettings

MOST_LISTED = 20


@dataclass
class NoticeEmailDelivery(BaseDelivery):
    user: int
    notices: list[int]
    was_sent: bool = field(default=False, init=False)

    def send(self) -> None:
        chosen = NoticeSettings.objects.filter(user=self.user).first()
        notices = notices_still_to_send(self.user, NoticeChannel.EMAIL, self.notices)
        if not (chosen and chosen.email_is_confirmed and notices):
            return
        newest, stop_url = notices[0], preferences.stop_url(self.user, NoticeChannel.EMAIL)
        more = f" (and {len(notices) - 1} more)" if len(notices) > 1 else ""
        subject = f"{newest.campaign}: {Truncator(newest.text).chars(100)}{more}"
        context = {"notices": notices[:MOST_LISTED], "unlisted": len(notices[MOST_LISTED:]), "stop_url": stop_url}
        body = render_to_string("notifications/email.txt", context | {"site": settings.SITE_URL})
        one_click = {"List-Unsubscribe": f"<{stop_url}>", "List-Unsubscribe-Post": "List-Unsubscribe=One-Click"}
        _send(chosen.confirmed_email, subject, body, one_click)
        self.was_sent = True

    def on_success(self) -> None:
        if self.was_sent:
            NoticeSettings.objects.filter(user=self.user).update(email_problem="")

    def on_failure(self, failure: DeliveryFailure, *, final: bool) -> None:
        if final:
            _give_up(self.user, failure)


@dataclass
class ConfirmationEmailDelivery(BaseDelivery):
    asked: int

    def send(self) -> None:
        asked = ConfirmationEmail.objects.filter(pk=self.asked).first()
        # The account's address may have been changed since, to one that was never counted.
        if asked and asked.user and confirmation.mailbox_digest(asked.user.email) == asked.address_digest:
            context = {"link": confirmation.confirmation_link(asked.user), "days": confirmation.LASTS.days}
            body = render_to_string("notifications/confirm_email.txt", context)
            _send(asked.user.email, "Confirm your address for Pit Fighter", body, {})

    def on_failure(self, failure: DeliveryFailure, *, final: bool) -> None:
        if final and (asked := ConfirmationEmail.objects.filter(pk=self.asked).first()):
            _give_up(asked.user_id, failure)
            # Nothing arrived, so the address can be asked again. It still counts against the account.
            ConfirmationEmail.objects.filter(pk=self.asked).update(address_digest=f"undelivered-{self.asked}")


def _give_up(user_id: int | None, failure: DeliveryFailure) -> None:
    logging.getLogger(__name__).error("An email was given up. %s", failure)
    NoticeSettings.objects.filter(user=user_id).update(email_problem=str(failure))


def _send(to: str, subject: str, body: str, headers: dict[str, str]) -> None:
    # A mail program would decode whatever follows "=?" in a name.
    subject = clean_text(subject).replace("=?", "= ?")
    try:
        EmailMessage(subject, body, to=[to], headers=headers | {"Auto-Submitted": "auto-generated"}).send()
    except SMTPRecipientsRefused as error:
        raise _failure(max(code for code, _ in error.recipients.values())) from None
    except SMTPResponseException as error:
        raise _failure(error.smtp_code) from None
    except OSError:
        raise TemporaryFailure("The mail server did not answer.") from None


def _failure(code: int) -> DeliveryFailure:
    if code >= 500:
        return PermanentFailure(f"The mail server refused it ({code}).")
    return TemporaryFailure(f"The mail server is busy ({code}).")
