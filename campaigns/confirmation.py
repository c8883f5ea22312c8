"""Asking a form's sender to confirm, before doing what cannot be undone."""

from collections.abc import Mapping

from campaigns.models import Action
from campaigns.rules.refusal import ConfirmationRequired
from campaigns.stale_forms import fingerprint


def ask_to_confirm(action: Action, question: str, *warnings: str, yes: str) -> None:
    """Asks the sender to confirm. The service runs on, and the gateway rolls it back unless just this was agreed.

    Asked more than once in an action, the dialog shows the first question with all of the warnings.
    """
    action.preview = action.preview or ConfirmationRequired(question, yes)
    action.preview.warnings += warnings


def require_agreement(preview: ConfirmationRequired | None, shown: Mapping[str, str] | None) -> None:
    if preview and shown is not None:
        preview.digest = fingerprint([str(preview), preview.warnings, preview.consequences])
        if shown.get("preview") != preview.digest:
            raise preview
