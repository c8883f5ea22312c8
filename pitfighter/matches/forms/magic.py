"""Casting a spell, and keeping up or ending one that is in play."""

from typing import Any

from campaigns.forms import fields
from campaigns.forms.base import PageForm
from campaigns.rules.schema.combat import MOST_SPELL_EFFECTS
from pitfighter.matches.forms.referee import CheckboxesField
from pitfighter.matches.ringside.call_details import CallDetails
from pitfighter.matches.ringside.magic import CAST, END_SPELL, KEEP_SPELL


def targets_field_name(spell: str, number: int) -> str:
    """It has the spell's name in it, so that ticks made for one spell never count for another."""
    return f"on-{spell.replace(':', '-')}-{number}"


class BaseSpellForm(PageForm):
    who = fields.CharField(max_length=64)
    spell = fields.CharField(max_length=128, error_messages={"required": "Pick a spell."})


class CastSpellForm(BaseSpellForm):
    ticked = CheckboxesField(required=False)
    roll = fields.ChoiceField(choices=[("app", "app"), ("own", "own")])

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.target_fields = [
            targets_field_name(self.data.get("spell", "")[:128], n) for n in range(MOST_SPELL_EFFECTS)
        ]
        self.fields |= {name: CheckboxesField(required=False, label="Targets") for name in self.target_fields}

    @property
    def call_details(self) -> CallDetails:
        picks = [self.cleaned_data[name] for name in self.target_fields]
        return CallDetails(CAST, self.who, ticked=self.cleaned_data["ticked"], thing=self.spell, picks=picks)


class KeepOrEndSpellForm(BaseSpellForm):
    bearers = CheckboxesField(error_messages={"required": "Tick whom it ends for."})
    # Whose dice test whether it lasts. With neither, it simply ends.
    roll = fields.ChoiceField(choices=[("app", "app"), ("own", "own")], required=False)

    @property
    def call_details(self) -> CallDetails:
        kind = KEEP_SPELL if self.roll else END_SPELL
        return CallDetails(kind, self.who, thing=self.spell, picks=[self.cleaned_data["bearers"]])
