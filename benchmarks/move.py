"""The server CPU that a move in a money deal takes, against logging a deal and late in a game."""

import json
import sqlite3
import sys
from collections.abc import Callable
from contextlib import closing
from functools import partial
from http.client import HTTPConnection

from benchmarks.books import Books, stocked_server
from benchmarks.harness import cpu_seconds, interleave, ratios, report
from benchmarks.log_deal import milliseconds_each
from solitaire.catalogue import KLONDIKE
from solitaire.decks import parse_deck
from tests.support.deals import Line, par_lines

ROUNDS = 9
RULES = "draw3-unlimited"  # few games with three passes last 150 moves
LINES = [line for line in par_lines(RULES) if len(line.moves) > 150]


def deal_stacked(books: Books, player_id: str, line: Line) -> str:
    """A money deal whose shuffle is swapped for a known deck, so that it has a long game."""
    new = {"rules": RULES, "player_id": player_id}
    playthrough_id = books.client.call("POST", "/playthroughs", new).json()["id"]
    position = KLONDIKE.rules[RULES].replay(parse_deck(line.deck)).to_text()
    with closing(sqlite3.connect(books.database)) as connection, connection:
        swap = "UPDATE playthrough SET deck = ?, position = ? WHERE id = ?"
        connection.execute(swap, (line.deck, position, playthrough_id))
    return f"/playthroughs/{playthrough_id}/moves"


def milliseconds_a_move(books: Books, moves_before: Callable[[int, Line], int]) -> float:
    """Bring a game of each line to some point, then time its next move."""
    requests = []
    for index, line in enumerate(LINES):
        player = books.client.call("POST", "/players", {"name": f"Player {index}"}).json()
        path, made = deal_stacked(books, player["id"], line), moves_before(index, line)
        if made:
            books.client.call("POST", path, {"moves": line.moves[:made], "revision": 0})
        requests.append((path, {"move": line.moves[made], "revision": int(made > 0)}))
    cost = cpu_seconds(books.server, partial(send, books, requests)) * 1000 / len(requests)
    books.rewind()
    return cost


def send(books: Books, requests: list[tuple[str, dict[str, object]]]) -> None:
    headers = {"Authorization": f"Bearer {books.client.token}", "Content-Type": "application/json"}
    with closing(HTTPConnection("127.0.0.1", books.server.port)) as connection:
        for path, body in requests:
            connection.request("POST", "/api/v1" + path, json.dumps(body).encode(), headers)
            answer = connection.getresponse()
            text = answer.read()
            assert answer.status == 200, text


def main() -> bool:
    with stocked_server(1_000, per_session=50) as books:
        path = f"/api/v1/sessions/{books.session_id}/deals"
        cpu = interleave(
            ROUNDS,
            deal=partial(milliseconds_each, books.server, path, books.client.token, 100),
            first=partial(milliseconds_a_move, books, lambda _index, _line: 0),
            late=partial(milliseconds_a_move, books, lambda _index, _line: 149),
            spread=partial(
                milliseconds_a_move,
                books,
                lambda index, line: len(line.moves) * index // len(LINES),
            ),
        )
    return all(
        [
            report("Logging a deal", cpu["deal"], "ms"),
            report(f"A move, over {len(LINES)} games", cpu["spread"], "ms"),
            report("A move / logging a deal", ratios(cpu["spread"], cpu["deal"]), "x", at_most=2),
            report("150th move / first", ratios(cpu["late"], cpu["first"]), "x", at_most=1.5),
        ]
    )


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
