"""Looking back on a finished deal. The script fetches the review through the API."""

from dataclasses import asdict
from uuid import UUID

from flask import Blueprint, make_response, redirect, render_template, url_for
from werkzeug import Response

from routes.auth import current_owner
from services import playthroughs, reviews

pages = Blueprint("review", __name__)


@pages.get("/review/<uuid:playthrough_id>")
def show(playthrough_id: UUID) -> Response:
    playthrough, _, position = playthroughs.find(current_owner(), str(playthrough_id))
    rules = reviews.klondike_rules(playthrough)
    if not (playthrough.is_over and playthrough.is_deck_known):
        return redirect(url_for("play.resume", playthrough_id=playthrough_id))
    setup = {"id": playthrough.id, "layout": asdict(rules.layout), "passes": rules.passes}
    return make_response(
        render_template("review/page.html", cards=rules.score(position), setup=setup)
    )
