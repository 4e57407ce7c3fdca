"""Learn: the strategy card, and a lesson for each of its habits."""

from dataclasses import asdict
from functools import reduce

from flask import Blueprint, render_template

from ledger.stakes import VEGAS
from routes.auth import signed_in
from search.teaching import lessons, threes
from search.teaching.lessons import RULES, STOCK, Lesson, Problem
from services.play import learning
from solitaire import view
from solitaire.moves import parse_move
from solitaire.position import Position

pages = Blueprint("learn", __name__)
pages.add_app_template_global(lessons.figures, "card_figures")


@pages.app_template_global()
def habits() -> list[Lesson]:
    return [lesson for lesson in lessons.by_key().values() if lesson.key != STOCK]


@pages.app_template_filter()
def at_vegas_stakes(cards: float) -> int:
    """In cents, to the nearest half dollar, which is as close as a habit's worth is known."""
    return round(cards * VEGAS.per_card_cents / 50) * 50


@pages.get("/learn")
def show() -> str:
    return render_template("learn/page.html", progress=learning.progress(signed_in()).values())


@pages.get("/card")
def card() -> str:
    return render_template("learn/card.html")


@pages.get("/learn/<key>")
def lesson(key: str) -> str:
    taught, owner = learning.find(key), signed_in()
    everything = learning.progress(owner)
    progress, keys = everything[key], list(everything)
    setup = {
        "key": key,
        "layout": asdict(RULES.layout),
        "is_signed_in": owner is not None,
        "per_card_cents": VEGAS.per_card_cents,
        "is_begun": bool(progress.answers and progress.to_solve),
        "total": len(taught.problems),
        "example": _shown(taught, taught.example),
        # A lesson that is finished can be taken again.
        "problems": [_shown(taught, each) for each in progress.to_solve or taught.problems],
    }
    following = keys[keys.index(key) + 1 :][:1]
    return render_template("learn/lesson.html", lesson=taught, setup=setup, following=following)


def _shown(taught: Lesson, problem: Problem) -> dict[str, object]:
    position, plan = problem.position, list(map(parse_move, problem.plan.split()))
    return {
        "id": problem.id,
        "table": _table(position),
        "options": view.options(RULES, position, RULES.moves(position)),
        "plan": view.steps(RULES, position, plan),
        "after": _table(reduce(RULES.apply, plan, position)),
        "tempting": problem.tempting,
        "tempting_cards": problem.costs[problem.tempting],
        "reason": problem.reason,
        "threes": threes.of(RULES, position) if taught.key == STOCK else None,
    }


def _table(position: Position) -> dict[str, object]:
    return {
        "piles": view.piles(position),
        "card_ids": position.piles,
        "cards": RULES.score(position),
        "pass": position.pass_number,
        "passes": RULES.passes,
        "status": "playing",
    }
