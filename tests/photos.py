"""Pictures for tests: files as a phone sends them, and photos that skip the converter."""

import io

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from campaigns.gateway import Actor
from campaigns.services import photos


def picture(kind="JPEG", size=(64, 48), colour="red", mode="RGB", **options):
    Image.new(mode, size, colour).save(out := io.BytesIO(), kind, **options)
    return out.getvalue()


def upload(content=None):
    return SimpleUploadedFile("image.jpg", picture() if content is None else content)


def images():
    return {"small": picture("WEBP", (8, 8)), "large": picture("WEBP")}


def add_photo(member, subject, **options):
    photos.add_photo(Actor(member), subject=subject, **{"images": images(), **options})
    return member.photos.last()
