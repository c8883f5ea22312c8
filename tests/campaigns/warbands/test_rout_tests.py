import pytest

from campaigns.rules.fight_events import Stance
from pitfighter.matches.ringside import tracker
from pitfighter.matches.ringside.fight_log import FightLog
from tests.factories import group, hero, king
from tests.table import fresh

OUT, STUNNED = Stance.OUT, Stance.STUNNED


@pytest.mark.parametrize(
    ("fallen", "tester", "leadership"),
    [
        ({"King": OUT, "Lad": OUT}, "Vet", 7),
        ({"King": OUT, "Vet": OUT}, "Lad", 7),
        ({"King": OUT, "Lad": OUT, "Vet": STUNNED}, "Vet", 7),
        ({"King": OUT, "Lad": OUT, "Vet": OUT}, "King", 8),
    ],
)
def test_a_hired_slayers_leadership_of_nine_is_never_used(table, blue, fallen, tester, leadership):
    slayer = hero("Slayer", "hired-slayer", "axes")
    team = table.team("Ours", king("King"), hero("Vet"), group("Lads", "Lad"), slayer)
    match = table.start_fight(team, blue)
    for name, stance in fallen.items():
        victim = match.fighters.get(name=name).slug
        tracker.record_blow(table.by(team), match=match, striker=tracker.NOBODY, victim=victim, stance=stance)
    tracker.start_turn(table.by(team), match=match, side=table.entrant(match, team).slug)
    rout_test_on = FightLog.for_match(fresh(match)).fight.current_side.rout_test_on
    assert (rout_test_on.name, rout_test_on.leadership) == (tester, leadership)
