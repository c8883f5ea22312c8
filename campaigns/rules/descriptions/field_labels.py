"""The fields of a unit, an item or any other entry in the rules, as its editor words them."""

from collections.abc import Mapping
from typing import Any

from campaigns.rules.captivity.wording import captivity_in_words
from campaigns.rules.combat.vocabulary.rule_text import rule_in_words, spell_effect_in_words, weapon_in_words
from campaigns.rules.pre_fight import pre_fight_in_words
from campaigns.rules.rulebook import Rulebook
from campaigns.rules.schema import STATS, Captivity, CombatEntry, Item, NamedRuleData, PreFight, Spell, Warband
from campaigns.rules.schema.base import CATEGORIES
from campaigns.rules.schema.content import Ratio, Variant
from campaigns.rules.schema.list_terms import ListTerms
from campaigns.rules.toml_files import WORDING
from campaigns.rules.words import gc, listed, tag_name

LABELS: dict[str, str] = WORDING["field_labels"]
UNSET: dict[str, str] = WORDING["unset_fields"]
LEARNS: dict[str, str] = WORDING["unit_learns"]
NEEDS: dict[str, str] = WORDING["skill_needs"]
CAPTIVES: dict[str, str] = WORDING["captive_choices"]
GOLD = {"price", "prices", "cost", "upkeep", "upkeep_beside", "upkeep_against", "upkeep_for_leader", "starting_gold"}


def field_label(field: str) -> str:
    label = LABELS.get(field, "{}")
    return field.replace("_", " ").capitalize() if "{}" in label else label


def label_with_key(rules: Rulebook, field: str, key: str | None) -> str:
    """For a field that holds a value for each key, such as a list's price for each item, it names the key too."""
    plain = field.replace("_", " ").capitalize()
    words = LABELS.get(field, plain if key is None else plain + " for {}")
    if key is None or key in STATS:
        return words.format(key)
    return words.format(rules.goods[key].name if key in rules.goods else tag_name(key))


def combat_fields_in_words(entry: object) -> dict[str, str | None]:
    if not isinstance(entry, CombatEntry):
        return {}
    weapon = entry.weapon if isinstance(entry, Item) else None
    combat = None if entry.combat is None else " ".join(map(rule_in_words, entry.combat)) or "Nothing special."
    return {"combat": combat, "weapon": weapon_in_words(weapon) if weapon else None}


def value_in_words(rules: Rulebook, warband: Warband | None, field: str, value: Any) -> str:
    match value:
        case None | "" | ():
            return UNSET.get(field, "none")
        case bool():
            return "yes" if value else "no"
        case 0 if field in ("rarity", "rarity_for"):
            return "common"
        case int():
            return gc(value) if field in GOLD else str(value)
        case tuple():
            return listed(value_in_words(rules, warband, field, each) for each in value)
        case Ratio():
            return f"{value.most} for each {tag_name(value.per)}"
        case Captivity() if warband:
            return f"“{' '.join(captivity_in_words(rules, warband)) or 'Nothing special.'}”"
        case ListTerms():
            return "; ".join(f"{name.replace('_', ' ')} {each}" for name, each in _settings(value).items()) or "none"
        case PreFight() if warband:
            return f"“{' '.join(pre_fight_in_words(rules, warband)) or 'Nothing special.'}”"
        case Variant():
            return f"{value.name}, of the {value.list_name}"
        case Spell():
            tags = f", making its caster {listed(map(tag_name, value.tags))}" if value.tags else ""
            lines = filter(None, [value.note, *map(spell_effect_in_words, value.effects or ())])
            combat = "".join(f", “{each}”" for each in lines)
            return f"“{value.name}”, difficulty {value.difficulty}{tags}{combat}"
        case _ if field in ("name", "plural", "combat", "weapon", "note", "written", "source", "reminders"):
            return f"“{value}”"
    meaning = _choices(rules, warband, field).get(value) or tag_name(value)
    return meaning.name if isinstance(meaning, NamedRuleData) else meaning


def _settings(terms: ListTerms) -> dict[str, Any]:
    settings = terms.model_dump(mode="json", exclude_defaults=True, exclude={"slug"})
    return {name: listed(each) if isinstance(each, list) else each for name, each in settings.items()}


def _choices(rules: Rulebook, warband: Warband | None, field: str) -> Mapping[str, NamedRuleData | str]:
    tables: dict[str, Mapping[str, NamedRuleData | str]] = {
        **dict.fromkeys(("items", "free", "base", "needs"), rules.goods),
        **dict.fromkeys(("list", "skill_lists", "barred_lists"), rules.skill_lists),
        **dict.fromkeys(("skills", "not_with"), rules.skills),
        **dict.fromkeys(("lore", "teaches"), rules.lores),
        **dict.fromkeys(("gifts", "table", "buys_gift"), rules.gift_tables),
        **dict.fromkeys(("heir", "raises"), warband.units if warband else {}),
        "equipment": warband.equipment if warband else {},
        "traits": rules.traits,
        "hires": rules.hired_swords,
        **dict.fromkeys(("hired_by", "not_hired_by"), rules.warbands),
        "category": CATEGORIES,
        "captives": CAPTIVES,
        "learns": LEARNS,
        "only_for": NEEDS,
    }
    return tables.get(field, {})
