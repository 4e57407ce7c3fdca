"""Erasing spent rate limits, old pairing codes, idle guests and empty clubs, in the job worker."""

from datetime import timedelta
from typing import Any

from sqlalchemy import ColumnElement, delete, exists, or_, select

from ledger import clock
from models import (
    Account,
    BankrollEntry,
    Club,
    ClubMember,
    Deal,
    LessonAnswer,
    Party,
    PartyMember,
    Player,
    Playthrough,
    RateLimit,
    Token,
    TokenKind,
)
from models.database import db
from services.accounts import pairing
from services.books import results
from services.owner import Owner
from services.storage.batches import in_batches
from services.storage.transactions import writing

IDLE_GUEST = timedelta(days=7)
GUESTS_AT_A_TIME = 500


def tidy() -> None:
    now = clock.now()
    results.store_lapsed()
    with writing():
        db.session.execute(delete(RateLimit).where(RateLimit.resets_at <= now))
        codes = delete(Token).filter_by(kind=TokenKind.PAIRING)
        db.session.execute(codes.where(Token.created_at <= now - pairing.LIFETIME))
        erase_abandoned()
    is_idle = (
        Account.name_key.is_(None),
        Account.created_at < now - IDLE_GUEST,
        ~exists().where(Deal.account_pk == Account.pk),
        ~exists().where(LessonAnswer.account_pk == Account.pk),
        ~exists().where(Player.account_pk == Account.pk, ClubMember.player_pk == Player.pk),
        ~exists().where(Player.account_pk == Account.pk, BankrollEntry.player_pk == Player.pk),
        ~exists().where(
            Playthrough.account_pk == Account.pk, Playthrough.started_at > now - IDLE_GUEST
        ),
    )
    idle = select(Account.pk, Account.id, Account.name, Account.tz).where(*is_idle)
    guests = [Owner(*row) for row in db.session.execute(idle.limit(GUESTS_AT_A_TIME))]
    if guests:
        with writing(*guests):  # asked again under the lock: one may have just logged a deal
            still_idle = delete(Account).where(
                Account.pk.in_([guest.pk for guest in guests]), *is_idle
            )
            db.session.execute(still_idle, execution_options={"synchronize_session": False})


def erase_abandoned() -> None:
    """Erase the clubs and shared sittings that have no member left: no account owns them."""
    is_in = PartyMember.party_pk == Party.pk, or_(~PartyMember.has_left, Party.club_pk.is_not(None))
    tables: dict[Any, ColumnElement[bool]] = {
        Club: ~exists().where(ClubMember.club_pk == Club.pk),
        Party: ~exists().where(*is_in),
    }
    for table, is_empty in tables.items():
        # Asked again once they are locked: someone may have just joined.
        keys = db.session.scalars(select(table.pk).where(is_empty).with_for_update()).all()
        for some in in_batches(keys):
            still_empty = delete(table).where(table.pk.in_(some), is_empty)
            db.session.execute(still_empty, execution_options={"synchronize_session": False})
