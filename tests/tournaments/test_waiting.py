from django.urls import reverse

from pitfighter.tournaments.services import entries
from tests.tournaments.evening import Evening


def test_the_gm_is_called_to_an_npcs_bout_and_a_first_roll_shows_while_the_other_is_awaited(db, visit):
    evening = Evening()
    ada, brute, *_ = evening.character("Ada"), *map(evening.npc, ("Brute", "Cutter", "Dregs"))
    evening.begin()
    assert "Stay or quit" not in visit(evening.gm).reads(reverse("home"))
    evening.draw()
    home = visit(evening.gm).reads(reverse("home"))
    assert home.count("Into the ring") == 1
    assert "Decide the bouts between NPCs" in home

    for each in (ada, brute):
        evening.answer(each, "rush")
    evening.answer(ada, 17)
    page = visit(ada.player).reads(evening.bout_of(ada))
    assert "Ada has rolled 17 for initiative." in page
    assert "Waiting for Brute to roll" in page


def test_a_bout_calls_only_whoever_it_is_waiting_for(visit, evening, four, gm):
    ada, bo, *_ = four

    def called():
        return ["Ada v Bo" in each.reads(reverse("home")) for each in (visit(ada.player), visit(bo.player), gm)]

    assert called() == [True, True, False]
    evening.answer(ada, "rush")
    assert called() == [False, True, False]
    for contender, reply in ((bo, "pass"), (ada, 20), (bo, 1), (ada, "shove"), (ada, 20), (bo, 1), (ada, "push")):
        evening.answer(contender, reply)
    assert called() == [False, False, True]


def test_the_gm_is_called_to_close_the_entries_once_every_place_is_taken(evening, gm):
    evening.character("Ada")
    assert "Close the entries" not in gm.reads(reverse("home"))
    entries.add_shipped_npcs(evening.as_gm(), tournament=evening.tournament)
    assert "Close the entries" in gm.reads(reverse("home"))
