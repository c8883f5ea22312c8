"""Every figure that the game uses, loaded from data/ and checked once."""

from collections.abc import Iterable
from functools import cache, cached_property
from pathlib import Path
from typing import Any, Self

from pydantic import ValidationInfo, model_validator

from campaigns.rules import schema
from campaigns.rules.data_loader import DataLoader
from campaigns.rules.schema import BySlug, CoreRules, Item, Slug, Text, Unit, Warband
from campaigns.rules.schema.base import RuleData
from campaigns.rules.schema.post_match import AnyPostMatchRule
from campaigns.rules.slug_checks import check_slugs, require_known
from campaigns.rules.slugs import OWN_SUFFIX
from campaigns.rules.words import lower_first

DATA = Path(__file__).with_name("data")
SPELLCASTER = "spellcaster"


class ChangeableRuling(RuleData):
    text: str
    # The field of HouseRules that can change it.
    house_rule: str


class Rulebook(CoreRules):
    maximums: dict[Slug, schema.Profile]
    combat: schema.CombatFigures
    conditions: BySlug[schema.CombatEntry]
    traits: BySlug[schema.CombatEntry]
    goods: BySlug[Item]
    materials: BySlug[schema.Material]
    skill_lists: dict[Slug, Text]
    skills: BySlug[schema.Skill]
    lores: BySlug[schema.Lore]
    gift_tables: dict[Slug, Text]
    gifts: BySlug[schema.Gift]
    hired_swords: BySlug[Unit]
    companions: BySlug[Unit]
    names: dict[Slug, schema.Names]
    rulings: dict[str, tuple[str | ChangeableRuling, ...]]
    warbands: BySlug[Warband]
    post_match_rules: BySlug[AnyPostMatchRule] = {}
    # By table and slug, the list whose file an entry came in, or "" for a file of hired swords.
    owners: dict[str, dict[str, str]]

    def __hash__(self) -> int:
        """By identity, so that what is worked out from a rulebook can be cached."""
        return id(self)

    @cached_property
    def items(self) -> dict[str, Item]:
        """The goods, with each pistol again as a brace and each close-combat weapon again in each material."""
        printed = shipped_rules()
        if self is printed:
            return self._with_variants(self.goods.values())
        changed = [item for slug, item in self.goods.items() if item.thrown or item is not printed.goods.get(slug)]
        return printed.items | self._with_variants(changed)

    def _with_variants(self, goods: Iterable[Item]) -> dict[str, Item]:
        plain = [self._with_reminders(item) for item in goods]
        braces = [_brace_of(item) for item in plain if item.brace]
        weapons = [item for item in plain if item.category == "melee" and not item.treasure]
        forged = [_made_of(material, item) for material in self.materials.values() for item in weapons]
        return {item.slug: item for item in (*plain, *braces, *forged)}

    def current_item(self, item: Item) -> Item:
        """An owned item as the rules now word it. One that came in a roster file may be on no list."""
        return self.items.get(item.slug, item)

    def material_of(self, item: Item) -> schema.Material | None:
        return self.materials.get(item.slug.removesuffix(f"-{item.base}")) if item.base else None

    @property
    def tags(self) -> set[str]:
        """Every tag that a warrior can have, apart from `hero` and `leader`."""
        units = [
            *self.hired_swords.values(),
            *(unit for each in self.warbands.values() for unit in each.units.values()),
        ]
        spells = [spell for lore in self.lores.values() for spell in lore.spells]
        given = [*(each.tags for each in self.warbands.values()), *((each.slug, *each.tags) for each in units)]
        given += [*(each.tags for each in self.gifts.values()), *(each.tags for each in spells)]
        given += [(SPELLCASTER,), *(each.grants.tags for each in self.skills.values())]
        return set(self.warbands).union(self.maximums, self.conditions, *given)

    @property
    def scenarios(self) -> dict[str, schema.Scenario]:
        return {each.slug: each for each in self.charts.scenarios}

    @property
    def thrown_ranges(self) -> dict[str, int]:
        return {"spear": self.house.spear_range, "hammer": self.house.hammer_range}

    def _with_reminders(self, item: Item) -> Item:
        thrown = f' Thrown {self.thrown_ranges[item.thrown]}" in the pit.' if item.thrown else ""
        added = thrown + (" Good for one fight." if item.one_use else "")
        return item.model_copy(update={"note": item.note + added}) if added else item

    @property
    def core(self) -> CoreRules:
        return CoreRules.model_construct(**{field: getattr(self, field) for field in CoreRules.model_fields})

    def with_core(self, core: CoreRules) -> Self:
        """This rulebook, with the core rules that a match pinned."""
        return self.model_copy(update={field: getattr(core, field) for field in CoreRules.model_fields})

    def warband_url_slug(self, warband: Warband) -> str:
        """The warband's slug in URLs. A campaign's own keeps its URL, even if one of that name is shipped later."""
        slug = warband.slug
        return f"{slug}_printed" if slug + OWN_SUFFIX in self.warbands else slug.removesuffix(OWN_SUFFIX)

    def hireable_units(self, warband: Warband) -> dict[str, Unit]:
        """Those who can be hired for gold alone, and at any time."""
        units = {slug: each for slug, each in warband.units.items() if self.house.allows(each.grade)}
        swords = self.hired_swords_for(warband).items()
        return units | {slug: each for slug, each in swords if not (each.must_be_found or each.fee_shards)}

    def hired_swords_for(self, warband: Warband) -> dict[str, Unit]:
        """Those whom it can hire today."""
        swords = self.hired_swords.items()
        return {slug: each for slug, each in swords if warband.may_hire(each) and self.house.allows(each.grade)}

    def printed_starting_gold(self, warband: Warband) -> int:
        """The book's starting gold for this warband, or for the one that it was copied from, or else the usual sum."""
        printed = shipped_rules().warbands
        # Its own slug can be one of its tags, which does not make it a copy of a list that is shipped later.
        sources = [slug for slug in (warband.slug, *warband.tags) if slug + OWN_SUFFIX != warband.slug]
        figures = (printed[slug].starting_gold for slug in sources if slug in printed)
        return next(figures, self.figures.usual_gold)

    def custom_starting_gold(self, warband: Warband) -> int | None:
        """The starting gold that an organiser gave this warband, if any."""
        is_own = warband.fixed_gold or warband.starting_gold != self.printed_starting_gold(warband)
        return warband.starting_gold if is_own else None

    def house_rule_starting_gold(self, warband: Warband) -> int:
        """Starting gold under the house rule. A list that is printed richer than the rest stays that much richer."""
        return max(0, self.printed_starting_gold(warband) - self.figures.usual_gold + self.house.starting_gold)

    def starting_gold_for(self, warband: Warband) -> int:
        own = self.custom_starting_gold(warband)
        return self.house_rule_starting_gold(warband) if own is None else own

    @model_validator(mode="after")
    def _every_slug_resolves(self, info: ValidationInfo) -> Self:
        check_slugs(self, checked=info.context.warbands if info.context else {})
        return self


def _brace_of(item: Item) -> Item:
    name = f"Brace of {lower_first(item.name)}s"
    return _variant(item, f"{item.slug}-brace", name, 2, note=f"Two in one slot. {item.note}")


def _made_of(material: schema.Material, item: Item) -> Item:
    slug, name = f"{material.slug}-{item.slug}", f"{material.name} {lower_first(item.name)}"
    note, rarity = f"{item.note} {material.note}", max(material.rarity, item.rarity)
    return _variant(item, slug, name, material.multiplier, note=note, rarity=rarity)


def _variant(item: Item, slug: str, name: str, times: int, **changes: Any) -> Item:
    changes |= {"slug": slug, "name": name, "price": item.price * times, "base": item.slug}
    return item.model_copy(update=changes)


def shipped_data() -> dict[str, Any]:
    return DataLoader(DATA).read()


@cache
def shipped_rules() -> Rulebook:
    return Rulebook.model_validate(shipped_data())


def shipped_slug(table: str, slug: str, *, warband: str = "") -> str:
    """Returns the slug if the shipped data has it. Used for constants, so that a wrong one stops the app starting."""
    rules = shipped_rules()
    require_known(table, "entry", [slug], getattr(rules.warbands[warband] if warband else rules, table))
    return slug
