"""The columns that a pivot table needs, the short CSV, and the workbook."""

import io
from datetime import datetime, time

import pytest
from openpyxl import load_workbook
from python_calamine import CalamineWorkbook

from ledger import workbook
from tests.support.files import download, upload
from tests.support.table import Seat

pytestmark = pytest.mark.both_databases

SHORT = (
    "date, time, month, player, session_label, deal_number, source, game, cards, buy_in, "
    "per_card, net, session_total, bankroll, note, deal_id"
)
TRICKY = ["=1+1", "http://example.org", "<r>&</r>", "007", "_x000D_", "{=A1}"]


@pytest.fixture
def march(api):
    api.log(7, played_at="2026-02-28T23:50:00Z")
    api.log(52, played_at="2026-03-01T00:10:00Z")
    for counts in ("3 4", "11"):
        api.post("/sessions/from-paper", {"counts": counts, "day": "2026-03-14"}, 201)
    return api


def book_of(api, query=""):
    return api.send("GET", f"/export/history.xlsx?{query}").data


def test_labels_and_numbers_are_the_same_whichever_deals_are_exported(march):
    def places(query=""):
        rows = march.export(query=query)
        return [(row["month"], row["session_label"], row["deal_number"]) for row in rows]

    assert places() == [
        ("2026-02", "2026-02-28 #1", "1"),
        ("2026-03", "2026-02-28 #1", "2"),
        ("2026-03", "2026-03-14 #1", "1"),
        ("2026-03", "2026-03-14 #1", "2"),
        ("2026-03", "2026-03-14 #2", "1"),
    ]
    assert places("from=2026-03-01") == places()[1:]
    labels = [row["session_label"] for row in march.export("sessions")]
    assert labels == list(dict.fromkeys(label for _, label, _ in places()))


def test_the_short_file_is_those_columns_of_the_complete_one(march):
    names = SHORT.split(", ")
    short = march.export(query="columns=short")
    assert list(short[0]) == names
    assert short == [{name: row[name] for name in names} for row in march.export()]


def test_importing_the_short_file_or_the_workbook_where_it_came_from_adds_nothing(march):
    fixed = {"rules": "draw1-pass1", "buy_in_cents": 26_00, "win_payout_cents": 1000_00}
    march.log(52, session_id=march.open_session(**fixed), note="=1+1")
    march.log(0, won=False, session_id=march.open_session(game="pyramid", rules="strict"))
    march.log(-3, session_id=march.open_session(game="golf"))
    Seat(march).play("S-W").do("end")
    before = march.export()
    for query in ("columns=short", "columns=short&delimiter=semicolon&from=2026-03-01"):
        assert upload(march, download(march, query))["import_id"] is None
    assert upload(march, book_of(march))["import_id"] is None
    assert march.export() == before


def test_the_workbook_has_real_dates_and_money_under_frozen_headers(march):
    book = load_workbook(io.BytesIO(book_of(march, "from=2026-03-01")))
    assert [(sheet.title, sheet.freeze_panes) for sheet in book] == [
        ("Deals", "A2"),
        ("Sessions", "A2"),
        ("Months", "A2"),
    ]
    header, first, second, *_ = book["Deals"].rows
    assert ", ".join(cell.value for cell in header) == SHORT
    assert [cell.value for cell in first[:3]] == [
        datetime.fromisoformat("2026-03-01"),
        time(0, 10),
        "2026-03",
    ]
    assert (second[1].value, second[11].value) == (None, -37)
    assert "$" in second[11].number_format
    assert [row[-1] for row in book["Sessions"].values] == ["net", 208, -69, 3]
    assert list(book["Months"].values)[1] == ("2026-03", "Ann", 4, 1, 70, 208, 350, 142)


def test_text_in_the_workbook_stays_as_it_was_typed(api):
    for note in TRICKY:
        api.log(7, note=note)
    book = CalamineWorkbook.from_filelike(io.BytesIO(book_of(api)))
    sheet = book.get_sheet_by_name("Deals", load_merged_cells=False)
    assert [row[14] for row in sheet.to_python()[1:]] == TRICKY


def test_more_deals_than_a_sheet_holds_are_refused(march, monkeypatch):
    monkeypatch.setattr(workbook, "MOST_DEALS", 4)
    assert "CSV" in march.get("/export/history.xlsx", 422)["message"]
