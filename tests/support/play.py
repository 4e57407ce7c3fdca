"""Plays the online table as a person would, and finds deals worth playing on it."""

import time
from functools import cache
from math import dist
from urllib.parse import urlencode
from uuid import uuid4

from playwright.sync_api import expect

from solitaire.catalogue import KLONDIKE
from solitaire.decks import PACK, format_cards, numbered_deck, parse_deck
from solitaire.moves import parse_move
from tests.support.browser import PHONE
from tests.support.plain_player import plain_move

CALM_PHONE = PHONE | {"reduced_motion": "reduce"}
SIDEWAYS = {"viewport": {"width": 640, "height": 360}}
VEGAS_RULES = KLONDIKE.rules["draw3-pass3"]

# Holds each request back in the page, which leaves the test free to go on tapping.
_SLOW_NETWORK = """ms => {
  const fetchNow = window.fetch;
  window.fetch = (...request) =>
    new Promise((go) => setTimeout(go, ms)).then(() => fetchNow(...request));
}"""
_BEGUN_ON_THE_SERVER = """([asked, id]) => {
  localStorage["fiftytwo.practice"] = JSON.stringify({ [JSON.stringify(asked)]: id });
}"""
_DRAWN_PILES = """() => {
  const piles = {};
  const cards = [...document.querySelectorAll(".card")];
  for (const card of cards.sort((a, b) => a.style.zIndex - b.style.zIndex))
    (piles[card.dataset.pile] ??= []).push(card.dataset.face ?? "??");
  return piles;
}"""


def stacked(tops="", stock=""):
    """A deck with these cards face up on the columns, and these drawn first."""
    places = dict(zip((0, 7, 13, 18, 22, 25, 27), tops.split(), strict=False))
    places |= dict(enumerate(stock.split(), 28))
    rest = iter([card for card in map(str, PACK) if card not in places.values()])
    return " ".join(places.get(place) or next(rest) for place in range(52))


@cache
def won_by_taps():
    """The first numbered deck that a greedy tapper wins, and the moves up to its certain win."""
    for number in range(1, 1000):
        deck, moves = numbered_deck(number), []
        position = VEGAS_RULES.replay(deck)
        while not VEGAS_RULES.is_certain_win(position) and (
            move := plain_move(VEGAS_RULES, position)
        ):
            moves.append(str(move))
            position = VEGAS_RULES.play(position, move).reveal(deck)
        if VEGAS_RULES.is_certain_win(position):
            return format_cards(deck), moves
    raise AssertionError("The greedy tapper wins no deal.")


def until_certain(deck, moves):
    """The moves that are the player's to make, before the table takes over."""
    cards = parse_deck(deck)
    position = VEGAS_RULES.replay(cards)
    for move in map(parse_move, moves):
        if VEGAS_RULES.is_certain_win(position):
            return
        yield move
        position = VEGAS_RULES.play(position, move).reveal(cards)


class Seat:
    def __init__(self, page):
        self.page = page
        self._last_grip = (0, 0)

    def deal(self):
        self.page.goto("/play")
        return self.start("Deal for $52")

    def deal_the_daily(self):
        """A money deal that the server deals."""
        self.page.goto("/daily")
        self.button("Deal for $52").click()
        expect(self.page.locator(".card")).to_have_count(52)
        self.id = self.page.url.rpartition("/")[2]
        self.settle()
        return self

    def practise(self, deck, rules="draw3-pass3", after=(), *, by_server=False):
        """`by_server` makes it a deal that an earlier release began, which the server referees."""
        asked = {"deck": deck, "rules": rules}
        self.page.goto("/practice?" + urlencode(asked))
        if by_server:
            self.page.evaluate(_BEGUN_ON_THE_SERVER, [asked, str(uuid4())])
        self.start("Deal")
        if after:
            self.play_elsewhere(*after)
            self.page.reload()
            expect(self.page.locator("#timer")).to_contain_text(f" {len(after)} move")
            self.settle()
        return self

    def start(self, button):
        with self.page.expect_response("**/playthroughs") as answer:
            self.button(button).click()
        self.id = answer.value.json()["id"]
        expect(self.page.locator(".card")).to_have_count(52)
        self.settle()
        return self

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def pile(self, name):
        return self.page.locator(f".pile[data-pile={name}]")

    def settle(self):
        self.page.wait_for_function(
            """() => !document.querySelector("#board[data-busy]") &&
                     document.getAnimations().length === 0"""
        )

    def slow_down(self, ms):
        self.page.evaluate(_SLOW_NETWORK, ms)

    def api(self, path):
        return self.page.request.get("/api/v1" + path).json()

    def wait_until_sent(self):
        self.page.wait_for_function("() => localStorage['fiftytwo.table.hasUnsent'] !== 'true'")

    def stored(self):
        self.wait_until_sent()
        return self.api(f"/playthroughs/{self.id}")

    def post(self, path, body):
        token = self.page.locator("meta[name=csrf-token]").get_attribute("content")
        answer = self.page.request.post("/api/v1" + path, data=body, headers={"X-CSRFToken": token})
        assert answer.ok, answer.text()
        return answer.json()

    def play_elsewhere(self, *moves):
        body = {"moves": moves, "revision": self.stored()["revision"]}
        self.post(f"/playthroughs/{self.id}/moves", body)

    def drawn(self):
        return self.page.evaluate(_DRAWN_PILES)

    def assert_in_step(self):
        self.settle()
        assert self.drawn() == {name: pile for name, pile in self.stored()["piles"].items() if pile}

    def boxes(self, pile):
        """Where a pile's cards are on the screen, bottom first."""
        return self.page.evaluate(
            """pile => [...document.querySelectorAll(`.card[data-pile=${pile}]`)]
                 .sort((a, b) => a.style.zIndex - b.style.zIndex)
                 .map((card) => card.getBoundingClientRect().toJSON())""",
            pile,
        )

    def centre(self, pile):
        box = self.pile(pile).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def grip(self, move):
        if "S" in (move.source, move.target):
            return self.centre("S")
        box = self.boxes(move.source)[-move.cards]
        corners = [(box["x"] + box["width"] * across, box["y"] + 6) for across in (0.1, 0.9)]
        # Two quick taps on one spot would be a double tap.
        self._last_grip = max(corners, key=lambda corner: dist(corner, self._last_grip))
        return self._last_grip

    def tap(self, *moves):
        for move in moves:
            self.page.touchscreen.tap(*self.grip(parse_move(str(move))))
            self.settle()

    def double_click(self, x, y, apart_ms):
        now = time.time()
        for at in (now, now + apart_ms / 1000):
            self.press_at(at, (x, y))

    def press_at(self, at, start, end=None):
        """A click or a drag, stamped `at` in epoch seconds whatever the speed of the machine."""
        steps = [("mousePressed", start), ("mouseReleased", end or start)]
        if end:
            steps.insert(1, ("mouseMoved", end))
        mouse = self.page.context.new_cdp_session(self.page)
        for kind, (x, y) in steps:
            step = {"type": kind, "x": x, "y": y, "button": "left", "timestamp": at}
            mouse.send("Input.dispatchMouseEvent", step | {"clickCount": 1})
        mouse.detach()

    def drag(self, move, *, by_finger=False):
        move = parse_move(str(move))
        start, end = self.grip(move), self.centre(move.target)
        if "S" in (move.source, move.target):
            self.page.mouse.click(*start)
        else:
            box = self.boxes(move.source)[-move.cards]
            end = end[0] + start[0] - box["x"] - box["width"] / 2, end[1] - box["height"] / 2
            (self._swipe if by_finger else self._sweep_mouse)(start, end)
        self.settle()

    def _sweep_mouse(self, start, end):
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end)
        self.page.mouse.up()

    def _swipe(self, start, end):
        touch = self.page.context.new_cdp_session(self.page)
        for kind, points in (("touchStart", [start]), ("touchMove", [end]), ("touchEnd", [])):
            fingers = [{"x": x, "y": y} for x, y in points]
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
        touch.detach()

    def key_in(self, move):
        def go_to(pile):
            if pile[0] == "F":
                return ["s", *"f" * ("CDHS".index(pile[1]) + 1)]
            return [pile[-1].lower()]

        keys = ["d"]
        if "S" not in (move.source, move.target):
            target = "f" if move.target[0] == "F" else move.target[1]
            keys = [*go_to(move.source), *["ArrowUp"] * (move.cards - 1), "Space", target]
        for key in keys:
            self.page.keyboard.press(key)
        self.settle()
