from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from pitfighter.notifications import subscriptions
from pitfighter.notifications.models import NoticeChannel, NoticeKind


class NoticeChoicesForm(forms.Form):
    # The channels and kinds that the page showed. A box that was never drawn has not been unticked.
    channels = forms.MultipleChoiceField(choices=NoticeChannel)
    kinds = forms.MultipleChoiceField(choices=NoticeKind)
    push = forms.MultipleChoiceField(choices=NoticeKind, required=False)
    email = forms.MultipleChoiceField(choices=NoticeKind, required=False)

    def wanted_kinds_by_channel(self) -> dict[str, Any]:
        return {channel: self.cleaned_data[channel] for channel in self.cleaned_data["channels"]}


class PushSubscriptionForm(forms.Form):
    """What the browser's PushManager gave. The keys are 65 and 16 bytes, in base64url."""

    endpoint = forms.CharField(max_length=2000)
    p256dh = forms.RegexField(r"\AB[A-Za-z0-9_-]{86}\Z")
    auth = forms.RegexField(r"\A[A-Za-z0-9_-]{22}\Z")

    def clean_endpoint(self) -> str:
        endpoint: str = self.cleaned_data["endpoint"]
        if not subscriptions.push_service_name(endpoint):
            raise ValidationError("This browser's push service is not Google's, Mozilla's, Apple's or Microsoft's.")
        return endpoint
