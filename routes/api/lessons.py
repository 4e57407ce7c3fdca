"""Lessons in the strategy card's habits."""

from http import HTTPStatus
from typing import Any

from routes.api.blueprint import Blueprint
from routes.auth import current_owner
from routes.schemas import lessons as schemas
from routes.schemas.coaching import Marking
from services.play import learning

api = Blueprint("lessons", "Learning to break even")


@api.get("/lessons")
@api.response(HTTPStatus.OK, schemas.Lesson(many=True))
def list_lessons() -> list[learning.Progress]:
    """In the order taught, with how many of each one's positions the account has solved."""
    return list(learning.progress(current_owner()).values())


@api.post("/lessons/<key>/answers")
@api.arguments(schemas.LessonAnswer, as_kwargs=True)
@api.response(HTTPStatus.OK, Marking)
def answer_lesson(key: str, position: str, move: str) -> dict[str, Any]:
    """Try a move. A wrong one brings that position back, until it is solved."""
    return learning.answer(current_owner(), key, position, move)._asdict()
