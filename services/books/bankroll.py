"""A bankroll's history of opening amount and fresh starts, within the caller's transaction."""

from collections.abc import Sequence
from datetime import date, datetime, time

from sqlalchemy import exists, func, select, update

from ledger import clock
from ledger.bankroll import RunningBankroll
from models import BankrollEntry, Deal, EntryKind, Player
from models.columns import new_id
from models.database import db
from services.books import totals
from services.errors import NotFound


def history(player: Player, *, undone_too: bool = False) -> Sequence[BankrollEntry]:
    """The opening amount, and then the fresh starts in order."""
    entries = select(BankrollEntry).filter_by(player_pk=player.pk)
    return db.session.scalars(
        (entries if undone_too else entries.filter_by(deleted_at=None)).order_by(
            BankrollEntry.kind != EntryKind.OPENING,
            BankrollEntry.at,
            BankrollEntry.after_pk,
            BankrollEntry.pk,
        )
    ).all()


def find_entry(player: Player, entry_id: str) -> BankrollEntry:
    for entry in history(player, undone_too=True):
        if entry.id == entry_id:
            return entry
    raise NotFound("There is no such opening amount or fresh start.")


def opening(player: Player) -> BankrollEntry | None:
    return next((each for each in history(player) if each.kind == EntryKind.OPENING), None)


def fresh_starts(player: Player) -> list[BankrollEntry]:
    return [each for each in history(player) if each.kind == EntryKind.FRESH_START]


def running(player: Player) -> RunningBankroll:
    """The bankroll before the first deal. Followed through them all, it is `bankroll_cents`."""
    first = opening(player)
    starts = [entry.fresh_start for entry in fresh_starts(player)]
    return RunningBankroll(first.amount_cents if first else 0, starts)


def add_entry(
    player: Player, kind: EntryKind, cents: int, at: datetime, after_pk: int = 0
) -> BankrollEntry:
    """Add an entry to the player's history. Call `recount` once that is complete."""
    entry = BankrollEntry(
        player_pk=player.pk, id=new_id(), kind=kind, amount_cents=cents, at=at, after_pk=after_pk
    )
    db.session.add(entry)
    return entry


def recount(player: Player) -> None:
    """Bring the stored bankroll into line with its history and the deals."""
    player.opening_cents, player.bankroll_since, player.bankroll_after_pk = 0, None, 0
    for entry in history(player):
        player.opening_cents = entry.amount_cents
        if entry.kind == EntryKind.FRESH_START:
            player.bankroll_since, player.bankroll_after_pk = entry.at, entry.after_pk
    totals.recount_player(player)


def last_deal_key(account_pk: int) -> int:
    """The newest deal's key, by which a fresh start tells which deals of its second came first."""
    return db.session.scalar(select(func.max(Deal.pk)).filter_by(account_pk=account_pk)) or 0


def follow_erasure(account_pk: int) -> None:
    """After erasing deals, keep each fresh start ahead of the deals still to come.

    SQLite gives erased keys out again, so a new deal could seem to have come before it.
    """
    ours = BankrollEntry.player_pk.in_(select(Player.pk).filter_by(account_pk=account_pk))
    if not db.session.scalar(select(exists().where(ours, BankrollEntry.after_pk > 0))):
        return
    highest = last_deal_key(account_pk)
    db.session.execute(
        update(BankrollEntry).where(ours, BankrollEntry.after_pk > highest).values(after_pk=highest)
    )
    db.session.execute(
        update(Player)
        .where(Player.account_pk == account_pk, Player.bankroll_after_pk > highest)
        .values(bankroll_after_pk=highest)
    )


def set_opening(player: Player, cents: int) -> None:
    if entry := opening(player):
        entry.amount_cents = cents
    elif cents:
        add_entry(player, EntryKind.OPENING, cents, clock.now())
    recount(player)


def set_amount_in_force(player: Player, cents: int) -> None:
    """Change what the bankroll now counts from: the last fresh start, or else the opening."""
    if starts := fresh_starts(player):
        starts[-1].amount_cents = cents
        recount(player)
    else:
        set_opening(player, cents)


def start_afresh(player: Player, cents: int) -> None:
    """Count from this amount and this moment. A fresh start dated later is undone."""
    now = clock.now()
    _undo_starts_after(player, now)
    add_entry(player, EntryKind.FRESH_START, cents, now, last_deal_key(player.account_pk))
    recount(player)


def count_since(player: Player, since: datetime | None) -> None:
    """Count the deals from that moment on the amount in force, or with None count them all."""
    if since == player.bankroll_since:
        return
    _undo_starts_after(player, since)
    if since:
        add_entry(player, EntryKind.FRESH_START, player.opening_cents, since)
    recount(player)


def moment_on(player: Player, day: date, zone: str) -> datetime:
    """When to book a deal of which only the day is known.

    Noon stays on its day in any zone. But the deal must not lie in the future, nor fall before a
    fresh start that the player has already made that day.
    """
    noon = clock.localize(datetime.combine(day, time(12)), zone)
    now = clock.localize(None, zone)
    moment = min(noon, now) if day == now.date() else noon
    for entry in fresh_starts(player):
        if (made := entry.at.astimezone(noon.tzinfo)).date() == day:
            moment = max(moment, made)
    return moment


def _undo_starts_after(player: Player, moment: datetime | None) -> None:
    for entry in fresh_starts(player):
        if moment is None or entry.at > moment:
            entry.deleted_at = clock.now()
