"""Par and the coach's result for a finished deal."""

from typing import Any

from sqlalchemy import JSON, ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from models.columns import KEY, Moment
from models.database import Base


class Review(Base):
    """The record of what is owed, since the queue loses a job whose worker is killed."""

    __tablename__ = "review"

    playthrough_pk: Mapped[int] = mapped_column(
        KEY, ForeignKey("playthrough.pk", ondelete="CASCADE"), primary_key=True
    )
    revision: Mapped[int]  # of the playthrough, which practice can restart
    owed_since: Mapped[Moment | None] = mapped_column(index=True)  # last queued or begun
    attempts: Mapped[int]
    par: Mapped[int | None]
    coach_cards: Mapped[int | None]
    findings: Mapped[dict[str, Any] | None] = mapped_column(JSON(none_as_null=True))
