"""An optional task cannot be left after a bad first die."""

import pytest
from django.urls import reverse

from campaigns.models import Answer
from campaigns.rules.career import Effect, EffectKind
from campaigns.rules.refusal import Refusal
from campaigns.services import careers, hiring
from pitfighter.matches.procedures.commitments import makes_task_compulsory
from pitfighter.matches.services import captives, dice, finishing
from tests.campaigns.warbands.lists import found, lose, task
from tests.table import fresh, roster, sequence, warrior


@pytest.mark.parametrize(
    ("key", "question", "faces", "commits"),
    [
        ("errand:a:steal", "item", [], False),
        ("errand:a:steal", "steal", [1], True),
        ("errand:a:snake", "catch", [6], True),
        ("errand:a:market", "chart:black-market", [1], False),
        ("search:a", "rarity", [6, 6], False),
        ("search:a", "price", [6], True),
        ("venture:a:banditry:1", "venture", [], True),
        ("fate:hashut:1", "escort", [], False),
        ("fate:press:a:1", "press", [1, 1], True),
        ("drag:a:b", "drag-off", [4], True),
        ("study:a", "spell", [1], True),
        ("pit:a:1:1", "pit-winner", [], False),
    ],
)
def test_what_commits_a_team(key, question, faces, commits):
    assert makes_task_compulsory(Answer(task=key, question=question, faces=faces)) is commits


def test_a_thief_who_was_seen_must_roll_for_his_neck(table, blue, visit, django_assert_max_num_queries):
    team = found(table, "reikland", gold=400)
    hiring.hire(table.by(team), team=team, unit="araby-thief", name="Fingers")
    table.roll_to_purchases(ours := lose(table, team, blue))
    table.answer(ours, "sword", 1, task=task(ours, "Steal"))
    with pytest.raises(Refusal, match="until this is done: Steal: Fingers"):
        finishing.finish_post_match(table.by(team), entrant=ours)
    phone, shop = visit(team), reverse("rare_items", args=[team.slug])
    page = phone.reads(shop)
    assert "Does he get away?" in page
    assert "Settle this first" not in page
    with django_assert_max_num_queries(15):
        phone.get(shop)
    table.answer(ours, 6)
    assert warrior("Fingers").fate == "killed"


def test_a_captive_cannot_be_let_go_or_ransomed_after_a_poor_offer_to_join(table, red, visit):
    pirates = found(table, "pirates")
    table.answer(ours := lose(table, red, pirates, "Red Vet"), (6, 1))
    table.finish(ours)
    table.answer(pirates, (1, 1), task=task(pirates, "Press"))
    captive = warrior("Red Vet")
    captives.offer_terms(table.by(pirates), team=pirates, warrior=captive, gold=5)
    for dodge in (
        lambda: captives.release_captive(table.by(pirates), team=pirates, warrior=captive),
        lambda: captives.answer_terms(table.by(red), team=red, bargain=captive.bargains.get(), on=True),
    ):
        with pytest.raises(Refusal, match="finish the roll that they have begun"):
            dodge()
    assert roster(pirates).rolls_due_in_words == ["the rest of what they have begun"]
    assert "Red Vet resists" in visit(pirates).reads(reverse("between_matches", args=[pirates.slug]))
    table.answer(pirates, (6, 6))
    assert roster(pirates).cards[-1].sheet.unit.slug == "swabbie"
    assert roster(pirates).rolls_due_in_words == []


def test_a_team_carries_on_if_another_takes_the_corpse_that_it_was_rolling_for(table, red):
    pirates = found(table, "pirates")
    table.answer(lose(table, red, pirates, "Red Lad"), 1)
    table.answer(pirates, 4, task=task(pirates, "Drag off"))
    assert fresh(pirates).is_mid_roll
    lad = warrior("Red Lad")
    careers.record(lad.hired_in, lad, [Effect(EffectKind.STORY, "Looted", "stripped")])
    assert sequence(pirates).next_question() is None
    dice.resume_stalled_sequence(table.by(pirates), subject=pirates)
    assert not fresh(pirates).is_mid_roll
