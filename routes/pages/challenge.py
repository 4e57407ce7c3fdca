"""A challenge's page. Its link lies under /join/, which logs mask."""

from contextlib import suppress
from uuid import UUID

from flask import Blueprint, render_template, request, url_for
from werkzeug import Response

from ledger import clock
from routes import admission
from routes.auth import current_owner, signed_in
from routes.pages.forms import done, refuse
from routes.pages.links import arrive
from routes.pages.seating import seat, seating
from services.errors import Conflict, Invalid, NotFound, TooOften
from services.play import challenges, daily_decks, reviews
from services.play.review_findings import has_par
from solitaire.catalogue import GAMES

pages = Blueprint("challenge", __name__)


@pages.post("/play/<uuid:playthrough_id>/challenge")
def make(playthrough_id: UUID) -> Response:
    seated_id = seating().player_id
    challenge = challenges.make(current_owner(), str(playthrough_id), seated_id)
    if challenge.player.id != seated_id:
        seat(challenge.player.id)
    return done(url_for(".show", code=challenge.code))


@pages.post("/join/challenge/<code>/name")
def name_yourself(code: str) -> Response:
    current_owner()
    try:
        arrive()
    except (Conflict, Invalid) as refusal:
        return refuse("join", refusal, lambda: show(code))
    return done(url_for(".show", code=code))


@pages.get("/join/challenge/<code>")
def show(code: str) -> str:
    owner, player = signed_in(), seating().player
    with admission.link_attempt(owner):
        challenge = challenges.find(code)
    view = challenges.view(challenge, player)
    # A stranger has no time zone here yet, so the page's script sends the browser's.
    told = request.args.get("tz", "")
    zone = owner.tz if owner else told if told in clock.zone_names() else None
    game, awaits_par = GAMES[view.game], False
    has_review = has_par(game.rules[view.rules])
    if owner and view.playthrough_id and view.results and view.par is None and has_review:
        with suppress(Conflict, NotFound, TooOften):
            reviews.review(owner, view.playthrough_id, admission.admit_solver_work)
            awaits_par = True
    return render_template(
        "friends/challenge.html",
        view=view,
        wait=challenges.wait_for(challenge, player, zone) if zone else None,
        needs_zone=bool(view.daily and not (zone or told)),
        game=game,
        has_review=has_review,
        awaits_par=awaits_par,
        has_attempt=bool(player and view.daily and daily_decks.attempt_of(player, view.daily)),
        stakes=daily_decks.TERMS.stakes,
    )


@pages.post("/join/challenge/<code>")
def accept(code: str) -> Response:
    with admission.link_attempt(signed_in()):
        challenges.find(code)  # first, so that a dead link leaves no guest behind
    try:
        owner, player_id = arrive()
        loaded, _ = challenges.accept(owner, code, player_id)
    except (Conflict, Invalid) as refusal:
        return refuse("join", refusal, lambda: show(code))
    if loaded.playthrough.is_over:
        return done(url_for(".show", code=code))
    return done(url_for("play.resume", playthrough_id=loaded.playthrough.id))
