"""The lessons and the strategy card."""

import re

import pytest
from playwright.sync_api import expect

from search.teaching import lessons
from solitaire.decks import format_cards, numbered_deck
from solitaire.moves import parse_move
from tests.support.play import CALM_PHONE, Seat

COMPILING_MS = 180_000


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


def test_a_finger_drags_a_card_back_from_its_foundation(new_page):
    page = new_page(**CALM_PHONE)
    begin(page, "back-to-dig")
    expect(page.locator("#note")).to_contain_text("Your move")
    Seat(page).drag(lessons.by_key()["back-to-dig"].problems[0].plan.split()[0], by_finger=True)
    expect(page.locator("#note")).to_contain_text("Yes.")


def practise(page, problem, *moves):
    deck = format_cards(numbered_deck(problem.number))
    return Seat(page).practise(deck, after=[*problem.log.split(), *moves])


def test_a_hint_that_turns_on_the_stock_shows_the_threes(new_page):
    page = new_page(**CALM_PHONE | {"viewport": {"width": 320, "height": 568}})
    seat = practise(page, lessons.by_key()[lessons.STOCK].problems[0])
    page.keyboard.press("h")
    expect(page.locator("#advice-reason")).to_contain_text("next pass", timeout=COMPILING_MS)
    assert page.locator("#advice").bounding_box()["height"] < 568 / 3
    seat.button("See the threes").click()
    expect(page.locator("dialog .threes")).to_have_count(2)


def test_a_review_leads_to_the_lesson_for_its_mistake(new_page):
    page = new_page(**CALM_PHONE)
    lesson = lessons.by_key()["deepest"]
    seat = practise(page, lesson.example, lesson.example.tempting)
    page.keyboard.press("n")
    page.locator("#ending").get_by_role("button", name="End deal").click()
    page.get_by_role("link", name="Review").click()
    expect(page.locator("#note")).to_contain_text("Your lesson: ", timeout=COMPILING_MS)
    named = page.locator("#note-title").inner_text().split("Your lesson: ")[1]
    page.get_by_role("link", name="Take the lesson").click()
    expect(page.locator("#note-title")).to_have_text(named)
    expect(seat.button("Show me")).to_be_enabled()
