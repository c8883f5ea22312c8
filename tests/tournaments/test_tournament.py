import random
from collections import Counter
from contextlib import nullcontext

import pytest
from django.db import transaction
from django.urls import reverse
from hypothesis import example, given, settings
from hypothesis import strategies as st

from campaigns.models import Answer
from campaigns.rules.refusal import Refusal
from pitfighter.tournaments.bracket import build_bracket
from pitfighter.tournaments.models import Contender
from pitfighter.tournaments.services import adjustments, bouts, entries, rounds
from tests.background import exported, imported
from tests.table import fresh
from tests.tournaments.characters import ADA, BO
from tests.tournaments.evening import Evening

pytestmark = pytest.mark.django_db
SCORES = {"str": 16, "dex": 12, "con": 14, "int": 10, "wis": 10, "cha": 10}


def test_a_character_is_entered_from_a_class_a_level_and_six_scores(visit, evening):
    phone, url = visit(evening.player("Pat")), reverse("enter", args=[evening.tournament.slug])
    form = {"name": "Ada", "calling": "fighter", "level": 3, "trained": "athletics", **SCORES}
    assert "The Str score can be at most 30" in phone.send(url, "save", **form | {"str": 31}).text
    assert "Write hit dice like" in phone.send(url, "save", **form, more_dice="2d7").text
    assert phone.send(url, "save", **form, player=evening.gm).status_code == 403
    phone.send(url, "save", **form)
    assert Contender.objects.get().build == ADA
    assert "entered Ada already" in phone.send(url, "save", **form | {"name": "Twin"}).text
    visit(evening.gm).send(url, "save", **form | {"name": "Mixed"}, more_dice="2d6", ac=15, guest="Sam")
    mixed = Contender.objects.get(name="Mixed")
    assert mixed.player.name == "Sam"
    assert mixed.build.hit_dice == (10, 10, 10, 6, 6)
    assert mixed.build.armour_class == 15


def test_one_tap_fills_the_empty_places_and_there_are_2_to_64(evening):
    with pytest.raises(Refusal, match="at least 2"):
        evening.begin()
    with pytest.raises(Refusal, match="2 to 64"):
        entries.set_place_count(evening.as_gm(), tournament=evening.tournament, places=65)
    entries.set_place_count(evening.as_gm(), tournament=evening.tournament, places=30)
    evening.character("Ada")
    entries.add_shipped_npcs(evening.as_gm(), tournament=evening.tournament)
    assert len({each.name for each in Contender.objects.all()}) == 30
    with pytest.raises(Refusal, match="All 30 places"):
        evening.character("Late")


def test_the_pot_doubles_with_a_win_is_lost_with_a_bout_and_goes_home_with_a_quitter(evening, four):
    ada, _, cy, _ = four
    evening.win(ada)
    evening.win(cy)
    assert evening.state.contender_state(ada).pot == 100
    assert evening.state.contender_state(ada).pot_after_a_win == 200
    evening.draw(quitting=[cy])
    assert [each.pot for each in evening.state.contender_states] == [100, 0, 100, 0]
    assert evening.state.champion.contender == ada


def test_if_all_quit_there_is_no_champion(evening):
    everyone = [evening.character(name) for name in "AB"]
    evening.begin()
    evening.draw(quitting=everyone)
    assert fresh(evening.tournament).stage == "over"
    assert evening.state.champion is None
    assert [each.pot for each in evening.state.contender_states] == [50, 50]


def test_a_bye_doubles_nothing_and_goes_to_somebody_who_has_had_none(evening):
    a, b, _, d, _ = (evening.character(name) for name in "ABCDE")
    evening.begin()
    evening.draw()
    for winner in (b, d):
        evening.win(winner)
    evening.draw()
    assert [(each.bye_count, each.pot) for each in evening.state.states_still_in] == [(1, 50), (1, 100), (0, 100)]
    assert evening.state.contender_state(a).current_bout


def test_hp_and_spent_dice_carry_over_and_a_rest_spends_dice_one_by_one(evening, four):
    ada, bo, cy, _ = four
    evening.answer(ada, "rally")
    evening.answer(bo, "crowd")
    evening.answer(ada, 20)
    evening.answer(bo, 1)
    evening.answer(ada, 5)
    evening.win(ada, hp=10)
    evening.win(cy)
    evening.act_for(rounds.rest, ada, sides=10, face=4)
    with pytest.raises(Refusal, match="cannot have rolled 11"):
        evening.act_for(rounds.rest, ada, sides=10, face=11)
    with pytest.raises(Refusal, match="has rested, and cannot also get drunk"):
        evening.act_for(rounds.drink, ada)
    evening.act_for(rounds.rest, ada, sides=10, throw=lambda sides: 1)
    with pytest.raises(Refusal, match="no d10 hit die left"):
        evening.act_for(rounds.rest, ada, sides=10)
    with pytest.raises(Refusal, match="Only a GM"):
        evening.act_for(rounds.take_back_rest_or_drink, ada)
    evening.act_for(rounds.drink, cy)
    with pytest.raises(Refusal, match="cannot also rest"):
        evening.act_for(rounds.rest, cy, sides=10)
    evening.draw()
    first, second = evening.bout_of(ada).replay().state.fighters
    assert first.hp == 10 + 6 + 3
    assert first.unspent_hit_dice == []
    assert first.drunk is False
    assert second.drunk is True
    assert list(Answer.objects.filter(title="Ada rests").values_list("faces", "typed")) == [([4], True), ([1], False)]


def test_temporary_hp_and_drink_end_with_the_bout(evening):
    ada, *others = (evening.character(name) for name in ("Ada", *"BCDEFGH"))
    evening.begin()
    with pytest.raises(Refusal, match="between bouts"):
        evening.act_for(rounds.drink, ada)
    evening.draw()
    for winner in (ada, *others[1::2]):
        evening.win(winner)
    evening.act_for(rounds.drink, ada)
    evening.draw()
    evening.answer(ada, 6)
    for winner in (ada, others[3]):
        evening.win(winner)
    evening.draw()
    assert evening.bout_of(ada).replay().state.fighters[0].condition_labels == []
    assert evening.bout_of(ada).replay().state.fighters[0].temporary_hp == 0


def test_an_npc_starts_each_bout_at_full_hp_and_its_spent_dice_stay_spent(evening):
    npcs = [evening.npc(name) for name in "ABCDEFGH"]
    evening.begin()
    evening.draw()
    for number, faces, left in ((2, [1, 2, 3], 2), (3, [3, 9], 2)):
        for winner in npcs[:: 2 ** (number - 1)]:
            evening.win(winner, hp=1)
        dice = iter([1] * (16 >> number) + faces + [10] * 9)
        evening.draw_with(lambda sides, dice=dice: next(dice))
        fighter = evening.bout_of(npcs[0]).replay().state.fighters[0]
        assert fighter.hp == 28
        assert len(fighter.unspent_hit_dice) == left


def test_nobody_quits_after_the_draw_and_no_round_is_drawn_before_all_have_decided(evening, four):
    ada, _, cy, _ = four
    with pytest.raises(Refusal, match="Round 1 has been drawn"):
        rounds.stay_or_quit(evening.by(ada), contender=ada, stay=False)
    evening.win(ada)
    with pytest.raises(Refusal, match="Cy v Di must finish"):
        evening.draw()
    evening.win(cy)
    with pytest.raises(Refusal, match="Cy must first stay or quit"):
        rounds.draw_round(evening.as_gm(), tournament=evening.tournament)


def test_a_result_can_be_reopened_until_the_next_round_is_drawn(evening, four):
    ada, bo, cy, _ = four
    bout = evening.bout_of(ada)
    evening.win(ada)
    evening.act_for(rounds.stay_or_quit, ada, stay=False)
    with pytest.raises(Refusal, match="Only a GM"):
        evening.take_back(bout, evening.by(bo))
    evening.take_back(bout)
    assert evening.state.contender_state(ada).pot == 50
    assert evening.state.contender_state(ada).decision == ""
    evening.win(bo)
    evening.win(cy)
    evening.draw()
    with pytest.raises(Refusal, match="Round 2 has been drawn"):
        evening.take_back(bout)
    evening.win(cy)
    evening.take_back(evening.bout_of(cy))
    assert fresh(evening.tournament).stage == "running"
    assert evening.state.champion is None


def test_a_player_takes_back_a_typed_die_but_not_a_choice(evening, four):
    ada, bo, *_ = four
    bout = evening.bout_of(ada)
    evening.answer(ada, "rush")
    with pytest.raises(Refusal, match="Only a GM"):
        evening.take_back(bout, evening.by(ada))
    with pytest.raises(Refusal, match="Only Bos-player or a GM"):
        bouts.answer(evening.by(ada), bout=bout, side=1, reply="pass")
    bouts.answer(evening.by(bo), bout=bout, side=1, reply="pass")
    evening.answer(ada, 2)
    evening.take_back(bout, evening.by(ada))
    assert evening.bout_of(ada).replay().questions.keys() == {0, 1}


def test_the_gm_adjusts_figures_in_a_bout_and_hp_and_pots_between_them(evening, four):
    ada, bo, *_ = four
    adjustments.edit_contender(evening.as_gm(), contender=bo, name="Bo", build=BO, note="Wrong sheet")
    assert evening.bout_of(bo).replay().state.fighters[1].hp == 8
    evening.take_back(evening.bout_of(bo))
    assert fresh(bo).build == ADA
    with pytest.raises(Refusal, match="Only a GM"):
        adjustments.edit_contender(evening.by(ada), contender=ada, name="Ada", build=BO, note="Mine")
    with pytest.raises(Refusal, match="1 to 28 HP"):
        evening.win(ada, hp=29)
    evening.win(ada, hp=5)
    for what, amount in (("hp", 7), ("hit_dice", -1), ("pot", 25)):
        adjustments.adjust_contender(evening.as_gm(), contender=ada, what=what, amount=amount, note="A potion")
    standing = evening.state.contender_state(ada)
    assert standing.condition.hp == 12
    assert standing.unspent_hit_dice == [10, 10]
    assert standing.pot == 125
    evening.win(four[2])
    evening.draw()
    evening.win(ada)
    assert evening.state.contender_state(ada).pot == 250


def test_the_app_rolls_for_both_goes_on_to_damage_and_the_gm_adjusts_a_roll_that_was_seen(evening, four):
    ada, bo, *_ = four

    def roll(side, *faces, **options):
        bout, dice = evening.bout_of(ada), iter(faces)
        bouts.roll(evening.as_gm(), bout=bout, side=side, throw=lambda _: next(dice), **options)

    evening.answer(ada, "rush")
    evening.answer(bo, "rush")
    roll(None, 9, 1)
    roll(0, 10, 2, strike=True)
    roll(1, 4, strike=True)
    assert [each.hp for each in evening.bout_of(ada).replay().state.fighters] == [28, 23]
    with pytest.raises(Refusal, match="not Ada's"):
        bouts.adjust_in_bout(
            evening.as_gm(), bout=evening.bout_of(ada), side=0, what="last_roll", amount=2, note="Inspired"
        )
    bouts.adjust_in_bout(
        evening.as_gm(), bout=evening.bout_of(ada), side=1, what="last_roll", amount=2, note="Inspired"
    )
    assert evening.bout_of(ada).replay().questions[1].prompt == "damage (+3)"


def test_a_bye_is_part_of_the_same_break_and_the_entries_reopen_until_the_first_draw(evening):
    ada, _, cy, _, ed = (evening.character(name) for name in ("Ada", *"BCDE"))
    evening.begin()
    entries.reopen_entries(evening.as_gm(), tournament=evening.tournament)
    evening.character("Late")
    evening.begin()
    evening.draw()
    for winner in (ada, cy, ed):
        evening.win(winner, hp=5)
    evening.act_for(rounds.drink, ada)
    evening.draw()
    evening.win(cy)
    with pytest.raises(Refusal, match="cannot also rest"):
        evening.act_for(rounds.rest, ada, sides=10)
    evening.draw()
    assert evening.bout_of(ada).replay().state.fighters[0].drunk


def test_the_app_fights_only_npc_bouts(evening):
    ada, *_ = evening.character("Ada"), evening.npc("N1"), evening.npc("N2"), evening.npc("N3")
    evening.begin()
    evening.draw()
    with pytest.raises(Refusal, match="two NPCs"):
        bouts.fight_npc_bout(evening.as_gm(), bout=evening.bout_of(ada))
    bouts.fight_all_npc_bouts(evening.as_gm(), tournament=evening.tournament)
    assert evening.state.unfinished_bouts == [evening.bout_of(ada)]


@settings(max_examples=6)
@example(size=2, seed=1)
@example(size=64, seed=2)
@given(size=st.integers(2, 64), seed=st.integers(0, 999))
def test_any_tournament_ends_nobody_fights_twice_in_a_round_and_pots_are_doubled_stakes(size, seed):
    chance = random.Random(seed)
    with transaction.atomic():
        evening, quits = Evening(places=size), chance.random() / 3
        for number in range(size):
            evening.tournament.contenders.create(
                name=number, entered_as=ADA.as_data(), player=chance.choice([evening.gm, None])
            )
        evening.begin()
        for _ in range(7):
            if fresh(evening.tournament).stage != "over":
                quitting = [each for each in evening.state.undecided_contenders if chance.random() < quits]
                evening.draw_with(lambda sides: chance.randint(1, sides), quitting)
                for bout in evening.state.unfinished_bouts:
                    bouts.concede(evening.as_gm(), bout=bout, side=chance.randint(0, 1))
        field = evening.state
        assert field.tournament.stage == "over"
        assert len(field.states_still_in) <= 1
        assert max(Counter((b.round, each) for b in field.bouts for each in b.contenders).values(), default=1) == 1
        for each in field.contender_states:
            lost = any(bout.loser == each.contender for bout in field.bouts)
            wins = sum(bout.winner == each.contender for bout in field.bouts if bout.second)
            assert each.pot == (0 if lost else 50 * 2**wins)
        drawn = list(bracket.last_bouts) if (bracket := build_bracket(field)) else []
        for bout in drawn:
            drawn += bout.feeders
        assert sorted(bout.slug for bout in drawn) == sorted(bout.slug for bout in field.bouts)
        transaction.set_rollback(True)


def test_a_tournament_in_mid_bout_exports_imports_and_exports_the_same(evening, four):
    ada, bo, cy, _ = four
    evening.win(cy, hp=3)
    evening.act_for(rounds.rest, cy, sides=10)
    evening.answer(ada, "rush")
    copy = imported(file := exported(evening.campaign))
    assert exported(copy) == file
    assert list(copy.tournaments.get().bouts.get(second__name=bo.name).replay().questions) == [1]


@pytest.mark.parametrize(
    ("side", "what", "amount", "damage"),
    [(0, "last_damage", 2, 4 + 3 + 2), (0, "last_roll", 2, 4 + 3), (0, "last_roll", -15, 0), (1, "last_roll", 2, None)],
)
def test_after_a_hit_and_its_damage_in_one_tap_the_gm_can_adjust_either(evening, four, side, what, amount, damage):
    ada, bo, *_ = four
    for contender, reply in ((ada, "rush"), (bo, "rush"), (ada, 20), (bo, 1)):
        evening.answer(contender, reply)
    evening.roll(ada, 18, 4, strike=True)
    with pytest.raises(Refusal, match="not Bo's d20") if damage is None else nullcontext():
        bouts.adjust_in_bout(
            evening.as_gm(), bout=evening.bout_of(ada), side=side, what=what, amount=amount, note="Rage"
        )
    fighters = evening.bout_of(ada).replay().state.fighters
    assert fighters[1].build.full_hp - fighters[1].hp == (7 if damage is None else damage)
    assert [each.next_roll for each in fighters] == [0, 0]


def test_entries_that_are_open_cannot_be_reopened_and_a_fighter_withdraws_once(evening):
    with pytest.raises(Refusal, match="already taking entries"):
        entries.reopen_entries(evening.as_gm(), tournament=evening.tournament)
    entries.withdraw(evening.as_gm(), contender=(ada := evening.character("Ada")))
    with pytest.raises(Refusal, match="no longer there"):
        entries.withdraw(evening.as_gm(), contender=ada)
