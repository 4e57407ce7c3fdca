"""The coach. It is given a position, which holds no hidden card, and nothing else."""

import hashlib
from collections.abc import Iterator
from functools import cache, reduce
from itertools import islice
from math import sqrt
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import numpy as np

from search import lines
from search.encoding import CARDS, CODE_OF, encode, home_of
from search.kernels import lookahead, network, situation
from search.kernels.board import NO_CARD, ONE_DEEPER, TALON_AT, TO_HOME, Integers
from search.kernels.lookahead import Sampling
from search.lines import Intent
from solitaire.decks import Deck
from solitaire.games.klondike import COLUMNS, FOUNDATIONS, Klondike, can_go_up
from solitaire.moves import DRAW, Move
from solitaire.position import Position

NETWORKS = Path(__file__).parent / "networks"


class Effort(NamedTuple):
    margin: float = 5.0  # cards behind the network's favourite, beyond which a choice is dropped
    finalists: int = 5
    batches: int = 16  # of guessed deals, with a comparison after each
    stock_unseen: Sampling = Sampling(12, 10, 0.85, 0, 0, 0.0)
    stock_known: Sampling = Sampling(12, 10, 0.85, 4, 1000, 0.4)


USUAL = Effort()
APPRAISAL_BATCHES = 80
ROUNDING = 1e-6


class Choice(NamedTuple):
    expected_cards: float
    aim: Intent | None  # None is a draw that shows new cards
    plan: list[Move]  # the moves that carry it out; empty if it is best to stop


def network_path(rules: Klondike) -> Path:
    passes = "unlimited" if rules.passes is None else f"pass{rules.passes}"
    return NETWORKS / f"draw{rules.draw}-{passes}.npy"


@cache
def _weights(rules: Klondike) -> network.Floats:
    weights: network.Floats = np.load(network_path(rules)).astype(np.float32)
    return weights


class Coach:
    """Its advice depends on the position alone. It keeps results only to save time."""

    def __init__(self, rules: Klondike, effort: Effort = USUAL) -> None:
        self.rules, self.effort = rules, effort
        self._network = network.with_scratch(_weights(rules))
        self._work = lookahead.scratch()
        self._sampled: dict[tuple[int, bytes], tuple[float, float]] = {}

    def advise(self, position: Position) -> Choice:
        if finish := self.rules.finish(position):
            rising = next(move for move in finish if move.target in FOUNDATIONS)
            card = reduce(self.rules.apply, finish[: finish.index(rising)], position).top(
                rising.source
            )
            return Choice(len(position.faces), card and Intent(card, to_home=True), finish)
        start, deal, rows = self._choices(position)
        home = int(start[situation.HOME_IN_ROW])
        settled = _plan(self.rules, position, home, None) or []
        count = home.bit_count()
        if (
            (top := position.top("W"))
            and can_go_up(position, top)
            and self.rules.is_safe(position, Move("W", "F" + top.suit))
        ):
            rows = (
                rows[rows[:, situation.MOVE_AT] == CODE_OF[top] + TO_HOME]
                if len(rows) > 1
                else rows
            )
        for expected, row in self._ranked(start, deal, rows):
            if expected < count - ROUNDING:
                continue
            move = int(row[situation.MOVE_AT])
            aim = None if move == NO_CARD else Intent(CARDS[move % TO_HOME], move >= TO_HOME)
            plan = _plan(self.rules, position, int(row[situation.HOME_BEFORE_AT]), aim)
            if plan is not None:
                return Choice(max(expected, count), aim, plan if aim else [*plan, DRAW])
        return Choice(count, None, settled)

    def play(self, deck: Deck) -> tuple[int, list[Move]]:
        """Follow the advice to the end of a deal."""
        position, line = self.rules.replay(deck), []
        while plan := self.advise(position).plan:
            line.append(plan[0])
            position = self.rules.apply(position, plan[0]).reveal(deck)
        return self.rules.score(position), line

    def appraise(self, position: Position) -> float:
        """The cards to expect from here, with more care than a hint has time for."""
        start, deal, rows = self._choices(position)
        best = [row for _, row in islice(self._ranked(start, deal, rows), 2)]
        return max(
            [
                int(start[situation.HOME_IN_ROW]).bit_count(),
                *(self._sample_well(start, row, deal) for row in best),
            ]
        )

    def appraise_move(self, position: Position, move: Move | None) -> float:
        """The cards to expect after a move, before seeing what it turns up. None ends the deal."""
        if move is None:
            return self.rules.score(position)
        after = self.rules.apply(position, move)
        if not after.awaited:
            return self.appraise(after)
        start, deal, _ = self._choices(position)
        # From the board as it stands: the player may have left cards that the coach sends up.
        up, bases, home, depths = encode(self.rules, position, position.faces).board
        pending = situation.DRAWING
        if move != DRAW:
            column, base = (
                COLUMNS.index(move.source),
                1 << CODE_OF[position.showing(move.source)[0]],
            )
            bases, depths, pending = bases ^ base, depths - int(ONE_DEEPER[column]), 1 << column
            up, home = (up ^ base, home | base) if move.target in FOUNDATIONS else (up, home)
        row = np.array([up, bases, home, depths, *start[4:8], pending, 0, 0], np.int64)
        return self._sample_well(start, row, deal)

    def _sample_well(self, start: Integers, row: Integers, deal: Integers) -> float:
        seed = _seed(start, deal)
        return fmean(
            self._sample(start, row, deal, seed + batch)[0] for batch in range(APPRAISAL_BATCHES)
        )

    def _choices(self, position: Position) -> tuple[Integers, Integers, Integers]:
        board, deal, talon, cursor, turns = encode(self.rules, position, position.faces)
        seen = sum(code >= 0 for code in deal[TALON_AT : TALON_AT + talon.bit_count()].tolist())
        start = np.array([*board, talon, cursor, turns, seen, 0, 0, 0], np.int64)
        work = self._work
        found = situation.list_choices(start, deal, self.rules.draw, work.rows, work.ways)
        return start, deal, work.rows[:found].copy()

    def _ranked(
        self, start: Integers, deal: Integers, rows: Integers
    ) -> Iterator[tuple[float, Integers]]:
        """The choices, best first. Close ones race on guessed deals until one is clearly ahead."""
        effort, draw = self.effort, self.rules.draw
        guesses = [lookahead.estimate(self._network, row, deal, draw) for row in rows]
        order = sorted(range(len(rows)), key=lambda index: -guesses[index])
        racing = [
            i for i in order[: effort.finalists] if guesses[i] > guesses[order[0]] - effort.margin
        ]
        seed = _seed(start, deal)
        merits: dict[int, list[float]] = {index: [] for index in racing}
        for batch in range(effort.batches):
            if len(racing) < 2:
                break
            for index in racing:
                expected, merit = self._sample(start, rows[index], deal, seed + batch)
                merits[index].append(merit)
                guesses[index] += (expected - guesses[index]) / (batch + 2)
            racing.sort(key=lambda index: -sum(merits[index]))
            racing[1:] = [i for i in racing[1:] if not _is_settled(merits[racing[0]], merits[i])]
        for index in racing + [index for index in order if index not in racing]:
            yield guesses[index], rows[index]

    def _sample(
        self, start: Integers, row: Integers, deal: Integers, seed: int
    ) -> tuple[float, float]:
        key = (seed, row.tobytes())
        if key not in self._sampled:
            is_known = not start[situation.TALON_IN_ROW] >> start[situation.SEEN_IN_ROW]
            how = self.effort.stock_known if is_known else self.effort.stock_unseen
            self._sampled[key] = lookahead.sample(
                self._network, self._work, start, row, deal, self.rules.draw, seed, how
            )
        return self._sampled[key]


def _seed(start: Integers, deal: Integers) -> int:
    """From what is known alone. Not from the cursor, so that a plan holds while it draws."""
    return int.from_bytes(
        hashlib.sha256(start[: situation.TALON_IN_ROW + 1].tobytes() + deal.tobytes()).digest()[:7],
        "little",
    )


def _is_settled(leader: list[float], rival: list[float]) -> bool:
    """Whether more guesses are unlikely to show the rival ahead by enough to matter."""
    leads = [ahead - behind for ahead, behind in zip(leader, rival, strict=True)]
    size, mean = len(leads), sum(leads) / len(leads)
    if size < 2:
        return False
    error = sqrt(sum((lead - mean) ** 2 for lead in leads) / (size - 1) / size)
    return mean + 0.02 >= (1.5 + 6 / size) * error


def _plan(rules: Klondike, position: Position, home: int, aim: Intent | None) -> list[Move] | None:
    """Bring the foundations to `home`, then carry out the aim. None if the cards will not go so."""
    plan: list[Move] = []
    while differing := home ^ home_of(position):
        rising = [Intent(CARDS[code], True) for code in range(52) if (differing & home) >> code & 1]
        falling = [
            Intent(CARDS[code], False) for code in range(52) if (differing & ~home) >> code & 1
        ]
        possible = (lines.moves_for(rules, position, step) for step in rising + falling[::-1])
        moves = next(filter(None, possible), None)
        if moves is None:
            return None
        plan += moves
        for move in moves:
            position = rules.apply(position, move)
    moves = lines.moves_for(rules, position, aim) if aim else []
    return None if moves is None else plan + moves
