from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django import forms

from campaigns.forms import fields
from campaigns.forms.base import OnOffForm, PageForm, TypedForm
from campaigns.models import Game, Member
from campaigns.services.house_rules import PRESETS, preset_in_words


@cache
def time_zone_choices() -> list[tuple[str, str]]:
    return [(zone, zone.replace("_", " ")) for zone in sorted(available_timezones() - {"localtime", "Factory"})]


class CampaignDetailsForm(TypedForm):
    name = fields.NameField(label="Campaign name")
    time_zone = fields.ChoiceField(
        choices=time_zone_choices,
        initial="UTC",
        widget=fields.QuickSelect,
        help_text="Dates and times are shown in it.",
    )


class NewCampaignForm(CampaignDetailsForm):
    game = fields.ChoiceField(choices=Game, initial=Game.MORDHEIM, widget=forms.RadioSelect)
    bookmaker = fields.ChoiceField(
        choices={key: preset_in_words(key) for key in PRESETS},
        initial="book",
        required=False,
        widget=forms.RadioSelect,
        label="Which bookmaker, for Mordheim?",
        help_text="By the book, an even match pays five times the stake, so an owner who stakes it all and wins twice "
        "is soon far richer than everyone else. A limit or fair odds keep the teams closer. You can change this later, "
        "under Rules.",
    )
    your_name = fields.NameField(label="Your name at the table")
    key = fields.OneTimeKeyField()

    field_order = ["name", "game", "bookmaker", "your_name", "time_zone"]


class SettingsForm(PageForm, CampaignDetailsForm):
    pass


class DeleteCampaignForm(PageForm):
    name = fields.NameField(label="The campaign's name")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        # The settings form on the same page also has a `name` field.
        super().__init__(*args, auto_id="delete-%s", **kwargs)


class GuestForm(PageForm):
    name = fields.NameField(label="Guest's name")


class PickSeatForm(PageForm):
    seat = fields.CampaignChoiceField(Member, "campaign")


class SeatOnOffForm(PickSeatForm, OnOffForm):
    pass


class RenameSeatForm(PickSeatForm):
    name = fields.NameField()
