"""What the reviews say of a player's decisions: luck, cards lost, and unsolved puzzles."""

from collections import Counter
from datetime import date
from statistics import fmean
from typing import NamedTuple, TypeVarTuple

from sqlalchemy import ColumnElement, Select, select

from ledger.statistics.skill import Reviewed, Skill, skill_of
from models import Deal, Playthrough, Review
from models.database import db
from search.teaching import lessons
from search.teaching.lessons import Lesson

LAST_DEALS = 1000
DEALS_FOR_PUZZLES = 50
DEALS_FOR_HABITS, FEWEST_FOR_A_CHANGE = 200, 10

Columns = TypeVarTuple("Columns")


class Judged(NamedTuple):
    playthrough_id: str
    day: date
    cards: int
    luck_cards: float
    lost_cards: float


class Choices(NamedTuple):
    rules: str  # the rule set with the most reviews, since each has its own odds
    skill: Skill
    deals: list[Judged]  # in order of play


class Puzzle(NamedTuple):
    playthrough_id: str
    day: date
    moves_made: int
    lost_cards: float
    is_a_stop: bool


class CostlyHabit(NamedTuple):
    """What going against it cost, in cards a deal."""

    lesson: Lesson
    cards: float
    halves: tuple[float, float] | None  # in the earlier deals and the later, once there are enough


def costliest_habits(which: list[ColumnElement[bool]]) -> list[CostlyHabit]:
    """The two that cost most in the latest deals."""
    query = _newest(select(Review), which).limit(DEALS_FOR_HABITS)
    # An older review names no habits, and would pass for a deal that broke none.
    latest = [r for r in db.session.scalars(query) if (r.findings or {}).get("names_habits")]
    half, found = len(latest) // 2, []
    for key, lesson in lessons.by_key().items():
        lost = [sum(m["lost_cards"] for m in r.mistakes if m.get("habit") == key) for r in latest]
        if any(lost):
            is_enough = len(lost) >= FEWEST_FOR_A_CHANGE
            halves = (fmean(lost[half:]), fmean(lost[:half])) if is_enough else None
            found.append(CostlyHabit(lesson, fmean(lost), halves))
    return sorted(found, key=lambda habit: -habit.cards)[:2]


def of_deals(which: list[ColumnElement[bool]]) -> Choices | None:
    columns = Playthrough.id, Deal.played_on, Deal.cards, Review.luck_cards, Review.lost_cards
    rows = db.session.execute(_newest(select(Deal.rules, *columns), which).limit(LAST_DEALS)).all()
    if not rows:
        return None
    [(rules, _)] = Counter(row.rules for row in rows).most_common(1)
    deals = [Judged._make(row[1:]) for row in reversed(rows) if row.rules == rules]
    return Choices(rules, skill_of([Reviewed(*deal[2:]) for deal in deals]), deals)


def unsolved(which: list[ColumnElement[bool]]) -> list[Puzzle]:
    """The unsolved puzzles of the latest deals, the costliest first.

    Those where the player stopped too soon come last, since most moves solve them.
    """
    query = _newest(select(Playthrough.id, Deal.played_on, Review), which).limit(DEALS_FOR_PUZZLES)
    puzzles = [
        Puzzle(
            playthrough_id, day, mistake["moves_made"], mistake["lost_cards"], not mistake["move"]
        )
        for playthrough_id, day, review in db.session.execute(query)
        for mistake in review.puzzles
        if not review.is_solved(mistake)
    ]
    return sorted(puzzles, key=lambda puzzle: (puzzle.is_a_stop, -puzzle.lost_cards))


def _newest(query: Select[*Columns], which: list[ColumnElement[bool]]) -> Select[*Columns]:
    joined = query.select_from(Playthrough).join(Review).join(Playthrough.deal).join(Deal.session)
    is_judged = Review.lost_cards.is_not(None), Review.revision == Playthrough.revision
    return joined.where(*which, *is_judged).order_by(Deal.played_at.desc(), Deal.pk.desc())
