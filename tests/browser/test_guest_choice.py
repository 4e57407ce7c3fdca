"""A newcomer's zone and the choice to leave guest books behind, in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, PHONE
from tests.support.pad import PASSWORD, Pad


@pytest.mark.parametrize("screen", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_unticking_the_merge_shows_what_is_left_and_its_export(new_page, assert_accessible, screen):
    page = new_page(timezone_id="America/New_York", **screen)
    page.goto("/account")
    page.get_by_text("Already up or down?").click()
    page.get_by_label("Opening amount").fill("-1240")
    with page.expect_navigation():
        page.get_by_role("button", name="Start from there").click()
    Pad(page).log(11).wait_until_sent()
    page.goto("/account")
    expect(page.locator("#zone-tz")).to_have_value("America/New_York")

    page.locator("summary", has_text="Sign in").click()
    expect(page.locator("#sign-up-name")).to_be_hidden()
    left = page.locator("#left-behind")
    expect(left).to_be_hidden()
    page.get_by_label("guest scores along").uncheck()
    expect(left).to_contain_text("Me, 1 deal bankroll −$1,237", use_inner_text=True)
    assert_accessible(page)
    with page.expect_download() as started:
        left.get_by_role("link", name="Export them first").click()
    assert len(started.value.path().read_text(encoding="utf-8-sig").splitlines()) == 2


def test_a_named_guest_is_asked_who_they_are_and_can_answer_later(new_page, assert_accessible):
    name = Pad(new_page()).sign_up()
    page = new_page(viewport={"width": 360, "height": 740})
    Pad(page).open().name_players("Al", "Bo").log(11).wait_until_sent()
    page.goto("/account")
    page.locator("summary", has_text="Sign in").click()
    page.locator("#sign-in-name").fill(name)
    page.locator("#sign-in-password").fill(PASSWORD)
    page.get_by_role("button", name="Sign in").click()
    expect(page.locator("h1")).to_have_text("Is that you, or another player?")
    assert_accessible(page)
    page.get_by_role("button", name="That's me").click()
    expect(page.locator("form strong").first).to_have_text("Bo")
    page.get_by_role("link", name="Another player").click()

    page.goto("/account")
    page.locator("summary", has_text="Bo").click()
    page.get_by_role("button", name="Make these one player").click()
    expect(page.locator("#merged-bankroll")).to_contain_text("+$3")
    assert_accessible(page)
    page.get_by_role("button", name="Make these one player").click()
    expect(page.locator(".notice")).to_contain_text("is one player now")
