"""Phones with unsent entries, made by tapping the release's own pad with its sending cut."""

import time

from playwright.sync_api import expect

from tests.released.phone import queue_in, storage_of
from tests.released.recording.books import ANN, another_account
from tests.support.pad import Pad

DEALS = "**/api/v1/deals"


def record(url, new_page):
    phones = {
        "merged-guest": _merged_guest(Pad(new_page())),
        "signed-in": _signed_in(Pad(new_page())),
        "newcomer": _newcomer(Pad(new_page())),
        "two-players": _two_players(Pad(new_page()), another_account(url, "Lu")[1]),
    }
    entries = [entry for phone in phones.values() for entry in queue_in(phone["storage"])]
    assert {entry["kind"] for entry in entries} >= {"deal", "undo", "restore", "end", "end-all"}
    assert {entry["status"] for entry in entries} >= {"new", "tried", "sent", "refused"}
    for field in ("won", "skew_ms", "reason", "number", "deal", "session_id"):
        assert any(entry.get(field) for entry in entries), f"No entry has {field}."
    return phones


def _put_away(pad, sign_in, **facts):
    storage = storage_of(pad.page)
    pad.page.context.close()
    return {"sign_in": sign_in, "put_away_at": int(time.time()), **facts, "storage": storage}


def _merged_guest(pad):
    """Its clock is an hour fast, and its entry names a player who has since been merged away."""
    pad.page.clock.set_system_time(time.time() + 3600)
    pad.open().log(7).wait_until_sent().page.route(DEALS, lambda route: route.abort())
    pad.log(14).flags("1 unsent").page.goto("/healthz")
    pad.submit("/account/sign-in", **ANN, merge="1")
    return _put_away(pad, ANN)


def _newcomer(pad):
    """It has no books yet, so its entries are nobody's."""
    pad.open().page.context.set_offline(True)
    _undo(pad.log(11, 4)).flags("1 unsent").page.route("**/api/**", lambda route: route.abort())
    pad.page.context.set_offline(False)
    return _put_away(pad, None)


def _signed_in(pad):
    page = pad.page
    pad.submit("/account/sign-in", **ANN)
    _leave_one_sent_and_one_refused(pad)
    # Under these rules the count leaves open whether a deal was won.
    pad.api("POST", "/sessions", game="pyramid", rules="strict")

    page.route(DEALS, _lose_answer)
    _undo(pad.log(11).flags("1 to fix").log(3)).log(52).tap("Options")
    pad.part("end").click()
    expect(pad.part("status")).to_contain_text("Ended")
    pad.log(5)
    page.goto("/?game=pyramid")
    pad.tap("0", "Won").confirm()
    page.goto("/?game=freecell")
    _undo(pad).part("put-back").click()
    expect(pad.part("status")).to_contain_text("Put back")

    pad.open().seat("Cy").click()
    pad.log(9).part("turn").click()
    expect(pad.part("pass")).to_have_text("Pass 2 of 3")
    return _put_away(pad, ANN, seated="Cy", on_pass=2)


def _two_players(pad, sign_in):
    """It undoes and puts back a deal that the server has, ends for everyone, and plays on."""
    pad.submit("/account/sign-in", **sign_in)
    pad.open().name_players("Lu", "Mo").sit("Lu").log(7).wait_until_sent()
    pad.sit("Mo").log(12).wait_until_sent().page.route("**/api/**", lambda route: route.abort())
    _undo(pad).part("put-back").click()
    expect(pad.part("status")).to_contain_text("Put back")
    pad.sit("Lu").log(20).tap("Options").part("end-all").click()
    expect(pad.part("final")).to_be_visible()
    pad.page.keyboard.press("Escape")
    pad.sit("Mo").log(4)
    return _put_away(pad, sign_in)


def _leave_one_sent_and_one_refused(pad):
    """An entry of another game stays, marked as sent, until that game's pad is opened."""
    page = pad.page
    leaving = pad.api("POST", "/players", name="Bo").json()["id"]
    page.route(DEALS, lambda route: route.abort())
    page.goto("/?game=golf")
    pad.log(6).open().seat("Bo").click()
    pad.log(22).seat("Ann").click()
    pad.api("DELETE", f"/players/{leaving}")
    page.unroute(DEALS)
    pad.open().flags("1 to fix").wait_until_sent()


def _lose_answer(route):
    route.fetch()
    route.abort()


def _undo(pad):
    expect(pad.tap("Undo").part("status")).to_contain_text("Took back")
    return pad
