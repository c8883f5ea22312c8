"""A warrior as he stands today: the unit that he was hired as, and everything that has happened to him since."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from typing import Self

from campaigns.rules.rulebook import SPELLCASTER, Rulebook
from campaigns.rules.schema import Gift, Lore, Skill, Spell, Unit, Warband
from campaigns.rules.words import signed


class EffectKind(StrEnum):
    """What an Effect does. The comment on each says what its slug and amount hold."""

    STORY = "story"  # its text, and perhaps a post-match rule that works once and has been used
    NOTE = "note"  # what an import could not match, in its text
    RESULT = "result"  # a match that the team fought in another campaign, in its text
    STARTING_XP = "starting-xp"  # XP that brings no advances
    MATCH_XP = "match-xp"
    BONUS_XP = "bonus-xp"
    STAT = "stat"  # the characteristic, and the change
    GROWTH = "growth"  # the same, but it moves his maximum too
    MAXIMUM = "maximum"  # the same, but it moves only his maximum
    SKILL = "skill"  # the skill
    SKILL_LIST = "skill-list"  # a list that he can pick from, besides his own
    TRAIT = "trait"  # a skill or rule from a roster file that is on no list: only its text
    SCAR = "scar"  # the same, for an injury
    SPELL = "spell"  # "lore:spell". Each repeat makes it easier
    GIFT = "gift"  # the mutation or blessing
    CONDITION = "condition"  # the lasting injury
    MISS = "miss"  # matches to miss, or -1 for one missed
    STRIPPED = "stripped"  # "all", or "arms" for weapons and armour
    USED = "used"  # an item, of which he loses one, or if he carries none, the stash does
    GAINS = "gains"  # an item, and its listed price
    KIT = "kit"  # an item that is never sold or handed over
    HEIRLOOM = "heirloom"  # the item, and its list price
    GOLD = "gold"  # the ledger's reason, and gold to or from the team
    SHARDS = "shards"
    LOCATION = "location"  # one on the exploration chart, and 1 when it is found or -1 when it has been searched
    DISCOVERY = "discovery"  # one on the exploration chart, and 1, or -1 when it is used up
    CAPTURED = "captured"  # the captor
    FREED = "freed"  # who had held him
    GONE = "gone"  # his Fate
    JOINED = "joined"  # the unit of a warrior whom the dice brought. If it is voided, he never joined
    PRISONERS = "prisoners"  # captives from no team, locked up or, if negative, sent away
    MEAL = "meal"  # how many fewer the team counts as when it next sells wyrdstone
    ADVANCE = "advance"  # the threshold used up
    PROMOTED = "promoted"  # his skill lists, parted by spaces
    BECOMES = "becomes"  # a unit of his list, and 1 if he still counts against his old unit's limit
    FIXED = "fixed"  # a characteristic that was rolled each turn, and its figure from now on
    EQUIPMENT = "equipment"  # the equipment list of one who could carry nothing
    LEADER = "leader"  # -1 when he steps down
    SEARCHES = "searches"  # how many he has in this purchases step
    FOUND = "found"  # one rare item, and its price
    PRICED = "priced"  # a common item, and today's price for any number
    HAGGLED = "haggled"  # an item, and the gold off one
    FREE_HIRE = "free-hire"  # the unit or tag of a warrior who will join for no fee
    FOR_HIRE = "for-hire"  # a hired sword who had to be found first


XP_KINDS = (EffectKind.STARTING_XP, EffectKind.MATCH_XP, EffectKind.BONUS_XP)
UNIT_CHANGES = frozenset({EffectKind.BECOMES, EffectKind.FIXED, EffectKind.EQUIPMENT})


class Fate(StrEnum):
    # Only these two cost him the match's XP.
    DEAD = "dead"
    RETIRED = "retired"

    KILLED = "killed"
    SOLD = "sold"
    LEFT = "left"
    DISMISSED = "dismissed"
    # His hiring was undone.
    UNHIRED = "unhired"
    # He came for one fight, and was never on the roster.
    TEMPORARY = "temporary"


DEATHS = (Fate.DEAD, Fate.KILLED)


@dataclass(frozen=True)
class Effect:
    """One thing that has happened to a warrior, a group or a team. A CareerEntry stores it."""

    kind: EffectKind
    text: str = ""
    slug: str = ""
    amount: int = 0


SAT_OUT = Effect(EffectKind.MISS, "Sat out, recovering", amount=-1)
LEADS = Effect(EffectKind.LEADER, "Leads the team")


@dataclass(frozen=True)
class WarriorSheet:
    rules: Rulebook
    warband: Warband
    unit: Unit
    name: str
    effects: Sequence[Effect] = ()
    # Given only when he learns something: some skills are limited, and an apprentice has only his master's spells.
    team_mates: Sequence["WarriorSheet"] = field(default=(), compare=False, repr=False)

    def with_effects(self, effects: Sequence[Effect]) -> Self:
        return replace(
            self, unit=unit_after_effects(self.warband, self.unit, effects), effects=[*self.effects, *effects]
        )

    def effects_of(self, *kinds: EffectKind) -> list[Effect]:
        return [effect for effect in self.effects if effect.kind in kinds]

    def total_amount(self, *kinds: EffectKind) -> int:
        return sum(effect.amount for effect in self.effects_of(*kinds))

    @cached_property
    def is_hero(self) -> bool:
        return self.unit.hero or bool(self.effects_of(EffectKind.PROMOTED))

    @cached_property
    def is_leader(self) -> bool:
        changes = self.effects_of(EffectKind.LEADER)
        return bool(changes) and changes[-1].amount >= 0

    @cached_property
    def tags(self) -> frozenset[str]:
        unit, warband = self.unit, self.warband
        tags = {unit.slug, unit.race, *unit.tags}
        tags |= {"hero" if self.is_hero else None, "leader" if self.is_leader else None}
        tags.update(() if unit.hired else (warband.slug, *warband.tags))
        tags.update(tag for gift in self.gifts for tag in gift.tags)
        tags.update(tag for spell in self.spells.values() for tag in spell.tags)
        tags.update(effect.slug for effect in self.effects_of(EffectKind.CONDITION))
        tags.update(tag for skill in self.skills for tag in (skill.grants.race, *skill.grants.tags))
        tags.add(SPELLCASTER if self.lore and not self.lore.prayers else None)
        return frozenset(filter(None, tags))

    @cached_property
    def labels(self) -> frozenset[str]:
        """His tags, the slugs of his traits, skills and spells, and `large` or `hired` if he is."""
        abilities = [skill.slug for skill in self.skills] + [spell.slug for spell in self.spells.values()]
        kinds = (kind for kind, applies in (("large", self.unit.large), ("hired", self.unit.hired)) if applies)
        return self.tags.union(self.unit.traits, abilities, kinds)

    @cached_property
    def xp(self) -> int:
        return self.total_amount(*XP_KINDS)

    @cached_property
    def profile(self) -> dict[str, int]:
        return self._adjusted_profile(self.unit.profile, EffectKind.STAT, EffectKind.GROWTH)

    @cached_property
    def maximums(self) -> Mapping[str, int]:
        race = next((skill.grants.race for skill in self.skills if skill.grants.race), self.unit.race)
        if not race:
            return self.profile
        return self._adjusted_profile(self.rules.maximums[race], EffectKind.GROWTH, EffectKind.MAXIMUM)

    def _adjusted_profile(self, start: Mapping[str, int], *kinds: EffectKind) -> dict[str, int]:
        profile = dict(start)
        for change in self.effects_of(*kinds):
            profile[change.slug] += change.amount
        return profile

    @cached_property
    def skills(self) -> list[Skill]:
        learnt = [effect.slug for effect in self.effects_of(EffectKind.SKILL)]
        return [self.rules.skills[slug] for slug in (*self.unit.skills, *learnt)]

    @property
    def skill_lists(self) -> Sequence[str]:
        promotions = self.effects_of(EffectKind.PROMOTED)
        own = promotions[0].slug.split() if promotions else self.unit.skill_lists
        studied = [effect.slug for effect in self.effects_of(EffectKind.SKILL_LIST)]
        granted = [slug for skill in self.skills for slug in skill.grants.skill_lists]
        inherited = self.warband.succession.skill_lists if self.is_leader else ()
        more = [slug for slug in dict.fromkeys((*studied, *granted, *inherited)) if slug not in own]
        return (*own, *more) if more else own

    @property
    def traits(self) -> Sequence[str]:
        inherited = self.warband.succession.traits if self.is_leader else ()
        return tuple(dict.fromkeys(self.unit.traits + inherited))

    @cached_property
    def gifts(self) -> list[Gift]:
        return [self.rules.gifts[effect.slug] for effect in self.effects_of(EffectKind.GIFT)]

    @cached_property
    def spells(self) -> dict[str, Spell]:
        """What he can cast, at the difficulty that he casts it."""
        spells = {}
        known = Counter(effect.slug for effect in self.effects_of(EffectKind.SPELL))
        if self.unit.lore and self.unit.knows_every_spell:
            known |= Counter(list(self.rules.lores[self.unit.lore].spells_by_key))
        for slug, times in known.items():
            spell = self.rules.lores[slug.partition(":")[0]].spells_by_key[slug]
            spells[slug] = spell.model_copy(update={"difficulty": max(0, spell.difficulty - times + 1)})
        return spells

    @property
    def ability_names(self) -> list[str]:
        return [*(each.name for each in (*self.skills, *self.gifts)), *(spell.name for spell in self.spells.values())]

    @property
    def lore(self) -> Lore | None:
        slug = self.unit.lore or next((slug.split(":")[0] for slug in self.spells), None)
        return self.rules.lores[slug] if slug else None

    @property
    def arena_bonus(self) -> dict[str, int]:
        return {stat: bonus for skill in self.skills for stat, bonus in skill.arena_bonus.items()}

    def has_used_rule(self, rule: str) -> bool:
        return any(effect.slug == rule for effect in self.effects_of(EffectKind.STORY))

    def injury_count(self, condition: str) -> int:
        """How many times over he has this lasting injury."""
        return sum(effect.slug == condition for effect in self.effects_of(EffectKind.CONDITION))

    @property
    def matches_to_miss(self) -> int:
        return matches_to_miss(self.effects)

    @property
    def stays_one_match(self) -> bool:
        return bool(self.unit.one_match_for) and not self.warband.hiring_tags.isdisjoint(self.unit.one_match_for)

    @property
    def advance_thresholds(self) -> list[int]:
        if self.unit.learns == "never":
            return []
        table = self.rules.experience
        usual = table.hero_thresholds if self.is_hero else table.henchman_thresholds
        return [threshold * (2 if self.unit.learns == "slowly" else 1) for threshold in usual]

    @property
    def advances_due(self) -> list[int]:
        """The thresholds that he has reached since he started and not yet rolled for."""
        start = self.total_amount(EffectKind.STARTING_XP)
        used = {effect.amount for effect in self.effects_of(EffectKind.ADVANCE)}
        return [each for each in self.advance_thresholds if start < each <= self.xp and each not in used]


def unit_after_effects(warband: Warband, unit: Unit, effects: Iterable[Effect]) -> Unit:
    """His unit after these effects. In a new role he keeps his own profile."""
    for effect in (each for each in effects if each.kind in UNIT_CHANGES):
        slug = effect.slug
        if effect.kind == EffectKind.BECOMES and (role := warband.units.get(slug)) and role.hero:
            counted_as = {"slug": unit.slug, "tags": (slug, *role.tags)} if effect.amount else {}
            unit = role.model_copy(update={"profile": unit.profile, "leader": False, **counted_as})
        elif effect.kind == EffectKind.FIXED and slug in unit.written:
            written = {stat: dice for stat, dice in unit.written.items() if stat != slug}
            unit = unit.model_copy(update={"profile": unit.profile | {slug: effect.amount}, "written": written})
        elif effect.kind == EffectKind.EQUIPMENT and slug in warband.equipment:
            unit = unit.model_copy(update={"equipment": slug, "never_carries": ()})
    return unit


def running_total(effects: Iterable[Effect], kind: EffectKind) -> int:
    """The sum of their amounts, which never goes below 0 along the way."""
    count = 0
    for effect in effects:
        if effect.kind == kind:
            count = max(0, count + effect.amount)
    return count


def matches_to_miss(effects: Iterable[Effect]) -> int:
    """How many matches he must still miss. Any sat out for an injury since struck out are not credited."""
    return running_total(effects, EffectKind.MISS)


def base_rating(rules: Rulebook, unit: Unit) -> int:
    """What a warrior adds to his team's rating before his XP."""
    if unit.rating is not None:
        return unit.rating
    return rules.figures.large_rating if unit.large else rules.figures.warrior_rating


def rating_with_followers(rules: Rulebook, unit: Unit) -> int:
    return base_rating(rules, unit) + sum(base_rating(rules, rules.hired_swords[slug]) for slug in unit.brings)


def new_sheet(rules: Rulebook, warband: Warband, unit: Unit, name: str) -> WarriorSheet:
    effects = []
    # A henchman's XP is his group's.
    if unit.starting_xp and unit.is_individual:
        effects.append(starting_xp_effect(unit.starting_xp))
    if unit.leader:
        effects.append(LEADS)
    return WarriorSheet(rules, warband, unit, name, effects)


def starting_xp_effect(xp: int) -> Effect:
    return Effect(EffectKind.STARTING_XP, f"Starts on {xp} XP", amount=xp)


def gift_effects(gift: Gift) -> list[Effect]:
    growth = [Effect(EffectKind.GROWTH, f"{gift.name}: {signed(n)} {stat}", stat, n) for stat, n in gift.stats.items()]
    return [Effect(EffectKind.GIFT, gift.name, gift.slug), *growth]
