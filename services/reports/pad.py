"""What the pad shows of each player, which is all that a phone needs to carry on offline."""

from collections.abc import Sequence
from typing import NamedTuple

from ledger.placing import Entry
from ledger.terms import Terms
from models import Deal, Player, PlaySession, Sitting, Source
from services.books import games, placement, players, sittings, terms
from services.owner import Owner
from services.reports import history

LAST_DEALS = 60


class Seat(NamedTuple):
    """One player on the pad."""

    player: Player
    former_ids: list[str]  # what a phone may still call this player, from before a merge
    session: PlaySession | None  # the one that a deal played now would join
    terms: Terms  # of that deal, if it does not ask to join a sitting
    opens_on: Terms  # of a new sitting that a deal on the pad would open
    is_new_to_game: bool  # so `opens_on` follows the others' last session
    deals: Sequence[Deal]  # the session's last, newest first


class Snapshot(NamedTuple):
    account_id: str
    is_guest: bool
    tz: str
    seats: list[Seat]
    sittings: list[Sitting]  # those going on, last played first


def snapshot(owner: Owner, game_key: str | None = None) -> Snapshot:
    game, former_ids = games.game_named(game_key), players.former_ids(owner)
    nearby = placement.Nearby(owner.pk, Source.REAL, game)
    seats = [_seat(each, former_ids.get(each.pk, []), nearby) for each in players.all_of(owner)]
    return Snapshot(owner.id, owner.is_guest, owner.tz, seats, nearby.sittings())


def seated_ids(sitting: Sitting) -> list[str]:
    """Its players in the order that they were seated, which settles a tie in the standings."""
    return list(dict.fromkeys(session.player.id for session in sittings.members(sitting)))


def _seat(player: Player, former_ids: list[str], nearby: placement.Nearby) -> Seat:
    next_terms, session, _ = nearby.place(player)
    joining = Entry(player.pk, nearby.at, joins_sitting=True)
    usual = terms.usual_for(player, Source.REAL, nearby.game, joining)
    deals = history.deals(session, page_size=LAST_DEALS).items if session else []
    return Seat(player, former_ids, session, next_terms, *usual, deals)
