"""A service may use the roster that its caller read, but only if nothing has happened since."""

import pytest

from pitfighter.corrections.services import adjust
from pitfighter.matches.procedures.post_match import PostMatchSequence
from pitfighter.matches.services import dice
from tests.table import fresh


@pytest.mark.parametrize("is_interrupted", [False, True])
def test_a_roster_is_reused_only_while_it_is_current(table, red, blue, is_interrupted, monkeypatch):
    entrant, _ = table.settle(table.start_fight(red, blue), red)
    earlier = PostMatchSequence(fresh(entrant))
    read, task = earlier.roster, earlier.next_question().task.key
    if is_interrupted:
        adjust.adjust_gold(table.by(table.organiser), team=red, amount=1, reason="Meanwhile")
    used, require_pending = [], dice._require_pending
    monkeypatch.setattr(dice, "_require_pending", lambda *args: used.append(args[1].roster) or require_pending(*args))
    dice.roll(table.by(red), subject=entrant, task=task, earlier=earlier)
    assert (used[0].all_cards is read.all_cards) != is_interrupted
