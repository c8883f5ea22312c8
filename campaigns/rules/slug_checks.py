"""Checks that every slug in a rulebook names something that it has."""

from collections.abc import Container, Iterable, Mapping
from typing import TYPE_CHECKING

from campaigns.rules import schema
from campaigns.rules.schema import Unit, Warband
from campaigns.rules.toml_files import WORDING

if TYPE_CHECKING:
    from campaigns.rules.rulebook import Rulebook

WARBAND_KINDS: dict[str, str] = WORDING["warband_kinds"]


def check_slugs(rules: "Rulebook", checked: Mapping[str, Warband]) -> None:
    """`checked` are the shipped warbands, when these rules are an edit of the shipped ones."""
    charts = [rules.charts.hero_injuries, *(drug.chart for drug in rules.charts.drugs.values())]
    injuries = [row for chart in charts for injury in chart for row in (injury, *(injury.then or ()))]
    require_known("charts", "condition", [row.condition for row in injuries], rules.conditions)
    for item in rules.goods.values():
        require_known(f"goods.{item.slug}", "item", [item.base, item.needs], rules.goods)
        require_known(f"goods.{item.slug}.teaches", "lore", [item.teaches], rules.lores)
        require_known(f"goods.{item.slug}.becomes", "companion", [item.becomes], rules.companions)
    for skill in rules.skills.values():
        require_known(f"skills.{skill.slug}.list", "skill list", [skill.list], rules.skill_lists)
        require_known(f"skills.{skill.slug}.not_with", "skill", skill.not_with, rules.skills)
        require_known(f"skills.{skill.slug}.buys_gift", "gift table", [skill.buys_gift], rules.gift_tables)
        _check_grants(rules, f"skills.{skill.slug}", skill)
    require_known("charts.monsters", "monster", rules.charts.monsters, rules.monsters)
    for monster in rules.monsters.values():
        require_known(f"monsters.{monster.slug}.traits", "trait", monster.traits, rules.traits)
    for gift in rules.gifts.values():
        require_known(f"gifts.{gift.slug}.table", "gift table", [gift.table], rules.gift_tables)
    for table, units in (("hired_swords", rules.hired_swords), ("companions", rules.companions)):
        for unit in units.values():
            _check_unit(rules, f"{table}.{unit.slug}", unit, lists=())
    # No edit removes a slug, so a warband that it leaves alone needs no second check.
    for warband in rules.warbands.values():
        if warband is not checked.get(warband.slug):
            _check_warband(rules, f"warbands.{warband.slug}", warband)


def _check_grants(rules: "Rulebook", at: str, skill: schema.Skill) -> None:
    require_known(f"{at}.learning", "skill", skill.learning.after, rules.skills)
    require_known(f"{at}.grants", "skill list", skill.grants.skill_lists, rules.skill_lists)
    require_known(f"{at}.grants", "race", [skill.grants.race], rules.maximums)
    require_known(f"{at}.grants", "gift table", skill.grants.gift_tables.values(), rules.gift_tables)


def _check_terms(rules: "Rulebook", at: str, warband: Warband) -> None:
    trading, succession = warband.trading, warband.succession
    priced = [slug.removesuffix("-brace") if _is_a_brace(rules, slug) else slug for slug in trading.prices]
    named = [*trading.at_list_price, *trading.founding_only, *trading.once, *trading.for_injuries]
    require_known(f"{at}.trading", "item", [*priced, *named, trading.free_companion], rules.goods)
    require_known(f"{at}.boon", "item", warband.boon.items if warband.boon else (), rules.goods)
    require_known(at, "unit", [*warband.minimums, succession.stand_in], warband.units)
    require_known(f"{at}.succession", "skill list", succession.skill_lists, rules.skill_lists)
    require_known(f"{at}.succession", "trait", succession.traits, rules.traits)


def _is_a_brace(rules: "Rulebook", slug: str) -> bool:
    single = rules.goods.get(slug.removesuffix("-brace"))
    return bool(single and single.brace)


def _check_warband(rules: "Rulebook", at: str, warband: Warband) -> None:
    _check_terms(rules, at, warband)
    require_known(f"{at}.names", "set of names", [warband.names], rules.names)
    require_known(f"{at}.hires", "hired sword", warband.hires or (), rules.hired_swords)
    require_known(f"{at}.also_hires", "hired sword", warband.also_hires, rules.hired_swords)
    require_known(f"{at}.hires_as", "kind of warband", warband.hires_as, {*WARBAND_KINDS, *rules.warbands})
    require_known(at, "unit", [warband.heir, warband.raises], warband.units)
    require_known(f"{at}.captivity", "unit", warband.captivity.named_unit_slugs, warband.units)
    require_known(f"{at}.captivity", "item", warband.captivity.named_item_slugs, rules.goods)
    require_known(f"{at}.pre_fight", "unit", warband.pre_fight.named_unit_slugs, warband.units)
    runes = warband.pre_fight.runes
    require_known(f"{at}.pre_fight.runes", "lore", [runes.lore if runes else None], rules.lores)
    require_known(f"{at}.pre_fight.doses", "item", warband.pre_fight.doses.values(), rules.goods)
    for each in warband.equipment.values():
        here = f"{at}.equipment.{each.slug}"
        require_known(f"{here}.items", "item", [*each.items, each.free], rules.goods)
        require_known(f"{here}.prices", "listed item", each.prices, each.items)
        require_known(f"{here}.materials", "material", each.materials, rules.materials)
        for style in each.styles.values():
            require_known(f"{here}.styles.{style.slug}", "listed item", style.items, each.items)
    for unit in warband.units.values():
        _check_unit(rules, f"{at}.units.{unit.slug}", unit, warband.equipment)


def _check_unit(rules: "Rulebook", at: str, unit: Unit, lists: Container[str]) -> None:
    if unit.hired != at.startswith("hired_swords."):
        raise ValueError(f"{at}.hired: it is true for a hired sword, and for nobody else")
    require_known(f"{at}.race", "race", [unit.race], rules.maximums)
    require_known(f"{at}.equipment", "equipment list", [unit.equipment], lists)
    require_known(f"{at}.traits", "trait", unit.traits, rules.traits)
    require_known(f"{at}.skills", "skill", unit.skills, rules.skills)
    require_known(f"{at}.also_learns", "skill", unit.also_learns, rules.skills)
    require_known(f"{at}.fee_item", "item", [unit.fee_item], rules.goods)
    require_known(at, "hired sword", [*unit.brings, unit.leaves_with], rules.hired_swords)
    require_known(f"{at}.skill_lists", "skill list", unit.skill_lists, rules.skill_lists)
    require_known(f"{at}.lore", "lore", [unit.lore], rules.lores)
    require_known(f"{at}.gifts", "gift table", [unit.gifts], rules.gift_tables)
    require_known(f"{at}.kits", "item", [item for kit in unit.kits.values() for item in kit.items], rules.goods)


def require_known(at: str, kind: str, slugs: Iterable[str | None], among: Container[str]) -> None:
    for slug in slugs:
        if slug and slug not in among:
            raise ValueError(f"{at}: there is no {kind} called {slug!r}")
