"""Every figure that the game uses, loaded from data/ and checked once."""

from collections.abc import Container, Iterable
from functools import cache, cached_property
from pathlib import Path
from typing import Any, Self

from pydantic import ValidationInfo, model_validator

from campaigns.rules import schema
from campaigns.rules.data_loader import DataLoader
from campaigns.rules.schema import BySlug, CoreRules, Item, Slug, Text, Unit, Warband
from campaigns.rules.schema.base import RuleData
from campaigns.rules.schema.post_match import AnyPostMatchRule
from campaigns.rules.toml_files import WORDING
from campaigns.rules.words import OWN, lower_first

DATA = Path(__file__).with_name("data")
SPELLCASTER = "spellcaster"
WARBAND_KINDS: dict[str, str] = WORDING["warband_kinds"]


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
        return f"{slug}_printed" if slug + OWN in self.warbands else slug.removesuffix(OWN)

    def units_for(self, warband: Warband) -> dict[str, Unit]:
        """Those who can be hired for gold alone, and at any time."""
        units = {slug: each for slug, each in warband.units.items() if self.house.allows(each.grade)}
        swords = self.hired_swords_for(warband).items()
        return units | {slug: each for slug, each in swords if not (each.must_be_found or each.fee_shards)}

    def hired_swords_for(self, warband: Warband) -> dict[str, Unit]:
        """Those whom it can hire today."""
        swords = self.hired_swords.items()
        return {slug: each for slug, each in swords if warband.may_hire(each) and self.house.allows(each.grade)}

    def printed_gold(self, warband: Warband) -> int:
        """The book's starting gold for this warband, or for the one that it was copied from, or else the usual sum."""
        printed = shipped_rules().warbands
        # Its own slug can be one of its tags, which does not make it a copy of a list that is shipped later.
        sources = [slug for slug in (warband.slug, *warband.tags) if slug + OWN != warband.slug]
        figures = (printed[slug].starting_gold for slug in sources if slug in printed)
        return next(figures, self.figures.usual_gold)

    def custom_starting_gold(self, warband: Warband) -> int | None:
        """The starting gold that an organiser gave this warband, if any."""
        is_own = warband.fixed_gold or warband.starting_gold != self.printed_gold(warband)
        return warband.starting_gold if is_own else None

    def house_rule_gold(self, warband: Warband) -> int:
        """Starting gold under the house rule. A list that is printed richer than the rest stays that much richer."""
        return max(0, self.printed_gold(warband) - self.figures.usual_gold + self.house.starting_gold)

    def starting_gold_for(self, warband: Warband) -> int:
        own = self.custom_starting_gold(warband)
        return self.house_rule_gold(warband) if own is None else own

    @model_validator(mode="after")
    def _every_slug_resolves(self, info: ValidationInfo) -> Self:
        charts = [self.charts.hero_injuries, *(drug.chart for drug in self.charts.drugs.values())]
        injuries = [row for chart in charts for injury in chart for row in (injury, *(injury.then or ()))]
        require_known("charts", "condition", [row.condition for row in injuries], self.conditions)
        for item in self.goods.values():
            require_known(f"goods.{item.slug}", "item", [item.base, item.needs], self.goods)
            require_known(f"goods.{item.slug}.teaches", "lore", [item.teaches], self.lores)
            require_known(f"goods.{item.slug}.becomes", "companion", [item.becomes], self.companions)
        for skill in self.skills.values():
            require_known(f"skills.{skill.slug}.list", "skill list", [skill.list], self.skill_lists)
            require_known(f"skills.{skill.slug}.not_with", "skill", skill.not_with, self.skills)
            require_known(f"skills.{skill.slug}.buys_gift", "gift table", [skill.buys_gift], self.gift_tables)
            self._check_grants(f"skills.{skill.slug}", skill)
        require_known("charts.monsters", "monster", self.charts.monsters, self.monsters)
        for monster in self.monsters.values():
            require_known(f"monsters.{monster.slug}.traits", "trait", monster.traits, self.traits)
        for gift in self.gifts.values():
            require_known(f"gifts.{gift.slug}.table", "gift table", [gift.table], self.gift_tables)
        for table, units in (("hired_swords", self.hired_swords), ("companions", self.companions)):
            for unit in units.values():
                self._check_unit(f"{table}.{unit.slug}", unit, lists=())
        # No edit removes a slug, so a warband that it leaves alone needs no second check.
        checked = info.context.warbands if info.context else {}
        for warband in self.warbands.values():
            if warband is not checked.get(warband.slug):
                self._check_warband(f"warbands.{warband.slug}", warband)
        return self

    def _check_grants(self, at: str, skill: schema.Skill) -> None:
        require_known(f"{at}.learning", "skill", skill.learning.after, self.skills)
        require_known(f"{at}.grants", "skill list", skill.grants.skill_lists, self.skill_lists)
        require_known(f"{at}.grants", "race", [skill.grants.race], self.maximums)
        require_known(f"{at}.grants", "gift table", skill.grants.gift_tables.values(), self.gift_tables)

    def _check_terms(self, at: str, warband: Warband) -> None:
        trading, succession = warband.trading, warband.succession
        priced = [slug.removesuffix("-brace") if self._is_a_brace(slug) else slug for slug in trading.prices]
        named = [*trading.at_list_price, *trading.founding_only, *trading.once, *trading.for_injuries]
        require_known(f"{at}.trading", "item", [*priced, *named, trading.free_companion], self.goods)
        require_known(f"{at}.boon", "item", warband.boon.items if warband.boon else (), self.goods)
        require_known(at, "unit", [*warband.minimums, succession.stand_in], warband.units)
        require_known(f"{at}.succession", "skill list", succession.skill_lists, self.skill_lists)
        require_known(f"{at}.succession", "trait", succession.traits, self.traits)

    def _is_a_brace(self, slug: str) -> bool:
        single = self.goods.get(slug.removesuffix("-brace"))
        return bool(single and single.brace)

    def _check_warband(self, at: str, warband: Warband) -> None:
        self._check_terms(at, warband)
        require_known(f"{at}.names", "set of names", [warband.names], self.names)
        require_known(f"{at}.hires", "hired sword", warband.hires or (), self.hired_swords)
        require_known(f"{at}.also_hires", "hired sword", warband.also_hires, self.hired_swords)
        require_known(f"{at}.hires_as", "kind of warband", warband.hires_as, {*WARBAND_KINDS, *self.warbands})
        require_known(at, "unit", [warband.heir, warband.raises], warband.units)
        require_known(f"{at}.captivity", "unit", warband.captivity.units, warband.units)
        require_known(f"{at}.captivity", "item", warband.captivity.items, self.goods)
        require_known(f"{at}.pre_fight", "unit", warband.pre_fight.units, warband.units)
        runes = warband.pre_fight.runes
        require_known(f"{at}.pre_fight.runes", "lore", [runes.lore if runes else None], self.lores)
        require_known(f"{at}.pre_fight.doses", "item", warband.pre_fight.doses.values(), self.goods)
        for each in warband.equipment.values():
            here = f"{at}.equipment.{each.slug}"
            require_known(f"{here}.items", "item", [*each.items, each.free], self.goods)
            require_known(f"{here}.prices", "listed item", each.prices, each.items)
            require_known(f"{here}.materials", "material", each.materials, self.materials)
            for style in each.styles.values():
                require_known(f"{here}.styles.{style.slug}", "listed item", style.items, each.items)
        for unit in warband.units.values():
            self._check_unit(f"{at}.units.{unit.slug}", unit, warband.equipment)

    def _check_unit(self, at: str, unit: Unit, lists: Container[str]) -> None:
        if unit.hired != at.startswith("hired_swords."):
            raise ValueError(f"{at}.hired: it is true for a hired sword, and for nobody else")
        require_known(f"{at}.race", "race", [unit.race], self.maximums)
        require_known(f"{at}.equipment", "equipment list", [unit.equipment], lists)
        require_known(f"{at}.traits", "trait", unit.traits, self.traits)
        require_known(f"{at}.skills", "skill", unit.skills, self.skills)
        require_known(f"{at}.also_learns", "skill", unit.also_learns, self.skills)
        require_known(f"{at}.fee_item", "item", [unit.fee_item], self.goods)
        require_known(at, "hired sword", [*unit.brings, unit.leaves_with], self.hired_swords)
        require_known(f"{at}.skill_lists", "skill list", unit.skill_lists, self.skill_lists)
        require_known(f"{at}.lore", "lore", [unit.lore], self.lores)
        require_known(f"{at}.gifts", "gift table", [unit.gifts], self.gift_tables)
        require_known(f"{at}.kits", "item", [item for kit in unit.kits.values() for item in kit.items], self.goods)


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


def require_known(at: str, kind: str, slugs: Iterable[str | None], among: Container[str]) -> None:
    for slug in slugs:
        if slug and slug not in among:
            raise ValueError(f"{at}: there is no {kind} called {slug!r}")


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
