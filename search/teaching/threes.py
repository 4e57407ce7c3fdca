"""The threes that the next pass will deal, and how taking the waste card shifts them."""

from collections.abc import Sequence
from typing import TypedDict

from solitaire.decks import format_cards
from solitaire.games.klondike import Klondike
from solitaire.moves import DRAW, TURN_OVER, Move
from solitaire.position import Position


class Threes(TypedDict):
    """Each three has its top card last. A card that has not been seen is ??."""

    card: str  # on top of the waste
    if_left: list[list[str]]
    if_taken: list[list[str]]


def of(rules: Klondike, position: Position) -> Threes | None:
    """None unless the waste card can be played, and another pass will deal in threes."""
    has_a_pass_left = rules.draw > 1 and position.pass_number != rules.passes
    if not (has_a_pass_left and any(map(_takes, rules.moves(position)))):
        return None
    waste, stock = position.piles["W"], position.piles["S"][::-1]
    faces = format_cards([position.faces[card] for card in waste + stock]).split()
    top = len(waste) - 1
    left, taken = (
        [cards[at : at + rules.draw] for at in range(0, len(cards), rules.draw)]
        for cards in (faces, faces[:top] + faces[top + 1 :])
    )
    return Threes(card=faces[top], if_left=left, if_taken=taken)


def behind(
    rules: Klondike,
    position: Position,
    plan: Sequence[Move],
    reason: str,
    instead: Move | None = None,
) -> Threes | None:
    """The threes, if a plan and the reason given for it turn on the next pass.

    It leaves the waste card, or takes it with the next pass in mind, or is the better way for
    someone who took it or left it `instead`.
    """
    if not plan or not ("next pass" in reason or "threes" in reason):
        return None
    leaves = plan[0] in (DRAW, TURN_OVER) and (instead is None or _takes(instead))
    takes = _takes(plan[0]) and TURN_OVER in plan and instead in (None, DRAW, TURN_OVER)
    return of(rules, position) if leaves or takes else None


def _takes(move: Move) -> bool:
    return move.source == "W" and move != TURN_OVER
