"""Totals equal the sum of the deals while several gunicorn workers write at once."""

import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from uuid import uuid4

import pytest

from tests.operations.books import assert_books_balance
from tests.support.client import Client
from tests.support.server import Server

WRITERS = 12


@pytest.fixture(scope="module")
def busy_server():
    with Server(workers=4) as running:
        yield running


@pytest.fixture
def client(busy_server):
    return Client.sign_up(busy_server.url)


def at_once(client, calls):
    with ThreadPoolExecutor(WRITERS) as pool:
        return list(pool.map(lambda call: client.call(*call), calls))


def test_no_deal_is_lost(client):
    session_id = client.start_session()
    counts = list(range(53)) * 4

    answers = at_once(
        client, [("POST", f"/sessions/{session_id}/deals", {"cards": cards}) for cards in counts]
    )

    assert sorted(assert_books_balance(client, [session_id])) == sorted(counts)
    seen = sorted(answer.json()["session_totals"]["deals"] for answer in answers)
    assert seen == list(range(1, len(counts) + 1)), "each writer saw its own turn"


def test_a_repeated_id_books_once(client):
    session_id = str(uuid4())
    opened = at_once(client, [("POST", "/sessions", {"id": session_id})] * WRITERS)
    deals = [{"id": str(uuid4()), "cards": 11} for _ in range(10)]

    booked = at_once(
        client,
        [("POST", f"/sessions/{session_id}/deals", deal) for deal in deals for _ in range(WRITERS)],
    )

    assert Counter(answer.status_code for answer in opened) == {201: 1, 200: WRITERS - 1}
    assert Counter(answer.status_code for answer in booked) == {201: 10, 200: 10 * (WRITERS - 1)}
    assert assert_books_balance(client, [session_id]) == [11] * 10


def test_racing_deletes_and_restores_count_once(client):
    session_id = client.start_session()
    client.log_deal(session_id, 7)
    path = f"/deals/{client.log_deal(session_id, 52)['id']}"

    for _ in range(3):
        at_once(client, [("DELETE", path)] * WRITERS)
        assert assert_books_balance(client, [session_id]) == [7]
        at_once(client, [("POST", f"{path}/restore")] * WRITERS)
        assert assert_books_balance(client, [session_id]) == [7, 52]


def test_totals_survive_every_kind_of_write_to_the_same_deals(client):
    session_ids = [client.start_session() for _ in range(2)]
    contested = [client.log_deal(session_id, 7)["id"] for session_id in session_ids * 3]

    def write(seed):
        chance = random.Random(seed)
        for _ in range(10):
            count = {"cards": chance.choice([0, 10, 11, 52])}
            client.log_deal(chance.choice(session_ids), count["cards"])
            # Another writer may have just deleted the deal, and then a correction is refused.
            client.call("PATCH", f"/deals/{chance.choice(contested)}", count, expect=(200, 409))
            client.call("DELETE", f"/deals/{chance.choice(contested)}")
            client.call("POST", f"/deals/{chance.choice(contested)}/restore")

    with ThreadPoolExecutor(WRITERS) as pool:
        list(pool.map(write, range(WRITERS)))

    assert_books_balance(client, session_ids)
    at_once(client, [("POST", f"/deals/{deal_id}/restore") for deal_id in contested])
    assert len(assert_books_balance(client, session_ids)) == len(contested) + WRITERS * 10
