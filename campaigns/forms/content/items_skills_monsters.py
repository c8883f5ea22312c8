"""Forms for the entries that belong to no one warband: items, skills and monsters."""

from django import forms

from campaigns.forms.content.base import (
    PLAIN_PROFILE,
    EntryData,
    checkbox,
    checkboxes,
    number_field,
    optional_choice,
)
from campaigns.forms.content.combat import BaseCombatEntryForm
from campaigns.forms.fields import NameField
from campaigns.rules.descriptions.field_labels import NEEDS
from campaigns.rules.edits import Edits
from campaigns.rules.schema.base import CATEGORIES, DEAREST, RAREST


class ItemForm(BaseCombatEntryForm):
    noun, table, blank = "item", "goods", {"for_sale": True, "rarity": 0, "price_dice": 0}
    has_menus = False

    category = forms.ChoiceField(
        label="Kind", choices=CATEGORIES, help_text="A weapon or armour must also be on an equipment list."
    )
    price = number_field("the price", DEAREST, label="Price, in gc")
    price_dice = number_field("the number of dice", 4, label="D6 added to the price")
    rarity = number_field("the rarity", RAREST, help_text="The 2D6 score that finds one, or 0 if it is common.")
    for_sale = checkbox("For sale")
    not_in_pit = checkbox("Barred from the pit")
    one_use = checkbox("Good for one fight")


class SkillForm(BaseCombatEntryForm):
    noun, table = "skill", "skills"

    list = optional_choice("Skill list")
    new_list = NameField(required=False, label="Or start a new list, called")
    needs = optional_choice("Only for")

    def prepare(self) -> None:
        super().prepare()
        self.set_choices(
            list=self.menu_choices("skill_lists", self.slugs_in_original("list")), needs={"": "Anyone"} | NEEDS
        )

    def edits_for(self, slug: str, entry: EntryData) -> Edits:
        new_list = entry.pop("new_list")
        if not new_list:
            return super().edits_for(slug, entry)
        return {**super().edits_for(slug, entry | {"list": slug}), "skill_lists": {slug: new_list}}


class MonsterForm(BaseCombatEntryForm):
    noun, table, blank = "monster", "monsters", {"profile": PLAIN_PROFILE}
    effect_of_a_change = "A match that has been proposed keeps the monsters that it had then."

    traits = checkboxes("Table rules")

    def prepare(self) -> None:
        super().prepare()
        self.add_profile_fields()
        self.set_choices(traits=self.menu_choices("traits", self.slugs_in_original("traits")))
