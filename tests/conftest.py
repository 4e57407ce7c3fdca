import gc
import re
import shutil
from datetime import UTC, datetime, timedelta
from functools import cache
from pathlib import Path

import pytest
from argon2 import PasswordHasher, profiles
from hypothesis import HealthCheck
from hypothesis import settings as hypothesis_settings

from app import create_app
from ledger import clock
from services.accounts import accounts
from services.storage import migrating
from settings import Settings
from tests.support.api import Api
from tests.support.apps import SharedApp

pytest_plugins = ["tests.support.server", "tests.support.browser", "tests.support.postgresql"]

hypothesis_settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
hypothesis_settings.load_profile("seeded")


# The schema, locks, and SQL that works on many rows. Any other test may ask with the mark.
ON_BOTH_DATABASES = (
    "models/*",
    "services/*",
    "api/test_edges_of_time.py",
    "api/test_export*",
    "api/test_import*",
    "api/test_lists.py",
    "api/test_*merg*",
    "api/test_*sittings.py",
    "api/test_stats*",
)


def pytest_generate_tests(metafunc):
    test = metafunc.definition
    is_listed = any(map(test.path.match, ON_BOTH_DATABASES))
    if "app" in metafunc.fixturenames and (is_listed or test.get_closest_marker("both_databases")):
        metafunc.parametrize("database", ["sqlite", "postgresql"])


def pytest_collection_finish():
    """What has been imported stays for good, so the garbage collector need not walk it again."""
    gc.freeze()


def migrated(folder, database_url=""):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DATABASE_URL", database_url)
        with create_app(Settings.from_environment(folder)).app_context():
            migrating.migrate()
    return database_url or folder


@pytest.fixture(scope="session")
def empty_books(tmp_path_factory):
    """A migrated data folder, made once and copied for each test."""
    return migrated(tmp_path_factory.mktemp("empty-books"))


@pytest.fixture(scope="session")
def empty_postgresql_books(tmp_path_factory, postgresql):
    return migrated(tmp_path_factory.mktemp("no-books"), postgresql.new_database())


@pytest.fixture
def database():
    return "sqlite"


@pytest.fixture
def database_url(request, database):
    if database == "sqlite":
        yield ""
        return
    server = request.getfixturevalue("postgresql")
    url = server.new_database(like=request.getfixturevalue("empty_postgresql_books"))
    yield url
    server.drop(url)


@pytest.fixture(scope="session")
def shared_apps():
    return {}


@pytest.fixture
def app(shared_apps, empty_books, database, database_url, tmp_path, monkeypatch):
    monkeypatch.setenv("DATABASE_URL", database_url)
    monkeypatch.setattr(accounts, "_hasher", PasswordHasher.from_parameters(profiles.CHEAPEST))
    settings = Settings.from_environment(shutil.copytree(empty_books, tmp_path / "data"))
    if database not in shared_apps:
        shared_apps[database] = SharedApp(settings)
    with shared_apps[database].lent(settings) as app:
        yield app


@pytest.fixture
def client(app):
    return app.test_client()


@pytest.fixture
def api(app):
    return Api.sign_up(app.test_client(), "Ann")


@pytest.fixture
def other(app):
    """Another account."""
    return Api.sign_up(app.test_client(), "Bob")


@pytest.fixture
def third(app):
    return Api.sign_up(app.test_client(), "Cy")


@pytest.fixture
def later(monkeypatch):
    """Stops the clock on a Wednesday at 18:00 UTC. Call it to move the clock on."""
    moment = datetime(2026, 11, 18, 18, tzinfo=UTC)

    def move_on(**by):
        nonlocal moment
        moment += timedelta(**by)
        return moment

    monkeypatch.setattr(clock, "now", move_on)
    return move_on


@pytest.fixture
def stranger(app):
    return Api(app.test_client())


# The quick tier. No test is marked: its folder says what it covers, and its imports and fixtures
# say what it needs.
TESTS = Path(__file__).parent
QUICK = [TESTS / name for name in ("solitaire", "ledger", "api", "routes", "test_docstrings.py")]
OTHER_PROCESSES = {"browser", "database_env", "own_server", "postgresql", "server"}
# The solvers' kernels are compiled on first use, which alone takes longer than this tier.
IMPORTS_A_SOLVER = re.compile(r"^\s*(from|import) search\b", re.MULTILINE)


@cache
def is_quick_file(path):
    is_covered = any(map(path.is_relative_to, QUICK))
    return is_covered and not IMPORTS_A_SOLVER.search(path.read_text(encoding="utf-8"))


def is_quick(test):
    parameters = test.callspec.params if hasattr(test, "callspec") else {}
    return (
        is_quick_file(test.path)
        and OTHER_PROCESSES.isdisjoint(test.fixturenames)
        and parameters.get("database") != "postgresql"
    )


def pytest_addoption(parser):
    parser.addoption(
        "--quick",
        action="store_true",
        help="Only rules, money and the API, with no browser, server, PostgreSQL or solver.",
    )


def pytest_ignore_collect(collection_path, config):
    """Saves importing the other files. None leaves the choice to pytest."""
    is_test_file = collection_path.match("test_*.py")
    if config.getoption("quick") and is_test_file and not is_quick_file(collection_path):
        return True
    return None


def pytest_collection_modifyitems(config, items):
    if config.getoption("quick"):
        config.hook.pytest_deselected(items=[test for test in items if not is_quick(test)])
        items[:] = filter(is_quick, items)


def pytest_terminal_summary(terminalreporter, config):
    if config.getoption("quick"):
        terminalreporter.write_line(
            "The quick tier: rules, money and the API, on SQLite. "
            "Without --quick, the pages, browsers, solvers, commands and PostgreSQL are tested too."
        )
