"""Signing in or pairing on a device that has guest books."""

from urllib.parse import urlsplit

import pytest

from services.books import players
from tests.pages.visitor import PASSWORD, Visitor


@pytest.fixture
def phone(app):
    return Visitor(app).log(0, 11)


@pytest.fixture(params=["signing in", "pairing"])
def way(request, app, guest):
    """The page, the button and what is typed, to enter Ada's account."""
    guest.keep_books()
    if request.param == "signing in":
        return "/account", "Sign in", {"name": "Ada", "password": PASSWORD}
    request.getfixturevalue("on_the_network")
    link = guest.open("/account").press("Show the code").text("#join-link")
    return urlsplit(link).path, "Join", {}


def test_the_form_says_what_would_be_left_and_offers_the_export(phone, way):
    path, button, typed = way
    assert "Me, 2 deals bankroll −$49" in phone.open(path).text("#left-behind")
    export = phone.client.get(phone.page.select_one("#left-behind a")["href"])
    assert len(export.text.splitlines()) == 3
    assert phone.press(button, merge=None, **typed).bankroll == "+$194"


def test_books_that_the_page_did_not_list_are_not_left_behind(phone, way):
    path, button, typed = way
    action, fields = phone.open(path).form(button)
    del fields["merge"]
    assert phone.log(52).send(action, fields | typed).status == 409
    assert "3 deals" in phone.text("#left-behind")
    assert phone.press(button, **typed).bankroll == "+$194"


def test_too_many_players_leaves_the_guest_their_books_and_the_way_in(phone, way, monkeypatch):
    path, button, typed = way
    phone.send("/account/players", phone.open("/account").form("Sign in")[1] | {"name": "Cy"})
    with monkeypatch.context() as patch:
        patch.setattr(players, "MAX_PLAYERS", 1)
        for _ in range(12):  # more than the wrong passwords that are allowed
            assert phone.open(path).press(button, **typed).status == 409
    assert "Remove 1" in phone.text(".notice-error")
    assert phone.bankroll == "−$49"
    assert "came along" in phone.open(path).press(button, **typed).text("main")


def test_a_guest_is_told_whose_their_deals_become(phone, way):
    path, button, typed = way
    assert "goes to the first player" in phone.open(path).text("#goes-to")
    assert "The bankroll of Ada was +$194 and is +$145." in phone.press(button, **typed).text(
        "main"
    )
