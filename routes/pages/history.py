"""History: the months of a period, and one month's calendar and evenings."""

from calendar import Calendar
from collections.abc import Sequence
from datetime import date, timedelta

from flask import Blueprint, make_response, render_template, request
from werkzeug import Response

from ledger import periods
from ledger.periods import Period
from ledger.totals import Totals
from models import Player
from routes.auth import signed_in
from routes.pages.choice import Choice
from routes.pages.forms import refuse
from routes.schemas.books import PageQuery, SelectionQuery
from routes.schemas.forms import load_form
from services.books import players
from services.errors import Invalid
from services.owner import Owner
from services.reports import calendar, history, reviewable, selection, standings
from solitaire.catalogue import GAMES
from solitaire.game import Game

PAGE_SIZE = 100  # of one month's evenings

pages = Blueprint("history", __name__)


@pages.get("/history")
def show() -> Response:
    page = load_form(PageQuery(only=("page",)), request.args)["page"]
    owner = signed_in()
    if owner is None:
        return make_response(render_template("history/page.html", choice=None, players=[]))
    try:
        chosen = load_form(SelectionQuery(only=("player_id", "start", "end")), request.args)
        selection.period(owner, chosen)
    except Invalid as refusal:
        return refuse("period", refusal, lambda: _page(owner, Choice(owner.today), 1))
    return make_response(_page(owner, Choice.of(owner.today, chosen), page))


def _page(owner: Owner, choice: Choice, page: int) -> str:
    everyone, period = players.all_of(owner), choice.period
    shown = [players.find(owner, choice.player_id)] if choice.player_id else everyone
    played = calendar.days_played(owner, choice.player_id)
    years = range(played[0].year, played[1].year + 1) if played else range(0)
    tiled = _tiled(period, played[1] if played else choice.today)
    found = calendar.evenings(owner, choice.player_id, tiled)
    chosen = [each for each in found if not period or period.first <= each.day <= period.last]
    month = chosen[0].month if chosen else None
    of_month = [each for each in chosen if each.month == month]
    page = min(page, history.Page([], page, PAGE_SIZE, len(of_month)).pages)
    listed = of_month[(page - 1) * PAGE_SIZE :][:PAGE_SIZE]
    sessions = history.sessions_keyed([each.session_pk for each in listed])
    by_game = calendar.summed(chosen, "game") if period else _ever(shown)
    # With no period chosen, this month's result leads.
    this_month = periods.around(choice.today, "month")
    leading = chosen if period else calendar.evenings(owner, choice.player_id, this_month)
    return render_template(
        "history/page.html",
        choice=choice,
        players=everyone,
        years=[date(year, 1, 1) for year in reversed(years)],
        lead_totals=sum((each.totals for each in leading), Totals()),
        months=calendar.summed(found, "month"),
        month=month,
        weeks=Calendar().monthdatescalendar(month.year, month.month) if month else [],
        days=calendar.summed(of_month, "day"),
        of_month=of_month,
        evenings=history.Page(listed, page, PAGE_SIZE, len(of_month)),
        sessions=sessions,
        coached=history.coached_counts(list(sessions)),
        places=standings.places(list(sessions.values())),
        to_review=[] if period else reviewable.latest(owner, choice.player_id),
        emptied=history.emptied_sessions(owner),
        deleted=history.deleted_sessions(owner),
        bankroll_cents=sum(player.bankroll_cents for player in shown),
        totals=sum(by_game.values(), Totals()),
        by_game=_in_order(by_game),
    )


def _tiled(period: Period | None, last_played: date) -> Period:
    """The months on show: a chosen month's year, any other period's own, or the last twelve."""
    if period:
        return periods.around(period.first, "year") if period.kind == "month" else period
    last = periods.around(last_played, "month").last
    following = last + timedelta(days=1)
    return Period("dates", following.replace(year=following.year - 1), last)


def _ever(shown: Sequence[Player]) -> dict[str, Totals]:
    return {
        key: sum((each.by_game[key].totals for each in shown if key in each.by_game), Totals())
        for key in GAMES
    }


def _in_order(by_game: dict[str, Totals]) -> list[tuple[Game, Totals]]:
    return [(game, by_game[key]) for key, game in GAMES.items() if by_game.get(key, Totals()).deals]
