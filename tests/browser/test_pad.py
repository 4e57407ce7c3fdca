"""The pad beside a real deck, in Chromium at phone size."""

import json
import random
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from ledger.money import format_money
from ledger.stakes import Stakes
from tests.support.browser import PHONE
from tests.support.pad import Pad


@pytest.fixture
def pad(phone):
    return Pad(phone).open()


def test_an_evening_of_twenty_deals_by_two_players_five_of_them_offline(pad):
    counts = [7, 11, 0, 52, 22, 3, 9, 14, 5, 10, 31, 2, 8, 52, 6, 1, 12, 4, 19, 7]
    pad.name_players("Ada", "Bo", turns=True)
    pad.taps = 0
    pad.log(*counts[:10]).wait_until_sent().wait_until_installed()
    pad.page.context.set_offline(True)
    pad.log(*counts[10:15]).flags("5 unsent")
    assert len(pad.books("cards")) == 10
    pad.page.context.set_offline(False)
    pad.log(*counts[15:]).wait_until_sent()

    assert pad.taps == 41  # two a deal, and one more for the 31
    assert pad.page.locator("input:visible, textarea:visible").count() == 0
    expect(pad.seat("Ada")).to_have_text("Ada +$75")  # 119 cards
    expect(pad.seat("Bo")).to_have_text("Bo +$260")  # 156 cards
    played = list(zip(["Ada", "Bo"] * 10, map(str, counts), strict=True))
    assert pad.books("player", "cards") == played
    assert pad.books("running_total")[-2:] == ["75.00", "260.00"]
    assert len(set(pad.books("session_id"))) == 2


def test_a_newcomer_sees_the_money_before_and_after_the_welcome_and_two_taps(pad):
    pad.tap("22")
    expect(pad.part("status")).to_have_text("22 cards: $0 → +$58")
    pad.confirm().shows("+$58").wait_until_sent()
    assert (pad.taps, pad.books("cards")) == (3, ["22"])


def test_the_tops_take_five_taps_and_the_mode_is_remembered(pad):
    pad.tap("Count for me").open()
    pad.taps = 0
    pad.tap("J", "4", "None", "7").confirm().shows("+$58")
    assert pad.taps == 5
    pad.tap("K", "2", "A", "A", "Pile 1: K", "3").confirm().shows("+$41")


def test_on_a_desktop_a_count_is_typed_priced_and_entered(desktop):
    pad = Pad(desktop).open()
    desktop.keyboard.type("53\n")
    expect(pad.part("status")).to_have_text("53 is not a count from 0 to 52")
    desktop.keyboard.type("11P")
    expect(pad.part("pass")).to_have_text("Pass 2 of 3")
    expect(pad.part("log")).to_contain_text("+$3")
    desktop.keyboard.type("\n\n")
    assert pad.shows("+$3").wait_until_sent().books("cards") == ["11"]


def test_undo_by_turns_takes_back_the_tables_last_deal_and_it_can_be_put_back(pad):
    pad.name_players("Ada", "Bo", turns=True).log(7, 52).tap("Undo")
    expect(pad.seat("Bo")).to_have_attribute("aria-pressed", "true")
    assert pad.shows("$0").wait_until_sent().books("cards") == ["7"]
    pad.tap("Put back")
    expect(pad.seat("Bo")).to_have_text("Bo +$208")
    assert pad.wait_until_sent().books("player", "cards") == [("Ada", "7"), ("Bo", "52")]


def test_passes_survive_a_reload_go_back_and_reset_with_a_deal(pad):
    pad.part("turn").click()
    pad.open()
    expect(pad.part("pass")).to_have_text("Pass 2 of 3")
    expect(pad.part("turned")).to_contain_text("Turned at")
    for _ in range(2):
        pad.part("turn").click(force=True)
        pad.page.wait_for_timeout(400)  # sooner counts as a double tap
    expect(pad.part("pass")).to_have_text("Last pass")
    pad.tap("Take a pass back")
    expect(pad.part("pass")).to_have_text("Pass 2 of 3")
    pad.log(7)
    expect(pad.part("pass")).to_have_text("Pass 1 of 3")


def test_the_pad_follows_the_sessions_rules_stakes_and_limits(pad):
    pad.log(7).wait_until_sent()
    expect(pad.part("targets")).to_have_text("11 cards breaks even · 14 gets you level")
    terms = {"buy_in_cents": 100, "per_card_cents": 25, "stop_loss_cents": 150, "goal_cents": 500}
    pad.api("POST", "/sessions", rules="draw1-pass1", **terms)
    pad.open()
    expect(pad.part("pass")).to_have_text("One pass")
    expect(pad.part("turn")).to_have_class("turn")
    expect(pad.part("terms")).to_contain_text("one pass · $1 a deal, $0.25 a card")
    pad.log(1).shows("−$0.75")
    expect(pad.part("targets")).to_have_text("4 cards breaks even · 7 gets you level")
    pad.log(1)
    expect(pad.part("targets")).to_have_text("Stop-loss of $1.50 reached")
    pad.log(52)
    expect(pad.part("targets")).to_have_text("Goal of $5 reached")


def test_ending_a_session_opens_its_summary_and_the_next_deal_starts_another(pad):
    pad.log(7).tap("Options", "End session")
    pad.page.wait_for_url("**/sessions/*")
    pad.open().shows("$0").log(11).shows("+$3").wait_until_sent()
    assert len(set(pad.books("session_id"))) == 2


def test_offline_a_long_break_starts_a_session_and_midnight_does_not(new_page):
    pad = Pad(new_page(timezone_id="Asia/Kolkata", **PHONE)).open()
    pad.page.context.set_offline(True)
    evening = datetime(2024, 3, 1, 18, 20, tzinfo=UTC)
    for minutes, cards, total in [(0, 7, "−$17"), (20, 11, "−$14"), (260, 12, "+$8")]:
        pad.page.clock.set_fixed_time(evening + timedelta(minutes=minutes))
        pad.log(cards).shows(total)
    pad.page.context.set_offline(False)
    assert pad.wait_until_sent().books("played_at", "session_total") == [
        ("2024-03-01T23:50:00+05:30", "-17.00"),
        ("2024-03-02T00:10:00+05:30", "-14.00"),
        ("2024-03-02T04:10:00+05:30", "8.00"),
    ]


MEASURE = """() => ({
  page: [document.documentElement.scrollWidth, document.documentElement.scrollHeight],
  amiss: [...document.querySelectorAll(".pad button, .nav a")].filter(e => {
    const box = e.getBoundingClientRect();
    const inside = box.right <= 360 && box.bottom <= 640;
    return e.offsetParent && (Math.min(box.width, box.height) < 44 || !inside);
  }).map(e => e.outerHTML),
})"""
FIVE_LINKS = """() => {
  const nav = document.querySelector(".nav");
  while (nav.children.length < 5) nav.append(nav.firstElementChild.cloneNode(true));
}"""


def test_nothing_scrolls_and_no_target_is_small(pad):
    fits = {"page": [360, 640], "amiss": []}
    assert pad.page.evaluate(MEASURE) == fits
    pad.name_players("Ada", "W" * 60).api("POST", "/players", name="Cy")
    pad.open().page.evaluate(FIVE_LINKS)
    for names in (["Win"], ["Count for me", "J"]):
        pad.log(0).tap(*names)
        assert pad.page.evaluate(MEASURE) == fits


def test_the_pad_prices_and_writes_money_as_the_server_does(pad):
    rng = random.Random(52)
    cases, expected = [], []
    for _ in range(500):
        buy_in, per_card, fixed = (rng.randrange(10 ** rng.randint(0, 8)) for _ in range(3))
        stakes = Stakes(buy_in, per_card, rng.choice([None, fixed]))
        cards = rng.choice([52, rng.randrange(52)])
        cases.append([buy_in, per_card, stakes.win_payout_cents, cards])
        expected.append(format_money(stakes.net_cents(cards, won=cards == 52)))
    script = """async cases => {
      const script = document.querySelector("script[src]").src;
      const js = script.replace(/[/]js[/].*/, "/js");
      const { formatMoney } = await import(`${js}/lib/money.js`);
      const { netCents } = await import(`${js}/pad/money.js`);
      return cases.map(([buy_in_cents, per_card_cents, win_payout_cents, cards]) => formatMoney(
        netCents({ wins: [52] }, { buy_in_cents, per_card_cents, win_payout_cents }, cards)));
    }"""
    assert pad.page.evaluate(script, cases) == expected


def test_the_keys_come_from_the_games_description(new_page):
    page = new_page(service_workers="block", **PHONE)
    stakes = {"buy_in_cents": 0, "per_card_cents": 0}
    seat = {"player": {"id": None, "name": "Me", "bankroll_cents": 0}, "stakes": stakes}
    seat["opens_on"] = {"rules": "standard", "stakes": stakes}
    golf = {"key": "golf", "low": -16, "high": 35, "unit": "strokes", "wins": list(range(-16, 1))}
    golf |= {"top_piles": 0, "long_break_seconds": 60, "empty_seat": seat}
    golf |= {"name": "Golf", "label": "Strokes", "open_rules": [], "passes": {"standard": 1}}
    golf |= {"rules": {"standard": "Standard"}}

    def describe_golf(route):
        before, after = route.fetch().text().split('data-setup="')
        setup = json.dumps({"games": [golf]}).replace('"', "&quot;")
        body = f'{before}data-setup="{setup}{after[after.index(chr(34)) :]}'
        route.fulfill(body=body, content_type="text/html")

    page.route("**/shell", describe_golf)
    page.route("**/api/**", lambda route: route.abort())
    page.goto("/shell")
    pad = Pad(page).log(35, "−3").shows("1 win")
    expect(page.locator(".key:visible")).to_have_count(52)
    expect(pad.part("mode")).to_be_hidden()


def test_the_sheet_starts_a_session_for_the_seated_player(pad):
    pad.name_players("Ada", "Bo").seat("Bo").click()
    pad.part("change-terms").click()
    pad.page.get_by_label("Cost of a deal").fill("10")
    pad.tap("Start session").log(3).shows("+$5")
    assert pad.wait_until_sent().books("player", "net") == [("Bo", "5.00")]
