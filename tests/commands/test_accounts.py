"""`fiftytwo accounts` and `fiftytwo sign-in-link`."""

import os
import pty
import re
import sqlite3
import subprocess
from contextlib import closing, suppress
from uuid import uuid4

import pytest

from routes.commands import addresses
from tests.support.client import Browser, Client
from tests.support.server import FIFTYTWO, ROOT, Server, clean_environment, run_command


def listed(server, **env):
    done = run_command("accounts", "--data", server.data_dir, **server.env, **env)
    assert (done.returncode, done.stderr) == (0, "")
    return [line.split("\t") for line in done.stdout.splitlines()]


def link_for(server, account_id, *options):
    return run_command(
        "sign-in-link", account_id, "--data", server.data_dir, *options, **server.env
    )


def id_of(client):
    return client.call("GET", "/me").json()["id"]


def log_at(client, played_at):
    return client.call("POST", "/deals", {"cards": 5, "played_at": played_at}).json()["deal"]


@pytest.fixture(scope="module")
def served():
    with Server() as server:
        yield server


@pytest.fixture(scope="module")
def account_id(served):
    return id_of(Client.sign_up(served.url))


def test_accounts_are_listed_most_recently_played_first(database_env):
    with Server(env=database_env) as server:
        assert listed(server) == []
        ann, bob, cy = (Client.sign_up(server.url, name) for name in ("Ann", "Bob", "Cy"))
        log_at(ann, "2024-03-01T20:00:00+00:00")
        log_at(ann, "2024-03-02T20:00:00+00:00")
        undone = log_at(ann, "2024-05-01T20:00:00+00:00")
        ann.call("DELETE", f"/deals/{undone['id']}", expect=(200, 204))
        log_at(bob, "2024-04-01T20:00:00+00:00")
        ann.call("POST", "/players", {"name": "Zoë"})
        gone = ann.call("POST", "/players", {"name": "Gone"}).json()
        ann.call("DELETE", f"/players/{gone['id']}", expect=(200, 204))

        assert listed(server) == [
            [id_of(bob), "Bob", "Bob", "1", "2024-04-01T20:00:00+00:00"],
            [id_of(ann), "Ann", "Ann,Zoë", "2", "2024-03-02T20:00:00+00:00"],
            [id_of(cy), "Cy", "Cy", "0", ""],
        ]


def test_a_guest_who_lost_their_cookie_is_found_and_let_back_in_once(database_env):
    with Server(env=database_env) as server:
        Browser().submit(server.url, "/deals", cards=11).raise_for_status()
        [[guest_id, *shown, _when]] = listed(server)
        assert shown == ["", "Me", "1"]

        done = link_for(server, guest_id)
        assert re.fullmatch(rf"{server.url}/join/\S+\n", done.stdout)
        assert ("5 minutes" in done.stderr, done.stderr.count("\n")) == (True, 1)

        phone, path = Browser(), done.stdout.strip().removeprefix(server.url)
        phone.submit(server.url, path).raise_for_status()
        me = phone.get(f"{server.url}/api/v1/me").json()
        assert (me["id"], me["players"][0]["totals"]["net_cents"]) == (guest_id, 3_00)
        assert Browser().submit(server.url, path).status_code == 404


@pytest.mark.parametrize(
    ("stored", "encoding", "shown"),
    [
        pytest.param("a\tb\nc\u2028d", "utf-8", "a b c d", id="tabs and line ends"),
        pytest.param("\x1b[2J\x9b1m\u202ex", "utf-8", " [2J 1m x", id="terminal controls"),
        pytest.param("👩\u200d🚀 李", "utf-8", "👩\u200d🚀 李", id="an emoji stays whole"),
        pytest.param("Li 李", "latin-1", "Li ?", id="what the terminal cannot show"),
    ],
)
def test_a_name_is_only_ever_text(served, account_id, stored, encoding, shown):
    with closing(sqlite3.connect(served.data_dir / "fiftytwo.db")) as books, books:
        for table in ("account", "player"):
            books.execute(f"UPDATE {table} SET name = ?", [stored])
    assert listed(served, PYTHONIOENCODING=encoding) == [[account_id, shown, shown, "0", ""]]


@pytest.mark.parametrize(
    "command", [["accounts"], ["sign-in-link", uuid4()], ["reset-password", "a"]]
)
@pytest.mark.parametrize("folder", ["", "mistyped"])
def test_a_wrong_data_folder_is_refused_and_nothing_is_made(tmp_path, command, folder):
    done = run_command(*command, "--data", tmp_path / folder)
    assert (done.returncode, done.stdout, list(tmp_path.iterdir())) == (1, "", [])
    assert done.stderr == f"Error: There are no books in {tmp_path / folder}. Is --data right?\n"


@pytest.mark.parametrize("unknown", [str(uuid4()), "Ann\n\udcff"], ids=["no such id", "no id"])
def test_an_unknown_id_gets_one_line(served, unknown):
    done = link_for(served, unknown)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
    assert "No account has the id" in done.stderr


def test_an_unusable_url_gets_one_line_and_spoils_no_earlier_link(served, account_id):
    earlier = link_for(served, account_id).stdout.strip()
    done = link_for(served, account_id, "--url", "cards.example.org")
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
    assert "--url is 'cards.example.org'" in done.stderr
    assert Browser().get(earlier).status_code == 200


def test_the_url_given_comes_before_the_one_served(served, account_id):
    done = link_for(served, account_id, "--url", "https://cards.example.org/")
    assert done.stdout.startswith("https://cards.example.org/join/")


def test_with_no_address_recorded_the_link_has_the_default(app, api):
    account_id = api.get("/me")["id"]
    done = run_command("sign-in-link", account_id, "--data", app.config["SETTINGS"].data_dir)
    assert done.stdout.startswith("http://127.0.0.1:5252/join/")


@pytest.mark.parametrize(
    "text", ["http://192.168.1.5:5252", "https://den.local", "http://[::1]:65535"]
)
def test_a_sites_address_is_recorded_and_read_back(tmp_path, text):
    addresses.record(tmp_path, text)
    assert addresses.recorded(tmp_path) == text


@pytest.mark.parametrize(
    "text",
    [
        "",
        "http://",
        "ftp://a",
        "http://a b",
        "http://a:0",
        "http://a:65536",
        "http://a/pad",
        "http://a?b",
        "http://me@a",
        "http://a\x1b",
    ],
)
def test_what_is_no_sites_address(text):
    assert addresses.site(text) is None


def test_a_terminal_is_shown_the_link_as_a_qr_code(served, account_id):
    screen, terminal = pty.openpty()
    with subprocess.Popen(
        [*FIFTYTWO, "sign-in-link", account_id, "--data", served.data_dir],
        cwd=ROOT,
        env=clean_environment(PYTHONIOENCODING="utf-8"),
        stdout=subprocess.PIPE,
        stderr=terminal,
        text=True,
    ) as process:
        os.close(terminal)
        seen = b""
        with suppress(OSError):  # how Linux ends a closed terminal's output
            while more := os.read(screen, 4096):
                seen += more
        os.close(screen)
        [link] = process.stdout.read().splitlines()
    assert addresses.scannable(link) in seen.decode().replace("\r\n", "\n")
