"""A triggered rule as the referee shows it."""

from campaigns.rules.combat.hits import explanations
from campaigns.rules.combat.hits.wounding import blow_scores
from campaigns.rules.combat.rolls import score_text
from campaigns.rules.combat.score_breakdown import ScoreLine
from campaigns.rules.combat.triggers.triggered_rules import TriggeredRules, effect_in_words
from campaigns.rules.combat.vocabulary.fighter_rules import FighterRule
from campaigns.rules.combat.vocabulary.rule_text import WORDS


def trigger_lines(triggered: TriggeredRules) -> list[ScoreLine]:
    """One line for each of its rules."""
    return [_line(triggered, each) for each in triggered.rules]


def trigger_lines_in_full(triggered: TriggeredRules) -> list[ScoreLine]:
    """With every score of its hits."""
    lines = []
    for each in triggered.rules:
        lines.append(_line(triggered, each))
        if each.rule.hits:
            hit = triggered.hit(each)
            blow = blow_scores(hit)
            lines += [*explanations.dodge_lines(blow), *explanations.wound_lines(hit, blow)]
    return lines


def _line(triggered: TriggeredRules, held: FighterRule) -> ScoreLine:
    rule, victim = held.rule, triggered.victim
    effect = effect_in_words(rule).removesuffix(".")
    if rule.hits and not rule.inflicts:
        effect += f" at S{triggered.hit(held).strength}"
    parts = [effect] if held.on in ("shooting", "declared") else [effect, WORDS["on"][held.on]]
    if rule.passing:
        parts.append(f"if {triggered.owner.name} passes a test of {rule.passing}")
    if rule.test:
        parts.append(f"unless {victim.name} passes a test of {rule.test}")
    return ScoreLine(f"{held.name}, on {victim.name}", _score(triggered, held), ", ".join(filter(None, parts)))


def _score(triggered: TriggeredRules, held: FighterRule) -> str:
    rule = held.rule
    if rule.roll_over:
        return score_text(triggered.victim.stat(rule.roll_over) + 1)
    if rule.roll_up_to:
        least = rule.roll or 1
        return str(least) if least == rule.roll_up_to else f"{least}–{rule.roll_up_to}"
    return "A test" if (rule.test or rule.passing) and not rule.roll else score_text(rule.roll or 1)
