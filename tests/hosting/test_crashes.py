"""A league is played over HTTP while its server, and any PostgreSQL under it, are killed at random."""

import http.client
import os
import random
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest
from django.db import Error, connection
from django.urls import reverse

from campaigns.models import Action, Entrant, Phase, Role, Step
from campaigns.models.base import new_token
from campaigns.stale_forms import fingerprint
from tests.hosting.site import HttpClient, Server, env_with_test_database, run, session_of
from tests.table import gold, sequence

KILLS, DATABASE_CRASHES_EVERY = 20, 7


def next_tap(campaign, teams):
    """Whatever moves the latest match on, as a page, a verb and its fields."""
    entrant = Entrant.objects.unfinished().select_related("match").first()
    if entrant is None:
        arena = {"shape": "oval", "length": 30, "width": 20, "gate_width": 2, "danger": "bloody", "kind": "pit"}
        return reverse("propose", args=[campaign.slug]), "propose", {"teams": [team.slug for team in teams], **arena}
    match = entrant.match
    dice = sequence(subject := entrant if match.phase == Phase.SETTLED else match)
    if turn := dice.next_question():
        asked = {"shown_question": fingerprint(turn.shown_facts), "task": turn.task.key}
        return (
            (subject, "roll", asked)
            if turn.is_roll
            else (subject, "answer", asked | {"choice": turn.question.options[0].value})
        )
    if entrant.step == Step.PURCHASES:
        return entrant, "finish", {}
    if waiting := match.entrants.filter(accepted=False).first():
        return match, "accept", {"entrant": waiting, "shown_arena": fingerprint(match.layout)}
    if match.phase == Phase.LINE_UPS:
        side = match.entrants.exclude(fighters__role=Role.PICKED).first()
        return (
            match,
            "line_up",
            {
                "entrant": side,
                "fighters": side.fighters.order_by("-xp").first().slug,
                "shown_line_up": fingerprint([]),
            },
        )
    if match.phase == Phase.FIGHT:
        winner = teams[match.number % 2].entries.get(match=match)
        return (
            reverse("result", args=[match.slug]),
            "record",
            {"shown_result": match.result_version, "shown_tracker": 0, "winner": winner, "rule": "yes"},
        )
    if match.phase == Phase.ARENA:
        return match, "post_odds", {"shown_arena": fingerprint(match.layout)}
    return match, "close_book", {"cover": "yes", "shown_absent": fingerprint(list(match.entrants.all()))}


def keep_playing(phone, taps, stop):
    """Sends each form until it is answered, as a player would, and returns the keys of those that were accepted."""
    accepted = []
    while not stop.is_set():
        try:
            where, verb, fields = taps()
        except Error:
            connection.close()
            time.sleep(0.1)
            continue
        key, status = new_token(), 500
        while status >= 500:
            try:
                status = phone.send(where, verb, key=key, **fields).status
            except (OSError, http.client.HTTPException):
                time.sleep(0.05)
        assert status in (302, 429), (verb, status)
        accepted += [key] * (status == 302)
    connection.close()
    return accepted


@pytest.mark.server
@pytest.mark.django_db(transaction=True)
def test_every_acknowledged_action_survives_and_none_is_half_applied(table, red, blue, green, tmp_path):
    for team in (red, blue, green):
        table.set_gold(team, 100_000)
    chance, stop, crash = random.Random(7), Event(), os.environ.get("TEST_DATABASE_CRASH")
    server, before = Server(env_with_test_database(), tmp_path / "log"), Action.objects.count()
    shopping = (reverse("armoury", args=[green.slug]), "buy", {"item": "axe", "shown_price": 5})
    settled = table.campaign.matches.filter(phase=Phase.SETTLED)
    with ThreadPoolExecutor() as pool:
        players = [
            pool.submit(keep_playing, HttpClient(server.port, session_of(who.user)), taps, stop)
            for who, taps in (
                (table.organiser, lambda: next_tap(table.campaign, [red, blue])),
                (green.owner, lambda: shopping),
            )
        ]
        connection.close()
        try:
            for kill in range(1, KILLS + 1):
                with server:
                    time.sleep(chance.uniform(0.2, 1.5))
                    if crash and kill % DATABASE_CRASHES_EVERY == 0:
                        subprocess.run(crash, shell=True, check=True)
                        assert any(HttpClient(server.port).get("/healthz").status == 200 for _ in range(20))
                        time.sleep(1)
        finally:
            with server:
                # On a slow machine, the kills leave too little time to finish many matches.
                deadline = time.monotonic() + 120
                while settled.count() < 3 and time.monotonic() < deadline:
                    time.sleep(0.5)
                stop.set()
                played, bought = (each.result() for each in players)

    stored = Action.objects.order_by("pk")[before:]
    assert sorted(action.key for action in stored) == sorted(played + bought)
    assert all(action.sentence for action in stored)
    assert green.gear.filter(item="axe").count() == len(bought)
    assert gold(green) == 100_000 - 5 * len(bought)
    assert settled.count() >= 3
    assert "The books balance" in run(env_with_test_database(), "check_books").stdout
