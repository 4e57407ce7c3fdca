import pytest

from services.accounts import accounts, tokens
from services.books import bankroll_changes, deals, players
from tests.support.api import PASSWORD, Api


def test_names_are_unique_whatever_their_case(api, stranger):
    taken = stranger.post("/accounts", {"name": " ANN", "password": PASSWORD}, 409)
    assert "taken" in taken["message"]
    assert stranger.post("/tokens", {"name": "ann", "password": PASSWORD}, 201)["token"]


@pytest.mark.parametrize("name", ["Ann", "Nobody"])
def test_wrong_credentials_look_alike(api, stranger, name):
    refused = stranger.post("/tokens", {"name": name, "password": "wrong password"}, 401)
    assert refused["message"] == "That name and password do not match an account."


@pytest.mark.both_databases
def test_a_revoked_token_stops_working(api):
    api.delete(f"/tokens/{api.get('/tokens')[0]['id']}", status=204)
    api.get("/me", 401)


@pytest.mark.both_databases
def test_changing_the_password_needs_the_old_one(api, stranger):
    api.post("/me/password", {"password": "wrong", "new_password": "a new secret"}, 422)
    api.post("/me/password", {"password": PASSWORD, "new_password": "short"}, 422)
    api.post("/me/password", {"password": PASSWORD, "new_password": "a new secret"}, 204)
    stranger.post("/tokens", {"name": "Ann", "password": PASSWORD}, 401)
    stranger.post("/tokens", {"name": "Ann", "password": "a new secret"}, 201)


def test_closing_an_account_erases_only_its_books(api, other, client):
    api.log(7)
    other.log(11)
    api.delete("/me", {"password": "wrong"}, 422)
    api.delete("/me", {"password": PASSWORD}, 204)
    api.get("/me", 401)
    assert Api.sign_up(client, "Ann").export() == []
    assert len(other.export()) == 1


def test_a_bankroll_is_an_opening_amount_plus_the_deals_since(api):
    path = f"/players/{api.player['id']}"
    api.log(52, played_at="2026-01-01T12:00Z")
    api.log(7)
    assert api.patch(path, {"opening_cents": -1240_00})["bankroll_cents"] == -1049_00
    assert api.patch(path, {"bankroll_since": "2026-02-01T00:00Z"})["bankroll_cents"] == -1257_00
    assert api.post(f"{path}/start-afresh")["bankroll_cents"] == 0
    api.log(11)
    assert (api.player["bankroll_cents"], api.player["totals"]["net_cents"]) == (3_00, 194_00)


def test_removing_a_player_takes_their_deals_and_frees_the_name(api):
    api.delete(f"/players/{api.player['id']}", status=409)
    friend = api.post("/players", {"name": "Cy"}, 201)["id"]
    api.post("/players", {"name": "cy"}, 409)
    deal = api.log(7, player_id=friend)
    api.delete(f"/players/{friend}")
    api.post(f"/deals/{deal['id']}/restore", status=404)
    assert (api.export(), api.get("/sessions")) == ([], [])
    api.post("/players", {"name": "Cy"}, 201)


def test_merging_a_guest_keeps_every_deal_once(app, api):
    shared = api.log(7)
    with app.app_context():
        guest = tokens.owner_of(accounts.start_guest().token)
        friend = players.create(guest, "Cy")
        players.edit(guest, players.find(guest).id, {"opening_cents": -100_00})
        played_at = deals.find(tokens.owner_of(api.token), shared["id"]).played
        deals.record(guest, {"id": shared["id"], "cards": 7, "played_at": played_at})
        deals.record(guest, {"cards": 11})
        deals.record(guest, {"cards": 52, "player_id": friend.id})
        accounts.sign_in("Ann", PASSWORD, merge=guest)
    bankrolls = {player["name"]: player["bankroll_cents"] for player in api.get("/me")["players"]}
    assert bankrolls == {"Ann": -114_00, "Cy": 208_00}
    assert sum(session["totals"]["deals"] for session in api.get("/sessions")) == 3


def test_a_guests_fresh_start_survives_a_merge(app, api):
    api.log(2)
    with app.app_context():
        guest = tokens.owner_of(accounts.start_guest().token)
        deals.record(guest, {"cards": 52})
        bankroll_changes.start_afresh(guest, players.find(guest).id)
        deals.record(guest, {"cards": 11})
        accounts.sign_in("Ann", PASSWORD, merge=guest)
    assert api.player["bankroll_cents"] == -42_00 + 3_00


def test_a_name_must_be_visible(api):
    assert "visible" in api.post("/players", {"name": "\u200b"}, 422)["message"]
