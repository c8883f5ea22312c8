"""This app's rulings, each with the house rule that has changed it, if one has."""

from typing import NamedTuple

from campaigns.rules.descriptions.house_rules import SETTINGS, house_rule_in_words
from campaigns.rules.rulebook import ChangeableRuling, Rulebook, shipped_rules


class RulingInForce(NamedTuple):
    text: str
    # The house rule and its setting, or nothing if the ruling stands.
    changed_by: str = ""

    def __str__(self) -> str:
        return f"{self.text} Changed by a house rule. {self.changed_by}" if self.changed_by else self.text


def rulings_in_force(rules: Rulebook) -> dict[str, list[RulingInForce]]:
    def in_force(ruling: str | ChangeableRuling) -> RulingInForce:
        if isinstance(ruling, str):
            return RulingInForce(ruling)
        name = ruling.house_rule
        setting = house_rule_in_words(rules.house, name)
        is_changed = setting != house_rule_in_words(shipped_rules().house, name)
        return RulingInForce(ruling.text, f"{SETTINGS[name].label}: {setting}." if is_changed else "")

    return {topic: [in_force(each) for each in rulings] for topic, rulings in rules.rulings.items()}
