"""One session: its deals, and changes to it."""

from uuid import UUID

from flask import Blueprint, render_template, request, url_for
from werkzeug import Response

from ledger.chart import line_chart
from ledger.money import format_money
from models import PlaySession
from routes.auth import current_owner
from routes.pages.edits import STAKES, ChangedElsewhere, Edit, terms_fields
from routes.pages.filters import counted, game_of, staked
from routes.pages.forms import done, refuse
from routes.pages.wagers import chosen_wager
from routes.schemas.books import PageQuery, SessionChanges
from routes.schemas.forms import load_form
from services.books import parties, session_changes, sessions, sitting_changes
from services.errors import Conflict, Invalid
from services.reports import history, scorecard, sharing, standings

PAGE_SIZE = 50

pages = Blueprint("session", __name__, url_prefix="/sessions/<uuid:session_id>")


@pages.get("")
def show(session_id: UUID) -> str:
    session = sessions.find(current_owner(), str(session_id), deleted_too=True)
    if session.deleted_at:
        return render_template("session_deleted.html", session=session)
    page = load_form(PageQuery(only=("page",)), request.args)["page"]
    summary = history.summary(session)
    return render_template(
        "session.html",
        summary=summary,
        rank=history.rank(session) if staked(session.totals) else None,
        chart=line_chart(summary.running_cents, [limit.cents for limit in summary.limits], 100),
        standings=standings.who_played(session.sitting),
        leads_with_standings="standings" in request.args,
        is_going_on=sharing.is_going_on(session.sitting),
        is_shared=parties.member_for(session.sitting_pk) is not None,
        has_own_terms=not parties.spans_accounts(session.sitting),
        session=session,
        fields=terms_fields(session.name, session),
        game=game_of(session),
        best=scorecard.best_count(session),
        rounds=scorecard.of_session(session),
        lines=history.deals(session, page, PAGE_SIZE),
        deleted=history.deleted_deals(session),
    )


@pages.post("")
def update(session_id: UUID) -> Response:
    # Deals must not be repriced at, nor named stakes replace, terms that this form never showed.
    uses_terms = request.form.get("reprice") or request.form.get("wager")
    edit = Edit(relied_on=("rules", *STAKES) if uses_terms else ())
    try:
        session_changes.edit_as_found(
            current_owner(), str(session_id), lambda session: _changes(session, edit)
        )
    except ChangedElsewhere as refusal:
        return edit.refuse("session", refusal, lambda: show(session_id))
    except (Conflict, Invalid) as refusal:
        return refuse("session", refusal, lambda: show(session_id))
    return done(url_for(".show", session_id=session_id), "Session saved." + edit.remark)


@pages.post("/end")
def end(session_id: UUID) -> Response:
    session = session_changes.edit(current_owner(), str(session_id), {"ended": True})
    net, deals = format_money(session.totals.net_cents), counted(session.totals.deals, "deals")
    result = f"at {net}" if staked(session) else f"after {deals}"
    notice = f"Session ended {result}. Your next deal starts another."
    return done(url_for(".show", session_id=session_id), notice)


@pages.post("/end-for-everyone")
def end_for_everyone(session_id: UUID) -> Response:
    owner = current_owner()
    sitting_changes.end(owner, sessions.find(owner, str(session_id)).sitting_id)
    return done(url_for(".show", session_id=session_id, standings=""), "Ended for everyone.")


@pages.post("/delete")
def delete(session_id: UUID) -> Response:
    session_changes.delete(current_owner(), str(session_id))
    return done(url_for(".show", session_id=session_id))


@pages.post("/restore")
def restore(session_id: UUID) -> Response:
    session_changes.restore(current_owner(), str(session_id))
    return done(url_for(".show", session_id=session_id), "Session restored.")


def _changes(session: PlaySession, edit: Edit) -> session_changes.SessionChanges:
    changes: session_changes.SessionChanges = load_form(SessionChanges(), edit.typed)
    edit.check(terms_fields(session.name, session))
    return {**changes, **chosen_wager(game_of(session)), "is_for_joiners": True}
