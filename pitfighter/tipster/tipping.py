"""Working out a tip. It takes seconds, so never call this in a transaction."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from django.conf import settings
from django.core.cache import cache

from campaigns.models import Campaign
from campaigns.roster import Roster
from campaigns.rules.combat.vocabulary.combat_book import CombatBook
from campaigns.rules.simulation.estimates import Estimate, estimate
from campaigns.rules.simulation.fighters.participants import participants_for
from campaigns.rules.simulation.left_out import rules_left_out
from campaigns.rules.simulation.matchup import Matchup, MatchupTeam
from pitfighter.tipster.matchups import BARE_OVAL, ArenaAndGates, in_founding_order, matchup_team, tip_inputs_digest
from wagers.tips import Tip

# The same dice for every tip, so that asking again never gets another price.
SEED = "tipster"
KEPT_FOR_SECONDS = 3600


def tip_for(
    campaign: Campaign,
    rosters: Iterable[Roster],
    book: CombatBook,
    fights: int | None = None,
    setting: ArenaAndGates = BARE_OVAL,
) -> Tip:
    """A fixture and a spar often ask about the same rosters, so a recent answer is given again."""
    rosters, fights = in_founding_order(rosters), fights or settings.TIP_FIGHTS
    digest = tip_inputs_digest(campaign, rosters, setting)
    key = f"tip:{fights}:{digest}"
    tip: Tip | None = cache.get(key)
    if tip is None:
        teams = [matchup_team(roster, book) for roster in rosters]
        tip = replace(tip_from_estimate(teams, simulate_fights(teams, book, fights, setting)), digest=digest)
        cache.set(key, tip, KEPT_FOR_SECONDS)
    return tip


def simulate_fights(
    teams: Sequence[MatchupTeam], book: CombatBook, fights: int, setting: ArenaAndGates = BARE_OVAL
) -> Estimate:
    gates = [setting.gates[team.slug] for team in teams] if setting.gates else ()
    return estimate(Matchup(book, teams, setting.arena, gates=gates), fights, SEED)


def tip_from_estimate(teams: Sequence[MatchupTeam], result: Estimate) -> Tip:
    wins = {team: round(chance * result.fights) for team, chance in result.chances.items()}
    return Tip(result.fights, wins, {team.slug: _to_watch(team, result) for team in teams})


def rules_not_applied(teams: Sequence[MatchupTeam], book: CombatBook) -> list[dict[str, Any]]:
    """Those of the warriors' rules that the fights leave out. It plays none, so a page can call it."""
    participants = [each for team in teams for each in participants_for(team.warriors, book)]
    return [rule._asdict() for rule in rules_left_out(participants)]


def _to_watch(team: MatchupTeam, result: Estimate) -> str:
    """Whoever took most enemies out."""
    states = [each.combatant.state for each in team.warriors]
    best = max(states, key=lambda each: result.tallies[each.slug].takedowns, default=None)
    return best.name if best and result.tallies[best.slug].takedowns else ""
