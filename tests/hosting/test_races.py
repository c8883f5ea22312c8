"""Races between phones, against two server processes that share one database. CI runs them on both kinds."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import cycle
from threading import Barrier

import pytest
from django.contrib.auth.hashers import PBKDF2PasswordHasher, make_password
from django.urls import reverse

from campaigns.models.base import new_token
from campaigns.rules.refusal import ConfirmationRequired
from campaigns.services import teams
from campaigns.stale_forms import fingerprint
from pitfighter.corrections.services import amend
from tests.factories import PASSWORD
from tests.hosting.site import HttpClient, server_with_idle_worker, session_of
from tests.table import fresh, gold, roster

pytestmark = [pytest.mark.server, pytest.mark.django_db(transaction=True)]


@pytest.fixture(scope="module")
def phone(django_db_setup, tmp_path_factory):
    log = tmp_path_factory.mktemp("races") / "log"
    with server_with_idle_worker(log) as first, server_with_idle_worker(log) as second:
        ports = cycle([first.port, second.port])
        yield lambda who: HttpClient(next(ports), session_of(getattr(who, "owner", who).user))
    assert "ERROR" not in log.read_text()


def at_once(*requests):
    start = Barrier(len(requests))
    with ThreadPoolExecutor(len(requests)) as pool:
        return list(pool.map(lambda request: (start.wait(), request().status)[1], requests))


def buying_a_sword(phone, team, **fields):
    return partial(
        phone(team).send, reverse("armoury", args=[team.slug]), "buy", item="sword", shown_price=10, **fields
    )


def test_fifty_bets_while_the_book_closes(phone, table, red, blue):
    look = {"purse": 100, "colour": "ash", "emblem": "key"}
    gangs = [
        teams.add_gang(table.as_organiser(), owner=table.player(f"p{n}"), name=f"G{n}", **look).team for n in range(50)
    ]
    match = table.open_book(red, blue)
    slip = {"backs": table.entrant(match, red), "stake": 10, "shown_stake": "", "shown_backed": ""}
    bets = [partial(phone(gang).send, match, "wager", purse=gang, **slip) for gang in gangs]
    close = partial(phone(red).send, match, "close_book", cover=True, shown_absent=fingerprint([*match.entrants.all()]))
    statuses = at_once(*bets[:25], close, *bets[25:])
    assert statuses.pop(25) == 302
    assert set(statuses) <= {302, 422}
    assert [gold(each) for each in gangs] == [90 if status == 302 else 100 for status in statuses]
    assert not match.wagers.filter(placed_in__gt=match.actions.get(verb="close_book")).exists()


def test_two_purchases_with_gold_for_one_never_overdraw(phone, table, red):
    for owned in range(1, 21):
        table.set_gold(red, 10)
        assert sorted(at_once(buying_a_sword(phone, red), buying_a_sword(phone, red))) == [302, 422]
        assert gold(red) == 0
        assert len(roster(red).stash) == owned


def test_the_same_form_twenty_times_acts_once(phone, table, red):
    key = new_token()
    assert at_once(*(buying_a_sword(phone, red, key=key) for _ in range(20))) == [302] * 20
    assert gold(red) == 340


def test_two_confirmations_at_once_pay_once(phone, table, red, blue):
    match = table.start_fight(red, blue)
    table.record(match, red)
    seen = {"entrant": table.entrant(match, blue), "shown_result": fresh(match).result_version}
    assert sorted(
        at_once(*(partial(phone(who).send, match, "confirm", **seen) for who in (blue, table.organiser)))
    ) == [302, 422]
    assert gold(red) == 370


def test_a_double_tap_deletes_an_account_once(phone, table):
    for number in range(4):
        seat = table.player(f"leaver{number}")
        seat.user.password = make_password(PASSWORD, hasher=PBKDF2PasswordHasher())
        seat.user.save()
        delete = partial(phone(seat).post, reverse("delete_account"), password=PASSWORD)
        assert at_once(delete, delete) == [302, 302]
        assert fresh(seat).is_guest


def test_a_correction_during_a_purchase_is_one_or_the_other_first(phone, table, red, blue):
    outcomes = Counter()
    for _ in range(6):
        table.set_gold(red, 100)
        match = table.play(red, blue)
        table.set_gold(red, 65)
        with pytest.raises(ConfirmationRequired) as shown:
            amend.void_match(table.as_organiser(preview=""), match=match, reason="Wrong")
        void = partial(
            phone(table.organiser).send,
            reverse("void", args=[match.slug]),
            "void",
            reason="Wrong",
            shown_preview=shown.value.digest,
        )
        outcomes[(*at_once(void, buying_a_sword(phone, red)), gold(red))] += 1
    # Voiding takes back 60 gc, which leaves too little. A purchase first changes the preview, so it is shown again.
    assert outcomes.keys() <= {(302, 422, 5), (200, 302, 55)}
