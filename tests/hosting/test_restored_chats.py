"""A restore posts to no group chat that the site had left, and posts no digest twice."""

from datetime import date

import pytest
from django.db import connection

from pitfighter.notifications.chats.services import connect_chat, disconnect_chat, pick_chat_topics
from pitfighter.notifications.models import GroupChat
from tests.hosting.disks import command
from tests.table import Table

SECRET = "T0/B0/secret"


@pytest.fixture
def club(live):
    connect_chat((table := Table()).as_organiser(), provider="slack", secret=SECRET)
    return table


@pytest.fixture
def backup(club, tmp_path):
    command("backup", file := tmp_path / "backup")
    return file


def test_a_chat_that_the_site_still_has_carries_on_from_its_latest_digest(backup):
    GroupChat.objects.update(last_digest=date(2100, 1, 1))
    command("restore", backup, "--overwrite")
    assert GroupChat.objects.values_list("secret", "last_digest").get() == (SECRET, date(2100, 1, 1))


def test_a_chat_that_was_disconnected_stays_so_and_its_organiser_is_told(club, backup):
    disconnect_chat(club.as_organiser())
    assert "Disconnected 1 group chat" in command("restore", backup, "--overwrite")
    assert GroupChat.objects.get().secret == ""
    assert "restored from a backup" in club.organiser.user.notices.get().text


def test_a_move_keeps_the_chat(live, backup):
    connection.close()
    live.unlink()
    command("restore", backup, "--moving")
    assert GroupChat.objects.get().secret == SECRET


def test_a_topic_that_was_turned_off_stays_off(club, backup):
    pick_chat_topics(club.as_organiser(), topics=["results"])
    command("restore", backup, "--overwrite")
    assert GroupChat.objects.get().topics == ["results"]
