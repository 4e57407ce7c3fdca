"""Working through the lessons. Their positions were priced beforehand, so nothing is searched."""

from typing import NamedTuple

from sqlalchemy import select

from models import LessonAnswer
from models.database import db
from search.teaching import lessons, player
from search.teaching.lessons import Lesson, Problem
from services.errors import Code, Invalid, NotFound
from services.owner import Owner
from services.play.puzzles import Marking
from services.storage.transactions import writing
from solitaire.moves import parse_move


class Progress(NamedTuple):
    lesson: Lesson
    answers: dict[str, bool]  # whether each position that was tried is solved

    @property
    def solved(self) -> int:
        return sum(self.answers.get(problem.id, False) for problem in self.lesson.problems)

    @property
    def to_solve(self) -> list[Problem]:
        """Those that were missed, and then those not yet tried."""
        left = [each for each in self.lesson.problems if not self.answers.get(each.id)]
        return sorted(left, key=lambda problem: problem.id not in self.answers)


def progress(owner: Owner | None) -> dict[str, Progress]:
    """By the lesson's key, in the order taught."""
    found = {key: Progress(lesson, {}) for key, lesson in lessons.by_key().items()}
    theirs = (
        db.session.scalars(select(LessonAnswer).filter_by(account_pk=owner.pk)) if owner else ()
    )
    for each in theirs:
        if each.lesson in found:
            found[each.lesson].answers[each.problem] = each.is_solved
    return found


def find(key: str) -> Lesson:
    if key not in lessons.by_key():
        raise NotFound("There is no such lesson.")
    return lessons.by_key()[key]


def answer(owner: Owner, key: str, problem_id: str, move: str) -> Marking:
    problem = next((each for each in find(key).problems if each.id == problem_id), None)
    if problem is None:
        raise NotFound("That lesson has no such position.", "position")
    if move not in map(str, lessons.RULES.moves(problem.position)):
        raise Invalid("That move cannot be made here.", "move", code=Code.ILLEGAL_MOVE)
    made, asked = parse_move(move), parse_move(problem.plan.split()[0])
    # Where two columns would take the cards, a habit does not choose between them.
    is_alike = player.lifts_the_same(made, asked) and made.target[0] == asked.target[0]
    is_right = is_alike and move not in problem.costs
    if not is_right and move not in problem.costs:
        return Marking("idle", 0)  # it loses little, but is not the habit's
    with writing(owner):
        db.session.merge(
            LessonAnswer(account_pk=owner.pk, lesson=key, problem=problem.id, is_solved=is_right)
        )
    return Marking("right" if is_right else "wrong", problem.costs.get(move, 0))
