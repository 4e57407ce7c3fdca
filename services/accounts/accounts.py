"""Signing up and in, guests, passwords and closing an account."""

import threading
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError
from sqlalchemy import delete, exists, select
from sqlalchemy.exc import IntegrityError

from ledger import clock
from models import Account, Sitting, Token, TokenKind
from models.columns import new_id
from models.database import db
from services.accounts import guest_merge, housekeeping, tokens
from services.books import players
from services.errors import Code, Conflict, Invalid, NotFound, NotSignedIn
from services.owner import Owner
from services.storage.transactions import writing

MIN_PASSWORD, MAX_PASSWORD = 8, 1024

# Hashing is slow on purpose, so it always happens before the write lock is taken.
_hasher = PasswordHasher()
# A hash takes 64 MB, and four threads of its own. So a process makes one at a time.
_turn_to_hash = threading.Lock()


def sign_up(
    name: str, password: str, tz: str = "UTC", kind: TokenKind = TokenKind.API
) -> tokens.Issued:
    password_hash = _hash(password, "password")
    with _naming(name), writing():
        return _open(name, password_hash, tz, kind)


def start_guest(tz: str = "UTC") -> tokens.Issued:
    with writing():
        return _open(None, None, tz, TokenKind.BROWSER)


def keep(guest: Owner, name: str, password: str) -> None:
    """Give a guest a name and a password, which makes their books an account's."""
    password_hash = _hash(password, "password")
    with _naming(name), writing(guest):
        account = _account(guest)
        if account.name is not None:
            raise Conflict("These scores already belong to an account.")
        account.name, account.name_key = name, players.name_key(name)
        account.password_hash = password_hash
        first = players.find(guest)
        if first.name == players.GUEST_NAME and not players.named(guest, name):
            first.name = name


def sign_in(
    name: str, password: str, kind: TokenKind = TokenKind.API, *, merge: Owner | None = None
) -> guest_merge.Arrival:
    """Check the password and issue a token. `merge` is a guest whose books come along."""
    account = _named(name)
    # An unknown name takes as long as a wrong password, so that timing does not list names.
    if not _matches(account.password_hash if account else _decoy_hash(), password) or not account:
        message = "That name and password do not match an account."
        raise NotSignedIn(message, "password", code=Code.WRONG_PASSWORD)
    owner = Owner(account.pk, account.id, account.name, account.tz)
    guests = [merge] if merge and merge.is_guest else []
    with writing(owner, *guests):
        if _account(owner).password_hash != account.password_hash:
            message = "The password has just been changed."
            raise NotSignedIn(message, "password", code=Code.WRONG_PASSWORD)
        merged = guest_merge.merge(owner, guests[0]) if guests else None
        return guest_merge.Arrival(*tokens.issue(owner.pk, kind), merged)


def edit(owner: Owner, *, name: str | None = None, tz: str | None = None) -> Owner:
    if name and owner.is_guest:
        raise Conflict("A guest chooses a name together with a password.", "name")
    with _naming(name or ""), writing(owner):
        account = _account(owner)
        if tz and tz != account.tz:
            _move_clock(account, tz)
        if name:
            account.name, account.name_key = name, players.name_key(name)
        return owner._replace(name=account.name, tz=account.tz)


def _move_clock(account: Account, tz: str) -> None:
    """Set the time zone, and keep the dates that this skips. Going back gives a date back."""
    before, after = clock.localize(None, account.tz), clock.localize(None, tz)
    kept = {day for day in account.skipped_days.split() if day < str(after.date())}
    account.skipped_days = " ".join(
        sorted(kept.union(map(str, clock.dates_skipped(before, after))))
    )
    account.tz = tz


def change_password(owner: Owner, password: str, new_password: str, *, keep_token: str) -> None:
    """Set a new password, and sign out every browser but `keep_token`'s. API tokens stay."""
    _confirm(owner, password)
    password_hash = _hash(new_password, "new_password")
    with writing(owner):
        _account(owner).password_hash = password_hash
        browsers = delete(Token).where(Token.account_pk == owner.pk, Token.kind != TokenKind.API)
        db.session.execute(browsers.where(Token.digest != tokens.digest(keep_token)))


def reset_password(name: str, password: str) -> None:
    """Set a password without the old one. Every sign-in is revoked, in case of a break-in."""
    password_hash = _hash(password, "password")
    with writing():
        account = _named(name)
        if account is None:
            raise NotFound(f"No account is named {name!r}.", "name")
        account.password_hash = password_hash
        db.session.execute(delete(Token).filter_by(account_pk=account.pk))


def close(owner: Owner, password: str = "") -> None:
    """Erase the account and everything in it. A guest has no password to give."""
    if not owner.is_guest:
        _confirm(owner, password)
    with writing(owner):
        db.session.execute(delete(Account).filter_by(pk=owner.pk))
        housekeeping.erase_abandoned()


def is_open(owner: Owner) -> bool:
    """Whether the account is still here. It asks afresh, whatever became of the last query."""
    db.session.rollback()
    return bool(db.session.scalar(select(exists().where(Account.pk == owner.pk))))


def still_has_books(account_id: str) -> bool:
    """Whether the account is here, or is a guest whose books were merged into another's."""
    is_here = exists().where(Account.id == account_id)
    was_merged = exists().where(Sitting.guest_id == account_id)
    return bool(db.session.scalar(select(is_here | was_merged)))


def _open(name: str | None, password_hash: str | None, tz: str, kind: TokenKind) -> tokens.Issued:
    account = Account(
        id=new_id(),
        name=name,
        name_key=name and players.name_key(name),
        password_hash=password_hash,
        tz=tz,
        created_at=clock.now(),
    )
    db.session.add(account)
    db.session.flush()
    players.add(account.pk, name or players.GUEST_NAME)
    return tokens.issue(account.pk, kind)


@contextmanager
def _naming(name: str) -> Iterator[None]:
    """Refuse a name that is taken. The unique index decides, since two may ask at once."""
    try:
        yield
    except IntegrityError as error:
        raise Conflict(
            f"The name {name!r} is taken. Choose another, or sign in.", "name", code=Code.NAME_TAKEN
        ) from error


def _account(owner: Owner) -> Account:
    account = db.session.get(Account, owner.pk)
    if account is None:
        raise NotSignedIn("This account no longer exists.")
    return account


def _named(name: str) -> Account | None:
    return db.session.scalar(select(Account).filter_by(name_key=players.name_key(name)))


def _confirm(owner: Owner, password: str) -> None:
    if not _matches(_account(owner).password_hash, password):
        message = "That is not the account's current password."
        raise Invalid(message, "password", code=Code.WRONG_PASSWORD)


def _hash(password: str, field: str) -> str:
    if not MIN_PASSWORD <= len(password) <= MAX_PASSWORD:
        raise Invalid(f"A password needs {MIN_PASSWORD} to {MAX_PASSWORD} characters.", field)
    with _turn_to_hash:
        return _hasher.hash(_as_typed_anywhere(password))


def _matches(password_hash: str | None, password: str) -> bool:
    try:
        with _turn_to_hash:
            return bool(
                password_hash and _hasher.verify(password_hash, _as_typed_anywhere(password))
            )
    except VerificationError:
        return False


def _as_typed_anywhere(password: str) -> str:
    """The password in one Unicode form, since keyboards differ in how they encode an accent."""
    return unicodedata.normalize("NFKC", password)


@cache
def _decoy_hash() -> str:
    return _hash(new_id(), "password")
