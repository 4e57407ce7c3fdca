"""The games on offer."""

from collections.abc import Mapping
from dataclasses import dataclass

from solitaire.games.klondike_advice import AdvisedKlondike
from solitaire.rules import Rules


@dataclass(frozen=True)
class Count:
    """The number that a game tracks for each deal."""

    low: int
    high: int
    unit: str

    def is_win(self, count: int) -> bool:
        return count == self.high


@dataclass(frozen=True)
class Game:
    key: str
    name: str
    count: Count
    rules: Mapping[str, Rules]

    @property
    def default_rules(self) -> str:
        return next(iter(self.rules))


KLONDIKE_RULES = {
    "draw3-pass3": AdvisedKlondike("Draw 3, three passes", draw=3, passes=3),
    "draw1-pass1": AdvisedKlondike("Draw 1, one pass", draw=1, passes=1),
    "draw3-unlimited": AdvisedKlondike("Draw 3, unlimited passes", draw=3, passes=None),
    "draw1-unlimited": AdvisedKlondike("Draw 1, unlimited passes", draw=1, passes=None),
}
KLONDIKE = Game(
    key="klondike",
    name="Klondike",
    count=Count(0, 52, "cards"),
    rules=KLONDIKE_RULES,
)

GAMES = {game.key: game for game in [KLONDIKE]}
