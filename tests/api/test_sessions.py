from uuid import uuid4

import pytest


@pytest.mark.both_databases
def test_new_stakes_reprice_booked_deals_only_when_asked(api):
    session = api.log(11)["session_id"]
    path = f"/sessions/{session}"
    assert api.patch(path, {"per_card_cents": 1_00})["totals"]["net_cents"] == 3_00
    assert api.log(11)["net_cents"] == -41_00
    assert api.patch(path, {"reprice": True})["totals"]["net_cents"] == -82_00
    assert api.player["bankroll_cents"] == -82_00


def test_a_long_break_starts_the_next_session_and_midnight_does_not(api):
    times = ["2026-03-01T23:30Z", "2026-03-02T03:29Z", "2026-03-02T07:29Z", "2026-03-01T22:00Z"]
    first, after_midnight, after_break, backdated = (
        api.log(7, played_at=time)["session_id"] for time in times
    )
    assert first == after_midnight == backdated != after_break
    assert api.get(f"/sessions/{first}")["started_at"] == "2026-03-01T22:00:00+00:00"


def test_the_session_after_an_ended_one_keeps_its_terms(api):
    ended = api.open_session(rules="draw1-pass1", buy_in_cents=10_00)
    api.patch(f"/sessions/{ended}", {"ended": True})
    deal = api.log(0)
    assert deal["session_id"] != ended
    assert (deal["rules"], deal["net_cents"]) == ("draw1-pass1", -10_00)


@pytest.mark.both_databases
def test_restoring_a_session_leaves_deleted_what_was_deleted_before(api):
    kept, mistake = api.log(52), api.log(7)
    api.delete(f"/deals/{mistake['id']}")
    path = f"/sessions/{kept['session_id']}"
    api.delete(path)
    api.get(path, 404)
    assert api.post(f"{path}/restore")["totals"]["net_cents"] == 208_00


def test_a_repeated_id_opens_one_session(api):
    new = {"id": str(uuid4()), "name": "Friday"}
    api.post("/sessions", new, 201)
    assert api.post("/sessions", new | {"name": "Other"})["name"] == "Friday"


def test_sessions_are_paged_newest_first(api):
    for name in "abc":
        api.open_session(name=name)
    assert [session["name"] for session in api.get("/sessions?page_size=2")] == ["c", "b"]
    last = api.send("GET", "/sessions?page_size=2&page=2")
    assert ([session["name"] for session in last.json], last.headers["X-Total-Count"]) == (
        ["a"],
        "3",
    )


@pytest.mark.parametrize(
    ("terms", "cause"),
    [
        ({"game": "chess"}, "no game 'chess'"),
        ({"rules": "draw2"}, "no rules 'draw2'"),
        ({"buy_in_cents": -1}, "buy_in_cents"),
        ({"name": "a\nb"}, "control character"),
    ],
)
def test_bad_terms_are_named(api, terms, cause):
    assert cause in api.post("/sessions", terms, 422)["message"]


@pytest.mark.both_databases
def test_a_deleted_session_is_offered_back_on_the_history_page(api, client):
    session = api.open_session(name="Friday")
    api.delete(f"/sessions/{session}")
    with client.session_transaction() as cookie:
        cookie["token"] = api.token
    assert f"/sessions/{session}/restore" in client.get("/history").text
