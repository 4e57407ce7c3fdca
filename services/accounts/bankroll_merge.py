"""Making one bankroll history of a player's and their heir's."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import select

from ledger import clock
from models import BankrollEntry, Deal, EntryKind, Player, PlaySession
from models.database import db
from services.accounts.duplicates import Pair
from services.books import bankroll


class _Result(NamedTuple):
    played_at: datetime
    pk: int
    net_cents: int

    def is_after(self, start: BankrollEntry) -> bool:
        return start.fresh_start.counts(self.played_at, self.pk)


def merge(player: Player, heir: Player, duplicates: Sequence[Pair]) -> None:
    """Undo or erase the entries that cannot stand in one history. Call it before any deal moves."""
    own_opening, entries = bankroll.opening(heir), bankroll.history(player, undone_too=True)
    if starts := [entry for entry in entries if entry.kind == EntryKind.FRESH_START]:
        own_results, has_own_entries = _results(heir), _has_other_entries(heir, entries)
        starts = _new_starts(starts, heir, own_results)
        in_both = {own.pk for own, _other in duplicates}
        in_both |= {other.pk for own, other in duplicates if not own.deleted_at}
        only_own = (each for each in own_results if each.pk not in in_both)
        if starts and (has_own_entries or not all(each.is_after(starts[-1]) for each in only_own)):
            added = [each for each in _results(player) if each.pk not in in_both]
            _offset_instead(player, heir, starts, added)
    _keep_one_opening(bankroll.opening(player), own_opening)


def _has_other_entries(heir: Player, others: Sequence[BankrollEntry]) -> bool:
    """Whether the heir's history has anything that the other does not."""

    def identity(entry: BankrollEntry) -> object:
        return entry.amount_cents if entry.kind == EntryKind.OPENING else entry.id

    return not set(map(identity, bankroll.history(heir))) <= {0, *map(identity, others)}


def _offset_instead(
    player: Player, heir: Player, starts: Sequence[BankrollEntry], results: Sequence[_Result]
) -> None:
    """Undo the player's fresh starts, which would wipe the heir's past as well as their own.

    The amount that the heir counts from then cancels the deals that they left out.
    """
    own_starts, own_opening = bankroll.fresh_starts(heir), bankroll.opening(heir)
    counted = (each for each in results if all(map(each.is_after, own_starts)))
    left_out = sum(each.net_cents for each in counted if not each.is_after(starts[-1]))
    for entry in filter(None, (*starts, bankroll.opening(player))):
        entry.deleted_at = clock.now()
    if own_starts:
        own_starts[-1].amount_cents -= left_out
        return
    former_cents = own_opening.amount_cents if own_opening else 0
    if (cents := (former_cents or starts[-1].amount_cents) - left_out) != former_cents:
        if own_opening:
            own_opening.deleted_at = clock.now()  # it stays in the history, to be seen
        bankroll.add_entry(heir, EntryKind.OPENING, cents, clock.now())


def _keep_one_opening(other: BankrollEntry | None, own: BankrollEntry | None) -> None:
    """Keep the heir's unless it is $0. Adding the two would count the same past twice."""
    if other and own and other.amount_cents == own.amount_cents:
        _erase_copy(other, kept=own)
    elif other and own:
        (other if own.amount_cents else own).deleted_at = clock.now()


def _new_starts(
    starts: Sequence[BankrollEntry], heir: Player, own_results: Sequence[_Result]
) -> list[BankrollEntry]:
    """Keep one of each fresh start that an export gave both, and return the player's live rest."""
    own_by_id = {entry.id: entry for entry in bankroll.history(heir, undone_too=True)}
    new = []
    for start in starts:
        own = own_by_id.get(start.id)
        if own and (start.deleted_at or not own.deleted_at):
            # A deal in the fresh start's very second goes on counting if the player's copy had it.
            left_out = (r.pk for r in own_results if r.played_at == own.at and not r.is_after(own))
            own.after_pk = max([min(own.after_pk, start.after_pk), *left_out])
            _erase_copy(start, kept=own)
            continue
        if own:
            _erase_copy(own, kept=start)
        new.append(start)
    return [start for start in new if not start.deleted_at]


def _erase_copy(copy: BankrollEntry, *, kept: BankrollEntry) -> None:
    # Taking an import back must not erase an entry that was also made by hand.
    if copy.import_pk is None:
        kept.import_pk = None
    db.session.delete(copy)


def _results(player: Player) -> list[_Result]:
    live = (
        select(Deal.played_at, Deal.pk, Deal.payout_cents - Deal.buy_in_cents)
        .join(Deal.session)
        .where(PlaySession.player_pk == player.pk, Deal.deleted_at.is_(None))
    )
    return [_Result(*row) for row in db.session.execute(live)]
