"""After a restore, whatever had been ended stays ended, and what is known to be good still works."""

import io
import sqlite3
import time
from contextlib import closing

import pytest
from django.db import connection
from django.urls import reverse
from django_tasks_db.models import DBTaskResult

from campaigns.models import Campaign, Member
from campaigns.services import people
from pitfighter.accounts.links import password_reset_path
from pitfighter.hosting.campaign_deletion import delete_discarded_campaigns
from pitfighter.jobs import services as jobs
from pitfighter.jobs.models import Job, JobState
from pitfighter.league.services import public_links
from tests.hosting.disks import command, damage, first_page_of
from tests.hosting.site import HttpClient, Server, env_with_own_database, env_with_test_database, run, session_of
from tests.table import Table, fresh
from tests.visitor import Visitor

EVERYTHING = {"invite", "public", "tv", "seat", "reset", "login"}


class Club:
    """A campaign that has shared one of each kind of link, and a player who is logged in."""

    def __init__(self):
        self.table = Table()
        self.player, self.forgetful = self.table.player("Red").user, self.table.player("Blue").user
        people.add_guest(self.table.as_organiser(), name="Visitor")
        self.guest = Member.objects.get(name="Visitor")
        self.set_links(on=True)
        self.links = self.current_links() | {"reset": password_reset_path(self.forgetful)}
        self.session = session_of(self.player)

    def set_links(self, *, on):
        people.set_invite(self.table.as_organiser(), on=on)
        public_links.set_public_link(self.table.as_organiser(), on=on)
        public_links.set_tv_link(self.table.as_organiser(), on=on)
        people.offer_seat(self.table.as_organiser(), seat=self.guest, on=on)

    def current_links(self):
        campaign = fresh(self.table.campaign)
        return {
            "invite": reverse("invite", args=[campaign.invite_token]),
            "public": reverse("public", args=[campaign.public_token]),
            "tv": reverse("campaign_tv", args=[campaign.tv_token]),
            "seat": reverse("claim", args=[fresh(self.guest).claim_token]),
        }

    def phone(self):
        phone = Visitor()
        phone.cookies["sessionid"] = self.session
        return phone

    def end_everything(self):
        self.set_links(on=False)
        self.phone().post(reverse("logout"))
        browser = Visitor()
        form = browser.get(self.links["reset"]).url
        browser.post(form, {"new_password1": "a new password", "new_password2": "a new password"})
        assert self.working() == set()

    def working(self):
        # A good reset link leads on to its form.
        opens = {
            name
            for name, link in self.links.items()
            if Visitor().get(link).status_code == (302 if name == "reset" else 200)
        }
        return opens | ({"login"} if self.phone().get(reverse("account")).status_code == 200 else set())


@pytest.fixture
def club(live):
    return Club()


@pytest.fixture
def backup(club, tmp_path):
    command("backup", file := tmp_path / "backup")
    return file


def lose(live):
    connection.close()
    live.unlink()


def on_another_machine(monkeypatch):
    monkeypatch.setattr("platform.node", lambda: "another machine")


def test_what_the_site_still_has_keeps_working(club, backup):
    assert "Kept 4 invite, seat, public or TV links" in command("restore", backup, "--overwrite")
    assert club.working() == EVERYTHING


def test_what_has_been_ended_stays_ended_and_the_command_says_so(club, backup):
    club.end_everything()
    said = command("restore", backup, "--overwrite")
    assert club.working() == set()
    assert Campaign.objects.values_list("invite_token", "public_token").get() == ("", "")
    for news in ("Left out 4 links", "Ended 1 login", "which is a change for blue."):
        assert news in said


def test_links_made_since_the_backup_take_the_place_of_its_own(club, backup):
    club.set_links(on=True)
    newer = club.current_links()
    command("restore", backup, "--overwrite")
    assert club.current_links() == newer
    assert club.working() == {"reset", "login"}


def test_a_seat_link_that_has_been_used_cannot_be_used_again(club, backup):
    account = {"username": "visitor", "password": "a new password"}
    assert Visitor().post(club.links["seat"], account).status_code == 302
    command("restore", backup, "--overwrite")
    assert fresh(club.guest).is_guest
    assert club.working() == EVERYTHING - {"seat"}


def test_a_seat_that_was_taken_in_the_backup_gets_no_link_from_the_site(club, backup):
    seat = club.player.seats.get()
    people.vacate_seat(seat)
    people.offer_seat(club.table.as_organiser(), seat=seat, on=True)
    command("restore", backup, "--overwrite")
    assert fresh(seat).user == club.player
    assert fresh(seat).claim_token == ""


def test_a_login_that_a_new_password_ended_does_not_come_back_with_the_old_password(club, backup):
    club.player.set_password("a new password")
    club.player.save()
    command("restore", backup, "--overwrite")
    assert club.working() == EVERYTHING - {"login"}


def test_after_a_loss_nothing_old_works_and_there_are_new_links(live, club, backup):
    club.end_everything()
    lose(live)
    assert "Replaced 4 invite, seat, public or TV links" in command("restore", backup)
    assert club.working() == set()
    assert {Visitor().get(link).status_code for link in club.current_links().values()} == {200}


def test_saying_that_it_was_a_move_brings_the_old_links_back(live, club, backup):
    lose(live)
    assert "--overwrite --moving" in command("restore", backup)
    command("restore", backup, "--overwrite", "--moving")
    assert club.working() == EVERYTHING


@pytest.mark.parametrize(
    ("table", "working"),
    [
        ("campaigns_team", EVERYTHING),
        ("campaigns_campaign", {"seat", "reset", "login"}),
        ("django_session", EVERYTHING - {"login"}),
        ("accounts_user", {"invite", "public", "seat", "tv"}),
    ],
)
def test_a_damaged_database_vouches_for_as_much_as_can_be_read(live, club, backup, table, working):
    damage(live, first_page_of(live, table))
    command("restore", backup, "--overwrite")
    assert club.working() == working


def test_a_damaged_database_does_not_vouch_for_what_it_had_ended(live, club, backup):
    club.end_everything()
    connection.close()
    damage(live, first_page_of(live, "campaigns_team"))
    command("restore", backup, "--overwrite")
    assert club.working() == set()


def test_a_database_that_is_older_than_the_backup_vouches_for_nothing(live, club, backup):
    stale = live.read_bytes()
    club.end_everything()
    command("backup", backup, "--overwrite")
    live.write_bytes(stale)
    command("restore", backup, "--overwrite")
    assert club.working() == set()


@pytest.mark.parametrize(("hours", "working"), [(23, EVERYTHING), (25, set())])
def test_a_backup_of_a_stopped_site_moves_it_for_a_day(live, club, backup, monkeypatch, hours, working):
    lose(live)
    on_another_machine(monkeypatch)
    later = time.time() + hours * 3600
    monkeypatch.setattr(time, "time", lambda: later)
    command("restore", backup)
    assert club.working() == working


def test_restoring_a_move_again_revives_nothing(live, club, backup, monkeypatch):
    lose(live)
    on_another_machine(monkeypatch)
    command("restore", backup)
    club.end_everything()
    command("restore", backup, "--overwrite")
    assert club.working() == set()


@pytest.mark.parametrize("lost", [False, True])
def test_no_revision_is_used_twice_however_often_a_backup_is_restored(live, club, backup, lost):
    seen = []
    for _ in range(3):
        seen.append(fresh(club.table.campaign).revision)
        people.add_guest(club.table.as_organiser(), name="Another")
        seen.append(fresh(club.table.campaign).revision)
        if lost:
            lose(live)
        command("restore", backup, "--overwrite")
    assert seen == sorted(set(seen))


def test_work_that_was_under_way_in_a_backup_is_dropped(club, tmp_path):
    jobs.start_job("sample", user=club.player, key="waiting", title="Waiting", upload=io.BytesIO(b"a file"))
    running = Job.objects.create(user=club.player, kind="sample", state=JobState.RUNNING)
    jobs.hide_until_done(running, Campaign.objects.create(name="Half built"))
    command("backup", file := tmp_path / "backup")
    assert "and 1 campaign." in command("restore", file, "--overwrite")
    assert DBTaskResult.objects.count() == 0
    jobs.maintain_jobs()
    assert [(job.state, job.upload_parts.count()) for job in Job.objects.all()] == [("failed", 0)] * 2
    assert "restored from a backup" in club.phone().reads(running)
    delete_discarded_campaigns()
    assert list(Campaign.objects.all()) == [club.table.campaign]


@pytest.mark.server
@pytest.mark.django_db(transaction=True)
def test_the_real_command_revives_nothing_on_this_kind_of_database(tmp_path):
    club, site, file = Club(), env_with_test_database(), tmp_path / "backup"
    run(site, "backup", file)
    assert "Kept 4" in run(site, "restore", file, "--overwrite").stdout
    assert club.working() == EVERYTHING
    club.end_everything()
    revision = fresh(club.table.campaign).revision
    assert "Left out 4" in run(site, "restore", file, "--overwrite").stdout
    assert club.working() == set()
    assert fresh(club.table.campaign).revision > revision


@pytest.mark.server
@pytest.mark.django_db(transaction=True)
def test_a_site_that_is_stopped_and_moved_there_and_back_keeps_its_links_and_logins(tmp_path, settings):
    club, site, file = Club(), env_with_test_database(), tmp_path / "backup"
    other = env_with_own_database(tmp_path / "other", PITFIGHTER_SECRET_KEY=settings.SECRET_KEY)
    run(site, "backup", file)
    assert "The site is being moved" in run(other, "restore", file).stdout
    with Server(other, tmp_path / "log") as server:
        assert HttpClient(server.port, club.session).get(reverse("account")).status == 200
    run(other, "backup", file, "--overwrite")
    assert "The site is being moved" in run(site, "restore", file, "--overwrite").stdout
    assert club.working() == EVERYTHING


@pytest.mark.server
@pytest.mark.django_db(transaction=True)
def test_a_backup_of_a_running_site_is_not_a_move(tmp_path):
    club, site, file = Club(), env_with_test_database(), tmp_path / "backup"
    with Server(site, tmp_path / "log"):
        run(site, "backup", file)
    assert "Replaced 4" in run(env_with_own_database(tmp_path), "restore", file).stdout
    with closing(sqlite3.connect(tmp_path / "pitfighter.sqlite3")) as database:
        (token,) = database.execute("SELECT invite_token FROM campaigns_campaign").fetchone()
    assert token not in club.links["invite"]
