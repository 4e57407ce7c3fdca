"""Where the server deals, a move that has been shown is made once, whatever happens to it."""

import re

import pytest
from playwright.sync_api import expect

from solitaire.catalogue import GAMES
from solitaire.decks import format_cards, numbered_deck
from tests.support.pad import PASSWORD
from tests.support.play import CALM_PHONE, Seat

IMPATIENT = """() => {
  const timeout = AbortSignal.timeout.bind(AbortSignal);
  AbortSignal.timeout = () => timeout(1500);
}"""


@pytest.fixture
def seat(new_page):
    return Seat(new_page(**CALM_PHONE))


def draw_three_times(seat):
    for _ in range(3):
        seat.page.touchscreen.tap(*seat.centre("S"))
    seat.page.evaluate("() => new Promise(requestAnimationFrame)")  # taps come before a frame
    assert len(seat.drawn()["W"]) == 9


def assert_three_draws(seat):
    expect(seat.page.locator(".card[data-pile=W][data-face]")).to_have_count(9)
    seat.assert_in_step()
    assert seat.stored()["moves_made"] == 3
    expect(seat.page.locator(".toast:not(:empty)")).to_have_count(0)


def test_draws_made_while_the_server_is_killed_and_restarts(new_page, own_server):
    seat = Seat(new_page(base_url=own_server.url, **CALM_PHONE)).deal_the_daily()
    own_server.kill()
    draw_three_times(seat)
    expect(seat.page.locator("#trouble")).to_contain_text("No connection")
    own_server.start()
    assert_three_draws(seat)


def test_draws_whose_first_request_gets_a_502(seat):
    seat.deal_the_daily().page.route("**/moves", lambda route: route.fulfill(status=502), times=1)
    draw_three_times(seat)
    assert_three_draws(seat)


def test_an_answer_that_comes_after_the_page_gave_up_waiting(seat):
    seat.deal_the_daily().page.evaluate(IMPATIENT)
    seat.page.route("**/moves", lambda route: route.fetch(), times=1)
    draw_three_times(seat)
    assert_three_draws(seat)


@pytest.mark.parametrize("has_arrived", [False, True])
def test_unanswered_draws_outlast_the_page(seat, has_arrived):
    def lose(route):
        if has_arrived:
            route.fetch()
        route.abort()

    seat.deal_the_daily().page.route("**/moves", lose)
    draw_three_times(seat)
    expect(seat.page.locator("#trouble")).to_contain_text("No connection")
    seat.page.close()
    seat.page = seat.page.context.new_page()
    seat.page.goto(f"/play/{seat.id}")
    assert_three_draws(seat)


def test_draws_that_arrive_while_the_next_page_loads(seat):
    held = {}
    seat.deal_the_daily().page.route("**/moves", lambda route: held.update(first=route), times=1)
    stale = seat.page.request.get(f"/play/{seat.id}").text()
    draw_three_times(seat)
    seat.page.route("**/moves", lambda route: route.abort())
    held["first"].continue_()
    expect(seat.page.locator("#trouble")).to_contain_text("No connection")
    seat.page.close()
    seat.page = seat.page.context.new_page()
    seat.page.route("**/play/*", lambda route: route.fulfill(body=stale, content_type="text/html"))
    seat.page.goto(f"/play/{seat.id}")
    assert_three_draws(seat)


def test_after_a_reload_unanswered_draws_are_shown_and_not_made_again(seat):
    seat.deal_the_daily().page.route("**/moves", lambda route: route.fulfill(status=503))
    draw_three_times(seat)
    seat.page.reload()
    expect(seat.page.locator("#trouble")).to_contain_text("The server is in trouble")
    assert len(seat.drawn()["W"]) == 9
    seat.page.touchscreen.tap(*seat.centre("S"))
    seat.page.unroute("**/moves")
    assert_three_draws(seat)


def test_the_pass_is_counted_before_the_answer_comes(seat):
    seat.practise(format_cards(numbered_deck(1)), after=["S-W"] * 8, by_server=True)
    seat.page.route("**/moves", lambda route: route.abort())
    seat.page.touchscreen.tap(*seat.centre("S"))
    expect(seat.page.locator("#pass")).to_have_text("Pass 2 of 3")


def test_with_no_connection_a_tap_that_is_not_shown_is_not_made(seat):
    seat.deal_the_daily().page.route("**/moves", lambda route: route.abort())
    for _ in range(12):
        seat.page.touchscreen.tap(*seat.centre("S"))
        expect(seat.page.locator("#trouble")).to_contain_text("No connection")
    shown = len(seat.drawn()["W"])
    seat.page.unroute("**/moves")
    seat.assert_in_step()
    assert 3 * seat.stored()["moves_made"] == shown == 18


def test_a_window_beside_another_catches_up_when_it_is_turned_to(seat):
    beside = Seat(seat.deal_the_daily().page.context.new_page())
    beside.page.goto(f"/play/{seat.id}")
    expect(beside.page.locator(".card")).to_have_count(52)
    beside.settle()
    draw_three_times(beside)
    beside.settle()
    seat.page.evaluate("dispatchEvent(new Event('focus'))")
    assert_three_draws(seat)


def test_a_table_whose_files_a_release_took_away_reloads(new_page):
    page = new_page(service_workers="block", **CALM_PHONE)
    page.route("**/cards.svg", lambda route: route.fulfill(status=404))
    page.goto("/play")
    page.wait_for_function("() => performance.getEntriesByType('navigation')[0].type === 'reload'")
    page.unroute("**/cards.svg")
    expect(page.locator("[data-act=deal]")).to_be_enabled()


def test_draws_wait_while_another_account_is_open(seat):
    context = seat.deal_the_daily().page.context
    own = context.cookies()
    context.clear_cookies()
    Seat(context.new_page()).deal_the_daily()
    seat.page.bring_to_front()
    draw_three_times(seat)
    expect(seat.page.locator("#trouble")).to_contain_text("not in the account now open")
    context.add_cookies(own)
    assert_three_draws(seat)


def test_the_table_starts_though_its_pictures_fail_at_first(new_page):
    seat, failed = Seat(new_page(service_workers="block", **CALM_PHONE)), []

    def fail_once(route):
        if route.request.resource_type != "fetch" or failed:
            route.continue_()
        else:
            failed.append(route.fulfill(status=502))

    seat.page.route("**/cards.svg", fail_once)
    seat.page.goto("/play")
    expect(seat.page.locator("#trouble")).to_contain_text("No connection")
    expect(seat.page.locator("#trouble")).to_be_empty()
    draw_three_times(seat.start("Deal for $52"))


def test_signed_out_in_another_tab_the_deal_resumes_after_signing_in(seat):
    seat.deal_the_daily()
    other, name = seat.page.context.new_page(), f"Ann {seat.id[:8]}"
    other.goto("/account")
    sign_up = other.locator("form[action$=sign-up]")
    sign_up.locator("[name=name]").fill(name)
    sign_up.locator("[name=password]").fill(PASSWORD)
    sign_up.locator("button").click()
    other.goto("/account")
    other.locator("form[action$=sign-out] button").click()
    expect(other.get_by_text("Signed out.")).to_be_visible()

    draw_three_times(seat)
    seat.page.get_by_role("link", name="Sign in to go on").click()
    sign_in = seat.page.locator("form[action*=sign-in]")
    sign_in.locator("[name=name]").fill(name)
    sign_in.locator("[name=password]").fill(PASSWORD)
    sign_in.locator("button").click()
    expect(seat.page).to_have_url(re.compile(f"/play/{seat.id}$"))
    assert_three_draws(seat)


def test_with_no_network_the_page_says_so_and_resumes_by_itself(new_page, own_server):
    seat = Seat(new_page(base_url=own_server.url, **CALM_PHONE)).deal_the_daily()
    seat.page.wait_for_function("() => navigator.serviceWorker.controller")
    own_server.stop()
    draw_three_times(seat)
    seat.page.goto(f"/play/{seat.id}")
    expect(seat.page.get_by_role("heading", level=1)).to_have_text("No connection")
    own_server.start()
    assert_three_draws(seat)


def test_clock_ends_at_the_fourth_king(seat):
    clock, deck, line = GAMES["clock"].rules["standard"], numbered_deck(1), []
    while moves := clock.moves(clock.replay(deck, line)):
        line += moves
    seat.page.goto("/practice?game=clock&number=1")
    seat.start("Deal").play_elsewhere(*map(str, line[:-2]))
    seat.page.reload()
    expect(seat.page.locator(".card")).to_have_count(52)
    seat.page.touchscreen.tap(*seat.centre("W"))
    expect(seat.page.get_by_role("heading", name="Deal over")).to_be_visible()


def test_the_coachs_taps_outlast_the_page(phone):
    phone.goto("/coach")
    phone.get_by_role("button", name="Coach this deal").tap()
    expect(phone.locator("#asked")).to_have_text("Column 1")
    phone.route("**/cards", lambda route: route.abort())
    phone.keyboard.type("as9h8s")
    expect(phone.locator("#trouble")).to_contain_text("No connection")
    address, later = phone.url, phone.context.new_page()
    phone.close()
    later.goto(address)
    expect(later.locator("#asked")).to_have_text("Column 4")
    later.wait_for_function("() => !localStorage['fiftytwo.unsent'].includes('card')")
    stored = later.request.get(address.replace("/coach/", "/api/v1/playthroughs/")).json()
    assert [stored["piles"][pile][-1] for pile in ("T1", "T2", "T3")] == ["AS", "9H", "8S"]
