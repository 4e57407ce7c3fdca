"""The account page, and its settings."""

from datetime import datetime
from functools import partial
from uuid import UUID
from zoneinfo import ZoneInfo

from flask import Blueprint, render_template, session, url_for
from werkzeug import Response

from ledger import clock
from routes import admission
from routes.auth import current_owner, current_token, sign_out_browser, signed_in
from routes.pages.edits import Edit
from routes.pages.forms import done, refuse, submitted
from routes.schemas.accounts import AccountChanges, Confirmation, NewToken, PasswordChange
from routes.turns import PASSWORDS, queues_for
from services.accounts import accounts, tokens
from services.books import players
from services.errors import Conflict, Invalid

pages = Blueprint("account", __name__, url_prefix="/account")


@pages.get("")
def show() -> str:
    owner = signed_in()
    page = partial(render_template, "account/page.html", min_password=accounts.MIN_PASSWORD)
    if owner is None:
        return page(account=None)
    return page(
        account=owner,
        players=players.all_of(owner),
        tokens=tokens.api_tokens(owner),
        new_token=session.pop("new_token", None),
        zones=sorted(clock.zone_names()),
        local=partial(_on_the_clock_of, owner.tz),
    )


@pages.post("/zone")
def set_zone() -> Response:
    owner, edit = current_owner(), Edit()
    try:
        owner = accounts.edit(owner, **edit.changes(AccountChanges(only=("tz",)), {"tz": owner.tz}))
    except (Conflict, Invalid) as refusal:
        return edit.refuse("zone", refusal, show)
    return done(url_for(".show"), f"New deals are dated by the clock in {owner.tz}.{edit.remark}")


@pages.post("/password")
@queues_for(PASSWORDS)
def change_password() -> Response:
    try:
        typed = submitted(PasswordChange())
        with admission.password_attempt(current_owner().name):
            accounts.change_password(current_owner(), **typed, keep_token=current_token())
    except Invalid as refusal:
        return refuse("password", refusal, show)
    return done(url_for(".show"), "Password changed. Other browsers are signed out.")


@pages.post("/tokens")
def create_token() -> Response:
    try:
        issued = tokens.create(current_owner(), **submitted(NewToken()))
    except Invalid as refusal:
        return refuse("token", refusal, show)
    # Carried across one redirect, so that reloading neither shows it again nor makes another.
    session["new_token"] = issued.token
    return done(url_for(".show", _anchor="tokens"))


@pages.post("/tokens/<uuid:token_id>/revoke")
def revoke_token(token_id: UUID) -> Response:
    tokens.revoke(current_owner(), str(token_id))
    return done(url_for(".show"), "Token revoked.")


@pages.post("/delete")
@queues_for(PASSWORDS)
def delete() -> Response:
    try:
        with admission.password_attempt(current_owner().name):
            accounts.close(current_owner(), **submitted(Confirmation()))
    except Invalid as refusal:
        return refuse("delete", refusal, show)
    sign_out_browser()
    return done(url_for("pad.show"), "The account and its scores are erased.")


def _on_the_clock_of(zone: str, moment: datetime) -> datetime:
    return moment.astimezone(ZoneInfo(zone))
