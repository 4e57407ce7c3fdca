"""A sitting as one account may see it. Other accounts show only names, counts and money."""

import hashlib
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import DateTime, Select, and_, bindparam, exists, func, select, type_coerce
from sqlalchemy.orm import aliased

from ledger import clock
from ledger.placing import LONG_BREAK
from ledger.totals import Totals
from models import Deal, Party, PartyMember, Player, PlaySession, ResultRow, Sitting, Source
from models.database import db
from services.books import parties, placement, results
from services.owner import Owner
from services.reports import standings

RECENT = 10

_OWN = aliased(PartyMember)
_HAS_AN_OPEN_DEAL = and_(
    PlaySession.source == Source.ONLINE,
    exists().where(Deal.session_pk == PlaySession.pk, Deal.in_play),
)
# Changes with any row of the result, even that of someone who has since left.
_RESULT = (
    select(
        func.sum(ResultRow.total_cards + ResultRow.total_deals) + func.count(ResultRow.player_pk)
    )
    .where(ResultRow.party_pk == Party.pk)
    .scalar_subquery()
)
# Everything that `seen` shows. Plain rows from one query, since every phone asks every few seconds.
_FACTS = (
    select(
        Party.name,
        Party.code,
        Party.club_pk,
        type_coerce(Party.ended_at, DateTime),
        type_coerce(Party.recounted_at, DateTime),
        results.HAS_LAPSED,
        PartyMember.pk,
        Player.name,
        *(Sitting.rules, Sitting.buy_in_cents, Sitting.per_card_cents, Sitting.win_payout_cents),
        *(Sitting.stop_loss_cents, Sitting.goal_cents),
        *(PlaySession.total_deals, PlaySession.total_wins, PlaySession.total_cards),
        *(PlaySession.total_buy_in_cents, PlaySession.total_payout_cents),
        PlaySession.ended_at.is_(None),
        _HAS_AN_OPEN_DEAL,
        _RESULT,
    )
    .select_from(Sitting)
    .join(_OWN, and_(_OWN.sitting_pk == Sitting.pk, ~_OWN.has_left))
    .join(Party, Party.pk == _OWN.party_pk)
    .join(PartyMember, and_(PartyMember.party_pk == Party.pk, parties.PRESENT))
    .outerjoin(
        PlaySession,
        and_(PlaySession.sitting_pk == PartyMember.sitting_pk, PlaySession.deleted_at.is_(None)),
    )
    .outerjoin(Player, Player.pk == PlaySession.player_pk)
    .where(Sitting.account_pk == bindparam("account"), Sitting.id == bindparam("id"))
    .order_by(PartyMember.pk, PlaySession.pk)
)


class Row(NamedTuple):
    """A line of the standings. Only the account's own players have ids."""

    name: str
    place: int
    totals: Totals
    is_mine: bool
    is_host: bool
    is_seated: bool  # their session goes on
    playing: bool  # an online deal of theirs is open
    late_deals: int
    member_id: str | None
    player_id: str | None
    session_id: str | None


class Seen(NamedTuple):
    """A sitting as it is shown. A shared one takes its name and its end from the party."""

    name: str
    ended_at: datetime | None
    is_shared: bool
    is_host: bool
    version: str | None
    standings: list[Row]
    is_final: bool = False
    recounted_at: datetime | None = None


def version(account_pk: int, sitting_id: str) -> str | None:
    """A digest of all that is shown of a shared sitting, or None if it is not shared."""
    asked = {"account": account_pk, "id": sitting_id, "idle_since": clock.now() - LONG_BREAK}
    facts = db.session.connection().execute(_FACTS, asked).all()
    return (
        hashlib.sha256(repr(list(map(tuple, facts))).encode()).hexdigest()[:16] if facts else None
    )


def seen(sitting: Sitting) -> Seen:
    # The version is read first: if it is then out of date, the next poll only asks again.
    current = version(sitting.account_pk, sitting.id)
    own = parties.member_for(sitting.pk) if current else None
    members = parties.members_and_leavers(own.party) if own else []
    rows = [_row(each, sitting, list(members)) for each in standings.of_sitting(sitting)]
    if own is None:
        return Seen(sitting.name, sitting.ended_at, False, True, None, rows)
    party, is_host = own.party, members[:1] == [own]
    seen = Seen(party.name, _ended_at(party), True, is_host, current, rows)
    return seen._replace(is_final=parties.is_over(party), recounted_at=party.recounted_at)


def corrected(party: Party, rows: list[Row]) -> list[str]:
    """The names of those whose own books no longer agree with the stored result."""
    names, sessions = [], parties.sessions_in(party)
    for member in parties.members(party):
        books = (each.totals for each in sessions if each.sitting_pk == member.sitting_pk)
        theirs = [row for row in rows if row.member_id == member.id]
        if sum(books, Totals()) != sum((row.totals for row in theirs), Totals()):
            names += [row.name for row in theirs if not row.playing]
    return names


def is_going_on(sitting: Sitting) -> bool:
    """Whether anyone in the sitting, from any account, is still playing."""
    if member := parties.member_for(sitting.pk):
        return not _ended_at(member.party)
    return placement.is_running(sitting)


def _ended_at(party: Party) -> datetime | None:
    """When the shared sitting ended or lapsed, or else when its last session ended."""
    ends = [member.sitting.ended_at for member in parties.members(party)]
    return parties.ended_at(party) or (max(filter(None, ends)) if ends and all(ends) else None)


def recent(owner: Owner) -> list[PartyMember]:
    """The account's memberships of its latest shared sittings, newest first."""
    own = select(PartyMember).where(parties.PRESENT, PartyMember.sitting_pk.in_(_sittings(owner)))
    return list(db.session.scalars(own.order_by(PartyMember.pk.desc()).limit(RECENT)))


def _sittings(owner: Owner) -> Select[int]:
    return select(Sitting.pk).filter_by(account_pk=owner.pk)


def _row(standing: standings.Standing, sitting: Sitting, members: list[PartyMember]) -> Row:
    player, session = standing.player, standing.session
    account_pk = player.account_pk if player else None
    is_mine = account_pk == sitting.account_pk
    member = next((each for each in members if each.sitting.account_pk == account_pk), None)
    return Row(
        standing.name,
        standing.place,
        standing.totals,
        is_mine,
        is_host=members[:1] in ([], [member]),
        is_seated=bool(session and session.ended_at is None),
        playing=bool(player) and any(deal.in_play for deal in standing.deals),
        late_deals=standing.late_deals,
        member_id=member.id if member else None,
        player_id=player.id if player and is_mine else None,
        session_id=session.id if session and is_mine else None,
    )
