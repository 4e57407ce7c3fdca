"""The daily deal: each day's deck, and each player's one attempt at it."""

from datetime import date

from sqlalchemy import ForeignKey, Index, false
from sqlalchemy.orm import Mapped, mapped_column

from models.columns import KEY, PlayerKey
from models.database import Base


class DailyDeck(Base):
    """Shuffled when it is first dealt, so until then there is nothing to work out."""

    __tablename__ = "daily_deck"

    day: Mapped[date] = mapped_column(primary_key=True)
    deck: Mapped[str]


class DailyAttempt(Base):
    """The referee's record. It stands whatever the player does with the deal in their books."""

    __tablename__ = "daily_attempt"
    # A club's standings are summed from this index alone.
    __table_args__ = (
        Index("ix_daily_attempt_results", "player_pk", "day", "cards", "coached", "seen_before"),
    )

    player_pk: Mapped[PlayerKey] = mapped_column(primary_key=True)
    day: Mapped[date] = mapped_column(primary_key=True)
    playthrough_pk: Mapped[int] = mapped_column(
        KEY, ForeignKey("playthrough.pk", ondelete="CASCADE"), unique=True
    )
    cards: Mapped[int] = mapped_column(default=0)
    coached: Mapped[bool] = mapped_column(default=False)
    is_over: Mapped[bool] = mapped_column(default=False)
    # The account was dealt this deck some other way before the count was final.
    seen_before: Mapped[bool] = mapped_column(default=False, server_default=false())
