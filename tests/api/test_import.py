import csv
import io
import json
import zipfile
from datetime import date, datetime
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ledger.importing.files.sheets import MAX_ROWS
from tests.support.api import Api
from tests.support.files import saved, upload, workbook

SAMPLES = Path(__file__).parent.parent / "data" / "imports"
EXPECTED = json.loads((SAMPLES / "expected.json").read_text(encoding="utf-8"))


def books(api, *names):
    return [[row[name] for name in names or ("date", "cards")] for row in api.export()]


@pytest.mark.parametrize("name", EXPECTED)
def test_each_sample_gives_its_right_answer(api, name):
    expected, data = EXPECTED[name], (SAMPLES / name).read_bytes()
    if "refused" in expected:
        assert expected["refused"] in upload(api, data, status=422)["message"]
        assert api.get("/sessions") == []
        return
    assert (
        upload(api, data)["totals"]["net_cents"]
        == api.player["bankroll_cents"]
        == expected["net_cents"]
    )
    assert books(api) == [[day, str(cards)] for day, cards in expected["deals"]]
    assert [note for [note] in books(api, "note") if note] == expected.get("notes", [])
    assert upload(api, data)["imported"] == 0


@pytest.mark.parametrize("zone", ["Pacific/Kiritimati", "Pacific/Pago_Pago"])
@pytest.mark.parametrize(
    ("written", "time"),
    [
        ("2026/1/17", ""),
        ("17.01.26", ""),
        ("17-Jan-26", ""),
        ("Saturday, January 17th, 2026", ""),
        ("20260117", ""),
        ("46039", ""),
        ("46039.75", "18:00:00"),
        ("1/17/2026 11:30 PM", "23:30:00"),
        ("1/17/2026 12:05 am", "00:05:00"),
        ("2026-01-17T23:30:00Z", "23:30:00"),
        ("2026-01-17 00:10:00.5+09:00", "00:10:00"),
    ],
)
def test_a_date_never_moves(api, written, time, zone):
    upload(api, f'date,cards\n"{written}",7', f"tz={zone}")
    assert books(api, "date", "time") == [["2026-01-17", time]]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("date,cards\n2026-02-30,7", 'Row 2, date: "2026-02-30" is not a day'),
        ("date,cards\nJan 5,7", "needs a day, a month and a year"),
        ("date,cards\n13/1/2026,7\n1/14/2026,7", "is not a day of the calendar"),
        ("date,cards\n26/01/05,7\n26/01/17,7", "year first"),
        ("date,cards\n\n2026-01-05,7.5", 'Row 3, cards: "7.5" is not a whole number'),
        ("date,cards\n,7\n2026-01-05,9", "it has no date"),
        ("date,cards\n2026-01-05,", "no money"),
        ("date,net\n2026-01-05,-18", "fits no number of cards"),
        ("date,net\n2026-01-05,213", "would be 53 cards"),
        ("date,cards,won\n2026-01-05,7,yes", "disagrees with the count"),
        ("date,cards,note\n2026-01-05,7,one, two", "put quotes around it"),
        ('date,cards,note\n2026-01-05,7,"open\n2026-01-06,8,', "Row 2 has a cell that has a stray"),
        ("date,cards,Cards\n2026-01-05,7,8", 'What is under "Cards"?'),
        ("date,deals,wins,cards\n2026-01-05,3,0,20", "sessions, not deals"),
        ("date,score\n2026-01-05,3", "columns=date,cards or columns=date,net"),
        ("date,cards,score\n2026-01-05,7,208", "does not follow from the deals"),
        ("date,games,cards\n2026-01-05,3,25", "sessions, not deals"),
        ("date,cards (left)\n2026-01-05,45", 'What is under "cards (left)"?'),
        ("date,cards\n1/17/68,7", "year 2068"),
        ("date,cards\n2026-01-05,3\n2026-01-05,4\n,7\n2026-01-06,3", "Row 4"),
        ("date,mood\n2026-01-05,good", "No column holds the cards"),
        ("", "empty"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\x81", "not CSV"),
        (b"PK\x03\x04 cut short", "damaged"),
    ],
)
def test_nothing_is_guessed_and_nothing_is_half_imported(api, text, cause):
    assert cause in upload(api, text, status=422)["message"]
    assert api.get("/sessions") == []


@pytest.mark.parametrize(
    ("text", "query"),
    [
        ("date,cards\n5/1/2026,7", "date_order=dmy"),
        ("date,cards\n1/5/2026,7", "date_order=mdy"),
        ("date,net\n2026-01-05,-1.700E+01", ""),
        ("date,#,cards\n2026-01-05,1,7\n2026-01-05,Total,7", ""),
        ("date,cards,$/card,entry fee,net\n2026-01-05,7,1,10,-3", ""),
        ("date,time,game,draw,cards\n2026-01-05,19.30,Game 4,Draw 1,7", ""),
        ("2026-01-05,x,7", "columns=date,-,cards"),
        ("sep=;\rDate;Net ($)\r2026-01-05;-17,00\r", ""),
        ("Day,Date,Game,Score\nMon,2026-01-05,1,-17", ""),
        ("date,payout\nJanuary\n2026-01-05,$35\n,Total: $35", ""),
        ("date,net\n2026-01-05,-3", "buy_in_cents=1000&per_card_cents=100"),
        ("date\tcards\n2026-01-05\t7".encode("utf-16-be"), ""),
    ],
)
def test_other_ways_to_write_one_deal(api, text, query):
    upload(api, text, query)
    assert books(api) == [["2026-01-05", "7"]]


def test_a_longer_file_adds_only_its_new_rows_and_can_be_taken_back(api):
    short = "date,cards,player\n2026-01-05,7,Cy\n"
    upload(api, short)
    before = api.export()
    longer = upload(api, short + "2026-01-05,7,cy\n2026-01-06,52,Di\n")
    assert (longer["imported"], longer["duplicates"], len(api.get("/sessions"))) == (2, 1, 2)
    api.delete(f"/imports/{longer['import_id']}")
    assert api.export() == before
    assert [(each["name"], each["bankroll_cents"]) for each in api.get("/players")] == [
        ("Ann", 0),
        ("Cy", -17_00),
    ]


def test_a_dry_run_streams_progress_and_writes_nothing(api):
    file = {"file": (io.BytesIO(b"date,cards\n" + b"2026-01-05,7\n" * 4001), "log.csv")}
    response = api.send("POST", "/import?dry_run=1&progress=1", data=file)
    *progress, outcome = map(json.loads, response.text.splitlines())
    assert [line["done"] for line in progress if line["stage"] == "reading"] == [0, 2000, 4000]
    assert (outcome["status"], outcome["imported"], api.export()) == (200, 4001, [])


@pytest.fixture
def varied(api):
    friend = api.post("/players", {"name": "=Zoë"}, 201)["id"]
    session = api.open_session(
        player_id=friend,
        name="Café, late",
        buy_in_cents=1_25,
        per_card_cents=15,
        win_payout_cents=20_00,
    )
    api.log(52, session_id=session, played_at="2026-03-01T23:30:00-05:00", note=' =1+1\n"two"')
    api.log(7, session_id=session, played_at="2026-03-01T23:30:00-05:00", note="'-")
    api.post("/sessions/from-paper", {"counts": "7 7", "day": "2026-02-03"}, 201)
    api.post(f"/playthroughs/{api.post('/playthroughs', {}, 201)['id']}/end", {"revision": 0})
    return api


def as_a_spreadsheet_saves_it(data):
    header, *rows = csv.reader(io.StringIO(data.decode("utf-8-sig"), newline=""))
    for row in rows:
        day = date.fromisoformat(row[0])
        row[0], row[1] = f"{day.month}/{day.day}/{day:%y}", row[1][:5]
        row[9:15] = [f"{float(cell):g}" for cell in row[9:15]]
    text = io.StringIO()
    csv.writer(text).writerows([header, *rows])
    return text.getvalue().encode("cp1252")


@pytest.mark.parametrize(
    ("query", "save"),
    [("", bytes), ("delimiter=semicolon", bytes), ("", as_a_spreadsheet_saves_it)],
)
def test_our_export_comes_back_whole(varied, other, query, save):
    data = save(varied.send("GET", f"/export/deals.csv?{query}").data)
    assert upload(varied, data)["imported"] == 0
    upload(other, data)
    assert (other.export(), other.export("sessions")) == (
        varied.export(),
        varied.export("sessions"),
    )
    [online] = other.get(f"/sessions/{other.export()[-1]['session_id']}/deals")
    assert (online["source"], online["imported"]) == ("online", True)


def test_an_export_brings_back_a_removed_player(varied):
    data, before = varied.send("GET", "/export/deals.csv").data, varied.export()
    varied.delete(f"/players/{varied.get('/players')[1]['id']}")
    assert upload(varied, data)["imported"] == 2
    assert varied.export() == before


@settings(max_examples=20)
@given(
    st.lists(
        st.text(st.sampled_from("a '=-\",;\t\r\né\ufeff😀"), max_size=8), min_size=1, max_size=4
    )
)
def test_any_note_survives_the_round_trip(client, notes):
    first, second = Api.sign_up(client), Api.sign_up(client)
    for note in notes:
        first.log(7, note=note)
    upload(second, first.send("GET", "/export/deals.csv").data)
    assert second.export() == first.export()


@given(st.text(st.sampled_from('0123456789-/.,;:"\n $Jan'), max_size=40))
def test_any_rows_are_read_or_refused_with_a_message(api, text):
    response = api.send("POST", "/import?dry_run=1", data="date,cards,net\n" + text)
    assert response.status_code == 200 or response.json["message"].endswith(".")


def test_a_workbook_with_several_logs_asks_which(api):
    log = [["Date", "Cards"], [datetime(2026, 1, 5, 19, 30), 7]]  # noqa: DTZ001
    data = saved(workbook(Notes=[["hello"]], Old=log, New=log))
    assert "'Old', 'New'" in upload(api, data, status=422)["message"]
    upload(api, data, "sheet=New")
    assert books(api, "date", "time") == [["2026-01-05", "19:30:00"]]


def test_a_small_workbook_with_a_far_cell_is_refused(api):
    book = workbook(Log=[["Date", "Cards"]])
    book["Log"]["XFD1048576"] = 1
    assert "too large" in upload(api, saved(book), status=413)["message"]


def test_a_small_workbook_that_unpacks_to_a_huge_one_is_refused(api):
    file = io.BytesIO()
    with (
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("xl/sheet.xml", "w") as entry,
    ):
        for _ in range(401):
            entry.write(bytes(2**20))
    assert "400 MB" in upload(api, file.getvalue(), status=413)["message"]


def test_too_many_rows_are_refused(api):
    data = "date,cards\n" + "2026-01-05,7\n" * (MAX_ROWS + 1)
    assert "300,000 rows" in upload(api, data, status=413)["message"]
