"""Teams for simulated fights, in the tests and the bench."""

from dataclasses import replace
from functools import cache, partial
from random import Random

from campaigns.rules import founding
from campaigns.rules.auto_play.experienced_teams import plan_experienced_team
from campaigns.rules.career import Effect, EffectKind
from campaigns.rules.combat.combatant_builders import monster_combatant
from campaigns.rules.combat.vocabulary.combat_book import CombatBook
from campaigns.rules.fight_sides import MONSTERS, FighterState
from campaigns.rules.founding import TeamPlan
from campaigns.rules.rulebook import shipped_rules
from campaigns.rules.scenarios import RolledScenario
from campaigns.rules.simulation.matchup import Matchup, MatchupTeam, MatchupWarrior
from tests.campaigns.rules.scripts import sheet

RULES = shipped_rules()
BOOK = CombatBook(RULES)
ORDINARY = RolledScenario(RULES.scenario("one-on-one"), 10)


@cache
def veterans(warband, rating=250, seed=0):
    """The sheet and gear of each warrior of a seasoned team."""
    made = plan_experienced_team(
        RULES, TeamPlan("", "ash", "key", warband=warband), rating, (), partial(Random(seed).randint, 1)
    )
    return [
        (recruit.sheet.with_effects(career), [piece.item for piece in recruit.pieces])
        for (_, recruits), career in zip(founding.review_plan(RULES, made.plan).squads, made.careers, strict=True)
        for recruit in recruits
    ]


def man(*gear, unit="reikland:warrior", skills=(), scars=(), spells=(), xp=0, **stats):
    """M4 WS3 BS3 S3 T3 W1 I3 A1 Ld7, with a club unless he is given something else."""
    effects = [Effect(EffectKind.SKILL, slug=slug) for slug in skills]
    effects += [Effect(EffectKind.CONDITION, slug=slug) for slug in scars]
    effects += [Effect(EffectKind.SPELL, slug=key) for key in spells]
    return sheet(unit, *effects, xp=xp, **stats), [RULES.items[slug] for slug in gear or ["club"]]


def margin(fights):
    """Four standard errors of a share near a half."""
    return 2 / fights**0.5


def teams(*rosters):
    """Their slugs are a, b, c and so on."""
    return [
        MatchupTeam.from_sheets(slug, f"Team {slug.upper()}", roster, BOOK)
        for slug, roster in zip("abcdefghi", rosters, strict=False)
    ]


def given(team, *keys):
    """The team, with the rules of these entries for each of its warriors. A key is such as "traits:drunk"."""
    rules = [held for key in keys for held in BOOK.rules_of(key).applied]
    combatants = (each.combatant for each in team.warriors)
    return replace(
        team, warriors=[MatchupWarrior(replace(e, combat_rules=[*e.combat_rules, *rules])) for e in combatants]
    )


def with_beast(slug, *rosters):
    kind = RULES.monsters[slug]
    state = FighterState("beast", kind.name, MONSTERS, kind.profile["W"], kind.profile["Ld"], frozenset(kind.traits))
    scenario = RolledScenario(RULES.scenario("monster-slayers"), 10)
    return Matchup(BOOK, teams(*rosters), scenario=scenario, monsters=[monster_combatant(state, kind, BOOK)])
