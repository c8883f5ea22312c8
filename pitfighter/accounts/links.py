"""The one-time links that set up the site's owner and reset a password."""

from django.contrib.auth.tokens import default_token_generator
from django.urls import reverse
from django.utils.crypto import salted_hmac
from django.utils.http import urlsafe_base64_encode

from pitfighter.accounts.models import User


def site_has_owner() -> bool:
    return User.objects.filter(is_superuser=True).exists()


def setup_token() -> str:
    """Good only until the site has an owner, which is what makes it one-time."""
    return salted_hmac("pitfighter.setup", "owner", algorithm="sha256").hexdigest()[:32]


def setup_path() -> str:
    return reverse("setup", args=[setup_token()])


def password_reset_path(user: User) -> str:
    uid = urlsafe_base64_encode(str(user.pk).encode())
    return reverse("password_reset_confirm", args=[uid, default_token_generator.make_token(user)])
