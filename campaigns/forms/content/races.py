"""The form for a race's maximum profile."""

from collections.abc import Mapping

from django import forms
from django.utils.text import slugify

from campaigns.forms.content.base import BaseEntryForm, EntryData
from campaigns.forms.content.warbands import HUMAN
from campaigns.rules.descriptions.faults import RuleFault
from campaigns.rules.edits import Edits
from campaigns.rules.rulebook import shipped_rules
from campaigns.rules.schema import NamedRuleData, Profile
from campaigns.rules.slugs import OWN_SUFFIX
from campaigns.rules.words import tag_name


class Race(NamedRuleData):
    """A row of the maximums, which the rules hold as a bare profile under a slug."""

    profile: Profile


class RaceForm(BaseEntryForm):
    noun, table, blank = "race", "maximums", {"profile": shipped_rules().maximums[HUMAN]}
    has_menus = False
    effect_of_a_change = (
        "A higher maximum applies at once. None can be lowered once anybody of this race has been hired."
    )

    note = None  # type: ignore[assignment]

    @property
    def entries_by_slug(self) -> Mapping[str, Race]:
        races = self.rules.maximums.items()
        return {slug: Race.model_construct(slug=slug, name=tag_name(slug), profile=profile) for slug, profile in races}

    def prepare(self) -> None:
        self.add_profile_fields()
        if self.locator.get("slug"):
            del self.fields["name"]
        else:
            self.fields["name"].help_text = "It cannot be renamed. The figures are the highest that advances can reach."

    def clean_name(self) -> str:
        name = super().clean_name()
        if self.new_slug(name) == OWN_SUFFIX:
            raise forms.ValidationError("A race's name needs a letter from A to Z.")
        if self.new_slug(name) in self.rules.maximums:
            raise forms.ValidationError(f"There is already one called {tag_name(self.new_slug(name))}.")
        return name

    def new_slug(self, name: str) -> str:
        """A race is named by its slug, which therefore has no random part."""
        return slugify(name.replace("_", " "))[:40] + OWN_SUFFIX

    def field_and_message_for(self, fault: RuleFault, edits: Edits) -> tuple[str | None, str]:
        return fault.path[-1] if fault.path[-1] in self.fields else None, fault.sentence(fault.path[-1])

    def edits_for(self, slug: str, entry: EntryData) -> Edits:
        return {self.table: {slug: entry["profile"]}}
