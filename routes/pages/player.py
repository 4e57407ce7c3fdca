"""The players on the account page, and their bankrolls."""

from uuid import UUID

from flask import Blueprint, url_for
from werkzeug import Response

from models import Player
from routes.auth import current_owner, owner_or_guest
from routes.pages import account
from routes.pages.edits import Edit
from routes.pages.filters import amount
from routes.pages.forms import browser_zone, done, refuse, submitted
from routes.schemas.accounts import NewPlayer, Opening, PlayerChanges
from services.books import bankroll, bankroll_changes, players
from services.errors import Conflict, Invalid

pages = Blueprint("player", __name__, url_prefix="/account/players")


@pages.app_template_global()
def player_fields(player: Player) -> dict[str, str]:
    """The text that a player's form opens with."""
    opening = bankroll.opening(player)
    return {"name": player.name, "opening_cents": amount(opening.amount_cents if opening else 0)}


@pages.post("")
def create() -> Response:
    try:
        player = players.create(current_owner(), **submitted(NewPlayer()))
    except (Invalid, Conflict) as refusal:
        return refuse("new-player", refusal, account.show)
    return _saved(f"{player.name} is now a player.")


@pages.post("/opening")
def open_books() -> Response:
    """A newcomer who is already up or down starts from there, as a guest."""
    try:
        opening = submitted(Opening())
    except Invalid as refusal:
        return refuse("opening", refusal, account.show)
    owner, edit = owner_or_guest(browser_zone()), Edit(relied_on=["opening_cents"])
    player = players.find(owner)
    try:
        edit.check(player_fields(player))  # another tab may have begun books, or signed in
    except Conflict as refusal:
        return edit.refuse(f"player-{player.id}", refusal, account.show)
    if "opening_cents" in opening:
        bankroll_changes.set_opening(owner, None, opening["opening_cents"])
    return done(url_for("pad.show"))


@pages.post("/<uuid:player_id>")
def update(player_id: UUID) -> Response:
    owner, edit = current_owner(), Edit()
    player = players.find(owner, str(player_id))
    form = f"player-{player.id}"
    try:
        changes = edit.changes(PlayerChanges(only=("name", "opening_cents")), player_fields(player))
        # This form's amount is the opening one, even after a fresh start.
        opening_cents = changes.pop("opening_cents", None)
        player = players.edit(owner, player.id, changes)
        if opening_cents is not None:
            player = bankroll_changes.set_opening(owner, player.id, opening_cents)
    except (Invalid, Conflict) as refusal:
        return edit.refuse(form, refusal, account.show)
    is_idle = opening_cents and player.bankroll_since
    idle = " The bankroll counts from the last fresh start." if is_idle else ""
    return _saved(f"Player saved.{idle}{edit.remark}")


@pages.post("/<uuid:player_id>/afresh")
def start_afresh(player_id: UUID) -> Response:
    player = bankroll_changes.start_afresh(current_owner(), str(player_id))
    return _saved(f"{player.name}: the bankroll starts again from $0.")


@pages.post("/<uuid:player_id>/count-all")
def count_all(player_id: UUID) -> Response:
    player = players.edit(current_owner(), str(player_id), {"bankroll_since": None})
    return _saved(f"{player.name}: the bankroll counts every deal again.")


@pages.post("/<uuid:player_id>/remove")
def remove(player_id: UUID) -> Response:
    player = players.remove(current_owner(), str(player_id))
    return _saved(f"Removed {player.name}.")


def _saved(notice: str) -> Response:
    return done(url_for("account.show"), notice)
