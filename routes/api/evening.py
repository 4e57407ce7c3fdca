"""The real table."""

from datetime import datetime
from http import HTTPStatus
from uuid import UUID

from ledger import clock
from models import PlaySession
from routes.api.blueprint import Blueprint, created_if
from routes.auth import current_owner
from routes.schemas import evening as schemas
from routes.schemas.books import Session
from services import evening, paper, sessions

api = Blueprint("evening", "Playing with real cards")


@api.get("/seats")
@api.arguments(schemas.SeatsQuery, location="query", as_kwargs=True)
@api.response(HTTPStatus.OK, schemas.Seats)
def show_seats(game: str | None = None) -> dict[str, object]:
    """Each player's current real-card session, and the terms of their next deal."""
    owner = current_owner()
    return {
        "account_id": owner.id,
        "is_guest": owner.is_guest,
        "now": clock.now(),
        "long_break_seconds": sessions.LONG_BREAK.total_seconds(),
        "seats": evening.seats(owner, game),
    }


@api.post("/players/<uuid:player_id>/end-session")
@api.arguments(schemas.Ending, as_kwargs=True)
@api.response(HTTPStatus.OK, schemas.Ended)
def end_session(
    player_id: UUID, game: str | None = None, ended_at: datetime | None = None
) -> dict[str, PlaySession | None]:
    """End the real-card session that the player was in at that time. It is safe to repeat."""
    return {"session": sessions.end_latest(current_owner(), str(player_id), game, ended_at)}


@api.post("/sessions/from-paper")
@api.arguments(schemas.PaperEvening)
@api.response(HTTPStatus.CREATED, Session)
@api.repeatable(Session)
def record_paper(entry: paper.Evening) -> tuple[PlaySession, HTTPStatus]:
    """Book a day's counts as one finished session, all or none."""
    session, is_new = paper.record(current_owner(), entry)
    return session, created_if(is_new)
