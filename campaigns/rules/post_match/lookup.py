"""Finding the post-match rules that a warrior or a warband has."""

from collections.abc import Iterable, Set
from typing import TypeVar

from campaigns.rules.career import WarriorSheet
from campaigns.rules.rulebook import Rulebook
from campaigns.rules.schema import Item, Warband
from campaigns.rules.schema.post_match import PlainKind, PlainRule, PostMatchRule

R = TypeVar("R", bound=PostMatchRule)


def rules_matching(rules: Rulebook, shape: type[R], labels: Set[str]) -> list[R]:
    return [each for each in rules.post_match_rules.values() if labels >= set(each.of) and isinstance(each, shape)]


def labels_with_gifts_and_gear(sheet: WarriorSheet, carried: Iterable[Item] = ()) -> set[str]:
    return {*sheet.labels, *(gift.slug for gift in sheet.gifts), *(item.slug for item in carried)}


def post_match_rules_of(sheet: WarriorSheet, shape: type[R], carried: Iterable[Item] = ()) -> list[R]:
    return rules_matching(sheet.rules, shape, labels_with_gifts_and_gear(sheet, carried))


def post_match_rule_of(sheet: WarriorSheet, shape: type[R], carried: Iterable[Item] = ()) -> R | None:
    return next(iter(post_match_rules_of(sheet, shape, carried)), None)


def rule_of_kind(sheet: WarriorSheet, kind: PlainKind, carried: Iterable[Item] = ()) -> PlainRule | None:
    return next((each for each in post_match_rules_of(sheet, PlainRule, carried) if each.kind == kind), None)


def warband_post_match_rules(rules: Rulebook, warband: Warband, shape: type[R]) -> list[R]:
    return rules_matching(rules, shape, {warband.slug, *warband.tags})


def rule_note(rules: Rulebook, rule: PostMatchRule) -> str:
    """A rule that comes with a skill or an item leaves the words to that."""
    source = rules.skills.get(rule.of[0]) or rules.goods.get(rule.of[0])
    return rule.note or (source.note if source else "")
