"""Sample books with one of everything, entered through the API and the forms."""

import requests

from tests.support.api import PASSWORD
from tests.support.client import Client
from tests.support.pad import Pad

ANN = {"name": "Ann", "password": PASSWORD}
OWN_LOG = b"date,cards\n2026-01-05,7\n2026-01-05,7\n"
FRIENDS_LOG = b"date,player,cards\n2026-01-07,Eve,15\n"
MISTAKEN_LOG = b"date,cards\n2026-01-06,40\n"


class Program(Client):
    def get(self, path):
        return self.call("GET", path).json()

    def post(self, path, **body):
        return self.call("POST", path, body).json()

    def log(self, cards, **entry):
        return self.post("/deals", cards=cards, **entry)["deal"]

    def upload(self, name, data):
        headers = {"Authorization": f"Bearer {self.token}"}
        url = f"{self.url}/api/v1/import?name={name}"
        requests.post(url, data=data, headers=headers, timeout=60).raise_for_status()
        return self.get("/imports")[0]


def sign_up(url):
    return Program(url, Program(url, "").post("/accounts", **ANN, tz="America/New_York")["token"])


def another_account(url, name):
    """Its program and its sign-in, for samples that are to leave Ann's books as they are."""
    sign_in = {"name": name, "password": PASSWORD}
    return Program(url, Program(url, "").post("/accounts", **sign_in)["token"]), sign_in


def fill(ann):
    """Returns the addresses of what was deleted, which no list shows."""
    Client.sign_up(ann.url, "Bob").call("POST", "/deals", {"cards": 21})
    _log_at_own_stakes(ann)
    _start_afresh(ann)
    ann.log(52, game="canfield")
    ann.log(-3, game="golf")
    ann.log(52, game="freecell", extra=90, note="A close one")
    ann.post("/sessions/from-paper", counts="7 11 0", day="2026-02-14", name="On paper")
    ann.upload("own-log.csv", OWN_LOG)
    ann.upload("longer-log.csv", OWN_LOG + b"2026-01-08,3\n")
    ann.upload("friend.csv", FRIENDS_LOG)
    mover = Program(ann.url, Client.sign_up(ann.url, "Gus").token)
    mover.upload("deals.csv", ann.call("GET", "/export/deals.csv").content)
    return _delete_things(ann)


def _log_at_own_stakes(ann):
    zoe = ann.post("/players", name="Zoë", opening_cents=-1240_00)["id"]
    terms = {"rules": "draw1-pass1", "per_card_cents": 1_25, "win_payout_cents": 100_00}
    terms |= {"goal_cents": 10_00, "stop_loss_cents": 200_00}
    session = ann.post("/sessions", player_id=zoe, name="Café", **terms)["id"]
    ann.log(52, session_id=session, played_at="2026-03-01T23:30:00-05:00", note='=1+1, "so"\nthere')
    ann.log(8, session_id=session, played_at="2026-03-02T00:10:00-05:00")
    ann.call("PATCH", f"/sessions/{session}", {"ended": True})


def _start_afresh(ann):
    cy = ann.post("/players", name="Cy", opening_cents=300_00)["id"]
    ann.log(2, player_id=cy, played_at="2026-02-01T20:00:00+01:00")
    ann.log(4, player_id=cy)
    ann.post(f"/players/{cy}/start-afresh", opening_cents=10_00)
    undone = ann.get(f"/players/{cy}/bankroll")[-1]["id"]
    ann.call("DELETE", f"/players/{cy}/bankroll/{undone}")
    ann.post(f"/players/{cy}/start-afresh", opening_cents=25_00)
    ann.log(12, player_id=cy)


def _delete_things(ann):
    removed = ann.post("/players", name="Di")["id"]
    ann.log(30, player_id=removed)
    ann.call("DELETE", f"/players/{removed}")
    ann.call("DELETE", f"/imports/{ann.upload('mistaken.csv', MISTAKEN_LOG)['id']}")
    evening = ann.log(6, played_at="2026-02-20T21:00:00-05:00")["session_id"]
    deleted = [f"/deals/{ann.log(9)['id']}", f"/sessions/{evening}"]
    ann.call("DELETE", f"/deals/{ann.log(10)['id']}?number=1")
    for path in deleted:
        ann.call("DELETE", path)
    return deleted


def cookies(new_page):
    """A signed-in browser's, and a guest's, which is the only key to those books."""
    ann, guest = Pad(new_page()), Pad(new_page())
    ann.submit("/account/sign-in", **ANN)
    ann.open()
    guest.open().log(13).wait_until_sent()
    return [_jar(pad) for pad in (ann, guest)]


def _jar(pad):
    me = pad.api("GET", "/me").json()
    given = {cookie["name"]: cookie["value"] for cookie in pad.page.context.cookies()}
    jar = {"cookies": given, "me": me, "deal_ids": pad.books("deal_id")}
    pad.page.context.close()
    return jar
