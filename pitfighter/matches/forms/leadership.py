from campaigns.forms import fields
from campaigns.forms.base import PageForm
from campaigns.rules.combat.psychology.leadership import FIGHTER_TESTS, ROUT
from campaigns.rules.combat.turn_dice import MOMENTS
from pitfighter.matches.forms.referee import CheckboxesField
from pitfighter.matches.ringside.call_details import CallDetails
from pitfighter.matches.ringside.leadership import LEADERSHIP
from pitfighter.matches.ringside.turn_dice import TURN_DICE


class LeadershipTestForm(PageForm):
    who = fields.CharField(max_length=64)
    test = fields.ChoiceField(
        choices=[(slug, slug) for slug in (ROUT, *FIGHTER_TESTS)],
        error_messages={"required": "Pick which test to take."},
    )
    ticked, others = (CheckboxesField(required=False) for _ in range(2))
    own_dice = fields.BooleanField(required=False)

    @property
    def call_details(self) -> CallDetails:
        ticked, others = self.cleaned_data["ticked"], self.cleaned_data["others"]
        return CallDetails(LEADERSHIP, self.who, thing=self.test, ticked=ticked, others=others)


class TurnDiceForm(PageForm):
    moment = fields.ChoiceField(choices=MOMENTS)
    ticked = CheckboxesField(required=False)
    own_dice = fields.BooleanField(required=False)

    @property
    def call_details(self) -> CallDetails:
        return CallDetails(TURN_DICE, thing=self.moment, ticked=self.cleaned_data["ticked"])
