"""Every figure that the game uses, loaded from data/ and checked once."""

import tomllib
from collections.abc import Container, Iterable
from functools import cache, cached_property
from pathlib import Path
from typing import Any, Self

from pydantic import model_validator

from campaigns.rules import schema
from campaigns.rules.schema import BySlug, Item, Warband

DATA = Path(__file__).with_name("data")


class Rulebook(schema.Data):
    limits: schema.Limits
    figures: schema.Figures
    experience: schema.Experience
    odds: tuple[schema.OddsBand, ...]
    maximums: dict[str, schema.Profile]
    charts: schema.Charts
    conditions: BySlug[schema.Named]
    goods: BySlug[Item]
    materials: BySlug[schema.Material]
    skill_lists: dict[str, str]
    skills: BySlug[schema.Skill]
    monsters: BySlug[schema.Monster]
    warbands: BySlug[Warband]

    @cached_property
    def items(self) -> dict[str, Item]:
        """The goods, and each close-combat weapon again in each material."""
        forged = [
            Item(
                slug=f"{material.slug}-{weapon.slug}",
                name=f"{material.name} {weapon.name[0].lower()}{weapon.name[1:]}",
                note=f"{weapon.note} {material.note}",
                category="melee",
                price=weapon.price * material.multiplier,
                rarity=material.rarity,
                base=weapon.slug,
            )
            for material in self.materials.values()
            for weapon in self.goods.values()
            if weapon.category == "melee"
        ]
        return self.goods | {item.slug: item for item in forged}

    def scenario(self, slug: str) -> schema.Scenario:
        return next(scenario for scenario in self.charts.scenarios if scenario.slug == slug)

    @model_validator(mode="after")
    def _every_slug_resolves(self) -> Self:
        injuries = [row for injury in self.charts.hero_injuries for row in (injury, *(injury.then or ()))]
        _known("condition", [row.condition for row in injuries if row.condition], self.conditions)
        for skill in self.skills.values():
            _known("skill list", [skill.list], self.skill_lists)
            _known("skill", skill.not_with, self.skills)
        for warband in self.warbands.values():
            self._check_warband(warband)
        return self

    def _check_warband(self, warband: Warband) -> None:
        _known("item", [warband.free_item], self.goods)
        _known("skill list", warband.promotion_lists, self.skill_lists)
        for equipment in warband.equipment.values():
            _known("item", equipment.prices, self.goods)
            _known("material", equipment.materials, self.materials)
            for style in equipment.styles.values():
                _known("item", style.items, equipment.prices)
        for unit in warband.units.values():
            _known("race", [unit.race], self.maximums)
            _known("equipment list", [unit.equipment], warband.equipment)
            _known("skill", unit.skills, self.skills)
            _known("skill list", unit.skill_lists, self.skill_lists)
        for squad in warband.ready_made:
            _known("unit", [squad.unit], warband.units)
            _known("style", squad.styles, warband.equipment[warband.units[squad.unit].equipment].styles)


def _known(kind: str, slugs: Iterable[str], among: Container[str]) -> None:
    for slug in slugs:
        if slug not in among:
            raise ValueError(f"there is no {kind} called {slug!r}")


def shipped_data() -> dict[str, Any]:
    def load(path: Path) -> dict[str, Any]:
        return tomllib.loads(path.read_text(encoding="utf-8"))

    data = {key: value for path in sorted(DATA.glob("*.toml")) for key, value in load(path).items()}
    return data | {"warbands": {path.stem: load(path) for path in sorted(DATA.glob("warbands/*.toml"))}}


@cache
def shipped_rules() -> Rulebook:
    return Rulebook.model_validate(shipped_data())
