"""Forms for a warband's equipment lists, and the fighting styles on them."""

from collections.abc import Mapping

from django import forms
from django.http import Http404

from campaigns.forms.content.base import (
    BaseWarbandPartForm,
    EntryData,
    checkbox,
    entry_name,
    number_field,
    optional_choice,
)
from campaigns.rules import carrying, trading
from campaigns.rules.career import new_sheet
from campaigns.rules.edits import Edits
from campaigns.rules.rulebook import shipped_slug
from campaigns.rules.schema import EquipmentList, NamedRuleData, Style
from campaigns.rules.schema.base import CATEGORIES, DEAREST
from campaigns.rules.words import gc

STYLE_PARTS = 6
DAGGER = shipped_slug("goods", "dagger")


class EquipmentListForm(BaseWarbandPartForm):
    original: EquipmentList | None
    noun, table, blank = "equipment list", "equipment", {"items": [DAGGER], "free": DAGGER}

    free = optional_choice("Everyone's first item, free")

    def prepare(self) -> None:
        goods = self.menu_entries("goods", *self.slugs_in_original("items"), *self.slugs_in_original("free"))
        self.goods = {slug: item for slug, item in goods.items() if not item.becomes}
        names = {slug: entry_name(self.rules, "goods", slug) for slug in self.goods}
        weapons = {slug: names[slug] for slug, item in self.goods.items() if item.category == "melee"}
        self.set_choices(free={"": "None"} | weapons)
        for slug, item in self.goods.items():
            self.fields[f"item-on-{slug}"] = checkbox(names[slug])
            price = self.fields[f"item-at-{slug}"] = number_field(
                f"the price of the {item.name.lower()}", DEAREST, required=False
            )
            price.widget.attrs |= {"placeholder": item.price, "aria-label": f"This list's price: {item.name}"}

    def initial_for(self, entry: EntryData) -> EntryData:
        ticked = {f"item-on-{slug}": True for slug in entry["items"]}
        prices = {f"item-at-{slug}": price for slug, price in entry.get("prices", {}).items()}
        return super().initial_for(entry) | ticked | prices

    @property
    def items_by_category(self) -> dict[str, list[tuple[forms.BoundField, forms.BoundField]]]:
        return {
            heading: [
                (self[f"item-on-{slug}"], self[f"item-at-{slug}"])
                for slug, item in self.goods.items()
                if item.category == kind
            ]
            for kind, heading in CATEGORIES.items()
        }

    def clean(self) -> EntryData:
        for style in self.original.styles.values() if self.original else ():
            if dropped := [slug for slug in style.items if not self.cleaned_data.get(f"item-on-{slug}")]:
                part = self.rules.goods[dropped[0]].name.lower()
                raise forms.ValidationError(f"The {style.name} style includes the {part}. Change its parts first.")
        return self.cleaned_data

    def edits_for(self, slug: str, entry: EntryData) -> Edits:
        items = [item for item in dict.fromkeys([*entry.get("items", ()), *self.goods]) if entry.get(f"item-on-{item}")]
        prices = {item: price for item in items if (price := entry[f"item-at-{item}"]) is not None}
        entry = {name: value for name, value in entry.items() if not name.startswith("item-")}
        return super().edits_for(slug, entry | {"items": items, "prices": prices})


class StyleForm(BaseWarbandPartForm):
    original: Style | None
    noun, table, blank = "style", "equipment", {"for_sale": True, "items": ()}

    # Even a new style is saved along with the rest of its list.
    replaces_entry = True
    has_menus = False

    on_list = forms.CharField(widget=forms.HiddenInput)
    note = None  # type: ignore[assignment]
    price = number_field(
        "the price",
        DEAREST,
        required=False,
        label="Price, in gc",
        help_text="Blank for what its parts cost. If their prices change later, this moves by as much.",
    )
    for_sale = checkbox("For sale")

    @property
    def equipment_list(self) -> EquipmentList:
        if equipment := self.parent_warband.equipment.get(self.locator.get("on_list", "")):
            return equipment
        raise Http404

    @property
    def entries_by_slug(self) -> Mapping[str, NamedRuleData]:
        return self.equipment_list.styles

    def prepare(self) -> None:
        self.prices, items = trading.equipment_list_prices(self.rules, self.equipment_list), self.rules.items
        choices = {"": "None"} | {
            slug: f"{items[slug].name}, {gc(price) if items[slug].for_sale else 'not for sale'}"
            for slug, price in self.prices.items()
        }
        count = max(STYLE_PARTS, len(self.original.items) + 1 if self.original else 0)
        self.parts = [f"part{number}" for number in range(1, count + 1)]
        for number, name in enumerate(self.parts, 1):
            self.fields[name] = forms.ChoiceField(label=f"Part {number}", choices=choices, required=False)
        self.order_fields(["name", *self.parts])

    def initial_for(self, entry: EntryData) -> EntryData:
        price = self.original and trading.style_price(self.rules, self.equipment_list, self.original)
        return super().initial_for(entry) | dict(zip(self.parts, entry["items"], strict=False)) | {"price": price}

    def clean_name(self) -> str:
        """Allows a name that is already in use, since the ways of arming one style share its name."""
        return str(self.cleaned_data["name"])

    def clean(self) -> EntryData:
        given = self.cleaned_data
        if self.errors:
            return given
        parts = given["items"] = [slug for name in self.parts if (slug := given.pop(name))]
        given["parts_price"] = trading.parts_cost(self.rules, self.equipment_list, parts)
        if given["price"] is None:
            given["price"] = given["parts_price"]
        if not parts:
            self.add_error("part1", "Pick at least one part.")
        elif given["price"] < (least := trading.parts_resale(self.rules, self.prices, parts)):
            self.add_error("price", f"Its parts sell for {gc(least)}, so it cannot cost less than that.")
        elif given["for_sale"] and (why := self.why_nobody_can_carry(parts)):
            self.add_error("part1", f"Nobody with this list could carry all of that. {why}")
        return given

    def why_nobody_can_carry(self, parts: list[str]) -> str:
        items = [self.rules.items[slug] for slug in parts]
        problems = [
            carrying.carrying_problems(new_sheet(self.rules, self.parent_warband, unit, f"The {unit.name}"), items)
            for unit in self.parent_warband.units.values()
            if unit.equipment == self.equipment_list.slug
        ]
        return problems[0][0] if problems and all(problems) else ""

    def edits_for(self, slug: str, entry: EntryData) -> Edits:
        whole = self.equipment_list.as_data()
        return super().edits_for(self.equipment_list.slug, whole | {"styles": whole.get("styles", {}) | {slug: entry}})
