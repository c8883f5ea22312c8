"""A sample match at the table: the engine stands in for the miniatures, and a player writes down what happens."""

from copy import copy
from dataclasses import replace

from campaigns.gateway import Actor, service
from campaigns.models import Action, ActionKind, Match
from campaigns.rules.arena import Arena
from campaigns.rules.fight_events import EventKind, FightEvent
from campaigns.rules.scenarios import ONE_ON_ONE
from campaigns.rules.simulation.match_fight import play_match_fight
from campaigns.rules.stored_fight import StoredFight
from pitfighter.matches.ringside import tracker
from pitfighter.matches.ringside.fight_log import FightLog
from pitfighter.matches.ringside.matchup_and_result import matchup_of, result_of
from pitfighter.matches.services import results

# What bears on the result. Nobody at a table enters every charge and parry.
WORTH_ENTERING = {
    *(EventKind.TURN, EventKind.HOLDS, EventKind.YIELDS, EventKind.ENTERS, EventKind.BLOW, EventKind.STANDS),
    *(EventKind.HEALS, EventKind.REGROWS, EventKind.FIGHTS_ON, EventKind.REVIVES, EventKind.RETURNS),
    *(EventKind.GAINS_WOUND, EventKind.INFECTED),
}


def simulated_fight(match: Match, seed: str) -> StoredFight:
    """For a match whose line-ups are in. The engine knows no streets, so a street battle is fought on bare sand."""
    if not match.is_street:
        return play_match_fight(*matchup_of(match), seed)
    in_the_pit = copy(match)
    in_the_pit.scenario_slug, in_the_pit.line_up_limit = ONE_ON_ONE, match.fighters.count()
    matchup, warriors = matchup_of(in_the_pit)
    return play_match_fight(replace(matchup, arena=Arena(), gates=()), warriors, seed)


def tracker_entries(record: StoredFight) -> list[list[FightEvent]]:
    """The events of each entry that a player would make in the tracker."""
    steps = (
        [FightEvent(**each) for each in step["events"] if each["kind"] in WORTH_ENTERING] for step in record["steps"]
    )
    return [events for events in steps if events]


@service(ActionKind.STRIKE)
def add_tracker_entry(action: Action, *, match: Match, events: list[FightEvent]) -> None:
    FightLog.for_writing(action, match).add(action, events)


def record_result(actor: Actor, match: Match, record: StoredFight) -> None:
    """From the tracker, if that has seen the fight to its end."""
    if FightLog.for_match(match).fight.is_over and not match.is_street:
        tracker.submit_tracked_result(actor, match=match)
    else:
        results.record_result(actor, match=match, result=result_of(match, record))
