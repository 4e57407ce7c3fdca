"""The pad with slipping fingers, small screens, wrong clocks and company."""

from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.support.pad import Pad

DOUBLE_TAP_MS = 400


@pytest.fixture
def pad(phone):
    return Pad(phone).open()


def test_log_and_undo_are_in_view_on_every_screen(desktop):
    pad = Pad(desktop).open().log(7).wait_until_sent()
    pad.api("POST", "/sessions", rules="draw1-pass1", buy_in_cents=100)
    pad.open().log(7)
    roomy = [(360, 640), (360, 560), (640, 360), (844, 390), (1280, 720)]
    for width, height in [*roomy, (320, 450), (640, 280), (1280, 500)]:
        desktop.set_viewport_size({"width": width, "height": height})
        for name in ("log", "undo"):
            expect(pad.part(name)).to_be_in_viewport(ratio=1)
        win = desktop.get_by_role("button", name="Win")
        assert win.bounding_box()["height"] >= 44
        if (width, height) in roomy:
            expect(win).to_be_in_viewport(ratio=0.99)


def test_a_wide_font_breaks_neither_the_menu_nor_a_key(phone):
    Pad(phone).open().page.goto("/?game=golf")
    phone.evaluate(
        """() => ["--font-text", "--font-figures"].forEach((font) =>
             document.documentElement.style.setProperty(font, "DejaVu Sans, Verdana"))"""
    )
    for width in (360, 320):
        phone.set_viewport_size({"width": width, "height": 640})
        assert phone.locator(".nav").bounding_box()["height"] == 48
        lines, spare = phone.get_by_role("button", name="\N{MINUS SIGN}16").evaluate(
            """(key) => {
              const label = new Range();
              label.selectNodeContents(key);
              const spare = key.clientWidth - label.getBoundingClientRect().width;
              return [label.getClientRects().length, spare];
            }"""
        )
        assert lines == 1
        assert spare > 0


def test_a_notice_covers_no_control_and_can_be_dismissed(pad):
    pad.log(7).wait_until_sent().tap("Correct deal 1: 7").part("edit-deal").click()
    pad.tap("Save deal").part("change-terms").click(trial=True)
    notice = pad.page.get_by_text("Deal saved.")
    expect(notice).to_be_visible()
    pad.tap("Dismiss")
    expect(notice).to_be_hidden()


def test_a_double_tap_is_one_pass_and_undo_brings_the_passes_back(pad):
    pad.part("turn").dblclick()
    expect(pad.part("pass")).to_have_text("Pass 2 of 3")
    pad.log(7).open().tap("Undo")
    expect(pad.part("pass")).to_have_text("Pass 2 of 3")
    pad.tap("Put back")
    expect(pad.part("pass")).to_have_text("Pass 1 of 3")


def test_undo_goes_on_backwards_and_put_back_forwards(pad):
    pad.log(7, 11, 52)
    for name, total in [("Undo", "−$14"), ("Undo", "−$17"), ("Put back", "−$14")]:
        pad.tap(name).shows(total).page.wait_for_timeout(DOUBLE_TAP_MS)
    assert pad.wait_until_sent().books("cards") == ["7", "11"]


def test_by_turns_limits_deals_and_standings_say_whose_they_are(pad):
    pad.name_players("Ada", "Bo", turns=True).api("POST", "/sessions", stop_loss_cents=5000)
    pad.open().log(0)
    expect(pad.part("targets")).to_have_text("Stop-loss of $50 reached by Ada")
    pad.log(11).tap("Options")
    expect(pad.part("deals").locator("button")).to_contain_text(["Ada", "Bo"])
    pad.tap("End for everyone")
    expect(pad.page.locator("#standings strong")).to_have_text(["Bo", "Ada"])
    expect(pad.page.locator("#standings")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize(("days", "offline"), [(3, False), (-3, False), (3, True)])
def test_a_wrong_clock_is_corrected(phone, days, offline):
    pad, wrong = Pad(phone), datetime.now(UTC) + timedelta(days=days)
    phone.clock.set_system_time(datetime.now(UTC) if offline else wrong)
    pad.open().page.context.set_offline(offline)
    phone.clock.set_system_time(wrong)
    pad.log(11).page.context.set_offline(False)
    [played] = pad.wait_until_sent().open().shows("+$3").books("played_at")
    assert abs(datetime.fromisoformat(played) - datetime.now(UTC)) < timedelta(minutes=2)


@pytest.mark.parametrize("width", [320, 360])
def test_no_sum_is_cut_off_on_a_small_phone(pad, width):
    pad.log(52).wait_until_sent()
    for _ in range(30):
        deal = pad.api("POST", "/deals", cards=0).json()["deal"]
    pad.page.set_viewport_size({"width": width, "height": 568})
    for path in ("/history", f"/sessions/{deal['session_id']}"):
        pad.page.goto(path)
        table = pad.page.locator(".table-scroll").last
        expect(table).to_contain_text("\N{MINUS SIGN}$1,352")
        assert table.evaluate("(table) => table.scrollWidth - table.clientWidth") == 0, path
