"""The shared sittings that count for a club. Only its members' results show there."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Select, and_, func, select, true

from ledger.club_export import SittingLine
from ledger.periods import Period
from ledger.totals import Totals
from models import ClubMember, Party, PartyMember, PlaySession, Source
from models.database import db
from services.books import invitations, parties, sitting_changes
from services.books.totals import TOTAL_COLUMNS
from services.clubs import changes, members
from services.clubs.members import Member, Membership
from services.clubs.ranking import placed
from services.errors import NotFound
from services.owner import Owner

PAGE_SIZE = 20
_SUMS = [func.sum(getattr(PlaySession, name)) for name in TOTAL_COLUMNS]


class Standing(NamedTuple):
    member: Member
    sittings: int
    totals: Totals
    place: int


class Played(NamedTuple):
    party: Party
    results: dict[str, list[Standing]]  # by source, best first


def count_for(owner: Owner, club_id: str, sitting_id: str) -> Party:
    """Make a shared sitting count for a club.

    The sitting must still be going on, so that no one can pick out the evenings that they won.
    """
    with sitting_changes.changing(owner, sitting_id) as sitting:
        club = changes.locked(owner, club_id).club
        member = invitations.shared(owner, sitting)
        parties.require_host(member, "count it for a club")
        member.party.club = club
        return member.party


def strike_off(owner: Owner, club_id: str, party_id: str) -> None:
    with changes.changing(owner, club_id) as membership:
        party = db.session.scalar(select(Party).filter_by(club=membership.club, id=party_id))
        if party is None:
            raise NotFound("That sitting does not count for this club.")
        members.require_organiser(membership, "strike a sitting off")
        party.club = None


def season_tables(membership: Membership, period: Period) -> dict[str, list[Standing]]:
    """The period's standings, with a table for each source.

    They are kept apart because the server refereed online deals, while real ones are only reported.
    """
    query = _results(membership, Party.day.between(period.first, period.last))
    return _tables(membership, db.session.connection().execute(query).all())


def played(membership: Membership, period: Period, page: int = 1) -> tuple[list[Played], int]:
    """A page of the period's sittings, newest first, and how many it had."""
    which = Party.club_pk == membership.club.pk, Party.day.between(period.first, period.last)
    total = db.session.scalars(select(func.count()).select_from(Party).where(*which)).one()
    newest = select(Party).where(*which).order_by(Party.pk.desc())
    some = db.session.scalars(newest.offset((page - 1) * PAGE_SIZE).limit(PAGE_SIZE)).all()
    by_party = defaultdict(list)
    query = _results(membership, Party.pk.in_([party.pk for party in some]), Party.pk)
    for *row, party_pk in db.session.connection().execute(query):
        by_party[party_pk].append(row)
    return [Played(party, _tables(membership, by_party[party.pk])) for party in some], total


def lines(membership: Membership) -> Iterator[SittingLine]:
    """A line for each member and source in each sitting, oldest first."""
    names = {member.player_pk: member.name for member in membership.members}
    about = Party.pk, Party.id, Party.day, Party.name, PlaySession.game
    query = _results(membership, true(), *about).order_by(
        Party.pk, PlaySession.source, PlaySession.player_pk
    )
    for row in db.session.connection().execute(query).all():
        player_pk, source, _sittings, *sums, _key, party_id, day, name, game = row
        if player_pk in names:
            totals = Totals(*map(int, sums))
            yield SittingLine(day, name, names[player_pk], source, game, totals, party_id)


def _results(
    membership: Membership, which: ColumnElement[bool], *by: Any
) -> Select[*tuple[Any, ...]]:
    """A query for members' results: player key, source, sittings played, sums, and then `by`.

    Those who have left a sitting count too, or a bad night could be dropped.
    """
    is_a_member = and_(
        ClubMember.club_pk == Party.club_pk, ClubMember.player_pk == PlaySession.player_pk
    )
    whose = PlaySession.player_pk, PlaySession.source
    return (
        select(*whose, func.count(Party.pk.distinct()), *_SUMS, *by)
        .join_from(Party, PartyMember)
        .join(PlaySession, PlaySession.sitting_pk == PartyMember.sitting_pk)
        .join(ClubMember, is_a_member)
        .where(Party.club_pk == membership.club.pk, which)
        .where(PlaySession.deleted_at.is_(None), PlaySession.total_deals > 0)
        .group_by(*whose, *by)
    )


def _tables(membership: Membership, rows: Sequence[Sequence[Any]]) -> dict[str, list[Standing]]:
    by_key = {member.player_pk: member for member in membership.members} if rows else {}
    unranked: dict[str, list[tuple[Member, int, Totals]]] = {source: [] for source in Source}
    for player_pk, source, sittings, *sums in sorted(rows, key=lambda row: row[0]):
        if player_pk in by_key:
            unranked[source].append((by_key[player_pk], sittings, Totals(*map(int, sums))))
    return {
        source: [
            Standing(*row, place)
            for row, place in placed(some, lambda row: (-row[2].net_cents, -row[2].wins))
        ]
        for source, some in unranked.items()
    }
