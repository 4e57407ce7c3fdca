from datetime import timedelta
from urllib.parse import urlsplit

import pytest

from ledger import clock
from tests.pages.visitor import Visitor
from tests.support.api import Api


@pytest.fixture
def link(on_the_network, guest):
    address = guest.open("/account").press("Show the code").text("#join-link")
    assert address.startswith("http://192.168.1.20:5252/join/")
    return urlsplit(address).path


def test_a_code_brings_one_phone_in_with_its_guest_books(app, link):
    phone = Visitor(app).log(11)
    phone.open(link).open(link).press("Join")
    assert "+$197" in phone.open("/history").text(".facts")
    late = Visitor(app).open(link)
    assert (late.status, late.text("h1")) == (404, "You need a new code")


def test_a_code_expires(app, link, monkeypatch):
    later = clock.now() + timedelta(minutes=5)
    monkeypatch.setattr(clock, "now", lambda: later)
    assert "expired" in Visitor(app).open(link).text("main")


def test_a_code_is_no_api_token(client, link):
    Api(client, link.removeprefix("/join/")).get("/me", 401)


def test_a_server_that_phones_cannot_reach_says_how_to_let_them(guest):
    assert "fiftytwo serve --home" in guest.open("/account").press("Show the code").text("main")
