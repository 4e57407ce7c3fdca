"""Who did best in a sitting."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import NamedTuple

from sqlalchemy import select
from sqlalchemy.orm import aliased

from ledger.totals import Totals
from models import Party, PartyMember, Player, PlaySession, Sitting
from models.database import db
from services.books import parties, players, sittings
from solitaire.catalogue import GAMES
from solitaire.game import Game


class Standing(NamedTuple):
    player: Player
    session: PlaySession
    totals: Totals
    name: str  # as the others in the sitting see it
    place: int = 0  # from 1, and shared by those who are level


def of_sitting(sitting: Sitting) -> list[Standing]:
    """The sitting's standings across accounts, best first. Ties stay in seating order."""
    if member := parties.member_for(sitting.pk):
        return of_party(member.party, GAMES[sitting.game])
    return _ranked(GAMES[sitting.game], sittings.members(sitting))


def of_party(party: Party, game: Game) -> list[Standing]:
    return _ranked(game, parties.sessions_in(party), players.as_others_see)


def who_played(sitting: Sitting) -> list[Standing]:
    return [standing for standing in of_sitting(sitting) if standing.totals.deals]


def places(sessions: Iterable[PlaySession]) -> dict[int, tuple[int, int]]:
    """Each session's place and the number of players, by session key, unless it was alone."""
    first_copy = _first_copies({session.sitting_pk for session in sessions})
    played = select(PlaySession).where(
        PlaySession.sitting_pk.in_(first_copy),
        PlaySession.deleted_at.is_(None),
        PlaySession.total_deals > 0,
    )
    together = defaultdict(list)
    for session in db.session.scalars(played.order_by(PlaySession.pk)).unique():
        together[first_copy[session.sitting_pk], session.game].append(session)
    found: dict[int, tuple[int, int]] = {}
    for (_, game), members in together.items():
        place_of = {each.player: each.place for each in _ranked(GAMES[game], members)}
        if len(place_of) > 1:
            found |= {each.pk: (place_of[each.player], len(place_of)) for each in members}
    return found


def _first_copies(keys: set[int]) -> dict[int, int]:
    """Map the keys of these sittings, and of other accounts' copies, to this account's key."""
    own = aliased(PartyMember)
    copies = (
        select(PartyMember.sitting_pk, own.sitting_pk)
        .join(own, own.party_pk == PartyMember.party_pk)
        .where(own.sitting_pk.in_(keys), ~own.has_left, parties.PRESENT)
    )
    return {key: key for key in keys} | dict(db.session.execute(copies).all())


def _ranked(
    game: Game,
    sessions: Iterable[PlaySession],
    naming: Callable[[Iterable[str]], list[str]] = list,
) -> list[Standing]:
    # Online deals, a merge, or a session given to another player can leave someone with two.
    by_player = defaultdict(list)
    for session in sessions:
        by_player[session.player].append(session)
    names = naming(player.name for player in by_player)
    unranked = [
        Standing(player, _main(theirs), sum((each.totals for each in theirs), Totals()), name)
        for (player, theirs), name in zip(by_player.items(), names, strict=True)
    ]
    in_order = sorted(unranked, key=lambda standing: rank(game, standing.totals))
    ranks = [rank(game, standing.totals) for standing in in_order]
    return [
        standing._replace(place=ranks.index(its_rank) + 1)
        for standing, its_rank in zip(in_order, ranks, strict=True)
    ]


def _main(theirs: list[PlaySession]) -> PlaySession:
    """A player's last session of the source that they began with."""
    return [each for each in theirs if each.source == theirs[0].source][-1]


def rank(game: Game, totals: Totals) -> tuple[bool, int, int, float]:
    """A sort key, best first: by money, then wins, then average count, with the unplayed last.

    A game of rounds ignores the wins. The pad has a copy of this, for when it is offline.
    """
    average = totals.cards / totals.deals if totals.deals else 0
    return (
        not totals.deals,
        -totals.net_cents,
        0 if game.round else -totals.wins,
        average if game.count.fewer_is_better else -average,
    )
