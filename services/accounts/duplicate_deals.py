"""Making one deal of each that is on both sides of a merge, losing nothing that either held."""

from collections.abc import Collection, Sequence
from typing import Any

from sqlalchemy import delete, func, select, update

from ledger import clock
from ledger.money import format_money
from ledger.text import MAX_NOTE
from models import Deal, Import, Playthrough, Review, Source
from models.database import db
from services.accounts.duplicates import RESULT, Copy, Pair
from services.storage.batches import in_batches

_FACTS = (
    *(*RESULT, "per_card_cents", "win_payout_cents", "rules", "in_play"),
    *("played_at", "offset_minutes", "played_on", "date_only", "deleted_at"),
)


def count_once(pairs: Sequence[Pair]) -> None:
    """Erase the other copy of each, once the own one has all that it held. Recount after."""
    for pair in pairs:
        changes = {k: new for k, new in _combined(pair).items() if new != getattr(pair.own, k)}
        if changes:
            db.session.execute(update(Deal).filter_by(pk=pair.own.pk).values(changes))
        _keep_one_playthrough(*pair)
    for some in in_batches([pair.other.pk for pair in pairs]):
        copies = delete(Deal).where(Deal.pk.in_(some))
        db.session.execute(copies, execution_options={"synchronize_session": False})
    _recount_imports({copy.import_pk for pair in pairs for copy in pair} - {None})


def _combined(pair: Pair) -> dict[str, Any]:
    """The one deal's columns. Its facts are the live copy's, the played one's, or else the own.

    Nothing says which of two counts was edited last, so the other goes into the note.
    """
    first, second = sorted(pair, key=lambda copy: (bool(copy.deleted_at), not _has_moves(copy)))
    # A deal that lives again goes where it was live: its own session may be deleted.
    placed = first if pair.own.deleted_at and not first.deleted_at else pair.own
    return {name: getattr(first, name) for name in _FACTS} | {
        "session_pk": placed.session_pk,
        "is_stray": placed.is_stray,
        "note": _joined(first.note, second.note, _remark(pair, second)),
        "extra": second.extra if first.extra is None else first.extra,
        "coached": first.coached or second.coached,
        "row_key": first.row_key or second.row_key,
        "imported_play": first.imported_play or second.imported_play,
        # Taking an import back must not erase a deal that was also logged by hand.
        "import_pk": placed.import_pk if first.import_pk and second.import_pk else None,
    }


def _has_moves(copy: Copy) -> bool:
    return bool(copy.playthrough_pk and copy.source == Source.ONLINE)


def _remark(pair: Pair, loser: Copy) -> str:
    """What the copy whose facts were dropped said otherwise, if anything."""
    said = []
    if pair.differs_in(RESULT):
        net = format_money(loser.payout_cents - loser.buy_in_cents)
        said.append(f"a count of {loser.cards} for {net}")
    when = "played_on" if any(copy.date_only for copy in pair) else "played_at"
    # One sheet read in two zones gives two instants, but one time on the clock.
    if pair.differs_in([when]) and _on_the_clock(pair.own) != _on_the_clock(pair.other):
        said.append(f"the date {_on_the_clock(loser)[: 10 if loser.date_only else 16]}")
    if pair.differs_in(["extra"]) and all(copy.extra is not None for copy in pair):
        said.append(f"a second number of {loser.extra}")
    return f"Merged with a copy that had {' and '.join(said)}." if said else ""


def _on_the_clock(copy: Copy) -> str:
    return f"{clock.at_offset(copy.played_at, copy.offset_minutes):%Y-%m-%d %H:%M:%S}"


def _joined(note: str, other: str, remark: str) -> str:
    """Both notes and the remark, a line each. Past the limit, the notes lose their end."""
    notes = other if note in other else note if other in note else f"{note}\n{other}"
    room = MAX_NOTE - (len(remark) + 1 if remark else 0)
    if len(notes) > room:
        notes = notes[: room - 1] + "…"
    return "\n".join(filter(None, (notes, remark)))


def _keep_one_playthrough(kept: Copy, other: Copy) -> None:
    """The other copy's moves and review pass to the kept one, unless it has as much already."""
    if other.playthrough_pk is None:
        return
    if kept.playthrough_pk:
        reviews = [db.session.get(Review, copy.playthrough_pk) for copy in (kept, other)]
        if reviews[0] or not reviews[1]:
            return
        db.session.execute(delete(Playthrough).filter_by(pk=kept.playthrough_pk))
    moved = update(Playthrough).filter_by(pk=other.playthrough_pk)
    db.session.execute(moved.values(deal_pk=kept.pk))


def _recount_imports(keys: Collection[int]) -> None:
    """Set each import's figures to the deals that it still has, and erase one that has none."""
    for record in db.session.scalars(select(Import).where(Import.pk.in_(keys))).all():
        sums = select(func.count(), func.sum(Deal.payout_cents - Deal.buy_in_cents))
        its_deals = sums.where(Deal.import_pk == record.pk)
        count, net_cents = db.session.execute(its_deals).one()
        record.deals, record.net_cents = count, int(net_cents or 0)
        if not count:
            db.session.delete(record)
