"""Forms for a warband and its units."""

from django import forms

from campaigns.forms.content.base import (
    PLAIN_PROFILE,
    BaseEntryForm,
    BaseWarbandPartForm,
    EntryData,
    checkbox,
    checkboxes,
    number_field,
    optional_choice,
)
from campaigns.forms.content.equipment import DAGGER
from campaigns.forms.fields import NameField
from campaigns.rules.descriptions.field_labels import CAPTIVES, LEARNS
from campaigns.rules.edits import Edits
from campaigns.rules.rulebook import shipped_slug
from campaigns.rules.schema import Warband
from campaigns.rules.schema.base import DEAREST
from campaigns.rules.slugs import OWN_SUFFIX
from campaigns.rules.user_text import NAME_LENGTH
from campaigns.rules.words import gc

# What a new warband starts with.
HUMAN = shipped_slug("maximums", "human")
LEADERS_LISTS = [shipped_slug("skill_lists", slug) for slug in ("combat", "strength", "speed")]
USUAL_GEAR = [shipped_slug("goods", slug) for slug in ("dagger", "mace", "axe", "sword", "shield", "helmet")]


class WarbandForm(BaseEntryForm):
    original: Warband | None
    noun, table = "warband", "warbands"
    blank = {"fewest": 3, "most": 15, "captives": ["sell"]}

    starting_gold = number_field("the starting gold", DEAREST, required=False, label="Starting gold, in gc")
    fewest = number_field("the smallest team", 40, 1, label="Smallest team")
    most = number_field("the largest team", 40, 1, label="Largest team")
    mixed_groups = checkbox("Henchmen in one group can carry different gear")
    captives = checkboxes("What it can do with a captive")
    hires = checkboxes("Hired swords")

    def prepare(self) -> None:
        can_raise = self.original and self.original.raises
        fates = {fate: words for fate, words in CAPTIVES.items() if fate != "raise" or can_raise}
        swords = {slug: each.name for slug, each in self.rules.hired_swords.items() if not each.is_follower}
        self.set_choices(captives=fates, hires=swords)
        purse = self.rules.house_rule_starting_gold(self.original) if self.original else self.rules.house.starting_gold
        advice = f"Leave it blank to follow the house rule, which now gives {gc(purse)}. A figure here overrides that."
        self.fields["starting_gold"].help_text = advice
        self.fields["note"].label = "How it plays"
        self.fields["note"].help_text = "A line or two, shown to players who are choosing a warband."

    def initial_for(self, entry: EntryData) -> EntryData:
        gold = self.original and self.rules.custom_starting_gold(self.original)
        return super().initial_for(entry) | {"starting_gold": gold, "hires": self.hireable_sword_slugs}

    @property
    def hireable_sword_slugs(self) -> list[str]:
        swords = self.rules.hired_swords.items()
        return [slug for slug, sword in swords if self.original and self.original.may_hire(sword)]

    def hiring_data(self, ticked: list[str]) -> EntryData:
        """A warband that hires by its kind goes on doing so, and keeps only the exceptions."""
        if self.original is None or self.original.hires is not None:
            return {"hires": ticked}
        added, removed = (
            set(ticked).difference(self.hireable_sword_slugs),
            set(self.hireable_sword_slugs).difference(ticked),
        )
        return {
            "hires": None,
            "also_hires": [*(slug for slug in self.original.also_hires if slug not in removed), *sorted(added)],
            "never_hires": [*(slug for slug in self.original.never_hires if slug not in added), *sorted(removed)],
        }

    def edits_for(self, slug: str, entry: EntryData) -> Edits:
        hiring = self.hiring_data(entry["hires"])
        entry |= hiring
        entry["fixed_gold"] = entry["starting_gold"] is not None
        if not entry["fixed_gold"]:
            usual = self.rules.figures.usual_gold
            entry["starting_gold"] = self.rules.printed_starting_gold(self.original) if self.original else usual
        if self.original is None:
            # Enough to found a team with, to be changed and added to.
            follower = {"name": "Warrior", "plural": "Warriors", "cost": 25}
            follower |= {"profile": PLAIN_PROFILE, "race": HUMAN, "equipment": "usual"}
            leader = {"name": "Leader", "plural": "Leaders", "cost": 60, "hero": True, "leader": True, "most": 1}
            leader |= {"starting_xp": 20, "skill_lists": LEADERS_LISTS}
            arms = {"name": "Usual", "items": USUAL_GEAR, "free": DAGGER}
            units = {f"chief{OWN_SUFFIX}": follower | leader, f"follower{OWN_SUFFIX}": follower}
            entry |= {"units": units, "equipment": {"usual": arms}}
        elif slug == self.original.slug:
            # The rest of the warband goes on following the shipped data, or the edits so far.
            entry = {name: value for name, value in entry.items() if name in (*self.fields, *hiring, "fixed_gold")}
        else:
            # A copy can still buy what only its original could.
            entry["tags"] = [*entry.get("tags", ()), self.original.slug]
            entry |= {"grade": None, "source": "", "variant": None}
        return super().edits_for(slug, entry)


class BaseUnitForm(BaseEntryForm):
    """What a unit and a hired sword have in common."""

    plural = NameField(required=False, help_text="Blank to add an s.")
    cost = number_field("the cost", DEAREST, label="Cost, in gc")
    most = number_field(
        "the limit", required=False, label="Most in a team", help_text="Blank for no limit. With 0, none can be hired."
    )
    starting_xp = number_field("the starting XP", label="Starting XP")
    upkeep = number_field("the upkeep", DEAREST, label="Upkeep after each match, in gc")
    race = optional_choice("Race, for maximums")
    learns = forms.ChoiceField(label="Gains XP", choices=LEARNS)
    lore = optional_choice("Magic")
    large = checkbox("Large")
    skill_lists = checkboxes("Skill lists")
    skills = checkboxes("Starts with these skills")
    traits = checkboxes("Table rules")

    def prepare(self) -> None:
        rules, none = self.rules, {"": "None"}
        self.add_profile_fields()
        skills = self.menu_entries("skills", *self.slugs_in_original("skills"))
        self.set_choices(
            race=none | self.menu_choices("maximums", self.slugs_in_original("race")),
            lore=none | self.menu_choices("lores", self.slugs_in_original("lore")),
            skill_lists=self.menu_choices("skill_lists", self.slugs_in_original("skill_lists")),
            skills={slug: f"{skill.name} ({rules.skill_lists[skill.list]})" for slug, skill in skills.items()},
            traits=self.menu_choices("traits", self.slugs_in_original("traits")),
        )

    def clean_plural(self) -> str:
        name = self.cleaned_data.get("name", "")
        return str(self.cleaned_data["plural"] or f"{name}s"[:NAME_LENGTH])


class UnitForm(BaseUnitForm, BaseWarbandPartForm):
    noun, table = "unit", "units"
    blank = {"profile": PLAIN_PROFILE, "race": HUMAN, "starting_xp": 0, "upkeep": 0}
    field_order = ["name", "note", "plural", "cost", "most", "starting_xp", "upkeep", "hero", "equipment"]

    equipment = optional_choice("Equipment list")
    hero = checkbox("A hero")

    def prepare(self) -> None:
        super().prepare()
        figures = self.rules.figures
        self.fields["large"].label = f"Large: rated {figures.large_rating} instead of {figures.warrior_rating}"
        self.blank = self.blank | {"equipment": next(iter(self.parent_warband.equipment), None)}
        lists = {slug: each.name for slug, each in self.parent_warband.equipment.items()}
        self.set_choices(equipment=lists | {"": "None"})

    def edits_for(self, slug: str, entry: EntryData) -> Edits:
        return super().edits_for(slug, entry if self.cleaned_data["slug"] else entry | {"leader": False})
