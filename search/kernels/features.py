"""A situation as the network sees it: a list of weight rows, each added to one of six sums.

There is a sum for each suit, which all use the same rows; one for how the cards fit together; and
one for the talon and the totals. No feature names a suit, so what is learned of one holds for all.
Only cards that have been shown are read.
"""

from itertools import accumulate
from math import prod

from search.kernels import prospects
from search.kernels import talon as talons
from search.kernels.board import (
    ALL,
    CLUBS,
    COLUMN_OF,
    COLUMNS,
    KINGS,
    TALON_AT,
    Board,
    Integers,
    depth,
    next_home,
    uncovered,
)
from search.kernels.compiler import count, inline, lowest, part
from search.kernels.prospects import LISTED, LISTS_END, NUMBER_OF, Prospects, movable, widened
from search.kernels.situation import DRAWING, Situation

SUMS, FITTING_SUM, TALON_SUM = 6, 4, 5
MAX_FEATURES = 320
FATE_OF, KIND_OF, SCRATCH_SIZE = LISTS_END, LISTS_END + 52, LISTS_END + 108

# Where a card is. A base adds its depth; a talon card adds 3 * its reach and its place in a triple.
UNSEEN, BUILT_OPEN, BUILT_COVERED, IN_TALON, PLACES = 0, 8, 9, 10, 22
BURIED, SKIPPED, COMING, ON_TOP = range(4)
KINDS = 6  # the same more coarsely: unseen, base, built, on offer, out of reach, home
STAGES = 4  # turn-overs left, with the first pass of unlimited play apart
# How much a card is wanted, how soon it could go home, and how soon it could find a carrier.
WANTS, HOPES = 3, 4 * 5

_SHAPES = (
    (STAGES, PLACES, 13),
    (PLACES, WANTS, HOPES, 3),
    (STAGES, 14),
    (STAGES, PLACES, 13, 2),
    (KINDS, KINDS + 1, KINDS + 1, KINDS, 2),
    (STAGES, PLACES - IN_TALON, 4, 3, 2, WANTS),
    (STAGES, 8, HOPES + 1),
    (STAGES, 13, 26),
)
_STARTS = list(accumulate(map(prod, _SHAPES), initial=0))
GAP, FATE, HEIGHT, RANK, FAMILY, TRIPLE, COLUMN, TOTAL, FEATURES = _STARTS


@inline
def _place_board(board: Board, deal: Integers, places: Integers) -> int:
    """Note each card's place, ignoring the talon. Returns the bases with no card under them."""
    built, open_pairs, alone = board.up & ~board.bases, uncovered(board), 0
    for card in range(52):
        places[card] = (built >> card & 1) * (BUILT_COVERED - (open_pairs >> card & 1))
    bases = board.bases
    while bases:
        card = lowest(bases)
        bases &= bases - 1
        places[card] = depth(board, deal[COLUMN_OF + card])
        alone |= (places[card] == 1) << card
    return alone


@inline
def _place_talon(
    here: Situation, deal: Integers, draw: int, places: Integers
) -> tuple[int, int, int]:
    """List the known talon. Returns its cards, those offered this pass, and those in any pass."""
    _, talon, cursor, turns, seen, pending = here
    on_top = 0 if pending & DRAWING else talons.last(talons.waste(talon, cursor))
    coming = on_top if talon >> seen else talons.tops(talon, cursor, draw)
    ever = coming | (talons.tops(talon, 0, draw) if turns else 0)
    slots, number, third, cards, now, later = talons.waste(talon, seen), 0, 0, 0, 0, 0
    while slots:
        slot = lowest(slots)
        slots &= slots - 1
        card = deal[TALON_AT + slot]
        reach = (slot >= cursor) * (SKIPPED + (coming >> slot & 1)) + ON_TOP * (on_top >> slot & 1)
        places[card] = IN_TALON + 3 * reach + (third if (talon >> slot > 1) & (draw > 1) else 2)
        places[LISTED + number], places[NUMBER_OF + card] = card, number
        cards |= 1 << card
        now |= (coming >> slot & 1) << number
        later |= (ever >> slot & 1) << number
        number, third = number + 1, (third + 1) * (third < 2)
    return cards, now, later


@inline
def _note_fates(
    places: Integers,
    stages: tuple[Prospects, Prospects, Prospects, Prospects],
    wants: tuple[int, int],
) -> None:
    at_once, this_pass, any_pass, at_best = stages
    soon, later = (
        this_pass.home | next_home(this_pass.home),
        any_pass.home | next_home(any_pass.home),
    )
    ever = at_best.home | next_home(at_best.home)
    for card in range(52):
        want = (wants[0] >> card & 1) + (wants[1] >> card & 1)
        rises = (soon >> card & 1) + (later >> card & 1) + (ever >> card & 1)
        fits = (at_once.fitting >> card & 1) + (this_pass.fitting >> card & 1)
        fits += (any_pass.fitting >> card & 1) + (at_best.fitting >> card & 1)
        places[FATE_OF + card] = want << 5 | rises * 5 + fits


@inline
def _note_kinds(places: Integers, board: Board, in_talon: int, on_offer: int) -> None:
    ones = board.bases | on_offer | board.home
    twos, fours = board.up & ~board.bases | on_offer, in_talon & ~on_offer | board.home
    for card in range(52):
        places[KIND_OF + card] = (
            (ones >> card & 1) | (twos >> card & 1) << 1 | (fours >> card & 1) << 2
        )
    for card in range(52, 56):
        places[KIND_OF + card] = KINDS  # what a King would lie on


@inline
def _describe_suit(
    features: Integers, found: int, places: Integers, stage: int, suit: int, home: int, fits: int
) -> int:
    height = count(home & CLUBS << suit)
    features[found] = (HEIGHT + stage * 14 + height) * 8 + suit
    left = 13 - height
    for gap in range(left):
        card, at = 4 * (height + gap) + suit, found + 1 + 2 * gap
        where, fate, fit = places[card], places[FATE_OF + card], fits >> card & 1
        first, second = places[KIND_OF + (card ^ 2) + 4], places[KIND_OF + (card ^ 3) + 4]
        family = (places[KIND_OF + card] * (KINDS + 1) + min(first, second)) * (KINDS + 1)
        family = (family + max(first, second)) * KINDS + places[KIND_OF + (card ^ 1)]
        hopes = (where * WANTS + (fate >> 5)) * HOPES + (fate & 31)
        features[at] = (GAP + (stage * PLACES + where) * 13 + gap) * 8 + suit
        features[at + 1] = (FATE + hopes * 3 + min(gap, 2)) * 8 + suit
        ranked = ((stage * PLACES + where) * 13 + height + gap) * 2 + fit
        features[at + 2 * left] = (RANK + ranked) * 8 + FITTING_SUM
        features[at + 2 * left + 1] = (FAMILY + family * 2 + fit) * 8 + FITTING_SUM
    return found + 1 + 4 * left


@inline
def _describe_triples(
    features: Integers, places: Integers, size: int, stage: int, uses: tuple[int, int, int, int]
) -> None:
    playable, hopeful, possible, shifting = uses
    levers = 0
    for number in range(size):
        card = places[LISTED + number]
        use = (playable >> card & 1) + (hopeful >> card & 1) + (possible >> card & 1)
        cover_goes = (number + 1 < size) & hopeful >> places[LISTED + min(number + 1, size - 1)]
        row = ((stage * (PLACES - IN_TALON) + places[card] - IN_TALON) * 4 + use) * 3 + min(
            levers, 2
        )
        row = (row * 2 + cover_goes) * WANTS + (places[FATE_OF + card] >> 5)
        features[number] = (TRIPLE + row) * 8 + TALON_SUM
        levers += shifting >> card & 1  # playing one of these shifts the triples after it


@inline
def _describe_columns(
    features: Integers, found: int, places: Integers, stage: int, here: Situation
) -> int:
    bases, pending = here.board.bases, here.pending & DRAWING - 1
    while bases:
        card = lowest(bases)
        bases &= bases - 1
        row = (stage * 8 + places[card]) * (HOPES + 1) + (places[FATE_OF + card] & 31)
        features[found] = (COLUMN + row) * 8 + TALON_SUM
        found += 1
    while pending:
        row = (stage * 8 + depth(here.board, lowest(pending))) * (HOPES + 1) + HOPES
        pending &= pending - 1
        features[found] = (COLUMN + row) * 8 + TALON_SUM
        found += 1
    return found


@part
def describe(
    here: Situation, deal: Integers, draw: int, places: Integers, features: Integers
) -> int:
    """Fill `features` with row * 8 + sum, and return how many there are. `places` is scratch."""
    board, talon, cursor, turns, seen, pending = here
    hidden_stock = count(talon >> seen)
    stage = turns - 1 if turns == talons.UNLIMITED and hidden_stock else turns
    spaces = COLUMNS - count(board.up & (board.bases | KINGS)) - count(pending & DRAWING - 1)
    alone = _place_board(board, deal, places)
    in_talon, now, later = _place_talon(here, deal, draw, places)
    size = count(in_talon)

    at_once = prospects.at_hand(board, spaces > 0)
    this_pass = widened(at_once, now, board, alone, in_talon, places)
    any_pass = widened(this_pass, later, board, alone, in_talon, places)
    at_best = widened(any_pass, (1 << size) - 1, board, alone, in_talon, places)
    playable = at_once.fitting | next_home(board.home)
    wants = prospects.wanted(board.bases & ~alone & ~playable, in_talon, board.up)
    _note_fates(places, (at_once, this_pass, any_pass, at_best), wants)
    _note_kinds(places, board, in_talon, any_pass.loose & in_talon)

    hopeful = any_pass.fitting | any_pass.home | next_home(any_pass.home)
    shifting = movable(this_pass) if turns == 1 else movable(any_pass)
    _describe_triples(
        features, places, size, stage, (playable, hopeful, movable(at_best), shifting)
    )
    found = _describe_columns(features, size, places, stage, here)
    unseen = ALL & ~(board.up | board.home | in_talon)
    totals = (
        52 - count(board.up | board.home) - count(talon),
        hidden_stock,
        count(talon),
        count(talon >> cursor),
        spaces * 2 + (pending == DRAWING),
        min(count(any_pass.home & ~board.home), 25),
        min(count(at_best.home & ~board.home), 25),
        count(movable(any_pass) & board.bases & ~alone) + min(count(pending & DRAWING - 1), 3) * 6,
        count(movable(at_best) & board.bases & ~alone),
        count(movable(any_pass) & in_talon),
        25 * count(unseen & playable) // max(count(unseen), 1),
        25 * count(unseen & hopeful) // max(count(unseen), 1),
        count(unseen & wants[0]),
    )
    for kind in range(len(totals)):
        row = (stage * len(totals) + kind) * 26 + min(totals[kind], 25)
        features[found + kind] = (TOTAL + row) * 8 + TALON_SUM
    found += len(totals)
    for suit in range(4):
        found = _describe_suit(features, found, places, stage, suit, board.home, at_once.fitting)
    return found
