"""The part of an item's, a skill's or a monster's form that says what it does in a fight."""

from copy import deepcopy
from typing import Any

from django import forms

from campaigns.forms.content.base import BaseEntryForm, EntryData, checkbox, number_field
from campaigns.forms.content.combat_boxes import (
    BOXES,
    SKILL,
    EffectBox,
    RuleDict,
    pop_by_hand_text,
    without_empty_rules,
)
from campaigns.forms.fields import NameField, QuickSelect
from campaigns.rules.combat.rolls import score_text
from campaigns.rules.combat.vocabulary.rule_text import rule_in_words
from campaigns.rules.edits import Edits
from campaigns.rules.schema import CombatEntry, CombatRule, Item, Weapon
from campaigns.rules.schema.base import CATEGORIES, NOTE_LENGTH
from campaigns.rules.words import listed, signed

PREFIX, AS_A_WEAPON = "combat-", "As a weapon"
ALL_BOXES = {name: box for boxes in BOXES.values() for name, box in boxes.items()}
HANDS = {"one": "One hand", "both": "Both hands", "pair": "A pair, for +1 A"}
SUPPLIES = {"fetched": "It must be fetched", "endless": "There is always another", "once": "It is used up"}
# The kinds of item that each field of a Weapon is for.
WEAPON_FIELDS = {"hands": ("melee",), "range": ("melee", "missile", "misc"), "supply": ("melee", "missile", "misc")}


class BaseCombatEntryForm(BaseEntryForm):
    """Only the boxes that were changed are written, so the rest of an entry's rules stay exactly as they are."""

    original: CombatEntry | None
    effect_of_a_change = (
        "What it does in a fight changes for everyone who has it. Otherwise, gear that is bought stays as it is."
    )

    def prepare(self) -> None:
        is_item = self.table == "goods"
        self.headings = {AS_A_WEAPON: self._weapon_fields()} if is_item else {}
        for heading, boxes in BOXES.items():
            fitting = {name: box for name, box in boxes.items() if is_item or SKILL in box.kinds}
            self.headings[heading] = {name: _field(box) for name, box in fitting.items()}
        advice = "Anything that it does in a fight and that no box covers. The referee shows it as a reminder."
        by_hand = NameField(max_length=NOTE_LENGTH, required=False, label="Left to the players", help_text=advice)
        self.fields |= {PREFIX + name: each for fields in self.headings.values() for name, each in fields.items()}
        self.fields[f"{PREFIX}by_hand"] = by_hand
        # A page from before these boxes existed sends none of them, which must not read as clearing them.
        self.fields[f"{PREFIX}shown"] = forms.CharField(required=False, initial="yes", widget=forms.HiddenInput)

        left = self._written()
        self.shown: dict[str, Any] = {name: box.pop_from(left, self._old_kind) for name, box in ALL_BOXES.items()}
        is_unwritten = self.original and self.original.combat is None
        self.shown["by_hand"] = self.original.note if self.original and is_unwritten else pop_by_hand_text(left)
        self.shown |= {name: getattr(self._weapon, name) or None for name in WEAPON_FIELDS}
        self.other_rules = [rule_in_words(CombatRule.model_validate(each)) for each in without_empty_rules(left)]

    def _weapon_fields(self) -> dict[str, forms.Field]:
        fields: dict[str, forms.Field] = {"hands": forms.ChoiceField(label="Hands", choices=HANDS, required=False)}
        # A spear's or a hammer's range is a house rule.
        if not getattr(self.original, "thrown", None):
            advice = "Blank if it cannot be thrown."
            fields["range"] = number_field(
                "the range", 48, 1, required=False, label="Thrown range, in inches", help_text=advice
            )
        return fields | {"supply": forms.ChoiceField(label="Once it is thrown", choices=SUPPLIES, required=False)}

    def _written(self) -> list[RuleDict]:
        return deepcopy(self.original.as_data()["combat"] or []) if self.original else []

    @property
    def _weapon(self) -> Weapon:
        return getattr(self.original, "weapon", None) or Weapon()

    def _kind(self, category: str, *, is_thrown: bool) -> str:
        return "missile" if category == "misc" and is_thrown else category

    @property
    def _old_kind(self) -> str:
        if not isinstance(self.original, Item):
            return SKILL
        return self._kind(self.original.category, is_thrown=bool(self._weapon.range or self._weapon.range_by_strength))

    @property
    def _new_kind(self) -> str:
        is_thrown = (self.shown | self._changes)["range"] or self._weapon.range_by_strength
        return self._kind(self.cleaned_data.get("category", SKILL), is_thrown=bool(is_thrown))

    @property
    def _changes(self) -> dict[str, Any]:
        if not self.cleaned_data.get(f"{PREFIX}shown"):
            return {}
        given = {name: self.cleaned_data.get(PREFIX + name, was) for name, was in self.shown.items()}
        given |= {name: given[name] or self.shown[name] for name in ("hands", "supply")}
        return {name: value for name, value in given.items() if value != self.shown[name]}

    def initial_for(self, entry: EntryData) -> EntryData:
        return super().initial_for(entry) | {PREFIX + name: value for name, value in self.shown.items()}

    def clean(self) -> EntryData:
        if self.errors:
            return self.cleaned_data
        kind, changes = self._new_kind, self._changes
        for name, value in changes.items():
            kinds = ALL_BOXES[name].kinds if name in ALL_BOXES else WEAPON_FIELDS.get(name, (kind,))
            if value and kind not in kinds:
                fitting = listed((CATEGORIES[each] for each in kinds if each != SKILL), "or")
                self.add_error(PREFIX + name, f"That counts only for an item whose kind is {fitting}.")
        now = self.shown | changes
        has_rules = any(now[name] for name in ALL_BOXES)
        can_throw = now["range"] or self._weapon.range_by_strength or self.cleaned_data.get("not_in_pit")
        if kind == "missile" and has_rules and not can_throw:
            self.add_error(f"{PREFIX}range", "A missile weapon needs a range for its rules to count.")
        return self.cleaned_data

    def edits_for(self, slug: str, entry: EntryData) -> Edits:
        entry, changes = {name: value for name, value in entry.items() if not name.startswith(PREFIX)}, self._changes
        if weapon := {name: value or 0 for name, value in changes.items() if name in WEAPON_FIELDS}:
            entry["weapon"] = self._weapon.as_data() | weapon
        if changes:
            rules, now = self._written(), self.shown | changes
            for name in changes.keys() & ALL_BOXES.keys():
                ALL_BOXES[name].pop_from(rules, self._old_kind)
            for name, box in ALL_BOXES.items():
                box.add_to(rules, self._new_kind, changes.get(name))
            if "by_hand" in changes or entry.get("combat") is None:
                pop_by_hand_text(rules)
                rules.append({"by_hand": now["by_hand"]})
            entry["combat"] = without_empty_rules(rules)
        return super().edits_for(slug, entry)

    @property
    def plain_fields(self) -> list[forms.BoundField]:
        return [each for each in super().plain_fields if not each.name.startswith(PREFIX)]

    @property
    def combat_sections(self) -> list[tuple[str, list[forms.BoundField], bool]]:
        """Each heading, its fields, and whether any of them is filled in or at fault."""
        unset = (None, "", False, *(getattr(Weapon(), name) for name in WEAPON_FIELDS))
        sections = [(heading, [self[PREFIX + name] for name in names]) for heading, names in self.headings.items()]
        return [(name, fields, any(e.errors or e.value() not in unset for e in fields)) for name, fields in sections]

    @property
    def by_hand_field(self) -> forms.BoundField:
        return self[f"{PREFIX}by_hand"]


def _field(box: EffectBox) -> forms.Field:
    if not box.choices:
        return checkbox(box.label)
    words = signed if box.effect == "add" else score_text
    choices = [("", "None"), *((each, words(each)) for each in box.choices)]
    return forms.TypedChoiceField(
        label=box.label, choices=choices, coerce=int, empty_value=None, required=False, widget=QuickSelect
    )
