"""What a player would settle before the fight: which optional rules a warrior uses, and what he holds."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache

from campaigns.rules.combat.combatant import Combatant
from campaigns.rules.combat.hits.sequence import BlowScores
from campaigns.rules.combat.melee.attack import MeleeAttack, available_parries
from campaigns.rules.combat.rolls import ALWAYS, NEVER
from campaigns.rules.combat.triggers.triggered_rules import affects_foe
from campaigns.rules.combat.vocabulary.combat_book import CombatBook
from campaigns.rules.combat.vocabulary.fighter_rules import NATURAL, FighterRule, HeldItem, ItemsInHand
from campaigns.rules.fight_sides import FighterState
from campaigns.rules.refusal import Refusal
from campaigns.rules.simulation.fighters.rule_dependencies import changes_his_opening_blows
from campaigns.rules.simulation.fighters.ticks import ALWAYS_CHOSEN, tick_answerer
from campaigns.rules.simulation.played_rules import is_played

# Weapons are weighed against a foe with this in every characteristic, and no rules.
ORDINARY = 3
CLAWS = HeldItem(NATURAL, "", NATURAL, "both", natural=True)
# Rough guides: the share of hits that get past a parry, and of his blows that he lives to strike if he strikes last.
PAST_A_PARRY, STRUCK_LAST = 0.8, 0.75
MOST_KINDS = 256


def would_tick(rules: Sequence[FighterRule], book: CombatBook) -> bool:
    """For one entry's optional rules. He uses his drugs and poisons, and a skill if all of it is played and it does not
    hurt him. Any other tick is answered during the fight, or asks something that only a player knows.
    """
    first, item = rules[0].rule, book.rules.items.get(rules[0].slug)
    if any(map(tick_answerer, rules)) or any(each.rule.hits and not affects_foe(each) for each in rules):
        return False
    if "any" in first.reroll or first.tick in ALWAYS_CHOSEN:
        return all(map(is_played, rules))
    if item and item.one_use:
        return any(map(is_played, rules))
    if not all(is_played(each) and not each.rule.by_hand for each in rules):
        return False
    return first.to == "team" if isinstance(first.tick, str) else {"hatred", "frenzy"}.isdisjoint(first.has)


def with_ticks_and_weapons_chosen(combatant: Combatant, book: CombatBook) -> Combatant:
    optional: dict[str, list[FighterRule]] = {}
    for each in combatant.tickable_rules:
        optional.setdefault(each.slug, []).append(each)
    combatant = combatant.with_ticks([slug for slug, rules in optional.items() if would_tick(rules, book)])
    bare = replace(combatant, unapplied=(), spells=(), team=(), xp=0)
    grip = _best_grip_key(_KindOfFighter(likeness_key(bare), bare))
    return replace(combatant, state=replace(combatant.state, grip=grip))


def likeness_key(who: Combatant) -> Hashable:
    """Under one set of rules, it is the same for any two who fight alike."""
    rules, items = tuple(each.slug for each in who.combat_rules), tuple(item.name for item in who.items)
    spells = tuple((each.key, each.difficulty) for each in who.spells)
    return tuple(who.profile.items()), who.state.tags, who.labels, rules, items, spells


@dataclass(frozen=True)
class _KindOfFighter:
    """A cache's key. All of him is compared, since another campaign's rules can differ under the same slugs."""

    kind: Hashable
    combatant: Combatant = field(hash=False)


@lru_cache(MOST_KINDS)
def _best_grip_key(fighter: _KindOfFighter) -> str:
    return best_items_in_hand(fighter.combatant).key


def best_items_in_hand(combatant: Combatant, *, special_attacks: bool = True) -> ItemsInHand:
    """He leaves no hand empty that he could fill."""
    paired = {each.items[0].key for each in combatant.ways_to_fill_hands if len(each.items) > 1}
    grips = [each for each in combatant.ways_to_fill_hands if len(each.items) > 1 or each.items[0].key not in paired]
    grips = [each for each in grips if special_attacks or not each.is_special_attack]
    if len(grips) == 1:
        return grips[0]
    profile = dict.fromkeys(combatant.profile, ORDINARY)
    foe = Combatant(FighterState("", "", "", 1, ORDINARY), profile, combatant.figures, CLAWS)
    return max(grips, key=lambda grip: _worth(combatant, grip, foe))


def _worth(combatant: Combatant, grip: ItemsInHand, foe: Combatant) -> float:
    """About how many wounds he deals for each that he takes, over a charge and the round after it."""
    bare = ItemsInHand((CLAWS,))
    charge = later = MeleeAttack(combatant, foe, grip, bare)
    if changes_his_opening_blows([*combatant.combat_rules, *(each for item in grip.items for each in item.rules)]):
        charge = MeleeAttack(combatant, foe, grip, bare, moments=["charging"])
    try:
        dealt = sum(_wounds(each.blows[blow]) for each in (charge, later) for blow in each.sequence().start.to_roll)
    except Refusal:
        return 0
    taken = _wounds(MeleeAttack(foe, combatant, bare, grip, share=[CLAWS]).blows[0])
    rules = charge.rules_with_both_hands
    is_slow = rules.any("has", "strike-last") and not rules.any("immune", "strike-last")
    parries = sum(not parry.awkward for parry in available_parries(combatant, grip))
    if is_slow:
        dealt *= STRUCK_LAST
    return dealt / (taken * PAST_A_PARRY**parries)


def _wounds(blow: BlowScores) -> float:
    """Never quite nothing, so that grips still compare when one side cannot hurt the other."""

    def chance(score: int) -> float:
        return (NEVER - max(ALWAYS, min(score, NEVER))) / 6

    if blow.inflicts == "disarmed":
        return 0.001
    return 0.001 + chance(blow.hit or ALWAYS) * chance(blow.wound) * (1 - chance(blow.save))
