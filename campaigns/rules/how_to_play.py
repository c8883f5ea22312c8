"""How a pit fight is played: the words of how_to_play.toml, with the figures of the rules in force."""

from dataclasses import dataclass
from pathlib import Path

from campaigns.rules.arena import STARTING_DEPTH
from campaigns.rules.combat.charts import Rows, ScoreGrid, combat_charts
from campaigns.rules.combat.psychology.figures import PSYCHOLOGY
from campaigns.rules.combat.rolls import NEVER
from campaigns.rules.combat.slugs import DIVING_CHARGE
from campaigns.rules.descriptions.house_rules import WOUND_XP
from campaigns.rules.dice import roll_range_text
from campaigns.rules.rulebook import Rulebook, shipped_rules, shipped_slug
from campaigns.rules.schema import HouseRules
from campaigns.rules.schema.base import RuleData
from campaigns.rules.schema.combat import Fall
from campaigns.rules.schema.content import USUAL_DIES_ON, USUAL_LEADER_RANGE
from campaigns.rules.toml_files import read_toml
from campaigns.rules.words import faces_up_to_text, listed

SHIELD, HELMET = shipped_slug("goods", "shield"), shipped_slug("goods", "helmet")


class WrittenLine(RuleData):
    text: str
    when: str = ""
    unless: str = ""
    ruling: bool = False

    def applies(self, house: HouseRules) -> bool:
        return bool(getattr(house, self.when)) if self.when else not (self.unless and getattr(house, self.unless))


class WrittenTopic(RuleData):
    name: str
    also: str = ""
    lines: tuple[str | WrittenLine, ...]
    chart: str = ""


class Chapter(RuleData):
    name: str
    summary: str
    topics: dict[str, WrittenTopic]


CHAPTERS = {slug: Chapter(**each) for slug, each in read_toml(Path(__file__).with_name("how_to_play.toml")).items()}


@dataclass(frozen=True)
class TopicLine:
    text: str
    is_ruling: bool
    is_house_rule: bool


@dataclass(frozen=True)
class TopicInForce:
    anchor: str
    written: WrittenTopic
    lines: list[TopicLine]
    # The odds and the scenarios have none here, since the rulebook holds them ready to be drawn.
    chart: ScoreGrid | Rows | None


def topics_in_force(rules: Rulebook, chapter: str) -> list[TopicInForce]:
    charts, printed = combat_charts(rules), shipped_rules()
    figures, printed_figures = _figures(rules), _figures(printed)

    def in_force(line: WrittenLine) -> TopicLine:
        text = line.text.format_map(figures)
        is_printed = line.applies(printed.house) and text == line.text.format_map(printed_figures)
        return TopicLine(text, line.ruling, is_house_rule=not is_printed)

    def lines(topic: WrittenTopic) -> list[TopicLine]:
        written = (WrittenLine(text=each) if isinstance(each, str) else each for each in topic.lines)
        return [in_force(line) for line in written if line.applies(rules.house)]

    topics = CHAPTERS[chapter].topics.items()
    return [TopicInForce(anchor, topic, lines(topic), charts.get(topic.chart)) for anchor, topic in topics]


def _figures(rules: Rulebook) -> dict[str, object]:
    return {
        "house": rules.house,
        "limits": rules.limits,
        "figures": rules.figures,
        "experience": rules.experience,
        "combat": rules.combat,
        "wound_xp": WOUND_XP[rules.house.wound_xp],
        "underdog_gaps": listed(map(str, rules.experience.underdog_gaps)),
        "old_wound": "a " + faces_up_to_text(rules.figures.old_wound_flares_on),
        "company_within": PSYCHOLOGY.company_within,
        "wanders": faces_up_to_text(PSYCHOLOGY.wanders_on),
        "takes_offence": faces_up_to_text(PSYCHOLOGY.takes_offence_on),
        "offences": {row.leaves.name.lower(): roll_range_text(row) for row in PSYCHOLOGY.offences},
        "dies_on": faces_up_to_text(USUAL_DIES_ON),
        "leader_range": USUAL_LEADER_RANGE,
        "diving": {each: rules.combat.general_bonus(DIVING_CHARGE, each) for each in ("strength", "hit")},
        "starting_depth": STARTING_DEPTH,
        "shield": sum(rule.add.get("armour", 0) for rule in rules.goods[SHIELD].combat or ()),
        "helmet": min([NEVER, *(rule.save.get("stun", NEVER) for rule in rules.goods[HELMET].combat or ())]),
        "falls": {kind: _fall_in_words(fall) for kind, fall in rules.combat.falls.items()},
    }


def _fall_in_words(fall: Fall) -> str:
    hits = f"D{fall.hits_die} hits" if fall.hits_die > 1 else "one hit"
    per_inch = f"{fall.strength_per_inch} for each inch that he drops"
    most = f", up to {fall.most_strength}" if fall.most_strength else ""
    save = "no armour save" if fall.ignores_armour else "his armour save"
    return f"{hits} at Strength {per_inch if fall.strength_per_inch else fall.strength}{most}, and gets {save}"
