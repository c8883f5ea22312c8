from datetime import datetime
from typing import Any

from django import forms

from campaigns.forms import fields
from campaigns.forms.base import LocalTimeForm, OnOffForm, PageForm, local_time_input
from campaigns.models import Challenge, Fixture, Team


class LeaguePointsForm(PageForm):
    for_a_win = fields.WholeNumberField(what="the points", min_value=-99, max_value=99, label="Win")
    for_a_draw = fields.WholeNumberField(what="the points", min_value=-99, max_value=99, label="Draw")
    for_a_loss = fields.WholeNumberField(what="the points", min_value=-99, max_value=99, label="Loss")


class BaseDateTimeForm(LocalTimeForm):
    at = fields.DateTimeField(label="When", widget=local_time_input())

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, auto_id=f"{type(self).__name__}-%s", **kwargs)

    def clean_at(self) -> datetime:
        if not 2000 <= self.at.year < 2200:
            raise forms.ValidationError("Check the year.")
        return self.at


class BaseMeetingForm(BaseDateTimeForm):
    by_app = fields.BooleanField(required=False, label="The app fights it, so nobody needs a table")


class ScheduleForm(BaseMeetingForm):
    teams = fields.CampaignMultipleChoiceField(Team, "campaign", required=False)


class RoundRobinForm(ScheduleForm):
    days = fields.WholeNumberField(what="the number of days", max_value=365, label="Days between rounds", initial=7)
    by_app = fields.BooleanField(required=False, label="The app fights them, so nobody needs a table")
    fill = fields.BooleanField(required=False, label="If the number is odd, add a house team so that nobody sits out")


class PickFixtureForm(PageForm):
    fixture = fields.CampaignChoiceField(
        Fixture, "campaign", error_messages={"invalid_choice": "That fixture has been taken off the list."}
    )


class MoveFixtureForm(BaseDateTimeForm, PickFixtureForm):
    pass


class AcceptFixtureForm(OnOffForm):
    team = fields.CampaignChoiceField(Team, "campaign")


class SendChallengeForm(BaseMeetingForm):
    challenger = fields.CampaignChoiceField(Team, "campaign", label="Your team")
    challenged = fields.CampaignChoiceField(
        Team, "campaign", label="Against", error_messages={"required": "Pick the team that you want to fight."}
    )


class PickChallengeForm(PageForm):
    challenge = fields.CampaignChoiceField(Challenge, "campaign")
