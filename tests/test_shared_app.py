"""Tests share an app, and nothing that one leaves in it reaches the next."""

import shutil

from sqlalchemy import event

from models.database import db
from settings import Settings
from tests.support.api import Api
from tests.support.apps import SharedApp


def test_a_borrower_finds_nothing_of_the_last(empty_books, tmp_path, monkeypatch):
    monkeypatch.delenv("DATABASE_URL", raising=False)
    first, second = (
        Settings.from_environment(shutil.copytree(empty_books, tmp_path / name)) for name in "ab"
    )
    shared, heard = SharedApp(first), []
    with shared.lent(first) as app, app.app_context():
        event.listen(db.engine, "before_cursor_execute", lambda *call: heard.append(call))
        token = Api.sign_up(app.test_client(), "Ann").token
        app.config["SITE"], app.testing = "elsewhere", False
    assert heard
    heard.clear()
    with shared.lent(second) as app:
        Api(app.test_client(), token).get("/me", 401)
        Api.sign_up(app.test_client(), "Ann")
        assert app.testing
        assert "SITE" not in app.config
        assert app.secret_key == second.secret_key != first.secret_key
    assert not heard
