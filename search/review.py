"""Looking back on a deal: its par, where par slipped away, and whether that could be known."""

from collections.abc import Sequence
from itertools import accumulate
from typing import Literal, NamedTuple

from search import par, reasons
from search.coach import Coach
from solitaire.decks import Deck
from solitaire.games.klondike import Klondike
from solitaire.moves import Move
from solitaire.position import Position

# Smaller gaps between the coach's estimates are within their own noise.
MISTAKE_CARDS = 0.75

Verdict = Literal["mistake", "hidden", "stopped"]


class Slip(NamedTuple):
    moves_made: int  # before it
    move: Move | None  # None if the player ended the deal with par still in reach
    verdict: Verdict
    proven: bool  # that par was out of reach afterwards
    coach_move: Move | None
    coach_reason: str
    expected_loss: float  # in cards, on what could be seen
    line: list[Move]  # to par, from just before it


class Review(NamedTuple):
    par: par.Par
    coach_cards: int
    slip: Slip | None


def review(rules: Klondike, deck: Deck, moves: Sequence[Move], budget: par.Budget) -> Review:
    positions = list(
        accumulate(
            moves,
            lambda here, move: rules.apply(here, move).reveal(deck),
            initial=rules.replay(deck),
        )
    )
    coach = Coach(rules)
    best, coached = par.solve(rules, deck, budget, trim=True), coach.play(deck)
    # A search that ran out of budget may have been beaten at the table.
    made = max(range(len(positions)), key=lambda index: rules.score(positions[index]))
    for cards, line in (coached, (rules.score(positions[made]), list(moves[:made]))):
        if cards > best.cards:
            best = par.Par(cards, cards == len(deck), line)
    if rules.score(positions[-1]) == best.cards:
        return Review(best, coached[0], None)
    return Review(best, coached[0], _slip(coach, deck, moves, positions, best, budget))


def _slip(
    coach: Coach,
    deck: Deck,
    moves: Sequence[Move],
    positions: list[Position],
    best: par.Par,
    budget: par.Budget,
) -> Slip:
    # What can still be reached never rises along a game, so the first fall can be bisected.
    last_good, first_bad, proven, line = 0, len(positions), True, best.line
    while first_bad - last_good > 1:
        middle = (last_good + first_bad) // 2
        found = par.reach(coach.rules, positions[middle], deck, best.cards, budget)
        if found.cards >= best.cards:
            last_good, line = middle, found.line
        else:
            first_bad, proven = middle, found.proven
    here = positions[last_good]
    move = moves[last_good] if last_good < len(moves) else None
    advice = coach.advise(here)
    coach_move = advice.plan[0] if advice.plan else None
    loss = (
        0.0
        if move == coach_move
        else max(coach.appraise(here) - coach.appraise_move(here, move), 0)
    )
    could_be_known = None not in here.faces or loss >= MISTAKE_CARDS
    verdict: Verdict = "hidden" if not could_be_known else "mistake" if move else "stopped"
    reason = reasons.explain(coach.rules, here, advice)
    return Slip(last_good, move, verdict, proven, coach_move, reason, loss, line)
