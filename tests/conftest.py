import shutil

import pytest
from argon2 import PasswordHasher, profiles
from hypothesis import HealthCheck
from hypothesis import settings as hypothesis_settings

from app import create_app
from models.database import db
from services import accounts, storage
from settings import Settings
from tests.support.api import Api

pytest_plugins = ["tests.support.server", "tests.support.browser"]

hypothesis_settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
hypothesis_settings.load_profile("seeded")


@pytest.fixture(scope="session")
def empty_books(tmp_path_factory):
    """A migrated data folder, made once and copied for each test."""
    folder = tmp_path_factory.mktemp("empty-books")
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("DATABASE_URL", raising=False)
        with create_app(Settings.from_environment(folder)).app_context():
            storage.migrate()
    return folder


@pytest.fixture
def app(empty_books, tmp_path, monkeypatch):
    monkeypatch.delenv("DATABASE_URL", raising=False)
    monkeypatch.setattr(accounts, "_hasher", PasswordHasher.from_parameters(profiles.CHEAPEST))
    app = create_app(Settings.from_environment(shutil.copytree(empty_books, tmp_path / "data")))
    app.testing = True
    yield app
    with app.app_context():
        db.engine.dispose()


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
def stranger(app):
    return Api(app.test_client())
