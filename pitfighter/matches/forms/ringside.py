import dataclasses
from typing import Any

from django import forms

from campaigns.forms import fields
from campaigns.forms.base import PageForm, SwitchForm
from campaigns.models import Incident
from campaigns.rules.arena import OBSTACLES
from campaigns.rules.combat.feats import FEATS
from campaigns.rules.combat.melee import AFRAID
from campaigns.rules.combat.modifiers import ManualModifiers
from campaigns.rules.fight import EventKind, Stance
from campaigns.rules.obstacles import MOST_INCHES
from campaigns.rules.words import signed
from pitfighter.matches.ringside.rulings import KINDS, CallDetails

BLOWS = {Stance.STANDING: "Wound", Stance.KNOCKED_DOWN: "Knock down", Stance.STUNNED: "Stun", Stance.OUT: "Take out"}
SITUATIONS = {
    "charging": "Charging",
    "charged": "Was charged",
    "opening": "First round of the combat",
    "outnumbered": "Facing two or more",
    AFRAID: "Failed a test for fear",
}
MODIFIERS = {
    "attacks": "Attacks",
    "to_hit": "To hit",
    "strength": "Strength",
    "to_wound": "To wound",
    "pierce": "Armour piercing",
    "injury": "Injury roll",
    "initiative": "Initiative",
}


class CheckboxesField(forms.MultipleChoiceField):
    """Takes any short values: the valid ones depend on the fighters, so the referee checks them."""

    def valid_value(self, value: Any) -> bool:
        return bool(value.isascii() and value.isprintable()) and len(value) <= 64

    def clean(self, value: Any) -> list[str]:
        return sorted(set(super().clean(value)))[:32]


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


class RefereeCallForm(PageForm):
    kind = fields.ChoiceField(choices=KINDS, required=False)
    who, foe, grip, guard, parries_for, thing = (fields.CharField(max_length=64, required=False) for _ in range(6))
    ticked, foe_ticked, parries = (CheckboxesField(required=False) for _ in range(3))
    moments = forms.MultipleChoiceField(choices=SITUATIONS, required=False)
    distance = fields.WholeNumberField(what="the distance", max_value=99, required=False, label="Inches, rounded up")
    square = fields.NameField(max_length=8, required=False, label="The target's square")
    moved = fields.BooleanField(required=False, label="Moved this turn")
    feat = fields.ChoiceField(choices=FEATS, required=False, label="What happens")
    obstacle = fields.ChoiceField(choices=OBSTACLES, required=False, label="Where")
    inches = fields.WholeNumberField(
        what="the inches", max_value=MOST_INCHES, required=False, label="Height or depth, ″"
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # What was ticked and modified for one fighter must not follow the form to the next.
        if self.data.get("ticks_for", "") not in ("", self.data.get("who")):
            self.data = self.data.copy()
            for name in ("moments", "ticked", "moved", *MODIFIERS):
                self.data.pop(name, None)
        amounts = [(amount or "", signed(amount) if amount else "0") for amount in range(-5, 6)]
        for name, label in MODIFIERS.items():
            self.fields[name] = fields.TypedChoiceField(label=label, choices=amounts, coerce=int, required=False)

    @property
    def modifier_fields(self) -> list[forms.BoundField]:
        return [self[each.name] for each in dataclasses.fields(ManualModifiers)]

    @property
    def call_details(self) -> CallDetails:
        """The call's details, from whichever fields are valid so far."""
        self.is_valid()
        given = {name: value for name, value in self.cleaned_data.items() if value}
        tweaks = {name: given.pop(name) for name in MODIFIERS if name in given}
        return CallDetails(**given, tweaks=tweaks)
