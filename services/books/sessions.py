"""Finding a session: by its id, or as a player's last."""

from datetime import datetime

from sqlalchemy import bindparam, select

from ledger import clock
from models import Player, PlaySession, Source
from models.database import db
from services.errors import NotFound
from services.owner import Owner
from solitaire.game import Game

_BY_ID = select(PlaySession).filter_by(account_pk=bindparam("account"), id=bindparam("id"))
_LATEST = (
    select(PlaySession)
    .filter_by(player_pk=bindparam("player"), source=bindparam("source"), game=bindparam("game"))
    .filter_by(date_only=False, set_aside=False, deleted_at=None)
    .where(PlaySession.started_at <= bindparam("moment"))
    .order_by(PlaySession.started_at.desc(), PlaySession.pk.desc())
    .limit(1)
)


def find(owner: Owner, session_id: str, *, deleted_too: bool = False) -> PlaySession:
    session = stored(owner, session_id)
    if session is None or session.player.deleted_at or (session.deleted_at and not deleted_too):
        raise NotFound("There is no such session.", "session_id")
    return session


def stored(owner: Owner, session_id: str) -> PlaySession | None:
    """The session with this id, even if it or its player is deleted."""
    found = db.session.scalars(_BY_ID, {"account": owner.pk, "id": session_id})
    return found.unique().one_or_none()


def latest(
    player: Player, source: Source, game: Game, at: datetime | None = None
) -> PlaySession | None:
    """The player's last session begun by `at` (default: now), whether it is open or not."""
    kind = {"player": player.pk, "source": source, "game": game.key}
    return db.session.scalars(_LATEST, kind | {"moment": at or clock.now()}).unique().first()
