import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from threading import Event

import pytest
from django.urls import reverse

from campaigns.gateway import Actor
from campaigns.services import gear, photos
from pitfighter.accounts.models import User
from pitfighter.hosting import backups
from tests.background import exported
from tests.factories import PASSWORD
from tests.hosting.site import (
    HttpClient,
    Server,
    env_with_own_database,
    env_with_test_database,
    free_port,
    run,
    session_of,
)
from tests.photos import add_photo
from tests.table import Table, gold


@pytest.mark.server
@pytest.mark.django_db(transaction=True)
def test_a_backup_made_while_serving_is_whole_and_is_restored_only_when_asked(table, red, blue, tmp_path):
    table.play(red, blue)
    table.set_gold(red, 10**6)
    add_photo(red.owner, red)
    site, file, stop = env_with_test_database(), tmp_path / "backup", Event()
    with Server(site, tmp_path / "log") as server, ThreadPoolExecutor() as pool:
        phone = HttpClient(server.port, session_of(red.owner.user))
        shop = reverse("armoury", args=[red.slug])
        buy = partial(phone.send, shop, "buy", item="axe", shown_price=5)
        bought = pool.submit(lambda: [buy().status for _ in iter(stop.is_set, True)])
        made = run(site, "backup", file)
        stop.set()
    assert set(bought.result()) == {302}
    assert len(bought.result()) > 5
    assert made.returncode == 0
    assert file.stat().st_mode & 0o077 == 0
    assert "there already" in run(site, "backup", file).stderr

    elsewhere = env_with_own_database(tmp_path / "elsewhere")
    assert run(elsewhere, "restore", file).returncode == 0
    assert "The books balance in 1 campaign" in run(elsewhere, "check_books").stdout

    run(site, "backup", file, "--overwrite")
    saved = exported(table.campaign)
    gear.buy(table.by(blue), team=blue, item="sword")
    assert "add --overwrite" in run(site, "restore", file).stderr
    assert "not a Pit Fighter backup" in run(site, "restore", tmp_path / "log", "--overwrite").stderr
    assert gold(blue) == 365
    restored = run(site, "restore", file, "--overwrite")
    assert restored.stderr == ""
    assert "What was here is kept as" in restored.stdout
    assert exported(table.campaign) == saved
    assert User.objects.get(username="red").check_password(PASSWORD) is True


def test_no_trace_of_a_removed_photo_is_in_the_next_backup(live, tmp_path):
    red = Table().team("Red")
    photo = add_photo(red.owner, red, images={"small": b"a face", "large": b"a face" * 5000})
    backups.back_up(before := tmp_path / "before")
    photos.remove_photo(Actor(red.owner), subject=red, slug=photo.slug)
    backups.back_up(after := tmp_path / "after")
    assert [b"a face" in file.read_bytes() for file in (before, after)] == [True, False]


@pytest.mark.server
def test_an_upgrade_backs_sqlite_up_first_and_a_newer_database_is_left_alone(tmp_path):
    site = env_with_own_database(tmp_path)
    run(site, "migrate")
    assert not (tmp_path / "backups").exists()
    run(site, "createsuperuser", "--noinput", "--username", "olga", "--email", "olga@pits.example")
    run(site, "migrate", "sessions", "zero")
    assert "The old one is kept as" in run(site, "check_books").stdout
    with closing(sqlite3.connect(next((tmp_path / "backups").iterdir()))) as old:
        assert not old.execute("SELECT 1 FROM sqlite_master WHERE name = 'django_session'").fetchall()
    with closing(sqlite3.connect(tmp_path / "pitfighter.sqlite3")) as live, live:
        live.execute(
            "INSERT INTO django_migrations (app, name, applied) VALUES ('campaigns', '9999_later', '2099-01-01')"
        )
    assert "newer version" in run(site, "serve", "--port", free_port()).stderr


@pytest.mark.server
@pytest.mark.parametrize("flaw", ["damaged", "from a newer version"])
def test_a_restore_replaces_a_database_that_cannot_be_opened_and_keeps_it(tmp_path, flaw):
    site, file, live = env_with_own_database(tmp_path), tmp_path / "backup", tmp_path / "pitfighter.sqlite3"
    run(site, "migrate")
    for command in (["check_books"], ["backup", file]):
        assert "There is no site here" in run(site, *command).stderr
    run(site, "createsuperuser", "--noinput", "--username", "olga", "--email", "olga@pits.example")
    assert "Backed up 1 account and 0 campaigns" in run(site, "backup", file).stdout
    with closing(sqlite3.connect(live)) as database, database:
        database.execute("INSERT INTO django_migrations (app, name, applied) VALUES ('wagers', '99_z', '2099-01-01')")
    if flaw == "damaged":
        live.write_bytes(live.read_bytes()[:9000])
    before = live.read_bytes()
    assert f"is {flaw}. To replace it, add --overwrite" in run(site, "restore", file).stderr
    assert "cannot be opened: No such file" in run(site, "restore", tmp_path / "typo", "--overwrite").stderr
    assert "Restored 1 account" in run(site, "restore", file, "--overwrite").stdout
    assert [each.read_bytes() for each in (tmp_path / "backups").glob("*.sqlite3")] == [before]
