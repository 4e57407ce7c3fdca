"""Slips that the table forgives, and where it puts things."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP
from tests.support.play import CALM_PHONE, SIDEWAYS, Seat, stacked

DECK = stacked("AS 9H 8S KD KC KH KS")


@pytest.fixture
def seat(new_page):
    return Seat(new_page(**CALM_PHONE))


def test_a_result_outlasts_a_reload_and_its_deck_can_be_laid_out(seat):
    seat.deal().button("New deal").click()
    seat.button("End deal").click()
    expect(seat.page.get_by_role("link", name="Review")).to_be_visible()
    seat.page.reload()
    seat.page.get_by_text("More choices").click()
    expect(seat.page.get_by_role("link", name="Practise this deck")).to_be_visible()
    address = seat.page.get_by_role("link", name="Lay it out").get_attribute("href")
    assert "/dealing?" in address
    assert seat.stored()["deck"].replace(" ", "+") in address
    assert seat.page.request.get(address).ok
    seat.button("Deal again for $52").click()
    expect(seat.page.locator("#between")).to_be_hidden()


def test_three_steady_taps_on_one_spot_send_up_three_waste_cards(seat):
    seat.practise(stacked("KD KC KH KS QD QC QH", "3C 2C AC"), after=["S-W"])
    ace = seat.boxes("W")[-1]
    for _ in range(3):
        seat.page.touchscreen.tap(ace["right"] - 8, ace["y"] + 30)
        seat.page.wait_for_timeout(250)
    seat.assert_in_step()
    assert seat.drawn()["FC"] == ["AC", "2C", "3C"]


def test_restart_asks_first(seat):
    seat.practise(DECK, after=["S-W"]).button("Restart").press("Enter")
    seat.button("Keep playing").press("Enter")
    assert seat.stored()["moves_made"] == 1
    seat.button("Restart").press("Enter")
    seat.button("Restart deal").press("Enter")
    expect(seat.page.locator(".card[data-pile=S]")).to_have_count(24)
    assert seat.stored()["moves_made"] == 0


def test_send_up_dims_and_only_a_drag_takes_a_card_down(seat):
    seat.practise(stacked("AS 2H KD KC KH KS QS"))
    expect(seat.button("To foundations")).to_be_enabled()
    seat.drag("T1-FS")
    expect(seat.button("To foundations")).to_be_disabled()
    seat.tap("FS-T2")
    assert seat.stored()["cards"] == 1
    seat.drag("FS-T2")
    assert seat.stored()["cards"] == 0


@pytest.mark.parametrize("left_handed", [False, True])
@pytest.mark.parametrize("by_touch", [False, True])
def test_the_stock_suits_the_hand_and_the_waste_stands_clear(new_page, by_touch, left_handed):
    seat = Seat(new_page(**CALM_PHONE if by_touch else DESKTOP)).practise(DECK, after=["S-W"])
    seat.button("Options").press("Enter")
    seat.page.get_by_label("Left-handed").set_checked(left_handed)
    seat.button("Done").click()
    seat.settle()
    is_on_right = seat.centre("S")[0] > seat.page.viewport_size["width"] / 2
    assert is_on_right == (by_touch != left_handed)
    top = seat.boxes("W")[-1]
    for pile in ("S", "FC", "FS"):
        box = seat.pile(pile).bounding_box()
        assert (
            abs(box["x"] - top["x"]) >= top["width"] + 10
            or top["y"] >= box["y"] + 1.4 * top["height"]
        )
    expect(seat.page.locator(".is-edge-on")).to_have_count(2)


def test_sideways_a_message_is_beside_the_table_and_home_is_in_view(new_page):
    seat = Seat(new_page(**CALM_PHONE | SIDEWAYS)).practise(DECK)
    expect(seat.page.get_by_role("link", name="Home", exact=True)).to_be_in_viewport(ratio=1)
    seat.page.keyboard.press("u")
    toast, board = seat.page.get_by_role("alert"), seat.page.locator("#board").bounding_box()
    expect(toast).to_contain_text("no move to undo")
    assert toast.bounding_box()["x"] >= board["x"] + board["width"]


def test_a_run_is_announced_whole_and_the_keys_count_the_columns(seat):
    seat.practise(DECK, after=["T3-T2"])
    for key in ("2", "Space"):
        seat.page.keyboard.press(key)
    expect(seat.page.get_by_role("log")).to_contain_text(
        "Picked up 2 cards, 9 of hearts to 8 of spades."
    )
    expect(seat.page.locator("#keys")).to_contain_text("1 to 7")
