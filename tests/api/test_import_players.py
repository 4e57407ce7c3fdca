"""Whose deals a file's rows become, and that our own file is never refused."""

import pytest

from services.accounts import accounts, tokens
from services.books.players import MAX_PLAYERS
from tests.support.api import PASSWORD, Api
from tests.support.files import download, upload

SHEET = "date,cards\n2026-01-05,7\n2026-01-05,7\n2026-01-06,52\n"


def names(api):
    return [player["name"] for player in api.get("/players")]


@pytest.fixture
def guest(app):
    with app.app_context():
        return Api(app.test_client(), accounts.start_guest().token)


@pytest.fixture
def sign_in(app, guest):
    def merge_into_ann():
        with app.app_context():
            accounts.sign_in("Ann", PASSWORD, merge=tokens.owner_of(guest.token))

    return merge_into_ann


def test_a_player_who_has_deals_is_not_taken_over(api, other):
    api.log(7)
    other.log(11)
    assert upload(other, download(api))["new_players"] == ["Ann"]
    assert names(other) == ["Bob", "Ann"]


def test_a_blank_player_who_is_in_the_file_keeps_their_name(api, other):
    api.log(7)
    api.log(11, player_id=api.post("/players", {"name": "Bob"}, 201)["id"])
    upload(other, download(api))
    assert (names(other), other.player["bankroll_cents"]) == (["Bob", "Ann"], 3_00)


def test_a_later_import_does_not_take_back_an_earlier_ones_player(api):
    outcome = upload(api, "date,cards,player\n2026-01-05,7,Cy\n")
    api.patch(f"/players/{api.get('/players')[1]['id']}", {"opening_cents": 1})
    api.delete(f"/imports/{outcome['import_id']}")
    cy = f"/players/{api.get('/players')[1]['id']}"
    api.delete(f"{cy}/bankroll/{api.get(f'{cy}/bankroll')[0]['id']}")
    api.delete(f"/imports/{upload(api, SHEET)['import_id']}")
    assert names(api) == ["Ann", "Cy"]


def test_a_full_accounts_file_fits_a_new_account(api, other):
    rows = [f"2026-01-05,7,{name}" for name in ["Ann", *range(1, MAX_PLAYERS)]]
    upload(api, "\n".join(["date,cards,player", *rows]))
    assert upload(other, download(api))["imported"] == MAX_PLAYERS
    assert other.export() == api.export()


@pytest.mark.parametrize(
    "played_at",
    [
        "1900-01-01T00:00:00+14:00",
        "1900-01-01T00:00:00Z",
        "2199-12-31T23:59:59-12:00",
        "2199-12-31T23:59:59Z",
    ],
)
@pytest.mark.parametrize("zone", ["Pacific/Kiritimati", "Pacific/Pago_Pago"])
def test_a_deal_at_the_edge_of_the_allowed_years_comes_back(api, other, played_at, zone):
    api.patch("/me", {"tz": zone})
    api.log(7, played_at=played_at)
    upload(other, download(api))
    assert other.export() == api.export()


@pytest.mark.parametrize(
    "sheet", [SHEET, "date,cards,player\n2026-01-05,7,Me\n2026-01-05,7,Cy\n2026-01-06,52,Me\n"]
)
@pytest.mark.parametrize("had_it_too", [False, True])
def test_a_sheet_that_came_with_a_guest_is_not_doubled(api, guest, sign_in, sheet, had_it_too):
    if had_it_too:
        upload(api, sheet.replace("Me", "Ann"))
    upload(guest, sheet)
    sign_in()
    merged = api.export()
    assert (len(merged), upload(api, sheet)["imported"], api.export()) == (3, 0, merged)


def test_a_longer_sheet_adds_to_the_session_that_came_with_the_guest(api, guest, sign_in):
    upload(guest, SHEET)
    sign_in()
    assert upload(api, SHEET + "2026-01-06,11\n")["imported"] == 1
    assert [row["deals"] for row in api.export("sessions")] == ["2", "2"]


def test_a_guests_export_adds_nothing_after_the_merge(api, guest, sign_in):
    guest.patch(f"/players/{guest.player['id']}", {"opening_cents": -1240_00})
    guest.log(7)
    guest.post(f"/players/{guest.player['id']}/start-afresh", {})
    data = download(guest)
    sign_in()
    before, outcome = api.get("/players"), upload(api, data)
    assert (outcome["import_id"], outcome["new_players"], api.get("/players")) == (None, [], before)


def test_a_row_corrected_by_a_guest_is_still_the_accounts_same_row(api, guest, sign_in):
    upload(api, SHEET)
    upload(guest, SHEET)
    guest.patch(f"/deals/{guest.export()[-1]['deal_id']}", {"cards": 11})
    sign_in()
    assert len(api.export()) == 3


def test_two_players_can_have_the_same_sheet(api):
    sheet, bo = "date,cards\n2026-01-05,7", api.post("/players", {"name": "Bo"}, 201)["id"]
    assert [upload(api, sheet, query)["imported"] for query in ("", f"player_id={bo}")] == [1, 1]


def test_rows_with_no_name_go_unasked_to_the_player_that_was_given(api):
    sheet = "date,player,cards\n2026-01-05,Bo,7\n2026-01-05,,9\n2026-01-17,,3"
    outcome = upload(api, sheet, f"player_id={api.player['id']}")
    assert [deal["player"] for deal in outcome["sample"]] == ["Bo", "", ""]
