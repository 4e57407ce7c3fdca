"""Looking back on a finished deal. The script fetches the review through the API."""

from dataclasses import asdict
from uuid import UUID

from flask import Blueprint, make_response, redirect, render_template, url_for
from werkzeug import Response

from routes.auth import current_owner
from search.teaching import lessons
from services.play import playthroughs
from services.play.review_findings import has_par
from solitaire.catalogue import GAMES, KLONDIKE

pages = Blueprint("review", __name__)


@pages.get("/review/<uuid:playthrough_id>")
def show(playthrough_id: UUID) -> Response:
    loaded = playthroughs.find(current_owner(), str(playthrough_id))
    playthrough = loaded.playthrough
    rules = loaded.rules
    if not (playthrough.is_over and playthrough.is_deck_known):
        return redirect(url_for("play.resume", playthrough_id=playthrough_id))
    game = GAMES[playthrough.game]
    setup = {
        "id": playthrough.id,
        "layout": asdict(rules.layout),
        "passes": rules.passes,
        "unit": game.count.unit,
        "highest": game.count.high,
        "has_par": has_par(rules),
        "has_coach": game is KLONDIKE,
        "lessons": {key: lesson.title for key, lesson in lessons.by_key().items()},
    }
    return make_response(
        render_template(
            "review/page.html", game=game, cards=rules.score(loaded.position), setup=setup
        )
    )
