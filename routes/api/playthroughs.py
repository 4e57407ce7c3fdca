"""Playing online."""

from http import HTTPStatus
from typing import Any
from uuid import UUID

from flask import Response, jsonify

from routes.api.blueprint import Blueprint, created_if
from routes.auth import current_owner
from routes.schemas import playthroughs as schemas
from services.play import dealing, moves, playthroughs
from services.play.kinds.common import Loaded, NewPlaythrough
from services.play.playthroughs import Aim
from solitaire import view

api = Blueprint("playthroughs", "Deals played move by move")


def answer(loaded: Loaded) -> Response:
    # Already plain data. Dumping it through its schema would cost as much as the move.
    return jsonify(schemas.present(loaded))


def aim_of(playthrough_id: UUID, body: dict[str, Any]) -> Aim:
    return Aim(str(playthrough_id), body["revision"], body.get("request_id"), body.get("seconds"))


@api.post("/playthroughs")
@api.arguments(schemas.NewPlaythrough)
@api.response(HTTPStatus.CREATED, schemas.Playthrough)
@api.repeatable(schemas.Playthrough)
def deal(new: NewPlaythrough) -> tuple[Response, HTTPStatus]:
    """Deal and book the buy-in. Given a deck or a number, it is practice and books nothing."""
    loaded, is_new = dealing.start(current_owner(), new)
    return answer(loaded), created_if(is_new)


@api.get("/playthroughs/open")
@api.arguments(schemas.OpenQuery, location="query", as_kwargs=True)
@api.response(HTTPStatus.OK, schemas.Playthrough)
def show_open(
    player_id: str | None = None, source: str = "online", game: str | None = None
) -> Response:
    """The player's unfinished deal of that game or, with none named, the one played last."""
    return answer(playthroughs.find_open(current_owner(), player_id, source, game))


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
    written = body.get("moves") or [body["move"]]
    return answer(moves.play(current_owner(), aim_of(playthrough_id, body), written))


@api.get("/playthroughs/<uuid:playthrough_id>/sweep")
@api.response(HTTPStatus.OK, schemas.Sweep)
def sweep(playthrough_id: UUID) -> dict[str, object]:
    """Moves that finish a certain win, or else send up every card in sight. It makes none."""
    loaded = playthroughs.find(current_owner(), str(playthrough_id))
    playthrough, rules, position = loaded.playthrough, loaded.rules, loaded.position
    line = [] if playthrough.is_over else rules.finish(position) or rules.sweep(position)
    return {"revision": playthrough.revision, "steps": view.steps(rules, position, line)}


@api.post("/playthroughs/<uuid:playthrough_id>/undo")
@api.arguments(schemas.Undo)
@api.response(HTTPStatus.OK, schemas.Playthrough)
def undo(body: dict[str, Any], playthrough_id: UUID) -> Response:
    """Take back the last move. In a money deal, not one that showed a new card."""
    aim = aim_of(playthrough_id, body)
    return answer(moves.undo(current_owner(), aim, helped=body.get("helped", False)))


@api.post("/playthroughs/<uuid:playthrough_id>/redo")
@api.arguments(schemas.Change)
@api.response(HTTPStatus.OK, schemas.Playthrough)
def redo(body: dict[str, Any], playthrough_id: UUID) -> Response:
    """Make the move that was undone last, where no money is at stake."""
    return answer(moves.redo(current_owner(), aim_of(playthrough_id, body)))


@api.post("/playthroughs/<uuid:playthrough_id>/restart")
@api.arguments(schemas.Change)
@api.response(HTTPStatus.OK, schemas.Playthrough)
def restart(body: dict[str, Any], playthrough_id: UUID) -> Response:
    """Go back to the deal, where no money is at stake. Practice can even be over."""
    return answer(moves.restart(current_owner(), aim_of(playthrough_id, body)))


@api.post("/playthroughs/<uuid:playthrough_id>/end")
@api.arguments(schemas.Change)
@api.response(HTTPStatus.OK, schemas.Playthrough)
def end(body: dict[str, Any], playthrough_id: UUID) -> Response:
    """End the deal at its present count."""
    return answer(moves.end(current_owner(), aim_of(playthrough_id, body)))


@api.delete("/playthroughs/<uuid:playthrough_id>")
@api.response(HTTPStatus.NO_CONTENT)
def discard(playthrough_id: UUID) -> None:
    """Drop practice, or a real deal that has not been booked."""
    dealing.discard(current_owner(), str(playthrough_id))
