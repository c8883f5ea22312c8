"""The lists' own ways with captives and the dead, through the services, and the corrections that reach them."""

import pytest
from django.urls import reverse

from campaigns.models import Team
from campaigns.rules.career import Effect, EffectKind
from campaigns.rules.refusal import Refusal
from campaigns.services import careers, gear, hiring
from pitfighter.matches.services import captives
from pitfighter.matches.services.auto_play import make_first_allowed_move
from pitfighter.matches.services.house_captives import captive_moves
from pitfighter.transfers.team_export import team_file_json
from tests.background import exported, imported
from tests.campaigns.warbands.lists import found, lose, task
from tests.factories import group, hero
from tests.snapshots import snapshotted
from tests.table import card, carried, fresh, roster, sequence, sheet, warrior
from tests.transfers.rosters import import_roster, read

LAD_FELL = {"Red Lad": "Boss"}


@snapshotted
def give(name, item):
    careers.record(warrior(name).hired_in, warrior(name), [Effect(EffectKind.GAINS, slug=item, amount=10)])


def stash(team):
    return [each.item for each in roster(team).stash]


def units(team):
    return [each.unit.slug for each in roster(team).sheets]


def titles(team):
    return [each.title for each in sequence(team).optional_tasks()]


@snapshotted
def capture_red_vet(table, red, captor):
    gear.buy(table.by(red), team=red, item="sword", warrior=warrior("Red Vet"))
    table.answer(ours := lose(table, red, captor, "Red Vet"), (6, 1))
    table.finish(ours)
    return warrior("Red Vet")


def kill_red_lad(table, red, winner):
    """He dies with a sword. Returns Red's entrant."""
    give("Red Lad", "sword")
    table.answer(ours := lose(table, red, winner, "Red Lad"), 1)
    return ours


@pytest.fixture
def pirates(table):
    return found(table, "pirates")


@pytest.fixture
def bandits(table):
    return found(table, "hochland-bandits", group("Crows", "Crow", unit="looter"))


def test_a_pressed_hero_changes_sides_until_the_roll_is_taken_back(table, red, pirates):
    captive = capture_red_vet(table, red, pirates)
    # The Captain's 8, 1 for the win and 4 are matched by the veteran's 7 and 6.
    table.answer(pirates, (2, 2), (3, 3), task=task(pirates, "Press"))
    swabbie = roster(pirates).cards[-1].sheet
    assert (swabbie.name, swabbie.unit.slug, swabbie.profile["WS"]) == ("Red Vet", "swabbie", 4)
    assert stash(pirates) == ["sword"]
    assert fresh(captive).fate == "left"
    assert roster(pirates).breaches == []
    table.take_back(pirates)
    assert "swabbie" not in units(pirates)
    assert roster(pirates).departed == []
    assert stash(pirates) == []
    assert fresh(captive).fate == ""


def test_an_undo_takes_a_crewman_out_of_his_group_once_nothing_depends_on_him(table, red, blue, pirates):
    captive, extras = capture_red_vet(table, red, pirates), warrior("Extra 1").group
    captured_in = captive.career.get(kind=EffectKind.CAPTURED).action
    table.answer(pirates, (2, 2), (2, 3), extras.slug, task=task(pirates, "Press"))
    pressed_in = table.last_action
    assert len(roster(pirates).groups[extras]) == 3
    with pytest.raises(Refusal, match="Later actions depend"):
        table.undo(captured_in)
    table.undo(pressed_in)
    assert len(roster(pirates).groups[extras]) == 2
    assert fresh(captive).fate == ""
    table.answer(pirates, (2, 2), (2, 3), extras.slug, task=task(pirates, "Press"))
    pressed_in = table.last_action
    table.play(pirates, blue)
    with pytest.raises(Refusal, match="was fought with him"):
        table.undo(pressed_in)


def test_a_dead_henchman_stays_in_the_crew_only_while_the_pirates_won(table, red, pirates):
    match = kill_red_lad(table, red, pirates).match
    table.answer(pirates, 4, (1, 1), (6, 6), task=task(pirates, "Drag off"))
    assert "swabbie" in units(pirates)
    table.amend(match, red, out=LAD_FELL)
    assert "swabbie" not in units(pirates)
    table.amend(match, pirates, out=LAD_FELL)
    assert "swabbie" in units(pirates)
    table.void(match)
    assert "swabbie" not in units(pirates)


def test_loot_goes_back_with_a_corpse_who_never_fell(table, red, bandits):
    ours = kill_red_lad(table, red, bandits)
    table.answer(bandits, 4, task=task(bandits, "Loot Red Lad"))
    assert stash(bandits) == ["sword"]
    assert titles(bandits) == []
    with pytest.raises(Refusal, match="finished"):
        table.take_back(ours)
    table.amend(ours.match, bandits)
    assert stash(bandits) == []
    assert carried("Red Lad") == ["dagger", "sword"]
    table.amend(ours.match, bandits, out=LAD_FELL)
    assert stash(bandits) == ["sword"]


def test_a_failed_looting_is_not_tried_again(table, red, bandits):
    kill_red_lad(table, red, bandits)
    table.answer(bandits, 3, task=task(bandits, "Loot"))
    assert titles(bandits) == []


def test_the_dead_are_out_of_reach_after_another_match(table, red, blue, bandits):
    kill_red_lad(table, red, bandits)
    table.play(bandits, blue)
    assert titles(bandits) == []


def test_the_app_loots_for_a_team_that_it_plays(table, red, bandits):
    kill_red_lad(table, red, bandits)
    make_first_allowed_move(table.by(bandits), captive_moves(sequence(bandits), lambda sides: 6))
    assert stash(bandits) == ["sword"]


def test_a_man_catcher_needs_an_engine_and_its_catch_is_sent_to_hashut(table, red):
    dwarfs = found(table, "black-dwarfs", hero("Keys", "gaoler"))
    give("Keys", "man-catcher")

    def fell_red_lad():
        theirs, ours = table.settle(table.start_fight(dwarfs, red), dwarfs, out={"Red Lad": "Keys"})
        table.finish(theirs)
        table.answer(ours, 1)
        return ours

    ours = fell_red_lad()
    assert sequence(ours).next_question().question.name == "serious-injury"
    table.finish(ours)
    give("Boss", "engine-of-chaos")
    table.answer(ours := fell_red_lad(), "yes")
    assert warrior("Red Lad").captor == dwarfs
    table.finish(ours)
    xp = sheet("Boss").xp
    table.answer(dwarfs, warrior("Keys").slug, task=task(dwarfs, "Hashut"))
    assert warrior("Red Lad").fate == "killed"
    assert sheet("Boss").xp == xp + 1
    assert not card("Keys").is_fit


def test_the_cavalcade_takes_two_a_match_and_keeps_its_thralls(table):
    masks = found(table, "cursed-cavalcade")
    give("Boss", "cavalcade-misericordia")
    squads = hero("Cap", "mercenary-captain"), group("Lads", "A", "B", "C", unit="warrior")
    mercs = table.team("Mercs", *squads, warband="reikland")
    table.answer(ours := lose(table, mercs, masks, "A", "B", "C"), "yes", 5, "yes", 5)
    assert sequence(ours).next_question().question.name == "serious-injury"
    table.finish(ours)
    assert roster(mercs).cards_armed_alike(card("C")) == [card("C")]
    with pytest.raises(Refusal, match="never ransom"):
        captives.offer_terms(table.by(mercs), team=mercs, warrior=warrior("A"), gold=50)
    table.answer(masks, 3, task=task(masks, "The Throne"))
    with pytest.raises(Refusal, match="cannot be dismissed"):
        hiring.dismiss(table.by(masks), warrior=roster(masks).cards[-1].warrior)
    make_first_allowed_move(table.by(masks), captive_moves(sequence(masks), lambda sides: 3))
    assert units(masks).count("captured-thrall") == 2


def test_a_slave_is_worked_through_a_match_first(table, red, blue):
    slavers = found(table, "sons-of-hashut", group("Gits", "G1", "G2", "G3", "G4", unit="hobgoblin"))
    capture_red_vet(table, red, slavers)
    assert titles(slavers) == []
    table.play(slavers, blue)
    table.answer(slavers, 2, task=task(slavers, "Put to work"))
    assert roster(slavers).shard_count == 1


def test_a_sacrificed_lizardman_is_skinned(table):
    amazons = found(table, "amazons-lustria", group("Spears", "Spear", unit="amazon-warrior"))
    lizards = table.team(
        "Scales", hero("Priest", "skink-priest"), group("Braves", "X", "Y", unit="skink-brave"), warband="lizardmen"
    )
    table.roll_harmlessly(lizards)
    table.answer(lose(table, lizards, amazons, "Priest"), (6, 1))
    captives.sacrifice_captive(table.by(amazons), team=amazons, warrior=warrior("Priest"))
    assert stash(amazons) == ["enchanted-skins"]


def test_pirates_press_a_straggler_who_goes_with_a_void_match(table, red, pirates):
    ours, _ = table.settle(table.street_battle(pirates, red), pirates)
    table.answer(ours, 4, 4, "press-straggler", (4, 4))
    assert "swabbie" in units(pirates)
    table.void(ours.match)
    assert "swabbie" not in units(pirates)


def test_corruption_takes_a_shard_and_a_search_for_a_dead_mans_characteristic(table, red):
    court = found(table, "court-of-the-profane-pleasures-whipmaster", group("Pack", "Fang", unit="slaaneshi-hound"))
    careers.record(warrior("Boss").hired_in, court, [Effect(EffectKind.SHARDS, amount=2)])
    ours, theirs = table.settle(table.start_fight(court, red), court, out=LAD_FELL)
    table.answer(theirs, 1, 1)
    table.roll_to_purchases(ours)
    table.answer(ours, warrior("Fang").slug, "Ld", warrior("Boss").slug, task=task(ours, "Corruption"))
    assert sheet("Fang").profile["Ld"] == sheet("Red Lad").profile["Ld"]
    assert roster(court).shard_count == 1
    assert "Rare item: Boss" not in titles(ours)
    table.amend(ours.match, court)
    assert sheet("Fang").profile["Ld"] == 3
    assert roster(court).shard_count == 2


def test_ogres_with_wyrdstone_can_eat_a_team_mate(table):
    ogres = found(table, "maneaters")
    assert titles(ogres) == []
    careers.record(warrior("Boss").hired_in, ogres, [Effect(EffectKind.SHARDS, amount=1)])
    table.answer(ogres, warrior("Extra 1").slug, task=task(ogres, "Eat one"))
    assert warrior("Extra 1").fate == "killed"
    assert roster(ogres).career_entries[-1].kind == EffectKind.MEAL


def test_a_page_with_a_captive_and_a_corpse_keeps_to_its_queries(
    table, red, pirates, client, django_assert_max_num_queries
):
    table.answer(lose(table, red, pirates, "Red Vet", "Red Lad"), (6, 1), 1)
    client.force_login(Team.objects.get(pk=pirates.pk).owner.user)
    client.get(url := reverse("between_matches", args=[pirates.slug]))
    with django_assert_max_num_queries(15):
        assert "Drag off Red Lad" in client.get(url).text


def test_a_swabbie_survives_the_campaigns_file_and_the_teams(table, red, pirates):
    capture_red_vet(table, red, pirates)
    table.answer(pirates, (1, 1), (6, 6), task=task(pirates, "Press"))
    assert "swabbie" in units(imported(exported(table.campaign)).teams.get(name="Ours"))
    import_roster(table, read(team_file_json(roster(pirates)).encode()), name="Again")
    swabbie = roster(table.campaign.teams.last()).cards[-1].sheet
    assert (swabbie.unit.slug, swabbie.profile["WS"]) == ("swabbie", 4)


def test_the_captors_page_offers_its_own_fate_and_no_terms(table, red, client):
    masks = found(table, "cursed-cavalcade")
    capture_red_vet(table, red, masks)
    client.force_login(Team.objects.get(pk=masks.pk).owner.user)
    page = client.get(reverse("between_matches", args=[masks.slug])).text
    assert "The Throne of Worms" in page
    assert "Offer a ransom" not in page
