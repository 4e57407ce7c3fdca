"""What each of a player's decisions cost, on what could be seen at the time.

A stretch between reveals begins with the coach's best plan. A move costs something only if it puts
that plan out of reach, and then it costs what the plan is worth beyond the best that is left.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import inf, sqrt
from statistics import fmean, stdev
from typing import NamedTuple

from search import luck, reasons
from search.coach import Choice, Coach
from search.racing import Plan
from search.stretch import Stretch
from solitaire.games.klondike import Klondike
from solitaire.moves import Move
from solitaire.position import Position

MISTAKE_CARDS = 0.75  # smaller losses are counted, but are not worth a player's attention
STANDARD_ERRORS = 2.5  # a mistake's loss must be at least this many standard errors
# Luck is valued at the coach's strength, and ordinary play makes less of it. Any price averages 0.
LUCK_PRICE = 0.55
GLANCE, CLOSE_LOOK = 2, 8  # batches of guesses
WORTH_A_CLOSE_LOOK = 0.45  # cards that a glance must show as lost
# Losses are priced from this batch on, which no race reaches: a race's winner looks better than it
# is on the guesses that chose it.
FRESH_BATCH = 1000
# Limits on work, in guesses played. Past UNHURRIED, or the work of the coach's own game if that is
# more, races are cut short. Past BUDGET, losses are added up but no more mistakes are named.
UNHURRIED, BUDGET = 2_000, 40_000


class Cost(NamedTuple):
    cards: float
    error: float = 0.0

    @property
    def is_clear(self) -> bool:
        return self.cards >= max(MISTAKE_CARDS, STANDARD_ERRORS * self.error)


class Mistake(NamedTuple):
    moves_made: int  # before the mistake
    move: Move | None  # None if the player stopped too soon
    plan: list[Move]  # what the coach would have played instead
    lost_cards: float
    reason: str


class Judgement(NamedTuple):
    mistakes: list[Mistake]
    losses: list[float]  # of each move, and then of stopping; one may be below 0 by chance
    expected: list[float]  # the count to expect in each position
    luck_cards: float
    average_cards: float = 0.0  # the coach's average, which luck and losses are counted from

    @property
    def lost_cards(self) -> float:
        """The sum of all losses, but never less than the mistakes' own sum."""
        return max(sum(self.losses), sum(mistake.lost_cards for mistake in self.mistakes), 0.0)


def judge(coach: Coach, positions: Sequence[Position], moves: Sequence[Move]) -> Judgement:
    """Judge every move of a deal. `positions` has the start, then the position after each move."""
    found = Judgement([], [0.0] * len(positions), [], 0.0, coach.average_cards)
    unseen = [position.faces.count(None) for position in positions]
    firsts = [0, *(at for at in range(1, len(positions)) if unseen[at] < unseen[at - 1])]
    began_at = coach.racer.work_done
    for first, after in pairwise([*firsts, len(positions)]):
        _Judge(coach, positions[first:after], moves[first:after], began_at).report(found, first)
    return found._replace(luck_cards=LUCK_PRICE * sum(luck.through(coach, positions, moves)))


def cost_of(coach: Coach, position: Position, move: Move) -> Cost:
    """The cards that one move loses against the coach's plan, if the coach plays on after it."""
    stretch, after = Stretch(coach.rules, position), coach.rules.apply(position, move)
    choice, best = coach.choose(stretch, position)
    if choice.plan[:1] == [move]:
        return Cost(0.0)
    if after.awaited:
        return _cost(coach, stretch, best, Plan(0.0, stretch.row(position, move), []))
    return _cost(coach, stretch, best, _best_left(coach, stretch, after, best))


def is_idle(rules: Klondike, position: Position, move: Move) -> bool:
    """Whether a move changes nothing that matters, since another move can reverse it.

    Such are moving a run between twins, and moving a built card to or from its foundation.
    """
    stretch, after = Stretch(rules, position), rules.apply(position, move)
    is_of_the_stock = "S" in (move.source, move.target)
    return not (is_of_the_stock or after.awaited) and stretch.key(after) == stretch.key(position)


class _Judge:
    """Judges the moves of one stretch, which ends when a card is shown or the player stops."""

    def __init__(
        self, coach: Coach, positions: Sequence[Position], moves: Sequence[Move], began_at: int
    ) -> None:
        self.coach, self.positions, self.moves = coach, positions, list(moves)
        self._began_at = began_at
        self.stretch = Stretch(coach.rules, positions[0])
        last = moves[-1] if len(moves) == len(positions) else None
        end = self.stretch.row(positions[-1], last)
        self.outcome = Plan(coach.rules.score(positions[-1]), end, [], is_stop=last is None)
        self._opening = self._choose(self.stretch, 0)

    @property
    def _work_done(self) -> int:
        return self.coach.racer.work_done - self._began_at

    def _choose(self, stretch: Stretch, at: int) -> tuple[Choice, Plan]:
        is_hurried = self._work_done > max(self._began_at, UNHURRIED)
        return self.coach.choose(stretch, self.positions[at], is_hurried=is_hurried)

    def report(self, found: Judgement, first: int) -> None:
        """Add this stretch's findings to `found`. `first` is the number of moves before it."""
        expected = self._opening[0].expected_cards
        for at, cost in self._costs():
            found.losses[first + at] = cost.cards
            if cost.is_clear and (mistake := self._mistake(at, cost)):
                found.mistakes.append(mistake._replace(moves_made=first + at))
        for at in range(len(self.positions)):
            found.expected.append(min(max(expected, 0), 52))
            expected -= found.losses[first + at]

    def _costs(self) -> Iterator[tuple[int, Cost]]:
        coach, stretch, last = self.coach, self.stretch, len(self.positions) - 1
        start, best = self._leaving_the_coach()
        if best is None:
            return
        is_worth_tracing = _is_worth_a_close_look(coach, stretch, best, self.outcome)
        for at in range(start, last):
            if not is_worth_tracing or self._work_done > BUDGET:
                # The loss is put on the last move, with an infinite error so that it is no mistake.
                yield last, Cost(_cost(coach, stretch, best, self.outcome).cards, inf)
                return
            former, best = best, _best_left(coach, stretch, self.positions[at + 1], best)
            yield at, _cost(coach, stretch, former, best)
        yield last, _cost(coach, stretch, best, self.outcome)

    def _leaving_the_coach(self) -> tuple[int, Plan | None]:
        """The first of the coach's plans that the player did not finish, and where it began."""
        at = 0
        while at < len(self.positions):
            choice, best = self._choose(self.stretch, at) if at else self._opening
            if not choice.plan or self.moves[at : at + len(choice.plan)] != choice.plan:
                return at, best
            at += len(choice.plan)
        return at, None

    def _mistake(self, at: int, cost: Cost) -> Mistake | None:
        """The mistake made at this move, or None if the coach would do the same or stop."""
        position, move = self.positions[at], self.moves[at] if at < len(self.moves) else None
        choice = (self._choose(Stretch(self.coach.rules, position), at) if at else self._opening)[0]
        if choice.plan[:1] in ([], [move]):
            return None
        reason = reasons.explain(self.coach.rules, position, choice)
        return Mistake(at, move, choice.plan, cost.cards, reason)


def _are_alike(one: Plan, other: Plan) -> bool:
    if one.is_stop or other.is_stop:
        return one.is_stop and other.is_stop and one.cards == other.cards
    return one.key == other.key


def _best_left(coach: Coach, stretch: Stretch, position: Position, plan: Plan) -> Plan:
    """The best plan from this position: `plan` if it is still in reach, or else a new one."""
    survey = coach.racer.survey(stretch, stretch.row(position))
    if survey.stop.cards >= plan.cards if plan.is_stop else plan.key in survey.keys:
        return plan
    return coach.racer.ranked(stretch, survey, is_hurried=True)[0]


def _is_worth_a_close_look(coach: Coach, stretch: Stretch, better: Plan, worse: Plan) -> bool:
    """Whether a quick look shows a large enough loss to price with care.

    It uses the race's guesses. Using those that price the loss would bias small losses low.
    """
    return _gap(coach, stretch, better, worse, range(GLANCE)).cards >= WORTH_A_CLOSE_LOOK


def _cost(coach: Coach, stretch: Stretch, better: Plan, worse: Plan) -> Cost:
    is_close = _is_worth_a_close_look(coach, stretch, better, worse)
    batches = range(FRESH_BATCH, FRESH_BATCH + (CLOSE_LOOK if is_close else GLANCE))
    cost = _gap(coach, stretch, better, worse, batches)
    return cost if is_close else cost._replace(error=inf)


def _gap(coach: Coach, stretch: Stretch, better: Plan, worse: Plan, batches: range) -> Cost:
    if _are_alike(better, worse):
        return Cost(0.0)
    highs, lows = (
        [plan.cards] * len(batches)
        if plan.is_stop
        else coach.racer.trials(stretch, plan.end, batches)
        for plan in (better, worse)
    )
    high = coach.to_expect(stretch, fmean(highs), is_sure=better.is_stop)
    low = coach.to_expect(stretch, fmean(lows), is_sure=worse.is_stop)
    spread = stdev(ahead - behind for ahead, behind in zip(highs, lows, strict=True))
    return Cost(high - low, spread / sqrt(len(batches)))
