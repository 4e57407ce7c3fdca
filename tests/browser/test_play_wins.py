"""Whole deals, won in each of the ways that the table can be played."""

from playwright.sync_api import expect

from tests.support.browser import DESKTOP, PHONE
from tests.support.deals import par_lines
from tests.support.play import CALM_PHONE, Seat, until_certain, won_by_taps


def shortest_win():
    return min((line for line in par_lines() if line.par == 52), key=lambda line: len(line.moves))


def assert_won(seat):
    expect(seat.page.get_by_role("heading", name="You won!")).to_be_visible()
    expect(seat.page.locator("#result")).to_have_text("+$208")
    assert seat.stored()["status"] == "won"
    assert {pile: len(cards) for pile, cards in seat.drawn().items()} == dict.fromkeys(
        ("FC", "FD", "FH", "FS"), 13
    )


def test_a_deal_is_won_by_tapping(new_page):
    deck, moves = won_by_taps()
    seat = Seat(new_page(**CALM_PHONE)).practise(deck)
    seat.tap(*moves)
    assert_won(seat)
    assert seat.stored()["log"].split()[: len(moves)] == moves
    assert seat.api("/me")["players"][0]["totals"]["deals"] == 0


def test_a_deal_is_won_by_dragging_with_mouse_and_finger(new_page):
    line = shortest_win()
    seat = Seat(new_page(**DESKTOP, has_touch=True, reduced_motion="reduce")).practise(line.deck)
    for number, move in enumerate(until_certain(line.deck, line.moves)):
        seat.drag(move, by_finger=number % 3 == 0)
    assert_won(seat)


def test_a_deal_is_won_by_keyboard(new_page):
    line = shortest_win()
    seat = Seat(new_page(**DESKTOP, reduced_motion="reduce")).practise(line.deck)
    for move in until_certain(line.deck, line.moves):
        seat.key_in(move)
    assert_won(seat)


def test_tapping_during_the_finish_duplicates_nothing_and_the_win_is_celebrated(new_page):
    deck, moves = won_by_taps()
    seat = Seat(new_page(**PHONE)).practise(deck, after=moves[:-1])
    spots = [seat.centre(pile) for pile in ("S", "W", "T1", "FC", "T4", "FH", "T7")]
    seat.page.touchscreen.tap(*seat.grip(list(until_certain(deck, moves))[-1]))
    seat.page.wait_for_selector("#board[data-revision='2'][data-busy]")
    for spot in spots:
        seat.page.touchscreen.tap(*spot)
    assert_won(seat)
    assert seat.page.evaluate("document.getAnimations().length") >= 52
    expect(seat.page.locator("#toast")).to_be_empty()

    seat.page.evaluate(
        """() => document.querySelectorAll(".card[data-face^=K]").forEach(
             (king) => king.getAnimations().forEach((leap) => leap.finish()))"""
    )
    for pile in ("FC", "FD", "FH", "FS"):
        assert seat.boxes(pile)[-1]["x"] == seat.pile(pile).bounding_box()["x"]
