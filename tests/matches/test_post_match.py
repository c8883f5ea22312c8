import pytest

from campaigns.rules.career import Effect, EffectKind
from campaigns.rules.refusal import Refusal
from campaigns.services import gear, hiring
from pitfighter.matches.services import captives, finishing
from tests.factories import group, hero, king
from tests.table import card, carried, fresh, gold, roster, sequence, sheet, warrior


@pytest.fixture
def felled(table, red, blue):
    """Red have lost, and rolled a 1 for winnings: 355 gc. These warriors are next, on the injury chart."""

    def fell(*names):
        ours, theirs = table.settle(table.start_fight(red, blue), blue, out=dict.fromkeys(names, "Blue King"))
        table.finish(theirs)
        table.answer(ours, 1)
        return ours

    return fell


def test_the_winner_types_a_four_for_fifty_gold_and_a_seven_is_refused(table, red, blue):
    ours, _ = table.settle(table.start_fight(red, blue), red)
    with pytest.raises(Refusal, match="cannot have rolled 7"):
        table.answer(ours, 7)
    table.answer(ours, 4)
    assert gold(red) == 370 + 50
    assert list(ours.team.answers.values_list("faces", "typed")) == [([4], True)]


def test_each_team_goes_at_its_own_pace(table, red, blue, green):
    ours, theirs = table.settle(table.start_fight(red, blue), red)
    with pytest.raises(Refusal, match="not reached their purchases"):
        finishing.finish_post_match(table.by(red), entrant=ours)
    with pytest.raises(Refusal, match="Only Blue or an organiser"):
        table.roll(theirs, by=red)
    table.finish(ours)
    assert fresh(ours).rating == 43
    assert fresh(ours).new_rating == 49
    assert fresh(theirs).step == "winnings"
    table.propose(red, green)


def test_a_dead_warriors_gear_is_lost_with_him(table, red, felled):
    gear.buy_style(table.by(red), team=red, warrior=warrior("Red Lad"), style="orc")
    table.answer(felled("Red Lad"), 2)
    assert warrior("Red Lad").fate == "dead"
    assert roster(red).tradable_gear == []


def test_the_robbed_lose_even_the_free_dagger(table, red, felled):
    gear.buy_style(table.by(red), team=red, warrior=warrior("Red Vet"), style="orc")
    table.answer(felled("Red Vet"), (3, 6))
    assert carried("Red Vet") == []


def test_missed_matches_count_down_with_the_teams_later_matches(table, red, blue, felled):
    ours = felled("Red Vet")
    table.answer(ours, (3, 5), 3)
    table.finish(ours)
    for left in (2, 1):
        assert sheet("Red Vet").matches_to_miss == left
        assert not table.play(blue, red).fighters.filter(name="Red Vet").exists()
    assert card("Red Vet").is_fit
    assert sheet("Red Vet").xp == 9


def test_a_captive_counts_for_rating_blocks_nobody_and_comes_home_with_his_gear(table, red, blue, felled):
    gear.buy(table.by(red), team=red, item="sword", warrior=warrior("Red Vet"))
    ours = felled("Red Vet")
    table.answer(ours, (6, 1))
    table.finish(ours)
    assert warrior("Red Vet").captor == blue
    assert roster(red).rating == 46
    assert roster(red).tradable_gear == []
    match = table.close_book(table.open_book(red, blue))
    with pytest.raises(Refusal, match="Only Blue or an organiser"):
        captives.release_captive(table.by(red), team=blue, warrior=warrior("Red Vet"))
    captives.release_captive(table.by(blue), team=blue, warrior=warrior("Red Vet"))
    assert card("Red Vet").is_fit
    assert carried("Red Vet") == ["dagger", "sword"]
    assert not match.fighters.filter(name="Red Vet").exists()


def test_a_duel_pays_only_once_an_opponent_confirms_it(table, red, blue, green, felled):
    ours = felled("Red Vet")
    table.answer(ours, (6, 5), "won")
    for outsider in (red, green):
        with pytest.raises(Refusal, match="Only Blue or an organiser"):
            table.answer(ours, "yes", by=outsider)
    assert gold(red) == 355
    assert fresh(ours).awaits_witness is True
    table.answer(ours, "yes", by=blue)
    assert gold(red) == 405
    assert sheet("Red Vet").xp == 8 + 2 + 1
    assert fresh(ours).awaits_witness is False
    assert sequence(ours).next_question().task.title == "Advance at 11 XP: Red Vet"


def test_a_hero_takes_over_from_a_dead_leader_and_no_king_can_be_hired(table, red, felled):
    ours = felled("Red King")
    table.answer(ours, (1, 3))
    assert roster(red).leader.warrior.name == "Red Vet"
    with pytest.raises(Refusal, match="hires one Pit King"):
        hiring.hire(table.by(red), team=red, unit="pit-king")


def test_heroes_who_tie_roll_off_for_the_lead(table, blue):
    team = table.team("Dogs", king("King"), hero("One"), hero("Two"))
    ours, _ = table.settle(table.start_fight(team, blue), blue, out={"King": None})
    table.answer(ours, 1, (1, 1), 2, 6)
    assert roster(team).leader.warrior.name == "Two"


def test_with_no_hero_left_the_next_one_hired_leads(table, red, felled):
    table.answer(felled("Red King", "Red Vet"), (1, 1), (1, 1))
    assert roster(red).leader is None
    hiring.hire(table.by(red), team=red, unit="troll-slayer", name="Grim")
    hiring.hire(table.by(red), team=red, unit="pit-veteran", name="Late")
    assert [each.warrior.name for each in roster(red).cards if each.sheet.is_leader] == ["Grim"]


def test_a_promoted_lad_leaves_his_group_and_earns_for_himself(table, blue):
    team = table.team("Dogs", king("King"), group("Lads", "Udo", "Veit"))
    ours, theirs = table.settle(table.start_fight(team, blue), team)
    table.answer(ours, 1, (6, 6), warrior("Udo").slug, "combat speed", (1, 1), "dodge", (4, 4))
    table.finish(ours, theirs)
    assert sheet("Udo").is_hero
    assert sheet("Udo").profile["A"] == 1
    assert sheet("Veit").profile["A"] == 2
    assert roster(team).rating == 27 + 7 + 7
    table.play(team, blue, wounds=[("Udo", "Blue Lad")])
    assert sheet("Udo").xp == 5
    assert sheet("Veit").xp == 4


def test_recruits_join_an_experienced_group_from_the_veterans_roll(table, red, felled):
    table.add_to_career("Red Lad", Effect(EffectKind.STAT, slug="S", amount=1), xp=2)

    def recruit(name):
        hiring.reinforce(table.by(red), team=red, group=warrior("Red Lad").group, name=name)

    with pytest.raises(Refusal, match="veterans roll"):
        recruit("Early")
    ours = felled()
    with pytest.raises(Refusal, match="veterans roll"):
        recruit("Early")
    table.answer(ours, (3, 4), task="veterans")
    recruit("One")
    recruit("Two")
    with pytest.raises(Refusal, match="needs 3 XP, and the veterans have 1 left"):
        recruit("Three")
    with pytest.raises(Refusal, match="not the roll that is due"):
        table.answer(ours, (6, 6), task="veterans")
    assert gold(red) == 355 - 2 * (35 + 6)
    assert sheet("Two").xp == 3
    assert sheet("Two").profile["S"] == 4


def test_a_group_with_no_xp_needs_no_veterans_and_stops_at_five(table, red):
    for _ in range(4):
        hiring.reinforce(table.by(red), team=red, group=warrior("Red Lad").group)
    with pytest.raises(Refusal, match="1 to 5 warriors"):
        hiring.reinforce(table.by(red), team=red, group=warrior("Red Lad").group)
    assert gold(red) == 350 - 4 * 35


def test_after_the_first_match_a_rare_item_takes_one_heros_one_roll(table, red, felled):
    def buy():
        gear.buy(table.by(red), team=red, item="trident")

    hiring.hire(table.by(red), team=red, unit="pursuer")
    buy()
    ours = felled("Red Vet")
    table.answer(ours, (4, 4))
    with pytest.raises(Refusal, match="is rare"):
        buy()
    hiring.hire(table.by(red), team=red, unit="pit-veteran", name="Latecomer")
    search = f"search:{warrior('Red King').slug}"
    assert [task.key for task in sequence(ours).optional_tasks() if task.kind != "seek"] == ["veterans", search]
    table.answer(ours, "trident", (3, 4), task=search)
    buy()
    with pytest.raises(Refusal, match="is rare"):
        buy()
    assert gold(red) == 355 - 30 - 35 - 25
