import re

from playwright.sync_api import expect

from tests.support.deals import par_lines

WIN = next(line for line in par_lines() if line.par == 52)
DECK = WIN.deck.split()
COMPILING_MS = 180_000


def stored(page):
    return page.request.get(page.url.replace("/coach/", "/api/v1/playthroughs/")).json()


def key(page, card):
    return page.locator(f'[data-card="{card}"]')


def double_tap_each_awaited(page):
    """All at once, so that every tap is ahead of the server."""
    page.evaluate(
        """cards => cards.flatMap(card => [card, card])
            .forEach(card => document.querySelector(`[data-card="${card}"]`).click())""",
        [DECK[card] for card in stored(page)["awaited"]],
    )


def assert_fits(page):
    misfits = page.locator("main :is(button:enabled, a):visible").evaluate_all(
        """all => all.filter(each => {
            const box = each.getBoundingClientRect();
            return Math.min(box.width, box.height) < 44
                || box.bottom > innerHeight || box.right > innerWidth;
        }).map(each => each.outerHTML)"""
    )
    assert misfits == []


def test_a_real_deal_is_coached_booked_and_given_its_par(phone, assert_accessible):
    page = phone
    asked, done = page.locator("#asked"), page.locator("#done")
    page.goto("/coach")
    page.get_by_role("button", name="Coach this deal").tap()
    expect(asked).to_have_text("Column 1")
    assert_fits(page)
    assert_accessible(page)

    key(page, DECK[-1]).tap()
    expect(asked).to_have_text("Column 2")
    expect(key(page, DECK[-1])).to_be_disabled()
    page.get_by_role("button", name="Undo").tap()
    expect(asked).to_have_text("Column 1")
    expect(key(page, DECK[-1])).to_be_enabled()
    double_tap_each_awaited(page)
    expect(page.locator("#expected")).to_contain_text("Expect about", timeout=COMPILING_MS)
    assert_fits(page)
    assert_accessible(page)

    with page.expect_response("**/moves"):
        done.dblclick()
    assert (stored(page)["moves_made"], len(stored(page)["unseen"])) == (1, 45)
    with page.expect_response("**/undo"):
        page.keyboard.press("u")

    expect(done).to_be_enabled()
    page.locator('.pile[data-pile="T6"]').tap()
    expect(page.locator("#reason")).to_contain_text("Your own move")
    page.locator('.pile[data-pile="T4"]').tap()
    expect(asked).to_have_text("Column 6")
    assert stored(page)["piles"]["T4"][-2:] == ["2S", "AH"]
    with page.expect_response("**/undo"):
        page.keyboard.press("u")

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    page.route("**/moves", lose_the_answer, times=1)
    page.locator('.pile[data-pile="S"]').tap()
    expect(asked).to_have_text("Waste: the bottom of the three")
    assert stored(page)["moves_made"] == 1
    page.keyboard.type("".join(DECK[card] for card in stored(page)["awaited"]).lower())
    expect(done).to_be_enabled()

    page.locator("#end").tap()
    page.get_by_role("button", name="End and save").tap()
    expect(page.locator("#booked")).to_have_text("0 cards, −$52")
    page.get_by_role("button", name="Turn over the rest for a review").tap()
    expect(asked).to_have_text("Stock: 1 of 21, from the top")
    double_tap_each_awaited(page)
    expect(page.locator("#par")).to_have_text(
        re.compile(r"^You made 0\. The best possible was 52\. .* usually costs"),
        timeout=COMPILING_MS,
    )
    assert stored(page)["deck"] == WIN.deck
    expect(page.locator("#review")).to_have_attribute("href", re.compile(stored(page)["id"]))
    assert_fits(page)
    assert_accessible(page)
