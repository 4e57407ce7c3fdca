"""A sitting that is shared with friends: its standings, its invitation and the host's say."""

from uuid import UUID
from zoneinfo import ZoneInfo

from flask import Blueprint, Response, render_template, request, url_for
from werkzeug import Response as Answer

from ledger import clock
from ledger.chart import line_charts
from models import PartyMember, Sitting, Source
from routes.auth import current_owner
from routes.pages.edits import STAKES, ChangedElsewhere, Edit, terms_fields
from routes.pages.filters import pad_url
from routes.pages.forms import done, submitted
from routes.pages.seating import seating
from routes.pages.wagers import chosen_wager
from routes.schemas.books import NamedTerms
from routes.schemas.clubs import ClubChoice
from services.books import invitations, parties, placement, results, sitting_changes, sittings
from services.clubs import members
from services.clubs import sittings as club_sittings
from services.errors import Invalid, NotFound
from services.reports import sharing, sitting_summary
from solitaire.catalogue import GAMES

LINES = 6  # more cannot be told apart on a phone

pages = Blueprint("sitting", __name__, url_prefix="/sittings/<uuid:sitting_id>")


@pages.get("")
def show(sitting_id: UUID) -> str:
    owner = current_owner()
    sitting = sittings.find(owner, str(sitting_id))
    if (member := parties.member_for(sitting.pk)) is None:
        return render_template("friends/unshared.html", sessions=sittings.members(sitting))
    party, player, clubs = member.party, seating().player, members.of_account(owner)
    current = player and placement.next_deal(player, Source.REAL, GAMES[sitting.game]).session
    seen = sharing.seen(sitting)
    return render_template(
        "friends/sitting.html",
        **_results(member, seen),
        corrected=party.has_result and sharing.corrected(party, seen.standings),
        fields=_fields(sitting),
        code=invitations.live_code(party),
        time_left=party.invited_at + invitations.LIFETIME - clock.now(),
        is_open=not parties.is_over(party),
        # A phone that was offline can still send deals after the end.
        is_recent=clock.now() - (party.ended_at or clock.now()) < results.LATE_WITHIN,
        has_result=party.has_result or (parties.is_over(party) and parties.spans_accounts(sitting)),
        is_seated=bool(current and current.sitting is sitting),
        recounted=party.recounted_at and party.recounted_at.astimezone(ZoneInfo(owner.tz)),
        is_for_a_club=party.club_pk is not None,
        clubs=clubs,
        club=party.club if party.club in clubs else None,
    )


@pages.get("/summary.svg")
def picture(sitting_id: UUID) -> Response:
    member = parties.member_for(sittings.find(current_owner(), str(sitting_id)).pk)
    if member is None:
        raise NotFound("This sitting is not shared with anyone.")
    drawn = render_template("friends/summary.svg", **_results(member, sharing.seen(member.sitting)))
    return Response(drawn, mimetype="image/svg+xml")


@pages.post("")
def update(sitting_id: UUID) -> Answer:
    owner = current_owner()
    sitting = sittings.find(owner, str(sitting_id))
    # Named stakes must not replace amounts that this form never showed.
    edit = Edit(relied_on=STAKES if request.form.get("wager") else ())
    try:
        changes = edit.changes(NamedTerms(), _fields(sitting)) | chosen_wager(GAMES[sitting.game])
        sitting_changes.edit(owner, sitting.id, changes)
    except (ChangedElsewhere, Invalid) as refusal:
        return edit.refuse("sitting", refusal, lambda: show(sitting_id))
    notice = "Saved for everyone. Deals already played keep their price."
    return _back(sitting_id, notice + edit.remark)


@pages.post("/invitation")
def invite(sitting_id: UUID) -> Answer:
    invitations.invite(current_owner(), str(sitting_id))
    return _back(sitting_id)


@pages.post("/withdraw")
def withdraw(sitting_id: UUID) -> Answer:
    invitations.withdraw(current_owner(), str(sitting_id))
    return _back(sitting_id, "The invitation no longer works.")


@pages.post("/club")
def count_for_club(sitting_id: UUID) -> Answer:
    sittings.find(current_owner(), str(sitting_id))
    club_sittings.count_for(current_owner(), submitted(ClubChoice())["club_id"], str(sitting_id))
    return _back(sitting_id, "It counts for the club now.")


@pages.post("/play-on")
def play_on(sitting_id: UUID) -> Answer:
    sitting = invitations.play_on(current_owner(), str(sitting_id), seating().player_id)
    return done(pad_url(GAMES[sitting.game]))


@pages.post("/end")
def end(sitting_id: UUID) -> Answer:
    sitting_changes.end(current_owner(), str(sitting_id))
    return _back(sitting_id)


@pages.post("/recount")
def recount(sitting_id: UUID) -> Answer:
    sitting_changes.recount(current_owner(), str(sitting_id))
    return _back(sitting_id, "Counted again from everyone’s history.")


@pages.post("/leave")
def leave(sitting_id: UUID) -> Answer:
    invitations.leave(current_owner(), str(sitting_id))
    return done(url_for("friends.show"), "You have left. Your deals are still in your history.")


@pages.post("/members/<uuid:member_id>/remove")
def remove(sitting_id: UUID, member_id: UUID) -> Answer:
    invitations.remove(current_owner(), str(sitting_id), str(member_id))
    return _back(sitting_id, "Removed. This invitation will not let them back.")


def _fields(sitting: Sitting) -> dict[str, str]:
    """The text that the host's form opens with."""
    member = parties.member_for(sitting.pk)
    return terms_fields((member.party if member else sitting).name, sitting)


def _results(member: PartyMember, seen: sharing.Seen) -> dict[str, object]:
    summed = sitting_summary.of(member.sitting)
    runs = summed.runs[:LINES]
    unit = 100 if summed.is_for_money else 1
    return {
        "sitting": member.sitting,
        "day": member.party.day,
        "game": GAMES[member.sitting.game],
        "seen": seen,
        "is_going_on": sharing.is_going_on(member.sitting),
        "summary": summed,
        "charts": line_charts([run.running for run in runs], unit) if runs else [],
    }


def _back(sitting_id: UUID, notice: str = "") -> Answer:
    return done(url_for(".show", sitting_id=sitting_id), notice)
