from typing import TYPE_CHECKING, Any, Self

from django import forms
from django.forms.utils import pretty_name
from django.http import QueryDict
from django.utils import timezone

from campaigns.forms.fields import BooleanField, CampaignFieldMixin
from campaigns.gateway import Actor
from campaigns.models import Campaign


class TypedForm(forms.Form):
    """In a valid form, `form.stake` is `form.cleaned_data["stake"]`, with the type that its field declares."""

    # Hidden from mypy, which would otherwise accept any name at all.
    if not TYPE_CHECKING:

        def __getattr__(self, name):
            if name not in vars(self).get("cleaned_data", ()):
                raise AttributeError(name)
            return self.cleaned_data[name]


class PageForm(TypedForm):
    """Checks the format of what was sent. Whether the game allows it is for the service to say, under the lock."""

    data: QueryDict
    # The form's sender, as a service takes them. Page.submit sets this once the form is valid.
    actor: Actor

    def __init__(self, *args: Any, campaign: Campaign, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.campaign = campaign
        for name, field in self.fields.items():
            if field.error_messages["required"] == forms.Field.default_error_messages["required"]:
                field.error_messages["required"] = f"“{field.label or pretty_name(name)}” needs an answer."
            if isinstance(field, CampaignFieldMixin):
                field.queryset = field.queryset.filter(**{field.path: campaign})

    def with_choices(self, name: str, choices: Any) -> Self:
        """Sets a field's choices. A model field only displays them, and still checks against the whole campaign."""
        field = self.fields[name]
        is_model = isinstance(field, CampaignFieldMixin)
        (field if isinstance(field, forms.ChoiceField) and not is_model else field.widget).choices = choices
        return self


class LocalTimeForm(PageForm):
    """Its times are in the campaign's time zone."""

    def full_clean(self) -> None:
        with timezone.override(self.campaign.zone):
            super().full_clean()


def local_time_input() -> forms.DateTimeInput:
    return forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M")


class OnOffForm(PageForm):
    on = BooleanField(required=False)
