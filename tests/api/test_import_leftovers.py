"""Sheets with something left over: the question, its answers, and what each books."""

import json
from datetime import date
from pathlib import Path
from urllib.parse import urlencode

import pytest

from tests.support.files import download, saved, upload, workbook

SAMPLES = Path(__file__).parent.parent / "data" / "awkward-sheets"
EXPECTED = json.loads((SAMPLES / "expected.json").read_text(encoding="utf-8"))
# How the right answers begin, for the samples that get a question.
ANSWERS = {
    "before-after.csv": ["Start and End"],
    "google-form.csv": ["The cards"],
    "half-converted-dates.xlsx": ["3 June"],
    "nightly-totals.csv": ["Yes. Take the sum"],
    "noted-sum.csv": ["Leave out"],
    "start-row.csv": ["The opening amount"],
    "template-formulas.xlsx": ["No deal"],
    "unknown-column.csv": ["How many games"],
}
SUMS = {"nightly-totals.csv": -292_00, "unknown-column.csv": -130_00}
SHEET = "date,player,cards\n2026-01-05,Cy,7\n2026-01-05,Cy,11\n2026-01-06,Cy,52\n"


def answered(api, data, *labels):
    """The outcome, which must be what the last answer promised."""
    options, answer = {}, None
    for label in labels:
        asked = upload(api, data, urlencode(options), status=422)
        [answer] = [each for each in asked["answers"] if each["label"].startswith(label)]
        options |= answer["options"]
    outcome = upload(api, data, urlencode(options))
    net = sum(each["net_cents"] for each in outcome["arriving"])
    assert not answer or (answer["deals"], answer["net_cents"]) == (outcome["imported"], net)
    return outcome


def bankrolls(api):
    return {player["name"]: player["bankroll_cents"] for player in api.get("/players")}


@pytest.mark.parametrize("name", [name for name in EXPECTED if "deals" in EXPECTED[name]])
def test_each_sample_gives_its_right_deals(api, name):
    expected, data = EXPECTED[name], (SAMPLES / name).read_bytes()
    answered(api, data, *ANSWERS.get(name, ()))
    rows = api.export()
    assert [[row["date"], int(row["cards"])] for row in rows] == expected["deals"]
    assert {row["player"] for row in rows} == set(expected.get("players", ["Ann"]))
    assert sum(bankrolls(api).values()) == expected.get("bankroll_cents", expected["net_cents"])


@pytest.mark.parametrize("name", SUMS)
def test_whole_days_become_the_opening_amount_once_and_can_be_taken_back(api, name):
    data = (SAMPLES / name).read_bytes()
    outcome = answered(api, data, *ANSWERS[name])
    assert (api.export(), bankrolls(api)) == ([], {"Ann": SUMS[name]})
    assert answered(api, data, *ANSWERS[name])["import_id"] is None
    api.delete(f"/imports/{outcome['import_id']}")
    assert bankrolls(api) == {"Ann": 0}


def test_each_players_nights_open_their_own_bankroll(api):
    sheet = (
        "Date,Player,Net\n2026-01-05,Ann,-214\n2026-01-05,Cy,40\n2026-01-06,Cy,-118\nTotal,,-292"
    )
    answered(api, sheet, "Yes. Take the sum")
    assert bankrolls(api) == {"Ann": -214_00, "Cy": -78_00}


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("error-cells.xlsx", 'Row 3, Date: "#REF!" is a spreadsheet\'s error'),
        ("formulas-never-computed.xlsx", 'Row 3, Date: "#NO VALUE!" is a formula'),
    ],
)
def test_a_cell_that_a_spreadsheet_could_not_work_out_is_named(api, name, cause):
    assert cause in upload(api, (SAMPLES / name).read_bytes(), status=422)["message"]


@pytest.mark.parametrize("column", range(3))
@pytest.mark.parametrize("cell", ["#N/A", "=Other!A1"])
def test_no_such_cell_in_use_is_taken_for_a_blank(api, column, cell):
    rows = [["Date", "Who", "Cards"], *([date(2026, 1, day), "Cy", 7] for day in (5, 6, 7))]
    rows[2][column] = cell
    [problem] = upload(api, saved(workbook(Log=rows)), status=422)["problems"]
    assert (problem["row"], problem["column"]) == (3, rows[0][column])


def test_a_question_marks_what_it_asks_about(api):
    asked = upload(api, (SAMPLES / "noted-sum.csv").read_bytes(), status=422)
    assert [row["row"] for row in asked["grid"] if row["use"] == "asked"] == [4]
    asked = upload(api, (SAMPLES / "unknown-column.csv").read_bytes(), status=422)
    assert [column["role"] for column in asked["columns"]] == ["date", "cards", "?"]


def test_a_tab_for_each_player_offers_its_name(api):
    log = [["Date", "Cards"], [date(2026, 1, 5), 7]]
    data = saved(workbook(Cy=log, Di=[log[0], [date(2026, 1, 5), 11]], January=log))
    assert upload(api, data, "sheet=January&dry_run=1")["offers"] == []
    [offer] = upload(api, data, "sheet=Cy&dry_run=1")["offers"]
    upload(api, data, urlencode({"sheet": "Cy"} | offer["options"]))
    answered(api, data, "Di, as Di")
    assert bankrolls(api) == {"Ann": 0, "Cy": -17_00, "Di": 3_00}


def test_the_outcome_says_whose_deals_arrive_and_when(api):
    upload(api, "date,player,cards\n2026-01-05,Cy,7")
    assert upload(api, SHEET + "2026-02-01,Di,0", "dry_run=1")["arriving"] == [
        {"player": name, "deals": deals, "first_day": first, "last_day": last, "net_cents": net}
        for name, deals, first, last, net in [
            ("Cy", 2, "2026-01-05", "2026-01-06", 211_00),
            ("Di", 1, "2026-02-01", "2026-02-01", -52_00),
        ]
    ]


@pytest.mark.both_databases
@pytest.mark.parametrize(
    ("label", "expected"),
    [("Yes", {"Cyril": 187_00}), ("No", {"Cyril": 194_00, "Cy": 187_00})],
)
def test_a_sheet_whose_player_was_renamed_is_asked_about(api, label, expected):
    upload(api, SHEET)
    api.patch(f"/players/{api.get('/players')[1]['id']}", {"name": "Cyril"})
    answered(api, SHEET + "2026-01-07,Cy,9", label)
    assert bankrolls(api) == {"Ann": 0, **expected}


def test_a_sheet_is_not_doubled_after_the_books_move_by_export(api, other):
    upload(api, SHEET)
    upload(other, download(api))
    assert answered(other, SHEET + "2026-01-06,Cy,9", "Yes")["duplicates"] == 3
    assert bankrolls(other) == {"Cy": 187_00}


def test_deals_that_were_logged_by_hand_are_asked_about_unless_a_player_is_given(api):
    api.log(7, played_at="2026-01-05T19:32:10Z")
    sheet = "date,time,cards\n2026-01-05,19:30,7"
    assert upload(api, sheet, status=422)["option"] == "alike"
    assert upload(api, sheet, f"player_id={api.player['id']}")["imported"] == 1


def test_a_count_that_another_player_matches_by_chance_raises_no_question(api):
    upload(api, SHEET)
    sheet = "date,player,cards\n2026-01-05,Di,7\n2026-01-05,Di,3\n2026-01-06,Di,4"
    assert upload(api, sheet)["imported"] == 3


def test_one_stored_deal_is_not_taken_for_two_players(api):
    api.log(7, played_at="2026-01-05T19:00Z")
    answered(api, "date,player,cards\n2026-01-05,Bo,7\n2026-01-05,Cy,7\n2026-01-06,Cy,9", "Yes")
    assert bankrolls(api) == {"Ann": -17_00, "Cy": -24_00}


def test_an_export_with_times_does_not_double_a_sheet_without_them(api, other):
    other.log(7, played_at="2026-01-05T19:00Z")
    upload(api, "date,cards\n2026-01-05,7")
    assert answered(api, download(other), "Yes")["imported"] == 0


def test_a_start_row_and_whole_days_add_up_for_their_player(api):
    sheet = "Date,Who,Games,Net\nStart,,,-1240\n2026-01-05,Cy,3,-101\n2026-01-06,Cy,2,41"
    answered(api, sheet, "The opening amount", "Yes")
    assert bankrolls(api) == {"Ann": 0, "Cy": -1300_00}
