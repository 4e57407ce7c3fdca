"""How the time to import grows with the file, and how long other players wait meanwhile."""

import sys
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import requests

from benchmarks.books import stocked_server
from benchmarks.harness import interleave, ratios, report
from tests.support.client import Client
from tests.support.server import Server

ROUNDS = 3


def exported(count: int) -> bytes:
    with stocked_server(count, per_session=20) as books:
        return books.client.call("GET", "/export/deals.csv").content


def seconds_to_import(client: Client, file: bytes) -> float:
    headers = {"Authorization": f"Bearer {client.token}"}
    started = time.perf_counter()
    answer = requests.post(f"{client.url}/api/v1/import", data=file, headers=headers, timeout=600)
    assert answer.json()["imported"] == file.count(b"\n") - 1, answer.text
    return time.perf_counter() - started


def into_empty_books(file: bytes) -> float:
    with Server() as server:
        return seconds_to_import(Client.sign_up(server.url), file)


def longest_wait(file: bytes) -> float:
    """The slowest of another account's bookings, made ten times a second during the import."""
    with Server(workers=2) as server, ThreadPoolExecutor(1) as pool:
        other, waits = Client.sign_up(server.url), []
        importing = pool.submit(seconds_to_import, Client.sign_up(server.url), file)
        while not importing.done():
            started = time.perf_counter()
            other.call("POST", "/deals", {"cards": 7})
            waits.append(time.perf_counter() - started)
            time.sleep(0.1)
        importing.result()
        return max(waits)


def main() -> bool:
    small, large = exported(10_000), exported(100_000)
    seconds = interleave(
        ROUNDS, small=partial(into_empty_books, small), large=partial(into_empty_books, large)
    )
    return all(
        [
            report("10,000 deals", seconds["small"], "s"),
            report("100,000 deals", seconds["large"], "s"),
            report("100,000 / 10,000", ratios(seconds["large"], seconds["small"]), "x", at_most=12),
            report("Another player's longest wait", [longest_wait(large)], "s"),
        ]
    )


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
