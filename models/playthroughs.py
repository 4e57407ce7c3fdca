"""Deals played move by move."""

from enum import StrEnum
from typing import Any

from sqlalchemy import JSON, ForeignKey, Index, UniqueConstraint, case, false, func
from sqlalchemy.orm import Mapped, mapped_column, relationship

from models.books import Deal
from models.columns import KEY, AccountKey, Moment, PrimaryKey, PublicId
from models.dailies import DailyAttempt
from models.database import Base


class Status(StrEnum):
    PLAYING = "playing"
    WON = "won"
    ENDED = "ended"


class Kind(StrEnum):
    BOOKED = "booked"  # in the books from the moment it is dealt
    PRACTICE = "practice"  # a chosen deck, and never in the books
    REAL_CARDS = "real_cards"  # the player enters each card, and it is booked when it is over
    DAILY = "daily"  # booked, from the deck that everyone has that day
    CHALLENGE = "challenge"  # a friend's deck, played as strictly as a booked one but never booked


class Playthrough(Base):
    """A secret deck and a log of moves."""

    __tablename__ = "playthrough"
    __table_args__ = (UniqueConstraint("account_pk", "id"), Index(None, "account_pk", "status"))

    pk: Mapped[PrimaryKey]
    account_pk: Mapped[AccountKey]
    deal_pk: Mapped[int | None] = mapped_column(
        KEY, ForeignKey("deal.pk", ondelete="CASCADE"), unique=True
    )
    id: Mapped[PublicId]
    kind: Mapped[str]
    game: Mapped[str]
    rules: Mapped[str]
    rules_version: Mapped[int]
    deck: Mapped[str]  # with real cards, "??" for each that has not been entered
    log: Mapped[str]
    position: Mapped[str]  # the log's replay, kept so that a move needs none
    undo_floor: Mapped[int]  # the log's length after the last move that showed a new card
    revision: Mapped[int]
    request_id: Mapped[PublicId | None]  # that the client gave the change which made this revision
    status: Mapped[str]
    started_at: Mapped[Moment]
    ended_at: Mapped[Moment | None]
    player_id: Mapped[PublicId | None]  # with real cards, whom the deal will be booked to
    joins_sitting: Mapped[bool] = mapped_column(default=False, server_default=false())
    on_device: Mapped[bool] = mapped_column(default=False, server_default=false())  # dealt there
    # The plan that its last hint began, so that the next hints go on with it.
    advice: Mapped[dict[str, Any] | None] = mapped_column(JSON(none_as_null=True))
    # It took a hint, and has no deal to carry that mark.
    coached: Mapped[bool] = mapped_column(default=False, server_default=false())
    undone: Mapped[str] = mapped_column(
        default="", server_default=""
    )  # the moves to redo, in order
    seconds: Mapped[int | None]  # on the table's clock, which stops while its page is hidden
    changed_at: Mapped[Moment | None]  # finer than a second, to tell which was played last

    deal: Mapped[Deal | None] = relationship()
    attempt: Mapped[DailyAttempt | None] = relationship(passive_deletes=True)

    @property
    def is_deck_known(self) -> bool:
        return "?" not in self.deck

    @property
    def is_over(self) -> bool:
        return self.status != Status.PLAYING

    @property
    def moves_made(self) -> int:
        return self.log.count(" ") + 1 if self.log else 0


_SPACES = func.length(Playthrough.log) - func.length(func.replace(Playthrough.log, " ", ""))
MOVES_MADE = case((Playthrough.log == "", 0), else_=_SPACES + 1)


class Checkpoint(Base):
    """A position part of the way through a log, so that an undo replays only from there."""

    __tablename__ = "checkpoint"

    playthrough_pk: Mapped[int] = mapped_column(
        KEY, ForeignKey("playthrough.pk", ondelete="CASCADE"), primary_key=True
    )
    moves_made: Mapped[int] = mapped_column(primary_key=True)
    # Before the cards that the move turned up are told, since real ones can be entered again.
    position: Mapped[str]
