"""Planning a hint for any game from the position alone, so that it never uses a hidden card.

Following plans always ends. Each shows a new card, or else betters the count, or else keeps the
count and betters the position's rating.
"""

from collections import deque
from heapq import heappop, heappush
from itertools import count
from typing import cast

from search.games._rating import Worth
from search.games._solving import can_solve, solve
from solitaire.columns import ColumnGame
from solitaire.decks import Deck
from solitaire.game import Count
from solitaire.moves import TURN_OVER, Move
from solitaire.position import Position
from solitaire.rules import Rules

# Budgets, in positions.
SOLVING, LOOKING, GLANCING, LAST_RESORT = 1 << 18, 50, 6, 400
MOVES_A_POINT = 2  # a plan must gain a point of rating for every so many moves


def plan_for(rules: Rules, counted: Count, position: Position) -> list[Move]:
    """The moves to make next, up to the first new card. Empty if no way on is found."""
    if rules.is_stuck(position):
        return []
    if can_solve(rules) and None not in position.faces:
        found = solve(rules, position, cast("Deck", position.faces), SOLVING, shorten=True)
        if found.line or found.proven:
            return found.line
    worth = Worth(rules, counted)
    plan = (
        _on_the_table(rules, worth, position, LOOKING)
        or _through_the_stock(rules, worth, position)
        or _any_progress(rules, worth, position)
    )
    return _until_a_card_shows(rules, position, plan)


def is_of_the_stock(move: Move) -> bool:
    return "S" in (move.source, move.target)


def _on_the_table(rules: Rules, worth: Worth, start: Position, budget: int) -> list[Move]:
    """The best line that leaves the stock alone. Cards that it turns up count as unplayable."""
    order, least_count = count(), worth.count(start)
    best_gain, best = MOVES_A_POINT * worth.of(start), []
    waiting: list[tuple[int, int, Position, list[Move]]] = [(0, 0, start, [])]
    seen = {rules.shape(start)}
    for _ in range(budget):
        if not waiting:
            break
        *_, here, line = heappop(waiting)
        for move in rules.moves(here):
            if is_of_the_stock(move):
                continue
            there = rules.apply(here, move)
            if (shape := rules.shape(there)) in seen or worth.count(there) < least_count:
                continue
            seen.add(shape)
            longer = [*line, move]
            if rules.is_won(there):
                return longer
            gain = MOVES_A_POINT * worth.of(there) - len(longer)
            if gain > best_gain:
                best_gain, best = gain, longer
            heappush(waiting, (-gain, next(order), there, longer))
    return best


def _through_the_stock(rules: Rules, worth: Worth, position: Position) -> list[Move]:
    """A line that draws until a new card or a useful one shows. Empty if a full pass has none."""
    line: list[Move] = []
    while line.count(TURN_OVER) < 2:
        moves = rules.moves(position)
        is_playable = any(move.source == "W" and move != TURN_OVER for move in moves)
        if line and is_playable and (plays := _on_the_table(rules, worth, position, GLANCING)):
            return line + plays
        move = next(filter(is_of_the_stock, moves), None) or _filler(rules, worth, position, moves)
        if move is None:
            break
        line.append(move)
        position = rules.apply(position, move)
        if position.awaited:
            return line
    return []


def _filler(rules: Rules, worth: Worth, position: Position, moves: list[Move]) -> Move | None:
    """The least harmful move that fills a space, where spaces keep the stock from being dealt."""
    if not isinstance(rules, ColumnGame) or not position.piles.get("S"):
        return None
    piles = position.piles
    fillers = [m for m in moves if not piles[m.target] and m.cards < len(piles[m.source])]
    return max(fillers, key=lambda move: worth.of(rules.apply(position, move)), default=None)


def _any_progress(rules: Rules, worth: Worth, start: Position) -> list[Move]:
    """The shortest line to a new card or a better count, whatever it does to the position."""
    waiting: deque[tuple[Position, list[Move]]] = deque([(start, [])])
    seen, so_far = {rules.shape(start)}, worth.count(start)
    for _ in range(LAST_RESORT):
        if not waiting:
            break
        here, line = waiting.popleft()
        for move in rules.moves(here):
            there = rules.apply(here, move)
            if there.awaited or worth.count(there) > so_far:
                return [*line, move]
            if (shape := rules.shape(there)) not in seen:
                seen.add(shape)
                waiting.append((there, [*line, move]))
    return []


def _until_a_card_shows(rules: Rules, position: Position, plan: list[Move]) -> list[Move]:
    for made, move in enumerate(plan, 1):
        position = rules.apply(position, move)
        if position.awaited:
            return plan[:made]
    return plan
