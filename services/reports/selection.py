"""Choosing which deals an export or the statistics cover."""

from datetime import date, datetime
from typing import TypedDict

from sqlalchemy import ColumnElement

from ledger import clock
from models import Deal, PlaySession
from services.books import games, players, sessions
from services.errors import Invalid
from services.owner import Owner


class Selection(TypedDict, total=False):
    """A filter on deals. Both `start` and `end` are included.

    A bare date means that day on the player's own calendar.
    """

    player_id: str
    session_id: str
    game: str
    rules: str
    source: str
    coached: bool
    start: date | datetime
    end: date | datetime


def session_conditions(owner: Owner, selection: Selection) -> list[ColumnElement[bool]]:
    which = []
    if "player_id" in selection:
        which.append(PlaySession.player_pk == players.find(owner, selection["player_id"]).pk)
    if "session_id" in selection:
        which.append(PlaySession.pk == sessions.find(owner, selection["session_id"]).pk)
    return which


def kind_conditions(
    table: type[Deal | PlaySession], selection: Selection
) -> list[ColumnElement[bool]]:
    which = []
    game = games.game_named(selection.get("game"))
    if selection.keys() & {"game", "rules"}:
        which.append(table.game == game.key)
    if "rules" in selection:
        which.append(table.rules == games.rules_named(game, selection["rules"]))
    if "source" in selection:
        which.append(table.source == selection["source"])
    return which


def deal_conditions(owner: Owner, selection: Selection) -> list[ColumnElement[bool]]:
    """Conditions on deals joined to their sessions."""
    which = [Deal.account_pk == owner.pk, Deal.deleted_at.is_(None)]
    which += kind_conditions(Deal, selection)
    if "coached" in selection:
        which.append(Deal.coached == selection["coached"])
    start, end = period(owner, selection)
    if start:
        which.append((Deal.played_at if isinstance(start, datetime) else Deal.played_on) >= start)
    if end:
        which.append((Deal.played_at if isinstance(end, datetime) else Deal.played_on) <= end)
    return which + session_conditions(owner, selection)


def period(owner: Owner, selection: Selection) -> tuple[date | None, date | None]:
    start, end = (
        clock.localize(bound, owner.tz) if isinstance(bound, datetime) else bound
        for bound in (selection.get("start"), selection.get("end"))
    )
    if start and end and type(start) is type(end) and start > end:
        raise Invalid("The period ends before it begins: from is later than to.", "from")
    return start, end
