"""Depth-first search for the most cards that can go home, with every card known.

Beside the board's two reductions, each of these keeps the maximum:

3. Offers. Draws commute with all other moves, so they are made only just before a waste play. What
   follows such a play depends only on the board, the slot and the turns left, and more turns are
   never worse. So the table keeps the offers tried on each board, and a revisit tries only new
   ones.
4. A safe column card is forced. A safe waste card is not, in draw 3, since taking it shifts the
   triples. In draw 1 nothing shifts, so it is never drawn past.
5. Spaces. Moving a column's last card gains only a space, and can wait until a King takes it. (Not
   once a King is home: that one may have to come back.)
6. A position whose upper bound cannot beat the best so far is dropped.
"""

from typing import NamedTuple

import numpy as np

from search.kernels import talon as talons
from search.kernels.board import (
    CLUBS,
    CODE_SHIFT,
    COLUMN_OF,
    COLUMN_ROOM,
    COLUMNS,
    KINGS,
    MAX_WAYS,
    NO_CARD,
    TALON_AT,
    TO_HOME,
    Board,
    Integers,
    buildable_on,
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
from search.kernels.compiler import count, inline, kernel, lowest, part
from search.kernels.talon import EVERY_SLOT, SLOTS, UNLIMITED

# Why `search` returned.
FINISHED, TABLE_FULL, OUT_OF_BUDGET = 0, 1, 2
# Places in the `progress` array, which lets it carry on after the table has grown.
PENDING, NODES, FILLED, BEST, BEST_LENGTH, BUDGET = range(6)

TASK_SIZE, MAX_TASKS, MAX_LINE = 10, 1 << 14, 1 << 11
_MOST_CHILDREN = 40 * MAX_WAYS


class Offers(NamedTuple):
    """The talon slots that can be played with at least two, one or no turn-overs left."""

    two: int
    one: int
    none: int


class Workspace(NamedTuple):
    tasks: Integers  # moves still to be tried, the next one last
    line: Integers  # a row a step: the card, and what was home before it moved
    best_line: Integers
    ways: Integers
    moves: Integers
    progress: Integers


def workspace() -> Workspace:
    shapes = ((MAX_TASKS, TASK_SIZE), (MAX_LINE, 2), (MAX_LINE, 2), (MAX_WAYS,), (64,), (6,))
    return Workspace(*(np.zeros(shape, np.int64) for shape in shapes))


@inline
def _offers(talon: int, cursor: int, turns: int, draw: int) -> Offers:
    now = talons.tops(talon, cursor, draw)
    if turns == 0:
        return Offers(0, 0, now)
    ever = now | talons.tops(talon, 0, draw)
    if turns == UNLIMITED:
        return Offers(ever, 0, 0)
    return Offers(now, ever, ever) if turns == 2 else Offers(0, now, ever)


@part
def _upper_bound(board: Board, deal: Integers, talon: int, reached: int) -> int:
    """The count in an easier game, where carriers never fill and Kings always find a space.

    What remains is the order of the face-down cards and of the talon, where a slot must be among
    `reached` or have lost the card on top of it.
    """
    up, bases, home, depths = board
    loose, arriving = up | home, reached
    while True:
        was_up, was_home = up, home
        while arriving:
            loose |= 1 << deal[TALON_AT + lowest(arriving)]
            arriving &= arriving - 1
        while next_home(home) & loose:
            home |= next_home(home) & loose
        built = loose & (buildable_on(up) | KINGS)
        gone = built | home
        up |= built
        leaving = bases & gone
        while leaving:
            card = lowest(leaving)
            leaving &= leaving - 1
            lifted = place(Board(up, bases, home, depths), deal, card, False)
            up, bases, _, depths = turn_up(lifted, deal, deal[COLUMN_OF + card])
        loose |= up
        buried = talon & ~reached
        while buried:
            slot = buried & -buried
            buried ^= slot
            above = talon & -(slot << 1)
            if above and gone >> deal[TALON_AT + lowest(above)] & 1:
                arriving |= slot
        reached |= arriving
        if not arriving and up == was_up and home == was_home:
            return count(home)


@inline
def _slot_for(table: Integers, key: int) -> int:
    mixed = np.uint64(key) * np.uint64(0x9E3779B97F4A7C15)
    mask = len(table) - 1
    index = int(np.int64(mixed >> np.uint64(64 - count(mask))))
    while table[index, 0] and table[index, 0] >> 8 & (1 << 56) - 1 != key:
        index = index + 1 & mask
    return index


@kernel
def copy_table(table: Integers, larger: Integers) -> None:
    for row in range(len(table)):
        if table[row, 0]:
            index = _slot_for(larger, table[row, 0] >> 8 & (1 << 56) - 1)
            larger[index, 0], larger[index, 1] = table[row, 0], table[row, 1]


@inline
def _visit(table: Integers, board: Board, talon: int, offers: Offers) -> tuple[bool, Offers]:
    """Record a visit in the table. Returns whether the board is new, and which offers are."""
    key = (board.depths >> CODE_SHIFT) + 1
    for suit in range(4):
        key = key << 4 | count(board.home & CLUBS << suit)
    key = key << SLOTS | talon
    index = _slot_for(table, key)
    # 56 bits of key and 72 of offers fill the two words.
    head, tail = table[index, 0], table[index, 1]
    table[index, 0] = head | key << 8 | offers.none >> 16
    table[index, 1] = tail | offers.two | offers.one << SLOTS | offers.none << 2 * SLOTS
    tried_last = (head & 255) << 16 | tail >> 2 * SLOTS & 0xFFFF
    return head == 0, Offers(
        offers.two & ~tail, offers.one & ~(tail >> SLOTS), offers.none & ~tried_last
    )


@inline
def _write_task(
    task: Integers, board: Board, talon: int, offers: Offers, cap: int, length: int, move: int
) -> None:
    task[0], task[1], task[2], task[3], task[4] = (
        board.up,
        board.bases,
        board.home,
        board.depths,
        talon,
    )
    task[5], task[6], task[7], task[8], task[9] = (
        offers.two | offers.one << SLOTS,
        offers.none,
        cap,
        length,
        move,
    )


@kernel
def begin(
    work: Workspace,
    board: Board,
    deal: Integers,
    talon: int,
    cursor: int,
    turns: int,
    draw: int,
    cap: int,
) -> None:
    offers = _offers(talon, cursor, turns, draw)
    cap = min(cap, _upper_bound(board, deal, talon, talon if turns else offers.none))
    _write_task(work.tasks[0], board, talon, offers, cap, 0, NO_CARD)
    work.progress[PENDING] = 1


@inline
def _list_moves(  # noqa: C901 - the order of these cases is the search order
    moves: Integers,
    board: Board,
    deal: Integers,
    talon: int,
    offers: Offers,
    draw: int,
    unlimited: bool,
    kings_only: bool,
) -> int:
    """List candidate moves in `moves`, the most promising first, and return how many.

    A move packs the card, TO_HOME, its slot + 1 at bit 8, and its turns left at bit 16.
    """
    due = 0 if kings_only else next_home(board.home)
    fitting = worth_building(board) & (KINGS if kings_only else -1)
    found = 0
    for cards, flag in ((due, TO_HOME), (fitting, 0)):
        if cards & board.bases:
            for column in range(COLUMNS - 1, -1, -1):
                if depth(board, column):
                    card = deal[COLUMN_ROOM * column + depth(board, column) - 1]
                    if cards >> card & 1:
                        moves[found] = card | flag
                        found += 1
    never_passed = safe(board.home) & due if draw == 1 else 0
    for offered, turns in (
        (offers.two, UNLIMITED if unlimited else 2),
        (offers.one, 1),
        (offers.none, 0),
    ):
        slots = offered & talon
        while slots:
            slot = lowest(slots)
            slots &= slots - 1
            talon ^= 1 << slot
            card = deal[TALON_AT + slot]
            if (due | fitting) >> card & 1:
                moves[found] = card | TO_HOME * (due >> card & 1) | slot + 1 << 8 | turns << 16
                found += 1
                if never_passed >> card & 1:
                    break
    covered = board.up & ~board.bases & due
    while covered:
        moves[found] = lowest(covered) | TO_HOME
        found += 1
        covered &= covered - 1
    return found


@inline
def _move(board: Board, deal: Integers, card: int, to_home: bool) -> Board:
    moved = place(board, deal, card, to_home)
    return turn_up(moved, deal, deal[COLUMN_OF + card]) if board.bases >> card & 1 else moved


@kernel
def search(work: Workspace, table: Integers, deal: Integers, draw: int, unlimited: bool) -> int:  # noqa: C901
    """Search until finished, out of budget or out of table, and return which.

    It is one long loop because calls would cost a third of its speed.
    """
    tasks, line, best_line, ways, moves, progress = work

    pending, best = progress[PENDING], progress[BEST]
    outcome = FINISHED
    while pending:
        if 10 * progress[FILLED] > 6 * len(table):
            outcome = TABLE_FULL
            break
        task = tasks[pending - 1]
        cap, length, move = task[7], task[8], task[9]
        pending -= 1
        if best >= cap:
            continue
        if (
            progress[NODES] >= progress[BUDGET]
            or length > MAX_LINE - 64
            or pending > MAX_TASKS - _MOST_CHILDREN
        ):
            outcome = OUT_OF_BUDGET
            break
        board, talon = Board(task[0], task[1], task[2], task[3]), task[4]
        offers = Offers(task[5] & EVERY_SLOT, task[5] >> SLOTS, task[6])
        card, to_home, slot, kings_only = (
            move & 63,
            move & TO_HOME != 0,
            (move >> 8 & 255) - 1,
            False,
        )
        if card != NO_CARD:
            if board.bases >> card & 1 and not to_home and not move >> 24:
                kings_only = depth(board, deal[COLUMN_OF + card]) == 1
            line[length, 0], line[length, 1] = move & 127, board.home
            length += 1
            board = _move(board, deal, card, to_home)
        if slot >= 0:
            talon ^= 1 << slot
            offers = _offers(talon, slot, move >> 16 & 3, draw)
            if move >> 16 & 3 == 0:
                cap = min(cap, _upper_bound(board, deal, talon, offers.none))
        while not kings_only:
            forced = (
                board.up
                & next_home(board.home)
                & uncovered(board)
                & (~board.bases | safe(board.home))
            )
            if not forced:
                break
            line[length, 0], line[length, 1] = lowest(forced) | TO_HOME, board.home
            length += 1
            board = _move(board, deal, lowest(forced), True)
        if count(board.home) > best:
            best, progress[BEST_LENGTH] = count(board.home), length
            for step in range(length):
                best_line[step, 0], best_line[step, 1] = line[step, 0], line[step, 1]
        if best >= cap:
            continue
        if not kings_only:
            is_new, offers = _visit(table, board, talon, offers)
            if not (is_new or offers.two or offers.one or offers.none):
                continue
            progress[FILLED] += is_new
            progress[NODES] += 1
        king_is_home = (board.home & KINGS != 0) << 24
        for index in range(
            _list_moves(moves, board, deal, talon, offers, draw, unlimited, kings_only) - 1, -1, -1
        ):
            move = moves[index]
            for way in range(ways_to_move(board, move & 63, move & TO_HOME != 0, ways) - 1, -1, -1):
                _write_task(
                    tasks[pending],
                    with_home(board, ways[way]),
                    talon,
                    offers,
                    cap,
                    length,
                    move | king_is_home,
                )
                pending += 1
    progress[PENDING], progress[BEST] = pending, best
    return outcome
