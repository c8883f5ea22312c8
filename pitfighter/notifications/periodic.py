"""What the worker does about notices every few seconds."""

from pitfighter.notifications import acceptances, batching, confirmation, inbox, reminders


def maintain_notices() -> None:
    inbox.expire_notices()
    reminders.remind_of_fixtures()
    acceptances.ask_for_acceptances()
    batching.queue_due_notices()
    confirmation.forget_old_requests()
