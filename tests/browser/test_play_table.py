"""What the table shows and offers."""

from itertools import pairwise

import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP
from tests.support.deals import par_lines
from tests.support.play import CALM_PHONE, SIDEWAYS, Seat, stacked

DECK = stacked("AS 9H 8S KD KC KH KS")
DOUBLE_TAP_MS = 400
WATCH_SOUNDS_AND_COINS = """() => {
  Object.assign(window, { coins: [], notes: 0 });
  AudioScheduledSourceNode.prototype.stop = () => (notes += 1);
  new MutationObserver(([{ addedNodes }]) => addedNodes[0] && coins.push(addedNodes[0].textContent))
    .observe(document.body, { childList: true });
}"""


@pytest.fixture
def seat(new_page):
    return Seat(new_page(**CALM_PHONE))


def choose(seat, option):
    seat.button("Options").press("Enter")
    seat.page.get_by_label(option).check()
    seat.button("Done").click()
    seat.settle()


def totals(seat):
    return seat.api("/me")["players"][0]["totals"]


def test_a_money_deal_resumes_ends_and_is_in_the_history_and_the_csv(seat):
    seat.deal().tap("S-W")
    before = seat.drawn()
    seat.page.reload()
    expect(seat.page.locator("#session-money")).to_have_text("−$52")
    assert seat.drawn() == before
    seat.button("Undo").click(force=True)
    expect(seat.page.locator("#helping")).to_contain_text("showed a new card")
    seat.button("Leave it").press("Enter")
    assert "deck=" not in seat.page.content()

    seat.button("New deal").click()
    seat.button("End deal").click()
    expect(seat.page.get_by_role("heading", name="Deal over")).to_be_visible()
    net, stored = seat.page.locator("#result").inner_text(), seat.stored()
    seat.page.get_by_text("More choices").click()
    seat.page.get_by_role("link", name="Practise this deck").click()
    expect(seat.page.locator(".card[data-pile=T1]")).to_have_attribute(
        "data-face", stored["deck"][:2]
    )
    seat.page.goto("/history")
    expect(seat.page.locator("#evenings tbody tr").first).to_contain_text(net)
    rows = seat.page.request.get("/api/v1/export/deals.csv").text().splitlines()
    assert len(rows) == 2
    assert f",online,klondike,draw3-pass3,{stored['cards']}," in rows[1]


def test_double_taps_on_deal_and_new_deal_charge_once_each(seat):
    seat.page.goto("/play")
    seat.slow_down(100)
    seat.button("Deal for $52").dblclick()
    expect(seat.page.locator("#session-money")).to_have_text("−$52")
    seat.button("New deal").dblclick()
    seat.settle()
    seat.wait_until_sent()
    assert totals(seat)["deals"] == 1
    seat.button("End and deal for $52").dblclick()
    seat.page.wait_for_timeout(DOUBLE_TAP_MS)
    seat.settle()
    seat.wait_until_sent()
    assert totals(seat)["deals"] == 2
    assert seat.api("/playthroughs/open")["moves_made"] == 0


@pytest.mark.parametrize("screen", [{}, SIDEWAYS], ids=["upright", "sideways"])
def test_the_longest_column_fits_and_every_index_shows(new_page, screen):
    deck = stacked("KD KC KH QD QC QS KS", "QH JS TH 9S 8H 7S 6H 5S 4H 3S 2H AS")
    seat = Seat(new_page(**CALM_PHONE | screen))
    seat.practise(deck, "draw1-pass1", after=["S-W", "W-T7"] * 12)
    boxes, felt = seat.boxes("T7"), seat.page.locator(".felt").bounding_box()
    assert len(boxes) == 19
    assert boxes[0]["width"] >= 46
    assert boxes[-1]["bottom"] <= felt["y"] + felt["height"] <= seat.page.viewport_size["height"]
    assert all(b["y"] - a["y"] >= 0.27 * a["height"] - 1 for a, b in pairwise(boxes[6:]))
    assert seat.page.evaluate(
        """() => document.documentElement.scrollHeight <= innerHeight &&
                 document.documentElement.scrollWidth <= innerWidth"""
    )


def test_three_waste_cards_fan_and_a_spent_stock_offers_no_fourth_pass(seat):
    seat.practise(DECK, after=["S-W"] * 8)
    expect(seat.pile("S")).to_have_attribute("data-stock", "redeal")
    assert len({box["x"] for box in seat.boxes("W")}) == 3
    seat.tap("W-S", "S-W")
    expect(seat.page.locator("#pass")).to_have_text("Pass 2 of 3")
    expect(seat.page.locator(".pile-count")).to_have_text("21")
    seat.tap(*["S-W"] * 18)
    expect(seat.pile("S")).to_have_accessible_name("Stock: spent")
    expect(seat.page.locator("#pass")).to_have_text("Pass 3 of 3")
    assert len(seat.drawn()["W"]) == 24
    expect(seat.page.get_by_role("alert")).to_have_text("The stock is spent.")


def test_safe_cards_go_up_only_when_asked_and_stay_down_after_an_undo(seat):
    seat.practise(DECK)
    assert seat.stored()["cards"] == 0
    choose(seat, "Send safe cards")
    expect(seat.page.locator("#deal-money")).to_have_text("−$47")
    seat.button("Undo").click()
    seat.assert_in_step()
    expect(seat.page.locator("#deal-money")).to_have_text("−$52")


def test_ending_offers_to_send_up_what_can_still_go(seat):
    seat.practise(DECK).button("New deal").click()
    expect(seat.page.get_by_label("First send every card")).to_be_checked()
    expect(seat.page.locator("#ending-text")).to_have_text(
        "It stands at 0 cards, −$52. "
        "Sending cards to the foundations makes it at least 1 card, −$47."
    )
    seat.button("End deal").click()
    expect(seat.page.locator("#result")).to_have_text("−$47")


def test_a_dead_end_says_so_and_leads_to_the_result(seat):
    line = next(line for line in par_lines() if line.par == 0)
    one_pass = ["S-W"] * 8
    seat.practise(line.deck, after=[*one_pass, "W-S", *one_pass, "W-S", *one_pass])
    for _ in range(20):
        stored = seat.stored()
        if stored["stuck"]:
            break
        expect(seat.page.locator("#stuck")).to_be_hidden()
        seat.drag(stored["moves"][0])
    expect(seat.page.locator("#stuck")).to_contain_text("No move can make progress")
    seat.button("New deal").click()
    expect(seat.page.locator("#ending .button-primary")).to_have_text("End and deal another")
    seat.button("Keep playing").press("Enter")
    seat.button("See the result").click()
    expect(seat.page.locator("#par-text")).to_be_visible()
    controls = seat.page.locator("#between :is(a, button, summary, select):visible")
    expect(controls).to_have_text(["Deal again", "Review", "More choices"], use_inner_text=True)
    seat.button("Deal again").click()
    seat.page.wait_for_url("**/practice?number=*")
    assert seat.stored()["status"] == "ended"


def test_an_illegal_drop_goes_back(seat):
    seat.practise(DECK)
    before = seat.boxes("T2")
    seat.drag("T2-T5", by_finger=True)
    assert seat.boxes("T2") == before
    assert seat.stored()["revision"] == 0


def painted(seat, selector):
    """The pixels of a card's picture."""
    return seat.page.locator(selector).first.evaluate(
        """async (picture) => {
          await picture.decode();
          const canvas = document.createElement("canvas");
          canvas.getContext("2d").drawImage(picture, 0, 0, 100, 140);
          return canvas.toDataURL();
        }"""
    )


def test_a_card_looks_the_same_after_a_reload(seat):
    before = painted(seat.practise(DECK), "[data-face=KD] .card-face img")
    seat.page.reload()
    assert painted(seat, "[data-face=KD] .card-face img") == before


def test_left_handed_and_four_colour_options_last(seat):
    seat.practise(DECK)
    red = painted(seat, "[data-face=KD] .card-face img")
    assert seat.centre("FS") < seat.centre("S")
    choose(seat, "Left-handed")
    choose(seat, "Four-colour")
    seat.page.reload()
    assert painted(seat, "[data-face=KD] .card-face img") != red
    assert seat.centre("S") < seat.centre("W") < seat.centre("FC")
    assert seat.centre("T1") < seat.centre("T7")


def test_the_back_the_felt_and_large_print_last(seat):
    seat.practise(DECK)
    green = seat.page.locator("html").evaluate("page => getComputedStyle(page).backgroundColor")
    back, face = (painted(seat, part) for part in (".card-back", "[data-face=KD] .card-face img"))
    for option in ("Blue back", "Red felt", "Large-print"):
        choose(seat, option)
    seat.page.reload()
    assert painted(seat, ".card-back") != back
    assert painted(seat, "[data-face=KD] .card-face img") != face
    expect(seat.page.locator("html")).not_to_have_css("background-color", green)


def test_on_a_wide_screen_the_piles_stand_over_the_columns(new_page):
    seat = Seat(new_page(**DESKTOP)).practise(DECK)
    assert [seat.centre(pile)[0] for pile in ("S", "FS")] == [
        seat.centre(pile)[0] for pile in ("T1", "T7")
    ]
    assert seat.boxes("T1")[0]["width"] >= 95


def test_large_sums_over_the_table_are_whole_at_any_desktop_width(new_page):
    page = Seat(new_page(reduced_motion="reduce")).deal().page
    sums = page.locator("#session-money, #bankroll")
    sums.evaluate_all("sums => sums.forEach((each) => (each.textContent = '−$1,040'))")
    for width in (840, 1000, 1090, 1200, 1440):
        page.set_viewport_size({"width": width, "height": 800})
        cut = page.locator(".tally, .tally *").evaluate_all(
            "parts => parts.filter((part) => part.scrollWidth > part.clientWidth + 1).length"
        )
        assert cut == 0, width


def test_the_pay_is_seen_and_heard_to_arrive_and_breaking_even_is_marked(new_page):
    seat = Seat(new_page(**DESKTOP, has_touch=True))
    stock = "AC 2C 3C 4C 5C 6C 7C 8C 9C TC JC"
    home = ["S-W", "W-FC"] * 10
    seat.practise(stacked("KD KC KH KS QD QC QH", stock), "draw1-pass1", after=[*home, "S-W"])
    seat.page.evaluate(WATCH_SOUNDS_AND_COINS)
    seat.tap("W-FC")
    expect(seat.page.locator("#moment")).to_contain_text("broke even")
    assert seat.page.evaluate("[coins, notes]") == [["+$5"], 0]
    choose(seat, "Sound")
    seat.tap("S-W")
    assert seat.page.evaluate("notes") == 1


def test_the_bankroll_follows_the_deal(seat):
    seat.deal()
    expect(seat.page.locator("#bankroll")).to_have_text("−$52")


def test_a_screen_reader_hears_moves_and_can_ask_for_piles(seat):
    seat.practise(DECK)
    heard = seat.page.get_by_role("log").locator("p").last
    expect(seat.pile("T3")).to_have_accessible_name("Column 3: 2 face down, 8 of spades")
    for key in ("1", "Enter"):
        seat.page.keyboard.press(key)
    expect(heard).to_have_text(
        "Ace of spades to Spades foundation. Column 1 is empty. This deal −$47."
    )
    for pile in ("T3", "T2"):
        seat.pile(pile).evaluate("pile => pile.click()")
    expect(heard).to_contain_text("8 of spades to Column 2. Turned up")
    seat.page.keyboard.press("r")
    expect(heard).to_have_text("Column 2: 1 face down, 9 of hearts, 8 of spades")


@pytest.mark.parametrize(
    "screen",
    [CALM_PHONE, DESKTOP | {"color_scheme": "dark", "reduced_motion": "reduce"}],
    ids=["phone", "dark desktop"],
)
def test_every_view_is_accessible(new_page, assert_accessible, screen):
    seat = Seat(new_page(**screen))
    for path in ("/practice", "/play"):
        seat.page.goto(path)
        assert_accessible(seat.page)
    assert_accessible(seat.deal().page)
    seat.page.keyboard.press("?")
    assert_accessible(seat.page)
    seat.button("Done").click()
    seat.page.keyboard.press("n")
    seat.button("End deal").click()
    expect(seat.page.locator("#result")).to_be_visible()
    assert_accessible(seat.page)
