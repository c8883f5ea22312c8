"""Which combat rules the referee applies. Any other is shown to the players, so that none is silently ignored."""

from collections.abc import Iterable, Iterator
from enum import StrEnum
from typing import get_args

from campaigns.rules.combat.vocabulary.fighter_rules import Term, lasting_effect_of, terms_of, trigger_of
from campaigns.rules.rulebook import Rulebook
from campaigns.rules.schema import Item, Skill, Spell, Unit
from campaigns.rules.schema.combat import CombatEntry, CombatRule, InitiativeRoll, LeadershipRoll


def _terms(**words: str | Iterable[str]) -> frozenset[Term]:
    """From the words of each field. With "", any use of the field."""
    split = {field: each.split(" ") if isinstance(each, str) else each for field, each in words.items()}
    return frozenset((field, word) for field, each in split.items() for word in each)


LEADERSHIP, INITIATIVE = get_args(LeadershipRoll), get_args(InitiativeRoll)
# These mean nothing unless something sets the rule off.
NEEDS_A_TRIGGER = _terms(
    test="", roll="", roll_up_to="", roll_over="", passing="", one_of="", hits="", moves="", to="friend",
    inflicts="broken dispelled extra-wound",
)  # fmt: skip
AFTER_A_HIT = ("hit", "harmless-hit", "six", "wounding", "takes-out", "struck", "wounded", "taken-out", "parry")

LEADERSHIP_EFFECTS = _terms(
    add=(*LEADERSHIP, "leader-range", "second-try"),
    reroll=LEADERSHIP,
    passes=LEADERSHIP,
    has="fear cold-blooded",
    borrows_ld="",
)
# A charge tells the referee who is feared.
FEAR = ("fear", "fear-charged", "fear-charging")
TESTS_WITH_NO_FOE = LEADERSHIP_EFFECTS - _terms(add=FEAR, reroll=FEAR, passes=FEAR, has="fear")
CHARGE_EFFECTS = _terms(add="charge charge-die", times="charge", cannot="charge")
NO_ANIMOSITY = _terms(immune="animosity")
TURN_EFFECTS = NO_ANIMOSITY | _terms(
    has="stupidity animosity fights-on wanders controlled", cannot="move run", halves="move", rolls=""
)
# These are read once, as the line-ups are made.
LINE_UP_EFFECTS = _terms(rout="", add="W")
FEAT_EFFECTS = _terms(
    add=(*INITIATIVE, "climb-height", "dive-height", "safe-fall"),
    reroll=INITIATIVE,
    passes=INITIATIVE,
    times="climb-height",
    cannot="climb",
)
CASTING_EFFECTS = _terms(add="cast", reroll="cast")
MAGIC_EFFECTS = CASTING_EFFECTS | _terms(cannot="cast", save="spell prayer dispel")
PARRY_EFFECTS = _terms(add="parry", reroll="parry", has="parry buckler")
# These settle what he is, and what he can hold, before any moment is known.
CONSTANT_EFFECTS = _terms(
    tags="",
    has="wild",
    pairs_with="",
    spare_hand="",
    immune="psychology poison tiring slowing",
    cannot="use-both-hands hold-shield add-shield use-weapons",
)
MELEE_EFFECTS = PARRY_EFFECTS | _terms(
    add="A attacks reach",
    times="A",
    has="frenzy hatred barrage whipcrack strike-first strike-last bear-hug",
    one_attack="",
    extra_attack="",
    single_attack="",
    natural_weapon="",
)
ABOUT_THE_FOE = _terms(against="", not_against="", to="foe")
ABOUT_HIS_HANDS = _terms(wielding="", beside="")
ABOUT_HIMSELF = {"wounded", "down", "first-turn"}


def is_applied(rule: CombatRule) -> bool:
    """Whether the referee has its effects, and knows of its conditions at the time when they would count."""
    terms, facts = terms_of(rule), {*rule.when, *rule.unless}

    def uses(*groups: frozenset[Term]) -> bool:
        return any(not terms.isdisjoint(each) for each in groups)

    # The roll to cast looks after these conditions itself.
    if rule.reroll == ("cast",) and rule.as_data().keys() <= {"reroll", "tick", "once", "roll"}:
        return True
    # Only the dice at the start of a turn ask whether he is in close combat.
    if "engaged" in facts and (rule.on != "turn-start" or rule.tick or "engaged" in rule.when):
        return False
    if trigger_of(rule):
        return _can_be_triggered(rule)
    is_one_save = rule.save.keys() == {"hit"} or "any" in (*rule.reroll, *rule.passes)
    is_one_test = uses(LEADERSHIP_EFFECTS) and bool(rule.reroll or rule.passes)
    obstacles = (
        uses(NEEDS_A_TRIGGER),
        uses(TESTS_WITH_NO_FOE, FEAT_EFFECTS, TURN_EFFECTS)
        and (facts - ABOUT_HIMSELF or uses(ABOUT_THE_FOE, ABOUT_HIS_HANDS)),
        uses(LEADERSHIP_EFFECTS, CHARGE_EFFECTS) and (facts - ABOUT_HIMSELF - {"charging", "charged"} or rule.beside),
        uses(MAGIC_EFFECTS) and (facts - ABOUT_HIMSELF or rule.to == "foe" or uses(ABOUT_HIS_HANDS)),
        uses(MAGIC_EFFECTS) and not rule.save and uses(ABOUT_THE_FOE),
        uses(MAGIC_EFFECTS - CASTING_EFFECTS) and rule.tick,
        uses(PARRY_EFFECTS) and (facts - ABOUT_HIMSELF - {"blow"} or uses(ABOUT_THE_FOE)),
        uses(CONSTANT_EFFECTS) and (facts or rule.lasts or rule.beside or uses(ABOUT_THE_FOE)),
        uses(CONSTANT_EFFECTS) and rule.wielding and not rule.pairs_with,
        uses(LINE_UP_EFFECTS) and not rule.as_data().keys() <= {"rout", "add", "having", "not_having", "by_hand"},
        uses(MELEE_EFFECTS) and "throw" in rule.when,
        rule.inflicts == "netted" and "throw" not in rule.when,
        # Something must start it, and something must use it up.
        rule.lasts in ("turn", "next-turn") and not rule.tick,
        rule.once and not (is_one_save or is_one_test or (rule.tick and not uses(FEAT_EFFECTS))),
    )
    return not any(obstacles)


def _can_be_triggered(rule: CombatRule) -> bool:
    on, effect = trigger_of(rule), lasting_effect_of(rule)
    allowed = {"charge": "team", "declared": "friend"}.get(on)
    if rule.to not in (None, "foe", allowed) or rule.attack_name or rule.inflicts == "netted":
        return False
    if rule.inflicts == "broken":
        return on == "parry"
    # With no `lasts`, it would be meant for a hit whose dice are already rolled.
    return not effect or (is_applied(effect) and bool(rule.lasts or on not in AFTER_A_HIT))


def as_lasting(rule: CombatRule) -> CombatRule:
    """The rule as it counts for a fighter on whom it has been put. The fight itself ends it."""
    return rule.model_copy(update={"lasts": None, "tick": False})


class Coverage(StrEnum):
    APPLIED = "applied"
    PARTLY = "partly left to the players"
    UNAPPLIED = "left to the players"
    NO_BEARING = "no bearing on a pit fight"


def coverage_of(entry: CombatEntry | Spell) -> Coverage:
    if isinstance(entry, Item) and entry.not_in_pit:
        return Coverage.NO_BEARING
    if entry.combat is None:
        # A unit with no note has no rules of its own.
        return Coverage.NO_BEARING if isinstance(entry, Unit) and not entry.note else Coverage.UNAPPLIED
    rules = [as_lasting(each) for each in entry.combat] if isinstance(entry, Spell) else entry.combat
    applied = [each for each in rules if is_applied(each) and each.as_data().keys() != {"by_hand"}]
    is_weapon = isinstance(entry, Item) and (entry.weapon or entry.category == "melee")
    is_cast = isinstance(entry, Spell) and not all(each.is_only_by_hand for each in entry.effects or ())
    counts = applied or is_weapon or is_cast or (isinstance(entry, Skill) and entry.arena_bonus)
    if any(each.by_hand or not is_applied(each) for each in rules):
        return Coverage.PARTLY if counts else Coverage.UNAPPLIED
    return Coverage.APPLIED if counts else Coverage.NO_BEARING


def combat_entries(rules: Rulebook) -> Iterator[tuple[str, CombatEntry | Spell]]:
    """Everything in the rules that can have combat rules, by its path."""
    tables = ("goods", "materials", "skills", "traits", "gifts", "conditions", "monsters", "hired_swords", "companions")
    for table in tables:
        yield from ((f"{table}.{slug}", entry) for slug, entry in getattr(rules, table).items())
    for warband in rules.warbands.values():
        yield from ((f"warbands.{warband.slug}.units.{slug}", unit) for slug, unit in warband.units.items())
    for lore in rules.lores.values():
        yield from ((f"lores.{lore.slug}.{spell.slug}", spell) for spell in lore.spells)
