"""Every game on the one table."""

from math import dist
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from solitaire import view
from solitaire.catalogue import GAMES
from solitaire.decks import format_cards, numbered_deck, parse_deck
from solitaire.moves import parse_move
from tests.support.browser import DESKTOP, PHONE
from tests.support.deals import par_lines
from tests.support.play import CALM_PHONE, Seat
from tests.support.wins import winning_deal

CALM_DESKTOP = DESKTOP | {"reduced_motion": "reduce", "has_touch": True}
_OFF_THE_TABLE = """() => {
  const table = document.querySelector(".felt").getBoundingClientRect();
  return [...document.querySelectorAll(".card")].filter((card) => {
    const { left, right, top, bottom } = card.getBoundingClientRect();
    return left < table.left || right > table.right || top < table.top || bottom > table.bottom;
  }).length;
}"""


class AnySeat(Seat):
    def sit(self, game, key=None, deck=None):
        """Practise a deck: by default the game's winning one, whose moves are in `line`."""
        key = key or GAMES[game].default_rules
        self.rules = GAMES[game].rules[key]
        self.deck, self.line = (deck, []) if deck else winning_deal(game, key)
        self.position = self.rules.replay(self.deck)
        query = urlencode({"game": game, "rules": key, "deck": format_cards(self.deck)})
        with self.page.expect_response("**/playthroughs") as answer:
            self.page.goto(f"/practice?{query}")
            if '"player_id": null' in self.page.locator("#board").get_attribute("data-setup"):
                self.button("Deal").click()
        self.id = answer.value.json()["id"]
        expect(self.page.locator(".card")).to_have_count(len(self.deck))
        self.settle()
        return self

    def make(self, move, *, prefers_drag=False):
        """By a tap where a tap means this move, and otherwise by dragging."""
        options = view.options(self.rules, self.position, self.rules.moves(self.position))
        card = next(each["card"] for each in options if each["move"] == str(move))
        tapped = next((each["move"] for each in options if each["card"] == card and each["tap"]), 0)
        taps = card is None or (tapped == str(move) and not prefers_drag)
        (self.tap if taps else self.drag)(move)
        self.position = self.rules.reveal(self.rules.play(self.position, move), self.deck)

    def assert_shows_the_position(self):
        wanted = {name: pile for name, pile in view.piles(self.position).items() if pile}
        assert self.drawn() == wanted

    def keys(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
            self.settle()

    def heard(self):
        return self.page.locator("#spoken p").last.inner_text()

    def focused(self):
        return self.page.evaluate("document.activeElement.dataset.pile")


def opening(game):
    """The start of a winning line or, where that deck would finish itself, of deal 1."""
    if game == "klondike":
        solved = next(line for line in par_lines() if line.par == 52)
        return parse_deck(solved.deck), [parse_move(move) for move in solved.moves[:3]]
    rules = GAMES[game].rules[GAMES[game].default_rules]
    deck, line = winning_deal(game, GAMES[game].default_rules)
    if not rules.is_certain_win(rules.replay(deck, line[:3])):
        return deck, line[:3]
    deck, line = numbered_deck(1, rules.pack), []
    for _ in range(3):
        line.append(rules.moves(rules.replay(deck, line))[0])
    return deck, line


@pytest.mark.parametrize("screen", [CALM_PHONE, CALM_DESKTOP], ids=["phone", "desktop"])
def test_every_game_fits_and_takes_taps_and_drags(new_page, screen):
    seat = AnySeat(new_page(**screen))
    for game in GAMES:
        deck, line = opening(game)
        seat.sit(game, deck=deck)
        assert seat.page.evaluate(_OFF_THE_TABLE) == 0, game
        assert seat.page.locator(".card").first.bounding_box()["width"] >= 32, game
        for number, move in enumerate(line):
            seat.make(move, prefers_drag=number == 1)
            seat.assert_shows_the_position()


@pytest.mark.parametrize(
    ("game", "key", "result"),
    [("golf", "standard", "−16 strokes"), ("pyramid", "strict", "0 cards left")],
)
def test_a_game_without_foundations_is_won_by_hand(new_page, game, key, result):
    seat = AnySeat(new_page(**CALM_PHONE)).sit(game, key)
    for move in seat.line:
        seat.make(move)
    expect(seat.page.get_by_role("heading", name="You won!")).to_be_visible()
    expect(seat.page.locator("#result")).to_have_text(result)
    assert "$" not in seat.page.locator("main").inner_text()


def test_clock_plays_itself_out_and_the_win_is_celebrated(new_page):
    seat = AnySeat(new_page(**PHONE)).sit("clock")
    seat.page.touchscreen.tap(*seat.centre("H3"))
    expect(seat.page.locator("#deal-count")).to_have_text("2 cards turned")
    seat.play_elsewhere(*map(str, seat.line[1:-4]))
    seat.page.reload()
    expect(seat.page.locator("#deal-count")).to_have_text("48 cards turned")
    seat.button("Play it out").click()
    expect(seat.page.locator("#result")).to_have_text("52 cards turned")
    assert seat.page.evaluate("document.getAnimations().length") >= 52


def test_tables_of_places_are_played_by_keyboard_and_spoken(new_page, assert_accessible):
    seat = AnySeat(new_page(**CALM_DESKTOP)).sit("pyramid")
    expect(seat.pile("P1")).to_have_accessible_name("Row 1, card 1: King of clubs, covered")
    seat.keys("7", "Space", "6")
    assert seat.heard() == "7 of diamonds and 6 of diamonds to Removed cards. 26 cards left."
    assert seat.focused() == "P21"
    seat.keys("ArrowUp")
    assert seat.focused() == "P15"
    assert_accessible(seat.page)

    seat.sit("accordion").keys("2", "Enter")
    assert seat.heard() == "2 of clubs to Pile 1, on Ace of clubs. 51 piles."
    seat.keys("1", "ArrowLeft")
    assert seat.focused() == "T51"

    seat.sit("clock").keys("Enter")
    assert "Card in hand" in seat.heard()
    assert "face-down" not in seat.heard()


def test_a_run_waits_to_learn_whether_a_filled_cell_leaves_it_room(new_page):
    # Columns 1 to 4 end in the Kings, column 5 in a run of two, and column 6 in a card to take it.
    places = {48: "KC", 49: "KD", 50: "KH", 51: "KS", 36: "8H", 44: "7S", 45: "9C"}
    rest = iter([card for card in map(str, numbered_deck(1)) if card not in places.values()])
    deck = parse_deck(" ".join(places.get(place) or next(rest) for place in range(52)))
    seat = AnySeat(new_page(**CALM_PHONE)).sit("freecell", deck=deck)
    seat.tap("T1-C1", "T2-C2", "T3-C3")
    assert "T5-T6:2" in seat.stored()["moves"]
    seat.slow_down(800)
    for move in ("T4-C4", "T5-T6:2"):
        seat.page.touchscreen.tap(*seat.grip(parse_move(move)))
    assert seat.drawn()["T5"][-2:] == ["8H", "7S"]
    seat.assert_in_step()
    assert seat.stored()["moves_made"] == 4
    expect(seat.page.locator("#toast")).to_be_empty()


def test_an_open_deal_stays_open_beside_another_game_drawn_by_its_own_rules(new_page):
    seat = Seat(new_page(**CALM_PHONE)).deal()
    seat.page.goto("/play?game=double-klondike")
    expect(seat.page.get_by_role("link", name="Klondike", exact=True)).to_be_visible()
    seat.page.get_by_label("Rules", exact=True).select_option("draw1-unlimited")
    seat.page.locator("[data-act=deal]").click()
    expect(seat.page.locator(".card")).to_have_count(104)
    assert seat.stored()["status"] == "playing"
    seat.settle()
    seat.tap("S-W", "S-W")
    first, second = seat.boxes("W")
    assert first == second
    expect(seat.page.locator("#session-wins")).to_have_text("won 0 of 1")


def test_a_very_long_column_closes_up_to_fit_a_phone(new_page):
    seat = AnySeat(new_page(**CALM_PHONE)).sit("spider")
    bottom, step = seat.page.evaluate(
        """async () => {
          const script = document.querySelector("script[src]").src;
          const js = script.replace(/[/]js[/].*/, "/js");
          const { arrange, spread } = await import(`${js}/play/geometry.js`);
          const { dataset, clientWidth, clientHeight } = document.getElementById("board");
          const table = arrange(JSON.parse(dataset.setup).layout, clientWidth, clientHeight, false);
          const faces = [...Array(5).fill("??"), ...Array(30).fill("KS")];
          const [under, top] = spread(table, table.spots.get("T1"), faces).slice(-2);
          return [(top.y + table.h) / clientHeight, (top.y - under.y) / table.h];
        }"""
    )
    assert bottom <= 1
    assert step >= 0.26  # a card's rank and suit, to the nearest pixel


@pytest.mark.parametrize("game", ["golf", "forty-thieves", "canfield"])
def test_on_an_upright_phone_the_stock_is_low_and_clear_of_the_waste(new_page, game):
    seat = AnySeat(new_page(**CALM_PHONE)).sit(game)
    stock, waste, column = (seat.centre(pile) for pile in ("S", "W", "T1"))
    assert stock[1] > column[1]
    assert dist(stock, waste) >= seat.pile("S").bounding_box()["width"]
