"""What a newcomer sees first, the menu, and the bankroll on the pad."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, PHONE
from tests.support.pad import Pad

SMALL_PHONE = PHONE | {"viewport": {"width": 320, "height": 568}}


@pytest.mark.parametrize("screen", [SMALL_PHONE, DESKTOP], ids=["phone", "desktop"])
def test_a_newcomer_learns_what_this_is_and_sees_both_ways_in(new_page, assert_accessible, screen):
    page = new_page(**screen)
    page.goto("/")
    expect(Pad(page).part("log")).to_be_attached()
    expect(Pad(page).part("log")).to_be_hidden()
    expect(page.get_by_role("heading", level=1)).to_contain_text("Vegas solitaire: $52 a deal")
    ways = [page.get_by_role("main").get_by_role("link", name=n) for n in ("real cards", "online")]
    for way in ways:
        expect(way).to_be_in_viewport(ratio=1)
    assert_accessible(page)
    ways[1].click()
    page.wait_for_url("**/play")


def test_the_first_deal_takes_three_taps_and_the_welcome_is_not_shown_again(phone):
    pad = Pad(phone).open().reload().log(22).shows("+$58").wait_until_sent()
    assert pad.taps == 3
    phone.evaluate("localStorage.clear()")
    pad.reload().shows("+$58")


def test_typing_a_count_passes_the_welcome(desktop):
    desktop.goto("/")
    pad = Pad(desktop)
    expect(pad.part("log")).to_be_attached()
    desktop.keyboard.type("11")
    expect(pad.part("log")).to_be_visible()
    expect(pad.part("status")).to_have_text("11 cards: $0 → +$3")


@pytest.mark.parametrize("path", ["/#cards", "/?game=klondike", "/?offline"])
def test_the_welcome_stands_aside_for_a_choice_or_for_news(phone, path):
    phone.goto(path)
    expect(Pad(phone).part("log")).to_be_visible()


def test_the_menu_is_one_row_on_the_smallest_phone(new_page):
    page = new_page(**SMALL_PHONE)
    page.goto("/history")
    links = page.locator(".nav a")
    expect(links).to_have_text(["Real cards", "Play online", "History", "More"])
    boxes = [link.bounding_box() for link in links.all()]
    assert {(box["y"], box["height"]) for box in boxes} == {(0, 48)}
    assert page.evaluate("document.documentElement.scrollWidth") == 320


def test_the_bankroll_follows_each_deal_offline_too(phone):
    pad = Pad(phone).open().log(7).wait_until_sent()
    bankroll = pad.part("own-bankroll")
    pad.start_session().log(11).shows("+$3")
    expect(bankroll).to_have_text("Bankroll −$14")
    pad.wait_until_sent().wait_until_installed().page.context.set_offline(True)
    pad.log(52)
    expect(bankroll).to_have_text("Bankroll +$194")
    pad.reload().tap("Undo")
    expect(bankroll).to_have_text("Bankroll −$14")
    expect(bankroll).to_be_in_viewport(ratio=1)


def test_on_a_shared_phone_it_is_the_chosen_players(phone):
    pad = Pad(phone).open().name_players("Ada", "Bo").log(7).sit("Bo").log(52)
    expect(pad.part("own-bankroll")).to_have_text("Bankroll +$208")
    expect(pad.sit("Ada").part("own-bankroll")).to_have_text("Bankroll −$17")
    expect(pad.part("own-bankroll")).to_be_in_viewport(ratio=1)


def test_a_game_without_stakes_shows_no_bankroll(phone):
    phone.goto("/?game=golf")
    expect(Pad(phone).log(3).part("own-bankroll")).to_be_hidden()


def test_the_pad_links_a_coached_deal_to_its_review(desktop):
    pad = Pad(desktop).open().log(7).wait_until_sent()
    path = f"/playthroughs/{pad.api('POST', '/playthroughs', source='real').json()['id']}"
    for revision, rank in enumerate("2345678"):
        shown = pad.api("POST", f"{path}/cards", revision=revision, card=f"{rank}C").json()
    pad.api("POST", f"{path}/end", revision=shown["revision"])
    pad.reload().tap("Correct deal 2: 0").part("edit-deal").click()
    desktop.get_by_role("link", name="Enter the rest for a review").click()
    # Par needs the cards that were never turned up, so the coach asks for those first.
    desktop.wait_for_url(f"**/coach/{shown['id']}")
