"""Street battles, outside gangs and exhibitions."""

import pytest

from campaigns.models import Team
from campaigns.rules.career import Effect, EffectKind
from campaigns.rules.experience import ExperienceFacts, experience_award
from campaigns.rules.exploration.loot import total_for_shards
from campaigns.rules.refusal import Refusal
from campaigns.services import gear, teams
from campaigns.standings import Standings
from pitfighter.league.honours import honour_roll
from pitfighter.matches.services import finishing, starting
from tests.campaigns.rules.scripts import RULES
from tests.campaigns.warbands.lists import task
from tests.table import fresh, gold, roster, sequence, sheet, warrior


@pytest.fixture
def gang(table):
    owner = table.player("Gus")
    gang = teams.add_gang(table.by(owner), owner=owner, name="Mob", purse=60, colour="ash", emblem="key").team
    assert not gang.is_active
    teams.approve_team(table.as_organiser(), team=gang, on=True)
    return fresh(gang)


@pytest.mark.parametrize(
    ("gaps", "xp"), [((0, 50), 0), ((51, 75), 1), ((76, 100), 2), ((101, 150), 3), ((151, 300), 4), ((301, 999), 5)]
)
def test_both_edges_of_each_underdog_band(gaps, xp):
    assert [
        experience_award(RULES, ExperienceFacts(hero=False, won=False, behind=gap, in_the_street=True)).xp
        for gap in gaps
    ] == [1 + xp] * 2


@pytest.mark.parametrize(
    ("sold", "warriors", "price"),
    [(1, 3, 45), (1, 4, 40), (3, 9, 65), (3, 10, 60), (5, 15, 70), (8, 16, 100), (12, 1, 155)],
)
def test_wyrdstone_prices(sold, warriors, price):
    assert total_for_shards(RULES, sold, warriors) == price


def test_a_street_battle_from_result_to_new_rating(table, red, blue):
    table.add_to_career("Blue King", xp=60)
    match = table.street_battle(red, blue)
    table.record(match, red, out={"Blue King": "Red Vet", "Blue Vet": "Red Lad", "Red Lad": "Blue King"})
    assert sequence(table.entrant(match, red)).next_question() is None
    table.confirm(match, blue)
    ours = table.entrant(match, red)
    # Two heroes and the winner's die: 13 finds 3 shards. The lad survives.
    table.answer(ours, 4, 4, 5, 3)
    # All gain 1 for surviving and 1 for a gap of 60; the leader 1 for the win, and the hero 1 for his victim.
    assert [sheet(name).xp for name in ("Red King", "Red Vet", "Red Lad")] == [23, 11, 2]
    table.answer(ours, (3, 4), "WS", (4, 4), "2")
    assert gold(red) == 350 + 60
    assert roster(red).shard_count == 1

    table.answer(ours, "gold", "25", task=task(ours, "Other loot"))
    with pytest.raises(Refusal, match="Only Blue or an organiser"):
        table.answer(ours, "yes")
    table.answer(ours, "yes", by=blue)
    table.answer(ours, "item", "lucky-charm", task=task(ours, "Other loot"))
    table.answer(ours, "no", by=blue)
    finishing.finish_post_match(table.by(red), entrant=ours)
    assert gold(red) == 435
    assert roster(red).stash == []
    assert fresh(ours).new_rating == 51
    assert [(team.won, team.lost) for team in Standings(table.campaign)] == [(0, 0)] * 2


def test_a_street_battle_has_no_odds_and_no_limit_of_ten(table, red, blue):
    table.set_house_rules(fighters=2)
    match = table.propose(red, blue, kind="street")
    with pytest.raises(Refusal, match="has no odds"):
        starting.post_odds(table.by(red), match=match)
    starting.start_street_battle(table.by(red), match=match)
    assert match.fighters.filter(role="picked").count() == 6
    with pytest.raises(Refusal, match="book has closed"):
        table.place_wager(match, red, 5)


def test_an_outside_gang_bets_as_a_spectator_but_never_enters_the_pit(table, red, blue, gang):
    with pytest.raises(Refusal, match="only street battles"):
        table.propose(red, gang)
    with pytest.raises(Refusal, match="roster elsewhere"):
        gear.buy(table.by(gang), team=gang, item="axe")
    match = table.open_book(red, blue)
    table.place_wager(match, gang, 50, on=red)
    table.settle(table.pick_line_ups(table.close_book(match)), red)
    assert gold(gang) == 10 + 250


def test_a_street_battle_against_an_outside_gang(table, red, gang, visit):
    with pytest.raises(Refusal, match="Enter the rating of Mob"):
        table.propose(red, gang, kind="street")
    match = table.street_battle(red, gang, gang_rating=43 + 80)
    assert visit(gang).get(f"{match.get_absolute_url()}result/").status_code == 200
    ours, theirs = table.settle(match, gang, wounds=[("Red King", "Mob", 2)], out={"Red Vet": "Mob"})
    table.answer(ours, 2, (6, 1))
    assert sheet("Red King").xp == 20 + 1 + 2 + 2
    assert warrior("Red Vet").captor == gang
    assert theirs.step == "done"
    for page in (
        match,
        gang,
        f"{gang.get_absolute_url()}affairs/",
        f"{gang.get_absolute_url()}print/",
        "/",
        table.campaign,
    ):
        assert visit(gang).get(page).status_code == 200
    table.answer(gang, 6, task=task(gang, "Sell"))
    assert gold(gang) == 90
    assert fresh(ours).step == "advances"
    assert honour_roll(table.campaign, "knockouts") == [(warrior("Red King").pk, 2)]
    assert honour_roll(table.campaign, "wounds") == []


def test_an_exhibition_runs_every_step_and_changes_nothing(table, red, blue, green, visit):
    def state():
        rows = [(t.team.gold, t.team.rating, t.won, t.lost) for t in Standings(table.campaign)]
        return rows, [
            [(c.warrior.fate, c.warrior.captor, c.warrior.group, c.sheet.effects, c.gear) for c in roster(t).all_cards]
            for t in Team.objects.all()
        ]

    table.set_gold(blue, 0)
    table.add_to_career("Blue Lad", Effect(EffectKind.MISS, amount=1))
    before = state()
    match = table.open_book(red, blue, kind="exhibition")
    table.place_wager(match, red, 1000)
    table.place_wager(match, green, 50, on=red)
    ours, theirs = table.settle(
        table.pick_line_ups(table.close_book(match)),
        red,
        out={"Red King": None, "Blue King": "Red Vet", "Blue Vet": None},
    )
    table.answer(ours, 6, (1, 1), (6, 6), "combat speed", (3, 4), "WS")
    table.answer(theirs, 6, (6, 1), (3, 6))
    table.finish(ours, theirs)
    assert state() == before
    assert "The Lad's Got Talent" in visit(green).reads(match)
    gear.buy(table.by(red), team=red, item="axe")
    with pytest.raises(Refusal, match="not for sale"):
        gear.buy(table.by(red), team=red, item="rope-hook")
