"""Planning a team at about a given rating, with the XP, advances and gear that it would have come by."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import partial

from campaigns.rules import advances, founding, magic, ready_made_teams
from campaigns.rules.auto_play.decisions import answer_automatically, pick_at_random
from campaigns.rules.career import Effect, EffectKind, WarriorSheet, starting_xp_effect
from campaigns.rules.dice import DieRoller
from campaigns.rules.founding import TeamPlan
from campaigns.rules.ready_made_teams import BETTING_GOLD
from campaigns.rules.rulebook import Rulebook

HIGHEST_RATING = 600
# What a team has had to spend for each point that it is rated above a new one, and the most.
GOLD_PER_POINT, MOST_EXTRA_GOLD = 2, 600
# A hero earns XP about this many times as fast as a henchman.
HERO_PACE = 3
# The Lad's Got Talent is rolled again up to this often, since every group stays as it was hired.
MOST_REROLLS = 20
# A list suits a rating if it fields this many at it, and finds a use for this share of its starting gold.
ENOUGH_WARRIORS, ENOUGH_SPENT = 7, 0.85
MOST_LISTS_TRIED = 8


@dataclass(frozen=True)
class ExperiencedTeamPlan:
    plan: TeamPlan
    # For each of its squads, what has happened to the hero or the group since it was hired.
    careers: Sequence[Sequence[Effect]]
    # What is left once everyone is paid for.
    treasury: int


def plan_experienced_team(
    rules: Rulebook, blank: TeamPlan, rating: int | None, rivals: Collection[str], throw: DieRoller
) -> ExperiencedTeamPlan:
    """A ready-made team. Given a rating, it is hired within that, or else has more gold and then XP up to it."""
    pick = partial(pick_at_random, throw)
    plan = ready_made_teams.ready_made_plan(rules, blank, rivals, pick)
    when_new = founding.review_plan(rules, plan).rating
    rating = rating or when_new
    if gap := rating - when_new:
        extra_gold = min(max(0, gap) * GOLD_PER_POINT, MOST_EXTRA_GOLD)
        plan = ready_made_teams.ready_made_plan(rules, blank, rivals, pick, extra_gold, rating)
    review = founding.review_plan(rules, plan)
    sheets = [_shared_sheet(recruits[0].sheet) for _, recruits in review.squads]
    earned = _share_out(sheets, [len(squad.recruits) for squad in plan.squads], rating - review.rating)
    careers: list[Sequence[Effect]] = []
    for sheet, xp in zip(sheets, earned, strict=True):
        mates = [mate.with_effects(career) for mate, career in zip(sheets, careers, strict=False)]
        careers.append(_career(replace(sheet, team_mates=mates), xp, throw))
    return ExperiencedTeamPlan(plan, careers, max(BETTING_GOLD, rules.house.owner_minimum))


def plan_from_random_list(
    rules: Rulebook,
    blank: TeamPlan,
    lists: Sequence[str],
    rating: int | None,
    rivals: Collection[str],
    throw: DieRoller,
) -> ExperiencedTeamPlan:
    """Draws lists until one suits the rating. If none does, it takes the team that cost most."""
    undrawn, tried = list(lists), []
    for _ in range(min(len(lists), MOST_LISTS_TRIED)):
        undrawn.remove(warband := pick_at_random(throw, undrawn))
        veterans = plan_experienced_team(rules, replace(blank, warband=warband), rating, rivals, throw)
        review = founding.review_plan(rules, veterans.plan)
        if review.size >= min(ENOUGH_WARRIORS, rules.house.fighters) and review.cost >= review.purse * ENOUGH_SPENT:
            return veterans
        tried.append((review.cost, veterans))
    return max(tried, key=lambda each: each[0])[1]


def _shared_sheet(sheet: WarriorSheet) -> WarriorSheet:
    """A new henchman's own sheet lacks the XP that his group starts on."""
    return sheet if sheet.unit.is_individual else sheet.with_effects([starting_xp_effect(sheet.unit.starting_xp)])


def _share_out(sheets: Sequence[WarriorSheet], sizes: Sequence[int], points: int) -> list[int]:
    """The XP for each squad that raises the rating by these points, as far as each has anything left to learn."""
    earned, before = [0] * len(sheets), None
    while points != before:
        before = points
        for place, (sheet, size) in enumerate(zip(sheets, sizes, strict=True)):
            room = max(sheet.advance_thresholds, default=0) - sheet.xp - earned[place]
            xp = max(0, min(HERO_PACE if sheet.is_hero else 1, room, points // size))
            earned[place] += xp
            points -= xp * size
    return earned


def _career(sheet: WarriorSheet, xp: int, throw: DieRoller) -> list[Effect]:
    rules, effects = sheet.rules, list[Effect]()
    for _ in range(magic.count_first_spells_due(sheet) if sheet.is_hero else 0):
        assert sheet.lore
        effects.append(
            answer_automatically(rules, magic.learn_first_spell(sheet.with_effects(effects), sheet.lore), throw)
        )
    if xp:
        effects.append(Effect(EffectKind.BONUS_XP, f"Earned in other pits: +{xp} XP", amount=xp))
    for threshold in sheet.with_effects(effects).advances_due:
        gains = _advance(sheet.with_effects(effects), throw)
        effects += [Effect(EffectKind.ADVANCE, amount=threshold), *gains]
    return effects


def _advance(sheet: WarriorSheet, throw: DieRoller) -> Sequence[Effect]:
    rules = sheet.rules
    if sheet.is_hero:
        return answer_automatically(rules, advances.hero_advance_with_extras(sheet), throw)
    for _ in range(MOST_REROLLS):
        advance = answer_automatically(
            rules, advances.group_advance(sheet, {"lad": sheet.name}, rules.limits.heroes), throw
        )
        if not advance.promoted:
            return advance.effects
    return [advances.NOTHING_LEFT]
