"""What someone else does at the same moment, or puts in an address, is never the server's fault."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import Barrier, BrokenBarrierError
from uuid import uuid4

import pytest

from routes import admission
from services.clubs import changes
from services.reports import pad
from tests.support.meanwhile import at_each_query
from tests.support.together import WINNABLE, Guest, finish

pytestmark = pytest.mark.both_databases


@pytest.fixture(autouse=True)
def no_limit_on_guests(monkeypatch):
    monkeypatch.setattr(admission, "admit_guest", lambda: None)


def closing(guest):
    return lambda: guest.delete("/me", {}, 204)


def challenge_by(guest):
    table = finish(guest, guest.post("/playthroughs", {"deck": WINNABLE}, 201))
    return table, guest.post("/challenges", {"playthrough_id": table["id"]})["code"]


def test_viewing_a_challenge_while_its_deal_is_dropped(app):
    guest = Guest(app)

    def prepare():
        table, code = challenge_by(guest)
        return (
            lambda: guest.client.get(f"/join/challenge/{code}"),
            lambda: guest.delete(f"/playthroughs/{table['id']}", status=204),
        )

    assert set(at_each_query(app, prepare)) == {200}


@pytest.mark.parametrize("page", ["/join/challenge/{}", "/friends"])
@pytest.mark.parametrize("who", ["challenger", "rival"])
def test_viewing_a_challenge_while_another_account_closes(app, who, page):
    viewer = Guest(app)

    def prepare():
        others = {"challenger": Guest(app), "rival": Guest(app)}
        _, code = challenge_by(others["challenger"])
        for each in (viewer, others["rival"]):
            each.post("/challenges/join", {"code": code}, 201)
        return lambda: viewer.client.get(page.format(code)), closing(others[who])

    assert set(at_each_query(app, prepare)) - {404} == {200}


@pytest.mark.parametrize("page", ["/", "/api/v1/seats"])
def test_the_pad_while_its_account_closes(app, page):
    def prepare():
        guest = Guest(app)
        guest.log(7)
        return lambda: guest.client.get(page), closing(guest)

    assert set(at_each_query(app, prepare)) - {200} == {401}


def test_a_fault_in_an_account_that_is_still_here_is_not_excused(app, api, monkeypatch, caplog):
    monkeypatch.setattr(pad, "snapshot", lambda *_: 1 / 0)
    monkeypatch.setitem(app.config, "PROPAGATE_EXCEPTIONS", False)
    assert api.get("/seats", 500)["code"] == "server_fault"
    assert "ZeroDivisionError" in caplog.text


def test_two_clubs_with_one_id_at_once(api, other, monkeypatch):
    both_looked, enrol = Barrier(2), changes._enrol

    def enrol_together(*arguments):
        with suppress(BrokenBarrierError):  # SQLite lets in one writer at a time
            both_looked.wait(1)
        return enrol(*arguments)

    def start(who):
        headers = {"Authorization": f"Bearer {who.token}"}
        return who.client.post("/api/v1/clubs", json=new, headers=headers).status_code

    monkeypatch.setattr(changes, "_enrol", enrol_together)
    new = {"id": str(uuid4()), "name": "Ours"}
    with ThreadPoolExecutor() as pool:
        assert sorted(pool.map(start, (api, other))) == [201, 409]


def test_a_nul_in_an_address_or_a_forms_id(app):
    client = Guest(app).client
    form = {"csrf_token": client.get("/csrf-token").json["token"]}
    for link in ("/join/a%00", "/join/club/a%00", "/join/challenge/a%00"):
        assert client.get(link).status_code == client.post(link, data=form).status_code == 404
    for page in ("/", "/sessions/new", "/api/v1/daily"):
        assert client.get(f"{page}?player_id=a%00").status_code == 422
    assert client.post("/seat", data=form | {"player_id": "a\0"}).status_code == 422
