"""Mending one deal."""

from uuid import UUID

from flask import Blueprint, render_template, request, url_for
from werkzeug import Response

from routes.auth import current_owner
from routes.pages.filters import cards
from routes.pages.forms import done, refuse, submitted
from routes.schemas.books import DealChanges
from services import deals, playthroughs
from services.errors import Conflict, Invalid

pages = Blueprint("deal", __name__, url_prefix="/deals/<uuid:deal_id>")


@pages.get("")
def show(deal_id: UUID) -> str:
    deal = deals.find(current_owner(), str(deal_id))
    return render_template(
        "deal.html",
        deal=deal,
        playthrough_id=playthroughs.id_for(deal),
        back=_back(),
        back_url=_back_url(deal.session.id),
    )


@pages.post("")
def update(deal_id: UUID) -> Response:
    try:
        changes = submitted(DealChanges(only=("cards", "note")))
        booking = deals.correct(current_owner(), str(deal_id), changes)
    except (Invalid, Conflict) as refusal:
        return refuse("deal", refusal, lambda: show(deal_id))
    return done(_back_url(booking.session.id), "Deal saved.")


@pages.post("/delete")
def delete(deal_id: UUID) -> Response:
    booking = deals.delete(current_owner(), str(deal_id))
    return done(
        _back_url(booking.session.id),
        f"Took back the deal of {cards(booking.deal.cards)}.",
        restore_url=url_for(".restore", deal_id=deal_id, back=_back()),
    )


@pages.post("/restore")
def restore(deal_id: UUID) -> Response:
    booking = deals.restore(current_owner(), str(deal_id))
    return done(_back_url(booking.session.id), f"Restored the deal of {cards(booking.deal.cards)}.")


def _back() -> str | None:
    # A word rather than an address, so that a link cannot send anyone off the site.
    return "table" if request.args.get("back") == "table" else None


def _back_url(session_id: str) -> str:
    return url_for("table.show") if _back() else url_for("session.show", session_id=session_id)
