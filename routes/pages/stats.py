"""How am I doing?"""

from functools import partial

from flask import Blueprint, make_response, render_template, request
from werkzeug import Response

from ledger.chart import bar_chart, line_chart
from ledger.date_axis import date_ticks
from ledger.statistics.form import FEWEST_FOR_A_TREND
from ledger.statistics.skill import FEWEST_FOR_AN_AVERAGE, RECENT_DEALS
from ledger.statistics.summary import FEWEST_FOR_A_VERDICT
from routes.auth import signed_in
from routes.pages.choice import Choice
from routes.pages.forms import refuse
from routes.schemas.books import SelectionQuery
from routes.schemas.forms import load_form
from services.books import games, players
from services.errors import Refusal
from services.reports import bankroll_chart, decisions, form, statistics
from services.reports.selection import Selection, deal_conditions
from solitaire.catalogue import GAMES

DOLLAR = 100
TENTHS = 10  # to a card, since a chart takes whole numbers

pages = Blueprint("stats", __name__)


@pages.get("/stats")
def show() -> Response:
    owner = signed_in()
    everyone = players.all_of(owner) if owner else []
    game = GAMES.get(request.args.get("game", "")) or games.game_named(None)
    page = partial(
        render_template,
        "stats/page.html",
        players=everyone,
        games=GAMES,
        game=game,
        filtered_game=game,
    )
    if owner is None:
        return make_response(page(selection={}, choice=None))
    try:
        selection: Selection = load_form(SelectionQuery(exclude=("session_id",)), request.args)
        if any(selection.get("rules") in each.rules.keys() - game.rules for each in GAMES.values()):
            del selection["rules"]  # the form still had those of the game before
        report = statistics.report(owner, selection)
        by_game = report.by_game
        if by_game and not report.counts and len(report.games) <= 1:
            # None of the default game was played, so lead with one that was.
            key = report.games[0] if report.games else max(by_game, key=lambda k: by_game[k].deals)
            report = statistics.report(owner, {**selection, "game": key})
    except Refusal as refusal:
        form_key = "period" if refusal.field in ("from", "to") else "filter"
        return refuse(form_key, refusal, partial(page, selection={}, choice=Choice(owner.today)))
    page = partial(page, choice=Choice.of(owner.today, selection))
    if not report.timeline.points:
        return make_response(page(selection=selection))
    player = players.find(owner, selection["player_id"]) if "player_id" in selection else None
    course = bankroll_chart.course(owner, selection, report)
    which = deal_conditions(owner, selection)
    return make_response(
        page(
            selection=selection,
            report=report,
            game=report.game,
            by_game=[(GAMES[key], totals) for key, totals in by_game.items()],
            scores=statistics.scores(owner, selection, report.game) if report.counts else None,
            player=player,
            course=course,
            playing_form=form.of_report(owner, selection, report),
            puzzles=decisions.unsolved(which) if report.choices else [],
            costly_habits=decisions.costliest_habits(which) if report.choices else [],
            fewest_for_an_average=FEWEST_FOR_AN_AVERAGE,
            recent_deals=RECENT_DEALS,
            fewest_for_a_verdict=FEWEST_FOR_A_VERDICT,
            fewest_for_a_trend=FEWEST_FOR_A_TREND,
            plots=_plots(report, course),
            date_ticks=date_ticks,
        )
    )


def _plots(report: statistics.Report, course: bankroll_chart.Course) -> dict[str, object]:
    points, count = course.points, report.game.count
    spread = [report.counts.get(number, 0) for number in range(count.low, count.high + 1)]
    lost = report.choices.skill.recently_lost if report.choices else [0]
    return {
        "choices": line_chart(
            [round(cards * TENTHS) for cards in lost],
            unit=TENTHS,
            places=range(1, len(lost) + 1),
        ),
        "bankroll": line_chart(
            [point.total_cents for point in points],
            levels=[course.opening_cents] if course.opening_cents else [],
            unit=DOLLAR,
            places=[point.deal for point in points],
        ),
        "counts": bar_chart(spread, first=count.low),
        "sessions": bar_chart([session.net_cents for session in report.sessions], DOLLAR),
        "months": bar_chart([month.net_cents for month in report.months], DOLLAR),
    }
