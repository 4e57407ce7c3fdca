"""One session: its deals, and changes to it."""

from collections.abc import Sequence
from uuid import UUID

from flask import Blueprint, render_template, request, url_for
from werkzeug import Response

from ledger.chart import line_chart
from ledger.money import format_money
from models import PlaySession
from routes.auth import current_owner
from routes.pages.filters import counted, game_of, staked
from routes.pages.forms import done, refuse, submitted
from routes.pages.wagers import chosen_wager
from routes.schemas.books import PageQuery, SessionChanges
from routes.schemas.forms import load_form
from services import history, scorecard, sessions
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
        alongside=sorted(alongside, key=_rank),
        standings=_standings([play, *alongside]) if "standings" in request.args else None,
        play=play,
        game=game_of(play),
        best=scorecard.best_count(play),
        rounds=scorecard.of_session(play),
        lines=history.deals(play, page, PAGE_SIZE),
        deleted=history.deleted_deals(play),
    )


@pages.post("")
def update(session_id: UUID) -> Response:
    owner = current_owner()
    game = game_of(sessions.find(owner, str(session_id)))
    try:
        sessions.edit(owner, str(session_id), submitted(SessionChanges()) | chosen_wager(game))
    except Invalid as refusal:
        return refuse("session", refusal, lambda: show(session_id))
    return done(url_for(".show", session_id=session_id), "Session saved.")


@pages.post("/end")
def end(session_id: UUID) -> Response:
    play = sessions.edit(current_owner(), str(session_id), {"ended": True})
    net, deals = format_money(play.totals.net_cents), counted(play.totals.deals, "deals")
    result = f"at {net}" if staked(play) else f"after {deals}"
    notice = f"Session ended {result}. Your next deal starts another."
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
    return sorted(last.values(), key=_rank)


def _rank(play: PlaySession) -> tuple[float, ...]:
    """By money, then wins, then the average count. A game of rounds goes by its count first."""
    game, totals = game_of(play), play.totals
    average = totals.cards / max(totals.deals, 1)
    by_count = average if game.count.fewer_is_better else -average
    return -totals.net_cents, not totals.deals, 0 if game.round else -totals.wins, by_count
