"""A phone is set up for a home server, with the root really trusted and a mapped name."""

import csv
import ssl
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from ipaddress import ip_address
from threading import Thread
from types import SimpleNamespace

import pytest
from cryptography import x509
from playwright.sync_api import Error, expect

from routes.certificates import Authority
from tests.deploy.programs import require, run
from tests.support.browser import LEAN, PATIENCE_MS, assert_accessible, find_chromium
from tests.support.home import NAME, HomeServer
from tests.support.pad import Pad
from tests.support.play import CALM_PHONE, Seat
from tests.support.server import clean_environment

HOLDING_THE_SCREEN = """
const request = navigator.wakeLock?.request.bind(navigator.wakeLock);
if (request) navigator.wakeLock.request = (kind) => (window.keptAwake = kind, request(kind));
"""


class Phone:
    """A browser that keeps its storage and its trusted roots from one start to the next."""

    def __init__(self, driver, folder):
        self._driver, self._folder = driver, folder
        self._context = None
        self.faults = []

    def start(self, name_at="127.0.0.1"):
        self.stop()
        rules = f"MAP *.local {name_at}, MAP * ~NOTFOUND, EXCLUDE 127.0.0.*"
        self._context = self._driver.launch_persistent_context(
            self._folder / "profile",
            executable_path=find_chromium(SimpleNamespace(chromium=self._driver)),
            args=[LEAN, "--no-proxy-server", f"--host-resolver-rules={rules}"],
            env=clean_environment(HOME=str(self._folder)),
            **CALM_PHONE,
        )
        self._context.set_default_timeout(PATIENCE_MS)
        self._context.on("weberror", lambda event: self.faults.append(event.error))
        self._context.add_init_script(HOLDING_THE_SCREEN)
        self.page = self._context.pages[0]
        return self

    def trust(self, root):
        certutil = require("certutil", "apt-get install libnss3-tools")
        store, file = self._folder / ".pki/nssdb", self._folder / "root.crt"
        store.mkdir(parents=True, exist_ok=True)
        file.write_text(root)
        self.stop()
        run(certutil, "-d", f"sql:{store}", "-A", "-t", "C,,", "-n", "home", "-i", str(file))
        return self.start()

    def stop(self):
        if self._context:
            self._context.close()
            self._context = None

    def pad(self, origin):
        self.page.goto(origin)
        return Pad(self.page).pass_the_welcome()

    def press(self, *names):
        for name in names:
            self.page.get_by_role("button", name=name, exact=True).click()
        return self

    def has(self, **states):
        for step, state in states.items():
            expect(self.page.locator(f"#{step}")).to_have_attribute("data-state", state)
        return self

    def exported_cards(self):
        text = self.page.evaluate("fetch('/api/v1/export/deals.csv').then((csv) => csv.text())")
        return [int(row["cards"]) for row in csv.DictReader(text.splitlines())]


@pytest.fixture
def phone(browser, tmp_path):
    phone = Phone(browser.browser_type, tmp_path)
    yield phone
    phone.stop()
    assert not phone.faults


@pytest.fixture
def home():
    with HomeServer() as running:
        yield running


def log_unsent(phone, origin, cards):
    """Leave a deal in the queue at this address, and open the set-up page there."""
    pad = phone.pad(origin)
    phone.page.route("**/api/v1/deals", lambda route: route.abort())
    pad.log(cards).flags("1 unsent")
    phone.page.goto("about:blank")
    phone.page.unroute("**/api/v1/deals")
    phone.page.goto(f"{origin}/home")


def test_a_phone_is_set_up_and_logs_an_evening_with_the_server_stopped_half_way(phone, home):
    phone.start().pad(home.url).log(7).wait_until_sent()
    log_unsent(phone, home.url, 11)
    phone.press(f"Use {NAME}").has(name="done", trust="failed")
    assert phone.page.url == f"{home.named_url}/home"
    assert_accessible(phone.page)

    log_unsent(phone, home.named_url, 3)
    phone.trust(home.root).page.goto(f"{home.named_url}/home")
    phone.has(trust="done", icon="ready")
    assert phone.page.url == f"{home.secure_url}/home"

    home.stop()
    pad = phone.start().pad(home.secure_url).shows("−$51")
    assert phone.page.evaluate("window.keptAwake") == "screen"
    pad.log(52, 0).shows("+$105").flags("2 unsent")

    home.host = "127.0.0.2"  # the router gives it a new address
    home.start()
    phone.start(name_at=home.host).pad(home.secure_url).wait_until_sent().shows("+$105")
    assert phone.exported_cards() == [7, 11, 3, 52, 0]
    phone.page.goto(f"{home.secure_url}/history")
    expect(phone.page.locator(".facts").first).to_contain_text("+$105")
    assert phone.pad(home.named_url).shows("+$105").page.evaluate("isSecureContext") is False
    assert "Traceback" not in home.output


def test_unsent_moves_follow_and_a_link_opens_where_the_phone_is_known(phone, home):
    page = phone.trust(home.root).page
    page.goto(f"{home.url}/play")
    page.get_by_role("button", name="Deal").first.click()
    expect(page.locator(".card[data-face]")).to_have_count(7)
    page.route("**/moves", lambda route: route.abort())
    for _ in range(2):
        page.touchscreen.tap(*Seat(page).centre("S"))
    expect(page.locator(".card[data-pile=W][data-face]")).to_have_count(6)
    page.goto("about:blank")
    page.unroute("**/moves")
    page.goto(f"{home.url}/home")
    phone.has(trust="done")
    page.goto(f"{home.secure_url}/play")
    expect(page.locator(".card[data-pile=W][data-face]")).to_have_count(6)

    for link in ("/daily", "/join/club/unknown"):
        page.goto(home.url + link, wait_until="commit")
        page.wait_for_url(home.secure_url + link)
        page.context.clear_cookies(domain="127.0.0.1")  # as after a new address


def test_scanning_the_code_again_leads_to_the_phones_scores(phone, home):
    phone.trust(home.root).pad(home.secure_url).log(11).wait_until_sent()
    phone.page.goto(f"{home.url}/home")
    phone.page.wait_for_url(f"{home.secure_url}/home")
    phone.has(trust="done").page.get_by_role("link", name="log deals now").click()
    Pad(phone.page).shows("+$3")


def test_a_move_that_found_the_server_stopped_can_be_tried_again(phone, home):
    phone.start().pad(home.url).log(11).wait_until_sent().page.goto(f"{home.url}/home")
    phone.has(name="ready")
    home.stop()
    phone.page.locator("#name [data-move]").dispatch_event("click")
    phone.has(name="failed")
    home.start()
    phone.press("Try again").has(name="done")
    assert phone.exported_cards() == [11]


def test_a_name_that_leads_to_another_server_is_not_moved_to(phone, home):
    with HomeServer(host="127.0.0.2", port=home.port):
        phone.start(name_at="127.0.0.2").page.goto(f"{home.url}/home")
        phone.has(name="failed", trust="waiting")
    phone.page.get_by_role("link", name="Log deals", exact=True).click()
    Pad(phone.page).pass_the_welcome().log(11).wait_until_sent()
    assert phone.exported_cards() == [11]


def test_an_icon_with_storage_of_its_own_starts_with_the_phones_scores(phone, home, new_page):
    phone.start()
    log_unsent(phone, home.url, 11)
    phone.page.locator("#icon").get_by_text("iPhone or iPad").click()
    phone.press("Get the icon ready").page.wait_for_url("**/home/icon*")
    manifest = phone.page.locator("link[rel=manifest]").get_attribute("href")
    icon = new_page(base_url=home.url, **CALM_PHONE)
    start_url = icon.request.get(manifest).json()["start_url"]
    icon.goto(start_url, wait_until="commit")
    Pad(icon).shows("+$3")
    icon.goto(start_url)
    Pad(icon).shows("+$3")


def test_a_browser_that_trusts_the_root_refuses_it_for_any_other_name(phone, tmp_path):
    authority = Authority(tmp_path, NAME)
    page = phone.trust(authority.root_pem.decode()).page

    def visit(host, certified):
        (tmp_path / "chain.pem").write_bytes(authority.chain_for(certified))
        context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        context.load_cert_chain(tmp_path / "chain.pem")
        with ThreadingHTTPServer(("127.0.0.1", 0), BaseHTTPRequestHandler) as server:
            server.socket = context.wrap_socket(server.socket, server_side=True)
            Thread(target=server.serve_forever, daemon=True).start()
            try:
                return page.context.new_page().goto(f"https://{host}:{server.server_port}")
            finally:
                server.shutdown()

    assert visit(NAME, x509.DNSName(NAME)).security_details()["issuer"] == "Fifty-Two signer"
    for name in ("bank.local", f"x.{NAME}"):
        with pytest.raises(Error, match="ERR_CERT_"):
            visit(name, x509.DNSName(name))
    with pytest.raises(Error, match="ERR_CERT_"):
        visit("127.0.0.1", x509.IPAddress(ip_address("127.0.0.1")))
