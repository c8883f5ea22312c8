from functools import partial

import pytest

from campaigns.models import Bargain, Team
from campaigns.rules.career import Effect, EffectKind
from campaigns.rules.refusal import Refusal
from campaigns.services import gear
from pitfighter.matches.services import captives
from tests.campaigns.warbands.lists import found, lose, task
from tests.factories import hero
from tests.snapshots import snapshotted
from tests.table import card, carried, fresh, gold, roster, sequence, sheet, warrior


@snapshotted
def capture(table, red, captor):
    gear.buy(table.by(red), team=red, item="sword", warrior=warrior("Red Vet"))
    table.answer(ours := lose(table, red, captor, "Red Vet"), (6, 1))
    table.finish(ours)
    table.set_gold(captor, 100)
    return warrior("Red Vet")


@pytest.fixture
def captured_by(table, red):
    """Red's veteran, with a sword, on 9 XP. Red have 345 gc, and the captor 100."""
    return partial(capture, table, red)


def answer(table, team, on=True):
    captives.answer_terms(table.by(team), team=team, bargain=Bargain.objects.last(), on=on)


def stash(team):
    return [each.item for each in roster(team).stash]


def test_a_ransom_is_paid_only_when_the_other_owner_agrees(table, red, blue, green, captured_by):
    captive = captured_by(blue)
    with pytest.raises(Refusal, match="no say"):
        captives.offer_terms(table.by(green), team=green, warrior=captive, gold=1)
    captives.offer_terms(table.by(blue), team=blue, warrior=captive, gold=400)
    with pytest.raises(Refusal, match="Only Red can take"):
        answer(table, blue)
    with pytest.raises(Refusal, match="55 gc short"):
        answer(table, red)
    stale = Bargain.objects.get()
    captives.offer_terms(table.by(red), team=red, warrior=captive, gold=40)
    with pytest.raises(Refusal, match="no longer on offer"):
        captives.answer_terms(table.by(red), team=red, bargain=stale, on=True)
    answer(table, blue)
    assert gold(red) == 305
    assert gold(blue) == 140
    assert card("Red Vet").is_fit
    assert carried("Red Vet") == ["dagger", "sword"]


def test_an_exchange_frees_both(table, red, blue, captured_by):
    captive = captured_by(blue)
    table.answer(theirs := lose(table, blue, red, "Blue Vet"), (6, 1))
    table.finish(theirs)
    captives.offer_terms(table.by(red), team=red, warrior=captive, gold=None, exchange=warrior("Blue Vet"))
    answer(table, blue)
    assert card("Red Vet").is_fit
    assert card("Blue Vet").is_fit


def test_a_sale_pays_five_a_pip_and_the_captor_keeps_the_gear(table, red, captured_by):
    team = found(table, "reikland")
    captured_by(team)
    table.answer(team, 4, task=task(team, "Sell"))
    assert gold(team) == 120
    assert stash(team) == ["sword"]
    assert warrior("Red Vet").fate == "sold"
    assert roster(red).rating == 32
    table.take_back(team)
    assert gold(team) == 100
    assert stash(team) == []
    assert warrior("Red Vet").captor == team
    assert roster(red).rating == 46


def test_a_sold_leader_is_succeeded_at_once(table, red):
    team = found(table, "reikland")
    table.answer(ours := lose(table, red, team, "Red King"), (6, 1))
    table.finish(ours)
    table.roll(team, task=task(team, "Sell"))
    assert roster(red).leader.warrior.name == "Red Vet"


def test_selling_a_vampire_with_no_necromancer_ends_his_team(table):
    undead = found(table, "undead")
    mercs = table.team(
        "Mercs", hero("Cap", "mercenary-captain"), hero("A", "champion"), hero("B", "champion"), warband="reikland"
    )
    table.answer(ours := lose(table, undead, mercs, "Boss"), (6, 1))
    table.finish(ours)
    table.answer(mercs, 1, task=task(mercs, "Sell"))
    assert fresh(undead).status == Team.Status.RETIRED
    with pytest.raises(Refusal, match="final"):
        table.take_back(mercs)


def test_each_list_has_only_its_own_fates(table, blue, captured_by):
    captive = captured_by(blue)
    assert [each.title for each in sequence(blue).optional_tasks()] == ["Red Vet, In the Pit"]
    for verb in (captives.sacrifice_captive, captives.raise_captive_as_zombie):
        with pytest.raises(Refusal, match="do not do that"):
            verb(table.by(blue), team=blue, warrior=captive)


@pytest.mark.parametrize("warband", ["cult-of-the-possessed", "carnival-of-chaos"])
def test_a_sacrifice_earns_the_leader_one_xp(table, captured_by, warband):
    team = found(table, warband)
    captives.sacrifice_captive(table.by(team), team=team, warrior=captured_by(team))
    assert sheet("Boss").xp == 22 + 1
    assert stash(team) == ["sword"]
    assert warrior("Red Vet").fate == "killed"


def test_the_undead_make_a_free_zombie(table, captured_by):
    team = found(table, "undead")
    captives.raise_captive_as_zombie(table.by(team), team=team, warrior=captured_by(team))
    assert gold(team) == 100
    assert stash(team) == ["sword"]
    assert roster(team).cards[-1].sheet.unit.name == "Zombie"
    assert roster(team).size == 4


def test_in_the_pit_a_win_pays_gold_xp_and_gear_once_the_captives_owner_vouches(table, red, blue, green, captured_by):
    captured_by(blue)
    king, key = warrior("Blue King").slug, task(blue, "Red Vet")
    table.answer(blue, king, "enough", king, task=key)
    for other in (blue, green):
        with pytest.raises(Refusal, match="Only Red or an organiser"):
            table.answer(blue, "yes", by=other)
    table.answer(blue, "yes", by=red)
    assert gold(blue) == 150
    assert stash(blue) == ["sword"]
    assert sheet("Blue King").xp == 24
    assert warrior("Red Vet").fate == "killed"
    assert sequence(blue).next_question().task.title == "Advance at 24 XP: Blue King"


@pytest.mark.parametrize(("face", "freed"), [(3, False), (4, True)])
def test_in_the_pit_a_captive_who_wins_is_paid_and_may_go_free(table, red, blue, green, captured_by, face, freed):
    captured_by(blue)
    table.answer(
        blue, warrior("Blue King").slug, warrior("Blue Vet").slug, "enough", "captive", task=task(blue, "Red Vet")
    )
    table.answer(blue, "yes", by=red)
    table.answer(blue, (3, 6), (2, 2), face)
    assert gold(red) == 395
    assert sheet("Red Vet").xp == 11
    assert card("Red Vet").is_fit == freed
    assert carried("Blue King") == ["dagger"]
    assert sheet("Blue Vet").profile["M"] == 3
    assert sequence(blue).optional_tasks() == []
    table.play(blue, green)
    assert bool(sequence(blue).optional_tasks()) != freed


def test_in_the_pit_waits_for_the_roster_to_unlock(table, blue, green, captured_by):
    captured_by(blue)
    table.open_book(blue, green)
    assert sequence(blue).optional_tasks() == []


def test_the_spell_of_awakening_raises_a_dead_enemy_hero_once(table, red):
    team = found(table, "undead", hero("Necro", "necromancer"))
    table.add_to_career("Necro", Effect(EffectKind.SPELL, slug="necromancy:spell-of-awakening"))
    gear.buy(table.by(red), team=red, item="sword", warrior=warrior("Red Vet"))
    table.answer(ours := lose(table, red, team, "Red Vet", "Red Lad"), (1, 1), 1)
    corpse, before = warrior("Red Vet"), roster(team).rating
    assert captives.awakenable_heroes(team) == [corpse]
    captives.awaken_dead_hero(table.by(team), team=team, warrior=corpse)
    zombie = roster(team).cards[-1]
    assert zombie.sheet.profile["WS"] == 4
    assert zombie.sheet.skills == []
    assert zombie.sheet.advance_thresholds == []
    assert sorted(each.item for each in zombie.gear) == ["dagger", "sword"]
    assert roster(team).rating == before + 5 + 8
    assert captives.awakenable_heroes(team) == []
    with pytest.raises(Refusal, match="finished"):
        table.take_back(ours)
