"""Changing and undoing the entries in a bankroll's history, on the account page."""

from uuid import UUID
from zoneinfo import ZoneInfo

from flask import Blueprint, url_for
from werkzeug import Response

from ledger.money import format_money
from models import BankrollEntry, Player
from routes.auth import current_owner
from routes.pages import account
from routes.pages.edits import Edit
from routes.pages.filters import amount
from routes.pages.forms import done
from routes.schemas.accounts import BankrollEntryChanges
from services.books import bankroll, bankroll_changes, players
from services.errors import Conflict, Invalid

pages = Blueprint(
    "bankroll", __name__, url_prefix="/account/players/<uuid:player_id>/bankroll/<uuid:entry_id>"
)
pages.add_app_template_global(bankroll.history, "bankroll_history")


@pages.app_template_global()
def entry_fields(entry: BankrollEntry) -> dict[str, str]:
    """The text that an entry's form opens with."""
    at = entry.at.astimezone(ZoneInfo(current_owner().tz))
    return {"amount_cents": amount(entry.amount_cents), "at": f"{at:%Y-%m-%dT%H:%M}"}


@pages.post("")
def update(player_id: UUID, entry_id: UUID) -> Response:
    owner, edit = current_owner(), Edit()
    fields = entry_fields(bankroll.find_entry(players.find(owner, str(player_id)), str(entry_id)))
    try:
        changes = edit.changes(BankrollEntryChanges(), fields)
        if edit.typed.get("at") == fields["at"]:
            del changes["at"]  # the form has no seconds, and they decide which deals count
        player = bankroll_changes.edit(owner, str(player_id), str(entry_id), changes)
    except (Conflict, Invalid) as refusal:
        return edit.refuse(f"entry-{entry_id}", refusal, account.show)
    return _done(f"Saved.{edit.remark}", player)


@pages.post("/undo")
def undo(player_id: UUID, entry_id: UUID) -> Response:
    return _done("Undone.", bankroll_changes.undo(current_owner(), str(player_id), str(entry_id)))


@pages.post("/restore")
def restore(player_id: UUID, entry_id: UUID) -> Response:
    player = bankroll_changes.restore(current_owner(), str(player_id), str(entry_id))
    return _done("Restored.", player)


def _done(what: str, player: Player) -> Response:
    stands = format_money(player.bankroll_cents)
    return done(url_for("account.show"), f"{what} The bankroll stands at {stands}.")
