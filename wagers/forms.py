from campaigns.forms import fields
from campaigns.forms.base import PageForm
from campaigns.models import Entrant, Team

PICK_A_TEAM = {"required": "Pick the team to back."}


class BaseWagerForm(PageForm):
    purse = fields.CampaignChoiceField(
        Team, "campaign", error_messages={"required": "Pick the treasury to stake from."}
    )
    stake = fields.WholeNumberField(what="the stake", min_value=0, label="Stake, in gc")


class WagerForm(BaseWagerForm):
    backs = fields.CampaignChoiceField(Entrant, "match__campaign", error_messages=PICK_A_TEAM)


class FixtureWagerForm(BaseWagerForm):
    backs = fields.CampaignChoiceField(Team, "campaign", error_messages=PICK_A_TEAM)
