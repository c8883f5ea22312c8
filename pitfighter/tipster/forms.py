from collections.abc import Sequence
from typing import Any

from django import forms

from campaigns.forms import fields
from campaigns.forms.base import PageForm
from campaigns.models import Team
from campaigns.roster import Roster, WarriorCard
from campaigns.rules.words import gc
from pitfighter.tipster.spar_plans import NEW_HIRE, SparPlan, hires_to_try, items_to_try

GONE = {"invalid_choice": "That is no longer on the list. Pick again."}


class SparForm(PageForm):
    opponent = fields.ChoiceField(label="Against", error_messages=GONE)
    left_out = forms.MultipleChoiceField(
        label="Try leaving out", required=False, widget=forms.CheckboxSelectMultiple, error_messages=GONE
    )
    hire = fields.ChoiceField(label="Try a hire", required=False, error_messages=GONE)
    item = fields.ChoiceField(label="Try an item", required=False, error_messages=GONE)
    warrior = fields.ChoiceField(label="Give it to", required=False, error_messages=GONE)
    instead_of = fields.ChoiceField(label="In place of", required=False, error_messages=GONE)

    def __init__(self, *args: Any, roster: Roster, opponents: Sequence[Team], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        warriors = [(each.warrior.slug, _label(each)) for each in roster.fit_cards]
        offers = sorted(items_to_try(roster).items(), key=lambda each: each[1].item.name)
        carried = sorted({(gear.item, gear.name) for card in roster.fit_cards for gear in card.gear})
        self.with_choices("opponent", [(team.slug, team.name) for team in opponents])
        self.with_choices("left_out", warriors)
        self.with_choices("hire", [("", "Nobody"), *hires_to_try(roster).items()])
        self.with_choices("item", [("", "Nothing"), *((slug, f"{o.item.name}, {gc(o.price)}") for slug, o in offers)])
        self.with_choices("warrior", [*warriors, (NEW_HIRE, "The new hire")])
        self.with_choices("instead_of", [("", "Nothing"), *carried])

    @property
    def plan(self) -> SparPlan:
        # The next form starts from this plan, where a swap that was left over would be refused.
        instead_of = self.instead_of if self.item else ""
        return SparPlan(self.cleaned_data["left_out"], self.item, self.warrior, instead_of, self.hire)


def _label(card: WarriorCard) -> str:
    name, unit = card.warrior.name, card.sheet.unit.name
    return name if name == unit else f"{name} ({unit})"
