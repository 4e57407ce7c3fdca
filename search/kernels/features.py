"""A situation as the network sees it: a list of weight rows, each added to one of six sums.

There is a sum for each suit, which all use the same rows; one for how the cards fit together; and
one for the talon and the totals. No feature names a suit, so what is learned of one holds for all.
Only cards that have been shown are read.
"""

from itertools import accumulate
from math import prod

from search.kernels import talon as talons
from search.kernels.board import (
    CLUBS,
    COLUMN_OF,
    COLUMNS,
    KINGS,
    TALON_AT,
    Integers,
    buildable_on,
    depth,
    next_home,
    uncovered,
)
from search.kernels.compiler import count, inline, lowest, part
from search.kernels.situation import DRAWING, Situation, cards_in

SUMS, FITTING_SUM, TALON_SUM = 6, 4, 5
MAX_FEATURES = 320

# Where a card is. A base adds its depth; a talon card adds 3 * its reach and its place in a triple.
UNSEEN, BUILT_OPEN, BUILT_COVERED, IN_TALON, PLACES = 0, 8, 9, 10, 22
BURIED, SKIPPED, COMING, ON_TOP = range(4)
KINDS = 6  # the same more coarsely: unseen, base, built, on offer, out of reach, home
STAGES = 4  # turn-overs left, with the first pass of unlimited play apart

_SHAPES = (
    (STAGES, PLACES, 13),
    (PLACES, 3, 2, 4),
    (STAGES, 14),
    (STAGES, PLACES, 13, 2),
    (KINDS, KINDS + 1, KINDS + 1, KINDS, 2),
    (STAGES, PLACES - IN_TALON, 3, 3, 2),
    (STAGES, 2, 8, 3),
    (STAGES, 8, 26),
)
_STARTS = list(accumulate(map(prod, _SHAPES), initial=0))
GAP, FATE, HEIGHT, RANK, FAMILY, TRIPLE, COLUMN, TOTAL, FEATURES = _STARTS


@inline
def _kind(card: int, kinds: tuple[int, int, int]) -> int:
    return (kinds[0] >> card & 1) | (kinds[1] >> card & 1) << 1 | (kinds[2] >> card & 1) << 2


@inline
def _prospects(
    here: Situation, deal: Integers, known: int, offered: int, has_space: bool
) -> tuple[int, int]:
    """The cards that could be built, and go home, if all in sight went as well as it might."""
    board = here.board
    carriers, home, built = uncovered(board), board.home, 0
    loose = board.up | cards_in(deal, offered)
    while True:
        before = built | home | loose, home
        while next_home(home) & loose:
            home |= next_home(home) & loose
        built |= loose & (buildable_on(carriers) | KINGS * has_space)
        carriers |= built & ~board.up
        waiting = known & ~offered
        while waiting:
            slot = waiting & -waiting
            waiting ^= slot
            above = known & -(slot << 1)
            if offered & above & -above and (built | home) >> deal[TALON_AT + lowest(above)] & 1:
                offered |= slot
                loose |= 1 << deal[TALON_AT + lowest(slot)]
        if before == (built | home | loose, home) and not loose & ~built & buildable_on(carriers):
            return built, home


@part
def describe(
    here: Situation, deal: Integers, draw: int, places: Integers, features: Integers
) -> int:
    """Fill `features` with row * 8 + sum, and return how many there are. `places` is scratch."""
    board, talon, cursor, turns, seen, pending = here
    known, hidden_stock = talons.waste(talon, seen), count(talon >> seen)
    stage = turns - 1 if turns == talons.UNLIMITED and hidden_stock else turns
    on_top = 0 if pending & DRAWING else talons.last(talons.waste(talon, cursor))
    coming = on_top if hidden_stock else talons.tops(talon, cursor, draw)
    offered = (coming | (talons.tops(talon, 0, draw) if turns else 0)) & known
    spaces = COLUMNS - count(board.up & (board.bases | KINGS)) - count(pending & DRAWING - 1)
    open_pairs = uncovered(board)
    fits = buildable_on(open_pairs) | KINGS * (spaces > 0)
    built, rising = _prospects(here, deal, known, offered, spaces > 0)
    playable, hopeful = fits | next_home(board.home), built | rising
    found = 0

    slots, index, levers = known, 0, 0
    while slots:
        slot = lowest(slots)
        slots &= slots - 1
        card = deal[TALON_AT + slot]
        reach = (
            ON_TOP
            if on_top >> slot & 1
            else BURIED
            if slot < cursor
            else SKIPPED + (coming >> slot & 1)
        )
        where = 3 * reach + (index % 3 if talon >> slot + 1 and draw > 1 else 2)
        places[card] = IN_TALON + where
        use = 2 if playable >> card & 1 else hopeful >> card & 1
        cover_goes = slots != 0 and hopeful >> deal[TALON_AT + lowest(slots)] & 1 != 0
        row = (
            ((stage * (PLACES - IN_TALON) + where) * 3 + use) * 3 + min(levers, 2)
        ) * 2 + cover_goes
        features[found] = (TRIPLE + row) * 8 + TALON_SUM
        found += 1
        index += 1
        levers += hopeful >> card & 1  # playing one of these shifts the triples after it

    in_talon, on_offer = cards_in(deal, known), cards_in(deal, offered)
    kinds = (
        board.bases | on_offer | board.home,
        board.up & ~board.bases | on_offer,
        in_talon & ~on_offer | board.home,
    )
    for suit in range(4):
        height = count(board.home & CLUBS << suit)
        features[found] = (HEIGHT + stage * 14 + height) * 8 + suit
        found += 1
        for rank in range(height, 13):
            card, gap = 4 * rank + suit, rank - height
            fit, fate = fits >> card & 1, 2 if rising >> card & 1 else built >> card & 1
            if board.bases >> card & 1:
                where = depth(board, deal[COLUMN_OF + card])
                features[found] = (COLUMN + (stage * 2 * 8 + where) * 3 + fate) * 8 + TALON_SUM
                found += 1
            elif board.up >> card & 1:
                where = BUILT_OPEN if open_pairs >> card & 1 else BUILT_COVERED
            else:
                where = places[card] if in_talon >> card & 1 else UNSEEN
            first, second = KINDS, KINDS
            if rank < 12:
                first, second = _kind((card ^ 2) + 4, kinds), _kind((card ^ 3) + 4, kinds)
            family = (_kind(card, kinds) * (KINDS + 1) + min(first, second)) * (KINDS + 1) + max(
                first, second
            )
            features[found] = (GAP + (stage * PLACES + where) * 13 + gap) * 8 + suit
            features[found + 1] = (
                FATE + ((where * 3 + fate) * 2 + fit) * 4 + min(gap, 3)
            ) * 8 + suit
            features[found + 2] = (
                RANK + ((stage * PLACES + where) * 13 + rank) * 2 + fit
            ) * 8 + FITTING_SUM
            features[found + 3] = (
                FAMILY + (family * KINDS + _kind(card ^ 1, kinds)) * 2 + fit
            ) * 8 + FITTING_SUM
            found += 4

    face_down = 0
    for column in range(COLUMNS):
        face_down += max(depth(board, column) - 1, 0)
        if pending >> column & 1:
            features[found] = (
                COLUMN + ((stage * 2 + 1) * 8 + depth(board, column)) * 3
            ) * 8 + TALON_SUM
            found += 1
    totals = (
        face_down,
        hidden_stock,
        count(talon),
        count(talon >> cursor),
        spaces * 2 + (pending == DRAWING),
        min(count(rising & ~board.home), 25),
        count(hopeful & board.bases),
        count(hopeful & in_talon),
    )
    for kind in range(len(totals)):
        features[found + kind] = (TOTAL + (stage * 8 + kind) * 26 + totals[kind]) * 8 + TALON_SUM
    return found + len(totals)
