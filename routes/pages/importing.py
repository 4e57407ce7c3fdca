"""Bringing a history file in. The page's script sends the file to the API."""

from uuid import UUID
from zoneinfo import ZoneInfo

from flask import Blueprint, render_template, request, url_for
from werkzeug import Response

from ledger import clock
from ledger.importing.cells.dates import ORDERS
from ledger.importing.files.sheets import MAX_FILE_BYTES, MAX_ROWS
from ledger.importing.headers import ONLY_IN_EXPORTS
from ledger.importing.mapping import IGNORED, OPEN, ROLES, SPREAD
from ledger.stakes import MAX_STAKE_CENTS, VEGAS
from routes.auth import current_owner, signed_in
from routes.pages.filters import counted
from routes.pages.forms import done
from services.accounts import accounts
from services.books import players
from services.importing import imports

_ROLE_LABELS = {
    OPEN: "What is it?",
    IGNORED: "Leave out",
    "before": "Balance before",
    "deals": "Number of games",
    "played_at": "Exact moment",
    "net": "Net money",
    "player": "Who played",
    "won": "Won the game",
    "sign": "Up or down",
    "gained": "Money won",
    "lost": "Money lost",
    "running": "Running total",
    "deal_cards": "One of several deals",
    "deal_net": "One of several, in $",
    "player_cards": "One player’s cards",
    "player_net": "One player’s money",
    "buy_in": "Cost of the deal",
    "per_card": "Paid per card",
    "win_payout": "Paid for a win",
    "opening": "Opening amount",
    "moved_in": "Moved into its session",
    "session_ended_at": "End of its session",
    "source": "Real or online",
}
_IN_MENU = [
    role for role in (IGNORED, *ROLES) if role not in (*ONLY_IN_EXPORTS, "deal_id", "session_id")
]

pages = Blueprint("importing", __name__, url_prefix="/import")


@pages.get("")
def show() -> str:
    owner = signed_in()
    past = imports.all_of(owner) if owner else []
    everyone = players.all_of(owner) if owner else []
    return render_template(
        "importing/page.html",
        owner=owner,
        min_password=accounts.MIN_PASSWORD,
        players=everyone,
        player_choices=[(each.id, each.name) for each in everyone],
        past=past,
        just_done=next((each for each, _ in past if each.id == request.args.get("done")), None),
        zone=ZoneInfo(owner.tz if owner else "UTC"),
        zones=sorted(clock.zone_names()),
        roles={role: _label(role) for role in (OPEN, IGNORED, *ROLES)},
        roles_in_menu=_IN_MENU,
        spread_roles=SPREAD,
        years=(clock.FIRST_YEAR, clock.LAST_YEAR),
        orders={order: words.capitalize() for order, words in ORDERS.items()},
        stakes=VEGAS,
        max_stake_cents=MAX_STAKE_CENTS,
        max_bytes=MAX_FILE_BYTES,
        max_rows=MAX_ROWS,
    )


@pages.post("/<uuid:import_id>/take-back")
def take_back(import_id: UUID) -> Response:
    record = imports.take_back(current_owner(), str(import_id))
    what = counted(record.deals, "deals") if record.deals else "an opening amount"
    return done(url_for(".show"), f"Took back the import of {what}.")


def _label(role: str) -> str:
    return _ROLE_LABELS.get(role) or role.replace("_", " ").capitalize()
