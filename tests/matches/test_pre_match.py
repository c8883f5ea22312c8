import pytest

from campaigns.models import Phase, Role
from campaigns.rules.arena import Arena
from campaigns.rules.career import Effect, EffectKind
from campaigns.rules.refusal import Refusal
from campaigns.services import hiring
from pitfighter.matches.services import dice, endings, line_ups, proposals, starting
from tests.factories import group, hero, king
from tests.table import fresh, gold, sheet

OLD_WOUND = Effect(EffectKind.CONDITION, slug="old-battle-wound")
LAID_UP = Effect(EffectKind.MISS, amount=2)


def picked(match):
    return [fighter.name for fighter in match.fighters.filter(role=Role.PICKED)]


def pick(table, match, team, *names):
    fighters = list(match.fighters.filter(name__in=names))
    line_ups.pick_line_up(table.by(team), entrant=table.entrant(match, team), fighters=fighters)


@pytest.fixture
def dozen(table):
    squads = group("X", *"ABCDE"), group("Y", *"FGHIJ", unit="pursuer")
    return table.team("Dozen", king("King"), hero("Vet"), *squads)


def test_a_match_has_two_to_eight_teams(table):
    sides = [table.team(f"Team{number}") for number in range(9)]
    for wrong in (sides[:1], sides):
        with pytest.raises(Refusal, match="2 to 8 teams"):
            table.propose(*wrong)
    table.play(*sides[:8])
    assert [sheet(f"Team{number} King").xp for number in range(9)] == [22, *[21] * 7, 20]


def test_each_team_needs_its_own_owner_somebody_fit_and_no_other_match(table, red, blue, green):
    with pytest.raises(Refusal, match="same owner"):
        table.propose(red, table.team("Second", owner=red.owner))
    for name in ("Green King", "Green Vet", "Green Lad"):
        table.add_to_career(name, LAID_UP)
    with pytest.raises(Refusal, match="nobody fit"):
        table.propose(red, green)
    table.propose(red, blue)
    with pytest.raises(Refusal, match="not finished Match 1"):
        table.propose(blue, table.team("Grey"))


def test_a_player_cannot_propose_a_match_between_others(table, red, blue, green):
    with pytest.raises(Refusal, match="Only an owner with a team in this match"):
        proposals.propose_match(table.by(green), teams=[red, blue], arena=Arena())


def test_the_odds_wait_for_every_owner_and_for_the_gates(table, red, blue):
    match = proposals.propose_match(table.by(red), teams=[red, blue], arena=Arena()).match
    with pytest.raises(Refusal, match="accepted by Blue"):
        starting.post_odds(table.by(red), match=match)
    with pytest.raises(Refusal, match="Only Blue or an organiser"):
        proposals.accept_match(table.by(red), entrant=table.entrant(match, blue))
    proposals.accept_match(table.by(blue), entrant=table.entrant(match, blue))
    with pytest.raises(Refusal, match="Draw for gates"):
        starting.post_odds(table.by(red), match=match)
    table.answer(match, 4, 1)
    assert [entrant.gate for entrant in match.entrants.all()] == ["west", "north"]


def test_the_odds_rate_the_whole_roster_and_then_stay_put(table, red, blue):
    table.add_to_career("Red Vet", LAID_UP, xp=51)
    match = table.open_book(red, blue)
    table.add_to_career("Blue King", xp=500)
    board = [(e.rating, e.odds_first, e.odds_second, e.high_man) for e in table.close_book(match).entrants.all()]
    assert board == [(94, 1, 4, True), (43, 1, 6, False)]


def test_wounds_and_scenario_cannot_be_rolled_early(table, red, blue):
    table.add_to_career("Red Vet", OLD_WOUND)
    match = table.open_book(red, blue)
    with pytest.raises(Refusal, match="not the roll that is due"):
        table.roll(match, task="scenario")
    table.close_book(match)
    with pytest.raises(Refusal, match="not the roll that is due"):
        dice.roll(table.by(red), subject=match, task="scenario")


def test_a_one_benches_a_warrior_and_the_unfit_do_not_roll(table, red, blue):
    table.add_to_career("Red Vet", OLD_WOUND, OLD_WOUND)
    table.add_to_career("Blue Vet", OLD_WOUND, LAID_UP)
    match = table.close_book(table.open_book(red, blue))
    table.answer(match, 5, 1)
    assert picked(table.pick_line_ups(match)) == ["Red King", "Red Lad", "Blue King", "Blue Lad"]


def lone_old_king(table, name):
    table.add_to_career(f"{name} King", OLD_WOUND)
    table.add_to_career(f"{name} Vet", LAID_UP)
    table.add_to_career(f"{name} Lad", LAID_UP)


def test_a_wholly_benched_team_loses_unpaid_while_its_injured_recover(table, red, blue):
    lone_old_king(table, "Red")
    match = table.close_book(table.open_book(red, blue))
    table.answer(match, 1)
    table.pick_line_ups(match)
    for winner, why in ((red, "took the field"), (None, "cannot be a draw")):
        with pytest.raises(Refusal, match=why):
            table.record(match, winner)
    ours, _ = table.settle(match, blue)
    assert ours.outcome == "lost"
    assert ours.step == "purchases"
    assert gold(red) == 345
    assert sheet("Red King").xp == 20
    assert sheet("Red Vet").matches_to_miss == 1


def test_with_nobody_on_any_side_the_match_is_abandoned(table, red, blue):
    lone_old_king(table, "Red")
    lone_old_king(table, "Blue")
    match = table.close_book(table.open_book(red, blue))
    table.answer(match, 1, 1)
    assert fresh(match).phase == Phase.ABANDONED
    assert gold(red) == 350
    assert gold(blue) == 350
    with pytest.raises(Refusal, match="that step is finished"):
        table.take_back(match)


def test_champions_are_the_fit_warriors_with_the_most_xp_and_the_owner_breaks_a_tie(table, red, blue):
    table.add_to_career("Red King", LAID_UP)
    table.add_to_career("Blue Vet", xp=12)
    match = table.close_book(table.open_book(red, blue))
    table.roll(match, throw=lambda sides: 1)
    assert picked(match) == ["Red Vet"]
    assert fresh(match).phase == Phase.LINE_UPS
    with pytest.raises(Refusal, match="Blue Lad cannot fight"):
        pick(table, match, blue, "Blue Lad")
    pick(table, match, blue, "Blue Vet")
    ours, theirs = table.settle(match, red)
    table.answer(ours, 3)
    table.answer(theirs, 3)
    assert gold(red) == 345 + 25 + 50
    assert gold(blue) == 345 + 40


def test_at_most_ten_fight_and_at_least_one(table, dozen, blue):
    match = table.close_book(table.open_book(dozen, blue))
    table.answer(match, (3, 4))
    with pytest.raises(Refusal, match="Only 10 warriors may fight, and you picked 11"):
        pick(table, match, dozen, "King", *"ABCDEFGHIJ")
    with pytest.raises(Refusal, match="at least one"):
        pick(table, match, dozen)
    with pytest.raises(Refusal, match="Blue King cannot fight for Dozen"):
        pick(table, match, dozen, "Blue King")


def test_even_the_odds_caps_every_team_and_a_smaller_one_fields_what_it_has(table, dozen, blue):
    match = table.start_fight(dozen, blue, scenario=[(6, 6), 2])
    assert len(picked(match)) == 4 + 3
    with pytest.raises(Refusal, match="Only 4 warriors"):
        pick(table, match, dozen, *"ABCDE")


def test_the_last_free_line_up_is_preselected_along_with_any_newcomer(table, dozen, blue):
    match = table.start_fight(dozen, blue)
    pick(table, match, dozen, "Vet", "B", "J")
    table.finish(*table.settle(match, dozen))
    table.finish(*table.settle(table.start_fight(dozen, blue, scenario=[(1, 1)]), dozen))
    hiring.hire(table.by(dozen), team=dozen, unit="pit-veteran", name="New")
    match = table.close_book(table.open_book(dozen, blue))
    table.answer(match, (3, 4))
    match, entrant = fresh(match), table.entrant(match, dozen)
    choices = line_ups.eligible_fighters(match, entrant, list(match.fighters.all()))
    assert [fighter.name for fighter in line_ups.preselected_fighters(match, entrant, choices)] == [
        "Vet",
        "B",
        "J",
        "New",
    ]


def test_any_owner_calls_off_until_the_book_closes_and_then_it_takes_them_all(table, red, blue, green):
    match = table.close_book(table.open_book(red, blue))
    with pytest.raises(Refusal, match="book has closed"):
        endings.call_off(table.by(red), match=match)
    with pytest.raises(Refusal, match="Only an organiser"):
        endings.abandon(table.by(red), match=match)
    endings.offer_to_abandon(table.by(red), entrant=table.entrant(match, red), on=True)
    assert fresh(match).phase == Phase.SCENARIO
    endings.offer_to_abandon(table.by(blue), entrant=table.entrant(match, blue), on=True)
    assert fresh(match).phase == Phase.ABANDONED
    table.propose(red, green)


def test_an_offer_to_abandon_lapses_when_the_fight_begins(table, red, blue):
    match = table.close_book(table.open_book(red, blue))
    endings.offer_to_abandon(table.by(red), entrant=table.entrant(match, red), on=True)
    table.pick_line_ups(match)
    endings.offer_to_abandon(table.by(blue), entrant=table.entrant(match, blue), on=True)
    assert fresh(match).phase == Phase.FIGHT


def test_a_spectator_cannot_move_the_match_on(table, red, blue, green):
    match = table.open_book(red, blue)
    for verb in (starting.close_book, endings.call_off):
        with pytest.raises(Refusal, match="Only an owner with a team in this match"):
            verb(table.by(green), match=match)
    table.close_book(match)
    with pytest.raises(Refusal, match="Only Red, Blue or an organiser"):
        table.roll(match, by=green)
