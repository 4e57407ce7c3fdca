"""Labels that tell a player's sessions apart in a spreadsheet, whichever of them are exported."""

from collections import Counter
from datetime import date, datetime

from sqlalchemy import select

from ledger import clock
from models import PlaySession
from models.database import db
from services.owner import Owner


class SessionLabels:
    """Such as "2026-03-14 #2 Late": the day, its place among that day's, and any name.

    It reads the database only when it is made, since rows are written after the request is over.
    """

    def __init__(self, owner: Owner) -> None:
        sessions = (
            select(
                PlaySession.id,
                PlaySession.player_pk,
                PlaySession.started_at,
                PlaySession.offset_minutes,
            )
            .filter_by(account_pk=owner.pk, deleted_at=None)
            # An import brings back no empty session, so those take the last places.
            .order_by(PlaySession.total_deals == 0, PlaySession.started_at, PlaySession.pk)
        )
        so_far: Counter[tuple[int, date]] = Counter()
        self._places: dict[str, int] = {}
        for session_id, player_pk, started_at, offset in db.session.execute(sessions):
            key = player_pk, clock.at_offset(started_at, offset).date()
            so_far[key] += 1
            if so_far[key] > 1:
                self._places[session_id] = so_far[key]

    def of(self, session_id: str, started: datetime, name: str) -> str:
        return f"{started.date()} #{self._places.get(session_id, 1)} {name}".rstrip()
