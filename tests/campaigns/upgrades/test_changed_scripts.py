"""The rules change while dice are half rolled, or after a bout or a fight is over."""

import pytest

from campaigns.models import RefereeCall
from campaigns.rules import fight, injuries
from campaigns.rules.career import Effect, EffectKind
from campaigns.rules.dice import roll
from campaigns.rules.refusal import Refusal
from campaigns.services import hiring
from pitfighter.matches.ringside import tracker
from pitfighter.tournaments.rules import attacks, rolls
from pitfighter.tournaments.rules.characters import CharacterStats
from pitfighter.tournaments.rules.constants import CONSTANTS
from pitfighter.tournaments.services import bouts
from tests.matches.referee_calls import asked, call
from tests.table import fresh, sheet, warrior
from tests.tournaments.characters import BO
from tests.tournaments.evening import Evening

SET_ASIDE = "set aside"


@pytest.fixture
def hurt(table, red, blue):
    """Red Vet has Multiple Injuries, and a 2 for how many."""
    entrant, _ = table.settle(table.start_fight(red, blue), blue, out={"Red Vet": "Blue King"})
    table.answer(entrant, 3, (1, 6), 2)
    return entrant


@pytest.fixture
def add_a_roll(monkeypatch):
    suffer = injuries._Casualty._multiple_injuries

    def with_a_surgeon(casualty):
        yield from roll("surgeon", "Is there a surgeon?")
        yield from suffer(casualty)

    return lambda: monkeypatch.setattr(injuries._Casualty, "_multiple_injuries", with_a_surgeon)


def test_a_die_is_not_read_as_the_answer_to_a_new_roll(table, red, hurt, add_a_roll, visit):
    add_a_roll()
    assert asked(hurt) == "Is there a surgeon?"
    assert SET_ASIDE in visit(red).reads(hurt)
    table.answer(hurt, 5)
    assert asked(hurt) == "How many injuries?"
    assert SET_ASIDE not in visit(red).reads(hurt)


def test_taking_back_takes_the_last_die_that_fits(table, hurt, add_a_roll):
    add_a_roll()
    table.take_back(hurt)
    assert asked(hurt) == "What became of Red Vet?"


def test_a_prompt_that_is_worded_differently_keeps_its_dice(table, red, hurt):
    hiring.rename_warrior(table.by(red), warrior=warrior("Red Vet"), name="Udo")
    assert asked(hurt) == "Injury 1 of 2"


def test_a_die_to_hit_is_still_one_when_the_score_that_it_needs_has_changed(table, red, blue):
    attack = call(table, table.start_fight(red, blue), "Red Lad", "Blue King")
    table.answer(attack, 5, 1, by=table.organiser)
    table.add_to_career("Red Lad", Effect(EffectKind.STAT, slug="WS", amount=3))
    assert sheet("Red Lad").profile["WS"] > sheet("Blue King").profile["WS"]
    assert asked(attack).startswith("Dagger, to wound")


def test_a_finished_call_shows_its_dice_and_no_numbers_that_it_was_not_rolled_by(table, red, blue, visit):
    attack = call(table, table.start_fight(red, blue), "Red Lad", "Blue King")
    assert "What you need to roll" in visit(red).reads(attack)
    table.answer(attack, 1, 1, by=table.organiser)
    table.add_to_career("Red Lad", Effect(EffectKind.STAT, slug="WS", amount=3))
    page = visit(red).reads(RefereeCall.objects.get())
    assert "Dagger, to hit (1 of 2): 4+" in page
    assert "3+" not in page


def strike(table, match, stance):
    striker, victim = (match.fighters.get(name=name).slug for name in ("Red Vet", "Blue Lad"))
    tracker.record_blow(table.as_organiser(), match=match, striker=striker, victim=victim, stance=stance)


def test_a_reports_blow_by_blow_is_as_it_was_told(table, red, blue, visit, monkeypatch):
    strike(table, match := table.start_fight(red, blue), "stunned")
    table.settle(match, red)
    monkeypatch.setattr(fight, "_commentary", lambda *blow: "Something else.")
    assert "Red Vet stuns Blue Lad." in visit(red).reads(match)


def test_later_entries_are_told_again_when_one_is_taken_back(table, red, blue):
    strike(table, match := table.start_fight(red, blue), "stunned")
    strike(table, match, "out of action")
    assert match.incidents.last().words == "Red Vet finishes Blue Lad off."
    tracker.take_back_incident(table.as_organiser(), incident=match.incidents.first())
    assert match.incidents.last().words == "Red Vet takes Blue Lad out."


@pytest.fixture
def evening(db):
    return Evening(2)


@pytest.fixture
def ada(evening):
    """She has struck Bo, who has 8 HP and AC 12, with a 10 for 15. One tap rolled that and her damage of 1 + 3."""
    ada, bo = evening.character("Ada"), evening.character("Bo", BO)
    evening.begin()
    evening.draw()
    evening.answer(ada, "rush")
    evening.answer(bo, "crowd")
    evening.answer(ada, 15)
    evening.answer(bo, 5)
    evening.roll(ada, 10, 1, strike=True)
    return ada


@pytest.fixture
def bo(evening, ada):
    return evening.bout_of(ada).second


@pytest.fixture
def add_a_parry(monkeypatch):
    throw = attacks.roll_together

    def after_a_parry(ring, *throws):
        if throws[0].damage:
            yield from rolls.ask_die(throws[0].fighter, "parry", "A parry", 6)
        yield from throw(ring, *throws)

    return lambda: monkeypatch.setattr(attacks, "roll_together", after_a_parry)


def prompt(evening, contender):
    (question,) = evening.replay_of(contender).questions.values()
    return question.prompt


def test_in_a_bout_too_a_die_is_not_read_as_the_answer_to_a_new_roll(evening, ada, add_a_parry, visit):
    add_a_parry()
    gm, bout = visit(evening.gm), evening.bout_of(ada)
    assert prompt(evening, ada) == "A parry"
    assert SET_ASIDE in gm.reads(bout)
    evening.answer(ada, 2)
    assert prompt(evening, ada) == "damage (+3)"
    assert SET_ASIDE not in gm.reads(bout)
    evening.take_back(bout)
    assert prompt(evening, ada) == "A parry"


def test_in_a_bout_too_taking_back_takes_the_last_tap_that_fits(evening, ada, bo, add_a_parry):
    evening.answer(bo, [1, 1])
    add_a_parry()
    evening.take_back(evening.bout_of(ada))
    assert prompt(evening, ada) == "What do you do?"


def test_a_bout_in_progress_keeps_the_dc_that_its_tournament_opened_with(evening, ada, bo, monkeypatch):
    evening.answer(bo, [12, 12])
    monkeypatch.setitem(vars(CONSTANTS), "crowd_dc", 30)
    assert prompt(evening, bo) == "The crowd roars: temporary HP"


def test_a_die_that_would_now_end_a_bout_is_asked_for_again(evening, ada, monkeypatch):
    monkeypatch.setattr(CharacterStats, "modifier", lambda build, ability: 9 if ability == "str" else 0)
    assert prompt(evening, ada) == "damage (+9)"
    evening.answer(ada, 1)
    assert evening.bout_of(ada).winner == ada


@pytest.fixture
def finished(evening, ada, bo):
    evening.answer(bo, [1, 1])
    evening.answer(ada, 15)
    evening.answer(bo, 5)
    evening.roll(ada, 10, 1, strike=True)
    return evening.bout_of(ada)


def test_a_finished_bout_is_shown_as_it_was_and_takes_no_more_steps(evening, finished, add_a_parry, visit, monkeypatch):
    before = visit(evening.gm).reads(finished)
    add_a_parry()
    monkeypatch.setattr(CharacterStats, "modifier", lambda build, ability: 0)
    assert visit(evening.gm).reads(finished) == before
    assert "Bo is knocked out. Ada wins." in before
    with pytest.raises(Refusal, match="The bout is over: Ada won"):
        bouts.concede(evening.as_gm(), bout=finished, side=0)


def test_a_finished_bout_reopens_at_the_last_step_that_fits(evening, ada, finished, add_a_parry):
    add_a_parry()
    evening.take_back(finished)
    assert fresh(finished).winner is None
    assert prompt(evening, ada) == "A parry"
