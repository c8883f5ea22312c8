from campaigns.forms import fields
from campaigns.forms.base import OnOffForm, PageForm
from campaigns.models import Incident
from campaigns.rules.fight_events import EventKind, Stance

BLOWS = {Stance.STANDING: "Wound", Stance.KNOCKED_DOWN: "Knock down", Stance.STUNNED: "Stun", Stance.OUT: "Take out"}


class StrikerAndVictimForm(PageForm):
    striker = fields.CharField(max_length=64, required=False)
    victim = fields.CharField(max_length=64, error_messages={"required": "First tap who strikes, then who is hit."})


class StrikeForm(StrikerAndVictimForm):
    stance = fields.ChoiceField(choices=BLOWS)
    unwounded = fields.BooleanField(required=False)


class StandOrHealForm(PageForm):
    striker, victim = (fields.CharField(max_length=64, required=False) for _ in range(2))
    how = fields.ChoiceField(choices=[(each, each) for each in (EventKind.STANDS, EventKind.HEALS)])

    @property
    def fighter_slug(self) -> str:
        """A lone tile may have been ticked as either."""
        return self.victim or self.striker


class PickSideForm(PageForm):
    side = fields.CharField()


class RoutTestForm(PickSideForm, OnOffForm):
    pass


class TakeBackIncidentForm(PageForm):
    incident = fields.CampaignChoiceField(Incident, "match__campaign")
