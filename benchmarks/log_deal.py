"""The server CPU that logging a deal takes, against a bare route and as the books grow."""

import json
import sys
from contextlib import closing
from functools import partial
from http.client import HTTPConnection

from benchmarks.books import Books, stocked_server
from benchmarks.harness import cpu_seconds, interleave, ratios, report
from tests.support.server import Server

ROUNDS = 21
DEALS_A_ROUND = 200
# The bare route needs more requests to fill as many of the CPU clock's ticks.
BARE_REQUESTS_A_ROUND = 1_500


def post(server: Server, path: str, token: str, times: int) -> None:
    headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
    with closing(HTTPConnection("127.0.0.1", server.port)) as connection:
        for number in range(times):
            connection.request("POST", path, json.dumps({"cards": number % 53}).encode(), headers)
            answer = connection.getresponse()
            body = answer.read()
            assert answer.status == 201, body


def milliseconds_each(server: Server, path: str, token: str, times: int) -> float:
    post(server, path, token, 20)
    return cpu_seconds(server, partial(post, server, path, token, times)) * 1000 / times


def main() -> bool:
    with (
        Server(command=[sys.executable, "-m", "benchmarks.bare_server"]) as bare,
        stocked_server(1_000, per_session=1_000) as small,
        stocked_server(100_000, per_session=100_000) as large,
    ):

        def log_deals(books: Books) -> float:
            path = f"/api/v1/sessions/{books.session_id}/deals"
            cost = milliseconds_each(books.server, path, books.client.token, DEALS_A_ROUND)
            books.rewind()
            return cost

        cpu = interleave(
            ROUNDS,
            bare=partial(milliseconds_each, bare, "/", small.client.token, BARE_REQUESTS_A_ROUND),
            small=partial(log_deals, small),
            large=partial(log_deals, large),
        )
    return all(
        [
            report("Bare route", cpu["bare"], "ms"),
            report("A deal, 1,000 stored", cpu["small"], "ms"),
            report("A deal, 100,000 stored", cpu["large"], "ms"),
            report("A deal / bare route", ratios(cpu["small"], cpu["bare"]), "x", at_most=10),
            report("100,000 stored / 1,000", ratios(cpu["large"], cpu["small"]), "x", at_most=1.2),
        ]
    )


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
