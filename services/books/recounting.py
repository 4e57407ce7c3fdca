"""Adding an account's deals up afresh, where a check has found a stored total to be wrong."""

from collections.abc import Iterable

from sqlalchemy import select

from models import Account, Player, PlaySession
from models.database import db
from services.books import bankroll, totals
from services.owner import Owner
from services.storage.audit import WrongTotal
from services.storage.transactions import writing


def recount(wrong: Iterable[WrongTotal]) -> None:
    """Add these totals up afresh, an account at a time, so that other writers get their turns."""
    for account_pk in sorted({each.account_pk for each in wrong}):
        if account := db.session.get(Account, account_pk):
            with writing(Owner(account.pk, account.id, account.name, account.tz)):
                totals.recount_sessions(PlaySession.account_pk == account_pk)
                theirs = select(Player).filter_by(account_pk=account_pk)
                for player in db.session.scalars(theirs).unique().all():
                    bankroll.recount(player)
