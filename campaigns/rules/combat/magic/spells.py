"""A spell as its caster knows it: whether he can cast it now, whom it can touch, and what it leaves on them."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from campaigns.rules.combat.rolls import parse_dice
from campaigns.rules.dice import Dice
from campaigns.rules.fight_events import CAST, THROWN, Nerves, Stance
from campaigns.rules.pre_fight import rune_attempts
from campaigns.rules.schema import CombatRule, SpellEffect

if TYPE_CHECKING:
    from campaigns.rules.combat.combatant import Combatant

# A tag that only spells ask about: anyone who never tests for fear has it.
FEARLESS = "fear-proof"
# He has tried a spell in place of his shooting.
CAST_TO_SHOOT = "cast-to-shoot"
ONE_TARGET = ("friend", "foe", "nearest", "anyone", "fallen")
MANY_TARGETS = ("friends", "foes", "everyone", "line", "around")
HARMS = ("knocked-down", "stunned", "out", "injury", "wound", "drained", "fleeing", "infected")


@dataclass(frozen=True)
class KnownSpell:
    # Its key in the CombatBook: "spells:LORE:SPELL".
    key: str
    name: str
    note: str
    # The caster's own difficulty, which an advance may have lowered. With 0 there is no roll.
    difficulty: int
    is_prayer: bool
    effects: tuple[SpellEffect, ...]
    # The name of the armour or shield that stops him casting it.
    stopped_by: str = ""

    @property
    def timing(self) -> str:
        """When it is cast, if not in the shooting phase."""
        return next((each.timing for each in self.effects if each.timing), "")

    def alternatives(self, number: int) -> range:
        """The effects that share this one's target: the first, and each that is `instead` of it."""
        first = next(n for n in range(number, -1, -1) if not self.effects[n].instead)
        later = (n for n in range(number + 1, len(self.effects)) if not self.effects[n].instead)
        return range(first, next(later, len(self.effects)))


def effect_key(spell: str, number: int, chosen: int | None = None) -> str:
    """The CombatBook's key for one lasting effect of a spell, or for the one of its rules that was chosen."""
    return f"{spell}:{number}" if chosen is None else f"{spell}:{number}:{chosen}"


def split_effect_key(key: str) -> tuple[str, list[int]]:
    """The spell's key, and the numbers that `effect_key` added."""
    parts = key.split(":")
    return ":".join(parts[:3]), [int(each) for each in parts[3:] if each.isdecimal() and len(each) < 3]


def effect_at(effects: tuple[SpellEffect, ...] | None, key: str) -> SpellEffect | None:
    numbers = split_effect_key(key)[1]
    return effects[numbers[0]] if effects and numbers and numbers[0] < len(effects) else None


def lasting_spell_rules(effects: tuple[SpellEffect, ...] | None, key: str) -> tuple[CombatRule, ...]:
    effect, chosen = effect_at(effects, key), split_effect_key(key)[1][1:]
    rules = effect.combat if effect else ()
    return rules[chosen[0] : chosen[0] + 1] if chosen else rules


def dice_and_bonus(written: int | str, whose: "Combatant") -> tuple[Dice | None, int]:
    """The dice to roll for it, if any, and what to add."""
    if isinstance(written, int):
        return None, written
    return parse_dice(written) if "D" in written else (None, whose.stat(written))


def why_not_cast(caster: "Combatant", spell: KnownSpell) -> str:
    """What stops him casting it now, or nothing."""
    state, bans = caster.state, caster.rules_without_foe().giving("cannot", "cast")
    runes, is_early = rune_attempts(state.tags), spell.timing == "before-fight"
    reasons = (
        (state.stance != Stance.STANDING, f"is {state.stance}, and cannot cast"),
        (Nerves.STUPID in state.nerves, "failed a test for stupidity, and cannot cast until the next one"),
        (Nerves.FLEEING in state.nerves, "is fleeing, and cannot cast"),
        (caster.is_netted, "is netted, and cannot cast"),
        (spell.stopped_by, f"cannot cast spells with his {spell.stopped_by.lower()}"),
        (bans, f"cannot cast, because of {bans and bans[0].name}"),
        (runes and state.has_begun, "inscribes runes only before the first turn"),
        (runes and state.casts >= runes, "has no attempt at a rune left"),
        (is_early and state.has_begun, f"can cast {spell.name} only before the first turn"),
        (is_early and spell.key in state.spent, f"has had his one try at {spell.name}"),
        (
            caster.has_done_this_turn(CAST) and not (runes or is_early),
            "has tried to cast this turn, and can try again in his next",
        ),
        (caster.has_done_this_turn(THROWN), "has thrown this turn, and cannot cast as well"),
        (spell.key in state.spent, f"has cast {spell.name}, which works once a fight"),
    )
    return next((f"{caster.name} {words}." for is_so, words in reasons if is_so), "")


def can_target(caster: "Combatant", effect: SpellEffect, other: "Combatant") -> bool:
    """Whether the effect could touch him, if he were in range."""
    is_caster, is_friend = other.state.slug == caster.state.slug, other.state.side == caster.state.side
    match effect.target:
        case "fallen":
            return is_friend and other.state.stance == Stance.OUT and fits_effect_tags(effect, other)
        case "friend" | "friends":
            fits = is_friend
        case "foe" | "foes" | "nearest":
            fits = not is_friend
        case "next":
            fits = True
        case "everyone" | "line":
            fits = not is_caster
        case _:
            fits = is_caster or effect.target != "self"
    return fits and other.state.is_in_play and fits_effect_tags(effect, other)


def fits_effect_tags(effect: SpellEffect, fighter: "Combatant") -> bool:
    tags = fighter.tags
    if FEARLESS in effect.having or FEARLESS in effect.not_having:
        rules = fighter.rules_without_foe()
        if rules.any("has", "fear") or rules.any("passes", "fear", "leadership") or rules.any("immune", "psychology"):
            tags |= {FEARLESS}
    return not (effect.having and tags.isdisjoint(effect.having)) and tags.isdisjoint(effect.not_having)


def does_harm(effect: SpellEffect) -> bool:
    return bool(effect.hits) or effect.inflicts in HARMS
