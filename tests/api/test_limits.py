from dataclasses import replace
from datetime import timedelta

import pytest

from ledger import clock
from routes import admission
from services.accounts import accounts, housekeeping, rate_limits, tokens
from services.books import deals
from settings import HOUR, Rate, Settings, SettingsError
from tests.pages.visitor import Visitor
from tests.support.api import PASSWORD
from tests.support.table import Seat


@pytest.fixture
def configure(app):
    def change(**settings):
        app.config["SETTINGS"] = replace(app.config["SETTINGS"], **settings)

    return change


def wait(monkeypatch, time):
    later = clock.now() + time
    monkeypatch.setattr(clock, "now", lambda: later)


def test_only_wrong_passwords_count_and_the_limit_lifts(api, stranger, configure, monkeypatch):
    configure(sign_in_limit=Rate(2, HOUR))
    right, wrong = {"name": "Ann", "password": PASSWORD}, {"name": "ann", "password": "a wrong one"}
    for body, status in [(right, 201), (right, 201), (wrong, 401), (right, 201), (wrong, 401)]:
        stranger.post("/tokens", body, status)
    refused = stranger.send("POST", "/tokens", json=right)
    assert (refused.status_code, 3500 < int(refused.headers["Retry-After"]) <= 3600) == (429, True)
    api.post("/me/password", {"password": "a wrong one", "new_password": PASSWORD}, 429)
    wait(monkeypatch, HOUR)
    stranger.post("/tokens", right, 201)


def test_an_address_cannot_be_forged_past_the_sign_up_limit(client, configure):
    configure(sign_up_limit=Rate(1, HOUR))

    def sign_up(name, address):
        body, forged = {"name": name, "password": PASSWORD}, {"X-Forwarded-For": name}
        return client.post(
            "/api/v1/accounts", json=body, headers=forged, environ_base={"REMOTE_ADDR": address}
        ).status_code

    tries = [("a", "192.0.2.1"), ("b", "192.0.2.1"), ("c", "2001:db8::1"), ("d", "2001:db8::2")]
    assert [sign_up(*each) for each in tries] == [201, 429, 201, 429]


def test_guests_are_limited(app, configure):
    configure(guest_limit=Rate(1, HOUR))
    assert [Visitor(app).log(7).status for _ in range(2)] == [200, 429]


def test_solver_work_is_limited_but_waiting_for_it_is_free(api, configure):
    configure(solver_limit=Rate(1, HOUR))
    ended, playing = Seat(api, number=1), Seat(api, number=2)
    ended.do("end")
    for _ in range(3):
        api.get(f"{ended.path}/review", 202)
    playing.do("hint", 429)


def test_closed_sign_ups_admit_members_only(app, api, stranger, configure):
    configure(sign_ups_open=False)
    assert (
        "closed" in stranger.post("/accounts", {"name": "Cy", "password": PASSWORD}, 403)["message"]
    )
    assert "closed here" in Visitor(app).open("/account").text("main")
    assert Visitor(app).client.get("/").location == "/account"
    visitor = Visitor(app).open("/account")
    assert visitor.send("/play/guest", visitor.form("Sign in")[1]).status == 403
    stranger.post("/tokens", {"name": "Ann", "password": PASSWORD}, 201)


def test_only_guests_who_never_logged_a_deal_are_cleared_away(app, api, monkeypatch):
    with app.app_context():
        idle, playing = accounts.start_guest().token, accounts.start_guest().token
        deals.record(tokens.owner_of(playing), {"cards": 7})
        wait(monkeypatch, timedelta(days=8))
        new = accounts.start_guest().token
        housekeeping.tidy()
        assert [bool(tokens.owner_of(token)) for token in (idle, playing, new, api.token)] == [
            False,
            True,
            True,
            True,
        ]


@pytest.mark.both_databases
def test_a_lockout_can_be_lifted_for_one_name(app, api, other, stranger, configure):
    configure(sign_in_limit=Rate(1, HOUR))
    for name in ("Ann", "Bob"):
        stranger.post("/tokens", {"name": name, "password": "a wrong one"}, 401)
    with app.app_context():
        rate_limits.forget(admission.name_key("ann"))
    stranger.post("/tokens", {"name": "Ann", "password": PASSWORD}, 201)
    stranger.post("/tokens", {"name": "Bob", "password": PASSWORD}, 429)


def test_a_misspelt_setting_is_refused(monkeypatch, tmp_path):
    monkeypatch.setenv("FIFTYTWO_SIGNUPS", "closed")
    with pytest.raises(SettingsError, match="Did you mean FIFTYTWO_SIGN_UPS"):
        Settings.from_environment(tmp_path)
