"""Saying why the coach makes a move, in words that the position bears out."""

from search.coach import Choice
from search.lines import Intent
from solitaire.cards import Card
from solitaire.games.klondike import COLUMNS, FOUNDATIONS, Klondike
from solitaire.moves import DRAW, TURN_OVER, Move
from solitaire.position import Position


def explain(rules: Klondike, position: Position, choice: Choice) -> str:
    """The reason for the first move of the plan."""
    if not choice.plan:
        if rules.is_stuck(position):
            return "No move can make progress. End the deal."
        return "No line is expected to gain more than it costs. End the deal."
    move = choice.plan[0]
    if move in (DRAW, TURN_OVER):
        return _for_drawing(rules, position, choice, move)
    card = position.showing(move.source)[-move.cards]
    if move.target in FOUNDATIONS:
        return f"Send the {card.name} up{_gain(position, move) or ': every card there pays'}."
    if move.source in FOUNDATIONS:
        aim = f"the {choice.aim.card.name}" if choice.aim else "another card"
        return f"Bring the {card.name} back down, to make way for {aim}. It risks its pay."
    if choice.aim != Intent(card, to_home=False):
        freed = position.showing(move.source)[-move.cards - 1]
        return f"Move the {card.name} aside, so that the {freed.name} can go up."
    gain = _gain(position, move) or _uncovered_in_waste(position, move)
    return f"Put the {card.name} {_onto(position.top(move.target))}{gain}."


def _for_drawing(rules: Klondike, position: Position, choice: Choice, move: Move) -> str:
    top = position.top("W")
    is_passed_over = any(each.source == "W" and each != TURN_OVER for each in rules.moves(position))
    start = (
        f"Pass over the {top.name}, since playing it now looks no better. "
        if top and is_passed_over
        else ""
    )
    action = "Draw" if move == DRAW else "Turn the waste over"
    if choice.aim is None:
        return f"{start}{action}, to see new cards."
    where = "go up" if choice.aim.to_home else "go on a column"
    return f"{start}{action}, to reach the {choice.aim.card.name}, which can {where}."


def _gain(position: Position, move: Move) -> str:
    if move.source not in COLUMNS or move.cards < len(position.showing(move.source)):
        return ""
    hidden = len(position.piles[move.source]) - move.cards
    if not hidden:
        return ": that empties its column"
    return ": that turns up " + (
        "the column's last hidden card" if hidden == 1 else f"one of {hidden} hidden cards"
    )


def _uncovered_in_waste(position: Position, move: Move) -> str:
    waste = position.showing("W")
    return f": that uncovers the {waste[-2].name}" if move.source == "W" and len(waste) > 1 else ""


def _onto(top: Card | None) -> str:
    return f"on the {top.name}" if top else "in the empty column"
