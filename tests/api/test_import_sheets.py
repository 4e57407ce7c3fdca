"""Score sheets as people keep them, through the API."""

import csv
import io
import json
import zipfile
from datetime import date, timedelta
from pathlib import Path

import pytest

from ledger import clock
from services.importing import admission
from tests.support.files import saved, upload, workbook

SAMPLES = Path(__file__).parent.parent / "data" / "sheets"
EXPECTED = json.loads((SAMPLES / "expected.json").read_text(encoding="utf-8"))


def as_a_workbook(data):
    def typed(cell):
        for read in (int, float, date.fromisoformat):
            try:
                return read(cell)
            except ValueError:
                continue
        return cell or None

    rows = csv.reader(io.StringIO(data.decode()), delimiter=";" if b";" in data else ",")
    return saved(workbook(Log=[list(map(typed, row)) for row in rows]))


@pytest.mark.parametrize("save", [bytes, as_a_workbook])
@pytest.mark.parametrize("name", EXPECTED)
def test_each_sample_gives_its_right_answer(api, name, save):
    expected, data = EXPECTED[name], save((SAMPLES / name).read_bytes())
    query = expected.get("query", "")
    if "refused" in expected:
        assert "no single deals" in upload(api, data, status=422)["message"]
        return
    if expected.get("may_ask"):
        asked = upload(api, data, status=422)
        query = f"{asked['option']}={asked['answers'][0]['options'][asked['option']]}"
    assert upload(api, data, query)["totals"]["net_cents"] == expected["net_cents"]
    rows = api.export()
    assert [[row["date"], int(row["cards"])] for row in rows] == expected["deals"]
    assert [row["note"] for row in rows if row["note"]] == expected.get("notes", [])
    assert sorted({row["player"] for row in rows}) == expected.get("players", ["Ann"])
    assert upload(api, data)["imported"] == 0


def test_the_grid_shows_what_each_row_and_cell_was_taken_for(api):
    ahead = clock.now().date() + timedelta(days=3)
    sheet = f"My games\nDate,Game 1,Game 2,Mood\n2026-01-05,7,,ok\n{ahead},9,3,\nTotal,16,3,"
    answer = upload(api, sheet, "dry_run=1&leave_out=C4")
    assert [(row["use"], row["deals"]) for row in answer["grid"]] == [
        ("left_out", []),
        ("header", []),
        ("deal", [1]),
        ("future", [1]),
        ("left_out", []),
    ]
    assert [each["role"] for each in answer["columns"]] == ["date", "deal_cards", "deal_cards", "-"]
    assert "in the future: row 4" in answer["warnings"][0]


def test_a_long_sheets_grid_is_short_but_has_its_fault(api):
    sheet = "date,cards\n" + "2026-01-05,7\n" * 500 + "2026-01-05,53\n" + "2026-01-06,7\n" * 500
    grid = upload(api, sheet, status=422)["grid"]
    assert (len(grid), [row["row"] for row in grid if row["use"] == "fault"]) == (34, [502])


def test_merged_cells_and_a_year_in_the_sheets_name(api):
    book = workbook(**{"2025": [["Date", "Who", "Cards"], ["5 Jan", "Cy", 7], [None, None, 9]]})
    book["2025"].merge_cells("A2:A3")
    upload(api, saved(book))
    assert [(row["date"], row["player"]) for row in api.export()] == [("2025-01-05", "Cy")] * 2


def test_a_stray_cell_in_a_workbooks_last_row_changes_nothing(api):
    book = workbook(Log=[[], [None, "Date", "Cards", "Note"], [None, date(2026, 1, 5), 7, "hi"]])
    assert upload(api, saved(book))["grid"][1]["cells"] == ["", "2026-01-05", "7", "hi"]
    book["Log"]["F1048576"] = "x"
    answer = upload(api, saved(book))
    assert (answer["duplicates"], answer["grid"][1]["cells"]) == (1, ["", "2026-01-05", "7", "hi"])


def test_an_apple_numbers_file_is_told_what_to_do(api):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("Index/Document.iwa", b"")
    message = upload(api, file.getvalue(), status=422)["message"]
    assert all(word in message for word in ("Numbers", "CSV", "XLSX"))


@pytest.mark.parametrize(
    ("row", "times", "cause"),
    [("," * 2**21, 1, "longer than 1 MB"), ("2026-01-05" + ",7" * 50, 6001, "300,000 deals")],
    ids=["a row", "deals"],
)
def test_a_file_past_a_limit_is_refused(api, row, times, cause):
    query = "columns=date" + ",deal_cards" * 50
    assert cause in upload(api, f"{row}\n" * times, query, status=413)["message"]


@pytest.mark.parametrize("query", ["", "progress=1"])
def test_an_import_with_no_room_is_told_when_to_try_again(app, api, monkeypatch, query):
    monkeypatch.setattr(admission, "PATIENCE_SECONDS", 0.1)
    small, folder = "date,cards\n2026-01-05,7\n", app.config["SETTINGS"].data_dir
    large = small + "\n" * 2**19 + " " * 2**16 + ("\n" + " " * 2**16) * 8
    with admission.for_import(folder, len(large)):
        refused = api.send("POST", f"/import?{query}", data=large)
        assert (refused.status_code, refused.headers["Retry-After"]) == (503, "10")
        assert upload(api, small)["imported"] == 1
    for _ in range(2):  # each gives its place back
        assert '"duplicates":1' in api.send("POST", f"/import?{query}", data=large).text.replace(
            " ", ""
        )


def test_taking_back_tells_of_a_later_overlap_and_keeps_the_sums_right(api):
    api.log(52)
    api.patch(f"/players/{api.player['id']}", {"bankroll_since": "2026-01-06T00:00Z"})
    first = "date,cards\n2026-01-05,7\n2026-01-07,9\n"
    earlier = upload(api, first)["import_id"]
    later = upload(api, first + "2026-01-07,11", "name=all.csv")["import_id"]
    assert [each["overlapped_by"] for each in api.get("/imports")] == [
        [],
        [{"id": later, "name": "all.csv", "deals": 2}],
    ]
    api.delete(f"/imports/{earlier}")
    assert (api.player["bankroll_cents"], api.player["totals"]["deals"]) == (211_00, 2)
    assert [each["totals"]["net_cents"] for each in api.get("/sessions")] == [208_00, 3_00]


@pytest.mark.parametrize("later_column", ["Tijd", "Naam"])
def test_a_sheet_that_was_once_read_without_a_column_is_not_doubled(api, later_column):
    cell = {"Tijd": "19:30", "Naam": "Bo"}[later_column]
    sheet = f"Datum;{later_column};Score\n" + f"2026-01-05;{cell};7\n" * 2
    upload(api, sheet, "columns=date,-,cards")
    longer = f"{sheet}2026-01-06;{cell};9"
    assert upload(api, longer, status=422)["option"] == "alike"
    answer = upload(api, longer, "alike=same")
    assert (answer["imported"], answer["duplicates"]) == (1, 2)


def test_a_sheet_of_deals_is_chosen_over_a_summary(api):
    book = workbook(
        Summary=[["Day", "Balance"], [date(2026, 1, 5), -14]],
        Log=[["Date", "Cards"], [date(2026, 1, 5), 7, "no header"], [date(2026, 1, 5), 11]],
    )
    answer = upload(api, saved(book))
    assert (answer["imported"], answer["totals"]["net_cents"]) == (2, -14_00)
