"""Bringing a phone into the same account with a QR code."""

from http import HTTPStatus

from flask import Blueprint, render_template, request, url_for
from werkzeug import Response

from routes.auth import current_owner, sign_in_browser, signed_in
from routes.pages import guest_choice
from routes.pages.forms import done, refuse
from routes.pages.links import link_to
from routes.site import current_home
from services.accounts import guest_books, pairing
from services.errors import Conflict, NotFound
from services.owner import Owner

pages = Blueprint("pairing", __name__)


@pages.post("/account/phone")
def offer() -> str:
    owner = current_owner()
    if not link_to("").is_reachable:
        return render_template("pairing/unreachable.html")
    link = link_to(url_for(".show", code=pairing.offer(owner)))
    return render_template(
        "pairing/offer.html", link=link.url, picture=link.picture, minutes=pairing.MINUTES
    )


@pages.get("/join/<code>")
def show(code: str) -> str:
    host = pairing.offered_by(code)
    return render_template(
        "pairing/join.html",
        host=host,
        holdings=guest_books.holdings(host),
        here=signed_in(),
        is_taken_in=bool(_taker_of(host)),
    )


@pages.post("/join/<code>")
def join(code: str) -> Response:
    host, here = pairing.offered_by(code), signed_in()
    try:
        if taker := _taker_of(host):
            merge = pairing.take_in(taker, code)
        else:
            guest = None if here and here.pk == host.pk else guest_choice.guest_to_merge()
            _, token, merge = pairing.redeem(code, merge=guest)
            sign_in_browser(token)
    except Conflict as refusal:
        return refuse("join", refusal, lambda: show(code))
    is_own = "moving" in request.args or "icon" in request.args
    notice = "Your scores are here." if is_own else "This device now shares the same scores."
    onward = "home.show" if current_home() and "icon" not in request.args else "pad.show"
    return guest_choice.arrive(url_for(onward), notice, merge)


def _taker_of(host: Owner) -> Owner | None:
    """The account that a guest's scores go into, if their phone moves to where it has one open."""
    here = signed_in()
    is_moving = current_home() and "moving" in request.args
    return here if is_moving and host.is_guest and here and here.pk != host.pk else None


@pages.errorhandler(NotFound)
def spent(refusal: NotFound) -> Response | tuple[str, HTTPStatus]:
    if "moving" in request.args and signed_in():  # Back, after a move that worked
        return done(url_for("home.show"))
    return render_template("pairing/spent.html", message=refusal.message), HTTPStatus.NOT_FOUND
