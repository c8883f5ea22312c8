from campaigns.forms import fields
from campaigns.forms.base import OnOffForm
from campaigns.forms.teams import PickWarriorForm
from campaigns.models import Bargain, Warrior


class RansomForm(PickWarriorForm):
    gold = fields.WholeNumberField(what="the ransom", min_value=0, required=False, label="Ransom, in gc")
    exchange = fields.CampaignChoiceField(Warrior, "team__campaign", required=False)


class AnswerRansomForm(OnOffForm):
    bargain = fields.CampaignChoiceField(Bargain, "offered_by__campaign")
