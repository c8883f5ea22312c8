"""Which parts of a fighter's situation his rules can depend on. The referee is not asked twice about the others."""

from collections.abc import Sequence
from itertools import product

from campaigns.rules.combat.turn_dice import END, START
from campaigns.rules.combat.vocabulary.coverage import CHARGE_EFFECTS, FEAR
from campaigns.rules.combat.vocabulary.fighter_rules import FighterRule, Term
from campaigns.rules.schema.combat import EFFECTS

ABOUT_WOUNDS = {("when", "wounded"), ("unless", "wounded"), ("lasts", "until-wounded"), ("per", "")}
ABOUT_A_CHARGE = CHARGE_EFFECTS | {("has", "fear"), *product(("add", "reroll", "passes"), (*FEAR, "leadership"))}
TURN_DICE = {("on", START), ("on", END), ("ends_on", ""), ("has", "fights-on")}
ROUND_DICE = {("on", "round"), ("on", "attack"), ("save", "regrowth")}
FIRST_ROUND = {
    *product(("when", "unless"), ("charging", "charged", "opening", "fresh")),
    ("has", "hatred"),
    ("has", "whipcrack"),
}
# Effects that change no blow.
TIMING = {("has", "strike-first"), ("has", "strike-last"), ("add", "I")}
# And those that change only his own.
HIS_OWN = {
    *product(["add"], ("strength", "hit", "attacks", "A")),
    ("reroll", "hit"),
    ("has", "hatred"),
    ("has", "whipcrack"),
}


def depends_on_the_charge(held: FighterRule) -> bool:
    """Whether a charge, or the fear of one, must be worked out for each foe."""
    rule = held.rule
    is_particular = rule.to == "foe" or rule.against or rule.not_against or "charged" in (*rule.when, *rule.unless)
    return held.on in ("charge", "charging") or (bool(is_particular) and not held.terms.isdisjoint(ABOUT_A_CHARGE))


def changes_his_opening_blows(rules: Sequence[FighterRule]) -> bool:
    """Whether his blows could differ when he or his foe has charged."""
    of_their_attacks = [each for held in rules if held.attack for each in held.attack.rules]
    return any(_changes_opening_blows(each, TIMING) for each in (*rules, *of_their_attacks))


def changes_opening_blows_at_him(rules: Sequence[FighterRule]) -> bool:
    return any(_changes_opening_blows(each, TIMING | HIS_OWN) for each in rules)


def _changes_opening_blows(held: FighterRule, irrelevant: set[Term]) -> bool:
    if held.terms.isdisjoint(FIRST_ROUND):
        return False
    effects = {(field, word) for field, word in held.terms if word and field in EFFECTS}
    return bool(held.rule.to == "foe" or held.on) or not effects <= irrelevant
