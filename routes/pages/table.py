"""The front page: a welcome for a newcomer, and the current session for a player."""

from dataclasses import asdict
from http import HTTPStatus
from uuid import UUID, uuid5

from flask import Blueprint, make_response, render_template, request
from werkzeug import Response

from ledger import clock
from ledger.totals import Totals
from models import Source
from routes.auth import current_owner, owner_or_guest, signed_in
from routes.pages.filters import table_url
from routes.pages.forms import browser_zone, done, refuse, submitted
from routes.pages.seats import seat, seated
from routes.pages.wagers import chosen_wager
from routes.schemas.books import DealEntry, NewSession
from routes.schemas.evening import Seats
from services import deals, evening, games, history, players, scorecard, sessions
from services.errors import Refusal
from services.owner import Owner
from solitaire.catalogue import KLONDIKE, Game

LAST_DEALS = 6
SUITS = 4

pages = Blueprint("table", __name__)


@pages.get("/")
def show() -> str:
    owner = signed_in()
    game = _game()
    now = clock.now().isoformat()
    setup = {"games": [describe(game)], "game": game.key, "snapshot": None, "now": now}
    if owner is None:
        return render_template(
            "table/welcome.html",
            game=game,
            is_default=game is KLONDIKE,
            rules=game.default_rules,
            stakes=games.usual_stakes(game),
            setup=setup,
        )
    everyone = players.all_of(owner)
    player = seated(everyone, request.values.get("player_id"))
    play = sessions.current(player, Source.REAL, game)
    rules, stakes = sessions.terms_after(play or sessions.latest(player, Source.REAL, game), game)
    return render_template(
        "table/current.html",
        is_guest=owner.is_guest,
        players=everyone,
        player=player,
        play=play,
        rounds=scorecard.of_session(play) if play else [],
        totals=play.totals if play else Totals(),
        lines=history.deals(play, page_size=LAST_DEALS) if play else None,
        game=game,
        rules=rules,
        stakes=stakes,
        setup=setup | {"snapshot": _snapshot(owner, game), "player_id": player.id},
    )


@pages.get("/sessions/new")
def new_session() -> str:
    owner = signed_in()
    game = _game()
    everyone = players.all_of(owner) if owner else []
    player = seated(everyone, request.values.get("player_id")) if everyone else None
    last = sessions.latest(player, Source.REAL, game) if player else None
    rules, stakes = sessions.terms_after(last, game)
    return render_template(
        "table/new_session.html",
        players=everyone,
        player=player,
        game=game,
        rules=rules,
        stakes=stakes,
    )


@pages.post("/deals")
def log_deal() -> Response:
    try:
        entry = submitted(DealEntry(only=("id", "player_id", "game", "cards", "won")))
        # Checked first, so that a newcomer's slip does not leave a guest behind.
        if signed_in() is None:
            games.settle(_game(), entry.get("cards"), None, entry.get("won"))
        booking = deals.record(owner_or_guest(browser_zone()), entry)
    except Refusal as refusal:
        return refuse("deal", refusal, show)
    return _seat(booking.session.player.id)


@pages.post("/sessions")
def start_session() -> Response:
    try:
        terms = submitted(NewSession(exclude=("started_at",))) | chosen_wager(_game())
        games.rules_named(_game(), terms.get("rules"))
        owner = owner_or_guest(browser_zone())
        play, _ = sessions.create(owner, terms)
        seated_id = play.player.id
        if "everyone" in request.form:
            _start_for_the_others(owner, terms, UUID(play.id), seated_id)
    except Refusal as refusal:
        return refuse("new-session", refusal, new_session)
    return _seat(seated_id)


@pages.post("/seat")
def choose_player() -> Response:
    onward = _seat(players.find(current_owner(), request.form.get("player_id")).id)
    return make_response("", HTTPStatus.NO_CONTENT) if "quietly" in request.form else onward


def describe(game: Game) -> dict[str, object]:
    """All that the pad knows of a game. None of it is anyone's data."""
    count = game.count
    return {
        "key": game.key,
        "name": game.name,
        "is_default": game is KLONDIKE,
        "label": count.label,
        "fewer_is_better": count.fewer_is_better,
        "round": game.round._asdict() if game.round else None,
        "open_rules": [key for key, rules in game.rules.items() if not rules.count_settles_win],
        "low": count.low,
        "high": count.high,
        "unit": count.unit,
        "wins": [each for each in range(count.low, count.high + 1) if count.is_win(each)],
        "rules": {key: rules.name for key, rules in game.rules.items()},
        "top_piles": SUITS if games.has_tops(game) else 0,
        "counts_passes": any(rules.passes != 1 for rules in game.rules.values()),
        "long_break_seconds": sessions.LONG_BREAK.total_seconds(),
        "empty_seat": {
            "player": {"id": None, "name": "Me", "bankroll_cents": 0},
            "rules": game.default_rules,
            "passes": game.rules[game.default_rules].passes,
            "stakes": asdict(games.usual_stakes(game)),
        },
    }


def _start_for_the_others(
    owner: Owner, terms: sessions.NewSession, first: UUID, seated_id: str
) -> None:
    """Their ids follow from the first session's, so a form sent twice opens each once."""
    for player_id in [player.id for player in players.all_of(owner) if player.id != seated_id]:
        sessions.create(owner, terms | {"id": str(uuid5(first, player_id)), "player_id": player_id})


def _snapshot(owner: Owner, game: Game) -> object:
    """What GET /seats would answer, so that the pad is right from its first paint."""
    seats = evening.seats(owner, game.key)
    return Seats().dump({"account_id": owner.id, "is_guest": owner.is_guest, "seats": seats})


def _game() -> Game:
    return games.game_named(request.values.get("game") or None)


def _seat(player_id: str) -> Response:
    """Show the table as this player's, on this browser only."""
    seat(player_id)
    return done(table_url(_game()))
