"""A hired sword who is built, at a cost to his builder."""

from collections.abc import Sequence

from campaigns.rules.career import Effect, EffectKind, WarriorSheet
from campaigns.rules.dice import Script
from campaigns.rules.post_match.lookup import post_match_rule_of
from campaigns.rules.quantities import roll_quantity
from campaigns.rules.schema.post_match import AssemblyRule


def assembly_rule_due(sheet: WarriorSheet, team: Sequence[WarriorSheet]) -> AssemblyRule | None:
    rule = post_match_rule_of(sheet, AssemblyRule) if sheet.unit.hired else None
    is_due = rule and not sheet.has_used_rule(rule.slug) and any(rule.builder in each.tags for each in team)
    return rule if is_due else None


def roll_builders_lost_wounds(builder: WarriorSheet, rule: AssemblyRule) -> Script[Effect]:
    rolled = yield from roll_quantity("assembly", f"How many Wounds does it cost {builder.name}?", rule.wounds)
    if not (lost := min(rolled, builder.profile["W"] - 1)):
        return Effect(EffectKind.STORY, f"{rule.name}: W can fall no lower")
    return Effect(EffectKind.STAT, f"{rule.name}: −{lost} W", "W", -lost)
