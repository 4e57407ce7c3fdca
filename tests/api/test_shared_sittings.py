"""One sitting on several accounts."""

import json

import pytest
from sqlalchemy import func, select

from models import Party
from models.database import db
from services.books import invitations
from services.storage import audit
from tests.support.api import PASSWORD
from tests.support.together import Guest, finish, share, standings

HALF = {"buy_in_cents": 26_00, "per_card_cents": 2_50}
PAD = {"joins_sitting": True}


def code_of(answer):
    return answer["code"]


def test_each_books_their_own_deals_on_the_sittings_terms(api, other, third):
    other.log(3)
    path, _ = share(api, other, third, name="Friday", **HALF)
    api.log(7, **PAD)
    other.log(20, **PAD)
    other.log(0, sitting_id=path.split("/")[-1])

    expected = [("Bob", 2, -2_00), ("Ann", 1, -8_50), ("Cy", 0, 0)]
    assert [standings(each, path) for each in (api, other, third)] == [expected] * 3
    assert [row["net"] for row in api.export()] == ["-8.50"]
    assert [row["net"] for row in other.export()] == ["-37.00", "24.00", "-26.00"]
    assert third.export() == []
    [on_the_pad] = other.get("/seats")["sittings"]
    assert [row["name"] for row in on_the_pad["standings"]] == ["Bob", "Ann", "Cy"]
    assert (on_the_pad["name"], on_the_pad["is_host"]) == ("Friday", False)


def test_the_others_see_a_name_counts_and_money_and_nothing_else(api, other):
    player = other.player
    other.patch(f"/players/{player['id']}", {"opening_cents": 987_654})
    path, _ = share(api, other)
    deal = other.log(7, note="my secret")
    other.patch(f"/sessions/{deal['session_id']}", {"name": "my own name for it"})

    seen = json.dumps([api.get(path), api.get("/seats"), api.get("/sessions"), api.export()])
    for private in (player["id"], deal["id"], deal["session_id"], "9876", "secret", "my own"):
        assert private not in seen
    api.get(f"/sessions/{deal['session_id']}", 404)
    api.delete(f"/deals/{deal['id']}", status=404)


def test_joining_twice_seats_once_and_a_second_player_can_join(api, other):
    path, code = share(api, other, other)
    zoe = other.post("/players", {"name": "ann"}, 201)["id"]
    other.post("/sittings/join", {"code": code, "player_id": zoe})
    other.post("/sittings/join", {"code": code, "player_id": api.player["id"]}, 404)
    assert [name for name, *_ in standings(api, path)] == ["Ann", "Bob", "ann (2)"]
    assert len(other.get("/sessions")) == 2


def test_only_the_host_changes_invites_removes_or_ends(api, other, third):
    path, _ = share(api, other, third)
    rows = other.get(path)["standings"]
    for refused in (
        other.patch(path, HALF, 403),
        other.post(f"{path}/end", status=403),
        other.post(f"{path}/invitations", status=403),
        other.delete(f"{path}/invitations", status=403),
        other.delete(f"{path}/members/{rows[2]['member_id']}", status=403),
    ):
        assert code_of(refused) == "host_only"
    for each in (api, other):
        session = f"/sessions/{each.get('/sessions')[0]['id']}"
        assert code_of(each.patch(session, HALF, 409)) == "sitting_shared"
        each.patch(session, {"reprice": True}, 409)
        each.patch(session, {"name": "Mine", "buy_in_cents": 52_00})
    other.post("/sittings/end", {})
    assert [bool(each.get("/seats")["sittings"]) for each in (api, other, third)] == [1, 0, 1]


def test_a_deal_sent_late_is_priced_as_when_it_was_played(api, other, later):
    path, _ = share(api, other)
    before = later(minutes=5).isoformat()
    later(minutes=5)
    api.patch(path, HALF)
    between = later(minutes=5).isoformat()
    later(minutes=5)
    api.patch(path, {"buy_in_cents": 1_00})
    later(minutes=5)
    nets = [other.log(10, played_at=at, **PAD)["net_cents"] for at in (before, between)]
    assert [*nets, other.log(10, **PAD)["net_cents"]] == [-2_00, -1_00, 24_00]
    assert standings(api, path)[0] == ("Bob", 3, 21_00)


@pytest.mark.parametrize("by_time", [False, True])
def test_deals_logged_offline_count_only_if_played_before_the_end(api, other, later, by_time):
    path, code = share(api, other)
    during = later(minutes=5).isoformat()
    ended = later(minutes=5)
    api.post("/sittings/end", {}) if by_time else api.post(f"{path}/end")
    after = later(minutes=5).isoformat()
    other.log(20, played_at=during, **PAD)
    other.log(52, played_at=after, **PAD)
    assert standings(api, path) == [("Bob", 1, 48_00), ("Ann", 0, 0)]
    assert other.get(path)["ended_at"] == ended.isoformat()
    assert other.player["totals"]["deals"] == 2
    other.post("/sittings/join", {"code": code}, 404)
    assert code_of(api.patch(path, HALF, 409)) == "sitting_over"


def test_an_invitation_expires_and_can_be_withdrawn(api, other, later):
    path, code = share(api)
    later(hours=3)
    api.log(7)
    assert code_of(api.post(f"{path}/invitations", status=201)) == code
    later(hours=3)
    api.log(7)
    later(hours=1)
    other.post("/sittings/join", {"code": code}, 404)
    renewed = code_of(api.post(f"{path}/invitations", status=201))
    other.post("/sittings/join", {"code": code}, 404)
    api.delete(f"{path}/invitations", status=204)
    other.post("/sittings/join", {"code": renewed}, 404)
    assert len(renewed) == 32


def test_wrong_codes_are_limited(api, other):
    _, code = share(api)
    kinds = ["sittings", "clubs", "challenges"] * 10
    for kind in kinds:
        other.post(f"/{kind}/join", {"code": "guess"}, 404)
    assert code_of(other.post("/sittings/join", {"code": code}, 429)) == "too_often"


def test_a_full_sitting_says_so(api, other, third, monkeypatch):
    monkeypatch.setattr(invitations, "MAX_ACCOUNTS", 2)
    _, code = share(api, other)
    refused = third.post("/sittings/join", {"code": code}, 409)
    assert (refused["code"], "at most 2" in refused["message"]) == ("full", True)
    assert third.get("/sessions") == []


def test_one_who_leaves_keeps_their_deals_and_brings_them_back(api, other):
    path, code = share(api, other)
    api.log(7)
    other.log(0)
    other.post(f"{path}/leave")
    assert standings(api, path) == [("Ann", 1, -17_00)]
    assert standings(other, path) == [("Bob", 1, -52_00)]
    api.patch(path, HALF)
    other.post("/sittings/join", {"code": code})
    other.log(0)
    assert standings(api, path) == [("Ann", 1, -17_00), ("Bob", 2, -78_00)]


def test_one_who_is_removed_needs_a_new_invitation(api, other, third):
    path, code = share(api, other)
    other.log(52)
    api.delete(f"{path}/members/{api.get(path)['standings'][0]['member_id']}", status=204)
    assert code_of(other.post("/sittings/join", {"code": code}, 403)) == "removed"
    third.post("/sittings/join", {"code": code})
    assert [name for name, *_ in standings(api, path)] == ["Ann", "Cy"]
    assert other.player["totals"]["net_cents"] == 208_00


def test_closing_the_hosts_account_takes_only_their_deals(app, api, other, third):
    path, _ = share(api, other, third)
    for each in (api, other, third):
        each.log(11)
    before = other.export()
    api.delete("/me", {"password": PASSWORD}, 204)
    assert other.export() == before
    assert standings(third, path) == [("Bob", 1, 3_00), ("Cy", 1, 3_00)]
    third.post(f"{path}/end", status=403)
    other.post(f"{path}/end")
    for each in (other, third):
        each.delete("/me", {"password": PASSWORD}, 204)
    with app.app_context():
        assert db.session.scalar(select(func.count()).select_from(Party)) == 0


def test_online_deals_count_and_cannot_be_picked_over(api, other):
    own = finish(other, other.post("/playthroughs", {}, 201))
    path, _ = share(api, other, rules="draw1-pass1", **HALF)
    table = finish(other, other.post("/playthroughs", {}, 201))
    real = other.log(12, **PAD)
    assert (table["rules"], table["net_cents"]) == ("draw1-pass1", -26_00)
    assert standings(api, path)[0] == ("Bob", 2, -22_00)

    deal, session = f"/deals/{table['deal_id']}", {"session_id": table["session_id"]}
    for refused in (
        other.delete(deal, status=409),
        other.delete(f"/sessions/{table['session_id']}", status=409),
        other.patch(deal, {"session_id": own["session_id"]}, 409),
        other.patch(deal, {"played_at": "2020-01-01T12:00:00"}, 409),
        other.patch(f"/deals/{real['id']}", session, 409),
        other.post("/deals", {"cards": 52, **session}, 409),
    ):
        assert code_of(refused) == "sitting_shared"
    other.post("/playthroughs", {"rules": "draw3-unlimited", **session}, 422)
    api.post(f"{path}/end")
    assert code_of(other.post("/playthroughs", session, 409)) == "sitting_over"
    assert other.post("/playthroughs", {}, 201)["session_id"] == own["session_id"]


def test_a_poll_is_empty_until_something_changes(api, other):
    path, code = share(api)

    def poll(tag):
        headers = {"Authorization": f"Bearer {api.token}", "If-None-Match": f'"{tag}"'}
        return api.client.get(f"/api/v1{path}", headers=headers)

    for change in (
        lambda: other.post("/sittings/join", {"code": code}),
        lambda: other.log(7),
        lambda: other.patch(f"/players/{other.player['id']}", {"name": "Bo"}),
        lambda: api.patch(path, {"goal_cents": 10_00}),
        lambda: other.post(f"{path}/leave"),
        lambda: api.post(f"{path}/end"),
    ):
        version = api.get(path)["version"]
        assert (poll(version).status_code, poll(version).data) == (304, b"")
        change()
        answer = poll(version)
        assert (answer.status_code, answer.get_etag()[0]) == (200, answer.json["version"])


def test_a_guest_who_signs_in_stays_in_the_sitting(app, api, other):
    guest = Guest(app)
    path, _ = share(guest, api)
    guest.log(11)
    assert standings(api, path)[0] == ("Guest", 1, 3_00)
    guest.merge_into("Bob")
    other.log(12, **PAD)
    assert standings(api, path) == [("Bob", 2, 11_00), ("Ann", 0, 0)]
    assert other.get(path)["is_host"]


def test_a_guest_and_their_account_in_one_sitting_become_one(app, api, other):
    guest = Guest(app)
    path, _ = share(guest, api, other)
    guest.log(11)
    other.log(12)
    guest.merge_into("Bob")
    other.log(13, **PAD)
    assert standings(api, path) == [("Bob", 3, 24_00), ("Ann", 0, 0)]
    assert other.get(path)["is_host"]
    with app.app_context():
        assert audit.check_live_books() == []


def test_an_import_never_adds_to_the_standings(app, api, other):
    path, _ = share(api, other)
    api.log(7)
    other.log(11)
    finish(other, other.post("/playthroughs", {}, 201))
    before, file = standings(api, path), other.send("GET", "/export/deals.csv").data
    sessions = other.get("/sessions")
    assert other.send("POST", "/import", data=file).json["imported"] == 0
    assert other.get("/sessions") == sessions
    assert api.send("POST", "/import", data=file).json["imported"] == 2
    forged = file.replace(other.export()[1]["deal_id"].encode(), b"")
    assert other.send("POST", "/import?alike=new", data=forged).json["imported"] == 1
    assert standings(api, path) == before


def test_a_merge_neither_drops_nor_doubles_what_was_imported(app, api, other):
    guest, importer = Guest(app), Guest(app)
    path, _ = share(api, guest)
    api.log(52)
    guest.log(11)
    other.send("POST", "/import", data=guest.send("GET", "/export/deals.csv").data)
    guest.merge_into("Bob")
    importer.send("POST", "/import", data=api.send("GET", "/export/deals.csv").data)
    importer.merge_into("Bob")
    assert [row[1:] for row in standings(api, path)] == [(1, 208_00), (1, 3_00)]
    assert standings(other, path) == standings(api, path)


def test_online_deals_are_free_to_delete_only_when_there_is_no_coming_back(api, other):
    alone = finish(api, api.post("/playthroughs", {}, 201))
    sitting_id = api.get(f"/sessions/{alone['session_id']}")["sitting_id"]
    api.post(f"/sittings/{sitting_id}/invitations", status=409)
    path, _ = share(api, other)
    deal = f"/deals/{finish(other, other.post('/playthroughs', {}, 201))['deal_id']}"
    other.post(f"{path}/leave")
    other.delete(deal, status=409)
    api.post(f"{path}/end")
    other.delete(deal)


def test_playing_only_online_keeps_a_player_in(api, other, later):
    path, _ = share(api, other)
    for _ in range(4):
        later(hours=2)
        finish(other, other.post("/playthroughs", {}, 201))
    assert standings(api, path)[0][:2] == ("Bob", 4)


def test_no_other_stakes_get_into_the_standings(api, other, later):
    dear = other.log(10, session_id=other.open_session(per_card_cents=100_00))
    zoe = api.post("/players", {"name": "Zoë"}, 201)["id"]
    path, code = share(api, player_ids=[api.player["id"], zoe])
    api.patch(f"/sessions/{api.get(path)['standings'][1]['session_id']}", {"buy_in_cents": 0})
    own = other.post("/sittings/join", {"code": code})["standings"][2]["session_id"]
    other.patch(f"/deals/{dear['id']}", {"session_id": own}, 409)
    assert api.log(0, player_id=zoe)["net_cents"] == -52_00
    other.delete(f"/sessions/{own}")
    api.patch(path, HALF)
    other.post(f"/sessions/{own}/restore")
    assert other.log(0, **PAD)["net_cents"] == -26_00

    other.post(f"{path}/leave")
    other.patch(f"/sessions/{own}", {"ended": False, "buy_in_cents": 1_00})
    played = later(minutes=1).isoformat()
    later(minutes=1)
    api.patch(path, {"buy_in_cents": 9_00})
    assert other.log(0, played_at=played)["net_cents"] == -1_00


def test_a_deal_from_before_joining_stays_out_however_late_it_is_sent(api, other, later):
    played = later(minutes=1).isoformat()
    later(minutes=1)
    path, _ = share(api, other)
    other.log(52, played_at=played, **PAD)
    other.log(11, **PAD)
    assert standings(api, path)[0] == ("Bob", 1, 3_00)


def test_a_removed_guests_deals_do_not_come_back_by_signing_in(app, api, other):
    guest = Guest(app)
    path, _ = share(api, other, guest)
    other.log(11)
    guest.log(52)
    api.delete(f"{path}/members/{api.get(path)['standings'][0]['member_id']}", status=204)
    guest.merge_into("Bob")
    other.log(12, **PAD)
    assert standings(api, path)[0] == ("Bob", 2, 11_00)
