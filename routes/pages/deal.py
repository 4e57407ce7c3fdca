"""Mending one deal."""

from datetime import date, datetime, time
from uuid import UUID

from flask import Blueprint, redirect, render_template, request, url_for
from werkzeug import Response

from ledger import clock
from models import Deal, PlaySession
from routes.auth import current_owner
from routes.pages.edits import ChangedElsewhere, Edit
from routes.pages.filters import day, ending, game_of, pad_url, whose
from routes.pages.forms import done, refuse, submitted
from routes.schemas.books import DealChanges
from routes.schemas.forms import DealForm, load_form
from services.books import deal_corrections, deal_undo, deals, parties, players
from services.errors import Conflict, Invalid, NotFound
from services.play import playthroughs
from services.play.review_findings import has_par
from services.reports import history, reviewable

BACK_TO_PAD = "table"  # as released addresses spell it

pages = Blueprint("deal", __name__, url_prefix="/deals/<uuid:deal_id>")


@pages.get("")
def show(deal_id: UUID) -> str:
    owner = current_owner()
    deal = deals.find(owner, str(deal_id))
    return render_template(
        "deal.html",
        deal=deal,
        fields=_fields(deal),
        game=game_of(deal),
        has_review=has_par(game_of(deal).rules[deal.rules]),
        playthrough=playthroughs.of_deal(deal),
        is_fixed=deal.in_play or parties.is_refereed(deal.session),
        others=[player for player in players.all_of(owner) if player is not deal.session.player],
        nearby=history.sessions_near(deal),
        back=_back(),
        back_url=_back_url(deal.session),
    )


@pages.get("/review")
def review(deal_id: UUID) -> Response:
    """For lists that know only the deal's id. A deal with no review opens its own page."""
    deal = deals.find(current_owner(), str(deal_id))
    if review_id := reviewable.among([deal]).get(deal.pk):
        return redirect(url_for("review.show", playthrough_id=review_id))
    return redirect(url_for(".show", deal_id=deal_id))


@pages.post("")
def update(deal_id: UUID) -> Response:
    owner = current_owner()
    session_id, edit = deals.find(owner, str(deal_id)).session_id, Edit()
    try:
        booking = deal_corrections.correct_as_found(
            owner, str(deal_id), lambda deal: _changes(deal, edit, owner.tz)
        )
    except ChangedElsewhere as refusal:
        return edit.refuse("deal", refusal, lambda: show(deal_id))
    except (Invalid, Conflict, NotFound) as refusal:
        return refuse("deal", refusal, lambda: show(deal_id))
    notice = "Deal saved." if booking.session.id == session_id else _moved(booking)
    return done(_back_url(booking.session), notice + edit.remark)


@pages.post("/delete")
def delete(deal_id: UUID) -> Response:
    booking = deal_undo.delete(current_owner(), str(deal_id))
    return done(
        _back_url(booking.session),
        f"Took back the deal of {ending(booking.deal)}.",
        restore_url=url_for(".restore", deal_id=deal_id, back=_back()),
    )


@pages.post("/restore")
def restore(deal_id: UUID) -> Response:
    booking = deal_undo.restore(current_owner(), str(deal_id))
    return done(_back_url(booking.session), f"Restored the deal of {ending(booking.deal)}.")


def _fields(deal: Deal) -> dict[str, str]:
    """The text that the form opens with."""
    at = _shown_time(deal)
    return {
        "cards": str(deal.cards),
        "won": str(int(deal.won)) if game_of(deal).count.is_win(deal.cards) else "",
        "extra": "" if deal.extra is None else str(deal.extra),
        "note": deal.note or "",
        "day": deal.played.date().isoformat(),
        "time": "" if at is None else f"{at:%H:%M}",
    }


def _changes(deal: Deal, edit: Edit, zone: str) -> deals.DealChanges:
    changes = load_form(DealForm(), edit.typed)
    edit.check(_fields(deal))
    # Won or lost is asked of the best count alone, so a stale answer must not block another.
    is_rescored = edit.typed.keys() & {"cards", "won"}
    if is_rescored and game_of(deal).count.is_win(changes.get("cards", deal.cards)):
        changes |= submitted(DealChanges(only=["won"]))
    on, at = changes.pop("day", deal.played.date()), changes.pop("time", _shown_time(deal))
    # The list of sessions is always sent, but counts only when its own button was pressed.
    where = submitted(DealChanges(only=["session_id" if "move" in request.form else "player_id"]))
    return {**changes, **where, **_retimed(deal, on, at, zone)}


def _shown_time(deal: Deal) -> time | None:
    return None if deal.date_only else deal.played.time().replace(second=0)


def _retimed(deal: Deal, on: date, at: time | None, zone: str) -> deals.DealChanges:
    """The form shows no seconds or offset, so what it leaves unchanged is taken from the deal."""
    was = deal.played
    if (on, at) == (was.date(), _shown_time(deal)):
        return {}
    keeps_time = at is None or at == _shown_time(deal)
    wall = datetime.combine(on, was.time() if at is None or keeps_time else at)
    # A deal played away from home stays on that clock. One at home follows summer time.
    at_home = clock.localize(was.replace(tzinfo=None), zone).utcoffset() == was.utcoffset()
    played = clock.localize(wall if at_home else wall.replace(tzinfo=was.tzinfo), zone)
    now = clock.now().astimezone(played.tzinfo)
    if on > now.date():
        raise Invalid(f"{on} has not come yet.", "day")
    if at is not None and played > now:
        raise Invalid(f"{at:%H:%M} has not come yet.", "time")
    return {"played_at": min(played, now), "date_only": at is None}


def _moved(booking: deals.Booking) -> str:
    session = booking.session
    return f"The deal is now in {whose(session.player)} session of {day(session.started)}."


def _back() -> str | None:
    # A word rather than an address, so that a link cannot send anyone off the site.
    return BACK_TO_PAD if request.args.get("back") == BACK_TO_PAD else None


def _back_url(session: PlaySession) -> str:
    return pad_url(game_of(session)) if _back() else url_for("session.show", session_id=session.id)
