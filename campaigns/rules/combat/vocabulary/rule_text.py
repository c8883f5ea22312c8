"""A combat rule in English, from the words of rule_text.toml."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from campaigns.rules.schema.combat import ATTACKS, CONDITIONS, EFFECTS, CombatRule, SpellEffect, Weapon
from campaigns.rules.toml_files import read_toml
from campaigns.rules.words import listed, signed, tag_name

WORDS = read_toml(Path(__file__).with_name("rule_text.toml"))


def rule_in_words(rule: CombatRule, *, is_left_out: bool = False) -> str:
    """Such as "When charging, with Sword: re-rolls a failure (to hit)."."""
    phrases = {field: list(_phrases(field, getattr(rule, field))) for field in CONDITIONS}
    if rule.tick:
        pattern = "ticked" if rule.tick is True else "tick"
        phrases["tick"] = [WORDS["fields"][f"left_out_{pattern}" if is_left_out else pattern].format(rule.tick)]
    conditions = ", ".join(each for field in CONDITIONS for each in phrases[field])
    fields = [field for field in (*EFFECTS, "up_to", "down_to") if field != "by_hand"]
    # An attack's name comes before what it does.
    fields.sort(key=lambda field: field not in (*ATTACKS, "hits"))
    effects = ", ".join(each for field in fields for each in _phrases(field, getattr(rule, field)))
    by_hand = rule.by_hand and WORDS["fields"]["by_hand"].format(rule.by_hand.removesuffix("."))
    sentence = ": ".join(filter(None, [conditions, "; ".join(filter(None, [effects, by_hand]))]))
    return f"{sentence[0].upper()}{sentence[1:]}."


def weapon_in_words(weapon: Weapon) -> str:
    fields = [
        (field, value) for field, value in weapon if field != "supply" or weapon.range or weapon.range_by_strength
    ]
    sentence = ", ".join(each for field, value in fields for each in _phrases(f"weapon_{field}", value))
    return f"{sentence[0].upper()}{sentence[1:]}."


def target_in_words(effect: SpellEffect) -> str:
    reach = f"within {effect.range}″" if effect.range else "in contact"
    return ", ".join(filter(None, [WORDS["spell_target"][effect.target].format(reach), effect.where]))


def duration_in_words(effect: SpellEffect) -> str:
    """Such as "until the caster tries another, or the caster moves"."""
    endings = [WORDS["spell_until"][each] for each in effect.until]
    if effect.broken_by:
        endings.insert(0, f"he passes a test of {effect.broken_by} as his turn begins")
    if effect.kept_on:
        endings.insert(0, "the caster fails to keep it up as his turn begins")
    if effect.lasts == "fight" and endings:
        return f"until {', or '.join(endings)}"
    return ", or ".join([WORDS["spell_lasts"][effect.lasts], *endings])


def spell_effect_in_words(effect: SpellEffect) -> str:
    """Such as "One foe within 8″: unless a test of T is passed, stuns"."""
    parts = [
        effect.timing and WORDS["spell_timing"][effect.timing],
        effect.instead and "instead",
        effect.one_at_a_time and "one at a time",
        effect.if_wounded and "if that wounded",
        *(
            phrase
            for field in ("having", "not_having", "test", "roll")
            for phrase in _phrases(field, getattr(effect, field))
        ),
        effect.d6_plus and f"tested on D6+{effect.d6_plus}",
        effect.per_xp and f"one of these for each {effect.per_xp} XP",
        effect.faces and f"on a D6 of {effect.faces[0]} to {effect.faces[1]}",
        effect.hits and f"hits ({effect.hits}) at Strength {effect.strength}",
        effect.inflicts and WORDS["spell_inflicts"][effect.inflicts],
        effect.move and f"moves {effect.move}″",
        effect.summons and f"summons {tag_name(effect.summons)}",
        *(rule_in_words(rule).removesuffix(".") for rule in effect.combat),
        effect.lasts and duration_in_words(effect),
        effect.by_hand and WORDS["fields"]["by_hand"].format(effect.by_hand.removesuffix(".")),
    ]
    return f"{target_in_words(effect)}: {', '.join(each for each in parts if each)}"


def _phrases(field: str, value: Any) -> Iterator[str]:
    if not value:
        return
    pattern, words = WORDS["fields"][field], WORDS.get(WORDS["tables"].get(field, field), {})
    if isinstance(value, dict):
        for word, number in value.items():
            yield pattern.format(words[word], number=number, signed=signed(number) if isinstance(number, int) else "")
    elif words:
        yield from (pattern.format(words[str(word)]) for word in (value if isinstance(value, tuple) else [value]))
    elif isinstance(value, tuple):
        yield pattern.format(listed(map(tag_name, value), "or"))
    else:
        yield pattern.format(value)
