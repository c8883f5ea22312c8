from campaigns.forms import fields
from campaigns.forms.base import OnOffForm, PageForm
from campaigns.models import Team
from campaigns.rules.auto_play.experienced_teams import HIGHEST_RATING


class MakeHouseTeamForm(PageForm):
    warband = fields.CharField(required=False, label="Warband", widget=fields.QuickSelect)
    rating = fields.WholeNumberField(
        what="the rating",
        max_value=HIGHEST_RATING,
        required=False,
        label="Rated about",
        help_text="A higher rating makes veterans, with advances and better gear.",
    )
    is_ranked = fields.BooleanField(required=False, initial=True, label="In the standings and awards")


class RankHouseTeamForm(OnOffForm):
    team = fields.CampaignChoiceField(Team, "campaign")
