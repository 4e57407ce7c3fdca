"""The daily deal."""

import json

import pytest

from tests.support.api import Api
from tests.support.together import Guest, finish, play_daily, share, standings

DAILY = {"daily": True}


def test_everyone_has_one_deck_a_day_on_their_own_calendar(app, api, other, later):
    east = Api.sign_up(app.test_client(), tz="Asia/Tokyo")
    assert api.get("/daily") == {"date": "2026-11-18", "playthrough_id": None, "streak": 0}
    assert east.get("/daily")["date"] == "2026-11-19"
    today, tomorrow = play_daily(api)["deck"], play_daily(east)["deck"]
    assert play_daily(other)["deck"] == today != tomorrow
    later(days=1)
    assert play_daily(api)["deck"] == tomorrow


def test_it_is_booked_at_vegas_terms_and_leaves_the_players_own_alone(api, other):
    usual = finish(api, api.post("/playthroughs", {"rules": "draw1-pass1"}, 201))
    api.patch(f"/sessions/{usual['session_id']}", {"buy_in_cents": 1_00})
    table = play_daily(api)
    assert (table["rules"], table["net_cents"], table["practice"]) == ("draw3-pass3", -52_00, False)
    again = api.post("/playthroughs", {"rules": "draw1-pass1"}, 201)
    assert (again["session_id"], again["bankroll_cents"]) == (usual["session_id"], -105_00)
    assert api.export()[1]["deck"] == table["deck"]

    path, _ = share(other)
    play_daily(other)
    assert standings(other, path) == [("Bob", 0, 0)]


def test_another_open_deal_is_not_in_its_way_nor_it_in_anothers(api):
    spider = api.post("/playthroughs", {"game": "spider"}, 201)
    attempt = api.post("/playthroughs", DAILY, 201)
    assert api.get("/playthroughs/open")["id"] == spider["id"]
    finish(api, spider)
    api.post("/playthroughs", {}, 201)
    assert (
        api.post("/playthroughs", DAILY)["id"]
        == attempt["id"]
        == api.get("/daily")["playthrough_id"]
    )


def test_nothing_buys_a_second_attempt(api):
    table = play_daily(api)
    path, zoe = f"/playthroughs/{table['id']}", api.post("/players", {"name": "Zoë"}, 201)["id"]
    api.patch(f"/deals/{table['deal_id']}", {"player_id": zoe})
    api.delete(f"/deals/{table['deal_id']}")
    api.delete(path, status=409)
    api.post(f"{path}/restart", {"revision": table["revision"]}, 409)
    assert api.post(f"{path}/retry", {"moves_made": 0}, 201)["practice"]
    assert api.post("/playthroughs", DAILY)["id"] == table["id"]
    api.post("/playthroughs", DAILY | {"player_id": zoe}, 201)


@pytest.mark.parametrize("order", [["guest"], ["guest", "Ann"], ["Ann", "guest"]])
@pytest.mark.both_databases
def test_a_merge_buys_no_second_attempt(app, api, known_decks, order):
    who = {"guest": Guest(app), "Ann": api}
    tables = [play_daily(who[name], cards) for name, cards in zip(order, (5, 52), strict=False)]
    who["guest"].merge_into("Ann")
    assert api.post("/playthroughs", DAILY)["id"] == tables[0]["id"]
    assert api.player["totals"]["net_cents"] == sum(table["net_cents"] for table in tables)


@pytest.mark.parametrize(
    "more", [{"game": "spider"}, {"rules": "draw1-pass1"}, {"number": 1}, {"source": "real"}]
)
def test_its_terms_cannot_be_chosen(api, more):
    api.post("/playthroughs", DAILY | more, 422)
    assert api.get("/daily")["playthrough_id"] is None


def test_no_request_shows_the_deck_before_the_attempt_is_over(api, other, later):
    deck, today = play_daily(other)["deck"], {"date": "2026-11-18"}
    assert api.post("/daily/practice", today, 409)["code"] == "daily_first"
    api.patch("/me", {"tz": "Pacific/Kiritimati"})  # where it is tomorrow
    api.post("/daily/practice", today, 409)
    api.post("/daily/practice", {"date": "2026-11-20"}, 409)
    api.patch("/me", {"tz": "UTC"})
    table = api.post("/playthroughs", DAILY, 201)
    path = f"/playthroughs/{table['id']}"
    later(days=3)
    api.post("/daily/practice", today, 409)
    api.post(f"{path}/retry", {"moves_made": 0}, 409)
    api.post("/challenges", {"playthrough_id": table["id"]}, 409)
    api.get(f"{path}/review", 409)
    shown = json.dumps([api.get(path), api.get("/daily"), api.export()])
    assert sum(f'"{card}"' in shown for card in deck.split()) == 7
    assert deck[:8] not in shown
    finish(api, table)
    assert finish(api, api.post("/daily/practice", today, 201))["deck"] == deck


def test_a_missed_day_can_be_practised_once_it_is_over_everywhere(api, other, later):
    deck = play_daily(other)["deck"]
    later(hours=17, minutes=59)
    api.post("/daily/practice", {"date": "2026-11-18"}, 409)
    later(minutes=1)
    assert finish(api, api.post("/daily/practice", {"date": "2026-11-18"}, 201))["deck"] == deck
    assert api.export() == []


def test_a_streak_runs_until_a_day_is_missed(api, later):
    streaks = []
    for plays in (True, True, False, True, True, True):
        streaks.append(api.get("/daily")["streak"])
        if plays:
            play_daily(api)
        later(days=1)
    assert [*streaks, api.get("/daily")["streak"]] == [0, 1, 2, 0, 1, 2, 3]
