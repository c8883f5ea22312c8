"""Warbands, and what they are made of.

A rule that changes the bookkeeping is one of the fields here. Any other is a trait: a reminder on the card, which
can have combat rules too (combat.py).

A tag is a label by which a rule picks out warriors. A warrior's are his warband's slug, his unit's slug, his race,
`hero` if he is one, `spellcaster` if he has spells and not prayers, and anything in the `tags` of his warband, unit,
gifts or spells, or that a skill grants.
"""

import re
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from campaigns.rules.schema.base import (
    DEAREST,
    MOST_ENTRIES,
    MOST_SLUGS,
    BySlug,
    Category,
    Count,
    Gold,
    Grade,
    NamedRuleData,
    Note,
    Positive,
    Profile,
    Rarity,
    Reminders,
    RuleData,
    Slug,
    Slugs,
    Stat,
    StatChange,
    Text,
)
from campaigns.rules.schema.captivity import Captivity
from campaigns.rules.schema.combat import CombatEntry, CombatRule, SpellEffects, Weapon
from campaigns.rules.schema.list_terms import (
    Boon,
    Grants,
    HiringTerms,
    Learning,
    Limit,
    ListBan,
    Minimum,
    SearchBonus,
    Succession,
    TradingTerms,
)
from campaigns.rules.schema.pre_fight import PreFight

HIGHEST_RATING = 999
# wording.toml says what each of these does.
ExplorationAbility = Literal["twice", "extra", "discard", "reroll", "shift", "choose"]


class Item(CombatEntry):
    category: Category
    price: Gold
    # On the market the item costs this many D6 more, times `price_times`.
    price_dice: Annotated[int, Field(ge=0, le=4)] = 0
    price_times: Positive = 1
    # The 2D6 score that finds one, or 0 if it is common; and an easier score for a team with one of these tags.
    rarity: Rarity = 0
    rarity_for: dict[Slug, Rarity] = {}
    for_sale: bool = True
    unsellable: bool = False
    # It is never moved from the warrior who carries it.
    bound: bool = False
    # descriptions/terms_in_words.py says what each of these does to the search for it.
    sought: Literal["by-deeds", "by-ritual"] | None = None
    # A hero pays, and then must roll his S or under to get the item.
    hunted: bool = False
    # It comes only from the exploration chart, and is made in no other metal.
    treasure: bool = False

    # A carrier needs one of the `only` tags and none of the `barred`, unless the item is on his list.
    only: Slugs = ()
    barred: Slugs = ()
    # Whoever may carry that item may carry this one.
    base: Slug | None = None
    any_hero: bool = False
    pair: bool = False
    brace: bool = False
    # If given, a second one is for these tags alone.
    two_for: Slugs = ()
    needs: Slug | None = None
    # Nothing else may be carried but what this item needs.
    alone: bool = False

    weapon: Weapon | None = None
    not_in_pit: bool = False
    allows_spells: bool = False
    thrown: Literal["spear", "hammer"] | None = None
    one_use: bool = False
    # Lost on a D6 of this or less when its carrier goes out of action.
    ruined_on: Annotated[int, Field(ge=0, le=5)] = 0
    always_injures: bool = False
    # A henchman who goes out of action with the item, and to no opponent, dies on this or less.
    dies_on: Annotated[int, Field(ge=0, le=5)] = 0
    size_bonus: Count = 0
    # What it does for a hero who carries it.
    explores: ExplorationAbility | None = None
    rarity_bonus: Count = 0
    haggles: bool = False
    teaches: Slug | None = None
    # The item joins the roster as this companion.
    becomes: Slug | None = None


class Material(CombatEntry):
    multiplier: Positive
    rarity: Rarity
    # For one in a list's file: the other lists that can buy it, and the tags of those who never use it.
    sold_to: Slugs = ()
    barred: Slugs = ()


class Skill(CombatEntry):
    list: Slug
    not_with: Slugs = ()
    learning: Learning = Learning()
    grants: Grants = Grants()
    needs: Literal["leader", "caster"] | None = None
    only: Slugs = ()
    barred: Slugs = ()
    arena_bonus: dict[Stat, StatChange] = {}
    opens: Category | None = None
    extra_hands: Count = 0
    rarity_bonus: Count = 0
    haggles: bool = False
    rerolls_injury: bool = False
    explores: ExplorationAbility | None = None
    reads_tomes: bool = False
    # He may buy one gift from this table.
    buys_gift: Slug | None = None
    # This many companions do not count towards the team's size.
    free_companions: Count = 0


class Gift(CombatEntry):
    """A mutation or a blessing."""

    table: Slug
    price: Gold
    stats: dict[Stat, StatChange] = {}
    extra_hands: Count = 0
    tags: Slugs = ()


class Spell(RuleData):
    # The spell's key in a warrior's career. By default, made from the name.
    slug: Slug
    name: Text
    # The 2D6 score to cast the spell, or 0 if no roll is needed.
    difficulty: Annotated[int, Field(ge=0, le=12)]
    tags: Slugs = ()
    # What it does, in a line.
    note: Note = ""
    effects: SpellEffects = None

    @property
    def combat(self) -> tuple[CombatRule, ...] | None:
        """The combat rules of all its effects."""
        if self.effects is None:
            return None
        by_hand = (CombatRule(by_hand=each.by_hand) for each in self.effects if each.by_hand)
        return (*(rule for each in self.effects for rule in each.combat), *by_hand)

    @model_validator(mode="after")
    def _check_consistency(self) -> Self:
        if self.effects and self.effects[0].target in ("same", "around", "next"):
            raise ValueError(f"a spell's first effect cannot have the target {self.effects[0].target}")
        if self.effects and (self.effects[0].instead or self.effects[0].if_wounded):
            raise ValueError("instead and if_wounded are for an effect that follows another")
        return self


def _with_spell_slugs(spells: Any) -> Any:
    if not (isinstance(spells, list | tuple) and all(isinstance(each, dict) for each in spells)):
        return spells
    made = [
        re.sub("[^a-z0-9]+", "-", str(each.get("name")).lower().replace("'", "")).strip("-")[:36] for each in spells
    ]
    apart = [slug if slug and made.count(slug) == 1 else f"{slug}-{roll}" for roll, slug in enumerate(made, 1)]
    return [{"slug": slug} | each for slug, each in zip(apart, spells, strict=True)]


class Lore(NamedRuleData):
    # Prayers, unlike spells, can be said in armour.
    prayers: bool = False
    # In the order of the D6 that picks one.
    spells: Annotated[tuple[Spell, ...], Field(min_length=6, max_length=6), BeforeValidator(_with_spell_slugs)]

    @property
    def spells_by_key(self) -> dict[str, Spell]:
        return {f"{self.slug}:{spell.slug}": spell for spell in self.spells}

    @model_validator(mode="after")
    def _check_consistency(self) -> Self:
        if len(self.spells_by_key) < len(self.spells):
            raise ValueError("no two spells have the same slug")
        return self


class Style(NamedRuleData):
    price: Gold = 0
    items: Annotated[Slugs, Field(min_length=1)]
    # What the items cost singly when `price` was set. The style's price moves with theirs from there.
    parts_price: Annotated[int, Field(ge=0, le=MOST_SLUGS * DEAREST)] | None = None
    for_sale: bool = True


class EquipmentList(NamedRuleData):
    items: Slugs = ()
    # Where the list charges something other than the market price.
    prices: dict[Slug, Gold] = {}
    free: Slug | None = None
    # Items that are on the list only for these tags.
    only: dict[Slug, Slugs] = {}
    styles: Annotated[BySlug[Style], Field(max_length=MOST_ENTRIES)] = {}
    # What each material multiplies a weapon's price by, before the team's first match.
    materials: dict[Slug, Positive] = {}


class Ratio(RuleData):
    """At most this many for each team-mate with the tag."""

    most: Positive
    per: Slug


class Unit(CombatEntry):
    plural: Text
    hero: bool = False
    leader: bool = False
    hired: bool = False
    cost: Gold
    most: Count | None = None
    # For a unit that is never hired, and so has a `most` of 0: how many captives can be made into it.
    most_pressed: Count = 0
    ratio: Ratio | None = None
    # He takes the place of one of the list's units with any of these slugs, or with `hero`, of any hero but the leader.
    replaces: Slugs = ()
    group_size: Positive | None = None
    # A new group has this many, and counts as one warrior.
    mob: Count = 0
    size_bonus: Count = 0

    profile: Profile
    # Shown in place of a figure, for one that is rolled or absent.
    written: dict[Stat, Text] = {}
    race: Slug | None = None
    tags: Slugs = ()
    traits: Slugs = ()
    large: bool = False
    rating: Annotated[int, Field(ge=0, le=HIGHEST_RATING)] | None = None

    starting_xp: Annotated[int, Field(ge=0, le=9999)] = 0
    learns: Literal["normally", "slowly", "never"] = "normally"
    skills: Slugs = ()
    # A henchman with lists of his own takes them on promotion instead of picking two.
    skill_lists: Slugs = ()
    barred_lists: Slugs = ()
    # Single skills that he can pick besides.
    also_learns: Slugs = ()
    promotion: Literal["hero", "never", "dies"] = "hero"
    never_leads: bool = False
    lore: Slug | None = None
    first_spells: Annotated[int, Field(ge=1, le=6)] = 1
    # The table that he may buy gifts from when he is hired.
    gifts: Slug | None = None
    needs_gift: bool = False
    explores: ExplorationAbility | None = None

    equipment: Slug | None = None
    # Categories, or single items.
    never_carries: Slugs = ()
    # A hired sword's gear, which is never bought or sold.
    kits: Annotated[BySlug[Style], Field(max_length=MOST_ENTRIES)] = {}

    # Out of action, anyone but a hero dies on a D6 of this or less; 1 less with `steadied_by` on the roster.
    dies_on: Annotated[int, Field(ge=0, le=5)] = 2
    steadied_by: Slug | None = None
    # Fights only beside a team-mate with this tag. It guards him from the worst, or just follows, or is gone if he is.
    keeper: Slug | None = None
    loyalty: Literal["guards", "follows", "leaves"] = "guards"
    upkeep: Gold = 0
    upkeep_beside: dict[Slug, Gold] = {}
    # Two team-mates with one of these tags will do when the upkeep cannot be paid.
    eats: Slugs = ()
    # Or this much will, but it then takes up two places until it is paid in full.
    short_upkeep: Gold = 0
    # Leaves if a hired sword with this tag joins.
    shuns: Slug | None = None
    reminders: Reminders = {}

    # A list's own unit has these only if it was published apart from the list.
    grade: Grade | None = None
    source: Note = ""

    # A hired sword's terms. He works for warbands by their `hiring_tags`.
    hired_by: Slugs = ()
    not_hired_by: Slugs = ()
    never_beside: Slugs = ()
    # Heroes must find him after a match, and he rolls for injury as they do.
    dramatis_persona: bool = False
    # He must be asked after a match, and agrees on a D6 of this or more.
    agrees_on: Literal[0, 2, 3, 4, 5, 6] = 0
    fee_shards: Count = 0
    # One of these from the stash will do in place of his fee.
    fee_item: Slug | None = None
    upkeep_shards: Count = 0
    # A lower upkeep after fighting anyone with this tag; and after his team took out the leader of such a warband.
    upkeep_against: dict[Slug, Gold] = {}
    upkeep_for_leader: dict[Slug, Gold] = {}
    # With these warbands he stays for one match.
    one_match_for: Slugs = ()
    not_twice_running: bool = False
    # Other hired swords, who join with him for nothing; and the one whom he does not stay without.
    brings: Annotated[tuple[Slug, ...], Field(max_length=5)] = ()
    leaves_with: Slug | None = None

    @property
    def knows_every_spell(self) -> bool:
        return self.first_spells == 6

    @property
    def is_follower(self) -> bool:
        """Whether he comes only with another hired sword."""
        return bool(self.leaves_with) and not self.brings

    @property
    def must_be_found(self) -> bool:
        return self.dramatis_persona or bool(self.agrees_on)

    @property
    def is_individual(self) -> bool:
        return self.hero or self.hired

    @model_validator(mode="after")
    def _check_consistency(self) -> Self:
        if self.leader and not (self.hero and self.most == 1 and not self.never_leads):
            raise ValueError("a leader is a hero who can lead, and a team has at most one")
        if self.hired and (self.hero or not self.kits):
            raise ValueError("a hired sword is not a hero, and has at least one of the kits that he can come with")
        if self.race is None and self.learns != "never":
            raise ValueError("a unit that gains XP needs a race, for its maximums")
        return self


class Names(RuleData):
    teams: tuple[Text, ...]
    groups: tuple[Text, ...]
    given: tuple[Text, ...]
    bynames: tuple[Text, ...]


class Variant(RuleData):
    """What makes a warband one of a list's choices at founding, such as a city or a tribe."""

    of: Slug
    name: Text
    list_name: Text
    list_note: Note


class Warband(NamedRuleData):
    # A campaign's own has no grade, and is always allowed.
    grade: Grade | None = None
    source: Note = ""
    variant: Variant | None = None
    starting_gold: Gold
    # The house rule leaves the starting gold alone, even at the printed figure. Any other figure is fixed anyway.
    fixed_gold: bool = False
    fewest: Positive
    most: Annotated[int, Field(ge=1, le=40)]
    tags: Slugs = ()
    names: Slug = "empire"
    leader_range: Positive = 6
    # The kinds of warband, or the other lists, that a hired sword takes it for. Unlike `tags`, no warrior has these.
    hires_as: Slugs = ()
    also_hires: Slugs = ()
    # Hired swords, by slug, race or tag.
    never_hires: Slugs = ()
    # If given, it hires these and no others, whatever the three fields above say.
    hires: Slugs | None = None
    # Otherwise everyone in a henchman group carries the same.
    mixed_groups: bool = False
    limits: Annotated[BySlug[Limit], Field(max_length=MOST_SLUGS)] = {}
    # By unit; and by the tag, skill or carried item that brings the ban.
    minimums: Annotated[dict[Slug, Minimum], Field(max_length=MOST_SLUGS)] = {}
    bans: Annotated[dict[Slug, ListBan], Field(max_length=MOST_SLUGS)] = {}
    boon: Boon | None = None
    hiring: HiringTerms = HiringTerms()
    trading: TradingTerms = TradingTerms()
    search_bonuses: Annotated[BySlug[SearchBonus], Field(max_length=MOST_SLUGS)] = {}
    succession: Succession = Succession()
    rarity_bonus: Count = 0
    extra_shards: Count = 0
    # By location, or for "everywhere": the tag whose branch of the exploration chart it takes, or "anyone".
    explores_as: Annotated[dict[Slug, Slug], Field(max_length=MOST_SLUGS)] = {}
    # The leader may start with one item at half price, and must replace it at half as much again.
    heirloom: bool = False
    # Only this unit can take over, and with none the team dissolves. A new leader can be hired a match later.
    heir: Slug | None = None
    # Whoever takes over may learn one of the leader's spells in place of his next advance.
    heir_casts: bool = False
    captives: tuple[Literal["sell", "raise", "sacrifice", "pit"], ...] = ("sell",)
    # The unit that a raised captive becomes.
    raises: Slug | None = None
    captivity: Captivity = Captivity()
    pre_fight: PreFight = PreFight()
    reminders: Reminders = {}
    units: BySlug[Unit]
    equipment: BySlug[EquipmentList] = {}

    @property
    def leader(self) -> Unit:
        return next(unit for unit in self.units.values() if unit.leader)

    @property
    def original_units(self) -> list[Unit]:
        """Those that were published with the list."""
        return [unit for unit in self.units.values() if not unit.grade]

    @property
    def list_slug(self) -> str:
        return self.variant.of if self.variant else self.slug

    @property
    def list_name(self) -> str:
        return self.variant.list_name if self.variant else self.name

    @property
    def hiring_tags(self) -> set[str]:
        return {"anyone", self.slug, *self.tags, *self.hires_as}

    def may_hire(self, sword: Unit) -> bool:
        """Whether he will work for this warband, whatever grades are allowed."""
        if self.hires is not None:
            return sword.slug in self.hires
        tags = self.hiring_tags
        is_willing = not tags.isdisjoint(sword.hired_by) and tags.isdisjoint(sword.not_hired_by)
        is_wanted = {sword.slug, sword.race, *sword.tags}.isdisjoint(self.never_hires)
        return sword.slug in self.also_hires or (is_willing and is_wanted)

    @model_validator(mode="after")
    def _check_consistency(self) -> Self:
        if sum(unit.leader for unit in self.units.values()) != 1:
            raise ValueError("exactly one unit is the leader")
        if self.fewest > self.most:
            raise ValueError("the smallest team cannot be larger than the largest")
        if "raise" in self.captives and not self.raises:
            raise ValueError("raising a captive needs a unit for him to become")
        return self


# What the rules in words take for granted, since it holds unless a unit or a list says otherwise.
USUAL_DIES_ON: int = Unit.model_fields["dies_on"].default
USUAL_LEADER_RANGE: int = Warband.model_fields["leader_range"].default
