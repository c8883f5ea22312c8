"""The boxes of an editor that each stand for one effect of a combat rule. Any other effect is left as it is."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from campaigns.rules.schema.combat import ATTACKS, CONDITIONS

RuleDict = dict[str, Any]
AMOUNTS, SCORES = (-3, -2, -1, 1, 2, 3, 4, 5), (2, 3, 4, 5, 6)
# What an entry is: an item's category, or a skill.
SKILL = "skill"
WORN = ("armour", "helmet", "misc", SKILL)
STRIKING, IN_MELEE, DEFENDING = ("melee", "missile", *WORN), ("melee", *WORN), ("melee", "shield", *WORN)
BLOW, CHARGING = {"when": ["blow"]}, {"when": ["charging"]}


@dataclass(frozen=True)
class EffectBox:
    label: str
    effect: str
    word: str
    kinds: tuple[str, ...]
    # The numbers to pick from. With none, it is ticked.
    choices: tuple[int, ...] = ()
    conditions: Mapping[str, Any] = field(default_factory=dict)
    # On a weapon, the effect is then for its own hits. On anything else, it is for close combat.
    is_for_hits: bool = False

    def _conditions_for(self, kind: str) -> Mapping[str, Any]:
        return BLOW if self.is_for_hits and kind in WORN else self.conditions

    def _rules_among(self, rules: list[RuleDict], kind: str) -> list[RuleDict]:
        """Those with exactly this box's conditions."""
        framing = (*CONDITIONS, *ATTACKS, "hits", "up_to")
        return [each for each in rules if {k: v for k, v in each.items() if k in framing} == self._conditions_for(kind)]

    def pop_from(self, rules: list[RuleDict], kind: str) -> int | bool | None:
        """Removes this box's effect from the rules, and returns what the box shows for it."""
        for rule in self._rules_among(rules, kind) if kind in self.kinds else ():
            words = rule.get(self.effect, ())
            if self.word in words and not self.choices:
                words.remove(self.word)
                return True
            if self.word in words and words[self.word] in self.choices:
                return int(words.pop(self.word))
        return None if self.choices else False

    def add_to(self, rules: list[RuleDict], kind: str, value: int | bool | None) -> None:
        if not value:
            return
        free = [each for each in self._rules_among(rules, kind) if self.word not in each.get(self.effect, ())]
        if not free:
            rules.append(dict(self._conditions_for(kind)))
        rule = free[0] if free else rules[-1]
        if self.choices:
            rule.setdefault(self.effect, {})[self.word] = value
        else:
            rule.setdefault(self.effect, []).append(self.word)


def _for_hits(
    label: str, effect: str, word: str, choices: tuple[int, ...] = (), kinds: tuple[str, ...] = STRIKING
) -> EffectBox:
    return EffectBox(label, effect, word, kinds, choices, is_for_hits=True)


# By heading, and then by the name of the form's field.
BOXES: dict[str, dict[str, EffectBox]] = {
    "When he attacks": {
        "strength": _for_hits("Strength", "add", "strength", AMOUNTS),
        "fresh_strength": EffectBox(
            "Strength in the first round", "add", "strength", ("melee",), AMOUNTS, {"when": ["fresh"]}
        ),
        "to_hit": _for_hits("To hit", "add", "hit", AMOUNTS),
        "to_wound": _for_hits("To wound", "add", "wound", AMOUNTS),
        "pierce": _for_hits("Armour piercing", "add", "pierce", AMOUNTS),
        "injury": _for_hits("Injury rolls that he causes", "add", "injury", AMOUNTS),
        "attacks": EffectBox("Extra attacks", "add", "attacks", IN_MELEE, AMOUNTS),
        "critical": _for_hits("Critical hits on", "needs", "critical", (4, 5)),
        "reroll_hit": _for_hits("Re-rolls misses", "reroll", "hit"),
        "reroll_wound": _for_hits("Re-rolls failures to wound", "reroll", "wound"),
        "concussion": _for_hits("Concussion: stuns as a mace does", "has", "concussion"),
        "sixes_wound": _for_hits("A 6 to hit wounds outright", "has", "sixes-wound"),
        "no_save": _for_hits("Allows no armour save", "ignores", "armour"),
        "no_parry": _for_hits("Cannot be parried", "ignores", "parry", kinds=IN_MELEE),
        "magic": _for_hits("Magical hits", "has", "magic"),
        "fire": _for_hits("Fiery hits", "has", "fire"),
        "any_range": EffectBox("Thrown with no penalty for range", "ignores", "long-range", ("melee", "missile")),
        "on_the_move": EffectBox("Thrown with no penalty for moving", "ignores", "moving", ("melee", "missile")),
    },
    "When he charges": {
        "charge_attacks": EffectBox("Extra attacks when charging", "add", "attacks", IN_MELEE, AMOUNTS, CHARGING),
        "charge_hit": EffectBox("To hit when charging", "add", "hit", IN_MELEE, AMOUNTS, CHARGING),
        "charge_strength": EffectBox("Strength when charging", "add", "strength", IN_MELEE, AMOUNTS, CHARGING),
        "charge_reroll": EffectBox("Re-rolls misses when charging", "reroll", "hit", IN_MELEE, (), CHARGING),
    },
    "Who strikes first": {
        "initiative": EffectBox("Initiative in close combat", "add", "I", IN_MELEE, AMOUNTS, BLOW),
        "first": EffectBox(
            "Strikes first in the first round", "has", "strike-first", IN_MELEE, (), {"when": ["opening"]}
        ),
        "first_if_charged": EffectBox(
            "Strikes first when charged", "has", "strike-first", IN_MELEE, (), {"when": ["charged"]}
        ),
        "last": EffectBox("Strikes last", "has", "strike-last", IN_MELEE),
    },
    "When he is attacked": {
        "armour": EffectBox("Armour save", "save", "armour", DEFENDING, SCORES),
        "better_armour": EffectBox("Improves his armour save by", "add", "armour", DEFENDING, AMOUNTS),
        "ward": EffectBox("A further save against any wound", "save", "ward", DEFENDING, SCORES),
        "stun": EffectBox("Save against being stunned", "save", "stun", DEFENDING, SCORES),
        "to_be_hit": EffectBox(
            "Foes' rolls to hit, in close combat", "add", "hit", DEFENDING, AMOUNTS, BLOW | {"to": "foe"}
        ),
        "parry": EffectBox("Parries, and can still attack", "has", "parry", ("melee", "shield")),
        "reroll_parry": EffectBox("Re-rolls a failed parry", "reroll", "parry", DEFENDING),
    },
    "Psychology": {
        "fear": EffectBox("Causes fear", "has", "fear", WORN),
        "fearless": EffectBox("Immune to fear", "passes", "fear", WORN),
        "unfeeling": EffectBox("Immune to psychology", "immune", "psychology", WORN),
        "frenzy": EffectBox("Frenzy", "has", "frenzy", WORN, (), {"lasts": "until-down"}),
    },
}


def pop_by_hand_text(rules: list[RuleDict]) -> str:
    """Removes the first part that is left to the players whatever happens, and returns it."""
    rule = next((each for each in rules if each.keys() == {"by_hand"}), {})
    return str(rule.pop("by_hand", ""))


def without_empty_rules(rules: list[RuleDict]) -> list[RuleDict]:
    """Less those that have had every effect taken out."""
    kept = ({name: value for name, value in rule.items() if value} for rule in rules)
    return [rule for rule in kept if rule.keys() - set(CONDITIONS)]
