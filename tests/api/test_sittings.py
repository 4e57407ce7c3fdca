"""People playing one game together on one set of terms."""

from datetime import timedelta
from uuid import uuid4

import pytest
from sqlalchemy import event

from ledger import clock
from models.database import db
from tests.support.api import PASSWORD
from tests.support.table import Seat

HALF = {"buy_in_cents": 26_00, "per_card_cents": 2_50}


def ago(**time):
    return (clock.now() - timedelta(**time)).isoformat()


def add(api, name):
    return api.post("/players", {"name": name}, 201)["id"]


def sitting_of(api, deal):
    return api.get(f"/sittings/{api.get('/sessions/' + deal['session_id'])['sitting_id']}")


def standings(sitting):
    return [(each["name"], each["totals"]["net_cents"]) for each in sitting["standings"]]


@pytest.fixture
def ann(api):
    return api.player["id"]


@pytest.fixture
def bo(api):
    return add(api, "Bo")


def test_a_sitting_from_opening_to_its_end(api, ann, bo):
    new = {"id": str(uuid4()), "name": "Friday", "player_ids": [ann, bo], "goal_cents": 9, **HALF}
    opened = api.post("/sittings", new, 201)
    assert api.post("/sittings", new | {"name": "Other"}, 200) == opened
    assert (standings(opened), opened["ended_at"]) == ([("Ann", 0), ("Bo", 0)], None)
    api.log(7, sitting_id=opened["id"])
    api.log(11, player_id=bo)
    late = api.log(52, player_id=add(api, "Cy"), sitting_id=opened["id"])
    session = api.get(f"/sessions/{late['session_id']}")
    assert (session["name"], session["goal_cents"]) == ("Friday", 9)

    ended = api.post(f"/sittings/{opened['id']}/end")
    assert standings(ended) == [("Cy", 104_00), ("Bo", 1_50), ("Ann", -8_50)]
    assert {each["ended_at"] for each in api.get("/sessions")} == {ended["ended_at"]} != {None}
    assert api.post(f"/sittings/{opened['id']}/end") == ended
    assert sitting_of(api, api.log(7))["id"] != opened["id"]


def test_a_sitting_opens_for_all_or_for_none(api, other, ann):
    for refused, status in (
        ({"player_ids": [ann, other.player["id"]]}, 404),
        ({"rules": "x"}, 422),
    ):
        api.post("/sittings", refused, status)
    assert api.get("/sessions") == []


def test_another_account_cannot_see_end_or_join_a_sitting(api, other):
    key = api.post("/sittings", {}, 201)["id"]
    other.get(f"/sittings/{key}", 404)
    other.post(f"/sittings/{key}/end", None, 404)
    other.post("/deals", {"cards": 7, "sitting_id": key}, 404)
    assert standings(api.get(f"/sittings/{key}")) == [("Ann", 0)]


def test_a_deal_cannot_name_a_sitting_of_another_game_or_session(api):
    key = api.post("/sittings", {"game": "golf"}, 201)["id"]
    api.post("/deals", {"cards": 7, "sitting_id": key, "game": "klondike"}, 422)
    api.post("/deals", {"cards": 7, "sitting_id": key, "session_id": api.open_session()}, 422)
    assert api.log(7, sitting_id=key)["game"] == "golf"


@pytest.mark.parametrize("opens_sessions", [False, True])
def test_an_earlier_sittings_winner_is_not_in_the_next(api, ann, bo, opens_sessions):
    for player, cards in ((ann, 0), (bo, 0), (add(api, "Cy"), 52)):
        api.log(cards, player_id=player, played_at=ago(minutes=50))
    [first] = api.post("/sittings/end", {"ended_at": ago(minutes=40)})["sittings"]
    for player, cards in ((ann, 3), (bo, 9)):
        if opens_sessions:
            api.open_session(player_id=player)
        api.log(cards, player_id=player)
    # A late copy of the first ending must not end the second sitting.
    api.post("/sittings/end", {"ended_at": first["ended_at"]})
    assert len(api.get("/seats")["sittings"]) == 1
    [second] = api.post("/sittings/end", {})["sittings"]
    assert standings(second) == [("Bo", -7_00), ("Ann", -37_00)]
    assert [each["place"] for each in first["standings"]] == [1, 2, 2]


def test_one_who_has_not_played_does_not_lead_those_who_lost(api, ann, bo):
    api.post("/sittings", {"player_ids": [bo, ann]}, 201)
    assert standings(sitting_of(api, api.log(0))) == [("Ann", -52_00), ("Bo", 0)]


@pytest.mark.parametrize("how", ["opened", "changed"])
def test_a_new_player_takes_the_sittings_stakes(api, how):
    session = api.post("/sessions", HALF if how == "opened" else {}, 201)
    api.patch(f"/sittings/{session['sitting_id']}", HALF if how == "changed" else {})
    api.log(7)
    deal = api.log(11, player_id=add(api, "Bo"))
    assert standings(sitting_of(api, deal)) == [("Bo", 1_50), ("Ann", -8_50)]


@pytest.mark.parametrize(("joins", "net_cents"), [(True, 1_50), (False, 3_00)])
def test_a_player_with_stakes_of_their_own_keeps_them_unless_they_join(api, bo, joins, net_cents):
    api.log(7, player_id=bo, played_at=ago(days=7))
    api.open_session(**HALF)
    deal = api.log(11, player_id=bo, joins_sitting=joins)
    assert (deal["net_cents"], len(sitting_of(api, deal)["standings"])) == (net_cents, 1 + joins)


def test_a_late_players_coached_deal_is_on_the_sittings_stakes(api, bo):
    api.log(7, player_id=bo, played_at=ago(days=7))
    api.open_session(**HALF)
    assert (
        Seat(api, source="real", player_id=bo, joins_sitting=True).do("end")["net_cents"] == -26_00
    )


def test_a_newcomer_who_deals_first_on_the_pad_follows_the_last_sitting(api, bo):
    api.open_session(started_at=ago(days=7), **HALF)
    assert api.log(11, player_id=bo, joins_sitting=True)["net_cents"] == 1_50


def test_editing_one_session_leaves_the_sittings_terms(api, ann, bo):
    sitting = api.post("/sittings", {"player_ids": [ann, bo], **HALF}, 201)
    api.patch(f"/sessions/{sitting['standings'][0]['session_id']}", {"buy_in_cents": 1})
    charged = [api.log(0, player_id=each)["net_cents"] for each in (ann, bo, add(api, "Cy"))]
    assert charged == [-1, -26_00, -26_00]


def test_nothing_is_copied_up_to_a_sitting_from_its_sessions(api):
    session = api.patch(f"/sessions/{api.open_session()}", HALF | {"name": "Mine"})
    sitting = api.get(f"/sittings/{session['sitting_id']}")
    assert (sitting["buy_in_cents"], sitting["name"]) == (52_00, "")


@pytest.mark.parametrize(("own_terms", "net_cents"), [(HALF, 104_00), ({}, 208_00)])
def test_a_session_can_be_opened_in_a_sitting(api, bo, own_terms, net_cents):
    key = sitting_of(api, api.log(11))["id"]
    api.open_session(player_id=bo, sitting_id=key, **own_terms)
    sitting = sitting_of(api, api.log(52, player_id=bo))
    assert (sitting["id"], sitting["buy_in_cents"]) == (key, 52_00)
    assert standings(sitting) == [("Bo", net_cents), ("Ann", 3_00)]
    api.post("/sessions", {"sitting_id": key, "game": "golf"}, 422)
    api.post(f"/sittings/{key}/end")
    assert api.post("/sessions", {"sitting_id": key}, 409)["code"] == "sitting_over"


def test_friends_are_invited_on_the_terms_that_the_host_plays_on(api, other):
    key = api.patch(f"/sessions/{api.open_session()}", HALF)["sitting_id"]
    other.post(
        "/sittings/join", {"code": api.post(f"/sittings/{key}/invitations", None, 201)["code"]}
    )
    assert [each.log(0)["net_cents"] for each in (api, other)] == [-26_00, -26_00]


def test_a_session_takes_no_name_from_others_who_happen_to_be_playing(api, bo):
    named = api.post("/sessions/from-paper", {"counts": "7", "name": "On the train"}, 201)
    beside = api.post("/sessions/from-paper", {"counts": "7", "player_id": bo}, 201)
    assert (beside["sitting_id"], beside["name"]) == (named["sitting_id"], "")


def test_of_two_players_in_one_sitting_who_become_one_the_heirs_session_goes_on(api, ann, bo):
    first = api.log(7, played_at=ago(minutes=9))
    api.open_session(player_id=bo, sitting_id=sitting_of(api, first)["id"], **HALF)
    api.post(f"/players/{bo}/merge", {"into_player_id": ann})
    assert api.log(0)["session_id"] == first["session_id"]


@pytest.fixture
def visit(api, other):
    """Ann, who plays at half stakes, has joined Bob at $1 and 10¢."""
    api.open_session(started_at=ago(days=7), **HALF)
    key = other.post("/sittings", {"buy_in_cents": 1_00, "per_card_cents": 10}, 201)["id"]
    code = other.post(f"/sittings/{key}/invitations", None, 201)["code"]
    return api.post("/sittings/join", {"code": code})["id"]


def test_no_one_has_terms_of_their_own_among_friends(api, visit, bo):
    asked = {"sitting_id": visit, "player_id": bo}
    assert api.post("/sessions", asked | HALF, 409)["code"] == "sitting_shared"
    assert api.post("/sessions", asked, 201)["buy_in_cents"] == 1_00


@pytest.mark.parametrize("joins", [True, False])
@pytest.mark.parametrize("host_has_gone", [True, False])
def test_a_friends_stakes_do_not_become_my_own(later, api, other, visit, joins, host_has_gone):
    assert api.log(0)["net_cents"] == -1_00
    if host_has_gone:
        other.delete("/me", {"password": PASSWORD}, 204)
    later(days=3)
    assert api.get("/seats")["seats"][0]["opens_on"]["stakes"]["buy_in_cents"] == 26_00
    assert api.log(0, joins_sitting=joins)["net_cents"] == -26_00


def test_a_sitting_ends_with_its_last_session_and_reopens_with_any(api, bo):
    first, second = api.log(7), api.log(7, player_id=bo)
    for deal, ended, is_over in ((first, True, False), (second, True, True), (first, False, False)):
        api.patch(f"/sessions/{deal['session_id']}", {"ended": ended})
        assert bool(sitting_of(api, deal)["ended_at"]) == is_over


@pytest.mark.parametrize("deals_tonight", [0, 1])
def test_tonight_goes_on_when_an_old_deal_is_moved_into_it(api, deals_tonight):
    old = api.log(52, played_at=ago(days=30))
    api.log(3, played_at=ago(days=7))
    path = f"/sessions/{api.open_session(started_at=ago(hours=1), **HALF)}"
    for _ in range(deals_tonight):
        api.log(7, played_at=ago(minutes=30))
    tonight = api.get(path)
    moved = api.patch(f"/deals/{old['id']}", {"session_id": tonight["id"]})["deal"]
    assert (moved["played_at"], moved["net_cents"]) == (old["played_at"], 208_00)
    api.delete(path)
    assert api.post(f"{path}/restore")["started_at"] == tonight["started_at"]
    assert api.get("/seats")["seats"][0]["session"]["id"] == tonight["id"]
    assert api.log(7)["session_id"] == tonight["id"]


@pytest.mark.parametrize("is_ended", [True, False])
@pytest.mark.parametrize("how", ["moved", "moved with its time", "retimed"])
def test_tonight_goes_on_when_it_gains_a_deal_from_earlier_tonight(api, how, is_ended):
    early = api.log(7, played_at=ago(minutes=120))
    api.log(8, played_at=ago(minutes=100))
    if is_ended:
        api.post("/sittings/end", {"ended_at": ago(minutes=90)})
    tonight = api.open_session(started_at=ago(minutes=60), **HALF)
    late = [api.log(9, played_at=ago(minutes=minutes)) for minutes in (50, 40)]
    deal, changes = {
        "moved": (early, {"session_id": tonight}),
        "moved with its time": (early, {"session_id": tonight, "played_at": early["played_at"]}),
        "retimed": (late[0], {"played_at": ago(minutes=130)}),
    }[how]
    api.patch(f"/deals/{deal['id']}", changes)
    assert api.log(52)["session_id"] == tonight


@pytest.mark.parametrize(("joins", "buy_in_cents"), [(False, 26_00), (True, 52_00)])
def test_a_coached_deal_keeps_its_players_stakes_unless_it_joins(api, bo, joins, buy_in_cents):
    api.open_session(player_id=bo, started_at=ago(days=3), **HALF)
    api.log(7)
    new = {"source": "real", "player_id": bo, "joins_sitting": joins}
    api.post(f"/playthroughs/{api.post('/playthroughs', new, 201)['id']}/end", {"revision": 0})
    assert api.get(f"/players/{bo}")["totals"]["buy_in_cents"] == buy_in_cents


@pytest.mark.parametrize(("days_ago", "net_cents"), [(0, 104_00), (400, 208_00)])
def test_a_newcomers_paper_follows_only_a_running_sitting(api, bo, days_ago, net_cents):
    api.open_session(started_at=ago(days=days_ago), **HALF)
    paper = api.post("/sessions/from-paper", {"counts": "52", "player_id": bo}, 201)
    assert paper["totals"]["net_cents"] == net_cents


def test_a_sitting_ends_when_the_last_one_in_it_is_removed(api, ann, bo):
    key = api.post("/sittings", {"player_ids": [ann, bo]}, 201)["id"]
    api.patch(f"/sessions/{api.log(7)['session_id']}", {"ended": True})
    api.delete(f"/players/{bo}")
    assert api.get(f"/sittings/{key}")["ended_at"]


def test_tonight_goes_on_when_an_old_deal_is_logged_in_it(api):
    api.log(3, played_at=ago(days=7))
    tonight = api.log(7)["session_id"]
    api.log(52, session_id=tonight, played_at=ago(days=30))
    assert api.log(7)["session_id"] == tonight


def test_a_deal_given_to_another_player_stays_in_its_sitting(api, bo):
    api.log(7, player_id=bo, played_at=ago(days=7))
    api.open_session(**HALF)
    api.log(7)
    given = api.patch(f"/deals/{api.log(11)['id']}", {"player_id": bo})["deal"]
    assert standings(sitting_of(api, given)) == [("Bo", 1_50), ("Ann", -8_50)]


def test_a_backdated_only_deal_takes_its_session_out_of_the_sitting(api, bo):
    stays, leaves = api.log(7), api.log(52, player_id=bo)
    api.patch(f"/deals/{leaves['id']}", {"played_at": ago(days=3)})
    assert standings(sitting_of(api, stays)) == [("Ann", -17_00)]


def test_one_days_paper_sessions_are_one_sitting(api, ann, bo):
    def sitting(player, day):
        paper = {"counts": "7", "day": day, "player_id": player}
        return api.post("/sessions/from-paper", paper, 201)["sitting_id"]

    assert sitting(ann, "2026-03-01") == sitting(bo, "2026-03-01") != sitting(bo, "2026-03-02")


def test_put_back_is_the_very_same_deal_whatever_arrives_late(api):
    deal = api.log(7, note="close")
    path = f"/deals/{deal['id']}"
    api.delete(f"{path}?number=1")
    api.patch(f"/sessions/{deal['session_id']}", HALF)
    assert api.post(f"{path}/restore?number=2")["deal"] == deal
    assert api.delete(f"{path}?number=1")["deal"] == deal
    api.delete(f"{path}?number=3")
    assert api.post(f"{path}/restore?number=2")["bankroll_cents"] == 0
    assert api.post(f"{path}/restore")["deal"] == deal


def test_closing_an_account_erases_its_sittings(api, other, bo):
    api.log(7, player_id=bo)
    kept = other.log(7)
    api.delete("/me", {"password": PASSWORD}, 204)
    assert standings(sitting_of(other, kept)) == [("Bob", -17_00)]


def test_a_forgotten_deal_does_not_revive_the_session_before(api):
    first = api.log(7, played_at=ago(minutes=90))["session_id"]
    api.open_session(started_at=ago(minutes=60), **HALF)
    api.post("/sittings/end", {"ended_at": ago(minutes=30)})
    api.log(9, session_id=first, played_at=ago(minutes=20))
    assert api.log(52)["net_cents"] == 104_00


def test_opening_a_session_takes_no_more_queries_after_many(app, api):
    def queries():
        made = []

        def note(*arguments):
            made.append(arguments[2])

        with app.app_context():
            engine = db.engine
        event.listen(engine, "before_cursor_execute", note)
        api.open_session()
        event.remove(engine, "before_cursor_execute", note)
        return len(made)

    counts = [queries() for _ in range(8)]
    assert counts[-1] == counts[1]
