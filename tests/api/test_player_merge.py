"""Making two of an account's players one."""

import pytest

from services.accounts import player_merge, tokens
from services.storage import audit
from tests.api.test_merging import LAST_WINTER, SHEET, ago, counts
from tests.support.together import finish, play_daily, share, standings, start_club


@pytest.fixture
def al(api):
    return api.post("/players", {"name": "Al"}, 201)["id"]


@pytest.fixture
def merge(app, api, al):
    def make_one(player_id=al, into=api.player["id"]):
        heir = api.post(f"/players/{player_id}/merge", {"into_player_id": into})
        with app.app_context():
            assert audit.check_live_books() == []
        return heir

    return make_one


def test_one_player_has_every_deal_and_both_ids(api, al, merge):
    deals = {api.log(7)["id"], api.log(52, player_id=al)["id"]}
    heir = merge()
    assert (heir["name"], heir["bankroll_cents"], heir["totals"]["deals"]) == ("Ann", 191_00, 2)
    assert api.get("/players") == [heir] == [merge()]
    assert {row["deal_id"] for row in api.export()} == deals
    assert api.log(11, player_id=al)["player_id"] == heir["id"]
    assert api.get("/seats")["seats"][0]["former_ids"] == [al]


def test_the_heir_of_the_default_player_is_the_default(api, al, merge):
    ann, cy = (
        api.player["id"],
        api.post("/players", {"name": "Cy", "opening_cents": 5_00}, 201)["id"],
    )
    api.log(7), api.log(52, player_id=cy)
    assert merge(ann, into=cy)["bankroll_cents"] == 196_00
    assert [(each["id"], each["name"]) for each in api.get("/players")] == [(cy, "Cy"), (al, "Al")]
    assert {api.log(7)["player_id"], api.log(7, player_id=ann)["player_id"]} == {cy}
    merge(cy, into=al)
    assert api.get(f"/players/{ann}")["id"] == al


def test_a_former_id_cannot_remove_the_heir_or_merge_them_away(api, al, merge):
    cy = api.post("/players", {"name": "Cy"}, 201)["id"]
    merge()
    api.delete(f"/players/{al}", status=404)
    api.post(f"/players/{al}/merge", {"into_player_id": cy}, 404)
    assert [each["name"] for each in api.get("/players")] == ["Ann", "Cy"]


def test_a_preview_changes_nothing(app, api, al):
    api.log(7), api.log(52, player_id=al)
    before = api.get("/players")
    with app.app_context():
        cents, _ = player_merge.preview(tokens.owner_of(api.token), before[0]["id"], al)
    assert (cents, api.get("/players")) == (191_00, before)


def test_it_takes_two_live_players(api, al):
    for body in ({}, {"into_player_id": al}, {"into_player_id": "Ann"}):
        api.post(f"/players/{al}/merge", body, 422)
    api.delete(f"/players/{al}")
    api.post(f"/players/{api.player['id']}/merge", {"into_player_id": al}, 404)


def test_a_fresh_start_does_not_wipe_the_heirs_past(api, al, merge):
    api.log(52, played_at=LAST_WINTER), api.log(0, player_id=al, played_at=LAST_WINTER)
    api.post(f"/players/{al}/start-afresh"), api.log(11, player_id=al)
    assert merge()["bankroll_cents"] == 211_00
    history = api.get(f"/players/{al}/bankroll")
    assert [(each["amount_cents"], bool(each["deleted_at"])) for each in history] == [
        (52_00, False),
        (0, True),
    ]


def test_the_heirs_running_session_goes_on(api, al, merge):
    own = api.open_session(buy_in_cents=26_00, per_card_cents=2_50, started_at=ago(30))
    api.open_session(player_id=al, started_at=ago(10))
    merge()
    assert api.log(11)["session_id"] == own


def test_a_sheet_imported_for_each_counts_once(api, al, merge):
    for player_id in (api.player["id"], al):
        api.send("POST", f"/import?player_id={player_id}", data=SHEET)
    assert len(counts(api)) == 6
    merge()
    assert (counts(api), len(api.get("/sessions"))) == ([7, 7, 11], 1)


def test_like_rows_of_one_sheet_are_two_deals(api, merge):
    api.send("POST", "/import", data="date,player,cards\n2026-01-05,Ann,7\n2026-01-05,Al,7\n")
    merge()
    assert counts(api) == [7, 7]


def test_the_first_try_at_the_daily_deal_stands(api, al, merge):
    first = play_daily(api, player_id=al)
    second = api.post("/playthroughs", {"daily": True}, 201)
    merge()
    assert api.post("/playthroughs", {"daily": True}, 200)["id"] == first["id"]
    assert api.get("/playthroughs/open")["id"] == second["id"]


def test_nobody_is_left_with_a_try_at_their_own_challenge(api, al, merge):
    played = finish(api, api.post("/playthroughs", {}, 201))
    code = {"code": api.post("/challenges", {"playthrough_id": played["id"]})["code"]}
    finish(api, api.post("/challenges/join", code | {"player_id": al}, 201))
    assert len(api.post("/challenges/results", code)["results"]) == 2
    merge()
    assert len(api.post("/challenges/results", code)["results"]) == 1


def test_two_open_online_deals_can_both_be_finished(api, al, merge):
    tables = [api.post("/playthroughs", body, 201) for body in ({}, {"player_id": al})]
    merge()
    for table in tables:
        finish(api, table)
    assert api.player["bankroll_cents"] == -104_00
    api.post("/playthroughs", {}, 201)


def test_a_clubs_organiser_stays_its_organiser(api, other, al, merge):
    path, code = start_club(api, other)
    api.post("/clubs/join", {"code": code, "player_id": al})
    merge(api.player["id"], into=al)
    members = {each["name"]: each["is_organiser"] for each in other.get(path)["members"]}
    assert members == {"Al": True, "Bob": False}


def test_two_seats_in_a_shared_sitting_are_one_standing(api, other, al, merge):
    path, _ = share(api, other, player_ids=[api.player["id"], al])
    api.log(11), api.log(12, player_id=al)
    merge()
    api.log(13)
    assert standings(other, path) == [("Ann", 3, 24_00), ("Bob", 0, 0)]
