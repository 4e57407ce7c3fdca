"""From a hint to a review, its puzzles and Stats."""

import re

import pytest
from playwright.sync_api import expect

from solitaire.moves import parse_move
from tests.support.play import CALM_PHONE, SIDEWAYS, Seat, stacked

COMPILING_MS = 180_000
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
_CUT_OFF = """() => [...document.querySelectorAll(".review-lines, #note, .review-actions .button")]
  .filter((each) => each.offsetParent)
  .filter((each) => each.scrollHeight > each.clientHeight + 3 ||
                    each.getBoundingClientRect().bottom > innerHeight)
  .map((each) => each.id)"""


def end_untouched(seat):
    seat.page.keyboard.press("n")
    seat.page.locator("#ending-sweep").evaluate("box => box.checked = false")
    seat.page.locator("#ending").get_by_role("button", name="End deal").click()
    expect(seat.page.locator("#split-text")).not_to_be_empty(timeout=COMPILING_MS)
    return seat.api(f"/playthroughs/{seat.id}/review")


def open_the_review(page):
    page.get_by_role("link", name="Review").click()
    expect(page.locator("#luck")).not_to_be_empty()


def cards_home(seat):
    return sum(len(cards) for pile, cards in seat.drawn().items() if pile[0] == "F")


def test_a_money_deal_is_hinted_reviewed_and_retried(new_page, assert_accessible):
    page = new_page(**CALM_PHONE)
    seat = Seat(page).deal()
    page.keyboard.press("h")
    expect(page.locator("#coaching")).to_contain_text("marks the deal as coached")
    assert not seat.stored()["coached"]
    seat.button("Show the hint").click()
    expect(page.locator("#spoken")).to_contain_text("Expect about", timeout=COMPILING_MS)
    expect(page.locator(".is-hinted").first).to_be_visible()
    board, strip = (page.locator(each).bounding_box() for each in ("#board", "#advice"))
    assert board["y"] + board["height"] <= strip["y"]
    seat.button("Play it").click()
    expect(page.locator(".is-hinted")).to_have_count(0)
    assert (seat.stored()["coached"], seat.stored()["moves_made"]) == (True, 1)

    review = end_untouched(seat)
    par = f"{'' if review['proven'] else 'at least '}{review['par']}"
    expect(page.locator("#par-text")).to_have_text(
        f"You made {review['cards']}. The best possible was {par}."
    )
    open_the_review(page)
    expect(page.locator("#note-title")).to_have_text(review["takeaway"])
    expect(page.locator("#luck")).to_be_hidden()
    seat.button("Luck, graph and replays").click()
    expect(page.locator("#luck")).to_be_visible()
    expect(page.locator("#graph-marks circle")).to_have_count(len(review["mistakes"]))
    assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")
    assert_accessible(page)
    for line, cards in (("par", review["par"]), ("coach", review["coach_cards"])):
        page.locator(f"#line-{line}").click()
        page.keyboard.press("End")
        assert cards_home(seat) == cards

    page.locator("#line-player").click()
    page.keyboard.press("End")
    at_the_end = seat.drawn()
    seat.button("Retry from here").click()
    page.wait_for_url(re.compile("/play/"))
    seat.id = page.url.rsplit("/", 1)[1]
    expect(page.locator(".card")).to_have_count(52)
    assert seat.drawn() == at_the_end
    assert (seat.stored()["practice"], seat.stored()["moves_made"]) == (True, 1)


def test_drawing_to_a_card_takes_one_tap(new_page):
    page = new_page(**CALM_PHONE)
    deck = stacked("KS KC KH KD 9S 9C 9H", "5H 5D 5S 5C 4H 4D 4S 4C AH")
    seat = Seat(page).practise(deck, after=["S-W"] * 8 + ["W-S"])
    page.keyboard.press("h")
    expect(page.locator("#advice-reason")).to_contain_text("Draw until", timeout=COMPILING_MS)
    seat.button("Play it").click()
    seat.button("Next hint").click()
    expect(page.locator("#advice-reason")).to_contain_text(re.compile("^(Send|Put) the"))
    assert seat.stored()["moves_made"] > 10

    page.context.set_offline(True)
    page.keyboard.press("d")
    expect(page.locator(".is-hinted")).to_have_count(0)
    expect(seat.button("Next hint")).to_be_visible()


@pytest.mark.parametrize(
    "screen", [{}, {"viewport": {"width": 320, "height": 568}}, SIDEWAYS, DESKTOP]
)
def test_a_mistake_is_shown_whole_with_the_better_move(new_page, screen):
    page = new_page(**CALM_PHONE | screen)
    seat = Seat(page).practise(stacked("KS 9H 9D 8S QH AC AD"))
    [mistake] = end_untouched(seat)["mistakes"]
    open_the_review(page)
    assert page.evaluate(_CUT_OFF) == []
    seat.button("Show me").click()
    expect(page.locator("#note")).to_contain_text("You ended the deal, which usually costs about $")
    expect(page.locator("#note")).to_contain_text(mistake["reason"])
    assert page.evaluate(_CUT_OFF) == []
    source = parse_move(mistake["better"]).source
    before = seat.drawn()[source]
    seat.button("Show the better move").click()
    expect(page.locator("#note")).to_contain_text("The better way")
    assert seat.drawn()[source] != before

    seat.button("Find the better move").click()
    expect(page.locator("#note")).to_contain_text("Find the better move")
    page.go_back()
    expect(page.locator("#note")).to_contain_text("Ending the deal where you did")


def test_a_mistake_comes_back_in_stats_until_it_is_put_right(new_page, assert_accessible):
    page = new_page(**CALM_PHONE)
    seat = Seat(page)
    while not (review := end_untouched(seat.deal()))["mistakes"]:
        pass
    page.goto("/stats")
    expect(page.locator("#choices dd").first).to_have_text(f"{review['lost_cards']:.1f}")
    assert_accessible(page)
    page.locator("#puzzles li a").click()
    expect(page.locator("#note")).to_contain_text("Find the better move")
    assert_accessible(page)
    page.reload()
    expect(page.locator("#note")).to_contain_text("Find the better move")

    better = parse_move(review["mistakes"][0]["better"])
    page.context.set_offline(True)
    seat.drag(better)
    expect(page.locator("#note")).to_contain_text("reach")
    page.context.set_offline(False)
    seat.drag(better)
    expect(page.locator("#note")).to_contain_text("Yes, that is the coach's move")
    seat.button("Finish").click()
    expect(page.locator("#note")).to_contain_text("Ending the deal where you did")
    page.goto("/stats")
    expect(page.locator("#puzzles")).to_contain_text("Nothing is left to put right")
