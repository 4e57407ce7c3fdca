"""Typing in a session that was kept on paper."""

from dataclasses import asdict

from flask import Blueprint, render_template, request, url_for
from werkzeug import Response

from ledger import clock
from models import Player
from routes.auth import owner_or_guest, signed_in
from routes.pages.filters import amount
from routes.pages.forms import browser_zone, done, refuse, submitted
from routes.pages.seating import seating
from routes.pages.wagers import chosen_wager
from routes.schemas.pad import PaperEvening
from services.books import games, paper, terms
from services.errors import Invalid, NotFound
from solitaire.catalogue import GAMES
from solitaire.game import Game

pages = Blueprint("paper", __name__, url_prefix="/paper")


@pages.get("")
def show() -> str:
    owner, seated = signed_in(), seating(request.values.get("player_id"))
    game = games.game_named(request.args.get("game") or None)
    return render_template(
        "paper.html",
        game=game,
        terms=paper.usual_terms(seated.player, game, is_today=True),
        usual={each.id: _usual_fields(each, game) for each in seated.everyone},
        games=GAMES,
        players=seated.everyone,
        player_id=seated.player.id if seated.player else "",
        today=clock.localize(None, owner.tz).date() if owner else "",
    )


@pages.post("")
def record() -> Response:
    try:
        entry = submitted(PaperEvening())
        game = games.game_named(entry.get("game"))
        entry |= chosen_wager(game)
        # Checked first, so that a newcomer's slip does not leave a guest behind.
        if signed_in() is None:
            paper.read_counts(game, entry["counts"], terms.asked_for(entry).rules)
        session, is_new = paper.record(owner_or_guest(browser_zone()), entry)
    except (Invalid, NotFound) as refusal:
        return refuse("paper", refusal, show)
    notice = "The evening is saved." if is_new else "This evening was saved already."
    return done(url_for("session.show", session_id=session.id), notice)


def _usual_fields(player: Player, game: Game) -> dict[str, str]:
    usual = paper.usual_terms(player, game, is_today=True)
    amounts = {
        name: "" if cents is None else amount(cents) for name, cents in asdict(usual.stakes).items()
    }
    return {"rules": usual.rules, **amounts}
