from typing import Any

from django import forms

from campaigns.forms import fields
from campaigns.forms.base import PageForm


class TextField(fields.CharField):
    """Has no `maxlength`, by which a browser would cut a pasted text short without a word."""

    widget = forms.Textarea({"dir": "auto"})

    def to_python(self, value: Any) -> str:
        return "\n".join((super().to_python(value) or "").splitlines())


class PostForm(PageForm):
    text = TextField(error_messages={"required": "Write something first."})
    is_public = fields.BooleanField(required=False, label="Also show on the public link")
