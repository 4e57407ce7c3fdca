"""The coach beside real cards. These pages only lay it out: the script works through the API."""

from dataclasses import asdict
from http import HTTPStatus
from uuid import UUID

from flask import Blueprint, make_response, redirect, render_template, url_for
from werkzeug import Response

from models import Kind, Source
from routes.auth import current_owner
from routes.pages.forms import done
from routes.pages.seating import seating
from routes.schemas.playthroughs import present
from services.books import placement
from services.play import dealing, playthroughs
from services.play.kinds import real_cards
from solitaire.catalogue import KLONDIKE
from solitaire.decks import PACK

pages = Blueprint("coach", __name__)


@pages.get("/coach")
def show() -> Response:
    seated = seating()
    if seated.player and (unfinished := real_cards.open_for(seated.player)):
        return redirect(url_for(".resume", playthrough_id=unfinished.id), HTTPStatus.SEE_OTHER)
    page = render_template(
        "coach/start.html",
        game=KLONDIKE,
        rules=placement.next_deal(seated.player, Source.REAL, KLONDIKE, joins=True).terms.rules,
        player=seated.player,
        is_shared=seated.is_shared,
    )
    return make_response(page)


@pages.get("/coach/<uuid:playthrough_id>")
def resume(playthrough_id: UUID) -> Response:
    loaded = playthroughs.find(current_owner(), str(playthrough_id))
    if loaded.playthrough.kind != Kind.REAL_CARDS:
        return redirect(url_for("play.resume", playthrough_id=playthrough_id), HTTPStatus.SEE_OTHER)
    seated = seating(loaded.playthrough.player_id)
    page = render_template(
        "coach/playthrough.html",
        pack=sorted(PACK, key=lambda card: ("SHCD".index(card.suit), card.rank)),
        player=seated.player if seated.is_shared else None,
        setup={"layout": asdict(loaded.rules.layout), "state": present(loaded)},
    )
    return make_response(page)


@pages.post("/coach/<uuid:playthrough_id>/discard")
def discard(playthrough_id: UUID) -> Response:
    dealing.discard(current_owner(), str(playthrough_id))
    return done(url_for("coach.show"), "That deal was dropped. It does not count.")
