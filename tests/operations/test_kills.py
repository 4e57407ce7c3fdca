"""SIGKILL under concurrent writers loses nothing that was acknowledged, and doubles nothing."""

import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from uuid import uuid4

import requests

from tests.operations.books import assert_books_balance
from tests.support.client import Client
from tests.support.server import PATIENCE_SECONDS, Server

KILLS = 20
MOST_WRITES = 2000  # by one writer between two kills
MOVES_A_DEAL = 15


class Writer:
    """Writes until the server dies. `unanswered` is the write that may or may not have landed."""

    def __init__(self, client, seed):
        self.client = client
        self.chance = random.Random(seed)
        self.busy = threading.Event()
        self.deals = {}
        self.unanswered = None

    def run(self):
        try:
            with suppress(requests.ConnectionError, requests.exceptions.ChunkedEncodingError):
                for _ in range(MOST_WRITES):
                    self.write()
                    self.busy.set()
        finally:
            self.busy.set()


class Scorer(Writer):
    def __init__(self, client, seed, session_id):
        super().__init__(client, seed)
        self.session_id = session_id

    def write(self):
        self.unanswered = {"id": str(uuid4()), "cards": self.chance.randrange(53)}
        self.send(expect=[201])

    def recover(self):
        self.send(expect=[200, 201])

    def send(self, expect):
        path = f"/sessions/{self.session_id}/deals"
        self.client.call("POST", path, self.unanswered, expect=expect)
        self.deals[self.unanswered["id"]] = self.unanswered["cards"]


class Player(Writer):
    def __init__(self, client, seed):
        super().__init__(client, seed)
        self.player_id = client.call("POST", "/players", {"name": f"Seat {seed}"}).json()["id"]
        self.table = None
        self.moves = {}

    def write(self):
        table = self.table
        if not table or table["status"] != "playing":
            self.unanswered = ("/playthroughs", {"id": str(uuid4()), "player_id": self.player_id})
        elif table["moves"] and table["moves_made"] < MOVES_A_DEAL:
            move = {"move": self.chance.choice(table["moves"]), "revision": table["revision"]}
            self.unanswered = (f"/playthroughs/{table['id']}/moves", move)
        else:
            self.unanswered = (f"/playthroughs/{table['id']}/end", {"revision": table["revision"]})
        self.note(self.client.call("POST", *self.unanswered).json())

    def recover(self):
        """A repeated move that did land is refused as stale."""
        answer = self.client.call("POST", *self.unanswered, expect=(200, 201, 409))
        if answer.status_code != 409:
            self.note(answer.json())
            return
        stored = self.client.call("GET", f"/playthroughs/{self.table['id']}").json()
        assert stored["revision"] == self.table["revision"] + 1
        self.note(stored)

    def note(self, table):
        self.table = table
        self.deals[table["deal_id"]] = table["cards"]
        moves = self.moves.setdefault(table["id"], [])
        if move := self.unanswered[1].get("move"):
            moves.append(move)

    def stored_moves(self):
        path = f"/playthroughs/{self.table['id']}/end"
        self.client.call("POST", path, {"revision": self.table["revision"]}, expect=(200, 409))
        return {
            key: self.client.call("GET", f"/playthroughs/{key}").json()["log"].split()
            for key in self.moves
        }


def test_every_acknowledged_deal_and_move_is_there_once(database_env):
    chance = random.Random(52)
    with Server(workers=2, env=database_env) as server:
        client = Client.sign_up(server.url)
        session_id = client.start_session()
        players = [Player(client, seed) for seed in range(3)]
        writers = [*players, *(Scorer(client, seed, session_id) for seed in range(3))]

        for _ in range(KILLS):
            with ThreadPoolExecutor(len(writers)) as pool:
                running = [pool.submit(writer.run) for writer in writers]
                for writer in writers:
                    writer.busy.wait(PATIENCE_SECONDS)
                time.sleep(chance.uniform(0, 0.2))
                server.kill()
            server.start()
            for writer, run in zip(writers, running, strict=True):
                run.result()
                writer.busy.clear()
                writer.recover()

        rows = client.exported_deals()
        acknowledged = [deal for writer in writers for deal in writer.deals.items()]
        assert sorted((row["deal_id"], int(row["cards"])) for row in rows) == sorted(acknowledged)
        for player in client.call("GET", "/me").json()["players"]:
            own = {row["session_id"] for row in rows if row["player"] == player["name"]}
            assert_books_balance(client, own, player["id"])
        for player in players:
            assert player.stored_moves() == player.moves
            assert sum(map(len, player.moves.values())) >= KILLS
