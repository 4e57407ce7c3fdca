"""Finds the lessons' positions in numbered deals. Run it to remake problems.json."""

import json
from collections.abc import Iterator
from itertools import count

from search import cache, judging, reasons
from search.coach import Choice, Coach
from search.teaching import player, threes
from search.teaching.habits import HABITS
from search.teaching.lessons import PROBLEMS, RULES, STOCK, Problem
from search.teaching.player import Turn
from solitaire.decks import numbered_deck
from solitaire.moves import Move
from solitaire.position import Position

EACH = 11  # a worked example, and ten to solve
TEMPTATION_CARDS = 1.0
MOST_MOVES = 12  # so that the choice is not lost among others


def _problem(
    coach: Coach, number: int, log: list[Move], position: Position, plan: list[Move], tempting: Move
) -> Problem | None:
    """None unless the tempting move clearly costs."""
    cost = judging.cost_of(coach, position, tempting)
    if not cost.is_clear or cost.cards < TEMPTATION_CARDS:
        return None
    others = (move for move in RULES.moves(position) if move != plan[0])
    costs = {str(move): judging.cost_of(coach, position, move) for move in others}
    clear = {move: round(each.cards, 1) for move, each in costs.items() if each.is_clear}
    reason = reasons.explain(RULES, position, Choice(0, plan))
    made, to_make = (" ".join(map(str, moves)) for moves in (log, plan))
    return Problem(number, made, to_make, str(tempting), reason, clear)


def _choices(coach: Coach, turn: Turn, wanted: set[str]) -> Iterator[tuple[str, list[Move], Move]]:
    """A lesson's key, the moves that it and the coach agree on, and the tempting move."""
    position, habit, moves = turn
    if habit and habit.key in wanted:
        tempting = player.choose(RULES, position, without=habit).moves[:1]
        is_a_choice = tempting not in ([], moves[:1])
        if is_a_choice and (plan := coach.advise(position).plan)[: len(moves)] == moves:
            yield habit.key, plan, tempting[0]
    is_second_pass = position.pass_number == 2 and habit and habit.key == "waste"
    if is_second_pass and wanted & {"leave", "take"}:
        plan, drawing = coach.advise(position).plan, RULES.stock_move(position)
        reason = reasons.explain(RULES, position, Choice(0, plan))
        if drawing and "next pass" in reason and threes.behind(RULES, position, plan, reason):
            yield ("leave", plan, moves[0]) if plan[0] == drawing else ("take", plan, drawing)


def find() -> dict[str, list[Problem]]:
    """At most one from a deal for each lesson. The stock's take the card and leave it by turns."""
    coach = Coach(RULES)
    sizes = {habit.key: EACH for habit in HABITS} | {"leave": EACH - EACH // 2, "take": EACH // 2}
    found: dict[str, list[Problem]] = {key: [] for key in sizes}
    for number in count(1):
        wanted = {key for key, size in sizes.items() if len(found[key]) < size}
        if not wanted:
            break
        deck = numbered_deck(number)
        log: list[Move] = []
        for turn in player.turns(RULES, RULES.replay(deck), deck):
            is_plain = len(RULES.moves(turn.position)) <= MOST_MOVES
            for key, plan, tempting in _choices(coach, turn, wanted) if is_plain else ():
                problem = key in wanted and _problem(
                    coach, number, log, turn.position, plan, tempting
                )
                if problem:
                    shown = turn.moves if key not in ("leave", "take") else plan[:1]
                    found[key].append(problem._replace(plan=" ".join(map(str, shown))))
                    wanted.remove(key)
            log += turn.moves
    found[STOCK] = sorted(found.pop("leave") + found.pop("take"))
    return found


if __name__ == "__main__":
    cache.warm_up()
    lists = (
        f'"{key}": [\n' + ",\n".join(json.dumps(each._asdict()) for each in problems) + "\n]"
        for key, problems in find().items()
    )
    PROBLEMS.write_text("{" + ",\n".join(lists) + "}\n")
