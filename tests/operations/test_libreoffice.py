"""What a real spreadsheet makes of each export."""

from collections import Counter

import pytest
from openpyxl import load_workbook

from ledger.money import format_money
from tests.deploy.programs import require, run
from tests.pages.visitor import Visitor, post
from tests.support.files import bankrolls, download, upload
from tests.support.table import Seat

# The separator, the quote, UTF-8, the first line, no column formats, the language, that quoted
# cells need not stay text, and that dates and times are recognised.
AMERICAN = "44,34,76,1,,1033,false,true"
GERMAN = "59,34,76,1,,1031,false,true"
AS_SHOWN = "csv:Text - txt - csv (StarCalc):"


@pytest.fixture(scope="module")
def convert(tmp_path_factory):
    program = require("soffice", "apt-get install libreoffice-calc-nogui")
    profile = f"-env:UserInstallation={tmp_path_factory.mktemp('libreoffice').as_uri()}"

    def saved(data, options, target):
        folder = tmp_path_factory.mktemp("sheet")
        (source := folder / ("deals.csv" if options else "history.xlsx")).write_bytes(data)
        reading = ["--headless", *([f"--infilter=CSV:{options}"] if options else [])]
        run(program, profile, *reading, "--convert-to", target, "--outdir", folder / "out", source)
        [file] = (folder / "out").iterdir()
        return file

    return saved


@pytest.fixture
def books(api):
    ann = f"/players/{api.player['id']}"
    api.patch(ann, {"opening_cents": -1240_50})
    zoe = api.post("/players", {"name": "=Zoë"}, 201)["id"]
    api.post("/sessions/from-paper", {"counts": "7 7", "day": "2026-02-03"}, 201)
    api.log(1, played_at="1900-01-01T00:00:00+14:00")
    api.log(2, played_at="2199-12-31T23:59:59-12:00", player_id=zoe)
    terms = {"name": "Café; late", "buy_in_cents": 26_00, "per_card_cents": 2_50}
    sitting_id = api.post("/sittings", terms, 201)["id"]
    api.log(52, sitting_id=sitting_id, note='=1+1, "two"\nlines')
    api.post(f"{ann}/start-afresh", {"opening_cents": 100_25})
    api.log(11, sitting_id=sitting_id)
    api.log(7, sitting_id=sitting_id, player_id=zoe)
    Seat(api).play("S-W").do("end")
    api.post(f"{ann}/start-afresh", {"opening_cents": -5})
    return api


@pytest.mark.parametrize(
    ("query", "options", "target"),
    [
        pytest.param("", AMERICAN, AS_SHOWN + AMERICAN, id="commas, saved as CSV"),
        pytest.param("", AMERICAN, "xlsx", id="commas, saved as a workbook"),
        pytest.param("delimiter=semicolon", GERMAN, AS_SHOWN + GERMAN, id="semicolons, in German"),
    ],
)
def test_the_round_trip(books, other, convert, query, options, target):
    written = download(books, query)
    saved = convert(written, options, target).read_bytes()
    assert b"-1240.50" not in saved
    assert upload(books, saved)["import_id"] is None
    upload(other, saved)
    assert other.export() == books.export()
    assert bankrolls(other) == bankrolls(books)


@pytest.mark.parametrize(("query", "options"), [("", AMERICAN), ("delimiter=semicolon", GERMAN)])
def test_money_is_read_as_numbers_and_no_text_as_a_formula(books, convert, query, options):
    sheet = load_workbook(convert(download(books, query), options, "xlsx")).active
    columns = {header.value: cells for header, *cells in sheet.columns}
    for name in ("net", "bankroll"):
        assert [cell.value for cell in columns[name]] == [
            float(row[name]) for row in books.export()
        ]
    assert [cell.value for row in sheet for cell in row if cell.data_type == "f"] == []


@pytest.mark.parametrize("kind", ["xlsx", "xls", "ods"])
def test_a_hand_kept_sheet_is_the_same_in_every_format(api, other, convert, kind):
    sheet = b"Date,Time,Cards,Won,Notes\n2026-01-05,19:30,7,FALSE,a  b\n,,52,TRUE,\n2026-01-17,,0,,"
    upload(api, sheet)
    data = convert(sheet, AMERICAN, kind).read_bytes()
    assert [upload(each, data)["imported"] for each in (api, other)] == [0, 3]
    assert [row["note"] for row in other.export()] == [row["note"] for row in api.export()]


def test_a_stray_cell_in_an_ods_changes_nothing_unless_it_is_past_the_limit(api, convert):
    sheet = b"Date,Time,Cards,Won,Notes\n2026-01-05,19:30,7,FALSE,a  b\n2026-01-17,,3,,"
    far, near = (
        convert(sheet + b"\n" * rows + b",,,,,,x", AMERICAN, "ods").read_bytes()
        for rows in (1_000_000, 100_000)
    )
    assert "far from the rest" in upload(api, far, status=413)["message"]
    assert upload(api, near)["imported"] == 2
    assert (api.export()[0]["note"], upload(api, sheet)["imported"]) == ("a  b", 0)


def nets_by(sheet, key):
    header, *rows = sheet.values
    sums = Counter()
    for row in rows:
        sums[row[header.index(key)]] += round(row[header.index("net")] * 100)
    return [format_money(cents) for cents in sums.values()]


@pytest.mark.parametrize(
    ("path", "options"),
    [
        ("deals.csv", AMERICAN),
        ("deals.csv?columns=short", AMERICAN),
        ("deals.csv?columns=short&delimiter=semicolon", GERMAN),
        ("history.xlsx", None),
    ],
)
def test_its_sums_by_session_and_by_month_are_those_of_history(app, convert, path, options):
    player = Visitor(app).open("/sessions/new").press("Start session", per_card_cents="2.55")
    player.log(7).press("End session")
    for cards, at in [
        (52, "02-29T23:50"),
        (3, "03-01T00:10"),
        (9, "03-14T09:00"),
        (0, "03-14T21:00"),
    ]:
        post(player, "/api/v1/deals", cards=cards, played_at=f"2024-{at}:00Z", note="=1+1")
    data = player.client.get(f"/export/{path}").data
    book = load_workbook(convert(data, options, "xlsx"))

    months = player.open("/history?from=2024-01-01").page.select(".months .money")
    by_month = [each.text for each in reversed(months)]
    sessions = reversed(player.client.get("/api/v1/sessions").json)
    by_session = [player.open(f"/sessions/{each['id']}").total for each in sessions]
    assert (len(by_month), len(by_session)) == (3, 4)
    deals = book.worksheets[0]
    for sheet in (deals, *book.worksheets[1:2]):
        assert nets_by(sheet, "session_label") == by_session
    for sheet in (deals, *book.worksheets[2:]):
        assert nets_by(sheet, "month") == by_month
    assert [cell.value for row in deals for cell in row if cell.data_type == "f"] == []
