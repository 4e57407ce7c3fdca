"""A browser with unsent moves, made by playing on the release's own pages with the sending cut."""

from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.released import table
from tests.released.phone import local_storage_of
from tests.released.recording.books import another_account
from tests.support.pad import Pad
from tests.support.play import Seat

CHANGES = "**/api/v1/playthroughs/*/*"


def record(url, new_page):
    """`arrived` counts the changes that the server made, though the page never heard so."""
    page, sign_in = new_page(), another_account(url, "Kit")[1]
    Pad(page).submit("/account/sign-in", **sign_in)
    deals = [_draws(page), _draws_half_sent(page), _undo(page), _real_cards(page)]
    storage = local_storage_of(page)
    page.context.close()
    for deal, count in zip(deals, (3, 3, 1, 3), strict=True):
        assert len(table.changes_in(storage, deal)) == count, storage
    return {"sign_in": sign_in, "localStorage": storage, "deals": deals}


def _draws(page):
    seat = Seat(page).deal()
    page.route(CHANGES, lambda route: route.abort())
    _draw(seat, 3)
    return _leave(page, "play", seat.id, arrived=0)


def _draws_half_sent(page):
    seat = _practice(page, 617)
    page.route(CHANGES, lambda route: (route.fetch(), route.abort()))
    _draw(seat, 3)
    return _leave(page, "play", seat.id, arrived=1)


def _undo(page):
    seat = _practice(page, 52)
    _draw(seat, 2).settle()
    page.route(CHANGES, lambda route: route.abort())
    seat.button("Undo").click()
    return _leave(page, "play", seat.id, arrived=0)


def _real_cards(page):
    page.goto("/coach")
    page.get_by_role("button", name="Coach this deal").tap()
    expect(page.locator("#asked")).to_have_text("Column 1")
    page.route(CHANGES, lambda route: route.abort())
    page.keyboard.type("as9h8s")
    return _leave(page, "coach", urlsplit(page.url).path.rpartition("/")[2], arrived=0)


def _practice(page, number):
    seat = Seat(page)
    seat.id = Pad(page).api("POST", "/playthroughs", number=number).json()["id"]
    page.goto(f"/play/{seat.id}")
    expect(page.locator(".card")).to_have_count(52)
    seat.settle()
    return seat


def _draw(seat, times):
    for _ in range(times):
        seat.page.touchscreen.tap(*seat.centre("S"))
    return seat


def _leave(page, section, playthrough_id, arrived):
    expect(page.locator("#trouble")).to_contain_text("No connection")
    page.goto("/healthz")
    page.unroute_all(behavior="ignoreErrors")
    return {"id": playthrough_id, "page": f"/{section}/{playthrough_id}", "arrived": arrived}
