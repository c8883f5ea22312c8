"""A caster's spells as dice tables, and which spells a simulated fight cannot play."""

from dataclasses import replace
from functools import cache, partial

from campaigns.rules.combat.combatant import Combatant
from campaigns.rules.combat.magic.effects import SpellResolver, save_against
from campaigns.rules.combat.magic.lasting_spells import LastingSpell
from campaigns.rules.combat.magic.spell_rolls import STANCES_INFLICTED, SpellHits, TargetScore
from campaigns.rules.combat.magic.spells import KnownSpell, dice_and_bonus, does_harm, effect_key, fits_effect_tags
from campaigns.rules.combat.pending_events import PendingEvents
from campaigns.rules.combat.rolls import roll_at_least
from campaigns.rules.combat.vocabulary.combat_book import CombatBook
from campaigns.rules.dice import Dice, Script, roll
from campaigns.rules.fight_events import FightEvent, worst_stance
from campaigns.rules.schema import SpellEffect
from campaigns.rules.simulation.chance import Chance
from campaigns.rules.simulation.played_rules import is_played
from campaigns.rules.simulation.tables.dice_tables import DiceTable
from campaigns.rules.simulation.tables.exchanges import Harm, HitSequenceTables, harm_of
from campaigns.rules.simulation.tables.pairings import charm_spending_events

# A field or word that spells gain is left out until it is added here.
PLAYED_FIELDS = """target range having not_having instead once unengaged one_at_a_time if_wounded faces test d6_plus
    roll hits strength aimed inflicts move no_charge combat one_of lasts until kept_on broken_by by_hand"""
PLAYED_OUTCOMES = """knocked-down stunned out injury wound drained fleeing healed mended stood-up extra-wound raised
    dispelled"""
PLAYED_ENDINGS = {"stunned", "caster-wounded"}


def lasting_effect_key(spell: KnownSpell, number: int) -> str:
    """Given a choice of rules, he takes the first."""
    return effect_key(spell.key, number, 0 if spell.effects[number].one_of else None)


def is_playable(spell: KnownSpell, book: CombatBook) -> bool:
    """A spell is played whole or not at all, apart from what it leaves to the players."""
    for number, effect in enumerate(spell.effects):
        if not effect.as_data().keys() <= {*PLAYED_FIELDS.split()} or not PLAYED_ENDINGS.issuperset(effect.until):
            return False
        if effect.inflicts not in (None, *PLAYED_OUTCOMES.split()) or effect.strength == "XP":
            return False
        if effect.lasts:
            rules = book.lasting_rules_of(lasting_effect_key(spell, number))
            if rules.unapplied or not all(map(is_played, rules.applied)):
                return False
    return not all(effect.is_only_by_hand for effect in spell.effects)


def is_hostile(effect: SpellEffect) -> bool:
    return does_harm(effect) or effect.target in ("foe", "foes", "nearest")


def harmful_range(spell: KnownSpell) -> int:
    """In inches, or 0 unless it can be cast at an enemy from out of contact."""
    first = spell.effects[0]
    return first.range if is_hostile(first) and first.range > 1 else 0


def casting_table(caster: Combatant, spell: KnownSpell) -> DiceTable[tuple[bool, list[FightEvent]]]:
    """Whether it is cast, and the events that use up whatever helped."""
    score = TargetScore.to_cast(caster, spell)

    def script() -> Script[tuple[bool, list[FightEvent]]]:
        is_cast, totals = yield from score.roll("cast", "", "Cast", "Not cast")
        used = [
            *caster.rules_without_foe().giving("add", "cast"),
            *([score.reroll] if score.reroll and totals[1:] else []),
        ]
        return is_cast, [caster.spend(each) for each in used if each.rule.once]

    return DiceTable(script)


def _roll_quantity(dice: Dice | None, added: int) -> Script[int]:
    return added + (yield from roll("quantity", "", dice)) if dice else added


class EffectTables:
    """One effect of a spell, on one target. The two have slugs and sides that tell whether they are friends."""

    def __init__(self, caster: Combatant, spell: KnownSpell, number: int, target: Combatant) -> None:
        self.effect = effect = spell.effects[number]
        self.can_touch = fits_effect_tags(effect, target)
        # With no team, he tests on his own Ld, and nobody is asked where his leader is.
        self._caster, self._spell, self._target = caster, spell, replace(target, team=())
        self.escape = DiceTable(self._escape)
        self._hits = SpellHits(caster, spell, effect, target) if SpellHits.is_rolled_as_hits(effect) else None
        self.charm_spent = charm_spending_events(self._hits.hit) if self._hits else []
        self._count = DiceTable(partial(_roll_quantity, *(self._hits.count if self._hits else (None, 0))))
        self._exchange = cache(self._make_exchange)
        dice, added = dice_and_bonus(effect.move or 0, target)
        self.move = DiceTable(partial(_roll_quantity, dice, added))
        # He counts on the least that it can be.
        self.least_move = added + (dice.count if dice else 0)
        save = save_against(caster, spell, effect, target, "dispel")
        self.dispel = DiceTable(partial(roll_at_least, "dispel", "", save[1], "Undone", "It holds")) if save else None
        # Each turn's chance that a lasting effect goes on, if there is a roll for that.
        self.chance_to_last: float | None = None
        if (lasting := LastingSpell(caster, spell, effect, [target])).has_test:
            passes = float(lasting.ruling_to_test().chances()["Passes"])
            self.chance_to_last = 1 - passes if effect.broken_by else passes

    def _escape(self) -> Script[bool]:
        at_work = SpellResolver(self._caster, self._spell, PendingEvents([self._caster, self._target]))
        if self.effect.target == "same":
            # He has already failed any save.
            at_work.saved[self._target.state.slug] = False
        return at_work.escapes(self.effect, self._target)

    def _make_exchange(self, wounds: int, count: int) -> HitSequenceTables:
        assert self._hits
        sequence = self._hits.sequence(count)
        target = replace(sequence.target, wounds=wounds if self._hits.can_wound else 0)
        return HitSequenceTables(replace(sequence, target=target))

    def draw_harm(self, chance: Chance, wounds: int) -> Harm | None:
        """None if the effect has no hits."""
        if not self._hits:
            return None
        _, harm = self._exchange(wounds, self._count.draw(chance)).draw(chance)
        if self.effect.hits and self.effect.inflicts in STANCES_INFLICTED:
            harm = harm_of(
                replace(harm.tally, stance=worst_stance(harm.stance, STANCES_INFLICTED[self.effect.inflicts]))
            )
        return harm if self._hits.can_wound else harm_of(replace(harm.tally, wounds=0))
