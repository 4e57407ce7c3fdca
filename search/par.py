"""Par: the most cards that can reach the foundations, with every card known."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from search import lines
from search.encoding import CARDS, encode
from search.kernels import solver
from search.kernels.board import TO_HOME
from search.lines import Intent
from solitaire.decks import Deck
from solitaire.games.klondike import Klondike
from solitaire.moves import Move
from solitaire.position import Position

TABLE_ROW_BYTES = 16
_FIRST_TABLE_ROWS = 1 << 11


class Budget(NamedTuple):
    nodes: int = 40_000_000
    table_bytes: int = 1 << 29


AMPLE = Budget()


class Par(NamedTuple):
    cards: int
    proven: bool  # if not, the budget ran out and par is at least `cards`
    line: list[Move]


class Found(NamedTuple):
    cards: int
    proven: bool
    intents: list[Intent]


def solve(rules: Klondike, deck: Deck, budget: Budget = AMPLE, *, trim: bool = False) -> Par:
    start = rules.replay(deck)
    return with_line(
        rules, start, deck, _search(rules, start, deck, budget, 0, len(deck)), trim=trim
    )


def reach(
    rules: Klondike, position: Position, deck: Deck, cards: int, budget: Budget = AMPLE
) -> Par:
    """A line from this position to at least `cards`, or else the present count and no line."""
    found = look_for(rules, position, deck, cards, budget)
    if found.cards < cards:
        return Par(rules.score(position), found.proven, [])
    return with_line(rules, position, deck, found, trim=True)


def look_for(rules: Klondike, position: Position, deck: Deck, cards: int, budget: Budget) -> Found:
    """Search for a way to reach `cards`, without spending time on writing out its moves."""
    return _search(rules, position, deck, budget, cards - 1, cards)


def compile_kernels(rules: Klondike, deck: Deck) -> None:
    solve(rules, deck, Budget(nodes=1))
    solver.copy_table(np.zeros((2, 2), np.int64), np.zeros((4, 2), np.int64))


def with_line(rules: Klondike, position: Position, deck: Deck, found: Found, *, trim: bool) -> Par:
    laid_open = position._replace(faces=deck)
    played = lines.play_out(rules, laid_open, found.intents)
    if played is None or rules.score(played[1]) != found.cards:
        raise AssertionError(f"The search's line does not reach its count of {found.cards}.")
    return Par(
        found.cards,
        found.proven,
        lines.trim(rules, laid_open, found.intents) if trim else played[0],
    )


def _search(
    rules: Klondike, position: Position, deck: Deck, budget: Budget, beat: int, enough: int
) -> Found:
    board, deal, talon, cursor, turns = encode(rules, position, deck)
    work = solver.workspace()
    work.progress[[solver.BEST, solver.BUDGET]] = beat, budget.nodes
    solver.begin(work, board, deal, talon, cursor, turns, rules.draw, enough)
    table = np.zeros((_FIRST_TABLE_ROWS, 2), np.int64)
    while (
        outcome := solver.search(work, table, deal, rules.draw, rules.passes is None)
    ) == solver.TABLE_FULL:
        rows = len(table) * (4 if len(table) < 1 << 21 else 2)
        if rows * TABLE_ROW_BYTES > budget.table_bytes:
            break
        larger = np.zeros((rows, 2), np.int64)
        solver.copy_table(table, larger)
        table = larger
    steps = work.best_line[: work.progress[solver.BEST_LENGTH]].tolist()
    cards = max(int(work.progress[solver.BEST]), rules.score(position))
    return Found(cards, outcome == solver.FINISHED, list(_intents(board.home, steps)))


def _intents(home: int, steps: list[list[int]]) -> Iterator[Intent]:
    for move, home_before in steps:
        while coming_back := home & ~home_before:
            code = coming_back.bit_length() - 1
            home ^= 1 << code
            yield Intent(CARDS[code], to_home=False)
        code, to_home = move % TO_HOME, move >= TO_HOME
        home |= to_home << code
        yield Intent(CARDS[code], to_home)
