"""One session: its deals, and changes to it."""

from collections.abc import Sequence
from uuid import UUID

from flask import Blueprint, render_template, request, url_for
from werkzeug import Response

from ledger.chart import line_chart
from ledger.money import format_money
from models import PlaySession
from routes.auth import current_owner
from routes.pages.forms import done, refuse, submitted
from routes.schemas.books import PageQuery, SessionChanges
from routes.schemas.forms import load_form
from services import games, history, sessions
from services.errors import Invalid

PAGE_SIZE = 50

pages = Blueprint("session", __name__, url_prefix="/sessions/<uuid:session_id>")


@pages.get("")
def show(session_id: UUID) -> str:
    play = sessions.find(current_owner(), str(session_id), deleted_too=True)
    if play.deleted_at:
        return render_template("session_deleted.html", play=play)
    page = load_form(PageQuery(only=("page",)), request.args)["page"]
    summary, alongside = history.summary(play), history.alongside(play)
    return render_template(
        "session.html",
        summary=summary,
        chart=line_chart(summary.running_cents, [limit.cents for limit in summary.limits], 100),
        alongside=alongside,
        standings=_standings([play, *alongside]) if "standings" in request.args else None,
        play=play,
        game=games.game_named(play.game),
        lines=history.deals(play, page, PAGE_SIZE),
        deleted=history.deleted_deals(play),
    )


@pages.post("")
def update(session_id: UUID) -> Response:
    try:
        sessions.edit(current_owner(), str(session_id), submitted(SessionChanges()))
    except Invalid as refusal:
        return refuse("session", refusal, lambda: show(session_id))
    return done(url_for(".show", session_id=session_id), "Session saved.")


@pages.post("/end")
def end(session_id: UUID) -> Response:
    play = sessions.edit(current_owner(), str(session_id), {"ended": True})
    notice = (
        f"Session ended at {format_money(play.totals.net_cents)}. Your next deal starts another."
    )
    return done(url_for(".show", session_id=session_id), notice)


@pages.post("/delete")
def delete(session_id: UUID) -> Response:
    sessions.delete(current_owner(), str(session_id))
    return done(url_for(".show", session_id=session_id))


@pages.post("/restore")
def restore(session_id: UUID) -> Response:
    sessions.restore(current_owner(), str(session_id))
    return done(url_for(".show", session_id=session_id), "Session restored.")


def _standings(evening: Sequence[PlaySession]) -> list[PlaySession]:
    """Each player's last session of the evening, best first."""
    in_order = sorted(evening, key=lambda play: (play.started_at, play.pk))
    last = {play.player_pk: play for play in in_order}
    return sorted(last.values(), key=lambda play: -play.totals.net_cents)
