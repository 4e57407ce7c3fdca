"""Books written under the first schema open in this version."""

import sqlite3
from contextlib import closing
from uuid import uuid4

import pytest
import requests
from alembic import command
from alembic.config import Config
from argon2 import PasswordHasher
from sqlalchemy import create_engine

from tests.operations.books import assert_books_balance
from tests.support.client import PASSWORD, Client
from tests.support.server import ROOT, Server, run_command

COUNTS = [7, 11, 52]
SESSION_ID = str(uuid4())
WHEN = "2026-03-01 19:30:00.000000"
TERMS = {
    "account_pk": 1,
    "source": "real",
    "game": "klondike",
    "rules": "draw3-pass3",
    "offset_minutes": 0,
    "buy_in_cents": 52_00,
    "per_card_cents": 5_00,
}
TOTALS = {
    "player_pk": 1,
    "total_deals": 3,
    "total_wins": 1,
    "total_cards": 70,
    "total_buy_in_cents": 156_00,
    "total_payout_cents": 350_00,
}


def dump(path):
    with closing(sqlite3.connect(path)) as database:
        return list(database.iterdump())


@pytest.fixture
def old_books(tmp_path):
    engine = create_engine(f"sqlite:///{tmp_path / 'fiftytwo.db'}")
    with engine.begin() as connection:

        def add(table, **row):
            values = ", ".join(f":{name}" for name in row)
            connection.exec_driver_sql(
                f"INSERT INTO {table} ({', '.join(row)}) VALUES ({values})", row
            )

        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(ROOT / "models" / "migrations"))
        command.upgrade(config, "0001")
        login = {"name": "Ann", "name_key": "ann", "password_hash": PasswordHasher().hash(PASSWORD)}
        add("account", id=str(uuid4()), tz="UTC", created_at=WHEN, **login)
        add(
            "player",
            account_pk=1,
            id=str(uuid4()),
            name="Ann",
            opening_cents=0,
            bankroll_after_pk=0,
        )
        add("game_totals", game="klondike", bankroll_net_cents=194_00, **TOTALS)
        times = {"started_at": WHEN, "last_played_at": WHEN}
        add("play_session", id=SESSION_ID, name="", **times, **TERMS, **TOTALS)
        for cards in COUNTS:
            played = {"played_at": WHEN, "played_on": WHEN[:10], "date_only": False}
            result = {"cards": cards, "won": cards == 52, "payout_cents": 5_00 * cards}
            add("deal", session_pk=1, id=str(uuid4()), note="", **played, **result, **TERMS)
    engine.dispose()
    return tmp_path / "fiftytwo.db"


def assert_books_are_kept(server):
    login = {"name": "Ann", "password": PASSWORD}
    client = Client(
        server.url, requests.post(f"{server.url}/api/v1/tokens", json=login).json()["token"]
    )
    client.log_deal(SESSION_ID, 0)
    assert assert_books_balance(client, [SESSION_ID]) == [*COUNTS, 0]


def test_a_migration_keeps_a_copy_and_the_books(old_books):
    before = dump(old_books)
    with Server(old_books.parent) as server:
        assert_books_are_kept(server)
        server.restart()
    [copy] = old_books.parent.glob("backups/*-before-*")
    assert dump(copy) == before


def test_an_old_backup_restores_into_postgresql(old_books, postgresql):
    env, folder = {"DATABASE_URL": postgresql.new_database()}, old_books.parent / "new"
    done = run_command("restore", old_books, "--data", folder, **env)
    assert done.returncode == 0, done.stderr
    with Server(folder, env=env) as server:
        assert_books_are_kept(server)
