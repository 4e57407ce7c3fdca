"""The pad, which is the front page: a newcomer's welcome, or a player's current session."""

from collections.abc import Sequence
from dataclasses import asdict
from http import HTTPStatus
from typing import NamedTuple

from flask import Blueprint, make_response, render_template, request
from werkzeug import Response

from ledger import clock
from ledger.placing import LONG_BREAK
from ledger.terms import Terms
from ledger.totals import Totals
from models import Player, Sitting, Source
from routes.auth import current_owner, is_lapsed, owner_or_guest, signed_in
from routes.pages.filters import pad_url
from routes.pages.forms import browser_zone, done, refuse, submitted
from routes.pages.seating import last_choice, seat, seating
from routes.pages.wagers import chosen_wager
from routes.schemas.books import DealEntry, NewSession
from routes.schemas.pad import Seats
from services.books import (
    deals,
    games,
    invitations,
    parties,
    placement,
    players,
    sitting_changes,
    terms,
)
from services.errors import Invalid, Refusal
from services.owner import Owner
from services.reports import history, pad, scorecard
from solitaire.catalogue import KLONDIKE
from solitaire.game import Game

LAST_DEALS = 6
SUITS = 4

pages = Blueprint("pad", __name__)


@pages.get("/")
def show() -> str:
    owner = signed_in()
    game = _game()
    now = clock.now().isoformat()
    setup = {"games": [describe(game)], "game": game.key, "now": now}
    if is_lapsed():  # the pad goes on from the books that it has stored
        return render_template("pad/lapsed.html", setup=setup)
    everyone, player = seating(request.values.get("player_id"))
    next_terms, session, _ = placement.next_deal(player, Source.REAL, game, joins=True)
    rules, stakes = next_terms.rules, next_terms.stakes
    if owner is None or player is None:
        return render_template(
            "pad/welcome.html",
            game=game,
            is_default=game is KLONDIKE,
            # Whoever names a game, or sends the form, has chosen real cards already.
            has_chosen=bool(request.values.get("game")),
            rules=rules,
            stakes=stakes,
            setup=setup | {"snapshot": None},
        )
    seated = {"player_id": player.id, "seat_choice": last_choice()}
    return render_template(
        "pad/current.html",
        is_guest=owner.is_guest,
        players=everyone,
        player=player,
        session=session,
        rounds=scorecard.of_session(session) if session else [],
        totals=session.totals if session else Totals(),
        lines=history.deals(session, page_size=LAST_DEALS) if session else None,
        game=game,
        rules=rules,
        stakes=stakes,
        start=_start(everyone, player, game),
        setup=setup | seated | {"snapshot": _snapshot(owner, game)},
    )


@pages.get("/sessions/new")
def new_session() -> str:
    game = _game()
    everyone, player = seating(request.values.get("player_id"))
    return render_template(
        "pad/new_session.html",
        players=everyone,
        player=player,
        game=game,
        start=_start(everyone, player, game),
        session=placement.next_deal(player, Source.REAL, game).session,
        evening=invitations.evening_of(player, game) if player else None,
    )


@pages.post("/deals")
def log_deal() -> Response:
    try:
        entry = submitted(DealEntry(only=("id", "player_id", "game", "cards", "won")))
        # Checked first, so that a newcomer's slip does not leave a guest behind.
        if signed_in() is None:
            games.settle(_game(), entry.get("cards"), None, entry.get("won"))
        booking = deals.record(owner_or_guest(browser_zone()), entry | {"joins_sitting": True})
    except Refusal as refusal:
        return refuse("deal", refusal, show)
    return _seat(booking.session.player.id)


@pages.post("/sessions")
def start_session() -> Response:
    try:
        new = submitted(NewSession(exclude=("started_at",))) | chosen_wager(_game())
        games.rules_named(_game(), new.get("rules"))
        owner = owner_or_guest(browser_zone())
        seated_id = players.find(owner, new.get("player_id")).id
        everyone = [player.id for player in players.all_of(owner)]
        ticked = [each for each in everyone if f"plays-{each}" in request.form]
        if "asks_who" in request.form and not ticked:
            raise Invalid("Tick who is playing.")
        ticked = ticked or [seated_id]
        sitting_changes.start_sessions(owner, new, ticked)
    except Refusal as refusal:
        return refuse("new-session", refusal, new_session)
    return _seat(seated_id if seated_id in ticked else ticked[0])


@pages.post("/seat")
def choose_player() -> Response:
    player = players.find(current_owner(), request.form.get("player_id"))
    if "quietly" not in request.form:
        return _seat(player.id)
    seat(player.id, from_pad=True)
    return make_response("", HTTPStatus.NO_CONTENT)


def describe(game: Game) -> dict[str, object]:
    """All that the pad knows of a game. None of it is anyone's data."""
    count, newcomer = game.count, terms.usual(game)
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
        "passes": {key: rules.passes for key, rules in game.rules.items()},
        "top_piles": SUITS if games.has_tops(game) else 0,
        "counts_passes": any(rules.passes != 1 for rules in game.rules.values()),
        "long_break_seconds": LONG_BREAK.total_seconds(),
        "empty_seat": {
            "player": {"id": None, "name": players.GUEST_NAME, "bankroll_cents": 0},
            "rules": newcomer.rules,
            "passes": game.rules[newcomer.rules].passes,
            "stakes": asdict(newcomer.stakes),
            "opens_on": {"rules": game.offered_rules, "stakes": asdict(newcomer.stakes)},
        },
    }


class Start(NamedTuple):
    """What the form for a new session opens with."""

    terms: Terms
    ticked: Sequence[Player]
    sittings: dict[Sitting, list[Player]]  # who plays in each that is going on, the likeliest first
    joins: str = ""  # the id of the one to join


def _start(everyone: Sequence[Player], player: Player | None, game: Game) -> Start:
    """A latecomer joins, as does anyone among friends. Those who are playing start afresh."""
    going_on = placement.Nearby(player.account_pk, Source.REAL, game).going_on() if player else []
    playing: dict[Sitting, list[Player]] = {}
    for session in sorted(going_on, key=lambda each: each.player is not player):
        playing.setdefault(session.sitting, []).append(session.player)
    sitting, company = next(iter(playing.items()), (None, everyone))
    if player and sitting and (player not in company or parties.spans_accounts(sitting)):
        return Start(sitting.terms, [player], playing, sitting.id)
    return Start(terms.for_new_session(player, game), company, playing)


def _snapshot(owner: Owner, game: Game) -> object:
    """What GET /seats would answer, so that the pad is right from its first paint."""
    return Seats().dump(pad.snapshot(owner, game.key)._asdict())


def _game() -> Game:
    return games.game_named(request.values.get("game") or None)


def _seat(player_id: str) -> Response:
    """Show the pad as this player's, on this browser only."""
    seat(player_id)
    return done(pad_url(_game()))
