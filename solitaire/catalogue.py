"""The games on offer."""

from dataclasses import dataclass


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
    rules: dict[str, str]

    @property
    def default_rules(self) -> str:
        return next(iter(self.rules))


KLONDIKE = Game(
    key="klondike",
    name="Klondike",
    count=Count(0, 52, "cards"),
    rules={
        "draw3-pass3": "Draw 3, three passes",
        "draw1-pass1": "Draw 1, one pass",
        "draw3-unlimited": "Draw 3, unlimited passes",
        "draw1-unlimited": "Draw 1, unlimited passes",
    },
)

GAMES = {game.key: game for game in [KLONDIKE]}
