"""Form fields that tell mypy what they clean to, so that `form.stake` is an int and `form.team` is a Team."""

from collections.abc import Iterable
from datetime import datetime
from html import escape
from typing import TYPE_CHECKING, Any, Generic, Literal, TypeVar, overload

from django import forms
from django.db import models
from django.forms.utils import flatatt
from django.utils.html import format_html
from django.utils.safestring import SafeString

from campaigns.models.ledger import LARGEST_AMOUNT
from campaigns.rules.user_text import NAME_LENGTH, clean_text

T = TypeVar("T")
M = TypeVar("M", bound=models.Model)
UNKNOWN = "That is not in this campaign. Reload the page and try again."


class CleansTo(Generic[T]):
    """Only a type: at run time, TypedForm looks the attribute up in `cleaned_data`."""

    if TYPE_CHECKING:

        def __get__(self, form: forms.BaseForm, owner: type) -> T: ...


class CharField(CleansTo[str], forms.CharField): ...


class BooleanField(CleansTo[bool], forms.BooleanField): ...


class ChoiceField(CleansTo[str], forms.ChoiceField): ...


class DateTimeField(CleansTo[datetime], forms.DateTimeField): ...


class IntegerField(CleansTo[T], forms.IntegerField): ...


class TypedChoiceField(CleansTo[T], forms.TypedChoiceField): ...


class NameField(CharField):
    """One line of a player's own text, in any script."""

    default_error_messages = {"max_length": "That is %(show_value)d characters long, and the most is %(limit_value)d."}

    def __init__(self, *, max_length: int = NAME_LENGTH, **kwargs: Any) -> None:
        super().__init__(max_length=max_length, **kwargs)
        self.widget.attrs.update(dir="auto", autocomplete="off")

    def to_python(self, value: Any) -> str:
        return clean_text(super().to_python(value) or "")


class OneTimeKeyField(CleansTo[str], forms.RegexField):
    """The one-time key of a form that is sent from outside any campaign."""

    def __init__(self) -> None:
        super().__init__(r"\A[0-9a-f]{32}\Z", widget=forms.HiddenInput)


class WholeNumberField(IntegerField[T]):
    """A text box with the number pad, so that the server sees, and can hand back, exactly what was typed."""

    @overload
    def __init__(self: "WholeNumberField[int | None]", *, what: str, required: Literal[False], **kwargs: Any): ...
    @overload
    def __init__(self: "WholeNumberField[int]", *, what: str, **kwargs: Any): ...
    def __init__(self, *, what: str, min_value: int = 1, max_value: int = LARGEST_AMOUNT, **kwargs: Any) -> None:
        opening = what[0].upper() + what[1:]
        messages = {
            "required": f"Enter {what}.",
            "invalid": f"Write {what} as a whole number, in digits alone.",
            "min_value": f"{opening} must be at least {min_value:,}."
            if min_value
            else f"{opening} cannot be negative.",
            "max_value": f"{opening} can be at most {max_value:,}.",
        }
        keypad = {"inputmode": "numeric"} if min_value >= 0 else {}
        kwargs.setdefault("widget", forms.TextInput({"autocomplete": "off", **keypad}))
        super().__init__(min_value=min_value, max_value=max_value, error_messages=messages, **kwargs)

    def to_python(self, value: Any) -> int | None:
        # Django would read "1.000", a thousand in much of Europe, as 1.
        if "." in str(value):
            raise forms.ValidationError(self.error_messages["invalid"], code="invalid")
        return super().to_python(value)


def die_field() -> WholeNumberField[int | None]:
    return WholeNumberField(what="a die", min_value=0, max_value=999, required=False)


def option_tags(choices: Iterable[tuple[Any, Any]], chosen: object = None) -> SafeString:
    """The <option> tags of a <select>. A choice whose label is a list is an <optgroup>."""

    def option(value: str, label: Any) -> str:
        if isinstance(label, list):
            return f'<optgroup label="{escape(value)}">{option_tags(label, chosen)}</optgroup>'
        selected = " selected" if value == chosen else ""
        return f'<option value="{escape(value)}"{selected}>{escape(label)}</option>'

    return SafeString("".join(option(str(value), label) for value, label in choices))


class QuickSelect(forms.Select):
    """A <select> that writes its options directly. Django's renders a template for each, which is slow."""

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        attributes = flatatt(self.build_attrs(self.attrs, attrs))
        return format_html('<select name="{}"{}>{}</select>', name, attributes, option_tags(self.choices, str(value)))


class CampaignFieldMixin:
    """A field that picks rows by slug. PageForm limits it to one campaign, by the lookup in `path`."""

    queryset: Any

    def __init__(self, model: type[models.Model], path: str, **kwargs: Any) -> None:
        self.path = path
        kwargs["error_messages"] = {"invalid_choice": UNKNOWN, **kwargs.get("error_messages", {})}
        super().__init__(model._default_manager.all(), to_field_name="slug", **kwargs)  # type: ignore[call-arg]


class CampaignChoiceField(CleansTo[T], CampaignFieldMixin, forms.ModelChoiceField):
    widget = QuickSelect

    @overload
    def __init__(
        self: "CampaignChoiceField[M | None]", model: type[M], path: str, *, required: Literal[False], **kwargs: Any
    ): ...
    @overload
    def __init__(self: "CampaignChoiceField[M]", model: type[M], path: str, **kwargs: Any): ...
    def __init__(self, model: type[M], path: str, **kwargs: Any) -> None:
        super().__init__(model, path, **kwargs)


class CampaignMultipleChoiceField(CleansTo[models.QuerySet[M]], CampaignFieldMixin, forms.ModelMultipleChoiceField):
    def __init__(self, model: type[M], path: str, **kwargs: Any) -> None:
        super().__init__(model, path, **kwargs)
