"""Playing a log again on a corrected deck, keeping the moves that can still be made."""

from collections.abc import Sequence
from typing import NamedTuple

from solitaire.cards import Card
from solitaire.games.klondike import FOUNDATIONS, Klondike
from solitaire.moves import DRAW, TURN_OVER, Move
from solitaire.position import Position


class Dropped(NamedTuple):
    number: int  # in the old log, from 1
    move: Move
    card: Card | None  # what it picked up, as corrected; None for a turn of the stock


class Salvage(NamedTuple):
    position: Position
    kept: list[Move]
    dropped: list[Dropped]


def salvage(rules: Klondike, deck: Sequence[Card | None], log: Sequence[Move]) -> Salvage:
    """Replay a log on a corrected deck, and sort its moves into kept and dropped.

    Moves are matched by card, since after a dropped move the same notation may pick up another.
    """
    as_played, position = rules.start(), rules.replay(deck)
    kept, dropped = [], []
    for number, move in enumerate(log, 1):
        card = _picked_up(as_played, move)
        as_played = rules.apply(as_played, move)  # it shifts cards by id, whatever their faces
        if same := _same_move(rules, position, card, move.target):
            position = rules.reveal(rules.apply(position, same), deck)
            kept.append(same)
        else:
            dropped.append(Dropped(number, move, None if card is None else deck[card]))
    return Salvage(position, kept, dropped)


def _same_move(rules: Klondike, position: Position, card: int | None, to: str) -> Move | None:
    """The legal move of this card to that pile. A card that went up goes to its true suit."""
    targets = FOUNDATIONS if to in FOUNDATIONS else (to,)
    for move in rules.moves(position):
        if move.target in targets and _picked_up(position, move) == card:
            return move
    return None


def _picked_up(position: Position, move: Move) -> int | None:
    return None if move in (DRAW, TURN_OVER) else position.lifted(move)
