from itertools import count
from typing import Any

from django import forms
from django.contrib.auth.forms import AuthenticationForm, BaseUserCreationForm
from django.contrib.auth.password_validation import validate_password

from campaigns.forms.fields import NameField
from campaigns.models import Campaign
from campaigns.rules.refusal import Refusal
from campaigns.rules.user_text import NAME_LENGTH
from campaigns.services import people
from pitfighter.accounts.models import User

EMAIL_HELP = "Optional. Used to reset your password and for any notices that you ask for. Never shown to anyone."


class LoginForm(AuthenticationForm):
    error_messages = AuthenticationForm.error_messages | {"invalid_login": "That username and password do not match."}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].help_text = "Usually the name that you joined with. Capitals do not matter."


class SignUpForm(BaseUserCreationForm):
    class Meta:
        model = User
        fields = ("username", "email")
        help_texts = {"username": "For logging in. Letters and digits, with no spaces.", "email": EMAIL_HELP}
        widgets = {"username": forms.TextInput({"autocapitalize": "none", "autocomplete": "username"})}
        error_messages = {"username": {"unique": "That username is taken."}}

    field_order = ["username", "password1", "password2", "email"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].widget.attrs.pop("autofocus")
        self.fields["password1"].help_text = "At least 8 characters."
        self.fields["password2"].label = "Password again"
        self.fields["password2"].help_text = ""


def unused_username(name: str) -> str:
    """The name itself if an account can have it, and otherwise the name with a number."""
    stem = User.normalize_username(name)
    if len(stem) <= NAME_LENGTH and not User.objects.filter(username=stem).exists():
        return name
    stem = stem[: NAME_LENGTH - 6]
    taken = set(User.objects.filter(username__startswith=stem).values_list("username", flat=True))
    return next(numbered for number in count(2) if (numbered := f"{stem}{number}") not in taken)


class NewAccountForm(forms.Form):
    """A player's account. Any name will do as a username, so that people can log in as what they are called."""

    username = NameField(label="Name to log in with", error_messages={"required": "Enter a name to log in with."})
    password = forms.CharField(
        label="Choose a password",
        help_text="At least 8 characters.",
        strip=False,
        validators=[validate_password],
        error_messages={"required": "Enter a password."},
        widget=forms.PasswordInput({"autocomplete": "new-password"}, render_value=True),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].widget.attrs["autocomplete"] = "username"

    def clean_username(self) -> str:
        username: str = self.cleaned_data["username"]
        if (free := unused_username(username)) != username:
            raise forms.ValidationError(f"That name is taken. If it is yours, log in. If not, “{free}” is free.")
        return username

    def save(self) -> User:
        entries = self.cleaned_data
        return User.objects.create_user(entries.get("username") or entries["name"], password=entries["password"])


class SeatNameForm(forms.Form):
    name = NameField(
        label="Your name", help_text="What the other players will see.", error_messages={"required": "Enter your name."}
    )

    def __init__(self, *args: Any, campaign: Campaign, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.campaign = campaign

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        try:
            people.require_name_free_for_new_player(self.campaign, name)
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from refusal
        return name


class JoinForm(SeatNameForm, NewAccountForm):
    """The name is also the username. Only if an account already has it does the form ask for another.

    A username is never made up unseen, since a password manager would save the name that was typed instead.
    """

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.username_field = self.fields.pop("username")
        self.order_fields(["name", "password"])
        self.fields["name"].widget.attrs["autocomplete"] = "username"
        self.fields["name"].help_text = "The other players will see it, and you will log in with it."
        if "username" in self.data:
            self.add_username_field()

    def add_username_field(self) -> None:
        self.fields["username"] = self.username_field
        self.fields["name"].widget.attrs["autocomplete"] = "nickname"
        self["name"].help_text = self.base_fields["name"].help_text
        self.order_fields(["name", "username", "password"])

    def clean(self) -> None:
        name = self.cleaned_data.get("name")
        if name and "username" not in self.fields and (free := unused_username(name)) != name:
            self.data = {"name": name, "username": free, "password": self.data.get("password", "")}
            self.add_username_field()
            taken = f"Somebody on this site already logs in as {name}. If that is you, log in instead."
            self.add_error("username", f"{taken} If not, join with this one. Players will still see you as {name}.")


class EmailForm(forms.ModelForm):
    class Meta:
        model = User
        fields = ("email",)
        help_texts = {"email": EMAIL_HELP}


class DeleteAccountForm(forms.Form):
    password = forms.CharField(strip=False, widget=forms.PasswordInput({"autocomplete": "current-password"}))


class ResetLinkForm(forms.Form):
    account = forms.ModelChoiceField(User.objects.order_by("username"), to_field_name="username", empty_label=None)
