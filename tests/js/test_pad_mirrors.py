"""With no network the pad works out for itself what the server will. These hold the two alike."""

import json
import random
import subprocess
from datetime import timedelta
from pathlib import Path
from uuid import uuid4

import pytest
from sqlalchemy import update

from ledger import clock
from ledger.totals import Totals
from models import Sitting
from models.database import db
from routes.pages.pad import describe
from services.books.games import rank
from solitaire.catalogue import GAMES, KLONDIKE

HERE = Path(__file__).parent
RANKINGS = json.loads((HERE.parent / "data/rankings.json").read_text(encoding="utf-8"))
NO_DEALS = {"deals": 0, "wins": 0, "cards": 0, "net_cents": 0}
PRICES = [{}, {"buy_in_cents": 26_00, "per_card_cents": 2_50}, {"buy_in_cents": 1_01}]


def totals_of(deals, wins, cards, net_cents):
    return Totals(deals, wins, cards, max(-net_cents, 0), max(net_cents, 0))


@pytest.mark.parametrize("case", RANKINGS, ids=lambda case: case["name"])
def test_the_server_ranks_as_the_pad_does(case):
    game, players = GAMES[case["game"]], case["players"]
    ranks = {name: rank(game, totals_of(**stored)) for name, stored in players.items()}
    assert sorted(ranks, key=ranks.get) == case["best_first"]
    level = [name for name in ranks if ranks[name] == min(ranks.values())]
    assert [name for name in level if players[name]["deals"]] == case["winners"]


def sums(totals):
    return [totals[key] for key in NO_DEALS]


def as_the_pad_shows(snapshot):
    return {
        "players": [
            [
                seat["player"]["name"],
                seat["player"]["bankroll_cents"],
                sums(seat["session"]["totals"] if seat["session"] else NO_DEALS),
            ]
            for seat in snapshot["seats"]
        ],
        "standings": [
            [[each["name"], sums(each["totals"])] for each in sitting["standings"]]
            for sitting in snapshot["sittings"]
        ],
    }


class Evening:
    """Four players act at random. Each act is sent at once, and noted as an entry of the queue."""

    def __init__(self, api, seed):
        self.api, self.rng = api, random.Random(seed)
        self.now = clock.now() - timedelta(days=30)
        self.player_ids = [api.player["id"]]
        self.player_ids += [api.post("/players", {"name": name}, 201)["id"] for name in "BCD"]
        self.undone = []

    def wait(self):
        self.now += timedelta(minutes=self.rng.choices([1, 130, 245], [20, 2, 1])[0])

    def act_on_another_page(self):
        self.wait()
        ids = self.rng.sample(self.player_ids, self.rng.randint(1, 3))
        new = {"started_at": self.now.isoformat()} | self.rng.choice(PRICES)
        act = self.rng.choice(["sitting", "session", "private session", "fresh start"])
        if act == "sitting":
            self.api.post("/sittings", new | {"player_ids": ids}, 201)
        elif act == "fresh start":
            self.api.patch(f"/players/{ids[0]}", {"bankroll_since": self.now.isoformat()})
        else:
            session = self.api.post("/sessions", new | {"player_id": ids[0]}, 201)
            if act == "private session":
                self.make_private(session["sitting_id"])

    def make_private(self, sitting_id):
        """Only the New session form can ask for this."""
        with self.api.client.application.app_context():
            db.session.execute(update(Sitting).filter_by(id=sitting_id).values(is_private=True))
            db.session.commit()

    def act_on_the_pad(self, snapshot):
        self.wait()
        seat = self.rng.choice(snapshot["seats"])
        entry = {"format": 3, "status": "new", "game": "klondike", "at": self.now.isoformat()}
        entry |= {"account_id": snapshot["account_id"], "player_id": seat["player"]["id"]}
        acts = {"deal": 12, "correct": 3, "undo": 3, "restore": 3, "end": 2, "end-all": 1}
        [act] = self.rng.choices(list(acts), acts.values())
        if act == "correct" and seat["deals"]:
            return self.correct(entry, self.rng.choice(seat["deals"]))
        if act == "undo" and seat["deals"]:
            return self.undo(entry, seat["deals"][0])
        if act == "restore" and self.undone:
            return self.restore(entry)
        self.undone = []
        return self.end(entry | {"kind": act}) if act.startswith("end") else self.deal(entry)

    def deal(self, entry):
        deal = {"id": str(uuid4()), "cards": self.rng.choice([0, 7, 11, 52])}
        entry |= deal | {"kind": "deal", "own_terms": self.rng.choice([True, False, False])}
        joins = not entry["own_terms"]
        self.api.log(
            **deal, player_id=entry["player_id"], played_at=entry["at"], joins_sitting=joins
        )
        return entry

    def correct(self, entry, deal):
        cards = self.rng.choice([1, 12, 52])
        self.api.patch(f"/deals/{deal['id']}", {"cards": cards})
        return entry | {"kind": "correct", "id": deal["id"], "cards": cards}

    def undo(self, entry, deal):
        self.api.delete(f"/deals/{deal['id']}")
        self.undone.append((entry["player_id"], deal))
        return entry | {"kind": "undo", "id": deal["id"]}

    def restore(self, entry):
        player_id, deal = self.undone.pop()
        self.api.post(f"/deals/{deal['id']}/restore", {})
        copy = {"deal": deal, "session_id": deal["session_id"], "player_id": player_id}
        return entry | {"kind": "restore", "id": deal["id"]} | copy

    def end(self, entry):
        is_for_all = entry["kind"] == "end-all"
        path = "/sittings/end" if is_for_all else f"/players/{entry['player_id']}/end-session"
        self.api.post(path, {"ended_at": entry["at"]})
        return entry


@pytest.mark.parametrize("seed", range(10))
def test_a_queue_played_over_a_snapshot_gives_the_servers_books(node, api, monkeypatch, seed):
    evening = Evening(api, seed)
    monkeypatch.setattr(clock, "now", lambda: evening.now)
    for _ in range(4):
        evening.act_on_another_page()
        snapshot = latest = api.get("/seats")
        entries, expected = [], []
        for _ in range(10):
            entries.append(evening.act_on_the_pad(latest))
            latest = api.get("/seats")
            expected.append(as_the_pad_shows(latest))
        replay = subprocess.run(
            [node, HERE / "support/replay.js"],
            input=json.dumps(
                {"game": describe(KLONDIKE), "snapshot": snapshot, "entries": entries}
            ),
            capture_output=True,
            encoding="utf-8",
            timeout=60,
            check=False,
        )
        assert replay.returncode == 0, replay.stderr
        for number, shown in enumerate(json.loads(replay.stdout)):
            assert shown == expected[number], entries[: number + 1]
