from campaigns.forms import fields
from campaigns.forms.base import PageForm
from campaigns.rules.combat.leadership import FIGHTER_TESTS, ROUT
from pitfighter.matches.forms.referee import CheckboxesField
from pitfighter.matches.ringside.leadership import LEADERSHIP
from pitfighter.matches.ringside.rulings import CallDetails


class LeadershipTestForm(PageForm):
    who = fields.CharField(max_length=64)
    test = fields.ChoiceField(
        choices=[(slug, slug) for slug in (ROUT, *FIGHTER_TESTS)],
        error_messages={"required": "Pick which test to take."},
    )
    ticked = CheckboxesField(required=False)
    own_dice = fields.BooleanField(required=False)

    @property
    def call_details(self) -> CallDetails:
        return CallDetails(LEADERSHIP, self.who, thing=self.test, ticked=self.cleaned_data["ticked"])
