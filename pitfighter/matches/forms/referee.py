"""The referee's form. It is posted at every change, to have its numbers worked out again."""

import dataclasses
from typing import Any

from django import forms

from campaigns.forms import fields
from campaigns.forms.base import PageForm
from campaigns.rules.arena import OBSTACLES, Obstacle
from campaigns.rules.combat.climbs_and_falls import FEATS
from campaigns.rules.combat.melee.attack import AFRAID, DIVING, MOST_ATTACKS, TESTED
from campaigns.rules.combat.modifiers import ManualModifiers
from campaigns.rules.combat.throwing import MOST_THROWS
from campaigns.rules.obstacles import MOST_INCHES
from campaigns.rules.words import signed
from pitfighter.matches.ringside.call_details import KINDS, CallDetails, Defence

SITUATIONS = {
    "charging": "Charging",
    DIVING: "Diving charge",
    "charged": "Was charged",
    "opening": "First round",
    "outnumbered": "Facing two or more",
    AFRAID: "Failed a fear test",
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
PLACES = {
    f"{kind}-{inches}": {"obstacle": kind, "inches": inches}
    for kind in OBSTACLES
    for inches in range(1, MOST_INCHES + 1)
}
# Each hidden field says whom or what the form was drawn for. If that has changed, only these entries are kept.
SUBJECT = ("kind", "who", "foe")
KEPT_AFTER_A_CHANGE = {
    "ticks_for": ("who", SUBJECT),
    "kind_for": ("kind", SUBJECT),
    "foe_for": ("foe", (*SUBJECT, "grip", "moments", "ticked", "thing", "moved")),
}


def obstacle_choice_key(obstacle: Obstacle) -> str:
    """Its key in PLACES."""
    return f"{obstacle.kind}-{obstacle.inches}"


class OpenMultipleChoiceField(forms.MultipleChoiceField):
    """Takes any short values: the valid ones depend on the fighters, so the referee checks them."""

    def valid_value(self, value: Any) -> bool:
        return bool(value.isascii() and value.isprintable()) and len(value) <= 80


class CheckboxesField(OpenMultipleChoiceField):
    def clean(self, value: Any) -> list[str]:
        return sorted(set(super().clean(value)))[:32]


class DefenceForm(forms.Form):
    """A foe's choices. Those of any but the first foe have his slug as their prefix."""

    guard, parries_for = (fields.CharField(max_length=64, required=False) for _ in range(2))
    foe_ticked, parries = (CheckboxesField(required=False) for _ in range(2))

    @property
    def valid_values(self) -> dict[str, Any]:
        """Whichever fields are filled in and valid so far."""
        self.is_valid()
        return {name: value for name, value in self.cleaned_data.items() if value}


class RefereeCallForm(PageForm, DefenceForm):
    kind = fields.ChoiceField(choices=KINDS, required=False)
    who, foe, grip, thing = (fields.CharField(max_length=64, required=False) for _ in range(4))
    ticked, others = (CheckboxesField(required=False) for _ in range(2))
    moments = forms.MultipleChoiceField(choices=SITUATIONS | {TESTED: TESTED}, required=False)
    targets = OpenMultipleChoiceField(required=False)
    distance = fields.WholeNumberField(what="the distance", max_value=99, required=False, label="Inches, rounded up")
    throws = fields.WholeNumberField(what="the throws", max_value=MOST_THROWS, required=False)
    square = fields.NameField(max_length=8, required=False, label="The target's square")
    moved = fields.BooleanField(required=False, label="Moved this turn")
    feat = fields.ChoiceField(choices=FEATS, required=False, label="What happens")
    # One from the plan, in place of the next two.
    place = fields.ChoiceField(choices=[(each, each) for each in (*PLACES, "other")], required=False)
    obstacle = fields.ChoiceField(choices=OBSTACLES, required=False, label="Wall or pit")
    inches = fields.WholeNumberField(
        what="the inches", max_value=MOST_INCHES, required=False, label="Inches high or deep"
    )
    # The first die, if it was rolled at the table, and the name of the question that the page was asking.
    die1 = fields.die_field()
    question = fields.CharField(required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for marker, (name, kept) in KEPT_AFTER_A_CHANGE.items():
            if self.data.get(marker, "") not in ("", self.data.get(name)):
                self.keep_only_entries(kept)
        amounts = [(amount or "", signed(amount) if amount else "0") for amount in range(-5, 6)]
        for name, label in MODIFIERS.items():
            self.fields[name] = fields.TypedChoiceField(label=label, choices=amounts, coerce=int, required=False)

    def keep_only_entries(self, names: tuple[str, ...] = SUBJECT) -> None:
        self.data = self.data.copy()
        for name in set(self.data) - {*names, "die1", "question"}:
            del self.data[name]

    @property
    def modifier_fields(self) -> list[forms.BoundField]:
        return [self[each.name] for each in dataclasses.fields(ManualModifiers)]

    @property
    def call_details(self) -> CallDetails:
        """The call's details, from whichever fields are valid so far."""
        given = {name: value for name, value in self.valid_values.items() if name not in ("die1", "question")}
        tweaks = {name: given.pop(name) for name in MODIFIERS if name in given}
        given |= PLACES.get(given.pop("place", ""), {})
        targets = given.pop("targets", [])[:MOST_ATTACKS]
        if others := set(targets) - {"", given.get("foe")}:
            defences = [Defence(slug, **DefenceForm(self.data, prefix=slug).valid_values) for slug in sorted(others)]
            given |= {"targets": targets, "other_defences": defences}
        return CallDetails(**given, tweaks=tweaks)
