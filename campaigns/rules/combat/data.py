"""Loads data.toml, and checks every slug in it, and those that the referee's code names."""

from pathlib import Path
from typing import Any

from campaigns.rules.arena import OBSTACLES
from campaigns.rules.data_files import read_toml
from campaigns.rules.rulebook import require_known, shipped_rules
from campaigns.rules.schema.combat import CombatData

FISTS, NATURAL = "fists", "natural"
LOST_HEIRLOOM, DIVING_CHARGE = "lost-heirloom", "diving-charge"
ANIMAL, POISON_PROOF = "animal", "poison-proof"


def validate_combat_data(data: dict[str, Any]) -> CombatData:
    combat, book = CombatData.model_validate(data), shipped_rules()
    weapons, rules = combat.weapons.values(), [*combat.combat_rules.values(), *combat.units.values()]
    unnamed = [slug for table in (combat.weapons, combat.combat_rules) for slug in table if not table[slug].name]
    entries = {*book.goods, *book.skills, *book.traits, *book.gifts, *book.conditions}
    units = {slug for warband in book.warbands.values() for slug in book.units_for(warband)}
    tags = book.tags.union(*(rule.tags for rule in rules))
    used_tags = [ANIMAL, POISON_PROOF]
    used_weapons: list[str | None] = [FISTS, NATURAL]
    for weapon in weapons:
        used_tags += [*weapon.holy_against, *weapon.only_wounds]
        used_weapons += weapon.beside
    for rule in rules:
        used_tags += [*rule.against, *rule.spares]
        used_tags += filter(None, (rule.leadership.needs, rule.leadership.borrows_from) if rule.leadership else ())
        used_weapons += [*rule.weapons, *rule.frees, *rule.pairs, rule.extra_attack, rule.special_attack]
    require_known("combat", "item, skill, trait, gift or injury", [*unnamed, *combat.no_effect], entries)
    require_known("combat", "unit", combat.units, units)
    require_known("combat", "material", [*combat.materials, *combat.material_initiative], book.materials)
    require_known("combat", "tag", used_tags, tags)
    require_known("combat", "weapon", used_weapons, combat.weapons)
    require_known("combat", "rule", [LOST_HEIRLOOM, DIVING_CHARGE], combat.combat_rules)
    require_known("combat", "fall", OBSTACLES, combat.falls)
    return combat


COMBAT = validate_combat_data(read_toml(Path(__file__).with_name("data.toml")))
