"""What must not part a browser from its scores."""

import time
from urllib.parse import urlsplit

import pytest
from itsdangerous import TimestampSigner

from routes.certificates import Authority
from routes.site import EVERYWHERE, Home, Site
from services.accounts import housekeeping
from tests.pages.visitor import PASSWORD, Visitor, post
from tests.support.client import Browser
from tests.support.server import Server


def test_a_second_server_on_the_same_host_leaves_a_guest_signed_in(server):
    with Server() as second, Browser() as browser:
        browser.submit(server.url, "/deals", cards=11)
        browser.submit(second.url, "/deals", cards=52)
        for url, net in ((server.url, 3_00), (second.url, 208_00)):
            assert browser.get(f"{url}/api/v1/me").json()["players"][0]["bankroll_cents"] == net


@pytest.mark.parametrize("seconds", [-120, -50 * 365 * 86400, 500 * 86400])
def test_a_wrong_clock_signs_no_one_out(app, monkeypatch, seconds):
    guest = Visitor(app).log(11)
    monkeypatch.setattr(TimestampSigner, "get_timestamp", lambda _: int(time.time()) + seconds)
    assert guest.bankroll == "+$3"


def test_a_cookie_lasts_by_the_browsers_clock_and_not_the_servers(app):
    guest = Visitor(app).open("/")
    action, fields = guest.form("Log deal")
    cookie = guest.client.post(action, data=fields | {"cards": 11}).headers["Set-Cookie"]
    assert f"Max-Age={400 * 86400};" in cookie


def as_first_released(guest, app):
    """A browser with the guest's cookie, under the name that every server once used."""
    [cookie] = guest.client._cookies.values()
    browser = Visitor(app)
    browser.client.set_cookie("fiftytwo", cookie.value)
    return browser


def test_signing_out_does_not_bring_an_earlier_cookie_back(app):
    browser = as_first_released(Visitor(app).log(11), app)
    assert browser.bankroll == "+$3"
    browser.open("/account").press("Sign out and lose them")
    assert "You need none" in browser.open("/account").text("main")


def test_another_servers_cookie_is_left_as_it_is(app):
    browser = Visitor(app)
    browser.client.set_cookie("fiftytwo", "signed.by.another")
    browser.log(11)
    assert browser.client.get_cookie("fiftytwo").value == "signed.by.another"


def test_a_guest_follows_their_server_to_https_and_plain_http_goes_on(app):
    guest = Visitor(app).log(11)
    secure = guest.client.get("/history", base_url="https://localhost")
    assert "+$3" in secure.text
    assert "-https=" in secure.headers["Set-Cookie"]
    assert guest.bankroll == "+$3"


@pytest.fixture
def lapsed(app):
    """A phone whose password was changed on another."""
    phone = Visitor(app).log(11).keep_books()
    other = Visitor(app).open("/account").press("Sign in", name="Ada", password=PASSWORD)
    other.open("/account").press("Save password", password=PASSWORD, new_password=PASSWORD * 2)
    return phone


def test_a_phone_that_was_signed_out_from_elsewhere_opens_no_guest_scores(lapsed):
    assert "Sign in to go on" in lapsed.open("/").text("[data-plain]")
    assert "Sign in to go on" in lapsed.open("/?icon=spent").text("[data-plain]")
    for page in ("/history", "/stats", "/play", "/import"):
        assert "Sign in to go on" in lapsed.open(page).text("#lapsed")
    refusal = post(lapsed, "/play/guest")
    assert (refusal.status_code, refusal.json["lapsed"]) == (401, True)
    lapsed.open("/account").press("Sign in", name="Ada", password=PASSWORD * 2)
    assert lapsed.bankroll == "+$3"


def test_it_may_choose_to_start_afresh(lapsed):
    lapsed.open("/account").press("Start afresh without those scores")
    assert lapsed.log(52).bankroll == "+$208"


def test_an_idle_guest_who_was_erased_is_a_newcomer_again(app, later):
    visitor = Visitor(app)
    post(visitor, "/play/guest")
    later(days=housekeeping.IDLE_GUEST.days + 1)
    with app.app_context():
        housekeeping.tidy()
    assert visitor.log(11).bankroll == "+$3"


def link_of(visitor):
    return urlsplit(visitor.open("/account").press("Show the code").text("#join-link")).path


def test_a_guests_other_phone_follows_them_into_another_guests_scores(app, on_the_network):
    first, second, host = Visitor(app).log(11), Visitor(app), Visitor(app).log(52)
    second.open(link_of(first)).press("Join")
    first.open(link_of(host)).press("Join")
    assert second.bankroll == "+$211"


def test_it_is_asked_to_sign_in_when_they_merge_into_an_account(app, on_the_network):
    first, second = Visitor(app).log(11), Visitor(app)
    Visitor(app).log(52).keep_books()
    second.open(link_of(first)).press("Join")
    first.open("/account").press("Sign in", name="Ada", password=PASSWORD)
    assert "Sign in to go on" in second.open("/").text("[data-plain]")


@pytest.fixture
def at_home(app, on_the_network, tmp_path):
    home = Home("den.local", False, 5252, 5253, Authority(tmp_path, "den.local"))
    app.config["SITE"] = Site(EVERYWHERE, 5252, home)


def test_a_guest_who_moves_to_where_an_account_is_open_adds_their_scores_to_it(app, at_home):
    at_the_number, at_the_name = Visitor(app).log(11), Visitor(app).log(52).keep_books()
    at_the_name.open(f"{link_of(at_the_number)}?moving=1").press("Bring my scores")
    assert at_the_name.bankroll == "+$211"
    assert "Signed in as Ada" in at_the_name.open("/account").text("main")


def test_a_guest_who_imports_is_offered_an_account_there_and_then(app):
    guest = Visitor(app).log(11)
    token = guest.open("/import").page.select_one("meta[name=csrf-token]")["content"]
    sheet = "date,cards\n2025-03-01,52\n"
    done = guest.client.post("/api/v1/import", data=sheet, headers={"X-CSRFToken": token}).json
    guest.open(f"/import?done={done['import_id']}")
    assert guest.text("#sign-up-title") == "Create an account"
    guest.press("Create an account", name="Ada", password=PASSWORD)
    assert guest.bankroll == "+$211"
    assert not guest.open(f"/import?done={done['import_id']}").page.select("#sign-up-title")
