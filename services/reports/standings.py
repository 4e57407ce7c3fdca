"""Who did best in a sitting."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from sqlalchemy import select

from ledger.totals import Totals
from models import Party, PartyMember, Player, PlaySession, ResultRow, Sitting
from models.database import db
from models.results import CountedDeal
from services.books import parties, players, results, sittings
from services.books.games import rank
from solitaire.catalogue import GAMES
from solitaire.game import Game

NO_NAME = "Former player"


class Standing(NamedTuple):
    player: Player | None  # None if they have been removed, or their account closed
    session: PlaySession | None  # None if it has been deleted, or its account has left
    totals: Totals
    name: str  # as the others in the sitting see it
    deals: Sequence[CountedDeal] = ()  # in a shared sitting only
    late_deals: int = 0
    place: int = 0  # from 1, and shared by those who are level


def of_sitting(sitting: Sitting) -> list[Standing]:
    """The sitting's standings across accounts, best first. Ties stay in seating order."""
    if member := parties.member_for(sitting.pk):
        return of_party(member.party, GAMES[sitting.game])
    return _of_sessions(GAMES[sitting.game], sittings.members(sitting))


def of_party(party: Party, game: Game) -> list[Standing]:
    """Its stored result, or else its members' deals as they stand."""
    sessions: dict[Player | None, PlaySession] = {
        player: _main(its) for player, its in _by_player(parties.sessions_in(party)).items()
    }
    found = of_rows(game, [row for row in results.rows_of(party) if not row.for_club_only])
    return [each._replace(session=sessions.get(each.player)) for each in found]


def of_rows(game: Game, rows: Iterable[ResultRow]) -> list[Standing]:
    by_seat = defaultdict(list)
    for row in sorted(rows, key=lambda row: row.seat):
        by_seat[row.seat, row.player_pk].append(row)  # a closed account's seat can recur
    firsts = [theirs[0].player for theirs in by_seat.values()]
    named = [player if player and not player.deleted_at else None for player in firsts]
    names = players.as_others_see(player.name if player else NO_NAME for player in named)
    unranked = []
    for player, name, theirs in zip(named, names, by_seat.values(), strict=True):
        deals = sorted((deal for row in theirs for deal in row.deals), key=_in_order_of_play)
        totals = sum((row.totals for row in theirs), Totals())
        late_deals = sum(row.late_deals for row in theirs)
        unranked.append(Standing(player, None, totals, name, deals, late_deals))
    return _ranked(game, unranked)


def who_played(sitting: Sitting) -> list[Standing]:
    return [standing for standing in of_sitting(sitting) if standing.totals.deals]


def places(sessions: Sequence[PlaySession]) -> dict[int, tuple[int, int]]:
    """Each session's place and the number of players, by session key, unless it was alone."""
    games = {session.sitting_pk: GAMES[session.game] for session in sessions}
    own = select(PlaySession).where(PlaySession.sitting_pk.in_(games)).filter_by(deleted_at=None)
    together = defaultdict(list)
    for session in db.session.scalars(own.order_by(PlaySession.pk)).unique():
        together[session.sitting_pk].append(session)
    tables = {key: _of_sessions(games[key], members) for key, members in together.items()}
    shared = select(PartyMember).where(PartyMember.sitting_pk.in_(games), parties.PRESENT)
    for member in db.session.scalars(shared):
        rows = [row for row in results.rows_of(member.party) if not row.for_club_only]
        tables[member.sitting_pk] = of_rows(games[member.sitting_pk], rows)
    found = {}
    for session in (each for each in sessions if each.total_deals):
        played = [each for each in tables.get(session.sitting_pk, []) if each.totals.deals]
        place_of = {each.player.id: each.place for each in played if each.player}
        if played[1:] and session.player_id in place_of:
            found[session.pk] = place_of[session.player_id], len(played)
    return found


def _of_sessions(game: Game, sessions: Iterable[PlaySession]) -> list[Standing]:
    unranked = [
        Standing(player, _main(its), sum((each.totals for each in its), Totals()), player.name)
        for player, its in _by_player(sessions).items()
    ]
    return _ranked(game, unranked)


def _by_player(sessions: Iterable[PlaySession]) -> dict[Player, list[PlaySession]]:
    # Online deals, a merge, or a session given to another player can leave someone with two.
    found = defaultdict(list)
    for session in sessions:
        found[session.player].append(session)
    return found


def _ranked(game: Game, unranked: Iterable[Standing]) -> list[Standing]:
    in_order = sorted(unranked, key=lambda standing: rank(game, standing.totals))
    ranks = [rank(game, standing.totals) for standing in in_order]
    return [
        standing._replace(place=ranks.index(its_rank) + 1)
        for standing, its_rank in zip(in_order, ranks, strict=True)
    ]


def _main(theirs: list[PlaySession]) -> PlaySession:
    """A player's last session of the source that they began with."""
    return [each for each in theirs if each.source == theirs[0].source][-1]


def _in_order_of_play(deal: CountedDeal) -> tuple[str, int]:
    return deal.played_at, deal.pk
