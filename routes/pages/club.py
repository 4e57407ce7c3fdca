"""A club's pages: the daily deal, its sittings and its members."""

from collections.abc import Sequence
from datetime import date, timedelta
from typing import Any, TypeVar
from uuid import UUID

from flask import Blueprint, render_template, request, url_for
from marshmallow import validate
from werkzeug import Response

from ledger import daily_dates, periods
from ledger.periods import Period
from routes import downloads
from routes.auth import current_owner
from routes.pages import friends
from routes.pages.edits import Edit
from routes.pages.forms import done, refuse, submitted
from routes.pages.seating import seating
from routes.schemas import clubs as schemas
from routes.schemas.books import Key
from routes.schemas.fields import Id, Input
from routes.schemas.forms import load_form
from services.books import invitations
from services.clubs import changes, dailies, members, sittings
from services.clubs.members import Membership
from services.errors import Conflict, Invalid, Refusal
from services.play import daily
from services.reports.history import Page

PAGE_SIZE = 50
TOP = 25  # of a season's table; the CSV has everyone

Row = TypeVar("Row")

pages = Blueprint("club", __name__, url_prefix="/clubs")


class _TableQuery(schemas.SeasonQuery):
    period = Key(load_default="day", validate=validate.OneOf(["day", *periods.KINDS]))


class _ChosenMember(Input):
    member_id = Id(required=True)


@pages.post("")
def start() -> Response:
    owner, player = current_owner(), seating().player
    try:
        new = submitted(schemas.NewClub(only=("id", "name")))
        membership, _ = changes.create(owner, new | ({"player_id": player.id} if player else {}))
    except Refusal as refusal:
        return refuse("club", refusal, friends.show)
    return done(url_for(".people", club_id=membership.club.id))


@pages.get("/<uuid:club_id>")
def show(club_id: UUID) -> str:
    membership, today = _membership(club_id), current_owner().today
    query = load_form(_TableQuery(), request.args)
    day, kind = min(query.get("date", today), today), query["period"]
    period = Period(kind, day, day) if kind == "day" else periods.around(day, kind)
    todays = dailies.of_day(membership, day, today) if kind == "day" else None
    rows: Sequence[Any] = todays.results if todays else dailies.standings(membership, period, today)
    return render_template(
        "clubs/daily.html",
        membership=membership,
        **_paging(period, today),
        rows=_page_of(rows, query["page"]),
        own=next((row for row in rows if row.member == membership.me), None),
        today=today,
        last_call=lambda day: daily_dates.ends_everywhere(day, current_owner().tz),
        unfinished=dict(daily.unfinished(membership.me.player_pk)),
        hidden_days=[
            each
            for each in dailies.hidden_days(membership, min(period.last, today))
            if each >= period.first
        ],
    )


@pages.get("/<uuid:club_id>/sittings")
def season(club_id: UUID) -> str:
    membership, today = _membership(club_id), current_owner().today
    query = load_form(schemas.SeasonQuery(), request.args)
    period = periods.around(min(query.get("date", today), today), "season")
    played, total = sittings.played(membership, period, query["page"])
    return render_template(
        "clubs/sittings.html",
        membership=membership,
        **_paging(period, today),
        tables=sittings.season_tables(membership, period),
        top=TOP,
        played=Page(played, query["page"], sittings.PAGE_SIZE, total),
        live_code=invitations.live_code,
    )


@pages.get("/<uuid:club_id>/members")
def people(club_id: UUID) -> str:
    membership = _membership(club_id)
    page = load_form(schemas.SeasonQuery(only=("page",)), request.args)["page"]
    return render_template(
        "clubs/members.html",
        membership=membership,
        rows=_page_of(membership.members, page),
        others=[(each.id, each.name) for each in membership.members if not each.is_organiser],
        most=changes.MAX_MEMBERS,
    )


@pages.post("/<uuid:club_id>")
def update(club_id: UUID) -> Response:
    club, edit = _membership(club_id).club, Edit()
    try:
        renamed = edit.changes(schemas.ClubChanges(only=("name",)), {"name": club.name})
        changes.edit(current_owner(), club.id, renamed)
    except (Conflict, Invalid) as refusal:
        return edit.refuse("club", refusal, lambda: people(club_id))
    return _back(club_id, edit.remark.strip() or "Renamed.")


@pages.post("/<uuid:club_id>/invitation")
def renew_link(club_id: UUID) -> Response:
    changes.renew_link(current_owner(), str(club_id))
    return _back(club_id, "This is the new link. The old one no longer works.")


@pages.post("/<uuid:club_id>/members")
def act_on_member(club_id: UUID) -> Response:
    owner, club = current_owner(), _membership(club_id).club
    try:
        member_id = submitted(_ChosenMember())["member_id"]
        if request.form.get("deed") == "appoint":
            changes.edit(owner, club.id, {"organiser_id": member_id})
            return _back(club_id, "The club is handed over.")
        changes.remove(owner, club.id, member_id)
    except (Conflict, Invalid) as refusal:
        return refuse("club", refusal, lambda: people(club_id), shown=[])
    if any(each.id == club.id for each in members.of_account(owner)):
        return _back(club_id, "They are no longer in the club.")
    return done(url_for("friends.show"), "You have left the club.")


@pages.post("/<uuid:club_id>/sittings/<uuid:club_sitting_id>/strike-off")
def strike_off(club_id: UUID, club_sitting_id: UUID) -> Response:
    sittings.strike_off(current_owner(), str(club_id), str(club_sitting_id))
    return done(url_for(".season", club_id=club_id), "That sitting no longer counts for the club.")


@pages.post("/<uuid:club_id>/close")
def close(club_id: UUID) -> Response:
    changes.close(current_owner(), str(club_id))
    return done(url_for("friends.show"), "The club is closed.")


@pages.get("/<uuid:club_id>/daily.csv")
def daily_csv(club_id: UUID) -> Response:
    query = load_form(schemas.FileQuery(), request.args)
    return downloads.club_daily_csv(current_owner(), str(club_id), query)


@pages.get("/<uuid:club_id>/sittings.csv")
def sittings_csv(club_id: UUID) -> Response:
    query = load_form(schemas.FileQuery(), request.args)
    return downloads.club_sittings_csv(current_owner(), str(club_id), query)


def _membership(club_id: UUID) -> Membership:
    return members.find(current_owner(), str(club_id), seating().player_id)


def _paging(period: Period, today: date) -> dict[str, object]:
    earlier, later = period.first - timedelta(days=1), period.last + timedelta(days=1)
    return {"period": period, "earlier": earlier, "later": later if later <= today else None}


def _page_of(rows: Sequence[Row], number: int) -> Page[Row]:
    return Page(rows[(number - 1) * PAGE_SIZE : number * PAGE_SIZE], number, PAGE_SIZE, len(rows))


def _back(club_id: UUID, notice: str) -> Response:
    return done(url_for(".people", club_id=club_id), notice)
