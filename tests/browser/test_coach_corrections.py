"""Changing a card at the real table, as a finger and a keyboard do it."""

import pytest
from playwright.sync_api import expect


@pytest.fixture
def page(phone):
    """Two cards are up, and the one uncovered in column 5 is awaited."""
    phone.goto("/coach")
    phone.get_by_role("button", name="Coach this deal").tap()
    expect(phone.locator("#asked")).to_have_text("Column 1")
    phone.keyboard.type("ah7h8s6c2hkd9d")
    expect(phone.locator("#advice")).to_be_visible()
    token = phone.locator("meta[name=csrf-token]").get_attribute("content")
    path = phone.url.replace("/coach/", "/api/v1/playthroughs/") + "/moves"
    for revision, move in enumerate(["T1-FH", "T5-FH"], 7):
        body = {"move": move, "revision": revision}
        assert phone.request.post(path, data=body, headers={"X-CSRFToken": token}).ok
    phone.reload()
    expect(phone.locator("#asked")).to_have_text("Column 5")
    return phone


def card(page, face):
    return page.locator(f'.card[data-face="{face}"]')


def tap_card(page, face):
    page.wait_for_function("() => document.getAnimations().length === 0")
    box = card(page, face).bounding_box()
    page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def test_a_tapped_card_is_changed_and_play_goes_on(page, assert_accessible):
    asked = page.locator("#asked")
    tap_card(page, "7H")
    expect(asked).to_have_text("Change the 7 of hearts to…", ignore_case=True)
    assert_accessible(page)
    page.locator('[data-card="7D"]').tap()
    expect(page.locator("#problem")).to_contain_text("Every move stands")
    expect(card(page, "7D")).to_have_attribute("data-pile", "T2")
    expect(asked).to_have_text("Column 5")
    page.locator('[data-card="7H"]').tap()
    expect(page.locator("#advice")).to_be_visible()

    tap_card(page, "9D")  # it has no move, so the tap can mean nothing else
    expect(asked).to_contain_text("Change the 9")
    page.get_by_role("button", name="Cancel").tap()
    expect(page.locator("#advice")).to_be_visible()


def test_a_card_that_is_already_entered_says_where_it_is_and_can_be_changed(page):
    tap_card(page, "7H")
    page.locator('[data-card="7D"]').tap()
    expect(page.locator("#asked")).to_have_text("Column 5")
    page.locator('[data-card="7D"]').tap(force=True)
    expect(page.locator("#taken")).to_contain_text("7 of diamonds in column 2")
    page.get_by_role("button", name="Change that one").tap()
    expect(page.locator("#asked")).to_have_text("Change the 7 of diamonds to…", ignore_case=True)


def test_a_buried_card_is_changed_after_booking_once_the_cost_is_agreed(page, assert_accessible):
    page.locator("#end").tap()
    page.get_by_role("button", name="End and save").tap()
    expect(page.locator("#booked")).to_have_text("2 cards, −$42")
    deal = page.request.get(page.url.replace("/coach/", "/api/v1/playthroughs/")).json()["deal_id"]
    page.goto(f"/deals/{deal}")
    page.get_by_role("link", name="Change a card").tap()
    expect(page.locator("#asked")).to_have_text("Tap the card that is wrong")
    page.keyboard.type("ahas")
    expect(page.locator("#dropping-text")).to_contain_text("saved at 1 card, −$47")
    expect(page.locator("#dropping li")).to_have_text(
        ["2 of hearts: column 5 to the foundation"], ignore_case=True
    )
    assert_accessible(page)
    page.keyboard.press("Escape")
    expect(page.locator("#booked")).to_be_visible()
    expect(page.locator("#booked")).to_have_text("2 cards, −$42")

    page.get_by_role("button", name="Change a card").tap()
    page.keyboard.type("ahas")
    page.get_by_role("button", name="Change it").tap()
    expect(page.locator("#booked")).to_have_text("1 card, −$47")
    assert page.request.get(f"/api/v1/deals/{deal}").json()["deal"]["cards"] == 1


def test_the_columns_are_numbered_as_the_advice_calls_them(page):
    numbers = page.locator(".pile[data-role=column]").evaluate_all(
        "all => all.map(each => getComputedStyle(each, '::before').content)"
    )
    assert numbers == [f'"{number}"' for number in range(1, 8)]


def test_the_tally_is_whole_on_the_narrowest_phone(page):
    page.set_viewport_size({"width": 320, "height": 568})
    assert page.locator("#count").evaluate("tally => tally.scrollWidth <= tally.clientWidth")
