from typing import Any

from django import forms
from django.contrib.auth.forms import AuthenticationForm, BaseUserCreationForm

from campaigns.forms.fields import NameField
from pitfighter.accounts.models import User

EMAIL_HELP = "Optional. Used to reset your password and for any notices that you ask for. Never shown to anyone."


class LoginForm(AuthenticationForm):
    error_messages = AuthenticationForm.error_messages | {"invalid_login": "That username and password do not match."}


class SignUpForm(BaseUserCreationForm):
    class Meta:
        model = User
        fields = ("username", "email")
        help_texts = {"username": "For logging in. Letters and digits, with no spaces.", "email": EMAIL_HELP}
        widgets = {"username": forms.TextInput({"autocapitalize": "none", "autocomplete": "username"})}
        error_messages = {"username": {"unique": "That username is taken."}}

    field_order = ["name", "username", "password1", "password2", "email"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].widget.attrs.pop("autofocus")
        self.fields["password1"].help_text = "At least 8 characters."
        self.fields["password2"].label = "Password again"
        self.fields["password2"].help_text = ""


class SeatNameForm(forms.Form):
    name = NameField(label="Your name at the table")


class JoinForm(SeatNameForm, SignUpForm):
    pass


class EmailForm(forms.ModelForm):
    class Meta:
        model = User
        fields = ("email",)
        help_texts = {"email": EMAIL_HELP}


class DeleteAccountForm(forms.Form):
    password = forms.CharField(strip=False, widget=forms.PasswordInput({"autocomplete": "current-password"}))


class ResetLinkForm(forms.Form):
    account = forms.ModelChoiceField(User.objects.order_by("username"), to_field_name="username", empty_label=None)
