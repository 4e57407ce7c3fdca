from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from sqlalchemy import select

from ledger import clock
from models import Playthrough, Review
from models.database import db
from tests.support.files import as_file, upload
from tests.support.table import Seat

HEADER = (
    "date,time,player,session,source,game,rules,cards,won,buy_in,per_card,payout,net,"
    "session_total,running_total,note,played_at,deal_id,session_id"
)
NO_PLAY = dict.fromkeys(("par", "coach_cards", "moves", "seconds", "deck"), "")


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


def test_new_columns_come_after_the_released_ones(api):
    api.log(7)
    assert ",".join(api.export()[0]) == (
        f"{HEADER},win_payout,coached,extra_count,"
        "bankroll,sitting_id,par,coach_cards,moves,seconds,deck,opening,fresh_starts,moved_in,"
        "session_ended_at,month,session_label,deal_number"
    )


@pytest.mark.parametrize("name", ["deals", "sessions"])
@pytest.mark.parametrize("zone", ["Pacific/Kiritimati", "Pacific/Pago_Pago"])
def test_a_file_is_named_for_the_accounts_own_date(api, name, zone):
    api.patch("/me", {"tz": zone})
    before = datetime.now(ZoneInfo(zone)).date()
    disposition = api.send("GET", f"/export/{name}.csv").headers["Content-Disposition"]
    days = (before, datetime.now(ZoneInfo(zone)).date())
    assert disposition in [f'attachment; filename="{name}-{day}.csv"' for day in days]


def test_a_filtered_file_has_the_true_bankroll_but_not_its_history(api):
    path = f"/players/{api.player['id']}"
    api.patch(path, {"opening_cents": -1240_00})
    api.log(7, played_at="2026-03-01T20:00Z")
    api.log(11, played_at="2026-03-02T20:00Z")
    api.post(f"{path}/start-afresh", {"opening_cents": 100_00})
    last = api.log(52)
    rows = api.export()
    assert column(rows, "bankroll") == ["-1257.00", "-1254.00", "308.00"]
    assert column(rows, "running_total") == ["-17.00", "-14.00", "194.00"]
    assert column(rows, "opening") == ["-1240.00", "", ""]
    starts = [cell.split(" at ")[0] for cell in column(rows, "fresh_starts")]
    assert starts == ["", "", "before this deal: 100.00"]
    assert api.export(query=f"player_id={api.player['id']}") == rows
    [day] = api.export(query="from=2026-03-02&to=2026-03-02")
    [session] = api.export(query=f"session_id={last['session_id']}")
    assert (day["bankroll"], day["opening"]) == ("-1254.00", "")
    assert (session["bankroll"], session["fresh_starts"]) == ("308.00", "")


def test_an_online_deal_shows_its_deck_only_once_it_is_over(app, api, monkeypatch):
    def play():
        [row] = api.export()
        return {name: row[name] for name in NO_PLAY}

    dealt = clock.now()
    monkeypatch.setattr(clock, "now", lambda: dealt)
    seat = Seat(api).play("S-W S-W")
    assert play() == NO_PLAY
    monkeypatch.setattr(clock, "now", lambda: dealt + timedelta(seconds=95))
    deck = seat.do("end")["deck"]
    assert play() == NO_PLAY | {"moves": "2", "seconds": "95", "deck": deck}
    with app.app_context():
        key = db.session.scalars(select(Playthrough.pk)).one()
        found = {"revision": seat["revision"], "par": 31, "coach_cards": 14, "attempts": 1}
        db.session.merge(Review(playthrough_pk=key, **found))
        db.session.commit()
    assert (play()["par"], play()["coach_cards"]) == ("31", "14")


def test_an_imported_deal_keeps_its_play_unless_that_is_damaged(api, other):
    Seat(api).do("end")
    row = api.export()[0] | {"par": "31", "coach_cards": "14"}
    for name in NO_PLAY:
        [problem] = upload(other, as_file([row | {name: "=1+1"}]), status=422)["problems"]
        assert problem["column"] == name
    upload(other, as_file([row]))
    assert other.export() == [row]
