"""What the referee knows of each item, skill, trait, gift, lasting injury and unit, by its slug.

A slug that is not in `weapons`, `combat_rules` or `no_effect` is shown beside the numbers as a rule not applied.
"""

from typing import Literal

from campaigns.rules.schema.base import BySlug, RuleData, Slug, Slugs

Moment = Literal["charging", "charged", "opening", "outnumbered"]
TestSlug = Literal["rout", "fear-charged", "fear-charging", "all-alone", "stupidity", "rally", "other"]


class Weapon(RuleData):
    """Anything held in the hand, and any attack that a body makes by itself."""

    slug: Slug
    # For those that are not items.
    name: str = ""
    # A `pair` fills both hands and adds an attack. A `special` attack replaces all of his attacks with one.
    held: Literal["one", "both", "pair", "shield", "thrown", "special"] = "one"
    # If given, all that the other hand may hold.
    beside: Slugs = ()
    when: Moment | None = None
    strikes: Literal["first-in-first-round", "first-when-charged", "last"] | None = None
    initiative: int = 0

    attacks: int = 0
    charge_attack: bool = False
    to_hit: int = 0
    never_misses: bool = False
    strength: int = 0
    own_strength: int = 0
    strength_without_poison: int = 0
    # Its S bonus is for the opening round alone.
    tires: bool = False
    critical_on: int = 6
    # Added to the score that the victim needs to save.
    pierce: int = 0
    no_save: bool = False
    wounds_die: int = 0
    concussion: bool = False
    lotus: bool = False
    # +1 to wound those with one of these tags.
    holy_against: Slugs = ()
    barrage: bool = False
    bowls_over: bool = False
    unparryable: bool = False

    parries: bool = False
    # When a failed parry is re-rolled: always, beside a buckler, or ("partner") beside a different parrying weapon.
    parries_twice: Literal["always", "buckler", "partner"] | None = None
    buckler: bool = False
    armour: int = 0
    to_be_hit: int = 0
    climbing: int = 0

    range: int = 0
    singular: str = ""
    range_by_strength: int = 0
    ignores_range: bool = False
    ignores_moving: bool = False
    supply: Literal["fetched", "endless", "once"] = "fetched"
    entangles: bool = False
    # If given, the weapon wounds those with one of these tags with no roll or save, and nobody else at all.
    only_wounds: Slugs = ()

    # The part of its rules that is left to the players.
    by_hand: str = ""


class Fall(Weapon):
    """What a fall from a wall, or into a kind of pit, hits with."""

    name: str = "The fall"
    # Where its Strength comes from, in words.
    why: str
    hits_die: int = 1
    strength_per_inch: int = 0
    most_strength: int | None = None
    is_fire: bool = False
    can_jump_down: bool = False


class CriticalHit(RuleData):
    up_to: int
    name: str
    wounds: int
    no_save: bool = False
    injury: int = 0


class LeadershipRule(RuleData):
    """What a combat rule does to Leadership tests."""

    exempts: tuple[TestSlug, ...] = ()
    rerolls: tuple[TestSlug, ...] = ()
    bonus: int = 0
    # The bonus takes Ld no higher than this.
    up_to: int | None = None
    passes: bool = False
    # Its re-roll or its pass works once in a fight.
    once: bool = False
    # It helps his team-mates too: while he is in the fight, or whatever becomes of him.
    shared: Literal["while-fighting", "always"] | None = None
    # It works only for a fighter who has this tag.
    needs: Slug | None = None
    # What a player must say is so, where the app cannot know.
    if_ticked: str = ""
    # Added to the inches within which a leader lends his Ld.
    reach: int = 0
    # The tag of the only fighter whose Ld he can borrow.
    borrows_from: Slug | None = None


class CombatRule(RuleData):
    """What a skill, trait, gift, lasting injury or piece of gear does in a fight."""

    slug: Slug
    # For those that nothing else names.
    name: str = ""
    when: Moment | None = None
    # The rule counts only when the player ticks it.
    optional: bool = False
    drug: bool = False
    # The rule is frenzy or hatred, which do nothing for anyone who `ignores_psychology`.
    psychology: bool = False
    ignores_psychology: bool = False
    # Limits the rule to these weapons, to the first weapon, and to foes with (or without) these tags.
    weapons: Slugs = ()
    coats: bool = False
    against: Slugs = ()
    spares: Slugs = ()
    tags: Slugs = ()
    stats: dict[str, int] = {}
    leadership: LeadershipRule | None = None
    strikes_first_when_charged: bool = False
    never_strikes_last: bool = False

    # As the attacker. `throws` says that the rule counts for a throw as well as a blow.
    throws: bool = False
    attacks: int = 0
    doubles: bool = False
    frenzy: bool = False
    # Its frenzy can start again after he has been down.
    flares: bool = False
    extra_attack: Slug | None = None
    special_attack: Slug | None = None
    one_handed: bool = False
    cannot_hold_shield: bool = False
    # These weapons go with anything, and these two with each other, whatever their `beside` says.
    frees: Slugs = ()
    pairs: Slugs = ()
    tireless: bool = False
    to_hit: int = 0
    rerolls_misses: bool = False
    strength: int = 0
    lotus: bool = False
    wounds_on: int = 0
    critical_on: int = 6
    critical: int = 0
    pierce: int = 0
    magical: bool = False
    injury: int = 0
    stuns: bool = False
    range: int = 0

    # As the target.
    never_attacked: bool = False
    denies_attacks: int = 0
    to_be_hit: int = 0
    to_be_shot: int = 0
    # Better parries with a weapon made to parry. Two alike with `parries_twice = "partner"` also get a second try.
    masters_parries: bool = False
    dodge: int = 0
    charm: int = 0
    lowers_strength: int = 0
    fire_strength: int = 0
    save: int = 0
    no_shield: bool = False
    void_against_magic: bool = False
    armour: int = 0
    armour_against_missiles: int = 0
    step_aside: int = 0
    regenerates: int = 0
    stunned_on: int = 0
    out_on: int = 0
    hard_head: bool = False
    no_pain: bool = False
    jumps_up: bool = False
    helmet: int = 0
    skull: int = 0

    # On walls and over pits.
    initiative_tests: int = 0
    rerolls_tests: bool = False
    rerolls_climbs: bool = False
    rerolls_dives: bool = False
    climbs_freely: bool = False
    climbs_twice_as_far: bool = False
    slows_with_shield: int = 0
    never_slowed: bool = False
    lands_from: int = 0

    by_hand: str = ""


class CombatData(RuleData):
    # A team takes rout tests once one in this many is out of action.
    rout_share: int
    # The injury roll.
    stunned_on: int
    concussion_stuns_on: int
    out_on: int
    # Jumps, in inches.
    longest_drop: int
    widest_gap: int
    inches_per_test: int
    # The ways that a missed throw can go, in the order of the die, each as a step east and south.
    scatter: dict[str, tuple[int, int]]
    criticals: tuple[CriticalHit, ...]
    falls: BySlug[Fall]
    weapons: BySlug[Weapon]
    combat_rules: BySlug[CombatRule]
    # Here and not in their lists, so that they reach warriors who are already hired.
    units: BySlug[CombatRule]
    # What each material adds to a weapon's `pierce`.
    materials: dict[Slug, int]
    material_initiative: dict[Slug, int]
    # Rules that change none of the referee's rolls.
    no_effect: Slugs
