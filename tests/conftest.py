import gc
import hashlib
import os
import shutil

import django
import pytest
from django.core.cache import caches
from django.db import connection
from hypothesis import HealthCheck, settings

from campaigns.rules.rulebook import shipped_rules
from tests import snapshots
from tests.hosting.site import env_with_own_database, run
from tests.site.world import ROLES, World
from tests.table import Table
from tests.visitor import Visitor

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    max_examples=100,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")
# In CI they give way to every other test.
LONG_TEST_TIMEOUT = 75 * 60


def pytest_addoption(parser):
    parser.addoption(
        "--no-snapshots", action="store_true", help="run every step of every test (see tests/snapshots.py)"
    )


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.get_closest_marker("django_db") or {"db", "transactional_db", "live_server"} & set(item.fixturenames):
            item.add_marker("database")
        if item.get_closest_marker("long"):
            item.add_marker(pytest.mark.timeout(LONG_TEST_TIMEOUT))


def pytest_collection_finish():
    # What has been imported stays for good, so the garbage collector need not keep looking at it.
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(scope="session")
def migrated_sqlite(pytestconfig, tmp_path_factory):
    """The database file of a new site. It is kept between runs, until a migration changes."""
    root = pytestconfig.rootpath
    migrations = sorted([*root.glob("*/migrations/*.py"), *root.glob("pitfighter/*/migrations/*.py")])
    digest = hashlib.sha256(b"".join(file.read_bytes() for file in migrations)).hexdigest()
    kept = root / ".database_cache" / f"{django.__version__}-{digest}.sqlite3"
    if not kept.exists():
        migrated = run(env_with_own_database(folder := tmp_path_factory.mktemp("new")), "migrate")
        assert migrated.returncode == 0, migrated.stderr
        kept.parent.mkdir(exist_ok=True)
        # By way of another name, since a second worker may be looking for it.
        shutil.copy(folder / "pitfighter.sqlite3", kept.with_suffix(f".{os.getpid()}")).replace(kept)
    return kept


@pytest.fixture(scope="session")
def django_db_keepdb(request, django_db_modify_db_settings):
    """Has pytest-django start from a copy of that file, instead of migrating an empty one."""
    if connection.vendor != "sqlite":
        return False
    shutil.copy(request.getfixturevalue("migrated_sqlite"), connection.settings_dict["TEST"]["NAME"])
    return True


@pytest.fixture(autouse=True)
def _use_snapshots(request, monkeypatch):
    # Tests that share a snapshot share its slugs and revisions, which are what pages are cached by.
    for cache in caches.all():
        cache.clear()
    wanted = "settings" not in request.fixturenames and not request.config.getoption("--no-snapshots")
    database = request.node.get_closest_marker("django_db")
    if "transactional_db" in request.fixturenames or (database and database.kwargs.get("transaction")):
        # Such a test may restore a backup, after which PostgreSQL gives out the snapshots' ids again.
        snapshots.forget_all()
    nothing_patched = vars(pytest.MonkeyPatch())
    with snapshots.allowed_while(lambda: wanted and vars(monkeypatch) == nothing_patched):
        yield


@pytest.fixture
def rules():
    return shipped_rules()


@pytest.fixture
def table(db):
    """Whatever a test does at the table, the books must balance when it ends."""
    table = Table()
    yield table
    assert table.mismatches() == []


@pytest.fixture
def red(table):
    return table.team("Red")


@pytest.fixture
def blue(table):
    return table.team("Blue")


@pytest.fixture
def green(table):
    return table.team("Green")


@pytest.fixture
def visit(db):
    """A logged-in client for a member or a team's owner, or with nobody given, a stranger's."""

    def log_in(who=None):
        visitor = Visitor()
        if who:
            who = getattr(who, "owner", who)
            visitor.start_session(getattr(who, "user", who))
        return visitor

    return log_in


@pytest.fixture
def world(db, visit):
    world = snapshots.snapshotted(World)()
    world.visitors = {role: visit(getattr(world, role, None)) for role in ROLES}
    return world


@pytest.fixture
def small_sample(monkeypatch):
    """For tests of what is done with the sample. The demo's own test builds all of it."""
    for name, value in {
        "services.MATCHES": 1,
        "services.TEAMS": 3,
        "services.TIP_FIGHTS": 2,
        "pictures.MOST_PICTURES": 1,
        "evening.PLACES": 4,
        "evening.LONGEST_BOUT": 1,
    }.items():
        monkeypatch.setattr(f"pitfighter.sample.{name}", value)
