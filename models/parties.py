"""Sittings that several accounts share.

Each account keeps its own copy of the sitting, with its own sessions and deals. A party only links
the copies, so no one's books depend on another's account.
"""

from datetime import date
from typing import Any

from sqlalchemy import JSON, ForeignKey
from sqlalchemy.orm import Mapped, mapped_column, relationship

from models.clubs import Club
from models.columns import KEY, HasInvitation, Moment, PrimaryKey, PublicId
from models.database import Base
from models.sittings import Sitting


class Party(HasInvitation, Base):
    __tablename__ = "party"

    pk: Mapped[PrimaryKey]
    id: Mapped[PublicId] = mapped_column(unique=True)
    name: Mapped[str]  # what the others see, whatever each calls their own session
    day: Mapped[date]  # on the calendar of whoever opened it
    invited_at: Mapped[Moment]  # when it was opened, or its invitation was last given
    ended_at: Mapped[Moment | None]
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
