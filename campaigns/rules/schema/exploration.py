"""The shape of exploration/chart.toml. Each kind of reward is told from the others by its first field."""

import re
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from campaigns.rules.dice import Dice
from campaigns.rules.schema.base import BySlug, Count, Face, NamedRuleData, Positive, RuleData, Slug, Slugs, Stat, Text
from campaigns.rules.schema.content import ExplorationAbility
from campaigns.rules.schema.core import D6Chart


class RolledAmount(RuleData):
    """Written as a whole number, or as dice: "D3-1", "D6+1", "2D6x5"."""

    dice: Annotated[int, Field(ge=0, le=5)] = 0
    sides: Literal[3, 6] = 6
    times: Positive = 1
    plus: Annotated[int, Field(ge=-1)] = 0

    @model_validator(mode="before")
    @classmethod
    def _read(cls, written: Any) -> Any:
        if isinstance(written, int):
            return {"plus": written}
        pattern = r"(?:(?P<dice>\d)(?=D6))?D(?P<sides>[36])(?:x(?P<times>\d+))?(?P<plus>\+\d+|-1)?"
        if not (parts := re.fullmatch(pattern, str(written))):
            raise ValueError(f"{written!r} is neither a number nor dice")
        return {"dice": 1} | {name: int(figure) for name, figure in parts.groupdict().items() if figure}

    def __str__(self) -> str:
        if not self.dice:
            return str(self.plus)
        times = f" × {self.times}" if self.times > 1 else ""
        plus = f" {'+' if self.plus > 0 else '−'} {abs(self.plus)}" if self.plus else ""
        return f"{Dice(self.dice, self.sides)}{times}{plus}"


ONE = RolledAmount.model_validate(1)


class RewardFoundOnRoll(RuleData):
    # It is there only on a D6 of this or more.
    on: Face = 1


class GoldReward(RuleData):
    gold: RolledAmount
    # In place of the gold, if its dice all match.
    on_a_double: "Rewards" = ()


class ShardsReward(RewardFoundOnRoll):
    shards: RolledAmount


class ItemReward(RewardFoundOnRoll):
    item: Slug
    count: RolledAmount = ONE
    # What it sells for, where dice decide that.
    worth: RolledAmount | None = None


class GemsReward(RewardFoundOnRoll):
    """Gems that are good for nothing but their price, and so are sold at once."""

    gems: RolledAmount
    each: Positive


class ArtefactReward(RewardFoundOnRoll):
    artefact: Literal[True]


class RareItemReward(RuleData):
    """The team can buy any one rare item that is no list's own, with no search."""

    rare_item: Literal[True]


class ExperienceReward(RuleData):
    xp: RolledAmount
    to: Literal["leader", "heroes"]


class RecruitReward(RuleData):
    # The unit that the list `raises`, any hired sword, or one more for a group of humans.
    recruit: Literal["raised", "hired-sword", "human"]
    count: RolledAmount = ONE


class DiscoveryReward(RuleData):
    discovery: Slug


class StudyReward(RuleData):
    """One hero gains a skill list, and perhaps 1 on one of his maximums."""

    study: Slug
    maximum: Stat | None = None


class SendHeroReward(RuleData):
    """The player picks a hero who searched. Any test or mishap in `then` is his."""

    send_a_hero: Literal["must", "may"]
    then: "Rewards"


class MishapReward(RuleData):
    mishap: Literal["sick", "absent", "injured", "killed"]


class StatTestReward(RuleData):
    """The sent hero's test, or else the leader's."""

    test: Stat
    passed: "Rewards"
    failed: "Rewards" = ()


class RewardRow(RuleData):
    rolls: tuple[Face, Face]
    gives: "Rewards"


class TableReward(RuleData):
    table: D6Chart[RewardRow]


class RewardOption(RuleData):
    name: Text
    gives: "Rewards" = ()


class ChoiceReward(RuleData):
    # By a slug, which is stored with the answer.
    choose: Annotated[dict[Slug, RewardOption], Field(min_length=2)]


Reward = (
    GoldReward
    | ShardsReward
    | ItemReward
    | GemsReward
    | ArtefactReward
    | RareItemReward
    | ExperienceReward
    | RecruitReward
    | DiscoveryReward
    | StudyReward
    | SendHeroReward
    | MishapReward
    | StatTestReward
    | TableReward
    | ChoiceReward
)
Rewards = tuple[Reward, ...]


class LocationBranch(RuleData):
    tags: Annotated[Slugs, Field(min_length=1)]
    gives: Rewards


class Location(NamedRuleData):
    # How many dice match, and what they show.
    dice: tuple[Annotated[int, Field(ge=2, le=6)], Face]
    gives: Rewards
    # For the warbands with one of a branch's tags, in place of `gives`.
    branches: tuple[LocationBranch, ...] = ()
    # The people there, whom some lists can take as captives instead.
    captives: RolledAmount | None = None


class Discovery(NamedRuleData):
    """Something that a team knows or has done, and keeps for a time."""

    until: Literal["for-good", "exploration", "street-battle", "meeting"]
    # The warbands' tags, for one that lasts until the team meets one of them.
    meeting: Slugs = ()
    explores: ExplorationAbility | None = None
    times: Count = 1
    # Added to the leader's Ld when he presses a captive into the team.
    presses_at: Count = 0


class ExplorationChart(RuleData):
    locations: BySlug[Location]
    discoveries: BySlug[Discovery]
    # In the order of the D6 that picks one.
    artefacts: Annotated[Slugs, Field(min_length=6, max_length=6)]
    # What a Mordheim map turns out to be.
    map: D6Chart[RewardRow]

    @model_validator(mode="after")
    def _one_location_for_each_multiple(self) -> Self:
        multiples = [(times, face) for times in range(2, 7) for face in range(1, 7)]
        if [each.dice for each in self.locations.values()] != multiples:
            raise ValueError("there is one location for each multiple, in order from two 1s to six 6s")
        return self
