import pytest

from campaigns.gateway import Actor
from campaigns.models import Phase
from campaigns.rules.refusal import Refusal
from campaigns.services import gear, hiring
from pitfighter.matches.services import endings, finishing, starting
from tests.factories import group, king
from tests.table import fresh, gold, roster, sequence, warrior
from wagers import services as wagers
from wagers.models import Wager


@pytest.fixture
def match(table, red, blue):
    return table.open_book(red, blue)


def sell(table, match, team, item):
    piece = next(each for each in roster(team).tradable_gear if each.item == item)
    wagers.sell_gear_to_raise_wager(table.by(team), match=match, gear=piece)


def test_a_stake_leaves_the_treasury_at_once_and_can_be_changed(table, match, red):
    table.place_wager(match, red, 30)
    assert gold(red) == 320
    table.place_wager(match, red, 350)
    assert gold(red) == 0
    table.place_wager(match, red, 5)
    assert gold(red) == 345
    assert Wager.objects.in_force().count() == 1


def test_a_refused_change_leaves_the_old_wager_standing(table, match, red):
    table.place_wager(match, red, 30)
    with pytest.raises(Refusal, match="1 gc short"):
        table.place_wager(match, red, 351)
    assert gold(red) == 320
    assert Wager.objects.in_force().get().stake == 30


def test_an_owner_backs_their_own_team_with_five_or_more_and_cannot_withdraw(table, match, red, blue):
    with pytest.raises(Refusal, match="can back nobody else"):
        table.place_wager(match, red, 10, on=blue)
    with pytest.raises(Refusal, match="at least 5 gc"):
        table.place_wager(match, red, 4)
    table.place_wager(match, red, 5)
    with pytest.raises(Refusal, match="compulsory"):
        wagers.withdraw_wager(table.by(red), match=match, seat=red.owner)


def test_an_owners_second_team_cannot_bet_on_either_side(table, match, red, blue):
    second = table.team("Second", owner=red.owner)
    for side in (red, blue):
        with pytest.raises(Refusal, match="from their treasury alone"):
            table.place_wager(match, second, 25, on=side)


def test_a_spectator_stakes_up_to_fifty_and_can_withdraw(table, match, red, green):
    for stake in (0, 51):
        with pytest.raises(Refusal, match="1 to 50 gc"):
            table.place_wager(match, green, stake, on=red)
    table.place_wager(match, green, 50, on=red)
    assert gold(green) == 300
    wagers.withdraw_wager(table.by(green), match=match, seat=green.owner)
    assert gold(green) == 350


def test_a_spectator_with_two_teams_still_has_one_wager(table, match, red, blue, green):
    second = table.team("Second", owner=green.owner)
    table.place_wager(match, green, 25, on=red)
    table.place_wager(match, second, 25, on=blue)
    assert gold(green) == 350
    assert gold(second) == 325
    assert Wager.objects.in_force().count() == 1


def test_nobody_stakes_another_players_gold_but_an_organiser(table, match, red, blue):
    wager = {"match": match, "purse": red, "backs": table.entrant(match, red), "stake": 100}
    with pytest.raises(Refusal, match="Only Red or an organiser"):
        wagers.place_wager(table.by(blue), **wager)
    wagers.place_wager(table.as_organiser(), **wager)
    assert Wager.objects.get().bettor == red.owner


def test_a_wager_sent_twice_is_one_wager_and_is_paid_once(table, red, blue):
    table.set_gold(red, 100)
    match = table.open_book(red, blue)
    tap = Actor(red.owner)
    for _ in range(2):
        wagers.place_wager(tap, match=match, purse=red, backs=table.entrant(match, red), stake=20)
    assert gold(red) == 80
    assert Wager.objects.count() == 1
    table.pick_line_ups(table.close_book(match))
    table.settle(match, red)
    with pytest.raises(Refusal, match="already stands"):
        table.confirm(match, blue)
    assert gold(red) == 180


def test_staked_gold_cannot_be_spent_by_any_route(table, match, red, green):
    table.set_gold(green, 40)
    table.place_wager(match, green, 10, on=red)
    by, lads = table.by, warrior("Green Lad").group
    for spend in (
        lambda: hiring.hire(by(green), team=green, unit="pit-fighter"),
        lambda: hiring.hire(table.as_organiser(), team=green, unit="pit-veteran"),
        lambda: hiring.reinforce(by(green), team=green, group=lads),
        lambda: gear.buy_style(by(green), team=green, warrior=warrior("Green Vet"), style="undead"),
    ):
        with pytest.raises(Refusal, match=": 5 gc short"):
            spend()
    assert gold(green) == 30
    assert green.warriors.count() == 3
    assert green.groups.count() == 1


def test_the_book_waits_for_every_owner_unless_the_closer_covers_them(table, match, red, blue):
    table.place_wager(match, red, 10)
    with pytest.raises(Refusal, match="waiting for a stake from Blue"):
        starting.close_book(table.by(red), match=match)
    starting.close_book(table.by(red), match=match, cover=True)
    assert gold(red) == 340
    assert gold(blue) == 345


def test_a_closed_book_takes_and_returns_nothing(table, match, red, green):
    table.place_wager(match, green, 10, on=red)
    table.close_book(match)
    with pytest.raises(Refusal, match="has closed"):
        table.place_wager(match, red, 50)
    with pytest.raises(Refusal, match="has closed"):
        wagers.withdraw_wager(table.by(green), match=match, seat=green.owner)


def test_a_win_pays_owner_and_spectator_and_a_loss_pays_nothing(table, red, blue, green):
    table.add_to_career("Blue King", xp=301)
    match = table.open_book(red, blue)
    table.place_wager(match, red, 10)
    table.place_wager(match, blue, 25)
    table.place_wager(match, green, 50, on=blue)
    table.settle(table.pick_line_ups(table.close_book(match)), blue)
    assert gold(red) == 340
    assert gold(blue) == 350 - 25 + 33
    assert gold(green) == 350 - 50 + 66


@pytest.mark.parametrize("ending", ["draw", "called off", "abandoned"])
def test_every_stake_comes_back_when_nobody_wins(table, match, red, blue, green, ending):
    table.place_wager(match, red, 100)
    table.place_wager(match, green, 50, on=blue)
    if ending == "called off":
        endings.call_off(table.by(blue), match=match)
    elif ending == "abandoned":
        endings.abandon(table.as_organiser(), match=table.close_book(match))
    else:
        table.settle(table.pick_line_ups(table.close_book(match)), None)
    assert gold(red) == 350
    assert gold(blue) == 350
    assert gold(green) == 350


def test_a_short_owner_sells_until_the_minimum_and_no_further(table, blue):
    poor = table.team("Poor", king("K", "orc"), group("L", "A", "B"), gold=1)
    match = table.open_book(poor, blue)
    with pytest.raises(Refusal, match="must first sell gear"):
        table.close_book(match)
    sell(table, match, poor, "axe")
    sell(table, match, poor, "shield")
    assert gold(poor) == 5
    with pytest.raises(Refusal, match="no further"):
        sell(table, match, poor, "helmet")
    assert table.close_book(match).phase == Phase.SCENARIO
    assert gold(poor) == 0
    assert table.entrant(match, poor).forfeits is False


def test_an_owner_who_cannot_reach_the_minimum_sells_nothing_and_forfeits(table, blue):
    poor = table.team("Poor", king("K", items=["axe"]), group("L", "A", "B"), gold=2)
    match = table.open_book(poor, blue)
    with pytest.raises(Refusal, match="nothing is sold"):
        sell(table, match, poor, "axe")
    entrant, _ = table.settle(table.pick_line_ups(table.close_book(match)), poor)
    assert sequence(entrant).step == "advances"
    table.finish(entrant)
    assert gold(poor) == 2
    assert len(roster(poor).tradable_gear) == 1


@pytest.mark.parametrize("stage", ["propose", "open_book"])
def test_an_owner_cannot_forfeit_by_parking_gold_on_another_match(table, red, blue, green, stage):
    getattr(table, stage)(red, blue)
    other = table.open_book(green, table.team("Grey"))
    table.set_gold(red, 20)
    with pytest.raises(Refusal, match="must keep 5 gc"):
        table.place_wager(other, red, 16, on=green)
    table.place_wager(other, red, 15, on=green)


def test_a_team_in_debt_is_excused_and_keeps_its_winnings(table, blue):
    debtor = table.team("Debtor", king("K", "chaos"), group("L", "A", "B"), gold=-10)
    entrant, _ = table.settle(table.start_fight(debtor, blue), debtor)
    table.answer(entrant, 3)
    assert gold(debtor) == 30
    assert len(roster(debtor).tradable_gear) == 4


def test_eleven_all_in_wins_pass_thirty_two_bits(table, red, blue):
    table.set_gold(red, 100)
    for _ in range(11):
        table.add_to_career("Blue King", xp=roster(red).rating - roster(blue).rating)
        table.roll_harmlessly(blue)
        match = table.open_book(red, blue)
        table.place_wager(match, red, gold(red))
        ours, theirs = table.settle(table.pick_line_ups(table.close_book(match)), red)
        won = gold(red)
        table.roll_to_purchases(ours)
        finishing.finish_post_match(table.by(red), entrant=fresh(ours))
        table.finish(theirs)
        table.set_gold(red, won)
    assert gold(red) == 100 * 5**11 > 2**32
