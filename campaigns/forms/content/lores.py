"""The form for a lore of magic, or a list of prayers."""

from django import forms

from campaigns.forms.content.base import BaseEntryForm, EntryData, checkbox, number_field
from campaigns.forms.content.spell_boxes import KEPT, box_values_for, effects_from_boxes, spell_box_fault, spell_boxes
from campaigns.forms.fields import NameField
from campaigns.rules.dice import D6
from campaigns.rules.edits import Edits
from campaigns.rules.schema import Lore
from campaigns.rules.schema.base import NOTE_LENGTH


def spell_fields() -> dict[str, forms.Field]:
    """One spell's fields, by their names in `Spell`. Whatever has none here is carried over."""
    return {
        "name": NameField(label="Name", error_messages={"required": "Name all six spells, since a D6 picks one."}),
        "difficulty": number_field("the difficulty", 12, label="Difficulty", initial=7),
        "note": NameField(max_length=NOTE_LENGTH, required=False, label="What it does, in a line"),
    }


class LoreForm(BaseEntryForm):
    original: Lore | None
    noun, table = "lore", "lores"
    has_menus = False
    effect_of_a_change = "Anyone who knows one of its spells keeps it, as it is now written."

    prayers = checkbox("Prayers, which can be said in armour")

    def prepare(self) -> None:
        self.spell_names = list(spell_fields())
        old = self.original.as_data()["spells"] if self.original else [{}] * len(D6.totals)
        self.shown = {roll: box_values_for(spell.get("effects")) for roll, spell in enumerate(old, 1)}
        for roll, boxes in self.shown.items():
            fields = spell_fields() | spell_boxes(can_keep=boxes["target"] == KEPT)
            self.fields |= {f"spell-{roll}-{name}": field for name, field in fields.items()}

    @property
    def spell_rows(self) -> list[tuple[list[forms.BoundField], list[forms.BoundField], bool]]:
        """Each spell's own fields, its boxes, and whether any box is at fault."""
        rows = [
            ([self[f"spell-{roll}-{n}"] for n in self.spell_names], [self[f"spell-{roll}-{n}"] for n in boxes])
            for roll, boxes in self.shown.items()
        ]
        return [(fields, boxes, any(each.errors for each in boxes)) for fields, boxes in rows]

    def initial_for(self, entry: EntryData) -> EntryData:
        spells = enumerate(entry.get("spells", ()), 1)
        shown = {f"spell-{roll}-{name}": spell[name] for roll, spell in spells for name in self.spell_names}
        shown |= {f"spell-{roll}-{name}": each for roll, boxes in self.shown.items() for name, each in boxes.items()}
        return super().initial_for(entry) | shown

    def _changed_boxes(self, roll: int) -> EntryData | None:
        """None if they are as they were shown, or if the page was from before they existed."""
        shown = self.shown[roll]
        boxes = {name: self.cleaned_data.get(f"spell-{roll}-{name}", was) for name, was in shown.items()}
        return boxes if f"spell-{roll}-target" in self.data and boxes != shown else None

    def clean(self) -> EntryData:
        seen = set()
        for roll in D6.totals:
            name = self.cleaned_data.get(f"spell-{roll}-name", "")
            if name and name.casefold() in seen:
                self.add_error(f"spell-{roll}-name", f"Two of the spells are called {name}.")
            seen.add(name.casefold())
            if (boxes := self._changed_boxes(roll)) and (fault := spell_box_fault(boxes)):
                self.add_error(f"spell-{roll}-{fault[0]}", fault[1])
        return self.cleaned_data

    def _spell_given(self, roll: int) -> EntryData:
        """Its line and effects are left out unless they were changed, so that they follow a spell that is moved."""
        given = {name: self.cleaned_data[f"spell-{roll}-{name}"] for name in self.spell_names}
        if boxes := self._changed_boxes(roll):
            by_hand = [{"by_hand": given["note"] or "What it does is yours to apply."}]
            given["effects"] = effects_from_boxes(boxes) if boxes["target"] else by_hand
        was = self.original.spells[roll - 1].note if self.original else ""
        if given["note"] == was or f"spell-{roll}-note" not in self.data:
            del given["note"]
        return given

    def edits_for(self, slug: str, entry: EntryData) -> Edits:
        given = [self._spell_given(roll) for roll in D6.totals]
        entry = {name: value for name, value in entry.items() if not name.startswith("spell-")}
        # A spell that has moved is known by its name, and one that was renamed by its order. Saving settles the slugs.
        old = [{name: value for name, value in each.items() if name != "slug"} for each in entry.get("spells", ())]
        by_name, names = {each["name"]: each for each in old}, [each["name"] for each in given]
        renamed = (each for each in old if each["name"] not in names)
        spells = [(by_name.get(each["name"]) or next(renamed, {})) | each for each in given]
        return super().edits_for(slug, entry | {"spells": spells})
