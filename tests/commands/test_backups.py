import signal
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from tests.released.recording import together
from tests.support.api import PASSWORD
from tests.support.client import Client
from tests.support.server import ROOT, Server, clean_environment, run_command


def succeeds(*arguments, **env):
    done = run_command(*arguments, **env)
    assert done.returncode == 0, done.stderr
    return done.stdout


def edit(path, statement):
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute(statement)


@pytest.fixture(scope="module")
def backed_up(tmp_path_factory):
    """A backup taken while serving, with the token and export of its one account."""
    file = tmp_path_factory.mktemp("backup") / "books.bak"
    with Server() as server:
        client = Client.sign_up(server.url)
        client.log_deal(client.start_session(), 52)
        client.call("POST", "/playthroughs", {})
        assert "2 deals" in succeeds("backup", file, "--data", server.data_dir)
        return file, client.token, client.exported_deals()


def test_a_backup_restores_into_either_database_and_keeps_what_it_replaces(backed_up, database_env):
    file, token, deals = backed_up
    with Server(env=database_env) as server:
        former = Client.sign_up(server.url)
        former.log_deal(former.start_session(), 7)
        assert "kept in" in succeeds("restore", file, "--data", server.data_dir, **database_env)
        restored = Client(server.url, token)
        assert restored.exported_deals() == deals
        restored.call("GET", "/playthroughs/open")
        restored.log_deal(restored.start_session(), 11)
        Client.sign_up(server.url)
        [kept] = server.data_dir.glob("backups/*-before-restore.db")
        succeeds("restore", kept, "--data", server.data_dir, **database_env)
        assert former.player_totals()["net_cents"] == -17_00


def test_what_is_shared_with_friends_comes_back_too(database_env, tmp_path):
    file = tmp_path / "books.bak"
    with Server(env=database_env) as server:
        host, paths = together.fill(server.url)
        before = [host.get(path) for path in paths]
        succeeds("backup", file, "--data", server.data_dir, **database_env)
        host.call("DELETE", paths[1], expect=[204])
        host.call("DELETE", "/me", {"password": PASSWORD}, expect=[204])
        succeeds("restore", file, "--data", server.data_dir, **database_env)
        assert [host.get(path) for path in paths] == before
        host.post("/clubs", name="Another")


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.write_text("date,cards"), "not a Fifty-Two backup"),
        (lambda path: path.write_bytes(path.read_bytes()[:30_000]), "cannot be restored"),
        (lambda path: edit(path, "UPDATE deal SET payout_cents = 1"), "does not equal its deals"),
        (
            lambda path: edit(path, "UPDATE alembic_version SET version_num = '9999'"),
            "newer version",
        ),
    ],
    ids=["another file", "cut short", "wrong totals", "newer"],
)
def test_a_bad_backup_changes_nothing(backed_up, tmp_path, spoil, cause):
    bad, live = tmp_path / "bad.bak", tmp_path / "fiftytwo.db"
    for copy in (bad, live):
        copy.write_bytes(backed_up[0].read_bytes())
    spoil(bad)
    done = run_command("restore", bad, "--data", tmp_path)
    assert (done.returncode, cause in done.stderr, done.stderr.count("\n")) == (1, True, 1)
    assert live.read_bytes() == backed_up[0].read_bytes()


def test_a_damaged_database_is_kept_and_replaced(backed_up, tmp_path):
    (tmp_path / "fiftytwo.db").write_bytes(b"ruined" * 1000)
    succeeds("restore", backed_up[0], "--data", tmp_path)
    assert [kept.read_bytes() for kept in (tmp_path / "backups").iterdir()] == [b"ruined" * 1000]
    assert "2 deals" in succeeds("backup", tmp_path / "again.bak", "--data", tmp_path)


def test_a_newer_database_is_refused_untouched(backed_up, tmp_path):
    live = tmp_path / "fiftytwo.db"
    live.write_bytes(backed_up[0].read_bytes())
    edit(live, "UPDATE alembic_version SET version_num = '9999'")
    before = live.read_bytes()
    assert "newer version" in run_command("serve", "--port", 0, "--data", tmp_path).stderr
    assert live.read_bytes() == before


# Stops with its whole copy made, and waits to be told to go on.
PAUSING = """
import app, select, signal
from services.storage import audit, files
signal.signal(signal.SIGHUP, signal.SIG_DFL)  # the tests may be under nohup
def pausing(work):
    def paused(*arguments):
        result = work(*arguments)
        print("copied", flush=True)
        while not select.select([0], [], [], 0.05)[0]:  # one long read could miss a signal
            pass
        return result
    return paused
files.copy_sqlite, audit.damage = pausing(files.copy_sqlite), pausing(audit.damage)
app.main()
"""


def paused(*arguments):
    process = subprocess.Popen(
        [sys.executable, "-c", PAUSING, *map(str, arguments)],
        cwd=ROOT,
        env=clean_environment(),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
    )
    assert process.stdout.readline() == b"copied\n"
    return process


@pytest.fixture
def home(backed_up, tmp_path):
    (tmp_path / "fiftytwo.db").write_bytes(backed_up[0].read_bytes())
    return tmp_path


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGHUP, signal.SIGKILL])
@pytest.mark.parametrize("command", ["backup", "restore"])
def test_an_interrupted_command_leaves_no_hidden_copy(backed_up, home, command, stop):
    file = home / "new.bak" if command == "backup" else backed_up[0]
    with paused(command, file, "--data", home) as process:
        assert list(home.glob(".*/books.db"))
        process.send_signal(stop)
        assert process.wait(60) != 0
    if stop == signal.SIGKILL:  # it had no chance, so the next one clears up
        succeeds("backup", home / "next.bak", "--data", home)
    assert (list(home.glob(".*")), (home / "new.bak").exists()) == ([], False)


def test_a_backup_leaves_the_copy_that_another_is_making(home):
    with paused("backup", home / "first.bak", "--data", home) as first:
        succeeds("backup", home / "second.bak", "--data", home)
        first.communicate(b"\n")
    assert (first.returncode, (home / "first.bak").stat().st_mode & 0o777) == (0, 0o600)
