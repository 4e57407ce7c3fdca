"""The front page: a welcome for a newcomer, and the current session for a player."""

from flask import Blueprint, render_template, request, session, url_for
from werkzeug import Response

from ledger.money import format_money
from ledger.stakes import VEGAS, Stakes
from ledger.totals import Totals
from routes.auth import current_owner, owner_or_guest, signed_in
from routes.pages.forms import browser_zone, done, refuse, submitted
from routes.schemas.books import DealEntry, NewSession
from services import deals, games, history, players, sessions
from services.errors import Refusal
from solitaire.catalogue import KLONDIKE

LAST_DEALS = 6

pages = Blueprint("table", __name__)


@pages.get("/")
def show() -> str:
    owner = signed_in()
    if owner is None:
        return render_template("table/welcome.html", stakes=VEGAS, nets=_nets(VEGAS))
    everyone = players.all_of(owner)
    chosen = request.form.get("player_id") or session.get("player_id")
    player = next((player for player in everyone if player.id == chosen), everyone[0])
    play = sessions.current(player)
    terms = play or sessions.latest(player)
    stakes = terms.stakes if terms else VEGAS
    return render_template(
        "table/current.html",
        is_guest=owner.is_guest,
        players=everyone,
        player=player,
        play=play,
        totals=play.totals if play else Totals(),
        lines=history.deals(play, page_size=LAST_DEALS) if play else None,
        game=KLONDIKE,
        rules=terms.rules if terms else KLONDIKE.default_rules,
        stakes=stakes,
        nets=_nets(stakes),
    )


@pages.post("/deals")
def log_deal() -> Response:
    try:
        entry = submitted(DealEntry(only=("id", "player_id", "cards")))
        # Checked first, so that a newcomer's slip does not leave a guest behind.
        games.settle(KLONDIKE, entry.get("cards"), None, None)
        booking = deals.record(owner_or_guest(browser_zone()), entry)
    except Refusal as refusal:
        return refuse("deal", refusal, show)
    return _seat(booking.session.player.id)


@pages.post("/sessions")
def start_session() -> Response:
    owner = current_owner()
    try:
        schema = NewSession(exclude=("game", "started_at"))
        play, _ = sessions.create(owner, submitted(schema))
    except Refusal as refusal:
        return refuse("new-session", refusal, show)
    return _seat(play.player.id)


@pages.post("/seat")
def choose_player() -> Response:
    return _seat(players.find(current_owner(), request.form.get("player_id")).id)


def _seat(player_id: str) -> Response:
    """Show the table as this player's, on this browser only."""
    if session.get("player_id") != player_id:
        session["player_id"] = player_id
    return done(url_for("table.show"))


def _nets(stakes: Stakes) -> list[str]:
    """What each count is worth, from no cards up."""
    count = KLONDIKE.count
    return [
        format_money(stakes.net_cents(cards, won=count.is_win(cards)))
        for cards in range(count.high + 1)
    ]
