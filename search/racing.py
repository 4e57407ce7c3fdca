"""Choosing among plans by a race: the close ones are played out on the same guessed deals."""

from collections.abc import Iterable
from math import sqrt
from statistics import NormalDist, fmean
from typing import NamedTuple

from search.kernels import lookahead, network, planning
from search.kernels.board import Integers
from search.kernels.lookahead import Sampling
from search.kernels.planning import IS_OPEN_AT, KEY_AT, ONE_CARD, PARENT_AT, WORTH_AT
from search.kernels.situation import (
    BASES_IN_ROW,
    DRAWING,
    HOME_BEFORE_AT,
    MOVE_AT,
    PENDING_IN_ROW,
    TALON_IN_ROW,
)
from search.kernels.vectors import Floats
from search.stretch import Stretch

WORTH_GOING_ON = 0.05  # cards that a plan must promise, if it neither stops nor shows a card
RATING_BATCHES = 0.5  # the network's own rating counts as this many batches in a race
A_STEP, A_DRAW = 0.002, 0.15  # cards held against each step, and against ending in a draw
HURRIED_FINALISTS, HURRIED_BATCHES = 5, 3
ROUNDING = 1e-6
_NORMAL = NormalDist()


class Effort(NamedTuple):
    margin: float = 5.0  # cards behind the network's favourite, beyond which a plan is dropped
    finalists: int = 5
    batches: int = 16  # of guessed deals, with a comparison after each
    stock_unseen: Sampling = Sampling(12, 8, 0.8, 0, 0, 0.0, 24, 0.5)
    stock_known: Sampling = Sampling(12, 7, 0.75, 12, 1000, 0.25, 80, 0.8)
    breadth: int = 400  # of the search that finds the plans
    worth_a_batch: float = 0.008  # a rival races on while more guesses would gain this many cards


class Plan(NamedTuple):
    cards: float  # the count to expect if the network played on
    end: Integers
    steps: list[tuple[int, int]]  # each move, and what is home just before it
    is_stop: bool = False

    @property
    def key(self) -> int:
        return int(self.end[KEY_AT])


class Survey(NamedTuple):
    """What can be done from a position before another card turns up."""

    plans: list[Plan]  # the network's favourite first
    stop: Plan
    keys: set[int]  # of the situations within reach


class Racer:
    """Finds plans and races them. What it caches saves time and changes no result."""

    def __init__(self, weights: Floats, effort: Effort) -> None:
        self.effort = effort
        self.work_done = 0  # in guesses played and surveys made, for those who keep a budget
        self._network, self._work = network.with_scratch(weights), lookahead.scratch()
        self._sampled: dict[tuple[int, int, Sampling], tuple[float, float]] = {}

    def survey(self, stretch: Stretch, row: Integers) -> Survey:
        work, effort = self._work, self.effort
        work.rows[0] = row
        _, size = planning.plan(
            self._network,
            work.rows,
            work.ways,
            stretch.deal,
            stretch.rules.draw,
            effort.breadth,
            1.0,
        )
        self.work_done += 1 + size // 32
        tree = work.rows[:size].tolist()
        worths = _worths(tree)
        closed = (n for n, node in enumerate(tree) if not node[IS_OPEN_AT] | node[PENDING_IN_ROW])
        stop = max(closed, key=worths.__getitem__)
        ends = [n for n in worths if _is_worth_following(tree, n, worths[n] - worths[stop])]
        ends.sort(key=lambda n: (-round(worths[n], 1), len(_steps(tree, n))))
        close = [n for n in ends[: effort.finalists] if worths[n] > worths[ends[0]] - effort.margin]
        return Survey(
            [Plan(worths[n], work.rows[n].copy(), _steps(tree, n)) for n in close],
            Plan(worths[stop], work.rows[stop].copy(), _steps(tree, stop), is_stop=True),
            {node[KEY_AT] for node in tree},
        )

    def ranked(self, stretch: Stretch, survey: Survey, *, is_hurried: bool = False) -> list[Plan]:
        """The plans that beat stopping, best first, and then the best way to stop."""
        plans, stop = survey.plans, survey.stop
        if stop.cards == 52:
            return [stop]
        if plans and plans[0].cards > lookahead.AS_GOOD_AS_WON:
            return [*plans, stop]
        if is_hurried:
            plans = self._raced(stretch, plans[:HURRIED_FINALISTS], HURRIED_BATCHES)
        else:
            plans = self._raced(stretch, plans, self.effort.batches)
        return [*(plan for plan in plans if plan.cards >= stop.cards - ROUNDING), stop]

    def trials(self, stretch: Stretch, end: Integers, batches: Iterable[int]) -> list[float]:
        """The mean count of each of these batches of guesses, played on from a plan's end."""
        return [self.sample(stretch, end, batch)[0] for batch in batches]

    def sample(
        self, stretch: Stretch, end: Integers, batch: int, how: Sampling | None = None
    ) -> tuple[float, float]:
        effort = self.effort
        how = how or (effort.stock_known if stretch.is_stock_known else effort.stock_unseen)
        key = (stretch.seed + batch, int(end[KEY_AT]), how)
        if key not in self._sampled:
            self.work_done += how.guesses
            self._sampled[key] = lookahead.sample(
                self._network,
                self._work,
                stretch.start,
                end,
                stretch.deal,
                stretch.rules.draw,
                key[0],
                how,
            )
        return self._sampled[key]

    def _raced(self, stretch: Stretch, plans: list[Plan], batches: int) -> list[Plan]:
        racing = list(range(len(plans)))
        dropped: list[int] = []
        merits: list[list[float]] = [[] for _ in plans]
        cards = [plan.cards for plan in plans]

        def standing(n: int) -> float:
            total = sum(merits[n]) + RATING_BATCHES * plans[n].cards
            return total / (len(merits[n]) + RATING_BATCHES) - _oddness(plans[n])

        for batch in range(batches):
            if len(racing) < 2:
                break
            for n in racing:
                expected, merit = self.sample(stretch, plans[n].end, batch)
                merits[n].append(merit)
                cards[n] += (expected - cards[n]) / (batch + 1 + RATING_BATCHES)
            racing.sort(key=standing, reverse=True)
            leader, stake = racing[0], _stake(stretch.home, cards[racing[0]])
            for rival in racing[:0:-1]:
                error = _error(merits[leader], merits[rival], stake)
                if _hope(standing(leader) - standing(rival), error) < self.effort.worth_a_batch:
                    racing.remove(rival)
                    dropped.insert(0, rival)
        return [plans[n]._replace(cards=cards[n]) for n in racing + dropped]


def _worths(tree: list[list[int]]) -> dict[int, float]:
    """The best worth known to follow from each row, for the rows up to a first reveal."""
    worths: dict[int, float] = {}
    for n, node in enumerate(tree):
        first = n
        while tree[tree[first][PARENT_AT]][PENDING_IN_ROW]:
            first = tree[first][PARENT_AT]
        worths[first] = max(worths.get(first, 0), node[WORTH_AT] / ONE_CARD)
    return worths


def _is_worth_following(tree: list[list[int]], n: int, gain: float) -> bool:
    """Whether a plan shows a card, or gains by moving one from where it was dealt.

    Either can happen only so often, so following such plans ends.
    """
    start, end = tree[0], tree[n]
    if end[PENDING_IN_ROW]:
        return True
    is_progress = any(end[part] != start[part] for part in (TALON_IN_ROW, BASES_IN_ROW))
    return bool(end[IS_OPEN_AT]) and is_progress and gain > WORTH_GOING_ON


def _steps(tree: list[list[int]], n: int) -> list[tuple[int, int]]:
    steps = []
    while n:
        steps.append((tree[n][MOVE_AT], tree[n][HOME_BEFORE_AT]))
        n = tree[n][PARENT_AT]
    return steps[::-1]


def _oddness(plan: Plan) -> float:
    """A small penalty for length and for ending in a draw, so that the plainer plan wins a tie."""
    return A_STEP * len(plan.steps) + A_DRAW * bool(plan.end[PENDING_IN_ROW] == DRAWING)


def _stake(home: int, cards: float) -> float:
    """The expected spread between two plans' batches. It is largest when a win is in doubt."""
    return 0.06 * sqrt(max(cards - home, 0) * (52 - cards))


def _error(leader: list[float], rival: list[float], stake: float) -> float:
    leads = [ahead - behind for ahead, behind in zip(leader, rival, strict=True)]
    mean = fmean(leads)
    squares = sum((lead - mean) ** 2 for lead in leads) + stake**2
    return sqrt(squares) / len(leads) + ROUNDING


def _hope(lead: float, error: float) -> float:
    """The cards gained on average by learning for sure whether a rival beats the leader."""
    return error * _NORMAL.pdf(lead / error) - lead * _NORMAL.cdf(-lead / error)
