"""Every account on the server, for whoever runs it. No page or API route may show this."""

from collections import defaultdict
from datetime import datetime
from typing import NamedTuple
from uuid import UUID
from zoneinfo import ZoneInfo

from sqlalchemy import func, select

from models import Account, Deal, Player
from models.database import db
from services.errors import NotFound
from services.owner import Owner


class Entry(NamedTuple):
    id: str
    name: str | None
    players: list[str]
    deals: int
    last_played: datetime | None  # in the account's time zone


def entries() -> list[Entry]:
    """The accounts, most recently played first, and then the newest of those with no deal."""
    played = (
        select(Deal.account_pk, func.count().label("deals"), func.max(Deal.played_at).label("last"))
        .where(Deal.deleted_at.is_(None))
        .group_by(Deal.account_pk)
        .subquery()
    )
    rows = db.session.execute(
        select(Account.pk, Account.id, Account.name, Account.tz, played.c.deals, played.c.last)
        .outerjoin(played, played.c.account_pk == Account.pk)
        .order_by(played.c.last.desc().nulls_last(), Account.pk.desc())
    ).all()
    players = _player_names()
    return [
        Entry(account_id, name, players[pk], deals or 0, last and last.astimezone(ZoneInfo(tz)))
        for pk, account_id, name, tz, deals, last in rows
    ]


def find(account_id: str) -> Owner:
    unknown = NotFound(f"No account has the id {account_id!r}. `fiftytwo accounts` lists them.")
    try:
        wanted = str(UUID(account_id.strip()))
    except ValueError:
        raise unknown from None
    columns = select(Account.pk, Account.id, Account.name, Account.tz)
    row = db.session.execute(columns.filter_by(id=wanted)).first()
    if row is None:
        raise unknown
    return Owner(*row)


def _player_names() -> defaultdict[int, list[str]]:
    present = (
        select(Player.account_pk, Player.name)
        .where(Player.deleted_at.is_(None), Player.merged_into_pk.is_(None))
        .order_by(Player.pk)
    )
    names = defaultdict(list)
    for account_pk, name in db.session.execute(present):
        names[account_pk].append(name)
    return names
