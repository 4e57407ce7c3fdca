"""The coach at a real table. These pages only lay it out: the script works through the API."""

from contextlib import suppress
from dataclasses import asdict
from http import HTTPStatus
from uuid import UUID

from flask import Blueprint, make_response, redirect, render_template, url_for
from werkzeug import Response

from routes.auth import current_owner, signed_in
from routes.pages.forms import done
from routes.pages.seats import seated
from routes.schemas.playthroughs import present
from services import players, playthroughs, real_table, sessions
from services.errors import NotFound
from solitaire.catalogue import KLONDIKE
from solitaire.decks import PACK

pages = Blueprint("coach", __name__)


@pages.get("/coach")
def show() -> Response:
    owner = signed_in()
    everyone = players.all_of(owner) if owner else []
    player = seated(everyone) if everyone else None
    if owner and player:
        with suppress(NotFound):
            unfinished = real_table.find_open(owner, player.id).playthrough
            address = url_for("coach.resume", playthrough_id=unfinished.id)
            return redirect(address, HTTPStatus.SEE_OTHER)
    rules, _stakes = sessions.terms_after(sessions.latest(player) if player else None, KLONDIKE)
    page = render_template(
        "coach/start.html",
        game=KLONDIKE,
        rules=rules,
        player=player,
        is_shared=len(everyone) > 1,
    )
    return make_response(page)


@pages.get("/coach/<uuid:playthrough_id>")
def resume(playthrough_id: UUID) -> Response:
    table = playthroughs.find(current_owner(), str(playthrough_id))
    if not table.playthrough.at_real_table:
        return redirect(url_for("play.resume", playthrough_id=playthrough_id), HTTPStatus.SEE_OTHER)
    everyone = players.all_of(current_owner())
    page = render_template(
        "coach/table.html",
        pack=sorted(PACK, key=lambda card: ("SHCD".index(card.suit), card.rank)),
        player=seated(everyone, table.playthrough.player_id) if len(everyone) > 1 else None,
        setup={"layout": asdict(table.rules.layout), "state": present(table)},
    )
    return make_response(page)


@pages.post("/coach/<uuid:playthrough_id>/discard")
def discard(playthrough_id: UUID) -> Response:
    real_table.discard(current_owner(), str(playthrough_id))
    return done(url_for("coach.show"), "That deal was dropped, and nothing was booked.")
