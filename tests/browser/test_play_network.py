"""The table over a slow or broken connection, and beside another tab."""

import time

import pytest
from playwright.sync_api import expect

from solitaire.moves import parse_move
from tests.support.play import CALM_PHONE, Seat, stacked, won_by_taps

DECK = stacked("AS 9H 8S KD KC KH KS")


@pytest.fixture
def seat(new_page):
    return Seat(new_page(**CALM_PHONE))


def lose_answer(route):
    route.fetch()
    route.abort()


def test_a_card_moves_before_the_server_has_answered(seat):
    seat.practise(DECK, by_server=True)
    held = []
    seat.page.route("**/moves", lambda route, _request: held.append(route))
    seat.page.touchscreen.tap(*seat.centre("T1"))
    expect(seat.page.locator(".card[data-face=AS]")).to_have_attribute("data-pile", "FS")
    assert seat.stored()["revision"] == 0
    held[0].continue_()
    seat.assert_in_step()
    assert seat.stored()["cards"] == 1


def test_fast_input_at_200_ms_is_neither_lost_nor_doubled(seat):
    seat.practise(DECK, by_server=True).slow_down(200)
    stock, ace, eight = seat.centre("S"), seat.centre("T1"), seat.grip(parse_move("T3-T2"))
    for spot in (stock, stock, stock, ace, eight, stock):
        seat.page.touchscreen.tap(*spot)
    seat.assert_in_step()
    stored = seat.stored()
    assert (stored["moves_made"], len(stored["piles"]["W"]), stored["cards"]) == (6, 12, 1)


def test_a_double_tap_leaves_the_card_underneath(seat):
    seat.practise(stacked("KD KC KH KS QD QC QH", "AS AH"), "draw1-pass1", after=["S-W", "S-W"])
    seat.double_click(*seat.grip(parse_move("W-FH")), apart_ms=150)
    seat.assert_in_step()
    assert seat.drawn()["W"] == ["AS"]


@pytest.mark.parametrize(("between", "left"), [("drag", []), ("stray touch", ["AS"])])
def test_a_drag_ends_a_double_tap_and_a_stray_touch_does_not(seat, between, left):
    seat.practise(stacked("KD KC KH KS QD QC QH", "AS AH"), "draw1-pass1", after=["S-W", "S-W"])
    waste, now = seat.centre("W"), time.time()
    other = (waste, seat.centre("T1")) if between == "drag" else (seat.centre("FC"),)
    for step, gesture in enumerate([(waste,), other, (waste,)]):
        seat.press_at(now + step * 0.05, *gesture)
        seat.assert_in_step()
    assert (seat.stored()["piles"]["W"], seat.stored()["piles"]["FH"]) == (left, ["AH"])


def test_a_key_ends_a_double_tap_on_a_button(seat):
    seat.practise(DECK)
    box, now = seat.button("Options").bounding_box(), time.time()
    for at in (now, now + 0.1):
        seat.press_at(at, (box["x"] + 10, box["y"] + 10))
        expect(seat.page.locator("#options")).to_be_visible()
        seat.page.keyboard.press("Escape")
        expect(seat.page.locator("#options")).to_be_hidden()


def test_a_draw_whose_answer_is_lost_is_made_once(seat):
    seat.practise(DECK, by_server=True)
    seat.page.route("**/moves", lose_answer, times=1)
    seat.tap("S-W")
    expect(seat.page.get_by_role("alert")).to_be_empty()
    seat.assert_in_step()
    assert len(seat.drawn()["W"]) == 3


def test_a_move_on_a_stale_table_is_refused_and_the_table_catches_up(seat):
    seat.practise(DECK, by_server=True).play_elsewhere("S-W")
    seat.tap("T1-FS")
    expect(seat.page.get_by_role("alert")).to_contain_text("played elsewhere")
    seat.assert_in_step()
    assert seat.stored()["moves_made"] == 1


def test_a_deal_whose_answer_is_lost_is_charged_once(seat):
    seat.page.goto("/play")
    seat.page.route("**/playthroughs", lose_answer, times=1)
    seat.button("Deal for $52").click()
    expect(seat.page.locator(".card")).to_have_count(52)
    expect(seat.page.locator("#session-money")).to_have_text("−$52")
    seat.wait_until_sent()
    assert seat.api("/me")["players"][0]["totals"]["deals"] == 1


def test_a_second_tab_is_given_the_open_deal_and_not_charged(seat):
    second = Seat(seat.page.context.new_page())
    second.page.goto("/play")
    seat.deal()
    second.button("Deal for $52").click()
    expect(second.page.get_by_role("alert")).to_contain_text("already had a deal open")
    assert second.drawn() == seat.drawn()
    assert seat.api("/me")["players"][0]["totals"]["deals"] == 1


def hold_moves(seat):
    held = []
    seat.page.route("**/moves", lambda route, _request: held.append(route), times=1)
    return held


def test_queued_moves_show_at_once_and_are_sent_together(seat):
    held = hold_moves(seat.practise(DECK, by_server=True))
    stock, ace, eight = seat.centre("S"), seat.centre("T1"), seat.grip(parse_move("T3-T2"))
    for spot in (stock, eight, stock, stock, ace, stock, stock):
        seat.page.touchscreen.tap(*spot)
    drawn = seat.drawn()
    assert (drawn["W"], drawn["FS"], drawn["T2"][-1]) == (["??"] * 15, ["AS"], "8S")
    expect(seat.page.locator("#waiting")).to_have_text("Waiting for the server…")
    held[0].continue_()
    seat.assert_in_step()
    assert (seat.stored()["moves_made"], seat.stored()["revision"]) == (7, 2)
    expect(seat.page.locator("#waiting")).to_be_empty()


def test_a_tap_straight_after_undo_finds_the_card_where_it_was(seat):
    seat.practise(DECK, by_server=True)
    eight = seat.grip(parse_move("T3-T2"))
    seat.tap("T3-T2")
    seat.slow_down(500)
    seat.button("Undo").tap()
    seat.page.touchscreen.tap(*eight)
    seat.assert_in_step()
    assert (seat.stored()["revision"], seat.drawn()["T2"][-1]) == (3, "8S")


def test_a_tap_whose_best_place_may_change_is_ringed_and_waits(seat):
    held = hold_moves(seat.practise(stacked("AS 2S 3H KD KC KH KS"), by_server=True))
    for move in ("T1-FS", "T2-FS"):
        seat.page.touchscreen.tap(*seat.grip(parse_move(move)))
    expect(seat.page.locator(".is-queued[data-face='2S']")).to_have_attribute("data-pile", "T2")
    held[0].continue_()
    seat.assert_in_step()
    assert seat.drawn()["FS"] == ["AS", "2S"]
    expect(seat.page.locator(".is-queued")).to_have_count(0)


@pytest.mark.parametrize("lost", ["**/moves", "**/sweep"])
def test_a_certain_win_finishes_after_a_lost_answer(seat, lost):
    deck, moves = won_by_taps()
    seat.practise(deck, after=moves[:-1], by_server=True)
    seat.page.route(lost, lose_answer, times=1)
    seat.tap(moves[-1])
    expect(seat.page.get_by_role("heading", name="You won!")).to_be_visible(timeout=10_000)
