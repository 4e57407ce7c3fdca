"""Deals."""

from collections.abc import Sequence
from datetime import datetime
from http import HTTPStatus
from uuid import UUID

from marshmallow import EXCLUDE

from models import Deal
from routes.api.blueprint import Blueprint, created_if, paging_headers
from routes.auth import current_owner
from routes.schemas import books as schemas
from services.books import deal_corrections, deal_undo, deals
from services.books.deals import Booking
from services.reports import history

api = Blueprint("deals", "The book entries")


@api.post("/deals")
@api.arguments(schemas.DealEntry)
@api.response(HTTPStatus.CREATED, schemas.Booking)
@api.repeatable(schemas.Booking)
def record_deal(entry: deals.DealEntry) -> tuple[Booking, HTTPStatus]:
    """Book a deal in the player's session at that time, opening one if need be."""
    booking = deals.record(current_owner(), entry)
    return booking, created_if(booking.is_new)


@api.post("/sessions/<uuid:session_id>/deals")
@api.arguments(schemas.SessionDealEntry)
@api.response(HTTPStatus.CREATED, schemas.Booking)
@api.repeatable(schemas.Booking)
def record_deal_in_session(entry: deals.DealEntry, session_id: UUID) -> tuple[Booking, HTTPStatus]:
    """Book a deal in this session. Give it an id, and a retry cannot book it twice."""
    booking = deals.record(current_owner(), entry | {"session_id": str(session_id)})
    return booking, created_if(booking.is_new)


@api.get("/sessions/<uuid:session_id>/deals")
@api.arguments(schemas.PageQuery, location="query", as_kwargs=True)
@api.response(HTTPStatus.OK, schemas.Deal(many=True))
def list_deals(
    session_id: UUID, page: int, page_size: int
) -> tuple[Sequence[Deal], dict[str, str]]:
    """List a session's deals, newest first."""
    session = history.session_to_list(current_owner(), str(session_id))
    found = history.deals(session, page, page_size)
    return found.items, paging_headers(found)


@api.get("/deals/<uuid:deal_id>")
@api.response(HTTPStatus.OK, schemas.Booking)
def show_deal(deal_id: UUID) -> Booking:
    """One deal, deleted or not, with the totals that it belongs to."""
    deal = deals.find(current_owner(), str(deal_id))
    return Booking(deal, deal.session)


@api.patch("/deals/<uuid:deal_id>")
@api.arguments(schemas.DealChanges)
@api.response(HTTPStatus.OK, schemas.Booking)
def correct_deal(changes: deals.DealChanges, deal_id: UUID) -> Booking:
    """Correct a deal, or move it to another session or player."""
    return deal_corrections.correct(current_owner(), str(deal_id), changes)


@api.delete("/deals/<uuid:deal_id>")
@api.arguments(schemas.UndoQuery, location="query", as_kwargs=True, unknown=EXCLUDE)
@api.response(HTTPStatus.OK, schemas.Booking)
def delete_deal(deal_id: UUID, number: int | None = None, at: datetime | None = None) -> Booking:
    """Take a deal out of the books. It can be restored."""
    return deal_undo.delete(current_owner(), str(deal_id), number, at)


@api.post("/deals/<uuid:deal_id>/restore")
@api.arguments(schemas.UndoQuery, location="query", as_kwargs=True, unknown=EXCLUDE)
@api.response(HTTPStatus.OK, schemas.Booking)
def restore_deal(deal_id: UUID, number: int | None = None, at: datetime | None = None) -> Booking:
    """Bring back a deleted deal."""
    return deal_undo.restore(current_owner(), str(deal_id), number, at)
