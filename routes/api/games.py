"""The catalogue."""

from http import HTTPStatus

from routes.api.blueprint import Blueprint
from routes.schemas import books as schemas
from solitaire.catalogue import GAMES
from solitaire.game import Game

api = Blueprint("games", "The games and their rule sets")


@api.get("/games")
@api.public
@api.response(HTTPStatus.OK, schemas.Game(many=True))
def list_games() -> list[Game]:
    """Every game. Its first rule set is the default."""
    return list(GAMES.values())
