"""Finding a sitting, and seating a player in one, within the caller's transaction."""

from collections.abc import Iterable, Sequence
from datetime import datetime

from sqlalchemy import select

from ledger.terms import Terms
from ledger.totals import Totals
from models import Player, PlaySession, Sitting, Source
from models.columns import new_id
from models.database import db
from services.errors import NotFound
from services.owner import Owner


def stored(owner: Owner, sitting_id: str) -> Sitting | None:
    return db.session.scalar(select(Sitting).filter_by(account_pk=owner.pk, id=sitting_id))


def find(owner: Owner, sitting_id: str) -> Sitting:
    if sitting := stored(owner, sitting_id):
        return sitting
    raise NotFound("There is no such sitting.", "sitting_id")


def members(sitting: Sitting) -> Sequence[PlaySession]:
    """Its sessions that are not deleted, in the order that they were seated."""
    theirs = select(PlaySession).filter_by(sitting=sitting, deleted_at=None)
    return db.session.scalars(theirs.order_by(PlaySession.pk)).unique().all()


def session_of(sitting: Sitting, player: Player, source: str | None = None) -> PlaySession | None:
    """The player's last session there, of that source if one is given."""
    theirs = (each for each in reversed(members(sitting)) if each.player is player)
    return next((each for each in theirs if source in (None, each.source)), None)


def add(account_pk: int, source: Source, terms: Terms, name: str = "") -> Sitting:
    """Open a sitting with no one in it yet."""
    sitting = Sitting(account_pk=account_pk, id=new_id(), source=source, terms=terms, name=name)
    db.session.add(sitting)
    db.session.flush()
    return sitting


def seat(sitting: Sitting, player: Player, started: datetime) -> PlaySession:
    """Open a session for the player, with the sitting's name and terms."""
    session = PlaySession(
        account_pk=player.account_pk,
        player=player,
        sitting=sitting,
        id=new_id(),
        name=sitting.name,
        source=sitting.source,
        terms=sitting.terms,
        totals=Totals(),
        started=started,
        last_played_at=started,
        ended_at=sitting.ended_at,
    )
    db.session.add(session)
    return session


def seat_aside(sitting: Sitting, player: Player, source: Source, at: datetime) -> PlaySession:
    """Open a session that deals join only by name, so that the player's current one goes on."""
    session = seat(sitting, player, at)
    session.source, session.set_aside, session.ended_at = source, True, at
    return session


def follow_sessions(sitting: Sitting) -> None:
    """Have the sitting end with the last of its sessions, and go on while any does."""
    if its := members(sitting):
        ends = [session.ended_at for session in its if session.ended_at]
        sitting.ended_at = max(ends) if len(ends) == len(its) else None


def end_at(theirs: Iterable[PlaySession], at: datetime) -> None:
    """End sessions at a time that a phone names, perhaps late.

    One that has deals after that moment was carried on from another device, and goes on.
    """
    for session in theirs:
        if session.last_played_at <= at:
            session.ended_at = min(session.ended_at or at, at)
            follow_sessions(session.sitting)
