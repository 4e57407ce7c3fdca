"""Encoding a Klondike position as the numbers that the kernels work on."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from search.kernels.board import (
    COLUMN_OF,
    COLUMN_ROOM,
    DEAL_SIZE,
    ONE_DEEPER,
    TALON_AT,
    Board,
    Integers,
)
from search.kernels.talon import UNLIMITED
from solitaire.cards import ACE, KING, Card
from solitaire.games.klondike import COLUMNS, FOUNDATIONS, Klondike
from solitaire.position import Position

CARDS = tuple(Card(rank, suit) for rank in range(ACE, KING + 1) for suit in "CSDH")
CODE_OF = {card: code for code, card in enumerate(CARDS)}
UNKNOWN = -1


class Encoded(NamedTuple):
    board: Board
    deal: Integers
    talon: int
    cursor: int
    turns: int


def as_set(cards: Sequence[Card]) -> int:
    return sum(1 << CODE_OF[card] for card in cards)


def home_of(position: Position) -> int:
    return as_set([card for pile in FOUNDATIONS for card in position.showing(pile)])


def turns_at_the_deal(rules: Klondike) -> int:
    return UNLIMITED if rules.passes is None else rules.passes - 1


def encode(rules: Klondike, position: Position, faces: Sequence[Card | None]) -> Encoded:
    """Encode a position, with `faces` as its cards: the deck for par, or those known so far."""
    codes = [CODE_OF[face] if face else UNKNOWN for face in faces]
    deal = np.zeros(DEAL_SIZE, np.int64)
    up = bases = depths = 0
    for column, name in enumerate(COLUMNS):
        ids, showing = position.piles[name], position.showing(name)
        up |= as_set(showing)
        dealt = [codes[card] for card in ids[: len(ids) - len(showing) + 1]]
        if not dealt or (len(dealt) == 1 and showing[0].rank == KING):
            continue
        bases |= 1 << dealt[-1]
        depths += len(dealt) * int(ONE_DEEPER[column])
        deal[COLUMN_ROOM * column : COLUMN_ROOM * column + len(dealt)] = dealt
        deal[[COLUMN_OF + code for code in dealt if code != UNKNOWN]] = column
    waste = position.piles["W"]
    talon = [codes[card] for card in waste + position.piles["S"][::-1]]
    deal[TALON_AT : TALON_AT + len(talon)] = talon
    turns = UNLIMITED if rules.passes is None else rules.passes - position.pass_number
    return Encoded(
        Board(up, bases, home_of(position), depths), deal, (1 << len(talon)) - 1, len(waste), turns
    )
