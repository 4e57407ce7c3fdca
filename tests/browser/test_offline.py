"""The queue and the shell, with the network cut in every way."""

from types import SimpleNamespace
from uuid import uuid4

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, find_chromium
from tests.support.pad import PASSWORD, Pad

DEALS = "**/api/v1/deals"


@pytest.fixture
def pad(new_page):
    """Has sent a deal of 7 cards. With no service worker, every request can be intercepted."""
    return Pad(new_page(service_workers="block", **PHONE)).open().log(7).wait_until_sent()


def cut_sending(pad):
    pad.page.context.route(DEALS, lambda route: route.abort())


def test_it_opens_with_the_server_gone_and_sends_after_the_tab_was_closed(new_page, own_server):
    pad = Pad(new_page(base_url=own_server.url, **PHONE)).open()
    pad.log(7).wait_until_sent().wait_until_installed()
    context = pad.page.context
    context.new_cdp_session(pad.page).send("Network.clearBrowserCache")
    own_server.stop()
    pad.open().shows("−$17").log(11, 3).tap("Undo").log(52).shows("+$194").flags("2 unsent")
    pad.page.goto("/history")
    expect(pad.part("status")).to_contain_text("needs the network")
    pad.page.close()

    pad = Pad(context.new_page()).open().shows("+$194")
    own_server.start()
    assert pad.wait_until_sent().shows("+$194").books("cards") == ["7", "11", "52"]


@pytest.mark.full_chromium
def test_it_can_be_installed_and_caches_only_the_shell_and_guides(phone):
    Pad(phone).open().log(7).wait_until_sent().wait_until_installed().open()
    cached = phone.evaluate("""async () => {
      const cache = await caches.open((await caches.keys())[0]);
      return (await cache.keys()).map(request => new URL(request.url).pathname);
    }""")
    assert [path for path in cached if not path.startswith("/static/")] == [
        "/shell",
        "/shell/table",
        "/shell/practice",
        "/no-network",
        "/rules",
        "/dealing",
        "/card",
    ]
    errors = phone.context.new_cdp_session(phone).send("Page.getInstallabilityErrors")
    assert {each["errorId"] for each in errors["installabilityErrors"]} <= {"in-incognito"}


def test_the_guides_open_offline_and_needs_the_network_goes_when_it_is_back(new_page, own_server):
    pad = Pad(new_page(base_url=own_server.url, **PHONE)).open().wait_until_installed()
    page = pad.page
    own_server.stop()
    pad.tap("Options")
    page.get_by_role("link", name="Strategy card").click()
    expect(page.locator(".habits li")).to_have_count(7)
    pad.open().tap("Options")
    page.get_by_role("link", name="How to play").click()
    page.get_by_role("link", name="How to deal").click()
    pad.tap("Next")
    expect(page.get_by_role("heading", level=2)).to_have_text("Row 2")
    page.goto("/history")
    expect(pad.part("status")).to_contain_text("needs the network")
    own_server.start()
    expect(pad.flags("").part("status")).to_contain_text("Tap how many")


def test_a_lost_answer_neither_counts_nor_books_twice(pad):
    def lose_answer(route):
        route.fetch()
        route.abort()

    pad.page.route(DEALS, lose_answer)
    pad.log(52).flags("1 unsent")
    pad.open().shows("+$191").tap("Options")
    expect(pad.shows("+$191").part("title")).to_have_text("This session · 2 deals")
    expect(pad.part("own-bankroll")).to_have_text("Bankroll +$191")
    pad.page.unroute_all(behavior="wait")
    assert pad.open().wait_until_sent().shows("+$191").books("cards") == ["7", "52"]


def test_two_tabs_of_a_newcomer_make_one_guest_and_send_in_order(new_page):
    first = Pad(new_page(**PHONE)).open()
    second = Pad(first.page.context.new_page()).open()
    first.page.context.set_offline(True)
    for cards in range(0, 8, 2):
        first.log(cards)
        second.log(cards + 1)
    first.shows("−$276")
    first.page.context.set_offline(False)
    for tab in (first, second):
        tab.wait_until_sent().shows("−$276")
    assert first.books("cards") == list("01234567")


@pytest.mark.parametrize("status", [200, 401, 404, 429, 503])
def test_an_answer_that_is_no_refusal_means_try_later(pad, status):
    pad.page.route(DEALS, lambda route: route.fulfill(status=status, body="Not now"), times=1)
    assert pad.log(11).wait_until_sent().flags("").books("cards") == ["7", "11"]


def test_a_stale_token_is_renewed(pad):
    pad.page.evaluate("document.querySelector('meta[name=csrf-token]').content = 'stale'")
    assert pad.log(11).wait_until_sent().books("cards") == ["7", "11"]


def test_a_refused_deal_is_kept_for_mending_and_holds_up_no_other(pad):
    bo = pad.api("POST", "/players", name="Bo").json()["id"]
    pad.open().page.context.set_offline(True)
    pad.seat("Bo").click()
    pad.log(22).seat("Me").click()
    pad.log(11).api("DELETE", f"/players/{bo}")
    pad.page.context.set_offline(False)
    assert pad.flags("1 to fix").wait_until_sent().books("cards") == ["7", "11"]
    pad.open().tap("1 to fix")
    expect(pad.part("mending")).to_contain_text("no such player")
    pad.tap("Send again").shows("+$44")
    assert sorted(pad.wait_until_sent().books("cards")) == ["11", "22", "7"]


def test_signing_out_warns_and_the_deals_wait_for_their_own_account(pad):
    name = pad.sign_up()
    cut_sending(pad)
    pad.open().log(52).flags("1 unsent").page.goto("/account")
    expect(pad.page.get_by_role("alert")).to_contain_text("1 deal not sent")
    pad.page.once("dialog", lambda dialog: dialog.accept())
    pad.tap("Sign out").flags("1 waiting")
    expect(pad.page.locator("#total")).to_be_hidden()

    pad.page.context.unroute(DEALS)
    pad.sign_up()
    assert pad.open().log(3).wait_until_sent().shows("−$37").books("cards") == ["3"]
    pad.submit("/account/sign-in", name=name, password=PASSWORD)
    assert pad.open().wait_until_sent().shows("+$191").books("cards") == ["7", "52"]


def test_a_guests_unsent_deals_follow_a_merge(pad, new_page):
    name = Pad(new_page()).sign_up()
    cut_sending(pad)
    pad.log(52).flags("1 unsent").submit(
        "/account/sign-in", name=name, password=PASSWORD, merge="1"
    )
    pad.page.context.unroute(DEALS)
    assert pad.open().wait_until_sent().books("cards") == ["7", "52"]


def test_a_deal_logged_while_signed_out_is_not_given_to_a_named_account_unasked(new_page):
    pad = Pad(new_page(service_workers="block", **PHONE)).open()
    pad.page.context.set_offline(True)
    pad.log(11).sign_up()
    pad.page.context.set_offline(False)
    assert pad.flags("1 to fix").books("cards") == []
    pad.tap("1 to fix", "Send again").shows("+$3")
    assert pad.wait_until_sent().books("cards") == ["11"]


def test_an_entry_in_the_first_format_is_still_sent(pad):
    [seat] = pad.api("GET", "/seats").json()["seats"]
    entry = {"format": 1, "kind": "deal", "status": "new", "game": "klondike", "cards": 9}
    entry |= {"id": str(uuid4()), "at": "2024-03-01T19:30:00-05:00"}
    entry |= {"account_id": None, "player_id": seat["player"]["id"]}
    script = """entry => new Promise(done => {
      indexedDB.open("fiftytwo").onsuccess = ({ target: { result } }) => {
        result.transaction("queue", "readwrite").objectStore("queue").add(entry)
          .transaction.oncomplete = () => done();
      };
    })"""
    pad.page.evaluate(script, entry)
    assert pad.open().wait_until_sent().books("played_at", "cards")[0] == (entry["at"], "9")


def test_without_indexeddb_the_plain_form_takes_over(phone):
    phone.add_init_script("indexedDB.open = () => { throw new DOMException('', 'SecurityError') }")
    phone.goto("/")
    phone.get_by_label("Cards on the foundations").fill("11")
    Pad(phone).tap("Log deal").shows("+$3")


def test_over_plain_http_the_queue_works_and_the_page_says_what_is_missing(browser, server):
    executable = find_chromium(SimpleNamespace(chromium=browser.browser_type))
    # Under any name but localhost, the test's own server is not a secure context.
    options = ["--host-resolver-rules=MAP table.test 127.0.0.1", "--no-proxy-server"]
    with browser.browser_type.launch(executable_path=executable, args=options) as chromium:
        page = chromium.new_page(base_url=f"http://table.test:{server.port}", **PHONE)
        pad = Pad(page).open().log(7).wait_until_sent()
        page.context.set_offline(True)
        pad.log(52).flags("1 unsent").tap("Options")
        expect(pad.part("insecure")).to_be_visible()
        page.context.set_offline(False)
        pad.wait_until_sent().page.goto("/history")
        expect(page.locator("main")).to_contain_text("+$191")


def test_a_phone_whose_password_was_changed_elsewhere_keeps_its_deals(new_page):
    pad, other = Pad(new_page(**PHONE)).open().log(7).wait_until_sent(), Pad(new_page(**PHONE))
    name = pad.sign_up()
    pad.reload()
    other.submit("/account/sign-in", name=name, password=PASSWORD)
    other.submit("/account/password", password=PASSWORD, new_password=PASSWORD * 2)
    pad.log(11).flags("Sign in").log(52)
    pad.reload().flags("Sign in").log(0).shows("+$142")
    expect(pad.part("targets")).to_contain_text("Sign in to go on")
    pad.part("flag").click()
    pad.page.get_by_label("Name").fill(name)
    pad.page.get_by_label("Password", exact=True).fill(PASSWORD * 2)
    pad.tap("Sign in").shows("+$142").wait_until_sent()
    assert other.books("cards") == ["7", "11", "52", "0"]
