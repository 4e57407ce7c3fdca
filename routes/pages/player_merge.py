"""Making two players one: from the account page, or when a guest brings along a new name."""

from uuid import UUID

from flask import Blueprint, render_template, request, url_for
from werkzeug import Response

from ledger.money import format_money
from models import Player
from routes.auth import current_owner
from routes.pages.access import way_back
from routes.pages.forms import done, submitted
from routes.schemas.accounts import PlayerMerge
from routes.schemas.forms import load_form
from services.accounts import player_merge
from services.books import players

pages = Blueprint("player_merge", __name__, url_prefix="/account/players/<uuid:player_id>")


@pages.get("/merge")
def confirm(player_id: UUID) -> str | Response:
    player = players.find(current_owner(), str(player_id))
    heir = players.find(current_owner(), load_form(PlayerMerge(), request.args)["into_player_id"])
    if player is heir and player.id != str(player_id):
        return done(url_for("account.show"), "They are one player already.")
    return render_template("account/merge.html", **_outcome(str(player_id), heir))


@pages.post("/merge")
def merge(player_id: UUID) -> Response:
    players.find(current_owner(), str(player_id))
    heir = player_merge.merge(current_owner(), str(player_id), **submitted(PlayerMerge()))
    return done(url_for("account.show"), _merged(heir))


@pages.get("/who")
def ask(player_id: UUID) -> str | Response:
    """Ask about a guest's new player. Newcomers are the account's last, so the rest follow."""
    everyone, player = (
        players.all_of(current_owner()),
        players.find(current_owner(), str(player_id)),
    )
    earlier = everyone[: everyone.index(player)]
    if player.id != str(player_id) or not earlier:  # Back, after answering
        return done(_onward())
    chosen = request.args.get("into_player_id")
    return render_template(
        "account/newcomer.html",
        earlier=earlier,
        after=_after(player),
        onward=_onward(),
        **_outcome(player.id, next((each for each in earlier if each.id == chosen), earlier[0])),
    )


@pages.post("/who")
def answer(player_id: UUID) -> Response:
    owner = current_owner()
    player = players.find(owner, str(player_id))
    after = _after(player) if player.id == str(player_id) else _onward()
    heir = player_merge.merge(owner, str(player_id), **submitted(PlayerMerge()))
    if heir.name == players.GUEST_NAME:
        heir = players.edit(owner, heir.id, {"name": player.name})
    return done(after, _merged(heir))


def _outcome(player_id: str, heir: Player) -> dict[str, object]:
    owner, heirs_id = current_owner(), heir.id
    cents, overlap = player_merge.preview(owner, player_id, heirs_id)
    player, heir = players.find(owner, player_id), players.find(owner, heirs_id)
    return {"player": player, "heir": heir, "merged_cents": cents, "overlap": overlap}


def _after(player: Player) -> str:
    """The question about the next newcomer, or else where the browser was going."""
    later = [each.id for each in players.all_of(current_owner()) if each.pk > player.pk]
    return url_for(".ask", player_id=later[0], next=_onward()) if later else _onward()


def _onward() -> str:
    is_setting_up = request.args.get("next") == url_for("home.show")
    return way_back() or url_for("home.show" if is_setting_up else "pad.show")


def _merged(heir: Player) -> str:
    return f"{heir.name} is one player now, with a bankroll of {format_money(heir.bankroll_cents)}."
