"""The lessons and the strategy card."""

import re

import pytest
from playwright.sync_api import expect

from search.teaching import lessons
from solitaire.moves import parse_move
from tests.support.play import CALM_PHONE, Seat


def begin(page, key):
    page.goto(f"/learn/{key}")
    for name in ("Show me", "Now you try"):
        page.get_by_role("button", name=name).click()


def test_a_newcomer_takes_a_lesson_and_what_they_missed_comes_back(new_page, assert_accessible):
    page = new_page(**CALM_PHONE)
    seat, note = Seat(page), page.locator("#note")
    first, second, *rest = lessons.by_key()["deepest"].problems
    begin(page, "deepest")
    assert_accessible(page)
    seat.drag(parse_move(first.plan))
    expect(note).to_contain_text("Yes.")
    seat.button("Next").click()
    seat.drag(parse_move(second.tempting))
    expect(note).to_contain_text("loses about $")

    page.reload()
    for solved, problem in enumerate([second, *rest], 1):
        expect(page.locator("#place")).to_contain_text(f"{solved} of 10 solved")
        seat.drag(parse_move(problem.plan))
        expect(note).to_contain_text("Yes.")
        seat.button("Next").click()
    expect(note).to_contain_text("All 10 solved")
    page.goto("/learn")
    expect(page.locator("#lessons li").first).to_contain_text("10 of 10")
    assert_accessible(page)


def test_the_stocks_lesson_shows_how_the_threes_shift(new_page, assert_accessible):
    page = new_page(**CALM_PHONE | {"viewport": {"width": 320, "height": 568}})
    begin(page, "stock")
    page.get_by_role("button", name="See the threes").click()
    left, taken = page.locator("dialog .threes").all()
    assert left.locator("span").count() == taken.locator("span").count() + 1
    for each in (left, taken):
        expect(each).to_be_in_viewport(ratio=1)
    assert_accessible(page)


def test_the_rules_give_the_cards_habits_under_their_own_heading(desktop):
    desktop.goto("/rules")
    desktop.get_by_role("link", name="Habits that win more").click()
    expect(desktop.locator("main > #habits li")).to_have_count(7)


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_the_card_prints_on_one_page(desktop, assert_accessible, paper):
    desktop.goto("/card")
    expect(desktop.locator(".habits li")).to_have_count(7)
    assert_accessible(desktop)
    assert len(re.findall(rb"/Type\s*/Page\b", desktop.pdf(format=paper))) == 1
