from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django import forms

from campaigns.forms import fields
from campaigns.forms.base import PageForm, SwitchForm, TypedForm
from campaigns.models import Game, Member


@cache
def time_zones() -> list[tuple[str, str]]:
    return [(zone, zone.replace("_", " ")) for zone in sorted(available_timezones() - {"localtime", "Factory"})]


class CampaignDetailsForm(TypedForm):
    name = fields.NameField(label="Campaign name")
    time_zone = fields.ChoiceField(
        choices=time_zones, initial="UTC", widget=fields.QuickSelect, help_text="Dates and times are shown in it."
    )


class NewCampaignForm(CampaignDetailsForm):
    game = fields.ChoiceField(choices=Game, initial=Game.MORDHEIM, widget=forms.RadioSelect)
    your_name = fields.NameField(label="Your name at the table")
    key = fields.KeyField()

    field_order = ["name", "game", "your_name", "time_zone"]


class SettingsForm(PageForm, CampaignDetailsForm):
    pass


class DeleteCampaignForm(PageForm):
    name = fields.NameField(label="The campaign's name")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        # The settings form on the same page also has a `name` field.
        super().__init__(*args, auto_id="delete-%s", **kwargs)


class GuestForm(PageForm):
    name = fields.NameField(label="Guest's name")


class SeatForm(PageForm):
    seat = fields.CampaignChoiceField(Member, "campaign")


class SeatSwitchForm(SeatForm, SwitchForm):
    pass


class RenameSeatForm(SeatForm):
    name = fields.NameField()
