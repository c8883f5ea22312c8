"""A restore sends nothing more to a player who has said stop since the backup."""

import pytest
from django.db import connection

from campaigns.services import people
from pitfighter.accounts.models import User
from pitfighter.notifications import confirmation, preferences, subscriptions
from pitfighter.notifications.models import NoticeSettings, PushSubscription
from tests.hosting.disks import command
from tests.table import Table
from tests.visitor import Visitor


@pytest.fixture
def user(live):
    """Takes both emails and pushes."""
    user = Table().player("Red").user
    user.email = "red@club.test"
    user.save()
    confirmation.confirm_address(user)
    (phone := Visitor()).force_login(user)
    subscriptions.subscribe(user, phone.session.session_key, endpoint="https://push.test/1", p256dh="key", auth="auth")
    return user


@pytest.fixture
def backup(user, tmp_path):
    command("backup", file := tmp_path / "backup")
    return file


def is_emailed():
    chosen = NoticeSettings.objects.get()
    return chosen.email_is_confirmed and chosen.wants("email", "wager")


def test_what_a_player_still_takes_carries_on(user, backup):
    command("restore", backup, "--overwrite")
    assert is_emailed()
    assert len(subscriptions.active_subscriptions(user)) == 1


@pytest.mark.parametrize("since", ["said stop", "changed their address", "deleted their account"])
def test_emails_that_have_ended_do_not_start_again(user, backup, since):
    {
        "said stop": lambda: preferences.mute_channel(user, "email"),
        "changed their address": lambda: User.objects.filter(pk=user.pk).update(email="new@club.test"),
        "deleted their account": lambda: people.delete_account(user),
    }[since]()
    command("restore", backup, "--overwrite")
    assert not is_emailed()


def test_a_device_that_was_turned_off_stays_off(backup):
    PushSubscription.objects.all().delete()
    command("restore", backup, "--overwrite")
    assert not PushSubscription.objects.exists()


@pytest.mark.parametrize("options", [[], ["--moving"]])
def test_an_empty_database_takes_an_address_on_trust_only_in_a_move(live, user, tmp_path, options):
    connection.cursor().execute("VACUUM INTO %s", [str(backup := tmp_path / "backup")])
    connection.close()
    live.unlink()
    said = command("restore", backup, *options)
    assert is_emailed() == bool(options)
    assert ("Stopped the emails of red" in said) != bool(options)
