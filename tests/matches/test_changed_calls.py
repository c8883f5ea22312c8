"""A call's dice when its questions have changed under it, as some did after 0.1.0."""

import pytest

from campaigns.models import RefereeCall
from campaigns.rules.career import Effect, EffectKind
from campaigns.rules.fight_events import Stance
from pitfighter.matches.ringside.fight_log import FightLog
from pitfighter.matches.services import dice
from tests.background import imported
from tests.factories import group, hero, king
from tests.hosting.release_files import MID_PLAY, unpacked
from tests.matches.referee_calls import asked, call
from tests.table import Table, fresh, sequence


def standing(of):
    return [each.faces[0] for each in of.answers.filter(taken_back_in=None)]


@pytest.fixture
def frenzy(table, red, blue):
    """Four attacks at 4+, until `calm` leaves him two."""
    table.add_to_career("Red Vet", Effect(EffectKind.CONDITION, slug="frenzy"))
    return call(table, table.start_fight(red, blue), "Red Vet", "Blue King")


def calm(table):
    table.add_to_career("Red Vet", Effect(EffectKind.SKILL, slug="grizzled-veteran"))


def test_a_die_for_an_attack_that_he_no_longer_has_is_not_read_as_a_wound(table, frenzy):
    table.answer(frenzy, 4, 1, 6, by=table.organiser)
    calm(table)
    assert asked(frenzy) == "Dagger, to wound: 4+"
    table.answer(frenzy, 1, by=table.organiser)
    assert not fresh(frenzy).is_open
    assert standing(frenzy) == [4, 1, 1]


def test_a_die_taken_back_is_not_replaced_by_one_that_had_gone_astray(table, frenzy):
    table.answer(frenzy, 4, 1, 6, by=table.organiser)
    calm(table)
    table.take_back(frenzy, by=table.organiser)
    assert asked(frenzy) == "Dagger, to hit (2 of 2): 4+"
    assert standing(frenzy) == [4]


def test_a_call_with_nothing_left_to_ask_is_carried_on_from_the_dice_that_fit(table, frenzy, visit):
    table.answer(frenzy, 1, 1, 6, by=table.organiser)
    calm(table)
    assert "Carry on" in visit(table.organiser).reads(frenzy)
    dice.resume_stalled_sequence(table.as_organiser(), subject=frenzy)
    assert FightLog.for_match(frenzy.match).commentary[-1][1] == "Blue King weathers Red Vet's attack."
    assert standing(frenzy) == [1, 1]


def test_a_finished_call_keeps_its_outcome_and_is_checked_only_if_it_is_reopened(table, frenzy):
    table.answer(frenzy, 4, 1, 6, 1, 1, 4, 5, by=table.organiser)
    calm(table)
    king_ = FightLog.for_match(frenzy.match).fighter_state(frenzy.terms["foe"])
    assert king_.stance == Stance.OUT
    assert len(sequence(frenzy).answers) == 7
    table.take_back(frenzy, by=table.organiser)
    assert asked(frenzy) == "Dagger, to wound: 4+"


def test_a_net_that_was_settled_without_the_charm_meets_it_only_if_reopened(table, blue):
    red = table.team("Red", king("Wenzel"), hero("Udo"), group("Lads", "Osric", unit="pursuer", items=["net"]))
    throw = call(table, table.start_fight(red, blue), "Osric", "Blue Vet", kind="throw", distance=3)
    table.answer(throw, 4, 5, by=table.organiser)
    table.add_to_career("Blue Vet", Effect(EffectKind.GAINS, slug="lucky-charm"))
    assert "Blue Vet cannot move" in FightLog.for_match(throw.match).commentary[-1][1]
    table.take_back(throw, by=table.organiser)
    assert asked(throw) == "Blue Vet's lucky charm: 4+"
    assert standing(throw) == [4]


@pytest.mark.django_db
def test_the_net_that_a_release_left_in_the_air_keeps_its_hit_and_meets_the_charm():
    table = Table(campaign=imported(unpacked(MID_PLAY, "league.json")))
    throw = RefereeCall.objects.get(title="Net Vet throws at Charm Vet")
    assert asked(throw) == "Charm Vet's lucky charm: 4+"
    table.answer(throw, 3, 5, by=table.organiser)
    assert "Charm Vet cannot move" in FightLog.for_match(throw.match).commentary[-1][1]
