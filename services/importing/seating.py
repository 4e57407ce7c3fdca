"""Putting each of a file's sessions in a sitting."""

from collections import defaultdict, deque
from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial
from typing import cast

from ledger.placing import Entry, open_session
from ledger.terms import Terms
from services.importing.planned import PlannedSession

# A file that gives every row a session of its own would otherwise take quadratic time.
_MAX_AT_ONCE = 20


@dataclass(eq=False)
class _Sitting:
    id: str
    terms: Terms
    is_private: bool = False
    guest_id: str | None = None
    shared_at: datetime | None = None


@dataclass
class _Session:
    player_pk: str  # its id, since a new player has no key yet
    sitting: _Sitting
    terms: Terms
    started_at: datetime
    last_played_at: datetime
    date_only: bool
    ended_at: datetime | None = None
    set_aside: bool = False


def seat(sessions: Mapping[str, PlannedSession]) -> None:
    """Set each `sitting_id`. The sessions come in the order that they began.

    One whose sitting the file does not name is placed among the file's others. A sitting that it
    opens takes its id.
    """
    game_of: dict[str, str] = {}
    seated: defaultdict[Hashable, deque[_Session]] = defaultdict(
        partial(deque, maxlen=_MAX_AT_ONCE)
    )
    for session_id, session in sessions.items():
        first, score = session.first, session.last.score
        named = first.session_id and first.sitting_id
        if named and game_of.setdefault(named, score.game) == score.game:
            session.sitting_id = named
        else:
            terms = Terms(score.game, score.rules, score.stakes)
            session.sitting_id = _seat_among(
                seated[first.source, terms], session_id, session, terms
            )


def _seat_among(nearby: deque[_Session], session_id: str, new: PlannedSession, terms: Terms) -> str:
    at, date_only = new.first.played, new.first.date_only
    while nearby and nearby[0].last_played_at < at - timedelta(days=1):
        nearby.popleft()
    opened = open_session(Entry(new.player_id, at, date_only=date_only), nearby, terms)
    sitting = cast(_Sitting | None, opened.sitting) or _Sitting(session_id, terms)
    nearby.append(_Session(new.player_id, sitting, terms, at, new.last.played, date_only))
    return sitting.id
