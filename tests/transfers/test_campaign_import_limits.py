"""An import keeps the services' limits, writes in short transactions, and stops if its account is deleted."""

import gzip
import io
import json

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.models import Campaign
from campaigns.models.base import new_token
from campaigns.rules.refusal import Refusal
from campaigns.services import people
from pitfighter.accounts.models import User
from pitfighter.hosting.campaign_deletion import delete_discarded_campaigns
from pitfighter.jobs.services import maintain_jobs
from pitfighter.matches.services.arenas import MOST_VENUES
from pitfighter.transfers.campaign_file import importing
from tests.background import imported, work
from tests.hosting.release_files import RELEASES
from tests.transfers.editing import edited, rows_in

pytestmark = pytest.mark.django_db
LEAGUE, EVENING = (
    json.loads(gzip.decompress((RELEASES / "0.2.0-files" / f"{name}.json.gz").read_bytes()))
    for name in ("league", "evening")
)
WALL = {"number": 1, "kind": "wall", "x": 10, "y": 10, "across": 2, "down": 1, "inches": 2}


def with_rows(title, rows):
    """The league's file, with these rows added to a table."""
    table = LEAGUE["tables"][title]
    added = [
        [(row | {"slug": f"y{number:011}"})[column] for column in table["columns"]] for number, row in enumerate(rows)
    ]
    return json.dumps(LEAGUE | {"tables": LEAGUE["tables"] | {title: table | {"rows": table["rows"] + added}}}).encode()


def with_venues(*names, **layout):
    return with_rows("venues", [{"name": name, "layout": layout, "saved_by": 1} for name in names])


def with_copies(title, count, **cells):
    return with_rows(title, [rows_in(LEAGUE, title)[0] | cells] * count)


def with_a_name_twice(file, title, **cells):
    return edited(file, title, 2, name=rows_in(file, title)[0]["name"].upper(), **cells)


def with_rules(rules):
    return edited(LEAGUE, "rulesets", rows_in(LEAGUE, "campaign")[0]["edits"], text=json.dumps(rules))


REFUSED = {
    "it has more than 100 venues": lambda: with_venues(*map(str, range(MOST_VENUES + 1))),
    "its tracker has too many entries": lambda: with_copies("incidents", 2101),
    "members, row 2: an earlier row has the same name": lambda: with_a_name_twice(LEAGUE, "members"),
    "teams, row 2: an earlier row has the same name": lambda: with_a_name_twice(LEAGUE, "teams"),
    "contenders, row 2: an earlier row has the same name": lambda: with_a_name_twice(EVENING, "contenders"),
    "venues, row 2: an earlier row has the same name": lambda: with_venues("Ödgrube", "ödgrube"),
    "venues, row 1: it, or a row": lambda: with_venues("The Sump", roof=True),
    "venues, row 1, layout: its walls": lambda: with_venues("The Sump", obstacles=[WALL | {"x": 29, "across": 60}]),
    "matches, row 1, layout: its walls": lambda: edited(LEAGUE, "matches", 1, layout={"obstacles": [WALL] * 101}),
    "bouts, row 1: it, or a row": lambda: edited(EVENING, "bouts", 1, entries=[]),
    "amount: the column adds up to more": lambda: with_copies("ledger", 3, reason="adjustment", amount=2**62 - 1),
    "layout: 343,000 values in it are missing": lambda: with_venues("The Sump", obstacles=[{}] * 49_000),
    "15,000 objects": lambda: with_rules({"warbands": {f"w{number}_own": {} for number in range(15_000)}}),
    "answers, row 1: it is larger than 6 MB": lambda: edited(
        LEAGUE, "answers", 1, title="a" * 4_000_000, prompt="b" * 4_000_000
    ),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_file_that_the_services_could_not_have_made_is_refused_with_the_cause(cause):
    with pytest.raises(Refusal, match=cause):
        imported(REFUSED[cause]())


def test_a_campaign_with_all_the_venues_that_it_may_have_comes_in():
    campaign = imported(with_venues(*map(str, range(MOST_VENUES)), obstacles=[WALL]))
    assert campaign.venues.count() == MOST_VENUES


def test_a_team_may_have_the_name_of_one_that_was_turned_down():
    assert imported(with_copies("teams", 1, status="declined", starting_gold=0)).teams.count() == 3


def test_large_rows_are_written_a_few_at_a_time():
    file = with_copies("actions", 6, sentence="a" * 600_000)
    with CaptureQueriesContext(connection) as queries:
        imported(file)
    assert max(len(each["sql"]) for each in queries if '"campaigns_action"' in each["sql"]) < 2_000_000


@pytest.fixture
def account():
    user = User.objects.create(username="ada")
    importing.start_import(user=user, content=io.BytesIO(json.dumps(LEAGUE).encode()), key=new_token())
    return user


def test_a_queued_import_goes_with_its_account(account):
    people.delete_account(account)
    work()
    assert not Campaign.objects.exists()


def test_an_import_whose_account_is_deleted_as_it_runs_stops_and_leaves_nothing(account, monkeypatch):
    run_passes = importing.FileUpgrade.run_passes

    def delete_the_account_first(*args):
        people.delete_account(account)
        run_passes(*args)

    monkeypatch.setattr(importing.FileUpgrade, "run_passes", delete_the_account_first)
    work()
    connection.check_constraints()
    maintain_jobs()
    delete_discarded_campaigns()
    assert not Campaign.objects.exists()
