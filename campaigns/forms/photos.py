from typing import IO, Any

from django import forms

from campaigns.forms import fields
from campaigns.forms.base import OnOffForm, PageForm
from campaigns.photos.limits import LARGEST_PHOTO, PHOTO_TOO_LARGE


class PhotoFileField(fields.CleansTo[IO[bytes]], forms.FileField):
    default_error_messages = {"required": "Choose a photo first.", "empty": "That file is empty."}

    def validate(self, value: Any) -> None:
        super().validate(value)
        if value.size > LARGEST_PHOTO:
            raise forms.ValidationError(PHOTO_TOO_LARGE)


class AddPhotoForm(PageForm):
    file = PhotoFileField()
    is_public = fields.BooleanField(required=False)


class PickPhotoForm(PageForm):
    photo = fields.CharField()


class ReplacePhotoForm(AddPhotoForm, PickPhotoForm): ...


class PublishPhotoForm(OnOffForm, PickPhotoForm): ...
