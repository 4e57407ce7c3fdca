"""Sittings."""

from sqlalchemy import UniqueConstraint, false
from sqlalchemy.orm import Mapped, mapped_column

from models.columns import (
    KEY,
    AccountKey,
    HasTerms,
    Moment,
    PrimaryKey,
    PublicId,
    index_of_imported,
)
from models.database import Base


class Sitting(HasTerms, Base):
    """People playing one game together, each in a session. A joiner is offered its terms."""

    __tablename__ = "sitting"
    __table_args__ = (UniqueConstraint("account_pk", "id"), index_of_imported("sitting"))

    pk: Mapped[PrimaryKey]
    account_pk: Mapped[AccountKey]
    id: Mapped[PublicId]
    name: Mapped[str] = mapped_column(default="")
    source: Mapped[str]
    # Opened for one player and not the rest, so no one is seated on its terms unasked.
    is_private: Mapped[bool] = mapped_column(default=False, server_default=false())
    ended_at: Mapped[Moment | None]
    import_pk: Mapped[int | None] = mapped_column(KEY)
    # The guest account that it was merged from, whose phone may still hold unsent entries for it.
    guest_id: Mapped[PublicId | None]
    shared_at: Mapped[Moment | None]  # when its account joined friends in it
    # Another account opened it, so its terms do not become anyone's usual ones.
    is_a_visit: Mapped[bool] = mapped_column(default=False, server_default=false())
