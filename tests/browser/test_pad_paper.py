"""The pad as a sheet of paper: the evening in view, corrections, one tap, and large text."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, PHONE
from tests.support.pad import Pad

TABLET = {"viewport": {"width": 768, "height": 1024}, "has_touch": True}
SIDEWAYS = {"viewport": {"width": 740, "height": 360}, "has_touch": True}
CUT_OFF = """() => [document.documentElement, ...document.querySelectorAll("main *, header *")]
  .filter(e => e.checkVisibility() && !e.closest(".visually-hidden, svg, .board"))
  .filter(e => !e.matches(".pad-deals"))  // it scrolls, as a long evening needs
  .filter(e => e.clientWidth > 1 && e.scrollWidth > e.clientWidth + 1)
  .map(e => e.outerHTML.slice(0, 120))"""
SMALLEST_TEXT = """() => Math.min(...[...document.querySelectorAll(".pad *, .nav a")]
  .filter(e => e.checkVisibility() && e.innerText)
  .map(e => parseFloat(getComputedStyle(e).fontSize)))"""


@pytest.fixture
def pad(phone):
    return Pad(phone).open()


def listed(pad):
    return pad.part("deals").locator("strong")


def test_a_tap_corrects_a_deal_in_its_place_with_or_without_a_network(pad):
    pad.log(7).wait_until_sent().log(11, 3).wait_until_sent()
    ids = pad.books("deal_id")
    pad.page.context.set_offline(True)
    pad.log(5).tap("Correct deal 2: 11", "Win")
    expect(pad.part("status")).to_have_text("52 cards: −$78 → +$127")
    pad.tap("Make it a win +$208").shows("+$127")
    pad.tap("Correct deal 4: 5", "6", "Make it 6 cards −$22").shows("+$132")
    expect(listed(pad)).to_have_text(["7", "52", "3", "6"])
    pad.page.context.set_offline(False)
    assert pad.wait_until_sent().books("cards") == ["7", "52", "3", "6"]
    assert pad.reload().shows("+$132").books("deal_id")[:3] == ids


def test_a_correction_can_be_cancelled_or_undone(pad):
    pad.log(7).tap("Correct deal 1: 7", "9", "Cancel").log(11)
    pad.tap("Correct deal 1: 7", "9", "Make it 9 cards −$7").shows("−$4").tap("Undo").shows("−$14")
    assert pad.wait_until_sent().books("cards") == ["7", "11"]


def test_one_tap_logs_once_and_undo_names_what_it_takes_back(pad):
    pad.tap("Options").page.get_by_label("Log with one tap").check()
    pad.tap("Close").page.get_by_role("button", name="7", exact=True).dblclick()
    pad.shows("−$17").wait_until_sent().page.reload()
    pad.tap("Win").shows("+$191").tap("Undo 52 cards").shows("−$17")
    pad.tap("Correct deal 1: 7", "9").shows("−$17").tap("Cancel")  # a correction always asks
    assert pad.wait_until_sent().books("cards") == ["7"]


def test_the_rules_are_shown_and_a_tap_changes_them(pad):
    expect(pad.log(7).part("terms")).to_have_text("Draw 3, three passes · $52 a deal, $5 a card")
    pad.part("change-terms").click()
    pad.page.get_by_label("Rules").select_option("draw1-pass1")
    expect(pad.tap("Start session").part("terms")).to_contain_text("Draw 1, one pass")


def test_someone_alone_sees_no_name_and_no_standings(pad):
    pad.log(7).wait_until_sent().tap("Options")
    assert "Me" not in pad.page.locator("body").inner_text().split()
    expect(pad.part("standings-table")).to_be_hidden()


def test_on_a_tablet_the_keys_span_it_and_no_text_is_small(new_page):
    pad = Pad(new_page(**TABLET)).open().log(7)
    assert pad.part("grid").bounding_box()["width"] == 768
    assert pad.page.evaluate(SMALLEST_TEXT) >= 16


@pytest.mark.parametrize("screen", [PHONE, SIDEWAYS, TABLET, DESKTOP])
def test_at_the_largest_text_nothing_is_cut_off_with_five_players(new_page, screen):
    pad = Pad(new_page(**screen)).open().name_players("Annabel", "Bo", turns=True)
    for name in ("Christine", "Dev", "Eleanor"):
        pad.api("POST", "/players", name=name)
    pad.submit("/more/text-size", size="150")
    pad.open().log(52, 7, 0, 52, 11, 30).wait_until_sent()
    for shown in (pad.part("log"), pad.part("grid"), pad.part("total"), pad.seat("Eleanor")):
        expect(shown).to_be_in_viewport(ratio=0.99)
    expect(listed(pad.reload()).last).to_be_in_viewport(ratio=0.9)
    assert pad.page.evaluate(CUT_OFF) == []
    for path in ("/history", "/stats", "/sessions/new", "/more", "/account", "/play"):
        pad.page.goto(path)
        assert pad.page.evaluate(CUT_OFF) == [], path
