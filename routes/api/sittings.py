"""Sittings."""

from datetime import datetime
from http import HTTPStatus
from uuid import UUID

from flask import Response, request

from models import Sitting
from routes import admission
from routes.api.blueprint import Blueprint, created_if
from routes.auth import current_owner
from routes.schemas import sittings as schemas
from routes.schemas.books import NamedTerms
from routes.schemas.pad import Ending
from services.books import invitations, sitting_changes, sittings
from services.reports import sharing

api = Blueprint("sittings", "People playing one game together on one set of terms")


@api.post("/sittings")
@api.arguments(schemas.NewSitting)
@api.response(HTTPStatus.CREATED, schemas.Sitting)
@api.repeatable(schemas.Sitting)
def open_sitting(new: sitting_changes.NewSitting) -> tuple[Sitting, HTTPStatus]:
    """Open a sitting, with a session for each of its players."""
    sitting, is_new = sitting_changes.create(current_owner(), new)
    return sitting, created_if(is_new)


@api.get("/sittings/<uuid:sitting_id>")
@api.response(HTTPStatus.OK, schemas.Sitting)
@api.alt_response(HTTPStatus.NOT_MODIFIED, description="Nothing is new.", success=True)
def show_sitting(sitting_id: UUID) -> Response | tuple[Sitting, dict[str, str]]:
    """One sitting, with its terms and standings. A shared one can be polled with its ETag."""
    owner = current_owner()
    version = sharing.version(owner.pk, str(sitting_id))
    headers = {"ETag": f'"{version}"'} if version else {}
    if version and request.if_none_match.contains_weak(version):
        return Response(status=HTTPStatus.NOT_MODIFIED, headers=headers)
    return sittings.find(owner, str(sitting_id)), headers


@api.patch("/sittings/<uuid:sitting_id>")
@api.arguments(NamedTerms)
@api.response(HTTPStatus.OK, schemas.Sitting)
def edit_sitting(changes: sitting_changes.SittingChanges, sitting_id: UUID) -> Sitting:
    """As its host, change the name or the terms for everyone. Earlier deals keep their prices."""
    return sitting_changes.edit(current_owner(), str(sitting_id), changes)


@api.post("/sittings/<uuid:sitting_id>/end")
@api.response(HTTPStatus.OK, schemas.Sitting)
def end_sitting(sitting_id: UUID) -> Sitting:
    """As its host, end a sitting for everyone in it. It is safe to repeat."""
    return sitting_changes.end(current_owner(), str(sitting_id))


@api.post("/sittings/<uuid:sitting_id>/recount")
@api.response(HTTPStatus.OK, schemas.Sitting)
def recount(sitting_id: UUID) -> Sitting:
    """As its host, renew an ended shared sitting's result from its members' books."""
    return sitting_changes.recount(current_owner(), str(sitting_id))


@api.post("/sittings/end")
@api.arguments(Ending, as_kwargs=True)
@api.response(HTTPStatus.OK, schemas.EndedSittings)
def end_running_sittings(
    game: str | None = None, ended_at: datetime | None = None, guest_id: str | None = None
) -> dict[str, list[Sitting]]:
    """End a game's real-card sittings that were going on at that time. It is safe to repeat."""
    return {"sittings": sitting_changes.end_running(current_owner(), game, ended_at, guest_id)}


@api.post("/sittings/<uuid:sitting_id>/invitations")
@api.response(HTTPStatus.CREATED, schemas.Invitation)
def invite(sitting_id: UUID) -> dict[str, object]:
    """As its host, get a code that other accounts can join with. A live one is made to last."""
    party = invitations.invite(current_owner(), str(sitting_id))
    return {"code": party.code, "expires_at": party.invited_at + invitations.LIFETIME}


@api.delete("/sittings/<uuid:sitting_id>/invitations")
@api.response(HTTPStatus.NO_CONTENT)
def withdraw(sitting_id: UUID) -> None:
    """As its host, stop the code from working."""
    invitations.withdraw(current_owner(), str(sitting_id))


@api.post("/sittings/join")
@api.arguments(schemas.Joining, as_kwargs=True)
@api.response(HTTPStatus.OK, schemas.Sitting)
def join(code: str, player_id: str | None = None) -> Sitting:
    """Seat one of the caller's players in another account's sitting. It is safe to repeat."""
    with admission.link_attempt(current_owner()):
        return invitations.join(current_owner(), code, player_id)


@api.post("/sittings/<uuid:sitting_id>/leave")
@api.response(HTTPStatus.OK, schemas.Sitting)
def leave(sitting_id: UUID) -> Sitting:
    """Leave a shared sitting and its standings. The caller's deals stay in their books."""
    return invitations.leave(current_owner(), str(sitting_id))


@api.delete("/sittings/<uuid:sitting_id>/members/<uuid:member_id>")
@api.response(HTTPStatus.NO_CONTENT)
def remove(sitting_id: UUID, member_id: UUID) -> None:
    """Leave or, as its host, remove another account."""
    invitations.remove(current_owner(), str(sitting_id), str(member_id))
