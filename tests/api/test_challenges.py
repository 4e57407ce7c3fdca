"""Challenges."""

import json

import pytest

from tests.support.api import PASSWORD
from tests.support.together import WINNABLE, Guest, finish, play_daily


def challenge(api, table):
    return {"code": api.post("/challenges", {"playthrough_id": table["id"]})["code"]}


def counts(api, code):
    results = api.post("/challenges/results", code)["results"]
    return results and [(row["name"], row["cards"]) for row in results]


@pytest.fixture
def code(api):
    return challenge(api, finish(api, api.post("/playthroughs", {"deck": WINNABLE}, 201), 9))


def test_a_friend_plays_the_deck_unseen_and_then_sees_both_counts_beside_par(
    api, other, code, work
):
    table = other.post("/challenges/join", code, 201)
    shown = json.dumps([table, other.post("/challenges/results", code)])
    assert sum(f'"{card}"' in shown for card in WINNABLE.split()) == 7
    assert (counts(other, code), counts(api, code)) == (None, [("Ann", 9)])
    assert finish(other, table, 14)["deck"] == WINNABLE
    work()
    assert counts(other, code) == counts(api, code) == [("Bob", 14), ("Ann", 9)]
    view = api.post("/challenges/results", code)
    assert (view["par"], [row["was_practice"] for row in view["results"]]) == (52, [False, True])
    assert other.export() == []


def test_there_is_one_try_and_no_peeking(api, other, code):
    table = other.post("/challenges/join", code, 201)
    path = f"/playthroughs/{table['id']}"
    other.post(f"{path}/moves", {"move": "S-W", "revision": 0})
    for action in ("undo", "restart"):
        other.post(f"{path}/{action}", {"revision": 1}, 409)
    other.delete(path, status=409)
    assert other.post("/challenges/join", code)["id"] == table["id"]
    api.post("/challenges/join", code, 409)


def test_any_game_and_the_same_link_each_time(api, other):
    table = finish(api, api.post("/playthroughs", {"game": "spider"}, 201))
    code = challenge(api, table)
    assert challenge(api, table) == code
    assert finish(other, other.post("/challenges/join", code, 201))["deck"] == table["deck"]


def test_on_the_daily_deck_the_try_is_the_attempt(api, other, third, known_decks):
    table = play_daily(api, 9)
    code = challenge(api, table)
    theirs = other.post("/challenges/join", code, 201)
    assert other.get("/daily")["playthrough_id"] == theirs["id"]
    finish(other, theirs, 3)
    assert counts(other, code) == [("Ann", 9), ("Bob", 3)]

    easier = api.post("/playthroughs", {"deck": table["deck"], "rules": "draw1-unlimited"}, 201)
    scouting = challenge(api, finish(api, easier))
    assert third.post("/challenges/join", scouting, 409)["code"] == "daily_first"


@pytest.mark.both_databases
def test_a_merge_keeps_the_first_try_and_closing_leaves_the_friends_deal(app, api, other, code):
    table, guest = finish(other, other.post("/challenges/join", code, 201), 2), Guest(app)
    finish(guest, guest.post("/challenges/join", code, 201), 52)
    guest.merge_into("Bob")
    assert counts(api, code) == [("Ann", 9), ("Bob", 2)]
    api.delete("/me", {"password": PASSWORD}, 204)
    other.post("/challenges/results", code, 404)
    assert other.get(f"/playthroughs/{table['id']}")["cards"] == 2
