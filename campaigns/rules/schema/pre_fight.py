"""What a list does just before a fight, and pays for or gains by after it. Labels are as in captivity.py."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from campaigns.rules.schema.base import BySlug, Count, Gold, RuleData, Slug, Slugs, Text


class PreFightRoll(RuleData):
    """A D3, rolled with the old wounds by each warrior who has this slug as a label."""

    slug: Slug
    name: Text
    plus: Count = 0
    # He must first pass a Ld test.
    test: bool = False
    # Not if he searched for a rare item after the team's last match.
    unless_searched: bool = False
    # It is the number of this unit who join for the fight, or else of these things, which the players keep count of.
    brings: Slug | None = None
    counts: Text | None = None

    @model_validator(mode="after")
    def _check_consistency(self) -> Self:
        if bool(self.brings) == bool(self.counts):
            raise ValueError("it either brings a unit or counts something")
        return self


class Runes(RuleData):
    """A lore that is cast only before the first turn, on an item, which a roll of 2 destroys."""

    lore: Slug
    # A team-mate with this label gives a second attempt.
    second_with: Slug
    # What it costs to replace a belt or boots, which are on no roster.
    small_item: Gold


class Expendable(RuleData):
    """One of a unit who is given to a team-mate before the fight, and may be lost by it with no injury roll."""

    slug: Slug
    # The team-mate's labels.
    by: Slugs
    unit: Slug
    # He is lost if he `bursts`, which takes him out of action, or if he is `held` by one who dies.
    lost_if: Literal["bursts", "held"]


class PreFight(RuleData):
    rolls: Annotated[BySlug[PreFightRoll], Field(max_length=12)] = {}
    # By unit, the item that it uses up in every fight, and without which it sits out.
    doses: dict[Slug, Slug] = {}
    runes: Runes | None = None
    expendables: Annotated[BySlug[Expendable], Field(max_length=12)] = {}
    # A spell that earns D3 XP, if its caster casts nothing else in the fight and is not taken out.
    vow: Slug | None = None

    @property
    def named_unit_slugs(self) -> list[str | None]:
        """Every unit that it names."""
        brought = [each.brings for each in self.rolls.values()]
        return [*brought, *self.doses, *(each.unit for each in self.expendables.values())]
