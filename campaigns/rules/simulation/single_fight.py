"""One fight, and every event in it."""

from campaigns.rules.fight_events import FightEvent
from campaigns.rules.simulation.chance import seeded_chance
from campaigns.rules.simulation.left_out import rules_left_out
from campaigns.rules.simulation.matchup import Matchup
from campaigns.rules.simulation.play.fight_setup import FightSetup
from campaigns.rules.simulation.play.recorder import FightRecorder
from campaigns.rules.simulation.play.turns import play_turns
from campaigns.rules.simulation.record_format import VERSION, FightRecord, RecordedFighter, RecordedSide
from campaigns.rules.simulation.state import WAITING, SimulatedFight, SimulatedFighter, SimulatedSide


def record_fight(matchup: Matchup, seed: int | str) -> FightRecord:
    """It is the first of the fights that `estimate` plays with the same seed."""
    fight = FightSetup(matchup).set_up(seeded_chance(seed))
    sides = [_at_the_start(fight, side) for side in fight.sides]
    fight.recorder = recorder = FightRecorder(fight)
    play_turns(fight)
    recorder.ends_fight()
    left_out = rules_left_out([fighter.participant for side in fight.sides for fighter in side.line_up])
    return FightRecord(
        version=VERSION,
        scenario=fight.scenario.slug,
        sides=sides,
        steps=recorder.steps,
        winner=fight.winner,
        not_applied=[each._asdict() for each in left_out],
    )


def tracker_events(record: FightRecord) -> list[FightEvent]:
    return [FightEvent(**event) for step in record["steps"] for event in step["events"]]


def _at_the_start(fight: SimulatedFight, side: SimulatedSide) -> RecordedSide:
    fighters = [
        RecordedFighter(
            slug=each.slug,
            name=each.name,
            wounds=each.wounds,
            monster="" if side.is_team else _kind_of(fight, each),
            square=None if each.stance is WAITING else list(fight.ground.squares[each.square]),
            ticked=sorted(each.participant.fresh.combatant.ticked),
            leader="leader" in each.participant.tags,
        )
        for each in side.line_up
    ]
    return RecordedSide(slug=side.slug, name=side.name, gate=side.gate, fighters=fighters)


def _kind_of(fight: SimulatedFight, monster: SimulatedFighter) -> str:
    labels, kinds = monster.participant.combatant.labels, fight.rules.monsters.values()
    return next((kind.slug for kind in kinds if labels.issuperset((kind.slug, *kind.traits))), "")
