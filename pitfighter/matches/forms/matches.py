from campaigns.forms import fields
from campaigns.forms.base import LocalTimeForm, OnOffForm, PageForm, local_time_input
from campaigns.models import Entrant, Fighter, Fixture, MatchKind, Team, Warrior
from pitfighter.matches.forms.arenas import ArenaForm


class ProposeMatchForm(ArenaForm, LocalTimeForm):
    teams = fields.CampaignMultipleChoiceField(Team, "campaign", required=False)
    fixture = fields.CampaignChoiceField(
        Fixture, "campaign", required=False, error_messages={"invalid_choice": "That fixture is off the list now."}
    )
    kind = fields.ChoiceField(choices=MatchKind, initial=MatchKind.PIT)
    by_app = fields.BooleanField(required=False)
    closes_at = fields.DateTimeField(required=False, label="The book closes at", widget=local_time_input())
    gang_rating = fields.WholeNumberField(
        what="the rating", min_value=0, max_value=10**6, required=False, label="An outside gang's rating"
    )


class EntrantForm(PageForm):
    entrant = fields.CampaignChoiceField(Entrant, "match__campaign")


class AcceptMatchForm(EntrantForm):
    begin = fields.BooleanField(required=False)


class OfferToAbandonForm(EntrantForm, OnOffForm):
    pass


class CloseBookForm(PageForm):
    cover = fields.BooleanField(required=False)
    roll = fields.BooleanField(required=False)


class LineUpForm(EntrantForm):
    fighters = fields.CampaignMultipleChoiceField(Fighter, "match__campaign", required=False)


class AppLineUpForm(EntrantForm):
    warriors = fields.CampaignMultipleChoiceField(Warrior, "team__campaign", required=False)


class DisputeForm(EntrantForm):
    reason = fields.NameField(max_length=300, label="What is wrong with it?")
