from dataclasses import replace

import pytest

from campaigns.gateway import Actor
from campaigns.models import Campaign
from campaigns.rules.refusal import ConfirmationRequired, Refusal
from campaigns.services import gear, hiring, people
from tests.table import fresh, gold


def test_the_same_form_twice_acts_once(table, red):
    tap = Actor(red.owner, digest="a sword")
    first, second = (gear.buy(tap, team=red, item="sword") for _ in range(2))
    assert first == second
    assert gold(red) == 340


def test_a_spent_key_with_other_content_is_refused(table, red):
    tap = Actor(red.owner, digest="a sword")
    gear.buy(tap, team=red, item="sword")
    with pytest.raises(Refusal, match="already sent once"):
        gear.buy(replace(tap, digest="an axe"), team=red, item="axe")


def test_a_refusal_leaves_no_trace_and_does_not_spend_the_key(table, red):
    table.set_gold(red, 30)
    tap, before = Actor(red.owner), (fresh(table.campaign).revision, table.campaign.actions.count(), red.groups.count())
    with pytest.raises(Refusal):
        hiring.hire(tap, team=red, unit="pit-fighter")
    assert (fresh(table.campaign).revision, table.campaign.actions.count(), red.groups.count()) == before
    hiring.hire(tap, team=red, unit="pursuer")
    assert gold(red) == 5


def test_rows_and_roles_are_read_again_under_the_lock(table, red):
    people.set_organiser(table.as_organiser(), seat=red.owner, on=True)
    stale = fresh(red.owner)
    people.set_organiser(table.as_organiser(), seat=red.owner, on=False)
    with pytest.raises(Refusal, match="Only an organiser"):
        people.add_guest(Actor(stale), name="Ghost")


def test_an_action_keeps_its_words_when_a_name_changes(table, red):
    action = gear.buy(table.by(red), team=red, item="sword")
    type(red).objects.update(name="Scarlet")
    assert fresh(action).sentence == "Red bought: Sword for the stash, 10 gc."


heard = []


def listen(action):
    heard.append(action.sentence)


@pytest.fixture
def listening(table, red, settings):
    settings.ACTION_HOOKS_BEFORE_COMMIT = [f"{__name__}.listen"]
    heard.clear()


def test_a_listener_hears_of_a_double_tap_once(table, red, listening):
    tap = Actor(red.owner)
    for _ in range(2):
        gear.buy(tap, team=red, item="sword")
    assert heard == ["Red bought: Sword for the stash, 10 gc."]


def test_a_listener_hears_nothing_of_a_preview(table, listening):
    with pytest.raises(ConfirmationRequired):
        people.set_invite(Actor(table.as_organiser().member, shown={"link": table.campaign.invite_token}), on=False)
    assert heard == []


def test_a_listener_hears_nothing_of_a_campaign_that_is_being_built(table, red, listening):
    Campaign.objects.update(state=Campaign.State.BUILDING)
    gear.buy(table.by(red), team=red, item="sword")
    assert heard == []
