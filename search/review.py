"""Looking back on a deal: its par, the coach's game, and what the player's choices cost."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from search import judging, par, reasons
from search.coach import Coach
from search.judging import Judgement
from solitaire.decks import Deck
from solitaire.games.klondike import Klondike
from solitaire.moves import Move
from solitaire.position import Position

Verdict = Literal["mistake", "hidden", "stopped"]


class Slip(NamedTuple):
    """The move that put par out of reach. Its verdict is on that move alone."""

    moves_made: int  # before the slip
    move: Move | None  # None if the player ended the deal with par still in reach
    verdict: Verdict
    proven: bool  # whether par is proven to be out of reach after it
    coach_move: Move | None
    coach_reason: str
    expected_loss: float  # in cards, on what could be seen
    line: list[Move]  # a line to par from just before the slip


class Review(NamedTuple):
    par: par.Par
    coach_cards: int
    slip: Slip | None
    coach_line: Sequence[Move] = ()
    judgement: Judgement = Judgement([], [], [], 0.0)


def review(
    rules: Klondike,
    deck: Deck,
    moves: Sequence[Move],
    budget: par.Budget,
    best: par.Par | None = None,
) -> Review:
    """Review a finished deal. `best` is its par, if that has been searched for already."""
    positions, coach = rules.positions(deck, moves), Coach(rules)
    best = best or par_of(rules, deck, moves, budget)
    coach_cards, coach_line = coach.play(deck)
    if coach_cards > best.cards:
        best = par.Par(coach_cards, coach_cards == len(deck), coach_line)
    judgement = judging.judge(coach, positions, moves)
    is_short = rules.score(positions[-1]) < best.cards
    slip = _slip(coach, deck, moves, positions, best, budget, judgement) if is_short else None
    return Review(best, coach_cards, slip, coach_line, judgement)


def par_of(rules: Klondike, deck: Deck, moves: Sequence[Move], budget: par.Budget) -> par.Par:
    """The deal's par, or the player's best count if that beat a search that ran out of budget."""
    found = par.solve(rules, deck, budget, trim=True)
    counts = [rules.score(position) for position in rules.positions(deck, moves)]
    most = max(counts)
    if most > found.cards:
        return par.Par(most, most == len(deck), list(moves[: counts.index(most)]))
    return found


def _slip(
    coach: Coach,
    deck: Deck,
    moves: Sequence[Move],
    positions: list[Position],
    best: par.Par,
    budget: par.Budget,
    judgement: Judgement,
) -> Slip:
    # What can still be reached never rises along a game, so the first fall can be bisected.
    last_good, first_bad, proven, way = 0, len(positions), True, None
    while first_bad - last_good > 1:
        middle = (last_good + first_bad) // 2
        found = par.look_for(coach.rules, positions[middle], deck, best.cards, budget)
        if found.cards >= best.cards:
            last_good, way = middle, found
        else:
            first_bad, proven = middle, found.proven
    here = positions[last_good]
    line = par.with_line(coach.rules, here, deck, way, trim=True).line if way else best.line
    move = moves[last_good] if last_good < len(moves) else None
    advice = coach.advise(here)
    is_blamed = any(mistake.moves_made == last_good for mistake in judgement.mistakes)
    could_be_known = None not in here.faces or is_blamed
    verdict: Verdict = "hidden" if not could_be_known else "mistake" if move else "stopped"
    reason, loss = reasons.explain(coach.rules, here, advice), max(judgement.losses[last_good], 0)
    return Slip(last_good, move, verdict, proven, next(iter(advice.plan), None), reason, loss, line)
