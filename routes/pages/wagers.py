"""A game's traditional stakes, chosen by name on a session's form."""

from flask import request

from services.books.session_changes import SessionFields
from services.errors import Invalid
from solitaire.cards import quoted
from solitaire.game import Game


def chosen_wager(game: Game) -> SessionFields:
    name = request.form.get("wager")
    if not name:
        return {}
    for wager in game.wagers:
        if wager.name == name:
            return {
                "buy_in_cents": wager.buy_in_cents,
                "per_card_cents": wager.per_card_cents,
                "win_payout_cents": wager.win_payout_cents,
            }
    raise Invalid(f"{game.name} has no stakes called {quoted(name)}.", "wager")
