"""Klondike that a device dealt: the server books it and referees its moves."""

from datetime import timedelta
from uuid import uuid4

import pytest

from ledger import clock
from tests.support.together import WINNABLE, Guest, finish, share, standings, start_club

pytestmark = pytest.mark.both_databases


def dealt(ago=timedelta(), **more):
    at = (clock.now() - ago).isoformat()
    return {"on_device": True, "id": str(uuid4()), "deck": WINNABLE, "dealt_at": at, **more}


def deal(api, **more):
    return api.post("/playthroughs", dealt(**more), 201)


def change(api, table, action, status=200, **body):
    path = f"/playthroughs/{table['id']}"
    return api.post(f"{path}/{action}", {"revision": api.get(path)["revision"], **body}, status)


def test_it_is_booked_once_and_shows_its_cards_while_open(api):
    new = dealt()
    table = api.post("/playthroughs", new, 201)
    assert api.post("/playthroughs", new) == table == api.get("/playthroughs/open")
    assert (table["kind"], table["on_device"], table["deck"]) == ("booked", True, WINNABLE)
    assert api.player["bankroll_cents"] == -52_00
    assert change(api, table, "moves", move="S-W")["log"] == "S-W"
    assert change(api, table, "moves", 422, move="W-S")["code"] == "illegal_move"


def test_a_day_offline_lands_in_the_sessions_of_its_times(api):
    tables = [finish(api, deal(api, ago=timedelta(hours=hours)), 11) for hours in (20, 19, 2)]
    first, second, third = (table["session_id"] for table in tables)
    assert first == second != third
    assert [row["net"] for row in api.export()] == ["3.00"] * 3


def test_it_costs_what_the_device_showed(api):
    table = finish(api, deal(api, buy_in_cents=10_00, per_card_cents=1_00), 6)
    assert table["net_cents"] == api.player["bankroll_cents"] == -4_00


def test_it_neither_gets_nor_causes_deal_open(api):
    deal(api)
    served = api.post("/playthroughs", {}, 201)
    deal(api)
    assert (served["on_device"], served["deck"]) == (False, None)
    assert api.post("/playthroughs", {}, 409)["playthrough_id"] == served["id"]
    assert api.player["bankroll_cents"] == -156_00


@pytest.mark.parametrize(
    "wrong",
    [
        *({name: None} for name in ("id", "deck", "dealt_at", "on_device")),
        {"daily": True},
        {"number": 1},
        {"game": "golf"},
        {"source": "real"},
        {"sitting_id": str(uuid4())},
        {"session_id": str(uuid4())},
        {"expected_buy_in_cents": 52_00},
        {"deck": WINNABLE[3:]},
    ],
    ids=lambda wrong: next(iter(wrong)),
)
def test_a_request_that_does_not_fit_books_nothing(api, wrong):
    new = {name: value for name, value in (dealt() | wrong).items() if value is not None}
    api.post("/playthroughs", new, 422)
    assert api.get("/sessions") == []


def test_undo_passes_a_new_card_only_with_help(api):
    table = deal(api)
    change(api, table, "moves", moves=["S-W", "S-W"])
    assert change(api, table, "undo", 409)["code"] == "cannot_undo"
    undone = change(api, table, "undo", helped=True)
    assert (undone["log"], undone["coached"], undone["can_undo"]) == ("S-W", True, False)
    change(api, table, "undo", helped=True)
    change(api, table, "undo", 409, helped=True)


def test_help_gives_no_undo_in_a_deal_that_the_server_shuffled(api):
    table = api.post("/playthroughs", {}, 201)
    change(api, table, "moves", move="S-W")
    change(api, table, "undo", 409, helped=True)


def test_it_never_counts_with_friends_wherever_it_is_moved(api, other):
    club, _ = start_club(api, other)
    path, _ = share(api, other)
    api.post(f"{club}/sittings", {"sitting_id": path.split("/")[-1]})
    api.log(11)
    real = other.log(0)
    served = finish(other, other.post("/playthroughs", {}, 201))
    own = finish(other, deal(other), 52)
    assert own["session_id"] != served["session_id"]
    other.patch(f"/deals/{own['deal_id']}", {"session_id": real["session_id"]})
    api.post(f"{path}/end")
    assert standings(api, path) == [("Ann", 1, 3_00), ("Bob", 2, -104_00)]


def test_a_challenge_says_that_its_count_was_not_refereed(api):
    table = finish(api, deal(api), 6)
    code = api.post("/challenges", {"playthrough_id": table["id"]})["code"]
    [result] = api.post("/challenges/results", {"code": code})["results"]
    assert result["was_on_device"]


def test_one_dealt_as_a_guest_joins_the_guests_session_after_a_merge(app, api, later):
    guest = Guest(app)
    guest_id, player_id = guest.get("/me")["id"], guest.player["id"]
    first = finish(guest, deal(guest))
    later(minutes=1)
    unsent = dealt(guest_id=guest_id, player_id=player_id)
    later(minutes=1)
    guest.merge_into("Ann")
    assert api.post("/playthroughs", unsent, 201)["session_id"] == first["session_id"]


def test_practice_on_the_device_books_nothing_and_undoes_freely(api):
    table = change(api, deal(api, practice=True), "moves", move="S-W")
    assert (table["kind"], table["deck"], table["log"]) == ("practice", WINNABLE, "S-W")
    assert change(api, table, "undo")["coached"] is False
    assert api.export() == []
    api.post("/playthroughs", {"practice": True}, 422)
