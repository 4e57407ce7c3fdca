"""Bringing a history file in. The page's script sends the file to the API."""

from collections.abc import Iterable
from uuid import UUID
from zoneinfo import ZoneInfo

from flask import Blueprint, render_template, request, url_for
from werkzeug import Response

from ledger import clock
from ledger.importing.columns import IGNORED, ROLES, SPREAD
from ledger.importing.dates import ORDERS
from ledger.importing.sheets import MAX_FILE_BYTES, MAX_ROWS
from ledger.stakes import MAX_STAKE_CENTS, VEGAS
from routes.auth import current_owner, signed_in
from routes.pages.filters import counted
from routes.pages.forms import done
from services.accounts import accounts
from services.books import players
from services.importing import imports

_ROLE_LABELS = {
    IGNORED: "Leave out",
    "played_at": "Exact moment",
    "net": "Net money",
    "player": "Who played",
    "won": "Won the game",
    "sign": "Up or down",
    "gained": "Money won",
    "lost": "Money lost",
    "running": "Running total",
    "deal_cards": "A deal",
    "deal_net": "A deal, in $",
    "player_cards": "A player",
    "player_net": "A player, in $",
    "buy_in": "Cost of the deal",
    "per_card": "Paid per card",
    "win_payout": "Paid for a win",
    "opening": "Opening amount",
    "moved_in": "Moved into its session",
    "session_ended_at": "End of its session",
    "source": "Real or online",
}
_USUAL_ROLES = (
    *(IGNORED, "date", "cards", "net", "player", "note", "time"),
    *("running", "gained", "lost", "sign"),
)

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
        role_groups={
            "Usual": _labelled(_USUAL_ROLES),
            "Several columns, with a deal in each cell": _labelled(SPREAD),
            "More": _labelled(role for role in ROLES if role not in (*_USUAL_ROLES, *SPREAD)),
        },
        repeatable_roles=[IGNORED, *SPREAD],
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
    return done(url_for(".show"), f"Took back the import of {counted(record.deals, 'deals')}.")


def _labelled(roles: Iterable[str]) -> dict[str, str]:
    return {role: _ROLE_LABELS.get(role) or role.replace("_", " ").capitalize() for role in roles}
