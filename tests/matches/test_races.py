"""Real threads on real connections. SQLite would hide a forgotten lock, so CI also runs these on PostgreSQL."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from threading import Barrier

import pytest
from django.db import connection

from campaigns.gateway import Actor
from campaigns.models import Campaign
from campaigns.rules.refusal import Refusal
from campaigns.services import gear, people
from pitfighter.matches.ringside import tracker
from pitfighter.matches.ringside.fight_log import FightLog
from tests.table import gold, roster

pytestmark = pytest.mark.django_db(transaction=True)


def at_once(*acts):
    """How many of them were refused."""
    start = Barrier(len(acts))

    def run(act):
        start.wait()
        try:
            act()
        except Refusal:
            return 1
        finally:
            connection.close()
        return 0

    with ThreadPoolExecutor(len(acts)) as pool:
        return sum(pool.map(run, acts))


def buying(team, item, actor=None):
    return partial(gear.buy, actor or Actor(team.owner), team=team, item=item)


def test_two_purchases_at_once_are_both_kept(table, red):
    table.set_gold(red, 50)
    assert at_once(buying(red, "sword"), buying(red, "axe")) == 0
    assert gold(red) == 35
    assert len(roster(red).stash) == 2


def test_a_double_tap_starts_one_campaign(table):
    at_once(*[partial(people.start_campaign, user=table.organiser.user, name="Twice", your_name="O", key="k")] * 2)
    assert Campaign.objects.filter(name="Twice").count() == 1


def test_blows_tapped_at_once_on_two_phones_are_all_kept(table, red, blue):
    match = table.start_fight(red, blue)
    ours, theirs = ([each.slug for each in match.fighters.filter(entrant__team=team)] for team in (red, blue))
    taps = [
        partial(tracker.record_blow, Actor(team.owner), match=match, striker=striker, victim=victim, stance="stunned")
        for team, strikers, victims in ((red, ours, theirs), (blue, theirs, ours))
        for striker, victim in zip(strikers, victims, strict=True)
    ]
    assert at_once(*taps) == 0
    assert [figure.stance for figure in FightLog.for_match(match).fight.fighters.values()] == ["stunned"] * 6
