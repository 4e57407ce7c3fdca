"""What the pad asks for, beside deals and sessions."""

from datetime import datetime
from http import HTTPStatus
from uuid import UUID

from ledger import clock
from ledger.placing import LONG_BREAK
from models import PlaySession
from routes.api.blueprint import Blueprint, created_if
from routes.auth import current_owner
from routes.schemas import pad as schemas
from routes.schemas.books import Session
from services.books import paper, session_changes
from services.reports import pad

# The name is a tag in the released OpenAPI document, from which clients are generated.
api = Blueprint("evening", "Playing with real cards")


@api.get("/seats")
@api.arguments(schemas.SeatsQuery, location="query", as_kwargs=True)
@api.response(HTTPStatus.OK, schemas.Seats)
def show_seats(game: str | None = None) -> dict[str, object]:
    """Each player's current real-card session, and the terms of their next deal."""
    return pad.snapshot(current_owner(), game)._asdict() | {
        "now": clock.now(),
        "long_break_seconds": LONG_BREAK.total_seconds(),
    }


@api.post("/players/<uuid:player_id>/end-session")
@api.arguments(schemas.Ending, as_kwargs=True)
@api.response(HTTPStatus.OK, schemas.Ended)
def end_session(
    player_id: UUID,
    game: str | None = None,
    ended_at: datetime | None = None,
    guest_id: str | None = None,
) -> dict[str, PlaySession | None]:
    """End the real-card session that the player was in at that time. It is safe to repeat."""
    ended = session_changes.end_latest(current_owner(), str(player_id), game, ended_at, guest_id)
    return {"session": ended}


@api.post("/sessions/from-paper")
@api.arguments(schemas.PaperEvening)
@api.response(HTTPStatus.CREATED, Session)
@api.repeatable(Session)
def record_paper(entry: paper.PaperSession) -> tuple[PlaySession, HTTPStatus]:
    """Book a day's counts as one finished session, all or none."""
    session, is_new = paper.record(current_owner(), entry)
    return session, created_if(is_new)
