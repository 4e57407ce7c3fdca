"""The strategy card. Each habit gives the moves that it asks for, or none.

docs/developer/solvers.md has how they were found, and what each is worth.
"""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from search.teaching.sight import Sight
from solitaire.cards import KING, Card
from solitaire.games.klondike import can_build
from solitaire.moves import Move

Rule = Callable[[Sight], list[Move]]


def _nothing(_sight: Sight) -> list[Move]:
    return []


class Habit(NamedTuple):
    key: str
    title: str
    sentence: str
    why: str
    moves: Rule
    otherwise: Rule = _nothing  # what someone without the habit does in its place


def _to_foundation(source: str, card: Card) -> Move:
    return Move(source, "F" + card.suit)


def _deepest_first(sight: Sight) -> list[tuple[str, list[Card]]]:
    return sorted(sight.covering(), key=lambda each: sight.hidden[each[0]])[::-1]


def _turning_up(sight: Sight, runs: Iterable[tuple[str, list[Card]]]) -> list[Move]:
    for column, run in runs:
        if len(run) == 1 and sight.can_go_up(run[0]):
            return [_to_foundation(column, run[0])]
        if target := sight.column_for(run[0]):
            return [Move(column, target, len(run))]
    return []


def dig_deepest(sight: Sight) -> list[Move]:
    return _turning_up(sight, _deepest_first(sight))


def dig_leftmost(sight: Sight) -> list[Move]:
    return _turning_up(sight, sight.covering())


def play_the_waste(sight: Sight) -> list[Move]:
    if sight.waste is None:
        return []
    if sight.can_go_up(sight.waste):
        return [_to_foundation("W", sight.waste)]
    target = sight.column_for(sight.waste)
    return [Move("W", target)] if target else []


def play_the_waste_for_a_purpose(sight: Sight) -> list[Move]:
    """Only to a foundation, or where a column's run could then go on it."""
    waste = sight.waste
    holds = waste and any(run and can_build(run[0], waste) for run in sight.runs.values())
    return play_the_waste(sight) if waste and (holds or sight.can_go_up(waste)) else []


def send_all(sight: Sight, highest: int = KING) -> list[Move]:
    for column, run in sight.runs.items():
        if run and run[-1].rank <= highest and sight.can_go_up(run[-1]):
            return [_to_foundation(column, run[-1])]
    return []


def send_aces_and_twos(sight: Sight) -> list[Move]:
    return send_all(sight, highest=2)


def split_a_run(sight: Sight) -> list[Move]:
    for column, run in sight.runs.items():
        for at, card in enumerate(run[:-1], 1):
            if sight.can_go_up(card) and (target := sight.column_for(run[at])):
                return [Move(column, target, len(run) - at), _to_foundation(column, card)]
    return []


def _in_a_kings_way(sight: Sight) -> list[tuple[str, list[Card]]]:
    """The runs that have a column to themselves, if a King waits and has no space."""
    waiting = (sight.waste, *(run[0] for _, run in sight.covering()))
    if sight.has_space or not any(card and card.rank == KING for card in waiting):
        return []
    return [(column, run) for column, run in sight.runs.items() if not sight.hidden[column]]


def make_room_for_a_king(sight: Sight) -> list[Move]:
    for column, run in _in_a_kings_way(sight):
        if target := sight.column_for(run[0]):
            return [Move(column, target, len(run))]
    return []


def empties_too_soon(sight: Sight, move: Move) -> bool:
    in_the_way = dict(_in_a_kings_way(sight))
    if move.source not in sight.runs or move.target not in sight.runs or move.source in in_the_way:
        return False
    return not sight.hidden[move.source] and move.cards == len(sight.runs[move.source])


def bring_back_to_dig(sight: Sight) -> list[Move]:
    for column, run in (*_deepest_first(sight), *_in_a_kings_way(sight)):
        if moves := sight.bringing_back(run[0], column, len(run)):
            return moves
    return []


def bring_back_for_the_waste(sight: Sight) -> list[Move]:
    if sight.waste is None or play_the_waste(sight):
        return []
    return sight.bringing_back(sight.waste, "W")


HABITS = (
    Habit(
        "deepest",
        "Dig the deepest column",
        "Turn up a hidden card first, from the column that hides the most.",
        "A long column takes the most moves to clear, so it needs every chance that it gets.",
        dig_deepest,
        dig_leftmost,
    ),
    Habit(
        "waste",
        "Play the waste",
        "Play the waste card whenever it fits, even if it frees nothing.",
        "It uncovers the card beneath, and it shifts the threes that the next pass deals.",
        play_the_waste,
        play_the_waste_for_a_purpose,
    ),
    Habit(
        "foundations",
        "Fill the foundations",
        "Send every card that can go to the foundations, without waiting.",
        "The next card of its suit can then follow as it passes, and you can always bring it back.",
        send_all,
        send_aces_and_twos,
    ),
    Habit(
        "split",
        "Split a run",
        "Move part of a run when the card under it can go to the foundations.",
        "The run is as good on the other card of that rank and colour, and the freed card pays.",
        split_a_run,
    ),
    Habit(
        "king",
        "Make room for a King",
        "Empty a column when a King is waiting for it, and not before.",
        "A King can go nowhere else. Until one waits, the cards in that column are of more use.",
        make_room_for_a_king,
    ),
    Habit(
        "back-to-dig",
        "Bring a card back to dig",
        "Bring a card back from a foundation to hold a run that hides a card or blocks a King.",
        "The card can go to its foundation again later, and what you uncover may be worth many.",
        bring_back_to_dig,
    ),
    Habit(
        "back-for-waste",
        "Bring a card back for the waste",
        "Before you draw, bring a card back from a foundation if the waste card could go on it.",
        "Each card that leaves the waste opens another, and three passes give few such chances.",
        bring_back_for_the_waste,
    ),
)
