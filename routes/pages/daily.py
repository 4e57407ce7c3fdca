"""The daily deal: today's attempt, how it went, and the calendar."""

from calendar import Calendar
from datetime import date, timedelta

from flask import Blueprint, render_template, request, url_for
from werkzeug import Response

from ledger import clock, daily_dates, periods
from models import Review
from routes import admission
from routes.auth import signed_in
from routes.pages.forms import done, submitted
from routes.pages.links import arrive
from routes.pages.seating import seating
from routes.schemas.clubs import DayQuery
from routes.schemas.contests import PastDay
from routes.schemas.forms import load_form
from services.clubs import members
from services.errors import Conflict, TooOften
from services.owner import Owner
from services.play import daily, daily_decks, dealing, reviews
from services.play.daily import Day

pages = Blueprint("daily", __name__, url_prefix="/daily")


@pages.get("")
def show() -> str:
    owner, player = signed_in(), seating().player
    zone = owner.tz if owner else "UTC"
    today = clock.localize(None, zone).date()
    asked = load_form(DayQuery(only=("date",)), request.args).get("date", today)
    day = min(max(asked, daily.FIRST_DAY), today)
    month = periods.around(day, "month")
    shown = daily.of_day(owner, player, day) if owner and player else Day(day, None, None, 0)
    return render_template(
        "friends/daily.html",
        shown=shown,
        today=today,
        zone=zone,
        next_at=daily_dates.begins(today + timedelta(days=1), zone),
        practice_at=daily_dates.ends_everywhere(day, zone),
        stakes=daily_decks.TERMS.stakes,
        review=_review(owner, shown) if owner else None,
        may_practise=daily_decks.may_see(day, shown.attempt),
        unfinished=daily.unfinished(player.pk) if player else [],
        clubs=members.of_account(owner) if owner else [],
        weeks=Calendar().monthdatescalendar(day.year, day.month),
        attempts=daily.attempts(player, month.first, month.last) if player else {},
        earlier=_within(month.first - timedelta(days=1), today),
        later=_within(month.last + timedelta(days=1), today),
    )


@pages.post("")
def deal() -> Response:
    owner, player_id = arrive()
    loaded, _ = dealing.start(owner, {"daily": True, "player_id": player_id})
    return done(url_for("play.resume", playthrough_id=loaded.playthrough.id))


@pages.post("/practice")
def practise() -> Response:
    day = submitted(PastDay(only=("date",)))["date"]
    owner, player_id = arrive()
    loaded = daily.practise(owner, day, player_id)
    return done(url_for("play.resume", playthrough_id=loaded.playthrough.id))


def _review(owner: Owner, shown: Day) -> Review | None:
    if not (shown.playthrough_id and shown.attempt and shown.attempt.is_over):
        return None
    try:
        return reviews.review(owner, shown.playthrough_id, admission.admit_solver_work)[1]
    except (Conflict, TooOften):
        return None


def _within(day: date, today: date) -> date | None:
    return day if daily.FIRST_DAY <= day <= today else None
