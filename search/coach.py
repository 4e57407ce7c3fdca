"""Klondike's coach. It sees only the position, which holds no hidden card."""

from functools import cache, reduce
from pathlib import Path
from typing import NamedTuple

import numpy as np

from search import calibration, par, plans
from search.calibration import Estimate
from search.kernels import vectors
from search.kernels.lookahead import Sampling
from search.racing import Effort, Plan, Racer
from search.stretch import Stretch
from solitaire.decks import Deck
from solitaire.games.klondike import Klondike
from solitaire.moves import Move
from solitaire.position import Position

NETWORKS = Path(__file__).parent / "networks"
USUAL = Effort(finalists=16)
# With unlimited passes a plan has many times the moves to choose from, and the race gains less.
_UNSEEN, _KNOWN = (
    Sampling(8, 5, 0.65, 0, 0, 0.0, 12, 0.15),
    Sampling(8, 3, 0.5, 8, 1500, 0.25, 30, 0.2),
)
_WITH_UNLIMITED_PASSES = Effort(4.0, 8, 8, _UNSEEN, _KNOWN, breadth=600, worth_a_batch=0.02)
ENDGAME = par.Budget(nodes=200_000)


class Choice(NamedTuple):
    expected_cards: float
    plan: list[Move]  # the moves up to the next new card or the end; empty if it is best to stop


def network_path(rules: Klondike) -> Path:
    passes = "unlimited" if rules.passes is None else f"pass{rules.passes}"
    return NETWORKS / f"draw{rules.draw}-{passes}.npy"


@cache
def _weights(rules: Klondike) -> vectors.Floats:
    return vectors.aligned(np.load(network_path(rules)))


class Coach:
    """Chooses moves from the position alone. What it caches saves time and changes no advice.

    Following its plans always ends, from any position: each shows a card, or moves one from where
    it was dealt, or else raises the count and stops.
    """

    def __init__(self, rules: Klondike, effort: Effort = USUAL) -> None:
        is_unlimited = effort == USUAL and rules.passes is None
        self.rules, self.effort = rules, _WITH_UNLIMITED_PASSES if is_unlimited else effort
        self.racer = Racer(_weights(rules), self.effort)
        self._factors, self.average_cards = calibration.stored(network_path(rules).stem)

    def advise(self, position: Position) -> Choice:
        return self.choose(Stretch(self.rules, position), position)[0]

    def choose(
        self, stretch: Stretch, position: Position, *, is_hurried: bool = False
    ) -> tuple[Choice, Plan]:
        """The advice for one of the stretch's positions, and the plan that it carries out."""
        survey = self.racer.survey(stretch, stretch.row(position))
        if win := self._sure_win(position, survey.stop):
            won = survey.stop._replace(cards=len(position.faces))
            return Choice(won.cards, win), won
        for plan in self.racer.ranked(stretch, survey, is_hurried=is_hurried):
            moves = plans.at_the_table(self.rules, position, plan)
            if moves and (not plan.is_stop or self._raises_the_count(position, moves)):
                cards = self.to_expect(stretch, plan.cards, is_sure=plan.is_stop)
                return Choice(cards, moves), plan
        count = self.rules.score(position)
        return Choice(count, []), survey.stop._replace(cards=count)

    def play(self, deck: Deck) -> tuple[int, list[Move]]:
        """Follow the advice to the end of a deal."""
        position, line = self.rules.replay(deck), []
        while plan := self.advise(position).plan:
            line += plan
            position = reduce(self.rules.apply, plan, position).reveal(deck)
        return self.rules.score(position), line

    def to_expect(self, stretch: Stretch, cards: float, *, is_sure: bool = False) -> float:
        """The count that the coach can expect where its network alone expects `cards`."""
        estimate = Estimate(cards, stretch.home, stretch.unseen)
        return cards if is_sure else calibration.calibrated(self._factors, estimate)

    def _sure_win(self, position: Position, stop: Plan) -> list[Move]:
        """A winning line that the plans do not give, if every card is known.

        It is the rules' own finish, or else the solver's line.
        """
        known = tuple(filter(None, position.faces))
        if len(known) < len(position.faces):
            return []
        if (finish := self.rules.finish(position)) or stop.cards == len(known):
            return finish
        return par.reach(self.rules, position, known, len(known), ENDGAME).line

    def _raises_the_count(self, position: Position, moves: list[Move]) -> bool:
        return self.rules.score(reduce(self.rules.apply, moves, position)) > self.rules.score(
            position
        )


def compile_kernels(rules: Klondike, deck: Deck) -> None:
    """Run each kernel that the coach uses. Advice alone samples nothing if it has only one plan."""
    coach, position = Coach(rules), rules.replay(deck)
    stretch = Stretch(rules, position)
    _, plan = coach.choose(stretch, position)
    coach.racer.sample(stretch, plan.end, 0)
