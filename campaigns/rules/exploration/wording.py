"""The chart in words, made from the same rewards that are rolled."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import assert_never

from campaigns.rules.dice import PlainChartRow, roll_range_text
from campaigns.rules.exploration.chart import CHART
from campaigns.rules.rulebook import Rulebook
from campaigns.rules.schema import exploration as schema
from campaigns.rules.schema.exploration import ONE, Location, Reward, RewardRow, Rewards, RolledAmount
from campaigns.rules.words import listed, lower_first, tag_name

OF_A_KIND = dict(enumerate(("Two", "Three", "Four", "Five", "Six"), 2))
MISHAPS = {
    "sick": "He falls sick, and misses the next match",
    "absent": "He misses the next match",
    "injured": "He rolls for a serious injury",
    "killed": "He is never seen again",
}
RECRUITS = {
    "raised": "Zombie",
    "hired-sword": "hired sword, with no upkeep until he has fought",
    "human": "recruit for a group of humans, if you arm him like the rest",
}


@dataclass(frozen=True)
class ChartLine:
    """One line of a location's entry: a reward, or under a `label`, a row of its table or one of its branches."""

    text: str
    label: str = ""


def matching_dice_in_words(location: Location) -> str:
    times, face = location.dice
    return f"{OF_A_KIND[times]} {face}s"


def location_lines(rules: Rulebook, location: Location) -> Iterator[ChartLine]:
    for reward in location.gives:
        if isinstance(reward, schema.TableReward):
            yield from (ChartLine(row.name, roll_range_text(row)) for row in reward_table_rows(rules, reward.table))
        else:
            yield ChartLine(reward_in_words(rules, reward))
    for branch in location.branches:
        yield ChartLine(rewards_in_words(rules, branch.gives), listed(map(tag_name, branch.tags)))


def reward_table_rows(rules: Rulebook, table: Sequence[RewardRow]) -> list[PlainChartRow]:
    return [PlainChartRow(row.rolls, rewards_in_words(rules, row.gives)) for row in table]


def rewards_in_words(rules: Rulebook, rewards: Rewards) -> str:
    return ". ".join(reward_in_words(rules, each) for each in rewards) or "Nothing"


def reward_in_words(rules: Rulebook, reward: Reward) -> str:
    chance = f", on a {reward.on}+" if isinstance(reward, schema.RewardFoundOnRoll) and reward.on > 1 else ""
    return bare_reward_in_words(rules, reward) + chance


def name_with_amount(name: str, count: RolledAmount | int) -> str:
    return name if count in (1, ONE) else f"{name} × {count}"


def free_recruits_text(kind: str, count: RolledAmount | int) -> str:
    return name_with_amount(f"A free {kind}", count)


def bare_reward_in_words(rules: Rulebook, reward: Reward) -> str:
    """Without the roll that it takes to find it."""

    def clause(rewards: Rewards) -> str:
        text = rewards_in_words(rules, rewards)
        return text if text[1].isdigit() else lower_first(text)

    match reward:
        case schema.GoldReward():
            instead = f", or on a double: {clause(reward.on_a_double)}" if reward.on_a_double else ""
            return f"{reward.gold} gc{instead}"
        case schema.ShardsReward():
            return f"{reward.shards} {'shard' if reward.shards == ONE else 'shards'}"
        case schema.ItemReward():
            worth = f", worth {reward.worth} gc" if reward.worth else ""
            return name_with_amount(rules.items[reward.item].name, reward.count) + worth
        case schema.GemsReward():
            return f"{reward.gems} gems, at {reward.each} gc each"
        case schema.ArtefactReward():
            return "A magical artefact"
        case schema.RareItemReward():
            return "Any one rare item can be bought with no search"
        case schema.ExperienceReward():
            return f"{reward.xp} XP {'for the leader' if reward.to == 'leader' else 'to share among the heroes'}"
        case schema.RecruitReward():
            return free_recruits_text(RECRUITS[reward.recruit], reward.count)
        case schema.DiscoveryReward():
            discovery = CHART.discoveries[reward.discovery]
            return f"{discovery.name}. {discovery.note.removesuffix('.')}"
        case schema.StudyReward():
            maximum = f", and his {reward.maximum} can go 1 past his race's maximum" if reward.maximum else ""
            return f"One hero can pick {rules.skill_lists[reward.study]} skills from now on{maximum}"
        case schema.SendHeroReward():
            who = "A hero goes in" if reward.send_a_hero == "must" else "A hero may go in"
            return f"{who}. {rewards_in_words(rules, reward.then)}"
        case schema.MishapReward():
            return MISHAPS[reward.mishap]
        case schema.StatTestReward():
            test = "The leader tests on his Ld" if reward.test == "Ld" else f"He tests on his {reward.test}"
            return f"{test}. Passed: {clause(reward.passed)}. Failed: {clause(reward.failed)}"
        case schema.TableReward():
            return ". ".join(
                f"On a {roll_range_text(row)}: {row.name}" for row in reward_table_rows(rules, reward.table)
            )
        case schema.ChoiceReward():
            options = reward.choose.values()
            return ". Or: ".join(rewards_in_words(rules, each.gives) if each.gives else each.name for each in options)
        case _:
            assert_never(reward)
