import shutil
import sqlite3
import sys
from contextlib import closing
from datetime import timedelta

import pytest
from filelock import FileLock

from ledger import clock
from services.errors import Conflict
from services.storage import daily_backups
from tests.support.client import Client
from tests.support.server import Server, run_command, wait_for

# A server that looks at the date often, and takes it from the file that TODAY names.
HURRIED = """
import app, datetime, os, pathlib, types
from routes.commands import daily_backups as thread
from services.storage import daily_backups
thread.LOOK_SECONDS, thread.LONGEST_RETRY_SECONDS = 0.05, 0.2
now = lambda: datetime.datetime.fromisoformat(pathlib.Path(os.environ["TODAY"]).read_text())
daily_backups.clock = types.SimpleNamespace(now=now)
app.main()
"""


def named(days_on=0):
    return f"daily-{(clock.now() + timedelta(days=days_on)).astimezone().date()}.db"


def names_in(folder):
    return sorted(path.name for path in folder.iterdir())


@pytest.fixture
def set_date(tmp_path):
    def set_to(day):
        (tmp_path / "next").write_text(day)
        (tmp_path / "next").replace(tmp_path / "today")

    set_to("2030-01-01")
    return set_to


@pytest.fixture
def hurried(tmp_path, set_date):
    env = {"TODAY": str(tmp_path / "today")}
    return Server(tmp_path / "data", workers=2, env=env, command=(sys.executable, "-c", HURRIED))


def test_serving_takes_a_backup_at_once_that_restores(app, api, tmp_path):
    api.post("/deals", {"cards": 11}, status=201)
    with Server(app.config["SETTINGS"].data_dir, workers=2) as server:
        [taken] = wait_for(lambda: list(server.data_dir.glob("backups/daily-*")), 20)
        assert "failed" not in server.output
    assert taken.name in (named(), named(-1))  # midnight may have passed
    assert run_command("restore", taken, "--data", tmp_path / "new").returncode == 0
    assert run_command("accounts", "--data", tmp_path / "new").stdout.split("\t")[3] == "1"


def test_a_running_server_takes_the_next_when_the_date_has_moved_on(hurried, set_date):
    first, second = (hurried.data_dir / f"backups/daily-2030-01-0{day}.db" for day in (1, 4))
    with hurried as server:
        wait_for(first.exists)
        Client.sign_up(server.url)
        set_date("2030-01-04")
        wait_for(second.exists)
    for backup, accounts in ((first, 0), (second, 1)):
        with closing(sqlite3.connect(backup)) as copy:
            assert copy.execute("SELECT count(*) FROM account").fetchone() == (accounts,)


def test_a_failure_is_logged_and_tried_again_while_serving_goes_on(hurried):
    hurried.data_dir.mkdir()
    (in_the_way := hurried.data_dir / "backups").write_text("not a folder")
    with hurried as server:
        wait_for(lambda: "The daily backup failed" in server.output)
        Client.sign_up(server.url)
        in_the_way.unlink()
        assert wait_for((server.data_dir / "backups/daily-2030-01-01.db").exists)


def test_postgresql_gets_none(hurried, postgresql):
    hurried.env["DATABASE_URL"] = postgresql.new_database()
    with hurried as server:
        Client.sign_up(server.url)
        assert "failed" not in server.output
    assert list(server.data_dir.glob("*backup*")) == []


@pytest.fixture
def folder(app, later):
    """`backups/`, after eight days of serving. Today's is not yet taken."""
    with app.app_context():
        for _ in range(8):
            daily_backups.take_if_due()
            later(days=1)
        yield app.config["SETTINGS"].data_dir / "backups"


def test_the_last_seven_are_kept(folder):
    assert names_in(folder) == [named(day) for day in range(-7, 0)]


def test_a_day_gets_one_backup(folder, api):
    daily_backups.take_if_due()
    before = (folder / named()).read_bytes()
    api.post("/deals", {"cards": 11}, status=201)
    daily_backups.take_if_due()
    assert (folder / named()).read_bytes() == before


def test_other_files_are_neither_erased_nor_counted(folder, later):
    backup = folder / named(-1)
    others = ["2020-01-01-000000-before-upgrade.db", "daily-mine.db", "daily-2020-01-01.db.bak"]
    for name in others:
        shutil.copy(backup, folder / name)
    (folder / "daily-2020-01-02.db").write_text("another program's")
    (folder / "daily-2020-01-03.db").symlink_to(backup)
    (folder / named()).write_bytes(backup.read_bytes()[:30_000])
    before, oldest = set(names_in(folder)), named(-7)
    later(days=1)
    daily_backups.take_if_due()
    assert set(names_in(folder)) == (before - {oldest}) | {named()}


@pytest.mark.parametrize(
    ("days", "erased"),
    [
        pytest.param(-3650, 0, id="a clock that is behind erases none"),
        pytest.param(3650, 1, id="a clock that is ahead erases the oldest, as any day does"),
    ],
)
def test_a_wrong_clock_keeps_the_good_ones(folder, later, days, erased):
    good = names_in(folder)
    later(days=days)
    daily_backups.take_if_due()
    assert names_in(folder) == sorted([*good[erased:], named()])
    later(days=-days)
    daily_backups.take_if_due()
    assert {*good[1:], named()} <= set(names_in(folder))


def test_a_copy_of_damaged_books_is_not_kept_and_erases_none(folder):
    good, live = names_in(folder), folder.with_name("fiftytwo.db")
    with closing(sqlite3.connect(live)) as books:
        books.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        [(size,)] = books.execute("PRAGMA page_size")
        [(page,)] = books.execute("SELECT rootpage FROM sqlite_master WHERE name = 'player'")
    with live.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * size)
    with pytest.raises(Conflict, match="was not kept"):
        daily_backups.take_if_due()
    assert names_in(folder) == good


def test_it_is_left_to_the_process_that_is_taking_it(folder):
    with FileLock(folder.with_name("fiftytwo.db.backup.lock")):
        daily_backups.take_if_due()
    assert named() not in names_in(folder)
