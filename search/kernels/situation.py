"""Klondike as the coach plays it: without sight of the hidden cards, a card at a time.

A move leads to a situation in which the cards that it would show are still pending. Only `reveal`
reads a hidden card, and the coach gives it a guess at the deal, never the real one. Moves can
also go on with columns still pending, as if their cards were of no use.
"""

from typing import NamedTuple

import numpy as np

from search.kernels import talon as talons
from search.kernels.board import (
    ALL,
    COLUMN_OF,
    COLUMN_ROOM,
    COLUMNS,
    KINGS,
    NO_CARD,
    ONE_DEEPER,
    TALON_AT,
    TO_HOME,
    Board,
    Integers,
    depth,
    next_home,
    place,
    safe,
    turn_up,
    uncovered,
    ways_to_move,
    with_home,
    worth_building,
)
from search.kernels.compiler import count, inline, lowest, part
from search.kernels.talon import EVERY_SLOT, UNLIMITED

DRAWING = 1 << COLUMNS  # among the pending columns
# A row holds a situation, then the move that led to it and what was home just before that.
ROW_SIZE, MOVE_AT, HOME_BEFORE_AT = 11, 9, 10
BASES_IN_ROW, HOME_IN_ROW, TALON_IN_ROW, PENDING_IN_ROW = 1, 2, 4, 8
MAX_CHOICES = 64
FRESH_DEPTHS = int(ONE_DEEPER @ np.arange(1, COLUMNS + 1))


class Situation(NamedTuple):
    board: Board
    talon: int
    cursor: int
    turns: int
    seen: int  # the first talon slot that has never been shown
    pending: int


@inline
def undealt(turns: int) -> Situation:
    """A deal before its first seven cards turn up."""
    return Situation(Board(0, 0, 0, FRESH_DEPTHS), EVERY_SLOT, 0, turns, 0, DRAWING - 1)


@inline
def load(row: Integers) -> Situation:
    return Situation(Board(row[0], row[1], row[2], row[3]), row[4], row[5], row[6], row[7], row[8])


@inline
def store(row: Integers, here: Situation) -> None:
    row[0], row[1], row[2], row[3] = here.board
    row[4], row[5], row[6], row[7], row[8] = (
        here.talon,
        here.cursor,
        here.turns,
        here.seen,
        here.pending,
    )


@inline
def built_cards_home(board: Board) -> Board:
    while True:
        rising = board.up & ~board.bases & next_home(board.home) & uncovered(board)
        if not rising:
            return board
        rising &= -rising
        board = Board(board.up ^ rising, board.bases, board.home | rising, board.depths)


@part
def reveal(here: Situation, deal: Integers, draw: int) -> Situation:
    board, cursor = here.board, here.cursor
    for column in range(COLUMNS):
        if here.pending >> column & 1:
            board = turn_up(board, deal, column)
    if here.pending & DRAWING:
        cursor += min(draw, count(here.talon >> cursor))
    return Situation(
        built_cards_home(board), here.talon, cursor, here.turns, max(here.seen, cursor), 0
    )


@inline
def cards_in(deal: Integers, slots: int) -> int:
    cards = 0
    while slots:
        cards |= 1 << deal[TALON_AT + lowest(slots)]
        slots &= slots - 1
    return cards


@part
def _add(
    rows: Integers, found: int, ways: Integers, here: Situation, deal: Integers, move: int
) -> int:
    """Add each way of making the move. `here` has the talon as the move leaves it."""
    card, to_home = move & 63, move & TO_HOME != 0
    up, bases, home, depths = here.board
    stand_ins = here.pending << 52  # so that a column with a card pending is no space
    crowded = Board(up | stand_ins, bases | stand_ins, home, depths)
    for way in range(ways_to_move(crowded, card, to_home, ways)):
        board, pending = place(with_home(here.board, ways[way]), deal, card, to_home), here.pending
        if here.board.bases >> card & 1 and depth(board, deal[COLUMN_OF + card]):
            pending |= 1 << deal[COLUMN_OF + card]
        board = built_cards_home(board)
        # Freeing a built card must raise the count, or the coach could do it for ever.
        is_idle = (here.board.up & ~here.board.bases) >> card & 1 and count(board.home) <= count(
            here.board.home
        )
        if found < len(rows) and not is_idle:
            store(
                rows[found],
                Situation(board, here.talon, here.cursor, here.turns, here.seen, pending),
            )
            rows[found, MOVE_AT], rows[found, HOME_BEFORE_AT] = move, ways[way]
            found += 1
    return found


@inline
def _take_for_free(
    rows: Integers, ways: Integers, here: Situation, deal: Integers, card: int
) -> int:
    board, talon, cursor, turns, seen, pending = here
    slots = talons.waste(talon, seen)
    while deal[TALON_AT + lowest(slots)] != card:
        slots &= slots - 1
    taken = Situation(board, talon ^ slots & -slots, cursor, turns, seen, pending)
    return _add(rows, 0, ways, taken, deal, card | TO_HOME)


@part
def choices(here: Situation, deal: Integers, draw: int, rows: Integers, ways: Integers) -> int:
    """Fill `rows` with where each sensible move leads, and return how many there are."""
    board, talon, cursor, turns, seen, pending = here
    forced = board.bases & safe(board.home) & uncovered(board)
    if forced:
        return _add(rows, 0, ways, here, deal, lowest(forced) | TO_HOME)
    due, fitting, found = next_home(board.home), worth_building(board), 0
    now, later = talons.tops(talon, cursor, draw), talons.tops(talon, 0, draw) if turns else 0
    if talon >> seen:
        now, later = talons.last(talons.waste(talon, cursor)), 0
    # In draw 1 taking a card shifts nothing, so a safe one that costs no draw is forced too.
    free = talons.last(talons.waste(talon, cursor)) | (later if turns == UNLIMITED else 0)
    forced = cards_in(deal, free) & safe(board.home) if draw == 1 else 0
    if forced:
        return _take_for_free(rows, ways, here, deal, lowest(forced))
    if talon >> seen:
        store(rows[0], Situation(board, talon, cursor, turns, seen, DRAWING))
        rows[0, MOVE_AT], rows[0, HOME_BEFORE_AT] = NO_CARD, board.home
        found = 0 if pending else 1  # no draw is made before a column's card is seen
    has_space = count(board.up & (board.bases | KINGS)) + count(pending) < COLUMNS
    wants_space = not has_space and (board.bases | cards_in(deal, now | later)) & KINGS != 0
    cards = board.up & due | board.bases & fitting
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        if due >> card & 1:
            found = _add(rows, found, ways, here, deal, card | TO_HOME)
        if (board.bases & fitting) >> card & 1 and (
            wants_space or depth(board, deal[COLUMN_OF + card]) > 1
        ):
            found = _add(rows, found, ways, here, deal, card)
    slots = now | later
    while slots:
        slot = lowest(slots)
        slots &= slots - 1
        card = deal[TALON_AT + slot]
        if (due | fitting) >> card & 1:
            left = turns if now >> slot & 1 or turns == UNLIMITED else turns - 1
            # While the stock still hides cards, the cursor stays at the first of them.
            taken = Situation(
                board, talon ^ 1 << slot, cursor if talon >> seen else slot, left, seen, pending
            )
            found = _add(rows, found, ways, taken, deal, card | TO_HOME * (due >> card & 1))
    return found


@inline
def random_below(chance: Integers, limit: int) -> int:
    """A random number below `limit`, by SplitMix64, so that a seed acts alike on every machine."""
    mixed = np.uint64(chance[0]) + np.uint64(0x9E3779B97F4A7C15)
    chance[0] = np.int64(mixed)
    mixed = (mixed ^ mixed >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    mixed = (mixed ^ mixed >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return int(np.int64(mixed >> np.uint64(33))) * limit >> 31


@inline
def unseen_cards(here: Situation, deal: Integers) -> int:
    return ALL & ~(
        here.board.up | here.board.home | cards_in(deal, talons.waste(here.talon, here.seen))
    )


@inline
def _pick(cards: int, chance: Integers) -> int:
    for _ in range(random_below(chance, count(cards))):
        cards &= cards - 1
    return lowest(cards)


@part
def guess_deal(here: Situation, deal: Integers, chance: Integers) -> None:
    """Shuffle the unseen cards into the hidden places, the pending ones among them."""
    cards = unseen_cards(here, deal)
    for column in range(COLUMNS):
        for height in range(depth(here.board, column) - 1 + (here.pending >> column & 1)):
            card = _pick(cards, chance)
            cards ^= 1 << card
            deal[COLUMN_ROOM * column + height], deal[COLUMN_OF + card] = card, column
    for slot in range(here.seen, here.seen + count(here.talon >> here.seen)):
        deal[TALON_AT + slot] = _pick(cards, chance)
        cards ^= 1 << deal[TALON_AT + slot]


@part
def pass_round(here: Situation, deal: Integers, steps: int, hidden: Integers) -> None:
    """Rotate the guessed cards by `steps` hidden places. `hidden` is scratch for 52 numbers.

    Over a whole round every card lies once in every place, which takes much luck out of a mean.
    """
    size = 0
    for column in range(COLUMNS):
        for height in range(depth(here.board, column) - 1 + (here.pending >> column & 1)):
            hidden[size] = (COLUMN_ROOM * column + height) << 8 | deal[
                COLUMN_ROOM * column + height
            ]
            size += 1
    for slot in range(here.seen, here.seen + count(here.talon >> here.seen)):
        hidden[size] = (TALON_AT + slot) << 8 | deal[TALON_AT + slot]
        size += 1
    for index in range(size):
        spot, card = hidden[index] >> 8, hidden[(index + steps) % size] & 63
        deal[spot], deal[COLUMN_OF + card] = card, spot // COLUMN_ROOM
