"""Each house rule's label, and its value in words."""

from dataclasses import dataclass

from campaigns.rules.schema import HouseRules
from campaigns.rules.toml_files import WORDING
from campaigns.rules.words import gc, listed

WOUND_XP: dict[str, str] = WORDING["wound_xp"]


@dataclass(frozen=True)
class HouseRuleSetting:
    label: str
    printed: str
    unit: str = ""


SETTINGS = {name: HouseRuleSetting(**words) for name, words in WORDING["house_rules"].items()}


def house_rule_in_words(house: HouseRules, name: str) -> str:
    value, unit = getattr(house, name), SETTINGS[name].unit
    if name == "odds":
        bands = (f"from {b.from_gap}, {b.low_man[0]}-{b.low_man[1]} and {b.high_man[0]}-{b.high_man[1]}" for b in value)
        return "; ".join(bands)
    if name == "grades":
        return listed(value) or "none"
    if name == "wound_xp":
        return WOUND_XP[value]
    if value is None or isinstance(value, bool):
        return {None: "none", True: "yes", False: "no"}[value]
    return gc(value) if unit == "gc" else f"{value} {unit}".strip()
