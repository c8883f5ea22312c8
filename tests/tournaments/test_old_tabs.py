"""A form acts only on what its sender was shown, and says first what cannot be taken back."""

import pytest
from django.urls import reverse

from pitfighter.tournaments.models import Contender
from pitfighter.tournaments.services import adjustments, entries, rounds
from tests.table import fresh
from tests.tournaments.characters import ADA, BO


@pytest.fixture
def winner(evening, four):
    """Ada has won round 1 with 5 HP left, and so has Cy."""
    for each in four[::2]:
        evening.win(each, hp=5)
    return four[0]


def add_to_pot(evening, contender, amount):
    adjustments.adjust_contender(evening.as_gm(), contender=contender, what="pot", amount=amount, note="A side bet")


def test_an_edit_does_not_overwrite_one_that_it_has_not_seen(visit, evening):
    ada = evening.character("Ada")
    phone = visit(ada.player)
    form = phone.form(reverse("edit_contender", args=[ada.slug]), "save")
    adjustments.edit_contender(evening.as_gm(), contender=ada, name="Ada", build=BO)
    refused = form.send(name="Ada the Bold")
    assert fresh(ada).name == "Ada"
    assert fresh(ada).build == BO
    assert "2d6, Str 8, Dex 14" in phone.reads(refused)
    phone.form(refused, "save").send()
    assert fresh(ada).name == "Ada the Bold"
    assert fresh(ada).build == ADA


def test_a_new_name_in_mid_bout_is_no_step_of_the_bout(evening, four):
    adjustments.edit_contender(evening.as_gm(), contender=four[0], name="Ida", build=ADA, note="Misspelt")
    assert evening.replay_of(four[0]).state.lines == []


def test_the_entries_close_only_on_the_entrants_that_the_gm_saw(evening, gm):
    _, bo, _ = map(evening.character, ("Ada", "Bo", "Cy"))
    form = gm.form(evening.tournament, "close")
    entries.withdraw(evening.by(bo), contender=bo)
    evening.character("Di")
    refused = form.send()
    assert fresh(evening.tournament).stage == "entries"
    assert "now Ada, Cy and Di" in gm.reads(refused)
    gm.form(refused, "close").send()
    assert fresh(evening.tournament).stage == "running"


def test_filling_eight_places_does_not_fill_sixty_and_an_old_number_does_not_replace_a_new_one(evening, gm):
    fill, places = gm.form(evening.tournament, "npcs"), gm.form(evening.tournament, "places")
    entries.set_place_count(evening.as_gm(), tournament=evening.tournament, places=60)
    assert "now has 60 empty places" in gm.reads(fill.send())
    assert "now has 60 places" in gm.reads(places.send(places=9))
    assert Contender.objects.count() == 0
    assert fresh(evening.tournament).places == 60


def test_withdrawing_says_first_that_the_figures_are_lost(visit, evening):
    phone = visit((ada := evening.character("Ada")).player)
    asked = phone.form(ada, "withdraw").send()
    assert "deleted" in phone.question(asked)
    assert Contender.objects.count() == 1
    phone.agree(asked)
    assert Contender.objects.count() == 0


def test_a_round_is_not_drawn_after_a_result_that_the_gm_saw_has_been_reversed(evening, four, winner, gm):
    for contender in evening.state.undecided_contenders:
        evening.act_for(rounds.stay_or_quit, contender, stay=True)
    form = gm.form(evening.tournament, "draw")
    evening.take_back(evening.bout_of(winner))
    evening.win(four[1])
    evening.act_for(rounds.stay_or_quit, four[1], stay=True)
    refused = form.send()
    assert evening.next_round == 2
    assert "Bo and Cy" in gm.reads(refused)
    gm.form(refused, "draw").send()
    assert evening.next_round == 3


def test_the_first_draw_says_what_it_makes_final(evening, gm):
    evening.npc("Grim"), evening.npc("Grit")
    evening.begin()
    assert "pairs them at random, and cannot be taken back" in gm.reads(evening.tournament)


def test_the_app_fights_only_the_bouts_that_the_gm_saw(evening, gm):
    npcs = [evening.npc(name) for name in "ABCD"]
    evening.begin()
    evening.draw()
    form = gm.form(evening.tournament, "fight_all")
    for each in npcs[::2]:
        evening.win(each)
    evening.draw()
    form.send()
    assert list(map(str, evening.state.unfinished_bouts)) == ["A v C"]


def test_nobody_quits_with_a_pot_that_they_were_not_shown(visit, evening, winner):
    phone = visit(winner.player)
    form = phone.form(evening.tournament, "decide", stay=False)
    add_to_pot(evening, winner, -60)
    refused = form.send()
    assert evening.state.contender_state(winner).decision == ""
    assert "a pot of 40 GP" in phone.reads(refused)
    phone.form(refused, "decide", stay=False).send()
    assert evening.state.contender_state(winner).decision == "quit"


def test_the_gm_does_not_overrule_a_decision_that_the_page_did_not_show(evening, winner, gm):
    form = gm.form(winner, "decide", stay=True)
    evening.act_for(rounds.stay_or_quit, winner, stay=False)
    form.send()
    assert evening.state.contender_state(winner).decision == "quit"


def test_a_decision_is_only_for_the_round_that_it_was_asked_for(visit, evening):
    ada, *_ = (evening.character(name) for name in ("Ada", "Bo", "Cy"))
    evening.begin()
    form = visit(ada.player).form(evening.tournament, "decide", stay=False)
    evening.draw()
    assert evening.state.contender_state(ada).bye_count == 1
    assert form.send().status_code == 422
    assert evening.state.contender_state(ada).decision == ""


def test_a_pot_is_not_adjusted_twice_from_two_screens(evening, winner, gm):
    form = gm.form(winner, "adjust")
    add_to_pot(evening, winner, 25)
    refused = form.send(what="pot", amount=25, note="A side bet")
    assert evening.state.contender_state(winner).pot == 125
    assert gm.form(refused, "adjust")["note"] == "A side bet"


def test_a_hit_die_is_not_spent_on_wounds_that_have_been_healed(visit, evening, winner):
    form = visit(winner.player).form(evening.tournament, "rest")
    adjustments.adjust_contender(evening.as_gm(), contender=winner, what="hp", amount=23, note="A potion")
    form.send()
    assert evening.state.contender_state(winner).unspent_hit_dice == [10, 10, 10]


def test_an_old_tab_does_not_take_back_a_later_hit_die(visit, evening, winner):
    evening.act_for(rounds.rest, winner, sides=10, face=1)
    form = visit(winner.player).form(evening.tournament, "take_back")
    evening.act_for(rounds.rest, winner, sides=10, face=9)
    form.send()
    assert [each.amount for each in evening.state.contender_state(winner).rests_and_drinks] == [1, 9]


def test_a_player_is_warned_of_a_rest_and_not_offered_a_taking_back_that_would_be_refused(visit, evening, winner, gm):
    phone = visit(winner.player)
    assert "only the GM can take back" in phone.reads(evening.tournament)
    evening.act_for(rounds.rest, winner, sides=10)
    assert "Take that back" not in phone.reads(winner)
    assert "Take that back" in gm.reads(winner)


def test_two_screens_that_take_back_the_same_step_take_back_one(evening, four, gm):
    ada, bo, *_ = four
    for contender in (ada, bo):
        evening.answer(contender, "rush")
    for form in [gm.form(evening.bout_of(ada), "take_back") for _ in range(2)]:
        form.send()
    assert list(evening.replay_of(ada).questions) == [1]


@pytest.mark.parametrize(
    ("verb", "typed"),
    [
        ("paper", {"side": 0, "hp": 9}),
        ("adjust", {"side": 0, "what": "damage", "amount": 3, "note": "A thrown stool"}),
        ("strike_again", {}),
        ("fight", {}),
    ],
)
def test_the_gms_forms_wait_until_the_latest_step_of_a_bout_has_been_seen(evening, gm, verb, typed):
    grim, _ = evening.npc("Grim"), evening.npc("Grit")
    evening.begin()
    evening.draw()
    form = gm.form(bout := evening.bout_of(grim), verb)
    evening.adjust(grim, "damage", 3)
    refused = form.send(**typed)
    assert bout.moves.count() == 1
    assert "the bout has moved on" in gm.reads(refused)
    gm.form(refused, verb).send()
    assert bout.moves.count() == 2


def test_two_phones_answer_one_question_but_neither_answers_the_next_unseen(visit, evening, four):
    ada, bo, *_ = four
    bout, phone = evening.bout_of(ada), visit(bo.player)
    first, second = (phone.form(bout, "answer") for _ in range(2))
    evening.answer(ada, "rush")
    first.send(choice="pass")
    refused = second.send(choice="circle")
    assert "the bout has moved on" in phone.reads(refused)
    phone.form(refused, "answer").send(die1=7)
    assert list(evening.replay_of(ada).questions) == [0]


def test_a_roll_that_is_refused_for_a_missing_die_keeps_the_other(visit, evening, four):
    ada, bo, *_ = four
    for contender, reply in ((ada, "circle"), (bo, "rush"), (ada, 20), (bo, 1)):
        evening.answer(contender, reply)
    phone = visit(ada.player)
    refused = phone.form(evening.bout_of(ada), "answer").send(die1=17)
    assert phone.form(refused, "answer")["die1"] == "17"
