import pytest

HEADER = (
    "date,time,player,session,source,game,rules,cards,won,buy_in,per_card,payout,net,"
    "session_total,running_total,note,played_at,deal_id,session_id"
)


def column(rows, name):
    return [row[name] for row in rows]


def test_the_file_is_streamed_with_a_byte_order_mark(api):
    response = api.send("GET", "/export/deals.csv")
    assert "Content-Length" not in response.headers
    assert response.data.startswith(b"\xef\xbb\xbf" + HEADER.encode())


def test_running_totals_follow_each_player_and_session(api):
    friend = api.post("/players", {"name": "Zoë"}, 201)["id"]
    api.log(7, played_at="2026-03-01T19:00Z")
    api.log(52, played_at="2026-03-03T19:00Z")
    api.log(0, played_at="2026-03-01T19:05Z", player_id=friend)
    api.log(11, played_at="2026-03-01T19:10Z")
    rows = api.export()
    assert column(rows, "player") == ["Ann", "Zoë", "Ann", "Ann"]
    assert column(rows, "session_total") == ["-17.00", "-52.00", "-14.00", "208.00"]
    assert column(rows, "running_total") == ["-17.00", "-52.00", "-14.00", "194.00"]
    assert column(api.export("sessions"), "running_total") == ["-14.00", "-52.00", "194.00"]
    assert column(api.export(query=f"player_id={friend}"), "cards") == ["0"]


@pytest.mark.parametrize("name", ["deals", "sessions"])
def test_a_late_deal_in_new_york_keeps_its_date(api, name):
    api.log(7, played_at="2026-03-01T23:30:00-05:00")
    assert column(api.export(name, "from=2026-03-01&to=2026-03-01"), "date") == ["2026-03-01"]
    assert api.export(name, "from=2026-03-02") == []
    assert len(api.export(name, "from=2026-03-02T04:30:00+00:00")) == 1


def test_semicolons_come_with_decimal_commas(api):
    api.log(7)
    assert column(api.export(query="delimiter=semicolon", delimiter=";"), "net") == ["-17,00"]


@pytest.mark.parametrize(
    ("note", "cell"),
    [
        ("=1+1", "'=1+1"),
        ("-5 again", "'-5 again"),
        (" @sum", "' @sum"),
        ('a, "b"\nc; café', 'a, "b"\nc; café'),
    ],
)
def test_text_stays_text_in_its_cell(api, note, cell):
    api.log(7, note=note, session_id=api.open_session(name="=name"))
    [row] = api.export()
    assert (row["note"], row["session"], row["net"]) == (cell, "'=name", "-17.00")


@pytest.mark.parametrize("query", ["from=soon", "from=2026-02-01&to=2026-01-01", "player=Ann"])
def test_a_bad_query_is_refused_before_any_row(api, query):
    assert query.split("=")[0] in api.get(f"/export/deals.csv?{query}", 422)["message"]
