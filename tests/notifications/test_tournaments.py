"""What a 5th edition campaign's players are told."""

import pytest

from campaigns.gateway import Actor
from pitfighter.notifications.models import Notice
from pitfighter.tournaments.services import entries
from tests.notifications.players import unread
from tests.tournaments.characters import ADA
from tests.tournaments.evening import Evening


@pytest.fixture
def evening(db):
    return Evening()


@pytest.fixture
def four(evening):
    """Ada meets Bo, and Cy meets an NPC."""
    fighters = [*map(evening.character, ("Ada", "Bo", "Cy")), evening.npc("Ogre")]
    evening.begin()
    evening.draw()
    return fighters


def test_a_new_tournament_asks_each_player_until_they_enter(evening):
    ada, bo = evening.player("Ada"), evening.player("Bo")
    entries.open_tournament(evening.as_gm(), name="Spring Cup", places=4)
    entries.enter_character(
        Actor(ada), tournament=evening.campaign.tournaments.get(name="Spring Cup"), name="Ada", build=ADA
    )
    assert (unread(ada), unread(bo)) == ([], ["Spring Cup is taking entries, with 4 places and a stake of 50 GP."])


def test_the_draw_tells_each_player_of_their_own_bout(evening, four):
    ada, _, cy, _ = four
    assert unread(ada.player) == ["Your bout in round 1 of Winter Cup is ready: Ada v Bo."]
    assert unread(cy.player) == ["Your bout in round 1 of Winter Cup is ready: Cy v Ogre."]
    assert Notice.objects.get(user=cy.player.user).leads_to == evening.bout_of(cy).get_absolute_url()


def test_a_bout_asks_until_one_has_made_a_move_or_it_is_over(evening, four):
    ada, bo, _, _ = four
    evening.answer(ada, "rally")
    assert (len(unread(ada.player)), len(unread(bo.player))) == (0, 1)
    evening.win(ada)
    assert unread(bo.player) == []


def test_another_tournaments_draw_does_not_tell_of_a_bout_again(evening, four):
    entries.open_tournament(evening.as_gm(), name="Spring Cup", places=4)
    evening.tournament = evening.campaign.tournaments.get(name="Spring Cup")
    entries.add_shipped_npcs(evening.as_gm(), tournament=evening.tournament)
    entries.close_entries(evening.as_gm(), tournament=evening.tournament)
    evening.draw()
    assert unread(four[0].player) == ["Your bout in round 1 of Winter Cup is ready: Ada v Bo."]
    assert Notice.objects.filter(awaits="bout").count() == 3
