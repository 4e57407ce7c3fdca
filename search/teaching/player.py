"""Playing whole deals by the strategy card, or by all of it but one habit."""

from collections.abc import Iterator
from functools import reduce
from typing import NamedTuple

from search.teaching.habits import HABITS, Habit, empties_too_soon, send_all
from search.teaching.sight import Sight
from solitaire.decks import Deck
from solitaire.games.klondike import Klondike
from solitaire.moves import TURN_OVER, Move
from solitaire.position import Position

[KINGS] = (habit for habit in HABITS if habit.key == "king")


class Turn(NamedTuple):
    position: Position
    habit: Habit | None  # None for a draw
    moves: list[Move]  # empty at the end of the deal


def choose(rules: Klondike, position: Position, without: Habit | None = None) -> Turn:
    """The first habit that applies, or else a draw. Anyone collects what they can at the end."""
    sight = Sight(position)
    for habit in HABITS:
        if moves := (habit.otherwise if habit is without else habit.moves)(sight):
            return Turn(position, habit, moves)
    drawing = rules.stock_move(position)
    return Turn(position, None, [drawing] if drawing else send_all(sight))


def turns(
    rules: Klondike, position: Position, deck: Deck, without: Habit | None = None
) -> Iterator[Turn]:
    """Each turn from here, and last an empty one. The deck only tells the cards that turn up."""
    at_last_turning = None
    while True:
        turn = choose(rules, position, without)
        if turn.moves == [TURN_OVER]:
            if position.piles == at_last_turning:  # with unlimited passes, it would go on for ever
                turn = turn._replace(moves=[])
            at_last_turning = position.piles
        yield turn
        if not turn.moves:
            return
        position = reduce(rules.apply, turn.moves, position).reveal(deck)


def play(rules: Klondike, deck: Deck) -> tuple[int, list[Move]]:
    """The count that the card makes, and its moves."""
    made = list(turns(rules, rules.replay(deck), deck))
    return rules.score(made[-1].position), [move for turn in made for move in turn.moves]


def lifts_the_same(move: Move | None, other: Move) -> bool:
    """Whether two moves differ at most in where the cards are put."""
    if move is None or TURN_OVER in (move, other):
        return move == other
    return (move.source, move.cards) == (other.source, other.cards)


def broken(rules: Klondike, position: Position, move: Move | None, better: Move) -> Habit | None:
    """The habit that a mistake goes against. One that the card would make too breaks none."""
    by_the_card = choose(rules, position).moves[:1]
    if any(lifts_the_same(move, each) for each in (better, *by_the_card)):
        return None
    sight = Sight(position)
    for habit in HABITS:
        if any(lifts_the_same(better, asked) for asked in habit.moves(sight)[:1]):
            return habit
    return KINGS if move and empties_too_soon(sight, move) else None
