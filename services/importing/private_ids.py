"""Keeping imported deals out of the sittings that the account shares with others."""

from uuid import NAMESPACE_URL, uuid5

from sqlalchemy import select

from models import PartyMember, PlaySession, Sitting, Source
from models.database import db
from services.owner import Owner


class PrivateIds:
    """Gives a new id to a shared sitting, or an online session in one, that a file names.

    A friend's export names the same sitting, and would put them in its standings twice. And the
    other players trust that the server refereed every deal in its online sessions.
    """

    def __init__(self, owner: Owner) -> None:
        shared = db.session.execute(
            select(Sitting.id, PlaySession.id, PlaySession.source)
            .join_from(PartyMember, Sitting)
            .outerjoin(PlaySession, PlaySession.sitting_pk == Sitting.pk)
            .where(Sitting.account_pk == owner.pk)
        ).all()
        self._sittings = {sitting_id for sitting_id, _, _ in shared}
        self._sessions = {session_id for _, session_id, source in shared if source == Source.ONLINE}

    def sitting_id(self, named: str) -> str:
        return _other(named) if named in self._sittings else named

    def session_id(self, named: str) -> str:
        return _other(named) if named in self._sessions else named


def _other(named: str) -> str:
    return str(uuid5(NAMESPACE_URL, f"apart from {named}"))
