"""The list of sessions."""

from collections.abc import Sequence

from flask import Blueprint, render_template, request

from ledger.totals import Totals
from models import Player
from routes.auth import signed_in
from routes.schemas.books import SessionQuery
from routes.schemas.forms import load_form
from services.books import players
from services.reports import history, reviewable, standings
from solitaire.catalogue import GAMES
from solitaire.game import Game

PAGE_SIZE = 20

pages = Blueprint("history", __name__)


@pages.get("/history")
def show() -> str:
    query = load_form(SessionQuery(only=("page", "player_id")), request.args)
    owner = signed_in()
    if owner is None:
        return render_template(
            "history.html", sessions=history.Page([], 1, PAGE_SIZE, 0), players=[]
        )
    player_id = query.get("player_id")
    everyone = players.all_of(owner)
    shown = [player for player in everyone if player_id in (None, player.id)]
    sessions = history.sessions(owner, player_id, query["page"], PAGE_SIZE, empty_too=False)
    return render_template(
        "history.html",
        sessions=sessions,
        places=standings.places(sessions.items),
        to_review=reviewable.latest(owner, player_id) if query["page"] == 1 else [],
        emptied=history.emptied_sessions(owner),
        deleted=history.deleted_sessions(owner),
        players=everyone,
        bankroll_cents=sum(player.bankroll_cents for player in shown),
        player_id=player_id,
        totals=sum((player.totals for player in shown), Totals()),
        by_game=_by_game(shown),
    )


def _by_game(shown: Sequence[Player]) -> list[tuple[Game, Totals]]:
    sums = [
        (game, sum((each.by_game[key].totals for each in shown if key in each.by_game), Totals()))
        for key, game in GAMES.items()
    ]
    return [(game, totals) for game, totals in sums if totals.deals]
