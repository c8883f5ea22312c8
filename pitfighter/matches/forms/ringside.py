from campaigns.forms import fields
from campaigns.forms.base import PageForm, SwitchForm
from campaigns.models import Incident
from campaigns.rules.fight import EventKind, Stance

BLOWS = {Stance.STANDING: "Wound", Stance.KNOCKED_DOWN: "Knock down", Stance.STUNNED: "Stun", Stance.OUT: "Take out"}


class VictimForm(PageForm):
    victim = fields.CharField(error_messages={"required": "First tick who is hit."})


class StrikeForm(VictimForm):
    striker = fields.CharField(max_length=64, required=False)
    stance = fields.ChoiceField(choices=BLOWS)
    unwounded = fields.BooleanField(required=False)


class RecoverForm(VictimForm):
    how = fields.ChoiceField(choices=[(each, each) for each in (EventKind.STANDS, EventKind.HEALS)])


class SideForm(PageForm):
    side = fields.CharField()


class RoutTestForm(SideForm, SwitchForm):
    pass


class TakeBackIncidentForm(PageForm):
    incident = fields.CampaignChoiceField(Incident, "match__campaign")
