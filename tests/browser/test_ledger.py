"""The ledger as a player meets it, in Chromium against the real server."""

import csv
from uuid import uuid4

import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, PHONE
from tests.support.pad import Pad

PASSWORD = "red seven on black eight"
LONG_NAME = "W" * 60


def press(page, name):
    with page.expect_navigation():
        page.get_by_role("button", name=name, exact=True).click()


def unfold(page, title):
    fold = page.locator("summary", has_text=title)
    fold.click()
    return fold.locator("..")


def log(page, *counts):
    Pad(page).log(*counts).wait_until_sent()


def submit(page, *counts):
    for cards in counts:
        page.get_by_label("Cards on the foundations").fill(str(cards))
        press(page, "Log deal")


def download(page, name):
    with page.expect_download() as started:
        page.get_by_role("button", name=name, exact=True).click()
    with started.value.path().open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def keep_books(page):
    name = f"ada-{uuid4().hex[:8]}"
    page.goto("/account")
    form = page.locator("form[action*=sign-up]")
    form.get_by_label("Name").fill(name)
    form.get_by_label("Password").fill(PASSWORD)
    press(page, "Create an account")
    return name


def tour(page):
    """Visits each page that shows a player's books, with every fold open."""
    page.goto("/history")
    session = page.locator(".table-link").first.get_attribute("href")
    page.goto(session)
    deal = page.locator(".action a").first.get_attribute("href")
    for path in ("/", "/sessions/new", "/history", "/more", session, deal, "/account"):
        page.goto(path)
        expect(page.locator("[data-plain]")).to_have_count(0)
        page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
        yield path


def test_a_new_player_logs_three_deals_and_keeps_them_across_a_restart(new_page, own_server):
    page = new_page(base_url=own_server.url, **PHONE)
    Pad(page).open()
    log(page, 7, 11, 52)
    expect(page.locator("#total")).to_have_text("+$194")

    own_server.restart()
    page.reload()
    expect(page.locator("#total")).to_have_text("+$194")

    page.get_by_role("link", name="History").click()
    assert download(page, "Complete copy")[-1]["running_total"] == "194.00"


def test_the_books_can_be_kept_without_javascript(new_page):
    page = new_page(java_script_enabled=False, **PHONE)
    page.goto("/")
    submit(page, 7, 53)
    expect(page.get_by_role("alert")).to_contain_text("52")
    expect(page.get_by_label("Cards on the foundations")).to_have_value("53")
    submit(page, 52, 3)
    press(page, "Undo")
    expect(page.locator("#total")).to_have_text("+$191")

    page.get_by_role("link", name="Edit deal 1").click()
    page.get_by_label("Cards on the foundations").fill("11")
    press(page, "Save deal")
    expect(page.locator("#total")).to_have_text("+$211")
    page.get_by_role("link", name="Whole session").click()
    assert [row["cards"] for row in download(page, "CSV")] == ["11", "52"]

    page.goto("/account")
    expect(page.get_by_text("Sign out and lose them")).to_be_hidden()
    expect(unfold(page, "Sign out")).to_contain_text("lose them", use_inner_text=True)
    press(page, "Sign out and lose them")
    expect(page.get_by_role("heading", level=1)).to_contain_text("Vegas solitaire")


def test_a_guest_gets_the_time_zone_of_the_browser(new_page):
    page = new_page(timezone_id="Asia/Tokyo", **PHONE)
    Pad(page).open()
    log(page, 7)
    page.goto("/history")
    assert download(page, "Complete copy")[0]["played_at"].endswith("+09:00")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_no_violation(new_page, assert_accessible, scheme):
    page = new_page(color_scheme=scheme, **PHONE)
    for path in ("/history", "/account", "/no-such-page", "/"):
        page.goto(path)
        expect(page.locator("[data-plain]")).to_have_count(0)
        assert_accessible(page)
    pad = Pad(page).pass_the_welcome()
    assert_accessible(page)
    log(page, 7, 52, 3)
    for names in (
        ["Undo", "12"],
        ["Count for me", "J"],
        ["Correct deal 1: 7"],
        ["Options"],
        ["Players"],
    ):
        pad.tap(*names)
        assert_accessible(page)
    page.goto("/account")
    page.get_by_role("button", name="Sign out", exact=True).click()
    assert_accessible(page)
    keep_books(page)
    for _ in tour(page):
        assert_accessible(page)


MEASURE = """() => {
  const shown = selector => [...document.querySelectorAll(selector)].filter(e => e.offsetParent);
  const size = e => parseFloat(getComputedStyle(e).fontSize);
  const total = document.querySelector("#total");
  const controls = shown(".button, .input, .check, .nav a, .table-link, summary");
  return {
    width: document.documentElement.scrollWidth,
    small: controls.filter(e => Math.min(e.offsetWidth, e.offsetHeight) < 44).map(e => e.outerHTML),
    rivals: shown("body :not(.key)")
      .filter(e => total && !total.contains(e) && size(e) >= size(total))
      .map(e => e.outerHTML),
  };
}"""


@pytest.mark.parametrize("screen", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_long_names_and_large_sums_fit_the_screen(new_page, screen):
    page = new_page(**screen)
    Pad(page).open()
    log(page, 7)
    page.goto("/sessions/new")
    form = page.locator("form")
    unfold(page, "A name").get_by_label("Name").fill(LONG_NAME)
    form.get_by_label("Cost of a deal").fill("9,999.99")
    form.get_by_label("Paid per card").fill("9,999.99")
    press(page, "Start session")
    log(page, 52, 52, 52)
    expect(page.locator("#total")).to_have_text("+$1,529,998.47")
    Pad(page).tap("Correct deal 1: 52").part("edit-deal").click()
    page.get_by_label("Note").fill(LONG_NAME * 4)
    press(page, "Save deal")
    page.goto("/account")
    unfold(page, "Add a player").get_by_label("Name").fill(LONG_NAME)
    press(page, "Add player")

    for path in tour(page):
        fits = {"width": screen["viewport"]["width"], "small": [], "rivals": []}
        assert page.evaluate(MEASURE) == fits, path
