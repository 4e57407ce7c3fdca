"""What someone sees at a Klondike table, with no memory of the stock."""

from collections.abc import Iterator
from functools import partial

from solitaire.cards import SUITS, Card
from solitaire.games.klondike import COLUMNS, can_go_up, columns_taking
from solitaire.moves import Move
from solitaire.position import Position


class Sight:
    def __init__(self, position: Position) -> None:
        piles = position.piles
        self.waste = position.top("W")
        self.heights = {suit: len(piles["F" + suit]) for suit in SUITS}
        self.runs = {column: position.showing(column) for column in COLUMNS}
        self.hidden = {column: len(piles[column]) - len(run) for column, run in self.runs.items()}
        self.has_space = not all(self.runs.values())
        self.can_go_up = partial(can_go_up, position)
        self._takers = columns_taking(position)

    def column_for(self, card: Card) -> str | None:
        columns = self._takers.get((card.rank, card.red))
        return columns[0] if columns else None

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
