"""Loads chart.toml and checks every slug in it, and looks dice and warbands up on it."""

from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from campaigns.rules.rulebook import shipped_rules, shipped_slug
from campaigns.rules.schema import Warband
from campaigns.rules.schema.base import RuleData
from campaigns.rules.schema.exploration import (
    DiscoveryReward,
    ExplorationChart,
    ItemReward,
    Location,
    Rewards,
    StudyReward,
)
from campaigns.rules.slug_checks import require_known
from campaigns.rules.toml_files import read_toml

MAP = shipped_slug("goods", "mordheim-map")
# The race of the prisoners and recruits who are found when exploring.
FOUND_RACE = shipped_slug("maximums", "human")
# In a warband's `explores_as`: the key for every location, and the tag of the branch that most warbands take.
EVERYWHERE, ANYONE = "everywhere", "anyone"


def _parts(data: object) -> Iterator[RuleData]:
    """All the RuleData in it, however deep."""
    if isinstance(data, RuleData):
        yield data
        yield from _parts(dict(data))
    elif isinstance(data, dict):
        yield from _parts(tuple(data.values()))
    elif isinstance(data, tuple):
        for each in data:
            yield from _parts(each)


def validate_chart(data: dict[str, Any]) -> ExplorationChart:
    chart = ExplorationChart.model_validate(data)
    require_known("exploration.artefacts", "item", chart.artefacts, shipped_rules().goods)
    require_known_rewards("exploration", chart, chart)
    return chart


def require_known_rewards(at: str, data: object, chart: ExplorationChart) -> None:
    book = shipped_rules()
    for part in _parts(data):
        match part:
            case ItemReward():
                require_known(at, "item", [part.item], book.items)
            case DiscoveryReward():
                require_known(at, "discovery", [part.discovery], chart.discoveries)
            case StudyReward():
                require_known(at, "skill list", [part.study], book.skill_lists)


CHART = validate_chart(read_toml(Path(__file__).with_name("chart.toml")))


def location_for(dice: Iterable[int]) -> Location | None:
    """Where the most numerous matching dice lead, and of two such sets the higher."""
    best = max(((times, face) for face, times in Counter(dice).items()), default=None)
    return next((each for each in CHART.locations.values() if each.dice == best), None)


def rewards_for(location: Location, warband: Warband) -> Rewards:
    counts_as = warband.explores_as.get(location.slug) or warband.explores_as.get(EVERYWHERE)
    tags = {counts_as} if counts_as else {warband.slug, *warband.tags}
    return next((each.gives for each in location.branches if tags.intersection(each.tags)), location.gives)
