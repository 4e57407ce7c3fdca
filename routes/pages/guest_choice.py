"""The choice, when signing in or pairing, to bring a guest's books along or leave them."""

from hashlib import sha256
from typing import NamedTuple

from flask import request, url_for
from werkzeug import Response

from ledger.money import format_money
from routes.auth import signed_in
from routes.pages.forms import done
from services.accounts import guest_books
from services.accounts.guest_merge import Merge
from services.errors import Conflict
from services.owner import Owner

_MOST_TOLD = 4  # the notice travels in a cookie


class AtStake(NamedTuple):
    holdings: list[guest_books.Holding]
    mark: str  # the form sends it back, to show which books the page warned of


def at_stake() -> AtStake:
    here = signed_in()
    holdings = guest_books.holdings(here) if here and here.is_guest else []
    return AtStake(holdings, sha256(repr(holdings).encode()).hexdigest()[:16])


def guest_to_merge() -> Owner | None:
    """The guest whose books are to come along. None are left that the page did not list."""
    if "merge" in request.form:
        here = signed_in()
        return here if here and here.is_guest else None
    books = at_stake()
    if books.holdings and request.form.get("guest_books") != books.mark:
        raise Conflict(
            "This device has guest scores that the page did not show. "
            "See below what would be left behind, then try again."
        )
    return None


def arrive(onward: str, notice: str, merge: Merge | None) -> Response:
    """Go on after signing in or pairing, by way of asking who any new players are."""
    if merge and merge.newcomer_ids:
        onward = url_for("player_merge.ask", player_id=merge.newcomer_ids[0], next=onward)
    return done(onward, f"{notice} {_came_along(merge)}" if merge else notice)


def _came_along(merge: Merge) -> str:
    """The sentences that tell of a merge."""
    words, overlap = "Your guest scores came along.", merge.overlap
    if overlap.deals:
        were = "1 deal was" if overlap.deals == 1 else f"{overlap.deals:,} deals were"
        words += f" {were} in both, and counted once."
    if overlap.differing:
        words += f" The copies of {overlap.differing:,} differed: see their notes."
    changed = [
        each
        for each in merge.bankrolls
        if each.others_cents or each.merged_cents != each.heirs_cents
    ]
    for name, own, _guests, merged in changed[:_MOST_TOLD]:
        words += f" The bankroll of {name} was {format_money(own)} and is {format_money(merged)}."
    is_short = any(each.merged_cents != each.heirs_cents + each.others_cents for each in changed)
    if is_short and not overlap.deals:
        words += " An opening amount or fresh start keeps some money out: see Bankroll history."
    return words
