"""Bringing a phone into an account with a short-lived, single-use code."""

from datetime import timedelta

from sqlalchemy import delete, select

from ledger import clock
from models import Account, Token, TokenKind
from models.database import db
from services.accounts import guest_merge, tokens
from services.errors import NotFound
from services.owner import Owner
from services.storage.transactions import writing

MINUTES = 5
LIFETIME = timedelta(minutes=MINUTES)


def offer(owner: Owner) -> str:
    """Make a pairing code for the account. Any earlier one stops working."""
    with writing(owner):
        db.session.execute(delete(Token).filter_by(account_pk=owner.pk, kind=TokenKind.PAIRING))
        return tokens.issue(owner.pk, TokenKind.PAIRING).token


def offered_by(code: str) -> Owner:
    """The account that made this code. The code stays usable, since chat apps preview links."""
    row = db.session.execute(
        select(Account.pk, Account.id, Account.name, Account.tz)
        .join(Token, Token.account_pk == Account.pk)
        .where(
            Token.digest == tokens.digest(code),
            Token.kind == TokenKind.PAIRING,
            Token.created_at > clock.now() - LIFETIME,
        )
    ).first()
    if row is None:
        raise NotFound(
            "This code has been used or has expired. Make a new one on the other device."
        )
    return Owner(*row)


def redeem(code: str, *, merge: Owner | None = None) -> guest_merge.Arrival:
    """Swap the code for a browser's sign-in. `merge` is a guest whose books come along."""
    owner = offered_by(code)
    guests = [merge] if merge and merge.is_guest and merge.pk != owner.pk else []
    with writing(owner, *guests):
        _spend(code)
        merged = guest_merge.merge(owner, guests[0]) if guests else None
        return guest_merge.Arrival(*tokens.issue(owner.pk, TokenKind.BROWSER), merged)


def take_in(owner: Owner, code: str) -> guest_merge.Merge | None:
    """Merge the books of the guest who made this code into the owner's."""
    guest = offered_by(code)
    with writing(owner, guest):
        _spend(code)
        return guest_merge.merge(owner, guest)


def _spend(code: str) -> None:
    offered_by(code)  # again, under the lock: two phones may race for it
    db.session.execute(delete(Token).filter_by(digest=tokens.digest(code)))
