"""What the forms for a campaign's own content have in common.

Each writes one entry: a change to the entry `slug`, or else a new one, copied from `like` or made from nothing.
Whatever the form has no field for, such as a shipped unit's special rules, is carried over.
"""

from collections.abc import Iterable, Mapping
from typing import Any

from django import forms
from django.utils.text import slugify

from campaigns.forms.fields import NameField, WholeNumberField
from campaigns.forms.rules import BaseRulesForm
from campaigns.models.base import new_slug
from campaigns.rules.descriptions.faults import RuleFault
from campaigns.rules.descriptions.field_labels import field_label
from campaigns.rules.edits import Edits
from campaigns.rules.refusal import Refusal
from campaigns.rules.roster_import.imported_roster import PLAIN_LIST, PLAIN_UNIT
from campaigns.rules.rulebook import Rulebook, shipped_rules
from campaigns.rules.schema import STATS, NamedRuleData, Warband
from campaigns.rules.schema.base import NOTE_LENGTH
from campaigns.rules.slugs import OWN_SUFFIX
from campaigns.rules.warband_content import entries_offered
from campaigns.rules.words import tag_name

EntryData = dict[str, Any]
HIGHEST_FIGURE = 20
# Hidden fields that say which entry to change or copy, and are not saved in it.
LOCATOR_FIELDS = ("slug", "like", "warband", "on_list")
# What a new warband, unit or monster starts with.
PLAIN_PROFILE = shipped_rules().warbands[PLAIN_LIST].units[PLAIN_UNIT].profile


def number_field(what: str, most: int = 99, least: int = 0, **options: Any) -> WholeNumberField:
    return WholeNumberField(what=what, min_value=least, max_value=most, **options)


def checkbox(label: str) -> forms.BooleanField:
    return forms.BooleanField(label=label, required=False)


def checkboxes(label: str) -> forms.MultipleChoiceField:
    return forms.MultipleChoiceField(label=label, required=False, widget=forms.CheckboxSelectMultiple)


def optional_choice(label: str) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(label=label, required=False, empty_value=None)


def entry_name(rules: Rulebook, table: str, slug: str) -> str:
    """Its name in a menu, with the list that it came with, since two lists can use one name."""
    entry, owner = getattr(rules, table)[slug], rules.owners.get(table, {}).get(slug)
    name = tag_name(slug) if table == "maximums" else entry if isinstance(entry, str) else entry.name
    return f"{name} ({tag_name(owner)})" if owner else name


class BaseEntryForm(BaseRulesForm):
    noun = ""
    table = ""
    blank: EntryData = {}
    saved_as = "unsaved"
    # Whether it picks from tables that other lists add to.
    has_menus = True
    effect_of_a_change = "Warriors who are already hired, and gear that is already bought, stay as they are."

    slug = forms.CharField(required=False, widget=forms.HiddenInput)
    like = forms.CharField(required=False, widget=forms.HiddenInput)
    name = NameField()
    note = NameField(
        max_length=NOTE_LENGTH, required=False, label="Description", help_text="One line, shown to players."
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.rules = self.campaign.rules
        # The values of LOCATOR_FIELDS, from the form or else from the page's address.
        self.locator = self.data if self.is_bound else self.initial
        self.original = self.entries_by_slug.get(self.locator.get("slug") or self.locator.get("like") or "")
        self.prepare()
        shown = self.initial_for(self.original.model_dump() if self.original else self.blank)
        if self.original and not self.locator.get("slug"):
            shown["name"] = ""
        self.initial = shown | dict(self.initial)

    @property
    def entries_by_slug(self) -> Mapping[str, NamedRuleData]:
        entries: Mapping[str, NamedRuleData] = getattr(self.rules, self.table)
        return entries

    def prepare(self) -> None:
        """Fills in the choices that depend on the campaign's rules."""

    @property
    def menu_warband(self) -> Warband | None:
        return None

    def menu_entries(self, table: str, *held: str | None) -> dict[str, Any]:
        """The entries to pick from. Other lists' own are shown on request, or if `held`, and are always accepted."""
        if self.is_bound or self.locator.get("all"):
            return dict(getattr(self.rules, table))
        return entries_offered(self.rules, table, self.menu_warband, filter(None, held))

    def menu_choices(self, table: str, held: Iterable[str | None] = ()) -> dict[str, str]:
        return {slug: entry_name(self.rules, table, slug) for slug in self.menu_entries(table, *held)}

    def slugs_in_original(self, field: str) -> tuple[str | None, ...]:
        """The slugs that the entry being changed or copied has in this field."""
        value = getattr(self.original, field, None)
        return value if isinstance(value, tuple) else (value,)

    def set_choices(self, **choices: Mapping[str, str]) -> None:
        for name, options in choices.items():
            self.fields[name].choices = options  # type: ignore[attr-defined]

    def initial_for(self, entry: EntryData) -> EntryData:
        return {**entry.get("profile", {}), **{name: value for name, value in entry.items() if name != "slug"}}

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        is_new = not (self.locator.get("slug") and self.original and self.original.name == name)
        of_other_lists = self.rules.owners.get(self.table, ())
        rivals = [each for key, each in self.entries_by_slug.items() if ":" not in key and key not in of_other_lists]
        if is_new and any(each.name.casefold() == name.casefold() for each in rivals):
            raise forms.ValidationError(f"There is already one called {name}.")
        return name

    def field_and_message_for(self, fault: RuleFault, edits: Edits) -> tuple[str | None, str]:
        entries, field = fault.entries_and_field(self.rules, edits)
        if list(entries)[-1:] != [self.saved_as]:
            return super().field_and_message_for(fault, edits)
        # The page is about this entry, so only the field needs naming.
        if field in self.fields:
            return field, fault.sentence(str(self[field].label))
        return None, fault.sentence(field_label(field))

    def edits_for(self, slug: str, entry: EntryData) -> Edits:
        return {self.table: {slug: entry}}

    def edits(self) -> Edits:
        given = {name: value for name, value in self.cleaned_data.items() if name not in LOCATOR_FIELDS}
        # Boxes come back in the order of the page, which is no change.
        ticked = {
            name
            for name, value in given.items()
            if isinstance(value, list) and set(value) == set(self.slugs_in_original(name))
        }
        given |= {name: list(self.slugs_in_original(name)) for name in ticked}
        if "M" in given:
            given["profile"] = [given.pop(stat) for stat in STATS]
        if self.cleaned_data["slug"] and not self.original:
            raise Refusal(f"There is no such {self.noun} to change.")
        self.saved_as = self.cleaned_data["slug"] or self.new_slug(given["name"])
        return self.edits_for(self.saved_as, (self.original.as_data() if self.original else self.blank) | given)

    def new_slug(self, name: str) -> str:
        # The random part keeps the slug apart from the entries in other campaigns' files.
        return f"{slugify(name).replace('_', '')[:24]}-{new_slug()[:5]}{OWN_SUFFIX}"

    @property
    def replaces_entry(self) -> bool:
        return bool(self.cleaned_data["slug"])

    @property
    def stat_fields(self) -> list[forms.BoundField]:
        return [self[stat] for stat in STATS if stat in self.fields]

    @property
    def plain_fields(self) -> list[forms.BoundField]:
        fields = [each for each in self.visible_fields() if each.name not in STATS]
        return [each for each in fields if not each.name.startswith(("item-", "spell-"))]

    def add_profile_fields(self) -> None:
        self.fields |= {stat: number_field(stat, HIGHEST_FIGURE, label=stat) for stat in STATS}


class BaseWarbandPartForm(BaseEntryForm):
    warband = forms.CharField(widget=forms.HiddenInput)

    @property
    def parent_warband(self) -> Warband:
        return self.rules.warbands.get(self.locator.get("warband", "")) or next(iter(self.rules.warbands.values()))

    @property
    def menu_warband(self) -> Warband:
        return self.parent_warband

    @property
    def entries_by_slug(self) -> Mapping[str, NamedRuleData]:
        """This warband's entries by slug, and every warband's as WARBAND:SLUG, to copy from."""
        anywhere = {
            f"{key}:{slug}": entry
            for key, each in self.rules.warbands.items()
            for slug, entry in getattr(each, self.table).items()
        }
        return {**getattr(self.parent_warband, self.table), **anywhere}

    def edits_for(self, slug: str, entry: EntryData) -> Edits:
        return {"warbands": {self.cleaned_data["warband"]: {self.table: {slug: entry}}}}
