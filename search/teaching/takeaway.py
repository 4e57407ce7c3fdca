"""The one thing that a review says first. It never contradicts the counts beside it."""

from typing import NamedTuple

from solitaire.cards import Card


class Counts(NamedTuple):
    player: int
    coach: int
    best: int
    is_best_proven: bool


class Fault(NamedTuple):
    """The costliest mistake."""

    moves_made: int
    move: str | None  # None if the player stopped too soon
    card: Card | None  # that it picked up
    cost: str  # on average, such as "$12"
    habit: str | None  # its lesson's title
    was_harmless: bool
    slip: int | None = None  # the moves made before the best possible was lost


def takeaway(counts: Counts, fault: Fault | None) -> str:
    """
    >>> takeaway(Counts(5, 4, 9, True), Fault(13, "S-W", None, "$12", "Split a run", True))
    'Drawing at move 14 usually costs about $12, though it did no harm this time. Your lesson: Split a run.'
    """  # noqa: E501
    if fault is None:
        return _with_no_mistake(counts)
    said = f"{_deed(fault)} usually costs about {fault.cost}"
    if fault.was_harmless:
        said += ", though it did no harm this time"
        if counts.player < counts.coach and fault.slip is not None:
            said += f". The best possible slipped away at move {fault.slip + 1}"
    elif counts.player >= counts.coach:
        said += f", though you still {_against(counts)} the coach"
    else:
        said += ", and was your costliest mistake"
    return f"{said}." + (f" Your lesson: {fault.habit}." if fault.habit else "")


def _against(counts: Counts) -> str:
    return "beat" if counts.player > counts.coach else "matched"


def _with_no_mistake(counts: Counts) -> str:
    if counts.player >= counts.best and counts.is_best_proven:
        return "Well played. The cards allowed no more."
    if counts.player >= counts.coach:
        return f"Well played: you {_against(counts)} the coach, with no clear mistake."
    return "You made no clear mistake. The coach got further on close calls."


def _deed(fault: Fault) -> str:
    if fault.move is None:
        return "Ending the deal where you did"
    doing = {"S-W": "Drawing", "W-S": "Turning the waste over"}.get(fault.move)
    moving = f"Moving the {fault.card.name}" if fault.card else "Your choice"
    return f"{doing or moving} at move {fault.moves_made + 1}"
