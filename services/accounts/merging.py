"""Merging a guest's books into the account that they sign in to.

The rules are in docs/player/account.md.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import and_, delete, exists, intersect, select, update
from sqlalchemy.orm import aliased

from ledger import clock
from ledger.placing import LONG_BREAK
from models import (
    Account,
    Deal,
    Import,
    Player,
    PlaySession,
    Playthrough,
    Sitting,
    Token,
    TokenKind,
)
from models.columns import new_id
from models.database import db
from services.accounts import merged_bankrolls, merged_company, shared_deals, shared_sessions
from services.books import bankroll, placement, players, totals
from services.errors import Code, Conflict
from services.owner import Owner


class Inheritance(NamedTuple):
    """What became of the bankroll of a player who was in both books."""

    name: str
    own_cents: int
    guests_cents: int
    merged_cents: int


class Merge(NamedTuple):
    overlap: shared_deals.Overlap
    inheritances: list[Inheritance]


class Arrival(NamedTuple):
    """A sign-in, and what the merge found if a guest's books came along."""

    id: str
    token: str
    merge: Merge | None


def merge_guest(owner: Owner, guest: Owner) -> Merge:
    """Move the guest's books to the account and erase the guest, in the caller's transaction."""
    if db.session.scalar(select(Account.pk).filter_by(pk=guest.pk, name=None)) is None:
        return Merge(shared_deals.Overlap(), [])  # another tab has merged or kept these books
    were_running = [session.pk for session in placement.running_now(owner.pk)]
    _renew_clashing_ids(Player, owner, guest)
    heirs = _heirs(owner, guest)
    heir_keys = {player.pk: heir.pk for player, heir in heirs.items()}
    before = _bankrolls_that_meet(heirs)

    settled = shared_deals.count_once(owner, guest, heir_keys)
    for player, heir in heirs.items():
        is_only_giver = list(heirs.values()).count(heir) == 1
        merged_bankrolls.merge(player, heir, settled, is_only_giver=is_only_giver)
        merged_company.hand_over(player, heir)
        _hand_over(player, heir)
    merged_company.join_copies(owner, guest)
    grown = shared_sessions.join(owner, guest, settled.session_pairs)
    arrivals = (_recent_sessions(guest, _sessions(were_running)) | grown) - set(were_running)
    _move_the_rest(owner, guest)
    bankroll.follow_erasure(owner.pk)

    placement.make_way(_sessions(were_running), _sessions(list(arrivals)))
    # A deal that both had may be another player's in the account.
    for player in players.all_of(owner) if settled.session_pairs else set(heirs.values()):
        bankroll.recount(player)
    told = [Inheritance(heir.name, *cents, heir.bankroll_cents) for heir, cents in before.items()]
    return Merge(settled.overlap, told)


def _bankrolls_that_meet(heirs: dict[Player, Player]) -> dict[Player, tuple[int, int]]:
    """For each heir who was in the account already, their bankroll and the guest's."""
    found: dict[Player, tuple[int, int]] = {}
    for player, heir in heirs.items():
        if heir.id != player.id:
            own, guests = found.get(heir, (heir.bankroll_cents, 0))
            found[heir] = (own, guests + player.bankroll_cents)
    return found


def _heirs(owner: Owner, guest: Owner) -> dict[Player, Player]:
    """Who takes over each of the guest's players: their namesake, or else a new player.

    One who was renamed since an export is known by the deals that they share with a player here.
    A guest who never chose a name is the account's default player, unless the two sat together.
    """
    present = players.all_of(owner)
    by_name = {players.name_key(player.name): player for player in present}
    if not _sat_together(guest, players.GUEST_NAME, present[0].name):
        by_name.setdefault(players.name_key(players.GUEST_NAME), present[0])
    found = {each: by_name.get(players.name_key(each.name)) for each in players.all_of(guest)}
    for player in (each for each, heir in found.items() if heir is None):
        if (holder := _holder_of_their_deals(player, present)) not in found.values():
            found[player] = holder
    _require_room(len(present), list(found.values()).count(None))
    return {player: heir or _copy(player, owner) for player, heir in found.items()}


def _holder_of_their_deals(player: Player, present: Sequence[Player]) -> Player | None:
    copy, its_session = aliased(Deal), aliased(PlaySession)
    holders = db.session.scalars(
        select(its_session.player_pk)
        .select_from(Deal)
        .join(Deal.session)
        .join(copy, and_(copy.account_pk == present[0].account_pk, copy.id == Deal.id))
        .join(its_session, its_session.pk == copy.session_pk)
        .where(PlaySession.player_pk == player.pk)
        .distinct()
    ).all()
    return next((each for each in present if holders == [each.pk]), None)


def _sat_together(guest: Owner, name: str, other_name: str) -> bool:
    one, other = players.named(guest, name), players.named(guest, other_name)
    if not (one and other):
        return False
    sittings_of = select(PlaySession.sitting_pk).filter_by(deleted_at=None)
    shared = intersect(*(sittings_of.filter_by(player_pk=each.pk) for each in (one, other)))
    return db.session.scalar(shared) is not None


def _require_room(present: int, new: int) -> None:
    if new and (excess := present + new - players.MAX_PLAYERS) > 0:
        raise Conflict(
            f"Together they would have {present + new} players, and an account can have "
            f"at most {players.MAX_PLAYERS}. Nothing was changed. Remove {excess} from either, or "
            "give a guest's player the name that they have in the account, and try again.",
            code=Code.TOO_MANY_PLAYERS,
        )


def _copy(player: Player, owner: Owner) -> Player:
    """The same player in a new row, since an older row would become the account's default."""
    heir = players.add(owner.pk, player.name)
    heir.id, heir.import_pk = player.id, player.import_pk
    return heir


def _hand_over(player: Player, heir: Player) -> None:
    """Give the heir the player's sessions, and every id that the player has been known by."""
    for statement in (
        update(PlaySession).filter_by(player_pk=player.pk).values(player_pk=heir.pk),
        update(Player)
        .filter_by(account_pk=player.account_pk, merged_into_pk=player.pk)
        .values(merged_into_pk=heir.pk),
        update(Playthrough)
        .filter_by(account_pk=player.account_pk, player_id=player.id)
        .values(player_id=heir.id),
    ):
        db.session.execute(statement)
    if heir.id != player.id:
        player.deleted_at, player.merged_into_pk = clock.now(), heir.pk
        totals.recount_player(player)


def _move_the_rest(owner: Owner, guest: Owner) -> None:
    # Removed and merged players come too, so that their ids and their deals' stay known.
    removed = update(Player).where(Player.account_pk == guest.pk, Player.deleted_at.is_not(None))
    db.session.execute(removed.values(account_pk=owner.pk))
    # Taking back a guest's import must not rename the account's first player.
    db.session.execute(update(Import).filter_by(account_pk=guest.pk).values(former_name=None))
    db.session.execute(update(Sitting).filter_by(account_pk=guest.pk).values(guest_id=guest.id))
    for table in (Sitting, PlaySession, Deal, Playthrough, Import):
        _renew_clashing_ids(table, owner, guest)
        db.session.execute(update(table).filter_by(account_pk=guest.pk).values(account_pk=owner.pk))
    if owner.is_guest:  # the guest's other phones would have no password to come back with
        phones = update(Token).filter_by(account_pk=guest.pk, kind=TokenKind.BROWSER)
        db.session.execute(phones.values(account_pk=owner.pk))
    db.session.execute(delete(Account).filter_by(pk=guest.pk))
    db.session.expire_all()


def _renew_clashing_ids(table: Any, owner: Owner, guest: Owner) -> None:
    other = aliased(table)
    clashes = exists().where(other.account_pk == owner.pk, other.id == table.id)
    keys = db.session.scalars(select(table.pk).where(table.account_pk == guest.pk, clashes))
    for pk in keys.all():
        db.session.execute(update(table).filter_by(pk=pk).values(id=new_id()))


def _sessions(keys: Sequence[int]) -> Sequence[PlaySession]:
    return db.session.scalars(select(PlaySession).where(PlaySession.pk.in_(keys))).unique().all()


def _recent_sessions(guest: Owner, running: Sequence[PlaySession]) -> set[int]:
    """The keys of the guest's sessions that are late enough to displace one of these."""
    since = min([clock.now() - LONG_BREAK, *(each.started_at for each in running)])
    theirs = select(PlaySession.pk).filter_by(account_pk=guest.pk)
    return set(db.session.scalars(theirs.where(PlaySession.last_played_at >= since)))
