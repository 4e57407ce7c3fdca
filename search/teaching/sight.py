"""What someone sees at a Klondike table, with no memory of the stock."""

from collections.abc import Iterator

from solitaire.cards import KING, SUITS, Card
from solitaire.games.klondike import COLUMNS
from solitaire.moves import Move
from solitaire.position import Position


class Sight:
    def __init__(self, position: Position) -> None:
        piles = position.piles
        self.waste = position.top("W")
        self.heights = {suit: len(piles["F" + suit]) for suit in SUITS}
        self.runs = {column: position.showing(column) for column in COLUMNS}
        self.hidden = {column: len(piles[column]) - len(run) for column, run in self.runs.items()}
        self.has_space = False
        self._takers: dict[tuple[int, bool], str] = {}  # by the rank and redness that they take
        for column, run in self.runs.items():
            if run:
                self._takers.setdefault((run[-1].rank - 1, not run[-1].red), column)
            elif not self.has_space:
                self.has_space = True
                self._takers[KING, True] = self._takers[KING, False] = column

    def can_go_up(self, card: Card) -> bool:
        return self.heights[card.suit] == card.rank - 1

    def column_for(self, card: Card) -> str | None:
        return self._takers.get((card.rank, card.red))

    def covering(self) -> Iterator[tuple[str, list[Card]]]:
        """The runs that lie on hidden cards, from the left."""
        return ((column, run) for column, run in self.runs.items() if self.hidden[column])

    def bringing_back(self, card: Card, source: str, count: int = 1) -> list[Move]:
        """A foundation's card to a column, and then these cards onto it. Empty if none would do."""
        for suit, height in self.heights.items():
            if height == card.rank + 1:
                holder = Card(height, suit)
                if holder.red != card.red and (column := self.column_for(holder)):
                    return [Move("F" + suit, column), Move(source, column, count)]
        return []
