"""A player's quickest and shortest wins at one game, and their runs of wins."""

from itertools import groupby
from typing import NamedTuple

from sqlalchemy import ColumnElement, func, select

from models import Deal, Playthrough, Source
from models.database import db
from models.playthroughs import MOVES_MADE


class Records(NamedTuple):
    best_seconds: int | None  # this and `fewest_moves` are of online wins with no help
    fewest_moves: int | None
    longest_streak: int
    current_streak: int


def of_deals(which: list[ColumnElement[bool]]) -> Records:
    """The records among these deals. A deal that is still being played breaks no streak."""
    unaided = Deal.won, ~Deal.coached, Deal.source == Source.ONLINE
    bests = select(func.min(Playthrough.seconds), func.min(MOVES_MADE))
    bests = bests.select_from(Playthrough).join(Playthrough.deal).join(Deal.session)
    seconds, moves = db.session.execute(bests.where(*which, *unaided)).one()
    finished = select(Deal.won).join(Deal.session).where(*which, ~Deal.in_play)
    results = db.session.connection().scalars(finished.order_by(Deal.played_at, Deal.pk)).all()
    runs = [sum(run) for _, run in groupby(results)]
    return Records(seconds, moves, max(runs, default=0), runs[-1] if runs else 0)
