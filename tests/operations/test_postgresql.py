import pytest
from sqlalchemy import text

from models.database import db
from services import backups


@pytest.fixture
def database():
    return "postgresql"


def test_plans_outlive_the_request_that_made_them(app, api):
    for _ in range(10):
        api.get("/sessions")
    with app.app_context():
        planned = db.session.scalars(text("SELECT statement FROM pg_prepared_statements")).all()
    assert any("FROM play_session" in statement for statement in planned)


def test_a_backup_is_of_one_moment(app, api, tmp_path, monkeypatch):
    copy_rows = backups._copy_rows

    def copy_after_another_deal(source, target):
        api.log(11)
        copy_rows(source, target)

    api.log(7)
    monkeypatch.setattr(backups, "_copy_rows", copy_after_another_deal)
    with app.app_context():
        assert backups.back_up(tmp_path / "books.db") == 1
    assert api.player["totals"]["deals"] == 2
