"""Finding a deleted player, session or deal, so that its page can say what became of it."""

from sqlalchemy import select

from models import Player, PlaySession
from models.database import db
from services.books import deals, sessions
from services.owner import Owner


def removed_player(owner: Owner, player_id: str) -> Player | None:
    """The account's player with this id, if they have been removed."""
    theirs = select(Player).filter_by(account_pk=owner.pk, id=player_id)
    return db.session.scalars(theirs.where(Player.deleted_at.is_not(None))).unique().first()


def session_behind(owner: Owner, session_id: str | None, deal_id: str | None) -> PlaySession | None:
    """The deal's session, or else the session named, even if deleted or its player removed."""
    if deal_id and (deal := deals.stored(owner, deal_id)):
        return deal.session
    return sessions.stored(owner, session_id) if session_id else None
