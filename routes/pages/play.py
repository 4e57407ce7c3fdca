"""The online table. These pages only lay it out: the script deals and plays through the API."""

import secrets
from collections.abc import Mapping
from dataclasses import asdict
from http import HTTPStatus
from typing import Any
from uuid import UUID

from flask import Blueprint, g, make_response, redirect, render_template, request, url_for
from werkzeug import Response

from ledger.stakes import NO_MONEY, VEGAS
from models import Player, Source
from routes.auth import current_owner, owner_or_guest, signed_in
from routes.errors import status_of
from routes.pages.forms import FormState, browser_zone
from routes.pages.seats import seated
from routes.schemas.forms import load_form
from routes.schemas.playthroughs import NewPlaythrough, present
from services import games, players, playthroughs, sessions
from services.errors import Refusal
from services.tables import Table, unpack
from solitaire.catalogue import GAMES, KLONDIKE, Game
from solitaire.decks import format_cards

RANDOM_NUMBERS = 1_000_000  # short enough to read out to a friend

pages = Blueprint("play", __name__)


@pages.get("/play")
def show() -> str:
    player = _seated()
    unfinished = playthroughs.open_for(player) if player else None
    game = games.game_named(request.args.get("game") or (unfinished.game if unfinished else None))
    if unfinished is None:
        return _table(game, player)
    if unfinished.game == game.key:
        return _table(game, player, unpack(unfinished))
    return _table(game, player, other=unpack(unfinished))


@pages.get("/play/<uuid:playthrough_id>")
def resume(playthrough_id: UUID) -> Response | str:
    table = playthroughs.find(current_owner(), str(playthrough_id))
    if table.playthrough.at_real_table:
        return redirect(url_for("coach.resume", playthrough_id=playthrough_id))
    deal = table.playthrough.deal
    return _table(GAMES[table.playthrough.game], deal.session.player if deal else _seated(), table)


@pages.post("/play/guest")
def admit_guest() -> Response:
    """A newcomer's first press of Deal needs books to go into."""
    owner_or_guest(browser_zone())
    return make_response("", HTTPStatus.NO_CONTENT)


@pages.get("/practice")
def practice() -> Response:
    query = request.args.to_dict()
    is_drawn = "random" in query or "winnable" in query
    if is_drawn:
        query |= {"number": str(secrets.randbelow(RANDOM_NUMBERS) + 1), "deck": ""}
    try:
        asked = load_form(NewPlaythrough(only=("game", "rules", "number", "deck")), query)
        game = games.game_named(asked.get("game"))
        rules = games.rules_named(game, asked.get("rules"))
        if "winnable" in query:
            asked["number"] = playthroughs.winnable_number(game.key, rules)
        deck = playthroughs.practice_deck(game.rules[rules], asked.get("deck"), asked.get("number"))
    except Refusal as refusal:
        return _refuse_practice(refusal)
    if deck is None:
        return make_response(_chooser(game, rules))
    wanted: dict[str, Any] = (
        {"number": asked["number"]} if "number" in asked else {"deck": format_cards(deck)}
    )
    wanted["rules"] = rules
    if game is not games.game_named(None):
        wanted["game"] = game.key
    if is_drawn or "" in query.values():
        return redirect(url_for("play.practice", **wanted), HTTPStatus.SEE_OTHER)
    return make_response(_table(game, _seated(), practice=wanted))


def _refuse_practice(refusal: Refusal) -> Response:
    name = refusal.field or ""
    if name in ("number", "deck", "rules"):
        reason = refusal.message.removeprefix(f"{name}: ")
        errors = {name: reason[:1].upper() + reason[1:]}
        g.refused_form = FormState("practice", True, request.args, errors=errors)
    else:
        g.refused_form = FormState("practice", True, request.args, problem=refusal.message)
    game = GAMES.get(request.args.get("game", "")) or games.game_named(None)
    return make_response(_chooser(game, game.default_rules), status_of(refusal))


def _chooser(game: Game, rules: str) -> str:
    return render_template("play/practice.html", game=game, rules=rules, has_coach=_has_coach(game))


def _has_coach(game: Game) -> bool:
    return game is KLONDIKE


def _seated() -> Player | None:
    owner = signed_in()
    return seated(players.all_of(owner)) if owner else None


def _table(
    game: Game,
    player: Player | None,
    table: Table | None = None,
    practice: Mapping[str, object] | None = None,
    other: Table | None = None,
) -> str:
    """`other` is the player's open deal of another game, which stands in the way of a new one."""
    current = sessions.current(player, Source.ONLINE, game) if player else None
    last = current or (sessions.latest(player, Source.ONLINE, game) if player else None)
    key, stakes = sessions.terms_after(last, game)
    if table:
        key = table.playthrough.rules
    elif practice:
        key = str(practice["rules"])
    elif request.args.get("rules"):
        key = games.rules_named(game, request.args["rules"])
    rules = game.rules[key]
    is_practice = bool(practice or (table and table.playthrough.is_practice))
    if is_practice:
        stakes = games.usual_stakes(game)
    roles = {pile.role for pile in rules.layout.piles}
    is_forced = not game.rules[game.default_rules].has_choices
    return render_template(
        "play/table.html",
        game=game,
        rules=key,
        roles=roles,
        sweep_label=rules.sweep_label if is_forced or "foundation" in roles else None,
        player=player if player and len(players.all_of(current_owner())) > 1 else None,
        stakes=stakes,
        is_vegas=games.usual_stakes(game) == VEGAS,
        totals=current and current.totals,
        is_practice=is_practice,
        number=practice and practice.get("number"),
        other=other and _standing(other),
        setup={
            "game": game.key,
            "name": game.name,
            "has_coach": _has_coach(game),
            "has_money": stakes != NO_MONEY or bool(table and table.stakes != NO_MONEY),
            "is_forced": is_forced,
            "unit": game.count.unit,
            "layout": asdict(rules.layout),
            "rules_drawn": [
                name for name, each in game.rules.items() if each.layout == rules.layout
            ],
            "player_id": player and player.id,
            "is_seated": player is _seated(),
            "practice": practice,
            "state": table and present(table),
            "other_deal": other
            and {"id": other.playthrough.id, "revision": other.playthrough.revision},
        },
    )


def _standing(table: Table) -> dict[str, object]:
    cards = table.rules.score(table.position)
    return {
        "name": GAMES[table.playthrough.game].name,
        "cards": cards,
        "net_cents": None if table.stakes == NO_MONEY else table.stakes.net_cents(cards),
    }
