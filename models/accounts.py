"""Who can sign in, and with what."""

from enum import StrEnum

from sqlalchemy import UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column

from models.columns import AccountKey, Moment, PrimaryKey, PublicId
from models.database import Base


class Account(Base):
    """A guest is an account with no name or password."""

    __tablename__ = "account"

    pk: Mapped[PrimaryKey]
    id: Mapped[PublicId] = mapped_column(unique=True)
    name: Mapped[str | None]
    name_key: Mapped[str | None] = mapped_column(unique=True)  # the name, case-folded
    password_hash: Mapped[str | None]
    tz: Mapped[str]
    # ISO dates that a change of time zone jumped over, with spaces between. They break no streak.
    skipped_days: Mapped[str] = mapped_column(default="", server_default="")
    created_at: Mapped[Moment]

    # A request in flight must not find someone else under a deleted account's key.
    __table_args__ = ({"sqlite_autoincrement": True},)


class TokenKind(StrEnum):
    API = "api"
    BROWSER = "browser"
    PAIRING = "pairing"  # only good for getting a browser's token


class Token(Base):
    """A sign-in that can be revoked. Only the secret's digest is stored."""

    __tablename__ = "token"
    __table_args__ = (UniqueConstraint("account_pk", "id"),)

    pk: Mapped[PrimaryKey]
    account_pk: Mapped[AccountKey]
    id: Mapped[PublicId]
    kind: Mapped[str]
    name: Mapped[str]
    digest: Mapped[str] = mapped_column(unique=True)
    created_at: Mapped[Moment]
