"""The shared sittings that count for a club. Only its members' results show there."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from sqlalchemy import ColumnElement, func, select, true
from sqlalchemy.orm import lazyload

from ledger.club_export import SittingLine
from ledger.periods import Period
from ledger.stakes import Stakes
from ledger.totals import Totals
from models import Party, ResultRow, Source
from models.database import db
from services.books import games, invitations, parties, results, sitting_changes
from services.books.totals import TOTAL_COLUMNS
from services.clubs import changes, members
from services.clubs.members import Member, Membership
from services.clubs.ranking import placed
from services.errors import Code, Forbidden, NotFound
from services.owner import Owner
from solitaire.catalogue import GAMES
from solitaire.game import Game

PAGE_SIZE = 20


class Standing(NamedTuple):
    member: Member
    sittings: int
    totals: Totals
    place: int


class Played(NamedTuple):
    party: Party
    results: dict[str, list[Standing]]  # by source, best first
    counts: bool
    game: Game | None  # None until someone is seated
    unusual_stakes: list[Stakes]
    playing: list[str]  # the names of those with an online deal open
    late_deals: int


def count_for(owner: Owner, club_id: str, sitting_id: str) -> Party:
    """Make a shared sitting count for a club.

    The sitting must still be going on, so that no one can pick out the evenings that they won.
    """
    with sitting_changes.changing(owner, sitting_id) as sitting:
        club = changes.locked(owner, club_id).club
        member = invitations.shared(owner, sitting)
        parties.require_host(member, "count it for a club")
        if member.party.club_pk not in (None, club.pk):
            message = "It counts for another club, and only that club's organiser can take it out."
            raise Forbidden(message, code=Code.ORGANISER_ONLY)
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
    """The period's money, with a table for each source.

    They are kept apart because the server refereed online deals, while real ones are only reported.
    """
    in_period = Party.day.between(period.first, period.last)
    whose = ResultRow.player_pk, ResultRow.source
    sums = (func.sum(getattr(ResultRow, name)) for name in TOTAL_COLUMNS)
    stored = (
        select(*whose, func.count(Party.pk.distinct()), *sums)
        .join_from(ResultRow, Party)
        .where(Party.club_pk == membership.club.pk, Party.has_two_members, in_period)
        .where(ResultRow.total_buy_in_cents + ResultRow.total_payout_cents > 0)
        .group_by(*whose)
    )
    found = [
        (player_pk, source, sittings, Totals(*map(int, figures)))
        for player_pk, source, sittings, *figures in db.session.connection().execute(stored)
    ]
    for _, rows, counts in _evenings(membership, in_period, Party.ended_at.is_(None)):
        staked = (row for row in rows if row.total_buy_in_cents or row.total_payout_cents)
        found += [(row.player_pk, row.source, 1, row.totals) for row in staked if counts]
    return _tables(membership, found, None)


def played(membership: Membership, period: Period, page: int = 1) -> tuple[list[Played], int]:
    """A page of the period's sittings, newest first, and how many it had."""
    which = Party.club_pk == membership.club.pk, Party.day.between(period.first, period.last)
    total = db.session.scalars(select(func.count()).select_from(Party).where(*which)).one()
    newest = select(Party.pk).where(*which).order_by(Party.pk.desc())
    keys = db.session.scalars(newest.offset((page - 1) * PAGE_SIZE).limit(PAGE_SIZE)).all()
    evenings = _evenings(membership, Party.pk.in_(keys))
    return [_as_played(membership, *each) for each in reversed(list(evenings))], total


def lines(membership: Membership) -> Iterator[SittingLine]:
    """A line for each member and source in each sitting that counts, oldest first."""
    names = {member.player_pk: member.name for member in membership.members}
    for party, rows, counts in _evenings(membership, true()):
        for row in sorted(rows, key=lambda row: (row.source, row.player_pk)) if counts else ():
            name = names[row.player_pk or 0]
            yield SittingLine(
                party.day, party.name, name, row.source, row.game, row.totals, party.id
            )


def _evenings(
    membership: Membership, *which: ColumnElement[bool]
) -> Iterator[tuple[Party, list[ResultRow], bool]]:
    """The club's sittings, oldest first: each with its members' rows, and whether it counts."""
    which = (Party.club_pk == membership.club.pk, *which)
    keys = {member.player_pk for member in membership.members}
    stored = defaultdict(list)
    rows = select(ResultRow).join(Party).where(*which, Party.has_result).order_by(ResultRow.seat)
    for row in db.session.scalars(rows.options(lazyload(ResultRow.player))):
        stored[row.party_pk].append(row)
    for party in db.session.scalars(select(Party).where(*which).order_by(Party.pk)).all():
        everyone = stored[party.pk] if party.has_result else results.rows_of(party)
        theirs = [row for row in everyone if row.player_pk in keys and row.total_deals]
        if party.ended_at:
            yield party, theirs, party.has_two_members
        else:
            yield party, theirs, len({row.player.account_pk for row in theirs if row.player}) > 1


def _as_played(membership: Membership, party: Party, rows: list[ResultRow], counts: bool) -> Played:
    game = GAMES[rows[0].game] if rows else None
    names = {member.player_pk: member.name for member in membership.members}
    deals = [(names[row.player_pk or 0], deal) for row in rows for deal in row.deals]
    stakes = dict.fromkeys(deal.stakes for _, deal in deals)
    return Played(
        party,
        _tables(membership, [(row.player_pk, row.source, 1, row.totals) for row in rows], game),
        counts,
        game,
        [each for each in stakes if game and each != games.usual_stakes(game)],
        [name for name, deal in deals if deal.in_play],
        sum(row.late_deals for row in rows),
    )


def _tables(
    membership: Membership,
    found: Iterable[tuple[int | None, str, int, Totals]],
    game: Game | None,
) -> dict[str, list[Standing]]:
    """From each player's key, source, sittings and totals. Without a game, money alone decides."""
    by_key = {member.player_pk: member for member in membership.members}
    sums: dict[str, dict[int, tuple[int, Totals]]] = {source: {} for source in Source}
    for player_pk, source, sittings, totals in found:
        if player_pk in by_key:
            before = sums[source].get(player_pk, (0, Totals()))
            sums[source][player_pk] = before[0] + sittings, before[1] + totals

    def best_first(row: tuple[Member, int, Totals]) -> Sequence[float]:
        return games.rank(game, row[2]) if game else (-row[2].net_cents, -row[2].wins)

    return {
        source: [
            Standing(*row, place)
            for row, place in placed([(by_key[pk], *some[pk]) for pk in sorted(some)], best_first)
        ]
        for source, some in sums.items()
    }
