"""Choosing a game."""

from flask import Blueprint, render_template

from solitaire.catalogue import GAMES
from solitaire.guides import GUIDES, sample_table

pages = Blueprint("games", __name__)


@pages.get("/games")
def choose() -> str:
    return render_template(
        "games/chooser.html",
        games=[(game, sample_table(game.rules[game.default_rules])) for game in GAMES.values()],
        guides=GUIDES,
    )
