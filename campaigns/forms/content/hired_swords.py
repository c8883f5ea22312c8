"""The form for a hired sword."""

from campaigns.forms.content.base import PLAIN_PROFILE, EntryData, checkboxes, entry_name, number_field, optional_choice
from campaigns.forms.content.equipment import DAGGER
from campaigns.forms.content.warbands import HUMAN, BaseUnitForm
from campaigns.rules import grades
from campaigns.rules.edits import Edits
from campaigns.rules.schema import Unit
from campaigns.rules.schema.base import CATEGORIES
from campaigns.rules.schema.content import HIGHEST_RATING
from campaigns.rules.slug_checks import WARBAND_KINDS
from campaigns.rules.words import tag_name

KIT_PARTS = 5


class HiredSwordForm(BaseUnitForm):
    original: Unit | None
    noun, table = "hired sword", "hired_swords"
    blank = {"hired": True, "most": 1, "rating": 5, "hired_by": ["anyone"], "profile": PLAIN_PROFILE, "race": HUMAN}
    blank |= {"starting_xp": 0, "upkeep": 0, "kits": {"usual": {"name": "His own", "items": [DAGGER]}}}
    field_order = ["name", "plural", "note", "cost", "upkeep", "rating", "most", "hired_by", "not_hired_by"]

    rating = number_field("the rating", HIGHEST_RATING, required=False, label="Adds to the team's rating, before XP")
    hired_by = checkboxes("Works for")
    not_hired_by = checkboxes("Never works for")

    def prepare(self) -> None:
        super().prepare()
        self.fields["cost"].label = "Hiring fee, in gc"
        self.fields["upkeep"].label = "Upkeep after each fight, in gc"
        advice = "A warband that names its hired swords takes him only once he is ticked on its page."
        self.fields["hired_by"].help_text = advice
        held = {
            tag: tag_name(tag)
            for tag in (*self.slugs_in_original("hired_by"), *self.slugs_in_original("not_hired_by"))
            if tag
        }
        by_kind = grades.group_variants_by_list(each for each in self.rules.warbands.values() if each.hires is None)
        employers = {kind: f"Any {name} warband" for kind, name in WARBAND_KINDS.items()}
        employers |= {first.list_slug: first.list_name for first, *_ in by_kind if first.list_slug not in employers}
        employers |= {tag: name for tag, name in held.items() if tag not in (*employers, "anyone")}
        self.set_choices(hired_by={"anyone": "Any warband"} | employers, not_hired_by=employers)
        self.add_kit_fields()

    def add_kit_fields(self) -> None:
        """Fields for the gear of his first kit. Any others are carried over."""
        kits = list(self.original.kits.values()) if self.original else []
        held = kits[0].items if kits else ()
        goods = {slug: item for slug, item in self.menu_entries("goods", *held).items() if not item.becomes}
        shelves = {
            heading: {slug: entry_name(self.rules, "goods", slug) for slug in goods if goods[slug].category == kind}
            for kind, heading in CATEGORIES.items()
        }
        self.parts = [f"part{number}" for number in range(1, max(KIT_PARTS, len(held) + 1) + 1)]
        for number, name in enumerate(self.parts, 1):
            field = self.fields[name] = optional_choice(f"Gear {number}")
            field.choices = {"": "None", **shelves}
        if len(kits) > 1:
            self.fields["part1"].help_text = f"This is the first of his {len(kits)} kits. The others stay as they are."

    def initial_for(self, entry: EntryData) -> EntryData:
        kit = next(iter(entry["kits"].values()))
        return super().initial_for(entry) | dict(zip(self.parts, kit["items"], strict=False))

    def clean(self) -> EntryData:
        if not self.errors and not any(self.cleaned_data[name] for name in self.parts):
            self.add_error("part1", "Give him at least one item.")
        return self.cleaned_data

    def edits_for(self, slug: str, entry: EntryData) -> Edits:
        items = [item for name in self.parts if (item := entry.pop(name))]
        first, kit = next(iter(entry["kits"].items()))
        entry["kits"] = entry["kits"] | {first: kit | {"items": items}}
        return super().edits_for(slug, entry if self.replaces_entry else entry | {"grade": None, "source": ""})
