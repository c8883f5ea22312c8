"""The words that combat rules are written in. docs/combat-rules.md explains each.

A rule is some conditions, all of which must hold, and some effects. A field that is left out is no condition and no
effect, so every default here is empty.
"""

from typing import Annotated, Any, Literal, Self, get_args

from pydantic import BeforeValidator, Field, SerializerFunctionWrapHandler, model_serializer, model_validator

from campaigns.rules.schema.base import BySlug, NamedRuleData, Note, RuleData, Slug, StatChange, T, Text

MOST_RULES, MOST_WORDS, MOST_SPELL_EFFECTS = 12, 40, 6

Moment = Literal["charging", "diving", "charged", "opening", "outnumbered", "fresh"]
KindOfHit = Literal["blow", "throw", "fall", "spell", "magic", "fire", "poison", "coated"]
Condition = Literal[Moment, KindOfHit, "wounded", "down", "first-turn", "engaged", "foe-down", "foe-stronger"]
Duration = Literal["turn", "next-turn", "until-down", "until-wounded", "fight"]
Trigger = Literal[
    "round", "attack", "hit", "harmless-hit", "fumble", "struck", "parry", "wounded", "charge",
    "shooting", "declared", "turn-start", "turn-end", "cast", "charging", "targeted",
    "six", "wounding", "takes-out", "taken-out",
]  # fmt: skip

Characteristic = Literal["M", "WS", "BS", "S", "T", "I", "A", "Ld"]
LeadershipRoll = Literal[
    "leadership", "rout", "fear", "fear-charged", "fear-charging", "all-alone", "stupidity", "rally", "other"
]
InitiativeRoll = Literal["initiative", "climb", "dive"]
AttackFigure = Literal["attacks", "hit", "strength", "wound", "critical", "pierce", "armour", "injury", "parry"]
Distance = Literal["range", "leader-range", "climb-height", "safe-fall", "charge", "charge-die", "dive-height", "reach"]
Figure = Literal[
    Characteristic, AttackFigure, LeadershipRoll, InitiativeRoll, Distance, "W", "second-try", "throws", "cast"
]
NamedRoll = Literal["hit", "wound", "armour", "parry", "injury", "cast", "any", LeadershipRoll, InitiativeRoll]
Save = Literal[
    "armour", "unmodified", "ward", "regrowth", "hit", "stun", "critical", "injury", "spell", "prayer", "dispel"
]

Psychology = Literal["fear", "frenzy", "hatred", "stupidity", "animosity", "must-charge", "cold-blooded", "wild"]
WeaponRule = Literal["parry", "buckler", "concussion", "sixes-wound", "barrage", "whipcrack"]
SpecialRule = Literal[
    Psychology, WeaponRule, "strike-first", "strike-last", "magic", "fire", "poison", "bear-hug", "rot", "fights-on",
    "helpless", "controlled", "wanders",
]  # fmt: skip
Immunity = Literal[
    "psychology", "poison", "tiring", "slowing", "concussion", "criticals", "stunned", "knocked-down", "strike-last",
    "animosity", "no-save",
]  # fmt: skip
Ban = Literal[
    "attack", "parry", "wound", "critical", "throw", "climb", "move", "run", "charge", "cast",
    "use-both-hands", "hold-shield", "add-shield", "use-weapons",
]  # fmt: skip
Ignored = Literal["armour", "parry", "dodge", "ward", "long-range", "moving"]
Infliction = Literal[
    "knocked-down", "stunned", "netted", "wound", "injury", "alight", "fleeing", "healed", "broken", "dispelled",
    "out", "disarmed", "mended", "extra-wound",
]  # fmt: skip
RoutRule = Literal["no-casualty", "left-out", "not-on-his-ld", "test-if-out"]


def _as_list(value: Any) -> Any:
    return [value] if isinstance(value, str) else value


# A list, or one word by itself.
Words = Annotated[tuple[T, ...], Field(max_length=MOST_WORDS), BeforeValidator(_as_list)]
# A score on a D6. A 1 needs no roll, and a 7 cannot be rolled.
Score = Annotated[int, Field(ge=1, le=7)]
Amount = Annotated[int, Field(ge=-24, le=24)]
Inches = Annotated[int, Field(ge=0, le=48)]


class SparseRuleData(RuleData):
    """It is written without its empty fields, which are most of them."""

    @model_serializer(mode="wrap")
    def _without_empty_fields(self, as_dict: SerializerFunctionWrapHandler) -> dict[str, Any]:
        return {name: value for name, value in as_dict(self).items() if value}


class CombatRule(SparseRuleData):
    # Conditions.
    when: Words[Condition] = ()
    unless: Words[Condition] = ()
    # The player must say that it is so: true, or the words to ask in.
    tick: Annotated[bool | Text, Field(union_mode="left_to_right")] = False
    wielding: Words[Slug] = ()
    beside: Words[Slug] = ()
    having: Words[Slug] = ()
    not_having: Words[Slug] = ()
    against: Words[Slug] = ()
    not_against: Words[Slug] = ()
    on: Trigger | None = None
    # Whoever it affects escapes by passing a test of this characteristic; it works only on a D6 of this or more.
    test: Characteristic | None = None
    roll: Score | None = None
    roll_up_to: Score | None = None
    # One D6, for all whom it affects, must show more than this characteristic of each.
    roll_over: Characteristic | None = None
    # He must pass a test of this himself.
    passing: Characteristic | None = None
    # What it adds counts once for each of these that he has suffered, or for each time that it is set off.
    per: Literal["wound", "two-wounds", "knock-down", "time"] | None = None
    # His player picks one of the entry's rules that are marked so, and that is not on him already.
    one_of: bool = False

    # Whom it affects, if not himself, and for how long.
    to: Literal["foe", "foes", "friend", "team", "team-always"] | None = None
    lasts: Duration | None = None
    # As each of his turns begins, a D6 of this or more rids him of it.
    ends_on: Score | None = None
    once: Literal["fight", "turn"] | None = None

    # Effects on a figure or a roll.
    add: dict[Figure, Amount] = {}
    up_to: Annotated[int, Field(ge=1, le=12)] | None = None
    down_to: Annotated[int, Field(ge=1, le=12)] | None = None
    set: dict[Literal[Characteristic, "strength"], Annotated[int, Field(ge=0, le=10)]] = {}
    times: dict[Literal[Characteristic, "strength", "climb-height", "charge"], Literal[2, 3]] = {}
    halves: Words[Literal[Characteristic, "move"]] = ()
    needs: dict[Literal["hit", "wound", "critical", "stun"], Score] = {}
    reroll: Words[NamedRoll] = ()
    reroll_successes: Words[Literal["hit", "wound", "armour"]] = ()
    passes: Words[Literal[LeadershipRoll, InitiativeRoll, "any"]] = ()
    save: dict[Save, Score] = {}
    injury_chart: dict[Literal["knocked-down", "stunned", "out"], Score] = {}
    rolls: dict[Characteristic, Annotated[str, Field(pattern=r"^D[36](\+[1-6])?$")]] = {}
    wounds: Literal[2, 3, "D3", "D6"] | None = None

    # The game's named rules.
    has: Words[SpecialRule] = ()
    immune: Words[Immunity] = ()
    ignores: Words[Ignored] = ()
    cannot: Words[Ban] = ()
    tags: Words[Slug] = ()
    pairs_with: Words[Slug] = ()
    spare_hand: Words[Slug] = ()
    borrows_ld: Slug | None = None
    rout: Words[RoutRule] = ()

    # Attacks, by name. The rule's other effects are then that attack's alone.
    extra_attack: Text | None = None
    single_attack: Text | None = None
    natural_weapon: Text | None = None
    one_attack: Text | None = None
    missile: Text | None = None
    hits: Literal[1, 2, 3, "D3", "D6", "2D3", "2D6"] | None = None
    inflicts: Infliction | None = None
    moves: Inches | Literal["2D6", "M"] | None = None
    way: Literal["away", "onward", "random", "by-foe"] | None = None

    # Whatever is left to the players.
    by_hand: Note = ""

    @property
    def attack_name(self) -> str | None:
        return self.extra_attack or self.single_attack or self.natural_weapon or self.one_attack or self.missile

    @model_validator(mode="after")
    def _check_consistency(self) -> Self:
        if not any(getattr(self, name) for name in EFFECTS):
            raise ValueError("a combat rule needs an effect")
        if sum(bool(getattr(self, name)) for name in ATTACKS) > 1:
            raise ValueError("a combat rule gives one attack at most")
        if self.way and not self.moves:
            raise ValueError("way says where he moves, so it goes with moves")
        can_cap = self.inflicts == "extra-wound" or (self.add and all(name in CAPPED for name in self.add))
        if (self.up_to or self.down_to) and not can_cap:
            raise ValueError("up_to limits what is added to a characteristic, or to a Leadership test")
        return self


CONDITIONS = (
    "when", "unless", "tick", "wielding", "beside", "having", "not_having", "against", "not_against", "on", "test",
    "roll", "roll_up_to", "roll_over", "passing", "per", "one_of", "to", "lasts", "ends_on", "once",
)  # fmt: skip
ATTACKS = ("extra_attack", "single_attack", "natural_weapon", "one_attack", "missile")
EFFECTS = tuple(name for name in CombatRule.model_fields if name not in (*CONDITIONS, "up_to", "down_to"))
CAPPED = (*get_args(Characteristic), *get_args(LeadershipRoll))
# None until they are written, which leaves the entry's note to the players. Empty if it has no bearing on a pit fight.
CombatRules = Annotated[tuple[CombatRule, ...], Field(max_length=MOST_RULES)] | None


SpellTarget = Literal[
    "self", "friend", "foe", "nearest", "anyone", "fallen", "friends", "foes", "everyone", "line", "around", "same",
    "next",
]  # fmt: skip
SpellOutcome = Literal[
    "knocked-down", "stunned", "out", "injury", "wound", "drained", "fleeing",
    "healed", "mended", "stood-up", "extra-wound", "raised", "dispelled", "infected",
]  # fmt: skip
SpellDuration = Literal[
    "turn", "next-turn", "end-of-next-turn", "next-cast",
    "caster-wounded", "caster-down", "caster-stunned", "caster-out", "fight", "whole-fight",
]  # fmt: skip
SpellEnding = Literal["stunned", "caster-wounded", "caster-moves", "caster-fights", "combat-ends"]
# A number, dice such as "D6+2", or a characteristic.
Quantity = Annotated[int, Field(ge=1, le=24)] | Annotated[str, Field(pattern=r"^(2?D[36](\+([1-9]|1[0-2]))?|M|S|T|A)$")]


class SpellEffect(SparseRuleData):
    """One thing that a spell does, and to whom."""

    target: SpellTarget = "self"
    # With 0, they must be in contact.
    range: Inches = 0
    having: Words[Slug] = ()
    not_having: Words[Slug] = ()
    # What only the players can see of a target, such as "beside a wall".
    where: Text | None = None
    # It is for a target whom the last effect does not fit.
    instead: bool = False
    # These four hold for the whole spell.
    timing: Literal["before-fight", "movement"] | None = None
    one_at_a_time: bool = False
    once: bool = False
    unengaged: bool = False

    # It happens only on these faces of the spell's one D6.
    faces: tuple[Score, Score] | None = None
    if_wounded: bool = False
    test: Literal[Characteristic, "contest"] | None = None
    # The `test`, or that of `broken_by`, is on one D6 with this added.
    d6_plus: Annotated[int, Field(ge=0, le=6)] = 0
    roll: Score | None = None

    hits: Quantity | None = None
    strength: Annotated[int, Field(ge=1, le=10)] | Literal["S", "T", "XP"] | None = None
    aimed: Literal["BS", "WS"] | None = None
    inflicts: SpellOutcome | None = None
    move: Quantity | None = None
    no_charge: bool = False
    summons: Slug | None = None
    number: Quantity | None = None

    # With `lasts`, these are put on the target. Otherwise they are the rules of the hits or the wound.
    combat: Annotated[tuple[CombatRule, ...], Field(max_length=MOST_RULES)] = ()
    one_of: bool = False
    per_xp: Annotated[int, Field(ge=0, le=50)] = 0
    lasts: SpellDuration | None = None
    until: Words[SpellEnding] = ()
    kept_on: Score | Literal["Ld", "difficulty"] | None = None
    broken_by: Characteristic | None = None
    by_hand: Note = ""

    @property
    def is_only_by_hand(self) -> bool:
        return not (self.hits or self.inflicts or self.move or self.summons or self.lasts)

    @model_validator(mode="after")
    def _check_consistency(self) -> Self:
        if self.is_only_by_hand and not self.by_hand:
            raise ValueError("a spell's effect must do something")
        if bool(self.hits) != bool(self.strength):
            raise ValueError("hits and strength go together")
        if self.lasts and (self.hits or not self.combat):
            raise ValueError("a lasting effect has combat rules, and no hits")
        if not self.lasts and (self.one_of or self.kept_on or self.broken_by or self.until):
            raise ValueError("one_of, until, kept_on and broken_by are for an effect that lasts")
        if self.per_xp and not self.one_of:
            raise ValueError("per_xp says how many of one_of he picks")
        if self.combat and not (self.lasts or self.hits or self.inflicts):
            raise ValueError("say how long these combat rules last")
        if self.faces and not self.faces[0] <= self.faces[1] <= 6:
            raise ValueError("faces are the lowest and the highest face of a D6")
        return self


# None until they are written. Empty if the spell is not cast in a fight.
SpellEffects = Annotated[tuple[SpellEffect, ...], Field(max_length=MOST_SPELL_EFFECTS)] | None


class Weapon(RuleData):
    """How a weapon is held, and thrown. What its hits do is in its item's combat rules."""

    # A pair fills both hands, and adds an attack.
    hands: Literal["one", "both", "pair"] = "one"
    # If given, all that the other hand may hold.
    beside: Words[Slug] = ()
    # A rule for that weapon is a rule for this one too.
    counts_as: Slug | None = None

    range: Inches = 0
    range_by_strength: Annotated[int, Field(ge=0, le=4)] = 0
    supply: Literal["fetched", "endless", "once"] = "fetched"
    # One of them, if the item's name is a plural.
    singular: Text | None = None


class CombatEntry(NamedRuleData):
    """Anything that can bear on a fight."""

    combat: CombatRules = None

    def as_stored_copy(self) -> dict[str, Any]:
        """For a warrior or his gear to keep. They fight by the rulebook's combat rules, so the copy has none."""
        data = self.as_data()
        return data | {name: None for name in ("combat", "weapon") if name in data}


class Fall(CombatEntry):
    """What a fall from a wall, or into a kind of pit, hits with."""

    # Where its Strength comes from, in words.
    why: Text
    hits_die: Literal[1, 3, 6] = 1
    strength: StatChange = 0
    strength_per_inch: StatChange = 0
    most_strength: Amount | None = None
    can_jump_down: bool = False

    @property
    def ignores_armour(self) -> bool:
        return any("armour" in rule.ignores for rule in self.combat or ())


class CriticalHit(RuleData):
    up_to: int
    name: Text
    wounds: Literal[1, 2, 3]
    no_save: bool = False
    injury: StatChange = 0


class CombatFigures(RuleData):
    """The figures of every fight, and the rules that belong to no item or skill."""

    # The injury roll.
    stunned_on: Score
    concussion_stuns_on: Score
    out_on: Score
    # Jumps, in inches.
    longest_drop: Inches
    widest_gap: Inches
    inches_per_test: Annotated[Inches, Field(ge=1)]
    # The last row is for any higher roll too.
    criticals: Annotated[tuple[CriticalHit, ...], Field(min_length=1, max_length=6)]
    falls: BySlug[Fall]
    general: BySlug[CombatEntry]

    def critical(self, roll: int) -> CriticalHit:
        return next((each for each in self.criticals if roll <= each.up_to), self.criticals[-1])

    def general_bonus(self, slug: str, figure: AttackFigure) -> int:
        """What this one of the `general` rules adds to a figure."""
        return sum(rule.add.get(figure, 0) for rule in self.general[slug].combat or ())


class PinnedEntry(CombatEntry):
    # There is room for a note of the campaign's own.
    combat: Annotated[tuple[CombatRule, ...], Field(max_length=MOST_RULES + 1)] | None = None
    weapon: Weapon | None = None
    effects: SpellEffects = None


class PinnedCombat(RuleData):
    """What a match keeps of the combat rules: the figures, and the entries that its fighters can use."""

    figures: CombatFigures
    # By table and slug, such as "skills:step-aside".
    entries: dict[str, PinnedEntry]
