"""How a list takes captives, what it does with them beyond the rulebook's fates, and what it takes from the dead.

Where these name a warrior's label, that is a tag, one of his traits, skills or spells, `large` or `hired`.
"""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from campaigns.rules.schema.base import BySlug, Count, Face, Positive, RuleData, Slug, Slugs, Text

# In a fate's `takes`: warriors whom the team holds, and enemy henchmen who died of a match that it won.
HELD, DEAD = "held", "dead"


class CaptiveResult(RuleData):
    """Unless he escapes, the captive is lost to his own team, and the captor keeps his gear."""

    # The highest die, or number of captives, that gives this result.
    up_to: Face = 6
    ends: Literal["dies", "sent-away", "eaten", "escapes", "locked-up"] = "dies"
    # Instead he joins as this unit, if there is room, and perhaps with his own profile and skills.
    becomes: Slug | None = None
    as_he_was: bool = False
    # He may join a group of that unit, and swap his gear for theirs.
    joins_a_group: bool = False
    # XP for the captor: so much, plus so many D3.
    xp: Count = 0
    xp_d3: Annotated[int, Field(ge=0, le=4)] = 0
    xp_to: Literal["heroes", "leader", "random"] = "heroes"
    gold_per_pip: Count = 0
    shards: Count = 0


class CaptiveFate(RuleData):
    slug: Slug
    name: Text
    # HELD, DEAD, or a location of the exploration chart that has `captives`.
    takes: Slugs = (HELD,)
    # The captive is of one of these races, and the team has a free warrior with that label.
    only: Slugs = ()
    needs: Slug | None = None
    # The captor must first have played a match while holding him.
    waits: bool = False
    # A `test` is on the leader's Ld, and a `contest` pits that against the captive's: success, then failure.
    # By `number`, every captive goes at once, and a hero and the cage miss the next match.
    decided_by: Literal["nothing", "die", "test", "contest", "number"] = "nothing"
    results: Annotated[tuple[CaptiveResult, ...], Field(min_length=1, max_length=6)]

    @model_validator(mode="after")
    def _check_consistency(self) -> Self:
        if self.decided_by in ("die", "number"):
            tops = [result.up_to for result in self.results]
            if tops != sorted({*tops, 6}):
                raise ValueError("each result's up_to is higher than the last, and they end at 6")
        elif len(self.results) != (1 if self.decided_by == "nothing" else 2):
            raise ValueError("a test or a contest has two results, and a fate that nothing decides has one")
        if self.decided_by == "number" and self.takes != (HELD,):
            raise ValueError("only captives who are held can be counted")
        return self


class Capture(RuleData):
    """Whoever a hero takes out with this weapon is captured, with no injury roll."""

    weapon: Slug
    on: Face = 1
    # The victim's labels.
    only: Slugs = ()
    barred: Slugs = ()


class Cage(RuleData):
    """An item without which the list's weapon captures nobody. A large captive takes two places."""

    item: Slug
    holds: Positive


class CaptureLimit(RuleData):
    """At either limit the team captures nobody, and a roll of Captured is made again."""

    in_a_match: Positive
    # The unit that it must have fewer than its `most_pressed` of.
    short_of: Slug


class Looting(RuleData):
    """Each of this unit who fought rolls for the gear of each warrior, of any team, who was lost to his injuries."""

    unit: Slug
    on: Face


class Captivity(RuleData):
    # Whether it ransoms and exchanges.
    bargains: bool = True
    fates: Annotated[BySlug[CaptiveFate], Field(max_length=12)] = {}
    capture: Capture | None = None
    cage: Cage | None = None
    limit: CaptureLimit | None = None
    # By a sacrificed captive's label, an item that he yields.
    sacrifice_gives: dict[Slug, Slug] = {}
    # One who has been pressed into these units stays.
    never_dismisses: Slugs = ()
    eats_team_mates: bool = False
    looting: Looting | None = None
    # For a shard and a hero's search, one of these units takes a characteristic from anyone who died of the match.
    corrupts: Slugs = ()
    # The die that drags off a dead henchman, for a fate that takes DEAD.
    drags_on: Face = 4

    def fates_for(self, taken: str) -> list[CaptiveFate]:
        return [fate for fate in self.fates.values() if taken in fate.takes]

    @property
    def has_use_for_corpses(self) -> bool:
        return bool(self.looting or self.fates_for(DEAD))

    @property
    def named_unit_slugs(self) -> list[str | None]:
        """Every unit that it names."""
        made = [result.becomes for fate in self.fates.values() for result in fate.results]
        others = self.limit.short_of if self.limit else None, self.looting.unit if self.looting else None
        return [*made, *others, *self.never_dismisses, *self.corrupts]

    @property
    def named_item_slugs(self) -> list[str | None]:
        """Every item that it names."""
        tools = self.capture.weapon if self.capture else None, self.cage.item if self.cage else None
        return [*tools, *self.sacrifice_gives.values()]
