from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db import OperationalError, connection

from campaigns.models import Campaign, CareerEntry, Entrant, LedgerEntry, Phase
from campaigns.standings import Standings
from pitfighter.accounts.models import User
from pitfighter.tournaments.models import Tournament
from tests.background import exported, imported
from tests.factories import UserFactory
from tests.table import Table, roster
from wagers.models import Wager

pytestmark = pytest.mark.django_db


def run(*words):
    out = StringIO()
    call_command(*words, stdout=out)
    return out.getvalue()


@pytest.mark.long
def test_the_demo_plays_six_teams_through_twenty_matches_and_leaves_a_book_open():
    password = run("demo").split("Password: ")[1].split()[0]
    campaign = Campaign.objects.get(game="mordheim")
    assert list(Tournament.objects.values_list("stage", flat=True)) == ["running", "over"]
    assert sorted(User.objects.values_list("username", flat=True)) == [
        "organiser",
        *(f"player{n}" for n in range(1, 7)),
    ]
    assert User.objects.get(username="player6").check_password(password)
    assert list(campaign.matches.values_list("phase", flat=True)) == [Phase.BOOK] + [Phase.SETTLED] * 20
    assert set(campaign.matches.values_list("kind", flat=True)) == {"pit", "street", "exhibition"}
    assert campaign.teams.active().with_a_roster().filter(owner__is_house=False).count() == 6
    assert all(line.team.rating == roster(line.team).rating for line in Standings(campaign))
    assert campaign.venues.count() == 1
    assert list(campaign.matches.filter(app_fight=None).values_list("number", flat=True)) == [21, 14, 8, 4]
    assert campaign.matches.get(number=8).incidents.exists()
    assert campaign.matches.get(number=19).scenario_slug == "monster-slayers"
    assert campaign.matches.filter(entrants__team__owner__is_house=True).exists()
    assert campaign.matches.filter(fighters__warrior__hired_as__hired=True).exists()
    assert campaign.matches.filter(phase=Phase.SETTLED, tip_fights__gt=0).count() == 2
    assert "The books balance" in run("check_books")
    for each in list(Campaign.objects.all()):
        assert exported(imported(file := exported(each))) == file


def test_a_seed_plays_the_same_league_again(small_sample):
    for seed in ("7", "7", "8"):
        run("demo", "--teams=3", "--matches=2", f"--seed={seed}", "--password=pit")
    first, again, other = (
        [(t.name, t.gold, t.rating) for t in c.teams.with_gold().with_rating()]
        for c in Campaign.objects.filter(game="mordheim").order_by("pk")
    )
    assert first == again != other


def test_the_demo_never_takes_over_a_real_account():
    UserFactory(username="player2", password="mine")
    with pytest.raises(CommandError, match="already an account called player2"):
        run("demo", "--password=pit")
    assert User.objects.count() == 1
    assert Campaign.objects.count() == 0


@pytest.mark.parametrize("option", ["--teams=1", "--matches=-1", "--teams=100000"])
def test_the_demo_refuses_an_impossible_league(option):
    with pytest.raises(CommandError, match="takes"):
        run("demo", option)


@pytest.mark.parametrize(
    ("tamper", "named"),
    [
        (
            lambda: LedgerEntry.objects.filter(reason="payout").update(amount=26),
            "Match 1, Red: “Winning wager” in the ledger is 1 gc over",
        ),
        (
            lambda: LedgerEntry.objects.filter(reason="winnings", team__name="Blue").delete(),
            "Blue: “Match winnings” in the ledger is 30 gc short",
        ),
        (
            lambda: LedgerEntry.objects.filter(reason="purse").update(amount=600),
            "Red: “Starting gold” in the ledger is 100 gc over",
        ),
        (lambda: Wager.objects.update(stake=6), "Blue: “Stake” in the ledger is 1 gc over"),
        (lambda: Entrant.objects.filter(outcome="won").update(outcome="lost"), "Red King is 1 XP over"),
        (lambda: CareerEntry.objects.filter(kind="match-xp").delete(), "Blue Lads is 1 XP short"),
    ],
)
def test_check_books_names_a_mismatch_and_fails(tamper, named):
    table, out = Table(), StringIO()
    table.play(table.team("Red"), table.team("Blue"))
    tamper()
    with pytest.raises(CommandError, match="do not balance"):
        call_command("check_books", stdout=out)
    assert named in out.getvalue()


def test_the_migrations_match_the_models():
    assert "No changes" in run("makemigrations", "--check", "--dry-run")


def test_healthz_reports_the_database(client):
    def unplugged(*args):
        raise OperationalError

    assert client.get("/healthz").status_code == 200
    with connection.execute_wrapper(unplugged):
        assert client.get("/healthz").status_code == 503


def test_changepassword_ignores_capitals(db, monkeypatch):
    monkeypatch.setattr("getpass.getpass", lambda prompt: "rust and bone")
    UserFactory(username="olga")
    run("changepassword", "Olga")
    assert User.objects.get().check_password("rust and bone")
