"""Challenges: a finished deal's deck, offered to friends by a link.

A row's player is read in the same query, since that account could close before a second.
"""

from sqlalchemy import ForeignKey, UniqueConstraint, false
from sqlalchemy.orm import Mapped, mapped_column, relationship

from models.books import Player
from models.columns import KEY, Moment, PlayerKey, PrimaryKey
from models.database import Base
from models.playthroughs import Playthrough


class Challenge(Base):
    """It holds its own deck and count, since practice can be restarted or dropped."""

    __tablename__ = "challenge"

    pk: Mapped[PrimaryKey]
    code: Mapped[str] = mapped_column(unique=True)
    player_pk: Mapped[PlayerKey] = mapped_column(index=True)
    playthrough_pk: Mapped[int | None] = mapped_column(
        KEY, ForeignKey("playthrough.pk", ondelete="SET NULL"), unique=True
    )
    made_at: Mapped[Moment]
    game: Mapped[str]
    rules: Mapped[str]
    deck: Mapped[str]
    cards: Mapped[int]
    won: Mapped[bool]
    coached: Mapped[bool]
    was_practice: Mapped[bool]
    was_on_device: Mapped[bool] = mapped_column(default=False, server_default=false())

    player: Mapped[Player] = relationship(lazy="joined", innerjoin=True)


class ChallengeEntry(Base):
    """A friend's one try."""

    __tablename__ = "challenge_entry"
    __table_args__ = (UniqueConstraint("challenge_pk", "player_pk"),)

    pk: Mapped[PrimaryKey]
    challenge_pk: Mapped[int] = mapped_column(KEY, ForeignKey("challenge.pk", ondelete="CASCADE"))
    player_pk: Mapped[PlayerKey] = mapped_column(index=True)
    playthrough_pk: Mapped[int] = mapped_column(
        KEY, ForeignKey("playthrough.pk", ondelete="CASCADE"), index=True
    )

    player: Mapped[Player] = relationship(lazy="joined", innerjoin=True)
    playthrough: Mapped[Playthrough] = relationship()
