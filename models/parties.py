"""Sittings that several accounts share.

Each account keeps its own copy of the sitting, with its own sessions and deals. A party only links
the copies, so no one's books depend on another's account.
"""

from datetime import date
from typing import Any

from sqlalchemy import JSON, ForeignKey, Index, false, text
from sqlalchemy.orm import Mapped, mapped_column, relationship

from models.clubs import Club
from models.columns import KEY, HasInvitation, Moment, PrimaryKey, PublicId
from models.database import Base
from models.sittings import Sitting

_GOING_ON = text("ended_at IS NULL")


class Party(HasInvitation, Base):
    __tablename__ = "party"
    # Every change looks for parties that have lapsed, so those that go on are kept apart.
    __table_args__ = (
        Index(
            "ix_party_going_on", "invited_at", sqlite_where=_GOING_ON, postgresql_where=_GOING_ON
        ),
    )

    pk: Mapped[PrimaryKey]
    id: Mapped[PublicId] = mapped_column(unique=True)
    name: Mapped[str]  # what the others see, whatever each calls their own session
    day: Mapped[date]  # on the calendar of whoever opened it
    invited_at: Mapped[Moment]  # when it was opened, or its invitation was last given
    ended_at: Mapped[Moment | None]  # by its host, or by a lapse that has been noticed
    has_result: Mapped[bool] = mapped_column(default=False, server_default=false())
    # Two of its club's members played in it, without which it does not count there.
    has_two_members: Mapped[bool] = mapped_column(default=False, server_default=false())
    recounted_at: Mapped[Moment | None]
    # Each `{until, rules, stakes}`, oldest first, to price a deal that a phone sends late.
    former_prices: Mapped[list[dict[str, Any]]] = mapped_column(JSON, default=list)
    club_pk: Mapped[int | None] = mapped_column(
        KEY, ForeignKey("club.pk", ondelete="SET NULL"), index=True
    )

    club: Mapped[Club | None] = relationship()


class PartyMember(Base):
    """One account's copy of the sitting. The earliest that has not left is the host's."""

    __tablename__ = "party_member"

    pk: Mapped[PrimaryKey]
    party_pk: Mapped[int] = mapped_column(
        KEY, ForeignKey("party.pk", ondelete="CASCADE"), index=True
    )
    sitting_pk: Mapped[int] = mapped_column(
        KEY, ForeignKey("sitting.pk", ondelete="CASCADE"), unique=True
    )
    id: Mapped[PublicId]
    # The row stays, so that someone who comes back brings their earlier deals with them.
    has_left: Mapped[bool] = mapped_column(default=False)

    party: Mapped[Party] = relationship(lazy="joined", innerjoin=True)
    sitting: Mapped[Sitting] = relationship(lazy="joined", innerjoin=True)
