"""A match as the engine takes it, and the engine's record as a result."""

from dataclasses import replace

from campaigns.models import Incident, Match
from campaigns.rules.scenarios import RolledScenario
from campaigns.rules.simulation.match_fight import ArmedWarrior
from campaigns.rules.simulation.matchup import Matchup, MatchupTeam, MatchupWarrior, with_unlisted_rules_noted
from campaigns.rules.stored_fight import StoredFight
from pitfighter.matches.reported_result import ReportedResult
from pitfighter.matches.ringside.fight_log import FightLog
from pitfighter.matches.ringside.fighter_cards import load_fighter_cards
from pitfighter.matches.services.phases import entrants_of


def matchup_of(match: Match) -> tuple[Matchup, dict[str, ArmedWarrior]]:
    """Its line-ups as the referee would have them. Sides have their entrants' slugs, and fighters their own."""
    assert match.scenario
    assert match.line_up_limit
    fight_log = FightLog.for_match(match)
    cards = load_fighter_cards(fight_log)
    armed = {slug: ArmedWarrior(card.sheet, card.gear) for slug, card in cards.items() if card.sheet}
    teams = []
    for entrant in fight_log.entrants:
        ours = [slug for slug in armed if cards[slug].state.side == entrant.slug]
        warriors = [
            MatchupWarrior(with_unlisted_rules_noted(cards[slug].combatant, armed[slug].sheet)) for slug in ours
        ]
        teams.append(MatchupTeam(entrant.slug, str(entrant), warriors))
    matchup = Matchup(
        match.combat_book,
        teams,
        match.arena,
        RolledScenario(match.scenario, match.line_up_limit),
        gates=[entrant.gate for entrant in fight_log.entrants],
        monsters=[card.combatant for card in cards.values() if not card.sheet],
    )
    return matchup, armed


def result_of(match: Match, record: StoredFight) -> ReportedResult:
    """What the tracker makes of the fight's events. Only the record knows of a draw on time."""
    whole_fight = Incident(events=[event for step in record["steps"] for event in step["events"]])
    tracked = FightLog(match, entrants_of(match), list(match.fighters.all()), [whole_fight]).result
    return replace(tracked, winner=record["winner"], infected=record["infected"])
