"""Signing up, in and out."""

import re

from flask import Blueprint, request, url_for
from werkzeug import Response

from models import TokenKind
from routes import admission
from routes.auth import current_owner, is_lapsed, sign_in_browser, sign_out_browser, signed_in
from routes.pages import account, guest_choice
from routes.pages.forms import browser_zone, done, refuse, submitted
from routes.schemas.accounts import Credentials
from routes.turns import PASSWORDS, queues_for
from services.accounts import accounts
from services.errors import Conflict, Refusal

_WAYS_BACK = re.compile(
    r"/(?:play|practice|coach|friends|daily|join/(?:sitting|club|challenge))(?:[/?][\w=&+%-]*)?",
    re.ASCII,
)

pages = Blueprint("access", __name__, url_prefix="/account")


pages.add_app_template_global(admission.are_sign_ups_open)
pages.add_app_template_global(is_lapsed)
pages.add_app_template_global(guest_choice.at_stake)


@pages.app_template_global()
def way_back() -> str | None:
    """The deal or invitation that sent its player to sign in. Any other address is ignored."""
    wanted = request.args.get("next", "")
    return wanted if _WAYS_BACK.fullmatch(wanted) else None


@pages.before_app_request
def show_strangers_the_door() -> Response | None:
    """Where nobody can start as a guest, the pages that invite it lead to signing in."""
    invites = request.endpoint in ("pad.show", "play.show", "coach.show")
    if invites and not admission.are_sign_ups_open() and signed_in() is None and not is_lapsed():
        return done(url_for("account.show"))
    return None


@pages.post("/sign-up")
@queues_for(PASSWORDS)
def sign_up() -> Response:
    owner = signed_in()
    if owner and not owner.is_guest:
        return done(url_for("account.show"), f"You are signed in as {owner.name}.")
    try:
        typed = submitted(Credentials())
        admission.admit_account()
        if owner:
            accounts.keep(owner, **typed)
        else:
            issued = accounts.sign_up(**typed, tz=browser_zone() or "UTC", kind=TokenKind.BROWSER)
            sign_in_browser(issued.token)
    except Refusal as refusal:
        return refuse("sign-up", refusal, account.show)
    notice = f"Your scores are kept under the name {typed['name']}."
    return done(way_back() or url_for("pad.show"), notice)


@pages.post("/sign-in")
@queues_for(PASSWORDS)
def sign_in() -> Response:
    try:
        typed, guest = submitted(Credentials()), guest_choice.guest_to_merge()
        with admission.password_attempt(typed["name"]):
            try:
                arrival = accounts.sign_in(**typed, kind=TokenKind.BROWSER, merge=guest)
            except Conflict as refusal:  # the password was right, so this is no failed guess
                return refuse("sign-in", refusal, account.show)
    except Refusal as refusal:
        return refuse("sign-in", refusal, account.show)
    sign_in_browser(arrival.token)
    owner = current_owner()
    # An account made by a program, or without JavaScript, has not yet learned its zone.
    if owner.tz == "UTC" and (zone := browser_zone()):
        accounts.edit(owner, tz=zone)
    onward = way_back() or url_for("pad.show")
    return guest_choice.arrive(onward, f"Signed in as {owner.name}.", arrival.merge)


@pages.post("/sign-out")
def sign_out() -> Response:
    sign_out_browser()
    return done(url_for("pad.show"), "Signed out.")
