"""Playing online."""

from http import HTTPStatus
from typing import Any
from uuid import UUID

from flask import Response, jsonify

from routes.api.blueprint import Blueprint, created_if
from routes.auth import current_owner
from routes.schemas import playthroughs as schemas
from services import players, playthroughs, real_table
from services.errors import NotFound
from services.tables import Table, unpack
from solitaire import view

api = Blueprint("playthroughs", "Deals played move by move")


def answer(table: Table) -> Response:
    # Already plain data. Dumping it through its schema would cost as much as the move.
    return jsonify(schemas.present(table))


@api.post("/playthroughs")
@api.arguments(schemas.NewPlaythrough)
@api.response(HTTPStatus.CREATED, schemas.Playthrough)
@api.repeatable(schemas.Playthrough)
def deal(new: playthroughs.NewPlaythrough) -> tuple[Response, HTTPStatus]:
    """Deal and book the buy-in. Given a deck or a number, it is practice and books nothing."""
    table, is_new = playthroughs.start(current_owner(), new)
    return answer(table), created_if(is_new)


@api.get("/playthroughs/open")
@api.arguments(schemas.OpenQuery, location="query", as_kwargs=True)
@api.response(HTTPStatus.OK, schemas.Playthrough)
def show_open(player_id: str | None = None, source: str = "online") -> Response:
    """The money deal that the player has yet to finish, or the last real one being coached."""
    if source == "real":
        return answer(real_table.find_open(current_owner(), player_id))
    unfinished = playthroughs.open_for(players.find(current_owner(), player_id))
    if unfinished is None:
        raise NotFound("This player has no open deal.")
    return answer(unpack(unfinished))


@api.get("/playthroughs/<uuid:playthrough_id>")
@api.response(HTTPStatus.OK, schemas.Playthrough)
def show(playthrough_id: UUID) -> Response:
    """The table as it stands."""
    return answer(playthroughs.find(current_owner(), str(playthrough_id)))


@api.post("/playthroughs/<uuid:playthrough_id>/moves")
@api.arguments(schemas.Moves)
@api.response(HTTPStatus.OK, schemas.Playthrough)
def play(body: dict[str, Any], playthrough_id: UUID) -> Response:
    """Make a move."""
    moves = body.get("moves") or [body["move"]]
    return answer(playthroughs.play(current_owner(), str(playthrough_id), body["revision"], moves))


@api.get("/playthroughs/<uuid:playthrough_id>/sweep")
@api.response(HTTPStatus.OK, schemas.Sweep)
def sweep(playthrough_id: UUID) -> dict[str, object]:
    """Moves that finish a certain win, or else send up every card in sight. It makes none."""
    playthrough, rules, position = playthroughs.find(current_owner(), str(playthrough_id))
    moves = [] if playthrough.is_over else rules.finish(position) or rules.sweep(position)
    return {"revision": playthrough.revision, "steps": view.steps(rules, position, moves)}


@api.post("/playthroughs/<uuid:playthrough_id>/undo")
@api.arguments(schemas.Revision, as_kwargs=True)
@api.response(HTTPStatus.OK, schemas.Playthrough)
def undo(playthrough_id: UUID, revision: int) -> Response:
    """Take back the last move. In a money deal, not one that showed a new card."""
    return answer(playthroughs.undo(current_owner(), str(playthrough_id), revision))


@api.post("/playthroughs/<uuid:playthrough_id>/restart")
@api.arguments(schemas.Revision, as_kwargs=True)
@api.response(HTTPStatus.OK, schemas.Playthrough)
def restart(playthrough_id: UUID, revision: int) -> Response:
    """Go back to the start of a practice deal, even one that is over."""
    return answer(playthroughs.restart(current_owner(), str(playthrough_id), revision))


@api.post("/playthroughs/<uuid:playthrough_id>/end")
@api.arguments(schemas.Revision, as_kwargs=True)
@api.response(HTTPStatus.OK, schemas.Playthrough)
def end(playthrough_id: UUID, revision: int) -> Response:
    """End the deal at its present count."""
    return answer(playthroughs.end(current_owner(), str(playthrough_id), revision))


@api.delete("/playthroughs/<uuid:playthrough_id>")
@api.response(HTTPStatus.NO_CONTENT)
def discard(playthrough_id: UUID) -> None:
    """Drop practice, or a real deal that has not been booked."""
    real_table.discard(current_owner(), str(playthrough_id))
