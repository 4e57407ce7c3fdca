"""The table over a slow or broken connection, and beside another tab."""

import pytest
from playwright.sync_api import expect

from solitaire.moves import parse_move
from tests.support.play import CALM_PHONE, Seat, stacked

DECK = stacked("AS 9H 8S KD KC KH KS")


@pytest.fixture
def seat(new_page):
    return Seat(new_page(**CALM_PHONE))


def lose_answer(route):
    route.fetch()
    route.abort()


def test_a_card_moves_before_the_server_has_answered(seat):
    seat.practise(DECK)
    held = []
    seat.page.route("**/moves", lambda route, _request: held.append(route))
    seat.page.touchscreen.tap(*seat.centre("T1"))
    expect(seat.page.locator(".card[data-face=AS]")).to_have_attribute("data-pile", "FS")
    assert seat.stored()["revision"] == 0
    held[0].continue_()
    seat.assert_in_step()
    assert seat.stored()["cards"] == 1


def test_fast_input_at_200_ms_is_neither_lost_nor_doubled(seat):
    seat.practise(DECK).slow_down(200)
    stock, ace, eight = seat.centre("S"), seat.centre("T1"), seat.grip(parse_move("T3-T2"))
    for spot in (stock, stock, stock, ace, eight, stock):
        seat.page.touchscreen.tap(*spot)
    seat.assert_in_step()
    stored = seat.stored()
    assert (stored["moves_made"], len(stored["piles"]["W"]), stored["cards"]) == (6, 12, 1)


def test_a_double_tap_leaves_the_card_underneath(seat):
    seat.practise(stacked("KD KC KH KS QD QC QH", "AS AH"), "draw1-pass1", after=["S-W", "S-W"])
    seat.page.mouse.dblclick(*seat.grip(parse_move("W-FH")), delay=40)
    seat.assert_in_step()
    assert seat.drawn()["W"] == ["AS"]


def test_a_draw_whose_answer_is_lost_is_made_once(seat):
    seat.practise(DECK)
    seat.page.route("**/moves", lose_answer, times=1)
    seat.tap("S-W")
    expect(seat.page.get_by_role("alert")).to_contain_text("connection dropped")
    seat.assert_in_step()
    assert len(seat.drawn()["W"]) == 3


def test_offline_the_card_goes_back_and_play_resumes_with_the_connection(seat):
    seat.practise(DECK)
    seat.page.context.set_offline(True)
    seat.tap("T1-FS")
    expect(seat.page.get_by_role("alert")).to_contain_text("cannot be reached")
    assert seat.drawn()["T1"] == ["AS"]
    seat.page.context.set_offline(False)
    expect(seat.page.get_by_role("alert")).to_contain_text("Connected again")
    seat.tap("T1-FS")
    assert seat.stored()["cards"] == 1


def test_a_move_on_a_stale_table_is_refused_and_the_table_catches_up(seat):
    seat.practise(DECK).play_elsewhere("S-W")
    seat.tap("T1-FS")
    expect(seat.page.get_by_role("alert")).to_contain_text("played elsewhere")
    seat.assert_in_step()
    assert seat.stored()["moves_made"] == 1


def test_a_deal_whose_answer_is_lost_is_charged_once(seat):
    seat.page.goto("/play")
    seat.page.route("**/playthroughs", lose_answer, times=1)
    seat.button("Deal for $52").click()
    expect(seat.page.get_by_role("alert")).to_contain_text("Try again")
    seat.button("Deal for $52").press("Enter")
    expect(seat.page.locator("#session-money")).to_have_text("−$52")
    assert seat.api("/me")["players"][0]["totals"]["deals"] == 1


def test_a_second_tab_is_given_the_open_deal_and_not_charged(seat):
    second = Seat(seat.page.context.new_page())
    second.page.goto("/play")
    seat.deal()
    second.button("Deal for $52").click()
    expect(second.page.get_by_role("alert")).to_contain_text("already had a deal open")
    assert second.drawn() == seat.drawn()
    assert seat.api("/me")["players"][0]["totals"]["deals"] == 1
