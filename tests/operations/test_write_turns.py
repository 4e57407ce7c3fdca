"""SQLite's writers take turns on a lock file, and never depend on it."""

import fcntl
from concurrent.futures import ThreadPoolExecutor, wait

import pytest

from services.storage import transactions


@pytest.fixture
def lock_file(app):
    return app.config["SETTINGS"].data_dir / "fiftytwo.db.write.lock"


def test_a_writer_waits_for_another_process_and_a_reader_does_not(api, lock_file, monkeypatch):
    monkeypatch.setattr(transactions, "PATIENCE_SECONDS", 60)
    with ThreadPoolExecutor() as pool, lock_file.open() as theirs:
        fcntl.flock(theirs, fcntl.LOCK_EX)
        logging = pool.submit(api.log, 7)
        assert wait([logging], timeout=0.3).not_done
        assert api.player["bankroll_cents"] == 0
    assert logging.result()["cards"] == 7


def test_a_refused_write_gives_up_its_turn(api, lock_file):
    api.post("/deals", {"cards": 53}, 422)
    with lock_file.open() as theirs:
        fcntl.flock(theirs, fcntl.LOCK_EX | fcntl.LOCK_NB)
    assert not transactions._threads.locked()


def test_a_writer_goes_on_when_its_turn_never_comes(api, lock_file, monkeypatch):
    monkeypatch.setattr(transactions, "PATIENCE_SECONDS", 0.01)
    with transactions._threads:
        api.log(7)
    with ThreadPoolExecutor() as pool, lock_file.open() as suspended:
        fcntl.flock(suspended, fcntl.LOCK_EX)
        pool.submit(api.log, 7).result(timeout=30)
    assert api.player["bankroll_cents"] == -34_00


def test_only_its_owner_can_open_the_lock_file(api, lock_file):
    lock_file.unlink()
    api.log(7)
    assert lock_file.stat().st_mode & 0o777 == 0o600


def test_a_writer_goes_on_without_the_lock_file(api, lock_file):
    lock_file.unlink()
    lock_file.mkdir()
    api.log(7)
    assert api.player["bankroll_cents"] == -17_00
