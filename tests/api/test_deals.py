from uuid import uuid4

import pytest


def test_the_answer_carries_the_deal_and_both_totals(api):
    session = api.open_session()
    for cards in (7, 11, 52):
        booking = api.post(f"/sessions/{session}/deals", {"cards": cards}, 201)
    totals = {
        "deals": 3,
        "wins": 1,
        "cards": 70,
        "buy_in_cents": 156_00,
        "payout_cents": 350_00,
        "net_cents": 194_00,
    }
    assert booking["session_totals"] == totals
    assert booking["player_totals"] == totals | {"by_game": {"klondike": totals}}
    assert (booking["deal"]["won"], booking["deal"]["net_cents"]) == (True, 208_00)
    assert [deal["cards"] for deal in api.get(f"/sessions/{session}/deals")] == [52, 11, 7]


def test_tops_give_the_count(api):
    tops = {"C": "J", "h": "4", "♠": "7", "D": None}
    assert api.post("/deals", {"tops": tops}, 201)["deal"]["cards"] == 22


def test_a_repeated_id_answers_with_what_is_stored(api):
    path, entry = f"/sessions/{api.open_session()}/deals", {"id": str(uuid4()), "cards": 7}
    api.post(path, entry, 201)
    api.patch(f"/deals/{entry['id']}", {"cards": 8})
    assert api.post(path, entry)["deal"]["cards"] == 8
    api.delete(path.removesuffix("/deals"))
    assert api.post(path, entry)["deal"]["deleted_at"]
    assert api.player["totals"]["deals"] == 0


def test_two_accounts_can_use_one_id(api, other):
    deal_id = str(uuid4())
    assert (api.log(7, id=deal_id)["cards"], other.log(9, id=deal_id)["cards"]) == (7, 9)


def test_a_deleted_deal_must_be_restored_before_it_is_changed(api):
    path = f"/deals/{api.log(7)['id']}"
    assert api.delete(path)["session_totals"]["net_cents"] == 0
    assert "Restore" in api.patch(path, {"cards": 8}, 409)["message"]
    assert api.post(f"{path}/restore")["session_totals"]["net_cents"] == -17_00


def test_a_time_without_an_offset_takes_the_accounts(api):
    api.patch("/me", {"tz": "America/New_York"})
    assert api.log(7, played_at="2026-07-01T23:30")["played_at"] == "2026-07-01T23:30:00-04:00"


def test_a_moved_deal_keeps_its_stakes(api):
    deal = api.log(11, session_id=api.open_session(buy_in_cents=1_00, per_card_cents=10))
    friend = api.post("/players", {"name": "Cy"}, 201)["id"]
    moved = api.patch(f"/deals/{deal['id']}", {"player_id": friend})
    assert (moved["deal"]["player_id"], moved["player_totals"]["net_cents"]) == (friend, 10)
    assert api.player["totals"]["deals"] == 0


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        ('{"cards": 53}', 422, "0 to 52 cards, not 53"),
        ('{"cards": -1}', 422, "0 to 52 cards, not -1"),
        ('{"cards": 10.7}', 422, "cards: 10.7 is not a whole number"),
        ('{"cards": true}', 422, "cards: true is not a whole number"),
        ('{"cards": "seven"}', 422, 'cards: "seven" is not a whole number'),
        ('{"cards": 1e999}', 422, "not a whole number"),
        ('{"cards": null}', 422, "cards"),
        ("{}", 422, "Give the number of cards"),
        ("[7]", 422, "JSON object"),
        ("null", 422, "JSON object"),
        ('{"cards": 7, "tops": {"C": "J"}}', 422, "tops add up to 11 cards, but cards says 7"),
        ('{"tops": {"X": "J"}}', 422, "'X' is not a suit"),
        ('{"tops": {"C": "14"}}', 422, "'14' is not a rank"),
        ('{"tops": {"C": "2", "c": "3"}}', 422, "twice"),
        ('{"cards": 7, "won": true}', 422, "7 is not a win"),
        ('{"cards": 7, "colour": "red"}', 422, "colour: unknown field"),
        ('{"cards": 7, "\\ud800": 1}', 422, "unknown field"),
        ('{"cards": 7, "id": 5}', 422, "id: 5 is not a valid id"),
        ('{"cards": 7, "played_at": "2026-02-30T10:00"}', 422, "played_at"),
        ('{"cards": 7, "played_at": "0001-01-01T00:00+05:00"}', 422, "year"),
        ('{"cards": 7, "note": "a\\u0000b"}', 422, "NUL"),
        ('{"cards": 7, "note": "\\ud800"}', 422, "surrogate"),
        (f'{{"cards": 7, "note": "{"x" * 1001}"}}', 422, "1000 characters"),
        ('{"cards": 7', 400, "not valid JSON"),
        ('{"cards": NaN}', 400, "NaN"),
        ('{"cards": 7, "cards": 8}', 400, "twice"),
        (b'{"note": "\xff"}', 400, "UTF-8"),
        (f'{{"cards": {"9" * 5000}}}', 400, "too large"),
        ("[" * 20 + "]" * 20, 400, "nested too deeply"),
        ("[" * 20_000 + "]" * 20_000, 400, "nested too deeply"),
        (" " * 70_000, 413, "64 KB"),
    ],
    ids=lambda value: ascii(value)[:40],
)
@pytest.mark.both_databases
def test_bad_input_is_named_and_writes_nothing(api, body, status, cause):
    response = api.send("POST", "/deals", data=body, content_type="application/json")
    assert response.status_code == status
    assert cause in response.json["message"]
    assert api.get("/sessions") == []


def test_a_body_of_another_type_is_not_read_as_empty(api):
    response = api.send("POST", "/sessions", data='{"name": "x"}')
    assert (response.status_code, "application/json" in response.json["message"]) == (400, True)


@pytest.mark.parametrize(
    ("sent", "kept"),
    [
        ("2026-03-02T04:30:00.000Z", "2026-03-01T23:30:00-05:00"),
        ("2026-03-02T04:30:00+00:00", "2026-03-02T04:30:00+00:00"),
    ],
)
def test_z_names_an_instant_and_not_the_players_clock(api, sent, kept):
    api.patch("/me", {"tz": "America/New_York"})
    assert api.log(7, played_at=sent)["played_at"] == kept
