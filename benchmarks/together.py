"""A full club's pages beside a page of history, and a poll beside logging a deal."""

import argparse
import json
import random
import sys
from collections.abc import Callable
from contextlib import ExitStack, closing
from datetime import date, timedelta
from functools import partial
from http.client import HTTPConnection
from uuid import uuid4

from sqlalchemy import insert, select

from app import create_app
from benchmarks.books import stock
from benchmarks.harness import interleave, milliseconds, ratios, report
from ledger import clock, periods
from models import (
    Account,
    Club,
    ClubMember,
    DailyAttempt,
    Party,
    Player,
    Playthrough,
    ResultRow,
    Source,
)
from models.columns import new_id
from models.database import db
from models.results import CountedDeal
from services.books import invitations, players
from services.clubs.changes import MAX_MEMBERS
from services.play.daily_decks import TERMS
from services.storage.transactions import writing
from settings import Settings
from tests.support.client import PASSWORD, Browser, Client
from tests.support.postgresql import PostgreSQL
from tests.support.server import Server

ROUNDS, REQUESTS = 15, 30
DAYS = 365
Request = Callable[[], tuple[str, str, bytes | None]]


def fill_the_club(today: date) -> None:
    """Every member has played every daily deal for a year, and each week had a full sitting."""
    with writing():
        club = db.session.scalars(select(Club)).one()
        everyone = [db.session.scalars(select(Player).order_by(Player.pk)).unique().first()]
        for number in range(1, MAX_MEMBERS):
            name = f"Member {number}"
            account = Account(
                id=new_id(), name=name, name_key=name, tz="UTC", created_at=clock.now()
            )
            db.session.add(account)
            db.session.flush()
            everyone.append(players.add(account.pk, name))
            db.session.add(ClubMember(id=new_id(), club=club, player=everyone[-1]))
        for back in reversed(range(DAYS)):
            _play_the_daily(everyone, today - timedelta(days=back))
            if back % 7 == 0:
                _hold_a_sitting(club, everyone, today - timedelta(days=back))


def _play_the_daily(everyone: list[Player], day: date) -> None:
    """The playthroughs are blank, since a club's pages never read them."""
    blank = dict.fromkeys(("kind", "game", "rules", "deck", "log", "position", "status"), "")
    blank |= dict.fromkeys(("rules_version", "undo_floor", "revision"), 0)
    blank["started_at"] = clock.now()
    made = insert(Playthrough).returning(Playthrough.pk)
    rows = [blank | {"account_pk": each.account_pk, "id": new_id()} for each in everyone]
    chance, alike = random.Random(str(day)), {"day": day, "is_over": True, "coached": False}
    attempts = [
        alike | {"player_pk": player.pk, "playthrough_pk": key, "cards": chance.randrange(53)}
        for player, key in zip(everyone, db.session.scalars(made, rows).all(), strict=True)
    ]
    db.session.execute(insert(DailyAttempt), attempts)


def _hold_a_sitting(club: Club, everyone: list[Player], day: date) -> None:
    chance, now = random.Random(str(day)), clock.now()
    party = Party(id=new_id(), name="Club night", day=day, invited_at=now, ended_at=now, club=club)
    party.has_result = party.has_two_members = True
    db.session.add(party)
    db.session.flush()
    for seat, player in enumerate(chance.sample(everyone[1:], invitations.MAX_ACCOUNTS)):
        whose = {"party_pk": party.pk, "player_pk": player.pk, "seat": seat}
        row = ResultRow(**whose, source=Source.REAL, game=TERMS.game)
        row.count(
            CountedDeal(
                n,
                now.isoformat(),
                cards,
                False,
                False,
                52_00,
                5_00,
                None,
                cards * 5_00,
                False,
                False,
            )
            for n, cards in enumerate(chance.choices(range(30), k=20))
        )
        db.session.add(row)


def each_ms(server: Server, headers: dict[str, str], status: int, request: Request) -> float:
    with closing(HTTPConnection("127.0.0.1", server.port)) as connection:

        def ask() -> None:
            for _ in range(REQUESTS):
                connection.request(*request(), headers)
                answer = connection.getresponse()
                body = answer.read()
                assert answer.status == status, body

        return milliseconds(ask) / REQUESTS


def check_club(server: Server, cookie: dict[str, str], club: str) -> bool:
    """Each period is the last whole one, so that it is as full as it can be."""
    pages = {"history": "/history", "day": club, "members": f"{club}/members"}
    for kind in periods.KINDS:
        last = periods.around(clock.now().date(), kind).first - timedelta(days=1)
        pages[kind] = f"{club}?period={kind}&date={last}"
    pages["sittings"] = f"{club}/sittings?date={last}"
    times = interleave(
        ROUNDS,
        **{
            name: partial(each_ms, server, cookie, 200, lambda path=path: ("GET", path, None))
            for name, path in pages.items()
        },
    )
    history = times.pop("history")
    report("A page of history", history, "ms")
    verdicts = [
        report(f"The club's {name} / history", ratios(taken, history), "x", at_most=3)
        for name, taken in times.items()
    ]
    return all(verdicts)


def check_poll(server: Server, host: Client, cookie: dict[str, str], csrf_token: str) -> bool:
    """Both as the pad sends them. The deals go into another sitting, so the poll finds nothing."""
    sitting = f"/sittings/{host.call('POST', '/sittings', {'game': 'canfield'}).json()['id']}"
    invitation = {"code": host.call("POST", f"{sitting}/invitations").json()["code"]}
    for _ in range(invitations.MAX_ACCOUNTS - 1):
        Client.sign_up(server.url).call("POST", "/sittings/join", invitation)
    seen = cookie | {"If-None-Match": host.call("GET", sitting).headers["ETag"]}
    signed = cookie | {"Content-Type": "application/json", "X-CSRFToken": csrf_token}

    def a_deal() -> tuple[str, str, bytes]:
        deal = {"id": str(uuid4()), "cards": 7, "played_at": clock.now().isoformat()}
        return "POST", "/api/v1/deals", json.dumps(deal | {"joins_sitting": True}).encode()

    times = interleave(
        ROUNDS,
        deal=partial(each_ms, server, signed, 201, a_deal),
        poll=partial(each_ms, server, seen, 304, lambda: ("GET", f"/api/v1{sitting}", None)),
    )
    report("Logging a deal", times["deal"], "ms")
    return report(
        "A poll of a full sitting / a deal", ratios(times["poll"], times["deal"]), "x", 0.5
    )


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--postgresql", action="store_true")
    with ExitStack() as stack:
        postgresql = stack.enter_context(PostgreSQL()) if parser.parse_args().postgresql else None
        env = {"DATABASE_URL": postgresql.new_database()} if postgresql else {}
        server, browser = stack.enter_context(Server(env=env)), stack.enter_context(Browser())
        ann = Client.sign_up(server.url, "Ann")
        club_id = ann.call("POST", "/clubs", {"name": "A full club"}).json()["id"]
        session_ids = [ann.start_session() for _ in range(50)]
        url = env.get("DATABASE_URL", f"sqlite:///{server.data_dir}/fiftytwo.db")
        settings = Settings(server.data_dir, url.replace("postgresql:", "postgresql+psycopg:"))
        with create_app(settings).app_context():
            stock(ann.token, session_ids, 20)
            fill_the_club(clock.now().date())
            if postgresql:
                db.session.connection().exec_driver_sql(
                    "VACUUM ANALYZE"
                )  # as autovacuum soon would
            db.session.remove()
            db.engine.dispose()
        browser.submit(server.url, "/account/sign-in", name="Ann", password=PASSWORD)
        csrf_token = browser.csrf_token(server.url)
        cookie = {"Cookie": "; ".join(f"{name}={value}" for name, value in browser.cookies.items())}
        verdicts = [
            check_club(server, cookie, f"/clubs/{club_id}"),
            check_poll(server, ann, cookie, csrf_token),
        ]
    return all(verdicts)


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
