"""Klondike, as a rule book has it."""

from dataclasses import dataclass

from solitaire.cards import KING, SUIT_NAMES, SUITS, Card
from solitaire.layout import Arrangement, Layout, Pile, Spot
from solitaire.moves import DRAW, TURN_OVER, Move
from solitaire.position import Position
from solitaire.refereed import Refereed

COLUMNS = tuple(f"T{number}" for number in range(1, 8))
FOUNDATIONS = tuple("F" + suit for suit in SUITS)

LAYOUT = Layout(
    piles=(
        Pile("S", "Stock", "stock"),
        Pile("W", "Waste", "waste"),
        *(
            Pile("F" + suit, f"{SUIT_NAMES[suit].title()} foundation", "foundation", suit)
            for suit in SUITS
        ),
        *(Pile(column, f"Column {column[1:]}", "column", "K") for column in COLUMNS),
    ),
    arrangements=(
        Arrangement(
            width=7,
            height=5.4,
            spots=(
                Spot("S", 0, 0),
                Spot("W", 1, 0, "right", shown=3, room=2),
                *(Spot(pile, 3 + index, 0) for index, pile in enumerate(FOUNDATIONS)),
                *(Spot(pile, index, 1.1, "down") for index, pile in enumerate(COLUMNS)),
            ),
        ),
        # On a low screen the other piles stand aside, so that columns get the whole height.
        Arrangement(
            width=9.6,
            height=4.3,
            spots=(
                Spot("S", 0, 0),
                Spot("W", 0, 1.1, "down", shown=3, room=2),
                *(Spot(pile, 8.6, index) for index, pile in enumerate(FOUNDATIONS)),
                *(Spot(pile, 1.3 + index, 0, "down") for index, pile in enumerate(COLUMNS)),
            ),
        ),
    ),
)


def can_build(card: Card, onto: Card | None) -> bool:
    """Columns build down in alternating colours; only a King fills a space."""
    if onto is None:
        return card.rank == KING
    return card.rank == onto.rank - 1 and card.red != onto.red


def can_go_up(position: Position, card: Card) -> bool:
    return len(position.piles["F" + card.suit]) == card.rank - 1


def columns_taking(position: Position) -> dict[tuple[int, bool], list[str]]:
    """The columns that can be built on, from the left, by the rank and redness that they take."""
    takers: dict[tuple[int, bool], list[str]] = {}
    for column in COLUMNS:
        if top := position.top(column):
            takers.setdefault((top.rank - 1, not top.red), []).append(column)
        elif not position.piles[column]:
            takers.setdefault((KING, True), []).append(column)
            takers.setdefault((KING, False), []).append(column)
    return takers


def movable(position: Position, pile: str) -> list[Card]:
    """The cards that can be picked up from a pile, top first."""
    if pile in COLUMNS:
        return position.showing(pile)[::-1]
    top = position.top(pile)
    return [top] if top else []


@dataclass(frozen=True)
class Klondike(Refereed):
    name: str
    draw: int
    passes: int | None

    layout = LAYOUT

    def start(self) -> Position:
        order = [column for row in range(len(COLUMNS)) for column in COLUMNS[row:]]
        columns = {name: [card for card, to in enumerate(order) if to == name] for name in COLUMNS}
        stock = reversed(range(len(order), len(self.pack)))
        piles = {"S": stock, "W": (), **dict.fromkeys(FOUNDATIONS, ()), **columns}
        return Position.dealt(piles, face_up=(cards[-1] for cards in columns.values()))

    def stock_move(self, position: Position) -> Move | None:
        if position.piles["S"]:
            return DRAW
        return TURN_OVER if position.piles["W"] and position.pass_number != self.passes else None

    def moves(self, position: Position) -> list[Move]:
        """Its candidates are exactly the legal moves, so asking about each would only cost time."""
        return self.candidates(position)

    def candidates(self, position: Position) -> list[Move]:
        moves = [move] if (move := self.stock_move(position)) else []
        takers = columns_taking(position)
        for source in ("W", *COLUMNS, *FOUNDATIONS):
            for count, card in enumerate(movable(position, source), 1):
                if count == 1 and can_go_up(position, card):
                    moves.append(Move(source, "F" + card.suit))
                moves.extend(
                    Move(source, to, count) for to in takers.get((card.rank, card.red), ())
                )
        return moves

    def apply(self, position: Position, move: Move) -> Position:
        if move in (DRAW, TURN_OVER):
            return self.turn_stock(position, move)
        return position.shift(*move).turn_up(move.source)

    def score(self, position: Position) -> int:
        return sum([len(position.piles[pile]) for pile in FOUNDATIONS])

    def is_won(self, position: Position) -> bool:
        return self.score(position) == len(self.pack)

    def objection(self, position: Position, move: Move) -> str:
        if {move.source, move.target} == {"S", "W"}:
            return self.stock_objection(position, move)
        if move.source == "S":
            return "Cards leave the stock only by being drawn to the waste, with S-W."
        if move.target in ("S", "W"):
            return "No card can be put back on the stock or the waste."
        if move.source == move.target:
            return "A card must move to another pile."
        cards = movable(position, move.source)
        if not cards:
            return f"{move.source} has no card to move."
        if move.cards > len(cards):
            if move.source in COLUMNS:
                return f"Only face-up cards move, and {move.source} has {len(cards)}."
            return f"Only the top card of {move.source} can be played."
        return _placing_objection(position, move, cards[move.cards - 1])

    def stock_objection(self, position: Position, move: Move) -> str:
        if move == self.stock_move(position):
            return ""
        if move.cards > 1:
            return f"Write {move.source}-{move.target} with no count: the rules say how many turn."
        if position.piles["S"]:
            return "The waste is turned over only once the stock is empty."
        if not position.piles["W"]:
            return "The stock and the waste are both empty."
        if position.pass_number == self.passes:
            return f"The stock is spent: this is pass {self.passes} of {self.passes}."
        return "The stock is empty. Turn the waste over, with W-S."


def _placing_objection(position: Position, move: Move, card: Card) -> str:
    if move.target in COLUMNS:
        top = position.top(move.target)
        if (top or not position.piles[move.target]) and can_build(card, top):
            return ""
        if top:
            rule = "Columns build down in alternating colours"
            return f"{rule}: the {card.name} cannot go on the {top.name}."
        return f"Only a King fills an empty column, not the {card.name}."
    if move.source in FOUNDATIONS:
        return "A card never moves from one foundation to another."
    if move.cards > 1:
        return "Cards go to a foundation one at a time."
    suit, height = move.target[1], len(position.piles[move.target])
    if card.suit != suit:
        return f"That foundation takes only {SUIT_NAMES[suit]}, not the {card.name}."
    if can_go_up(position, card):
        return ""
    needed = Card(height + 1, suit)
    return f"Foundations rise from Ace to King: the {needed.name} is next, not the {card.name}."
