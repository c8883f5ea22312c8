"""What the Dark Gods do to their followers: Marks, a profile that is rolled, and turning into a Spawn."""

from collections.abc import Sequence
from dataclasses import dataclass

from campaigns.rules import magic
from campaigns.rules.career import Effect, EffectKind, Fate, WarriorSheet, gift_effects
from campaigns.rules.dice import Option, Script, choose, roll_to_reach
from campaigns.rules.post_match.lookup import labels_with_gifts_and_gear, post_match_rule_of
from campaigns.rules.quantities import roll_quantity
from campaigns.rules.schema import Unit
from campaigns.rules.schema.exploration import RolledAmount
from campaigns.rules.schema.post_match import GodsEyeRule, RolledProfileRule


@dataclass(frozen=True)
class ChaosOutcome:
    his: Sequence[Effect] = ()
    # The unit that takes his place on the roster.
    turns_into: Unit | None = None


def eye_of_the_gods_rule(sheet: WarriorSheet) -> GodsEyeRule | None:
    """The rule, if he has it and has no Mark from it yet."""
    rule = post_match_rule_of(sheet, GodsEyeRule)
    return rule if rule and not any(gift.slug in rule.marks.values() for gift in sheet.gifts) else None


def roll_eye_of_the_gods(
    sheet: WarriorSheet, rule: GodsEyeRule, team: Sequence[WarriorSheet], *, won: bool, bonus: int
) -> Script[ChaosOutcome]:
    """`bonus` is the foes that he took out if he won, or the team's heroes who were taken out if he lost."""
    labels = labels_with_gifts_and_gear(sheet)
    score = rule.score + sum(by for label, by in rule.score_with.items() if label in labels)
    why = f" +{bonus} for {'foes taken out' if won else 'fallen heroes'}" if bonus else ""
    prompt = f"Do the gods notice {sheet.name}?{why}"
    noticed = "He is given a Mark" if won else f"He turns into a {sheet.warband.units[rule.turns_into].name}"
    if not (yield from roll_to_reach("gods-eye", prompt, score - bonus, "They look away", noticed)):
        return ChaosOutcome()
    if not won:
        return turn_into_unit(sheet, rule.turns_into, team)
    gifts = [sheet.rules.gifts[slug] for slug in _marks_open_to(sheet, rule, team)]
    options = [Option(gift.slug, gift.name, gift.note) for gift in gifts]
    mark = yield from choose("mark", f"Which Mark does {sheet.name} take?", options)
    effects = gift_effects(sheet.rules.gifts[mark])
    if lore := rule.teaches.get(mark):
        effects.append((yield from magic.learn_spell(sheet, sheet.rules.lores[lore])))
    return ChaosOutcome(effects)


def _marks_open_to(sheet: WarriorSheet, rule: GodsEyeRule, team: Sequence[WarriorSheet]) -> list[str]:
    if his := [mark for tag, mark in rule.marks.items() if tag in sheet.tags]:
        return his
    followed = _marks_followed(rule, team)
    return [mark for mark in rule.marks.values() if not followed or mark in (*followed, rule.open_mark)]


def mixed_marks_problems(team: Sequence[WarriorSheet]) -> list[str]:
    rule = next(filter(None, (post_match_rule_of(each, GodsEyeRule) for each in team if each.is_leader)), None)
    return ["A team's Marks are all of one god."] if rule and len(_marks_followed(rule, team)) > 1 else []


def _marks_followed(rule: GodsEyeRule, team: Sequence[WarriorSheet]) -> set[str]:
    """The Marks of the gods that the team follows, apart from the one that is open to all."""
    return {mark for tag, mark in rule.marks.items() if any(tag in each.tags for each in team)} - {rule.open_mark}


def turn_into_unit(sheet: WarriorSheet, unit: str, team: Sequence[WarriorSheet]) -> ChaosOutcome:
    """He is gone with all that he had, and one of the unit takes his place unless the team has one."""
    name = sheet.warband.units[unit].name
    if any(each.unit.slug == unit for each in team):
        return ChaosOutcome([Effect(EffectKind.GONE, f"Turns into a {name}, and wanders off", Fate.LEFT)])
    return ChaosOutcome([Effect(EffectKind.GONE, f"Turns into a {name}", Fate.LEFT)], sheet.warband.units[unit])


def overdue_profile_rule(sheet: WarriorSheet) -> RolledProfileRule | None:
    """His rule, if he has run out of time to fix his profile."""
    rule = post_match_rule_of(sheet, RolledProfileRule) if sheet.unit.written else None
    return rule if rule and sheet.xp >= rule.doomed_at else None


def roll_permanent_stat(sheet: WarriorSheet, stat: str) -> Script[Effect]:
    """An advance in a characteristic that is still rolled."""
    dice = RolledAmount.model_validate(dict[str, str](sheet.unit.written.items())[stat])
    rolled = yield from roll_quantity(f"fix-{stat}", f"What could {sheet.name}'s {stat} be for good?", dice)
    # His injuries stay, but take nothing below 1.
    figure = max(rolled, 1 + sheet.unit.profile[stat] - sheet.profile[stat])
    options = [Option("fix", f"Fix {stat} at {rolled}"), Option("roll", f"Go on rolling {dice}", "The advance is lost")]
    # The better answer comes first, which is the one that the app gives.
    if (yield from choose("fix-stat", "Keep it?", options if 2 * rolled > dice.sides else options[::-1])) == "roll":
        return Effect(EffectKind.STORY, f"Advance: {stat} is still rolled")
    return Effect(EffectKind.FIXED, f"Advance: {stat} is {rolled} for good", stat, figure)
