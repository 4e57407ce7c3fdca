"""How to deal and play each game."""

from flask import Blueprint, make_response, render_template, request
from werkzeug import Response

from routes.pages.forms import refuse
from routes.schemas.forms import load_form
from routes.schemas.playthroughs import NewPlaythrough
from search.games import hinted_wins
from services.books import games
from services.errors import Invalid, NotFound
from services.play.kinds import practice
from solitaire import boards, dealing
from solitaire.catalogue import GAMES
from solitaire.decks import Deck, format_cards, numbered_deck
from solitaire.game import Game
from solitaire.guides import GUIDES, SAMPLE_DEAL, sample_table

pages = Blueprint("guide", __name__)


@pages.get("/rules")
def rules() -> str:
    game, key = _chosen_rules()
    if game.key not in GUIDES:
        raise NotFound(f"{game.name} has no rules page.")
    played = game.rules[key]
    return render_template(
        "guide/rules.html",
        games=[each for each in GAMES.values() if each.key in GUIDES],
        game=game,
        rules=key,
        guide=GUIDES[game.key],
        hinted=hinted_wins(game.key, key),
        table=sample_table(played),
    )


@pages.get("/dealing")
def deal() -> Response:
    game, key = _chosen_rules()
    pasted = request.args.get("deck", "")
    try:
        if not request.args.get("number") and boards.is_board(pasted, game.rules[key]):
            board = practice.deck_of_board(game.rules[key], pasted, field="deck")
            return make_response(_dealing_page(game, key, board))
        asked = load_form(NewPlaythrough(only=("number", "deck")), request.args)
        deck = practice.chosen_deck(game.rules[key], asked.get("deck"), asked.get("number"))
    except Invalid as refusal:
        return refuse("dealing", refusal, lambda: _dealing_page(game, key))
    return make_response(_dealing_page(game, key, deck, asked.get("number")))


def _chosen_rules() -> tuple[Game, str]:
    asked = load_form(NewPlaythrough(only=("game", "rules")), request.args)
    game = games.game_named(asked.get("game"))
    return game, games.rules_named(game, asked.get("rules", game.offered_rules))


def _dealing_page(game: Game, key: str, deck: Deck | None = None, number: int | None = None) -> str:
    played = game.rules[key]
    return render_template(
        "guide/dealing.html",
        games=list(GAMES.values()),
        game=game,
        rules=key,
        guide=GUIDES.get(game.key),
        packs_differ=any(each.pack != played.pack for each in game.rules.values()),
        cards_needed=dealing.cards_needed(played),
        size=len(played.pack),
        steps=dealing.steps(played, deck or numbered_deck(SAMPLE_DEAL, played.pack)),
        stacking=dealing.stacking(played, deck) if deck else None,
        number=number,
        deck=format_cards(deck) if deck and number is None else None,
    )
