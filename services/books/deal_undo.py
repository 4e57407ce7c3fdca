"""Undoing a deal that is in the books, and putting it back. Its row stays, marked as deleted.

A phone may send either request again, long after the next one. So it can number them: one whose
number is no higher than the deal's last changes nothing. It also says `at` what time it was done,
which decides whether a shared sitting's result follows.
"""

from datetime import UTC, datetime

from ledger import clock
from models import Deal
from services.books import deals, parties, results, sittings, totals
from services.books.deals import Booking
from services.owner import Owner
from services.storage.transactions import writing


def delete(
    owner: Owner, deal_id: str, number: int | None = None, at: datetime | None = None
) -> Booking:
    """Take a deal out of every total. Doing so twice changes nothing."""
    with writing(owner):
        deal = deals.find(owner, deal_id)
        totals.require_finished(Deal.pk == deal.pk)
        parties.require_unrefereed(deal.session)
        if _takes_its_turn(deal, number) and not deal.deleted_at:
            with totals.amending(deal):
                deal.deleted_at = datetime.now(UTC)
            if at:
                results.amend_if_late(deal, clock.localize(at, owner.tz))
        return Booking(deal, deal.session)


def restore(
    owner: Owner, deal_id: str, number: int | None = None, at: datetime | None = None
) -> Booking:
    """Bring the very same deal back, and its session too if that was deleted."""
    with writing(owner):
        deal = deals.find(owner, deal_id)
        if _takes_its_turn(deal, number):
            was_undone = deal.deleted_at is not None
            with totals.amending(deal):
                deal.deleted_at = deal.session.deleted_at = None
            sittings.follow_sessions(deal.session.sitting)
            if at and was_undone:
                results.amend_if_late(deal, clock.localize(at, owner.tz))
        return Booking(deal, deal.session)


def _takes_its_turn(deal: Deal, number: int | None) -> bool:
    """Note the request's number, unless a later request has been carried out already."""
    if number is None:
        return True
    if number <= (deal.undo_number or 0):
        return False
    deal.undo_number = number
    return True
