"""The boxes of the lore form that say what a spell does. They cover the simple spells, and leave any other as it is."""

from collections.abc import Mapping
from typing import Any

from django import forms

from campaigns.forms.content.base import number_field
from campaigns.forms.fields import QuickSelect
from campaigns.rules.combat.vocabulary.rule_text import WORDS
from campaigns.rules.words import signed

Effects = list[dict[str, Any]]
KEPT = "kept"
TARGETS = {
    "self": "The caster",
    "friend": "One friend",
    "foe": "One foe",
    "nearest": "The nearest foe",
    "friends": "Every friend in range",
    "foes": "Every foe in range",
    "everyone": "Everyone else in range",
}
OUTCOMES = ("knocked-down", "stunned", "wound", "injury", "fleeing", "healed", "stood-up")
FIGURES = ("M", "WS", "BS", "S", "T", "I", "A", "Ld", "hit", "wound", "armour")
DURATIONS = ("turn", "next-turn", "caster-wounded", "caster-down", "fight")
NO_SAVE = {"ignores": ["armour"]}


def _select(label: str, choices: Mapping[Any, str], blank: str = "None") -> forms.ChoiceField:
    return forms.ChoiceField(label=label, choices={"": blank, **choices}, required=False, widget=QuickSelect)


def _words(table: str, *keys: str) -> dict[str, str]:
    return {key: WORDS[table][key][0].upper() + WORDS[table][key][1:] for key in keys}


def spell_boxes(*, can_keep: bool) -> dict[str, forms.Field]:
    targets = {KEPT: "As it is now written"} | TARGETS if can_keep else TARGETS
    return {
        "target": _select("Cast on", targets, "Left to the players"),
        "range": number_field("the range", 48, 1, required=False, label="Range, in inches"),
        "test": _select("Resisted by a test of", {each: each for each in ("S", "T", "I", "Ld")}),
        "hits": _select("Hits", {each: each for each in ("1", "2", "3", "D3", "D6", "2D6")}),
        "strength": number_field("the Strength", 10, 1, required=False, label="Their Strength"),
        "save": _select("Armour save", {"no": "None"}, "As usual"),
        "inflicts": _select("It also", _words("spell_inflicts", *OUTCOMES), "Does nothing more"),
        "figure": _select("It changes", _words("add", *FIGURES), "Nothing"),
        "amount": _select("By", {str(n): signed(n) for n in (3, 2, 1, -1, -2, -3)}),
        "lasts": _select("The change lasts", _words("spell_lasts", *DURATIONS)),
    }


def spell_box_fault(boxes: Mapping[str, Any]) -> tuple[str, str] | None:
    """The box that is at fault, and why."""
    filled = {name for name, value in boxes.items() if value}
    change = {"figure", "amount", "lasts"}
    if boxes["target"] in ("", KEPT):
        return ("target", "Say whom it is cast on, or empty the other boxes.") if filled - {"target"} else None
    if filled.isdisjoint({"hits", "inflicts", *change}):
        return "target", "Give it hits, a change or something else to do."
    if not filled.isdisjoint({"hits", "strength", "save"}) and not filled >= {"hits", "strength"}:
        return "strength" if "hits" in filled else "hits", "Hits need both a number and a Strength."
    if filled & change and (missing := sorted(change - filled)):
        return missing[0], "Say what it changes, by how much, and for how long."
    return None


def effects_from_boxes(boxes: Mapping[str, Any]) -> Effects:
    hits = int(boxes["hits"]) if boxes["hits"].isdecimal() else boxes["hits"]
    first = {name: boxes[name] for name in ("target", "range", "test", "strength")}
    first |= {"hits": hits, "combat": [NO_SAVE] if boxes["save"] else []}
    effects = [first]
    rest = [{"inflicts": boxes["inflicts"]}] if boxes["inflicts"] else []
    if boxes["figure"]:
        rest.append({"lasts": boxes["lasts"], "combat": [{"add": {boxes["figure"]: int(boxes["amount"])}}]})
    if rest and not hits:
        first |= rest.pop(0)
    effects += [{"target": "same"} | each for each in rest]
    return [{name: value for name, value in each.items() if value} for each in effects]


def box_values_for(effects: Effects | None) -> dict[str, Any]:
    """What the boxes show. If they could not give these effects back, they show only that it is kept."""
    fields = spell_boxes(can_keep=False)
    blank: dict[str, Any] = dict.fromkeys(fields, "") | {"range": None, "strength": None}
    if effects is None:
        return blank
    merged = {name: value for each in reversed(effects) for name, value in each.items()}
    boxes = blank | {name: value for name, value in merged.items() if name in blank}
    rules = [rule for each in effects for rule in each.get("combat", ())]
    boxes |= {"hits": str(boxes["hits"]), "save": "no" if NO_SAVE in rules else ""}
    for figure, amount in (pair for rule in rules for pair in rule.get("add", {}).items()):
        boxes |= {"figure": figure, "amount": str(amount)}
    selects = {name: field for name, field in fields.items() if isinstance(field, forms.ChoiceField)}
    is_offered = all(field.valid_value(boxes[name]) for name, field in selects.items() if boxes[name])
    is_simple = is_offered and not isinstance(boxes["strength"], str) and boxes["target"] and not spell_box_fault(boxes)
    return boxes if is_simple and effects_from_boxes(boxes) == effects else blank | {"target": KEPT}
