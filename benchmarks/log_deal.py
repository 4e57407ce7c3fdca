"""The server CPU that logging a deal takes, against a bare route and as the books grow."""

import argparse
import json
import sys
from collections.abc import Callable
from contextlib import closing
from functools import partial
from http.client import HTTPConnection
from uuid import uuid4

from benchmarks.books import Books, stocked_server
from benchmarks.harness import cpu_seconds, interleave, ratios, report
from benchmarks.other_commit import tree_of
from ledger import clock
from tests.support.client import Client
from tests.support.server import Server

ROUNDS = 21
DEALS_A_ROUND = 200
# The bare route needs more requests to fill as many of the CPU clock's ticks.
BARE_REQUESTS_A_ROUND = 1_500

Fields = Callable[[], dict[str, object]]


def post(server: Server, path: str, token: str, times: int, more: Fields) -> None:
    headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
    with closing(HTTPConnection("127.0.0.1", server.port)) as connection:
        for number in range(times):
            deal = {"cards": number % 53} | more()
            connection.request("POST", path, json.dumps(deal).encode(), headers)
            answer = connection.getresponse()
            body = answer.read()
            assert answer.status == 201, body


def milliseconds_each(
    server: Server, path: str, token: str, times: int, more: Fields = dict
) -> float:
    post(server, path, token, 20, more)
    return cpu_seconds(server, partial(post, server, path, token, times, more)) * 1000 / times


def log_in_the_session(books: Books) -> float:
    return _log_deals(books, f"/api/v1/sessions/{books.session_id}/deals", dict)


def log_as_the_pad_does(books: Books) -> float:
    """The pad names a player and a time, and leaves the server to find the session."""
    player_id = books.client.call("GET", "/players").json()[0]["id"]

    def as_the_pad() -> dict[str, object]:
        now = clock.now().isoformat()
        return {"id": str(uuid4()), "player_id": player_id, "played_at": now, "joins_sitting": True}

    return _log_deals(books, "/api/v1/deals", as_the_pad)


def _log_deals(books: Books, path: str, more: Fields) -> float:
    cost = milliseconds_each(books.server, path, books.client.token, DEALS_A_ROUND, more)
    books.rewind()
    return cost


def against(commit: str) -> bool:
    """Compare with another commit, each on new books, logging as the pad does."""

    def on(server: Server) -> Callable[[], float]:
        def as_the_pad() -> dict[str, object]:
            return {"id": str(uuid4()), "played_at": clock.now().isoformat(), "joins_sitting": True}

        token = Client.sign_up(server.url).token
        return partial(milliseconds_each, server, "/api/v1/deals", token, DEALS_A_ROUND, as_the_pad)

    with tree_of(commit) as tree, Server(cwd=tree) as theirs, Server() as ours:
        cpu = interleave(ROUNDS, ours=on(ours), theirs=on(theirs))
    report("A deal", cpu["ours"], "ms")
    return report(f"This / {commit}", ratios(cpu["ours"], cpu["theirs"]), "x", at_most=1.1)


def main() -> bool:
    with (
        Server(command=[sys.executable, "-m", "benchmarks.bare_server"]) as bare,
        stocked_server(1_000, per_session=1_000) as small,
        stocked_server(100_000, per_session=100_000) as large,
        stocked_server(100_000, per_session=50) as many,
    ):
        cpu = interleave(
            ROUNDS,
            bare=partial(milliseconds_each, bare, "/", small.client.token, BARE_REQUESTS_A_ROUND),
            small=partial(log_in_the_session, small),
            large=partial(log_in_the_session, large),
            pad=partial(log_as_the_pad_does, small),
            pad_many=partial(log_as_the_pad_does, many),
        )
    return all(
        [
            report("Bare route", cpu["bare"], "ms"),
            report("A deal, 1,000 stored", cpu["small"], "ms"),
            report("A deal, 100,000 stored", cpu["large"], "ms"),
            report("A deal / bare route", ratios(cpu["small"], cpu["bare"]), "x", at_most=10),
            report("100,000 stored / 1,000", ratios(cpu["large"], cpu["small"]), "x", at_most=1.2),
            report("The pad's / bare route", ratios(cpu["pad"], cpu["bare"]), "x", at_most=10),
            report("2,000 sessions / one", ratios(cpu["pad_many"], cpu["pad"]), "x", at_most=1.2),
        ]
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--against", metavar="COMMIT")
    commit = parser.parse_args().against
    sys.exit(0 if (against(commit) if commit else main()) else 1)
