"""The commentary on a special rule: its use, what it leaves on a fighter, and the end of that."""

from collections.abc import Iterator, Sequence

from campaigns.rules.combat.vocabulary.combat_book import ALIGHT
from campaigns.rules.combat.vocabulary.rule_text import WORDS
from campaigns.rules.fight_events import EventKind, FightEvent
from campaigns.rules.schema.combat import CombatRule
from campaigns.rules.simulation.magic.spells_in_play import SpellInPlay
from campaigns.rules.simulation.state import SimulatedFighter
from campaigns.rules.words import listed, signed

CHARACTERISTICS = {
    "M": "Movement",
    "WS": "Weapon Skill",
    "BS": "Ballistic Skill",
    "S": "Strength",
    "T": "Toughness",
    "I": "Initiative",
    "Ld": "Leadership",
}
# By the word of a rule's `has`.
MOODS = {
    "frenzy": "flies into a frenzy",
    "hatred": "is filled with hatred",
    "stupidity": "is in a daze",
    "must-charge": "must go for the enemy",
    "fear": "causes fear",
}


def rule_use_text(owner: SimulatedFighter, rule: str, victim: SimulatedFighter, events: Sequence[FightEvent]) -> str:
    """A rule's name is never the subject, since it may be a plural, a verb or an adjective."""
    kinds, owners_rule = {each.kind for each in events}, f"{owner.name}'s {rule.lower()}"
    if EventKind.BREAKS in kinds:
        return f"{victim.name}'s weapon is snapped by {owners_rule}."
    if kinds <= {EventKind.SPENDS}:
        return (
            f"Nothing comes of {owners_rule}." if victim is owner else f"{victim.name} is untroubled by {owners_rule}."
        )
    is_harmful = not kinds.isdisjoint((EventKind.BLOW, EventKind.REGROWS))
    if victim is not owner:
        if is_harmful:
            return f"{victim.name} is caught by {owners_rule}."
        return f"{owner.name} uses {rule} against {victim.name}."
    if any(each.name == rule and each.key.startswith(ALIGHT) for each in owner.profile.all_rules):
        return f"{owner.name} is burning."
    return f"{owner.name} {'pays the price of' if is_harmful else 'feels the effect of'} {rule}."


def effect_start_text(effect: SpellInPlay) -> str:
    bearer = effect.bearer
    if effect.is_magic:
        return f"{effect.name} is on {bearer.name}."
    if effect.key == ALIGHT:
        return f"{bearer.name} is set alight."
    rules = (each.rule for each in bearer.profile.all_rules if each.key == effect.key and not each.on)
    if phrases := [phrase for rule in rules for phrase in _verb_phrases(rule)]:
        return f"Thanks to {effect.name}, {bearer.name} {listed(phrases)}."
    return f"{bearer.name} is under the effect of {effect.name}."


def effect_end_text(effect: SpellInPlay) -> str:
    name = effect.bearer.name
    if effect.is_magic:
        return f"{effect.name} ends for {name}."
    return f"{name} is no longer on fire." if effect.key == ALIGHT else f"{name} shakes off the {effect.name.lower()}."


def _verb_phrases(rule: CombatRule) -> Iterator[str]:
    """What a spectator would be told of it. Any finer point goes unsaid."""
    for figure, amount in rule.add.items():
        if figure in CHARACTERISTICS:
            yield f"{'gains' if amount > 0 else 'loses'} {abs(amount)} {CHARACTERISTICS[figure]}"
        elif figure in ("hit", "wound"):
            yield f"is at {signed(amount)} to {figure}"
    yield from (MOODS[word] for word in rule.has if word in MOODS)
    if rule.cannot:
        yield f"cannot {listed((WORDS['cannot'][word] for word in rule.cannot), 'or')}"
