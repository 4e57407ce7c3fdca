"""Every game on the one table."""

from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from solitaire import view
from solitaire.catalogue import GAMES
from solitaire.decks import format_cards, parse_deck
from solitaire.moves import parse_move
from tests.support.browser import DESKTOP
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
        (self.tap if tapped == str(move) and not prefers_drag else self.drag)(move)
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
    if game != "klondike":
        deck, line = winning_deal(game, GAMES[game].default_rules)
        return deck, line[:3]
    solved = next(line for line in par_lines() if line.par == 52)
    return parse_deck(solved.deck), [parse_move(move) for move in solved.moves[:3]]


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
            if seat.rules.is_certain_win(seat.position):
                expect(seat.page.get_by_role("heading", name="You won!")).to_be_visible()
                break
            seat.assert_shows_the_position()
