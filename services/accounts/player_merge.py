"""Making one player of two. The one who remains is the heir."""

from collections.abc import Collection, Mapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Select, delete, select, update

from ledger import clock
from models import (
    BankrollEntry,
    Challenge,
    ChallengeEntry,
    ClubMember,
    DailyAttempt,
    Kind,
    Player,
    PlaySession,
    Playthrough,
    ResultRow,
)
from models.columns import new_id
from models.database import db
from services.accounts import (
    bankroll_merge,
    duplicate_deals,
    duplicate_sessions,
    duplicates,
)
from services.books import bankroll, placement, players
from services.errors import Invalid
from services.owner import Owner
from services.storage.transactions import writing

_OF_A_PLAYER = (
    PlaySession,
    BankrollEntry,
    DailyAttempt,
    ClubMember,
    ChallengeEntry,
    Challenge,
    ResultRow,
)


class Bankrolls(NamedTuple):
    """Two players' bankrolls before a merge, and the heir's after it."""

    name: str
    heirs_cents: int
    others_cents: int
    merged_cents: int


def merge(owner: Owner, player_id: str, into_player_id: str) -> Player:
    """Make the two one player, whom either id finds. Doing so again changes nothing."""
    with writing(owner):
        return _merge(owner, player_id, into_player_id)[0]


def preview(owner: Owner, player_id: str, into_player_id: str) -> tuple[int, duplicates.Overlap]:
    """The bankroll that `merge` would leave, and the deals that it would count once."""
    with writing(owner):
        heir, overlap = _merge(owner, player_id, into_player_id)
        cents = heir.bankroll_cents
        db.session.rollback()
        return cents, overlap


def _merge(owner: Owner, player_id: str, into_player_id: str) -> tuple[Player, duplicates.Overlap]:
    player, heir = players.find(owner, player_id), players.find(owner, into_player_id)
    if player_id == into_player_id:
        raise Invalid("Choose two different players.", "into_player_id")
    if player is heir:
        return heir, duplicates.Overlap()
    players.require_unmerged(player, player_id)
    was_default = player is players.find(owner)
    were_running = [each for each in placement.running_now(owner.pk) if each.player is heir]
    theirs = [each.pk for each in placement.recent(were_running, PlaySession.player == player)]
    overlap = combine({player: heir})
    if was_default:
        heir = _make_default(heir, player)
    finish(owner, were_running, PlaySession.pk.in_(theirs))
    return heir, overlap


def combine(
    heirs: Mapping[Player, Player],
    same_deals: Sequence[duplicates.Pair] = (),
    same_sessions: Collection[tuple[int, int]] = (),
) -> duplicates.Overlap:
    """Give each player's books to their heir, counting once what both have. Then call `finish`.

    Deals and sessions can share an id only in two accounts, so a guest's merge names those.
    """
    pairs = list(same_deals)
    for player, heir in heirs.items():
        pairs += duplicates.by_sheet_row(heir, player, pairs)
        bankroll_merge.merge(player, heir, pairs)
        hand_over(player, heir)
        player.deleted_at, player.merged_into_pk = clock.now(), heir.pk
        bankroll.recount(player)
    duplicate_deals.count_once(pairs)
    duplicate_sessions.join(
        {*same_sessions, *((own.session_pk, other.session_pk) for own, other in pairs)}
    )
    return duplicates.overlap(pairs)


def finish(owner: Owner, were_running: Sequence[PlaySession], arrived: ColumnElement[bool]) -> None:
    """Settle which sessions go on, and recount: a duplicate deal may have been anyone's."""
    db.session.flush()
    db.session.expire_all()
    rivals = [each for each in placement.recent(were_running, arrived) if each not in were_running]
    placement.make_way(were_running, rivals)
    bankroll.follow_erasure(owner.pk)
    for player in players.all_of(owner):
        bankroll.recount(player)


def hand_over(player: Player, heir: Player) -> None:
    """Give the heir every row of the player's, and every id that the player has been known by."""
    _drop_second_tries([player.pk, heir.pk])
    memberships = (
        select(ClubMember.club_pk, ClubMember)
        .where(ClubMember.player_pk.in_([player.pk, heir.pk]))
        .order_by(ClubMember.club_pk, ClubMember.appointment.desc(), ClubMember.pk)
    )
    for member in _repeats(memberships):  # an organiser stays one
        db.session.delete(member)
    for table in _OF_A_PLAYER:
        theirs = update(table).filter_by(player_pk=player.pk).values(player_pk=heir.pk)
        db.session.execute(theirs, execution_options={"synchronize_session": False})
    merged = update(Player).filter_by(account_pk=player.account_pk, merged_into_pk=player.pk)
    db.session.execute(merged.values(merged_into_pk=heir.pk))
    coached = update(Playthrough).filter_by(account_pk=player.account_pk, player_id=player.id)
    db.session.execute(coached.values(player_id=heir.id))
    db.session.expire_all()


def _drop_second_tries(player_keys: Sequence[int]) -> None:
    """Of two tries at one deck, the first to finish stands: the other could know the cards."""

    def second_tries(table: Any, deck: Any) -> list[Any]:
        return _repeats(
            select(deck, table)
            .join_from(table, Playthrough, Playthrough.pk == table.playthrough_pk)
            .where(table.player_pk.in_(player_keys))
            .order_by(deck, Playthrough.ended_at.nulls_last(), Playthrough.pk)
        )

    for attempt in second_tries(DailyAttempt, DailyAttempt.day):
        # Its money stays in the books, as an ordinary deal's.
        db.session.get_one(Playthrough, attempt.playthrough_pk).kind = Kind.BOOKED
        db.session.delete(attempt)
    for entry in second_tries(ChallengeEntry, ChallengeEntry.challenge_pk):
        db.session.delete(entry)
    entries = delete(ChallengeEntry).where(ChallengeEntry.player_pk.in_(player_keys))
    their_own = select(Challenge.pk).where(Challenge.player_pk.in_(player_keys))
    db.session.execute(entries.where(ChallengeEntry.challenge_pk.in_(their_own)))


def _repeats(in_order: Select[Any, Any]) -> list[Any]:
    """Of a query's (key, row) pairs, the rows whose key is that of the one before."""
    pairs = pairwise(db.session.execute(in_order).unique().all())
    return [row for (last_key, _), (key, row) in pairs if key == last_key]


def _make_default(heir: Player, oldest: Player) -> Player:
    """Move the heir into the merged player's row, since an account's oldest row is its default."""
    heirs_id, former_id = heir.id, oldest.id
    heir.id = new_id()  # no two rows may hold one id, even for a moment
    db.session.flush()
    oldest.id, oldest.deleted_at, oldest.merged_into_pk = heirs_id, None, None
    oldest.name, heir.name = heir.name, oldest.name
    hand_over(heir, oldest)
    heir.id, heir.deleted_at, heir.merged_into_pk = former_id, clock.now(), oldest.pk
    bankroll.recount(heir)
    return oldest
